//! Bytes to text: byte-order marks, UTF-16 and line ends.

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
pub fn to_unicode(bytes: Vec<u8>) -> (Encoding, String, Option<usize>) {
    let (encoding, (text, bad_byte)) = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => (Encoding::Utf16, from_utf16(rest, u16::from_le_bytes)),
        [0xfe, 0xff, rest @ ..] => (Encoding::Utf16, from_utf16(rest, u16::from_be_bytes)),
        _ => (Encoding::Utf8, from_utf8(bytes)),
    };
    (encoding, text, bad_byte)
}

pub fn decode(bytes: Vec<u8>) -> Decoded {
    let (mut encoding, mut text, mut bad_byte) = to_unicode(bytes);
    if text.starts_with('\u{feff}') || memchr::memchr(b'\r', text.as_bytes()).is_some() {
        if encoding == Encoding::Utf8 && text.starts_with('\u{feff}') {
            encoding = Encoding::Utf8WithMark;
        }
        bad_byte = bad_byte.map(|at| tidy(&text[..at]).len());
        text = tidy(&text);
    }
    // UTF-32, and UTF-16 with no mark, can pass for UTF-8 that is riddled with NULs.
    if text.bytes().take(2).any(|byte| byte == 0) {
        bad_byte = Some(0);
    }
    Decoded {
        text,
        encoding,
        bad_byte,
    }
}

fn tidy(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

fn from_utf8(bytes: Vec<u8>) -> (String, Option<usize>) {
    match String::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => (
            String::from_utf8_lossy(error.as_bytes()).into_owned(),
            Some(error.utf8_error().valid_up_to()),
        ),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, Option<usize>) {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let chars = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    let (mut text, mut bad_byte) = (String::with_capacity(pairs.len()), None);
    for c in chars.chain(odd.iter().map(|_| None)) {
        if c.is_none() {
            bad_byte.get_or_insert(text.len());
        }
        text.push(c.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    (text, bad_byte)
}
