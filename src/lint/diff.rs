//! A fix as a unified diff that `git apply` and `patch -p1` take.

use std::path::Path;

use similar::Algorithm;
use similar::udiff::UnifiedHunkHeader;

use super::secrets;
use crate::files::slashed;
use crate::text::is_unprintable;

/// `path` is relative to the working folder.
pub fn unified(path: &Path, old: &str, new: &str) -> String {
    let masked_old = secrets::mask(old);
    let masked_new = secrets::mask(new);
    // A line of context that is masked would keep the diff from applying.
    let context = if masked_old == old { 3 } else { 0 };
    let old: Vec<&str> = masked_old.split_inclusive('\n').collect();
    let new: Vec<&str> = masked_new.split_inclusive('\n').collect();
    // Patience is quick when nearly every line differs, where the usual algorithm is quadratic.
    let operations = similar::capture_diff_slices(Algorithm::Patience, &old, &new);

    let mut diff = format!(
        "--- {}\n+++ {}\n",
        file_label("a", path),
        file_label("b", path)
    );
    for hunk in similar::group_diff_ops(operations, context) {
        diff += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for change in hunk
            .iter()
            .flat_map(|operation| operation.iter_changes(&old, &new))
        {
            diff += &format!("{}{}", change.tag(), change.value());
            if !change.value().ends_with('\n') {
                diff += "\n\\ No newline at end of file\n";
            }
        }
    }
    diff
}

/// The name as git writes it: an odd one is a C string, and one with a blank ends in a tab.
fn file_label(side: &str, path: &Path) -> String {
    let text = slashed(path);
    let is_odd = path.to_str().is_none()
        || text.ends_with(' ')
        || text.contains(['"', '\\'])
        || text.contains(is_unprintable);
    if !is_odd {
        let end = if text.contains(' ') { "\t" } else { "" };
        return format!("{side}/{text}{end}");
    }
    let mut label = format!("\"{side}");
    for component in path {
        label.push('/');
        for &byte in component.as_encoded_bytes() {
            match byte {
                b'"' | b'\\' => label.extend(['\\', char::from(byte)]),
                b' '..=b'~' => label.push(char::from(byte)),
                _ => label += &format!("\\{byte:03o}"),
            }
        }
    }
    label + "\""
}
