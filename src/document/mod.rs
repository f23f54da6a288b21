//! Turns the text of one skill or command into values: its frontmatter, and the parts of its body.
//!
//! Reading is lenient, and records each fault that it forgave. Each harness says which faults make it
//! skip a file, and `validate` reports them. Start reading at [`Document`].

pub mod braces;
mod chunk;
mod fence;
mod field;
mod fields;
mod format;
mod header;
mod indented;
mod inline_shell;
mod key;
mod kind;
mod layout;
mod limits;
pub mod links;
pub mod patterns;
mod repair;
pub mod segments;
mod simple;
mod surrogates;
#[cfg(test)]
mod tests;
mod toml_command;
mod written;
mod yaml;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use self::fields::Fields;
use self::limits::MAX_FRONTMATTER;
use self::toml_command::Saved;
use crate::util::{Decoded, Encoding, MAX_FILE, Span, decode, line_of, read_bytes, read_up_to};

pub use self::field::{Field, YamlError};
pub use self::format::Format;
pub use self::header::{Argument, Header};
pub use self::inline_shell::InlineShell;
pub use self::key::{Key, Keys};
pub use self::kind::{Kind, SKILL_FILE, is_skill_file};
pub use self::layout::Frontmatter;
pub use self::limits::{Limit, ReadError};
pub use self::segments::{SegmentKind, Segments};
pub use self::written::without_comment;
pub use self::yaml::{Node, Scalar, parse_strictly};

/// Most headers fit in this many bytes.
const FIRST_READ: u64 = 1024;

/// A skill's or a command's file, parsed.
#[derive(Debug)]
pub struct Document {
    /// The file as UTF-8 with LF line ends and no byte-order mark. Every span is a range of this.
    pub text: String,
    pub format: Format,
    pub encoding: Encoding,
    /// Where the first byte that could not be decoded stood.
    pub bad_byte: Option<usize>,
    pub frontmatter: Option<Frontmatter>,
    pub fields: Vec<Field>,
    pub faults: Vec<YamlError>,
    /// It has an escape such as `\ud83c`, which is valid YAML that not every parser takes.
    pub has_surrogate_escape: bool,
    /// The values of the known keys. Every entry shares them, unless its harness reads the file
    /// differently.
    pub header: Arc<Header>,
    /// The file's size on disk, however much of it was read.
    pub size: u64,
    body: Span,
    /// Whether `body` is to be left untrimmed.
    is_body_exact: bool,
    saved: Option<Saved>,
}

impl Document {
    /// Reads the regular file at `path`, whose `size` the caller may know. With `needs_body`, it
    /// stops after the frontmatter unless that says otherwise.
    pub fn read(
        path: &Path,
        size: Option<u64>,
        format: Format,
        needs_body: Option<&dyn Fn(&Self) -> bool>,
    ) -> Result<Self, ReadError> {
        let mut file = File::open(path)?;
        let size = match size {
            Some(size) => size,
            None => file.metadata()?.len(),
        };
        if size > MAX_FILE {
            return Err(Limit::File.into());
        }
        let mut bytes = Vec::new();
        let mut wanted = if needs_body.is_none() {
            size
        } else {
            FIRST_READ.min(size)
        };
        loop {
            read_up_to(wanted as usize, &mut file, &mut bytes)?;
            if wanted == size || bytes.len() < wanted as usize {
                return Self::parse_as(format, &bytes);
            }
            let beginning = decode(&bytes);
            if !layout::is_settled(&beginning.text)? {
                wanted = size.min(wanted * 4);
                continue;
            }
            let head = Self {
                size,
                ..Self::from_markdown(beginning)?
            };
            if needs_body.is_some_and(|needs_body| !needs_body(&head)) {
                return Ok(head);
            }
            wanted = size;
        }
    }

    pub fn parse_as(format: Format, bytes: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        let decoded = decode(bytes.as_ref());
        let document = match format {
            Format::Markdown | Format::PromptFile => Self::from_markdown(decoded)?,
            Format::Toml => Self::from_toml(decoded)?,
        };
        Ok(Self {
            size: bytes.as_ref().len() as u64,
            ..document
        })
    }

    pub fn read_whole(path: &Path, format: Format) -> Result<Self, ReadError> {
        Self::parse_as(format, read_bytes(path)?)
    }

