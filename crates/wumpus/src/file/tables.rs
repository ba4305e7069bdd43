//! Cuts the numbers into rows, at breaks or labels or every third, until there is one for each room.

use std::collections::{BTreeMap, BTreeSet};

use super::tokens::Kind::{Break, Key, Label, Number, Word};
use super::tokens::{Token, is_among};
use super::{FileError, fault};
use crate::{Cave, CaveError};

const ROOM_KEYS: &str = "id|room|roomid|room_id|number|index|from|source";
const TUNNEL_KEYS: &str = "tunnel*|edge*|exit*|neighb*|adj*|conn*|link*|passage*|door*|to";
const ONE_ROW: &str = "give each room one row of all its tunnels, as in `1: 2 5 8`";
const ROOM_OR_TUNNEL: &str = "each row's first number may be its room or a tunnel; to choose, \
    add a line that says `numbered` or `unnumbered`";
const MORE_THAN_TUNNELS: &str = "three numbers in each row make a two-way cave; remove the \
    others, or if they are tunnels too, add a line that says `one-way`";

#[derive(Clone, Default)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    /// The room's own number, where the file marks it off from the tunnels.
    label: Option<usize>,
    pub(super) numbers: Vec<usize>,
    words: Vec<&'a str>,
    doubt: Option<String>,
}

/// If a key calls some of the numbers tunnels, the others are decoration.
fn row<'a>(tokens: &[Token<'a>]) -> Option<Row<'a>> {
    let (line, mut key, mut tunnels) = (tokens.first()?.line, "", Vec::new());
    let mut row = Row { line, ..Row::default() };
    for &Token { kind, text, .. } in tokens {
        key = if kind == Key { text } else { key };
        match kind {
            Key | Word => row.words.push(text),
            _ if is_among(key, "x|y|z|pos*|coord*") => {}
            Label(n) if values(&row).next().is_none() => (row.label, key) = (Some(n), ""),
            Number(n) if row.label.is_none() && is_among(key, ROOM_KEYS) => row.label = Some(n),
            Number(n) | Label(n) if is_among(key, TUNNEL_KEYS) => tunnels.push(n),
            Number(n) | Label(n) => row.numbers.push(n),
            Break => {}
        }
    }
    row.numbers = if tunnels.is_empty() { row.numbers } else { tunnels };
    Some(row).filter(|row| values(row).next().is_some())
}

fn values(row: &Row) -> impl Iterator<Item = usize> {
    row.label.iter().chain(&row.numbers).copied()
}

/// The caves in the innermost brackets that have any, or else the longest table, to find fault with.
pub(super) fn find<'a>(tokens: &[Token<'a>]) -> Vec<Vec<Row<'a>>> {
    let parts = |at| tokens.split(move |it| it.depth < at).filter(|it| !it.is_empty());
    let tables = |at| parts(at).map(move |it| cut(it, at));
    let own = |all: Vec<_>| split(&all).filter(|it| is_cave(it)).map(Vec::from).collect::<Vec<_>>();
    // Brackets more than eight deep are not looked into, which bounds the work.
    let mut caves = (0..=8).rev().map(|at| Vec::from_iter(tables(at).flat_map(own)));
    let longest = || vec![(0..=8).flat_map(tables).max_by_key(Vec::len).unwrap_or_default()];
    caves.find(|it| !it.is_empty()).unwrap_or_else(longest)
}

/// Breaks win, unless another way of cutting comes nearer to a row for each room.
fn cut<'a>(tokens: &[Token<'a>], depth: usize) -> Vec<Row<'a>> {
    let rows = without_prose(tokens.split(|it| it.kind == Break && it.depth == depth).map(row));
    let is_label = |it: &Token| matches!(it.kind, Label(_)) || is_among(it.text, ROOM_KEYS);
    let marked = without_prose(tokens.chunk_by(|_, it| it.kind == Word || !is_label(it)).map(row));
    let (list, is_exact) = (share_out(&rows), |rows: &[Row]| rooms_named(rows) == rows.len());
    let fit = |all: &[Row]| split(all).map(|it| is_cave(it).then(|| is_exact(it))).min();
    let is_pairs = |rows: &[Row]| rows.len() >= 6 && rows.iter().all(|it| values(it).count() == 2);
    let has_more = split(&list).len() > split(&rows).len();
    let is_loose = rows.len() < 6 || !is_exact(&rows) && !counts_rooms(&rows, 0);
    match marked.iter().all(|it| it.label.is_some()) {
        true if is_pairs(&marked) || fit(&marked) > fit(&rows) => marked,
        _ if is_pairs(&rows) => rows,
        _ if has_more && split(&list).any(|it| is_two_way(it, 0, 3)) => list,
        _ if is_loose && fit(&list) > fit(&rows) => list,
        _ => rows,
    }
}

