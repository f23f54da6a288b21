//! A command or skill plus arguments becomes the user's message.

mod directive;
mod message;
mod placeholder;
mod quoting;
mod refusal;
mod request;
mod shell;
#[cfg(test)]
mod tests;
mod words;

pub use self::directive::Directive;
pub use self::placeholder::{Placeholder, Scanner, Slot, ends_word};
pub use self::refusal::Refusal;
pub use self::request::Request;
pub use self::shell::{Cover, Mode, Shell, pattern_of};

use self::message::Message;
use self::words::Words;
use crate::catalog::{Catalog, Entry, Workspace, has_sidecars};

use crate::document::{Document, Fault};
use crate::error::Result;
use crate::gate::{Asker, Gate};
use crate::text::line_of;
use crate::variables::FolderVariables;
use crate::xml;

pub struct Expansion<'a> {
    pub entry: &'a Entry,
    /// With no final newline.
    pub message: String,
    pub notes: Vec<String>,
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

    let mut message = fill(entry, &document, workspace, request, &mut notes)?;
    if has_sidecars(entry) {
        message += &format!(
            "\n\n(this {} lives in {})",
            entry.kind.as_str(),
            entry.folder().display()
        );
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
) -> Result<String> {
    let body = document.body();
    let segments = document.segments();
    let directives = Directive::all_in(document, &segments);
    let variables = if directives.is_empty() {
        FolderVariables::for_text(&entry.file, &workspace.root, body)
    } else {
        FolderVariables::all(&entry.file, &workspace.root)
    };
    variables.check_size(body, entry.path())?;
    refusal::check(entry, document, &directives, &variables, request)?;

    let mut dialect = workspace.harness.dialect(entry.kind, document.format);
    dialect.in_code |= request.in_code;
    dialect.missing = request.missing.unwrap_or(dialect.missing);
    let words = if request.keep_words {
        Words::kept(&request.words)
    } else {
        Words::split(&request.words, dialect)
    };
    let mut message = Message::new(entry, &words, &variables, dialect);
    message.add_body(body, &segments)?;
    if request.shell.mode.runs() {
        request.shell.run_all(&directives, &mut message, notes)?;
    }
    Ok(message.finish(notes))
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
    if let Some(Fault::Invalid { span, .. }) = document.faults.first()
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
        .is_empty()
        .then(|| format!("{path} has no body"))
}
