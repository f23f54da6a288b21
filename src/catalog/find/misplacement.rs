//! The ways in which a skill can be in a place, or have a name, where nothing loads it.

/// Why nothing loads what was meant as a skill.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Misplacement {
    #[error("it is not named `SKILL.md`")]
    FileName,
    #[error("the folder that contains it is not named exactly `skills`")]
    FolderName,
    #[error("it is a link that git checked out as a text file")]
    LinkAsText,
    #[error("it is a submodule that is not checked out")]
    Unfilled,
}

impl Misplacement {
    pub fn advice(self) -> &'static str {
        match self {
            Self::FileName => "rename it to `SKILL.md`",
            Self::FolderName => "move it into `skills`, under a name that is not taken there",
            Self::LinkAsText => {
                "run `git config core.symlinks true`, then delete it and check it out again"
            }
            Self::Unfilled => "run `git submodule update --init`",
        }
    }
}
