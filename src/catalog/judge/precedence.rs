//! What comes after each file is judged alone: links to one file, settings, and names that clash.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::entry::Entry;
use super::facts::ReadFile;
use super::verdict::{Verdict, judge};
use crate::catalog::find::{FoundFile, Priority, Scope};
use crate::document::Kind;
use crate::harness::{Clash, DEFAULT, Effect, Harness, Prefix, SkillSwitch, Switched};
use crate::util::parallel::{self, append};
use crate::util::path_text;

/// The entries that `harness` has of `files`, by scope, then name, a command before a skill. The
/// second list has the same files under other names, as links give them.
pub fn judge_all(
    files: &[ReadFile],
    harness: &'static Harness,
    switches: &[SkillSwitch],
) -> (Vec<Entry>, Vec<Entry>) {
    let parts = parallel::fold(
        files.iter().collect(),
        |(entries, aliases): &mut (Vec<Entry>, Vec<Entry>), file: &ReadFile| {
            // Our own view of a tree counts a file once, by its preferred path.
            let counts = |&(place, path): &(usize, &Arc<FoundFile>)| {
                path.seen_by.contains(harness)
                    && (place == 0 || !path.is_from_tree() || harness.is_external)
            };
            let ways = file.paths.iter().enumerate().filter(counts);
            let ways = ways.filter_map(|(_, path)| judge(path, &file.facts, harness));
            if file.paths.len() == 1 {
                entries.extend(ways);
            } else {
                keep_best(ways.collect(), entries, aliases);
            }
        },
    );
    let mut entries = Vec::new();
    let mut aliases = Vec::new();
    for part in parts {
        append(&mut entries, part.0);
        aliases.extend(part.1);
    }
    aliases.sort_by(|a, b| (a.rank, a.path()).cmp(&(b.rank, b.path())));
    drop_prefixes(&mut entries, harness);
    for entry in &mut entries {
        apply_switches(entry, switches);
    }
    resolve_names(&mut entries, harness);
    (entries, aliases)
}

/// Makes one entry of the several paths to a file. It prefers a path that loads, then one that
/// gives the file its own name, then the first folder.
fn keep_best(mut ways: Vec<Entry>, entries: &mut Vec<Entry>, aliases: &mut Vec<Entry>) {
    let unlinked = ways.iter().filter(|it| it.file.location.is_real());
    let own_names: HashSet<String> = unlinked.map(|it| it.name.clone()).collect();
    ways.sort_by_key(|entry| {
        let is_alias = entry.kind == Kind::Command && !own_names.contains(&entry.name);
        let is_doubtful = !matches!(entry.verdict, Verdict::Loads);
        (
            entry.kind,
            entry.is_skipped(),
            !entry.is_loaded(),
            is_doubtful,
            entry.rank.priority,
            is_alias,
            entry.rank,
        )
    });
    for of_one_kind in ways.chunk_by(|a, b| a.kind == b.kind) {
        let best = &of_one_kind[0];
        entries.push(best.clone());
        for other in of_one_kind
            .iter()
            .filter(|entry| entry.is_loaded() && entry.name != best.name)
        {
            // The lookup of one command sees only this path, and with no link in it could not tell
            // that it is a repeat.
            let is_plain_command = other.kind == Kind::Command
                && other.rank.priority == Priority::Normal
                && other.file.location.is_real();
            if is_plain_command {
                entries.push(other.clone());
            } else {
                aliases.push(other.clone());
            }
        }
    }
}

/// Applies a harness's own settings for single skills.
pub fn apply_switches(entry: &mut Entry, switches: &[SkillSwitch]) {
    for switch in switches {
        let mut own_reason = None;
        let is_meant = match &switch.skill {
            Switched::All => true,
            Switched::InProject => {
                let shown = path_text(&switch.file);
                own_reason = Some(format!("the project is not trusted in {shown}"));
                entry.scope == Scope::Project && !entry.file.is_from_tree()
            }
            Switched::Where(rule) => {
                own_reason = (entry.kind == Kind::Skill)
                    .then(|| rule(&entry.name, &entry.header))
                    .flatten();
                own_reason.is_some()
            }
            Switched::Name(name) => entry.name == *name,
            Switched::NameInAnyCase(name) => {
                entry.kind == Kind::Skill && entry.name.to_lowercase() == name.to_lowercase()
            }
            Switched::NameOutsidePlugins(name) => {
                entry.name == *name && entry.file.plugin().is_none()
            }
            Switched::File(real) => entry.file.real() == real,
        };
        match switch.effect {
            _ if !is_meant || !entry.is_loaded() => {}
            Effect::Off => {
                let reason = own_reason.unwrap_or_else(|| {
                    format!("it is switched off in {}", path_text(&switch.file))
                });
                entry.verdict = Verdict::Disabled(reason.into());
            }
            Effect::Manual => Arc::make_mut(&mut entry.header).manual = true,
            Effect::NameOnly => Arc::make_mut(&mut entry.header).description = Some("".into()),
        }
    }
}

