//! `skills validate`.

use std::mem;
use std::path::PathBuf;

use super::console::Console;
use super::globals::{Globals, harness_value};
use crate::catalog::Workspace;
use crate::config::ValidateOptions;
use crate::document::Kind;
use crate::error::{Delivery, Error, Exit, Result};
use crate::lint::formats::{self, Palette};
use crate::lint::{self, FixMode, LintPaths, LintReport, LintRequest, Rule};
use crate::util::{Remark, json};

const EXAMPLES: &str = "Examples:
  skills validate                           Check the whole project
  skills validate --fix .claude             Fix what can safely be fixed there
  skills validate --strict --format github  In GitHub Actions
  skills validate --write-baseline b.json   Accept today's findings; then pass --baseline b.json
  skills validate --explain broken-link     What a rule is for";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ValidateArgs {
    /// Files, skills, folders of skills, plugins or repositories [default: the project]
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// What the PATHs contain, where their names do not show it
    #[arg(long, hide_short_help = true)]
    kind: Option<Kind>,
    /// Output format
    #[arg(long, default_value = "text")]
    format: ReportFormat,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Show notes too
    #[arg(long)]
    notes: bool,
    /// Also check against a harness, the standard (spec) or an uploader (upload); repeatable
    #[arg(long, value_name = "NAME", hide_possible_values = true, value_delimiter = ',', value_parser = clap::builder::PossibleValuesParser::new(lint::targets().map(harness_value)))]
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
    /// Report only this rule, even if it is a note; repeatable
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub select: Vec<String>,
    /// Leave out the files and folders that match; repeatable
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Report only the findings that FILE does not record
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    baseline: Option<PathBuf>,
    /// Ignore the baseline that .skills.toml names
    #[arg(long, conflicts_with = "baseline", hide_short_help = true)]
    no_baseline: bool,
    /// Record today's findings in FILE, and succeed
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath, conflicts_with_all = ["baseline", "diff"])]
    write_baseline: Option<PathBuf>,
    /// Also check that each plugin that changed since this git revision has a new version
    #[arg(long, value_name = "REF", hide_short_help = true)]
    since: Option<String>,
    /// Print a count for each rule, in place of the findings
    #[arg(long, conflicts_with = "diff")]
    statistics: bool,
    /// Ignore .skills.toml
    #[arg(long, hide_short_help = true)]
    no_config: bool,
    /// Print a rule's page, or the table of all rules
    #[arg(long, value_name = "RULE")]
    pub explain: Option<Option<String>>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ReportFormat {
    Text,
    Concise,
    Json,
    Github,
    Sarif,
}

impl ValidateArgs {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Exit> {
        if let Some(rule) = &self.explain {
            let page = rule.as_deref().map(Rule::named).transpose()?;
            console.print(&page.map_or_else(|| Rule::table(str::to_owned), Rule::explain))?;
            return Ok(Exit::Done);
        }
        if self.statistics && matches!(self.format, ReportFormat::Github | ReportFormat::Sarif) {
            let problem = "that format has no place for `--statistics`";
            let help = "use `--format text` or `--format json`";
            return Err(Error::usage(problem, help));
        }
        let workspace = globals.workspace()?;
        let request = self.request(&workspace);
        let mut report = console.with_progress(|| lint::run(&workspace, &request))?;
        if self.diff {
            console.print(&report.diff)?;
        } else if self.write_baseline.is_none() {
            self.print(&report, &workspace, console)?;
        }
        console.tell(mem::take(&mut report.remarks));
        let passes = if self.diff {
            report.diff.is_empty()
        } else {
            report.passes()
        };
        Ok(console.finish(&report.failures, Exit::of(passes)))
    }

    fn request(&self, workspace: &Workspace) -> LintRequest {
        let mut target = self.target.clone();
        target.extend(
            workspace
                .harness
                .is_external
                .then(|| workspace.harness.name.to_owned()),
        );
        LintRequest {
            options: ValidateOptions {
                ignore: self.ignore.clone(),
                exclude: self.exclude.clone(),
                target,
                strict: self.strict,
                baseline: self.baseline.clone(),
                ..ValidateOptions::default()
            },
            paths: LintPaths {
                paths: self.paths.clone(),
                kind: self.kind,
            },
            mode: if self.fix {
                FixMode::Fix
            } else if self.diff {
                FixMode::Diff
            } else {
                FixMode::Report
            },
            notes: self.notes,
            no_config: self.no_config,
            since: self.since.clone(),
            no_baseline: self.no_baseline,
            select: self.select.clone(),
            write_baseline: self.write_baseline.clone(),
        }
    }

    fn print(
        &self,
        report: &LintReport,
        workspace: &Workspace,
        console: &Console,
    ) -> Result<Delivery> {
        let palette = if console.is_colourful() {
            Palette::Colour
        } else {
            Palette::Plain
        };
        match self.format {
            ReportFormat::Json => console.json(report.to_json(self.statistics)),
            ReportFormat::Text if report.findings.is_empty() => {
                if report.known.is_some()
                    || report.lowered > 0
                    || (console.is_watched() && report.files > 0)
                {
                    console.note(formats::summary(report));
                }
                Ok(Delivery::Whole)
            }
            _ if self.statistics => console.print_styled(&formats::statistics(report, palette)),
            ReportFormat::Text => console.write(|out| formats::write_text(out, report, palette)),
            ReportFormat::Concise => console.print(&formats::concise(report)),
            ReportFormat::Github => console.print(&formats::github(report, workspace.cwd())),
            ReportFormat::Sarif => {
                if report.findings.len() > 25_000 {
                    console.tell([Remark::warning(
                        "GitHub's code scanning rejects a report with over 25,000 findings",
                    )
                    .with("accept the known ones with `--write-baseline FILE`")]);
                }
                let log = formats::sarif(report, workspace.cwd());
                console.write(|out| json::write_line(out, &log))
            }
        }
    }
}
