//! The frontmatter keys that we know.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Name,
    Description,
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
    Hooks,
    Effort,
    Shell,
}

impl Key {
    pub const ALL: [Key; 19] = [
        Key::Name,
        Key::Description,
        Key::WhenToUse,
        Key::Paths,
        Key::ArgumentHint,
        Key::Arguments,
        Key::AllowedTools,
        Key::DisallowedTools,
        Key::DisableModelInvocation,
        Key::UserInvocable,
        Key::Model,
        Key::Context,
        Key::License,
        Key::Compatibility,
        Key::Metadata,
        Key::Agent,
        Key::Hooks,
        Key::Effort,
        Key::Shell,
    ];

    pub fn spelling(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Description => "description",
            Self::WhenToUse => "when_to_use",
            Self::Paths => "paths",
            Self::ArgumentHint => "argument-hint",
            Self::Arguments => "arguments",
            Self::AllowedTools => "allowed-tools",
            Self::DisallowedTools => "disallowed-tools",
            Self::DisableModelInvocation => "disable-model-invocation",
            Self::UserInvocable => "user-invocable",
            Self::Model => "model",
            Self::Context => "context",
            Self::License => "license",
            Self::Compatibility => "compatibility",
            Self::Metadata => "metadata",
            Self::Agent => "agent",
            Self::Hooks => "hooks",
            Self::Effort => "effort",
            Self::Shell => "shell",
        }
    }

    /// Whether `written` is exactly this key.
    pub fn is_spelt(self, written: &str) -> bool {
        written == self.spelling() || (self == Self::WhenToUse && written == "when-to-use")
    }

    /// The key that is spelt exactly so.
    pub fn exactly(written: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.is_spelt(written))
    }

    /// The key that is spelt so in any letter case, with `_` equal to `-`.
    pub fn loosely(written: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| {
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
        !matches!(self, Self::Agent | Self::Hooks | Self::Effort | Self::Shell)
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
