//! A small world and a screen for tests.

use std::sync::Arc;

use mudlark_muddl::Bundle;

use crate::{Layout, Passage, Prompt, Screen, View, Worlds};

const WHARF: &str = include_str!("../tests/wharf.txt");

pub(crate) fn wharf() -> Worlds {
    edited_wharf(&[])
}

/// The wharf, with each of these pieces of its file replaced.
pub(crate) fn edited_wharf(edits: &[(&str, &str)]) -> Worlds {
    load("WHARF.TXT", edits)
}

/// Another world, for the wharf to chain to.
pub(crate) fn wharf_named(name: &str) -> Worlds {
    load(&format!("{name}.txt"), &[("*name\twharf", &format!("*name\t{name}"))])
}

fn load(file: &str, edits: &[(&str, &str)]) -> Worlds {
    let combat = format!("*combat\t1\n\tblow\n{}", "\t1\n\tblow\n".repeat(23));
    let mut text = WHARF.replace(";*combat\n", &combat);
    for (old, new) in edits {
        assert!(text.contains(old), "{old}");
        text = text.replace(old, new);
    }
    let world = Bundle::from_files([(file, text.as_str())]).load(None);
    Worlds::new(Arc::new(world.unwrap_or_else(|error| panic!("{error:#?}"))), Vec::new())
}

/// A screen that keeps everything as plain text, with hidden prompts marked `[hidden]`.
#[derive(Default)]
pub(crate) struct Transcript {
    pub(crate) text: String,
    pub(crate) layout: Layout,
    pub(crate) completions: Vec<String>,
}

impl Screen for Transcript {
    fn layout(&self) -> Layout {
        self.layout
    }

    fn set_plain(&mut self, plain: bool) {
        self.layout.plain = plain;
    }

    fn show(&mut self, passage: &Passage) {
        self.layout.write(passage, &mut self.text);
    }

    fn ask(&mut self, prompt: Prompt) {
        self.text.extend([prompt.text, if prompt.hidden { "[hidden]" } else { "" }]);
    }

    fn refresh(&mut self, view: &View) {
        self.completions = view.completions();
    }
}

impl Transcript {
    /// What has been shown since this was last called.
    pub(crate) fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }
}
