//! The judge: what one harness makes of one file. It never touches the disk.

use std::path::Path;
use std::sync::Arc;

use super::entry::Entry;
use super::facts::{Facts, is_plain_file};
use super::reason::Reason;
use crate::catalog::find::{Class, Content, FoundFile, Misplacement, Origin, Scope, clean_name};
use crate::document::{Header, Key, Kind, ReadError, SKILL_FILE};
use crate::harness::plugin::PluginFamily;
use crate::harness::{
    DEFAULT, Harness, NAME_NOT_TEXT, NESTED, Naming, ParsedHeader, Policy, Quirk, Quirks,
};
use crate::util::name_of;

/// Whether a harness loads a file. Every subcommand presents this, and none adds to it.
#[derive(Debug, Clone)]
pub enum Verdict {
    Loads,
    LoadsWithoutFrontmatter(Quirk),
    /// Nobody has verified what the harness does with such a file. It is listed as if it loads.
    Unknown(Quirk),
    Skipped(Reason),
    /// It or its plugin is switched off, for this reason.
    Disabled(Arc<str>),
    /// Another file takes precedence. If this is a mere copy of that, nothing is hidden.
    Shadowed {
        by: Arc<FoundFile>,
        is_copy: bool,
    },
    /// The harness's walk does not come to the file.
    NotSearched(Reason),
}

/// Judges `file` by itself. Settings and other files of its name come after. `None` if it is no entry.
pub fn judge(
    file: &Arc<FoundFile>,
    facts: &Arc<Facts>,
    harness: &'static Harness,
) -> Option<Entry> {
    let read = facts.error.as_ref().map_or(Ok(&*facts.header), Err);
    let is_hidden_output = facts.is_output && (*harness == DEFAULT || file.is_from_tree());
    if is_hidden_output || is_plain_file(file.class, read) {
        return None;
    }
    let problem = match (&file.content, file.misplacement) {
        (Content::Unusable(error), _) => Some(Reason::Find(error.clone())),
        (_, Some(misplacement)) => Some(Reason::Misplaced(misplacement)),
        _ => facts.error.clone(),
    };
    let parsed = facts
        .parsed_by(harness, file.role())
        .filter(|_| problem.is_none());
    let name = bare_name(file, facts, parsed, harness);
    let (header, verdict) = match parsed {
        Some(parsed) => (
            header_for(file, facts, parsed, harness),
            verdict_on(file, facts, parsed, &name, harness),
        ),
        None => (Arc::default(), Verdict::Skipped(problem?)),
    };
    Some(Entry {
        name: with_prefix(name, file),
        kind: file.kind(),
        scope: if file.is_from_tree() {
            Scope::Project
        } else {
            file.dir.scope
        },
        rank: file.rank_in(harness),
        file: file.clone(),
        facts: facts.clone(),
        harness,
        header,
        verdict,
    })
}

fn verdict_on(
    file: &FoundFile,
    facts: &Facts,
    parsed: &ParsedHeader,
    name: &str,
    harness: &Harness,
) -> Verdict {
    let as_if_installed =
        file.is_from_tree() && harness.is_external && !lies_where_it_reads(file, harness);
    if let Some(reason) = why_not_searched(file, harness, as_if_installed) {
        return Verdict::NotSearched(reason);
    }
    let depth = if as_if_installed && file.kind() == Kind::Skill {
        1
    } else {
        file.context.depth
    };
    let mut quirks = parsed.quirks | placement_quirks(file, facts, depth, harness);
    if as_if_installed {
        quirks -= NESTED;
    }
    if let Some(check) = harness.check_name {
        let searched = file.path().ancestors().nth(depth + 1);
        let above = searched.unwrap_or(Path::new(""));
        quirks |= check(
            name,
            file.path().strip_prefix(above).unwrap_or(above),
            file.role(),
        );
    }
    let first_in = |set: Quirks| (quirks & set).iter().next();
    match (first_in(harness.skips), facts.bad_line) {
        _ if file.class == Class::LooseSkill
            && !file.dir.takes_loose_at(file.context.depth, harness) =>
        {
            Verdict::Skipped(Reason::Quirk(Quirk::AtTop))
        }
        (Some(Quirk::NotUtf8), Some(line)) => Verdict::Skipped(ReadError::NotUtf8 { line }.into()),
        (Some(Quirk::NoFrontmatter), _) if facts.is_link_as_text => {
            Verdict::Skipped(Reason::Misplaced(Misplacement::LinkAsText))
        }
        (Some(quirk), _) => Verdict::Skipped(Reason::Quirk(quirk)),
        _ if quirks.contains(Quirk::SwitchedOff) => {
            Verdict::Disabled(Quirk::SwitchedOff.cause().into())
        }
        _ if let Some(reason) = why_disabled(file, facts, harness) => Verdict::Disabled(reason),
        _ if let Some(quirk) = first_in(harness.loses_frontmatter) => {
            Verdict::LoadsWithoutFrontmatter(quirk)
        }
        _ => first_in(harness.unverified).map_or(Verdict::Loads, Verdict::Unknown),
    }
}

fn lies_where_it_reads(file: &FoundFile, harness: &Harness) -> bool {
    let is_its_own = |dir| harness.search_paths(file.kind()).lists(dir);
    file.dir.is_part_of_plugin() || file.dir.relative_dir().is_some_and(is_its_own)
}

