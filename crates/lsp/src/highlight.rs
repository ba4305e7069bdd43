//! Semantic tokens: each word of a file, coloured by what the loader took it for.

use std::ops::Range;

use mudlark_muddl::{Occurrence, Span, Symbol};

use crate::loaded::{File, Loaded, has_ending, is_declaration};

/// All are among the protocol's own, so that every theme has a colour for them.
pub(crate) const TYPES: [&str; 13] = [
    "comment",
    "keyword",
    "string",
    "number",
    "namespace",
    "variable",
    "class",
    "function",
    "enumMember",
    "event",
    "property",
    "macro",
    "operator",
];
pub(crate) const MODIFIERS: [&str; 1] = ["declaration"];

/// The bytes of a line, their type, and whether they declare a name.
type Token = (Range<usize>, &'static str, bool);

/// Five numbers for each token, as the protocol packs them.
pub(crate) fn tokens(world: &Loaded, file: &File) -> Vec<usize> {
    let (mut packed, mut last_line, mut last_start) = (Vec::new(), 0, 0);
    let is_modern = has_ending(&file.path, "muddl");
    for number in 0..file.lines.len() {
        let tokens = match file.line(number) {
            _ if file.include_on(number).is_some() => of_include(file.text.line(number)),
            Some(line) => of_line(world, line, is_modern),
            None => Vec::new(),
        };
        let columns = file.text.columns(number);
        for (bytes, name, declares) in tokens {
            let (start, end) = (columns.of_byte(bytes.start), columns.before_byte(bytes.end));
            if start < end {
                let gap = if number == last_line { start - last_start } else { start };
                let kind = TYPES.iter().position(|&it| it == name).unwrap_or(0);
                packed.extend([number - last_line, gap, end - start, kind, declares.into()]);
                (last_line, last_start) = (number, start);
            }
        }
    }
    packed
}

fn of_include(line: &str) -> Vec<Token> {
    let line = line.trim_start_matches('\u{feff}');
    let keyword = if line.starts_with('@') { 1 } else { "include".len() };
    let comment = line.find(';').unwrap_or(line.len());
    let parts =
        [(0..keyword, "keyword"), (keyword..comment, "string"), (comment..line.len(), "comment")];
    parts.map(|(bytes, name)| (bytes, name, false)).into()
}

fn of_line(world: &Loaded, line: Span, is_modern: bool) -> Vec<Token> {
    let (text, start) = (world.analysis.text_of(line), line.range().start);
    let (occurrences, mut tokens, mut done) = (world.occurrences_on(line), Vec::new(), 0);
    for it in occurrences {
        let bytes = it.span.range();
        let bytes =
            bytes.start.saturating_sub(start).max(done)..(bytes.end - start).min(text.len());
        if bytes.start < bytes.end {
            done = bytes.end;
            tokens.push((bytes, type_of(it, world), is_declaration(it)));
        }
    }
    // In a 1986 text, a semicolon is only a semicolon.
    let numbers_a_text = |it: &Occurrence| {
        it.symbol == Symbol::Text && is_declaration(it) && it.span.range().start == start
    };
    let has_fields = occurrences.first().is_some_and(|it| !numbers_a_text(it));
    let opening = if is_modern { text.trim_start() } else { text };
    if has_fields || opening.starts_with(';') {
        tokens.extend(text[done..].find(';').map(|at| (done + at..text.len(), "comment", false)));
    }
    tokens
}

fn type_of(occurrence: &Occurrence, world: &Loaded) -> &'static str {
    let is_number = || world.analysis.text_of(occurrence.span).parse::<u32>().is_ok();
    match occurrence.symbol {
        Symbol::Text if is_number() => "number",
        Symbol::Text | Symbol::Quotation => "string",
        Symbol::Room => "namespace",
        Symbol::Thing => "variable",
        Symbol::Class => "class",
        Symbol::Verb => "function",
        Symbol::Direction => "enumMember",
        Symbol::Demon => "event",
        Symbol::State => "property",
        Symbol::Function | Symbol::Command => "macro",
        Symbol::Word => "operator",
        _ => "keyword",
    }
}
