use std::fs;

use crate::world::World;

fn names_in(world: &World, zip: &str) -> Vec<String> {
    let mut archive = zip::ZipArchive::new(fs::File::open(world.path(zip)).unwrap()).unwrap();
    let length = archive.len();
    let describe = |index| {
        let file = archive.by_index(index).unwrap();
        let name = String::from_utf8_lossy(file.name_raw());
        format!("{name} {:o}", file.unix_mode().unwrap() & 0o777)
    };
    (0..length).map(describe).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_zip_holds_the_skills_own_files_and_is_always_the_same() {
    let world = World::new();
    world
        .skill("tidy", "", "Go.")
        .file(".claude/skills/tidy/z.sh", "sort")
        .file(".claude/skills/tidy/docs/e.md", "É.")
        .file(".claude/skills/tidy/.env", "A=1")
        .file(".claude/skills/tidy/debug.log", "")
        .file(".gitignore", "*.log")
        .link(".claude/skills/tidy/out.md", "../../../.gitignore")
        .sh("chmod 700 .claude/skills/tidy/z.sh");
    let zip = ".claude/skills/tidy/tidy.zip";
    world
        .run("-C .claude/skills/tidy pack .")
        .exits(0)
        .shows(&["tidy.zip\n"])
        .says(&[".env", "out.md"]);
    assert_eq!(
        names_in(&world, zip),
        ["tidy/SKILL.md 644", "tidy/docs/e.md 644", "tidy/z.sh 755"]
    );
    let first = fs::read(world.path(zip)).unwrap();
    world
        .run("-C .claude/skills/tidy pack .")
        .fails(2, &["--force"]);
    world
        .sh("cd .claude/skills/tidy && touch -t 200101010000 z.sh && skills pack --force .")
        .exits(0);
    assert_eq!(fs::read(world.path(zip)).unwrap(), first);
}

#[test]
fn what_an_uploader_rejects_is_not_packed() {
    let token = concat!("KEY=ghp_", "Zq8kP2mV7xR4tL9wB3nD6hF1jS5cY0uG8eKa");
    let named = "---\nname: tidy\ndescription: Sorts <tags>.\n---\nGo.";
    for (path, content, cause) in [
        ("SKILL.md", named, "`<` or `>`"),
        ("inner/SKILL.md", "Go.", "a second skill"),
        (
            ".claude-plugin/plugin.json",
            "{\"name\": \"tidy\"}",
            "plugin manifest",
        ),
        ("scripts/run.sh", token, "run.sh:1: error[secret]"),
    ] {
        let world = World::new();
        world
            .skill("tidy", "", "Go.")
            .file(&format!(".claude/skills/tidy/{path}"), content);
        world
            .run("pack .claude/skills/tidy")
            .fails(1, &[cause])
            .hides("Zq8k");
        assert!(!world.path("tidy.zip").exists());
    }
    let world = World::new();
    world.skill("claude-tips", "paths: a", "Go.");
    world
        .run("pack .claude/skills/claude-tips")
        .fails(1, &["reserved", "unknown-key"]);
    world.run("pack .claude").fails(2, &["has no SKILL.md"]);
}
