use serde_json::Value;

use crate::world::{World, text};

fn troubled() -> World {
    let world = World::new().with("COLUMNS", "100");
    world
        .skill("only-claude", "", "A.")
        .skill(".agents/skills/colon", "when-to-use: a: b", "B.")
        .skill(".agents/skills/both", "", "C.");
    world
        .link(".claude/skills/both", "../../.agents/skills/both")
        .file(".claude/skills/broken/SKILL.md", "---\nname: broken\n---\n");
    world
}

/// What `harness` makes of the entry `it`; of several files, the one at `index`.
fn outcome(world: &World, harness: &str, index: usize) -> Value {
    let report = world.run("doctor it --format json").json();
    report["skills"][index]["harnesses"][harness].clone()
}

fn is_plain_yes(outcome: &Value) -> bool {
    outcome["loads"] == true && outcome["reason"].is_null()
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn the_first_screen_has_a_verdict_a_table_and_fixes() {
    let screen = troubled().run("doctor --harness claude-code,copilot").out;
    insta::assert_snapshot!(screen);
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn json_has_each_harnesss_verdict() {
    let report = troubled().run("doctor --format json").json();
    let loads = |harness: &str| report["skills"][1]["harnesses"][harness]["loads"].as_bool();
    assert_eq!(
        ["codex", "pi", "cursor"].map(loads),
        [Some(true), Some(false), None]
    );
    assert_eq!(report["skipped"][0]["name"], "broken");
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn one_harness_gets_one_row() {
    troubled()
        .run("doctor --harness pi")
        .shows(&["pi"])
        .hides("codex");
    troubled()
        .run("doctor colon --harness pi")
        .shows(&["quote"])
        .hides("codex");
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn json_keeps_every_harness() {
    let report = troubled().run("doctor --harness pi --format json").json();
    assert_eq!(report["skills"][0]["harnesses"]["codex"]["loads"], true);
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn following_every_step_makes_it_load() {
    let world = troubled();
    world.run("doctor colon --all").exits(0).shows(&[
        "1. quote the value",
        "2. run `skills sync --to claude-code`",
    ]);
    world
        .sh("skills validate --fix; skills sync --to claude-code")
        .says(&["fixed"]);
    world
        .run("doctor colon")
        .hides(" no ")
        .hides("To make it load");
    world
        .run("doctor colno")
        .fails(1, &["did you mean `colon`"]);
}

const PLAIN: &str = "---\nname: it\ndescription: Goes.\n---\nGo.\n";
const MANUAL: &str =
    "---\nname: it\ndescription: Goes.\ndisable-model-invocation: true\n---\nGo.\n";
const SIDE_FILE: &str = "policy:\n  allow_implicit_invocation: false\n";
const SHARED: &str = ".agents/skills/it/SKILL.md";

/// A fault, a part of the advice on it, and what a person would do by hand on reading that.
struct Case {
    harness: &'static str,
    files: &'static [(&'static str, &'static str)],
    advice: &'static str,
    by_hand: &'static str,
}

const fn case(
    harness: &'static str,
    files: &'static [(&'static str, &'static str)],
    advice: &'static str,
    by_hand: &'static str,
) -> Case {
    Case {
        harness,
        files,
        advice,
        by_hand,
    }
}

#[rustfmt::skip]
const CASES: &[Case] = &[
    case("codex", &[(".claude/skills/it/SKILL.md", PLAIN)], "`skills sync --to codex`", ""),
    case("pi", &[("~/.claude/skills/it/SKILL.md", PLAIN)], "sync --user", ""),
    case("claude-code", &[(".claude/skills/group/it/SKILL.md", PLAIN)], "sync", ""),
    case("copilot", &[(".claude/commands/it.md", "Go.")], "sync --to copilot", ""),
    case("gemini", &[(".claude/commands/it.md", "Go.")], "sync --to gemini", ""),
    case("pi", &[(".gemini/commands/it.toml", "prompt = 'Go.'")], "`.claude/commands/it.md`",
        "rm -r .gemini; mkdir -p .claude/commands; echo Go. > .claude/commands/it.md"),
    case("pi", &[(".opencode/skill/it/SKILL.md", PLAIN)], "to `.agents/skills/it`",
        "mkdir -p .agents/skills; mv .opencode/skill/it .agents/skills"),
    case("codex", &[(".claude/skills/it/SKILL.md", MANUAL)], "allow_implicit_invocation",
        "cd .claude/skills/it; mkdir agents; echo 'policy: {allow_implicit_invocation: false}' > agents/openai.yaml"),
    case("codex", &[(SHARED, PLAIN), (".agents/skills/it/agents/openai.yaml", SIDE_FILE)], "remove `policy.allow_",
        "echo policy: > .agents/skills/it/agents/openai.yaml"),
    case("pi", &[(SHARED, "---\nname: it\ndescription: Goes.\ndisable-model-invocation: yes\n---\n")], "plain `true`",
        "sed -i.bak s/yes/true/ .agents/skills/it/SKILL.md"),
    case("pi", &[(SHARED, "---\nname: it\ndescription: Use: always\n---\nGo.")], "`skills validate --fix`", ""),
    case("codex", &[(SHARED, "\u{feff}---\nname: it\ndescription: Goes.\n---\nGo.")], "`skills validate --fix`", ""),
    case("gemini", &[(SHARED, "---\ndescription: Goes.\n---\nGo.")], "`skills validate --fix`", ""),
    case("codex", &[(SHARED, "---\nname: it\n---\nGo.")], "add a `description`",
        "printf -- '---\nname: it\ndescription: Goes.\n---\n' > .agents/skills/it/SKILL.md"),
    case("codex", &[(".agents/skills/it/skill.md", PLAIN)], "rename it to `SKILL.md`",
        "cd .agents/skills/it; mv skill.md SKILL.md"),
    case("codex", &[(".agents/skills/it/SKILL.md.txt", PLAIN)], "rename it to `SKILL.md`",
        "cd .agents/skills/it; mv SKILL.md.txt SKILL.md"),
    case("claude-code", &[(".claude/skill/it/SKILL.md", PLAIN)], "into `skills`", "mv .claude/skill .claude/skills"),
    case("pi", &[(SHARED, PLAIN), (".agents/skills/.gitignore", "it")], "remove that pattern", "rm .agents/skills/.gitignore"),
    case("claude-code", &[(".claude/skills/it/SKILL.md", PLAIN), (".claude/commands/it.md", "Go.")], "rename or remove the one in",
        "rm -r .claude/skills/it"),
    case("codex", &[(SHARED, PLAIN), (".codex/skills/it/SKILL.md", MANUAL)], "rename or remove the one in", "rm -r .codex"),
    case("codex", &[(".claude/skills/it/SKILL.md", PLAIN), (SHARED, MANUAL)], "keep one",
        "rm -r .agents; skills sync --to codex"),
];

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn each_piece_of_advice_changes_the_verdict() {
    for case in CASES {
        let world = World::new();
        for (path, content) in case.files {
            world.file(path, content);
        }
        let before = outcome(&world, case.harness, 0);
        assert!(!is_plain_yes(&before), "{:?}", case.files);
        let advice = text(&before["mend"]);
        assert!(advice.contains(case.advice), "{advice}");
        world.sh(case.by_hand).exits(0);
        for quoted in advice.split('`') {
            if quoted.starts_with("skills ") && quoted.contains(" --") {
                world.sh(quoted);
            }
        }
        let after = outcome(&world, case.harness, 0);
        assert!(is_plain_yes(&after), "{advice}: {after}");
    }
}

#[test]
fn no_advice_would_lose_a_restriction() {
    let world = World::new();
    world.file(".claude/skills/it/SKILL.md", MANUAL);
    let gemini = outcome(&world, "gemini", 0);
    assert!(text(&gemini["reason"]).contains("`disable-model-invocation` would be lost"));
    assert!(gemini["mend"].is_null());
    let opencode = outcome(&world, "opencode", 0);
    assert!(text(&opencode["reason"]).contains("`disable-model-invocation` is ignored"));
    world.run("doctor --harness opencode").shows(&["\"deny\""]);
    world
        .run("doctor it --harness codex,gemini,pi")
        .shows(&["sync --to codex,pi`"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn skills_in_a_package_or_outside_git_are_named() {
    let world = World::new();
    world
        .skill("kept", "", "A.")
        .skill("./packages/web/.claude/skills/deploy", "", "B.")
        .sh("git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm a")
        .exits(0);
    world
        .run("doctor")
        .shows(&["deploy", "cd packages/web"])
        .hides("git");
    world.run("doctor deploy").exits(0).shows(&["packages/web"]);
    world.skill("local", "", "C.");
    world.run("doctor").shows(&["Git does not track local"]);
    world
        .sh("git worktree add -q ../second && cd ../second && skills doctor local")
        .shows(&["in the main checkout"]);
}

#[test]
fn a_large_catalog_is_summarised() {
    let world = World::new();
    (0..300).for_each(|n| _ = world.skill(&format!("skill-number-{n}"), "", "A."));
    let screen = world
        .run("doctor --context-window 60000")
        .exits(0)
        .shows(&["300 skills", "over limit", "with no description"])
        .out;
    assert!(screen.lines().count() < 35, "{screen}");
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn each_verdict_is_that_of_the_harnesss_own_list() {
    let world = troubled();
    world
        .skill("outer", "", "A.")
        .skill("outer/docs/inner", "", "B.")
        .skill("group/deep", "", "C.")
        .skill(".agents/skills/.dot", "", "D.")
        .file(".claude/skills/bare/SKILL.md", "No frontmatter.");
    let report = world.run("doctor --format json").json();
    for harness in [
        "claude-code",
        "codex",
        "gemini",
        "opencode",
        "pi",
        "copilot",
        "cursor",
    ] {
        let skills = report["skills"].as_array().unwrap().iter();
        let loading = skills.filter(|skill| skill["harnesses"][harness]["loads"] != false);
        let mut names: Vec<&str> = loading.map(|skill| text(&skill["name"])).collect();
        names.sort();
        // What we skip ourselves is among the problems, and not in the grid.
        let mut listed = world.names(&format!("--harness {harness}"));
        listed.retain(|name| name != "bare" && name != "broken");
        assert_eq!(names, listed, "{harness}");
    }
}

#[test]
fn only_harnesses_in_use_are_shown() {
    let world = World::new();
    world
        .skill("it", "", "A.")
        .run("doctor")
        .shows(&["claude-code"])
        .hides("gemini");
    world
        .file("~/.gemini/settings.json", "{}")
        .run("doctor")
        .shows(&["gemini", "skills sync"]);
}

#[test]
fn codex_sends_no_descriptions_by_default_so_more_fit() {
    let world = World::new();
    let description = "Words. ".repeat(40);
    for number in 0..300 {
        world.file(
            &format!(".agents/skills/s{number}/SKILL.md"),
            format!("---\nname: s{number}\ndescription: {description}\n---\n"),
        );
    }
    world.run("doctor --harness codex").hides("over its limit");
    world.file(
        "~/.codex/config.toml",
        "[features]\nomit_skill_descriptions = false\n",
    );
    world
        .run("doctor --harness codex")
        .shows(&["over its limit", "shortened"]);
}

#[test]
fn what_nobody_has_seen_stays_unknown() {
    let world = World::new();
    world.file(SHARED, format!("\u{feff}{PLAIN}"));
    assert!(outcome(&world, "antigravity", 0)["loads"].is_null());
}
