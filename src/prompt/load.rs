//! A skill, as a model's `skill` tool returns it.

use crate::bundle::{OwnFiles, text_of};
use crate::catalog::{Entry, Workspace};
use crate::gate::{Asker, Gate};
use crate::placeholder::FolderVariables;
use crate::util::{Error, Result, near_matches, printable, xml};

pub struct Loaded<'a> {
    pub skill: &'a Entry,
    /// Verbatim, but for the folder variables.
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

pub fn list_files(workspace: &Workspace, gate: &Gate, name: &str) -> Result<OwnFiles> {
    let skill = gate.find(name, Asker::Model)?;
    Ok(OwnFiles::of(&skill.file, &workspace.git_ignores()))
}

/// The text of one of a skill's own files.
pub fn load_file(workspace: &Workspace, gate: &Gate, name: &str, path: &str) -> Result<String> {
    let files = list_files(workspace, gate, name)?;
    let Some(real) = files.get(path) else {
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

impl Loaded<'_> {
    pub fn wrapped(&self) -> String {
        let path = self.skill.path().to_string_lossy();
        let folder = self.skill.folder().to_string_lossy();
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
