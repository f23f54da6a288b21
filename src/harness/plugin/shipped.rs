//! The plugins that a folder of a repository describes, whether or not anyone has installed them.

use std::path::Path;

use super::format::PluginFormat;
use super::manifest::read_manifest;
use super::marketplace::Marketplace;
use super::types::LoadedPlugins;
use crate::util::parallel;

/// The plugins that the marketplaces in `folder` list, and then one for each manifest that it has.
pub fn shipped_in(folder: &Path, formats: &[&'static PluginFormat]) -> LoadedPlugins {
    let mut found = LoadedPlugins::default();
    for &format in formats {
        for name in format.marketplaces {
            if let Some(Some(marketplace)) = found.or_note(Marketplace::read(folder, name, format))
            {
                add_listed(&marketplace, format, &mut found);
            }
        }
    }
    for &format in formats {
        for name in format.manifests {
            let manifest = read_manifest(folder, name);
            if !matches!(manifest, Ok(None)) {
                let plugin = format.load_with(manifest, folder, None, &mut found.problems);
                found.plugins.push(plugin);
            }
        }
    }
    found
}

fn add_listed(marketplace: &Marketplace, format: &'static PluginFormat, found: &mut LoadedPlugins) {
    let listings = marketplace.listings().collect();
    let parts = parallel::fold(listings, |found: &mut LoadedPlugins, listing| {
        if let Some(listing) = found.or_note(listing)
            && let Some(Some(folder)) = found.or_note(marketplace.folder_of(&listing))
        {
            let plugin = format.load(&folder, Some(listing), &mut found.problems);
            found.plugins.push(plugin);
        }
    });
    for part in parts {
        found.plugins.extend(part.plugins);
        found.problems.extend(part.problems);
    }
}
