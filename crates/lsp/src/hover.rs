//! What a name stands for, and what its line does.

use mudlark_authoring::explain;
use mudlark_muddl::{Occurrence, Span, Symbol};

use crate::loaded::{Cursor, Loaded, has_ending};
use crate::manual::Manual;
use crate::navigation::Name;
use crate::text::shown;

/// Of an entry that is quoted.
const MOST_LINES: usize = 12;

/// It is plain text, so that nothing in a world can be taken for markup.
pub(crate) fn hover(cursor: Cursor, worlds: &[&Loaded], manual: &Manual) -> Option<String> {
    let (line, found) = (cursor.file.line(cursor.at.line)?, cursor.likely_occurrence());
    let world = cursor.world.analysis.world();
    let [mut paragraphs, of_line] = world.map(|it| explain(it, found, line)).unwrap_or_default();
    let is_rules_verb = !of_line.is_empty() && found.is_some_and(|it| it.symbol == Symbol::Verb);
    if paragraphs.is_empty() && !is_rules_verb {
        paragraphs.extend(found.and_then(|it| look_up(it, cursor, worlds, manual)));
    }
    paragraphs.extend(of_line);
    (!paragraphs.is_empty()).then(|| paragraphs.join("\n\n"))
}

/// What the manual or the source says, which needs no world that loads.
fn look_up(it: Occurrence, cursor: Cursor, worlds: &[&Loaded], manual: &Manual) -> Option<String> {
    let written = cursor.world.analysis.text_of(it.span);
    let row = match it.symbol {
        Symbol::Function => manual.function(written),
        _ if has_ending(&cursor.file.path, "muddl") => None,
        Symbol::Keyword | Symbol::Word => manual.keyword(written),
        _ => None,
    };
    let source = || Name::of(it, cursor.world, worlds).map(|it| entry(it.world, it.declaration));
    row.cloned().or_else(source)
}

/// The line of a declaration, and those that are indented below it.
pub(crate) fn entry(world: &Loaded, declaration: Span) -> String {
    let Cursor { file, at, .. } = world.start_of(declaration);
    let lines = (at.line..).map(|number| file.text.line(number));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_alone =
        world.analysis.locate(declaration).column > 1 && !has_ending(&file.path, "muddl");
    let mut lines = lines.take(if is_alone { 1 } else { MOST_LINES });
    let first = lines.next().unwrap_or_default();
    let below = lines.take_while(|it| indent(it) > indent(first));
    std::iter::once(first).chain(below).map(|it| shown(it, it.len())).collect::<Vec<_>>().join("\n")
}
