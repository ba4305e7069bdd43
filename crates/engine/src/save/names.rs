//! Ids are saved as the names that a world's files give them.

use std::collections::BTreeMap;

use mudlark_muddl::{
    ClassId, DemonId, DirectionId, KindId, ObjectId, RoomId, TextId, VerbId, WordId, World,
};
use serde_json::Value;

use super::codec::{Fault, Reader, Saved, Writer, expected, text};
use crate::Name;
use crate::land::PlayerId;

/// The look-ups that a world does not keep itself. Of two with one name, the later wins.
pub(super) struct Directory<'a> {
    classes: BTreeMap<&'a str, ClassId>,
    directions: BTreeMap<&'a str, DirectionId>,
    kinds: BTreeMap<&'a str, KindId>,
    verbs: BTreeMap<&'a str, VerbId>,
    demons: BTreeMap<u32, DemonId>,
    texts: BTreeMap<u32, TextId>,
}

impl<'a> Directory<'a> {
    pub(super) fn new(world: &'a World) -> Self {
        let kinds = world.kinds().iter().filter(|(_, kind)| !kind.instances.is_empty());
        let unused_kinds = world.kinds().iter().filter(|(_, kind)| kind.instances.is_empty());
        Self {
            classes: world.classes().iter().map(|(id, it)| (&*it.name, id)).collect(),
            directions: world.directions().iter().map(|(id, it)| (&*it.name, id)).collect(),
            kinds: unused_kinds.chain(kinds).map(|(id, it)| (&*it.name, id)).collect(),
            verbs: world.verbs().iter().map(|(id, it)| (&*it.name, id)).collect(),
            demons: world.demons().iter().map(|(id, it)| (it.number, id)).collect(),
            texts: world.texts().iter().map(|(id, it)| (it.number, id)).collect(),
        }
    }
}

macro_rules! named {
    ($($type:ident $what:literal: |$world:ident, $id:ident| $name:expr, |$reader:ident, $key:ident: $key_type:ty| $find:expr;)*) => {$(
        impl Saved for $type {
            fn save(&self, writer: &Writer) -> Value {
                let ($world, $id) = (writer.world, *self);
                $name.into()
            }

            fn load(value: &Value, $reader: &mut Reader) -> Result<Self, Fault> {
                let $key = <$key_type>::load(value, $reader)?;
                $find.ok_or_else(|| Fault::Lost(format!("{} {}", $what, $key)))
            }
        }
    )*};
}

named! {
    RoomId "room": |world, id| world[id].name.as_str(), |it, name: String| it.world.room_named(&name);
    ObjectId "object": |world, id| world.object_label(id), |it, label: String| it.world.object_labelled(&label);
    WordId "word": |world, id| world[id].spelling.as_str(), |it, word: String| it.world.word(&word);
    ClassId "class": |world, id| world[id].name.as_str(), |it, name: String| it.directory.classes.get(&*name).copied();
    DirectionId "direction": |world, id| world[id].name.as_str(), |it, name: String| it.directory.directions.get(&*name).copied();
    KindId "word": |world, id| world[id].name.as_str(), |it, name: String| it.directory.kinds.get(&*name).copied();
    VerbId "verb": |world, id| world[id].name.as_str(), |it, name: String| it.directory.verbs.get(&*name).copied();
    DemonId "demon": |world, id| world[id].number, |it, number: u32| it.directory.demons.get(&number).copied();
    TextId "text": |world, id| world[id].number, |it, number: u32| it.directory.texts.get(&number).copied();
}

impl Saved for Name {
    fn save(&self, _: &Writer) -> Value {
        self.as_str().into()
    }

    fn load(value: &Value, _: &mut Reader) -> Result<Self, Fault> {
        text(value)?.parse().map_err(|_| expected("a persona's name"))
    }
}

/// A player who has left is saved as an empty name, since a namesake may have come in since.
impl Saved for PlayerId {
    fn save(&self, writer: &Writer) -> Value {
        writer.players.get(*self).map_or("", |player| player.persona.name.as_str()).into()
    }

    fn load(value: &Value, reader: &mut Reader) -> Result<Self, Fault> {
        let known = text(value)?.parse().ok().and_then(|name| reader.players.get(&name).copied());
        Ok(known.unwrap_or(Self::GONE))
    }
}