/// Decoration repeats from row to row. Words that do not are a title or code, or else a slip.
fn without_prose<'a>(rows: impl Iterator<Item = Option<Row<'a>>>) -> Vec<Row<'a>> {
    let (mut rows, mut uses) = (rows.flatten().collect::<Vec<_>>(), BTreeMap::new());
    let words = rows.iter().flat_map(|row| BTreeSet::from_iter(row.words.clone()));
    words.for_each(|word| *uses.entry(word).or_insert(0) += 1);
    let (count, is_basic) = (rows.len(), rows.iter().any(|it| is_data(it) && it.words.len() == 1));
    let is_odd = |word: &&str| uses[word] * 8 <= count.max(8) || word.starts_with(char::is_numeric);
    let odd = |row: &Row<'a>| row.words.iter().copied().find(is_odd);
    rows.retain(|row| match (is_basic, row.label, &row.numbers[..]) {
        (true, ..) => is_data(row),
        (_, Some(_), [_, _, ..]) => true,
        _ => count == 1 || row.words.len() < values(row).count() || odd(row).is_none(),
    });
    let mean = rows.iter().map(|row| row.numbers.len()).sum::<usize>().div_ceil(rows.len().max(1));
    let bare = 2 * rows.iter().filter(|row| row.words.is_empty()).count() > rows.len();
    for row in rows.iter_mut().filter(|it| it.numbers.len() < mean || bare && it.words.len() == 1) {
        row.doubt = odd(row).map(|word| format!("`{word}` is not a room number"));
    }
    // A count of rooms may come first, and in one game's files a smelling distance before it.
    let top = |at| rows.get(at).filter(|it: &&Row| it.label.is_none()).map(|it| &it.numbers[..]);
    let is_count = |n| n != rows.len() && n >= rooms_named(&rows[1..]).max(rows.len() - 1).max(6);
    match [0, 1, 2, 3, 4].map(top) {
        [Some(&[n] | &[n, 2..=4]), ..] if is_count(n) => rows.split_off(1),
        [Some([_]), Some([_]), Some([1, ..]), Some([2, ..]), Some([3, ..])] => rows.split_off(2),
        _ => rows,
    }
}

fn is_data(row: &Row) -> bool {
    row.words.iter().any(|it| is_among(it, "data"))
}

/// Whether there are about as many rows as rooms named, allowing for misprints.
fn is_cave(rows: &[Row]) -> bool {
    let groups = rows.iter().filter(|row| values(row).count() > 1);
    let (named, count) = (BTreeSet::from_iter(groups.flat_map(values)), rows.len());
    count >= 6 && 4 * named.range(..=count).count() >= 3 * count && 4 * named.len() <= 5 * count
}

/// How many rooms these rows speak of, whether they count from 0 or from 1.
fn rooms_named(rows: &[Row]) -> usize {
    let all = || rows.iter().flat_map(values);
    all().max().unwrap_or(0).saturating_add(usize::from(all().any(|it| it == 0)))
}

