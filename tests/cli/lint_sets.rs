//! Rules that look at more than one file, or at what text cannot show.

use proptest::prelude::*;

use crate::world::{World, seeded};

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

#[test]
#[cfg_attr(feature = "wine", ignore = "needs git")]
fn a_branch_is_compared_with_where_it_left_main() {
    let world = plugin("1.0.0");
    world.git("init -q -b main");
    world.git("add --all");
    world.git("commit -q -m First");
    world.git("branch topic");
    world.skill("./kit/skills/a", "", "Theirs.");
    world.git("commit -q -a -m Theirs");
    world.git("checkout -q topic");
    world.run("validate kit --since main").prints("");
    world.skill("./kit/skills/a", "", "Theirs.");
    assert_eq!(world.rules("kit --since main"), ["version-not-bumped"]);
}

#[test]
fn selecting_a_rule_that_cannot_be_checked_fails() {
    let world = plugin("1.0.0");
    world
        .run("validate --select version-not-bumped")
        .fails(2, &["--since"]);
    world
        .run("validate --select upload-limit")
        .fails(2, &["--target upload"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs a long path")]
fn a_path_too_long_for_windows_is_reported() {
    let world = World::in_git();
    let folders = "long-folder-name/".repeat(12);
    world
        .skill("a", "", "Go.")
        .file(&format!(".claude/skills/a/{folders}a.md"), "");
    assert_eq!(world.rules(""), ["unportable-file-name"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs git")]
fn a_hooks_script_needs_its_run_bit() {
    let world = plugin("1.0.0");
    let hooks = r#"{"hooks": {"Stop": [{"hooks": [{"command": "${CLAUDE_PLUGIN_ROOT}/go.sh"}]}]}}"#;
    world
        .file("kit/hooks/hooks.json", hooks)
        .file("kit/go.sh", "#!/bin/sh\n");
    world.git("init -q");
    world.git("add --all");
    assert_eq!(world.rules("kit"), ["script-not-executable"]);
}

#[test]
fn codex_does_not_fill_in_arguments() {
    let world = World::new();
    world.skill(".agents/skills/a", "", "Fix $ARGUMENTS.");
    world.run("validate").prints("");
    assert_eq!(world.rules("--target codex"), ["harness-ignores"]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_call_of_a_manual_skill_is_found_whatever_its_name(
        name in "[a-z]{1,3}([_.-][a-z0-9]{1,3}){0,4}",
        call in prop::sample::select(&["Run /NAME now.", "Use Skill(NAME).", "Invoke the `NAME` skill."][..]),
    ) {
        let world = World::new();
        world
            .skill(&name, "disable-model-invocation: true", "Go.")
            .skill("the-caller", "", &call.replace("NAME", &name));
        prop_assert_eq!(world.rules("--select calls-manual-skill"), ["calls-manual-skill"]);
    }
}
