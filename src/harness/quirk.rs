//! The ways in which a file can differ from the plainest skill, in the terms that harnesses differ on.

use super::{Harness, Kind, Naming};
use crate::document::{Document, Encoding, Fault, Field, Key, Node, Scalar};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quirk {
    // Where the file lies.
    InDotFolder,
    InNodeModules,
    InsideSkill,
    TooDeep,
    Grouped,
    AtTop,
    AboveWorkingFolder,
    WrongCase,
    LinkedFile,
    LinkedFolder,
    Ignored,
    ReservedName,
    // How it is saved.
    NotUtf8,
    Utf16,
    ByteOrderMark,
    TextBefore,
    NoFrontmatter,
    Unclosed,
    UnclosedWithoutBody,
    // Its YAML.
    Colon,
    ColonUnderHyphenatedKey,
    LeadingIndicator,
    OtherUnquoted,
    InvalidYaml,
    TabIndent,
    TabbedRepeat,
    DuplicateKey,
    // Its values.
    NoName,
    NameDiffers,
    NameNotText,
    NameIsCollection,
    LongName,
    NoDescription,
    NullDescription,
    BlankDescription,
    DescriptionNotText,
    DescriptionIsCollection,
    ScalarMetadata,
}

/// How a harness gets a name and a description out of the frontmatter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// Keys in any letter case, and booleans in any spelling.
    Lenient,
    /// Exact keys; only `true` is true.
    Strict,
    /// Exact keys, lenient booleans; with no description, the body's first line is one.
    FirstLineDescribes,
    /// If YAML does not give both as text, it looks for `name:` and `description:` line by line.
    LineScan,
}

impl Quirk {
    /// What is so, and what mends it.
    pub fn explain(self) -> (&'static str, &'static str) {
        const QUOTE: &str = "quote the value (`skills validate --fix` does)";
        const MOVE: &str = "move the skill's folder to the top of the skills folder";
        const DESCRIBE: &str = "add a `description` that says when to use the skill";
        const YAML: &str = "mend the YAML (`skills validate` shows where)";
        const UTF8: &str = "save the file as UTF-8";
        const CLOSE: &str = "close the frontmatter with a `---` line";
        match self {
            Self::InDotFolder => ("it is in a dot-folder", MOVE),
            Self::InNodeModules => ("it is in `node_modules`", MOVE),
            Self::InsideSkill => ("it is inside another skill", MOVE),
            Self::TooDeep => ("it is too many folders down", MOVE),
            Self::Grouped => ("it is in a grouping folder", MOVE),
            Self::AtTop => ("it has no folder of its own", "move it into a folder named after the skill"),
            Self::AboveWorkingFolder => ("it is above the working folder", "start in the project's root"),
            Self::WrongCase => ("the file is not named exactly `SKILL.md`", "rename it to `SKILL.md`"),
            Self::LinkedFile => ("the file is a link", "link the skill's folder, not its file"),
            Self::LinkedFolder => ("its folder is a link", "replace the link with a copy"),
            Self::Ignored => ("an ignore file in the skills folder excludes it", "remove that pattern"),
            Self::ReservedName => ("its folder has a reserved name", "rename the skill"),
            Self::NotUtf8 => ("the frontmatter is not UTF-8", UTF8),
            Self::Utf16 => ("the file is UTF-16", UTF8),
            Self::ByteOrderMark => {
                ("the file has a byte-order mark", "remove it (`skills validate --fix` does)")
            }
            Self::TextBefore => ("the opening `---` is not on line 1", "remove what stands above it"),
            Self::NoFrontmatter => {
                ("it has no frontmatter", "start it with `name` and `description` between `---` lines")
            }
            Self::Unclosed => ("the frontmatter is never closed", CLOSE),
            Self::UnclosedWithoutBody => ("the frontmatter is never closed, and no body follows", CLOSE),
            Self::Colon => ("an unquoted value holds `: `", QUOTE),
            Self::ColonUnderHyphenatedKey => {
                ("an unquoted value holds `: `, under a key with a hyphen", QUOTE)
            }
            Self::LeadingIndicator => ("an unquoted value starts with `[`, `{`, `@` or a backtick", QUOTE),
            Self::OtherUnquoted => ("an unquoted value is invalid YAML", QUOTE),
            Self::InvalidYaml => ("the frontmatter is invalid YAML", YAML),
            Self::TabIndent => ("the frontmatter is indented with tabs", "indent with blanks"),
            Self::TabbedRepeat => ("a key indented with a tab repeats a top-level one", "indent with blanks"),
            Self::DuplicateKey => ("a key stands twice", "remove one of them"),
            Self::NoName => ("it has no `name`", "add one (`skills validate --fix` does)"),
            Self::NameNotText => ("its `name` is a number or a boolean", "quote the name"),
            Self::NameIsCollection => ("its `name` is a list or a map", "quote the name"),
            Self::NameDiffers => ("its `name` is not its folder's", "make the two the same"),
            Self::LongName => ("its `name` is over 64 characters", "shorten the name"),
            Self::NoDescription => ("it has no `description`", DESCRIBE),
            Self::NullDescription => ("its `description` has no value", DESCRIBE),
            Self::BlankDescription => ("its `description` is blank", DESCRIBE),
            Self::DescriptionNotText => ("its `description` is a number or a boolean", DESCRIBE),
            Self::DescriptionIsCollection => {
                ("its `description` is a list or a map", "write it as one quoted string")
            }
            Self::ScalarMetadata => {
                ("its `metadata` is not a map", "make it `key: value` pairs, or remove it")
            }
        }
    }
}

