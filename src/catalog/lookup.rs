//! Which entry a name means.

use std::collections::BTreeSet;

use crate::catalog::{Catalog, Entry, Priority, Verdict, clean_name};
use crate::error::{Error, Result};
use crate::util::{near_matches, path_text};

/// The part of a catalog in which one asker's names are looked up.
pub struct Lookup<'a> {
    /// The entries and aliases that the asker may know of, loaded or not.
    entries: Vec<&'a Entry>,
    aliases: Vec<&'a Entry>,
}

impl<'a> Lookup<'a> {
    pub fn new(catalog: &'a Catalog, is_visible: impl Fn(&Entry) -> bool) -> Self {
        Self {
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

    /// The entry that `typed` means. `what` is the noun for the error if there is none.
    pub fn find(&self, typed: &str, what: &'static str) -> Result<&'a Entry> {
        let name = clean_name(typed);
        for priority in [Priority::Normal, Priority::Low] {
            if let Some(entry) = self.in_priority(priority, &name) {
                return Ok(entry);
            }
        }
        if let Some(entry) = self.by_bare_name(&name)? {
            return Ok(entry);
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

    /// Finds an entry by its name, else by its folder if no other skill has that, else by a link's
    /// name or an alias.
    fn in_priority(&self, priority: Priority, name: &str) -> Option<&'a Entry> {
        let in_priority = || {
            self.loaded()
                .filter(|entry| entry.rank.priority == priority)
        };
        let named = in_priority().filter(|entry| entry.name == name);
        if let Some(entry) = named.min_by_key(|entry| entry.precedence()) {
            return Some(entry);
        }
        let in_folder: Vec<&Entry> = in_priority()
            .filter(|entry| entry.is_in_folder(name))
            .collect();
        // A plugin's bare name comes before another's folder.
        let is_bare_name =
            priority == Priority::Low && in_priority().any(|entry| entry.bare_name() == name);
        if let [only] = in_folder[..]
            && !is_bare_name
        {
            return Some(only);
        }
        let mut links = self.aliases.iter().copied();
        let by_link = links.find(|link| link.rank.priority == priority && link.name == name);
        by_link.or_else(|| in_priority().find(|entry| entry.has_alias(name)))
    }

    /// The entry of the one plugin that offers `name`.
    fn by_bare_name(&self, name: &str) -> Result<Option<&'a Entry>> {
        let offers: Vec<&Entry> = self
            .loaded()
            .filter(|entry| entry.bare_name() == name)
            .collect();
        let names: BTreeSet<&str> = offers.iter().map(|entry| entry.name.as_str()).collect();
        if names.len() > 1 {
            return Err(Error::AmbiguousName {
                name: name.to_owned(),
                offers: names.into_iter().map(str::to_owned).collect(),
            });
        }
        Ok(offers.into_iter().min_by_key(|entry| entry.precedence()))
    }

    fn why_left_out(&self, name: &str) -> Option<Error> {
        for entry in self
            .entries
            .iter()
            .filter(|entry| would_answer_to(entry, name))
        {
            let path = path_text(entry.path());
            let (why, advice) = match &entry.verdict {
                Verdict::Skipped(reason) | Verdict::NotSearched(reason) => (
                    format!("{path} was skipped: {reason}"),
                    reason.advice(entry.kind),
                ),
                Verdict::Disabled(reason) => (reason.to_string(), "switch it on there"),
                _ => continue,
            };
            return Some(Error::Unavailable {
                name: name.to_owned(),
                why,
                advice,
            });
        }
        None
    }
}

fn would_answer_to(entry: &Entry, name: &str) -> bool {
    // A manifest that cannot be used goes by its plugin's name.
    let is_its_plugin = entry.file.given_name.is_some()
        && name
            .split_once(':')
            .is_some_and(|(plugin, _)| plugin == entry.name);
    entry.name == name || entry.bare_name() == name || entry.is_in_folder(name) || is_its_plugin
}
