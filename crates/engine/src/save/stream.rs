//! Writes and reads a save's long lists an entry at a time.
//!
//! A [`Value`] takes twenty times the space of its text, so none is made of a whole save.

use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::codec::{Fault, Reader, Saved, expected};

/// JSON whose lists are made while they are written.
pub(super) enum Unwritten<'a> {
    Whole(Value),
    List(Box<dyn Iterator<Item = Unwritten<'a>> + 'a>),
    Object(BTreeMap<&'static str, Unwritten<'a>>),
}

impl From<Value> for Unwritten<'_> {
    fn from(value: Value) -> Self {
        Self::Whole(value)
    }
}

impl<'a> Unwritten<'a> {
    pub(super) fn list(entries: impl Iterator<Item: Into<Self> + 'a> + 'a) -> Self {
        Self::List(Box::new(entries.map(Into::into)))
    }

    pub(super) fn object<const N: usize>(fields: [(&'static str, Self); N]) -> Self {
        Self::Object(fields.into())
    }

    pub(super) fn into_text(self) -> String {
        let mut json = Vec::new();
        self.write(&mut json);
        json.shrink_to_fit();
        String::from_utf8(json).unwrap_or_default()
    }

    fn write(self, json: &mut Vec<u8>) {
        match self {
            // Neither a value nor a vector can fail.
            Self::Whole(value) => _ = serde_json::to_writer(json, &value),
            Self::List(entries) => write_between(b"[]", entries, Self::write, json),
            Self::Object(fields) => {
                let write = |(key, field): (&str, Self), json: &mut Vec<u8>| {
                    json.extend(format!("\"{key}\":").as_bytes());
                    field.write(json);
                };
                write_between(b"{}", fields, write, json);
            }
        }
    }
}

fn write_between<T>(
    &[open, close]: &[u8; 2],
    entries: impl IntoIterator<Item = T>,
    write: impl Fn(T, &mut Vec<u8>),
    json: &mut Vec<u8>,
) {
    json.push(open);
    for (position, entry) in entries.into_iter().enumerate() {
        json.extend((position > 0).then_some(b','));
        write(entry, json);
    }
    json.push(close);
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
