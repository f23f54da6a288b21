//! What the harnesses named with `--target` would skip or ignore. Where that is unverified, nothing is said.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::catalog::{
    Comparison, Entry, FoundFile, ReadFile, Reason, SearchDir, Verdict, Walk, Workspace, judge,
};
use crate::config::Severity;
use crate::document::{Key, Kind};
use crate::harness::{Clash, DEFAULT, Harness, HarnessSet, Policy};
use crate::lint::rules::Summary;
use crate::lint::settings::LintSettings;
use crate::lint::{Diagnostics, Rule, quote};
use crate::sync::{Advisor, sync_may_fix};

/// A base with a checked file in a harness's folder. What else is installed there takes precedence
/// over that file, or stands in for it.
pub struct InstalledBase {
    base: PathBuf,
    workspace: Workspace,
    harnesses: HarnessSet,
    dirs: Vec<Arc<SearchDir>>,
}

/// The verdicts of the target harnesses.
pub struct Targets<'a> {
    workspace: &'a Workspace,
    harnesses: &'a [&'static Harness],
    by_base: HashMap<PathBuf, Comparison>,
    advisor: Advisor<'a>,
}

impl InstalledBase {
    /// The bases that `files` are under. The other files that are installed there are added to
    /// `files`.
    pub fn around(
        files: &mut Vec<FoundFile>,
        workspace: &Workspace,
        settings: &LintSettings,
    ) -> Vec<Self> {
        if settings.harnesses.is_empty() {
            return Vec::new();
        }
        let paths: BTreeSet<PathBuf> = files.iter().filter_map(|it| it.dir.base.clone()).collect();
        let mut bases = Vec::new();
        for base in paths {
            let mut workspace = workspace.clone().narrowed_to(&base);
            workspace.options.no_settings = true;
            let walk = Walk::for_comparison(&workspace, &settings.harnesses);
            let (harnesses, installed) = (walk.harnesses, walk.installed());
            files.extend(installed.files);
            bases.push(Self {
                base,
                workspace,
                harnesses,
                dirs: installed.dirs,
            });
        }
        bases
    }
}

impl<'a> Targets<'a> {
    pub fn new<'f>(
        bases: Vec<InstalledBase>,
        files: impl Iterator<Item = &'f ReadFile>,
        workspace: &'a Workspace,
        settings: &'a LintSettings,
    ) -> Self {
        let mut installed: HashMap<&Path, Vec<ReadFile>> = HashMap::new();
        for file in files.filter(|_| !bases.is_empty()) {
            let paths = file.paths.iter().filter(|it| !it.is_from_tree());
            for base in BTreeSet::from_iter(paths.clone().filter_map(|it| it.dir.base.as_deref())) {
                let paths = paths
                    .clone()
                    .filter(|it| it.dir.base.as_deref() == Some(base))
                    .cloned()
                    .collect();
                installed.entry(base).or_default().push(ReadFile {
                    paths,
                    facts: file.facts.clone(),
                });
            }
        }
        let by_base = bases.into_iter().map(|installed_base| {
            let files = installed.remove(&*installed_base.base).unwrap_or_default();
            (
                installed_base.base,
                Comparison::new(
                    &installed_base.workspace,
                    installed_base.harnesses,
                    &installed_base.dirs,
                    &files,
                ),
            )
        });
        Self {
            workspace,
            harnesses: &settings.harnesses,
            by_base: by_base.collect(),
            advisor: Advisor::new(workspace),
        }
    }

    pub fn check(&self, file: &ReadFile, summary: &Summary, found: &mut Diagnostics) {
        let path = &file.paths[0];
        let Some(comparison) = path
            .dir
            .base
            .as_ref()
            .and_then(|base| self.by_base.get(base))
        else {
            for entry in self
                .harnesses
                .iter()
                .filter_map(|it| judge(path, &file.facts, it))
            {
                report(&entry, summary, self.workspace, found);
            }
            return;
        };
        let as_installed = file
            .paths
            .iter()
            .find(|other| !other.is_from_tree() && other.path() == path.path());
        let ours = comparison.ours.entry_for(&file.facts).cloned();
        let Some(subject) =
            ours.or_else(|| judge(as_installed.unwrap_or(path), &file.facts, &DEFAULT))
        else {
            return;
        };
        for catalog in comparison
            .theirs
            .iter()
            .filter(|it| it.harness.takes(subject.kind))
        {
            let reason = match catalog.counterpart(&subject, self.workspace) {
                // A copy is checked in its turn, and `sync` has checked the commands that it converted.
                Ok(entry)
                    if !entry.is_same_file(&subject)
                        && (!entry.facts.is_output || subject.kind == Kind::Command) =>
                {
                    continue;
                }
                Err(reason) => reason,
                Ok(entry) => match entry.skip_reason() {
                    Some(reason) if sync_may_fix(&subject, reason) => reason.clone(),
                    _ => {
                        report(entry, summary, self.workspace, found);
                        continue;
                    }
                },
            };
            let help = match sync_may_fix(&subject, &reason)
                .then(|| self.advisor.to_share(&subject, catalog, comparison))
            {
                None => reason.advice(subject.kind).to_owned(),
                Some(Ok(advice)) => advice.text(&[catalog.harness]),
                Some(Err(why)) => format!(
                    "`skills sync` would not share it, since {}; {}",
                    why.cause, why.fix
                ),
            };
            report_skipped(catalog.harness, subject.kind, &reason, help, summary, found);
        }
    }
}

