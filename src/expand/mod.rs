//! The core of `expand`: a command or a skill, plus the typed words, becomes a message for a model.
//!
//! `placeholder/` finds what a body leaves to be filled in, `message.rs` fills it, and `shell/` runs
//! inline shell commands when that is asked for. Start reading at [`expand`].

mod attach;
mod message;
pub mod placeholder;
mod refusal;
mod request;
mod shell;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use serde_json::{Value, json};

use self::attach::{Gatherer, NamedBy};
use self::message::{Filled, Message};
use crate::bundle::{Form, has_bundled_files, mentions, typed_mentions};
use crate::catalog::{Catalog, Entry, Workspace};
use crate::document::{Document, Segments, YamlError};
use crate::error::Result;
use crate::expand::placeholder::{BodyDialect, FolderVariables, ShellCommand, Words};
use crate::gate::{Activation, Asker, Gate};
use crate::harness::Syntax;
use crate::util::{line_of, path_text, xml};

pub use self::attach::Attachment;
pub use self::refusal::Refusal;
pub use self::request::{Attach, ExpandRequest, PersonalDefaults};
pub use self::shell::{ShellMode, ShellOptions, ShellPolicy, pattern_of};

/// The message, and what a caller may want to know about it.
pub struct Expansion<'a> {
    pub entry: &'a Entry,
    /// The message, with no final newline.
    pub message: String,
    pub notes: Vec<String>,
    /// The words that were typed and are not in the message. A note names them too.
    pub left_out: Option<String>,
    pub attachments: Vec<Attachment>,
}

/// Expands one entry. It never frees the catalog, so a server must call [`expand`] instead.
pub fn run(
    workspace: &Workspace,
    request: &mut ExpandRequest,
    activation: &Activation,
) -> Result<Expansion<'static>> {
    let gate = Gate::open(workspace, request.selection(), activation).leak();
    if find(gate, request)?.file.is_trusted {
        request.accept_tools |= request.defaults.accept_tools;
        request.shell.mode = request.defaults.shell.unwrap_or(request.shell.mode);
    }
    expand(workspace, gate, request)
}

impl Expansion<'_> {
    pub fn to_json(&self) -> Value {
        let entry = self.entry;
        let attached = self.attachments.iter().map(|file| path_text(&file.path));
        json!({
            "name": entry.name,
            "kind": entry.kind,
            "scope": entry.scope,
            "trusted": entry.file.is_trusted,
            "path": entry.path_on_disk().map(path_text),
            "message": self.message,
            "grants": entry.header.allowed_tools,
            "denies": entry.header.disallowed_tools,
            "notes": self.notes,
            "attached": Vec::from_iter(attached),
            "model": entry.header.model,
            "context": entry.header.context,
        })
    }
}

/// Expands the entry that `request` names. `gate` must have been opened for the request's
/// selection.
pub fn expand<'a>(
    workspace: &Workspace,
    gate: &'a Gate,
    request: &ExpandRequest,
) -> Result<Expansion<'a>> {
    let entry = find(gate, request)?;
    let document = entry.open()?;
    let mut notes = skipped_namesakes(&gate.catalog, entry);
    notes.extend(missing_text(entry, &document));

    let dialect = dialect_of(entry, &document, request);
    let filled = fill(entry, &document, &dialect, workspace, request, &mut notes)?;
    let mut message = filled.text;
    if has_bundled_files(entry) {
        message += &format!(
            "\n\n(this {} lives in {})",
            entry.kind.as_ref(),
            path_text(entry.folder())
        );
    }
    let mut attachments = Vec::new();
    if request.attach != Attach::Nothing {
        let gatherer = gather(entry, &document, &dialect, gate, workspace, request);
        let mut unsaid = Vec::new();
        let is_asked_for = request.attach == Attach::Append;
        attachments = gatherer.finish(if is_asked_for {
            &mut notes
        } else {
            &mut unsaid
        });
    }
    if request.attach == Attach::Append {
        for attachment in &attachments {
            append_paragraph(&mut message, &attachment.as_paragraph());
        }
    }
    if let Some(input) = &request.input {
        append_paragraph(&mut message, input);
    }
    trim_newlines(&mut message);
    if request.wrap {
        let name = xml::escape(&entry.name);
        message = format!("<skill-invocation name=\"{name}\">\n{message}\n</skill-invocation>");
    }
    Ok(Expansion {
        entry,
        message,
        notes,
        left_out: filled.left_out,
        attachments,
    })
}

fn find<'a>(gate: &'a Gate, request: &ExpandRequest) -> Result<&'a Entry> {
    let found = gate.find(request.bare_name(), Asker::Person);
    // A skill's own name may start with a slash.
    if found.is_err()
        && request.name.starts_with('/')
        && let Ok(entry) = gate.find(&request.name, Asker::Person)
    {
        return Ok(entry);
    }
    found
}

