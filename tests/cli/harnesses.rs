use crate::world::World;

#[test]
fn each_harness_forgives_its_own_faults() {
    for (saved, loaded_by) in [
        (
            "---\nname: a\ndescription: x: y\n---\n",
            "codex gemini opencode",
        ),
        (
            "\u{feff}---\nname: a\ndescription: x\n---\n",
            "gemini opencode pi",
        ),
        ("---\ndescription: x\n---\n", "codex pi"),
        (
            "---\nname: a\ndescription: [TODO: x]\n---\n",
            "codex gemini",
        ),
        (
            "---\nname: a\ndescription: x\ny: 1\ny: 2\n---\n",
            "codex gemini",
        ),
        (
            "---\nname: a\ndescription: x\ny:\n  z: a: b\n---\n",
            "codex gemini",
        ),
        (
            "---\nname: a\ndescription: x: y\n  z\n---\n",
            "gemini opencode",
        ),
        ("---\nname: a\ndescription: !x y\n---\n", "codex gemini pi"),
        ("---\nname: a\nDescription: x\n---\n", "gemini opencode"),
        (
            "---\nname: a\ndescription: x\nargument-hint: [a] [b]\n---\n",
            "codex gemini",
        ),
    ] {
        let world = World::new();
        world.file(".agents/skills/a/SKILL.md", saved);
        let loads = |harness: &&str| world.names(&format!("--harness {harness}")) == ["a"];
        assert_eq!(
            ["codex", "gemini", "opencode", "pi"]
                .into_iter()
                .filter(loads)
                .collect::<Vec<_>>()
                .join(" "),
            loaded_by,
            "{saved}"
        );
    }
}

#[test]
fn list_all_says_why_a_harness_drops_a_file() {
    let world = World::new();
    world
        .skill(".agents/skills/group/a", "", "A.")
        .run("list --all --format table --harness gemini")
        .shows(&["skipped", "folders down"]);
}

#[test]
fn limits_count_only_where_they_are_honoured() {
    let world = World::new();
    world.skill(".agents/skills/gated", "paths: a", "A.").skill(
        ".agents/skills/manual",
        "disable-model-invocation: yes",
        "A.",
    );
    world
        .run("prompt-block --harness cursor")
        .shows(&["manual"])
        .hides("gated");
    world
        .run("prompt-block --harness pi")
        .shows(&["gated", "manual"]);
    assert_eq!(world.rules("--target pi"), ["harness-ignores"; 2]);
}

#[test]
fn placeholders_follow_the_harness() {
    for (harness, path, body, message) in [
        (
            "claude-code",
            ".claude/commands",
            r"$0|`$ARGUMENTS[1]`|$5|\$0",
            "a b|`c`|$5|$0",
        ),
        ("opencode", ".opencode/command", "$1|$2", "a b|c d"),
        (
            "pi",
            ".pi/prompts",
            "${@:2}|${9:-none}|$0|$@",
            "c d|none||a b c d",
        ),
        ("cursor", ".cursor/commands", "$1", "$1\n\n\"a b\" c d"),
        (
            "ari",
            ".ari/commands",
            "`$1` [$9] $ARGUMENTS",
            "`\"a` [] \"a b\" c d",
        ),
    ] {
        let world = World::new();
        world
            .file(&format!("{path}/it.md"), body)
            .feed(
                &["expand", "-q", "--harness", harness, "it", "\"a b\" c d"],
                "",
            )
            .prints(&format!("{message}\n"));
    }
    World::new()
        .file(".pi/prompts/it.md", "Go.")
        .run("expand --harness pi it typed")
        .says(&["typed"]);
}

#[test]
fn ari_advertises_commands() {
    let world = World::new();
    world
        .file(".ari/commands/it.md", "Go.")
        .run("prompt-block --harness ari --format lines")
        .prints("- it: it\n");
    world.run("load --raw --harness ari it").prints("Go.\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn validate_minds_the_harnesss_folders() {
    let world = World::new();
    world.skill("a", "metadata: text", "A.");
    world
        .run("validate --target pi")
        .exits(1)
        .shows(&["pi does not read `.claude/skills`"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn validate_is_silent_on_the_unverified() {
    let world = World::new();
    world.skill("a", "metadata: text", "A.");
    world.link(".agents/skills/a", "../../.claude/skills/a");
    assert!(
        world
            .rules("--target pi --target cursor --target copilot")
            .is_empty()
    );
    assert_eq!(world.rules("--target codex"), ["harness-drops"]);
}

#[test]
fn claude_code_has_its_own_placeholders() {
    for (body, typed, message) in [
        ("$0 $1.50 US$1 $1", "a b", "a $1.50 US$1 b"),
        (
            "`awk '{print $1}'` x=\"$1\"",
            "a b",
            "`awk '{print $1}'` x=\"b\"",
        ),
        ("$0|$1", "'a b' c", "a b|c"),
        ("$ARGUMENTS", "!`ls`", "\\! `ls`"),
        ("None.", "a", "None.\n\n\nARGUMENTS: a"),
    ] {
        World::new()
            .command("it", "", body)
            .feed(
                &["expand", "-q", "--harness", "claude-code", "it", typed],
                "",
            )
            .prints(&format!("{message}\n"));
    }
}

#[test]
fn claude_code_has_its_own_listing() {
    let world = World::new();
    world
        .command("it", "", "# A title\nMore.")
        .skill("read", "when_to_use: Often", "A.")
        .skill("unread", "when-to-use: Never", "A.");
    world
        .run("prompt-block --harness claude-code --format lines")
        .prints("- read: About read. - Often\n- unread: About unread.\n- it: A title\n");
    assert_eq!(world.rules("--target claude-code"), ["harness-ignores"]);
}

#[test]
fn a_restriction_lost_to_bad_yaml_is_reported() {
    let world = World::new();
    world.skill(
        "ship",
        "disable-model-invocation: true\nx: \"a\" b\n- c",
        "A.",
    );
    world
        .run("validate --target claude-code,codex")
        .shows(&["loses its fields, `disable-model-invocation` among them"]);
    world
        .run("prompt-block --harness claude-code")
        .shows(&["ship"]);
}

#[test]
fn copilot_cli_takes_commands_for_skills_and_checks_types() {
    let world = World::new();
    world
        .command("it", "description: Goes.", r"$0 \$x $9.")
        .command("hinted", "argument-hint: [a]", "Go.")
        .command("nested/it", "", "Go.");
    assert_eq!(world.names("--harness copilot-cli"), ["it"]);
    world
        .run("prompt-block -q --harness copilot-cli --format lines")
        .prints("- it: Goes.\n");
    world
        .run("expand -q --harness copilot-cli it a")
        .prints("a $x .\n");
}
