//! A bundled file as text.

use std::path::Path;

use crate::document::{ReadError, decode, read_bytes};

/// Decoded as an entry is. `None` if it is not text.
pub fn text_of(path: &Path) -> Result<Option<String>, ReadError> {
    let decoded = decode(read_bytes(path)?);
    let is_text = decoded.bad_byte.is_none() && !decoded.text.contains('\0');
    Ok(is_text.then_some(decoded.text))
}
