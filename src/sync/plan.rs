//! The plan: a value that says what a run would do. `--check` prints it, and nothing here writes.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use serde::Serialize;

use super::base::{Base, is_below};
use super::diff::{OutputPlace, Steps};
use super::disk::{OnDisk, check_source_is_reachable};
use super::intent::{Intent, SyncContext};
use super::not_synced::NotSynced;
use super::output::{ChangeKind, Output};
use super::remarks::{Conflict, InHarness};
use crate::catalog::{BudgetUse, Catalog, Record, Recorded};
use crate::document::{Kind, SKILL_FILE, is_skill_file};
use crate::error::Error;
use crate::harness::BudgetContext;
use crate::util::{MAX_NAMED, Remark, count, first_few, slashed};

/// All that one run would change, and all that it has to say.
pub struct Plan {
    /// The changes, in order of path.
    pub changes: Vec<SyncChange>,
    pub held: Vec<InHarness<NotSynced>>,
    pub conflicts: Vec<Conflict>,
    pub notes: Vec<InHarness<String>>,
    pub warnings: Vec<Remark>,
    /// Sources that cannot be read, and changes that could not be made.
    pub failures: Vec<Error>,
    /// The named harnesses.
    pub harnesses: Vec<&'static str>,
    /// Each source that a harness will load.
    pub loads: Vec<Load>,
    /// Whether the record is to change, even if nothing else is.
    pub changes_record: bool,
    /// The record as it will be once the changes are made.
    pub(super) record: Record,
}

/// One output that is made, replaced or removed.
#[derive(Serialize)]
pub struct SyncChange {
    pub action: ChangeKind,
    pub path: String,
    /// A command's file, or a skill's folder.
    pub source: String,
    #[serde(skip)]
    pub(super) steps: Steps,
}

/// One source that one harness will load.
pub struct Load {
    pub harness: String,
    pub kind: Kind,
    /// The output that the harness loads, or `None` if it loads the source itself.
    pub output: Option<String>,
}

impl SyncChange {
    pub(super) fn new(action: ChangeKind, path: &str, source: &str, steps: Steps) -> Self {
        let source = source
            .rsplit_once('/')
            .filter(|(_, name)| is_skill_file(name))
            .map_or(source, |(folder, _)| folder);
        Self {
            action,
            path: path.to_owned(),
            source: source.to_owned(),
            steps,
        }
    }
}

impl Plan {
    pub(super) fn new(mut intents: Vec<Intent>, old: &Record, context: &SyncContext) -> Self {
        let mut plan = Self::empty(old, context);
        // If two sources want one path, a skill comes first, and then the command whose name needs
        // no respelling.
        intents.sort_by_key(|intent| {
            (
                intent.entry.kind != Kind::Skill,
                intent.entry.name.contains(':'),
            )
        });
        let mut claimed: HashMap<String, &Output> = HashMap::new();
        for intent in &intents {
            let counts = |harness: &str| intent.switched_off.iter().all(|it| it.name != harness);
            for harness in intent.native.iter().filter(|it| counts(it.name)) {
                plan.loads.push(Load {
                    harness: harness.name.to_owned(),
                    kind: intent.entry.kind,
                    output: None,
                });
            }
            for output in &intent.outputs {
                // Some file systems do not tell letter cases apart.
                let first = *claimed.entry(output.path.to_lowercase()).or_insert(output);
                if first.source != output.source {
                    plan.add_collision(first, output);
                } else if plan.settle(&output.path, Some(output), context) {
                    for harness in output.harnesses.iter().filter(|it| counts(it)) {
                        plan.loads.push(Load {
                            harness: harness.clone(),
                            kind: intent.entry.kind,
                            output: Some(output.path.clone()),
                        });
                    }
                }
            }
        }
        let by_source = intents
            .iter()
            .map(|intent| (&*intent.source, intent))
            .collect();
        for path in earlier_outputs(context) {
            let claim = claimed.get(&path.to_lowercase());
            if claim.is_none_or(|output| output.path != path) {
                plan.settle_unwanted(path, &by_source, context);
            }
        }
        plan.warn_of_links_as_text(context);
        plan.warnings.extend(
            context
                .targets()
                .iter()
                .filter_map(|target| budget_warning(target, &intents, context.base)),
        );
        for intent in intents {
            plan.warnings.extend(intent.warnings);
            plan.failures.extend(intent.failure);
            plan.held.extend(intent.held);
            plan.conflicts.extend(intent.conflicts);
            plan.notes.extend(intent.notes);
        }
        plan.changes.sort_by(|a, b| a.path.cmp(&b.path));
        plan.warnings.dedup_by(|a, b| a.message == b.message);
        plan.failures.sort_by_key(Error::to_string);
        plan.failures.dedup_by_key(|it| it.to_string());
        plan.conflicts.sort();
        plan.conflicts.dedup_by(|a, b| a.path == b.path);
        plan
    }

