//! The questions that come before a visit, and those that ask for a password during one.
//!
//! A [`Question`] only gathers answers. The host checks the [`Submission`] that they add up to.

use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};

use mudlark_engine::Name;
use mudlark_muddl::Sex;

use crate::screen::{Prompt, Screen, ScreenExt};

/// The name that asks to play as a guest.
pub const GUEST: &str = "guest";

/// A password. It cannot be printed by accident.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    /// Wraps one.
    pub fn new(text: &str) -> Self {
        Self(text.to_owned())
    }

    /// Its bytes, for hashing.
    pub fn reveal(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

/// What a host makes of a name.
pub enum NameStatus {
    /// A stored persona has it.
    Known,
    /// It is free.
    New,
    /// It is free, to someone with an invitation.
    NeedsInvitation,
    /// It is [`GUEST`], and guests are welcome.
    Guest,
    /// With the reason, for the player.
    Refused(String),
}

/// What a question needs to know of its host.
pub trait NameLookup {
    /// Whether personas have passwords.
    const PASSWORDS: bool;

    /// Whether the name may be played.
    fn look_up(&self, name: Name) -> NameStatus;
}

/// What a run of questions comes to.
#[derive(Debug, PartialEq, Eq)]
pub enum Submission {
    /// Enter as a guest.
    Guest,
    /// Enter as a stored persona, with its password if the host has them.
    Known(Name, Option<Secret>),
    /// The code of an invitation to make this persona. If it is good, ask [`Question::Sex`].
    Invitation(Name, String),
    /// Make a persona, and enter as it.
    New(Name, Sex, Option<Secret>),
    /// The sex of a persona that `.attach` is making.
    Attach(Name, Sex),
    /// Replace a password.
    NewPassword {
        /// Yet to be checked.
        old: Secret,
        /// Typed twice.
        new: Secret,
    },
    /// Whether to come back after a death.
    Again(bool),
    /// Whether to begin a solo game again from nothing.
    Restart(bool),
    /// Take back the command that ended the story.
    Undo,
    /// Leave the password as it is, after all.
    KeepPassword,
    /// The player would rather not go on.
    Cancelled,
}

/// The question that is waiting for an answer.
#[derive(Debug)]
pub enum Question {
    /// With the name that an empty line stands for.
    Name(Option<Name>),
    /// The code that lets a new persona be made.
    Invitation(Name),
    /// A new persona's sex.
    Sex(Name),
    /// The sex of a persona that `.attach` is making.
    AttachSex(Name),
    /// A stored persona's password.
    Password(Name),
    /// The password that is to be replaced.
    OldPassword,
    /// A new password.
    Choose(Purpose),
    /// That password again.
    Confirm(Purpose, Secret),
    /// Whether to come back after a death.
    Again,
    /// Whether to begin a solo game again from nothing.
    Restart,
    /// What to do now that a solo game's story has ended.
    Ending,
}

/// What a password is being chosen for.
#[derive(Clone, Debug)]
pub enum Purpose {
    /// A new persona.
    Creating(Name, Sex),
    /// To replace this one.
    Replacing(Secret),
}

impl Question {
    /// Puts it to the player.
    pub fn ask(&self, screen: &mut dyn Screen) {
        self.put(false, screen);
    }

    /// Only a solo player `can_undo`.
    pub(crate) fn put(&self, can_undo: bool, screen: &mut dyn Screen) {
        let composed;
        let (text, hidden) = match self {
            Self::Name(None) => ("What is your name? ", false),
            Self::Name(Some(name)) => {
                composed = format!("What is your name? [{name}] ");
                (composed.as_str(), false)
            }
            Self::Invitation(_) => ("What is your invitation code? ", false),
            Self::Sex(_) => ("Are you male or female? ", false),
            Self::AttachSex(_) => ("Is this persona male or female? ", false),
            Self::Password(name) => {
                composed = format!("{name}'s password: ");
                (composed.as_str(), true)
            }
            Self::OldPassword => ("Your present password: ", true),
            Self::Choose(Purpose::Creating(..)) => ("Choose a password: ", true),
            Self::Choose(Purpose::Replacing(_)) => ("Choose a new password: ", true),
            Self::Confirm(..) => ("Type it again: ", true),
            Self::Again => ("Another go? (yes or no) ", false),
            Self::Ending => ("Would you like to RESTART, UNDO your last move, or QUIT? ", false),
            Self::Restart => ("Begin again from nothing? (yes or no) ", false),
        };
        screen.ask(Prompt { text, hidden, choices: self.choices(can_undo) });
    }

    fn choices(&self, can_undo: bool) -> &'static [(&'static str, &'static str)] {
        const BACK: (&str, &str) = ("Back", "");
        match self {
            Self::Name(_) => &[],
            Self::Sex(_) => &[("Male", "male"), ("Female", "female"), BACK],
            Self::AttachSex(_) => &[("Male", "male"), ("Female", "female")],
            Self::Ending => &[("Restart", "restart"), ("Undo", "undo"), ("Quit", "quit")],
            Self::Again if can_undo => &[("Yes", "yes"), ("No", "no"), ("Undo", "/undo")],
            Self::Again | Self::Restart => &[("Yes", "yes"), ("No", "no")],
            Self::Invitation(_)
            | Self::Password(_)
            | Self::OldPassword
            | Self::Choose(_)
            | Self::Confirm(..) => &[BACK],
        }
    }

    /// Takes an answer. With `None`, there is more to [ask](Self::ask).
    pub fn answer<R: NameLookup>(
        &mut self,
        line: &str,
        names: &R,
        screen: &mut dyn Screen,
    ) -> Option<Submission> {
        *self = match &*self {
            Self::Ending => {
                return match line.trim().to_ascii_lowercase().as_str() {
                    "restart" | "r" => Some(Submission::Restart(true)),
                    "undo" | "u" => Some(Submission::Undo),
                    "quit" | "q" => Some(Submission::Cancelled),
                    _ => None,
                };
            }
            &Self::Name(usual) => match take_name(line, usual, names, screen)? {
                Continue(next) => next,
                Break(submission) => return Some(submission),
            },
            Self::Invitation(_) | Self::Sex(_) if line.trim().is_empty() => Self::Name(None),
            Self::Choose(Purpose::Creating(..)) | Self::Confirm(Purpose::Creating(..), _)
                if line.is_empty() =>
            {
                screen.notice("A persona needs a password, so none has been made.");
                Self::Name(None)
            }
            &Self::Invitation(name) => {
                return Some(Submission::Invitation(name, line.to_owned()));
            }
            &Self::Sex(name) if R::PASSWORDS => {
                Self::Choose(Purpose::Creating(name, sex_in(line, screen)?))
            }
            &Self::Sex(name) => return Some(Submission::New(name, sex_in(line, screen)?, None)),
            &Self::AttachSex(name) => return Some(Submission::Attach(name, sex_in(line, screen)?)),
            Self::Password(_) if line.is_empty() => return Some(Submission::Cancelled),
            Self::OldPassword | Self::Choose(_) | Self::Confirm(..) if line.is_empty() => {
                return Some(Submission::KeepPassword);
            }
            &Self::Password(name) => return Some(Submission::Known(name, Some(Secret::new(line)))),
            Self::OldPassword => Self::Choose(Purpose::Replacing(Secret::new(line))),
            Self::Choose(purpose) => Self::Confirm(purpose.clone(), Secret::new(line)),
            Self::Confirm(purpose, first) if first.0 != line => {
                screen.refuse("Those were not the same.");
                Self::Choose(purpose.clone())
            }
            Self::Confirm(Purpose::Creating(name, sex), password) => {
                return Some(Submission::New(*name, *sex, Some(password.clone())));
            }
            Self::Confirm(Purpose::Replacing(old), new) => {
                return Some(Submission::NewPassword { old: old.clone(), new: new.clone() });
            }
            Self::Again => {
                return match line.trim().to_ascii_lowercase().as_str() {
                    "" | "y" | "yes" => Some(Submission::Again(true)),
                    "n" | "no" | "quit" => Some(Submission::Again(false)),
                    _ => None,
                };
            }
            Self::Restart => {
                let is_yes = matches!(line.trim().to_ascii_lowercase().as_str(), "y" | "yes");
                return Some(Submission::Restart(is_yes));
            }
        };
        None
    }
}

