//! Fits text for the terminal, and keeps control codes other than colour from reaching it.

use anstyle::Style;
use mudlark_text::{colour_length, crop, is_printable};
use unicode_width::UnicodeWidthStr;

/// Splits text into runs, each with the colour code (or nothing) that comes before it.
fn coloured_runs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let (colour, after) = rest.split_at(colour_length(rest).unwrap_or(0));
        let next_colour =
            after.match_indices('\x1b').find(|(at, _)| colour_length(&after[*at..]).is_some());
        let (run, later) = after.split_at(next_colour.map_or(after.len(), |(at, _)| at));
        rest = later;
        (!colour.is_empty() || !run.is_empty()).then_some((colour, run))
    })
}

/// Keeps text, line ends and tabs, and colour if it is wanted.
pub(super) fn tame(text: &str, keep_colour: bool) -> String {
    let mut tamed = String::with_capacity(text.len());
    for (colour, run) in coloured_runs(text) {
        if keep_colour {
            tamed.push_str(colour);
        }
        tamed.extend(run.chars().filter(|&c| is_printable(c) || c == '\n' || c == '\t'));
    }
    tamed
}

/// One row that stands out. In a narrow window `text` is cut short, to leave room for `figures`.
pub(super) fn bar(text: &str, figures: &str, columns: usize, colour: bool) -> String {
    // There is a space at each end, and the last column is left empty.
    let room = columns.saturating_sub(3);
    let text = match room.saturating_sub(figures.width()) {
        left if text.width() <= left => text.into(),
        left => format!("{}{}", crop(text, left.saturating_sub(3)).trim_end(), crop("...", left)),
    };
    let style = if colour { Style::new().invert() } else { Style::new() };
    format!("{style} {} {style:#}", crop((text + figures).trim_start(), room))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_keeps_its_figures_and_never_fills_its_row() {
        let bar = |columns| bar("泥 Wrack Corner", "  Score 5", columns, false);
        assert_eq!(
            [27, 23, 12].map(bar),
            [" 泥 Wrack Corner  Score 5 ", " 泥 Wrack...  Score 5 ", " Score 5 "]
        );
        assert!((3..30).all(|columns| bar(columns).width() < columns));
    }

    #[test]
    fn colour_is_the_only_code_that_passes() {
        let text = "\x1b[1;31mred\x1b[0m\x1b[2J\x07\u{9b}\r\n";
        assert_eq!(tame(text, true), "\x1b[1;31mred\x1b[0m[2J\n");
        assert_eq!(tame(text, false), "red[2J\n");
    }
}
