//! What to check and how strictly: the caller's options, on top of `.skills.toml`.

use std::collections::HashMap;
use std::iter;
use std::path::{Path, PathBuf};

use super::exclude::Excludes;
use super::rule::{Rule, Severity};
use crate::catalog::Workspace;
use crate::config::{self, ValidateOptions};
use crate::document::Kind;
use crate::error::{Error, Result};
use crate::harness::{DEFAULT, Harness, HarnessSet, claude_code};

/// The flags and the configuration of `validate`, merged.
#[derive(Default)]
pub struct LintSettings {
    pub strict: bool,
    pub notes: bool,
    /// `--target spec`.
    pub spec: bool,
    /// `--target upload`, which is `spec` too.
    pub upload: bool,
    /// `pack` leaves out the harmless keys, so nothing about them matters.
    pub strips_keys: bool,
    /// A baseline is read or written, and must meet every finding.
    pub is_uncapped: bool,
    /// What the project root contains, by the configuration.
    pub kind: Option<Kind>,
    /// `--select`. If there are any, no other rule is reported.
    pub selected: Vec<Rule>,
    /// Findings in test data and archives keep their level.
    pub keeps_samples: bool,
    /// `--since`.
    pub since: Option<String>,
    /// The file of known findings.
    pub baseline: Option<PathBuf>,
    pub harnesses: Vec<&'static Harness>,
    ignored: Vec<Rule>,
    severities: HashMap<Rule, Severity>,
    excludes: Vec<Excludes>,
    /// For each rule, the files that `per-file-ignores` turns it off in.
    ignored_in: HashMap<Rule, Excludes>,
}

impl LintSettings {
    /// Takes the command line's `options`, whose globs may start at the working folder too.
    pub fn new(workspace: &Workspace, options: &ValidateOptions) -> Result<Self> {
        let mut settings = Self::default();
        settings.add(options, Some(workspace.cwd()))?;
        Ok(settings)
    }

    pub fn add_config_file(&mut self, workspace: &Workspace) -> Result<()> {
        let path = workspace.root.join(config::FILE_NAME);
        let mut options = config::read(&path, "`--no-config` ignores this file")?.validate;
        options.baseline = options.baseline.map(|file| workspace.root.join(file));
        options
            .ignore
            .retain(|id| self.selected.iter().all(|it| it.id() != id));
        self.kind = options.kind;
        self.keeps_samples = options.lower_samples == Some(false);
        self.add(&options, None)
            .map_err(|error| Error::bad_file(&path, error.to_string(), error.help().join("\n")))
    }

    fn add(&mut self, options: &ValidateOptions, cwd: Option<&Path>) -> Result<()> {
        self.strict |= options.strict;
        self.baseline = self.baseline.take().or(options.baseline.clone());
        for id in &options.ignore {
            self.ignored.push(Rule::named(id)?);
        }
        for (id, &severity) in &options.severity {
            self.severities.insert(Rule::named(id)?, severity);
        }
        let mut globs_by_rule: HashMap<Rule, Vec<String>> = HashMap::new();
        for (glob, ids) in &options.per_file_ignores {
            for id in ids {
                let globs = globs_by_rule.entry(Rule::named(id)?).or_default();
                globs.push(glob.clone());
            }
        }
        for (rule, globs) in globs_by_rule {
            self.ignored_in.insert(rule, Excludes::new(&globs, None)?);
        }
        for name in &options.target {
            self.add_target(name)?;
        }
        if !options.exclude.is_empty() {
            self.excludes.push(Excludes::new(&options.exclude, cwd)?);
        }
        Ok(())
    }

    fn add_target(&mut self, name: &str) -> Result<()> {
        if name == "spec" || name == "upload" {
            self.spec = true;
            self.upload |= name == "upload";
            return Ok(());
        }
        let Some(harness) = Harness::named(name).filter(|it| it.is_external) else {
            let help = format!(
                "the targets are {}",
                targets().collect::<Vec<_>>().join(", ")
            );
            return Err(Error::usage(format!("no target is named `{name}`"), help));
        };
        if !self.harnesses.contains(&harness) {
            self.harnesses.push(harness);
        }
        Ok(())
    }

    /// The level at which a finding is shown, if it is. `usual` is what the rule itself says.
    pub fn shown_as(&self, rule: Rule, usual: Severity) -> Option<Severity> {
        let severity = self.severities.get(&rule).copied().unwrap_or(usual);
        let is_wanted = if self.selected.is_empty() {
            severity != Severity::Note || self.notes
        } else {
            self.selected.contains(&rule)
        };
        (is_wanted && !self.ignored.contains(&rule)).then_some(severity)
    }

    pub fn targets_claude_code(&self) -> bool {
        self.harnesses.contains(&&claude_code::CLAUDE_CODE)
    }

    /// The harnesses of `--target`, and our own view.
    pub fn harnesses_and_ours(&self) -> HarnessSet {
        self.harnesses.iter().copied().chain([&DEFAULT]).collect()
    }

    /// The option that this run lacks to look for `rule`, if it lacks one.
    fn option_needed_by(&self, rule: Rule) -> Option<&'static str> {
        let has_harness = !self.harnesses.is_empty();
        let (has_it, option) = match rule {
            Rule::HarnessDrops if self.upload => return None,
            Rule::HarnessDrops
            | Rule::HarnessIgnores
            | Rule::LiveExample
            | Rule::ListingOverflow => (has_harness, "--target HARNESS"),
            Rule::FirstWordSkipped => (self.targets_claude_code(), "--target claude-code"),
            Rule::UnknownKey => (self.spec, "--target spec"),
            Rule::UploadLimit => (self.upload, "--target upload"),
            Rule::VersionNotBumped => (self.since.is_some(), "--since REF"),
            _ => return None,
        };
        (!has_it).then_some(option)
    }

    /// Fails if `--select` names a rule that would pass only because it is not checked.
    pub fn check_selection(&self) -> Result<()> {
        let Some(&rule) = self.selected.iter().find(|&&rule| !self.checks(rule)) else {
            return Ok(());
        };
        let help = self
            .option_needed_by(rule)
            .map_or("leave it out of `--ignore`".to_owned(), |option| {
                format!("add `{option}`")
            });
        let problem = format!("this run cannot check `{rule}`");
        Err(Error::usage(problem, help))
    }

    /// Whether this run looks for `rule` at all.
    pub fn checks(&self, rule: Rule) -> bool {
        self.option_needed_by(rule).is_none() && self.shown_as(rule, rule.info().severity).is_some()
    }

    /// Whether `per-file-ignores` turns `rule` off at `path`.
    pub fn ignores_in(&self, rule: Rule, path: &Path, root: &Path) -> bool {
        let globs = self.ignored_in.get(&rule);
        globs.is_some_and(|globs| path.ancestors().any(|step| globs.matches(step, root)))
    }

    /// Whether any of `steps`, a path and some folders above it, is left out.
    pub fn excludes_any<'p>(
        &self,
        steps: impl Iterator<Item = &'p Path> + Clone,
        top: &Path,
    ) -> bool {
        self.excludes
            .iter()
            .any(|excludes| steps.clone().any(|step| excludes.matches(step, top)))
    }

    pub fn excludes(&self, path: &Path, top: &Path) -> bool {
        self.excludes_any(iter::once(path), top)
    }
}

/// The names that `--target` takes.
pub fn targets() -> impl Iterator<Item = &'static str> {
    ["spec", "upload"]
        .into_iter()
        .chain(Harness::programs().map(|harness| harness.name))
}
