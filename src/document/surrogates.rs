//! JSON writes a character beyond U+FFFF as two escapes, `\ud83c\udf31`. YAML 1.2 takes all JSON,
//! but the library does not, so such pairs are respelt as `\U0001F331` before it sees them.

use std::collections::HashMap;

const PAIR_LENGTH: usize = r"\ud83c\udf31".len();
const SINGLE_LENGTH: usize = r"\U0001F331".len();

pub struct Respelt<'a> {
    pub yaml: String,
    /// Each new spelling, and the old one.
    originals: HashMap<String, &'a str>,
}

impl<'a> Respelt<'a> {
    /// `None` if `yaml` holds no pair.
    pub fn new(yaml: &'a str) -> Option<Self> {
        let mut respelt = Self {
            yaml: String::new(),
            originals: HashMap::new(),
        };
        let mut rest = yaml;
        while let Some(backslash) = rest.find('\\') {
            let (before, escape) = rest.split_at(backslash);
            respelt.yaml += before;
            if let Some(c) = decode_pair(escape) {
                let single = format!("\\U{:08X}", u32::from(c));
                respelt.yaml += &single;
                respelt.originals.insert(single, &escape[..PAIR_LENGTH]);
                rest = &escape[PAIR_LENGTH..];
            } else {
                let length = if escape.starts_with(r"\\") { 2 } else { 1 };
                respelt.yaml += &escape[..length];
                rest = &escape[length..];
            }
        }
        respelt.yaml += rest;
        if respelt.originals.is_empty() {
            None
        } else {
            Some(respelt)
        }
    }

    /// Outside double quotes a pair was no escape, so `scalar` gets its own spelling back.
    pub fn restore(&self, scalar: &str) -> String {
        let mut restored = String::new();
        let mut copied = 0;
        for (at, _) in scalar.match_indices(r"\U") {
            let single = scalar.get(at..at + SINGLE_LENGTH).unwrap_or_default();
            if let Some(original) = self.originals.get(single) {
                restored += &scalar[copied..at];
                restored += original;
                copied = at + SINGLE_LENGTH;
            }
        }
        restored + &scalar[copied..]
    }
}

/// The character that `text` starts with, if it is written as a pair.
fn decode_pair(text: &str) -> Option<char> {
    let high = decode_unit(text.get(..PAIR_LENGTH / 2)?)?;
    let low = decode_unit(text.get(PAIR_LENGTH / 2..PAIR_LENGTH)?)?;
    let c = char::decode_utf16([high, low]).next()?.ok()?;
    (c.len_utf16() == 2).then_some(c)
}

fn decode_unit(escape: &str) -> Option<u16> {
    u16::from_str_radix(escape.strip_prefix(r"\u")?, 16).ok()
}
