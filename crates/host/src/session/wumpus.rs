//! `/wumpus`: a hunt played on the side, while the persona stands where it was.

use mudlark_engine::Tone;
use mudlark_wumpus::dialogue::{self, Dialogue, Options, Page};

use super::Session;
use crate::screen::{Passage, Remarks, Screen};

impl Session {
    pub(crate) fn is_hunting(&self) -> bool {
        self.hunt.is_some()
    }

    pub(super) fn begin_or_end_hunt(&mut self, screen: &mut dyn Screen) {
        if self.hunt.is_some() {
            return self.end_hunt(screen);
        }
        let mut options = Options::default();
        options.seed = crate::random_seed();
        match Dialogue::open(options, measure(screen)) {
            Ok((dialogue, page)) => {
                screen.notice("The world goes on around you. Type /wumpus again to return to it.");
                show(&page, screen);
                self.hunt = Some(Box::new(dialogue));
            }
            Err(error) => screen.refuse(&error.to_string()),
        }
    }

    pub(super) fn hunt_on(&mut self, line: &str, screen: &mut dyn Screen) {
        let Some(hunt) = &mut self.hunt else { return };
        show(&hunt.answer(line, measure(screen)), screen);
        if hunt.prompt().is_none() {
            self.end_hunt(screen);
        }
    }

    pub(super) fn end_hunt(&mut self, screen: &mut dyn Screen) {
        self.hunt = None;
        screen.notice("You leave the cave, and are back where you were.");
    }
}

fn measure(screen: &dyn Screen) -> dialogue::Screen {
    let (layout, mut measured) = (screen.layout(), dialogue::Screen::default());
    measured.columns = layout.wraps_at();
    measured.unicode = layout.unicode && !layout.plain;
    measured
}

fn show(page: &Page, screen: &mut dyn Screen) {
    for line in page.lines() {
        let (mut text, mut accents) = (String::new(), Vec::new());
        for span in line {
            accents.push((text.len()..text.len() + span.text.len(), tone_of(span.tone)));
            text.push_str(&span.text);
        }
        screen.show(&Passage { accents: &accents, ..Passage::verbatim(Tone::Plain, &text) });
    }
}

fn tone_of(tone: dialogue::Tone) -> Tone {
    match tone {
        dialogue::Tone::Strong => Tone::Title,
        dialogue::Tone::Faint => Tone::Notice,
        dialogue::Tone::Warning => Tone::Refusal,
        dialogue::Tone::Danger => Tone::Combat,
        dialogue::Tone::Good => Tone::Reward,
        _ => Tone::Plain,
    }
}
