//! A short, stable stand-in for any bytes.

use sha2::{Digest, Sha256};

/// In lower-case hex. Stored formats hold these, so they never change.
pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    let digest = Sha256::digest(bytes);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
