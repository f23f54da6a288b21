//! `pack`: skills as zips that an uploader accepts.

mod archive;

use std::cell::LazyCell;
use std::collections::HashSet;
use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use self::archive::Archive;
use crate::catalog::{Catalog, Entry, Lookup, Selection, Workspace};
use crate::config::{Severity, ValidateOptions};
use crate::document::{Kind, SKILL_FILE, is_skill_file};
use crate::error::{Error, Result};
use crate::harness::DEFAULT;
use crate::lint::{self, FixMode, LintPaths, LintSettings};
use crate::util::{
    Access, MAX_NAMED, Remark, TempFile, absolute, children_of, count, first_few, folder_of,
    name_of, remove_temp_files, resolve, slashed,
};

/// What `pack` is asked for.
pub struct PackRequest {
    /// Each is a skill's folder, or else its name.
    pub skills: Vec<PathBuf>,
    /// A zip, or a folder for them. By default, the working folder.
    pub output: Option<PathBuf>,
    pub overwrites: bool,
}

/// What became of each skill.
#[derive(Default)]
pub struct PackOutcome {
    /// The zips' paths, as the caller would write them.
    pub zips: Vec<PathBuf>,
    pub remarks: Vec<Remark>,
    pub failures: Vec<Error>,
}

pub fn pack(workspace: &Workspace, request: &PackRequest) -> Result<PackOutcome> {
    let installed = LazyCell::new(|| Catalog::load(workspace, Selection::Kind(Kind::Skill)));
    let mut workspace = workspace.under(&DEFAULT);
    // Each skill gets a walk of its own, and would read the whole record again.
    workspace.options.no_record = true;
    let mut folders = Vec::new();
    let mut outcome = PackOutcome::default();
    let mut strays = Vec::new();
    for typed in &request.skills {
        match skill_folder(typed, &workspace, &installed) {
            Ok(folder) => folders.push(folder),
            // A glob such as `skills/*` also catches a README.
            Err(error) if absolute(workspace.cwd(), typed).exists() => strays.push((typed, error)),
            Err(error) => return Err(error),
        }
    }
    if folders.is_empty()
        && let Some((_, error)) = strays.pop()
    {
        return Err(error);
    }
    if !strays.is_empty() {
        let paths = first_few(strays.iter().map(|(typed, _)| slashed(typed)), MAX_NAMED);
        outcome.remarks.push(Remark::warning(format!(
            "not packed, since there is no {SKILL_FILE}: {paths}"
        )));
    }
    let catalogs = Vec::from_iter(folders.iter().map(|folder| {
        Catalog::load(
            &workspace.clone().narrowed_to_skill(folder),
            Selection::Kind(Kind::Skill),
        )
    }));
    let skills = Vec::from_iter(catalogs.iter().map(|it| it.loaded().next()));
    check_each_has_own_zip(&skills, request)?;
    for (folder, skill) in folders.iter().zip(skills) {
        let packed = check_for_upload(&workspace, folder, &mut outcome.remarks).and_then(|()| {
            let skill =
                skill.ok_or_else(|| unfit(folder, vec!["it cannot be loaded".to_owned()]))?;
            pack_one(skill, &workspace, request, &mut outcome.remarks)
        });
        match packed {
            Ok(zip) => outcome.zips.push(zip),
            Err(error) => outcome.failures.push(error),
        }
    }
    if let Some(zip) = outcome.zips.first() {
        remove_temp_files(folder_of(&absolute(workspace.cwd(), zip)));
    }
    Ok(outcome)
}

/// The folder of the skill that `typed` is the path or the name of.
fn skill_folder(
    typed: &Path,
    workspace: &Workspace,
    installed: &impl Deref<Target = Catalog>,
) -> Result<PathBuf> {
    let mut folder = absolute(workspace.cwd(), typed);
    if folder.is_file() && name_of(&folder) == SKILL_FILE {
        folder.pop();
    }
    if children_of(&folder).any(|it| is_skill_file(&it.file_name().to_string_lossy())) {
        return Ok(folder);
    }
    if typed.file_name() == Some(typed.as_os_str()) {
        let found =
            Lookup::new(installed, |_| true).find(&typed.to_string_lossy(), "skill or folder");
        if found.is_ok() || !folder.exists() {
            return Ok(found?.folder().to_owned());
        }
    }
    let problem = format!("{} has no {SKILL_FILE}", slashed(typed));
    Err(Error::usage(problem, "give a skill's folder, or its name"))
}

