//! One world as the loader has read it, and where its spans are in an editor's terms.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mudlark_muddl::{Analysis, Occurrence, Span, Symbol, short_name};

use crate::protocol::{Location, Position, Range};
use crate::text::{Columns, Text, is_in_name};

pub(crate) struct Loaded {
    pub(crate) analysis: Analysis,
    /// The world's own file is first.
    pub(crate) files: Vec<File>,
    /// By the path that the loader gives.
    file_numbers: HashMap<String, usize>,
    /// In reading order.
    lines: Vec<Line>,
}

pub(crate) struct File {
    pub(crate) path: PathBuf,
    pub(crate) text: Arc<Text>,
    pub(crate) is_built_in: bool,
    /// The span of each line. One that includes a file has none.
    pub(crate) lines: Vec<Option<Span>>,
}

struct Line {
    start: usize,
    file: usize,
    number: usize,
}

/// A position in one of a world's files.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub(crate) world: &'a Loaded,
    pub(crate) file: &'a File,
    pub(crate) at: Position,
}

pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending))
}

pub(crate) fn is_declaration(occurrence: &Occurrence) -> bool {
    occurrence.declaration == Some(occurrence.span)
}

impl File {
    pub(crate) fn new(path: &Path, text: Arc<Text>, is_built_in: bool) -> Self {
        // With one sort of separator, paths can be compared as strings.
        let path = path.components().collect();
        Self { path, lines: vec![None; text.line_count()], text, is_built_in }
    }

    pub(crate) fn line(&self, number: usize) -> Option<Span> {
        *self.lines.get(number)?
    }

    /// What follows `@` or `include`, if a line begins so.
    pub(crate) fn include_on(&self, number: usize) -> Option<&str> {
        let line = self.text.line(number).trim_start_matches('\u{feff}');
        let keyword = line.split_once([' ', '\t']).filter(|(word, _)| {
            word.eq_ignore_ascii_case("include") && has_ending(&self.path, "muddl")
        });
        let rest = line.strip_prefix('@').or(keyword.map(|it| it.1))?;
        Some(rest.split(';').next()?.trim().trim_matches(['"', '“', '”']))
    }
}

impl Loaded {
    /// `open` is given each file's path, and whether it is built in.
    pub(crate) fn new(analysis: Analysis, open: impl Fn(&Path, bool) -> File) -> Self {
        let (mut files, mut file_numbers) = (Vec::new(), HashMap::new());
        for (path, is_built_in) in analysis.files() {
            file_numbers.insert(path.to_owned(), files.len());
            files.push(open(path.as_ref(), is_built_in));
        }
        let mut latest = ("", 0);
        let line = |span| {
            let place = analysis.locate(span);
            if place.path != latest.0 {
                latest = (place.path, *file_numbers.get(place.path)?);
            }
            let (file, number) = (latest.1, place.line - 1);
            files[file].lines.get_mut(number)?.get_or_insert(span);
            Some(Line { start: span.range().start, file, number })
        };
        let lines = analysis.lines().filter_map(line).collect();
        Self { analysis, files, file_numbers, lines }
    }

    pub(crate) fn main(&self) -> &Path {
        &self.files[0].path
    }

    /// The name of the world's own file.
    pub(crate) fn name(&self) -> std::borrow::Cow<'_, str> {
        self.main().file_name().unwrap_or_default().to_string_lossy()
    }

    pub(crate) fn file(&self, path: &Path) -> Option<&File> {
        self.files.iter().find(|file| file.path.as_os_str() == path.as_os_str())
    }

    /// The file at a path that the loader gives.
    pub(crate) fn file_shown_as(&self, path: &str) -> Option<&File> {
        self.file_numbers.get(path).map(|&number| &self.files[number])
    }

    pub(crate) fn cursor(&self, path: &Path, at: Position) -> Option<Cursor<'_>> {
        Some(Cursor { world: self, file: self.file(path)?, at })
    }

    fn cursor_at(&self, offset: usize, column: fn(&Columns, usize) -> usize) -> Cursor<'_> {
        let line = self.lines[..self.lines.partition_point(|it| it.start <= offset)].last();
        let Line { start, file, number } = *line.unwrap_or(&Line { start: 0, file: 0, number: 0 });
        let file = &self.files[file];
        let character = column(&file.text.columns(number), offset - start);
        Cursor { world: self, file, at: Position { line: number, character } }
    }

    pub(crate) fn start_of(&self, span: Span) -> Cursor<'_> {
        self.cursor_at(span.range().start, Columns::of_byte)
    }

    pub(crate) fn location(&self, span: Span) -> Location<'_> {
        let (start, end) =
            (self.start_of(span), self.cursor_at(span.range().end, Columns::before_byte));
        Location::new(&start.file.path, Range { start: start.at, end: end.at.max(start.at) })
    }

    /// Those that touch a line, of which the first may be a text that begins above it.
    pub(crate) fn occurrences_on(&self, line: Span) -> &[Occurrence] {
        let (all, line) = (self.analysis.occurrences(), line.range());
        let first = all.partition_point(|it| it.span.range().start < line.start);
        let runs_on = all[..first].last().is_some_and(|it| it.span.range().end > line.start);
        let count = all[first..].iter().take_while(|it| it.span.range().start < line.end).count();
        &all[first - usize::from(runs_on)..first + count]
    }

    pub(crate) fn declarations(&self) -> impl Iterator<Item = &Occurrence> {
        self.analysis.occurrences().iter().filter(|it| is_declaration(it))
    }

    /// Whether a name is the one that is declared, as far as it counts.
    pub(crate) fn is_named(&self, declaration: &Occurrence, name: &str) -> bool {
        let declared = self.analysis.text_of(declaration.span);
        if declaration.symbol == Symbol::Room && !has_ending(self.main(), "muddl") {
            short_name(declared) == short_name(name)
        } else {
            declared.eq_ignore_ascii_case(name)
        }
    }
}

impl Cursor<'_> {
    /// What the loader found here, or just before.
    pub(crate) fn occurrence(self) -> Option<Occurrence> {
        let line = self.file.line(self.at.line)?;
        let within = self.file.text.columns(self.at.line).byte_at(self.at.character);
        let offset = line.range().start + within.min(line.range().len());
        let touches =
            |it: &&Occurrence| (it.span.range().start..=it.span.range().end).contains(&offset);
        self.world.occurrences_on(line).iter().rfind(touches).copied()
    }

    /// As that but, on a line that the loader has given up on, any declaration with this spelling.
    pub(crate) fn likely_occurrence(self) -> Option<Occurrence> {
        self.occurrence().or_else(|| {
            self.world.analysis.world().is_none().then_some(())?;
            let (range, word) = self.file.text.word_at(self.at, is_in_name);
            let line_start = Position { character: 0, ..self.at };
            let before = self.file.text.bytes(Range { start: line_start, end: range.start });
            let is_demon = self.file.text.as_str()[before].ends_with('-');
            let fits = |it: &&Occurrence| {
                self.world.is_named(it, word) && (!is_demon || it.symbol == Symbol::Demon)
            };
            self.world.declarations().filter(fits).last().copied()
        })
    }
}
