//! What one harness makes of a file that we know of, in words.

use std::cmp;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::Checkup;
use super::costs::rounded;
use crate::catalog::{BudgetUse, Catalog, Entry, FoundFile, Reason, Scope, Verdict};
use crate::doctor::usage::recorder_of;
use crate::document::{Key, Kind};
use crate::harness::{Clash, Harness, HookSetup, ListingSize, Quirk};
use crate::prompt::tokens;
use crate::sync::{Advice, NotSynced, sync_may_fix};
use crate::util::{folder_of, resolve, shell_word};

/// An edit to an installed plugin is lost at its next update.
pub const ASK_AUTHOR: &str = "update the plugin, or tell its author";

/// The sorts of problem, the most harmful first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Harm {
    OverBudget,
    Distrusted,
    Skipped,
    /// It loads without its fields, or unseen by the model.
    Limited,
    NotShared,
    Unrestricted,
    NoHook,
    Duplicate,
    Outdated,
    /// `sync` cannot give it to a harness as it is.
    Unshareable,
    Drifted,
    Elsewhere,
    Untracked,
}

/// One harness's verdict on a file, summed up for a person. A yes with no reason means that it loads
/// with its restrictions, and is neither shadowed nor cut by a budget.
#[derive(Debug, Clone)]
pub struct Outcome {
    /// `None` if that is unknown.
    pub loads: Option<bool>,
    pub reason: Option<String>,
    pub advice: Option<Advice>,
    /// `None` if it is no problem, or one that is told for the whole listing.
    pub harm: Option<Harm>,
    /// Why `sync` would not help.
    pub not_synced: Option<Box<NotSynced>>,
}

impl Outcome {
    const YES: Self = Self {
        loads: Some(true),
        reason: None,
        advice: None,
        harm: None,
        not_synced: None,
    };

    fn new(loads: Option<bool>, reason: impl Into<String>) -> Self {
        Self {
            loads,
            reason: Some(reason.into()),
            ..Self::YES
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
            let is_edit = matches!(outcome.harm, Some(Harm::Skipped | Harm::Limited))
                || outcome.loads.is_none();
            if is_edit && is_in_installed_plugin(subject) {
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
            let reason = "unknown, since `skills` does not know how it loads commands";
            return Outcome::new(None, reason);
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
                Outcome::new(Some(false), &**reason).advising("switch it on there")
            }
            Verdict::Shadowed { by, is_copy: true }
                if by.kind() == theirs.kind
                    && let Some(copy) =
                        namesakes(theirs, catalog).find(|it| Arc::ptr_eq(&it.file, by)) =>
            {
                self.of_copy(subject, copy, catalog)
            }
            Verdict::Shadowed { by, .. } if catalog.harness.clash == Clash::Unpredictable => {
                self.contested(theirs, by)
            }
            Verdict::Shadowed { by, .. } => {
                let reason = format!("{} takes precedence", self.workspace.show(by.path()));
                self.clashing(Outcome::new(Some(false), reason), theirs, by)
            }
            Verdict::Unknown(quirk) => {
                Outcome::new(None, format!("unknown when {}", quirk.cause()))
                    .advising(quirk.advice())
            }
            Verdict::LoadsWithoutFrontmatter(quirk) => {
                let among = (theirs.ignored_keys() - Key::Paths)
                    .iter()
                    .next()
                    .map(|key| format!(", `{key}` too"));
                let reason = format!(
                    "with every field lost{}, since {}",
                    among.unwrap_or_default(),
                    quirk.cause()
                );
                Outcome::new(Some(true), reason)
                    .advising(quirk.advice())
                    .doing(Harm::Limited)
            }
            Verdict::Loads => self.of_loaded(theirs, catalog),
        }
    }

