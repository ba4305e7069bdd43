//! The loop that each player runs: mail, one command, and a count of the mobiles and demons.
//!
//! Puzzles and fights are timed in passes, so this follows the original exactly: a typed line
//! or a waking by mail adds a pass, though no time goes by.

use std::mem::take;

use super::{Flow, Turn, demons, mail, mobiles, noticing, obey, vitals};
use crate::builtins::{operator, searching};
use crate::clock::SECOND;
use crate::message::{Message, Note};
use crate::parser::Line;
use crate::refusal::Refusal;
use crate::settings::{MAX_RESTARTS, MAX_WAKINGS};
use crate::state::{Mail, Queue, Tie};
use crate::{Runaway, Turns};

/// Passes between the warning of closing time and the doors being shut.
const OVERTIME: u32 = 300;

/// Where a pass has got to when it lets go.
enum Progress {
    /// A command was run, so the pass starts over.
    Obeyed,
    /// At its end, or in a pause of a fight.
    Waiting,
}

/// Runs the actor from the end of one wait to the start of the next.
pub(crate) fn resume(turn: &mut Turn) {
    let instant = turn.shared.instant;
    if turn.me_mut().pass.wakings.count(instant) <= MAX_WAKINGS {
        end_wait(turn);
        run_passes(turn);
    } else {
        turn.report_runaway(Runaway::Passes);
        start_wait(turn);
    }
}

pub(crate) fn run_passes(turn: &mut Turn) {
    let mut restarts = 0;
    while turn.state.players.get(turn.me).is_some_and(|me| !me.pass.parked) {
        if restarts == MAX_RESTARTS {
            turn.report_runaway(Runaway::Passes);
            return start_wait(turn);
        }
        match pass(turn) {
            Ok(Progress::Waiting) if turn.me().input.typed_ahead.is_empty() => {
                return start_wait(turn);
            }
            Ok(Progress::Waiting) => restarts = if end_wait(turn) { 0 } else { restarts + 1 },
            Ok(Progress::Obeyed) | Err(_) => {
                // Only now, so a forced command that works also taints the next one typed.
                turn.me_mut().input.forced = false;
                restarts += 1;
            }
        }
    }
}

fn start_wait(turn: &mut Turn) {
    let at = turn.shared.now.saturating_add(SECOND);
    if turn.me_mut().pass.wakes_at.replace(at) != Some(at) {
        turn.state.schedule.set_alarm(at, turn.me);
    }
}

/// Reads a line if there is one, unless the wait was a pause. Returns whether it did.
fn end_wait(turn: &mut Turn) -> bool {
    let me = turn.me_mut();
    if me.fight.in_pause || me.pass.parked || me.input.line.has_more() {
        return false;
    }
    let typed = me.input.typed_ahead.pop_front();
    me.pass.read_a_line = typed.is_some();
    let Some(typed) = typed else { return false };
    if !me.tied(Tie::Snoop).is_empty() {
        turn.copy_to_snoopers(&Message::Typed(typed.as_str().into()));
    }
    if turn.me().visit.transcribing {
        let name = turn.me().persona.name;
        turn.shared.outbox.transcribe(turn.world, name, Message::Typed(typed.as_str().into()));
    }
    turn.me_mut().input.line = Line::new(typed);
    true
}

fn pass(turn: &mut Turn) -> Flow<Progress> {
    if !turn.me().fight.in_pause {
        turn.me_mut().fight.noted_neighbours = None;
        keep_hours(turn)?;
        noticing::catch_up(turn);
    }
    let was_interrupted = take(&mut turn.me_mut().pass.interrupted);
    mail::handle_all(turn)?;
    if turn.me().fight.in_pause {
        turn.me_mut().pass.interrupted = was_interrupted;
        return Ok(Progress::Waiting);
    }
    if was_interrupted {
        return Ok(Progress::Obeyed);
    }
    if turn.me().input.line.has_more() {
        if turn.me().periods_slept(turn.shared.now) == Some(0) {
            obey::refuse(turn, Refusal::SoundAsleep)?;
        }
        vitals::wake_up(turn);
        let outcome = obey::typed(turn);
        if turn.state.players.get(turn.me).is_some_and(|me| me.fight.in_pause) {
            turn.me_mut().pass.interrupted = true;
            return Ok(Progress::Waiting);
        }
        return outcome.map(|()| Progress::Obeyed);
    }
    if turn.me().has_slept_enough(turn.shared.now) {
        vitals::wake_up(turn);
    }

    let met = take(&mut turn.me_mut().pass.met);
    if !met && !turn.me().pass.read_a_line && is_my_turn(turn) && !turn.state.modes.frozen {
        mobiles::count(turn)?;
    }
    if turn.me_mut().options.autowho.count() && !turn.me().is_asleep() {
        searching::who_unasked(turn);
    }
    if !turn.me().is_reporting_a_bug() {
        demons::count(turn, Queue::Own)?;
    }
    if is_my_turn(turn) {
        demons::count(turn, Queue::Global)?;
    }
    let me = turn.me_mut();
    if take(&mut me.pass.owes_prompt) && me.ties.snooping.is_none() && !me.options.looking_busy {
        turn.send_to_each(turn.me().tied(Tie::Snoop), &Mail::Nudge);
    }
    Ok(Progress::Waiting)
}

fn is_my_turn(turn: &mut Turn) -> bool {
    match turn.shared.settings.turns {
        Turns::Steady if turn.state.players.count() == 1 => true,
        Turns::Steady => {
            turn.state.players.in_join_order().next() == Some(turn.me)
                && !turn.shared.exorcisms.iter().any(|it| it.was_eldest)
        }
        Turns::Drawn => turn.roll(turn.state.players.count() as i64) == 0,
    }
}

fn keep_hours(turn: &mut Turn) -> Flow {
    if !turn.shared.settings.opening_hours || turn.is_arch() {
        return Ok(());
    }
    let is_open = turn.state.is_open(turn.shared.local_time());
    match turn.me().pass.overtime {
        0 if is_open => return Ok(()),
        0 => turn.note(Note::Closing(true)),
        passes if passes + 1 < OVERTIME => {}
        _ if is_open => {
            turn.note(Note::Closing(false));
            turn.me_mut().pass.overtime = 0;
            return Ok(());
        }
        _ => return operator::be_evicted(turn, Note::Closed),
    }
    turn.me_mut().pass.overtime += 1;
    Ok(())
}
