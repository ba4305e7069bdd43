//! `mudlark wumpus check`: describes a cave, and points at what looks wrong in its file.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use mudlark_text::printable_path;
use mudlark_wumpus::{Cave, Room, Shape};

use super::caves::Source;

/// How many rooms or tunnels of one kind the description names.
const MOST_NAMED: usize = 12;

/// Fails if a room is cut off or the game cannot be dealt. A likely misprint may be meant.
pub(super) fn run(path: &Path) -> anyhow::Result<ExitCode> {
    let source = Source::open(path)?;
    let (cave, stock, path) = (source.cave(), source.stock(), printable_path(path));
    let file = if let Source::File(file) = &source { Some(file) } else { None };
    let from_zero = file.is_some_and(|file| file.counts_from_zero());
    let findings = file.map(|file| file.findings()).unwrap_or_default();

    let mut out = io::BufWriter::new(io::stdout().lock());
    describe(&mut out, &cave, from_zero)?;
    writeln!(out, "Pits: {}, bat colonies: {}, arrows: {}", stock.pits, stock.bats, stock.arrows)?;
    if from_zero {
        writeln!(out, "The file counts rooms from 0, as above. In play, each is one higher.")?;
    }
    writeln!(out)?;
    for finding in &findings {
        let kind = match (finding.cut_off, finding.unused) {
            (true, _) => "error",
            (_, true) => "no effect",
            _ => "likely misprint",
        };
        writeln!(out, "{path}:{}: {kind}: {}", finding.line, finding.message)?;
    }
    let dealt = stock.check(&cave);
    match &dealt {
        Err(error) => writeln!(out, "{path}: error: {error}")?,
        Ok(()) if findings.is_empty() => writeln!(out, "No problems found.")?,
        Ok(()) => {}
    }
    out.flush()?;
    let sound = dealt.is_ok() && findings.iter().all(|finding| !finding.cut_off);
    Ok(if sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn describe(out: &mut impl Write, cave: &Cave, from_zero: bool) -> io::Result<()> {
    let counts = || cave.rooms().map(|room| cave.tunnels(room).len());
    let each = match (counts().min().unwrap_or(0), counts().max().unwrap_or(0)) {
        (1, 1) => "1 tunnel".into(),
        (fewest, most) if fewest == most => format!("{most} tunnels"),
        (fewest, most) => format!("{fewest} to {most} tunnels"),
    };
    writeln!(out, "{}: {} rooms, with {each} each", cave.name(), cave.size())?;

    let shape = Shape::estimate(cave);
    let bound = if shape.may_be_wider { "at least " } else { "" };
    let number = |room: &Room| (room.number() - usize::from(from_zero)).to_string();
    let pairs = |pairs: &[(Room, Room)], link| {
        some_of(pairs.iter().map(|(from, to)| format!("{}{link}{}", number(from), number(to))))
    };
    match shape.one_way.len() {
        0 => writeln!(out, "Two-way: yes, every tunnel has a way back")?,
        count => writeln!(out, "Two-way: no, {count} one-way ({})", pairs(&shape.one_way, ">"))?,
    }
    writeln!(out, "Rooms with loops: {}", some_of(shape.loops.iter().map(number)))?;
    writeln!(out, "Doubled tunnels: {}", pairs(&shape.doubled, "-"))?;
    match shape.diameter {
        Some(moves) => writeln!(out, "Diameter: {bound}{moves} (the most moves between two rooms)"),
        None => writeln!(out, "Diameter: none, as not every room can reach every other"),
    }
}

fn some_of(mut items: impl ExactSizeIterator<Item = String>) -> String {
    let named = items.by_ref().take(MOST_NAMED).collect::<Vec<_>>().join(", ");
    match items.len() {
        _ if named.is_empty() => "none".into(),
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
