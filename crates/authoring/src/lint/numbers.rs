//! Texts and demons, which are known by number: undefined, defined twice or unused.

use std::collections::{HashMap, HashSet};

use mudlark_muddl::{DemonId, Effect, Outcome, Prose, Role, Span, World};

use super::{Lint, Linter, origin};
use crate::survey::effects;

impl Linter<'_> {
    pub(super) fn texts(&mut self) {
        let world = self.world;
        let entries = world.texts().iter().map(|(_, text)| (text.number, text.span));
        let defined = self.definitions(Lint::DuplicateText, "text", entries);
        let help = "add it to `*text`; until then, the first text is shown in its place";
        self.undefined(Lint::UndefinedText, Role::Text, "text", &defined, help);

        let mentions = world.mentions();
        for (index, mention) in
            mentions.iter().enumerate().filter(|(_, it)| it.role == Role::Unused)
        {
            let number = mention.number;
            let mut beside = mentions[index.saturating_sub(1)..].iter().take(3);
            let is_shown_anyway = beside.any(|other| {
                (other.role, other.number) == (Role::Text, number)
                    && origin(world, other.span) == origin(world, mention.span)
            });
            if defined.contains_key(&number) && !is_shown_anyway {
                let message = format!("text {number} is never shown from here");
                let finding = Lint::SilentMessage.about(number, message);
                let finding = finding.at(mention.span, "this rule's function ignores this value");
                self.report(finding.help("move it to the other value, or write 0"));
            }
        }

        let is_used = self.used_by_any(used_texts);
        for (_, text) in world.texts().iter().filter(|(_, it)| defined[&it.number] == it.span) {
            if !is_used(text.span) {
                let message = format!("no rule or travel line shows text {}", text.number);
                let finding = Lint::UnusedText.about(text.number, message).at(text.span, "");
                self.report(finding.help("use it, or remove it"));
            }
            self.book(&text.prose, text.span);
        }
    }

    pub(super) fn book(&mut self, prose: &Prose, span: Span) {
        if let Prose::Book(book) = prose
            && self.world[*book].contents.is_none()
        {
            let name = &self.world[*book].name;
            let file = format!("{}.DBA", name.to_uppercase());
            let finding = Lint::MissingBook.about(name, format!("there is no {file} to show"));
            let help = format!("put {file} beside the world file, even if it is empty");
            self.report(finding.at(span, "").help(help));
        }
    }

    pub(super) fn demons(&mut self) {
        let world = self.world;
        let entries = world.demons().iter().map(|(_, demon)| (demon.number, demon.span));
        let defined = self.definitions(Lint::DuplicateDemon, "demon", entries);
        self.undefined(Lint::UndefinedDemon, Role::Demon, "demon", &defined, "add it to `*demons`");

        let is_used = self.used_by_any(started_demons);
        for (_, demon) in world.demons().iter().filter(|(_, it)| defined[&it.number] == it.span) {
            // Demon 0 is what a mobile with no habits names, so every world has one.
            if demon.number != 0 && !is_used(demon.span) {
                let message = format!("nothing starts demon {}", demon.number);
                let finding = Lint::UnusedDemon.about(demon.number, message).at(demon.span, "");
                let help = format!("end a rule with `-{}`, or remove the demon", demon.number);
                self.report(finding.help(help));
            }
        }
    }

    /// Where each number is last defined. Earlier definitions are reported.
    fn definitions(
        &mut self,
        lint: Lint,
        what: &str,
        entries: impl Iterator<Item = (u32, Span)>,
    ) -> HashMap<u32, Span> {
        let mut defined = HashMap::new();
        for (number, span) in entries {
            if let Some(earlier) = defined.insert(number, span) {
                let finding = lint.about(number, format!("{what} {number} is defined twice"));
                let finding = finding.at(span, "this is used").at(earlier, "this is lost");
                self.report(finding.help("renumber or remove one of them"));
            }
        }
        defined
    }

    fn undefined(
        &mut self,
        lint: Lint,
        role: Role,
        what: &str,
        defined: &HashMap<u32, Span>,
        help: &str,
    ) {
        let mut reported = HashSet::new();
        for mention in self.world.mentions().iter().filter(|mention| mention.role == role) {
            let number = mention.number;
            if number != 0 && !defined.contains_key(&number) && reported.insert(number) {
                let finding = lint.about(number, format!("there is no {what} {number}"));
                self.report(finding.at(mention.span, "").help(help));
            }
        }
    }
}

fn used_texts(world: &World) -> Vec<Span> {
    let shown = world.mentions().iter().filter(|it| matches!(it.role, Role::Text | Role::Unused));
    let shown: HashSet<_> = shown.map(|mention| mention.number).collect();
    world
        .texts()
        .iter()
        .filter(|(_, it)| shown.contains(&it.number))
        .map(|(_, it)| it.span)
        .collect()
}

fn started_demons(world: &World) -> Vec<Span> {
    let mut started: Vec<Option<DemonId>> = Vec::new();
    started.extend(world.demons().iter().map(|(id, demon)| demon.enabled.then_some(id)));
    for (_, rule) in world.rules().iter() {
        started.push(rule.demon);
        started.extend(effects(rule).map(|effect| match *effect {
            Effect::Enable(demon) | Effect::Inflict(demon) | Effect::DropLater(_, demon) => demon,
            _ => None,
        }));
    }
    started.extend(world.exits().iter().map(|(_, exit)| match exit.outcome {
        Outcome::Demon(demon) => demon,
        _ => None,
    }));
    let mobiles = world.objects().iter().filter_map(|(_, object)| object.mobile);
    started.extend(mobiles.flat_map(|mobile| [mobile.instinct, mobile.meeting]));
    started.into_iter().flatten().map(|demon| world[demon].span).collect()
}
