use crate::world::World;

fn with_files(body: &str, files: &[&str]) -> World {
    let world = World::new();
    world.skill("pdf", "", body);
    for file in files {
        world.file(
            &format!(".claude/skills/pdf/{file}"),
            format!("In {file}.\n"),
        );
    }
    world
}

/// The names after `File: `.
fn attached(world: &World, line: &str) -> Vec<String> {
    let out = world.run(&format!("expand --attach {line}")).exits(0).out;
    let names = out.lines().filter_map(|line| line.strip_prefix("File: "));
    names.map(str::to_owned).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn own_files_leave_out_what_is_private_or_withheld() {
    let others = [
        ".env",
        "a/.b/c",
        "node_modules/d",
        "e/__pycache__/f",
        "g.log",
        "build/h",
    ];
    let world = with_files(
        "Go.",
        &[
            &["b/a.md", "a.md", "gated/i", "manual/j", "open/k"][..],
            &others,
        ]
        .concat(),
    );
    world
        .file(".gitignore", "*.log\nbuild/")
        .file("~/diary.md", "Secret.")
        .skill("pdf/gated", "paths: '*.rb'", "A.")
        .skill("pdf/manual", "disable-model-invocation: true", "A.")
        .skill("pdf/open", "", "A.");
    for (link, target) in [
        ("in", "a.md"),
        ("dir", "b"),
        ("key", ".env"),
        ("to-gated", "gated"),
        ("up", "../../.."),
        ("loop", "loop"),
    ] {
        world.link(&format!(".claude/skills/pdf/{link}"), target);
    }
    world.link(".claude/skills/pdf/out", world.path("~/diary.md"));

    world
        .run("load --files pdf")
        .prints("a.md\nb/a.md\ndir/a.md\nin\nopen/SKILL.md\nopen/k\n");
    world.run("load pdf ./dir/a.md").prints("In b/a.md.\n");
    for file in ["key", "gated/SKILL.md", "b/../key", "SKILL.md"] {
        world
            .run(&format!("load pdf {file}"))
            .fails(1, &["has no file"]);
    }
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs git")]
fn an_ignored_skill_keeps_its_files_unless_it_was_committed() {
    let world = with_files("Go.", &["keys.yaml"]);
    world
        .file(".gitignore", ".claude")
        .try_git("init -q")
        .exits(0);
    world.run("load --files pdf").prints("keys.yaml\n");

    world.file(".gitignore", "SKILL.md\nkeys.yaml");
    world.try_git("add -f .claude/skills/pdf/SKILL.md").exits(0);
    world.run("load --files pdf").prints("");
}

#[test]
fn a_file_reads_as_an_entry_does() {
    let world = with_files("Go.", &[]);
    world
        .file(".claude/skills/pdf/saved.md", "\u{feff}a\r\nb\r\n")
        .file(".claude/skills/pdf/logo.png", b"PNG\0");
    world.run("load pdf saved.md").prints("a\nb\n");
    world
        .run("load pdf logo.png")
        .fails(3, &["logo.png", "not text"]);
    world.run("load pdf save.md").fails(1, &["`saved.md`"]);
}

#[test]
fn files_are_attached_however_the_body_names_them() {
    let body = "See [a](a%20b.md#top), **b.md**, `python c/d.py`, `Makefile` and e.md:12. 请读f.md文件。\n\
                Then ${CLAUDE_SKILL_DIR}/g.md, b.md again, and test.\n```\nh.md\n```";
    let world = with_files(
        body,
        &[
            "a b.md", "b.md", "c/d.py", "Makefile", "e.md", "f.md", "g.md", "h.md", "test",
        ],
    );
    let by_variable = world.shown(".claude/skills/pdf/g.md");
    let expected = [
        "a b.md",
        "b.md",
        "c/d.py",
        "Makefile",
        "e.md",
        "f.md",
        &by_variable,
    ];
    assert_eq!(attached(&world, "pdf h.md"), expected);
    let json = world.run("expand --attach --format json pdf").json();
    assert_eq!(json["attached"][6], expected[6]);
    world.run("expand pdf").hides("File:");
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn only_a_person_can_name_a_secret() {
    let world = World::new();
    world
        .file(".gitignore", "private/")
        .file("docs/open.md", "Open.")
        .link("docs/linked.md", "../.env")
        .command(
            "it",
            "",
            "@docs/open.md @.env @private/a @docs/linked.md @~/diary.md @$1",
        );
    for secret in [".env", "private/a", "~/diary.md"] {
        world.file(secret, "Secret.");
    }
    world
        .run("expand --attach it private/a")
        .hides("Secret")
        .says(&[".env", "private/a", "diary.md"]);
    world.file("docs/typed.md", "Typed.");
    assert_eq!(
        attached(&world, "it docs/typed.md @.env"),
        ["docs/open.md", "docs/typed.md", ".env"]
    );
}

#[test]
fn attachments_are_fenced_bounded_and_before_standard_input() {
    let world = World::new();
    world
        .file(
            ".gemini/commands/it.toml",
            "prompt = '@{big} @{a b} @{binary}'",
        )
        .file("big", "x".repeat(513 << 10))
        .file("binary", b"\xff\0")
        .file("a b", "```\n{{args}}");
    let run = world
        .feed(&["expand", "--attach", "--stdin", "it"], "Input.")
        .says(&["big is not attached", "512 KiB", "binary is not attached"]);
    assert_eq!(
        run.out,
        "@{big} @{a b} @{binary}\n\nFile: a b\n````\n```\n{{args}}\n````\n\nInput.\n"
    );
}