impl Harness {
    /// The field that this harness reads for `key`.
    pub fn field<'a>(&self, document: &'a Document, key: Key) -> Option<&'a Field> {
        let is_read = |field: &&Field| self.reading == Reading::Lenient || Key::exactly(&field.key).is_some();
        document.fields.iter().filter(|field| field.known == Some(key)).rfind(is_read)
    }

    /// Whether the file has `key`, one of those that limit a skill, in a form that this harness obeys.
    pub fn acts_on(&self, document: &Document, key: Key) -> bool {
        let is_obeyed = |field: &Field| {
            key == Key::Paths
                || self.reading != Reading::Strict
                || matches!(field.value, Node::Scalar(Scalar::Boolean, _))
        };
        self.honours.contains(&key) && self.field(document, key).is_some_and(is_obeyed)
    }

    /// Adds the quirks of a file's content. Returns the name that the content gives a skill, if any.
    pub fn examine(&self, document: &Document, kind: Kind, quirks: &mut Vec<Quirk>) -> Option<String> {
        saving_quirks(document, kind, quirks);
        let yaml_starts = quirks.len();
        quirks.extend(document.faults.iter().map(|fault| yaml_quirk(document, fault)));
        if kind == Kind::Command || document.frontmatter.is_none() {
            return None;
        }
        let (name, description) = (self.field(document, Key::Name), self.field(document, Key::Description));
        let is_text =
            |field: Option<&Field>| matches!(field, Some(Field { value: Node::Scalar(Scalar::Text, _), .. }));
        let name = if self.reading == Reading::LineScan
            && !(quirks.len() == yaml_starts && is_text(name) && is_text(description))
        {
            quirks.extend(scan_lines(document, "description:").is_none().then_some(Quirk::NoDescription));
            scan_lines(document, "name:").map(str::to_owned)
        } else {
            value_quirks(name, description, self.field(document, Key::Metadata), quirks);
            let usable = name.filter(|_| self.naming != Naming::TextKey || is_text(name));
            usable.and_then(|field| field.text(&document.text)).map(String::from)
        };
        match &name {
            None => quirks.push(Quirk::NoName),
            Some(name) if name.len() > 64 && name.chars().count() > 64 => quirks.push(Quirk::LongName),
            Some(_) => {}
        }
        match self.naming {
            Naming::Folder => None,
            Naming::SafeKey => {
                name.map(|name| name.replace([':', '\\', '/', '<', '>', '*', '?', '"', '|'], "-"))
            }
            Naming::Key | Naming::TextKey => name,
        }
    }
}

