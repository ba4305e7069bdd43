//! `mudlark wumpus autoplay`: lets the advisor play many games, on every core.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{iter, panic, thread};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use mudlark_wumpus::{Cave, Classic, DealError, Ending, Series, Tally};

use super::caves::Choice;
use super::fresh_seed;

/// Each way to lose, with its key in JSON and its line in the report.
const LOSSES: [(Ending, &str, &str); 4] = [
    (Ending::Fell, "pit", "Fell into a pit"),
    (Ending::Eaten, "eaten", "Eaten"),
    (Ending::OutOfArrows, "out_of_arrows", "Out of arrows"),
    (Ending::ShotSelf, "own_arrow", "Hit by own arrow"),
];

/// Let the advisor play many games, and report how often it wins
#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    choice: Choice,

    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,

    /// Repeat the run that showed this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Report as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let (cave, stock) = arguments.choice.load()?;
    let cave = cave.unwrap_or_else(|| Classic::Dodecahedron.cave());
    let seed = arguments.seed.unwrap_or_else(fresh_seed);

    // The bar draws itself only when standard error is a terminal.
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    let bar = ProgressBar::new(arguments.games).with_style(style?);
    let tally = play(&Series::new(&cave, stock, seed), arguments.games, &bar);
    bar.finish_and_clear();

    let report = if arguments.json { write_json } else { write_text };
    Ok(report(&mut io::stdout().lock(), &cave, seed, &tally?)?)
}

fn play(series: &Series, games: u64, bar: &ProgressBar) -> Result<Tally, DealError> {
    let next = AtomicU64::new(0);
    let work = || {
        let mut tally = Tally::default();
        let numbers = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for number in numbers.take_while(|&number| number < games) {
            tally.record(series.play(number)?);
            bar.inc(1);
        }
        Ok(tally)
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        let mut total = Tally::default();
        for worker in workers {
            total.merge(&worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?);
        }
        Ok(total)
    })
}

fn write_text(out: &mut dyn Write, cave: &Cave, seed: u64, tally: &Tally) -> io::Result<()> {
    let row = |label: &str, ending| {
        let count = tally.count(ending);
        format!("{label:<17}{count:>8}{:>8.2}%", 100.0 * count as f64 / tally.games() as f64)
    };
    let (low, high) = tally.interval();
    let interval = format!("95% interval {:.2}% to {:.2}%", 100.0 * low, 100.0 * high);
    writeln!(out, "{}, seed {seed}", cave.name())?;
    writeln!(out, "{:<17}{:>8}", "Games", tally.games())?;
    writeln!(out, "{}   {interval}", row("Won", Ending::Won))?;
    LOSSES.iter().try_for_each(|&(ending, _, label)| writeln!(out, "{}", row(label, ending)))
}

fn write_json(out: &mut dyn Write, cave: &Cave, seed: u64, tally: &Tally) -> io::Result<()> {
    let losses = LOSSES.iter().map(|&(ending, key, _)| (key.into(), tally.count(ending).into()));
    let report = serde_json::json!({
        "cave": cave.name(),
        "seed": seed,
        "games": tally.games(),
        "wins": tally.count(Ending::Won),
        "win_rate": tally.win_rate(),
        "interval": tally.interval(),
        "losses": losses.collect::<serde_json::Map<_, _>>(),
    });
    writeln!(out, "{report}")
}
