//! The rules about a whole skill: its bundled files, its variables, and near misses.

use crate::world::World;

#[track_caller]
fn check(keys: &str, body: &str, expected: &[&str]) {
    let world = World::new();
    world
        .skill("tidy", keys, body)
        .file(".claude/skills/tidy/references/rules.md", "Rules.")
        .file(".claude/skills/tidy/forms.md", "Forms.")
        .skill("other", "", "Go.")
        .file(".claude/skills/other/assets/theirs.png", "")
        .file("templates/above.md", "");
    assert_eq!(world.rules(""), expected, "{keys} {body}");
}

#[test]
fn a_missing_file_is_reported_once() {
    for body in [
        "Read `references/rulez.md`, and again see `references/rulez.md`.",
        "If examples are required, open `./resources/playbook.md#top`.",
        "- **`assets/logo.png`**: the logo",
        "| `workflows/a.md` | one |",
        "```sh\npython \"{baseDir}/scripts/sort.py\" --all\n```",
        "For forms, see FORMS.md.",
    ] {
        check("", body, &["missing-file"]);
    }
    check("", "See [a](${CLAUDE_SKILL_DIR}/a.md).", &["broken-link"]);
    check(
        "",
        "See [`references/a.md`](references/a.md).",
        &["broken-link"],
    );
}

#[test]
fn a_file_that_need_not_be_there_is_not_missed() {
    for body in [
        "See `references/rules.md`, `references/*.md` and `references/<topic>.md`.",
        "Read it, and write `references/out.md`. Run `scripts/build.sh`.",
        "This creates:\n\n- `assets/out.png`",
        "For example, see `references/finance.md`.",
        "See `templates/above.md` and `assets/theirs.png`.",
        "See `references/forms.md` in the pdf skill.",
        "Run ${CLAUDE_SKILL_DIR}/scripts/$NAME.py or ${CLAUDE_SKILL_DIR}/.venv/bin/python.",
        "[type](scope): text",
    ] {
        check("", body, &[]);
    }
}

#[test]
fn variables_that_nothing_fills_are_told_from_those_that_are_set() {
    for body in [
        "$CLAUDE_PLUGIN_ROOT/a",
        "${SKILL_DIR}/a",
        "{base_dir}/a",
        "Fix {{args}}.",
        "Fix ${ARGUMENTS}.",
    ] {
        check("", body, &["unknown-variable"]);
    }
    for body in [
        "SKILL_DIR=.\n$SKILL_DIR/a",
        "\"command\": \"$CLAUDE_PROJECT_DIR/hook.sh\"",
        "Gemini has `{{args}}`.",
        "open(f\"{base_dir}/a\")",
        "/home/user/.claude/skills/a https://example.com/home/NAME/skills/a /Users/NAME/notes",
    ] {
        check("", body, &[]);
    }
    check("", r"C:\Users\NAME\.claude\skills\a", &["machine-path"]);
    let world = World::new();
    world.file(".gemini/commands/it.toml", "prompt = 'Fix $ARGUMENTS.'");
    assert_eq!(world.rules(""), ["unknown-variable"]);
}

