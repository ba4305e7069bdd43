//! Wraps and colours passages for a display that shows lines of characters.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use mudlark_engine::Tone;
use unicode_width::UnicodeWidthStr;

use super::{Passage, fit};

/// Longer lines are tiring to read, however wide the window.
const WIDEST_PROSE: usize = 100;
const SNOOP_MARGIN: &str = "| ";

/// What a display can do. The default is a pipe: bare, unwrapped ASCII.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The window's width, if there is a window.
    pub columns: Option<usize>,
    /// Whether ANSI colours are wanted.
    pub colour: bool,
    /// Whether drawings may go beyond ASCII.
    pub unicode: bool,
    /// For screen readers: no art, colour, wrapping, redrawing or repeated prompts.
    pub plain: bool,
    /// Whether words can be tapped, so that passages should have their [mentions](Passage::mentions).
    pub tappable: bool,
}

impl Layout {
    /// Adds a passage to `out`, as lines that each end in a line feed.
    pub fn write(self, passage: &Passage, out: &mut String) {
        let margin = margin_of(passage).len();
        let Some(columns) = self.wraps_at() else {
            return self.write_rows(passage, usize::MAX, out);
        };
        let room = columns.saturating_sub(margin).max(1);
        let needed = if passage.verbatim { fit::widest_line(passage.text) } else { 0 };
        let width = prose_width(columns, margin);
        if !passage.verbatim {
            self.write_rows(passage, width, out);
        } else if needed <= room {
            self.write_rows(passage, usize::MAX, out);
        } else if passage.tone == Tone::Map {
            self.write_rows(passage, room, out);
            let excuse = format!("(All of it needs {} columns.)", needed + margin);
            self.write(&Passage::new(Tone::Notice, &excuse), out);
        } else {
            let text = &fit::rejoin(passage.text);
            // Accents are known by their offsets.
            let accents = if text.len() == passage.text.len() { passage.accents } else { &[] };
            self.write_rows(&Passage { text, accents, ..*passage }, width, out);
        }
    }

    /// The rows that [`Self::write`] would make of one line of prose, without copying them, and the
    /// code that begins their colour in `colour`. Any other passage gives `None`.
    pub fn prose_rows<'a>(
        self,
        passage: &Passage<'a>,
        colour: &mut String,
    ) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
        if passage.verbatim || passage.snooped || passage.text.starts_with(' ') {
            return None;
        }
        if self.colour && !self.plain {
            let _ = write!(colour, "{}", style_of(passage.tone));
        }
        let width = self.wraps_at().map_or(usize::MAX, |columns| prose_width(columns, 0));
        let mut rest = Some(passage.text).filter(|text| !text.is_empty())?;
        Some(std::iter::from_fn(move || {
            let row;
            (row, rest) = first_row(Some(rest).filter(|rest| !rest.is_empty())?, width);
            Some(row)
        }))
    }

    fn write_rows(self, passage: &Passage, width: usize, out: &mut String) {
        let is_drawing = passage.verbatim && passage.tone == Tone::Map;
        let mut start = 0;
        for line in passage.text.split('\n') {
            let (end, mut rest) = (start + line.len(), line);
            loop {
                let (row, after) = if is_drawing {
                    (mudlark_text::crop(rest, width), "")
                } else {
                    first_row(rest, width)
                };
                out.push_str(margin_of(passage));
                self.paint_row(passage, end - rest.len(), row, out);
                out.push('\n');
                rest = after;
                if rest.is_empty() {
                    break;
                }
            }
            start = end + 1;
        }
    }

    /// The width to wrap at, unless text is left unwrapped.
    pub fn wraps_at(self) -> Option<usize> {
        self.columns.filter(|_| !self.plain)
    }

    /// `row` is the part of the passage that begins at `start`.
    fn paint_row(self, passage: &Passage, start: usize, row: &str, out: &mut String) {
        let (mut at, end) = (start, start + row.len());
        let first = passage.accents.partition_point(|(span, _)| span.start < start);
        for (span, tone) in passage.accents[first..].iter().take_while(|(span, _)| span.end <= end)
        {
            self.paint(passage.tone, &passage.text[at..span.start], out);
            self.paint(*tone, &passage.text[span.clone()], out);
            at = span.end;
        }
        self.paint(passage.tone, &passage.text[at..end], out);
    }

    fn paint(self, tone: Tone, text: &str, out: &mut String) {
        if self.colour && !self.plain && !text.is_empty() {
            let style = style_of(tone);
            // Writing to a `String` cannot fail.
            let _ = write!(out, "{style}{text}{style:#}");
        } else {
            out.push_str(text);
        }
    }
}

/// The last column is left empty, as some terminals start a new line on filling it.
fn prose_width(columns: usize, margin: usize) -> usize {
    columns.saturating_sub(1).min(WIDEST_PROSE).saturating_sub(margin).max(1)
}

fn margin_of(passage: &Passage) -> &'static str {
    if passage.snooped { SNOOP_MARGIN } else { "" }
}

/// Most of the text is left alone, so that what is coloured stands out.
fn style_of(tone: Tone) -> Style {
    match tone {
        Tone::Title => Style::new().bold(),
        Tone::Speech | Tone::OwnSpeech => AnsiColor::Cyan.on_default(),
        Tone::Player => AnsiColor::Magenta.on_default(),
        Tone::Combat => AnsiColor::Red.on_default(),
        Tone::Reward => AnsiColor::Green.on_default(),
        Tone::Refusal => AnsiColor::Yellow.on_default(),
        Tone::Notice => Style::new().dimmed(),
        _ => Style::new(),
    }
}