    fn empty(old: &Record, context: &SyncContext) -> Self {
        let mut record = Record::empty();
        for (path, recorded) in &old.outputs {
            if context.base.folder_of(path).is_none() {
                record.outputs.insert(path.clone(), recorded.clone());
            }
        }
        Self {
            changes: Vec::new(),
            held: Vec::new(),
            conflicts: Vec::new(),
            notes: Vec::new(),
            warnings: Vec::new(),
            failures: Vec::new(),
            harnesses: context.targets().iter().map(|it| it.harness.name).collect(),
            loads: Vec::new(),
            changes_record: false,
            record,
        }
    }

    fn warn_of_links_as_text(&mut self, context: &SyncContext) {
        let stays_text = |path: &String| {
            context
                .previous
                .files
                .get(path)
                .is_some_and(|it| it.is_link_as_text)
                && self.changes.iter().all(|it| it.path != *path)
        };
        let lacking = Vec::from_iter(
            self.loads
                .extract_if(.., |it| it.output.as_ref().is_some_and(stays_text)),
        );
        if lacking.is_empty() {
            return;
        }
        let harnesses = BTreeSet::from_iter(lacking.iter().map(|it| &it.harness));
        let links = BTreeSet::from_iter(lacking.iter().map(|it| &it.output));
        let warning = format!(
            "git checked out {} as text, so those skills are missing here in {}",
            count(links.len(), "link"),
            first_few(harnesses, MAX_NAMED)
        );
        self.warnings.push(
            Remark::warning(warning)
                .with("set `copy = true` under `[sync]` in .skills.toml, and sync again"),
        );
    }

    fn add_collision(&mut self, first: &Output, second: &Output) {
        self.conflicts.push(Conflict {
            path: second.path.clone(),
            reason: format!(
                "both {} and {} belong there, and the second is left out; rename one of them",
                first.source, second.source
            ),
        });
    }

    /// Plans to put `wanted` at `path`, or with `None` to clear it. Returns false if there is a
    /// conflict.
    fn settle(&mut self, path: &str, wanted: Option<&Output>, context: &SyncContext) -> bool {
        let base = context.base;
        let mut folders = base.folders.iter();
        let Some(folder) = folders.find(|folder| is_below(path, &folder.path)) else {
            return false;
        };
        let written = context.previous.within(path);
        // One file of a copy may come from a submodule, or from outside a sparse checkout.
        if let Some(error) = written
            .iter()
            .find_map(|(_, file)| base.check_is_checked_out(&file.recorded.source).err())
        {
            self.failures.push(error);
            self.keep(path, |_| true, context);
            return false;
        }
        let place = OutputPlace {
            base,
            folder,
            written,
            previous: context.previous,
        };
        let steps = match place.steps_to(wanted) {
            Ok(steps) => steps,
            Err(conflict) => {
                self.conflicts.push(conflict);
                self.keep(path, |_| true, context);
                return false;
            }
        };
        if let Some(output) = wanted {
            self.record_output(output);
        }
        if !steps.is_empty() {
            let source = match wanted {
                Some(output) => Some(&*output.source),
                None => source_of(path, context),
            };
            let action = wanted.map_or(ChangeKind::Remove, |output| output.action);
            self.changes.push(SyncChange::new(
                action,
                path,
                source.unwrap_or_default(),
                steps,
            ));
        }
        true
    }

