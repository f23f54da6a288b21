//! `usage --print-config`: the settings that switch off the entries that a person names.

use std::collections::HashSet;

use super::recorder_of;
use crate::catalog::{Catalog, Entry, Lookup, Selection, Workspace};
use crate::error::{Error, Result};
use crate::util::{MAX_NAMED, Remark, first_few};

/// The settings for the workspace's harness, and notes on where they go. No transcript is read.
pub fn settings_to_switch_off(
    workspace: &Workspace,
    names: &[String],
) -> Result<(String, Vec<Remark>)> {
    let harness = workspace.harness;
    let Some(recorder) = recorder_of(harness).filter(|_| !names.is_empty()) else {
        let help =
            format!("`skills usage --unused --harness {harness}` lists those with no recorded use");
        let problem = "name the skills and commands to switch off";
        return Err(Error::usage(problem, help));
    };
    // An entry that is off already may still be named.
    let mut workspace = workspace.clone();
    workspace.options.no_settings = true;
    let catalog = Catalog::load(&workspace, Selection::All);
    let lookup = Lookup::new(&catalog, |_| true);
    let mut meant = HashSet::new();
    for name in names {
        meant.insert(&lookup.find(name, "command or skill")?.name);
    }
    let entries = catalog.loaded().filter(|it| meant.contains(&it.name));
    let (switched, others): (Vec<&Entry>, Vec<_>) =
        entries.partition(|it| (recorder.has_switch)(it));
    let settings_file = &recorder.settings_file;
    let mut remarks = vec![Remark::note(format!("merge this into {settings_file}"))];
    if !others.is_empty() {
        let names = first_few(others.iter().map(|it| &it.name), MAX_NAMED);
        let warning = Remark::warning(format!(
            "{harness} has no setting for these, so they stay: {names}"
        ));
        remarks.push(warning.with("remove the file, or switch off the whole plugin that has it"));
    }
    Ok(((recorder.settings)(&switched), remarks))
}
