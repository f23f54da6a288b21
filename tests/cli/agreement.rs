//! Over generated trees, every subcommand gives the same answer about each file.

use std::collections::BTreeSet;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::select;

use serde_json::Value;

use crate::world::{World, seeded, text};

const BASES: &[&str] = &["", "", "pkg/", "pkg/", "~/"];
const FOLDERS: &[&str] = &[".claude", ".claude", ".cursor"];
const SKILLS: &[&str] = &[
    "a/SKILL.md",
    "b/SKILL.md",
    "c/skill.md",
    "g/a/SKILL.md",
    "a/inner/SKILL.md",
    ".dot/SKILL.md",
    "SKILL.md",
    "loose.md",
];

const COMMANDS: &[&str] = &[
    "a.md",
    "b.md",
    "g/a.md",
    "g:a.md",
    "two  words.md",
    "g/SKILL.md",
    "README.md",
    ".dot/a.md",
];

const HEADERS: &[&str] = &[
    "---\ndescription: One.\n---\n",
    "---\ndescription: Use: two\n---\n",
    "---\nname: a\ndescription: Three.\n---\n",
    "---\nname: \"x  \\ay\"\ndescription: Four.\n---\n",
    "---\ndescription: Five.\npaths: '*.rs'\n---\n",
    "---\ndescription: Six.\n disable-model-invocation: true\n---\n",
    "---\ndescription: Seven.\n disallowed-tools: Write\n---\n",
    "---\ndescription: Never closed.\n",
    "",
];

const LINKS: &[&str] = &[
    "skills",
    "skills/l",
    "skills/a",
    "commands",
    "commands/l.md",
    "commands/a.md",
    "commands/l",
];

const TARGETS: &[&str] = &[
    ".claude/skills",
    ".claude/skills/a",
    "pkg/.claude/skills/b",
    ".claude/commands",
    ".claude/commands/g",
    ".claude/commands/b.md",
    "pkg/.claude/commands/a.md",
    "~/.claude/commands/b.md",
    "~/private",
    "~/private/diary.md",
    "nowhere",
];

/// The rules that explain why discovery skips a file.
const FATAL: &[&str] = &[
    "unreadable-file",
    "missing-frontmatter",
    "unclosed-frontmatter",
    "missing-description",
];

fn file() -> impl Strategy<Value = (String, &'static str)> {
    let below = prop_oneof![
        select(SKILLS).prop_map(|path| format!("skills/{path}")),
        select(COMMANDS).prop_map(|path| format!("commands/{path}")),
    ];
    (select(BASES), select(FOLDERS), below, select(HEADERS))
        .prop_map(|(base, folder, below, header)| (format!("{base}{folder}/{below}"), header))
}

/// Only in the project: the user's own links may lead anywhere.
fn link() -> impl Strategy<Value = (String, &'static str)> {
    (
        select(&BASES[..4]),
        select(FOLDERS),
        select(LINKS),
        select(TARGETS),
    )
        .prop_map(|(base, folder, link, target)| (format!("{base}{folder}/{link}"), target))
}

fn plant(files: &[(String, &str)], links: &[(String, &str)]) -> World {
    let world = World::new();
    world
        .file(
            "~/private/diary.md",
            "---\ndescription: Dear: PRIVATE\n---\nPRIVATE",
        )
        .file("pkg/README.md", "")
        .command("always", "", "There.");
    for (path, header) in files {
        world.file(path, format!("{header}From {path}.\n"));
    }
    for (path, target) in links {
        let path = world.path(path);
        // A link is left out where something is in its way.
        if !path.ancestors().any(Path::is_symlink)
            && std::fs::create_dir_all(path.parent().unwrap()).is_ok()
        {
            let _ = crate::world::make_link(&world.path(target), &path);
        }
    }
    world
}

