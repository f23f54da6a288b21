//! A bundled file as text.

use std::io;
use std::path::Path;

use crate::util::{decode, read_bytes};

/// Decoded as an entry is. `None` if it is not text.
pub fn text_of(path: &Path) -> io::Result<Option<String>> {
    let decoded = decode(&read_bytes(path)?);
    let is_text = decoded.bad_byte.is_none() && !decoded.text.contains('\0');
    Ok(is_text.then_some(decoded.text))
}
