//! What one source needs in each named harness, going by that harness's verdicts.

use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;

use super::base::Base;
use super::copy::SkillCopy;
use super::disk::PreviousOutputs;
use super::not_synced::{NotSynced, lost_restrictions};
use super::output::Output;
use super::remarks::{Conflict, InHarness};
use crate::catalog::{
    Catalog, Comparison, Entry, Facts, FoundFile, RECORD_NAME, Verdict, apply_switches,
};
use crate::document::Kind;
use crate::error::Error;
use crate::harness::{Clash, Harness, Quirk, SkillSwitch};
use crate::util::Remark;

/// How a skill gets into another folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Link,
    Copy,
}

/// What is the same for every source.
pub struct SyncContext<'a> {
    pub base: &'a Base,
    pub previous: &'a PreviousOutputs,
    /// What we and the named harnesses load, without our outputs.
    pub comparison: &'a Comparison,
    pub method: Method,
    /// This person's settings for each named harness. They change only the count of what loads.
    pub switches: &'a [Vec<SkillSwitch>],

    /// With `--prune`, the harnesses that keep their outputs although this run does not name them.
    pub spared: Option<Vec<&'static Harness>>,
}

/// The outputs that one source should have, and what there is to say about it.
pub struct Intent<'a> {
    pub entry: &'a Entry,
    base: &'a Base,
    /// The source's path from the base.
    pub source: String,
    pub outputs: Vec<Output>,
    pub held: Vec<InHarness<NotSynced>>,
    /// The harnesses that must not find it at all.
    pub barred: Vec<&'static Harness>,
    pub conflicts: Vec<Conflict>,
    pub notes: Vec<InHarness<String>>,
    /// The named harnesses that load the source itself.
    pub native: Vec<&'static Harness>,
    /// What the named harnesses would make of the outputs.
    pub placed: Vec<Entry>,
    /// The named harnesses in which this person has switched it off.
    pub switched_off: Vec<&'static Harness>,
    pub warnings: Vec<Remark>,
    /// Why the source cannot be read. Its outputs then stay as they are.
    pub failure: Option<Error>,
}

impl<'a> Intent<'a> {
    pub fn new(entry: &'a Entry, base: &'a Base) -> Self {
        Self {
            entry,
            base,
            source: base.below(entry.path()).unwrap_or_default(),
            outputs: Vec::new(),
            held: Vec::new(),
            barred: Vec::new(),
            conflicts: Vec::new(),
            notes: Vec::new(),
            native: Vec::new(),
            placed: Vec::new(),
            switched_off: Vec::new(),
            warnings: Vec::new(),
            failure: None,
        }
    }

