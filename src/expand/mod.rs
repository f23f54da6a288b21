//! A command or skill plus arguments becomes the user's message.

mod folders;
pub mod placeholder;
mod refusal;
pub mod shell;
mod substitute;
#[cfg(test)]
mod tests;
pub mod words;

pub use folders::Folders;
pub use refusal::{in_brief as refusal_in_brief, restriction};

use self::shell::{Directive, Mode, Shell};
use self::substitute::Draft;
use self::words::Words;
use crate::catalog::{BOTH, Catalog, Entry, Standing, Workspace, has_sidecars};
use crate::document::segments::Segments;
use crate::document::{Document, Fault};
use crate::error::Result;
use crate::gate::{Gate, Play};
use crate::harness::{Dialect, Kind, Missing};
use crate::prompt::attribute;
use crate::text::line_of;

#[derive(Debug, Default)]
pub struct Request {
    pub name: String,
    pub words: Vec<String>,
    pub kind: Option<Kind>,
    pub keep_words: bool,
    pub in_code: bool,
    pub missing: Option<Missing>,
    pub accept_tools: bool,
    pub shell: Shell,
    /// Appended last, unscanned.
    pub input: Option<String>,
    pub wrap: bool,
}

pub struct Expansion {
    /// With no final newline.
    pub message: String,
    pub notes: Vec<String>,
}

/// The part of the catalog that decides what `request` names. For a command that is one file,
/// however much else is installed.
pub fn catalog_for(workspace: &Workspace, request: &Request) -> Catalog {
    let name = bare_name(request);
    let commands_first = request
        .kind
        .map_or(!workspace.harness.commands.after_skills, |kind| {
            kind == Kind::Command
        });
    let commands = commands_first.then(|| Catalog::commands_named(workspace, name));
    commands
        .filter(|found| found.loaded().any(|entry| entry.name == name))
        .unwrap_or_else(|| {
            Catalog::discover(
                workspace,
                request.kind.as_ref().map_or(BOTH, std::slice::from_ref),
            )
        })
}

pub fn expand<'a>(
    workspace: &Workspace,
    catalog: &'a Catalog,
    play: &'a Play,
    request: &Request,
) -> Result<(&'a Entry, Expansion)> {
    let what = request.kind.map_or("command or skill", Kind::as_str);
    let entry = Gate::new(workspace, catalog, play).find(bare_name(request), what, |_| true)?;
    let document = entry.open()?;
    let body = &document.text[document.body_span()];
    let segments = Segments::of(body);
    let folders = Folders::of(entry, workspace);
    folders.check_size(body, entry.path())?;
    let directives = Directive::all_in(&document, &segments);
    refusal::check(entry, &document, &directives, &folders, request)?;

    let dialect = workspace.harness.dialect(entry.kind);
    let missing = request.missing.unwrap_or(dialect.missing);
    let dialect = Dialect {
        in_code: dialect.in_code || request.in_code,
        missing,
        ..dialect
    };
    let words = Words::new(&request.words, request.keep_words, dialect.quotes);
    let mut draft = Draft::new(entry, body, &segments, &words, &folders, dialect)?;
    let mut notes = reading_notes(catalog, entry, &document);
    if matches!(request.shell.mode, Mode::Run | Mode::Try) {
        request
            .shell
            .fill(&mut draft, entry, &directives, &folders, &mut notes)?;
    }
    let mut message = draft.finish(&mut notes);

    if entry.file().is_some() && has_sidecars(entry, workspace.harness) {
        message += &format!(
            "\n\n(this {} lives in {})",
            entry.kind.as_str(),
            entry.folder().display()
        );
    }
    if let Some(input) = request.input.as_deref().filter(|input| !input.is_empty()) {
        trim_newlines(&mut message);
        message.extend([if message.is_empty() { "" } else { "\n\n" }, input]);
    }
    trim_newlines(&mut message);
    if request.wrap {
        message = format!(
            "<skill-invocation name=\"{}\">\n{message}\n</skill-invocation>",
            attribute(&entry.name)
        );
    }
    Ok((entry, Expansion { message, notes }))
}

fn bare_name(request: &Request) -> &str {
    request.name.strip_prefix('/').unwrap_or(&request.name)
}

fn trim_newlines(message: &mut String) {
    message.truncate(message.trim_end_matches('\n').len());
}

/// What a person might otherwise expect to find in the message.
fn reading_notes(catalog: &Catalog, entry: &Entry, document: &Document) -> Vec<String> {
    let outranks = |other: &Entry| (other.kind, other.rank) <= (entry.kind, entry.rank);
    let passed_over = catalog
        .entries
        .iter()
        .filter(|other| other.name == entry.name && outranks(other));
    let mut notes: Vec<String> = passed_over
        .filter_map(|other| match &other.standing {
            Standing::Skipped(why) => Some(format!(
                "using {}, since {} was skipped: {why}",
                entry.path().display(),
                other.path().display()
            )),
            _ => None,
        })
        .collect();
    if let Some(Fault::Invalid { span, .. }) = document
        .faults
        .first()
        .filter(|_| document.fields.is_empty())
    {
        let (path, line) = (entry.path().display(), line_of(&document.text, span.start));
        notes.push(format!(
            "{path}:{line}: the text between the `---` lines counts as frontmatter, and is left out"
        ));
    }
    notes
}
