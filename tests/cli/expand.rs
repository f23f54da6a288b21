use crate::world::World;

#[track_caller]
fn check(keys: &str, body: &str, options_and_words: &str, message: &str) {
    let run = World::new()
        .command("it", keys, body)
        .run(&format!("expand {options_and_words}"))
        .exits(0);
    assert_eq!(run.out, format!("{message}\n"));
}

#[test]
fn placeholders_take_their_words() {
    check("", "$2, $1; all: $ARGUMENTS.", "/it a b", "b, a; all: a b.");
    check(
        "arguments: to to-do note?",
        "$to-do $to-x [$note] $total",
        "it a b",
        "b a-x [] $total",
    );
    check("", "$1_v2 $1, $1.", "it a", "a_v2 a, a.");
    check("", "$1 [$2]", "--missing empty it a", "a []");
}

#[test]
fn other_dollars_are_text() {
    let body = r"$0.99 $$1 $10 $1k $1,000 $ARGUMENTS_X \$1.50 ${1}";
    check("", &format!("{body} $1"), "it a", &format!("{body} a"));
    check("", r"\$ARGUMENTS `\$1` $1", "it $2", r"$ARGUMENTS `\$1` $2");
}

#[test]
fn a_body_that_starts_at_zero_counts_from_there() {
    check("", "$0 to $1", "it a b", "a to b");
    check("", "$ARGUMENTS[1], `$0` and $0", "it a b", "b, `$0` and a");
    check(
        "argument-hint: <x> <y>",
        "$1 after $0",
        "it a b",
        "b after a",
    );
    check("", "$1 down to $0", "it a", "a down to $0");
    check("", r"\$0 for $1", "it a", "$0 for a");
}

#[test]
fn code_is_kept_and_the_words_follow() {
    check(
        "",
        "- ```\n  $1\n  ```",
        "it a",
        "- ```\n  $1\n  ```\n\n\nARGUMENTS: a",
    );
    check(
        "",
        "$1 `$ARGUMENTS`",
        "it a b",
        "a `$ARGUMENTS`\n\n\nARGUMENTS: a b",
    );
    check(
        "",
        "`$1` !`echo $1`",
        "--in-code --shell keep it a",
        "`a` !`echo $1`",
    );
}

#[test]
fn a_blank_after_a_closing_fence_is_ordinary() {
    check(
        "",
        "```\n$1\n``` \t\nthen $1",
        "it a",
        "```\n$1\n``` \t\nthen a",
    );
}

#[test]
fn left_over_words_are_named() {
    let world = World::new();
    world.command("it", "argument-hint: <a> <b>", "Only $2.");
    world
        .run("expand it first second third")
        .exits(0)
        .says(&["first third"]);
    world
        .feed(&["expand", "--harness", "pikuri", "it", "a", "b c"], "")
        .says(&["--keep-words"]);
}

#[test]
fn missing_words_are_named() {
    let world = World::new();
    world.command("it", "argument-hint: <a> <b>", "Only $2.");
    world.run("expand it").exits(0).says(&["$2"]);
    world.run("expand -q it").prints("Only $2.\n");
    world
        .run("expand --missing error it a")
        .fails(2, &["usage: skills expand it <a> <b>"]);
}

#[test]
fn everything_after_the_name_is_an_argument() {
    let world = World::new();
    world.command("it", "", "[$ARGUMENTS]");
    world
        .run("-q expand -- it -- -h --wrap")
        .prints("[-- -h --wrap]\n");
    world
        .run("expand it --shell=run")
        .says(&["--shell", "before the name"]);
}

