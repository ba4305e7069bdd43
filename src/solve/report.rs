//! Tells what a search came to.

use std::io::{self, Write};
use std::path::Path;

use mudlark_text::{counted, printable, printable_path};
use serde::Serialize;

use super::Luck;
use super::goals::{Entry, Found, Kind, Verdict};
use super::threads::Stopped;

const KINDS: [(Kind, &str); 3] =
    [(Kind::Room, "Rooms"), (Kind::Treasure, "Treasures"), (Kind::Creature, "Creatures")];
/// Of each list. `--json` has them all.
const MOST_LISTED: usize = 40;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    pub(super) world: &'a str,
    #[serde(flatten)]
    pub(super) luck: Luck,
    pub(super) seconds: f64,
    pub(super) stopped: Stopped,
    pub(super) goals: &'a [Entry],
}

impl Report<'_> {
    /// Only the script goes to `out`, so that it can be piped to `run`.
    pub(super) fn write_one(&self, out: &mut impl Write, entry: &Entry) -> io::Result<()> {
        let what = format!("{} `{}`", entry.kind.word(), printable(entry.short_name()));
        let verdict = match &entry.verdict {
            Verdict::Found(found) => {
                out.write_all(found.script.as_deref().unwrap_or_default().as_bytes())?;
                let remarks = [
                    (found.companions > 0, ", with company"),
                    (found.dark, ", partly in the dark"),
                    (!found.sure, ", with luck"),
                ];
                let remarks: String = remarks.iter().filter(|it| it.0).map(|it| it.1).collect();
                format!("Found: {what}, in {}{remarks}.", counted(found.lines, "typed line"))
            }
            Verdict::Impossible { .. } => format!("Proved impossible: {what}."),
            Verdict::NotFound => {
                format!("Not found, though not proved impossible: {what}. {}.", self.ending())
            }
        };
        writeln!(io::stderr(), "{verdict}")
    }

    pub(super) fn write_all(&self, out: &mut impl Write, folder: Option<&Path>) -> io::Result<()> {
        writeln!(out, "{}, {}. {}.\n", printable(self.world), self.luck, self.ending())?;
        self.write_table(out)?;
        self.write_impossible(out)?;
        self.write_not_found(out)?;
        let found: Vec<_> = self.goals.iter().filter_map(Entry::found).collect();
        let those = |test: fn(&Found) -> bool| found.iter().filter(|it| test(it)).count();
        writeln!(
            out,
            "\n{}: {} with companions, {} partly in the dark, {} relying on luck.",
            counted(found.len(), "script"),
            those(|it| it.companions > 0),
            those(|it| it.dark),
            those(|it| !it.sure),
        )?;
        match folder {
            Some(folder) => writeln!(out, "See {}.", printable_path(folder)),
            None => writeln!(out, "To keep them, add `--output DIR`. To see one, add `--to NAME`."),
        }
    }

    fn ending(&self) -> String {
        let how = match self.stopped {
            Stopped::Finished => "finished in",
            Stopped::Time => "ran out of time after",
            Stopped::Interrupted => "was interrupted after",
        };
        format!("The search {how} {:.1} s", self.seconds)
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Entry> {
        self.goals.iter().filter(move |it| it.kind == kind)
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "           Found  Impossible  Not found  Median lines")?;
        for (kind, heading) in KINDS {
            let (mut lines, mut impossible, mut missing) = (Vec::new(), 0, 0);
            for entry in self.of_kind(kind) {
                match &entry.verdict {
                    Verdict::Found(found) => lines.push(found.lines),
                    Verdict::Impossible { .. } => impossible += 1,
                    Verdict::NotFound => missing += 1,
                }
            }
            lines.sort_unstable();
            let found = lines.len();
            let median = lines.get(found / 2).map_or("-".into(), usize::to_string);
            if found + impossible + missing > 0 {
                writeln!(out, "{heading:<9}{found:>7}{impossible:>12}{missing:>11}{median:>14}")?;
            }
        }
        Ok(())
    }

    fn write_impossible(&self, out: &mut impl Write) -> io::Result<()> {
        let line = |entry: &Entry| {
            let Verdict::Impossible { reason, places } = &entry.verdict else { return None };
            let place = places.first()?;
            Some(format!("{}:{}: {reason}", place.file, place.line))
        };
        let lines = shortened(self.goals.iter().filter_map(line));
        if !lines.is_empty() {
            writeln!(out, "\nProved impossible:\n  {}", lines.join("\n  "))?;
        }
        Ok(())
    }

    fn write_not_found(&self, out: &mut impl Write) -> io::Result<()> {
        let is_missing = |it: &&Entry| matches!(it.verdict, Verdict::NotFound);
        if self.goals.iter().any(|it| is_missing(&it)) {
            writeln!(out, "\nNot found, though not proved impossible:")?;
        }
        for (kind, heading) in KINDS {
            let names = shortened(self.of_kind(kind).filter(is_missing).map(Entry::short_name));
            if !names.is_empty() {
                writeln!(out, "  {heading}: {}", names.join(", "))?;
            }
        }
        Ok(())
    }
}

fn shortened(mut items: impl Iterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut list: Vec<_> =
        items.by_ref().take(MOST_LISTED).map(|it| printable(it.as_ref())).collect();
    let more = items.count();
    list.extend((more > 0).then(|| format!("and {more} more, which `--json` lists")));
    list
}
