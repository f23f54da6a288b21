use serde_json::json;

use crate::world::{World, text};

#[test]
fn the_nearest_folder_wins_and_the_loser_is_reported() {
    let world = World::new();
    world
        .skill("~/.claude/skills/a", "x: 1", "Home.")
        .skill(".agents/skills/a", "x: 2", "Root.")
        .skill("./pkg/.pi/skills/a", "x: 3", "Near.");
    world.run("load --raw a").prints("Root.\n");
    world.run("-C pkg load --raw a").prints("Near.\n");
    world.run("list").says(&[
        "1 file shadowed",
        "~/.claude/skills/a/SKILL.md",
        "skills list --all",
    ]);
    let listed = world.run("list --all --kind skill --format json").json();
    assert!(text(&listed["entries"][1]["reason"]).ends_with("project/.agents/skills/a/SKILL.md"));
}

#[test]
fn an_identical_copy_is_shadowed_quietly() {
    let world = World::new();
    world
        .skill("a", "", "One.")
        .skill(".agents/skills/a", "", "Two.");
    world.run("list --kind skill --format names").prints("a\n");
}

#[test]
fn repeatable_options_add_up_across_the_subcommand() {
    let world = World::new();
    world
        .skill("./one/a", "", "A.")
        .skill("./two/b", "", "B.")
        .skill("c", "", "C.");
    world
        .run("--skills-dir one -q list --format names --skills-dir two")
        .prints("a\nb\n");
    world.run("list --base absent").fails(2, &["absent"]);
}

#[test]
fn the_home_folder_is_user_scope_even_as_the_root() {
    let world = World::new();
    world.skill("~/.claude/skills/a", "", "A.");
    world
        .run("-C ../home list --kind skill")
        .prints("a\tskill\tuser\tready\t\tAbout a.\n");
    world
        .run("-C ../home list --kind skill --no-user")
        .prints("");
}

#[test]
fn variables_move_the_home_folders() {
    let world = World::new().with("CLAUDE_CONFIG_DIR", "moved");
    world
        .skill("~/.claude/skills/old", "", "A.")
        .skill("./moved/skills/new", "", "B.");
    assert_eq!(world.names(""), ["new"]);
}

#[test]
fn every_harnesss_own_variable_is_honoured() {
    for (variable, folder) in [
        ("CODEX_HOME", "skills"),
        ("COPILOT_HOME", "skills"),
        ("COPILOT_SKILLS_DIRS", "."),
        ("GEMINI_CLI_HOME", ".gemini/skills"),
        ("GEMINI_CLI_HOME", ".agents/skills"),
        ("OPENCODE_CONFIG_DIR", "skills"),
        ("PI_CODING_AGENT_DIR", "skills"),
        ("XDG_CONFIG_HOME", "opencode/skills"),
    ] {
        let world = World::new();
        let moved = world.path("moved");
        let world = world.with(variable, moved);
        world.skill(&format!("./moved/{folder}/a"), "", "A.");
        world
            .run("list --kind skill")
            .prints("a\tskill\tuser\tready\t\tAbout a.\n");
    }
}

fn with_two_packages() -> World {
    let world = World::new();
    world
        .skill("top", "", "A.")
        .skill("./one/.claude/skills/a", "", "One.")
        .skill("./two/.agents/skills/a", "", "Two.");
    world.skill("~/.claude/skills/mine", "", "A.");
    world
}

#[test]
fn root_says_where_the_project_is() {
    let world = with_two_packages();
    assert_eq!(world.names("-C one"), ["a", "top", "mine"]);
    assert_eq!(world.names("-C one --root ."), ["a", "mine"]);
    assert_eq!(world.names("--root two"), ["a", "mine"]);
}