    /// Plans for an output that no named harness needs. It stays for the other harnesses, unless it
    /// harms a named one.
    fn settle_unwanted(
        &mut self,
        path: &str,
        intents: &HashMap<&str, &Intent>,
        context: &SyncContext,
    ) {
        let source = source_of(path, context).unwrap_or_default();
        let has_failed = |folder: &Path| {
            intents
                .get(&*slashed(folder))
                .is_some_and(|it| it.failure.is_some())
        };
        if Path::new(source).ancestors().any(has_failed) {
            return self.keep(path, |_| true, context);
        }
        if let Err(error) = check_source_is_reachable(context.base, source) {
            self.failures.push(error);
            return self.keep(path, |_| true, context);
        }
        let is_read_by = |harness| {
            let folder = context.base.folder_of(path);
            folder.is_some_and(|folder| folder.is_read_by(harness))
        };
        let is_harmful = match intents.get(source) {
            Some(intent) => intent.barred.iter().any(|harness| is_read_by(harness)),
            None => context.targets().iter().any(|it| is_read_by(it.harness)),
        };
        if is_harmful || context.others_at(path, source).is_empty() {
            self.settle(path, None, context);
        } else {
            self.keep(path, |harness| !context.names(harness), context);
        }
    }

    /// Leaves what is at `path` in the record, for those of its harnesses that `is_kept`.
    pub(super) fn keep(
        &mut self,
        path: &str,
        is_kept: impl Fn(&str) -> bool,
        context: &SyncContext,
    ) {
        for (path, written) in context.previous.within(path) {
            if written.on_disk == OnDisk::Nothing && context.base.check_is_checked_out(path).is_ok()
            {
                continue;
            }
            let mut recorded = written.recorded.clone();
            recorded.harnesses.retain(|harness| is_kept(harness));
            recorded.replaces = None;
            recorded.is_merged = false;
            if let Some(found) = written.intact_content() {
                recorded.content = found.clone();
            }
            self.record.outputs.insert(path.to_owned(), recorded);
        }
    }

    fn record_output(&mut self, output: &Output) {
        for file in &output.files {
            let recorded = Recorded::new(&file.source, &output.harnesses, file.fingerprint.clone());
            self.record.outputs.insert(file.path.clone(), recorded);
        }
    }

    /// A record that contains both what is there now and what will be, so that a killed run loses track of nothing.
    pub(super) fn record_ahead(&self, context: &SyncContext) -> Record {
        let mut ahead = self.record.clone();
        ahead.unfinished = true;
        for (path, written) in &context.previous.files {
            let now = written.intact_content();
            let entry = ahead.outputs.entry(path.clone());
            let recorded = entry.or_insert_with(|| written.recorded.clone());
            recorded.replaces = now.filter(|now| **now != recorded.content).cloned();
        }
        ahead
    }
}

fn earlier_outputs<'s>(context: &SyncContext<'s>) -> BTreeSet<&'s str> {
    let paths = context.previous.files.keys();
    paths
        .filter_map(|path| Some(context.base.folder_of(path)?.output_of(path)))
        .collect()
}

/// The entry file that the output at `path` was made from.
fn source_of<'s>(path: &str, context: &SyncContext<'s>) -> Option<&'s str> {
    let written = context.previous.within(path);
    let entry_file = format!("{path}/{SKILL_FILE}");
    let main = written.iter().find(|(own, _)| *own == entry_file);
    Some(&main.or(written.first())?.1.recorded.source)
}

fn budget_warning(target: &Catalog, intents: &[Intent], base: &Base) -> Option<Remark> {
    let harness = target.harness;
    let placed = intents
        .iter()
        .flat_map(|it| &it.placed)
        .filter(|entry| entry.harness == harness && entry.is_for_model());
    let listed = Vec::from_iter(target.listed().into_iter().chain(placed));
    let context = BudgetContext {
        places: Some(&base.workspace.places(harness)),
        window: None,
    };
    let cut = BudgetUse::new(harness, &listed, &context).cut.len();
    let warning =
        format!("the skills overflow the listing budget of {harness}, which cuts {cut} of them");
    (cut > 0).then(|| {
        Remark::warning(warning).with(format!(
            "`skills doctor --harness {harness}` says which, and what to do"
        ))
    })
}
