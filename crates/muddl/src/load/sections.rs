//! Cuts a world's text at its `*headings`.

use std::ops::Range;

use super::fields::{Fields, Shape, Token};
use super::headings::{HEADINGS, Heading};
use super::lines::Lines;
use super::{Fault, Loader};
use crate::code::Code;
use crate::{Dialect, LibertyKind, Span};

pub(super) struct Section<'a> {
    pub(super) heading: Heading,
    /// Where the heading is written.
    pub(super) span: Span,
    /// The rest of the heading's line.
    pub(super) arguments: Fields<'a>,
    pub(super) lines: Lines<'a>,
    /// Whether it may hold the lines of a section that has lost its heading.
    pub(super) runs_on: bool,
}

impl<'a> Section<'a> {
    /// The fields after the heading, which may be on the next line.
    pub(super) fn arguments(&mut self, wanted: impl Fn(Shape) -> bool) -> Fields<'a> {
        let mut below = self.lines.clone();
        if self.arguments.peek().is_none()
            && let Some(line) = below.next()
            && line.fields().take_if(wanted).is_some()
            && line.fields().nth(1).is_none()
        {
            self.lines = below;
            return line.fields();
        }
        self.arguments
    }
}

/// Whether a file whose first line of substance is `line` is likely to be a world.
pub(crate) fn may_open_a_world(line: &str) -> bool {
    let name = |rest: &'_ str| {
        rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default().to_owned()
    };
    line.strip_prefix('@').is_some_and(|rest| !name(rest).is_empty())
        || line.strip_prefix('*').is_some_and(|rest| Heading::resembling(&name(rest)).is_some())
}

/// A line that starts with `*`.
struct Marker<'a> {
    /// `None` if it is unknown or repeated, so that its lines are skipped.
    heading: Option<Heading>,
    span: Span,
    arguments: Fields<'a>,
    line: Range<usize>,
}

