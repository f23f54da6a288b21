//! A set of harnesses, cheap enough to keep for every file.

use super::ALL;
use super::definition::Harness;

/// A set of harnesses, with one bit for each in [`ALL`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct HarnessSet(u32);

impl HarnessSet {
    pub const ALL: Self = Self((1 << ALL.len()) - 1);

    pub fn one(harness: &Harness) -> Self {
        Self(
            ALL.iter()
                .position(|it| *it == harness)
                .map_or(0, |place| 1 << place),
        )
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, harness: &Harness) -> bool {
        self.0 & Self::one(harness).0 != 0
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Those of the set that load the plugins which were installed for `owner`.
    pub fn loading_plugins_of(self, owner: &Harness) -> Self {
        self.filter(|harness| harness == owner || harness.plugins.takes_all)
    }

    pub fn iter(self) -> impl Iterator<Item = &'static Harness> {
        self.places().map(|place| ALL[place])
    }

    pub fn filter(self, keep: impl Fn(&'static Harness) -> bool) -> Self {
        Self(
            self.places()
                .filter(|&place| keep(ALL[place]))
                .map(|place| 1 << place)
                .sum(),
        )
    }

    fn places(self) -> impl Iterator<Item = usize> {
        let used = u32::BITS - self.0.leading_zeros();
        (0..used as usize).filter(move |place| self.0 & (1 << place) != 0)
    }
}

impl<'a> FromIterator<&'a Harness> for HarnessSet {
    fn from_iter<I: IntoIterator<Item = &'a Harness>>(harnesses: I) -> Self {
        harnesses
            .into_iter()
            .map(Self::one)
            .fold(Self::default(), Self::with)
    }
}
