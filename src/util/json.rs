//! JSON that cannot drive a terminal. serde_json leaves DEL, C1 controls and direction overrides raw.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::text::{is_plain_ascii, is_unprintable};

/// Writes `value` and a newline.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Printable))?;
    writeln!(out)
}

struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if is_plain_ascii(fragment) {
            return out.write_all(fragment.as_bytes());
        }
        let mut copied = 0;
        for (at, unprintable) in fragment.match_indices(is_unprintable) {
            out.write_all(&fragment.as_bytes()[copied..at])?;
            for unit in unprintable.encode_utf16() {
                write!(out, "\\u{unit:04x}")?;
            }
            copied = at + unprintable.len();
        }
        out.write_all(&fragment.as_bytes()[copied..])
    }
}

/// JSON is YAML, but for some control characters. Claude Code ends a frontmatter at any three dashes.
pub fn yaml_scalar(value: &serde_json::Value) -> String {
    let mut json = value.to_string().replace("---", r"--\u002d");
    for control in '\u{7f}'..='\u{9f}' {
        if json.contains(control) {
            json = json.replace(control, &format!("\\u{:04x}", u32::from(control)));
        }
    }
    json
}
