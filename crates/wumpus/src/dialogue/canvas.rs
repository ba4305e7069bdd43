//! A grid of characters to draw lines and labels on. Points are in columns and rows.

use super::{Span, Tone};
use crate::layout::Point;

#[derive(Clone, Copy, Default)]
enum Cell {
    #[default]
    Blank,
    /// Part of a line: the dots of a Braille pattern, and an ASCII stand-in for them.
    Ink(u8, char),
    Text(char, Tone),
}

pub(super) struct Canvas {
    rows: Vec<Vec<Cell>>,
    unicode: bool,
}

impl Canvas {
    pub(super) fn new(columns: usize, rows: usize, unicode: bool) -> Self {
        Self { rows: vec![vec![Cell::Blank; columns]; rows], unicode }
    }

    pub(super) fn line(&mut self, from: Point, to: Point) {
        let along = to - from;
        let (across, down) = (along.x.abs(), along.y.abs());
        let slope = match () {
            () if across > 5.0 * down => None,
            () if across < 0.6 * down => Some('|'),
            () => Some(if along.x * along.y > 0.0 { '\\' } else { '/' }),
        };
        // Braille has two dots across a cell and four down. ASCII has room for one mark.
        let steps = match slope {
            _ if self.unicode => (across * 2.0).max(down * 4.0),
            Some(_) if across < 2.2 * down => down,
            _ => across,
        };
        let steps = steps.ceil().max(1.0);
        for step in 0..=steps as usize {
            let at = from + along * (step as f64 / steps);
            let height = (at.y + 0.499).rem_euclid(1.0);
            let shallow = ['\'', '-', '.'][(height * 3.0) as usize % 3];
            let mark = slope.filter(|_| across < 2.2 * down).unwrap_or(shallow);
            let side = usize::from((at.x + 0.499).rem_euclid(1.0) >= 0.5);
            let dot = [[1, 8], [2, 16], [4, 32], [64, 128]][(height * 4.0) as usize % 4][side];
            if let Some(cell) = self.cell(at) {
                let dots = if let Cell::Ink(dots, _) = *cell { dots } else { 0 };
                *cell = Cell::Ink(dots | dot, mark);
            }
        }
    }

    pub(super) fn arrowhead(&mut self, at: Point, along: Point) {
        let heads = if self.unicode { "↖↑↗←·→↙↓↘" } else { "<^><.><v>" };
        let sign = |part: f64, other: f64| match () {
            () if part.abs() < 0.4 * other.abs() => 1,
            () => 2 * usize::from(part > 0.0),
        };
        // A row is about two columns tall.
        let (x, y) = (along.x, along.y * 2.0);
        if let (Some(head), Some(cell)) =
            (heads.chars().nth(3 * sign(y, x) + sign(x, y)), self.cell(at))
        {
            *cell = Cell::Text(head, Tone::Plain);
        }
    }

    /// Writes ASCII `spans` with the first one centred on `at`, or as near as other labels allow.
    pub(super) fn label(&mut self, at: Point, spans: &[Span]) {
        let letters: Vec<_> = spans
            .iter()
            .flat_map(|span| span.text.chars().map(|letter| Cell::Text(letter, span.tone)))
            .collect();
        let centred = at.x as isize - spans.first().map_or(0, |span| span.text.len() / 2) as isize;
        let mut shifts: Vec<(isize, isize)> =
            (-4..=4).flat_map(|down| (-12..=12).map(move |across| (across, down))).collect();
        shifts.sort_by_key(|(across, down)| across * across + 5 * down * down);
        let place = shifts.into_iter().find_map(|(across, down)| {
            let row = usize::try_from(at.y as isize + down).ok()?;
            let start = usize::try_from(centred + across).ok()?;
            let with_margins =
                self.rows.get(row)?.get(start.checked_sub(1)?..=start + letters.len());
            let is_label = |cell: &Cell| matches!(cell, Cell::Text(c, _) if !is_arrowhead(*c));
            (!with_margins?.iter().any(is_label)).then_some((row, start))
        });
        if let Some((row, start)) = place {
            self.rows[row][start..start + letters.len()].copy_from_slice(&letters);
        }
    }

    pub(super) fn into_lines(self) -> Vec<Vec<Span>> {
        let is_drawn = |cell: &Cell| !matches!(cell, Cell::Blank);
        let line = |row: &Vec<Cell>| {
            let mut spans: Vec<Span> = Vec::new();
            for cell in &row[..row.iter().rposition(is_drawn).map_or(0, |last| last + 1)] {
                let (letter, tone) = match *cell {
                    Cell::Blank => (' ', Tone::Faint),
                    Cell::Ink(dots, mark) => {
                        let braille = char::from_u32(0x2800 + u32::from(dots));
                        (braille.filter(|_| self.unicode).unwrap_or(mark), Tone::Faint)
                    }
                    Cell::Text(letter, tone) => (letter, tone),
                };
                match spans.last_mut() {
                    Some(span) if span.tone == tone => span.text.push(letter),
                    _ => spans.push(Span { tone, text: letter.into() }),
                }
            }
            spans
        };
        let mut lines: Vec<_> = self.rows.iter().map(line).skip_while(Vec::is_empty).collect();
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        lines
    }

    fn cell(&mut self, at: Point) -> Option<&mut Cell> {
        let index = |value: f64| usize::try_from((value + 0.499).floor() as isize).ok();
        self.rows.get_mut(index(at.y)?)?.get_mut(index(at.x)?)
    }
}

fn is_arrowhead(letter: char) -> bool {
    !letter.is_ascii() || "<>^v".contains(letter)
}
