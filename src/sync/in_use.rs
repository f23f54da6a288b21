//! Which harnesses a person uses, so that no message speaks of the others.

use crate::catalog::Workspace;
use crate::config;
use crate::harness::Harness;
use crate::sync::harnesses_named;
use crate::util::Remark;

/// Those that are `named`; else those of `[sync] to`; else those that have a folder here; else all.
pub fn harnesses_in_use(
    workspace: &Workspace,
    named: &[&'static Harness],
) -> (Vec<&'static Harness>, Option<Remark>) {
    let path = workspace.root.join(config::FILE_NAME);
    let configured = config::read(&path, "correct that file").and_then(|it| {
        if it.sync.to.is_empty() {
            Ok(Vec::new())
        } else {
            harnesses_named(&it.sync.to, &path)
        }
    });
    let warning = configured
        .as_ref()
        .err()
        .map(|error| Remark::warning(error.to_string()));
    let named = named.iter().copied().filter(|it| it.is_external).collect();
    let present = Harness::programs()
        .filter(|it| has_own_folder(it, workspace))
        .collect();
    let choices = [named, configured.unwrap_or_default(), present];
    (
        choices
            .into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or_else(|| Harness::programs().collect()),
        warning,
    )
}

pub fn has_own_folder(harness: &'static Harness, workspace: &Workspace) -> bool {
    harness.own_dirs.iter().any(|dir| {
        let in_project = workspace.project_bases().map(|base| base.join(dir));
        in_project
            .chain(workspace.places(harness).at_home(&format!("{dir}/")))
            .any(|path| path.is_dir())
    })
}
