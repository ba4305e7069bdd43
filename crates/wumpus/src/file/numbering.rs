//! Decides which room each row of a file describes, and whether rooms count from 0 or 1.

use std::collections::BTreeSet;

use super::{FileError, Row};
use crate::{Cave, CaveError};

pub(super) struct Table {
    /// Each room's tunnels, counted from 1.
    pub(super) tunnels: Vec<Vec<usize>>,
    /// The line that describes each room.
    pub(super) lines: Vec<usize>,
    /// What the file calls its first room.
    pub(super) first_number: usize,
}

pub(super) fn arrange(mut rows: Vec<Row>, room_column: Option<usize>) -> Result<Table, FileError> {
    if rows.is_empty() {
        return Err(FileError::overall("found no rooms; write one a line, such as `1: 2 5 8`"));
    }
    drop_preamble(&mut rows);
    if !Cave::SIZES.contains(&rows.len()) {
        return Err(CaveError::Size(rows.len()).into());
    }
    if rows.iter().all(|row| row.label.is_none())
        && let Some(column) = room_column.or_else(|| looks_numbered(&rows).then_some(0))
    {
        for row in rows.iter_mut().filter(|row| column < row.numbers.len()) {
            row.label = Some(row.numbers.remove(column).value);
        }
    }
    let first_number = if rows.iter().any(|row| row.label.is_some()) {
        sort_by_label(&mut rows)?
    } else {
        let mentions = |room| rows.iter().flat_map(|row| &row.numbers).any(|n| n.value == room);
        usize::from(!mentions(0) || mentions(rows.len()))
    };

    let (first, last) = (first_number, first_number + rows.len() - 1);
    let mut numbers = rows.iter().flat_map(|row| &row.numbers);
    if let Some(stray) = numbers.find(|number| !(first..=last).contains(&number.value)) {
        let to = stray.value;
        let message = format!("a tunnel leads to room {to}, but the rooms are {first} to {last}");
        return Err(FileError::at(stray.line, message));
    }
    let tunnels = |row: &Row| row.numbers.iter().map(|number| number.value + 1 - first).collect();
    Ok(Table {
        tunnels: rows.iter().map(tunnels).collect(),
        lines: rows.iter().map(|row| row.line).collect(),
        first_number,
    })
}

/// Drops a leading count of rooms. In one game's files a smelling distance comes before it, and
/// drawing positions follow the rooms.
fn drop_preamble(rows: &mut Vec<Row>) {
    let lone = |index: usize| match rows.get(index) {
        Some(Row { label: None, numbers, .. }) if numbers.len() == 1 => Some(numbers[0].value),
        _ => None,
    };
    let counts_up = |rows: &[Row]| (1..).zip(rows).all(|(room, row)| head(row) == Some(room));
    let (skip, count) = match (lone(0), lone(1), lone(2)) {
        (Some(_), Some(count), None) if rows[2..].get(..count).is_some_and(counts_up) => (2, count),
        (Some(count), None, _) if count == rows.len() - 1 => (1, count),
        _ => return,
    };
    let mut numbers = rows[skip..skip + count].iter().flat_map(|row| &row.numbers);
    if Cave::SIZES.contains(&count) && numbers.all(|number| number.value <= count) {
        rows.drain(..skip);
        rows.truncate(count);
    }
}

fn head(row: &Row) -> Option<usize> {
    row.label.or(row.numbers.first().map(|number| number.value))
}

/// Whether the first column holds the rooms' own numbers, even with a slip or out of order.
fn looks_numbered(rows: &[Row]) -> bool {
    let Some(heads) = rows.iter().map(head).collect::<Option<Vec<_>>>() else { return false };
    let first = usize::from(!heads.contains(&0));
    let in_place = (first..).zip(&heads).filter(|(room, head)| room == *head).count();
    if 2 * in_place > rows.len() || (heads[0] <= 1 && heads.is_sorted_by(|a, b| a < b)) {
        return true;
    }
    // Shuffled lines are taken as numbered if that gives every tunnel a way back, unless the
    // plain reading does too. Then the reading with the usual three tunnels a room wins.
    let two_way = |rooms: &mut dyn Iterator<Item = usize>, skip: usize| {
        let tunnels: BTreeSet<_> = rooms
            .zip(rows)
            .flat_map(|(from, row)| row.numbers[skip..].iter().map(move |to| (from, to.value)))
            .collect();
        !tunnels.is_empty() && tunnels.iter().all(|&(from, to)| tunnels.contains(&(to, from)))
    };
    heads.iter().collect::<BTreeSet<_>>().len() == rows.len()
        && two_way(&mut heads.iter().copied(), 1)
        && (rows.iter().all(|row| row.numbers.len() == 4) || !two_way(&mut (first..), 0))
}

/// Puts the rows in order, and returns the first room's number.
fn sort_by_label(rows: &mut [Row]) -> Result<usize, FileError> {
    rows.sort_by_key(|row| row.label);
    if rows[0].label.is_none() {
        let message = "other lines start with their room's number, as in `1: 2 5 8`, but not this";
        return Err(FileError::at(rows[0].line, message));
    }
    if let Some([one, other]) = rows.array_windows().find(|[one, other]| one.label == other.label) {
        let room = one.label.unwrap_or_default();
        let message = format!("room {room} was already described on line {}", one.line);
        return Err(FileError::at(other.line, message));
    }
    let first = usize::from(rows[0].label != Some(0));
    match (first..).zip(rows).find(|(room, row)| row.label != Some(*room)) {
        None => Ok(first),
        Some((missing, row)) => {
            let room = row.label.unwrap_or_default();
            let message = format!("this is room {room}, but no line describes room {missing}");
            Err(FileError::at(row.line, message))
        }
    }
}
