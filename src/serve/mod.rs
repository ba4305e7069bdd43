//! `mudlark serve`: hosts a world for others to join.

mod log;
mod signals;

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use mudlark_host::Worlds;
use mudlark_muddl::decode;
use mudlark_server::{Config, Server};
use mudlark_text::{printable_lines, printable_path};

use crate::files::read_at_most;
use crate::{data_dir, locate};

/// Open files wanted beyond one for each player: for those logging in, and for the store.
const SPARE_FILES: u64 = 1100;

/// Host a world for others to join
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mudlark serve
  mudlark serve mud1 --telnet 0.0.0.0:4000
  mudlark serve --print-config > serve.toml")]
pub(crate) struct Arguments {
    /// A world's file, folder, ZIP or installed name [default: the bundled world]
    world: Option<String>,

    /// Begin the world anew, rather than from where it stopped; personas are kept
    #[arg(long)]
    new: bool,

    /// Where to listen for telnet [default: 127.0.0.1:4000]
    #[arg(long, value_name = "ADDR")]
    telnet: Option<String>,

    /// Where to serve browsers, or `off` [default: 127.0.0.1:4080]
    #[arg(long, value_name = "ADDR")]
    http: Option<String>,

    /// Where to listen for telnet inside TLS
    #[arg(long, value_name = "ADDR")]
    tls: Option<String>,

    /// The certificate chain for TLS, in PEM
    #[arg(long, value_name = "FILE")]
    tls_certificate: Option<PathBuf>,

    /// The private key for TLS, in PEM
    #[arg(long, value_name = "FILE")]
    tls_key: Option<PathBuf>,

    /// Read settings from this TOML file [default: serve.toml in the data folder, if it is there]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Print a settings file with every default explained, and exit
    #[arg(long)]
    pub(crate) print_config: bool,

    /// The most players at once, or 0 for no limit
    #[arg(long, value_name = "N")]
    max_players: Option<u32>,

    /// The most connections from one address, or 0 for no limit
    #[arg(long, value_name = "N")]
    max_per_address: Option<u32>,

    /// The rate at which each connection's lines are read, or 0 for no limit
    #[arg(long, value_name = "N")]
    commands_per_second: Option<u32>,
}

pub(crate) fn run(arguments: Arguments, data: Option<&Path>) -> anyhow::Result<ExitCode> {
    if arguments.print_config {
        io::stdout().write_all(Config::EXAMPLE.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    }
    let data = data_dir::resolve(data)?;
    let (config, world) = (settings(&arguments, &data)?, arguments.world.clone());
    let (worlds, max_players) = (load(world.as_deref(), &data)?, config.max_players);

    let signals = signals::Signals::watch()?;
    let _log = log::start()?;
    let mut server = Server::bind(&data, worlds, config)?;
    let http = mudlark_web::bind(&mut server, &data)?;
    allow_open_files(max_players);
    say_how_to_connect(&server, http)?;

    let (stop, folder) = (signals.pass_to(server.handle())?, data.clone());
    server.reload_settings_with(move || {
        settings(&arguments, &folder).map_err(|it| format!("{it:#}"))
    });
    server.run(&stop, move || load(world.as_deref(), &data).map_err(|it| format!("{it:#}")))?;
    tracing::info!("stopped, with everything saved");
    Ok(ExitCode::SUCCESS)
}

fn load(world: Option<&str>, data: &Path) -> anyhow::Result<Worlds> {
    let loaded = locate::locate(world, data)?.load_linked()?;
    Ok(Worlds::new(loaded.home, loaded.linked))
}

fn settings(flags: &Arguments, data: &Path) -> anyhow::Result<Config> {
    let usual = Some(data.join("serve.toml")).filter(|path| path.exists());
    let mut config = match flags.config.as_ref().or(usual.as_ref()) {
        Some(path) => read_settings(path).with_context(|| printable_path(path))?,
        None => Config::default(),
    };
    config.new_world = flags.new;
    config.telnet = flags.telnet.clone().unwrap_or(config.telnet);
    config.http = flags.http.clone().or(config.http);
    config.tls = flags.tls.clone().or(config.tls);
    config.tls_certificate = flags.tls_certificate.clone().or(config.tls_certificate);
    config.tls_key = flags.tls_key.clone().or(config.tls_key);
    config.max_players = flags.max_players.unwrap_or(config.max_players);
    config.max_per_address = flags.max_per_address.unwrap_or(config.max_per_address);
    config.commands_per_second = flags.commands_per_second.unwrap_or(config.commands_per_second);
    Ok(config)
}

fn read_settings(path: &Path) -> anyhow::Result<Config> {
    let bytes = read_at_most(path, 1, "a settings file")?;
    let mut config: Config = toml::from_str(&decode(&bytes))
        .map_err(|error| anyhow::Error::msg(printable_lines(&error.to_string())))?;
    for file in [&mut config.tls_certificate, &mut config.tls_key].into_iter().flatten() {
        *file = path.with_file_name("").join(&file);
    }
    Ok(config)
}

fn allow_open_files(max_players: u32) {
    let wanted = if max_players == 0 { u64::MAX } else { u64::from(max_players) + SPARE_FILES };
    match rlimit::increase_nofile_limit(wanted) {
        Ok(limit) if limit >= wanted || max_players == 0 => {}
        limit => tracing::warn!(?limit, wanted, "the open-file limit is too low for max-players"),
    }
}

fn say_how_to_connect(server: &Server, http: Option<SocketAddr>) -> io::Result<()> {
    let (mut out, telnet) = (io::stdout().lock(), server.telnet_address());
    let host = |address: SocketAddr| match address.ip() {
        any if any.is_unspecified() => "localhost".to_owned(),
        address => address.to_string(),
    };
    writeln!(out, "Serving {} on {telnet}. To play:\n", server.title())?;
    writeln!(out, "    telnet {} {}", host(telnet), telnet.port())?;
    if let Some(mut http) = http {
        if http.ip().is_unspecified() {
            http.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        writeln!(out, "    or in a browser: http://{http}/")?;
    }
    if let Some(tls) = server.tls_address() {
        writeln!(out, "    or with TLS, in a MUD client: {} {}", host(tls), tls.port())?;
    }
    let ways = [("telnet", Some(telnet)), ("http", http)];
    let ways: Vec<_> = ways.into_iter().filter_map(|(flag, at)| Some((flag, at?))).collect();
    if ways.iter().all(|(_, at)| at.ip().is_loopback()) {
        let flags = ways.iter().map(|(flag, at)| format!(" --{flag} 0.0.0.0:{}", at.port()));
        let flags: String = flags.collect();
        writeln!(out, "\nOnly this machine can connect. For others, add{flags}.")?;
    }
    let store = printable_path(server.store_path());
    writeln!(out, "Personas are kept in {store}. Ctrl-C saves everyone and stops.")?;
    out.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_file_gives_the_defaults() {
        assert_eq!(toml::from_str::<Config>(Config::EXAMPLE).unwrap(), Config::default());
    }
}
