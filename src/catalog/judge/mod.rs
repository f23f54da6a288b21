//! The second and third stages. Each file is read once into [`Facts`], and a pure function of those
//! gives each harness's [`Verdict`]. Nothing above this module decides whether a file loads.

mod entry;
mod facts;
mod precedence;
mod reason;
mod verdict;

pub use self::entry::Entry;
pub use self::facts::{Extent, Facts, Opened, ReadFile, is_plain_file, read_files};
pub use self::precedence::{apply_switches, judge_all};
pub use self::reason::Reason;
pub use self::verdict::{Verdict, judge};
