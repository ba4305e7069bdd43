//! Carries out each [`SoloCommand`].

use super::companions::commands as companions;
use super::game::{Ending, SoloGame};
use super::{Context, SoloError, going_back, hint, saves, transfer};
use crate::session::unquoted;
use crate::{Screen, ScreenExt, SoloCommand, Storage};

pub(super) fn obey(
    command: SoloCommand,
    argument: &str,
    solo: &mut SoloGame,
    context: &Context<impl Storage>,
    screen: &mut dyn Screen,
) -> Result<(), SoloError> {
    let outcome = match command {
        SoloCommand::Undo => going_back::undo(solo, argument, context, screen),
        SoloCommand::Save => saves::save(solo, argument, context, screen),
        SoloCommand::Restore => saves::restore(solo, argument, context, screen),
        SoloCommand::Saves => saves::list(solo, &context.storage, screen),
        SoloCommand::Export => transfer::export(solo, unquoted(argument), screen),
        SoloCommand::Reset if argument.is_empty() => {
            return going_back::reset(solo, context, screen);
        }
        SoloCommand::Reset => Err("To put the whole world back, type /reset alone.".into()),
        SoloCommand::Restart => {
            solo.ending = Some(Ending::Restart);
            Ok(())
        }
        SoloCommand::Hint => hint::give(solo, argument, context, screen),
        SoloCommand::Companion => companions::bring(solo, argument, context, screen),
        SoloCommand::As => companions::act_as(solo, argument),
        SoloCommand::Stay => companions::stay(solo, argument, screen),
        SoloCommand::Dismiss => companions::dismiss(solo, argument),
    };
    outcome.unwrap_or_else(|refusal| screen.refuse(&refusal));
    Ok(())
}
