//! The core of `list`, and of `search` and `show`: the catalog as a person sees it, with each entry's
//! status and the reason for it.
//!
//! Start reading at [`list_entries`]. `table.rs`, `plain.rs` and `json.rs` print its rows.

mod json;
mod plain;

mod show;
mod table;

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use crate::catalog::search::rank;
use crate::catalog::{Catalog, Entry, Extent, Scope, Verdict, Workspace};
use crate::document::Kind;
use crate::expand::Refusal;
use crate::gate::{Activation, Asker, Gate};
use crate::sync;
use crate::util::{
    Remark, clip, collapse, first_few, folder_of, parallel, path_text, relative, shell_word,
};

pub use self::json::ListJson;
pub use self::plain::{write_names, write_tsv};
pub use self::show::{ShowPart, show};
pub use self::table::{table, why_left_out};

/// What keeps an entry from simply being used, if anything does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::AsRefStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Skipped,
    Disabled,
    Shadowed,
    Refused,
    Manual,
    Gated,
    Ready,
}

/// One line of the list.
pub struct Row<'a> {
    pub entry: &'a Entry,
    pub status: Status,
    /// The reason for the status, or `None` if the entry is ready.
    pub reason: Option<String>,
    /// How well it fits, if it was searched for.
    pub score: Option<f64>,
}

/// What `list` or `search` is asked for.
pub struct ListRequest<'a> {
    pub kind: Option<Kind>,
    pub activation: Activation,
    /// For `list`, text that the name or description must contain. For `search`, the request.
    pub text: Option<&'a str>,
    /// Keep skipped, disabled and shadowed entries.
    pub all: bool,
}

/// The rows, and what there is to say about them.
pub struct Listing {
    pub rows: Vec<Row<'static>>,
    pub remarks: Vec<Remark>,
}

pub fn list_entries(workspace: &Workspace, request: &ListRequest) -> Listing {
    let gate = Gate::open(workspace, request.kind.into(), &request.activation).leak();
    let catalog = &gate.catalog;
    let word = request.text.map(|word| collapse(word).to_lowercase());
    let is_wanted = |entry: &&Entry| {
        (request.all || entry.is_loaded()) && word.as_ref().is_none_or(|word| mentions(entry, word))
    };
    let rows = parallel::map(
        catalog.entries.iter().filter(is_wanted).collect(),
        |entry| Row::of(entry, gate),
    );
    let mut remarks = if request.all {
        Vec::new()
    } else {
        catalog.left_out(workspace)
    };
    remarks.extend(sync::outdated_warnings(workspace, &catalog.dirs));
    remarks.extend(paths_with_no_entry(workspace, catalog));
    if let Some(remark) = suggest_from(workspace, gate) {
        remarks.push(remark);
    } else if let Some(word) = request.text.filter(|_| rows.is_empty()).map(shell_word) {
        remarks.push(
            Remark::note(format!("no name or description contains {word}"))
                .with(format!("`skills search {word}` looks in their bodies too")),
        );
    } else if catalog
        .entries
        .iter()
        .all(|entry| entry.scope == Scope::Builtin)
        && workspace.options.from.is_empty()
    {
        let folders = catalog.dirs.iter().map(|dir| workspace.show(&dir.folder));
        let named = first_few(folders, usize::MAX);
        let hint = Remark::hint(format!("nothing is installed in {named}"));
        remarks.push(hint.with("for any other folder, pass `--from PATH`"));
    }
    Listing { rows, remarks }
}

/// The `limit` rows that best fit the request, best first. By [`Extent::Header`], only what a model sees before it loads a skill counts.
pub fn search(
    workspace: &Workspace,
    request: &ListRequest,
    limit: usize,
    extent: Extent,
) -> Listing {
    let gate = Gate::open(workspace, request.kind.into(), &request.activation).leak();
    let mut hits = rank(
        gate.catalog
            .loaded()
            .filter(|it| extent == Extent::Whole || it.is_for_model()),
        request.text.unwrap_or_default(),
        extent,
    );
    hits.truncate(limit);
    let rows = parallel::map(hits, |hit| Row {
        score: Some(hit.score),
        ..Row::of(hit.entry, gate)
    });
    let mut remarks = gate.catalog.left_out(workspace);
    if rows.is_empty() {
        remarks.push(Remark::note("no entry has any of those words"));
        remarks.extend(suggest_from(workspace, gate));
        remarks.extend(paths_with_no_entry(workspace, &gate.catalog));
    }
    Listing { rows, remarks }
}

