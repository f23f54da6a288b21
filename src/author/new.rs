//! `new`: a short, valid skill or command, in the folder where the project keeps its others.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use crate::catalog::{Catalog, Comparison, Entry, Scope, SearchDir, Selection, Walk, Workspace};
use crate::document::{Format, Kind, SKILL_FILE};
use crate::error::{Error, Result};
use crate::expand::placeholder::BRACED_ARGUMENTS;
use crate::harness::{BARE_SKILLS, Harness};
use crate::lint;
use crate::sync::{Base, InUse, is_source};
use crate::util::{
    Access, Remark, TempFile, folder_of, is_among, json, native, resolve,
    resolve_as_far_as_it_exists, xml,
};

/// What `new` is asked for.
pub struct NewRequest {
    pub name: String,
    pub kind: Kind,
    pub description: Option<String>,
    pub user: bool,
}

/// The new file's path, and which harnesses will load it.
pub fn create(workspace: &Workspace, request: &NewRequest) -> Result<(PathBuf, Vec<Remark>)> {
    let NewRequest { name, kind, .. } = request;
    // A command's name is its path: `git:msg` is `git/msg.md`.
    let steps = Vec::from_iter(name.split(|c| c == ':' && *kind == Kind::Command));
    if let Some(fault) = steps.iter().find_map(|step| lint::fault_in_name(step)) {
        let help = "use lower-case letters, digits and single hyphens";
        return Err(Error::usage(format!("the name `{name}` {fault}"), help));
    }
    let (base, scope) = match &workspace.environment.home {
        Some(home) if request.user || workspace.is_home(&workspace.real_root) => {
            (home, Scope::User)
        }
        None if request.user => return Err(Error::usage("there is no home folder", "set HOME")),
        _ => (&workspace.root, Scope::Project),
    };
    let catalog = Catalog::load(&workspace.clone().narrowed_to(base), Selection::Kind(*kind));
    let in_use = InUse::find(workspace, &[]);
    let dir = choose_dir(
        workspace,
        &catalog,
        request,
        &in_use,
        &Base::new(workspace, base),
    )?;
    let format = dir.formats[0];
    let (own_path, path) = match kind {
        Kind::Skill => (
            dir.folder.join(name),
            dir.folder.join(name).join(SKILL_FILE),
        ),
        Kind::Command => {
            let path = native(dir.folder.join(steps.join("/") + format.suffix()));
            (path.clone(), path)
        }
    };
    let mut namesakes = catalog.named(scope, name).iter();
    let namesake = namesakes.find(|it| it.kind == *kind).map(Entry::path);
    if let Some(taken) = namesake.or(own_path.symlink_metadata().is_ok().then_some(&own_path)) {
        let problem = format!("the name `{name}` is taken by {}", workspace.show(taken));
        let help = "choose another name, or edit that one";
        return Err(Error::usage(problem, help));
    }
    let text = text_for(request, format)?;
    let folder = folder_of(&own_path);
    if scope == Scope::Project
        && !resolve_as_far_as_it_exists(folder).starts_with(&workspace.real_root)
        && workspace.is_behind_cloned_link(folder, &workspace.git_ignores())
    {
        let shown = workspace.show(folder);
        let problem = format!("{shown} is a link that leaves the project");
        let help = "choose another folder with `--harness`";
        return Err(Error::usage(problem, help));
    }
    let staged = fs::create_dir_all(folder_of(&path))
        .and_then(|()| TempFile::beside(&path, text.as_bytes(), Access::Usual));
    staged
        .and_then(TempFile::commit_as_new)
        .map_err(Error::io("write", &path))?;
    let remarks = who_loads(workspace, in_use, &path, &dir);
    Ok((path, remarks))
}