/// Takes the plugin's name off each entry that `harness` knows without it.
fn drop_prefixes(entries: &mut [Entry], harness: &Harness) {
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
    for entry in entries.iter_mut().filter(|it| it.file.plugin().is_some()) {
        let is_contested = offers
            .get(entry.bare_name())
            .is_some_and(|&offers| offers > 1);
        if harness.plugins.prefix == Prefix::Never || !is_contested {
            entry.name = entry.bare_name().to_owned();
        }
    }
}

/// Marks the losers as shadowed, and sorts by scope, then name, a command before a skill.
fn resolve_names(entries: &mut [Entry], harness: &Harness) {
    parallel::sort(entries, |a, b| {
        let by_name = a.name.cmp(&b.name);
        by_name.then_with(|| order_among_namesakes(a).cmp(&order_among_namesakes(b)))
    });
    if harness.clash != Clash::BothStay {
        let kinds_compete = harness.commands.after_skills;
        for namesakes in
            entries.chunk_by_mut(|a, b| a.name == b.name && (kinds_compete || a.kind == b.kind))
        {
            shadow_all_but_first(namesakes, harness);
        }
    }
    if !entries.is_sorted_by_key(|entry| entry.scope) {
        entries.sort_by_key(|entry| entry.scope);
    }
}

fn order_among_namesakes(entry: &Entry) -> impl Ord {
    // A copy in `_archive/` must not hide the live skill. The real programs go by the path alone.
    let depth = if *entry.harness == DEFAULT {
        entry.file.context.depth
    } else {
        0
    };
    (entry.kind, entry.rank, depth, entry.path())
}

fn shadow_all_but_first(namesakes: &mut [Entry], harness: &Harness) {
    if namesakes.len() == 1 {
        return;
    }
    let mut loaded: Vec<&mut Entry> = namesakes
        .iter_mut()
        .filter(|entry| entry.is_loaded())
        .collect();
    if harness.commands.after_skills {
        loaded.sort_by_key(|entry| entry.precedence());
    }
    if harness.clash == Clash::LastInFolderWins {
        loaded.reverse();
        loaded.sort_by_key(|entry| entry.rank);
    }
    let mut loaded = loaded.into_iter();
    let Some(mut winner) = loaded.next() else {
        return;
    };
    for loser in loaded {
        if harness.clash == Clash::FirstVisibleWins {
            let is_left_to_model = winner.header.manual && !loser.header.manual;
            if is_left_to_model
                || (loser.header.paths.is_empty() && !winner.header.paths.is_empty())
            {
                Arc::make_mut(&mut loser.header).model_only |= is_left_to_model;
                winner = loser;
                continue;
            }
        }
        loser.verdict = Verdict::Shadowed {
            by: winner.file.clone(),
            is_copy: is_copy(loser, winner),
        };
    }
}

impl Entry {
    /// Sorts the loaded entries of one name. A person who types that name means the first.
    pub fn precedence(&self) -> impl Ord + use<> {
        // In a plugin, even Claude Code puts commands first.
        let skills_first =
            self.harness.commands.after_skills && self.rank.priority == Priority::Normal;
        (
            self.rank.priority,
            (self.kind == Kind::Skill) != skills_first,
            self.rank,
        )
    }
}

/// Whether the two have the same header, or with no header the same text.
fn is_copy(loser: &Entry, winner: &Entry) -> bool {
    let has_same_header =
        loser.facts.header_hash.is_some() && loser.facts.header_hash == winner.facts.header_hash;
    !loser.file.is_inline() && (has_same_header || loser.facts.has_same_text(&winner.facts))
}
