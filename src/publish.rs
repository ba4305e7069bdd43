//! `mudlark publish`: writes one page that plays a world, with no server.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use mudlark_text::{printable, printable_path};
use mudlark_web::Publication;

use crate::locate::locate;
use crate::{data_dir, fetch};

/// Empty, unless the program was built with the feature `publish`.
const PLAYER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/player.wasm"));

const CANNOT_PUBLISH: &str = "\
this build cannot publish. For one that can, run these in a clone of mudlark's repository:

    rustup target add wasm32-unknown-unknown
    cargo install --locked --path . --features publish

With no clone, put `--git URL mudlark` in the place of `--path .`";

/// Write one page that plays a world in any browser, with no server
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mudlark publish my-world --output my-world.html
  mudlark publish --output mudlark.html")]
pub(crate) struct Arguments {
    /// A world file, a folder, a ZIP or an installed name [default: Foreshore, the Wumpus, and any
    /// world that the player opens]
    world: Option<String>,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html", value_parser = PathBufValueParser::new().try_map(page))]
    output: PathBuf,
    /// Use this build of mudlark-player, as when working on it
    #[arg(long, value_name = "FILE.wasm", env = "MUDLARK_PLAYER", hide = true)]
    player: Option<PathBuf>,
}

/// A slip must not write over one of the world's own files.
fn page(path: PathBuf) -> Result<PathBuf, &'static str> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    (ending == "html" || ending == "htm").then_some(path).ok_or("its name must end in .html")
}

pub(crate) fn run(arguments: &Arguments, data: Option<&Path>) -> anyhow::Result<ExitCode> {
    let player = match &arguments.player {
        Some(path) => {
            fs::read(path).with_context(|| format!("cannot read {}", printable_path(path)))?.into()
        }
        None => Cow::Borrowed(PLAYER),
    };
    ensure!(!player.is_empty(), CANNOT_PUBLISH);

    let located = locate(arguments.world.as_deref(), &data_dir::resolve(data)?)?;
    let worlds = located.load_linked()?;
    let title = worlds.title();
    let publication = Publication {
        player: &player,
        title: arguments.world.is_some().then_some(&title),
        world: located.bundle.chosen(located.name.as_deref())?,
        files: &located.bundle.files_used()?,
    };
    let name = printable_path(&arguments.output);
    File::create(&arguments.output)
        .and_then(|file| publication.write(BufWriter::new(file)))
        .with_context(|| format!("cannot write {name}"))?;

    let (mut news, notices) = (io::stderr(), worlds.notices());
    if notices.iter().any(|notice| notice.contains("Trubshaw") && notice.contains("Bartle")) {
        writeln!(news, "{}\n", fetch::MUD1_TERMS)?;
    }
    let names: Vec<_> = worlds.all().map(|world| printable(world.name())).collect();
    let contents = match arguments.world {
        Some(_) => names.join(" and "),
        None => "Foreshore, Hunt the Wumpus and \"Open a world\"".into(),
    };
    let notice = if notices.is_empty() { "" } else { ", and shows the world's notice" };
    writeln!(news, "Wrote {name}. It plays {contents}{notice}.")?;
    Ok(ExitCode::SUCCESS)
}