#[test]
fn base_says_where_to_look() {
    let world = with_two_packages();
    assert_eq!(world.names("--base one --base two"), ["a"]);
    world
        .run("load --raw --base two --base one a")
        .prints("Two.\n");
    world
        .run("list --base ../home")
        .prints("mine\tskill\tuser\tready\t\tAbout mine.\n");
    assert_eq!(
        world.run("validate --base one --format json").json()["files"],
        1
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_link_under_another_name_is_not_listed_and_takes_no_name() {
    let world = World::new();
    world
        .command("commit", "", "Commit.")
        .link(".claude/commands/ci.md", "commit.md");
    assert_eq!(world.names("--all"), ["commit"]);
    world.run("expand ci").prints("Commit.\n");
    world
        .file("~/.claude/commands/ci.md", "Mine.")
        .run("expand ci")
        .prints("Mine.\n");
}

#[test]
fn without_a_header_only_the_same_text_is_shadowed_quietly() {
    let world = World::new();
    world
        .command("it", "", "Same.")
        .file("~/.claude/commands/it.md", "Same.\r\n");
    world.run("list --format names").prints("it\nnew-skill\n");
    world
        .command("it", "", "Other.")
        .run("list")
        .says(&["1 file shadowed"]);
}

#[test]
fn json_cannot_drive_a_terminal() {
    let world = World::new();
    world.command(
        "it",
        "description: \"\\x9b\\x7f\\u202e\\U000E0041é\"",
        "Go.",
    );
    let run = world
        .run("list --format json")
        .shows(&[r"\u009b\u007f\u202e\udb40\udc41é"]);
    assert_eq!(
        run.json()["entries"][0]["description"],
        "\u{9b}\u{7f}\u{202e}\u{e0041}é"
    );
}

#[test]
fn the_walk_stops_at_a_skill_but_not_at_a_stray_one_on_top() {
    let world = World::new();
    world
        .skill("group/a", "", "A.")
        .skill("group/a/inner", "", "No.")
        .skill("group/.draft", "", "No.")
        .skill("node_modules/x", "", "No.");
    world.file(
        ".claude/skills/SKILL.md",
        "---\nname: top\ndescription: x\n---\n",
    );
    world.file(
        ".claude/skills/b/Skill.MD",
        "---\nname: bee\ndescription: x\n---\nB.",
    );
    assert_eq!(world.names(""), ["a", "bee", "top"]);
    world.run("load --raw b").prints("B.\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_maze_of_links_ends_and_finds_each_skill_once() {
    let world = World::new();
    for room in 0..25 {
        world.skill(&format!("r{room}/s{room}"), "", "S.");
        (0..25).for_each(|other| {
            _ = world.link(
                &format!(".claude/skills/r{room}/to{other}"),
                format!("../r{other}"),
            )
        });
    }
    assert_eq!(world.names("--all").len(), 25);
    assert_eq!(world.run("validate --format json").json()["files"], 25);
}

#[test]
fn depth_is_limited_out_loud() {
    let world = World::new();
    world
        .skill(&format!("{}near", "d/".repeat(31)), "", "A.")
        .skill(&format!("{}far", "e/".repeat(32)), "", "B.");
    assert_eq!(
        world
            .run("list --kind skill --format names")
            .says(&["limit of 32"])
            .out,
        "near\n"
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn an_untrusted_link_cannot_reach_a_private_file() {
    let world = World::new();
    world
        .file("~/diary.md", "PRIVATE")
        .file(".env", "PRIVATE")
        .file("docs/open.md", "Open.");
    world
        .link(".claude/commands/a.md", world.path("~/diary.md"))
        .link(".claude/commands/b.md", "../../docs/open.md");
    world
        .link(".claude/skills/c/SKILL.md", "../../../.env")
        .sh("mkfifo .claude/commands/pipe.md")
        .exits(0);
    world
        .run("expand a")
        .fails(1, &["untrusted", "--trust"])
        .hides("PRIVATE");
    world.run("expand b").prints("Open.\n");
    world.run("expand --trust a").prints("PRIVATE\n");
    world.run("validate").exits(1).hides("PRIVATE");
    assert_eq!(world.rules(""), ["unreadable-file"; 3]);
    world.run("doctor a").exits(1).hides("PRIVATE");
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_dangling_link_is_not_dropped_silently() {
    let world = World::new();
    world.link(".claude/skills/gone", "nowhere");
    world
        .run("prompt-block")
        .exits(0)
        .says(&["1 file skipped", "leads nowhere"]);
    world
        .link(".agents/skills", "nowhere")
        .file(".claude/skills/odd/SKILL.md/x", "");
    world.run("list --all").says(&[
        "gone: it is a link",
        ".agents/skills: it is a link",
        "not a regular file",
    ]);
    assert_eq!(world.rules(""), ["unreadable-file"; 3]);
}

#[test]
fn json_has_every_field() {
    let world = World::new();
    world.skill(
        "a",
        "arguments: x y?\nallowed-tools: Read\nmetadata: {version: 1.10}\nuser-invocable: no",
        "A.",
    );
    let expected = json!({
        "name": "a", "kind": "skill", "scope": "project", "status": "ready", "reason": null,
        "path": world.shown(".claude/skills/a/SKILL.md"), "trusted": false, "description": "About a.", "when_to_use": null,
        "paths": [], "argument_hint": null, "arguments": [{"name": "x", "required": true}, {"name": "y", "required": false}],
        "allowed_tools": ["Read"], "model_invocable": true, "user_invocable": false, "model": null, "context": null,
        "plugin": null, "license": null, "compatibility": null, "metadata": {"version": "1.10"},
    });
    assert_eq!(
        world.run("list --format json").json()["entries"][0],
        expected
    );
}

#[test]
fn the_table_fits_and_cannot_drive_a_terminal() {
    let world = World::new().with("COLUMNS", "60");
    world
        .command(
            "wide",
            &format!("description: \"\\e[2J{}\"", "語".repeat(80)),
            "Go.",
        )
        .skill("rdoc", "paths: '*.rb'", "A.");
    insta::assert_snapshot!(world.run("list --format table").hides("\x1b").out);
    world
        .run("list --format table --color always")
        .shows(&["\x1b[32m"])
        .hides("\x1b[2J");
}

#[test]
fn an_empty_table_says_where_it_looked() {
    World::new().run("list --format table").exits(0).says(&[
        "nothing is installed",
        ".claude",
        "~/",
        "--from",
    ]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn output_is_the_same_for_any_number_of_threads() {
    let world = World::new();
    for n in 0..300 {
        let keys = format!(
            "---\nname: s{}\ndescription: a: {n}\npaths: '*.{}'\n---\n[a](b.md)",
            n % 200,
            n % 7
        );
        world.file(&format!(".claude/skills/g{}/s{n}/SKILL.md", n % 2), keys);
    }
    for job in [
        "list --all --format json",
        "prompt-block --no-gate",
        "match-path a.3",
        "validate",
        "doctor",
    ] {
        let [one, many] =
            [1, 7].map(|threads| world.sh(&format!("RAYON_NUM_THREADS={threads} skills {job}")));
        assert!(one == many && !one.out.is_empty(), "{job}");
    }
}