/// Why `harness` would not come to a file that its own walk did not find: one from a whole tree, or
/// one that is only planned.
fn why_not_searched(file: &FoundFile, harness: &Harness, as_if_installed: bool) -> Option<Reason> {
    if !harness.is_external || (!file.is_from_tree() && !file.seen_by.is_empty()) {
        return None;
    }
    let has_commands = !harness.command_paths.project.is_empty();
    if file.kind() == Kind::Command && (!has_commands || file.format() != harness.commands.format) {
        return Some(Reason::OtherFormat);
    }
    if let Some(unshipped) = file.unshipped
        && harness
            .plugins
            .format
            .is_some_and(|format| format.family == PluginFamily::ClaudeCode)
    {
        return Some(Reason::Unshipped(unshipped));
    }
    let quirk = file.context.not_searched_by(harness);
    quirk.filter(|_| !as_if_installed).map(Reason::Quirk)
}

fn placement_quirks(file: &FoundFile, facts: &Facts, depth: usize, harness: &Harness) -> Quirks {
    let plugin = file.plugin();
    let mut quirks = Quirks::empty();
    let mut add_if = |quirk: Quirk, holds: &dyn Fn() -> bool| {
        if (harness.skips | harness.unverified).contains(quirk) && holds() {
            quirks |= quirk;
        }
    };
    add_if(Quirk::LeavesPlugin, &|| {
        file.dir.is_part_of_plugin()
            && plugin.is_some_and(|it| !file.real().starts_with(&it.real_folder))
    });
    if file.kind() == Kind::Command {
        return quirks;
    }
    let deepest = if harness.is_external && plugin.is_some_and(|it| it.is_flat) {
        1
    } else {
        harness.depth
    };
    add_if(Quirk::TooDeep, &|| depth > deepest);
    add_if(Quirk::Grouped, &|| depth > 1);
    add_if(Quirk::AtTop, &|| depth == 0 && !file.dir.may_be_one_skill());
    add_if(Quirk::WrongCase, &|| {
        let name = name_of(file.path());
        let is_loose = name.ends_with(".md") && file.dir.takes_loose_at(depth, harness);
        file.class == Class::Skill && name != SKILL_FILE && !is_loose
    });
    add_if(Quirk::NameDiffers, &|| {
        let own_name = facts.header.name.as_deref();
        own_name.is_some_and(|name| name != name_of(file.folder()))
    });
    quirks | file.context.quirks_for(harness)
}

fn why_disabled(file: &FoundFile, facts: &Facts, harness: &Harness) -> Option<Arc<str>> {
    if facts.policy == Policy::Hidden
        && let Some(policy) = harness.policy_file
    {
        return Some(format!("its `{}` names only other products", policy.path).into());
    }
    let knows_hosts = harness.plugins.takes_all || harness.plugins.add_among_skills.is_some();
    let host = file.context.host_plugin.as_deref().filter(|_| knows_hosts);
    if let Some(reason) = file.plugin().or(host)?.disabled.clone() {
        return Some(reason);
    }
    let is_waiting = file.plugin()?.awaits_trust && harness.is_external;
    is_waiting.then(|| format!("its plugin loads once the project is trusted in {harness}").into())
}

/// The parsed header, without the keys that the harness ignores. Tool rules and a skill's
/// `user-invocable` always stay, since `expand` refuses those under every harness.
fn header_for(
    file: &FoundFile,
    facts: &Facts,
    parsed: &ParsedHeader,
    harness: &Harness,
) -> Arc<Header> {
    let obeys = |key| (parsed.obeyed & harness.honours).contains(key);
    let mut header = parsed.header.clone();
    if header.model_only && file.kind() == Kind::Command && !obeys(Key::UserInvocable) {
        Arc::make_mut(&mut header).model_only = false;
    }
    if !header.paths.is_empty() && !obeys(Key::Paths) {
        Arc::make_mut(&mut header).paths = Box::default();
    }
    let is_manual_by_policy = facts.policy == Policy::Manual && harness.policy_file.is_some();
    let is_manual = is_manual_by_policy || (header.manual && obeys(Key::DisableModelInvocation));
    if header.manual != is_manual {
        Arc::make_mut(&mut header).manual = is_manual;
    }
    header
}

fn bare_name(
    file: &FoundFile,
    facts: &Facts,
    parsed: Option<&ParsedHeader>,
    harness: &Harness,
) -> String {
    let declared = parsed.and_then(|parsed| {
        let goes_by_key = match (file.kind(), harness.naming) {
            (Kind::Command, _) => harness.commands.named_by_key,
            (Kind::Skill, Naming::Key) => true,
            (Kind::Skill, Naming::TextKey) => parsed.quirks.is_disjoint(NAME_NOT_TEXT),
            (Kind::Skill, Naming::Folder | Naming::FolderWithAlias) => false,
        };
        // Such a folder is often named after the plugin's version.
        let own_name = facts.header.name.as_deref();
        let of_whole_plugin = own_name.filter(|_| file.dir.origin == Origin::PluginSkill);
        let by_key = parsed.header.name.as_deref().filter(|_| goes_by_key);
        by_key.or(of_whole_plugin)
    });
    let name = match clean_name(declared.unwrap_or_default()) {
        name if name.is_empty() => file.name_by_path(harness),
        name => name.into_owned(),
    };
    (harness.respell_name)(name, file.role())
}

fn with_prefix(name: String, file: &FoundFile) -> String {
    let Some(plugin) = file.plugin() else {
        return name;
    };
    let prefix = format!("{}:", clean_name(&plugin.name));
    if file.kind() == Kind::Skill && name.starts_with(&prefix) {
        return name;
    }
    prefix + &name
}
