//! Rules that look at more than one file, or at what text cannot show.

use crate::world::World;

fn plugin(version: &str) -> World {
    let world = World::new();
    world
        .file(
            "kit/.claude-plugin/plugin.json",
            format!(r#"{{"name": "kit", "version": "{version}"}}"#),
        )
        .skill("./kit/skills/a", "", "One.");
    world
}

#[test]
fn conflict_markers_count_outside_code_only() {
    let markers = format!(
        "{} ours\nA\n{}\nB\n{} theirs",
        "<".repeat(7),
        "=".repeat(7),
        ">".repeat(7)
    );
    let world = World::new();
    assert_eq!(
        world.skill("a", "", &markers).rules(""),
        ["conflict-marker"]
    );
    world
        .skill("a", "", &format!("```\n{markers}\n```"))
        .run("validate")
        .prints("");
}

#[test]
fn a_script_with_crlf_cannot_start() {
    let world = World::new();
    world
        .skill("a", "", "Go.")
        .file(".claude/skills/a/go.sh", "#!/bin/sh\r\ntrue\r\n");
    assert_eq!(world.rules(""), ["script-line-ends"]);
    world
        .file(".claude/skills/a/go.sh", "#!/bin/sh\ntrue\n")
        .run("validate")
        .prints("");
}

#[test]
fn a_set_over_the_budget_is_one_finding_with_a_target() {
    let world = World::new();
    for number in 0..60 {
        let description = format!("Case {number}. {}", "Words. ".repeat(100));
        world.file(
            &format!(".claude/skills/s{number}/SKILL.md"),
            format!("---\nname: s{number}\ndescription: {description}\n---\nGo.\n"),
        );
    }
    world.run("validate").prints("");
    assert_eq!(world.rules("--target claude-code"), ["listing-overflow"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs git")]
fn a_changed_plugin_needs_a_new_version() {
    let world = plugin("1.0.0");
    world.git("init -q");
    world.git("add --all");
    world.git("commit -q -m First");
    world.run("validate kit --since HEAD").prints("");
    world.skill("./kit/skills/a", "", "Two.");
    assert_eq!(world.rules("kit --since HEAD"), ["version-not-bumped"]);
    world
        .file(
            "kit/.claude-plugin/plugin.json",
            r#"{"name": "kit", "version": "1.0.1"}"#,
        )
        .run("validate kit --since HEAD")
        .prints("");
    world
        .run("validate kit --since nowhere")
        .fails(2, &["nowhere"]);
}

#[test]
fn hook_settings_of_a_plugin_must_be_json() {
    let world = plugin("1.0.0");
    assert_eq!(
        world.file("kit/hooks/hooks.json", "{,").rules("kit"),
        ["invalid-manifest"]
    );
}

#[test]
fn an_upload_has_at_most_200_files() {
    let world = World::new();
    world.skill("a", "", "Go.");
    for number in 0..199 {
        world.file(&format!(".claude/skills/a/{number}.txt"), "x");
    }
    world.run("validate --target upload").prints("");
    world.file(".claude/skills/a/last.txt", "x");
    assert_eq!(world.rules("--target upload"), ["upload-limit"]);
}

#[test]
fn findings_in_test_data_are_notes_and_are_never_fixed() {
    let world = World::new();
    let broken = "---\nname: a\ndescription: x: y\n---\nGo.\n";
    world
        .file("tests/fixtures/a/SKILL.md", broken)
        .skill("real", "", "Go.");
    world.run("validate . --strict --fix").exits(0);
    assert_eq!(world.read("tests/fixtures/a/SKILL.md"), broken);
    assert_eq!(world.rules(". --notes"), ["unquoted-value"]);
    world.run("validate tests/fixtures/a").exits(1);
}

#[test]
fn a_lesson_on_plugins_may_have_made_up_paths() {
    let world = plugin("1.0.0");
    let example = "Run `${CLAUDE_PLUGIN_ROOT}/scripts/go.sh`.";
    assert_eq!(
        world.skill("./kit/skills/a", "", example).rules("kit"),
        ["missing-file"]
    );
    world.skill(
        "./kit/skills/a",
        "",
        &format!("Start each path with `${{CLAUDE_PLUGIN_ROOT}}`.\n\n{example}"),
    );
    world.run("validate kit").prints("");
}

#[test]
fn a_translation_in_the_docs_is_lowered_and_a_topic_is_not() {
    let world = World::new();
    for folder in ["ja-JP", "tr", "ai"] {
        world.skill(
            &format!("./docs/{folder}/skills/{}", folder.to_lowercase()),
            "",
            "See [it](gone.md).",
        );
    }
    assert_eq!(
        world.findings("."),
        ["broken-link docs/ai/skills/ai/SKILL.md:5:10"]
    );
}
