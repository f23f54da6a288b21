//! From `skills new` to a prompt: what one person does every day.

use crate::world::World;

#[test]
fn a_new_entry_needs_a_free_name() {
    let world = World::new();
    world
        .run("new first")
        .exits(0)
        .shows(&[".agents/skills/first/SKILL.md"]);
    assert_eq!(world.rules(""), ["placeholder-text"]);
    world.run("new first").fails(2, &["taken"]);
    world.run("new ../up").fails(2, &["../up"]);
}

#[test]
fn a_new_entry_is_valid_where_the_others_are() {
    let world = World::new();
    world
        .skill(".gemini/skills/pdf", "", "Go.")
        .file(".skills.toml", "[sync]\nto = ['claude-code', 'gemini']");
    for (name, description) in [
        ("tidy", "Use when: \"x\" #1 --- y"),
        ("007", "no"),
        ("true", "Sorts imports."),
    ] {
        world
            .feed(&["new", name, "--description", description], "")
            .exits(0)
            .shows(&[".gemini/skills"])
            .says(&["skills sync --to claude-code"]);
        world
            .run(&format!("list {name} --format tsv"))
            .shows(&[description]);
    }
    world
        .run("new ship --kind command --harness gemini --description Ships.")
        .exits(0)
        .shows(&["ship.toml"]);
    assert_eq!(world.rules(""), [""; 0]);
}

#[test]
fn show_has_no_gate_and_no_refusal() {
    let world = World::new();
    world
        .skill("pdf", "paths: '*.pdf'", "Fill it.")
        .command("now", "", "!`date`");
    world
        .run("show pdf")
        .prints(&world.read(".claude/skills/pdf/SKILL.md"));
    world
        .run("show --path /now")
        .exits(0)
        .shows(&["/.claude/commands/now.md\n"]);
    world.run("show --path new-skill").fails(1, &["built in"]);
}

#[test]
fn an_unknown_subcommand_says_what_to_type() {
    let world = World::new();
    world.command("wh", "", "Go.");
    world.run("wh swingai").fails(2, &["skills expand wh"]);
    world.run("add pdf").fails(2, &["npm"]);
    world.run("lsit").fails(2, &["list"]);
}

#[test]
fn short_help_fits_one_screen() {
    let world = World::new().with("COLUMNS", "100");
    for name in [
        "list",
        "expand",
        "validate",
        "sync",
        "prompt-block",
        "doctor",
    ] {
        let help = world
            .run(&format!("{name} -h"))
            .exits(0)
            .hides("--no-plugins")
            .out;
        assert!(help.lines().count() <= 40, "{help}");
    }
    world
        .with("CLICOLOR_FORCE", "1")
        .run("--color never list --nope")
        .exits(2)
        .hides("\x1b");
}

#[test]
fn personal_defaults_apply_to_trusted_entries_only() {
    let world = World::new()
        .with("SKILLS_SHELL", "keep")
        .with("SKILLS_ACCEPT_TOOLS", "1");
    world.command("now", "allowed-tools: Bash", "!`date`");
    world.run("expand now").fails(3, &["--shell"]);
    world.run("expand --trust now").prints("!`date`\n");
    world
        .run("expand --trust --shell refuse now")
        .fails(3, &["--shell"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn quoted_arguments_reach_inline_shell_as_data() {
    let world = World::new();
    let typed = "it's $(false) `x` \\";
    for (body, wanted) in [
        ("!`printf %s '$ARGUMENTS'`", typed.to_owned()),
        ("!`printf %s \"$ARGUMENTS[1]\"`", "$(false)".to_owned()),
        ("```!\ncat <<'END'\n$ARGUMENTS\nEND\n```", typed.to_owned()),
        ("!`sh -c 'printf %s \"$ARGUMENTS\"'`", typed.to_owned()),
        ("!`echo 'printf %s \"$ARGUMENTS\"' | sh`", typed.to_owned()),
    ] {
        world.command("it", "allowed-tools: Bash", body);
        let run = world
            .feed(&["expand", "--trust", "--shell", "run", "it", typed], "")
            .exits(0);
        assert_eq!(run.out.lines().next(), Some(&*wanted), "{body}");
        assert!(!body.contains("sh -c") || run.out.lines().count() == 1);
    }
}

#[test]
fn a_prompt_for_pi_has_pis_placeholders() {
    let world = World::new();
    world
        .file(".pi/prompts/brief.md", "Give ${1:-five} on ${@:2}, `$@`.")
        .file(".pi/prompts/say.md", "Say $@.");
    world
        .run("expand brief 3 river otters")
        .exits(0)
        .shows(&["Give 3 on river otters, `$@`."]);
    world
        .run("sync --to gemini")
        .exits(0)
        .says(&["brief.md:1", "${1:-five}"]);
    assert!(
        world
            .read(".gemini/commands/say.toml")
            .contains("Say {{args}}.")
    );
}

#[test]
fn a_quoted_path_is_attached_and_a_mistyped_one_is_named() {
    let world = World::new();
    world
        .command("it", "", "Ask @sam.lee about @types/node. $ARGUMENTS")
        .file("my notes/a.md", "Zebra.");
    let run = world
        .feed(
            &[
                "expand",
                "--attach",
                "it",
                "see @\"my notes/a.md\" and @mian.rs.",
            ],
            "",
        )
        .shows(&["Zebra."]);
    assert_eq!(
        run.err,
        "note: mian.rs is not attached: there is no such file\n"
    );
}

#[test]
fn load_has_json() {
    let world = World::new();
    world
        .skill("pdf", "allowed-tools: Read", "Fill it.")
        .file(".claude/skills/pdf/forms.md", "");
    let loaded = world.run("load pdf --format json").json();
    assert_eq!(
        [&loaded["body"], &loaded["files"][0], &loaded["grants"][0]],
        ["Fill it.", "forms.md", "Read"]
    );
}

fn with_vendored_commands() -> World {
    let world = World::new();
    let broken = "---\ndescription: Use: it\n---\nGo.";
    world
        .file("tools/a.md", broken)
        .file("tools/vendor/b.md", broken)
        .file("tools/c.md", "Line.\n".repeat(600));
    world.file(".skills.toml", "[validate]\nkind = 'command'\n[validate.per-file-ignores]\n'tools/vendor' = ['unquoted-value']");
    world
}

#[test]
fn a_rule_is_ignored_for_some_files() {
    let world = with_vendored_commands();
    assert_eq!(world.findings(""), ["unquoted-value tools/a.md:2:14"]);
    world
        .file(".skills.toml", "validate = []")
        .run("validate")
        .fails(2, &["table"]);
}

#[test]
fn a_note_can_be_selected() {
    let world = with_vendored_commands();
    assert_eq!(world.rules("--select long-body"), ["long-body"]);
}

#[test]
fn names_and_paths_are_compared_in_one_unicode_form() {
    let world = World::new();
    world
        .command("cafe\u{301}", "", "Coffee.")
        .skill("menu", "paths: ['café/**']", "Go.");
    world.run("expand café").prints("Coffee.\n");
    world.run("match-path cafe\u{301}/a.txt").prints("menu\n");
}
