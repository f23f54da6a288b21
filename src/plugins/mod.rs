//! Plugins as their harnesses lay them out, record them and switch them. This reads only manifests
//! and records; the catalog walks the folders that they name.

mod claude;
mod codex;
mod copilot;
mod gemini;
mod json_file;
mod layout;
mod manifest;
mod marketplace;
mod places;
mod plugin;
mod shipped;
mod unshipped;

pub use self::claude::in_skills_folders;
pub use self::manifest::{MARKERS, has_manifest};
pub use self::places::Places;
pub use self::plugin::{
    Effect, Found, Part, Place, Plugin, Problem, ProblemKind, SkillSwitch, Switched,
};

pub use self::shipped::{folder_described_by, shipped_in};
pub use self::unshipped::{Unshipped, why_unshipped};

use crate::harness::Vendor;

/// Moves the folder of Claude Code's records.
pub const CLAUDE_PLUGINS_VARIABLE: &str = "CLAUDE_CODE_PLUGIN_CACHE_DIR";

/// Adds the plugins that `vendor`'s own records name, those that are switched off included.
pub fn add_installed(vendor: Vendor, places: &Places, found: &mut Found) {
    match vendor {
        Vendor::Claude => claude::add_installed(places, found),
        Vendor::Codex => codex::add_installed(places, found),
        Vendor::Copilot => copilot::add_installed(places, found),
        Vendor::Gemini => gemini::add_installed(places, found),
        // No record of what it has switched on is known.
        Vendor::Cursor => {}
    }
}

/// What `vendor`'s settings say of single skills.
pub fn skill_switches(vendor: Vendor, places: &Places) -> Vec<SkillSwitch> {
    match vendor {
        Vendor::Claude => claude::skill_switches(places),
        Vendor::Codex => codex::skill_switches(places),
        Vendor::Copilot => copilot::skill_switches(places),
        Vendor::Gemini => gemini::skill_switches(places),
        Vendor::Cursor => Vec::new(),
    }
}