impl<'a> Loader<'a> {
    /// The sections in the order in which to read them. This also settles the dialect.
    pub(super) fn sections(&mut self, gaps: &[usize]) -> Vec<Section<'a>> {
        if gaps.is_empty() && self.refuse_if_flattened() {
            return Vec::new();
        }
        let markers = self.markers();
        if markers.is_empty() && gaps.is_empty() {
            self.refuse_as_no_world();
            return Vec::new();
        }
        let ends = markers.iter().skip(1).map(|next| next.line.start);
        let mut sections: Vec<Section<'a>> = Vec::new();
        for (marker, end) in markers.iter().zip(ends.chain([self.source.text.len()])) {
            let Some(heading) = marker.heading else { continue };
            // What follows a missing include may belong to a section that it would have opened.
            let start = marker.line.end;
            let gap = gaps.get(gaps.partition_point(|&gap| gap < start)).filter(|&&gap| gap < end);
            if gap.is_some() {
                self.partial.insert(heading);
            }
            let lines = Lines::new(self.source, start..gap.copied().unwrap_or(end));
            let Marker { span, arguments, .. } = *marker;
            sections.push(Section { heading, span, arguments, lines, runs_on: false });
        }
        let first = markers.first().map_or(0, |marker| marker.line.start);
        self.check_preamble(gaps.first().map_or(first, |&gap| gap.min(first)));
        let all_known = markers.iter().all(|marker| marker.heading.is_some());
        self.check_presence(&mut sections, gaps.is_empty() && all_known);
        self.check_order(&sections);
        sections.sort_by_key(|section| reading_order(section));
        sections
    }

    fn markers(&mut self) -> Vec<Marker<'a>> {
        let text = self.source.text.as_str();
        let starts = memchr::memmem::find_iter(text.as_bytes(), "\n*").map(|at| at + 1);
        let mut markers: Vec<Marker<'a>> = Vec::new();
        let mut seen = [None; HEADINGS.len()];
        for start in text.starts_with('*').then_some(0).into_iter().chain(starts) {
            let Some(line) = Lines::new(self.source, start..text.len()).next_raw() else { break };
            let mut arguments = line.fields();
            let name = arguments.next();
            let in_maps = markers.last().is_some_and(|last| last.heading == Some(Heading::Maps));
            let is_heading = |name: Token<'_>| {
                name.span.range().start == start + 1 && Heading::resembling(name.text).is_some()
            };
            if in_maps && !name.is_some_and(is_heading) {
                // A line of a picture.
                continue;
            }
            let span = Span::new(start, name.map_or(start + 1, |name| name.span.range().end));
            let mut heading = self.heading(name.map_or("", |name| name.text), span);
            if let Some(known) = heading
                && let Some(first) = seen[known as usize].replace(span)
            {
                let message = format!("there is already a `*{}` section", known.name());
                let help = "join the two into one";
                self.report.add(Fault::error(Code::Duplicate, span, message, help).after(first));
                self.partial.insert(known);
                heading = None;
            }
            markers.push(Marker {
                heading,
                span,
                arguments,
                line: start..line.span().range().end + 1,
            });
            if self.report.is_deaf() {
                break;
            }
        }
        markers
    }

    fn heading(&mut self, name: &str, span: Span) -> Option<Heading> {
        Heading::named(name).or_else(|| {
            let guess = Heading::resembling(name);
            let help = match guess {
                Some(heading) => format!("did you mean `*{}`?", heading.name()),
                None => {
                    let names = HEADINGS[..=Heading::Text as usize].iter().map(|(name, _)| *name);
                    format!("the sections are: {}", names.collect::<Vec<_>>().join(", "))
                }
            };
            let message = "there is no such section";
            self.report.add_error(Code::UnknownSection, span, message, help);
            guess
        })
    }

    /// Refuses a world that is long enough to need indented lines, yet has none.
    fn refuse_if_flattened(&mut self) -> bool {
        const LINES: usize = 50;
        let text = &self.source.text;
        if text.contains('\t') || text.contains("\n ") || text.lines().nth(LINES).is_none() {
            return false;
        }
        let mut lines = Lines::new(self.source, 0..text.len());
        let Some(first) = lines.next().filter(|line| may_open_a_world(line.text)) else {
            return false;
        };
        let message = "this world has no TABs and no indented lines";
        let help = "an editor or a web page has removed its TABs, so entries cannot be told from \
                    the lines that continue them; copy the original file again";
        self.report.add_error(Code::Indentation, first.span(), message, help);
        true
    }

    fn refuse_as_no_world(&mut self) {
        let first = Lines::new(self.source, 0..self.source.text.len()).next();
        let span = first.map(|line| line.span()).unwrap_or_default();
        let help = "a world file, such as MUD.TXT, has sections such as `*rooms` and `*travel`";
        self.report.add_error(Code::NoWorld, span, "this file is not a world", help);
    }

    fn check_preamble(&mut self, end: usize) {
        if let Some(line) = Lines::new(self.source, 0..end).next() {
            let message = "this line comes before any section";
            let help = "start a comment with `;`, or a section with `*` in column 1";
            self.report.add_error(Code::WrongField, line.span(), message, help);
        }
    }

    /// If not `is_sure`, a section that seems to be missing may be in text that was not read.
    fn check_presence(&mut self, sections: &mut [Section<'a>], is_sure: bool) {
        let is_cut_short = is_sure && self.check_ending(sections);
        for &(name, heading) in &HEADINGS[..=Heading::Text as usize] {
            if sections.iter().any(|section| section.heading == heading) {
                continue;
            }
            self.partial.insert(heading);
            if heading == Heading::Combat && is_sure {
                self.world.dialect = Dialect::Essex1984;
            }
            let Some(least) = heading.least().filter(|_| is_sure) else { continue };
            let (earlier, later): (Vec<_>, Vec<_>) =
                sections.iter_mut().partition(|section| section.heading < heading);
            let last = earlier.into_iter().max_by_key(|section| section.heading);
            let next = later.iter().min_by_key(|section| section.heading);
            if next.is_none() && is_cut_short {
                continue;
            }
            let (span, side) = match (next, &last) {
                (Some(next), _) => (next.span, "before"),
                (None, last) => (last.as_ref().map(|it| it.span).unwrap_or_default(), "after"),
            };
            let message = format!("the world has no `*{name}` section");
            let help = format!("{side} this section, add {least}");
            self.report.add_apart(Fault::error(Code::MissingSection, span, message, help));
            last.into_iter().for_each(|section| section.runs_on = true);
        }
    }

    /// Reports, once, a file that stops before its last two sections. Returns whether it does.
    fn check_ending(&mut self, sections: &[Section<'a>]) -> bool {
        let last = sections.iter().max_by_key(|section| section.heading);
        let Some(last) = last.filter(|last| last.heading < Heading::Travel) else { return false };
        let lacking = HEADINGS[last.heading as usize + 1..=Heading::Text as usize].iter();
        let lacking = lacking.filter(|(_, heading)| heading.least().is_some());
        let names: Vec<_> = lacking.map(|(name, _)| format!("`*{name}`")).collect();
        let message = format!("the world ends with this section, and lacks {}", names.join(", "));
        let help = "add them; or, if the file has been cut short, copy it again";
        self.report.add_apart(Fault::error(Code::MissingSection, last.span, message, help));
        self.partial.insert(last.heading);
        true
    }

    fn check_order(&mut self, sections: &[Section<'a>]) {
        for (index, section) in sections.iter().enumerate() {
            if sections[index..].iter().any(|it| section.heading.needs().contains(&it.heading)) {
                self.take_liberty(LibertyKind::SectionOrder, section.span);
            }
        }
    }
}

/// Sections are read in their usual order, except that texts come first, as nothing need precede
/// them, and that titles and other words are declared as written, as the later hide the earlier.
fn reading_order(section: &Section<'_>) -> (Heading, Span) {
    let place = match section.heading {
        Heading::Text => Heading::Name,
        Heading::Levels => Heading::Vocabulary,
        other => other,
    };
    (place, section.span)
}
