//! A skill, as a model's `skill` tool returns it.

use std::path::Path;

use serde_json::{Value, json};

use crate::bundle::{BundledFiles, text_of};
use crate::catalog::{Entry, Selection, Workspace};
use crate::error::{Error, Result};
use crate::expand::placeholder::FolderVariables;
use crate::gate::{Activation, Asker, Gate};
use crate::util::{near_matches, nfc, path_text, printable, resolve, slashed, xml};

/// A skill's body, ready for a model.
pub struct Loaded<'a> {
    pub skill: &'a Entry,
    /// The body as written, with only the folder variables filled in.
    pub body: String,
}

pub fn load<'a>(workspace: &Workspace, gate: &'a Gate, name: &str) -> Result<Loaded<'a>> {
    let skill = gate.find(name, Asker::Model)?;
    let document = skill.open()?;
    let body = document.body().trim_end();
    let variables = FolderVariables::for_text(&skill.file, &workspace.root, body);
    variables.check_size(body, skill.path())?;
    Ok(Loaded {
        skill,
        body: variables.fill(body),
    })
}

/// What `load` is asked for.
pub enum LoadPart<'a> {
    Wrapped,
    Body,
    FileList,
    File(&'a str),
}

/// Loads one part of a skill. It never frees the catalog, so a server must not call it.
pub fn load_part(
    workspace: &Workspace,
    activation: &Activation,
    name: &str,
    part: LoadPart,
) -> Result<String> {
    let gate = Gate::open(workspace, Selection::ForModel, activation).leak();
    match part {
        LoadPart::Wrapped => Ok(load(workspace, gate, name)?.wrapped()),
        LoadPart::Body => Ok(load(workspace, gate, name)?.body),
        LoadPart::File(path) => load_file(workspace, gate, name, path),
        LoadPart::FileList => Ok(Vec::from_iter(
            list_files(workspace, gate, name)?.paths().map(printable),
        )
        .join("\n")),
    }
}

pub fn load_as_json(workspace: &Workspace, activation: &Activation, name: &str) -> Result<Value> {
    let gate = Gate::open(workspace, Selection::ForModel, activation).leak();
    let Loaded { skill, body } = load(workspace, gate, name)?;
    let files = BundledFiles::through(gate, skill, workspace);
    Ok(json!({
        "name": skill.name,
        "location": slashed(skill.path()),
        "body": body,
        "files": Vec::from_iter(files.paths()),
        "grants": skill.header.allowed_tools,
        "denies": skill.header.disallowed_tools,
        "model": skill.header.model,
        "context": skill.header.context,
    }))
}

fn list_files(workspace: &Workspace, gate: &Gate, name: &str) -> Result<BundledFiles> {
    let skill = gate.find(name, Asker::Model)?;
    let files = BundledFiles::through(gate, skill, workspace);
    if files.needs_trust {
        return Err(Error::NeedsTrust {
            path: skill.folder().to_owned(),
        });
    }
    Ok(files)
}

/// The text of one of a skill's bundled files.
pub fn load_file(workspace: &Workspace, gate: &Gate, name: &str, path: &str) -> Result<String> {
    let files = list_files(workspace, gate, name)?;
    let skill = gate.find(name, Asker::Model)?;
    let respelt = || find_by_real_path(&files, path, skill, workspace);
    let Some(real) = files.get(path).or_else(respelt) else {
        return Err(Error::UnknownFile {
            skill: name.to_owned(),
            path: path.to_owned(),
            near: near_matches(path, files.paths()),
        });
    };
    match text_of(real) {
        Ok(Some(text)) => Ok(text),
        Ok(None) => Err(Error::NotText {
            path: real.to_owned(),
        }),
        Err(cause) => Err(Error::io("read", real)(cause)),
    }
}

/// The one of `files` that `written` leads to, from the skill's folder, the working folder or the
/// project root. It may be absolute, or start with `~` or a folder variable.
fn find_by_real_path<'f>(
    files: &'f BundledFiles,
    written: &str,
    skill: &Entry,
    workspace: &Workspace,
) -> Option<&'f Path> {
    let written = FolderVariables::for_text(&skill.file, &workspace.root, written).fill(written);
    [skill.folder(), workspace.cwd(), &workspace.root]
        .into_iter()
        .find_map(|start| {
            let wanted = resolve(&workspace.environment.path_from(start, &written));
            let wanted = path_text(&wanted);
            let mut all = files.iter().map(|(_, real)| real);
            all.find(|real| nfc(&path_text(real)) == nfc(&wanted))
        })
}

impl Loaded<'_> {
    pub fn wrapped(&self) -> String {
        let path = path_text(self.skill.path());
        let folder = path_text(self.skill.folder());
        format!(
            "<skill name=\"{}\" location=\"{}\">\n\
             Relative paths in this skill resolve against {}\n\n\
             {}\n\
             </skill>",
            xml::escape(&self.skill.name),
            xml::escape(&path),
            printable(&folder),
            self.body,
        )
    }
}
