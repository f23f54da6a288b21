//! `skills validate`.

use std::path::PathBuf;

use serde::Serialize;

use super::globals::Globals;
use super::{Console, Status};
use crate::catalog::{BOTH, Workspace};
use crate::error::Result;
use crate::harness::Kind;
use crate::lint::{self, Action, Finding, Report, Rule, Settings, Target, Written, report};
use crate::text::count;

const EXAMPLES: &str = "Examples:
  skills validate                           Check the whole project
  skills validate --fix .claude             Mend what can safely be mended there
  skills validate --strict --format github  In GitHub Actions
  skills validate --explain broken-link     What a rule is for";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files, skills, folders of skills, plugins or repositories [default: the project]
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// What the PATHs hold, where their names do not show it
    #[arg(long)]
    kind: Option<Kind>,
    /// How to print the findings
    #[arg(long, default_value = "text")]
    format: Format,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Show notes too
    #[arg(long)]
    notes: bool,
    /// Add what that harness would drop or ignore, or with spec what the standard forbids; repeatable
    #[arg(long, value_name = "NAME", value_parser = clap::builder::PossibleValuesParser::new(lint::targets()))]
    target: Vec<String>,
    /// Apply the safe fixes, and report what is left
    #[arg(long)]
    fix: bool,
    /// Print the fixes as a unified diff, and write nothing
    #[arg(long, conflicts_with = "fix")]
    diff: bool,
    /// Turn a rule off; repeatable
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub ignore: Vec<String>,
    /// Pass over the files and folders that match; repeatable
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Leave .skills.toml unread
    #[arg(long)]
    no_config: bool,
    /// Print a rule's page, or the table of all rules
    #[arg(long, value_name = "RULE")]
    pub explain: Option<Option<String>>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Concise,
    Json,
    Github,
    Sarif,
}

#[derive(Serialize)]
struct Json<'a> {
    files: usize,
    findings: &'a [Finding],
}

impl Args {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Status> {
        if let Some(rule) = &self.explain {
            let page = rule
                .as_deref()
                .map(Rule::named)
                .transpose()?
                .map(Rule::explain);
            return console
                .print(&page.unwrap_or_else(|| Rule::table(str::to_owned)))
                .map(|()| Status::Done);
        }
        let workspace = globals.workspace()?;
        let targets = self.targets(&workspace);
        let (ignore, exclude, target) = (self.ignore, self.exclude, self.target);
        let written = Written {
            ignore,
            exclude,
            target,
            strict: self.strict,
            ..Written::default()
        };
        let settings = Settings::new(&workspace, &written, !self.no_config, self.notes)?;
        let action = match (self.fix, self.diff) {
            (true, _) => Action::Fix,
            (_, true) => Action::Diff,
            _ => Action::Report,
        };
        let report =
            console.with_progress(|| lint::validate(&workspace, &settings, &targets, action))?;
        if report.files == 0 {
            console
                .note("none of these files is a skill or a command; `--kind` says what they hold");
        }
        if action == Action::Diff {
            console.print(
                &report
                    .fixes
                    .iter()
                    .map(|(_, diff)| diff.as_str())
                    .collect::<String>(),
            )?;
            return Ok(if report.fixes.is_empty() {
                Status::Done
            } else {
                Status::No
            });
        }
        print(&report, self.format, &workspace, console)?;
        if !report.fixes.is_empty() {
            console.note(format!("fixed {}", count(report.fixes.len(), "file")));
        }
        let failure = report
            .failures
            .iter()
            .map(|failure| console.fail(failure))
            .max_by_key(|&status| status as u8);
        Ok(failure.unwrap_or(if report.passes(&settings) {
            Status::Done
        } else {
            Status::No
        }))
    }

    /// The PATHs, and any folders that the global options narrow the search to.
    fn targets(&self, workspace: &Workspace) -> Vec<Target> {
        let named = self.paths.iter().map(|path| Target {
            path: path.clone(),
            kind: self.kind,
        });
        let places = BOTH
            .iter()
            .filter(|_| workspace.is_narrowed())
            .flat_map(|&kind| workspace.places(kind));
        let narrowed = places
            .filter(|place| place.path.is_dir())
            .map(|place| Target {
                path: place.path,
                kind: Some(place.kind),
            });
        let mut targets: Vec<Target> = named.chain(narrowed).collect();
        if targets.is_empty() {
            let bases = workspace.choices.bases.iter().cloned().chain(
                self.kind
                    .filter(|_| !workspace.is_narrowed())
                    .map(|_| ".".into()),
            );
            targets.extend(bases.map(|path| Target {
                path,
                kind: self.kind,
            }));
        }
        targets
    }
}

fn print(report: &Report, format: Format, workspace: &Workspace, console: &Console) -> Result<()> {
    match format {
        Format::Text if report.findings.is_empty() => {
            console.aside(|| (report.files > 0).then(|| report::summary(report)));
            Ok(())
        }
        Format::Text => console
            .write(|out| out.write_all(report::text(report, console.is_colourful()).as_bytes())),
        Format::Concise => console.print(&report::concise(report)),
        Format::Json => console.json(Json {
            files: report.files,
            findings: &report.findings,
        }),
        Format::Github => console.print(&report::github(report, workspace.cwd())),
        Format::Sarif => {
            console.write(|out| writeln!(out, "{}", report::sarif(report, workspace.cwd())))
        }
    }
}
