//! Finds what a world's author probably did not mean, in a world that loads.

mod allow;
mod compiler;
mod names;
mod numbers;
mod objects;
mod rooms;
mod rules;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;
use std::collections::HashSet;

use mudlark_muddl::{Diagnostic, Severity, Span, World};

use allow::Allowances;

/// More would not be read.
const MOST_FINDINGS: usize = 10_000;

macro_rules! lints {
    ($($variant:ident $code:literal,)*) => {
        /// A kind of doubt. `docs/lints.md` explains each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        enum Lint {
            $($variant,)*
        }

        impl Lint {
            const CODES: &[&str] = &[$($code,)*];

            fn code(self) -> &'static str {
                Self::CODES[self as usize]
            }
        }
    };
}

lints! {
    NeverMatches "never-matches",
    ShadowedRule "shadowed-rule",
    DeadExit "dead-exit",
    HiddenWord "hidden-word",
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
    NoWayOut "no-way-out",
    ChainToNowhere "chain-to-nowhere",
    NameCollision "name-collision",
    Not1986 "not-1986",
    UnknownCode "unknown-code",
}

/// The loader's warnings and then the lints', less those that the world's comments allow.
///
/// `neighbours` are the other worlds among the same files. Chains lead to and from them, and what
/// one of them uses in an included file is not called unused.
pub fn lint(world: &World, neighbours: &[&World]) -> Vec<Diagnostic> {
    let (allowances, mistakes) = Allowances::read(world);
    let mut linter = Linter { world, neighbours, allowances, findings: Vec::new(), guesses: 0 };
    mistakes.into_iter().for_each(|finding| linter.report(finding));
    linter.rules();
    linter.exits();
    linter.words();
    linter.short_names();
    linter.texts();
    linter.demons();
    linter.objects();
    linter.props();
    linter.rooms();
    linter.liberties();

    let Linter { allowances, mut findings, .. } = linter;
    findings.sort_by_key(|finding| finding.places.first().map(|&(span, _)| span));
    let warnings = world.warnings().iter().filter(|warning| !allowances.excuse_warning(warning));
    let all = warnings.cloned().chain(findings.iter().map(|finding| finding.diagnostic(world)));
    let mut reported: Vec<_> = all.take(MOST_FINDINGS + 1).collect();
    if let Some(excess) = reported.get_mut(MOST_FINDINGS) {
        let message = format!("there are more than {MOST_FINDINGS} warnings");
        let note = Diagnostic::new(Severity::Warning, "limit", message);
        *excess = note.help("mend those above to see the rest");
    }
    reported
}

struct Linter<'a> {
    world: &'a World,
    neighbours: &'a [&'a World],
    allowances: Allowances<'a>,
    findings: Vec<Finding>,
    /// How many misspelt rooms it has been asked to correct.
    guesses: usize,
}

impl<'a> Linter<'a> {
    fn report(&mut self, finding: Finding) {
        if self.findings.len() <= MOST_FINDINGS && !self.allowances.excuse(self.world, &finding) {
            self.findings.push(finding);
        }
    }

    /// Tells whether this world or any of its neighbours makes use of what a span declares.
    fn used_by_any(&self, used_by: fn(&World) -> Vec<Span>) -> impl Fn(Span) -> bool + use<'a> {
        let (world, neighbours) = (self.world, self.neighbours);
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
}

struct Finding {
    lint: Lint,
    /// The name or number by which a comment can allow it from anywhere.
    subject: String,
    message: String,
    /// The fault, then whatever bears on it, each with its label.
    places: Vec<(Span, String)>,
    help: String,
}

impl Lint {
    fn about(self, subject: impl ToString, message: impl Into<String>) -> Finding {
        let (subject, message) = (subject.to_string(), message.into());
        Finding { lint: self, subject, message, places: Vec::new(), help: String::new() }
    }
}

impl Finding {
    fn at(mut self, span: Span, label: impl Into<String>) -> Self {
        self.places.push((span, label.into()));
        self
    }

    fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    fn diagnostic(&self, world: &World) -> Diagnostic {
        let bare = Diagnostic::new(Severity::Warning, self.lint.code(), &self.message);
        let places = self.places.iter();
        places.fold(bare, |it, (span, label)| it.at(world.locate(*span), label)).help(&self.help)
    }
}

/// Where something is declared, in terms that hold across worlds that include the same file.
fn origin(world: &World, span: Span) -> (&str, usize) {
    let location = world.locate(span);
    (location.path, location.line)
}
