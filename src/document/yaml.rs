//! Strict YAML, parsed within bounds, into a tree that keeps each scalar's spelling.

use std::cell::Cell;
use std::fmt;

use serde::de::{
    self, Deserialize, DeserializeSeed, EnumAccess, IgnoredAny, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};
use serde::ser::{Serialize, Serializer};

use super::limits::{Limit, MAX_YAML_DEPTH, MAX_YAML_NODES};
use super::surrogates::respell;
use crate::util::MAX_FILE;

/// A YAML value.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Node {
    Null,
    Scalar(Scalar, String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// The type that YAML gives a scalar. We go by its text; other harnesses go by this.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    Text,
    Boolean,
    Number,
}

impl Node {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Scalar(Scalar::Text, text.into())
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Scalar(_, text) => Some(text),
            _ => None,
        }
    }

    /// `None` for a number or a boolean too.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Scalar(Scalar::Text, text) => Some(text),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        let Self::Map(pairs) = self else { return None };
        let last = pairs.iter().rfind(|(name, _)| name.as_str() == Some(key));
        last.map(|(_, value)| value)
    }

    /// A key that appears twice in one map, at any depth.
    pub fn repeated_key(&self) -> Option<&str> {
        match self {
            Self::List(items) => items.iter().find_map(Self::repeated_key),
            Self::Map(pairs) => {
                let mut seen = foldhash::HashSet::default();
                let mut keys = pairs.iter().filter_map(|(key, _)| key.as_str());
                let repeated = keys.find(|key| !seen.insert(*key));
                repeated.or_else(|| pairs.iter().find_map(|(_, value)| value.repeated_key()))
            }
            Self::Null | Self::Scalar(..) => None,
        }
    }

    pub fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Map(_))
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts: Vec<String> = match self {
            Self::Null => return Ok(()),
            Self::Scalar(_, text) => return f.write_str(text),
            Self::List(items) => items.iter().map(Node::to_string).collect(),
            Self::Map(pairs) => pairs
                .iter()
                .map(|(key, value)| format!("{key}: {value}"))
                .collect(),
        };
        f.write_str(&parts.join(", "))
    }
}

/// Every scalar is a JSON string, so that `version: 1.10` stays `1.10`.
impl Serialize for Node {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => out.serialize_none(),
            Self::Scalar(_, text) => out.serialize_str(text.trim()),
            Self::List(items) => out.collect_seq(items),
            Self::Map(pairs) => {
                out.collect_map(pairs.iter().map(|(key, value)| (key.to_string(), value)))
            }
        }
    }
}

/// What parsing gives, short of running into a [`Limit`].
pub type Parsed<T> = Result<T, SyntaxError>;

/// The YAML library's complaint.
#[derive(PartialEq, Eq)]
pub struct SyntaxError {
    /// The line of the parsed text that the parser blames, from 0.
    pub line: usize,
    pub cause: String,
}

/// Parses the pieces of one frontmatter against one shared budget.
#[derive(Default)]
pub struct Parser {
    nodes: Cell<usize>,
    bytes: Cell<usize>,
    exceeded: Cell<Option<Limit>>,
    lost_spelling: Cell<bool>,
    met_surrogate_escape: Cell<bool>,
    /// Whether `!tag value` is the value, rather than an error.
    ignores_tags: bool,
}

/// One YAML document with no repair, as other programs' parsers read it.
pub fn parse_strictly(yaml: &str) -> Option<Node> {
    let parser = Parser {
        ignores_tags: true,
        ..Parser::default()
    };
    parser.parse(yaml).ok()?.ok()
}

impl Parser {
    /// Forgets what has been spent, before the same text is parsed another way.
    pub fn restart(&self) {
        self.nodes.set(0);
        self.bytes.set(0);
    }

    pub fn met_surrogate_escape(&self) -> bool {
        self.met_surrogate_escape.get()
    }

    pub fn parse(&self, yaml: &str) -> Result<Parsed<Node>, Limit> {
        let parsed = self.parse_as_spelt(yaml)?;
        if parsed.is_err()
            && let Some(respelt) = respell(yaml)
            && let Ok(node) = self.parse_as_spelt(&respelt)?
        {
            self.met_surrogate_escape.set(true);
            return Ok(Ok(node));
        }
        Ok(parsed)
    }

    fn parse_as_spelt(&self, yaml: &str) -> Result<Parsed<Node>, Limit> {
        if let Some(error) = self.try_beginnings(yaml)? {
            return Ok(Err(explain(&error)));
        }
        self.lost_spelling.set(false);
        let mut node = match self.build_tree(yaml)? {
            Ok(node) => node,
            Err(error) => return Ok(Err(explain(&error))),
        };
        if self.lost_spelling.get()
            && let Err(error) =
                Spelling(&mut node).deserialize(serde_yaml::Deserializer::from_str(yaml))
        {
            return Ok(Err(explain(&error)));
        }
        Ok(Ok(node))
    }

