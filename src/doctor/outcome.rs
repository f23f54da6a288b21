//! What one harness makes of a file that we know of, in words.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::Checkup;
use crate::catalog::{BudgetUse, Catalog, Entry, Reason, Scope, Verdict};
use crate::doctor::usage::recorder_names;
use crate::document::{Key, Kind};
use crate::harness::{Clash, Quirk};
use crate::sync::{Advice, sync_may_fix};

pub const RENAME: &str = "rename or remove one of the two";
/// An edit to an installed plugin is lost at its next update.
pub const ASK_AUTHOR: &str = "update the plugin, or tell its author";

/// Whether a harness loads an entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(into = "Option<bool>")]
pub enum Loads {
    No,
    Yes,
    Unknown,
}

impl From<Loads> for Option<bool> {
    fn from(loads: Loads) -> Self {
        match loads {
            Loads::No => Some(false),
            Loads::Yes => Some(true),
            Loads::Unknown => None,
        }
    }
}

/// The sorts of problem, the most harmful first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Harm {
    OverBudget,
    Skipped,
    Unrestricted,
    Duplicate,
    Outdated,
    Misplaced,
    NotShared,
    Drifted,
    Elsewhere,
    Untracked,
}

/// A yes with no reason means loaded with its restrictions, and neither shadowed nor cut by a budget.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Outcome {
    pub loads: Loads,
    pub reason: Option<String>,
    pub advice: Option<Advice>,
    /// `None` if it is no problem, or one that is told for the whole listing.
    pub harm: Option<Harm>,
}

impl Outcome {
    const YES: Self = Self {
        loads: Loads::Yes,
        reason: None,
        advice: None,
        harm: None,
    };

    fn new(loads: Loads, reason: impl Into<String>) -> Self {
        Self {
            loads,
            reason: Some(reason.into()),
            advice: None,
            harm: None,
        }
    }

    fn advising(self, step: impl Into<String>) -> Self {
        Self {
            advice: Some(Advice::by_hand(step)),
            ..self
        }
    }

    fn doing(self, harm: Harm) -> Self {
        Self {
            harm: Some(harm),
            ..self
        }
    }
}

