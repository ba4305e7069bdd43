//! Finds what a world's author probably did not mean, in a world that loads.

mod allow;
mod compiler;
mod impossible;
mod names;
mod numbers;
mod objects;
mod rooms;
mod rules;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::HashSet;

use mudlark_muddl::{Diagnostic, Dialect, Severity, Span, World};

use allow::AllowComments;

/// More would not be read.
const MOST_FINDINGS: usize = 10_000;

macro_rules! lints {
    ($($variant:ident $code:literal,)*) => {
        /// A kind of doubt. `docs/lints.md` explains each.
        #[derive(Clone, Copy)]
        enum Lint {
            $($variant,)*
        }

        impl Lint {
            const CODES: &[&str] = &[$($code,)*];

            fn at(self, span: Span, subject: impl ToString, message: impl ToString) -> Finding {
                let (subject, message) = (subject.to_string(), message.to_string());
                let (code, places) = (Self::CODES[self as usize], vec![(span, "".into())]);
                Finding { code, harm: self.harm(), subject, message, places, help: String::new() }
            }
        }
    };
}

lints! {
    NeverMatches "never-matches",
    ShadowedRule "shadowed-rule",
    DeadExit "dead-exit",
    HiddenWord "hidden-word",
    MisspeltVerb "misspelt-verb",
    UndefinedText "undefined-text",
    DuplicateText "duplicate-text",
    UnusedText "unused-text",
    MissingBook "missing-book",
    UndefinedDemon "undefined-demon",
    DuplicateDemon "duplicate-demon",
    UnusedDemon "unused-demon",
    SilentMessage "silent-message",
    PropOutOfRange "prop-out-of-range",
    UnusedObjectWord "unused-object-word",
    LeakingFixture "leaking-fixture",
    InheritedWeight "inherited-weight",
    UnreachableRoom "unreachable-room",
    NeverCreated "never-created",
    UnscorableTreasure "unscorable-treasure",
    NoWayOut "no-way-out",
    ChainToNowhere "chain-to-nowhere",
    NameCollision "name-collision",
    Not1986 "not-1986",
    UnknownCode "unknown-code",
}

/// How much a warning matters. The worst are reported first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Harm {
    /// Something does not work as it is written.
    Broken,
    Doubtful,
    /// Players cannot tell.
    Harmless,
}

impl Lint {
    fn harm(self) -> Harm {
        use Lint::*;
        match self {
            NeverMatches | ShadowedRule | DeadExit | UndefinedText | UndefinedDemon
            | MissingBook | PropOutOfRange | UnreachableRoom | NeverCreated
            | UnscorableTreasure | ChainToNowhere => Harm::Broken,
            DuplicateText | DuplicateDemon | UnusedText | UnusedDemon | UnusedObjectWord
            | Not1986 => Harm::Harmless,
            _ => Harm::Doubtful,
        }
    }
}

/// The code of every warning, the loader's among them.
pub fn codes() -> impl Iterator<Item = &'static str> {
    Lint::CODES.iter().copied().chain(allow::LOADER_CODES)
}

/// The loader's warnings and the lints', worst first, less those that the world's comments allow.
///
/// `neighbours` are the other worlds among the same files. Chains lead to and from them, and what
/// one of them uses in an included file is not called unused.
pub fn lint(world: &World, neighbours: &[&World]) -> Vec<Diagnostic> {
    lint_for(world, neighbours, &|_| true)
}

