//! Which entry a name means.

use crate::catalog::{Catalog, Entry, State, Tier, clean_name};
use crate::error::{Error, Result};
use crate::text::near_matches;

pub struct Lookup<'a> {
    catalog: &'a Catalog,
    /// The entries and aliases that the asker may know of, loaded or not.
    entries: Vec<&'a Entry>,
    aliases: Vec<&'a Entry>,
}

impl<'a> Lookup<'a> {
    pub fn new(catalog: &'a Catalog, is_visible: impl Fn(&Entry) -> bool) -> Self {
        Self {
            catalog,
            entries: catalog
                .entries
                .iter()
                .filter(|entry| is_visible(entry))
                .collect(),
            aliases: catalog
                .aliases
                .iter()
                .filter(|entry| is_visible(entry))
                .collect(),
        }
    }

    /// `what` says what was looked for, should nothing be found.
    pub fn find(&self, typed: &str, what: &'static str) -> Result<&'a Entry> {
        let name = clean_name(typed);
        for tier in [Tier::Standard, Tier::Later] {
            if let Some(entry) = self.in_tier(tier, &name) {
                return Ok(entry);
            }
        }
        if let Some(error) = self.why_left_out(&name) {
            return Err(error);
        }
        let near = near_matches(&name, self.loaded().map(|entry| entry.name.as_str()));
        Err(Error::UnknownName {
            what,
            name: typed.to_owned(),
            near,
        })
    }

    fn loaded(&self) -> impl Iterator<Item = &'a Entry> {
        self.entries
            .iter()
            .copied()
            .filter(|entry| entry.is_loaded())
    }

    /// By its name, else by its folder if no other skill has that, else by a link's name.
    fn in_tier(&self, tier: Tier, name: &str) -> Option<&'a Entry> {
        let in_tier = || self.loaded().filter(|entry| entry.file.tier() == tier);
        let named = in_tier().filter(|entry| entry.name == name);
        if let Some(entry) = named.min_by_key(|entry| self.catalog.precedence(entry)) {
            return Some(entry);
        }
        let in_folder: Vec<&Entry> = in_tier().filter(|entry| entry.is_in_folder(name)).collect();
        if let [only] = in_folder[..] {
            return Some(only);
        }
        self.aliases
            .iter()
            .copied()
            .find(|alias| alias.file.tier() == tier && alias.name == name)
    }

    fn why_left_out(&self, name: &str) -> Option<Error> {
        for entry in &self.entries {
            if let State::Skipped(reason) = &entry.state
                && (entry.name == name || entry.is_in_folder(name))
            {
                return Some(Error::Skipped {
                    name: name.to_owned(),
                    path: entry.path().to_owned(),
                    reason: reason.to_string(),
                    advice: reason.advice(),
                });
            }
        }
        None
    }
}