    fn of_left_out(&self, subject: &Entry, reason: &Reason, catalog: &Catalog) -> Outcome {
        // The harness may have none of our limits and guards.
        if reason.is_our_own() {
            return Outcome::new(None, format!("unknown, since {reason}"));
        }
        let harness = catalog.harness;
        if catalog.entry_for(&subject.facts).is_none()
            && let Some(doubt) = self.why_it_may_load(subject, harness)
        {
            return Outcome::new(None, format!("unknown, since {doubt}"));
        }
        let outcome = Outcome::new(Some(false), reason.to_string());
        if matches!(reason, Reason::Builtin | Reason::OtherPlugin(_)) {
            return outcome;
        }
        if !sync_may_fix(subject, reason) {
            return outcome
                .advising(reason.advice(subject.kind))
                .doing(Harm::Skipped);
        }
        // `sync` would have a gated skill listed all the time, in a harness that ignores `paths`.
        if needs_hook(subject, harness) {
            if self.hooked.contains(harness) {
                return Outcome::new(Some(true), "through the hook, once a file matches");
            }
            return outcome
                .advising(how_to_add_hook(harness))
                .doing(Harm::NoHook);
        }
        if self.advisor.excludes(subject, harness) {
            let reason = format!("{reason}, and `[sync] exclude` names it");
            return Outcome::new(Some(false), reason);
        }
        match self.advisor.to_share(subject, catalog, &self.comparison) {
            Ok(advice) => Outcome {
                advice: Some(advice),
                ..outcome.doing(Harm::NotShared)
            },
            Err(why) => Outcome {
                reason: Some(format!("{reason}, and if it were shared {}", why.cause)),
                not_synced: Some(Box::new(why)),
                ..outcome.doing(Harm::Unshareable)
            },
        }
    }

