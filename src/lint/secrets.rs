//! Finds credentials in well-known formats, and masks them in anything that is printed.

use std::borrow::Cow;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::document::Span;

struct Format {
    prefix: &'static str,
    what: &'static str,
    /// How many characters may follow the prefix.
    length: std::ops::RangeInclusive<usize>,
    /// Which may, besides ASCII letters and digits.
    also: &'static [u8],
}

const fn format(
    prefix: &'static str,
    what: &'static str,
    least: usize,
    most: usize,
    also: &'static [u8],
) -> Format {
    Format {
        prefix,
        what,
        length: least..=most,
        also,
    }
}

const PRIVATE_KEY: &str = "PRIVATE KEY";
static FORMATS: [Format; 21] = [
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

/// Each secret's place, without its prefix, and what it is.
pub fn find(text: &str) -> impl Iterator<Item = (Span, &'static str)> {
    static PREFIXES: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
        AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostFirst)
            .build(FORMATS.iter().map(|f| f.prefix))
            .ok()
    });
    let mut next = 0;
    PREFIXES
        .iter()
        .flat_map(move |prefixes| prefixes.find_iter(text))
        .filter_map(move |hit| {
            let format = &FORMATS[hit.pattern().as_usize()];
            let span = match format.prefix {
                _ if hit.start() < next => None,
                PRIVATE_KEY => key_material(text, hit.end()),
                _ if text[..hit.start()].ends_with(|c: char| c.is_ascii_alphanumeric()) => None,
                _ => token(text, hit.end(), format),
            }?;
            next = span.end;
            Some((span, format.what))
        })
}

/// `text` with a `*` for each character of a secret, so that positions hold.
pub fn mask(text: &str) -> Cow<'_, str> {
    let (mut masked, mut copied) = (String::new(), 0);
    for (span, _) in find(text) {
        masked += &text[copied..span.start];
        masked.extend(
            text[span.clone()]
                .chars()
                .map(|c| if c.is_ascii_graphic() { '*' } else { c }),
        );
        copied = span.end;
    }
    if copied == 0 {
        text.into()
    } else {
        (masked + &text[copied..]).into()
    }
}

fn token(text: &str, start: usize, format: &Format) -> Option<Span> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || format.also.contains(byte);
    let length = text[start..]
        .bytes()
        .take(format.length.end() + 1)
        .take_while(is_part)
        .count();
    (format.length.contains(&length) && looks_random(&text[start..start + length]))
        .then_some(start..start + length)
}

/// The Base64 after the heading of a PEM block, however it is indented, quoted or escaped.
fn key_material(text: &str, after_label: usize) -> Option<Span> {
    let rest = text[after_label..]
        .strip_prefix(" BLOCK")
        .unwrap_or(&text[after_label..])
        .strip_prefix("-----")?;
    let block = &rest[..rest.find("-----").unwrap_or(rest.len())];
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
    let is_line = |run: &&str| run.len() >= 40;
    let (first, last) = (
        block.split(|c| !is_base64(c)).find(is_line)?,
        block.rsplit(|c| !is_base64(c)).find(is_line)?,
    );
    let (offset, start) = (text.len() - rest.len(), block.find(first)?);
    // The short last line is part of the key too.
    let end = if block.len() < rest.len() {
        block.trim_end().len()
    } else {
        block.rfind(last)? + last.len()
    };
    (start <= 200 && !is_sample(first)).then_some(offset + start..offset + end)
}

fn looks_random(token: &str) -> bool {
    let has = |class: fn(&u8) -> bool| usize::from(token.as_bytes().iter().any(class));
    let classes =
        has(u8::is_ascii_lowercase) + has(u8::is_ascii_uppercase) + has(u8::is_ascii_digit);
    classes >= 2 && !is_sample(token)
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
    let distinct = lower
        .bytes()
        .fold(0_u128, |seen, byte| seen | 1 << (byte & 127))
        .count_ones();
    distinct < 8 || TELLTALES.iter().any(|telltale| lower.contains(telltale))
}
