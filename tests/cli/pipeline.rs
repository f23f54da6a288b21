//! `expand`, `load`, `list`, `new` and `pack`, used as the README and the help say.

use std::io::Read;

use crate::world::World;

const AS_CODE: &str = "x\", 6*7, \"y";

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn typed_words_do_not_become_part_of_another_programs_script() {
    let world = World::new();
    let awk = "awk 'BEGIN { print \"$ARGUMENTS\" }'";
    world
        .command("quoted", "allowed-tools: Bash", &format!("!`{awk}`"))
        .command(
            "indexed",
            "allowed-tools: Bash",
            &format!("!`{}`", awk.replace("S\"", "S[0]\"")),
        )
        .command(
            "document",
            "allowed-tools: Bash",
            "```!\nawk -f - <<'END'\nBEGIN { print \"$ARGUMENTS\" }\nEND\n```",
        )
        .file(
            ".gemini/commands/toml.toml",
            "prompt = '''!{awk 'BEGIN { print \"{{args}}\" }'} '''",
        );
    for name in ["quoted", "indexed", "document", "toml"] {
        let expand = |mode| {
            world.feed(
                &[
                    "expand", "--trust", "--allow", "Bash", "--shell", mode, name, AS_CODE,
                ],
                "",
            )
        };
        expand("run").fails(3, &["inside other quoted text", "environment variable"]);
        expand("try").exits(0).hides("42").shows(&[AS_CODE]);
    }
}

#[test]
fn sync_does_not_give_claude_code_a_skill_that_we_would_not_run() {
    let world = World::new();
    world.skill(
        ".agents/skills/sum",
        "",
        "!`awk 'BEGIN { print $ARGUMENTS }'`",
    );
    world
        .run("sync --to claude-code")
        .exits(0)
        .says(&["inside other quoted text"]);
    assert!(!world.path(".claude/skills/sum").exists());
}

#[test]
fn each_of_several_arguments_is_one_positional() {
    let world = World::new();
    world.command("tr", "", "[$1][$2]");
    world
        .feed(&["expand", "tr", "French", "good morning"], "")
        .prints("[French][good morning]\n");
    world
        .feed(&["expand", "tr", "", "b", ""], "")
        .prints("[][b]\n");
}

#[test]
fn a_single_argument_is_a_typed_line() {
    let world = World::new();
    world.command("tr", "", "[$1][$2]");
    world
        .feed(&["expand", "tr", "French hello"], "")
        .prints("[French][hello]\n");
}

#[test]
fn attach_counts_words_as_the_body_does() {
    let world = World::new();
    world
        .command("compare", "", "Compare @$0 with @$1")
        .file("a.txt", "Apples.")
        .file("b.txt", "Bananas.");
    world
        .run("expand --attach compare a.txt b.txt")
        .shows(&["Apples.", "Bananas."]);
}

#[test]
fn an_archived_copy_does_not_hide_the_live_skill() {
    let world = World::new();
    world
        .skill("deploy", "", "New.")
        .skill("_archive/deploy", "", "Old.");
    world.run("load --raw deploy").prints("New.\n");
    world.run("sync --copy --to codex").exits(0);
    assert!(
        world
            .read(".agents/skills/deploy/SKILL.md")
            .contains("New.")
    );
}

#[test]
fn load_takes_any_spelling_of_a_listed_file() {
    let world = World::new();
    world
        .skill("pdf", "", "Go.")
        .file(".claude/skills/pdf/forms.md", "Fill.")
        .file(".claude/skills/pdf/.env", "A=1");
    let absolute = world.shown(".claude/skills/pdf/forms.md");
    for path in [
        &absolute,
        "../pdf/forms.md",
        ".claude/skills/pdf/forms.md",
        "${CLAUDE_SKILL_DIR}/forms.md",
    ] {
        world.feed(&["load", "pdf", path], "").prints("Fill.\n");
        world
            .feed(&["load", "pdf", &path.replace("forms.md", ".env")], "")
            .fails(1, &["has no file"]);
    }
}

#[test]
fn from_says_how_to_list_a_plain_folder_of_commands() {
    let world = World::new();
    world.file("tools/issue.md", "Fix $ARGUMENTS.");
    world
        .run("list --from tools")
        .says(&["--commands-dir tools"]);
}

#[test]
fn from_finds_the_loose_files_that_the_harness_loads() {
    let world = World::new();
    world
        .file(".pi/skills/a.md", "---\nname: a\ndescription: A.\n---\nGo.")
        .file(
            ".agents/skills/group/b.md",
            "---\nname: b\ndescription: B.\n---\nGo.",
        );
    assert_eq!(world.names("--harness pi --from ."), ["a", "b"]);
}

#[test]
fn new_writes_where_a_harness_in_use_looks() {
    let world = World::new();
    world
        .file("~/.claude/settings.json", "{}")
        .skill(".agents/skills/old", "", "Go.");
    world
        .run("new tidy")
        .shows(&[".claude/skills/tidy/SKILL.md"])
        .says(&["will load in claude-code"]);
}

#[test]
fn new_writes_beside_the_skills_that_the_repository_ships() {
    let world = World::new();
    world.skill("./skills/pdf", "", "Go.");
    world.run("new tidy").says(&["from = [\"skills\"]"]);
    assert!(world.path("skills/tidy/SKILL.md").exists());
}

#[test]
fn new_takes_the_name_of_a_command_in_a_folder() {
    let world = World::new();
    world
        .run("new git:msg --kind command")
        .shows(&[".claude/commands/git/msg.md"]);
    world
        .run("new git:pr --kind command --harness pi")
        .fails(2, &["sub-folder"]);
    world
        .run("new ..:up --kind command")
        .fails(2, &["contains `.`"]);
}

#[test]
fn pack_joins_a_list_of_allowed_tools() {
    for list in ["\n  - Read\n  - Bash(a, b)", " [Read, Bash(a, b)] # Both."] {
        let world = World::new();
        world.skill("pdf", &format!("allowed-tools:{list}\nlicense: MIT"), "Go.");
        world.run("pack pdf").exits(0);
        let mut zip =
            zip::ZipArchive::new(std::fs::File::open(world.path("pdf.zip")).unwrap()).unwrap();
        let mut text = String::new();
        zip.by_name("pdf/SKILL.md")
            .unwrap()
            .read_to_string(&mut text)
            .unwrap();
        assert!(
            text.contains("\nallowed-tools: \"Read Bash(a, b)\""),
            "{text}"
        );
        assert!(text.ends_with("\nlicense: MIT\n---\nGo.\n"), "{text}");
    }
}

#[test]
fn pack_goes_on_past_a_readme_that_a_glob_caught() {
    let world = World::new();
    world
        .skill("./skills/pdf", "", "Go.")
        .file("skills/README.md", "Ours.");
    world
        .run("pack skills/README.md skills/pdf -o dist")
        .exits(0)
        .says(&["skills/README.md"]);
    assert!(world.path("dist/pdf.zip").exists());
    world
        .run("pack skills/README.md")
        .fails(2, &["has no SKILL.md"]);
}

#[test]
fn pack_finds_a_name_beside_a_plain_folder() {
    let world = World::new();
    world
        .skill("docs", "", "Go.")
        .file("docs/index.md", "Ours.");
    world.run("pack docs").prints("docs.zip\n");
}