    /// Why `harness` may load a file outside the folders that we know it to read.
    fn why_it_may_load(&self, subject: &Entry, harness: &'static Harness) -> Option<&'static str> {
        let is_in = |folder: &PathBuf| {
            subject.path().starts_with(folder) || subject.file.real().starts_with(resolve(folder))
        };
        if self.added_folders(harness).iter().any(is_in) {
            return Some("its settings add that folder");
        }
        let bundled = self
            .workspace
            .places(harness)
            .at_home(harness.bundled_skills?)?;
        is_in(&bundled).then_some("it comes with that harness, which lists only some of those")
    }

    fn of_loaded(&self, theirs: &Entry, catalog: &Catalog) -> Outcome {
        let harness = catalog.harness;
        let ignored = theirs.ignored_keys();
        if !(ignored - Key::Paths).is_empty() {
            let keys: Vec<&str> = (ignored - Key::Paths).iter().map(Key::spelling).collect();
            let reason = format!("but `{}` is ignored", keys.join("` and `"));
            let outcome = Outcome::new(Some(true), reason).advising(how_to_restrict(&[theirs]));
            // Little is lost if a person can start what was meant for the model alone.
            if ignored - Key::Paths == Key::UserInvocable {
                return outcome;
            }
            return outcome.doing(Harm::Unrestricted);
        }
        for other in namesakes(theirs, catalog) {
            let is_rival = matches!(other.verdict, Verdict::Shadowed { is_copy: false, .. });
            if harness.clash == Clash::Unpredictable && is_rival {
                return self.contested(theirs, &other.file);
            }
            if other.is_loaded() {
                let shown = self.workspace.show(other.path());
                let reason = format!("but {shown} has the same name");
                return self.clashing(Outcome::new(Some(true), reason), theirs, &other.file);
            }
        }
        if theirs.header.manual && !theirs.facts.header.manual {
            let Some(policy) = harness.policy_file else {
                return Outcome::new(Some(true), "but a setting hides it from the model");
            };
            let setting = &policy.setting;
            let step = format!("remove `{setting}` from that file, unless that is meant");
            let reason = format!("but `{}` hides it from the model", policy.path);
            return Outcome::new(Some(true), reason).advising(step);
        }
        if theirs.description().is_none() {
            let reason = "but the model is not told of it, since it has no description";
            return Outcome::new(Some(true), reason)
                .advising(Quirk::NoDescription.advice())
                .doing(Harm::Limited);
        }
        if let Some(budget) = self.budget_of(harness)
            && let Some(cut) = budget.cut_of(theirs)
        {
            let reason = format!("but over the budget, and {}", cut.effect());
            return Outcome::new(Some(true), reason).advising(how_to_make_room(budget));
        }
        if ignored.contains(Key::Paths) {
            return Outcome::new(Some(true), "but `paths` is ignored, so it is always listed");
        }
        Outcome::YES
    }

    fn of_copy(&self, subject: &Entry, copy: &Entry, catalog: &Catalog) -> Outcome {
        let from = format!("from the copy at {}", self.workspace.show(copy.path()));
        // Each harness keeps its own copy of a plugin, and Codex rewrites the commands in it.
        if subject.file.plugin().is_none() && !subject.facts.has_same_text(&copy.facts) {
            let outcome = Outcome::new(Some(true), format!("{from}, which differs"));
            if subject.file.dir.folder == copy.file.dir.folder {
                return self.clashing(outcome, copy, &subject.file);
            }
            let step = "make the two the same, or keep one and let `skills sync` share it";
            return outcome.advising(step).doing(Harm::Drifted);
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

    /// The outcome where either of two files of one name may take precedence.
    fn contested(&self, entry: &Entry, other: &FoundFile) -> Outcome {
        let shown = self.workspace.show(other.path());
        let reason = format!("unknown whether it or {shown} takes precedence");
        self.clashing(Outcome::new(None, reason), entry, other)
    }

    /// Advises changing the deeper of two files with one name. Of equals, it is the one that comes later.
    fn clashing(&self, outcome: Outcome, entry: &Entry, other: &FoundFile) -> Outcome {
        let harness = entry.harness;
        let order = |file: &FoundFile| {
            (
                file.plugin().is_none(),
                file.context.depth,
                file.kind() == Kind::Command,
                file.rank_in(harness),
            )
        };
        let to_change = cmp::max_by_key(&*entry.file, other, |file| (order(file), file.path()));
        let own = if to_change.kind() == Kind::Skill {
            to_change.folder()
        } else {
            to_change.path()
        };
        let shown = self.workspace.show(folder_of(own));
        let step = format!("rename or remove the one in {shown}");
        outcome.advising(step).doing(Harm::Duplicate)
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
                loads: Some(false),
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
    let remove = if recorder_of(budget.harness).is_some() {
        "remove some (see `skills usage --unused`)"
    } else {
        "remove some"
    };
    let Some(ListingSize {
        used,
        how_to_raise: Some(raise),
        ..
    }) = &budget.size
    else {
        return remove.to_owned();
    };
    let price = rounded(tokens(*used).next_multiple_of(100), 100);
    format!("{remove}, or pay {price} tokens per session: {raise}")
}

/// What to do about one harness's `entries`, whose restrictions it ignores.
pub fn how_to_restrict(entries: &[&Entry]) -> String {
    let Some(first) = entries.first() else {
        return String::new();
    };
    let harness = first.harness;
    let key = (first.ignored_keys() - Key::Paths)
        .iter()
        .next()
        .unwrap_or(Key::DisableModelInvocation);
    let can_edit = !entries.iter().any(|it| is_in_installed_plugin(it));
    match harness.how_to_switch_off {
        _ if harness.can_honour(key) && can_edit => harness.how_to_restrict(key),
        Some(how) => how(
            &Vec::from_iter(entries.iter().map(|it| &*it.name)),
            first.scope == Scope::User,
        ),
        None if recorder_of(harness).is_some() => {
            let names = Vec::from_iter(entries.iter().map(|it| shell_word(&it.name)));
            format!(
                "save what `skills usage --print-config {harness} {}` prints",
                names.join(" ")
            )
        }
        None if can_edit => harness.how_to_restrict(key),
        None => ASK_AUTHOR.to_owned(),
    }
}

pub fn how_to_add_hook(harness: &Harness) -> String {
    let file = HookSetup::of(harness).map_or("", |setup| setup.project_file);
    format!("add what `skills hook --print-config {harness}` prints to {file}")
}

/// Whether `entry` is a gated skill that only the hook could hide from `harness` until a file matches.
pub fn needs_hook(entry: &Entry, harness: &Harness) -> bool {
    entry.is_loaded()
        && entry.is_gated()
        && !harness.honours.contains(Key::Paths)
        && HookSetup::of(harness).is_some()
}

/// The harness's other entries with the name of `entry`.
fn namesakes<'c>(entry: &Entry, catalog: &'c Catalog) -> impl Iterator<Item = &'c Entry> {
    let all = [Scope::Project, Scope::User]
        .into_iter()
        .flat_map(|scope| catalog.named(scope, &entry.name));
    all.filter(|it| it.facts.id != entry.facts.id)
}
