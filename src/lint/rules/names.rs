//! The `name` key, in skills and in commands.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::file::FileContext;
use crate::config::Severity;
use crate::document::{Key, SKILL_FILE, is_skill_file};
use crate::harness::{DEFAULT, Harness};
use crate::lint::edit::Edit;
use crate::lint::{Diagnostics, Rule, quote};
use crate::util::{Span, line_start, name_of, read_text};

const MAX_LENGTH: usize = 64;
/// A folder with one of these is named after its package.
const PACKAGE_MANIFESTS: [&str; 4] = ["package.json", "pyproject.toml", "Cargo.toml", "go.mod"];

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    let (Some(field), Some(name)) = (file.document.field(Key::Name), &file.document.header.name)
    else {
        if file.is_skill() && file.is_header_whole() {
            missing_name(file, found);
        }
        return;
    };
    if field.value.is_collection() || file.is_garbled(field) {
        return;
    }
    let span = file.span_of(field);
    if !file.is_skill() {
        ignored_command_name(file, name, span, found);
    } else if let Some(fault) = fault_in_name(name) {
        let folder = file.folder_name();
        let help = match fault_in_name(&folder) {
            None => format!("name it after its folder: {}", quote(&folder)),
            Some(_) => "use lower-case letters, digits and single hyphens, here and for the folder"
                .to_owned(),
        };
        let message = format!("the name {} {fault}", quote(name));
        let diagnostic = found.add(Rule::InvalidName, span, message, help);
        if !file.settings.spec && is_read_through_parent(file) {
            diagnostic.severity = Severity::Note;
        }
    } else if file.settings.spec
        && normalized(name).contains(unicode_normalization::char::is_combining_mark)
    {
        found.add(Rule::InvalidName, span, format!("the name {} has combining marks, which the standard's validator does not count as letters", quote(name)), "spell it in letters and digits alone, here and for the folder");
    } else if !file.settings.strips_keys {
        // `pack` names the zip's folder after the skill.
        name_mismatch(file, name, span, found);
    }
}

/// Whether it is a page of a skill around it, which names its folder.
fn is_read_through_parent(file: &FileContext) -> bool {
    let own = file.input.file;
    let above = own.folder().ancestors().skip(1);
    let mut parents = above.filter_map(|folder| read_text(&folder.join(SKILL_FILE)).ok());
    own.context.in_skill.contains(&DEFAULT)
        && parents
            .next()
            .is_some_and(|text| text.contains(&*file.folder_name()))
}

fn name_mismatch(file: &FileContext, name: &str, span: Span, found: &mut Diagnostics) {
    let folder_name = file.folder_name();
    if normalized(&folder_name) == normalized(name) || !is_skill_file(&name_of(file.path())) {
        return;
    }
    // Whoever clones a repository names its folder, so the author cannot be held to it.
    let folder = file.input.file.folder();
    let is_named_root = file.input.workspace.options.root.as_deref() == Some(folder);
    let is_repository = is_named_root || (file.input.may_exist)(&folder.join(".git"));
    if is_repository && !file.settings.spec {
        return;
    }
    let message = format!(
        "the name {} is not that of its folder, {}",
        quote(name),
        quote(&folder_name)
    );
    let help = "rename one of them; some harnesses go by the name, others by the folder";
    let diagnostic = found.add(Rule::NameMismatch, span, message, help);
    let has_affix =
        name.starts_with(&format!("{folder_name}-")) || name.ends_with(&format!("-{folder_name}"));
    let is_package = || {
        PACKAGE_MANIFESTS
            .iter()
            .any(|name| (file.input.may_exist)(&folder.join(name)))
    };
    if !file.settings.spec && (has_affix || is_package()) {
        diagnostic.severity = Severity::Note;
    }
}

fn missing_name(file: &FileContext, found: &mut Diagnostics) {
    let folder = file.folder_name();
    let span = match file.document.field(Key::Name) {
        Some(field) => field.key_span.clone(),
        None => file.opening(),
    };
    let message = "this skill has no name, so Gemini CLI and opencode skip it";
    if fault_in_name(&folder).is_some() || !is_skill_file(&name_of(file.path())) {
        let help =
            "add a `name` in lower-case letters, digits and hyphens, and give the folder the same";
        found.add(Rule::MissingName, span, message, help);
        return;
    }
    let is_keyword =
        ["null", "true", "false", "yes", "no", "on", "off", "y", "n"].contains(&&*folder);
    let value = if folder.starts_with(char::is_alphabetic) && !is_keyword {
        folder.into_owned()
    } else {
        format!("\"{folder}\"")
    };
    let help = format!("add `name: {value}`");
    let diagnostic = found.add(Rule::MissingName, span, message, help);
    diagnostic.edits.extend(setting_name(file, &value));
}

fn setting_name(file: &FileContext, value: &str) -> Option<Edit> {
    let document = file.document;
    if let Some(field) = document.field(Key::Name) {
        if file.written(field).starts_with('#') {
            return Some(Edit::insert(field.value_span.start, format!("{value} ")));
        }
        return Some(Edit::Replace(
            field.key_span.end..field.value_span.end,
            format!(": {value}"),
        ));
    }
    let start = document.frontmatter.as_ref()?.yaml.start;
    let first_key = document
        .fields
        .first()
        .map_or(start, |field| field.key_span.start);
    let indent = &document.text[line_start(&document.text, first_key)..first_key];
    Some(Edit::insert(start, format!("{indent}name: {value}\n")))
}

fn ignored_command_name(file: &FileContext, name: &str, span: Span, found: &mut Diagnostics) {
    let real = file.input.file.name_by_path(&DEFAULT);
    let is_same = name.rsplit([':', '/']).next() == real.rsplit(':').next();
    // Claude Code takes a `SKILL.md` among commands for a skill, and reads its name.
    if is_same || name_of(file.path()) == SKILL_FILE || is_in_folder_that_reads_names(file) {
        return;
    }
    let message = format!(
        "a command is named by its path, so this is {}, not {}",
        quote(&real),
        quote(name)
    );
    let help = "remove `name`, or rename the file";
    found.add(Rule::IgnoredCommandName, span, message, help);
}

fn is_in_folder_that_reads_names(file: &FileContext) -> bool {
    let Some(path) = file.input.file.dir.relative_dir() else {
        return false;
    };
    // Copilot CLI reads names in `.claude/commands` too, but Claude Code does not.
    let first_reader = Harness::programs().find(|harness| harness.command_paths.lists(path));
    first_reader.is_some_and(|harness| harness.commands.named_by_key)
}

fn normalized(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        name.into()
    } else {
        name.nfkc().collect::<String>().into()
    }
}

/// What keeps `name` from meeting the standard, as the end of a sentence.
pub fn fault_in_name(name: &str) -> Option<String> {
    let name = normalized(name);
    let is_allowed = |c: char| c == '-' || (c.is_alphanumeric() && c.to_lowercase().eq([c]));
    let fault = match name.chars().find(|&c| !is_allowed(c)) {
        Some(c) if c.is_alphabetic() => "has upper-case letters".to_owned(),
        Some(' ') => "contains a space".to_owned(),
        Some(c) => format!("contains `{c}`"),
        None if name.chars().count() > MAX_LENGTH => format!("is over {MAX_LENGTH} characters"),
        None if name.split('-').any(str::is_empty) => {
            "has a hyphen at one end, or two in a row".to_owned()
        }
        None => return None,
    };
    Some(fault)
}
