//! Several clones of one repository change their skills and commands, merge and sync.

use std::collections::BTreeMap;
use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::world::{World, seeded};

const RECORD: &str = ".skills-sync.json";
const CLONES: [&str; 3] = [
    "core.symlinks=true",
    "core.symlinks=false",
    "core.autocrlf=true",
];

const SUBMODULE: &str = ".claude/skills/shared";
const NAMES: &[&str] = &["a", "b", "c"];
/// A file in a harness's folder that is nobody's output.
const FOREIGN: &str = ".gemini/commands/theirs.toml";

#[derive(Debug, Clone)]
enum Step {
    Skill(&'static str),
    Command(&'static str),
    Bundle(&'static str),
    Rename(&'static str, &'static str),
    Delete(&'static str),
    Private(&'static str),
    Branch,
    Merge(usize),
    Format,
    SwitchOff(&'static str),
    EmptySubmodule,
}

fn step() -> impl Strategy<Value = Step> {
    let name = || select(NAMES);
    prop_oneof![
        3 => name().prop_map(Step::Skill),
        3 => name().prop_map(Step::Command),
        1 => name().prop_map(Step::Bundle),
        1 => (name(), name()).prop_map(|(from, to)| Step::Rename(from, to)),
        1 => name().prop_map(Step::Delete),
        1 => name().prop_map(Step::Private),
        1 => Just(Step::Branch),
        1 => Just(Step::Format),
        2 => name().prop_map(Step::SwitchOff),
        1 => Just(Step::EmptySubmodule),
        4 => (0..CLONES.len()).prop_map(Step::Merge),
    ]
}

/// Each file's text with LF line ends, and each link's target.
fn tree(world: &World) -> BTreeMap<String, String> {
    let entries = walkdir::WalkDir::new(&world.root)
        .into_iter()
        .filter_entry(|it| it.file_name() != ".git");
    let files = entries.flatten().filter(|it| !it.file_type().is_dir());
    files
        .map(|file| {
            let path = file
                .path()
                .strip_prefix(&world.root)
                .unwrap()
                .to_str()
                .unwrap()
                .to_owned();
            let link = fs::read_link(file.path()).map(|it| crate::world::slashed(&it));
            let text = link.or_else(|_| fs::read_to_string(file.path())).unwrap();
            (path, text.replace('\r', ""))
        })
        .collect()
}

fn is_output(path: &str) -> bool {
    !path.starts_with(".claude/")
        && ![".skills.toml", ".gitignore", ".gitmodules", FOREIGN].contains(&path)
}

fn sources(world: &World) -> BTreeMap<String, String> {
    let mut files = tree(world);
    files.retain(|path, _| !is_output(path));
    files
}

fn take(step: &Step, number: usize, world: &World, all: &[World]) {
    let text = format!("Text {number}.");
    match *step {
Step::Skill(name) => _ = world.skill(name, "", &text),
Step::Command(name) => _ = world.command(&format!("do-{name}"), "", &text),
Step::Bundle(name) => _ = world.skill(name, "", &text).file(&format!(".claude/skills/{name}/docs/{number}.md"), &text),
Step::Private(name) => _ = world.command(&format!("my-{name}"), "", "PRIVATE"),
Step::Delete(name) => _ = world.sh(&format!("rm -rf .claude/skills/{name} .claude/commands/do-{name}.md")),
Step::Rename(from, to) => _ = world.sh(&format!("cd .claude; mv commands/do-{from}.md commands/do-{to}.md; cd skills && [ ! -e {to} ] && mv {from} {to} && sed -i.bak 's/^name: .*/name: {to}/' {to}/SKILL.md && rm {to}/SKILL.md.bak")),
Step::Branch => _ = world.git(&format!("checkout -q -b branch-{number}")),
Step::Merge(other) => merge(world, &all[other]),
        Step::Format => format(world),
        Step::SwitchOff(name) => switch_off(name, world),
        Step::EmptySubmodule => sync_without_the_submodule(world),
    }
}

/// Respells the outputs as a formatter with other settings would.
fn format(world: &World) {
    for (path, text) in tree(world) {
        if path.ends_with(".md") && text.contains("Written by `skills sync`") {
            world.file(&path, text.replace('"', "'").replace("---\n\n", "---\n"));
        }
    }
    world.run("sync --check").exits(0);
    // The next comparison is of bytes.
    world.git("checkout -q .");
}

fn switch_off(name: &str, world: &World) {
    let in_gemini = json!({"skills": {"disabled": [name, "first"]}});
    let in_claude_code = json!({"skillOverrides": {name: "off"}});
    let in_codex = format!("[[skills.config]]\nname = 'do-{name}'\nenabled = false\n");
    world
        .file("~/.gemini/settings.json", in_gemini.to_string())
        .file("~/.claude/settings.json", in_claude_code.to_string())
        .file("~/.codex/config.toml", in_codex);
}

fn sync_without_the_submodule(world: &World) {
    world.git(&format!("submodule deinit -q --force {SUBMODULE}"));
    let before = tree(world);
    world.run("sync").exits(2).says(&["submodule"]);
    assert_eq!(tree(world), before);
    check_out_submodule(world);
}

fn check_out_submodule(world: &World) {
    world.git("-c protocol.file.allow=always submodule -q update --init");
}

/// A person keeps their side of a source in conflict, and deletes an output in conflict. The record stays as git left it.
fn merge(world: &World, other: &World) {
    world.git(&format!("fetch -q '{}' HEAD", other.shown("")));
    world.sh("git -c user.name=dev -c user.email=dev@example.com merge --no-commit -X no-renames FETCH_HEAD");
    for path in world
        .git("diff --name-only --diff-filter=U")
        .lines()
        .filter(|it| *it != RECORD)
    {
        let keep = if is_output(path) {
            "false"
        } else {
            "git checkout --ours"
        };
        world.sh(&format!("{keep} {path} || rm -f {path}"));
    }
}

fn sync_and_check(world: &World) {
    let before = sources(world);
    world.run("sync").exits(0);
    assert_eq!(sources(world), before);
    let synced = tree(world);
    world.run("sync --check").exits(0);
    assert_eq!(world.run("sync").exits(0).out, "");
    assert_eq!(tree(world), synced);

    // With the same sources and an empty home, another clone writes the same bytes.
    let fresh = World::in_git();
    for (path, text) in &before {
        fresh.file(path, text);
    }
    fresh.run("sync").exits(0);
    assert_eq!(synced, tree(&fresh));

    world.git("add --all");
    world.git("commit -q --allow-empty -m Change");
    world.sh("git grep PRIVATE").exits(1);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    #[cfg_attr(windows, ignore = "needs links")]
    fn one_sync_repairs_any_history(
        steps in prop::collection::vec((0..CLONES.len(), step()), 8..16),
        copy in any::<bool>(),
    ) {
        let origin = World::in_git();
        let settings = format!("[sync]\nto = ['claude-code', 'codex', 'gemini']\ncopy = {copy}\nexclude = ['claude-code/lent']\n");
        origin.file(".skills.toml", settings).file(".gitignore", "my-*.md\n");
        origin.file(FOREIGN, "prompt = 'Theirs.'\n").skill("first", "", "First.");
        let library = World::in_git();
        library.skill("./lent", "", "Lent.").git("add --all");
        library.git("commit -q -m Start");
        origin.git(&format!("-c protocol.file.allow=always submodule -q add '{}' {SUBMODULE}", library.shown("")));
        sync_and_check(&origin);
        let clones = CLONES.map(|setting| origin.clone_with(setting));
        clones.iter().for_each(check_out_submodule);
        for (number, (who, step)) in steps.iter().enumerate() {
            take(step, number, &clones[*who], &clones);
            sync_and_check(&clones[*who]);
        }
    }
}
