//! Caves written as JSON: `{"rooms": [{"id": 0, "edges": [1, 2]}, ...]}`.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Contents, FileError, Number, Row};
use crate::cave::printable;

#[derive(Deserialize)]
struct Document<'a> {
    name: Option<String>,
    #[serde(default)]
    setup: Setup,
    #[serde(borrow)]
    rooms: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
struct Setup {
    pits: Option<usize>,
    bats: Option<usize>,
    arrows: Option<usize>,
}

#[derive(Deserialize)]
struct Entry {
    id: Option<usize>,
    #[serde(alias = "tunnels")]
    edges: Vec<usize>,
}

pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"rooms\"")
}

pub(super) fn read(text: &str) -> Result<Contents, FileError> {
    let document: Document = serde_json::from_str(text).map_err(|error| explain(&error, 1))?;
    let mut contents = Contents { name: document.name, ..Contents::default() };
    let (stock, setup) = (&mut contents.stock, document.setup);
    stock.pits = setup.pits.unwrap_or(stock.pits);
    stock.bats = setup.bats.unwrap_or(stock.bats);
    stock.arrows = setup.arrows.unwrap_or(stock.arrows);

    let (mut line, mut counted) = (1, 0);
    for raw in document.rooms {
        // A raw value is a slice of the text, so its address gives its place.
        let offset = raw.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..offset].matches('\n').count();
        counted = offset;
        let entry: Entry =
            serde_json::from_str(raw.get()).map_err(|error| explain(&error, line))?;
        let numbers = entry.edges.into_iter().map(|value| Number { value, line }).collect();
        contents.rows.push(Row { line, label: entry.id, numbers });
    }
    Ok(contents)
}

fn explain(error: &serde_json::Error, first_line: usize) -> FileError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let line = first_line + error.line().saturating_sub(1);
    FileError::at(line, format!("this is not a cave in JSON: {}", printable(cause)))
}
