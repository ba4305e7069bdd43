//! Turns routes into scripts, and keeps those that `mudlark run` would pass.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use mudlark_authoring::script::Runner;
use mudlark_host::Worlds;
use mudlark_solve::{Search, Step};
use mudlark_text::{printable, printable_path};

use super::goals::{Entry, Found, Verdict};
use super::{Luck, threads};

/// Of a name, in a file's.
const MOST_CHARACTERS: usize = 60;

pub(super) struct Scripts<'a> {
    pub(super) worlds: &'a Worlds,
    pub(super) luck: Luck,
    pub(super) folder: Option<&'a Path>,
    /// Whether the report holds their text.
    pub(super) are_kept: bool,
}

impl Scripts<'_> {
    pub(super) fn write(&self, search: &Search, entries: &mut [Entry]) -> anyhow::Result<()> {
        let (cores, mut taken) = (threads::cores(), HashSet::new());
        let mut shares: Vec<_> = (0..cores).map(|_| Vec::new()).collect();
        for (at, entry) in entries.iter_mut().enumerate() {
            shares[at % cores].push((file_name(entry, &mut taken), entry));
        }
        let results = threads::each(shares.into_iter(), |share| {
            share.into_iter().try_for_each(|(file, entry)| self.write_one(search, entry, file))
        });
        results.into_iter().collect()
    }

    fn write_one(&self, search: &Search, entry: &mut Entry, file: String) -> anyhow::Result<()> {
        let Some(route) = search.route(entry.goal) else { return Ok(()) };
        let script = format!("/{}\n{}", self.luck, route.script());
        if !self.passes(&script) {
            let name = printable(&entry.name);
            anstream::eprintln!(
                "mudlark: the script for `{name}` did not replay, so it is left out"
            );
            return Ok(());
        }
        if let Some(path) = self.folder.map(|folder| folder.join(&file)) {
            fs::write(&path, &script)
                .with_context(|| format!("cannot write {}", printable_path(&path)))?;
        }
        entry.verdict = Verdict::Found(Found {
            lines: route.lines().count(),
            companions: route.steps.iter().filter(|it| matches!(it, Step::Join(_))).count(),
            dark: route.is_dark,
            sure: route.is_sure,
            file: self.folder.map(|_| file),
            script: self.are_kept.then_some(script),
        });
        Ok(())
    }

    fn passes(&self, script: &str) -> bool {
        let mut runner = Runner::new(Arc::clone(&self.worlds.home), &self.worlds.linked);
        script.lines().all(|line| runner.run_line(line).is_ok()) && runner.finish().unmet == 0
    }
}

/// Such as `treasure-coin-2.txt`. A world's names may hold anything, and need not differ.
fn file_name(entry: &Entry, taken: &mut HashSet<String>) -> String {
    let plain = |it: char| if it.is_ascii_alphanumeric() || it == '_' { it } else { '-' };
    let name: String = entry.short_name().chars().take(MOST_CHARACTERS).map(plain).collect();
    let mut stem = format!("{}-{}", entry.kind.word(), name.to_ascii_lowercase());
    if !taken.insert(stem.clone()) {
        stem = format!("{stem}.{}", taken.len());
        taken.insert(stem.clone());
    }
    stem + ".txt"
}
