//! SHA-256 in lower-case hex. Stored formats contain these, so they never change.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub fn sha256_of_file(path: &Path) -> io::Result<String> {
    let mut hasher = digest_io::IoWrapper(Sha256::new());
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(hex::encode(hasher.0.finalize()))
}

/// A hash that is equal for a text with LF and with CRLF line ends. As in git, a file with a NUL
/// near its start is not text.
pub fn sha256_ignoring_line_ends(content: impl Read) -> io::Result<String> {
    let mut content = BufReader::with_capacity(8000, content);
    let is_text = !content.fill_buf()?.contains(&0);
    let mut hasher = Sha256::new();
    while let block = content.fill_buf()?
        && !block.is_empty()
    {
        block
            .split(|&byte| is_text && byte == b'\r')
            .for_each(|part| hasher.update(part));
        let length = block.len();
        content.consume(length);
    }
    Ok(hex::encode(hasher.finalize()))
}