fn ask(world: &World, words: &[&str]) -> crate::world::Run {
    world
        .feed(&[&["-C", "pkg"], words].concat(), "")
        .hides("PRIVATE")
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn paths_with(status: &str, entries: &[Value]) -> BTreeSet<String> {
    let with_status = entries.iter().filter(|entry| entry["status"] == status);
    with_status
        .filter_map(|entry| entry["path"].as_str().map(str::to_owned))
        .collect()
}

fn real(path: &Path) -> String {
    crate::world::slashed(&dunce::canonicalize(path).unwrap_or(path.to_owned()))
}

fn expand_agrees(world: &World, entries: &[Value]) {
    for entry in entries {
        let run = ask(
            world,
            &[
                "expand",
                "--format",
                "json",
                "--kind",
                text(&entry["kind"]),
                text(&entry["name"]),
            ],
        );
        match text(&entry["status"]) {
            "ready" | "manual" => assert_eq!(run.json()["path"], entry["path"]),
            "refused" if entry["paths"] == Value::Array(Vec::new()) => {
                drop(run.fails(3, &[text(&entry["path"])]))
            }
            _ => assert!(
                !run.out.contains(&format!("\"path\":{}", entry["path"])),
                "{entry}"
            ),
        }
    }
}

fn the_block_and_load_agree(world: &World, entries: &[Value]) {
    let block = ask(world, &["prompt-block", "--format", "json"]).json();
    let advertised: Vec<_> = items(&block["skills"])
        .iter()
        .map(|skill| (&skill["name"], &skill["location"]))
        .collect();
    let offered = entries.iter().filter(|entry| {
        entry["kind"] == "skill" && matches!(text(&entry["status"]), "ready" | "refused")
    });
    assert_eq!(
        advertised,
        offered
            .map(|entry| (&entry["name"], &entry["path"]))
            .collect::<Vec<_>>()
    );
    for (name, location) in advertised {
        ask(world, &["load", text(name)]).shows(&[&format!("location={location}")]);
    }
}

fn doctor_agrees(world: &World, entries: &[Value]) {
    let report = ask(world, &["doctor", "--format", "json"]).json();
    for status in ["skipped", "shadowed"] {
        let paths = items(&report[status])
            .iter()
            .map(|it| text(&it["path"]).to_owned());
        assert_eq!(paths.collect::<BTreeSet<_>>(), paths_with(status, entries));
    }
}

fn validate_agrees(world: &World, entries: &[Value]) {
    let report = ask(world, &["validate", "--format", "json", "--notes"]).json();
    let has = |path: &str, rules: &[&str]| {
        items(&report["findings"]).iter().any(|finding| {
            let found = world.path("pkg").join(text(&finding["path"]));
            let found =
                real(found.parent().unwrap()) + "/" + found.file_name().unwrap().to_str().unwrap();
            let path = Path::new(path);
            let path =
                real(path.parent().unwrap()) + "/" + path.file_name().unwrap().to_str().unwrap();
            real(found.as_ref()) == real(path.as_ref()) && rules.contains(&text(&finding["rule"]))
        })
    };
    for entry in entries.iter().filter(|entry| entry["scope"] == "project") {
        let path = text(&entry["path"]);
        // Links can make one file both a skill and a command, and `validate` checks a file once.
        let is_same_file = |other: &Value| {
            other["path"]
                .as_str()
                .is_some_and(|it| real(it.as_ref()) == real(path.as_ref()))
        };
        if entries
            .iter()
            .any(|other| other["kind"] != entry["kind"] && is_same_file(other))
        {
            continue;
        }
        assert_eq!(
            has(path, FATAL),
            entry["status"] == "skipped",
            "{entry} {report}"
        );
        if matches!(text(&entry["status"]), "ready" | "refused") {
            assert_eq!(
                has(path, &["refused-by-default"]),
                entry["status"] == "refused",
                "{entry}"
            );
        }
        let winner = entry["reason"]
            .as_str()
            .and_then(|reason| reason.strip_prefix("shadowed by "));
        let source = |path: &str| {
            path.split("/skills/")
                .next()
                .unwrap()
                .split("/commands/")
                .next()
                .unwrap()
                .to_owned()
        };
        if let Some(winner) = winner
            && source(winner) == source(path)
        {
            assert!(
                has(path, &["duplicate-name"]) || has(winner, &["duplicate-name"]),
                "{entry}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    #[cfg_attr(windows, ignore = "needs links")]
    fn every_subcommand_agrees_on_each_file(
        files in prop::collection::vec(file(), 1..14),
        links in prop::collection::vec(link(), 0..5),
    ) {
        let world = plant(&files, &links);
        let listing = ask(&world, &["list", "--all", "--format", "json"]).json();
        let entries = items(&listing["entries"]);
        expand_agrees(&world, entries);
        the_block_and_load_agree(&world, entries);
        doctor_agrees(&world, entries);
        validate_agrees(&world, entries);
    }
}
