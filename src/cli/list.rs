//! `skills list`.

use std::borrow::Cow;
use std::io::{IsTerminal, Write};

use owo_colors::{OwoColorize, Style};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::globals::{Gating, Globals};
use super::table::{cell, fit, pad, terminal_width, wrap};
use super::{Console, OTHER_FOLDERS, Status};
use crate::catalog::{BOTH, Catalog, Scope, Workspace};
use crate::document::{Argument, Node};
use crate::error::Result;
use crate::harness::Kind;
use crate::listing::{self, Filter, Row};
use crate::text::{collapse, printable};

const EXAMPLES: &str = "Examples:
  skills list                         Everything that is installed
  skills list sql --kind skill        Skills whose name or description holds \"sql\"
  skills list --all --harness codex   What Codex loads, and why it drops the rest";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Keep only entries whose name or description holds WORD, in any case
    word: Option<String>,
    /// Keep only this kind
    #[arg(long)]
    kind: Option<Kind>,
    /// Show skipped and shadowed files too, with the reason
    #[arg(long)]
    all: bool,
    /// How to print them [default: table on a terminal, else tsv]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    gating: Gating,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Tsv,
    Names,
    Json,
}

impl Args {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Status> {
        let (workspace, play) = (
            globals.workspace()?,
            self.gating.play(globals.conversation()?.as_ref())?,
        );
        let kinds = self.kind.as_ref().map_or(BOTH, std::slice::from_ref);
        let catalog = console
            .with_progress(|| Catalog::discover(&workspace, kinds))
            .keep();
        let rows = listing::rows(
            &workspace,
            catalog,
            &play,
            &Filter {
                word: self.word.as_deref(),
                all: self.all,
            },
        );
        let format = self.format.unwrap_or(if std::io::stdout().is_terminal() {
            Format::Table
        } else {
            Format::Tsv
        });
        match format {
            Format::Table => console.print_styled(&table(&rows, &workspace, terminal_width())),
            Format::Tsv => console.write(|out| tsv(out, &rows)),
            Format::Names => console.write(|out| {
                rows.iter()
                    .try_for_each(|row| writeln!(out, "{}", cell(&row.entry.name)))
            }),
            Format::Json => console.json(Listing {
                root: workspace.root.to_string_lossy(),
                entries: &rows,
            }),
        }?;
        if !self.all {
            console.report_left_out(&workspace, catalog);
        } else if matches!(format, Format::Tsv) {
            // This format has no column for the reasons.
            let left_out = rows.iter().filter(|row| !row.entry.is_loaded());
            left_out.for_each(|row| console.note(why_left_out(row, &workspace)));
        }
        if catalog
            .entries
            .iter()
            .all(|entry| entry.scope == Scope::Builtin)
        {
            // Scripts get silence; a person gets told where to put things.
            if matches!(format, Format::Table) || std::io::stderr().is_terminal() {
                console.note_with(
                    "nothing is installed; looked in",
                    &where_it_looked(&workspace, kinds),
                );
            }
        }
        Ok(Status::Done)
    }
}

fn where_it_looked(workspace: &Workspace, kinds: &[Kind]) -> Vec<String> {
    // Folders that differ only in the harness's name are written once, with braces.
    let mut groups: Vec<(String, Vec<String>, String)> = Vec::new();
    for place in kinds.iter().rev().flat_map(|&kind| workspace.places(kind)) {
        let shown = workspace.show(&place.path);
        let (above, last) = shown
            .rsplit_once('/')
            .map_or(("", &*shown), |(above, _)| shown.split_at(above.len()));
        let (base, middle) = above.split_at(above.rfind("/.").map_or(0, |slash| slash + 1));
        match groups
            .iter_mut()
            .find(|group| (&*group.0, &*group.2) == (base, last) && group.1.len() < 4)
        {
            Some(group) => group.1.push(middle.to_owned()),
            None => groups.push((base.to_owned(), vec![middle.to_owned()], last.to_owned())),
        }
    }
    let braced = |(base, middles, last): (String, Vec<String>, String)| match &middles[..] {
        [only] => format!("{base}{only}{last}"),
        _ => format!("{base}{{{}}}{last}", middles.join(",")),
    };
    groups
        .into_iter()
        .map(braced)
        .chain([OTHER_FOLDERS.to_owned()])
        .collect()
}

fn why_left_out(row: &Row, workspace: &Workspace) -> String {
    format!(
        "{}: {}",
        workspace.show(row.entry.path()),
        row.reason.as_deref().unwrap_or_default()
    )
}

