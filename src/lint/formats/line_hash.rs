//! The hash by which GitHub's code scanning knows a line again after it has moved.

use std::collections::HashMap;

const WINDOW: usize = 100;
const BASE: u64 = 37;

/// For each line, a hash of the next hundred UTF-16 units other than spaces and tabs, and how often that has come up.
pub fn line_hashes(text: &str) -> Vec<String> {
    let mut units: Vec<u16> = text
        .encode_utf16()
        .filter(|&unit| unit != 0x20 && unit != 0x09)
        .collect();
    let newlines = units.iter().enumerate().filter(|(_, unit)| **unit == 0x0a);
    let starts: Vec<usize> = [0]
        .into_iter()
        .chain(newlines.map(|(at, _)| at + 1))
        .collect();
    units.push(u16::MAX);
    units.resize(units.len() + WINDOW, 0);
    let mut seen: HashMap<u64, usize> = HashMap::new();
    let hashes = starts.into_iter().map(|start| {
        let hash = units[start..start + WINDOW]
            .iter()
            .fold(0, |hash: u64, &unit| {
                hash.wrapping_mul(BASE).wrapping_add(unit.into())
            });
        format!(
            "{hash:x}:{}",
            seen.entry(hash)
                .and_modify(|count| *count += 1)
                .or_insert(1)
        )
    });
    hashes.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those in the tests of GitHub's own upload step.
    #[test]
    fn hashes_are_githubs() {
        assert_eq!(line_hashes(""), ["c129715d7a2bc9a3:1"]);
        assert_eq!(
            line_hashes(" a\nb\n  \t\tc\n d")[..2],
            ["271789c17abda88f:1", "54703d4cd895b18:1"]
        );
    }
}
