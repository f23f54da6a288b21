//! Installed plugins, as more sources, and a harness's switches for single skills.

use std::path::Path;
use std::sync::Arc;

use super::candidate::{Candidate, Content};
use super::classify::{Class, Position};
use super::entry::{Entry, State};
use super::location::Location;
use super::skip::WalkError;
use super::source::{Origin, Scope, Source, Tier};
use super::workspace::Workspace;
use crate::harness::{Evidence, Kind, Vendor};
use crate::plugins::{self, Effect, Found, Part, Places, Problem, SkillSwitch, Switched};
use crate::util::folder_of;

/// What plugins add to a catalog.
#[derive(Default)]
pub struct Additions {
    pub sources: Vec<Source>,
    /// Single commands, and the records and manifests that cannot be used.
    pub files: Vec<Candidate>,
}

pub fn installed(workspace: &Workspace, kinds: &[Kind]) -> Additions {
    let mut additions = Additions::default();
    if workspace.config.no_plugins || workspace.is_narrowed() {
        return additions;
    }
    let mut found = in_skills_folders(workspace);
    if !workspace.config.no_user {
        for &vendor in workspace.harness.plugins.vendors {
            plugins::add_installed(vendor, &places(workspace, vendor), &mut found);
        }
    }
    // Among plugins of one name, as among folders, the project's comes first.
    found.plugins.sort_by_key(|plugin| !plugin.is_for_project);
    for plugin in found.plugins.into_iter().map(Arc::new) {
        let scope = if plugin.is_for_project {
            Scope::Project
        } else {
            Scope::User
        };
        for part in &plugin.parts {
            let source = Source {
                scope,
                ..Source::of_plugin(&plugin, part)
            };
            match listed_command(part, &source) {
                Some(command) => additions.files.push(command),
                None => additions.sources.push(source),
            }
        }
    }
    // A plugin's commands may hold skills too.
    additions
        .sources
        .retain(|source| kinds.contains(&source.kind) || source.kind == Kind::Command);
    additions.files.extend(
        found
            .problems
            .iter()
            .map(|problem| unusable(problem, kinds, workspace)),
    );
    additions
}

fn in_skills_folders(workspace: &Workspace) -> Found {
    if !workspace.harness.plugins.in_skills_folders {
        return Found::default();
    }
    let sources = workspace.sources(Kind::Skill);
    let folders_of = |scope| -> Vec<&Path> {
        let in_scope = sources.iter().filter(|source| source.scope == scope);
        in_scope.map(|source| &*source.folder).collect()
    };
    plugins::in_skills_folders(
        &folders_of(Scope::Project),
        &folders_of(Scope::User),
        &places(workspace, Vendor::Claude),
    )
}

fn places(workspace: &Workspace, vendor: Vendor) -> Places<'_> {
    let harness = workspace.harness;
    let config = match vendor {
        Vendor::Claude => ".claude/",
        Vendor::Codex => ".codex/",
        Vendor::Copilot => ".copilot/",
        Vendor::Gemini => ".gemini/",
        Vendor::Cursor => ".cursor/",
    };
    let trust_record = match workspace.variable_path("CLAUDE_CONFIG_DIR") {
        Some(folder) => Some(folder.join(".claude.json")),
        None => workspace.home_path(harness, ".claude.json"),
    };
    Places {
        config: workspace
            .home_path(harness, config)
            .filter(|_| !workspace.config.no_user),
        moved_plugins: workspace.variable_path(plugins::CLAUDE_PLUGINS_VARIABLE),
        cwd: workspace.real_start(),
        root: &workspace.real_root,
        // We run nothing from a project unasked, so our own view needs no such record.
        trust_record: trust_record.filter(|_| harness.evidence != Evidence::Design),
    }
}

/// The command that `part` is, if it is a single one.
pub fn listed_command(part: &Part, source: &Source) -> Option<Candidate> {
    let (name, file, content) = match part {
        Part::Command { name, file } => (name, file, Content::Unknown),
        Part::Inline { name, file, text } => (name, file, Content::Inline(text.as_str().into())),
        Part::Skills(_) | Part::Skill(_) | Part::Commands(..) => return None,
    };
    let position = Position::top_of(Arc::new(source.clone()));
    Some(Candidate::listed(
        name,
        Location::at(file.clone()),
        &position,
        content,
    ))
}

/// A record or manifest that cannot be used is reported like a skipped file, of whichever kind is listed.
pub fn unusable(problem: &Problem, kinds: &[Kind], workspace: &Workspace) -> Candidate {
    let kind = kinds.last().copied().unwrap_or(Kind::Skill);
    let is_in_project =
        problem.file.starts_with(&workspace.real_root) && !workspace.is_home(&workspace.real_root);
    let source = Source {
        scope: if is_in_project || workspace.is_narrowed() {
            Scope::Project
        } else {
            Scope::User
        },
        tier: Tier::Later,
        ..Source::new(folder_of(&problem.file), kind, Origin::Plugin)
    };
    let location = Location::nominal(problem.file.clone());
    let content = Content::Unreadable(Box::new(WalkError::Plugin(problem.cause.clone())));
    Candidate {
        given_name: Some(problem.name.as_str().into()),
        ..Candidate::new(
            location,
            Class::of(kind),
            &Position::top_of(Arc::new(source)),
            content,
        )
    }
}

/// Applies the harness's own settings for single skills.
pub fn apply_switches(entries: &mut [Entry], workspace: &Workspace) {
    let Some(vendor) = workspace.harness.plugins.switches else {
        return;
    };
    for switch in plugins::skill_switches(vendor, &places(workspace, vendor)) {
        for entry in entries
            .iter_mut()
            .filter(|entry| entry.is_loaded() && is_meant(&switch, entry))
        {
            match switch.effect {
                Effect::Off => {
                    let reason = format!("it is switched off in {}", switch.file.display());
                    entry.state = State::Disabled(reason.into());
                }
                Effect::Manual => Arc::make_mut(&mut entry.header).manual = true,
                Effect::NameOnly => Arc::make_mut(&mut entry.header).description = Some("".into()),
            }
        }
    }
}

fn is_meant(switch: &SkillSwitch, entry: &Entry) -> bool {
    match &switch.skill {
        Switched::Name(name) => entry.name == *name,
        Switched::NameInAnyCase(name) => {
            entry.kind == Kind::Skill && entry.name.to_lowercase() == name.to_lowercase()
        }
        Switched::NameOutsidePlugins(name) => entry.name == *name && entry.file.plugin().is_none(),
        Switched::File(real) => entry.file.real() == real,
    }
}
