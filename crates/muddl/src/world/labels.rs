//! Names for single instances, as scripts and saved games write them.

use crate::{Meaning, ObjectId, World};

impl World {
    /// `name#k`, for the k-th instance of its kind in the world file.
    pub fn object_label(&self, object: ObjectId) -> String {
        let kind = &self[self[object].kind];
        format!("{}#{}", kind.name, kind.instances.partition_point(|&other| other <= object))
    }

    /// The instance with a label, in any case. `name` is `name#1`; synonyms are not accepted.
    pub fn object_labelled(&self, label: &str) -> Option<ObjectId> {
        let (name, number) = label.split_once('#').unwrap_or((label, "1"));
        let name = name.to_ascii_lowercase();
        let is_it = |kind: &&crate::Kind| *kind.name == name && !kind.instances.is_empty();
        let typed = match self.word(&name).map(|word| self[word].meaning) {
            Some(Meaning::Kind(kind)) => Some(&self[kind]).filter(is_it),
            _ => None,
        };
        // A later homonym may hide the word from players.
        let kind = typed.or_else(|| self.kinds.iter().rev().map(|(_, kind)| kind).find(is_it))?;
        kind.instances.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied()
    }
}