/// Gives each room three numbers of one long list, or four if it has four for each.
fn share_out<'a>(rows: &[Row]) -> Vec<Row<'a>> {
    let list: Vec<_> = rows.iter().flat_map(|row| values(row).map(|it| (it, row.line))).collect();
    let (count, mut sorted) = (list.len(), Vec::from_iter(rows.iter().flat_map(values)));
    let width = if count % 4 == 0 && count / 4 == rooms_named(rows) { 4 } else { 3 };
    let row = |at: usize, step| {
        let numbers = list[at..].iter().step_by(step).take(width).map(|it| it.0).collect();
        Row { line: list[at].1, numbers, ..Row::default() }
    };
    let by_rooms = Vec::from_iter((0..count).step_by(width).map(|at| row(at, 1)));
    // Some programs list every room's first tunnel, then every room's second.
    let by_tunnels = Vec::from_iter((0..by_rooms.len()).map(|at| row(at, by_rooms.len())));
    // Short of a two-way cave, the cut is trusted if it names rooms evenly, or BASIC would make it.
    sorted.sort_unstable();
    let is_even = rows.len() != width && sorted.chunks(width).all(|it| it.first() == it.last());
    let doubt = match (count % width, is_two_way(&by_rooms, 0, 4)) {
        (0, false) if is_two_way(&by_tunnels, 0, 4) => return by_tunnels,
        (0, is_sound) if is_sound || is_even || rows.iter().all(is_data) => return by_rooms,
        (0, _) => ONE_ROW.into(),
        _ => format!("the list has {count} numbers, but each room needs three"),
    };
    by_rooms.into_iter().map(|row| Row { doubt: Some(doubt.clone()), ..row }).collect()
}

/// A cave ends when it has a row for each room that it names, if another table follows.
fn split<'r, 'a>(rows: &'r [Row<'a>]) -> std::vec::IntoIter<&'r [Row<'a>]> {
    let (mut tables, mut start, mut most, mut zero, mut is_notes) = (Vec::new(), 0, 0, 0, false);
    for (at, [row, next]) in rows.array_windows().enumerate() {
        values(row).for_each(|it| (most, zero) = (most.max(it), zero | usize::from(it == 0)));
        if most >= 5 && most == at + 1 - start - zero {
            tables.push(&rows[start..=at]);
            let is_room = next.label.is_some() && !next.numbers.is_empty();
            is_notes = row.label.is_some() && next.line > row.line + 1 && !is_room;
            (start, most, zero) = (at + 1, 0, 0);
        }
    }
    // What follows may be where to draw each room, or notes on rooms that are all numbered.
    tables.extend(Some(&rows[start..]).filter(|it| it.len() != start && !is_notes || is_cave(it)));
    let (all, wide) = (rows.len(), |n| rows.iter().filter(|it| values(it).count() == n).count());
    let is_whole = rooms_named(rows) == all || 2 * wide(1) >= all || wide(2) == all;
    if tables.iter().all(|it| is_cave(it)) && !is_whole { tables } else { vec![rows] }.into_iter()
}