/// The words that fit in `width` columns, and the rest. A word that is too long has a row to itself.
fn first_row(line: &str, width: usize) -> (&str, &str) {
    if line.len() <= width {
        return (line, "");
    }
    let end = if line.as_bytes()[..=width].is_ascii() {
        line[..=width].rfind(' ').or_else(|| line.find(' ')).unwrap_or(line.len())
    } else {
        let (mut used, mut end) = (0, 0);
        for (position, word) in line.split(' ').enumerate() {
            let gap = usize::from(position > 0);
            used += gap + word.width();
            if used > width && position > 0 {
                break;
            }
            end += gap + word.len();
        }
        end
    };
    (line[..end].trim_end_matches(' '), line[end..].trim_start_matches(' '))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn written(layout: Layout, passage: Passage) -> String {
        let mut out = String::new();
        layout.write(&passage, &mut out);
        out
    }

    fn window(columns: usize) -> Layout {
        Layout { columns: Some(columns), ..Layout::default() }
    }

    #[test]
    fn prose_wraps_between_words_by_display_width() {
        let prose = |text| written(window(11), Passage::new(Tone::Prose, text));
        assert_eq!(prose("grey mud runs down to it"), "grey mud\nruns down\nto it\n");
        assert_eq!(prose("泥泥泥 泥泥 é"), "泥泥泥\n泥泥 é\n");
        assert_eq!(prose("a circumnavigation b"), "a\ncircumnavigation\nb\n");
    }

    #[test]
    fn prose_is_never_wider_than_100_columns() {
        for (width, rows) in [(100, 1), (101, 2)] {
            let text = "x".repeat(width - 2) + " y";
            assert_eq!(
                written(window(250), Passage::new(Tone::Prose, &text)).lines().count(),
                rows
            );
        }
    }

    #[test]
    fn set_lines_are_kept_if_they_fit_and_else_prose_is_wrapped_afresh() {
        let text = "The grey mud runs down to the water, and it is ribbed\nby the tide.\nN   north";
        let set = |columns| written(window(columns), Passage::verbatim(Tone::Prose, text));
        assert_eq!(set(53), format!("{text}\n"));
        let narrow =
            "The grey mud runs down to the water,\nand it is ribbed by the tide.\nN   north\n";
        assert_eq!(set(38), narrow);
    }

    #[test]
    fn set_lines_are_rejoined_without_a_space_after_a_hyphen_or_a_doubled_one() {
        let line = "The grey mud runs down to the water, and then goes";
        let text = format!("{line} east-\nwest. {line}  \non. {line} -\nby.");
        let wrapped = written(window(50), Passage::verbatim(Tone::Prose, &text));
        assert_eq!(
            wrapped.replace('\n', " "),
            format!("{line} east-west. {line} on. {line} - by. ")
        );
    }

    #[test]
    fn a_map_is_cropped_and_never_wrapped() {
        let map = Passage::verbatim(Tone::Map, "┌──────────────────────────────┐ Hut\n│");
        let cropped = "┌──────────────────────────────┐\n│\n(All of it needs 36 columns.)\n";
        assert_eq!(written(window(32), map), cropped);
    }

    #[test]
    fn every_row_of_a_snoop_is_marked() {
        let passage = Passage { snooped: true, ..Passage::new(Tone::Prose, "grey mud runs") };
        assert_eq!(written(window(11), passage), "| grey mud\n| runs\n");
    }

    #[test]
    fn accents_are_coloured_and_plain_is_neither_coloured_nor_wrapped() {
        let colour = Layout { colour: true, ..window(6) };
        let accents = [(6..8, Tone::Title)];
        let passage = Passage { accents: &accents, ..Passage::verbatim(Tone::Map, "a b\nc de f") };
        assert_eq!(written(colour, passage), "a b\nc \x1b[1mde\x1b[0m f\n");
        let plain = Layout { plain: true, ..colour };
        assert_eq!(written(plain, Passage::new(Tone::Title, "Wrack Corner")), "Wrack Corner\n");
    }

    proptest! {
        #![proptest_config(crate::fixtures::seeded_cases(256))]

        #[test]
        fn prose_rows_are_what_would_be_written(
            text in "[a-c][ a-c]{0,60}", columns in 0..20_usize, colour: bool,
        ) {
            let (layout, mut code) = (Layout { colour, ..window(columns) }, String::new());
            let passage = Passage::new(Tone::Speech, &text);
            let rows = layout.prose_rows(&passage, &mut code).unwrap();
            let end = if colour { "\x1b[0m\n" } else { "\n" };
            let joined: String = rows.flat_map(|row| [&code, row, end]).collect();
            prop_assert_eq!(joined, written(layout, passage));
        }

        #[test]
        fn wrapping_keeps_every_word(text in "[ aé泥\n]{0,60}", columns in 0..20_usize) {
            let wrapped = written(window(columns), Passage::new(Tone::Prose, &text));
            prop_assert!(wrapped.split_whitespace().eq(text.split_whitespace()));
        }
    }
}
