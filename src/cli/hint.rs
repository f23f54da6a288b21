//! Leads a newcomer to `--from`, in a repository that ships entries and has none installed.

use super::console::Console;
use crate::catalog::{Scope, Selection, Workspace, root_that_ships};
use crate::gate::{Activation, Gate};
use crate::util::shell_word;

/// Returns whether there was anything to say. `all` is the whole catalog, if the caller has it.
pub fn suggest_from(workspace: &Workspace, all: Option<&Gate>, console: &Console) -> bool {
    let Some(root) = root_that_ships(workspace) else {
        return false;
    };
    let has_own = match all {
        Some(gate) => has_own_entries(gate),
        None => has_own_entries(&Gate::open(
            workspace,
            Selection::All,
            &Activation::default(),
        )),
    };
    if has_own {
        return false;
    }
    let root = shell_word(&root);
    console.note(format!("this project has nothing installed, but seems to ship skills or commands; to see them, pass `--from {root}`"));
    true
}

/// A gated skill does not count, or the note would give it away.
fn has_own_entries(gate: &Gate) -> bool {
    gate.in_play().any(|entry| entry.scope == Scope::Project)
}
