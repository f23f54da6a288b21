//! A skill as a zip that an uploader accepts. The same files give the same bytes.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

use crate::bundle::BundledFiles;
use crate::catalog::{Catalog, Search};
use crate::config::ValidateOptions;
use crate::document::{Kind, SKILL_FILE};
use crate::find::Workspace;
use crate::harness::DEFAULT;
use crate::judge::Entry;
use crate::lint::{self, FixMode, LintPaths, LintSettings, Severity};
use crate::util::{
    Access, Error, MAX_NAMED, Result, TempFile, absolute, decode, folder_of, line_of, name_of,
    remove_temp_files, resolve,
};

/// What `pack` is asked for.
pub struct PackRequest {
    pub folder: PathBuf,
    /// By default `NAME.zip`, in the working folder.
    pub output: Option<PathBuf>,
    pub overwrites: bool,
}

/// Returns the zip's path, as the caller would write it.
pub fn pack(workspace: &Workspace, request: &PackRequest) -> Result<PathBuf> {
    let mut folder = absolute(workspace.cwd(), &request.folder);
    if folder.is_file() && name_of(&folder) == SKILL_FILE {
        folder.pop();
    }
    let file = folder.join(SKILL_FILE);
    if file.symlink_metadata().is_err() {
        let problem = format!("{} has no {SKILL_FILE}", request.folder.display());
        return Err(Error::usage(problem, "name the folder of one skill"));
    }
    let workspace = workspace.under(&DEFAULT);
    check_for_upload(&workspace, &file)?;
    let workspace = workspace.narrowed_to_skill(&folder);
    let catalog = Catalog::load(&workspace, Search::Kind(Kind::Skill));
    let Some(skill) = catalog.loaded().next() else {
        return Err(unfit(&folder, vec!["it cannot be loaded".to_owned()]));
    };

    let output = output_path(request, skill);
    let target = absolute(workspace.cwd(), &output);
    let real_target = resolve(folder_of(&target)).join(target.file_name().unwrap_or_default());
    let zip = archive(skill, &real_target, &workspace)?;
    if real_target == skill.file.real()
        || (target.symlink_metadata().is_ok() && !request.overwrites)
    {
        let problem = format!("{} exists", output.display());
        return Err(Error::usage(
            problem,
            "name another file with `-o`, or pass `--force`",
        ));
    }
    remove_temp_files(folder_of(&target));
    let draft = TempFile::beside(&target, &*zip, Access::Usual);
    draft
        .and_then(TempFile::commit)
        .map_err(Error::io("write", &output))?;
    Ok(output)
}

fn output_path(request: &PackRequest, skill: &Entry) -> PathBuf {
    let usual = format!("{}.zip", skill.name);
    match &request.output {
        Some(folder) if folder.is_dir() => folder.join(usual),
        Some(file) => file.clone(),
        None => usual.into(),
    }
}

/// No setting can waive what an uploader will reject, so the configuration is not read.
fn check_for_upload(workspace: &Workspace, file: &Path) -> Result<()> {
    let options = ValidateOptions {
        target: vec!["upload".to_owned()],
        ..ValidateOptions::default()
    };
    let settings = LintSettings::new(workspace, &options)?;
    let paths = LintPaths {
        paths: vec![file.to_owned()],
        kind: Some(Kind::Skill),
    };
    let mut report = lint::validate(workspace, &settings, &paths, FixMode::Report)?;
    report.findings.retain(|it| it.severity == Severity::Error);
    if report.findings.is_empty() {
        return Ok(());
    }
    let lines = lint::formats::concise(&report);
    Err(unfit(
        folder_of(file),
        lines.lines().map(str::to_owned).collect(),
    ))
}

fn archive(skill: &Entry, real_target: &Path, workspace: &Workspace) -> Result<Vec<u8>> {
    let own = BundledFiles::travelling(&skill.file, workspace, &workspace.git_ignores());
    let others = own.iter().filter(|(_, real)| *real != real_target);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut secrets = Vec::new();
    for (below, real) in [(SKILL_FILE, skill.file.real())].into_iter().chain(others) {
        let path = skill.folder().join(below);
        let bytes = fs::read(real).map_err(Error::io("read", &path))?;
        let name = format!("{}/{below}", skill.name);
        add(&mut zip, &name, real, &bytes).map_err(Error::io("pack", &path))?;
        let text = decode(&bytes).text;
        if let Some(secret) = lint::first_secret(&text) {
            let line = line_of(&text, secret.span.start);
            let path = workspace.show(&path);
            secrets.push(format!(
                "{path}:{line}: error[secret]: this looks like {}",
                secret.what
            ));
        }
    }
    if !secrets.is_empty() {
        return Err(unfit(skill.folder(), secrets));
    }
    let finished = zip.finish().map_err(io::Error::from);
    Ok(finished
        .map_err(Error::io("pack", skill.folder()))?
        .into_inner())
}

fn add(
    zip: &mut ZipWriter<Cursor<Vec<u8>>>,
    name: &str,
    real: &Path,
    bytes: &[u8],
) -> io::Result<()> {
    let is_executable = Access::like(&real.metadata()?) == Access::Executable;
    let options = SimpleFileOptions::default()
        .system(System::Unix)
        .last_modified_time(DateTime::default())
        .unix_permissions(if is_executable { 0o755 } else { 0o644 });
    zip.start_file(name, options)?;
    zip.write_all(bytes)
}

fn unfit(folder: &Path, mut reasons: Vec<String>) -> Error {
    if reasons.len() > MAX_NAMED {
        let more = reasons.split_off(MAX_NAMED).len();
        reasons.push(format!(
            "and {more} more; see `skills validate --target upload`"
        ));
    }
    Error::Unfit {
        path: folder.to_owned(),
        reasons,
    }
}