impl Checkup<'_> {
    /// What the harness of `catalog` makes of `subject`.
    pub(super) fn outcome(&self, subject: &Entry, catalog: &Catalog) -> Outcome {
        let mut outcome = self.of_counterpart(subject, catalog);
        if let Some(advice) = &mut outcome.advice {
            let is_edit = matches!(outcome.harm, Some(Harm::Skipped | Harm::Unrestricted))
                || outcome.loads == Loads::Unknown;
            if is_edit
                && is_in_installed_plugin(subject)
                && advice.by_hand.as_deref() != Some(RENAME)
            {
                *advice = Advice::by_hand(ASK_AUTHOR);
            }
            advice.is_listing_full = advice.sync_options.is_some()
                && self
                    .budget_of(catalog.harness)
                    .is_some_and(|it| !it.cut.is_empty());
        }
        outcome
    }

    fn of_counterpart(&self, subject: &Entry, catalog: &Catalog) -> Outcome {
        if !catalog.harness.takes(subject.kind) {
            return Outcome::new(
                Loads::Unknown,
                "unknown, since `skills` does not know how it loads commands",
            );
        }
        match catalog.counterpart(subject, self.workspace) {
            Ok(theirs) if theirs.is_same_file(subject) => self.of_found(subject, theirs, catalog),
            Ok(copy) if !copy.facts.is_output => self.of_copy(subject, copy, catalog),
            Ok(output) if output.is_loaded() && subject.kind == Kind::Command => Outcome::YES,
            Ok(output) => self.of_found(subject, output, catalog),
            Err(reason) => self.of_left_out(subject, &reason, catalog),
        }
    }

    fn of_found(&self, subject: &Entry, theirs: &Entry, catalog: &Catalog) -> Outcome {
        match &theirs.verdict {
            Verdict::Skipped(reason) | Verdict::NotSearched(reason) => {
                self.of_left_out(subject, reason, catalog)
            }
            Verdict::Disabled(reason) => {
                Outcome::new(Loads::No, &**reason).advising("switch it on there")
            }
            Verdict::Shadowed { by, is_copy: true }
                if by.kind() == theirs.kind
                    && let Some(copy) =
                        namesakes(theirs, catalog).find(|it| Arc::ptr_eq(&it.file, by)) =>
            {
                self.of_copy(subject, copy, catalog)
            }
            Verdict::Shadowed { by, .. } if catalog.harness.clash == Clash::Unpredictable => {
                self.contested_with(by.path())
            }
            Verdict::Shadowed { by, .. } => Outcome::new(
                Loads::No,
                format!("{} takes precedence", self.workspace.show(by.path())),
            )
            .advising(RENAME)
            .doing(Harm::Skipped),
            Verdict::Unknown(quirk) => {
                Outcome::new(Loads::Unknown, format!("unknown when {}", quirk.cause()))
                    .advising(quirk.advice())
            }
            Verdict::LoadsWithoutFrontmatter(quirk) => {
                let among = (theirs.ignored_keys() - Key::Paths)
                    .iter()
                    .next()
                    .map(|key| format!(", `{}` too", key.spelling()));
                let reason = format!(
                    "with every field lost{}, since {}",
                    among.unwrap_or_default(),
                    quirk.cause()
                );
                Outcome::new(Loads::Yes, reason)
                    .advising(quirk.advice())
                    .doing(Harm::Skipped)
            }
            Verdict::Loads => self.of_loaded(theirs, catalog),
        }
    }

    fn of_left_out(&self, subject: &Entry, reason: &Reason, catalog: &Catalog) -> Outcome {
        // The harness may have none of our limits and guards.
        if reason.is_our_own() {
            return Outcome::new(Loads::Unknown, format!("unknown, since {reason}"));
        }
        let outcome = Outcome::new(Loads::No, reason.to_string());
        if matches!(reason, Reason::Builtin | Reason::OtherPlugin(_)) {
            return outcome;
        }
        if !sync_may_fix(subject, reason) {
            return outcome
                .advising(reason.advice(subject.kind))
                .doing(Harm::Skipped);
        }
        match self.advisor.to_share(subject, catalog, &self.comparison) {
            Ok(advice) => Outcome {
                advice: Some(advice),
                ..outcome.doing(Harm::NotShared)
            },
            Err(why) => Outcome::new(
                Loads::No,
                format!("{reason}, and if it were shared {}", why.cause),
            ),
        }
    }

    fn of_loaded(&self, theirs: &Entry, catalog: &Catalog) -> Outcome {
        let harness = catalog.harness;
        let ignored = theirs.ignored_keys();
        if let Some(key) = (ignored - Key::Paths).iter().next() {
            let keys: Vec<&str> = (ignored - Key::Paths).iter().map(Key::spelling).collect();
            let reason = format!("but `{}` is ignored", keys.join("` and `"));
            return Outcome::new(Loads::Yes, reason)
                .advising(harness.how_to_restrict(key))
                .doing(Harm::Unrestricted);
        }
        for other in namesakes(theirs, catalog) {
            if harness.clash == Clash::Unpredictable
                && matches!(other.verdict, Verdict::Shadowed { is_copy: false, .. })
            {
                return self.contested_with(other.path());
            }
            if other.is_loaded() {
                return Outcome::new(
                    Loads::Yes,
                    format!(
                        "but {} has the same name",
                        self.workspace.show(other.path())
                    ),
                )
                .advising(RENAME)
                .doing(Harm::Duplicate);
            }
        }
        if theirs.header.manual && !theirs.facts.header.manual {
            let Some(policy) = harness.policy_file else {
                return Outcome::new(Loads::Yes, "but a setting hides it from the model");
            };
            let step = format!(
                "remove `{}` from that file, unless that is meant",
                policy.setting
            );
            return Outcome::new(
                Loads::Yes,
                format!("but `{}` hides it from the model", policy.path),
            )
            .advising(step);
        }
        if theirs.description().is_none() {
            return Outcome::new(
                Loads::Yes,
                "but the model is not told of it, since it has no description",
            )
            .advising(Quirk::NoDescription.advice())
            .doing(Harm::Skipped);
        }
        if let Some(budget) = self.budget_of(harness)
            && let Some(cut) = budget.cut_of(theirs)
        {
            return Outcome::new(
                Loads::Yes,
                format!("but over the budget, and {}", cut.effect()),
            )
            .advising(how_to_make_room(budget));
        }
        if ignored.contains(Key::Paths) {
            return Outcome::new(Loads::Yes, "but `paths` is ignored, so it is always listed");
        }
        Outcome::YES
    }

    fn of_copy(&self, subject: &Entry, copy: &Entry, catalog: &Catalog) -> Outcome {
        let from = format!("from the copy at {}", self.workspace.show(copy.path()));
        if !subject.facts.has_same_text(&copy.facts) {
            let step = "make the two the same, or keep one and let `skills sync` share it";
            return Outcome::new(Loads::Yes, format!("{from}, which differs"))
                .advising(step)
                .doing(Harm::Drifted);
        }
        let outcome = self.of_found(subject, copy, catalog);
        Outcome {
            reason: Some(match &outcome.reason {
                Some(reason) => format!("{from}, {reason}"),
                None => from,
            }),
            ..outcome
        }
    }

    fn contested_with(&self, other: &Path) -> Outcome {
        let reason = format!(
            "unknown whether it or {} takes precedence",
            self.workspace.show(other)
        );
        Outcome::new(Loads::Unknown, reason).advising(RENAME)
    }

    /// The steps that would make `subject` load in each harness that can take it.
    pub(super) fn steps_to_load(&self, subject: &Entry) -> Vec<String> {
        let faults = self
            .harnesses
            .iter()
            .filter(|_| subject.kind == Kind::Skill && !is_in_installed_plugin(subject))
            .flat_map(|it| subject.facts.faults_in(it, subject.file.role()));
        let mut steps: Vec<String> = faults.map(|it| it.advice().to_owned()).collect();
        let mut sharing = None;
        let mut targets = Vec::new();
        for catalog in self.shown() {
            let Outcome {
                loads: Loads::No,
                advice: Some(advice),
                ..
            } = self.outcome(subject, catalog)
            else {
                continue;
            };
            steps.extend(advice.by_hand.clone());
            if advice.sync_options.is_some() {
                sharing = Some(advice);
                targets.push(catalog.harness);
            }
        }
        steps.extend(sharing.and_then(|advice| advice.sync_command(&targets)));
        let mut seen = HashSet::new();
        steps.retain(|step| seen.insert(step.clone()));
        steps
    }
}

pub fn is_in_installed_plugin(entry: &Entry) -> bool {
    entry.file.plugin().is_some()
        && !entry.file.is_from_tree()
        && entry.file.dir.relative_dir().is_none()
        && entry.scope == Scope::User
}

pub fn how_to_make_room(budget: &BudgetUse) -> String {
    let name = budget.harness.name;
    let switch_off = if recorder_names().any(|it| it == name) {
        format!("switch off those that you do not use (`skills usage --print-config {name}`)")
    } else {
        "remove some, or shorten their descriptions".to_owned()
    };
    match budget.size.as_ref().and_then(|it| it.how_to_raise.as_ref()) {
        Some(raise) => format!("{switch_off}, or {raise}"),
        None => switch_off,
    }
}

/// The harness's other entries with the name of `entry`.
fn namesakes<'c>(entry: &Entry, catalog: &'c Catalog) -> impl Iterator<Item = &'c Entry> {
    let all = [Scope::Project, Scope::User]
        .into_iter()
        .flat_map(|scope| catalog.named(scope, &entry.name));
    all.filter(|it| it.facts.id != entry.facts.id)
}
