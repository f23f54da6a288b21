//! Paths as git prints them.

use std::borrow::Cow;

/// Git prints `café.rb` as `"caf\303\251.rb"`.
pub fn unquote_path(line: &str) -> Cow<'_, str> {
    let inner = line
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let mut rest = match inner {
        Some(inner) if inner.contains('\\') => inner.as_bytes(),
        _ => return line.into(),
    };
    let mut bytes = Vec::new();
    while let Some((byte, after)) = split_escaped_byte(rest) {
        bytes.push(byte);
        rest = after;
    }
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// The byte that a C string starts with, and what follows it.
fn split_escaped_byte(text: &[u8]) -> Option<(u8, &[u8])> {
    Some(match text {
        [
            b'\\',
            a @ b'0'..=b'3',
            b @ b'0'..=b'7',
            c @ b'0'..=b'7',
            rest @ ..,
        ] => ((a - b'0') * 64 + (b - b'0') * 8 + (c - b'0'), rest),
        [b'\\', b'a', rest @ ..] => (0x07, rest),
        [b'\\', b'b', rest @ ..] => (0x08, rest),
        [b'\\', b't', rest @ ..] => (b'\t', rest),
        [b'\\', b'n', rest @ ..] => (b'\n', rest),
        [b'\\', b'v', rest @ ..] => (0x0b, rest),
        [b'\\', b'f', rest @ ..] => (0x0c, rest),
        [b'\\', b'r', rest @ ..] => (b'\r', rest),
        [b'\\', byte, rest @ ..] | [byte, rest @ ..] => (*byte, rest),
        [] => return None,
    })
}
