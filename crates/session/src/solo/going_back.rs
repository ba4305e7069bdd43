//! Ways of going back: `/undo`, `/reset` and `/restart`.

use super::companions::{Party, following};
use super::game::{SEAT, SoloGame};
use super::undo::{History, MOST_STEPS};
use super::{Context, Refusal, SoloError};
use crate::{Change, Screen, ScreenExt, Storage};

/// `count` is how many commands to take back, or is empty for one.
pub(super) fn undo(
    solo: &mut SoloGame,
    count: &str,
    context: &Context<impl Storage>,
    screen: &mut dyn Screen,
) -> Result<(), Refusal> {
    let Ok(count @ 1..=MOST_STEPS) = (if count.is_empty() { Ok(1) } else { count.parse() }) else {
        return Err(format!("Type /undo alone, or with a number from 1 to {MOST_STEPS}."));
    };
    let mut steps = solo.history.take(count);
    let writing = steps.iter_mut().flat_map(|step| step.writing.drain(..));
    solo.unwritten.extend(writing.map(|(book, line)| Change::Erased(book, line)));
    let Some(earliest) = steps.pop() else {
        return Err(format!(
            "There is nothing to undo. It reaches back {MOST_STEPS} commands, but not past a \
             /pause or a /restart."
        ));
    };
    screen.notice(&match steps.len() {
        0 => format!("Undone: {}", earliest.line),
        later => format!("Undone: {} commands, back to before: {}", later + 1, earliest.line),
    });
    solo.go_back_to(earliest.before, context, screen);
    Ok(())
}

/// Puts the world back, and keeps the persona.
pub(super) fn reset(
    solo: &mut SoloGame,
    context: &Context<impl Storage>,
    screen: &mut dyn Screen,
) -> Result<(), SoloError> {
    solo.history.confirm_new_world();
    solo.session.lose_track();
    screen.notice("Everything is put back, even what you carried. You keep your score.");
    solo.game.reset();
    if solo.game.status(SEAT).is_none() {
        solo.rejoin(context)?;
    }
    following::gather(&solo.party, &mut solo.game);
    Ok(())
}

pub(super) const RESTART_WARNING: &str = "Your score, your map and this game would be gone, and \
    /undo would not bring them back. Named saves are kept, and so are the world's books, which \
    every persona shares.";

/// Begins from nothing, under the same name.
pub(super) fn restart(
    solo: &mut SoloGame,
    context: &Context<impl Storage>,
    screen: &mut dyn Screen,
) -> Result<(), SoloError> {
    solo.save_or_warn(context, screen);
    solo.game = match context.new_game() {
        Ok(game) => game,
        Err(error) => {
            screen.refuse(&format!("The game is as it was, because {error}."));
            return Ok(());
        }
    };
    (solo.history, solo.party) = (History::default(), Party::default());
    solo.session.forget_everything();
    solo.session.attach_screen(screen);
    solo.unwritten.push(Change::Delete(solo.slot.name));
    solo.rejoin(context)?;
    solo.save_or_warn(context, screen);
    Ok(())
}