    /// The catalogs of the named harnesses that need something written.
    pub fn needing<'s>(&mut self, context: &SyncContext<'s>) -> Vec<&'s Catalog> {
        let mut needing = Vec::new();
        for target in context.targets() {
            let harness = target.harness;
            if context.base.excludes(harness, &self.entry.name) {
                continue;
            }
            if !harness.takes(self.entry.kind) {
                self.note(harness, "commands are not synced");
                continue;
            }
            let theirs = target
                .entry_for(&self.entry.facts)
                .filter(|it| context.base.contains(it.path()))
                .or_else(|| self.identical_copy(target, context));
            let Some(theirs) = theirs.filter(|it| !it.is_skipped()) else {
                needing.push(target);
                continue;
            };
            match &theirs.verdict {
                Verdict::Shadowed { .. } if harness.clash == Clash::Unpredictable => {
                    self.native.push(harness);
                    self.note(harness, "another file of that name may take precedence");
                }
                Verdict::Shadowed { by, .. } => {
                    self.hold(harness, NotSynced::name_taken(by.path()))
                }
                Verdict::Disabled(why) => {
                    self.hold(harness, NotSynced::new(&**why, "switch it on there"))
                }
                _ => self.add_native(theirs),
            }
        }
        needing
    }

    /// The skill that `target` loads in this one's place, if someone made that just as `sync` would.
    fn identical_copy<'c>(&self, target: &'c Catalog, context: &SyncContext) -> Option<&'c Entry> {
        let Entry {
            kind,
            scope,
            name,
            facts,
            ..
        } = self.entry;
        let theirs = target
            .loaded_as(Kind::Skill, *scope, name)
            .filter(|it| *kind == Kind::Skill && it.facts.has_same_text(facts))?;
        let copy = SkillCopy::new(
            self.entry,
            &self.source,
            &context.base.below(theirs.folder())?,
            context.base,
        )
        .ok()?;
        copy.exists(context.base).then_some(theirs)
    }

    fn add_native(&mut self, theirs: &Entry) {
        let harness = theirs.harness;
        self.native.push(harness);
        for key in lost_restrictions(theirs) {
            let source = &self.source;
            let warning = format!("{harness} reads {source} itself, and ignores its `{key}`");
            self.warnings
                .push(Remark::warning(warning).with(harness.how_to_restrict(key)));
        }
    }

    pub fn fail(&mut self, error: Error) {
        self.failure = Some(error);
    }

    /// Drops the outputs that would put an ignored source into git, and notes those that a clone
    /// would lack.
    pub fn check_against_git(&mut self, context: &SyncContext) {
        if self.outputs.is_empty() {
            return;
        }
        let is_ignored = |path: &str| context.base.ignores.ignores(&context.base.on_disk(path));
        let is_private =
            is_ignored(&self.source) || context.base.ignores.ignores(self.entry.file.real());
        let has_private_record = is_ignored(RECORD_NAME);
        for output in mem::take(&mut self.outputs) {
            let stays_here = output.files.iter().all(|file| is_ignored(&file.path));
            let targets = context.targets().iter().map(|it| it.harness);
            let named = targets.filter(|it| output.harnesses.contains(it.name));
            if is_private && !(stays_here && has_private_record) {
                let why = NotSynced::new(
                    "git ignores it, and would not ignore what `sync` writes",
                    "commit it, move it to the home folder, or name it in `[sync] exclude`",
                );
                named.for_each(|harness| self.hold(harness, why.clone().unsafe_there()));
                continue;
            }
            if stays_here
                && !has_private_record
                && let Some(folder) = context.base.folder_of(&output.path)
            {
                named.for_each(|harness| self.note(harness, format!("git ignores what is written in {}, so each clone must run `skills sync`", folder.path)));
            }
            if !stays_here && let Some(file) = output.files.iter().find(|it| is_ignored(&it.path)) {
                let warning = format!(
                    "git ignores {}, so a clone gets that copy without it",
                    file.path
                );
                self.warnings.push(
                    Remark::warning(warning)
                        .with("add it with `git add --force`, or change the ignore rule"),
                );
            }
            self.outputs.push(output);
        }
    }

    pub fn note_switches(&mut self, context: &SyncContext) {
        for (target, switches) in context.targets().iter().zip(context.switches) {
            // A setting may name the source's path, or the name that the output has.
            let placed = self.placed.iter().filter(|it| it.harness == target.harness);
            let is_off = placed.chain([self.entry]).cloned().any(|mut entry| {
                apply_switches(&mut entry, switches);
                !entry.is_loaded()
            });
            self.switched_off.extend(is_off.then_some(target.harness));
        }
    }

    pub fn hold(&mut self, harness: &'static Harness, mut why: NotSynced) {
        if let Some(other) = &why.namesake {
            let shown = || self.base.workspace.show(other);
            return self.conflicts.push(Conflict {
                path: self.base.below(other).unwrap_or_else(shown),
                reason: format!(
                    "{harness} loads this under the name of {}; {}",
                    self.source, why.fix
                ),
            });
        }
        if let Some(about) = &why.about
            && let Ok(document) = self.entry.open()
        {
            why.line = about.line_in(&document);
        }
        if why.is_unsafe {
            self.barred.push(harness);
        }
        self.held.push(self.in_harness(harness, why));
    }

    pub fn note(&mut self, harness: &'static Harness, text: impl Into<String>) {
        self.notes.push(self.in_harness(harness, text.into()));
    }

    fn in_harness<T>(&self, harness: &Harness, what: T) -> InHarness<T> {
        InHarness {
            name: self.entry.name.clone(),
            source: self.source.clone(),
            harness: harness.name,
            what,
        }
    }

    /// Notes what is different about `placed`, an output that the harness of `target` will load.
    pub fn add_placed(&mut self, placed: Entry, target: &Catalog) {
        let harness = target.harness;
        match placed.verdict {
            Verdict::LoadsWithoutFrontmatter(quirk) => self.note(
                harness,
                format!("every field is lost, since {}", quirk.cause()),
            ),
            Verdict::Unknown(Quirk::LinkedFolder) => {
                self.note(harness, "links are not known to work (`--copy` makes none)")
            }
            _ => {}
        }
        let hides_command = harness.commands.after_skills && placed.kind == Kind::Skill;
        if hides_command
            && target
                .loaded_as(Kind::Command, placed.scope, &placed.name)
                .is_some()
        {
            self.note(harness, "the skill hides a command of its name");
        }
        self.placed.push(placed);
    }
}

/// The entry that `target` would load if `planned` existed, or why it would not. `kind` is that of
/// the source.
pub fn place(
    planned: FoundFile,
    facts: &Arc<Facts>,
    kind: Kind,
    target: &Catalog,
) -> Result<Entry, NotSynced> {
    let Some(placed) = target.if_placed(planned, facts) else {
        return Err(NotSynced::new("it cannot be read", "see `skills validate`"));
    };
    match &placed.verdict {
        Verdict::Skipped(reason) | Verdict::NotSearched(reason) => {
            Err(NotSynced::harmless(reason.to_string(), reason.advice(kind)))
        }
        Verdict::Disabled(why) => Err(NotSynced::harmless(&**why, "switch it on there")),
        // A file at the output's own path is checked later, as a possible conflict.
        Verdict::Shadowed { by, .. } if by.path() != placed.path() => {
            Err(NotSynced::name_taken(by.path()))
        }
        _ => Ok(placed),
    }
}

impl<'a> SyncContext<'a> {
    pub fn targets(&self) -> &'a [Catalog] {
        &self.comparison.theirs
    }

    /// Whether this run decides which outputs `harness` has.
    pub fn names(&self, harness: &str) -> bool {
        let is_pruned = self
            .spared
            .as_ref()
            .is_some_and(|spared| spared.iter().all(|it| it.name != harness));
        is_pruned
            || self
                .targets()
                .iter()
                .any(|target| target.harness.name == harness)
    }

    /// The harnesses that are not named now, and for which an earlier run put `source` at `path`.
    pub fn others_at(&self, path: &str, source: &str) -> BTreeSet<String> {
        let outputs = self.previous.within(path);
        let written = outputs.into_iter().map(|(_, it)| &it.recorded);
        let harnesses = written
            .filter(|it| it.source == source)
            .flat_map(|it| &it.harnesses);
        harnesses
            .filter(|name| !self.names(name))
            .cloned()
            .collect()
    }
}
