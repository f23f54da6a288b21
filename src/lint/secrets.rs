//! Finds credentials in well-known formats, and masks them in anything that is printed.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{self, Read};
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::util::{Span, line_of};

/// A credential in a text.
pub struct Secret {
    /// Its place, without its prefix.
    pub span: Span,
    pub what: &'static str,
}

struct SecretFormat {
    prefix: &'static str,
    what: &'static str,
    /// How many characters may follow the prefix.
    length: std::ops::RangeInclusive<usize>,
    /// The characters that may follow it, besides ASCII letters and digits.
    also: &'static [u8],
}

const fn format(
    prefix: &'static str,
    what: &'static str,
    least: usize,
    most: usize,
    also: &'static [u8],
) -> SecretFormat {
    SecretFormat {
        prefix,
        what,
        length: least..=most,
        also,
    }
}

const PRIVATE_KEY: &str = "PRIVATE KEY";
static FORMATS: [SecretFormat; 21] = [
    format(PRIVATE_KEY, "a private key", 0, 0, b""),
    format("ghp_", "a GitHub token", 36, 255, b""),
    format("gho_", "a GitHub token", 36, 255, b""),
    format("ghu_", "a GitHub token", 36, 255, b""),
    format("ghs_", "a GitHub token", 36, 255, b""),
    format("ghr_", "a GitHub token", 36, 255, b""),
    format("github_pat_", "a GitHub token", 60, 255, b"_"),
    format("glpat-", "a GitLab token", 20, 255, b"_-"),
    format("AKIA", "an AWS access key", 16, 16, b""),
    format("ASIA", "an AWS access key", 16, 16, b""),
    format("AIza", "a Google API key", 35, 35, b"_-"),
    format("sk-ant-", "an Anthropic API key", 32, 255, b"_-"),
    format("sk-proj-", "an OpenAI API key", 32, 255, b"_-"),
    format("sk-svcacct-", "an OpenAI API key", 32, 255, b"_-"),
    format("sk_live_", "a Stripe key", 24, 255, b""),
    format("rk_live_", "a Stripe key", 24, 255, b""),
    format("xoxb-", "a Slack token", 30, 255, b"-"),
    format("xoxp-", "a Slack token", 30, 255, b"-"),
    format("npm_", "an npm token", 36, 36, b""),
    format("pypi-AgE", "a PyPI token", 50, 255, b"_-"),
    format("hf_", "a Hugging Face token", 34, 34, b""),
];

static PREFIXES: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
    let prefixes = FORMATS.iter().map(|format| format.prefix);
    AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .build(prefixes)
        .ok()
});

pub fn find(text: &str) -> Vec<Secret> {
    let mut secrets: Vec<Secret> = Vec::new();
    let Some(prefixes) = &*PREFIXES else {
        return secrets;
    };
    for prefix in prefixes.find_iter(text) {
        if secrets
            .last()
            .is_some_and(|last| prefix.start() < last.span.end)
        {
            continue;
        }
        let format = &FORMATS[prefix.pattern().as_usize()];
        let span = if format.prefix == PRIVATE_KEY {
            key_material(text, prefix.end())
        } else if text[..prefix.start()].ends_with(|c: char| c.is_ascii_alphanumeric()) {
            None
        } else {
            token(text, prefix.end(), format)
        };
        if let Some(span) = span {
            secrets.push(Secret {
                span,
                what: format.what,
            });
        }
    }
    secrets
}

pub fn first_secret(text: &str) -> Option<Secret> {
    find(text).into_iter().next()
}

/// The line of the first secret in `content`, and what it is. This reads a block at a time.
pub fn first_secret_in(mut content: impl Read) -> io::Result<Option<(usize, &'static str)>> {
    const BLOCK: u64 = 1 << 20;
    const OVERLAP: usize = 1 << 14;
    let mut block = Vec::new();
    let mut lines_before = 0;
    while content.by_ref().take(BLOCK).read_to_end(&mut block)? > 0 {
        // Without its NULs, ASCII in UTF-16 is ASCII.
        block.retain(|&byte| byte != 0);
        let text = String::from_utf8_lossy(&block);
        if let Some(secret) = first_secret(&text) {
            return Ok(Some((
                lines_before + line_of(&text, secret.span.start),
                secret.what,
            )));
        }
        lines_before += block
            .drain(..block.len().saturating_sub(OVERLAP))
            .filter(|&byte| byte == b'\n')
            .count();
    }
    Ok(None)
}

/// `text` with a `*` for each character of a secret, so that positions hold.
pub fn mask(text: &str) -> Cow<'_, str> {
    let secrets = find(text);
    if secrets.is_empty() {
        return text.into();
    }
    let mut masked = String::with_capacity(text.len());
    for Secret { span, .. } in secrets {
        masked += &text[masked.len()..span.start];
        masked.extend(
            text[span]
                .chars()
                .map(|c| if c.is_ascii_graphic() { '*' } else { c }),
        );
    }
    masked += &text[masked.len()..];
    masked.into()
}

fn token(text: &str, start: usize, format: &SecretFormat) -> Option<Span> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || format.also.contains(byte);
    let length = text[start..]
        .bytes()
        .take(format.length.end() + 1)
        .take_while(is_part)
        .count();
    let span = start..start + length;
    let is_token = format.length.contains(&length) && looks_random(&text[span.clone()]);
    is_token.then_some(span)
}

/// The Base64 after the heading of a PEM block, however it is indented, quoted or escaped.
fn key_material(text: &str, after_label: usize) -> Option<Span> {
    let rest = &text[after_label..];
    let after_label = rest.strip_prefix(" BLOCK").unwrap_or(rest);
    let rest = after_label.strip_prefix("-----")?;
    let offset = text.len() - rest.len();
    let footer = rest.find("-----");
    let block = &rest[..footer.unwrap_or(rest.len())];

    let runs = block.split(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c));
    let mut full_lines = runs.filter(|run| run.len() >= 40);
    let first = full_lines.next()?;
    let last = full_lines.next_back().unwrap_or(first);
    let start = block.find(first)?;
    if start > 200 || is_sample(first) {
        return None;
    }
    let end = match footer {
        // The short last line is part of the key too.
        Some(_) => block.trim_end().len(),
        None => block.rfind(last)? + last.len(),
    };
    Some(offset + start..offset + end)
}

fn looks_random(token: &str) -> bool {
    let classes = [
        u8::is_ascii_lowercase,
        u8::is_ascii_uppercase,
        u8::is_ascii_digit,
    ];
    let used = classes
        .into_iter()
        .filter(|class| token.as_bytes().iter().any(class));
    used.count() >= 2 && !is_sample(token)
}

fn is_sample(token: &str) -> bool {
    const TELLTALES: [&str; 13] = [
        "example",
        "sample",
        "your",
        "fake",
        "dummy",
        "redacted",
        "placeholder",
        "replace",
        "xxxxx",
        "000000",
        "123456",
        "abcdef",
        "token",
    ];
    let lower = token.to_ascii_lowercase();
    let distinct: BTreeSet<u8> = lower.bytes().collect();
    distinct.len() < 8 || TELLTALES.iter().any(|telltale| lower.contains(telltale))
}