#[test]
fn the_parts_come_in_order() {
    let world = World::new();
    world
        .command("a&b/it", "", "Go.")
        .file(".claude/commands/a&b/data/x.csv", "");
    let folder = world.shown(".claude/commands/a&b");
    let inner = format!(
        "Go.\n\n\nARGUMENTS: x\n\n(this command lives in {})\n\n$1\r",
        folder
    );
    let run = world.feed(&["expand", "--stdin", "--wrap", "a&b:it", "x"], "$1\r\n\n");
    run.prints(&format!(
        "<skill-invocation name=\"a&amp;b:it\">\n{inner}\n</skill-invocation>\n"
    ));
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn damage_in_standard_input_is_reported() {
    let world = World::new();
    world
        .command("it", "", "Go.")
        .feed(&["expand", "--stdin", "it"], b"a\n\xe9")
        .says(&["UTF-8"])
        .shows(&["a\n\u{fffd}"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn standard_input_is_bounded() {
    let world = World::new();
    world.command("it", "", "Go.");
    world
        .sh("head -c 67108865 /dev/zero | skills expand --stdin it")
        .fails(2, &["64 MiB"]);
}

#[test]
fn folder_variables_expand_everywhere() {
    let world = World::new();
    world.file("kit/.claude-plugin/plugin.json", "{}").skill(
        "./kit/skills/a",
        "",
        "`{baseDir}` ${CLAUDE_PLUGIN_ROOT}",
    );
    let kit = world.shown("kit");
    world
        .run("--skills-dir kit/skills expand a")
        .prints(&format!("`{kit}/skills/a` {kit}\n"));
    check(
        "",
        "{baseDir} ${CLAUDE_PLUGIN_ROOT}",
        "it",
        "{baseDir} ${CLAUDE_PLUGIN_ROOT}",
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs `:` in a file's name")]
fn a_command_is_found_by_its_path_alone() {
    let world = World::new();
    world
        .command("a:b", "", "Colon.")
        .command("README", "", "No.")
        .skill("a:b", "", "Skill.")
        .file(".claude/commands/Up.MD", "Up.");
    world.run("expand a:b").prints("Colon.\n");
    world.run("expand --kind skill a:b").prints("Skill.\n");
    world.run("expand Up").prints("Up.\n");
    world.run("expand README").fails(1, &[]);
    world.run("expand up").fails(1, &["did you mean `Up`"]);
    world.run("expand ..:commands:Up").fails(1, &[]);
}

#[test]
fn a_skipped_file_that_would_have_won_is_named() {
    let world = World::new();
    world
        .file(".claude/commands/it.md", "---\nopen")
        .file("~/.claude/commands/it.md", "Home.");
    world
        .run("expand it")
        .shows(&["Home."])
        .says(&["project/.claude/commands/it.md", "never closed"]);
}

#[test]
fn a_refusal_names_everything_at_once() {
    let world = World::new();
    world.command("it", "allowed-tools: Read", "a\n!`date`");
    world.run("expand it").fails(
        3,
        &[
            "it.md",
            "line 2",
            "--accept-tools",
            "line 5",
            "--shell",
            "--trust",
            "--allow 'Bash(date:*)'",
        ],
    );
    world
        .run("expand --accept-tools --shell keep it")
        .prints("a\n!`date`\n");
    world
        .skill("quiet", "user-invocable: false", "A.")
        .run("expand --accept-tools --trust quiet")
        .fails(3, &["user-invocable"]);
}

#[test]
fn disallowed_tools_is_refused_in_a_skill_too() {
    let world = World::new();
    world
        .skill("a", "allowed-tools: Read", "A.")
        .run("expand a")
        .prints("A.\n");
    world
        .skill("a", "disallowed-tools: Write", "A.")
        .run("expand a")
        .fails(3, &["line 4", "disallowed-tools", "--accept-tools"]);
    world.run("list").shows(&["a\tskill\tproject\trefused"]);
    world.command(
        "it",
        "allowed-tools: Bash\ndisallowed-tools: Bash(touch:*)",
        "!`touch made`",
    );
    world
        .run("expand --trust --shell run --allow Bash it")
        .fails(3, &["--allow cannot override that"]);
    assert!(!world.path("made").exists());
}

#[test]
fn json_has_every_field() {
    let world = World::new();
    world.command(
        "it",
        "allowed-tools: Read\ndisallowed-tools: Write\nmodel: small\ncontext: fork",
        "Fix $1 with `$ARGUMENTS`.",
    );
    let expected = serde_json::json!({
        "version": 1, "name": "it", "kind": "command", "scope": "project", "trusted": false,
        "path": world.shown(".claude/commands/it.md"), "message": "Fix a with `$ARGUMENTS`.",
        "grants": ["Read"], "denies": ["Write"], "model": "small", "context": "fork", "attached": [],
        "notes": ["an `$ARGUMENTS` in code stays as written; `--in-code` fills it too"],
    });
    assert_eq!(
        world.run("expand --format json --accept-tools it a").json(),
        expected
    );
}

#[test]
fn an_empty_prompt_is_never_silent() {
    let world = World::new();
    world
        .command("it", "description: Nothing.", "")
        .run("expand it")
        .exits(0)
        .says(&["has no body"]);
    world
        .file(".claude/commands/it.md", "---\nname: never closed\nReview.")
        .run("expand --harness claude-code it")
        .prints("---\nname: never closed\nReview.\n");
}

#[test]
fn the_built_in_is_a_command_that_can_be_replaced() {
    let world = World::new();
    world
        .run("expand new-skill SQL review")
        .shows(&["topic: SQL review"])
        .hides("lives in");
    world
        .command("new-skill", "", "Mine.")
        .run("expand new-skill")
        .prints("Mine.\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs signals or Unix devices")]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    let world = World::new();
    world
        .command("it", "", &"line\n".repeat(100_000))
        .sh("skills expand it | head -1")
        .prints("line\n");
    if cfg!(target_os = "linux") {
        world
            .sh("skills expand it >/dev/full")
            .fails(2, &["standard output"]);
    }
}

#[test]
fn a_small_body_cannot_fill_all_memory() {
    let world = World::new();
    world.skill(
        &format!("{}a", format!("{}/", "d".repeat(200)).repeat(4)),
        "",
        &"{baseDir}".repeat(200_000),
    );
    world.run("load a").fails(2, &["128 MiB"]);
    world.run("expand a").fails(2, &["128 MiB"]);
    world
        .command("it", "", &"$1 ".repeat(10_000))
        .run(&format!("expand it {}", "x".repeat(20_000)))
        .fails(2, &["128 MiB"]);
}
