//! Files as bytes, and bytes as text.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

pub const MAX_FILE: u64 = 8 << 20;

/// How a file was saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16,
}

/// Text with LF line ends and no byte-order mark.
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: Encoding,
    /// Where in `text` the first undecodable byte was. Each has become U+FFFD.
    pub bad_byte: Option<usize>,
}

pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, used, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = with_lf(text);
    let encoding = if used != encoding_rs::UTF_8 {
        Encoding::Utf16
    } else if bytes.starts_with("\u{feff}".as_bytes()) {
        Encoding::Utf8WithMark
    } else {
        Encoding::Utf8
    };
    let bad_byte = match encoding {
        _ if !is_damaged => None,
        Encoding::Utf16 => text.find(char::REPLACEMENT_CHARACTER),
        _ => Some(
            decode(&bytes[..encoding_rs::Encoding::utf8_valid_up_to(bytes)])
                .text
                .len(),
        ),
    };
    Decoded {
        text,
        encoding,
        bad_byte,
    }
}

/// `text` with LF line ends, and without the second byte-order mark that some editors add.
fn with_lf(text: Cow<str>) -> Cow<str> {
    let is_clean =
        !text.starts_with('\u{feff}') && memchr::memchr(b'\r', text.as_bytes()).is_none();
    if is_clean {
        return text;
    }
    let text = text.trim_start_matches('\u{feff}');
    text.replace("\r\n", "\n").replace('\r', "\n").into()
}

/// A whole regular file. Anything else might block or never end, so it is not opened.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    read_within(path, MAX_FILE)
}

/// As [`read_bytes`], for a file that a listing has shown to be regular. It saves a lookup of the path.
pub fn read_regular(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_open(&file.metadata()?, MAX_FILE, || Ok(file))
}

pub fn read_within(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    read_open(&fs::metadata(path)?, limit, || File::open(path))
}

fn read_open(
    metadata: &fs::Metadata,
    limit: u64,
    open: impl FnOnce() -> io::Result<File>,
) -> io::Result<Vec<u8>> {
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > limit {
        let problem = format!("the file is over the limit of {} MiB", limit >> 20);
        return Err(io::Error::other(problem));
    }
    let mut bytes = Vec::new();
    read_up_to(metadata.len() as usize, &mut open()?, &mut bytes)?;
    Ok(bytes)
}

pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(decode(&read_bytes(path)?).text.into_owned())
}

/// Whether `error` means that nothing is at `path`, not even a broken link.
pub fn is_absent(path: &Path, error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) && !path.is_symlink()
}

/// Reads until there are `length` bytes or the file ends. Knowing that saves two system calls.
pub fn read_up_to(length: usize, file: &mut File, bytes: &mut Vec<u8>) -> io::Result<()> {
    let missing = length.saturating_sub(bytes.len());
    bytes.reserve_exact(missing);
    file.take(missing as u64).read_to_end(bytes).map(drop)
}
