//! What one harness's plugins differ in.

use std::ptr;

use super::builder::PluginBuilder;
use super::json_file::JsonFile;
use super::manifest::check_agent_plugin;
use super::types::PluginProblem;
use crate::document::Format;

/// The vendor-neutral Agent Plugins manifest.
pub const ROOT_MANIFEST: &str = "plugin.json";
/// Several harnesses read these besides their own.
pub const CLAUDE_MANIFEST: &str = ".claude-plugin/plugin.json";
pub const CLAUDE_MARKETPLACE: &str = ".claude-plugin/marketplace.json";

/// How one harness lays a plugin out.
#[derive(Debug)]
pub struct PluginFormat {
    /// The manifests that are written for it.
    pub manifests: &'static [&'static str],
    /// The manifests that it reads. The first that exists counts.
    pub reads: &'static [&'static str],
    pub marketplaces: &'static [&'static str],
    /// These find the faults for which it skips the whole file.
    pub check_manifest: fn(&JsonFile) -> Result<(), PluginProblem>,
    pub check_marketplace: fn(&JsonFile) -> Result<(), PluginProblem>,
    pub sources: SourceRule,
    /// With no `skills` folder, a `SKILL.md` at the plugin's root is its one skill.
    pub has_root_skill: bool,
    pub commands: Format,
    pub family: PluginFamily,
    pub add_parts: fn(&mut PluginBuilder) -> Result<(), PluginProblem>,
}

/// Whose rules for plugins a format follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PluginFamily {
    /// A manifest's `skills` adds to the default folder, and all the parts share one set of names.
    ClaudeCode,
    Other,
}

/// How a marketplace's `source` relates to its `metadata.pluginRoot`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SourceRule {
    /// A source with no `./` starts at that root, if there is one.
    BareMayUseRoot,
    /// A source with no `./` is invalid without that root.
    BareNeedsRoot,
    AlwaysRooted,
}

impl PluginFormat {
    /// What a format does unless it says otherwise.
    pub const USUAL: Self = Self {
        manifests: &[],
        reads: &[],
        marketplaces: &[],
        check_manifest: check_agent_plugin,
        check_marketplace: |_| Ok(()),
        sources: SourceRule::BareMayUseRoot,
        has_root_skill: false,
        commands: Format::Markdown,
        family: PluginFamily::Other,
        add_parts: |builder| {
            builder.add_skills_or_default();
            builder.add_commands_or_default();
            Ok(())
        },
    };

    /// Every file of this format's that describes a folder.
    pub fn files(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.marketplaces.iter().chain(self.manifests).copied()
    }
}

impl PartialEq for PluginFormat {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}
