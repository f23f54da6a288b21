//! A fix as a unified diff that `git apply` and `patch -p1` take.

use std::ffi::OsStr;
use std::path::Path;

use super::secrets;

/// The diff from `old` to `new`. `path` is relative to the working folder.
pub fn unified(path: &Path, old: &str, new: &str) -> String {
    let masked_old = secrets::mask(old);
    let masked_new = secrets::mask(new);
    // A line of context that is masked would keep the diff from applying.
    let context = if masked_old == old { 3 } else { 0 };
    let old: Vec<&str> = masked_old.split_inclusive('\n').collect();
    let new: Vec<&str> = masked_new.split_inclusive('\n').collect();
    let mut settings = similar::TextDiff::configure();
    // Patience is quick when nearly every line differs, where the usual algorithm is quadratic.
    settings
        .algorithm(similar::Algorithm::Patience)
        .newline_terminated(true);
    let diff = settings.diff_slices(&old, &new);
    diff.unified_diff()
        .context_radius(context)
        .header(&file_label("a", path), &file_label("b", path))
        .to_string()
}

/// The name as git writes it: an odd one is a C string, and one with a space ends in a tab.
fn file_label(side: &str, path: &Path) -> String {
    let steps = path.iter().map(OsStr::as_encoded_bytes);
    let name = bstr::join("/", [side.as_bytes()].into_iter().chain(steps));
    let end = if name.contains(&b' ') { "\t" } else { "" };
    format!("{}{end}", gix_quote::ansi_c::quote(name.as_slice().into()))
}
