//! The quirks of where a skill's file lies.

use std::path::Path;

use super::ignores::Ignores;
use super::walk::Spot;
use super::{Place, is_skill_file};
use crate::document::{Document, Field, read_text};
use crate::files::{folder_of, name_of};
use crate::harness::{Evidence, Harness, Loose, Quirk};

impl Place {
    /// Whether a Markdown file with a description counts as a skill, `depth` folders down.
    pub(super) fn takes_loose_at(&self, depth: usize) -> bool {
        self.loose
            == Some(if depth == 0 {
                Loose::AtTop
            } else {
                Loose::BelowTop
            })
    }

    /// The folders between this one and the file at `path`, innermost first.
    fn folders_down_to<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Path> {
        path.ancestors()
            .skip(1)
            .take_while(|folder| *folder != self.path && folder.starts_with(&self.path))
    }
}

/// Adds the quirks that the harness minds in the skill at `spot`, below `place`.
pub fn examine(
    harness: &Harness,
    place: &Place,
    spot: &Spot,
    document: &Document,
    quirks: &mut Vec<Quirk>,
) {
    // Our own walk minds none of them, and is the one that must be fast.
    if harness.evidence == Evidence::Design && harness.depth == usize::MAX {
        return;
    }
    let (path, folder) = (&spot.path, name_of(folder_of(&spot.path)));
    let depth = place.folders_down_to(path).count();
    let tests: [(Quirk, &dyn Fn() -> bool); 10] = [
        (Quirk::TooDeep, &|| depth > harness.depth),
        (Quirk::Grouped, &|| depth > 1),
        (Quirk::AtTop, &|| depth == 0 && !place.given),
        (Quirk::AboveWorkingFolder, &|| place.above_working_folder),
        (Quirk::WrongCase, &|| {
            name_of(path) != "SKILL.md" && !is_loose(place, path, depth)
        }),
        (Quirk::LinkedFile, &|| path.is_symlink()),
        (Quirk::LinkedFolder, &|| {
            place
                .folders_down_to(path)
                .chain([&*place.path])
                .any(Path::is_symlink)
        }),
        (Quirk::Ignored, &|| is_ignored(place, path)),
        (Quirk::ReservedName, &|| {
            folder.eq_ignore_ascii_case("synced") || folder == "anthropic-skills"
        }),
        (Quirk::NameDiffers, &|| {
            document
                .header
                .name
                .as_deref()
                .is_some_and(|name| name != folder)
        }),
    ];
    quirks.extend(
        tests
            .iter()
            .filter(|(quirk, holds)| harness.minds(*quirk) && holds())
            .map(|(quirk, _)| quirk),
    );
    quirks.extend(off_the_path(place, path));
}

/// The reasons for which a walk of `place` might not come to `path`.
pub fn off_the_path(place: &Place, path: &Path) -> Vec<Quirk> {
    let folders = || place.folders_down_to(path);
    let reasons = [
        (
            Quirk::InDotFolder,
            folders().any(|folder| name_of(folder).starts_with('.')),
        ),
        (
            Quirk::InNodeModules,
            folders().any(|folder| name_of(folder) == "node_modules"),
        ),
        (
            Quirk::InsideSkill,
            folders()
                .skip(1)
                .any(|folder| folder.join("SKILL.md").exists()),
        ),
    ];
    reasons
        .into_iter()
        .filter_map(|(quirk, holds)| holds.then_some(quirk))
        .collect()
}

fn is_loose(place: &Place, path: &Path, depth: usize) -> bool {
    let name = name_of(path);
    !is_skill_file(&name) || (place.takes_loose_at(depth) && name.ends_with(".md"))
}

fn is_ignored(place: &Place, path: &Path) -> bool {
    let mut steps: Vec<&Path> = std::iter::once(path)
        .chain(place.folders_down_to(path))
        .collect();
    steps.reverse();
    let mut ignores = Ignores::default();
    steps.into_iter().any(|step| {
        ignores = ignores.with_files(folder_of(step), &[".gitignore", ".ignore", ".fdignore"]);
        ignores.excludes(step, step != path)
    })
}

/// Whether the harness's side file, if it has one, keeps the model from invoking the skill.
pub fn is_manual_by_file(harness: &Harness, skill: &Spot) -> bool {
    let switch = || {
        let (file, keys) = harness.manual_file?;
        let side = read_text(&folder_of(&skill.path).join(file)).ok()?;
        let side =
            Document::parse(format!("---\n{}\n---\n", side.trim_start_matches("---")).into())
                .ok()?;
        let Field { value, .. } = side
            .fields
            .into_iter()
            .find(|field| Some(&&*field.key) == keys.first())?;
        keys[1..]
            .iter()
            .try_fold(&value, |node, key| node.get(key))?
            .as_str()
            .map(|text| text == "false")
    };
    switch() == Some(true)
}