/// A note for each path of `--from` that gave nothing. Only its name tells a folder of commands
/// from one of other Markdown, so the person has to say.
fn paths_with_no_entry(workspace: &Workspace, catalog: &Catalog) -> Vec<Remark> {
    let mut notes = Vec::new();
    for path in &workspace.options.from {
        if catalog.entries.iter().any(|it| it.path().starts_with(path)) {
            continue;
        }
        let folder = if path.is_dir() { path } else { folder_of(path) };
        let folder = relative(workspace.cwd(), folder);
        let word = shell_word(&folder);
        let help = format!("for a plain folder of commands, pass `--commands-dir {word}`");
        let what = match catalog.kinds {
            [kind] => kind.as_ref(),
            _ => "skill or command",
        };
        notes.push(Remark::note(format!("found no {what} in {}", workspace.show(path))).with(help));
    }
    notes
}

fn suggest_from(workspace: &Workspace, gate: &Gate) -> Option<Remark> {
    if gate.active().any(|entry| entry.scope == Scope::Project) {
        return None;
    }
    Gate::suggest_from(workspace)
}

/// The names that `asker` could give, each with its description. A plugin's entry is offered by its
/// bare name too, where that is enough to find it.
pub fn completions(
    workspace: &Workspace,
    request: &ListRequest,
    asker: Asker,
) -> Vec<(String, String)> {
    let gate = Gate::open(workspace, request.kind.into(), &request.activation);
    let may_ask = |entry: &&Entry| match asker {
        Asker::Person => request.all || entry.is_user_invocable(),
        Asker::Model => entry.is_for_model(),
    };
    let entries: Vec<&Entry> = gate.active().filter(may_ask).collect();
    let mut owners: HashMap<&str, HashSet<&str>> = HashMap::new();
    for entry in &entries {
        let owners_of_name = owners.entry(entry.bare_name()).or_default();
        owners_of_name.insert(&entry.name);
    }
    let mut offers = Vec::new();
    for entry in entries {
        let description = entry.header.description.as_deref().unwrap_or_default();
        offers.push((entry.name.clone(), description.to_owned()));
        let bare = entry.bare_name();
        if bare != entry.name && owners[bare].len() == 1 {
            offers.push((bare.to_owned(), description.to_owned()));
        }
    }
    offers
}

/// What to show a person. A command with no description goes by its first line of text.
pub fn summary(entry: &Entry) -> String {
    if let Some(description) = &entry.header.description {
        return description.to_string();
    }
    if entry.kind == Kind::Skill || entry.is_skipped() {
        return String::new();
    }
    let Ok(document) = entry.open() else {
        return String::new();
    };
    let lines = document.body().lines();
    let mut texts = lines.map(|line| line.trim_start_matches(['#', ' ']));
    let first =
        texts.find(|text| text.contains(char::is_alphanumeric) && !text.starts_with("<!--"));
    clip(first.unwrap_or_default(), 1000).into_owned()
}

fn mentions(entry: &Entry, lower_case_word: &str) -> bool {
    let texts = [entry.name.as_str(), entry.description().unwrap_or_default()];
    texts
        .iter()
        .any(|text| collapse(text).to_lowercase().contains(lower_case_word))
}

impl<'a> Row<'a> {
    pub fn of(entry: &'a Entry, gate: &Gate) -> Self {
        let (status, reason) = match obstacle(entry, gate) {
            Some((status, reason)) => (status, Some(reason)),
            None => (Status::Ready, None),
        };
        Self {
            entry,
            status,
            reason,
            score: None,
        }
    }
}

/// The status and its reason, unless the entry is ready.
fn obstacle(entry: &Entry, gate: &Gate) -> Option<(Status, String)> {
    match &entry.verdict {
        Verdict::Skipped(reason) | Verdict::NotSearched(reason) => {
            return Some((Status::Skipped, reason.to_string()));
        }
        Verdict::Shadowed { by, .. } => {
            return Some((
                Status::Shadowed,
                format!("shadowed by {}", path_text(by.path())),
            ));
        }
        Verdict::Disabled(reason) => return Some((Status::Disabled, reason.to_string())),
        Verdict::Loads | Verdict::LoadsWithoutFrontmatter(_) | Verdict::Unknown(_) => {}
    }
    if let Some(refusal) = Refusal::of_listed(entry) {
        Some((Status::Refused, refusal.to_string()))
    } else if entry.kind == Kind::Skill && entry.header.manual {
        Some((Status::Manual, "only a person may invoke it".to_owned()))
    } else if gate.withholds(entry) {
        Some((
            Status::Gated,
            format!("waits for {}", entry.header.paths.join(", ")),
        ))
    } else {
        None
    }
}
