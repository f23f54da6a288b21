//! Typing a name never runs a shell command, and never drops a restriction that the author wrote.

use super::shell::{Directive, Mode};
use super::{Folders, Request};
use crate::catalog::Entry;
use crate::document::segments::Segments;
use crate::document::{Document, Header, Key};
use crate::error::{Error, Result};
use crate::harness::Kind;
use crate::text::{first_few, line_of};

/// The keys that narrow what the model may do, which a bare message cannot enforce.
pub fn restriction(header: &Header, kind: Kind) -> impl Iterator<Item = Key> {
    let allowed =
        (kind == Kind::Command && !header.allowed_tools.is_empty()).then_some(Key::AllowedTools);
    allowed
        .into_iter()
        .chain((!header.disallowed_tools.is_empty()).then_some(Key::DisallowedTools))
}

/// Why plain `expand` would refuse the entry, going by its frontmatter and, for a command, its body.
pub fn in_brief(entry: &Entry) -> Option<String> {
    let has_directive = |document: Document| {
        let segments = Segments::of(&document.text[document.body_span()]);
        segments
            .directives()
            .chain(&segments.examples)
            .next()
            .is_some()
    };
    let shell = entry.kind == Kind::Command && entry.open().is_ok_and(has_directive);
    match (restriction(&entry.header, entry.kind).next(), shell) {
        (Some(key), true) => Some(format!(
            "has `{}` and inline shell: needs --accept-tools and --shell",
            key.spelling()
        )),
        (Some(key), false) => Some(format!("has `{}`: needs --accept-tools", key.spelling())),
        (None, true) => Some("has inline shell: needs --shell".to_owned()),
        (None, false) => None,
    }
}

/// Refuses with everything that stands in the way at once, so that one retry is enough.
pub(super) fn check(
    entry: &Entry,
    document: &Document,
    directives: &[Directive],
    folders: &Folders,
    request: &Request,
) -> Result<()> {
    let refuse = |reasons| {
        Err(Error::Refused {
            path: entry.path().to_owned(),
            reasons,
        })
    };
    let line = |key| {
        document
            .field(key)
            .map_or(1, |field| line_of(&document.text, field.key_span.start))
    };
    if entry.kind == Kind::Skill && entry.header.model_only {
        let line = line(Key::UserInvocable);
        return refuse(vec![format!(
            "line {line}: `user-invocable: false` reserves it for the model; no option lifts that"
        )]);
    }
    let mode = request.shell.mode;
    let mut reasons = Vec::new();
    if !request.accept_tools && matches!(mode, Mode::Refuse | Mode::Keep) {
        reasons.extend(restriction(&entry.header, entry.kind).map(|key| {
            let (line, key) = (line(key), key.spelling());
            format!(
                "line {line}: a message cannot enforce `{key}`; pass --accept-tools if you take care of that"
            )
        }));
    }
    let live = || directives.iter().filter(|directive| !directive.is_example);
    if mode == Mode::Refuse && !directives.is_empty() {
        let mut lines: Vec<usize> = directives.iter().map(|directive| directive.line).collect();
        lines.dedup();
        let at = format!(
            "line{} {}",
            if lines.len() == 1 { "" } else { "s" },
            first_few(lines, 20)
        );
        let or_run = if live().next().is_some() {
            ", or --shell run to run it"
        } else {
            ""
        };
        reasons.push(format!(
            "{at}: inline shell; pass --shell keep to leave it as text{or_run}"
        ));
    }
    if mode != Mode::Keep && live().next().is_some() {
        if !entry.trusted || entry.file().is_none() {
            reasons.push(
                "to run shell from this file, vouch for it with --trust or SKILLS_TRUSTED"
                    .to_owned(),
            );
        }
        if mode != Mode::Try {
            let cover = request.shell.cover(entry, folders);
            let gaps = live()
                .filter_map(|directive| Some((directive.line, cover.gap(&directive.script)?)));
            reasons.extend(
                gaps.take(100)
                    .map(|(line, gap)| format!("line {line}: {gap}")),
            );
        }
    }
    if reasons.is_empty() {
        Ok(())
    } else {
        refuse(reasons)
    }
}
