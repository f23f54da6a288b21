//! The `name` key, in skills and in commands.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::File;
use crate::catalog::is_skill_file;
use crate::document::Key;
use crate::files::{folder_of, name_of};
use crate::harness::{Harness, Kind};
use crate::lint::Rule;
use crate::lint::finding::{Hits, quote};
use crate::lint::fix::Edit;
use crate::text::line_start;

pub fn check(file: &File, hits: &mut Hits) {
    let field = file.document.field(Key::Name);
    match (file.kind, field.zip(file.document.header.name.as_deref())) {
        (_, Some((field, _))) if field.value.is_collection() || file.is_garbled(field) => {}
        (Kind::Skill, Some((field, name))) => of_skill(file, name, file.at(field), hits),
        (Kind::Skill, None) if file.is_header_whole() => missing(file, hits),
        (Kind::Command, Some((field, name))) => of_command(file, name, file.at(field), hits),
        _ => {}
    }
}

fn of_skill(file: &File, written: &str, span: std::ops::Range<usize>, hits: &mut Hits) {
    let name = normalized(written);
    if let Some(fault) = fault_in(&name) {
        let folder = file.folder_name();
        let help = match fault_in(&normalized(&folder)) {
            None => format!("name it after its folder: {}", quote(&folder)),
            Some(_) => "use lower-case letters, digits and single hyphens, here and for the folder"
                .to_owned(),
        };
        hits.add(
            Rule::InvalidName,
            span,
            format!("the name {} {fault}", quote(written)),
            help,
        );
        return;
    }
    let spot = &file.subject.spot;
    let is_folders = |path| normalized(&name_of(folder_of(path))) == name;
    if is_folders(&spot.path) || !is_skill_file(&name_of(&spot.path)) {
        return;
    }
    // Whoever clones a repository names its folder, so the author cannot be held to it.
    let folder = folder_of(&spot.path);
    let is_repository =
        folder.join(".git").exists() || file.workspace.choices.root.as_deref() == Some(folder);
    if file.settings.spec || !is_repository {
        let message = format!(
            "the name {} is not that of its folder, {}",
            quote(written),
            quote(&file.folder_name())
        );
        hits.add(
            Rule::NameMismatch,
            span,
            message,
            "rename one of them; some harnesses go by the name, others by the folder",
        );
    }
}

fn missing(file: &File, hits: &mut Hits) {
    let (document, folder) = (file.document, file.folder_name());
    let field = document.field(Key::Name);
    let span = field.map_or_else(|| file.opening(), |field| field.key_span.clone());
    let message = "this skill has no name, so Gemini CLI and opencode drop it";
    if fault_in(&normalized(&folder)).is_some() || !is_skill_file(&name_of(file.path())) {
        hits.add(
            Rule::MissingName,
            span,
            message,
            "add a `name` in lower-case letters, digits and hyphens, and give the folder the same",
        );
        return;
    }
    let is_text_to_yaml = folder.starts_with(char::is_alphabetic)
        && !["null", "true", "false", "yes", "no", "on", "off", "y", "n"].contains(&&*folder);
    let value = if is_text_to_yaml {
        folder.into_owned()
    } else {
        format!("\"{folder}\"")
    };
    let edit = match (field, &document.frontmatter) {
        (Some(field), _) if file.written(field).starts_with('#') => Edit::Replace(
            field.value_span.start..field.value_span.start,
            format!("{value} "),
        ),
        (Some(field), _) => Edit::Replace(
            field.key_span.end..field.value_span.end,
            format!(": {value}"),
        ),
        (None, Some(front)) => {
            let first_key = document
                .fields
                .first()
                .map_or(front.yaml.start, |field| field.key_span.start);
            let indent = &document.text[line_start(&document.text, first_key)..first_key];
            Edit::Replace(
                front.yaml.start..front.yaml.start,
                format!("{indent}name: {value}\n"),
            )
        }
        (None, None) => return,
    };
    hits.add(
        Rule::MissingName,
        span,
        message,
        format!("add `name: {value}`"),
    )
    .edits = vec![edit];
}

fn of_command(file: &File, name: &str, span: std::ops::Range<usize>, hits: &mut Hits) {
    let real = file.command_name();
    let stem = real.rsplit(':').next().unwrap_or_default();
    let claimed = name.trim_start_matches('/').replace('/', ":");
    let is_read_there = |harness: &Harness| {
        let is_its_folder = |shelf: &std::path::Path| {
            harness
                .command_folders
                .all()
                .any(|folder| shelf.ends_with(folder))
        };
        harness.commands.named_by_key
            && file
                .subject
                .shelves
                .iter()
                .any(|shelf| is_its_folder(&shelf.path))
    };
    if claimed.rsplit(':').next() != Some(stem) && !Harness::programs().any(is_read_there) {
        let message = format!(
            "a command is named by its path, so this is {}, not {}",
            quote(&real),
            quote(name)
        );
        hits.add(
            Rule::IgnoredCommandName,
            span,
            message,
            "remove `name`, or rename the file",
        );
    }
}

fn normalized(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        name.into()
    } else {
        name.nfkc().collect::<String>().into()
    }
}

fn fault_in(name: &str) -> Option<String> {
    let is_allowed = |c: char| c == '-' || (c.is_alphanumeric() && c.to_lowercase().eq([c]));
    match name.chars().find(|&c| !is_allowed(c)) {
        Some(c) if c.is_alphabetic() => Some("has upper-case letters".to_owned()),
        Some(' ') => Some("holds a blank".to_owned()),
        Some(c) => Some(format!("holds `{c}`")),
        None if name.chars().count() > 64 => Some("is over 64 characters".to_owned()),
        None => name
            .split('-')
            .any(str::is_empty)
            .then(|| "has a hyphen at one end, or two in a row".to_owned()),
    }
}
