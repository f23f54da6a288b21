use std::fs;

use crate::world::{World, text};

const THREE: &str = "sync --to claude-code,codex,gemini";

/// One field of each item in one list of the JSON report.
fn reported(world: &World, line: &str, list: &str, field: &str) -> Vec<String> {
    let report = world.run(&format!("{line} --format json")).json();
    let items = report[list].as_array().unwrap().iter();
    items.map(|item| text(&item[field]).to_owned()).collect()
}

fn changed(world: &World, line: &str) -> Vec<String> {
    reported(world, line, "changes", "path")
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn one_run_serves_three_harnesses_and_a_second_is_silent() {
    let world = World::new();
    world
        .skill("pdf", "", "A.")
        .skill(".agents/skills/group/deep", "", "B.")
        .command("git/fix", "argument-hint: [n]", "Fix `$ARGUMENTS`.");
    let listed = world.run("list --all --format json").out;
    world
        .run(&format!("{THREE} --check"))
        .exits(1)
        .shows(&["would link"]);
    let run = world.run(THREE).exits(0);
    insta::assert_snapshot!(format!("{}{}", run.out, run.err));
    world.run(THREE).prints("");
    world.run(&format!("{THREE} --check")).prints("");
    world
        .run("expand -q --harness gemini git:fix 7")
        .prints("Fix `7`.\n");
    world
        .run("prompt-block --harness codex")
        .shows(&["pdf"])
        .hides("fix");
    assert_eq!(world.run("list --all --format json").out, listed);
    assert_eq!(world.rules("--target codex,gemini"), ["hint-is-list"]);
}

#[test]
fn an_outdated_output_is_no_entry() {
    let world = World::new();
    world
        .command("git/fix", "", "Old.")
        .run("sync --to pi")
        .exits(0);
    assert_eq!(world.names(""), ["git:fix"]);
    world.command("git/fix", "", "New.");
    assert_eq!(world.names(""), ["git:fix"]);
    world.run("list").says(&["out of date", "skills sync"]);
    assert_eq!(world.rules(""), ["outdated-output"]);
    assert_eq!(changed(&world, "sync --to pi"), [".pi/prompts/git-fix.md"]);
}

#[test]
fn an_edited_output_is_an_entry_again() {
    let world = World::new();
    world
        .command("git/fix", "", "Old.")
        .run("sync --to pi")
        .exits(0);
    let edited = world.read(".pi/prompts/git-fix.md") + "Mine.";
    world.file(".pi/prompts/git-fix.md", &edited);
    assert_eq!(world.names(""), ["git-fix", "git:fix"]);
    fs::remove_file(world.path(".claude/commands/git/fix.md")).unwrap();
    world
        .run("sync --to pi,gemini")
        .exits(1)
        .shows(&["conflict .pi/prompts/git-fix.md: it was changed"]);
    assert_eq!(world.read(".pi/prompts/git-fix.md"), edited);
    assert!(!world.path(".gemini").exists());
}

#[test]
fn an_output_never_takes_its_sources_place() {
    let world = World::new();
    world
        .file(".pi/prompts/it.md", "First $1.")
        .skill(".pi/skills/pdf", "", "A.");
    world.run("sync --copy --to claude-code").exits(0);
    world.run("expand it a").prints("First a.\n");
    world
        .run("expand --harness claude-code it a")
        .prints("First a.\n");
    world
        .run("prompt-block --harness claude-code")
        .hides("<name>it");
    world.run("load pdf").shows(&[".pi/skills/pdf"]);
}

#[test]
fn no_named_harness_sees_a_skill_twice_if_that_can_be_helped() {
    let world = World::new();
    world.skill("pdf", "", "A.");
    assert_eq!(
        changed(&world, "sync --check --to codex"),
        [".agents/skills/pdf"]
    );
    assert_eq!(
        changed(&world, "sync --check --to codex,opencode"),
        [".codex/skills/pdf"]
    );
    assert_eq!(
        changed(&world, "sync --check --to codex,opencode,pi"),
        [".agents/skills/pdf"]
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_restriction_moves_a_skill_to_the_folders_that_keep_it() {
    let world = World::new();
    world
        .skill("ship", "", "A.")
        .run("sync --to pi,codex,gemini")
        .exits(0);
    world.skill("ship", "disable-model-invocation: true", "A.");
    world
        .run("sync --to pi,codex,gemini")
        .exits(0)
        .says(&["not synced to gemini", "allow_implicit_invocation"]);
    assert_eq!(world.names("--harness pi"), ["ship"]);
    assert!(!world.path(".agents/skills/ship").is_symlink());
    let side_file = "policy:\n  allow_implicit_invocation: false\n";
    world.file(".claude/skills/ship/agents/openai.yaml", side_file);
    assert_eq!(
        changed(&world, "sync --to pi,codex,gemini"),
        [".codex/skills/ship"]
    );
}

#[test]
fn a_policy_file_alone_is_a_restriction_too() {
    let world = World::new();
    let side_file = "policy:\n  allow_implicit_invocation: false\n";
    world
        .skill(".codex/skills/ship", "", "Go.")
        .file(".codex/skills/ship/agents/openai.yaml", side_file);
    world.run("sync --to claude-code").says(&[
        "not synced to claude-code",
        "add `disable-model-invocation: true`",
    ]);
}

#[test]
fn a_held_skill_is_not_put_where_that_harness_would_find_it() {
    let world = World::new();
    world
        .skill(".pi/skills/ship", "disable-model-invocation: true", "A.")
        .skill(".pi/skills/macro", "", "Use `vec!` or `Vec`.");
    let line = "sync --to claude-code,codex,opencode";
    assert_eq!(changed(&world, line), [".codex/skills/macro"]);
    world
        .run(line)
        .says(&["opencode would find it in the same folder"]);
}

#[test]
fn outputs_for_other_harnesses_stay() {
    let world = World::new();
    world.skill("pdf", "", "A.").command("it", "", "Go.");
    world.run("sync --to pi").exits(0);
    assert_eq!(
        changed(&world, "sync --to gemini"),
        [".gemini/commands/it.toml"]
    );
    fs::remove_file(world.path(".claude/commands/it.md")).unwrap();
    assert_eq!(
        changed(&world, "sync --to gemini"),
        [".gemini/commands/it.toml"]
    );
    assert_eq!(changed(&world, "sync --to pi"), [".pi/prompts/it.md"]);
    assert_eq!(world.names("--harness pi"), ["pdf"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn copies_follow_their_source_and_give_way_to_links() {
    let world = World::new();
    world
        .skill("pdf", "", "A.")
        .file(".claude/skills/pdf/notes", "Notes.")
        .file(".claude/skills/pdf/run.sh", "true")
        .file(".claude/skills/pdf/.env", "KEY=1");
    world.run("sync --to codex").exits(0);
    world.run("sync --copy --to codex").exits(0);
    world.sh("chmod 755 .claude/skills/pdf/run.sh").exits(0);
    fs::remove_file(world.path(".claude/skills/pdf/notes")).unwrap();
    world.file(".claude/skills/pdf/notes/a.md", "A.");
    world.run("sync --copy --to codex").exits(0);
    world
        .sh("cd .agents/skills/pdf && ./run.sh && find . -type f | sort")
        .prints("./SKILL.md\n./notes/a.md\n./run.sh\n");
    world.file(".agents/skills/pdf/mine.txt", "Mine.");
    world
        .run("sync --link --to codex")
        .exits(1)
        .shows(&["in the way"]);
    fs::remove_file(world.path(".agents/skills/pdf/mine.txt")).unwrap();
    world.run("sync --link --to codex").exits(0);
    assert!(world.path(".agents/skills/pdf").is_symlink());
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn a_skill_that_moves_into_its_links_place_is_kept() {
    let world = World::new();
    world.skill("pdf", "", "A.").run(THREE).exits(0);
    world
        .sh("rm .agents/skills/pdf && mv .claude/skills/pdf .agents/skills")
        .prints("");
    assert_eq!(changed(&world, THREE), [".claude/skills/pdf"]);
    world
        .run("load --raw --harness claude-code pdf")
        .prints("A.\n");
}

#[test]
fn rivals_and_collisions_are_named_and_the_rest_is_done() {
    let world = World::new();
    world
        .skill("pdf", "", "A.")
        .file(
            ".pi/skills/other/SKILL.md",
            "---\nname: pdf\ndescription: Other.\n---\nB.",
        )
        .command("a/b", "", "Nested.")
        .command("a-b", "", "Flat.")
        .command("pdf", "", "Command.");
    let conflicts = reported(&world, "sync --to pi", "conflicts", "path");
    assert_eq!(
        conflicts,
        [".pi/prompts/a-b.md", ".pi/skills/other/SKILL.md"]
    );
    assert!(world.read(".pi/prompts/a-b.md").contains("Flat."));
    assert_eq!(reported(&world, "sync --to codex", "held", "name"), ["pdf"]);
}

#[test]
fn the_home_folder_is_synced_only_when_asked() {
    let world = World::new().with("CODEX_HOME", "/nowhere/codex");
    world
        .skill("~/.claude/skills/pdf", "", "A.")
        .file("~/.claude/commands/it.md", "Go.");
    world
        .run("sync --to pi")
        .exits(0)
        .says(&["no skill or command"]);
    assert!(!world.path(".skills-sync.json").exists());
    let line = "sync --user --to pi,opencode";
    assert_eq!(
        changed(&world, line),
        [
            ".config/opencode/commands/it.md",
            ".pi/agent/prompts/it.md",
            ".pi/agent/skills/pdf"
        ]
    );
    assert_eq!(world.names("--all"), ["it", "pdf"]);
    world
        .run("sync --user --to codex")
        .exits(1)
        .shows(&["/nowhere/codex/skills"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_record_of_version_1_is_understood() {
    let world = World::new();
    world.copy_from("tests/data/synced-v1");
    world.link(".agents/skills/pdf", "../../.claude/skills/pdf");
    assert_eq!(
        changed(&world, "sync --to codex,gemini,pi"),
        [
            ".agents/skills/pdf",
            ".gemini/commands/it.toml",
            ".pi/skills/ship"
        ]
    );
    world.sh("find . -type f -o -type l").prints("");
}

#[test]
fn a_bad_record_stops_everything() {
    let entry = |path: &str| {
        let output =
            serde_json::json!({"source": "a.md", "harnesses": ["pi"], "content": {"copy": "00"}});
        serde_json::json!({"version": 1, "outputs": {path: output}}).to_string()
    };
    for (record, cause) in [
        ("<<<<<<< HEAD".to_owned(), "damaged"),
        (r#"{"version": 2, "outputs": 7}"#.to_owned(), "version 2"),
        (entry("src/main.rs"), "cannot have written"),
        (
            entry(".pi/skills/a/../../../main.rs"),
            "cannot have written",
        ),
        (entry("/etc/passwd"), "cannot have written"),
    ] {
        let world = World::new();
        world
            .command("it", "", "Go.")
            .file(".skills-sync.json", &record);
        world
            .run("sync --to pi")
            .fails(2, &[".skills-sync.json", cause]);
        assert!(!world.path(".pi").exists());
        assert_eq!(world.read(".skills-sync.json"), record);
        assert_eq!(world.names(""), ["it"]);
    }
}

#[test]
fn a_lost_record_and_changed_line_ends_are_no_conflict() {
    let world = World::new();
    world
        .command("git/fix", "", "Old.")
        .run("sync --to pi,codex")
        .exits(0);
    fs::remove_file(world.path(".skills-sync.json")).unwrap();
    let crlf = world.read(".pi/prompts/git-fix.md").replace('\n', "\r\n");
    world.file(".pi/prompts/git-fix.md", crlf);
    world
        .run("sync --to pi,codex")
        .prints("update .skills-sync.json\n");
    world.command("git/fix", "", "New.");
    assert_eq!(changed(&world, "sync --to pi,codex").len(), 2);
}

#[test]
fn the_harnesses_come_from_the_option_or_the_configuration() {
    let world = World::new();
    world
        .command("it", "", "Go.")
        .run("sync")
        .fails(2, &["--to"]);
    world.file(".skills.toml", "[sync]\nto = ['gemeni']");
    world.run("sync").fails(2, &[".skills.toml", "gemeni"]);
    world.file(".skills.toml", "[sync]\nto = ['gemini']");
    assert_eq!(changed(&world, "sync"), [".gemini/commands/it.toml"]);
    world.run("sync --from .").fails(2, &["--root"]);
}
