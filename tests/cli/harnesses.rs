use crate::world::World;

#[test]
fn each_harness_forgives_its_own_faults() {
    for (saved, loaded_by) in [
        (
            "---\nname: a\ndescription: x: y\n---\n",
            "codex gemini opencode",
        ),
        (
            "\u{feff}---\nname: a\ndescription: x\n---\n",
            "gemini opencode pi",
        ),
        ("---\ndescription: x\n---\n", "codex pi"),
        (
            "---\nname: a\ndescription: [TODO: x]\n---\n",
            "codex gemini",
        ),
        (
            "---\nname: a\ndescription: x\ny: 1\ny: 2\n---\n",
            "codex gemini",
        ),
        (
            "---\nname: a\ndescription: x\ny:\n  z: a: b\n---\n",
            "codex gemini",
        ),
        (
            "---\nname: a\ndescription: x: y\n  z\n---\n",
            "gemini opencode",
        ),
        ("---\nname: a\ndescription: !x y\n---\n", "codex gemini pi"),
        ("---\nname: a\nDescription: x\n---\n", "gemini opencode"),
        (
            "---\nname: a\ndescription: x\nargument-hint: [a] [b]\n---\n",
            "codex gemini",
        ),
    ] {
        let world = World::new();
        world.file(".agents/skills/a/SKILL.md", saved);
        let loads = |harness: &&str| world.names(&format!("--harness {harness}")) == ["a"];
        assert_eq!(
            ["codex", "gemini", "opencode", "pi"]
                .into_iter()
                .filter(loads)
                .collect::<Vec<_>>()
                .join(" "),
            loaded_by,
            "{saved}"
        );
    }
}

#[test]
fn list_all_says_why_a_harness_drops_a_file() {
    let world = World::new();
    world
        .skill(".agents/skills/group/a", "", "A.")
        .run("list --all --format table --harness gemini")
        .shows(&["skipped", "folders down"]);
}

#[test]
fn limits_count_only_where_they_are_honoured() {
    let world = World::new();
    world.skill(".agents/skills/gated", "paths: a", "A.").skill(
        ".agents/skills/manual",
        "disable-model-invocation: yes",
        "A.",
    );
    world
        .run("prompt-block --harness cursor")
        .shows(&["manual"])
        .hides("gated");
    world
        .run("prompt-block --harness pi")
        .shows(&["gated", "manual"]);
    assert_eq!(world.rules("--target pi"), ["harness-ignores"; 2]);
}

#[test]
fn placeholders_follow_the_harness() {
    for (harness, path, body, message) in [
        (
            "claude-code",
            ".claude/commands",
            r"$0|`$ARGUMENTS[1]`|$5|\$0",
            "a b|`c`|$5|$0",
        ),
        ("opencode", ".opencode/command", "$1|$2", "a b|c d"),
        (
            "pi",
            ".pi/prompts",
            "${@:2}|${9:-none}|$0|$@",
            "c d|none||a b c d",
        ),
        ("cursor", ".cursor/commands", "$1", "$1\n\n\"a b\" c d"),
        (
            "ari",
            ".ari/commands",
            "`$1` [$9] $ARGUMENTS",
            "`\"a` [] \"a b\" c d",
        ),
    ] {
        let world = World::new();
        world
            .file(&format!("{path}/it.md"), body)
            .feed(
                &["expand", "-q", "--harness", harness, "it", "\"a b\" c d"],
                "",
            )
            .prints(&format!("{message}\n"));
    }
    World::new()
        .file(".pi/prompts/it.md", "Go.")
        .run("expand --harness pi it typed")
        .says(&["typed"]);
}

#[test]
fn ari_advertises_commands() {
    let world = World::new();
    world
        .file(".ari/commands/it.md", "Go.")
        .run("prompt-block --harness ari --format lines")
        .prints("- it: it\n");
    world.run("load --raw --harness ari it").prints("Go.\n");
}

#[test]
fn validate_minds_the_folder_and_is_silent_on_the_unverified() {
    let world = World::new();
    world.skill("a", "metadata: text", "A.");
    world
        .run("validate --target pi")
        .exits(1)
        .shows(&["pi does not read `.claude/skills`"]);
    world.link(".agents/skills/a", "../../.claude/skills/a");
    assert!(
        world
            .rules("--target pi --target cursor --target copilot")
            .is_empty()
    );
    assert_eq!(world.rules("--target codex"), ["harness-drops"]);
}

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

#[test]
fn doctor_puts_problems_first() {
    // Token counts include the scratch folder's path.
    let screen = troubled().run("doctor").exits(1).out;
    insta::assert_snapshot!(screen.split("body listing").next().unwrap());
    let report = troubled().run("doctor --format json").json();
    let loads = |harness: &str| report["skills"][1]["harnesses"][harness]["loads"].as_bool();
    assert_eq!(
        ["codex", "pi", "cursor"].map(loads),
        [Some(true), Some(false), None]
    );
    assert_eq!(report["skipped"][0]["name"], "broken");
}

#[test]
fn doctors_cure_works() {
    let world = troubled();
    world.run("doctor colon").exits(0).shows(&[
        "1. quote the value",
        "2. link the skill's folder into `.claude/skills`",
    ]);
    world.run("validate --fix").says(&["fixed"]);
    world
        .link(".claude/skills/colon", "../../.agents/skills/colon")
        .run("doctor colon")
        .hides(" no ")
        .hides("To make it load");
    world
        .run("doctor colno")
        .fails(1, &["did you mean `colon`"]);
}

#[test]
fn doctor_summarises_a_large_catalog() {
    let world = World::new();
    (0..300).for_each(|n| _ = world.skill(&format!("skill-number-{n}"), "", "A."));
    let screen = world
        .run("doctor")
        .exits(0)
        .shows(&["300 skills", "costliest", "by name alone"])
        .out;
    assert!(screen.lines().count() < 35, "{screen}");
}
