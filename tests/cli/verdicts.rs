//! Over generated repositories with plugins, nested skills and `sync`, a harness has one verdict on
//! each file, advice works, and what is hidden from a model stays hidden.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::world::{World, seeded, text};

const HARNESSES: &[&str] = &[
    "claude-code",
    "codex",
    "gemini",
    "opencode",
    "pi",
    "copilot",
    "qwen",
    "cline",
    "openclaw",
    "antigravity",
    "copilot-cli",
    "cursor",
];

const FOLDERS: &[&str] = &[
    ".claude/skills",
    ".claude/skills",
    ".agents/skills",
    ".gemini/skills",
    ".pi/skills",
    ".opencode/skill",
    ".claude/skills/kit/skills",
    "~/.claude/skills",
    "~/.gemini/extensions/ext/skills",
];

const PLACES: &[&str] = &["a", "a", "b", "group/c", "a/inner", "café", ".dot"];
/// The keys, and the body. `HIDDEN` is in each skill that is not for the model.
const CONTENTS: &[(&str, &str)] = &[
    ("", "One."),
    ("", "Two."),
    ("disable-model-invocation: true", "HIDDEN"),
    ("paths: '*.rs'", "GATED"),
    ("disallowed-tools: Write", "Three."),
    ("argument-hint: [a] [b]", "Four."),
    ("", "On !`date`."),
    ("policy", "HIDDEN"),
];

type Skill = (&'static str, &'static str, (&'static str, &'static str));

fn plant(skills: &[Skill]) -> World {
    let world = World::in_git();
    world
        .file(
            ".claude/skills/kit/.claude-plugin/plugin.json",
            r#"{"name": "kit"}"#,
        )
        .file(
            "~/.gemini/extensions/ext/gemini-extension.json",
            r#"{"name": "ext", "version": "1"}"#,
        )
        .file(
            ".gemini/settings.json",
            r#"{"skills": {"disabled": ["b"]}}"#,
        )
        .file(".gitignore", "*.log\n")
        .skill("always", "", "There.");
    for (folder, place, (keys, body)) in skills {
        let folder = format!("{folder}/{place}");
        if world.path(&format!("{folder}/SKILL.md")).exists() {
            continue;
        }
        world.file(&format!("{folder}/notes.md"), body);
        if !folder.starts_with('~') {
            world.file(&format!("{folder}/run.log"), "HIDDEN");
        }
        if *keys == "policy" {
            world
                .skill(&folder, "disable-model-invocation: true", body)
                .file(
                    &format!("{folder}/agents/openai.yaml"),
                    "policy:\n  allow_implicit_invocation: false\n",
                );
        } else {
            world.skill(&folder, keys, body);
        }
    }
    world.git("add --all");
    world
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn is_same_file(a: &Value, b: &std::path::Path) -> bool {
    a.as_str()
        .is_some_and(|a| same_file::is_same_file(a, b).unwrap_or(false))
}

/// Each skill's path, and what `doctor` says of it in `harness`.
fn diagnoses(world: &World, harness: &str) -> Vec<(String, Value)> {
    let report = world.run("doctor --format json").json();
    items(&report["skills"])
        .iter()
        .map(|it| {
            (
                text(&it["path"]).to_owned(),
                it["harnesses"][harness].clone(),
            )
        })
        .collect()
}

fn subcommands_agree(world: &World, harness: &str) {
    let listing = world
        .run(&format!("list --all --format json --harness {harness}"))
        .json();
    let findings = world
        .run(&format!("validate --format json --target {harness}"))
        .json();
    for (path, verdict) in diagnoses(world, harness) {
        let listed = items(&listing["entries"])
            .iter()
            .find(|it| is_same_file(&it["path"], path.as_ref()));
        let status = listed.map_or("absent", |entry| text(&entry["status"]));
        let is_listed = !["absent", "skipped", "disabled", "shadowed"].contains(&status);
        let is_stand_in = verdict["reason"]
            .as_str()
            .is_some_and(|it| it.contains("copy"))
            || world.path(".skills-sync.json").exists();
        match verdict["loads"].as_bool() {
            Some(true) => assert!(is_listed || is_stand_in, "{path} {status} {verdict}"),
            Some(false) => assert!(!is_listed, "{path} {status} {verdict}"),
            None => {}
        }
        let is_error = items(&findings["findings"]).iter().any(|it| {
            it["rule"] == "harness-drops"
                && it["severity"] == "error"
                && world.path(text(&it["path"])) == std::path::Path::new(&path)
        });
        // `validate` goes by the project's folders alone, and by nobody's settings.
        if path.starts_with(&world.shown("")) && !path.contains("/kit/") {
            assert!(!(is_error && is_listed), "{path} {status}");
            assert!(
                is_error || status != "skipped" || verdict["loads"] != false,
                "{path} {verdict}"
            );
        }
    }
}

/// Follows the first advice that is only a command.
fn advice_works(world: &World, harness: &str) {
    let advised = diagnoses(world, harness)
        .into_iter()
        .find_map(|(path, verdict)| {
            let command = verdict["mend"]
                .as_str()?
                .strip_prefix("run `skills ")?
                .strip_suffix('`')?
                .to_owned();
            Some((path, command))
        });
    let Some((path, command)) = advised else {
        return;
    };
    let said = world.run(&command);
    let (_, verdict) = diagnoses(world, harness)
        .into_iter()
        .find(|(it, _)| *it == path)
        .unwrap();
    assert_ne!(
        verdict["loads"], false,
        "{path} after `{command}`: {verdict} {said:?}"
    );
}

/// The real paths of the skills through which the model of this view can read `marker`.
fn routes_to(marker: &str, world: &World, view: &str) -> Vec<std::path::PathBuf> {
    let block = world
        .run(&format!("prompt-block --format json {view}"))
        .json();
    let mut routes = Vec::new();
    for skill in items(&block["skills"]) {
        let load = format!("load {view} {}", text(&skill["name"]));
        let files = world.run(&format!("{load} --files")).out;
        if files
            .lines()
            .chain([""])
            .any(|file| world.run(&format!("{load} {file}")).out.contains(marker))
        {
            routes.push(std::fs::canonicalize(text(&skill["location"])).unwrap());
        }
    }
    routes
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    #[cfg_attr(feature = "wine", ignore = "needs git")]
    fn a_harness_has_one_verdict_and_advice_works(
        skills in prop::collection::vec((select(FOLDERS), select(PLACES), select(CONTENTS)), 1..9),
        harness in select(HARNESSES),
        method in select(&["", "--copy"][..]),
    ) {
        let world = plant(&skills);
        let view = format!("--harness {harness}");
        prop_assert!(routes_to("HIDDEN", &world, "").is_empty());
        prop_assert!(routes_to("GATED", &world, "").is_empty());
        let before = routes_to("HIDDEN", &world, &view);
        subcommands_agree(&world, harness);
        advice_works(&world, harness);
        world.run(&format!("sync {method} --to {harness}"));
        subcommands_agree(&world, harness);
        let after = routes_to("HIDDEN", &world, &view);
        prop_assert!(after.iter().all(|route| before.contains(route)), "{before:?} {after:?}");
    }
}
