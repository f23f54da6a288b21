//! `new`: a short, valid skill or command, in the folder where the project keeps its others.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::catalog::{Catalog, Comparison, Entry, Scope, SearchDir, Selection, Walk, Workspace};
use crate::document::{Format, Kind, SKILL_FILE};
use crate::error::{Error, Result};
use crate::expand::placeholder::BRACED_ARGUMENTS;
use crate::lint;
use crate::sync::{Base, harnesses_in_use, is_source};
use crate::util::{
    Access, Remark, TempFile, folder_of, is_among, json, resolve, resolve_as_far_as_it_exists, xml,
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
    if let Some(fault) = lint::fault_in_name(name) {
        return Err(Error::usage(
            format!("the name `{name}` {fault}"),
            "use lower-case letters, digits and single hyphens",
        ));
    }
    let (base, scope) = match &workspace.environment.home {
        Some(home) if request.user || workspace.is_home(&workspace.real_root) => {
            (home, Scope::User)
        }
        None if request.user => return Err(Error::usage("there is no home folder", "set HOME")),
        _ => (&workspace.root, Scope::Project),
    };
    let catalog = Catalog::load(&workspace.clone().narrowed_to(base), Selection::Kind(*kind));
    let dir = choose_dir(workspace, &catalog, *kind, scope, base)?;
    let format = dir.formats[0];
    let (own_path, path) = match kind {
        Kind::Skill => (
            dir.folder.join(name),
            dir.folder.join(name).join(SKILL_FILE),
        ),
        Kind::Command => {
            let path = dir.folder.join(format!("{name}{}", format.suffix()));
            (path.clone(), path)
        }
    };
    let namesake = catalog
        .named(scope, name)
        .iter()
        .find(|it| it.kind == *kind)
        .map(Entry::path);
    if let Some(taken) = namesake.or(own_path.symlink_metadata().is_ok().then_some(&own_path)) {
        return Err(Error::usage(
            format!("the name `{name}` is taken by {}", workspace.show(taken)),
            "choose another name, or edit that one",
        ));
    }
    let text = text_for(request, format)?;
    if scope == Scope::Project
        && !resolve_as_far_as_it_exists(&dir.folder).starts_with(&workspace.real_root)
        && workspace.is_behind_cloned_link(&dir.folder, &workspace.git_ignores())
    {
        return Err(Error::usage(
            format!(
                "{} is a link that leaves the project",
                workspace.show(&dir.folder)
            ),
            "choose another folder with `--harness`",
        ));
    }
    let staged = fs::create_dir_all(folder_of(&path))
        .and_then(|()| TempFile::beside(&path, text.as_bytes(), Access::Usual));
    staged
        .and_then(TempFile::commit_as_new)
        .map_err(Error::io("write", &path))?;
    let remarks = who_loads(workspace, &path, scope);
    Ok((path, remarks))
}

fn choose_dir(
    workspace: &Workspace,
    catalog: &Catalog,
    kind: Kind,
    scope: Scope,
    base: &Path,
) -> Result<Arc<SearchDir>> {
    let harness = workspace.harness;
    if harness.is_external {
        let base = Base::new(workspace, base);
        let own = base
            .own_folder(harness, kind)
            .map(|it| &it.dir)
            .or(catalog.dirs.first());
        return own.cloned().ok_or_else(|| {
            Error::usage(
                format!("{} has no folder for a {}", harness.name, kind.as_ref()),
                "leave out `--harness`",
            )
        });
    }
    let sources = catalog
        .entries
        .iter()
        .filter(|it| it.scope == scope && it.kind == kind && is_source(it));
    let usual = if kind == Kind::Skill {
        ".agents/skills"
    } else {
        ".claude/commands"
    };
    let dir = sources.min_by_key(|it| it.rank).map(|it| &it.file.dir);
    let dir = dir
        .or_else(|| {
            catalog
                .dirs
                .iter()
                .find(|it| it.relative_dir() == Some(usual))
        })
        .or(catalog.dirs.first());
    dir.cloned()
        .ok_or_else(|| Error::usage("there is no folder to put it in", "leave out `--no-user`"))
}

fn text_for(request: &NewRequest, format: Format) -> Result<String> {
    let name = &request.name;
    let description = xml::one_line(request.description.as_deref().unwrap_or("TODO"));
    if description.is_empty() || description.chars().count() > 1024 {
        return Err(Error::usage(
            "a description has 1 to 1,024 characters",
            "say what it does, and when to use it",
        ));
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

fn who_loads(workspace: &Workspace, path: &Path, scope: Scope) -> Vec<Remark> {
    let (harnesses, warning) = harnesses_in_use(workspace, &[]);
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
        let user = if scope == Scope::User { " --user" } else { "" };
        note = note.with(format!(
            "for the rest, run `skills sync{user} --to {}`",
            names(&others, ",")
        ));
    }
    warning.into_iter().chain([note]).collect()
}
