//! Paths that work only where the skill happens to be today.

use std::collections::HashSet;

use super::file::FileContext;
use super::variables::is_in_hook;
use crate::bundle::{Form, mentions_in};
use crate::config::Severity;
use crate::document::links::path_part;
use crate::harness::Harness;
use crate::lint::{Diagnostics, Rule, quote};
use crate::util::{name_of, normalize, resolve};

pub fn check(file: &FileContext, found: &mut Diagnostics) {
    let has = |text: &str| memchr::memmem::find(file.body.as_bytes(), text.as_bytes()).is_some();
    if has("../") || (file.settings.upload && has("CLAUDE_PLUGIN_ROOT")) {
        paths_that_leave(file, found);
    }
    if file.is_skill() && file.find_skill_phrase("/skills/").next().is_some() {
        install_path(file, found);
    }
}

fn paths_that_leave(file: &FileContext, found: &mut Diagnostics) {
    let own = file.input.file;
    let plugin = own.plugin().filter(|_| own.dir.is_part_of_plugin());
    let mut seen = HashSet::new();
    let may_leave = |text: &str| text.contains("../") || text.contains("${CLAUDE_PLUGIN_ROOT}/");
    for mention in mentions_in(file.document, &file.segments, may_leave) {
        let written = path_part(mention.written).trim_end_matches(['.', ':']);
        if !may_leave(written) || seen.len() > 1000 || !seen.insert(written) {
            continue;
        }
        let target = normalize(&own.folder().join(file.input.variables.fill(written)));
        if target.starts_with(own.folder())
            || own.folder().starts_with(&target)
            || !(file.input.may_exist)(&target)
        {
            continue;
        }
        let start = mention.at + file.body[mention.at..].find(written).unwrap_or_default();
        let span = file.in_body(start..start + written.len());
        let is_followed = mention.form == Form::Link || written.starts_with('$');
        if is_followed && plugin.is_some_and(|it| !target.starts_with(&it.folder)) {
            let message = format!(
                "{} is outside the plugin, so it is missing once that is installed",
                quote(written)
            );
            let help = "move the file into the plugin, or link to it by its URL";
            found.add(Rule::LeavesPlugin, span, message, help);
        } else if file.is_skill() {
            let quoted = quote(written);
            let message = format!("{quoted} is outside the skill, so a zip or a copy lacks it");
            let help = "copy the file into the skill's folder";
            let diagnostic = found.add(Rule::LeavesSkill, span, message, help);
            if file.settings.upload {
                diagnostic.severity = Severity::Warning;
            }
        }
    }
}

fn install_path(file: &FileContext, found: &mut Diagnostics) {
    let body = file.body;
    let own = format!("/skills/{}/", file.folder_name());
    let is_in_path = |c: char| c.is_alphanumeric() || "/.-_~${}".contains(c);
    // A table describes files. It does not run them.
    let is_in_table = |at: usize| {
        body[..at]
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.starts_with('|'))
    };
    let mut first = None;
    let mut places = HashSet::new();
    for at in memchr::memmem::find_iter(body.as_bytes(), &own).take(100) {
        let start = body[..at].trim_end_matches(is_in_path).len();
        let rest = &body[at + own.len()..];
        let bundled =
            rest[..rest.len() - rest.trim_start_matches(is_in_path).len()].trim_end_matches('.');
        let place = &body[start..at];
        places.insert(name_of(place.as_ref()));
        let is_harness_folder = Harness::programs().any(|harness| {
            harness
                .skill_paths
                .lists(&format!("{}/skills", name_of(place.as_ref())))
        });
        let path = format!("{}{own}", place.replacen("$HOME", "~", 1));
        let workspace = file.input.workspace;
        // A copy in the project makes the path work too.
        let lies_there = || {
            let there = workspace.environment.path_from(&workspace.root, &path);
            resolve(&there) == file.input.file.real_folder()
                || file
                    .input
                    .file
                    .folder()
                    .ends_with(format!("{}{own}", name_of(place.as_ref())))
                || (there.starts_with(&workspace.root)
                    && (file.input.may_exist)(&there.join(bundled)))
        };
        if is_harness_folder
            && !place.starts_with('/')
            && file.input.bundled.get(bundled).is_some()
            && !is_in_hook(body, start)
            && !is_in_table(start)
            && !lies_there()
        {
            first.get_or_insert((start..at + own.len() + bundled.len(), bundled));
        }
    }
    // Several such places make a list for the reader to pick from.
    if let Some((span, bundled)) = first
        && places.len() == 1
    {
        let message =
            "this path to the skill's own file works only where it is installed in that folder";
        let help = format!("write `${{CLAUDE_SKILL_DIR}}/{bundled}`, or just `{bundled}`");
        found.add(Rule::InstallPath, file.in_body(span), message, help);
    }
}
