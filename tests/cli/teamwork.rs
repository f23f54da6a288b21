//! `sync` beside a team's other tools: formatters, submodules, personal settings and dotfiles.

use crate::world::World;

const RECORD: &str = ".skills-sync.json";

#[test]
fn a_personal_setting_changes_only_the_count() {
    let world = World::new();
    world.skill("pdf", "", "Go.").skill("idle", "", "Go.");
    world.file(
        "~/.gemini/settings.json",
        r#"{"skills": {"disabled": ["idle"]}}"#,
    );
    world
        .run("sync --to gemini")
        .shows(&[".agents/skills/idle", "gemini loads 1 skill"]);
    world.remove("~/.gemini").run("sync --check").exits(0);
}

#[test]
fn a_personal_variable_changes_no_output() {
    let world = World::new().with("OPENCODE_DISABLE_CLAUDE_CODE", "1");
    world.skill("pdf", "", "Go.");
    world.run("sync --check --to opencode").exits(0);
}

#[test]
fn a_plugin_among_the_skills_is_synced_though_one_person_has_it_off() {
    let world = World::new();
    world.skill("kit", "", "Go.").file(
        ".claude/skills/kit/.claude-plugin/plugin.json",
        r#"{"name": "kit"}"#,
    );
    world.run("sync --to gemini").shows(&[".agents/skills/kit"]);
    world.file(
        ".claude/settings.local.json",
        r#"{"enabledPlugins": {"kit@skills-dir": false}}"#,
    );
    world.run("sync --check").exits(0);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs git")]
fn what_a_sparse_checkout_leaves_out_is_not_deleted() {
    for (kept, options) in [
        (".agents", "--sparse-index"),
        ("docs", "--no-sparse-index"),
        (".agents .claude/skills/pdf/docs", ""),
    ] {
        let world = World::in_git();
        world
            .skill("pdf", "", "Go.")
            .file(".claude/skills/pdf/scripts/a.sh", "ls");
        world.run("sync --copy --to codex").exits(0);
        let clone = world.clone_with("core.symlinks=true");
        clone.git(&format!("sparse-checkout set {options} {kept}"));
        clone.run("sync").exits(2).says(&["sparse checkout"]);
        assert!(!clone.run("list").err.contains("gone"));
        assert_eq!(clone.git("status --porcelain"), "");
    }
}

#[test]
fn a_formatted_output_is_no_edit() {
    let world = World::new();
    world.copy_from("tests/data/synced-9df4c16");
    world.run("sync --check").exits(0);
    let output = ".pi/prompts/say.md";
    let formatted = world
        .read(output)
        .replace("\n\n\nARG", "\n\nARG")
        .replace("\"\n---\n", "\"\n---\n\n");
    world.file(
        output,
        formatted.replace(r#""Says \"hi\".""#, r#"'Says "hi".'"#),
    );
    world.run("sync --check").exits(0);
    world.remove(".claude/commands/say.md").run("sync").exits(0);
    assert!(!world.path(output).exists());
}

#[test]
fn keeping_an_edited_copy_keeps_its_other_files() {
    let world = World::new();
    world
        .skill("pdf", "", "Go.")
        .file(".claude/skills/pdf/fill.sh", "ls");
    world.run("sync --copy --to codex").exits(0);
    world
        .skill(".agents/skills/pdf", "", "Mine.")
        .remove(".claude/skills/pdf");
    let mut record: serde_json::Value = serde_json::from_str(&world.read(RECORD)).unwrap();
    record["outputs"]
        .as_object_mut()
        .unwrap()
        .remove(".agents/skills/pdf/SKILL.md");
    world.file(RECORD, record.to_string()).run("sync").exits(0);
    assert_eq!(world.read(".agents/skills/pdf/fill.sh"), "ls");
}

#[test]
fn a_repair_of_line_ends_reaches_the_copy() {
    let world = World::new();
    let script = ".claude/skills/pdf/fill.sh";
    world.skill("pdf", "", "Go.").file(script, "#!/bin/sh\r\n");
    world.run("sync --copy --to codex").exits(0);
    world
        .file(script, "#!/bin/sh\n")
        .run("sync --check")
        .exits(1);
    world.run("list").says(&["out of date"]);
    world.run("sync").exits(0);
    assert_eq!(world.read(".agents/skills/pdf/fill.sh"), "#!/bin/sh\n");
}

#[test]
fn nothing_is_written_without_the_lock() {
    let world = World::new();
    world
        .skill("pdf", "", "Go.")
        .file(".skills-sync.json.lock", "Something else's.");
    world
        .run("sync --to codex")
        .fails(2, &[".lock is in the way"]);
    assert!(!world.path(".agents").exists());
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs git")]
fn one_ignored_file_of_a_copy_gets_a_warning() {
    let world = World::in_git();
    world
        .skill("pdf", "", "Go.")
        .file(".gitignore", "dist/")
        .file(".claude/skills/pdf/dist/a.js", "");
    world.git("add --force .claude");
    world
        .run("sync --copy --to codex")
        .says(&["git ignores .agents/skills/pdf/dist/a.js"]);
}

#[test]
fn an_exclusion_that_names_nothing_gets_a_warning() {
    let world = World::new();
    world
        .skill("pdf", "", "Go.")
        .file(".skills.toml", "[sync]\nexclude = ['codex/pdf', 'draft-*']");
    world.run("sync --to codex").says(&["with: draft-*\n"]);
}

#[test]
fn a_warning_names_the_line_that_is_the_cause() {
    let world = World::new();
    world.command(
        "cost",
        "description: Costs $1.",
        "Price $1.\nSee `print $1`.",
    );
    world.command(
        "safe",
        "description: No disallowed-tools.\ndisallowed-tools: Bash",
        "Go.",
    );
    world
        .run("sync --to opencode")
        .says(&["cost.md:5", "safe.md:3"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn the_owners_link_into_dotfiles_is_followed() {
    for (link, target) in [
        ("~/.claude", "~/dotfiles"),
        ("~/.claude/skills", "../dotfiles/skills"),
    ] {
        let world = World::new();
        let own = format!("{}/skills/own", target.trim_end_matches("/skills"));
        world
            .skill("~/.agents/skills/tidy", "", "Go.")
            .skill(&own, "", "Go.")
            .link(link, world.path(target));
        world.run("sync --user --to claude-code,codex").exits(0);
        assert_eq!(world.names("--harness claude-code"), ["own", "tidy"]);
        assert_eq!(world.names("--harness codex"), ["own", "tidy"]);
        world.run("sync --user --check").exits(0);
        world
            .remove("~/.agents/skills/tidy")
            .run("sync --user")
            .exits(0);
        assert!(!world.path("~/.claude/skills/tidy").is_symlink());
    }
}
