//! A server's settings.

use std::path::PathBuf;

use serde::Deserialize;

/// What a host may choose. [`Config::EXAMPLE`] explains each field and gives its default.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the example file documents each one")]
pub struct Config {
    pub telnet: String,
    pub tls: Option<String>,
    pub tls_certificate: Option<PathBuf>,
    pub tls_key: Option<PathBuf>,
    pub http: Option<String>,
    pub trusted_proxies: Vec<String>,
    pub metrics_from: Vec<String>,
    pub ping_seconds: u32,
    pub hostname: String,
    pub greeting: String,
    pub guests: bool,
    pub permanent_death: bool,
    pub opening_hours: bool,
    pub transcripts: bool,
    pub grace_seconds: u32,
    pub reset_every_seconds: u32,
    pub reset_when_empty_seconds: u32,
    pub max_players: u32,
    pub max_per_address: u32,
    pub commands_per_second: u32,
    pub max_line_bytes: u32,
    pub login_seconds: u32,
    pub max_queued_bytes: u32,
    pub hashes_at_once: u32,
    pub new_personas_per_hour: u32,
}

impl Config {
    /// A TOML file that sets every default, with comments.
    pub const EXAMPLE: &str = include_str!("serve.toml");
}

impl Default for Config {
    fn default() -> Self {
        Self {
            telnet: "127.0.0.1:4000".into(),
            tls: None,
            tls_certificate: None,
            tls_key: None,
            http: None,
            trusted_proxies: Vec::new(),
            metrics_from: vec!["127.0.0.0/8".into(), "::1".into()],
            ping_seconds: 15,
            hostname: "localhost".into(),
            greeting: String::new(),
            guests: true,
            permanent_death: true,
            opening_hours: false,
            transcripts: false,
            grace_seconds: 15,
            reset_every_seconds: 0,
            reset_when_empty_seconds: 0,
            max_players: 2000,
            max_per_address: 64,
            commands_per_second: 50,
            max_line_bytes: 1024,
            login_seconds: 120,
            max_queued_bytes: 256 << 10,
            hashes_at_once: 2,
            new_personas_per_hour: 2000,
        }
    }
}

/// A limit of 0 is no limit.
pub(crate) fn limit(setting: u32) -> usize {
    if setting == 0 { usize::MAX } else { setting as usize }
}
