//! Where a name is declared, and where it is used.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::ptr;

use mudlark_muddl::{Occurrence, Span, Symbol, short_name};

use crate::loaded::{Cursor, File, Loaded, has_ending, is_declaration};
use crate::protocol::{Location, Range};

/// Something that a world declares.
#[derive(Clone, Copy)]
pub(crate) struct Name<'a> {
    pub(crate) world: &'a Loaded,
    pub(crate) symbol: Symbol,
    pub(crate) declaration: Span,
}

/// Each place where a name is written, with one of the worlds that reads it there.
pub(crate) type Uses<'a> = BTreeMap<Location<'a>, (&'a Loaded, Occurrence)>;

impl<'a> Name<'a> {
    /// What an occurrence in `world` stands for, which a chain makes a room of another of `worlds`.
    pub(crate) fn of(it: Occurrence, world: &'a Loaded, worlds: &[&'a Loaded]) -> Option<Self> {
        match (it.symbol, it.declaration) {
            (symbol, Some(declaration)) => Some(Self { world, symbol, declaration }),
            (Symbol::Room, None) => chained(it.span, world, worlds),
            _ => None,
        }
    }

    pub(crate) fn spelling(self) -> &'a str {
        self.world.analysis.text_of(self.declaration)
    }

    fn key(self) -> (*const Loaded, Symbol, Span) {
        (self.world, self.symbol, self.declaration)
    }

    /// Where worlds share a file, a name in it stands for something in each. Those count as one.
    pub(crate) fn uses(self, worlds: &[&'a Loaded]) -> Uses<'a> {
        let (mut uses, mut seen, mut waiting) = (Uses::new(), HashSet::new(), vec![self]);
        while let Some(name) = waiting.pop() {
            if !seen.insert(name.key()) {
                continue;
            }
            for &world in worlds {
                let is_use = |it: &&Occurrence| {
                    it.symbol == name.symbol
                        && Name::of(**it, world, worlds).is_some_and(|it| it.key() == name.key())
                };
                for &found in world.analysis.occurrences().iter().filter(is_use) {
                    uses.entry(world.location(found.span)).or_insert((world, found));
                    let Cursor { file, at, .. } = world.start_of(found.span);
                    let others =
                        worlds.iter().filter(|it| !ptr::eq(**it, world) && !file.is_built_in);
                    waiting.extend(others.filter_map(|&other| {
                        Name::of(other.cursor(&file.path, at)?.occurrence()?, other, worlds)
                    }));
                }
            }
        }
        uses
    }
}

/// The room in `chain WORLD ROOM`. Six characters of its name will do, if no other has them.
fn chained<'a>(span: Span, from: &Loaded, worlds: &[&'a Loaded]) -> Option<Name<'a>> {
    let place = from.analysis.locate(span);
    let before: String = place.line_text.chars().take(place.column - 1).collect();
    let stem = short_name(before.split_whitespace().next_back()?);
    let world = *worlds.iter().find(|it| short_stem(it.main()) == stem)?;
    let is_whole = has_ending(from.main(), "muddl");
    let rooms = || world.declarations().filter(|it| it.symbol == Symbol::Room);
    let is_close =
        |it: &&Occurrence| short_name(world.analysis.text_of(it.span)) == short_name(place.text);
    let only = Some(rooms().filter(is_close).collect::<Vec<_>>()).filter(|it| it.len() == 1);
    let room =
        rooms().find(|it| is_whole && world.is_named(it, place.text)).or(only.map(|it| it[0]))?;
    Some(Name { world, symbol: Symbol::Room, declaration: room.span })
}

fn short_stem(path: &Path) -> String {
    short_name(&path.file_stem().unwrap_or_default().to_string_lossy())
}

fn name_at<'a>(cursor: Cursor<'a>, worlds: &[&'a Loaded]) -> Option<Name<'a>> {
    Name::of(cursor.likely_occurrence()?, cursor.world, worlds)
}

pub(crate) fn definition<'a>(cursor: Cursor<'a>, worlds: &[&'a Loaded]) -> Option<Location<'a>> {
    if let Some(name) = cursor.file.include_on(cursor.at.line) {
        return Some(Location::new(&included(cursor, name)?.path, Range::default()));
    }
    name_at(cursor, worlds).map(|name| name.world.location(name.declaration))
}

/// Of the files that the loader has read, the one that a line includes.
fn included<'a>(cursor: Cursor<'a>, name: &str) -> Option<&'a File> {
    let name = name.replace('\\', "/").to_lowercase();
    let name = Path::new(name.trim_start_matches(['.', '/']));
    let is_it = |file: &&File| {
        let path = std::path::PathBuf::from(file.path.to_string_lossy().to_lowercase());
        path.ends_with(name) || path.with_extension("").ends_with(name)
    };
    let is_close =
        |file: &&File| has_ending(&file.path, "get") && short_stem(&file.path) == short_stem(name);
    let others = || cursor.world.files.iter().filter(|it| it.path != cursor.file.path);
    let is_below =
        |file: &&File| cursor.file.path.parent().is_some_and(|it| file.path.starts_with(it));
    let nearest = others().filter(is_it).min_by_key(|it| (!is_below(it), it.path.iter().count()));
    nearest.or_else(|| others().find(is_close))
}

pub(crate) fn references<'a>(
    cursor: Cursor<'a>,
    worlds: &[&'a Loaded],
    with_declarations: bool,
) -> Vec<Location<'a>> {
    let is_wanted = |it: &Occurrence| with_declarations || !is_declaration(it);
    if let Some(name) = name_at(cursor, worlds) {
        return name
            .uses(worlds)
            .into_iter()
            .filter(|it| is_wanted(&it.1.1))
            .map(|it| it.0)
            .collect();
    }
    // A function or a built-in command is declared nowhere.
    let (world, analysis) = (cursor.world, &cursor.world.analysis);
    let supplied =
        cursor.occurrence().filter(|it| matches!(it.symbol, Symbol::Function | Symbol::Command));
    let is_same = |other: &&Occurrence| {
        supplied.is_some_and(|it| {
            it.symbol == other.symbol
                && analysis.text_of(it.span).eq_ignore_ascii_case(analysis.text_of(other.span))
        })
    };
    analysis.occurrences().iter().filter(is_same).map(|it| world.location(it.span)).collect()
}
