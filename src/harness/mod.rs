//! What each agent program does: where it looks, which files it skips, and how it fills in a command.
//!
//! A harness is data, which the walk and the judge in `catalog/` follow. `plugin/` reads the manifests
//! of all of them. Start reading at `definition.rs`, then `pi.rs`, which is a short example. To add
//! a harness, write its file and name it in [`ALL`].

mod antigravity;
mod budget;
pub mod claude_code;
mod cline;
mod codex;
mod copilot;
mod copilot_cli;
mod cursor;
mod default;
mod definition;
mod dialect;
mod examine;
mod gemini;
mod hook_setup;
mod openclaw;
mod opencode;
mod parser;
mod pi;
pub mod plugin;
mod quirk;
mod qwen;
mod search_paths;
mod set;
mod settings;

use crate::harness::plugin::PluginFormat;

pub use self::budget::{Budget, BudgetContext, Cut, Listed, ListedSource, ListingSize, fair_share};
pub use self::default::DEFAULT;
pub use self::definition::{
    Clash, CommandFiles, Gates, Harness, Naming, Policy, PolicyFile, Precedence, Prefix, WrittenAs,
};

pub use self::dialect::{Dialect, Missing, ShellCommands, Syntax, Tail};
pub use self::hook_setup::{HookSetup, setup_names};
pub use self::opencode::OPENCODE;
pub use self::parser::{FrontmatterParser, LENIENT, ParsedHeader, Role};
pub use self::quirk::{NAME_NOT_TEXT, NESTED, Quirk, Quirks};
pub use self::search_paths::{BARE_SKILLS, Loose, ProjectDir, Reach, SearchPaths};
pub use self::set::HarnessSet;
pub use self::settings::{Effect, Places, SkillSwitch, Switched};

pub const ALL: &[&Harness] = &[
    &default::DEFAULT,
    &claude_code::CLAUDE_CODE,
    &codex::CODEX,
    &gemini::GEMINI,
    &opencode::OPENCODE,
    &pi::PI,
    &copilot::COPILOT,
    &copilot_cli::COPILOT_CLI,
    &cursor::CURSOR,
    &antigravity::ANTIGRAVITY,
    &cline::CLINE,
    &openclaw::OPENCLAW,
    &qwen::QWEN,
    &default::PIKURI,
    &default::ARI,
];

impl Harness {
    /// Those that `--harness` takes.
    pub fn selectable() -> impl Iterator<Item = &'static Self> {
        ALL[1..].iter().copied()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        let name = if name == "claude" {
            "claude-code"
        } else {
            name
        };
        Self::selectable().find(|harness| harness.name == name)
    }

    /// Other people's programs, which `doctor`, `sync` and `validate --target` speak of.
    pub fn programs() -> impl Iterator<Item = &'static Self> {
        Self::selectable().filter(|harness| harness.is_external)
    }

    pub fn plugin_formats() -> impl Iterator<Item = &'static PluginFormat> {
        Self::programs().filter_map(|harness| harness.plugins.format)
    }
}
