//! Puts the rules of a `.muddl` world in the order in which each verb tries them.

use std::rc::Rc;

use foldhash::HashSet;

use super::Report;
use super::tables::Words;
use crate::{Few, Id, Rule, RuleId, Span, Table, VerbId};

/// Within one of these, rules are tried as they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Before,
    LibraryBefore,
    Own,
    /// What a thing's entry says of examining it in one room.
    LocalDescription,
    Description,
    Library,
}

impl Rank {
    pub(super) fn of(report: &Report, span: Span, is_before: bool) -> Self {
        let file = report.source.file_at(span.range().start);
        match (file.is_library(), is_before) {
            (false, true) => Self::Before,
            (true, true) => Self::LibraryBefore,
            (false, false) => Self::Own,
            (true, false) => Self::Library,
        }
    }
}

/// The verbs that have a rule. All its branches share the one list.
#[derive(Clone)]
pub(super) enum Verbs {
    These(Rc<[VerbId]>),
    AnyBut(Rc<[VerbId]>),
}

/// The rules of a world's entries.
#[derive(Default)]
pub(super) struct Written {
    pub(super) rules: Vec<(Rule, Rank, Verbs)>,
    /// The verbs that `any` does not mean.
    pub(super) meta: HashSet<VerbId>,
}

/// Joins the sections' rules with the entries', and gives each verb its list.
pub(super) fn merge(
    report: &Report,
    old: Table<RuleId, Rule>,
    written: Written,
    words: &mut Words,
) -> Table<RuleId, Rule> {
    let Written { rules: mut all, mut meta } = written;
    for (id, verb) in words.verbs.iter() {
        let is_for_wizards = verb.rules.first().is_some_and(|&it| old[it].function == "unlesswiz");
        meta.extend((is_for_wizards || verb.name.starts_with('$')).then_some(id));
    }
    all.extend(old.into_entries().into_iter().map(|rule| {
        let (rank, verbs) = (Rank::of(report, rule.span, false), Verbs::These([rule.verb].into()));
        (rule, rank, verbs)
    }));
    all.sort_by_key(|(rule, ..)| rule.span);

    let story: Vec<_> = words.verbs.ids().filter(|it| !meta.contains(it)).collect();
    let mut fallbacks = words.verbs.map(|_, _| Vec::new());
    words.fallbacks.iter().for_each(|&(own, other)| fallbacks[other].push(own));
    let (mut rules, mut lists) =
        (Table::<RuleId, _>::default(), words.verbs.map(|_, _| Vec::new()));
    for (rule, rank, verbs) in all {
        let (span, id) = (rule.span, rules.push(rule));
        let with_heirs =
            |verb: &VerbId| fallbacks[*verb].iter().copied().chain([*verb]).collect::<Vec<_>>();
        let (own, heirs): (Vec<_>, Vec<_>) = match verbs {
            Verbs::These(own) => (own.to_vec(), own.iter().flat_map(with_heirs).collect()),
            Verbs::AnyBut(_) if report.expand(story.len(), span).is_none() => break,
            Verbs::AnyBut(except) => {
                let except: HashSet<_> = except.iter().flat_map(with_heirs).collect();
                (story.iter().copied().filter(|it| !except.contains(it)).collect(), Vec::new())
            }
        };
        if report.expand(heirs.len(), span).is_none() {
            break;
        }
        own.into_iter().for_each(|verb| lists[verb].push((rank, false, id)));
        heirs.into_iter().for_each(|verb| lists[verb].push((rank, true, id)));
    }
    for verb in lists.ids() {
        let mut seen = HashSet::default();
        lists[verb].sort_unstable();
        let list = lists[verb].iter().map(|&(.., id)| id).filter(|id| seen.insert(id.index()));
        words.verbs[verb].rules = Few::of(list);
    }
    rules
}
