//! A command or skill plus arguments becomes the user's message.

mod attach;
mod message;
mod refusal;
mod request;
mod shell;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use self::attach::{Gatherer, NamedBy};
use self::message::{Filled, Message};
use crate::bundle::{Form, mentions, typed_mentions};
use crate::catalog::{Catalog, Entry, Workspace, has_sidecars};
use crate::document::segments::Segments;
use crate::document::{Document, YamlError};
use crate::gate::{Asker, Gate};
use crate::harness::{Dialect, Reading};
use crate::placeholder::{Directive, FolderVariables, Words};
use crate::util::{Result, line_of, xml};

pub use self::attach::Attachment;
pub use self::refusal::Refusal;
pub use self::request::{Attach, Request};
pub use self::shell::{Cover, Mode, Shell, pattern_of, shell_among};

/// The message, and what a caller may want to know about it.
pub struct Expansion<'a> {
    pub entry: &'a Entry,
    /// With no final newline.
    pub message: String,
    pub notes: Vec<String>,
    /// The words that were typed and are not in the message. A note names them too.
    pub left_out: Option<String>,
    pub attachments: Vec<Attachment>,
}

/// `gate` is opened for the request's selection.
pub fn expand<'a>(
    workspace: &Workspace,
    gate: &'a Gate,
    request: &Request,
) -> Result<Expansion<'a>> {
    let entry = find(gate, request)?;
    let document = entry.open()?;
    let mut notes = skipped_rivals(&gate.catalog, entry);
    notes.extend(missing_text(entry, &document));

    let filled = fill(entry, &document, workspace, request, &mut notes)?;
    let mut message = filled.text;
    if has_sidecars(entry) {
        message += &format!(
            "\n\n(this {} lives in {})",
            entry.kind.as_ref(),
            entry.folder().display()
        );
    }
    let attachments = match request.attach {
        Attach::Nothing => Vec::new(),
        Attach::FindOnly => gather(entry, &document, workspace, request).finish(&mut Vec::new()),
        Attach::Append => gather(entry, &document, workspace, request).finish(&mut notes),
    };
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

fn find<'a>(gate: &'a Gate, request: &Request) -> Result<&'a Entry> {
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

/// The body with its placeholders and directives filled, and a tail for words that none took.
pub fn fill(
    entry: &Entry,
    document: &Document,
    workspace: &Workspace,
    request: &Request,
    notes: &mut Vec<String>,
) -> Result<Filled> {
    let body = document.body();
    let segments = document.segments();
    let directives = Directive::all_in(document, &segments);
    let variables = if entry.reading == Reading::ClaudeCode {
        FolderVariables::of_claude_code(&entry.file, &workspace.root)
    } else if directives.is_empty() {
        FolderVariables::for_text(&entry.file, &workspace.root, body)
    } else {
        FolderVariables::all(&entry.file, &workspace.root)
    };
    variables.check_size(body, entry.path())?;
    refusal::check(entry, document, &directives, &variables, request)?;

    let dialect = dialect_of(entry, workspace, request);
    let words = words_of(request, dialect);
    let mut message = Message::new(entry, &words, &variables, dialect);
    message.add_body(body, &segments)?;
    if request.shell.mode.runs() {
        request.shell.run_all(&directives, &mut message, notes)?;
    }
    Ok(message.finish(notes))
}

fn dialect_of(entry: &Entry, workspace: &Workspace, request: &Request) -> Dialect {
    let mut dialect = workspace.harness.dialect(entry.kind, entry.file.format());
    dialect.in_code |= request.in_code;
    dialect.missing = request.missing.unwrap_or(dialect.missing);
    dialect
}

fn words_of(request: &Request, dialect: Dialect) -> Words {
    if request.keep_words {
        Words::kept(&request.words)
    } else {
        Words::split(&request.words, dialect.syntax)
    }
}

/// Looks up the files that the body names, and then those that were typed.
fn gather<'a>(
    entry: &'a Entry,
    document: &Document,
    workspace: &'a Workspace,
    request: &Request,
) -> Gatherer<'a> {
    let variables = FolderVariables::for_text(&entry.file, &workspace.root, document.body());
    let dialect = dialect_of(entry, workspace, request);
    let words = words_of(request, dialect);
    let mut gatherer = Gatherer::new(entry, workspace);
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
fn skipped_rivals(catalog: &Catalog, entry: &Entry) -> Vec<String> {
    let mut notes = Vec::new();
    for (other, reason) in catalog.skipped() {
        if other.name == entry.name && catalog.precedence(other) <= catalog.precedence(entry) {
            let used = entry.path().display();
            notes.push(format!(
                "using {used}, since {} was skipped: {reason}",
                other.path().display()
            ));
        }
    }
    notes
}

/// A note, if the message lacks what a person would expect of the file.
fn missing_text(entry: &Entry, document: &Document) -> Option<String> {
    let path = entry.path().display();
    if let Some(YamlError::Invalid { span, .. }) = document.faults.first()
        && document.fields.is_empty()
        && span.start < document.body_span().start
    {
        let line = line_of(&document.text, span.start);
        return Some(format!(
            "{path}:{line}: the text between the `---` lines counts as frontmatter, and is left out"
        ));
    }
    document
        .body()
        .trim()
        .is_empty()
        .then(|| format!("{path} has no body"))
}
