//! `show`: an entry's file, for a person. No gate and no refusal applies.

use crate::catalog::{Catalog, Content, Lookup, Selection, Workspace};
use crate::document::Kind;
use crate::error::{Error, Result};
use crate::util::{read_text, slashed};

/// What `show` is asked for.
#[derive(Clone, Copy)]
pub enum ShowPart {
    Text,
    Path,
}

pub fn show(
    workspace: &Workspace,
    name: &str,
    kind: Option<Kind>,
    part: ShowPart,
) -> Result<String> {
    let name = name.strip_prefix('/').unwrap_or(name);
    let catalog = Catalog::load(workspace, Selection::Named { name, kind });
    let entry = Lookup::new(&catalog, |_| true).find(name, "command or skill")?;
    match (part, &entry.file.content) {
        (ShowPart::Text, Content::Inline(text)) => Ok(text.to_string()),
        (ShowPart::Text, _) => {
            read_text(entry.file.real()).map_err(Error::io("read", entry.path()))
        }
        (ShowPart::Path, _) => {
            entry
                .path_on_disk()
                .map(slashed)
                .ok_or_else(|| Error::Unavailable {
                    name: name.to_owned(),
                    why: "it is built in, and has no file".to_owned(),
                    advice: "without `--path`, this prints its text",
                })
        }
    }
}