fn choose_dir(
    workspace: &Workspace,
    catalog: &Catalog,
    request: &NewRequest,
    in_use: &InUse,
    base: &Base,
) -> Result<Arc<SearchDir>> {
    let kind = request.kind;
    let can_name_it =
        |harness: &Harness| !request.name.contains(':') || harness.commands.separator.is_some();
    let harness = workspace.harness;
    if !can_name_it(harness) {
        let problem = format!("{harness} reads no sub-folder of commands");
        return Err(Error::usage(problem, "write `-` in place of `:`"));
    }
    if harness.is_external {
        let own = base.own_folder(harness, kind).map(|folder| &folder.dir);
        let problem = format!("{harness} has no folder for a {}", kind.as_ref());
        let dir = own.or(catalog.dirs.first()).cloned();
        return dir.ok_or_else(|| Error::usage(problem, "leave out `--harness`"));
    }
    let sources = catalog
        .entries
        .iter()
        .filter(|entry| entry.kind == kind && is_source(entry));
    let with_sources = HashSet::<&Path>::from_iter(sources.map(|entry| &*entry.file.dir.folder));
    if kind == Kind::Skill
        && base.scope == Scope::Project
        && with_sources.is_empty()
        && let Some(shipped) = shipped_skills(workspace)
    {
        return Ok(Arc::new(shipped));
    }
    let usual = if kind == Kind::Skill {
        ".agents/skills"
    } else {
        ".claude/commands"
    };
    // A folder that a harness in use reads comes first, then one with such entries, then one that
    // `sync` takes its sources from.
    let fitness = |dir: &&Arc<SearchDir>| {
        let folder = base.folders.iter().find(|it| it.dir.folder == dir.folder);
        let reads_it = |harness: &&&Harness| {
            can_name_it(harness) && folder.is_some_and(|it| it.is_read_by(harness))
        };
        let readers = in_use.harnesses.iter().filter(reads_it).count();
        let is_read = readers > 0 || !in_use.is_known;
        let has_sources = with_sources.contains(&*dir.folder);
        let priority = dir.rank_in(harness).map(|rank| rank.priority);
        Reverse((
            is_read,
            has_sources,
            Reverse(priority),
            readers,
            dir.relative_dir() == Some(usual),
        ))
    };
    let of_kind = catalog.dirs.iter().filter(|dir| dir.kind == kind);
    let dir = of_kind.min_by_key(fitness).cloned();
    dir.ok_or_else(|| Error::usage("there is no folder to put it in", "leave out `--no-user`"))
}

/// The project's own `skills` folder, if it has a skill.
fn shipped_skills(workspace: &Workspace) -> Option<SearchDir> {
    let dir = SearchDir::of_sources(&workspace.root, BARE_SKILLS, Scope::Project);
    let mut found = WalkDir::new(&dir.folder).max_depth(3).into_iter().flatten();
    found.any(|it| it.file_name() == SKILL_FILE).then_some(dir)
}

fn text_for(request: &NewRequest, format: Format) -> Result<String> {
    let name = &request.name;
    let description = xml::one_line(request.description.as_deref().unwrap_or(lint::UNWRITTEN));
    if description.is_empty() || description.chars().count() > 1024 {
        let problem = "a description has 1 to 1,024 characters";
        let help = "say what it does, and when to use it";
        return Err(Error::usage(problem, help));
    }
    let quoted = json::yaml_scalar(&(*description).into());
    let description = if is_plain_text(&description) {
        &*description
    } else {
        &quoted
    };
    let name_value = if is_plain_text(name) {
        name.clone()
    } else {
        format!("\"{name}\"")
    };
    Ok(match (request.kind, format) {
        (Kind::Skill, _) => format!(
            "---\nname: {name_value}\ndescription: {description}\n---\n\n# {name}\n\nWrite the instructions here.\n"
        ),
        (Kind::Command, Format::Toml) => format!(
            "description = {quoted}\nprompt = '''\nWrite the instructions here.\n\n{BRACED_ARGUMENTS}\n'''\n"
        ),
        (Kind::Command, _) => format!(
            "---\ndescription: {description}\n---\n\nWrite the instructions here.\n\n$ARGUMENTS\n"
        ),
    })
}

/// Whether every YAML parser takes it for this very text, with no quotes.
fn is_plain_text(text: &str) -> bool {
    let is_keyword = is_among(
        text,
        &["null", "true", "false", "yes", "no", "on", "off", "y", "n"],
    );
    text.starts_with(char::is_alphabetic)
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || " .,-'()".contains(c))
        && !text.contains("---")
        && !is_keyword
}

fn who_loads(workspace: &Workspace, in_use: InUse, path: &Path, dir: &SearchDir) -> Vec<Remark> {
    let InUse {
        harnesses, warning, ..
    } = in_use;
    let comparison = Comparison::load(&Walk::for_comparison(workspace, &harnesses));
    let real = resolve(path);
    let (loading, others): (Vec<&Catalog>, Vec<_>) = comparison
        .theirs
        .iter()
        .partition(|it| it.loaded().any(|entry| entry.file.real() == real));
    let names = |catalogs: &[&Catalog], separator| {
        Vec::from_iter(catalogs.iter().map(|it| it.harness.name)).join(separator)
    };
    let mut note = Remark::note(if loading.is_empty() {
        "no harness in use loads it from there".to_owned()
    } else {
        format!("it will load in {}", names(&loading, ", "))
    });
    if !others.is_empty() {
        let user = if dir.scope == Scope::User {
            " --user"
        } else {
            ""
        };
        let sync = format!("run `skills sync{user} --to {}`", names(&others, ","));
        match comparison.ours.loaded().find(|it| it.file.real() == real) {
            Some(entry) if is_source(entry) => note = note.with(format!("for the rest, {sync}")),
            // `sync` does not convert a command from Gemini CLI's or VS Code's format.
            Some(_) => {}
            None => note = note.with(format!(
                "to try it, set `from = [\"skills\"]` under `[sync]` in .skills.toml, and {sync}"
            )),
        }
    }
    warning.into_iter().chain([note]).collect()
}
