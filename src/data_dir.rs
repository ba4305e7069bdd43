//! The folder that holds everything stored: installed worlds, personas and saved games.

use std::path::{Path, PathBuf};

use anyhow::Context;

/// The folder given by `--data` or `MUDLARK_DATA`, or else ours in the platform's data folder.
/// It may not exist yet.
pub(crate) fn resolve(chosen: Option<&Path>) -> anyhow::Result<PathBuf> {
    chosen
        .map(Path::to_path_buf)
        .or_else(|| Some(dirs::data_dir()?.join("mudlark")))
        .context("this account has no data folder: name one with --data DIR")
}

/// Where the world installed as `name` lives, or would.
pub(crate) fn installed_world(data: &Path, name: &str) -> PathBuf {
    data.join("worlds").join(name)
}