#[test]
fn values_are_judged_by_what_was_meant() {
    for (keys, expected) in [
        (r#"license: "See docs\terms.txt""#, &["escape-in-value"][..]),
        (r#"license: "One.\nTwo: C:\\temp""#, &[]),
        (r"license: 'C:\temp'", &[]),
        ("allowed-tools: Read, Bash(git add:*", &["bad-tool-rule"]),
        ("disallowed-tools: Bash(git:push)", &["bad-tool-rule"]),
        (
            "allowed-tools: [Bash(echo \")\"), 'Bash(ls:*)', 'WebFetch(domain:a.org)']",
            &[],
        ),
        ("context: forked", &["bad-value"]),
        ("context: A large shop\neffort: 2-3 days", &[]),
    ] {
        check(keys, "Go.", expected);
    }
    check("", "---\n\nNext step: more.\n\n---", &[]);
}

#[test]
fn the_standards_text_counts_under_spec() {
    for keys in [
        "metadata: text",
        "metadata:\n  a:\n    b: c",
        "compatibility: ''",
        "allowed-tools:\n  - Read",
    ] {
        let world = World::new();
        world.skill("tidy", keys, "Go.");
        assert_eq!(
            (world.rules(""), world.rules("--target spec")),
            (vec![], vec!["wrong-type".to_owned()])
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn bundled_markdown_is_read_only_where_it_is_the_skills_own() {
    let world = World::new();
    world
        .skill("tidy", "", "Go.")
        .skill("tidy/inner", "", "Go.")
        .file(
            ".claude/skills/tidy/docs/a.md",
            "[a](gone.md) [b](docs/a.md) [c](c.png) [d](../../../d.md)",
        )
        .file(".claude/skills/tidy/inner/b.md", "[a](gone.md)")
        .file(".claude/skills/tidy/CHANGELOG.md", "[a](gone.md)")
        .file(
            ".claude/skills/tidy/quiet.md",
            "<!-- skills: ignore[broken-link] -->\n[a](gone.md)",
        )
        .file("~/private.md", "[PRIVATE](gone.md)")
        .link(".claude/skills/tidy/linked.md", world.path("~/private.md"));
    assert_eq!(
        world.findings(""),
        [
            "broken-link .claude/skills/tidy/docs/a.md:1:5",
            "broken-link .claude/skills/tidy/inner/b.md:1:5"
        ]
    );
    assert_eq!(world.rules("--exclude docs").len(), 1);
}

#[test]
fn what_was_meant_as_a_skill_is_skipped_and_reported() {
    const SKILL: &str = "---\nname: a\ndescription: A.\n---\nGo.";
    for (path, content) in [
        (".claude/skills/a/SKILLS.md", SKILL),
        (".agents/skills/group/a/SKILL.md.md", SKILL),
        (".claude/Skills/a/SKILL.md", SKILL),
        (".claude/skills/a", "../../skills/a"),
        (".claude/skills/a/SKILL.md", "../../../skills/a/SKILL.md"),
        (".claude/skills", "../.agents/skills"),
        (".gitmodules", "[submodule \"a\"]\n\tpath = .pi/skills/a\n"),
    ] {
        let world = World::new();
        world.file(path, content).command("it", "", "Go.");
        std::fs::create_dir_all(world.path(".pi/skills/a")).unwrap();
        assert_eq!(world.rules(""), ["misplaced-skill"], "{path}");
        // A disk that ignores letter case finds `Skills` too.
        if !world.path(".claude/skills/a/SKILL.md").exists() || !path.contains("Skills") {
            world.run("list").says(&["1 file skipped"]);
        }
    }
    let world = World::new();
    world
        .command("it", "", "Go.")
        .file(".claude/skills/a/SKILL.md.bak", SKILL)
        .file(".claude/skills/LICENSE", "MIT/X11")
        .file(".opencode/skill/a/SKILL.md", SKILL);
    world.run("validate").prints("");
}

#[test]
fn list_and_validate_agree_on_a_skill_file_that_was_a_link() {
    let world = World::new();
    world.file(".claude/skills/a/SKILL.md", "../../../docs/a.md");
    assert_eq!(world.rules(""), ["misplaced-skill"]);
    world
        .run("list --all")
        .says(&["a link that git checked out as a text file"]);
}

#[test]
fn a_command_that_only_calls_its_skill_is_a_note() {
    let world = World::new();
    world
        .skill("tidy", "", "Go.")
        .command("tidy", "", "Use the tidy skill on $ARGUMENTS.");
    assert!(world.rules("").is_empty());
    assert_eq!(world.rules("--notes"), ["duplicate-name"]);
    world.command("tidy", "", "Sweep the floor.");
    assert_eq!(world.rules(""), ["duplicate-name"]);
}
