//! Caves written as lines of text: tables, numbered lines, BASIC `DATA` and YAML.

use super::{Contents, FileError, Number, Row};
use crate::cave::printable;

/// What may stand between a room's number and its tunnels.
const MARKERS: [&str; 8] = [":", "->", "=>", "→", "=", ")", ". ", "- "];

pub(super) fn read(text: &str) -> Result<Contents, FileError> {
    let mut contents = Contents::default();
    let lines: Vec<_> = (1..).zip(text.lines().map(without_comment)).collect();
    if lines.iter().any(|(_, text)| data_statement(text).is_some()) {
        contents.rows = read_basic(&lines)?;
        return Ok(contents);
    }
    let yaml = lines.iter().position(|(_, text)| text.trim() == "adjacency:");
    for &(line, text) in yaml.map_or(&lines[..], |key| block_under(&lines[key..])) {
        if text.contains(char::is_alphanumeric) && !read_setting(&mut contents, line, text)? {
            read_line(&mut contents, line, text)?;
        }
    }
    Ok(contents)
}

fn without_comment(line: &str) -> &str {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    if first_word.eq_ignore_ascii_case("rem") || [";", ";;", "'", "%"].contains(&first_word) {
        return "";
    }
    let comment = [line.find('#'), line.find("//")].into_iter().flatten().min();
    &line[..comment.unwrap_or(line.len())]
}

/// The lines indented under the first.
fn block_under<'a, 'b>(lines: &'a [(usize, &'b str)]) -> &'a [(usize, &'b str)] {
    let indent = |text: &str| text.len() - text.trim_start().len();
    let outside = |text: &str| !text.trim().is_empty() && indent(text) <= indent(lines[0].1);
    let block = &lines[1..];
    &block[..block.iter().position(|(_, text)| outside(text)).unwrap_or(block.len())]
}

fn is_separator(c: char) -> bool {
    // Ctrl-Z ends files that come from CP/M and DOS.
    c.is_whitespace() || ",;|[](){}\"'\u{1a}".contains(c)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Spreadsheets may write 5 as `5.0`.
fn whole_number(word: &str) -> Option<usize> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    whole.parse().ok().filter(|_| fraction.chars().all(|digit| digit == '0'))
}

fn numbers(line: usize, text: &str) -> Result<Vec<Number>, FileError> {
    let number = |word| match whole_number(word) {
        Some(value) => Ok(Number { value, line }),
        None => Err(FileError::at(line, format!("`{}` is not a room number", printable(word)))),
    };
    words(text).map(number).collect()
}

/// Takes in a line such as `pits = 3`, and says whether it was one.
fn read_setting(contents: &mut Contents, line: usize, text: &str) -> Result<bool, FileError> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let assigns = rest.trim_start().starts_with(['=', ':']);
    let value = rest.trim_start_matches(|c| is_separator(c) || c == '=' || c == ':');
    let count = match key.to_lowercase().as_str() {
        "pit" | "pits" => &mut contents.stock.pits,
        "bat" | "bats" => &mut contents.stock.bats,
        "arrow" | "arrows" => &mut contents.stock.arrows,
        "name" if assigns => {
            contents.name = Some(value.to_owned()).filter(|name| !name.is_empty());
            return Ok(true);
        }
        "" | "room" | "rooms" | "sep" => return Ok(false),
        _ if rest.trim_start().starts_with('=') => {
            let message = "is not a setting; there are name, pits, bats and arrows";
            return Err(FileError::at(line, format!("`{}` {message}", printable(key))));
        }
        _ => return Ok(false),
    };
    match whole_number(value) {
        Some(value) => *count = value,
        None if assigns => {
            let message = format!("{key} needs a count, not `{}`", printable(value));
            return Err(FileError::at(line, message));
        }
        None => return Ok(false),
    }
    Ok(true)
}

fn read_line(contents: &mut Contents, line: usize, text: &str) -> Result<(), FileError> {
    if let Some((label, tunnels)) = split_label(text) {
        contents.rows.push(Row { line, label: Some(label), numbers: numbers(line, tunnels)? });
    } else if contents.rows.is_empty() && is_heading(text) {
        contents.room_column = room_column(text);
    } else {
        // Several bracketed rooms may share a line.
        for part in text.split([']', '}', ')']).filter(|part| words(part).next().is_some()) {
            contents.rows.push(Row { line, label: None, numbers: numbers(line, part)? });
        }
    }
    Ok(())
}

/// Splits `Room 3: 2 4 12` into 3 and the rest.
fn split_label(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || "{\"".contains(c));
    let prefix = text.get(..4).filter(|prefix| prefix.eq_ignore_ascii_case("room"));
    let text = text[prefix.map_or(0, str::len)..].trim_start();
    let (label, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    Some((label.parse().ok()?, MARKERS.iter().find_map(|marker| rest.strip_prefix(marker))?))
}

/// The one column that a header names as the room's own. `room 1, room 2, room 3` has none.
fn room_column(header: &str) -> Option<usize> {
    let mut cells: Vec<_> = header.split([',', ';', '\t', '|']).map(str::trim).collect();
    cells.retain(|cell| !cell.is_empty());
    if cells.len() == 1 {
        // With only spaces to go by, a title looks like a header, unless it starts like one.
        cells = words(header).take(1).filter(|_| words(header).nth(1) != Some("1")).collect();
    }
    let is_room = |cell: &str| {
        let name = cell.trim_matches('"').to_lowercase();
        ["room", "room number", "room no", "id", "from"].contains(&name.as_str())
    };
    let mut named = (0..cells.len()).filter(|&column| is_room(cells[column]));
    named.next().filter(|_| named.next().is_none())
}

/// A title or header has at least as many words as numbers, unlike a row with a slip in it.
fn is_heading(text: &str) -> bool {
    2 * words(text).filter_map(whole_number).count() <= words(text).count()
}

/// What follows `DATA` in a line of BASIC.
fn data_statement(text: &str) -> Option<&str> {
    let statement = text.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
    let (keyword, rest) = statement.split_at_checked(4)?;
    let numeric = rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
    (keyword.eq_ignore_ascii_case("data") && numeric).then(|| rest.split(':').next())?
}

/// BASIC reads three numbers for each room, wherever the lines happen to break.
fn read_basic(lines: &[(usize, &str)]) -> Result<Vec<Row>, FileError> {
    let statements = lines.iter().filter_map(|&(line, text)| Some((line, data_statement(text)?)));
    let rows: Vec<Row> = statements
        .map(|(line, text)| Ok(Row { line, label: None, numbers: numbers(line, text)? }))
        .collect::<Result<_, FileError>>()?;
    let all: Vec<Number> = rows.iter().flat_map(|row| row.numbers.iter().copied()).collect();
    if all.iter().all(|number| number.value <= rows.len()) {
        return Ok(rows);
    }
    if !all.len().is_multiple_of(3) {
        let uneven = rows.iter().find(|row| !row.numbers.len().is_multiple_of(3));
        let message = format!("the DATA has {} numbers, but each room needs three", all.len());
        return Err(FileError::at(uneven.map_or(1, |row| row.line), message));
    }
    let row = |three: &[Number]| Row { line: three[0].line, label: None, numbers: three.to_vec() };
    Ok(all.chunks(3).map(row).collect())
}
