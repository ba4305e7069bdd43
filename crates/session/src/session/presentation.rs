//! Turns the engine's paragraphs into passages for one screen.

use mudlark_engine::{Event, Page, Paragraph, Status, Tone};

use super::{codes, grammar};
use crate::screen::{Passage, Screen};

/// Working space that all sessions share, so that each can stay small.
#[derive(Default)]
pub struct Scratch {
    pub(super) page: Page,
    pub(super) rendering: codes::Rendering,
}

/// `tapper` is the player, if their screen's words can be tapped.
pub(super) fn present(
    paragraph: Paragraph,
    event: &Event,
    tapper: Option<Status>,
    screen: &mut dyn Screen,
    rendering: &mut codes::Rendering,
) {
    let Paragraph { text, tone, verbatim, snooped, .. } = paragraph;
    let mut passage =
        Passage { verbatim, snooped, speech: event.speech(), ..Passage::new(tone, text) };
    if codes::has_codes(text) {
        rendering.render(text, screen.layout().unicode);
        passage.text = &rendering.text;
        passage.accents = if verbatim { &rendering.accents } else { &[] };
    }
    if tone == Tone::Map && screen.layout().plain {
        let labels = codes::labels(passage.text);
        return screen.show(&Passage { snooped, ..Passage::new(Tone::Plain, &labels) });
    }
    if tone == Tone::Map {
        passage.text = passage.text.trim_end();
    }
    let mentions = tapper.map(|it| grammar::mentions(&passage, event, it)).unwrap_or_default();
    screen.show(&Passage { mentions: &mentions, ..passage });
}