    /// libyaml scans a whole document before we see any of it, in time that grows with the square
    /// of its depth. Trying longer and longer beginnings finds a deep one while that is cheap.
    fn try_beginnings(&self, yaml: &str) -> Result<Option<serde_yaml::Error>, Limit> {
        let nodes = self.nodes.get();
        let bytes = self.bytes.get();
        let mut last_message = None;
        for end in memchr::memchr2_iter(b'[', b'{', yaml.as_bytes())
            .step_by(2000)
            .skip(1)
        {
            let error = self.build_tree(&yaml[..end])?.err();
            self.nodes.set(nodes);
            self.bytes.set(bytes);
            let message = error.as_ref().map(ToString::to_string);
            // An error that does not move with the cut is not caused by it.
            if message.is_some() && message == last_message {
                return Ok(error);
            }
            last_message = message;
        }
        Ok(None)
    }

    fn build_tree(&self, yaml: &str) -> Result<serde_yaml::Result<Node>, Limit> {
        let builder = TreeBuilder {
            parser: self,
            depth: 0,
        };
        let parsed = builder.deserialize(serde_yaml::Deserializer::from_str(yaml));
        // The library has a guard of its own against aliases, which may trip before ours.
        if let Err(error) = &parsed
            && error.to_string().starts_with("repetition limit")
        {
            return Err(Limit::Nodes);
        }
        match self.exceeded.get() {
            Some(limit) => Err(limit),
            None => Ok(parsed),
        }
    }

    fn exceed<E: de::Error>(&self, limit: Limit) -> E {
        self.exceeded.set(Some(limit));
        E::custom(limit)
    }
}

fn explain(error: &serde_yaml::Error) -> SyntaxError {
    let mut cause = error.to_string();
    for position in [" at line ", " at position "] {
        if let Some(at) = cause.find(position) {
            cause.truncate(at);
        }
    }
    if cause.contains("invalid type: enum") {
        cause = "`!` starts a tag, which other parsers reject".to_owned();
    }
    SyntaxError {
        line: error.location().map_or(0, |at| at.line().saturating_sub(1)),
        cause,
    }
}

/// The first pass: builds the tree, counting as it goes. serde hands over `1.10` as the number 1.1.
#[derive(Clone, Copy)]
struct TreeBuilder<'a> {
    parser: &'a Parser,
    depth: usize,
}

impl TreeBuilder<'_> {
    fn unspelt<E>(self, scalar: Scalar) -> Result<Node, E> {
        self.parser.lost_spelling.set(true);
        Ok(Node::Scalar(scalar, String::new()))
    }

    fn inside<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_YAML_DEPTH {
            return Err(self.parser.exceed(Limit::Depth));
        }
        Ok(Self {
            depth: self.depth + 1,
            ..self
        })
    }
}

impl<'de> DeserializeSeed<'de> for TreeBuilder<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, yaml: D) -> Result<Node, D::Error> {
        self.parser.nodes.update(|nodes| nodes + 1);
        if self.parser.nodes.get() > MAX_YAML_NODES || self.parser.bytes.get() as u64 > MAX_FILE {
            return Err(self.parser.exceed(Limit::Nodes));
        }
        yaml.deserialize_any(self)
    }
}

macro_rules! visit_numbers {
    ($($method:ident $type:ty),*) => {$(
        fn $method<E>(self, _: $type) -> Result<Node, E> {
            self.unspelt(Scalar::Number)
        }
    )*};
}

impl<'de> Visitor<'de> for TreeBuilder<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    visit_numbers!(visit_i64 i64, visit_u64 u64, visit_i128 i128, visit_u128 u128, visit_f64 f64);

    fn visit_bool<E>(self, _: bool) -> Result<Node, E> {
        self.unspelt(Scalar::Boolean)
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        self.parser.bytes.update(|bytes| bytes + text.len());
        Ok(Node::text(text))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Node, A::Error> {
        if !self.parser.ignores_tags {
            return Err(de::Error::invalid_type(de::Unexpected::Enum, &self));
        }
        let (IgnoredAny, value) = tagged.variant()?;
        value.newtype_variant_seed(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let inside = self.inside()?;
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(inside)? {
            items.push(item);
        }
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let inside = self.inside()?;
        let mut pairs = Vec::new();
        while let Some(pair) = map.next_entry_seed(inside, inside)? {
            pairs.push(pair);
        }
        Ok(Node::Map(pairs))
    }
}

/// The second pass: now that the shape is known, each scalar can be asked for as text.
struct Spelling<'a>(&'a mut Node);

impl<'de> DeserializeSeed<'de> for Spelling<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, yaml: D) -> Result<(), D::Error> {
        match self.0 {
            Node::Null | Node::Scalar(Scalar::Text, _) => IgnoredAny::deserialize(yaml).map(drop),
            // No boolean or sane number is this long, and aliases could multiply one that is.
            Node::Scalar(_, text) => {
                String::deserialize(yaml).map(|all| *text = all.chars().take(256).collect())
            }
            Node::List(_) | Node::Map(_) => yaml.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Spelling<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the shape that was read before")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<(), A::Error> {
        let (IgnoredAny, value) = tagged.variant()?;
        value.newtype_variant_seed(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Node::List(items) = self.0 else {
            return Ok(());
        };
        for item in items {
            list.next_element_seed(Spelling(item))?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Node::Map(pairs) = self.0 else {
            return Ok(());
        };
        for (key, value) in pairs {
            map.next_entry_seed(Spelling(key), Spelling(value))?;
        }
        Ok(())
    }
}