/// The same, but only the warnings whose code is wanted.
pub fn lint_for(
    world: &World,
    neighbours: &[&World],
    is_wanted: &dyn Fn(&str) -> bool,
) -> Vec<Diagnostic> {
    let (allowed, mistakes) = AllowComments::read(world);
    let out = &mut Findings { world, allowed, is_wanted, kept: Vec::new(), counts: [0; 3] };
    mistakes.into_iter().for_each(|finding| _ = out.add(finding));
    rules::rules(world, out);
    rules::exits(world, out);
    names::words(world, out);
    names::verbs(world, out);
    names::short_names(world, out);
    names::shared_books(world, out);
    numbers::texts(world, neighbours, out);
    numbers::demons(world, neighbours, out);
    objects::objects(world, neighbours, out);
    objects::leaks(world, out);
    objects::props(world, out);
    rooms::rooms(world, neighbours, out);
    compiler::liberties(world, out);

    out.kept.sort_by_key(|finding| (finding.harm, finding.places[0].0));
    // One line of a `.muddl` file may make several exits or rules.
    out.kept
        .dedup_by(|one, other| one.places[0] == other.places[0] && one.message == other.message);
    let is_kept = |it: &&Diagnostic| is_wanted(it.code) && !out.allowed.allows_warning(it);
    let harm =
        |it: &Diagnostic| if it.code == "duplicate" { Harm::Harmless } else { Harm::Doubtful };
    let all = [Harm::Broken, Harm::Doubtful, Harm::Harmless].into_iter().flat_map(|level| {
        let loaders = world.warnings().iter().filter(is_kept).filter(move |it| harm(it) == level);
        let lints = out.kept.iter().filter(move |finding| finding.harm == level);
        loaders.cloned().chain(lints.map(|finding| finding.diagnostic(world)))
    });
    let mut reported: Vec<_> = all.take(MOST_FINDINGS + 1).collect();
    if let Some(excess) = reported.get_mut(MOST_FINDINGS) {
        let message = format!("there are more than {MOST_FINDINGS} warnings");
        let note = Diagnostic::new(Severity::Warning, "limit", message);
        *excess = note.help("mend those above to see the rest");
    }
    reported
}

/// The findings that no comment allows.
struct Findings<'a> {
    world: &'a World,
    allowed: AllowComments<'a>,
    is_wanted: &'a dyn Fn(&str) -> bool,
    kept: Vec<Finding>,
    /// By harm, so that a flood of the harmless hides nothing worse.
    counts: [usize; 3],
}

impl Findings<'_> {
    /// Returns whether it was kept.
    fn add(&mut self, finding: Finding) -> bool {
        // A `.muddl` world is meant to replace the library's rules, and cannot edit them.
        let is_librarys =
            self.world.dialect() == Dialect::Modern && self.world.is_library(finding.places[0].0);
        let count = &mut self.counts[finding.harm as usize];
        let is_kept = *count <= MOST_FINDINGS
            && !is_librarys
            && (self.is_wanted)(finding.code)
            && !self.allowed.allows(self.world, &finding);
        *count += usize::from(is_kept);
        self.kept.extend(is_kept.then_some(finding));
        is_kept
    }
}

struct Finding {
    code: &'static str,
    harm: Harm,
    /// The name or number by which a comment can allow it from anywhere.
    subject: String,
    message: String,
    /// The fault, then whatever bears on it, each with its label.
    places: Vec<(Span, Cow<'static, str>)>,
    help: String,
}

impl Finding {
    /// Says something beside the place of the fault.
    fn label(mut self, label: &'static str) -> Self {
        self.places[0].1 = label.into();
        self
    }

    fn also(mut self, span: Span, label: impl Into<Cow<'static, str>>) -> Self {
        self.places.push((span, label.into()));
        self
    }

    fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    fn diagnostic(&self, world: &World) -> Diagnostic {
        let bare = Diagnostic::new(Severity::Warning, self.code, &self.message);
        let places = self.places.iter();
        places.fold(bare, |it, (span, label)| it.at(world.locate(*span), label)).help(&self.help)
    }
}

/// Where something is declared, in terms that hold across worlds that include the same file.
fn origin(world: &World, span: Span) -> (&str, usize) {
    let location = world.locate(span);
    (location.path, location.line)
}

/// Tells whether this world or any of its neighbours makes use of what a span declares.
fn used_by_any<'a>(
    world: &'a World,
    neighbours: &'a [&World],
    used_by: fn(&World) -> Vec<Span>,
) -> impl Fn(Span) -> bool {
    let mut ours = used_by(world);
    ours.sort_unstable();
    // Origins cost far more than spans, and a world that uses all that it has needs none.
    let origins = LazyCell::new(move || {
        let worlds = neighbours.iter().copied().chain([world]);
        let origins_in = |it| used_by(it).into_iter().map(move |span| origin(it, span));
        worlds.flat_map(origins_in).collect::<HashSet<_>>()
    });
    move |span| ours.binary_search(&span).is_ok() || origins.contains(&origin(world, span))
}
