use std::os::unix::fs::PermissionsExt;

use crate::world::World;

const PATH: &str = ".claude/skills/007/SKILL.md";

#[test]
fn only_the_needed_bytes_change() {
    let world = World::new();
    world.file(PATH, "\u{feff}\r\n---\r\ndescription: Say \"hi\": it's\r\n  wrapped\npaths: [*.rb,  '*.py'] # why\r\nargument-hint: [a]\r\n---\r\nA: b  ");
    std::fs::set_permissions(world.path(PATH), PermissionsExt::from_mode(0o751)).unwrap();
    world
        .run("validate --fix --strict")
        .exits(0)
        .says(&["fixed 1 file"]);
    let fixed = "---\r\nname: \"007\"\r\ndescription: 'Say \"hi\": it''s\r\n  wrapped'\npaths: [\"*.rb\",  '*.py'] # why\r\nargument-hint: \"[a]\"\r\n---\r\nA: b  ";
    assert_eq!(world.read(PATH), fixed);
    assert_eq!(
        world.path(PATH).metadata().unwrap().permissions().mode() & 0o777,
        0o751
    );
    world.run("validate --diff").prints("");
}

#[test]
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
