//! What could be typed at the cursor. The loader is shown a blank there, and says what it expected.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use mudlark_muddl::{Analysis, Builtin, Symbol};
use serde::Serialize;

use crate::hover::entry;
use crate::loaded::{Cursor, Loaded, has_ending};
use crate::manual::Manual;
use crate::protocol::{Range, TextEdit};
use crate::text::{is_in_name, shown};
use crate::workspace::{Buffers, Workspace};

/// Of the source that is shown beside a name.
const MOST_DETAIL: usize = 80;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Item {
    label: String,
    kind: u8,
    /// Editors differ on whether `$` is part of the word to replace.
    text_edit: TextEdit,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    documentation: Option<String>,
    /// Puts keywords after a world's own names.
    #[serde(skip_serializing_if = "Option::is_none")]
    sort_text: Option<String>,
}

impl Item {
    fn new(name: &str, kind: u8, range: Range) -> Self {
        let (label, text_edit) = (name.into(), TextEdit { range, new_text: name.into() });
        Self { label, kind, text_edit, detail: None, documentation: None, sort_text: None }
    }
}

pub(crate) fn complete(cursor: Cursor, workspace: &Workspace, manual: &Manual) -> Vec<Item> {
    let Cursor { file, at, .. } = cursor;
    if let Some(typed) = file.include_on(at.line) {
        return files(cursor, typed);
    }
    let (word, _) = file.text.word_at(at, is_in_name);
    let text = Arc::new(file.text.edited([(word, Analysis::BLANK)]));
    // Alone in a thing's entry this is a place, but it is more often the start of a rule.
    let is_rule = text.line(at.line).split_whitespace().eq(["on", Analysis::BLANK]);
    let changes = Buffers::from([(file.path.clone(), text)]);
    let Ok(blanked) = workspace.read(cursor.world.main(), &changes) else { return Vec::new() };

    let asked = blanked.analysis.choices().iter().map(|it| (it.symbol, it.name.as_deref()));
    let mut names = BTreeMap::new();
    for (symbol, name) in asked.chain(is_rule.then_some((Symbol::Verb, None))) {
        for name in name.map_or_else(|| all_of(&blanked, symbol), |it| vec![it]) {
            let known = names.entry(name).or_insert(symbol);
            *known = if *known == Symbol::Keyword { symbol } else { *known };
        }
    }
    names.retain(|name, _| name.starts_with(is_in_name) && !name.contains(Analysis::BLANK));

    let spelling = |span| blanked.analysis.text_of(span);
    let declarations = blanked.declarations().map(|it| ((it.symbol, spelling(it.span)), it.span));
    let declarations: HashMap<_, _> = declarations.collect();
    let item = |(name, symbol): (&str, Symbol)| {
        let source = declarations.get(&(symbol, name)).map(|&span| entry(&blanked, span));
        let is_function = symbol == Symbol::Function;
        Item {
            detail: source.map(|it| shown(&it, MOST_DETAIL)),
            documentation: manual.function(name).filter(|_| is_function).cloned(),
            sort_text: (symbol == Symbol::Keyword).then(|| format!("zz{name}")),
            ..Item::new(name, kind_of(symbol), Range { end: at.min(word.end), ..word })
        }
    };
    names.into_iter().map(item).collect()
}

fn all_of(world: &Loaded, symbol: Symbol) -> Vec<&str> {
    if symbol == Symbol::Command {
        return Builtin::ALL.iter().map(|it| it.name()).collect();
    }
    let declarations = world.declarations().filter(|it| it.symbol == symbol);
    declarations.map(|it| world.analysis.text_of(it.span)).collect()
}

/// The files and folders that an include could go on with.
fn files(cursor: Cursor, typed: &str) -> Vec<Item> {
    const FILE: u8 = 17;
    const FOLDER: u8 = 19;
    let is_old = cursor.file.text.line(cursor.at.line).starts_with('@');
    let (folder, ending) =
        (typed.rsplit_once('/').map(|it| it.0), if is_old { "get" } else { "muddl" });
    let entries = cursor.file.path.with_file_name(folder.unwrap_or(".")).read_dir();
    let paths = entries.into_iter().flatten().flatten().map(|it| it.path());
    let mut names =
        BTreeMap::from_iter((!is_old && folder.is_none()).then(|| ("library".into(), FILE)));
    for path in paths.filter(|it| *it != cursor.file.path) {
        let (name, kind) = match has_ending(&path, ending) {
            true => (path.file_stem(), FILE),
            false => (path.file_name().filter(|_| !is_old && path.is_dir()), FOLDER),
        };
        let name = name.and_then(|it| it.to_str()).filter(|it| !it.starts_with('.'));
        names.extend(name.map(|it| (it.to_owned(), kind)));
    }
    let (word, _) = cursor.file.text.word_at(cursor.at, |it| is_in_name(it) || it == '-');
    let range = Range { end: cursor.at.min(word.end), ..word };
    names.iter().map(|(name, &kind): (&String, _)| Item::new(name, kind, range)).collect()
}

/// The protocol's `CompletionItemKind`.
fn kind_of(symbol: Symbol) -> u8 {
    match symbol {
        Symbol::Text => 1,
        Symbol::Verb => 2,
        Symbol::Function | Symbol::Command => 3,
        Symbol::Thing => 6,
        Symbol::Class => 7,
        Symbol::Room => 9,
        Symbol::State => 10,
        Symbol::Direction => 20,
        Symbol::Demon => 23,
        _ => 14,
    }
}
