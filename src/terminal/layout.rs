//! Lays the prompt and the line out in a window, and spells the codes that draw and erase them.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::text::coloured_runs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub(super) columns: usize,
    pub(super) rows: usize,
}

/// The prompt and the line being typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) prompt: String,
    pub(super) text: String,
    /// A byte offset into `text`.
    pub(super) cursor: usize,
}

#[derive(Debug, Default, PartialEq, Eq)]
struct Layout {
    /// Every row but the last is full, so the terminal wraps them itself and can reflow them.
    rows: Vec<String>,
    cursor_row: usize,
    cursor_column: usize,
}

impl Line {
    /// Draws from the start of an empty row.
    pub(super) fn draw(&self, window: Window) -> String {
        let layout = self.lay_out(window);
        let mut codes = layout.rows.concat() + "\r";
        codes += &cursor_move(layout.rows.len() - 1 - layout.cursor_row, 'A');
        codes + &cursor_move(layout.cursor_column, 'C')
    }

    /// Undoes `draw`. After a resize it expects the terminal to have reflowed the rows.
    pub(super) fn erase(&self, window: Window) -> String {
        // Erasing down from the top left corner would make tmux copy the line to its scrollback.
        let up = cursor_move(self.lay_out(window).cursor_row, 'A');
        format!("\r{up}\x1b[K\x1b[C\x1b[J\r")
    }

    fn lay_out(&self, window: Window) -> Layout {
        let prompt = coloured_runs(&self.prompt).flat_map(|(colour, run)| {
            let letters = run.graphemes(true).map(|cell| (cell, cell.width(), false));
            [(colour, 0, false)].into_iter().chain(letters)
        });
        // The last space gives the cursor a cell to stand on at the end of a full row.
        let text = self.text.grapheme_indices(true).chain([(self.text.len(), " ")]);
        let text = text.map(|(offset, cell)| (cell, cell.width(), offset <= self.cursor));

        let mut layout = Layout::default();
        let (mut row, mut column) = (String::new(), 0);
        for (cell, width, cursor_reaches) in prompt.chain(text) {
            if column + width > window.columns {
                row += &" ".repeat(window.columns.saturating_sub(column));
                layout.rows.push(std::mem::take(&mut row));
                column = 0;
            }
            if cursor_reaches {
                (layout.cursor_row, layout.cursor_column) = (layout.rows.len(), column);
            }
            row += cell;
            column += width;
        }
        layout.rows.push(row);

        // Rows that scroll off the top could never be erased, so show only those that fit.
        let first = (layout.cursor_row + 1).saturating_sub(window.rows);
        layout.rows.drain(..first);
        layout.rows.truncate(window.rows);
        layout.cursor_row -= first;
        layout
    }
}

fn cursor_move(distance: usize, direction: char) -> String {
    if distance == 0 { String::new() } else { format!("\x1b[{distance}{direction}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: Window = Window { columns: 6, rows: 2 };

    fn line(prompt: &str, marked: &str) -> Line {
        let cursor = marked.find('|').unwrap();
        Line { prompt: prompt.into(), text: marked.replace('|', ""), cursor }
    }

    #[track_caller]
    fn check(marked: &str, rows: &[&str], cursor: (usize, usize)) {
        let layout = line("> ", marked).lay_out(WINDOW);
        assert_eq!(layout.rows, rows);
        assert_eq!((layout.cursor_row, layout.cursor_column), cursor);
    }

    #[test]
    fn a_full_row_puts_the_cursor_on_the_next() {
        check("loo|", &["> loo "], (0, 5));
        check("look|", &["> look", " "], (1, 0));
    }

    #[test]
    fn wide_characters_are_not_split_and_accents_take_no_room() {
        check("abc|泥", &["> abc ", "泥 "], (1, 0));
        check("e\u{301}泥|", &["> e\u{301}泥 "], (0, 5));
    }

    #[test]
    fn a_line_taller_than_the_window_shows_the_part_with_the_cursor() {
        check("|abcdefghijklm", &["> abcd", "efghij"], (0, 2));
        check("abcdefghijklm|", &["efghij", "klm "], (1, 3));
    }

    #[test]
    fn colour_takes_no_room_and_erasing_starts_from_the_first_row() {
        let prompt = "\x1b[1m>\x1b[0m ";
        assert_eq!(line(prompt, "n|orth").draw(WINDOW), format!("{prompt}north \r\x1b[1A\x1b[3C"));
        assert_eq!(line(prompt, "north|").erase(WINDOW), "\r\x1b[1A\x1b[K\x1b[C\x1b[J\r");
    }
}
