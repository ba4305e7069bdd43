//! Following, assisting and snooping.

use serde::{Deserialize, Serialize};

use super::{Entity, Mail, Player, PlayerId};
use crate::message::Action;

/// Each tie is held at both of its ends, but takes effect only when its far end has read of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ties {
    #[serde(rename = "following")]
    pub(crate) leader: Option<Entity>,
    #[serde(skip)]
    pub(crate) followers: Vec<PlayerId>,
    pub(crate) assisting: Option<PlayerId>,
    #[serde(skip)]
    pub(crate) assistants: Vec<PlayerId>,
    pub(crate) snooping: Option<Entity>,
    #[serde(skip)]
    pub(crate) snoopers: Vec<PlayerId>,
    /// Snoopers who are sent no more copies, since they have forced this player.
    #[serde(deserialize_with = "crate::save::or_default", skip_serializing_if = "Vec::is_empty")]
    pub(crate) cut_off: Vec<PlayerId>,
    /// No news of a tie is in the mail, which saves searching it.
    #[serde(skip)]
    pub(crate) settled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tie {
    Follow,
    Assist,
    Snoop,
}

/// A player has made or broken a tie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct TieNews {
    pub(crate) tie: Tie,
    pub(crate) by: PlayerId,
    pub(crate) made: bool,
}

impl Ties {
    pub(crate) fn listed(&self, tie: Tie) -> &[PlayerId] {
        match tie {
            Tie::Follow => &self.followers,
            Tie::Assist => &self.assistants,
            Tie::Snoop => &self.snoopers,
        }
    }
}

impl Mail {
    pub(crate) fn tie_news(&self) -> Option<TieNews> {
        let (by, (tie, made)) = match self {
            Self::Snoop(by) => (by, (Tie::Snoop, true)),
            Self::Action { by, action, .. } => match action {
                Action::FollowsYou => (by, (Tie::Follow, true)),
                Action::StopsFollowingYou => (by, (Tie::Follow, false)),
                Action::AssistsYou => (by, (Tie::Assist, true)),
                Action::StopsAssistingYou => (by, (Tie::Assist, false)),
                Action::StopsSnoopingOnYou => (by, (Tie::Snoop, false)),
                _ => return None,
            },
            _ => return None,
        };
        Some(TieNews { tie, by: by.id, made })
    }
}

impl Player {
    /// Oldest first.
    pub(crate) fn unread_tie_news(&self) -> impl DoubleEndedIterator<Item = TieNews> {
        let unread = if self.ties.settled { 0 } else { self.mail.len() };
        self.mail.range(..unread).filter_map(Mail::tie_news)
    }

    /// Followers, assistants or snoopers, by the mail that has been read so far.
    pub(crate) fn tied(&self, tie: Tie) -> Vec<PlayerId> {
        let mut tied = self.ties.listed(tie).to_vec();
        for news in self.unread_tie_news().rev().filter(|news| news.tie == tie) {
            tied.retain(|&id| id != news.by);
            tied.extend((!news.made).then_some(news.by));
        }
        tied.retain(|id| tie != Tie::Snoop || !self.ties.cut_off.contains(id));
        tied
    }
}
