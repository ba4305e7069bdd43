//! Reads an archive into memory, from the web or from a file.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};
use percent_encoding::percent_decode_str;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use super::proxy::{self, Environment};

/// How to reach a server, and when to give up.
pub(super) struct Settings {
    pub(super) environment: Environment,
    pub(super) most_bytes: u64,
    /// The longest that a server may keep us waiting.
    pub(super) silence: Duration,
    pub(super) total: Duration,
}

impl Settings {
    pub(super) fn from_environment() -> Self {
        Self {
            environment: |name| Some(std::env::var_os(name)?.to_string_lossy().into_owned()),
            most_bytes: 32 << 20,
            silence: Duration::from_secs(30),
            total: Duration::from_secs(600),
        }
    }
}

/// The file or folder that `source` names, as a path or a `file://` URL, unless it is on the web.
pub(super) fn local_path(source: &str) -> anyhow::Result<Option<PathBuf>> {
    // Java and some file managers write `file:/path`.
    let short = || source.split_once(':').filter(|it| it.0 == "file" && it.1.starts_with('/'));
    let Some((scheme, rest)) = source.split_once("://").or_else(short) else {
        return Ok(Some(source.into()));
    };
    match scheme.to_ascii_lowercase().as_str() {
        "http" | "https" => Ok(None),
        "file" => {
            let path = rest.strip_prefix("localhost").filter(|it| it.starts_with('/'));
            let path = percent_decode_str(path.unwrap_or(rest)).decode_utf8_lossy();
            let has_drive = cfg!(windows) && path.starts_with('/') && path.get(2..3) == Some(":");
            Ok(Some(path[usize::from(has_drive)..].into()))
        }
        _ => bail!("cannot fetch {source}: --url takes an http or https URL, a ZIP or a folder"),
    }
}

/// Reads `source`, which is an HTTP or HTTPS URL, a `file://` URL or a path.
pub(super) fn read(source: &str, settings: &Settings) -> anyhow::Result<Vec<u8>> {
    if let Some(path) = local_path(source)? {
        return File::open(&path)
            .map_err(anyhow::Error::from)
            .and_then(|file| read_at_most(file, settings.most_bytes))
            .with_context(|| format!("cannot read {}", path.display()));
    }
    let url: Uri = source.parse().with_context(|| format!("cannot download {source}"))?;
    let (proxy, chooser) = proxy::choose(&url, settings.environment)?.unzip();
    let route = proxy.as_ref().zip(chooser).map_or(String::new(), |(proxy, chooser)| {
        let name = format!("the proxy {}:{} (from {chooser})", proxy.host(), proxy.port());
        if proxy.is_no_proxy(&url) {
            format!(" directly, or through {name} if redirected to another host")
        } else {
            format!(" through {name}")
        }
    });
    download(url, proxy, settings).map_err(|error| {
        let advice = "Try again, or give a mirror or a downloaded ZIP with --url.";
        anyhow!("cannot download {source}{route}: {}\n{advice}", explain(error))
    })
}

fn download(url: Uri, proxy: Option<Proxy>, settings: &Settings) -> anyhow::Result<Vec<u8>> {
    anstream::eprintln!("Downloading {url}");
    let body = agent(proxy, settings).get(url).call()?.into_body();
    let progress = progress_bar(body.content_length())?;
    read_at_most(progress.wrap_read(body.into_reader()), settings.most_bytes)
}

fn agent(proxy: Option<Proxy>, settings: &Settings) -> Agent {
    #[allow(
        deprecated,
        reason = "ring has no post-quantum keys, but the files are public and pinned"
    )]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    // The system's certificates include any that a company's proxy needs.
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(cryptography);
    Agent::config_builder()
        .tls_config(tls.build())
        .proxy(proxy)
        .max_redirects(10)
        .user_agent(concat!("mudlark/", env!("CARGO_PKG_VERSION")))
        .timeout_resolve(Some(settings.silence))
        .timeout_connect(Some(settings.silence))
        .timeout_per_read(Some(settings.silence))
        .timeout_global(Some(settings.total))
        .build()
        .new_agent()
}

/// Drawn on standard error, if that is a terminal. GitHub often does not give the length.
fn progress_bar(length: Option<u64>) -> anyhow::Result<ProgressBar> {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "[{wide_bar}] {bytes} of {total_bytes}"),
        None => (ProgressBar::no_length(), "{spinner} {bytes} at {bytes_per_sec}"),
    };
    let style = ProgressStyle::with_template(template)?.progress_chars("=> ");
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    Ok(bar)
}

fn read_at_most(reader: impl Read, limit: u64) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = reader.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(length as u64 <= limit, "it is larger than {}", HumanBytes(limit));
    Ok(bytes)
}

fn explain(error: anyhow::Error) -> String {
    // A failure in the body comes wrapped in an IO error.
    let cause = error.downcast::<std::io::Error>().map(ureq::Error::from);
    match cause.or_else(|error| error.downcast::<ureq::Error>()) {
        Ok(ureq::Error::Timeout(_)) => "timed out waiting for the server".to_owned(),
        Ok(ureq::Error::StatusCode(code)) => format!("the server answered with status {code}"),
        Ok(ureq::Error::Io(error)) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            "the connection was cut short".to_owned()
        }
        Ok(ureq::Error::Io(error)) => error.to_string(),
        Ok(error) => error.to_string(),
        Err(error) => error.to_string(),
    }
}
