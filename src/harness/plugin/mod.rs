//! Plugins, manifests and marketplaces, in whichever harness's format. This reads only manifests;
//! `find` walks the folders that they name.

mod builder;
mod format;
mod json_file;
mod manifest;
mod marketplace;
mod shipped;
mod types;
mod unshipped;

pub use self::builder::PluginBuilder;
pub use self::format::{
    CLAUDE_MANIFEST, CLAUDE_MARKETPLACE, PluginFamily, PluginFormat, ROOT_MANIFEST, SourceRule,
};

pub use self::json_file::{JsonFile, items, members, settings_text, strings};
pub use self::manifest::{check_version_is_text, read_manifest};
pub use self::marketplace::{Marketplace, MarketplaceEntry};
pub use self::shipped::shipped_in;
pub use self::types::{JsonPlace, LoadedPlugins, Plugin, PluginPart, PluginProblem, ProblemKind};
pub use self::unshipped::{Unshipped, ships, why_unshipped};