fn report_skipped(
    harness: &Harness,
    kind: Kind,
    reason: &Reason,
    help: String,
    summary: &Summary,
    found: &mut Diagnostics,
) {
    let message = match reason {
        Reason::OtherFolder(folder) => format!("{harness} does not read `{folder}`"),
        _ => format!("{harness} does not load this file: {reason}"),
    };
    let diagnostic = found.add(Rule::HarnessDrops, summary.opening.clone(), message, help);
    if kind == Kind::Command && matches!(reason, Reason::OtherFolder(_)) {
        diagnostic.severity = Severity::Warning;
    }
}

fn report(entry: &Entry, summary: &Summary, workspace: &Workspace, found: &mut Diagnostics) {
    let harness = entry.harness;
    let opening = summary.opening.clone();
    match &entry.verdict {
        // Another rule reports the first, and a plugin may keep commands for several harnesses.
        Verdict::NotSearched(Reason::Unshipped(_) | Reason::OtherFormat)
        | Verdict::Skipped(Reason::Misplaced(_)) => {}
        Verdict::Skipped(reason) | Verdict::NotSearched(reason) => report_skipped(
            harness,
            entry.kind,
            reason,
            reason.advice(entry.kind).to_owned(),
            summary,
            found,
        ),
        Verdict::Shadowed { by, is_copy: false } if harness.clash != Clash::Unpredictable => {
            let shown = workspace.show(by.path());
            let message = format!("{harness} does not load this file: {shown} takes precedence");
            found
                .add(
                    Rule::HarnessDrops,
                    opening,
                    message,
                    "rename or remove one of the two",
                )
                .severity = Severity::Warning;
        }
        Verdict::LoadsWithoutFrontmatter(quirk) => {
            let ignored = entry.ignored_keys().iter().next_back();
            let among = ignored.map(|key| format!(", `{key}` among them"));
            let message = format!(
                "{harness} loads this file but loses its fields{}: {}",
                among.unwrap_or_default(),
                quirk.cause()
            );
            found.add(Rule::HarnessIgnores, opening, message, quirk.advice());
        }
        Verdict::Loads => report_ignored(entry, summary, found),
        Verdict::Shadowed { .. } | Verdict::Disabled(_) | Verdict::Unknown(_) => {}
    }
}

fn report_ignored(entry: &Entry, summary: &Summary, found: &mut Diagnostics) {
    let harness = entry.harness;
    for key in entry.ignored_keys() {
        let effect = match key {
            Key::Paths => "it always tells the model of this skill",
            Key::DisableModelInvocation => "its model may invoke this",
            Key::UserInvocable => "a person may invoke this",
            _ => "its model may use those tools",
        };
        let message = format!("{harness} ignores `{key}`, so {effect}");
        let span = summary.span_of_key(key);
        let help = harness.how_to_restrict(key);
        found.add(Rule::HarnessIgnores, span, message, help);
    }
    if harness.uses.contains(Key::WhenToUse)
        && entry.facts.header.when_to_use.is_some()
        && entry.header.when_to_use.is_none()
    {
        let span = summary.span_of_key(Key::WhenToUse);
        let quoted = quote(&summary.text[span.clone()]);
        let message = format!("{harness} ignores {quoted}, so its model is not told");
        found.add(Rule::HarnessIgnores, span, message, "write `when_to_use`");
    }
    if let (Policy::Invalid, Some(policy)) = (entry.facts.policy, harness.policy_file) {
        let message = format!(
            "{harness} ignores all of `{}`, which is invalid YAML or has a value of the wrong type",
            policy.path
        );
        let help = "correct that file; until then its policy has no effect";
        found.add(Rule::HarnessIgnores, summary.opening.clone(), message, help);
    }
}
