//! What every part of `doctor`'s output is made from.

use crate::catalog::Workspace;
use crate::doctor::Report;
use crate::harness::Harness;

/// A report, and how it is to be shown.
pub struct Screen<'a> {
    pub report: &'a Report,
    pub workspace: &'a Workspace,
    /// Those that the text speaks of. JSON speaks of all.
    pub harnesses: Vec<&'static Harness>,
    pub width: usize,
}
