//! What `mudlark check` would say of the worlds that have a file open.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use mudlark_authoring::lint::lint;
use mudlark_muddl::{Diagnostic, Excerpt, Severity};
use serde_json::{Value, json};

use crate::loaded::{Loaded, has_ending};
use crate::protocol::{Location, Position, Range};
use crate::workspace::Snapshot;

/// By file. One that has none is left out.
pub(crate) type Problems = BTreeMap<PathBuf, Vec<Value>>;

pub(crate) fn check(snapshot: &Snapshot) -> Problems {
    let (mut problems, mut seen) = (Problems::new(), HashSet::new());
    let mut add =
        |path: &Path, problem: Value| problems.entry(path.into()).or_default().push(problem);
    let is_open = |world: &Loaded| snapshot.open.iter().any(|path| world.file(path).is_some());
    for world in snapshot.worlds.iter().filter(|it| is_open(it)) {
        let neighbours = &snapshot.neighbourhood(world)[1..];
        let sound: Vec<_> = neighbours.iter().filter_map(|it| it.analysis.world()).collect();
        let warnings = world.analysis.world().map(|it| lint(it, &sound));
        for diagnostic in warnings.as_deref().unwrap_or(world.analysis.diagnostics()) {
            let (path, mut problem) = placed(world, diagnostic);
            if seen.insert((path, problem.to_string())) {
                // A fault in a file that is shared may be so for only one world.
                if neighbours.iter().any(|it| it.file(path).is_some()) {
                    problem["source"] = format!("mudlark, for {}", world.name()).into();
                }
                add(path, problem);
            }
        }
    }
    for (path, errors) in snapshot.unreadable.iter().filter(|it| snapshot.open.contains(&it.0)) {
        errors.iter().for_each(|error| add(path, problem(error, Range::default())));
    }
    for (path, _) in &snapshot.strays {
        let note = Diagnostic::new(Severity::Warning, "no-world", "no world includes this file");
        let help = match has_ending(path, "muddl") {
            true => "include it in one, or begin one here with `world NAME` and `include library`",
            false => "name it after an `@` in a world beside it",
        };
        add(path, problem(&note.help(help), Range::default()));
    }
    problems
}

/// It goes on the first of its lines that the author can edit, or else at the top of the world.
fn placed<'a>(world: &'a Loaded, diagnostic: &Diagnostic) -> (&'a Path, Value) {
    let excerpts = diagnostic.excerpts.iter();
    let mut places: Vec<_> = excerpts.filter_map(|it| Some((locate(world, it)?, it))).collect();
    let is_own = |place: Location| world.file(place.path()).is_some_and(|it| !it.is_built_in);
    let top = Location::new(world.main(), Range::default());
    let place = places.iter().position(|it| is_own(it.0)).map_or(top, |it| places.remove(it).0);
    let related = places.iter().map(|(place, excerpt)| {
        let label = Some(excerpt.label()).filter(|it| !it.is_empty()).unwrap_or("see here");
        json!({ "location": place, "message": label })
    });
    let mut problem = problem(diagnostic, place.range);
    problem["relatedInformation"] = related.collect();
    (place.path(), problem)
}

fn locate<'a>(world: &'a Loaded, excerpt: &Excerpt) -> Option<Location<'a>> {
    let (file, line) = (world.file_shown_as(&excerpt.path)?, excerpt.line - 1);
    let nth = |count| file.text.loaded_characters(line).take(count).last().unwrap_or_default();
    let start = nth(excerpt.column).1;
    let last =
        excerpt.underlined().chars().count().checked_sub(1).map(|it| nth(excerpt.column + it));
    // A file that is included within a line makes the line longer than the editor has it.
    let width = |letter: char| if letter == '\n' { 0 } else { letter.len_utf16() };
    let end = last.map_or(start, |(letter, column)| column + width(letter));
    let [start, end] = [start, end].map(|character| Position { line, character });
    Some(Location::new(&file.path, Range { start, end }))
}

fn problem(diagnostic: &Diagnostic, range: Range) -> Value {
    let help = diagnostic.help.iter().filter(|it| !it.is_empty());
    json!({
        "range": range,
        "severity": if diagnostic.severity == Severity::Error { 1 } else { 2 },
        "code": diagnostic.code,
        "source": "mudlark",
        "message": help.fold(diagnostic.message.clone(), |message, help| message + "\n" + help),
    })
}
