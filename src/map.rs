//! `mudlark map`: writes a world's atlas.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::builder::{PathBufValueParser, TypedValueParser};
use mudlark_authoring::map::Atlas;
use mudlark_host::Worlds;
use mudlark_text::{printable, printable_path};

use crate::data_dir;
use crate::locate::locate;

/// Draw the atlas of a world, secrets and all
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mudlark map mud1 --output mud1.html
  mudlark map my-world --output my-world.svg
  mudlark map mud1 --region cottage --output cottage.svg")]
pub(crate) struct Arguments {
    /// A world file, a folder, a ZIP or an installed name; add :NAME to pick among its worlds
    world: Option<String>,
    /// The file to write: .html for a page to explore, .svg for a picture, .dot for Graphviz
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(output))]
    output: (PathBuf, Writer),
    /// Draw one region alone: its number, a word of its name, or the name of one of its rooms
    #[arg(long, value_name = "REGION")]
    region: Option<String>,
}

type Writer = fn(&Atlas, &mut BufWriter<File>) -> io::Result<()>;

fn output(path: PathBuf) -> Result<(PathBuf, Writer), &'static str> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    match ending.to_str() {
        Some("html" | "htm") => Ok((path, |atlas, out| atlas.write_html(out))),
        Some("svg") => Ok((path, |atlas, out| atlas.write_svg(out))),
        Some("dot" | "gv") => Ok((path, |atlas, out| atlas.write_dot(out))),
        _ => Err("its name must end in .html, .svg or .dot"),
    }
}

pub(crate) fn run(arguments: &Arguments, data: Option<&Path>) -> anyhow::Result<ExitCode> {
    let located = locate(arguments.world.as_deref(), &data_dir::resolve(data)?)?;
    // A fault in a world that this one chains to is no reason not to draw it.
    let alone = || located.load().map(|world| Worlds::new(world.into(), Vec::new()));
    let worlds = located.load_linked().or_else(|_| alone())?;
    // The program soon ends, so freeing the worlds piece by piece would be wasted work.
    let Worlds { home: world, linked, .. } = &*Box::leak(Box::new(worlds));
    let (path, write) = &arguments.output;
    let name = printable_path(path);
    let mut atlas = Atlas::with_routes(world, linked);
    if let Some(region) = &arguments.region {
        atlas = atlas.of_region(region)?;
    }
    let file = File::create(path).map(BufWriter::new);
    file.and_then(|mut out| write(&atlas, &mut out).and_then(|()| out.flush()))
        .with_context(|| format!("cannot write {name}"))?;
    writeln!(io::stderr(), "Wrote the atlas of {} to {name}.", printable(world.name()))?;
    Ok(ExitCode::SUCCESS)
}
