//! Lists that mostly have one entry.

use std::ops::Deref;
use std::{fmt, slice};

/// A list, to be read as a slice. A world has millions at most, so one of one allocates nothing.
#[derive(Clone)]
pub struct Few<T>(Entries<T>);

#[derive(Clone)]
enum Entries<T> {
    One(T),
    Other(Vec<T>),
}

impl<T: Copy> Few<T> {
    pub(crate) fn push(&mut self, entry: T) {
        match &mut self.0 {
            Entries::One(first) => {
                let mut entries = Vec::with_capacity(4);
                entries.extend([*first, entry]);
                self.0 = Entries::Other(entries);
            }
            Entries::Other(entries) if entries.is_empty() => self.0 = Entries::One(entry),
            Entries::Other(entries) => entries.push(entry),
        }
    }
}

impl<T> Default for Few<T> {
    fn default() -> Self {
        Self(Entries::Other(Vec::new()))
    }
}

impl<T> Deref for Few<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match &self.0 {
            Entries::One(entry) => slice::from_ref(entry),
            Entries::Other(entries) => entries,
        }
    }
}

impl<'a, T> IntoIterator for &'a Few<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: fmt::Debug> fmt::Debug for Few<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self[..].fmt(out)
    }
}
