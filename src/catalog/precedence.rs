//! Which entry wins a name, and which are one file reached twice.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::candidate::Content;
use super::entry::{Entry, State};
use super::location::repeats;
use super::source::Tier;
use crate::harness::{Clash, Harness, Kind, Prefix, Reading, Verdict};
use crate::util::parallel;

/// One file reached twice through links is one entry. Returns the ones that were taken out
/// although they have a name of their own.
pub fn remove_repeats(entries: &mut Vec<Entry>) -> Vec<Entry> {
    let mut removed = HashSet::new();
    let mut aliases = HashSet::new();
    for group in repeats(entries, |entry| (entry.kind, entry.file.identity())) {
        let Some(kept) = best_of(&group, entries) else {
            continue;
        };
        for index in group {
            let entry = &entries[index];
            let has_own_name = entry.is_loaded() && entry.name != entries[kept].name;
            let is_plain_command = entry.kind == Kind::Command && entry.tier == Tier::Standard;
            // With no link on its way, the lookup of one command could not tell that it is a repeat.
            if index == kept || (has_own_name && is_plain_command && entry.file.location.is_real())
            {
                continue;
            }
            removed.insert(index);
            if has_own_name {
                aliases.insert(index);
            }
        }
    }
    if removed.is_empty() {
        return Vec::new();
    }
    let mut alias_entries = Vec::new();
    for (index, entry) in std::mem::take(entries).into_iter().enumerate() {
        if aliases.contains(&index) {
            alias_entries.push(entry);
        } else if !removed.contains(&index) {
            entries.push(entry);
        }
    }
    alias_entries.sort_by(|a, b| (a.rank, a.path()).cmp(&(b.rank, b.path())));
    alias_entries
}

/// The one that loads, under the file's own name, from the first source, by its own path.
fn best_of(group: &[usize], entries: &[Entry]) -> Option<usize> {
    let unlinked = group
        .iter()
        .map(|&index| &entries[index])
        .filter(|entry| entry.file.location.is_real());
    let own_names: HashSet<&str> = unlinked.map(|entry| entry.name.as_str()).collect();
    group.iter().copied().min_by_key(|&index| {
        let entry = &entries[index];
        let is_alias = entry.kind == Kind::Command && !own_names.contains(entry.name.as_str());
        let is_doubtful = entry.verdict != Verdict::Loads;
        let is_skipped = matches!(entry.state, State::Skipped(_));
        (
            is_skipped,
            !entry.is_loaded(),
            is_doubtful,
            entry.tier,
            is_alias,
            entry.rank,
            entry.file.location.is_linked,
            entry.path(),
        )
    })
}

/// Takes the plugin's name off each entry that `harness` knows without it.
pub fn drop_prefixes(entries: &mut [Entry], harness: &Harness) {
    if harness.plugins.prefix == Prefix::Always {
        return;
    }
    let mut offers: HashMap<String, usize> = HashMap::new();
    for entry in entries
        .iter()
        .filter(|entry| entry.is_loaded() && entry.file.plugin().is_some())
    {
        *offers.entry(entry.bare_name().to_owned()).or_default() += 1;
    }
    for entry in entries {
        let is_contested = offers
            .get(entry.bare_name())
            .is_some_and(|&offers| offers > 1);
        if harness.plugins.prefix == Prefix::Never || !is_contested {
            entry.name = entry.bare_name().to_owned();
        }
    }
}

/// Marks the losers as shadowed, and sorts by scope, then name, a command before a skill.
pub fn settle_names(entries: &mut [Entry], harness: &Harness) {
    parallel::sort(entries, |a, b| {
        let by_name = a.name.cmp(&b.name);
        by_name.then_with(|| order_among_rivals(a).cmp(&order_among_rivals(b)))
    });
    if harness.clash != Clash::BothStay {
        let kinds_compete = harness.commands.after_skills;
        for rivals in
            entries.chunk_by_mut(|a, b| a.name == b.name && (kinds_compete || a.kind == b.kind))
        {
            shadow_all_but_first(rivals, harness);
        }
    }
    if !entries.is_sorted_by_key(|entry| entry.scope) {
        entries.sort_by_key(|entry| entry.scope);
    }
}

fn order_among_rivals(entry: &Entry) -> impl Ord {
    (entry.kind, entry.tier, entry.rank, entry.path())
}

fn shadow_all_but_first(rivals: &mut [Entry], harness: &Harness) {
    if rivals.len() == 1 {
        return;
    }
    let mut loaded: Vec<&mut Entry> = rivals
        .iter_mut()
        .filter(|entry| entry.is_loaded())
        .collect();
    if harness.commands.after_skills {
        loaded.sort_by_key(|entry| (entry.tier, !is_first_kind(entry, harness)));
    }
    let mut loaded = loaded.into_iter();
    let Some(mut winner) = loaded.next() else {
        return;
    };
    for loser in loaded {
        // Claude Code settles a name among what is in play, and for a person and its model apart.
        if harness.reading == Reading::ClaudeCode {
            let is_left_to_model = winner.header.manual && !loser.header.manual;
            if is_left_to_model
                || (loser.header.paths.is_empty() && !winner.header.paths.is_empty())
            {
                Arc::make_mut(&mut loser.header).model_only |= is_left_to_model;
                winner = loser;
                continue;
            }
        }
        loser.state = State::Shadowed {
            by: winner.path().into(),
            is_copy: is_copy(loser, winner),
        };
    }
}

/// Whether a person gets `entry` before one of the other kind. In a plugin, even Claude Code puts commands first.
pub fn is_first_kind(entry: &Entry, harness: &Harness) -> bool {
    let skills_first = harness.commands.after_skills && entry.tier == Tier::Standard;
    (entry.kind == Kind::Skill) == skills_first
}

/// Whether the two have the same header, or with no header the same text.
fn is_copy(loser: &Entry, winner: &Entry) -> bool {
    if loser.header_hash != winner.header_hash || matches!(loser.file.content, Content::Inline(_)) {
        return false;
    }
    if loser.header_hash.is_some() {
        return true;
    }
    match (loser.open(), winner.open()) {
        (Ok(loser), Ok(winner)) => loser.body() == winner.body(),
        _ => false,
    }
}