fn tsv(out: &mut dyn Write, rows: &[Row]) -> std::io::Result<()> {
    let mut line = String::new();
    rows.iter().try_for_each(|Row { entry, status, .. }| {
        line.clear();
        line += &printable(&collapse(&entry.name));
        line.extend([
            "\t",
            entry.kind.as_str(),
            "\t",
            entry.scope.as_str(),
            "\t",
            status.as_str(),
        ]);
        for text in [entry.header.argument_hint.as_deref(), entry.description()] {
            line.extend(["\t", &printable(&collapse(text.unwrap_or_default()))]);
        }
        line.push('\n');
        out.write_all(line.as_bytes())
    })
}

fn table(rows: &[Row], workspace: &Workspace, width: usize) -> String {
    let name = |row: &Row| match &row.entry.header.argument_hint {
        Some(hint) if width >= 100 => cell(&format!("{} {hint}", row.entry.name)),
        _ => cell(&row.entry.name),
    };
    let widest = |of: &dyn Fn(&Row) -> usize| rows.iter().map(of).max().unwrap_or_default();
    let for_name = widest(&|row| cell(&row.entry.name).width())
        .min(width * 2 / 5)
        .max(widest(&|row| name(row).width()).min(width / 4));
    let for_kind = widest(&|row| row.entry.kind.as_str().len());
    let for_status = widest(&|row| row.status.as_str().len());
    let left = width.saturating_sub(for_name + for_kind + for_status + 8);
    let mut table = String::new();
    for group in rows.chunk_by(|a, b| a.entry.scope == b.entry.scope) {
        table += &format!(
            "{}{}\n",
            if table.is_empty() { "" } else { "\n" },
            group[0].entry.scope.as_str().bold().underline()
        );
        for row in group {
            let (entry, label) = (row.entry, pad(&name(row), for_name));
            let (own, hint) = label.split_at(label.floor_char_boundary(cell(&entry.name).len()));
            let style = match row.status {
                listing::Status::Ready => Style::new().green(),
                listing::Status::Skipped => Style::new().red(),
                listing::Status::Refused | listing::Status::Shadowed => Style::new().yellow(),
                listing::Status::Manual | listing::Status::Gated => Style::new().cyan(),
            };
            let (kind, status) = (
                pad(entry.kind.as_str(), for_kind),
                pad(row.status.as_str(), for_status),
            );
            let about = fit(
                &cell(entry.header.description.as_deref().unwrap_or_default()),
                left,
            );
            table += format!(
                "  {}{}  {}  {}  {about}",
                own.bold(),
                hint.dimmed(),
                kind.dimmed(),
                status.style(style)
            )
            .trim_end();
            table.push('\n');
            if !entry.is_loaded() {
                table += &wrap(
                    &format!("    {}", cell(&why_left_out(row, workspace))),
                    width,
                    "    ",
                );
            }
        }
    }
    table
}

#[derive(Serialize)]
struct Listing<'a> {
    root: Cow<'a, str>,
    #[serde(serialize_with = "each_entry")]
    entries: &'a [Row<'a>],
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    kind: Kind,
    scope: Scope,
    status: listing::Status,
    reason: Option<&'a str>,
    path: Option<Cow<'a, str>>,
    trusted: bool,
    description: Option<&'a str>,
    when_to_use: Option<&'a str>,
    paths: &'a [String],
    argument_hint: Option<&'a str>,
    arguments: &'a [Argument],
    allowed_tools: &'a [String],
    model_invocable: bool,
    user_invocable: bool,
    model: Option<&'a str>,
    context: Option<&'a str>,
    license: Option<&'a str>,
    compatibility: Option<&'a str>,
    metadata: Option<&'a Node>,
}

fn each_entry<S: serde::Serializer>(rows: &[Row], out: S) -> std::result::Result<S::Ok, S::Error> {
    out.collect_seq(rows.iter().map(|row| {
        let (entry, header) = (row.entry, &row.entry.header);
        Listed {
            name: &entry.name,
            kind: entry.kind,
            scope: entry.scope,
            status: row.status,
            reason: row.reason.as_deref(),
            path: entry.file().map(|path| path.to_string_lossy()),
            trusted: entry.trusted,
            description: entry.description(),
            when_to_use: header.when_to_use.as_deref(),
            paths: &header.paths,
            argument_hint: header.argument_hint.as_deref(),
            arguments: &header.arguments,
            allowed_tools: &header.allowed_tools,
            model_invocable: row.model_invocable,
            user_invocable: entry.kind == Kind::Command || !header.model_only,
            model: header.model.as_deref(),
            context: header.context.as_deref(),
            license: header.license.as_deref(),
            compatibility: header.compatibility.as_deref(),
            metadata: header.metadata.as_deref(),
        }
    }))
}
