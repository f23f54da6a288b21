//! Where a harness looks for files.

use crate::document::Format;

#[derive(Debug)]
pub struct Folders {
    pub project: &'static [ProjectFolder],
    /// Under the home folder, unless absolute. One that starts with `$NAME` is under that
    /// environment variable, and counts only if it is set.
    pub user: &'static [&'static str],
    pub loose: &'static [LooseFolder],
}

#[derive(Debug)]
pub struct ProjectFolder {
    pub path: &'static str,
    pub reach: Reach,
}

/// Which of the folders from the working folder upwards are bases.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    WorkingFolder,
    Root,
    UpToRoot,
    /// As `UpToRoot` in a repository; otherwise every parent.
    UpToRepository,
}

/// A folder of skills in which any Markdown file with a description is one.
#[derive(Debug)]
pub struct LooseFolder {
    pub path: &'static str,
    pub depth: Loose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loose {
    AtTop,
    BelowTop,
}

/// An environment variable that moves some of the user's folders.
#[derive(Debug)]
pub struct Move {
    pub variable: &'static str,
    /// The start of their paths under the home folder.
    pub replaces: &'static str,
    /// What follows the variable's value in its place.
    pub adds: &'static str,
    /// Other folders of the user's that are not read while it is set.
    pub hides: &'static [&'static str],
}

/// An environment variable that turns off the folders whose paths start a certain way.
#[derive(Debug)]
pub struct Switch {
    pub variable: &'static str,
    pub turns_off: &'static str,
}

/// The format that a harness's folder holds, whoever reads it.
pub fn formats_in(row_path: &str) -> &'static [Format] {
    match row_path {
        ".github/prompts" => &[Format::PromptFile],
        ".gemini/commands" => &[Format::Toml],
        _ => &[Format::Markdown],
    }
}

impl Folders {
    pub fn in_project(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.project.iter().map(|folder| folder.path)
    }

    /// Those that are under the home folder unless a variable moves them.
    pub fn at_home(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.user
            .iter()
            .copied()
            .filter(|path| path.starts_with('.'))
    }

    pub fn lists(&self, path: &str) -> bool {
        self.user.contains(&path) || self.in_project().any(|own| own == path)
    }

    pub fn loose_in(&self, path: &str) -> Option<Loose> {
        let folder = self.loose.iter().find(|folder| folder.path == path)?;
        Some(folder.depth)
    }
}

impl Move {
    pub const fn of(replaces: &'static str, variable: &'static str) -> Self {
        Self {
            variable,
            replaces,
            adds: "",
            hides: &[],
        }
    }
}

pub const fn in_working_folder(path: &'static str) -> ProjectFolder {
    ProjectFolder {
        path,
        reach: Reach::WorkingFolder,
    }
}

pub const fn in_root(path: &'static str) -> ProjectFolder {
    ProjectFolder {
        path,
        reach: Reach::Root,
    }
}

pub const fn up_to_root(path: &'static str) -> ProjectFolder {
    ProjectFolder {
        path,
        reach: Reach::UpToRoot,
    }
}

pub const fn up_to_repository(path: &'static str) -> ProjectFolder {
    ProjectFolder {
        path,
        reach: Reach::UpToRepository,
    }
}
