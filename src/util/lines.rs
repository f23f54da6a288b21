//! Lines and columns, both counted from 1.

use line_index::{LineCol, LineIndex, TextSize, WideEncoding};

/// Turns byte offsets in one text into lines and columns, and back.
pub struct Lines(LineIndex);

impl Lines {
    pub fn new(text: &str) -> Self {
        Self(LineIndex::new(text))
    }

    /// The line of byte `at`, and its column in characters.
    pub fn position(&self, at: usize) -> (usize, usize) {
        let place = self.0.try_line_col(TextSize::new(at as u32));
        let wide = place.and_then(|place| self.0.to_wide(WideEncoding::Utf32, place));
        wide.map_or((1, 1), |wide| {
            (wide.line as usize + 1, wide.col as usize + 1)
        })
    }

    /// The offset of a `column` that counts bytes.
    pub fn offset(&self, line: usize, column: usize) -> Option<usize> {
        let place = LineCol {
            line: line.checked_sub(1)? as u32,
            col: column.saturating_sub(1) as u32,
        };
        self.0.offset(place).map(usize::from)
    }
}

/// The line that contains byte `at`.
pub fn line_of(text: &str, at: usize) -> usize {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..at.min(text.len())]).count() + 1
}

/// Where the line that contains byte `at` begins.
pub fn line_start(text: &str, at: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |newline| newline + 1)
}

/// Where the line that contains byte `at` ends, before its newline.
pub fn line_end(text: &str, at: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length)
}