    /// Parses Markdown.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, Limit> {
        Self::from_markdown(decode(bytes.as_ref()))
    }

    fn from_markdown(decoded: Decoded) -> Result<Self, Limit> {
        let Decoded {
            text,
            encoding,
            bad_byte,
        } = decoded;
        // No text starts with a NUL, but UTF-32 does, and UTF-16 with no mark.
        let starts_with_nul = text.bytes().take(2).any(|byte| byte == 0);
        let bad_byte = if starts_with_nul { Some(0) } else { bad_byte };
        let frontmatter = layout::find(&text);
        let Fields {
            fields,
            faults,
            has_surrogate_escape,
        } = match &frontmatter {
            Some(front) if front.yaml.len() <= MAX_FRONTMATTER => {
                fields::read(&text, front.yaml.clone())?
            }
            Some(front) if front.closed => return Err(Limit::Frontmatter),
            _ => Fields::default(),
        };
        Ok(Self {
            header: Header::from_fields(&fields, &text)?.into(),
            body: frontmatter.as_ref().map_or(0, |front| front.end)..text.len(),
            is_body_exact: false,
            size: text.len() as u64,
            format: Format::Markdown,
            saved: None,
            text: text.into_owned(),
            encoding,
            bad_byte,
            frontmatter,
            fields,
            faults,
            has_surrogate_escape,
        })
    }

    fn from_toml(decoded: Decoded) -> Result<Self, ReadError> {
        if let Some(at) = decoded.bad_byte {
            return Err(ReadError::NotUtf8 {
                line: line_of(&decoded.text, at),
            });
        }
        let command = toml_command::parse(&decoded.text)?;
        let fields = Vec::from_iter(command.description);
        Ok(Self {
            header: Header::from_fields(&fields, &command.text)?.into(),
            is_body_exact: false,
            size: decoded.text.len() as u64,
            text: command.text,
            format: Format::Toml,
            encoding: decoded.encoding,
            bad_byte: None,
            frontmatter: None,
            fields,
            faults: Vec::new(),
            has_surrogate_escape: false,
            body: command.body,
            saved: command.saved,
        })
    }

    /// The text that lines and columns are counted in. Unlike `text`, it keeps TOML's escapes.
    pub fn saved_text(&self) -> &str {
        self.saved.as_ref().map_or(&self.text, |saved| &saved.text)
    }

    /// Where `span` stands in [`Self::saved_text`].
    pub fn saved_span(&self, span: &Span) -> Span {
        match &self.saved {
            Some(saved) => saved.offset_of(span.start)..saved.offset_of(span.end),
            None => span.clone(),
        }
    }

    /// The body as prose, code and inline shell commands.
    pub fn segments(&self) -> Segments {
        match self.format {
            Format::Markdown | Format::PromptFile => Segments::of(self.body()),
            Format::Toml => Segments::with_braced_shell_commands(self.body()),
        }
    }

    /// The field that gives `key` its value: the last one, however it is spelt.
    pub fn field(&self, key: Key) -> Option<&Field> {
        self.fields.iter().rfind(|field| field.known == Some(key))
    }

    /// The frontmatter between its delimiters.
    pub fn yaml(&self) -> &str {
        match &self.frontmatter {
            Some(front) => &self.text[front.yaml.clone()],
            None => "",
        }
    }

    /// What follows the frontmatter, without leading blank lines and trailing white space.
    pub fn body(&self) -> &str {
        &self.text[self.body_span()]
    }

    pub fn body_span(&self) -> Span {
        if self.is_body_exact {
            return self.body.clone();
        }
        let rest = self.text[self.body.clone()].trim_end();
        let leading_space = &rest[..rest.len() - rest.trim_start().len()];
        let blank_lines = leading_space.rfind('\n').map_or(0, |newline| newline + 1);
        self.body.start + blank_lines..self.body.start + rest.len()
    }

    /// Makes the whole text the body, for a harness that does not recognize this frontmatter.
    pub fn take_all_as_body(&mut self) {
        self.body.start = 0;
    }

    /// Makes the body all the text from `start`, for a harness that sends white space too.
    pub fn set_exact_body(&mut self, start: usize) {
        if self.format != Format::Toml {
            self.body.start = start;
            self.is_body_exact = true;
        }
    }

    /// Fails if decoding damaged the text.
    pub fn check_encoding(&self) -> Result<(), ReadError> {
        match self.bad_byte {
            Some(at) => Err(ReadError::NotUtf8 {
                line: line_of(&self.text, at),
            }),
            None => Ok(()),
        }
    }
}
