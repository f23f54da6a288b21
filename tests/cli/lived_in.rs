//! `doctor` in a home where the agents have really run.

use serde_json::{Value, json};

use crate::world::World;

fn verdict(world: &World, name: &str, harness: &str) -> Value {
    let report = world.run(&format!("doctor {name} --format json")).json();
    report["skills"][0]["harnesses"][harness].clone()
}

#[test]
fn the_skills_that_codex_ships_are_no_problem() {
    let world = World::new();
    world
        .skill("a", "", "A.")
        .skill("~/.codex/skills/.system/imagegen", "", "B.")
        .file("~/.codex/config.toml", "");
    world.run("sync --to codex").exits(0);
    world
        .run("doctor")
        .exits(0)
        .hides("imagegen")
        .hides("problem");
}

#[test]
fn a_command_that_a_harness_lacks_is_a_problem() {
    let world = World::new();
    world.command("go", "description: Goes.", "Go.");
    world
        .run("doctor --harness claude-code,gemini")
        .shows(&["0 of 1", "skills sync --to gemini"]);
    world.run("sync --to gemini").exits(0);
    world
        .run("doctor --harness claude-code,gemini")
        .hides("problem");
}

#[test]
fn a_skill_in_one_harnesss_home_is_no_problem_for_another() {
    let world = World::new();
    world.skill("~/.claude/skills/mine", "", "A.");
    world
        .run("doctor --harness claude-code,codex")
        .hides("mine");
    world.skill("~/.agents/skills/shared", "", "B.");
    world
        .run("doctor --harness claude-code,codex")
        .shows(&["shared", "sync --user"]);
}

#[test]
fn the_status_is_1_only_if_a_harness_in_use_skips_a_file() {
    let world = World::new();
    world.file(".claude/skills/bare/SKILL.md", "No frontmatter.");
    world.run("doctor --harness claude-code").exits(0);
    world
        .run("doctor --harness copilot-cli")
        .exits(1)
        .shows(&["copilot-cli skips"]);
}

#[test]
fn a_folder_that_settings_add_makes_the_answer_unknown() {
    let world = World::new();
    world.skill("a", "", "A.");
    assert_eq!(verdict(&world, "a", "pi")["loads"], false);
    let settings = json!({"skills": [world.path(".claude/skills")]});
    world.file("~/.pi/agent/settings.json", settings.to_string());
    assert!(verdict(&world, "a", "pi")["loads"].is_null());
}

#[test]
fn a_project_that_pi_distrusts_is_said_to_be() {
    let world = World::new();
    let trust = json!({world.root.to_str().unwrap(): false});
    world
        .skill(".agents/skills/a", "", "A.")
        .file("~/.pi/agent/trust.json", trust.to_string());
    world
        .run("doctor --harness pi")
        .shows(&["0 of 1", "does not trust"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn an_installers_links_put_no_harness_in_use() {
    let world = World::new();
    world
        .skill("a", "", "A.")
        .skill("~/.agents/skills/b", "", "B.")
        .link("~/.qwen/skills/b", "../../.agents/skills/b");
    world.run("doctor").hides("qwen");
}

#[test]
fn a_gated_skill_is_left_to_the_hook() {
    let world = World::new();
    world.skill(".pikuri/skills/rdoc", "paths: '*.rb'", "A.");
    world
        .run("doctor --harness codex")
        .shows(&["hook --print-config codex"])
        .hides("sync");
    world.file(
        ".codex/hooks.json",
        world.run("hook --print-config codex").out,
    );
    world.run("doctor --harness codex").hides("problem");
}

#[test]
fn the_deeper_of_two_files_is_the_one_to_change() {
    let world = World::new();
    world.skill("a", "", "New.").skill("_archive/a", "", "Old.");
    world
        .run("doctor --harness copilot-cli")
        .shows(&["1 problem", "remove the one in .claude/skills/_archive"]);
}

#[test]
fn a_faulty_plugin_is_no_skill_of_the_project() {
    let world = World::new();
    let listing = json!({"name": "kit", "source": "./kit"});
    let marketplace = json!({"name": "market", "owner": {"name": "example"}, "plugins": [listing]});
    let source = json!({"source": {"source": "directory", "path": world.path("market")}});
    let settings = json!({"extraKnownMarketplaces": {"market": source}, "enabledPlugins": {"kit@market": true}});
    let install = json!({"scope": "local", "projectPath": world.root, "installPath": world.path("market/kit")});
    let record = json!({"version": 2, "plugins": {"kit@market": [install]}});
    world
        .file(
            "market/.claude-plugin/marketplace.json",
            marketplace.to_string(),
        )
        .file("market/kit/.claude-plugin/plugin.json", "{,")
        .file(
            "~/.claude/plugins/installed_plugins.json",
            record.to_string(),
        )
        .file(".claude/settings.local.json", settings.to_string());
    world
        .run("doctor --harness claude-code,codex")
        .shows(&["has 0 skills", "plugin.json"])
        .hides("sync");
}
