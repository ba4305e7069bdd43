//! Matches a rule's two patterns against the command's nouns.

use mudlark_muddl::{Dialect, ObjectId, Rule, Selector, Slot};

use super::Match;
use crate::land::Category;
use crate::parser::{Named, Noun};
use crate::refusal::Refusal;
use crate::turn::{Flow, Origin, Search, Turn};

enum Fit {
    No,
    /// With the instance that had to be present, if one had to be.
    Yes(Option<ObjectId>),
}

impl Turn<'_> {
    pub(super) fn match_slots<'r>(&mut self, rule: &'r Rule) -> Flow<Option<Match<'r>>> {
        let usual = if self.me().held_first { Search::HeldFirst } else { Search::FloorFirst };
        let Fit::Yes(object) = self.fit(rule.object, self.phrase().object, usual)? else {
            return Ok(None);
        };
        let second = match (rule.instrument, rule.object) {
            (Slot::None, _) => Fit::Yes(None),
            (Slot::Team(size), _) if self.has_team_of(size) => Fit::Yes(None),
            (Slot::Team(_), _) => Fit::No,
            // With no first slot, a class only has to be present: nothing typed matters.
            (Slot::Class(class), Slot::None) => {
                let found = self.find(Category::Class(class), self.search(usual));
                found.map_or(Fit::No, |found| Fit::Yes(Some(found)))
            }
            (_, Slot::None) => Fit::No,
            (slot, _) => {
                let search = if object.is_some() { Search::HeldFirst } else { usual };
                self.fit(slot, self.phrase().instrument, search)?
            }
        };
        let Fit::Yes(instrument) = second else { return Ok(None) };

        let found = object.or(instrument);
        let (found, target) = match rule.selector {
            Selector::First => (found, found),
            Selector::Second => (found, instrument),
            Selector::Named(named) => (found.or(Some(named)), Some(named)),
        };
        Ok(Some(Match { rule, found, target, is_fatal: false }))
    }

    fn fit(&mut self, slot: Slot, noun: Option<Noun>, search: Search) -> Flow<Fit> {
        let named = self.phrase().named(self.world, noun);
        let category = match (slot, named) {
            (Slot::None, _)
            | (Slot::Person, Named::Player(_))
            | (Slot::Anything, Named::Thing(_)) => {
                return Ok(Fit::Yes(None));
            }
            (Slot::Anything, _) if self.world.dialect() == Dialect::Essex1984 => {
                let is_known = self.phrase().meaning(self.world, noun).is_some();
                return Ok(if is_known { Fit::Yes(None) } else { Fit::No });
            }
            (Slot::Something, Named::Thing(category)) => category,
            (Slot::Class(class), Named::Thing(category)) => match category {
                Category::Class(typed) if typed == class => category,
                Category::Kind(kind) if self.world[kind].class == Some(class) => category,
                _ => return Ok(Fit::No),
            },
            _ => return Ok(Fit::No),
        };
        match self.find(category, self.search(search)) {
            Some(found) => Ok(Fit::Yes(Some(found))),
            None if self.origin == Origin::Typed => {
                self.decline(Refusal::NotInSight(self.spell(noun)))
            }
            None => Ok(Fit::No),
        }
    }

    /// A mobile cannot reach what the actor holds.
    fn search(&self, usual: Search) -> Search {
        if let Origin::Mobile(_) = self.origin { Search::Floor } else { usual }
    }

    fn has_team_of(&self, size: u32) -> bool {
        let is_about_a_player = matches!(self.object(), Named::Player(_));
        self.me().assistants.len() + 1 >= size as usize && !(size == 1 && is_about_a_player)
    }
}
