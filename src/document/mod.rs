//! The one reader. It turns a file into values plus the faults that it forgave, and judges
//! nothing: a harness row says which faults are fatal, and `validate` reports them.

pub mod braces;
mod decode;
mod fields;
mod header;
mod layout;
mod repair;
pub mod segments;
mod simple;
#[cfg(test)]
mod tests;
mod yaml;

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use decode::decode;
pub use decode::{Encoding, to_unicode};
pub use fields::Field;
pub use header::{Argument, Header, Key};
pub use layout::Frontmatter;
pub use repair::without_comment;
pub use yaml::{Node, Scalar};

use crate::text::line_of;

/// A range of bytes in [`Document::text`].
pub type Span = Range<usize>;

pub const MAX_FILE: u64 = 8 << 20;
const MAX_FRONTMATTER: usize = 256 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("the file is over the limit of 8 MiB")]
    File,
    #[error("the frontmatter is over the limit of 256 KiB")]
    Frontmatter,
    #[error("the YAML is nested deeper than the limit of 64 levels")]
    Depth,
    #[error("the YAML is over the limit of 100,000 nodes (or 8 MiB) once aliases are expanded")]
    Nodes,
    #[error("`paths` is over the limit of 1,000 patterns (or 8 MiB) once braces are expanded")]
    Patterns,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a regular file")]
    NotAFile,
    #[error("line {line} is not UTF-8")]
    NotUtf8 { line: usize },
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// Something that strict YAML rejects and the reader forgave.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    /// The value of `fields[field]` is invalid until it is quoted.
    Unquoted {
        field: usize,
    },
    TabIndent {
        at: usize,
    },
    DuplicateKey {
        key: String,
        span: Span,
    },
    Invalid {
        span: Span,
        cause: String,
    },
}

/// How much of a file to read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Header,
    Whole,
}

#[derive(Debug)]
pub struct Document {
    /// The file as UTF-8 with LF line ends and no byte-order mark.
    pub text: String,
    pub encoding: Encoding,
    /// Where the first byte that could not be decoded stood.
    pub bad_byte: Option<usize>,
    pub frontmatter: Option<Frontmatter>,
    pub fields: Vec<Field>,
    pub faults: Vec<Fault>,
    pub header: Header,
}

impl Document {
    /// Reads the file at `path`, which is not opened unless it is a regular file.
    pub fn open(path: &Path, extent: Extent) -> Result<Self, ReadError> {
        Self::read(path, Some(regular_size(&fs::metadata(path)?)?), extent)
    }

    /// As `open`, for a caller that has already seen a regular file there, and perhaps its `size`.
    pub fn read(path: &Path, size: Option<u64>, extent: Extent) -> Result<Self, ReadError> {
        let mut file = File::open(path)?;
        let size = size.map_or_else(|| regular_size(&file.metadata()?), Ok)?;
        if size > MAX_FILE {
            return Err(Limit::File.into());
        }
        let mut bytes = Vec::new();
        let mut wanted = if extent == Extent::Header { 1024 } else { size };
        loop {
            if !fill(&mut file, &mut bytes, wanted.min(size) as usize)? || wanted >= size {
                return Ok(Self::parse(bytes)?);
            }
            let start = decode(bytes.clone());
            if layout::is_settled(&start.text)? {
                return Ok(Self::assemble(start)?);
            }
            wanted *= 4;
        }
    }

    pub fn parse(bytes: Vec<u8>) -> Result<Self, Limit> {
        Self::assemble(decode(bytes))
    }

    fn assemble(
        decode::Decoded {
            text,
            encoding,
            bad_byte,
        }: decode::Decoded,
    ) -> Result<Self, Limit> {
        let frontmatter = layout::find(&text);
        let (fields, faults) = match &frontmatter {
            Some(front) if front.yaml.len() <= MAX_FRONTMATTER => {
                fields::read(&text, front.yaml.clone())?
            }
            Some(front) if front.closed => return Err(Limit::Frontmatter),
            _ => Default::default(),
        };
        let header = Header::from_fields(&fields, &text)?;
        Ok(Self {
            text,
            encoding,
            bad_byte,
            frontmatter,
            fields,
            faults,
            header,
        })
    }

    /// The field that gives `key` its value: the last one, however it is spelt.
    pub fn field(&self, key: Key) -> Option<&Field> {
        self.fields.iter().rfind(|field| field.known == Some(key))
    }

    /// The frontmatter between its delimiters.
    pub fn yaml(&self) -> &str {
        self.frontmatter
            .as_ref()
            .map_or("", |front| &self.text[front.yaml.clone()])
    }

    /// What follows the frontmatter, less leading blank lines and trailing white space.
    pub fn body_span(&self) -> Span {
        let start = self.frontmatter.as_ref().map_or(0, |front| front.end);
        let rest = self.text[start..].trim_end();
        let blank = &rest[..rest.len() - rest.trim_start().len()];
        start + blank.rfind('\n').map_or(0, |newline| newline + 1)..start + rest.len()
    }

    /// The body, unless decoding damaged it.
    pub fn body(&self) -> Result<&str, ReadError> {
        match self.bad_byte {
            Some(at) => Err(ReadError::NotUtf8 {
                line: line_of(&self.text, at),
            }),
            None => Ok(&self.text[self.body_span()]),
        }
    }
}

/// Reads until there are `length` bytes, in one call as a rule; `read_to_end` would take several.
/// False if the file ended first.
fn fill(file: &mut File, bytes: &mut Vec<u8>, length: usize) -> io::Result<bool> {
    let mut filled = bytes.len();
    bytes.resize(length, 0);
    while filled < length {
        match file.read(&mut bytes[filled..])? {
            0 => break,
            count => filled += count,
        }
    }
    bytes.truncate(filled);
    Ok(filled == length)
}

/// The size of a regular file. Anything else might block or never end, so it is not to be opened.
pub fn regular_size(metadata: &fs::Metadata) -> Result<u64, ReadError> {
    if metadata.is_file() {
        Ok(metadata.len())
    } else {
        Err(ReadError::NotAFile)
    }
}

/// A side file, such as a configuration, decoded as leniently as an entry is.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    if regular_size(&fs::metadata(path)?)? > MAX_FILE {
        return Err(Limit::File.into());
    }
    Ok(decode(fs::read(path)?).text)
}
