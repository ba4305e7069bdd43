//! A file's sections and entries as a tree, and a search among all that worlds declare.

use std::collections::BTreeMap;

use mudlark_muddl::{Occurrence, Span, Symbol};
use serde::Serialize;
use serde_json::{Value, json};

use crate::loaded::{File, Loaded, has_ending, is_declaration};
use crate::protocol::{Position, Range};
use crate::text::shown;
use crate::workspace::Snapshot;

/// Editors ask again as the query grows.
const MOST_FOUND: usize = 500;

/// Of a name or of what follows it.
const MOST_SHOWN: usize = 60;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Item {
    name: String,
    detail: String,
    kind: u8,
    range: Range,
    selection_range: Range,
    children: Vec<Item>,
    /// It takes in the lines below that are deeper. A section is at 0.
    #[serde(skip)]
    depth: usize,
}

pub(crate) fn outline(world: &Loaded, file: &File) -> Vec<Item> {
    let (mut top, mut open) = (Vec::new(), Vec::<Item>::new());
    let is_modern = has_ending(&file.path, "muddl");
    for (number, line) in file.lines.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))) {
        let text = world.analysis.text_of(line);
        if text.trim().is_empty() || text.trim_start().starts_with(';') {
            continue;
        }
        let item = item_on(world, line, is_modern);
        let depth = match &item {
            Some(item) => item.depth,
            // The descriptions of a 1986 object start in the first column too.
            None if !is_modern => usize::MAX,
            None => depth_of(text),
        };
        close(&mut open, &mut top, depth);
        open.extend(item);
        let end =
            Position { line: number, character: file.text.line(number).encode_utf16().count() };
        open.iter_mut().for_each(|item| item.range.end = end);
    }
    close(&mut open, &mut top, 0);
    top
}

fn depth_of(line: &str) -> usize {
    1 + line.len() - line.trim_start().len()
}

fn close(open: &mut Vec<Item>, top: &mut Vec<Item>, depth: usize) {
    while let Some(item) = open.pop_if(|it| it.depth >= depth) {
        open.last_mut().map_or(&mut *top, |parent| &mut parent.children).push(item);
    }
}

fn item_on(world: &Loaded, line: Span, is_modern: bool) -> Option<Item> {
    let (text, found) = (world.analysis.text_of(line), world.occurrences_on(line));
    let first = found.first().filter(|it| line.contains(it.span))?;
    let keyword = world.analysis.text_of(first.span).to_ascii_lowercase();
    let is_keyword = first.symbol == Symbol::Keyword;
    let depth = if is_modern { depth_of(text) } else { 1 };
    let item = |it: &Occurrence, name: &str, detail: &str| {
        let selection_range = world.location(it.span).range;
        let start = Position { character: 0, ..selection_range.start };
        let (range, children) = (Range { start, ..selection_range }, Vec::new());
        let (name, detail, kind) =
            (shown(name, MOST_SHOWN), shown(detail, MOST_SHOWN), kind_of(it.symbol));
        Item { name, detail, kind, range, selection_range, children, depth }
    };
    if is_keyword && keyword.starts_with('*') {
        return Some(Item { depth: 0, ..item(first, &keyword, "") });
    } else if is_keyword && matches!(&*keyword, "on" | "before") {
        let head = text.split([':', ';', '"']).next()?;
        let is_rule = found.get(1).is_some_and(|it| it.symbol != Symbol::Thing);
        return is_rule.then(|| Item { kind: kind_of(Symbol::Verb), ..item(first, head, "") });
    }
    let is_a_thing =
        is_modern && (first.symbol == Symbol::Class || matches!(&*keyword, "thing" | "scenery"));
    let name = if is_keyword || is_a_thing { found.get(1)? } else { first };
    let is_entry = match name.symbol {
        Symbol::State | Symbol::Keyword | Symbol::Quotation => false,
        Symbol::Thing if is_modern => is_a_thing,
        // An instance, a map or a block of travel lines.
        _ => is_declaration(name) || !is_modern && name.span.range().start == line.range().start,
    };
    let rest = text.get(name.span.range().end - line.range().start..).filter(|_| is_entry)?;
    let is_room = !is_modern && name.symbol == Symbol::Room;
    let title = name.declaration.filter(|_| is_room).map(|it| world.start_of(it));
    let detail = title.map_or(rest, |it| it.file.text.line(it.at.line + 1));
    Some(item(name, world.analysis.text_of(name.span), detail.trim_start_matches([',', '/'])))
}

/// The declarations that have `query` in their names.
pub(crate) fn search(snapshot: &Snapshot, query: &str) -> Vec<Value> {
    let (query, mut found) = (query.to_lowercase(), BTreeMap::new());
    for world in &snapshot.worlds {
        let named = world.declarations().map(|it| (it, world.analysis.text_of(it.span)));
        for (it, name) in named.filter(|(_, name)| name.to_lowercase().contains(&query)) {
            found.insert((name.len(), world.location(it.span)), (name, kind_of(it.symbol)));
        }
    }
    let first = found.into_iter().take(MOST_FOUND);
    first
        .map(|((_, place), (name, kind))| json!({ "name": name, "kind": kind, "location": place }))
        .collect()
}

/// The protocol's `SymbolKind`.
fn kind_of(symbol: Symbol) -> u8 {
    match symbol {
        Symbol::Keyword => 2,
        Symbol::Room => 3,
        Symbol::Class => 5,
        Symbol::State => 7,
        Symbol::Verb => 12,
        Symbol::Text => 15,
        Symbol::Thing => 19,
        Symbol::Direction => 22,
        Symbol::Demon => 24,
        _ => 20,
    }
}
