//! The lines entered so far, and the player's place while looking back through them.

use std::collections::VecDeque;

const LINES_KEPT: usize = 1000;

#[derive(Default)]
pub(super) struct History {
    /// Newest first.
    lines: VecDeque<String>,
    /// The line being typed, then each older line visited, with any edits made to them.
    drafts: Vec<String>,
    place: usize,
}

impl History {
    pub(super) fn remember(&mut self, line: &str) {
        if !line.trim().is_empty() && self.lines.front().is_none_or(|last| last != line) {
            self.lines.push_front(line.to_owned());
            self.lines.truncate(LINES_KEPT);
        }
    }

    /// Forgets the drafts and returns to the newest end.
    pub(super) fn rewind(&mut self) {
        self.drafts.clear();
        self.place = 0;
    }

    /// Steps back from the line now `shown`, if there is an older one.
    pub(super) fn older(&mut self, shown: &str) -> Option<String> {
        let line = self.lines.get(self.place)?;
        self.drafts.resize(self.drafts.len().max(1), String::new());
        if self.drafts.len() == self.place + 1 {
            self.drafts.push(line.clone());
        }
        Some(self.go_to(self.place + 1, shown))
    }

    /// Steps forward from the line now `shown`, if there is a newer one.
    pub(super) fn newer(&mut self, shown: &str) -> Option<String> {
        Some(self.go_to(self.place.checked_sub(1)?, shown))
    }

    fn go_to(&mut self, place: usize, shown: &str) -> String {
        shown.clone_into(&mut self.drafts[self.place]);
        self.place = place;
        self.drafts[place].clone()
    }
}