fn saving_quirks(document: &Document, kind: Kind, quirks: &mut Vec<Quirk>) {
    let header_end = document.frontmatter.as_ref().map_or(1, |front| front.end);
    quirks.extend(document.bad_byte.filter(|&at| at < header_end).map(|_| Quirk::NotUtf8));
    match document.encoding {
        Encoding::Utf8 => {}
        Encoding::Utf8WithMark => quirks.push(Quirk::ByteOrderMark),
        Encoding::Utf16 => quirks.push(Quirk::Utf16),
    }
    let Some(front) = &document.frontmatter else {
        return quirks.extend((kind == Kind::Skill).then_some(Quirk::NoFrontmatter));
    };
    quirks.extend((front.start > 0 && kind == Kind::Skill).then_some(Quirk::TextBefore));
    if !front.closed {
        let is_all_yaml = document.faults.is_empty() && !document.fields.is_empty();
        quirks.push(if is_all_yaml { Quirk::UnclosedWithoutBody } else { Quirk::Unclosed });
    }
}

fn yaml_quirk(document: &Document, fault: &Fault) -> Quirk {
    match fault {
        Fault::Unquoted { field } => {
            let field = &document.fields[*field];
            let written = &document.text[field.value_span.clone()];
            let has_colon = written.contains(": ") || written.ends_with(':');
            match written {
                _ if written.contains('\n') || written.starts_with(['"', '\'']) => Quirk::OtherUnquoted,
                _ if has_colon && field.key.contains('-') => Quirk::ColonUnderHyphenatedKey,
                _ if has_colon => Quirk::Colon,
                _ if written.starts_with(['[', '{', '@', '`']) => Quirk::LeadingIndicator,
                _ => Quirk::OtherUnquoted,
            }
        }
        Fault::TabIndent { at } => {
            // A parser that does not count a tab as indentation sees this as a top-level key.
            let mut tabbed = document.text[*at..].lines().take_while(|line| line.starts_with('\t'));
            let is_repeat = |line: &str| {
                let key = line.trim_start().split(':').next().and_then(Key::exactly);
                key.is_some_and(|key| document.field(key).is_some())
            };
            if tabbed.by_ref().take(64).any(is_repeat) { Quirk::TabbedRepeat } else { Quirk::TabIndent }
        }
        Fault::DuplicateKey { .. } => Quirk::DuplicateKey,
        Fault::Invalid { .. } => Quirk::InvalidYaml,
    }
}

fn value_quirks(
    name: Option<&Field>,
    about: Option<&Field>,
    metadata: Option<&Field>,
    quirks: &mut Vec<Quirk>,
) {
    quirks.extend(match name.map(|field| &field.value) {
        Some(Node::Scalar(Scalar::Boolean | Scalar::Number, _)) => Some(Quirk::NameNotText),
        Some(Node::List(_) | Node::Map(_)) => Some(Quirk::NameIsCollection),
        _ => None,
    });
    quirks.extend(match about.map(|field| &field.value) {
        None => Some(Quirk::NoDescription),
        Some(Node::Null) => Some(Quirk::NullDescription),
        Some(Node::Scalar(Scalar::Text, text)) => text.trim().is_empty().then_some(Quirk::BlankDescription),
        Some(Node::Scalar(..)) => Some(Quirk::DescriptionNotText),
        Some(Node::List(_) | Node::Map(_)) => Some(Quirk::DescriptionIsCollection),
    });
    let is_scalar = |field: &Field| !matches!(field.value, Node::Map(_) | Node::Null);
    quirks.extend(metadata.is_some_and(is_scalar).then_some(Quirk::ScalarMetadata));
}

/// What follows the last `key` at any indent and in any letter case.
fn scan_lines<'a>(document: &'a Document, key: &str) -> Option<&'a str> {
    document.yaml().lines().rev().find_map(|line| {
        let (start, value) = line.trim().split_at_checked(key.len())?;
        start.eq_ignore_ascii_case(key).then(|| value.trim().trim_matches(['"', '\'']))
    })
}
