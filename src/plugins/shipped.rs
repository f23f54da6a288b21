//! The plugins that a folder of a repository describes, whether or not anyone has installed them.

use std::path::Path;

use super::marketplace::{self, Marketplace};
use super::plugin::Found;
use super::{layout, manifest};
use crate::harness::Vendor;
use crate::util::parallel;

/// Those that the marketplaces in `folder` list, and then one for each manifest that it has.
pub fn shipped_in(folder: &Path) -> Found {
    let mut found = Found::default();
    for (name, vendor) in marketplace::ALL {
        if let Some(Some(marketplace)) = found.or_note(Marketplace::read(folder, name, vendor)) {
            add_listed(&marketplace, vendor, &mut found);
        }
    }
    for (name, vendor) in manifest::ALL {
        let manifest = manifest::read(folder, name);
        if !matches!(manifest, Ok(None)) {
            let plugin = layout::load_with(manifest, folder, vendor, None, &mut found.problems);
            found.plugins.push(plugin);
        }
    }
    found
}

fn add_listed(marketplace: &Marketplace, vendor: Vendor, found: &mut Found) {
    let listings = marketplace.listings().collect();
    let parts = parallel::fold(listings, |found: &mut Found, listing| {
        if let Some(listing) = found.or_note(listing)
            && let Some(Some(folder)) = found.or_note(marketplace.folder_of(&listing))
        {
            let plugin = layout::load(&folder, vendor, Some(listing), &mut found.problems);
            found.plugins.push(plugin);
        }
    });
    for part in parts {
        found.plugins.extend(part.plugins);
        found.problems.extend(part.problems);
    }
}

/// The folder that the file at `path` describes, if by its name it is a manifest or a marketplace.
pub fn folder_described_by(path: &Path) -> Option<&Path> {
    let mut names = marketplace::ALL
        .into_iter()
        .chain(manifest::ALL)
        .map(|(name, _)| name);
    let name = names.find(|name| path.ends_with(name))?;
    path.ancestors().nth(Path::new(name).components().count())
}