/// The next question, unless the name is enough. With `None`, it has been refused.
fn take_name<R: NameLookup>(
    line: &str,
    usual: Option<Name>,
    names: &R,
    screen: &mut dyn Screen,
) -> Option<ControlFlow<Submission, Question>> {
    let usual = usual.filter(|_| line.trim().is_empty());
    let Some(name) = usual.or_else(|| line.trim().parse().ok()) else {
        screen.refuse("A name is one to nine letters, A to Z.");
        return None;
    };
    Some(Continue(match names.look_up(name) {
        NameStatus::Guest => return Some(Break(Submission::Guest)),
        NameStatus::Known if R::PASSWORDS => {
            screen.notice(&format!(
                "The name {name} is taken. If it is not yours, press Enter to go back."
            ));
            Question::Password(name)
        }
        NameStatus::Known => return Some(Break(Submission::Known(name, None))),
        NameStatus::New => {
            let way_back = if R::PASSWORDS { " For another name, press Enter." } else { "" };
            screen.notice(&format!("{name} is new here.{way_back}"));
            Question::Sex(name)
        }
        NameStatus::NeedsInvitation => {
            screen.notice(&format!("{name} is new here, and newcomers need an invitation."));
            Question::Invitation(name)
        }
        NameStatus::Refused(reason) => {
            screen.refuse(&reason);
            return None;
        }
    }))
}

fn sex_in(line: &str, screen: &mut dyn Screen) -> Option<Sex> {
    match line.trim().to_ascii_lowercase().as_str() {
        "m" | "male" => Some(Sex::Male),
        "f" | "female" => Some(Sex::Female),
        _ => {
            screen.reply(
                "Type m or f. It picks your titles; a man starts a little stronger, and a woman a \
                 little nimbler and hardier.",
            );
            None
        }
    }
}
