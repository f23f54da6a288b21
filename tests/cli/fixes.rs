#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;

use crate::world::World;

const PATH: &str = ".claude/skills/007/SKILL.md";

#[test]
fn only_the_needed_bytes_change() {
    let world = World::new();
    world.file(PATH, "\u{feff}\r\n---\r\ndescription: Say \"hi\": it's\r\n  wrapped\npaths: [*.rb,  '*.py'] # why\r\nargument-hint: [a]\r\n---\r\nA: b  ");
    #[cfg(unix)]
    std::fs::set_permissions(world.path(PATH), PermissionsExt::from_mode(0o751)).unwrap();
    world
        .run("validate --fix --strict")
        .exits(0)
        .says(&["fixed 1 file"]);
    let fixed = "---\r\nname: \"007\"\r\ndescription: 'Say \"hi\": it''s\r\n  wrapped'\npaths: [\"*.rb\",  '*.py'] # why\r\nargument-hint: \"[a]\"\r\n---\r\nA: b  ";
    assert_eq!(world.read(PATH), fixed);
    #[cfg(unix)]
    assert_eq!(
        world.path(PATH).metadata().unwrap().permissions().mode() & 0o777,
        0o751
    );
    world.run("validate --diff").prints("");
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn the_diff_is_the_fix() {
    let [patched, fixed] = [
        "skills validate --diff | git apply",
        "skills validate --fix",
    ]
    .map(|script| {
        let world = World::new();
        world
            .file(
                ".claude/commands/a b.md",
                "---\r\ndescription: a: b\r\n---\r\nno final newline",
            )
            .sh(script)
            .exits(0);
        world.read(".claude/commands/a b.md")
    });
    assert!(patched == fixed && fixed.contains("\"a: b\""));
}

#[test]
fn a_file_that_would_stay_invalid_is_left_alone() {
    let (world, broken) = (World::new(), "---\ndescription: a: b\nx: 1\nx: 2\n---\nA.");
    world
        .file(PATH, broken)
        .run("validate --fix")
        .exits(1)
        .hides("`--fix`");
    assert_eq!(world.read(PATH), broken);
}

const FIXABLE: &str = "---\ndescription: a: b\n---\nA.";

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_link_is_written_through_only_inside_the_tree() {
    let world = World::new();
    world
        .file("~/far/SKILL.md", FIXABLE)
        .link(".claude/skills/far", world.path("~/far"));
    world
        .file("docs/near.md", FIXABLE)
        .link(".claude/commands/near.md", "../../docs/near.md");
    for paths in [
        ".claude",
        ".claude/skills/far",
        ".claude/skills/far/SKILL.md",
    ] {
        world.run(&format!("validate --fix {paths}")).exits(1);
    }
    assert_eq!(world.read("docs/near.md"), FIXABLE);
    world.run("validate --fix").exits(1);
    assert!(
        world.read("docs/near.md") != FIXABLE
            && world.path(".claude/commands/near.md").is_symlink()
    );
    assert_eq!(world.read("~/far/SKILL.md"), FIXABLE);
}

#[test]
#[cfg_attr(windows, ignore = "needs signals or Unix devices")]
fn a_failed_write_leaves_the_original() {
    let world = World::new();
    world
        .file(PATH, FIXABLE)
        .sh("ulimit -f 0; skills validate --fix")
        .exits(2)
        .says(&["cannot fix", "SKILL.md"]);
    assert_eq!(world.read(PATH), FIXABLE);
    assert_eq!(
        world.path(".claude/skills/007").read_dir().unwrap().count(),
        1
    );
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn the_diff_applies_whatever_the_file_is_called() {
    let world = World::new();
    let names = ["a\"b", "a\\b", "a\tc", "a\nd", "é \u{202e}", "a b"]
        .map(|name| format!(".claude/commands/{name}.md"));
    for name in &names {
        world.file(name, FIXABLE);
    }
    world.sh("skills validate --diff | git apply").exits(0);
    world.run("validate --select unquoted-value").prints("");
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn a_hard_link_is_not_broken() {
    let world = World::new();
    world
        .file(PATH, FIXABLE)
        .sh(&format!("ln {PATH} ~/other.md"))
        .exits(0);
    let run = world
        .run("validate --fix")
        .exits(1)
        .says(&["hard link", PATH]);
    assert!(!run.out.contains("`--fix`"));
    assert_eq!(world.read(PATH), FIXABLE);
}

#[test]
fn the_draft_of_an_interrupted_fix_is_removed() {
    // The name ends in the start of the SHA-256 of `SKILL.md`.
    let draft = ".claude/skills/007/.skills-draft-0e95f5a3666031d6".to_owned();
    let world = World::new();
    world.file(PATH, FIXABLE);
    // First with something left to fix, and then with nothing.
    for _ in 0..2 {
        world.file(&draft, "half").run("validate --fix").exits(0);
        assert!(!world.path(&draft).exists());
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_link_leads_no_fix_into_another_worktree() {
    let world = World::new();
    world
        .file("task/.git", "gitdir: ../.git/worktrees/task")
        .file("task/a/SKILL.md", FIXABLE)
        .link(".claude/skills/a", "../../task/a");
    world.run("validate --fix").exits(1);
    assert_eq!(world.read("task/a/SKILL.md"), FIXABLE);
}
