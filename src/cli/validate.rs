//! `skills validate`.

use std::path::PathBuf;

use serde::Serialize;

use super::console::{Console, Delivery};
use super::explain::explain;
use super::globals::Globals;
use crate::catalog::Workspace;
use crate::config::ValidateOptions;
use crate::harness::{Evidence, Kind};
use crate::lint::formats::{self, Palette};
use crate::lint::{self, Action, Baseline, Finding, Known, Paths, Report, Settings, Statistic};
use crate::util::{Error, Exit, MAX_NAMED, Result, count, first_few, json};

const EXAMPLES: &str = "Examples:
  skills validate                           Check the whole project
  skills validate --fix .claude             Mend what can safely be mended there
  skills validate --strict --format github  In GitHub Actions
  skills validate --write-baseline b.json   Accept today's findings; then pass --baseline b.json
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
    /// Add what that harness would drop or ignore, what the standard forbids (spec), or what an uploader rejects (upload); repeatable
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = clap::builder::PossibleValuesParser::new(lint::targets()))]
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
    /// Report only the findings that FILE does not record
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    baseline: Option<PathBuf>,
    /// Record today's findings in FILE, and succeed
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, conflicts_with_all = ["baseline", "diff"])]
    write_baseline: Option<PathBuf>,
    /// Print a count for each rule, in place of the findings
    #[arg(long, conflicts_with = "diff")]
    statistics: bool,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    findings: Option<&'a [Finding]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    statistics: Option<Vec<Statistic>>,
    #[serde(flatten)]
    known: Option<Known>,
}

impl Args {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        if let Some(rule) = &self.explain {
            return explain(rule.as_deref(), console);
        }
        if self.statistics && matches!(self.format, Format::Github | Format::Sarif) {
            let problem = "that format has no place for `--statistics`";
            return Err(Error::usage(
                problem,
                "use `--format text` or `--format json`",
            ));
        }
        let workspace = globals.workspace()?;
        let settings = self.settings(&workspace)?;
        let action = self.action();
        let paths = Paths {
            paths: self.paths.clone(),
            kind: self.kind,
        };
        let report =
            console.with_progress(|| lint::validate(&workspace, &settings, &paths, action))?;

        if report.checked_nothing() {
            console
                .note("none of these files is a skill or a command; `--kind` says what they hold");
        }
        if action != Action::Report && !report.hard_linked.is_empty() {
            let files = report.hard_linked.iter().map(|path| workspace.show(path));
            console.note(format!(
                "not fixed, since that would break a hard link: {}",
                first_few(files, MAX_NAMED)
            ));
        }
        if action == Action::Diff {
            console.print(&report.diff)?;
            return Ok(if report.diff.is_empty() {
                Exit::Done
            } else {
                Exit::No
            });
        }
        match &self.write_baseline {
            Some(path) => {
                Baseline::of(&report, &workspace).save(path)?;
                let findings = count(report.findings.len(), "finding");
                console.note(format!("recorded {findings} in {}", path.display()));
            }
            None => _ = self.print(&report, &workspace, console)?,
        }
        if report.files_fixed > 0 {
            console.note(format!("fixed {}", count(report.files_fixed, "file")));
        }
        let mut status = if report.passes(&settings) || self.write_baseline.is_some() {
            Exit::Done
        } else {
            Exit::No
        };
        for failure in &report.failures {
            status = console.fail(failure);
        }
        Ok(status)
    }

    fn settings(&self, workspace: &Workspace) -> Result<Settings> {
        let mut options = ValidateOptions {
            ignore: self.ignore.clone(),
            exclude: self.exclude.clone(),
            target: self.target.clone(),
            strict: self.strict,
            baseline: self.baseline.clone(),
            ..ValidateOptions::default()
        };
        if workspace.harness.evidence != Evidence::Design {
            options.target.push(workspace.harness.name.to_owned());
        }
        let mut settings = Settings::new(workspace, &options)?;
        settings.notes = self.notes;
        if !self.no_config {
            settings.add_config_file(workspace)?;
        }
        if self.write_baseline.is_some() {
            settings.baseline = None;
        }
        Ok(settings)
    }

    fn action(&self) -> Action {
        if self.fix {
            Action::Fix
        } else if self.diff {
            Action::Diff
        } else {
            Action::Report
        }
    }

    fn print(&self, report: &Report, workspace: &Workspace, console: &Console) -> Result<Delivery> {
        let palette = if console.is_colourful() {
            Palette::Colour
        } else {
            Palette::Plain
        };
        match self.format {
            Format::Json => console.json(Json {
                files: report.files,
                findings: (!self.statistics).then_some(&report.findings),
                statistics: self.statistics.then(|| report.statistics()),
                known: report.known,
            }),
            Format::Text if report.findings.is_empty() => {
                if report.known.is_some() || (console.is_watched() && report.files > 0) {
                    console.note(formats::summary(report));
                }
                Ok(Delivery::Whole)
            }
            _ if self.statistics => console.print_styled(&formats::statistics(report, palette)),
            Format::Text => console.write(|out| formats::write_text(out, report, palette)),
            Format::Concise => console.print(&formats::concise(report)),
            Format::Github => console.print(&formats::github(report, workspace.cwd())),
            Format::Sarif => {
                let log = formats::sarif(report, workspace.cwd());
                console.write(|out| json::write_line(out, &log))
            }
        }
    }
}
