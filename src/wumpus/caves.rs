//! Finds the cave that the command line asks for, and writes new cave files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use mudlark_text::printable_path;
use mudlark_wumpus::{Cave, CaveFile, Classic, Stock};

/// The options that choose a cave and what is in it.
#[derive(Args)]
pub(super) struct Choice {
    /// 0 dodecahedron, 1 mobius, 2 beads, 3 hex, 4 dendrite, 5 one-way, a cave file, or FILE:2 for its second cave
    #[arg(long, value_name = "0-5|NAME|FILE")]
    cave: Option<PathBuf>,

    /// How many pits there are [default: 2, or as the cave file says]
    #[arg(long, value_name = "N")]
    pits: Option<usize>,

    /// How many bat colonies there are [default: 2, or as the cave file says]
    #[arg(long, value_name = "N")]
    bats: Option<usize>,

    /// How many arrows the hunter has [default: 5, or as the cave file says]
    #[arg(long, value_name = "N")]
    arrows: Option<usize>,
}

impl Choice {
    /// The cave, if one was named, and the stock to play with.
    pub(super) fn load(&self) -> anyhow::Result<(Option<Cave>, Stock)> {
        let source = self.cave.as_deref().map(Source::open).transpose()?;
        if let (Some(path), Some(Source::File(file))) = (&self.cave, &source)
            && let Some(first) = file.findings().iter().find(|it| it.cut_off || it.unused)
        {
            let place = format!("{}:{}", printable_path(path), first.line);
            anstream::eprintln!("{place}: warning: {}; `wumpus check` says more", first.message);
        }
        let mut stock = source.as_ref().map(Source::stock).unwrap_or_default();
        stock.pits = self.pits.unwrap_or(stock.pits);
        stock.bats = self.bats.unwrap_or(stock.bats);
        stock.arrows = self.arrows.unwrap_or(stock.arrows);
        Ok((source.as_ref().map(Source::cave), stock))
    }
}

pub(super) enum Source {
    Classic(Classic),
    File(CaveFile),
}

impl Source {
    /// A classic cave's number or name wins over a file's; `./beads` means the file. `FILE:2` is
    /// the second cave in a file.
    pub(super) fn open(wanted: &Path) -> anyhow::Result<Self> {
        if let Some(classic) = wanted.to_str().and_then(Classic::find) {
            return Ok(Self::Classic(classic));
        }
        let split = wanted.to_str().and_then(|it| it.rsplit_once(':')).filter(|_| !wanted.exists());
        let chosen = split.and_then(|(file, number)| Some((Path::new(file), number.parse().ok()?)));
        let (wanted, choice) = chosen.map_or((wanted, None), |(file, it)| (file, Some(it)));
        let path = printable_path(wanted);
        let mut bytes = Vec::new();
        let limit = CaveFile::MOST_BYTES as u64 + 1;
        match File::open(wanted).and_then(|file| file.take(limit).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let caves = Classic::ALL.map(|cave| format!("{} {}", cave.number(), cave.name()));
                bail!(
                    "there is no cave or file called `{path}`; the caves are {}",
                    caves.join(", ")
                )
            }
            read => read.with_context(|| format!("cannot read {path}"))?,
        };
        let name = wanted.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self::File(CaveFile::read_chosen(&name, &bytes, choice).context(path)?))
    }

    pub(super) fn cave(&self) -> Cave {
        match self {
            Self::Classic(classic) => classic.cave(),
            Self::File(file) => file.cave().clone(),
        }
    }

    pub(super) fn stock(&self) -> Stock {
        match self {
            Self::Classic(_) => Stock::default(),
            Self::File(file) => file.stock(),
        }
    }
}

pub(super) fn create(path: &Path) -> anyhow::Result<()> {
    let name = printable_path(path);
    match File::create_new(path).and_then(|mut file| file.write_all(CaveFile::TEMPLATE.as_bytes()))
    {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{name} already exists, and has been left as it is")
        }
        written => written.with_context(|| format!("cannot write {name}"))?,
    }
    let folder = if Classic::find(&name).is_some() { "./" } else { "" };
    let file = crate::shell::argument(&Path::new(folder).join(path));
    anstream::eprintln!("Wrote {name}. Edit it, then try `mudlark wumpus --cave {file}`.");
    Ok(())
}
