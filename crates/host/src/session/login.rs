//! The questions that come before a visit, and those that ask for a password during one.
//!
//! An [`Interview`] only gathers answers. The host checks the [`Claim`] that they add up to.

use std::fmt;

use mudlark_engine::Name;
use mudlark_muddl::Sex;

use crate::screen::{Prompt, Remarks, Screen};

pub(crate) const GUEST: &str = "guest";

/// A password. It cannot be printed by accident.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Secret(String);

impl Secret {
    pub(crate) fn new(text: &str) -> Self {
        Self(text.to_owned())
    }

    pub(crate) fn reveal(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}

/// What a host makes of a name.
pub(crate) enum Acquaintance {
    Known,
    New,
    Guest,
    /// With the reason, for the player.
    Refused(String),
}

/// What an interview needs to know of its host.
pub(crate) trait Register {
    /// Whether personas have passwords.
    const PASSWORDS: bool;

    fn look_up(&self, name: Name) -> Acquaintance;
}

/// The outcome of an interview.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Guest,
    Known(Name, Option<Secret>),
    New(Name, Sex, Option<Secret>),
    /// The sex of a persona that `.attach` is making.
    Puppet(Name, Sex),
    NewPassword {
        old: Secret,
        new: Secret,
    },
    /// Whether to come back after a death.
    Again(bool),
    /// The player would rather not go on.
    Withdrawn,
}

/// The question that is waiting for an answer.
#[derive(Debug)]
pub(crate) enum Interview {
    /// With the name that an empty line stands for.
    Name(Option<Name>),
    Sex(Name),
    PuppetSex(Name),
    Password(Name),
    OldPassword,
    Choose(Purpose),
    Confirm(Purpose, Secret),
    /// Whether to come back after a death.
    Again,
}

/// What a password is being chosen for.
#[derive(Clone, Debug)]
pub(crate) enum Purpose {
    Creating(Name, Sex),
    Replacing(Secret),
}

impl Interview {
    pub(crate) fn ask(&self, screen: &mut dyn Screen) {
        let composed;
        let (text, hidden) = match self {
            Self::Name(None) => ("What is your name? ", false),
            Self::Name(Some(name)) => {
                composed = format!("What is your name? [{name}] ");
                (composed.as_str(), false)
            }
            Self::Sex(_) => ("Are you male or female? ", false),
            Self::PuppetSex(_) => ("Is this persona male or female? ", false),
            Self::Password(name) => {
                composed = format!("{name}'s password: ");
                (composed.as_str(), true)
            }
            Self::OldPassword => ("Your present password: ", true),
            Self::Choose(Purpose::Creating(..)) => ("Choose a password: ", true),
            Self::Choose(Purpose::Replacing(_)) => ("Choose a new password: ", true),
            Self::Confirm(..) => ("Type it again: ", true),
            Self::Again => ("Another go? (yes or no) ", false),
        };
        screen.ask(Prompt { text, hidden });
    }

    /// Takes an answer. With `None`, there is more to [ask](Self::ask).
    pub(crate) fn hear<R: Register>(
        &mut self,
        line: &str,
        register: &R,
        screen: &mut dyn Screen,
    ) -> Option<Claim> {
        *self = match &*self {
            Self::Name(usual) => {
                let usual = usual.filter(|_| line.trim().is_empty());
                let Some(name) = usual.or_else(|| line.trim().parse().ok()) else {
                    screen.refuse("A name is one to nine letters, A to Z.");
                    return None;
                };
                match register.look_up(name) {
                    Acquaintance::Guest => return Some(Claim::Guest),
                    Acquaintance::Known if R::PASSWORDS => Self::Password(name),
                    Acquaintance::Known => return Some(Claim::Known(name, None)),
                    Acquaintance::New => {
                        screen.notice(&format!("{name} is new here."));
                        Self::Sex(name)
                    }
                    Acquaintance::Refused(reason) => {
                        screen.refuse(&reason);
                        return None;
                    }
                }
            }
            &Self::Sex(name) if R::PASSWORDS => {
                Self::Choose(Purpose::Creating(name, sex_in(line, screen)?))
            }
            &Self::Sex(name) => return Some(Claim::New(name, sex_in(line, screen)?, None)),
            &Self::PuppetSex(name) => return Some(Claim::Puppet(name, sex_in(line, screen)?)),
            Self::Password(_) | Self::OldPassword | Self::Choose(Purpose::Replacing(_))
                if line.is_empty() =>
            {
                return Some(Claim::Withdrawn);
            }
            &Self::Password(name) => return Some(Claim::Known(name, Some(Secret::new(line)))),
            Self::OldPassword => Self::Choose(Purpose::Replacing(Secret::new(line))),
            Self::Choose(_) if line.is_empty() => {
                screen.refuse("It cannot be empty.");
                return None;
            }
            Self::Choose(purpose) => Self::Confirm(purpose.clone(), Secret::new(line)),
            Self::Confirm(purpose, first) if first.0 != line => {
                screen.refuse("Those were not the same.");
                Self::Choose(purpose.clone())
            }
            Self::Confirm(Purpose::Creating(name, sex), password) => {
                return Some(Claim::New(*name, *sex, Some(password.clone())));
            }
            Self::Confirm(Purpose::Replacing(old), new) => {
                return Some(Claim::NewPassword { old: old.clone(), new: new.clone() });
            }
            Self::Again => {
                return match line.trim().to_ascii_lowercase().as_str() {
                    "" | "y" | "yes" => Some(Claim::Again(true)),
                    "n" | "no" | "quit" => Some(Claim::Again(false)),
                    _ => None,
                };
            }
        };
        None
    }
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
