//! Reads the files that a user names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Refuses a file of more than `mebibytes`, without reading it all. `what` is "a save", for example.
pub(crate) fn read_at_most(path: &Path, mebibytes: usize, what: &str) -> anyhow::Result<Vec<u8>> {
    let (most, mut bytes) = (mebibytes << 20, Vec::new());
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    anyhow::ensure!(bytes.len() <= most, "{what} is at most {mebibytes} MiB");
    Ok(bytes)
}
