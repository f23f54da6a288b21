//! What was meant as a skill, in or beside a harness's folder, and that nothing loads.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::classify::{Class, DirContext};
use super::file::{Content, FoundFile};
use super::location::Location;
use super::misplacement::Misplacement;
use super::search_dir::SearchDir;
use crate::document::{Document, Format, Kind, SKILL_FILE, is_skill_file};
use crate::harness::{ALL, DEFAULT};
use crate::util::git::is_submodule;
use crate::util::{children_of, folder_of, name_of};

/// No link's target is longer, in practice.
const LONGEST_TARGET: u64 = 1024;

/// What an editor or a download adds to a name. Not `.bak` or `.tmpl`, which are on purpose.
const STRAY_SUFFIXES: [&str; 6] = ["md", "txt", "markdown", "mdx", "mdc", "rtf"];

impl Misplacement {
    pub(super) fn at(self, location: Location, context: &DirContext) -> FoundFile {
        let named_after = match self {
            Self::FileName | Self::FolderName => folder_of(&location.path),
            Self::LinkAsText | Self::Unfilled => &location.path,
        };
        FoundFile {
            given_name: Some(name_of(named_after).into()),
            misplacement: Some(self),
            ..FoundFile::new(
                location,
                Class::Skill,
                context,
                Content::File { size: None },
            )
        }
    }
}

/// Whether a harness looks for skills in the folder that has this `context`.
fn is_searched(context: &DirContext) -> bool {
    context.harness_skills_dir().is_some() && context.not_searched_by(&DEFAULT).is_none()
}

/// What is amiss with the file `name`, which is no entry, in a `folder` that has no `SKILL.md`.
pub fn of_file(name: &str, folder: &Path, context: &DirContext) -> Option<Misplacement> {
    if !is_searched(context) {
        let is_link = name == "skills"
            && is_skills_folder(folder, name)
            && is_link_as_text(&folder.join(name));
        return is_link.then_some(Misplacement::LinkAsText);
    }
    let has_description = || {
        Document::read_whole(&folder.join(name), Format::Markdown)
            .is_ok_and(|it| it.header.description.is_some())
    };
    let is_named_after_folder = || {
        name.strip_suffix(".md") == Some(&name_of(folder))
            && !folder.join(name).is_symlink()
            && has_description()
    };
    if context.depth > 0 && (is_nearly_skill_file(name) || is_named_after_folder()) {
        return Some(Misplacement::FileName);
    }
    let may_be_link = context.depth <= 1 && !name.starts_with('.') && !name.ends_with(".md");
    (may_be_link && is_link_as_text(&folder.join(name))).then_some(Misplacement::LinkAsText)
}

pub fn of_empty_folder(folder: &Location, context: &DirContext) -> Option<FoundFile> {
    let is_unfilled = is_searched(context) && is_submodule(folder.real());
    is_unfilled.then(|| Misplacement::Unfilled.at(folder.clone(), context))
}

fn is_nearly_skill_file(name: &str) -> bool {
    let mut stem = name.trim();
    while let Some((before, suffix)) = stem.rsplit_once('.')
        && (suffix.is_empty() || STRAY_SUFFIXES.contains(&&*suffix.to_lowercase()))
    {
        stem = before.trim();
    }
    let stem = stem.strip_suffix("(1)").unwrap_or(stem).trim();
    // In lower case, `skills.md` is as likely a page about skills.
    let is_typo = stem.starts_with('S') && strsim::osa_distance(stem, "SKILL") == 1;
    stem.eq_ignore_ascii_case("skill") || is_typo
}

fn is_link_as_text(file: &Path) -> bool {
    let metadata = file.symlink_metadata();
    if !metadata.is_ok_and(|metadata| metadata.is_file() && metadata.len() <= LONGEST_TARGET) {
        return false;
    }
    fs::read_to_string(file).is_ok_and(|text| {
        let target = text.trim_end();
        let is_path = target.contains('/') && !target.contains(['\n', '\0']);
        is_path && (target.starts_with("../") || folder_of(file).join(target).is_dir())
    })
}

/// Whether the skill's `file` was a link to another Markdown file, and now contains only that one's path.
pub fn is_skill_link_as_text(file: &FoundFile, document: &Document) -> bool {
    if document.frontmatter.is_some() || file.kind() != Kind::Skill {
        return false;
    }
    let body = document.body();
    let is_path = body.contains('/') && !body.contains(char::is_whitespace);
    is_path && body.ends_with(".md") && file.dir.relative_dir().is_some()
}

/// Whether some harness looks for skills in the folder `name` of `parent`.
fn is_skills_folder(parent: &Path, name: &str) -> bool {
    let path = parent.join(name);
    ALL.iter().any(|harness| {
        let mut known = harness.skill_paths.under_any_base();
        known.any(|known| path.ends_with(known))
    })
}

/// Whether `folder` is like `.claude/skill`: beside where a harness looks, and nearly so named.
fn is_near_miss(folder: &Path) -> bool {
    let name = name_of(folder);
    let is_near = name.len().abs_diff("skills".len()) <= 1
        && name != "skills"
        && !name.starts_with(['.', '_'])
        && !name.ends_with(|c: char| !c.is_alphabetic())
        && strsim::osa_distance(&name.to_lowercase(), "skills") <= 1;
    let parent = folder_of(folder);
    is_near && is_skills_folder(parent, "skills") && !is_skills_folder(parent, &name)
}

/// The link that git checked out as a text file in place of the folder `dir`, if there is one.
pub fn in_place_of(dir: &Arc<SearchDir>) -> Option<FoundFile> {
    if dir.kind != Kind::Skill || !is_link_as_text(&dir.folder) {
        return None;
    }
    let context = DirContext::top_of(dir.clone());
    Some(Misplacement::LinkAsText.at(Location::at(dir.folder.clone()), &context))
}

/// Marks a skill from a whole tree as misplaced if it is in a folder such as `.claude/skill`.
pub fn mark_if_in_near_miss(file: &mut FoundFile) {
    let is_unplaced = file.class == Class::Skill && file.dir.relative_dir().is_none();
    if is_unplaced
        && !file.dir.is_part_of_plugin()
        && file.folder().ancestors().take(2).any(is_near_miss)
    {
        file.misplacement = Some(Misplacement::FolderName);
    }
}

/// The skills in the folders beside `dir` whose names are nearly `skills`.
pub fn beside(dir: &Arc<SearchDir>) -> Vec<FoundFile> {
    let mut found = Vec::new();
    let context = DirContext::top_of(dir.clone());
    let siblings = children_of(folder_of(&dir.folder));
    let siblings: Vec<PathBuf> = siblings.map(|sibling| sibling.path()).collect();
    // Where the file system folds case, `Skills` is the folder itself.
    if !siblings.contains(&dir.folder) && dir.folder.exists() {
        return found;
    }
    for folder in siblings.iter().filter(|folder| is_near_miss(folder)) {
        for child in children_of(folder).map(|child| child.path()) {
            let file = if is_skill_file(&name_of(&child)) {
                child
            } else {
                child.join(SKILL_FILE)
            };
            if file.is_file() {
                found.push(Misplacement::FolderName.at(Location::at(file), &context));
            }
        }
    }
    found
}
