use crate::world::World;

#[test]
fn toml_has_one_placeholder() {
    let world = World::new();
    world.file(
        ".gemini/commands/git/fix.toml",
        "description = 'Fixes.'\r\nprompt = \"`{{args}}` $1 $ARGUMENTS !`x`\"",
    );
    world
        .run("expand git:fix a b")
        .prints("`a b` $1 $ARGUMENTS !`x`\n");
    world
        .run("list")
        .shows(&["git:fix\tcommand\tproject\tready\t\tFixes."]);
}

#[test]
fn a_toml_command_is_found_beside_a_skill_of_its_name() {
    let world = World::new();

    world
        .file(".gemini/commands/a.toml", "prompt = 'TOML.'")
        .file(
            "~/.claude/skills/a/SKILL.md",
            "---\nname: b\ndescription: B.\n---\nSkill.",
        );
    world.run("expand a").prints("Skill.\n");
    world
        .run("expand --kind command a x")
        .prints("TOML.\n\n\nARGUMENTS: x\n");
    world
        .run("expand --harness gemini a x")
        .prints("TOML.\n\n/a x\n");
}

#[test]
fn typed_words_reach_a_toml_shell_command_as_one_word_of_data() {
    let world = World::new();
    world.file(
        ".gemini/commands/it.toml",
        r#"prompt = '''!{printf '[%s]' {{args}} "-{{args}}" '{{args}}' }'''"#,
    );
    world
        .run("expand it")
        .fails(3, &["line 1", "--allow 'Bash(printf:*)'"]);
    world
        .feed(
            &[
                "expand",
                "--trust",
                "--shell=run",
                "--allow=Bash(printf:*)",
                "it",
                "a  $(b) *",
            ],
            "",
        )
        .prints("[a  $(b) *][-a  $(b) *][a  $(b) *]\n");
}

#[test]
fn faults_in_toml_are_named_where_they_stand() {
    let world = World::new();
    world
        .file(".gemini/commands/a.toml", "\nprompt = \"open")
        .file(".gemini/commands/b.toml", "description = 'B.'");
    world.file(
        ".gemini/commands/c.toml",
        r#"prompt = "\"a\"\n[b](gone.md)""#,
    );
    world.run("list").says(&[
        "a.toml (line 2 is invalid TOML",
        "b.toml (it has no `prompt`)",
    ]);
    let expected = [
        "unreadable-file .gemini/commands/a.toml:1:1",
        "unreadable-file .gemini/commands/b.toml:1:1",
        "broken-link .gemini/commands/c.toml:1:22",
    ];
    assert_eq!(world.findings(""), expected);
}

#[test]
fn among_markdown_commands_toml_counts_only_with_a_prompt() {
    let world = World::new();
    world
        .file("mixed/a.md", "A.")
        .file("mixed/b.toml", "prompt = 'B.'")
        .file("mixed/ruff.toml", "line-length = [");
    world
        .run("list --commands-dir mixed --all --format names")
        .prints("a\nb\n");
    assert_eq!(
        world
            .run("validate --commands-dir mixed --format json")
            .json()["files"],
        2
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_toml_link_keeps_to_the_rule_on_links() {
    let world = World::new();
    world
        .file("~/key.toml", "prompt = 'PRIVATE'")
        .link(".gemini/commands/a.toml", world.path("~/key.toml"));
    world
        .run("expand a")
        .fails(1, &["untrusted"])
        .hides("PRIVATE");
}

#[test]
fn prompt_files_and_opencodes_other_folder_are_read() {
    let world = World::new();
    world
        .file(".github/prompts/plan.prompt.md", "Plan.")
        .file(".github/prompts/notes.md", "No.")
        .file(".github/prompts/sub/deep.prompt.md", "No.");
    world
        .file(".opencode/command/go.md", "Go.")
        .file(".opencode/command/new-skill.md", "Later.");
    assert_eq!(world.names(""), ["go", "plan"]);
    world.run("expand new-skill").shows(&["SKILL.md"]);
}
