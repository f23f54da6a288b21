//! JSON writes a character beyond U+FFFF as two escapes, `\ud83c\udf31`. YAML 1.2 takes all JSON,
//! but the library does not, so such pairs are respelt as `\U0001F331` before it sees them.

const PAIR_LENGTH: usize = r"\ud83c\udf31".len();

/// `yaml` with each pair as one escape. `None` if it has no pair.
pub fn respell(yaml: &str) -> Option<String> {
    let mut respelt = String::new();
    let mut rest = yaml;
    while let Some(backslash) = rest.find('\\') {
        let (before, escape) = rest.split_at(backslash);
        respelt += before;
        if let Some(c) = decode_pair(escape) {
            respelt += &format!("\\U{:08X}", u32::from(c));
            rest = &escape[PAIR_LENGTH..];
        } else {
            let length = if escape.starts_with(r"\\") { 2 } else { 1 };
            respelt += &escape[..length];
            rest = &escape[length..];
        }
    }
    respelt += rest;
    (respelt != yaml).then_some(respelt)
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
