//! Where discovery looked, in a few lines.

use crate::catalog::{Catalog, Workspace};
use crate::document::Kind;

const MAX_IN_BRACES: usize = 4;

/// Folders that differ only in the harness's name, such as `~/{.claude,.agents}/skills`.
struct FolderGroup {
    base: String,
    harnesses: Vec<String>,
    ending: String,
}

pub fn folders(workspace: &Workspace, catalog: &Catalog) -> Vec<String> {
    let mut sources: Vec<_> = catalog.dirs.iter().collect();
    sources.sort_by_key(|source| source.kind == Kind::Command);
    let mut groups: Vec<FolderGroup> = Vec::new();
    for source in sources {
        let folder = FolderGroup::of(&workspace.show(&source.folder));
        match groups.iter_mut().find(|group| group.has_room_for(&folder)) {
            Some(group) => group.harnesses.extend(folder.harnesses),
            None => groups.push(folder),
        }
    }
    let mut lines: Vec<String> = groups.iter().map(FolderGroup::braced).collect();
    lines.push("for any other folder, pass `--from PATH`".to_owned());
    lines
}

impl FolderGroup {
    fn of(folder: &str) -> Self {
        let (above, ending) = folder.split_at(folder.rfind('/').unwrap_or(0));
        let (base, harness) = above.split_at(above.rfind("/.").map_or(0, |slash| slash + 1));
        Self {
            base: base.to_owned(),
            harnesses: vec![harness.to_owned()],
            ending: ending.to_owned(),
        }
    }

    fn has_room_for(&self, other: &Self) -> bool {
        self.base == other.base
            && self.ending == other.ending
            && self.harnesses.len() < MAX_IN_BRACES
    }

    fn braced(&self) -> String {
        let Self {
            base,
            harnesses,
            ending,
        } = self;
        match &harnesses[..] {
            [only] => format!("{base}{only}{ending}"),
            _ => format!("{base}{{{}}}{ending}", harnesses.join(",")),
        }
    }
}
