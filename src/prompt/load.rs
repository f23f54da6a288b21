//! A skill, as a model's `skill` tool returns it.

use crate::catalog::{Entry, Workspace};
use crate::error::Result;
use crate::gate::{Asker, Gate};
use crate::text::printable;
use crate::variables::FolderVariables;
use crate::xml;

pub struct Loaded<'a> {
    pub skill: &'a Entry,
    /// Verbatim, but for the folder variables.
    pub body: String,
}

pub fn load<'a>(workspace: &Workspace, gate: &'a Gate, name: &str) -> Result<Loaded<'a>> {
    let skill = gate.find(name, Asker::Model)?;
    let document = skill.open()?;
    let body = document.body();
    let variables = FolderVariables::for_text(&skill.file, &workspace.root, body);
    variables.check_size(body, skill.path())?;
    Ok(Loaded {
        skill,
        body: variables.fill(body),
    })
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
