//! Writes the arguments of commands that the program suggests, so that they work when pasted.

use std::path::Path;

use mudlark_text::printable_path;

/// `path` as one argument, which is not mistaken for an option.
pub(crate) fn argument(path: &Path) -> String {
    let mut text = printable_path(path);
    if text.starts_with('-') {
        text.insert_str(0, "./");
    }
    if cfg!(windows) {
        // Both of its shells take double quotes, which no name there can hold.
        let is_plain = text.chars().all(|c| c.is_alphanumeric() || r"\/:._-".contains(c));
        return if is_plain { text } else { format!("\"{}\"", text.trim_end_matches('\\')) };
    }
    // Only a NUL cannot be quoted, and none is left.
    shlex::try_quote(&text).map(String::from).unwrap_or_default()
}
