//! What a session cannot do by itself.

use super::HuntTurn;

/// What a line asks of the host.
#[non_exhaustive]
pub enum HostAction {
    /// Save the whole game, and end the run.
    Pause,
    /// Store [the preferences](super::Session::preferences), which have changed.
    SavePreferences,
    /// Store the names that the player [ignores](mudlark_engine::Moderation::ignored).
    SaveIgnored,
    /// Show the highest scores, which only the host knows.
    ShowTop,
    /// Play this, and hold back lines [meanwhile](super::Session::is_awaiting_hunt). Only servers must.
    Hunt(HuntTurn),
    /// Carry out a command that only solo play has. With what followed its name.
    Solo(SoloCommand, String),
}

/// A `/` command that changes or keeps the whole game, as only its one player may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the command of its name")]
pub enum SoloCommand {
    Undo,
    Save,
    Restore,
    Saves,
    Export,
    Reset,
    Restart,
    Companion,
    As,
    Stay,
    Dismiss,
    Hint,
}