fn check_each_has_own_zip(skills: &[Option<&Entry>], request: &PackRequest) -> Result<()> {
    if let Some(output) = &request.output
        && skills.len() > 1
        && !output.is_dir()
        && name_of(output).ends_with(".zip")
    {
        let problem = format!(
            "{} names one zip, and there are {} skills",
            slashed(output),
            skills.len()
        );
        return Err(Error::usage(problem, "give `-o` a folder"));
    }
    let mut names = HashSet::new();
    match skills.iter().flatten().find(|it| !names.insert(&it.name)) {
        Some(second) => Err(Error::usage(
            format!("two of the skills are named `{}`", second.name),
            "pack them one at a time",
        )),
        None => Ok(()),
    }
}

fn pack_one(
    skill: &Entry,
    workspace: &Workspace,
    request: &PackRequest,
    remarks: &mut Vec<Remark>,
) -> Result<PathBuf> {
    let output = output_path(request, skill);
    let target = absolute(workspace.cwd(), &output);
    let real_target = resolve(folder_of(&target)).join(target.file_name().unwrap_or_default());
    if real_target == skill.file.real()
        || (target.symlink_metadata().is_ok() && !request.overwrites)
    {
        let help = "name another file with `-o`, or pass `--force`";
        return Err(Error::usage(format!("{} exists", slashed(&output)), help));
    }
    let archive = Archive::new(skill, &real_target, workspace, remarks)?;
    fs::create_dir_all(folder_of(&target)).map_err(Error::io("make", folder_of(&output)))?;

    let staged = TempFile::written(folder_of(&target), &target, Access::Usual, |file| {
        archive.write(file)
    });
    let commit = if request.overwrites {
        TempFile::commit
    } else {
        TempFile::commit_as_new
    };
    staged
        .and_then(commit)
        .map_err(Error::io("write", &output))?;
    let shown = slashed(&output);
    let summary = archive.summary();
    remarks.push(Remark::hint(format!("{shown}: {summary}")));
    Ok(output)
}

fn output_path(request: &PackRequest, skill: &Entry) -> PathBuf {
    let usual = format!("{}.zip", skill.name);
    let is_folder =
        |path: &Path| path.is_dir() || slashed(path).ends_with('/') || request.skills.len() > 1;
    match &request.output {
        Some(folder) if is_folder(folder) => folder.join(usual),
        Some(file) => file.clone(),
        None => usual.into(),
    }
}

/// No setting can waive what an uploader will reject, so the configuration is not read.
fn check_for_upload(workspace: &Workspace, folder: &Path, remarks: &mut Vec<Remark>) -> Result<()> {
    let options = ValidateOptions {
        target: vec!["upload".to_owned()],
        ..ValidateOptions::default()
    };
    let mut settings = LintSettings::new(workspace, &options)?;
    settings.strips_keys = true;
    let file = children_of(folder)
        .map(|it| it.path())
        .filter(|it| is_skill_file(&name_of(it)))
        .min();
    let paths = LintPaths {
        paths: Vec::from_iter(file),
        kind: Some(Kind::Skill),
    };
    let report = lint::validate(workspace, &settings, &paths, FixMode::Report)?;
    let (errors, warnings): (Vec<_>, Vec<_>) = report
        .findings
        .iter()
        .partition(|it| it.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(unfit(
            folder,
            errors.into_iter().map(ToString::to_string).collect(),
        ));
    }
    if !warnings.is_empty() {
        let message = format!(
            "{} in {}",
            count(warnings.len(), "warning"),
            workspace.show(folder)
        );
        remarks.push(Remark {
            details: at_most_ten(warnings.into_iter().map(ToString::to_string).collect()),
            ..Remark::warning(message)
        });
    }
    Ok(())
}

fn at_most_ten(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MAX_NAMED {
        let more = lines.split_off(MAX_NAMED).len();
        lines.push(format!(
            "and {more} more; see `skills validate --target upload`"
        ));
    }
    lines
}

fn unfit(folder: &Path, reasons: Vec<String>) -> Error {
    Error::Unfit {
        path: folder.to_owned(),
        reasons: at_most_ten(reasons),
    }
}
