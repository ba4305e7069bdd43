//! A set of rooms in one machine word, for caves small enough for exact inference.

use std::ops::{BitAnd, BitOr, Sub};

/// Holds room indices below [`RoomSet::CAPACITY`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RoomSet(u32);

/// One value for each room that a [`RoomSet`] can hold.
pub(super) type PerRoom<T> = [T; RoomSet::CAPACITY];

impl RoomSet {
    pub(super) const CAPACITY: usize = 32;
    pub(super) const EMPTY: Self = Self(0);

    pub(super) fn only(room: usize) -> Self {
        Self(1 << room)
    }

    pub(super) fn with(self, room: usize) -> Self {
        self | Self::only(room)
    }

    pub(super) fn without(self, room: usize) -> Self {
        self - Self::only(room)
    }

    pub(super) fn has(self, room: usize) -> bool {
        self.meets(Self::only(room))
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn covers(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let room = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(room)
        })
    }

    pub(super) fn filter(self, keep: impl Fn(usize) -> bool) -> Self {
        self.iter().fold(Self::EMPTY, |kept, room| Self(kept.0 | u32::from(keep(room)) << room))
    }

    /// Every subset with `size` rooms.
    pub(super) fn subsets(self, size: usize) -> Vec<Self> {
        fn extend(chosen: RoomSet, mut rest: RoomSet, missing: usize, found: &mut Vec<RoomSet>) {
            if missing == 0 {
                return found.push(chosen);
            }
            for room in rest.iter().take((rest.len() + 1).saturating_sub(missing)) {
                rest = rest.without(room);
                extend(chosen.with(room), rest, missing - 1, found);
            }
        }
        let mut found = Vec::new();
        extend(Self::EMPTY, self, size, &mut found);
        found
    }
}

impl FromIterator<usize> for RoomSet {
    fn from_iter<I: IntoIterator<Item = usize>>(rooms: I) -> Self {
        rooms.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl BitOr for RoomSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for RoomSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for RoomSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
