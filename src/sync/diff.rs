//! Compares what is at one path with what should be. The result is a list of steps, or a conflict.

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;
use std::path::Path;

use super::base::{Base, LinkState, OutputDir, is_below};
use super::disk::{OnDisk, PreviousOutputs, Written, contains_only, folders_between, is_in_place};
use super::output::{ChangeKind, Output, OutputContent, OutputFile};
use super::remarks::Conflict;
use crate::catalog::RECORD_NAME;
use crate::document::SKILL_FILE;
use crate::util::folds_case;

/// The steps that make one output, in the order in which they are taken.
#[derive(Default)]
pub struct Steps {
    pub remove: Vec<String>,
    pub replace: Vec<OutputFile>,
    pub create: Vec<OutputFile>,
}

impl Steps {
    pub fn is_empty(&self) -> bool {
        self.remove.is_empty() && self.replace.is_empty() && self.create.is_empty()
    }
}

/// One output's path, and what earlier runs put there.
pub struct OutputPlace<'a> {
    pub base: &'a Base,
    pub folder: &'a OutputDir,
    /// The files that earlier runs wrote here, in order of path.
    pub written: Vec<(&'a str, &'a Written)>,
    pub previous: &'a PreviousOutputs,
}

impl OutputPlace<'_> {
    /// The steps that put `wanted` here. With `None`, they remove what earlier runs wrote.
    pub fn steps_to(&self, wanted: Option<&Output>) -> Result<Steps, Conflict> {
        let files = wanted.map_or(&[][..], |output| &output.files);
        let by_path: HashMap<&str, &OutputFile> =
            files.iter().map(|file| (&*file.path, file)).collect();
        let mut steps = Steps::default();
        for &(path, written) in &self.written {
            if written.on_disk != OnDisk::Nothing {
                self.steps_for_written(path, written, by_path.get(path).copied(), &mut steps)?;
            }
        }
        // `SKILL.md` is removed first and created last, so no harness finds half a skill.
        steps.remove.sort_by_key(|path| !path.ends_with(SKILL_FILE));
        let Some(output) = wanted else {
            return Ok(steps);
        };
        if self.folder.link_state != LinkState::NotALink {
            return Err(Conflict {
                path: self.folder.path.clone(),
                reason: "it leads out of the harnesses' folders here, and nothing is written there; make it a real folder".to_owned(),
            });
        }
        if self.written.is_empty() && self.is_there_already(output) {
            return Ok(steps);
        }
        let removed: HashSet<&str> = steps.remove.iter().map(String::as_str).collect();
        if self.written.is_empty() {
            self.check_is_free(&output.path, &removed)?;
        }
        for file in files.iter().rev() {
            let place = self
                .written
                .binary_search_by_key(&&*file.path, |&(path, _)| path);
            if !place.is_ok_and(|place| self.written[place].1.on_disk != OnDisk::Nothing) {
                self.check_is_free(&file.path, &removed)?;
                steps.create.push(file.clone());
            }
        }
        Ok(steps)
    }

    /// Whether the files of `output` are already there with our comment, although the record has
    /// lost them.
    fn is_there_already(&self, output: &Output) -> bool {
        let is_there = |file| is_in_place(self.base, self.folder, file);
        output.action == ChangeKind::Write && output.files.iter().all(is_there)
    }

    /// Fails unless `path` can be made, once some others are `removed`.
    fn check_is_free(&self, path: &str, removed: &HashSet<&str>) -> Result<(), Conflict> {
        for step in folders_between(self.folder, path).chain([path]) {
            if removed.contains(step) {
                return Ok(());
            }
            let reason = match self.base.on_disk(step).symlink_metadata() {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
                Err(error) => format!("it cannot be made: {error}"),
                Ok(it) if it.is_dir() && (step != path || self.holds_only_ours(step)) => continue,
                Ok(_) if self.is_ours_in_other_case(step) => return Ok(()),
                Ok(_) => {
                    "it is in the way, and `sync` did not write it; move or remove it".to_owned()
                }
            };
            return Err(Conflict {
                path: step.to_owned(),
                reason,
            });
        }
        Ok(())
    }

    /// Whether `path` is an old output in another letter case. Some disks take the two for one
    /// file.
    fn is_ours_in_other_case(&self, path: &str) -> bool {
        let lower = path.to_lowercase();
        let is_same = |own: &String| {
            own != path
                && !is_below(own, path)
                && (own.to_lowercase() == lower || is_below(&own.to_lowercase(), &lower))
        };
        folds_case(&self.base.on_disk(&self.folder.path))
            && self
                .previous
                .files
                .iter()
                .any(|(own, written)| written.is_intact() && is_same(own))
    }

    fn holds_only_ours(&self, folder: &str) -> bool {
        let mut ours = HashSet::new();
        for &(path, _) in &self.written {
            let file = self.base.on_disk(path);
            ours.extend(file.ancestors().map(Path::to_owned));
        }
        contains_only(&self.base.on_disk(folder), |path| ours.contains(path))
    }

    fn steps_for_written(
        &self,
        path: &str,
        written: &Written,
        wanted: Option<&OutputFile>,
        steps: &mut Steps,
    ) -> Result<(), Conflict> {
        if let Some(file) = wanted
            && let OnDisk::Has(found, access) = &written.on_disk
            && *found == file.fingerprint
        {
            let was_repaired = matches!(&file.content, OutputContent::CopyOf(source) if self.base.has_other_line_ends(path, source));
            if was_repaired || !access.satisfies(file.access) {
                steps.replace.push(file.clone());
            }
            return Ok(());
        }
        if !written.is_intact() {
            let source = &written.recorded.source;
            let output = self.folder.output_of(path);
            let reason = format!(
                "it was changed after `sync` wrote it; make the change in {source} and delete this, or to keep {output} as your own, take it out of {RECORD_NAME}"
            );
            return Err(Conflict {
                path: path.to_owned(),
                reason,
            });
        }
        match wanted {
            // A link cannot be written over.
            Some(file) if file.fingerprint.is_link() => {
                steps.remove.push(path.to_owned());
                steps.create.push(file.clone());
            }
            Some(file) => steps.replace.push(file.clone()),
            None => steps.remove.push(path.to_owned()),
        }
        Ok(())
    }
}