/// Leaves one row of tunnels for each room, in order, and returns the first room's number.
pub(super) fn arrange(rows: &mut Vec<Row>, text: &str) -> Result<usize, FileError> {
    let says = |words| text.lines().any(|line| is_among(line.trim(), words));
    let mentions = |rows: &[Row], room| rows.iter().any(|row| row.numbers.contains(&room));
    let (top, rest) = rows.split_first().ok_or(FileError(format!("found no rooms; {ONE_ROW}")))?;
    rows.iter().try_for_each(|it| it.doubt.as_ref().map_or(Ok(()), |why| fault(it.line, why)))?;
    // A row of zeros, and perhaps a column, may be there only to make the index start at 1.
    let is_padded = rest.iter().all(|row| values(row).next() == Some(0));
    if values(top).all(|it| it == 0) && (is_padded || !mentions(rest, 0)) {
        rows.remove(0);
        rows.iter_mut().for_each(|row| row.numbers.retain(|&it| it != 0));
    }
    let count = Cave::SIZES.contains(&rows.len()).then_some(rows.len());
    let (count, line) = (count.ok_or(CaveError::Size(rows.len()))?, rows[0].line);
    let is_plain = rows[0].label.is_some() && !text.contains(['(', '{']);
    if rows.iter().all(|row| row.label.is_none()) && !says("unnumbered") {
        let is_room = |it: &str| is_among(it.trim(), "room|id|from|room n*|room t*");
        let headed = |it: &str| it.trim_matches('|').split([',', ';', '\t', '|']).position(is_room);
        let heading = text.lines().take(line).skip(line.saturating_sub(3)).find_map(headed);
        let (mut numbered, column) = (rows.clone(), (0..9).find(|&at| counts_rooms(rows, at)));
        let (at, is_told) = (column.or(heading).unwrap_or(0), column.or(heading).is_some());
        let label = |it: &mut Vec<_>| (at < it.len()).then(|| it.remove(at));
        numbered.iter_mut().for_each(|row| row.label = label(&mut row.numbers));
        // If each room heads one row, out of order, the reading that is two-way wins.
        let is_shuffled = sort(&mut numbered.clone()).is_ok();
        let is_usual = is_shuffled && numbered.iter().all(|it| it.numbers.len() == 3);
        let [own, plain] = [&numbered, rows].map(|it| is_shuffled && is_two_way(it, 0, usize::MAX));
        let is_rising = numbered[..count - 1].is_sorted_by_key(|it| it.label);
        if is_told || says("numbered") || own && (is_usual || !plain) {
            *rows = numbered;
        } else if is_usual && !is_rising && (!plain || numbered[1].label == Some(count - 1)) {
            return fault(line, ROOM_OR_TUNNEL);
        }
    }
    let (named, base) = (rooms_named(rows), (!mentions(rows, 0) || mentions(rows, count)).into());
    if 4 * named < 3 * count {
        return fault(line, &format!("these {count} rows name only {named} rooms; {ONE_ROW}"));
    }
    let first = if rows.iter().any(|it| it.label.is_some()) { sort(rows)? } else { base };
    let (width, last) = (rows[0].numbers.len(), first + count - 1);
    if rows.iter().all(|row| row.numbers.len() == width && width > 3)
        && (is_two_way(rows, 0, 3) || is_two_way(rows, width - 3, 3))
        && !(is_plain || says("one-way") || is_two_way(rows, 0, width))
    {
        return fault(line, MORE_THAN_TUNNELS);
    }
    let mut all = rows.iter().flat_map(|row| row.numbers.iter().map(|&to| (row.line, to)));
    let Some((line, to)) = all.find(|it| it.1 < first || it.1 > last) else { return Ok(first) };
    fault(line, &format!("a tunnel leads to room {to}, but the rooms are {first} to {last}"))
}

/// Whether a column counts the rows, from 0 or from 1. The first may have gaps and misprints.
fn counts_rooms(rows: &[Row], column: usize) -> bool {
    let heads: Vec<_> = rows.iter().filter_map(|row| values(row).nth(column)).collect();
    let first = usize::from(!heads.contains(&0));
    let placed = (first..).zip(&heads).filter(|(room, head)| room == *head).count();
    let is_near = 2 * placed > rows.len() || placed > 0 && heads.is_sorted_by(|a, b| a < b);
    placed == rows.len() || column == 0 && heads.len() == rows.len() && is_near
}

/// Whether every tunnel has a way back, going by only some of the columns.
fn is_two_way(rows: &[Row], skip: usize, take: usize) -> bool {
    let (first, mut all) = (usize::from(rows.iter().flat_map(values).all(|it| it > 0)), vec![]);
    for (room, Row { label, numbers, .. }) in (first..).zip(rows) {
        all.extend(numbers.iter().skip(skip).take(take).map(|&to| (label.unwrap_or(room), to)));
    }
    BTreeSet::from_iter(all.iter().map(|&(from, to)| (to, from))) == BTreeSet::from_iter(all)
}

/// Puts the rows in order, and returns the first room's number.
fn sort(rows: &mut [Row]) -> Result<usize, FileError> {
    rows.sort_by_key(|row| row.label);
    let first = usize::from(rows[0].label != Some(0));
    let misplaced = (first..).zip(&*rows).find(|(room, row)| row.label != Some(*room));
    let Some((room, row)) = misplaced else { return Ok(first) };
    let message = match row.label {
        None => "other lines start with their room's number, as in `1: 2 5 8`, but not this".into(),
        Some(it) if it > room => format!("this is room {it}, but no line describes room {room}"),
        Some(it) => format!("room {it} was already described on line {}", rows[it - first].line),
    };
    fault(row.line, &message)
}
