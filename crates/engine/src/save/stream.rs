//! Writes and reads a save's long lists an entry at a time.
//!
//! A [`Value`] takes twenty times the space of its text, so none is made of a whole save.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::codec::{Fault, Reader, Saved, expected};

/// JSON whose lists are made while they are written.
pub(super) enum Unwritten<'a> {
    Whole(Value),
    List(RefCell<Box<dyn Iterator<Item = Unwritten<'a>> + 'a>>),
    Object(BTreeMap<&'static str, Unwritten<'a>>),
}

impl From<Value> for Unwritten<'_> {
    fn from(value: Value) -> Self {
        Self::Whole(value)
    }
}

impl<'a> Unwritten<'a> {
    pub(super) fn list(entries: impl Iterator<Item: Into<Self> + 'a> + 'a) -> Self {
        Self::List(RefCell::new(Box::new(entries.map(Into::into))))
    }

    pub(super) fn object<const N: usize>(fields: [(&'static str, Self); N]) -> Self {
        Self::Object(fields.into())
    }

    pub(super) fn into_text(self) -> String {
        // Only a key that is not text could make this fail.
        let mut json = serde_json::to_string(&self).unwrap_or_default();
        json.shrink_to_fit();
        json
    }
}

impl Serialize for Unwritten<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Whole(value) => value.serialize(serializer),
            Self::List(entries) => serializer.collect_seq(&mut *entries.borrow_mut()),
            Self::Object(fields) => fields.serialize(serializer),
        }
    }
}

/// A part of a save that is still text.
#[derive(Clone, Copy)]
pub(super) struct Unread<'a>(&'a str);

/// The parts of an object. One that is missing is null.
pub(super) struct Fields<'a>(BTreeMap<String, &'a RawValue>);

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl<'a> Unread<'a> {
    pub(super) fn value(self) -> Result<Value, Fault> {
        Ok(serde_json::from_str(self.0)?)
    }

    pub(super) fn load<T: Saved>(self, reader: &mut Reader) -> Result<T, Fault> {
        T::load(&self.value()?, reader)
    }

    pub(super) fn entries(self) -> Result<impl Iterator<Item = Self>, Fault> {
        let entries: Vec<&RawValue> =
            serde_json::from_str(self.0).map_err(|_| expected("a list"))?;
        Ok(entries.into_iter().map(|entry| Self(entry.get())))
    }

    pub(super) fn fields(self) -> Result<Fields<'a>, Fault> {
        Fields::of(self.0)
    }

    /// Hands over each entry of a list, but for those that the world has lost.
    pub(super) fn each<T: Saved>(
        self,
        reader: &mut Reader,
        mut take: impl FnMut(T),
    ) -> Result<(), Fault> {
        for entry in self.entries()? {
            let loaded = entry.load(reader);
            reader.if_found(loaded)?.map(&mut take);
        }
        Ok(())
    }
}

impl<'a> Fields<'a> {
    pub(super) fn of(json: &'a str) -> Result<Self, Fault> {
        Ok(Self(serde_json::from_str(json)?))
    }

    /// Reads a field in some way, and names it in any damage that is found.
    pub(super) fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(Unread<'a>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let field = Unread(self.0.get(key).map_or("null", |field| field.get()));
        read(field).map_err(|fault| fault.within(key))
    }

    pub(super) fn load<T: Saved>(&self, key: &str, reader: &mut Reader) -> Result<T, Fault> {
        self.read(key, |field| field.load(reader))
    }

    pub(super) fn each<T: Saved>(
        &self,
        key: &str,
        reader: &mut Reader,
        take: impl FnMut(T),
    ) -> Result<(), Fault> {
        self.read(key, |field| field.each(reader, take))
    }
}
