//! How each harness finds, reads and expands files, as a table with a row for each.

mod budget;
pub mod claude_code;
mod dialect;
mod examine;
mod folders;
mod kind;
mod quirk;
mod reading;
mod restrictions;
mod row;
mod rows;

pub use self::budget::{Budget, Line, Overflow};
pub use self::dialect::{Dialect, Directives, Missing, Syntax, Tail};
pub use self::folders::{Folders, Loose, Reach, formats_in};
pub use self::kind::Kind;
pub use self::quirk::Quirk;
pub use self::restrictions::restrictions;
pub use self::row::{
    Clash, CommandFiles, Evidence, Harness, ManualFile, Naming, Precedence, Prefix, Reading,
    Vendor, Verdict, WrittenAs,
};

pub use self::rows::{ALL, DEFAULT};

impl Harness {
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.into_iter().find(|harness| harness.name == name)
    }

    /// The programs that `doctor` and `validate --target` speak of.
    pub fn programs() -> impl Iterator<Item = &'static Self> {
        ALL.into_iter()
            .filter(|harness| harness.evidence != Evidence::Design)
    }

    /// Our own row, and then all the others.
    pub fn ours_and_all() -> impl Iterator<Item = &'static Self> {
        [&DEFAULT].into_iter().chain(ALL)
    }
}
