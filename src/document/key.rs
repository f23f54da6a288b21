//! The frontmatter keys that we know.

use enumset::{EnumSet, EnumSetType};
use strum::IntoStaticStr;

pub type Keys = EnumSet<Key>;

/// A top-level key that some harness reads.
#[derive(Debug, EnumSetType, IntoStaticStr, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Key {
    Name,
    Description,
    #[strum(serialize = "when_to_use")]
    WhenToUse,
    Paths,
    ArgumentHint,
    Arguments,
    AllowedTools,
    DisallowedTools,
    DisableModelInvocation,
    UserInvocable,
    Model,
    Context,
    License,
    Compatibility,
    Metadata,
    Agent,
    Background,
    Hooks,
    Effort,
    Shell,
}

impl Key {
    pub fn spelling(self) -> &'static str {
        self.into()
    }

    /// Whether `written` is exactly this key.
    pub fn is_spelt(self, written: &str) -> bool {
        written == self.spelling() || (self == Self::WhenToUse && written == "when-to-use")
    }

    /// The key that is spelt exactly so.
    pub fn exactly(written: &str) -> Option<Self> {
        Keys::all().iter().find(|key| key.is_spelt(written))
    }

    /// The key that is spelt so in any letter case, with `_` equal to `-`.
    pub fn loosely(written: &str) -> Option<Self> {
        Keys::all().iter().find(|key| {
            let spelling = key.spelling();
            spelling.len() == written.len()
                && spelling
                    .bytes()
                    .map(fold_case)
                    .eq(written.bytes().map(fold_case))
        })
    }

    /// Whether we act on it. The others are for other harnesses, and we only lint them.
    pub fn is_used(self) -> bool {
        !matches!(
            self,
            Self::Agent | Self::Background | Self::Hooks | Self::Effort | Self::Shell
        )
    }

    pub fn takes_list(self) -> bool {
        matches!(
            self,
            Self::Paths | Self::Arguments | Self::AllowedTools | Self::DisallowedTools
        )
    }
}

fn fold_case(byte: u8) -> u8 {
    if byte == b'_' {
        b'-'
    } else {
        byte.to_ascii_lowercase()
    }
}