/// The body with its placeholders and inline shell commands filled, and a tail for words that none took.
pub fn fill(
    entry: &Entry,
    document: &Document,
    dialect: &BodyDialect,
    workspace: &Workspace,
    request: &ExpandRequest,
    notes: &mut Vec<String>,
) -> Result<Filled> {
    let body = document.body();
    let segments = document.segments();
    let shell_commands = ShellCommand::all_in(document, &segments);
    let variables = if entry.harness.in_commands.syntax == Syntax::ClaudeCode {
        FolderVariables::of_claude_code(&entry.file, &workspace.root)
    } else if shell_commands.is_empty() {
        FolderVariables::for_text(&entry.file, &workspace.root, body)
    } else {
        FolderVariables::all(&entry.file, &workspace.root)
    };
    variables.check_size(body, entry.path())?;
    refusal::check(entry, document, &shell_commands, &variables, request)?;

    notes.extend(dialect.note.clone());
    let words = words_of(request, dialect);
    let mut message = Message::new(entry, &words, &variables, dialect);
    message.add_body(body, &segments)?;
    if request.shell.mode.runs() {
        request
            .shell
            .run_all(&shell_commands, &mut message, notes)?;
    }
    Ok(message.finish(notes))
}

/// The rules of the entry's harness, with the request's options on top.
pub fn dialect_of<'a>(
    entry: &'a Entry,
    document: &Document,
    request: &ExpandRequest,
) -> BodyDialect<'a> {
    let mut rules = entry.harness.dialect(entry.kind, entry.file.format());
    rules.in_code |= request.in_code;
    rules.missing = request.missing.unwrap_or(rules.missing);
    BodyDialect::of(&entry.file, document, &entry.header, rules)
}

fn words_of(request: &ExpandRequest, dialect: &BodyDialect) -> Words {
    // With several arguments the caller's shell has split the line. Only one is a line as typed.
    let is_split_already = dialect.rules.adapts_to_body && request.words.len() > 1;
    if request.keep_words || is_split_already {
        Words::kept(&request.words)
    } else {
        Words::split(&request.words, dialect.rules.syntax)
    }
}

/// Looks up the files that the body names, and then those that were typed.
fn gather<'a>(
    entry: &'a Entry,
    document: &Document,
    dialect: &BodyDialect,
    gate: &'a Gate,
    workspace: &'a Workspace,
    request: &ExpandRequest,
) -> Gatherer<'a> {
    let variables = FolderVariables::for_text(&entry.file, &workspace.root, document.body());

    let words = words_of(request, dialect);
    let mut gatherer = Gatherer::new(entry, gate, workspace);
    let mut seen = HashSet::new();
    for mention in mentions(document) {
        if !seen.insert((mention.form, mention.written)) {
            continue;
        }
        let mut text = variables.fill(mention.written);
        // `@$1` names whichever file was typed. It is still the body that asks for it.
        if mention.form == Form::At {
            let mut message = Message::new(entry, &words, &variables, dialect);
            if message
                .add_body(mention.written, &Segments::of(mention.written))
                .is_ok()
            {
                text = message.into_text();
            }
        }
        gatherer.add(&mention, &text, NamedBy::Body);
    }
    for mention in request.words.iter().flat_map(|word| typed_mentions(word)) {
        gatherer.add(&mention, mention.written, NamedBy::Person);
    }
    gatherer
}

fn append_paragraph(message: &mut String, paragraph: &str) {
    trim_newlines(message);
    if !message.is_empty() {
        message.push_str("\n\n");
    }
    message.push_str(paragraph);
}

fn trim_newlines(message: &mut String) {
    message.truncate(message.trim_end_matches('\n').len());
}

/// A note for each file that would have won the name.
fn skipped_namesakes(catalog: &Catalog, entry: &Entry) -> Vec<String> {
    let mut notes = Vec::new();
    for (other, reason) in catalog.skipped() {
        if other.name == entry.name && other.precedence() <= entry.precedence() {
            let used = path_text(entry.path());
            let shown = path_text(other.path());
            notes.push(format!("using {used}, since {shown} was skipped: {reason}"));
        }
    }
    notes
}

/// A note, if the message lacks what a person would expect of the file.
fn missing_text(entry: &Entry, document: &Document) -> Option<String> {
    let path = path_text(entry.path());
    if let Some(YamlError::Invalid { span, .. }) = document.faults.first()
        && document.fields.is_empty()
        && span.start < document.body_span().start
    {
        let line = line_of(&document.text, span.start);
        return Some(format!(
            "{path}:{line}: the text between the `---` lines counts as frontmatter, and is left out"
        ));
    }
    let is_empty = document.body().trim().is_empty();
    is_empty.then(|| format!("{path} has no body"))
}
