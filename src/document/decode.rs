//! Bytes to text: byte-order marks, UTF-16 and line ends.

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16,
}

pub struct Decoded {
    pub text: String,
    pub encoding: Encoding,
    /// Where in `text` the first undecodable byte stood. Each has become U+FFFD.
    pub bad_byte: Option<usize>,
}

/// The first half of [`decode`]: it leaves line ends and a UTF-8 mark alone.
pub fn to_unicode(bytes: Vec<u8>) -> Decoded {
    match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => from_utf8(bytes),
    }
}

/// Text with LF line ends and no byte-order mark.
pub fn decode(bytes: Vec<u8>) -> Decoded {
    let mut decoded = to_unicode(bytes);
    let has_mark = decoded.text.starts_with(BYTE_ORDER_MARK);
    if has_mark && decoded.encoding == Encoding::Utf8 {
        decoded.encoding = Encoding::Utf8WithMark;
    }
    if has_mark || memchr::memchr(b'\r', decoded.text.as_bytes()).is_some() {
        decoded.bad_byte = decoded
            .bad_byte
            .map(|at| normalize(&decoded.text[..at]).len());
        decoded.text = normalize(&decoded.text);
    }
    // UTF-32, and UTF-16 with no mark, can pass for UTF-8 that is riddled with NULs.
    if decoded.text.bytes().take(2).any(|byte| byte == 0) {
        decoded.bad_byte = Some(0);
    }
    decoded
}

fn normalize(text: &str) -> String {
    text.trim_start_matches(BYTE_ORDER_MARK)
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn from_utf8(bytes: Vec<u8>) -> Decoded {
    match String::from_utf8(bytes) {
        Ok(text) => Decoded {
            text,
            encoding: Encoding::Utf8,
            bad_byte: None,
        },
        Err(error) => Decoded {
            text: String::from_utf8_lossy(error.as_bytes()).into_owned(),
            encoding: Encoding::Utf8,
            bad_byte: Some(error.utf8_error().valid_up_to()),
        },
    }
}

fn from_utf16(bytes: &[u8], to_unit: fn([u8; 2]) -> u16) -> Decoded {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    let mut bad_byte = None;
    for decoded in char::decode_utf16(pairs.iter().copied().map(to_unit)) {
        if decoded.is_err() {
            bad_byte.get_or_insert(text.len());
        }
        text.push(decoded.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    if !odd_byte.is_empty() {
        bad_byte.get_or_insert(text.len());
        text.push(char::REPLACEMENT_CHARACTER);
    }
    Decoded {
        text,
        encoding: Encoding::Utf16,
        bad_byte,
    }
}
