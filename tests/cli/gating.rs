use crate::world::World;

#[test]
fn a_gated_skill_leaves_no_trace() {
    let world = World::new();
    let answers = || {
        [
            "load rdoc",
            "load folder",
            "expand rdoc",
            "expand rdo",
            "prompt-block",
        ]
        .map(|line| world.run(line))
    };
    let before = answers();
    world.file(
        ".claude/skills/folder/SKILL.md",
        "---\nname: rdoc\ndescription: x\npaths: '*.rb'\n---\nDocument it.",
    );
    assert_eq!(answers(), before);
    world
        .run("load --raw --touched x/a.rb rdoc")
        .prints("Document it.\n");
    world.run("list --kind skill").shows(&["gated"]);
    world.run("list --kind skill --no-gate").shows(&["ready"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn paths_are_the_projects_and_need_not_exist() {
    let world = World::new();
    world
        .skill("a", "paths: ./lib/*.rb, docs/", "A.")
        .file("lib/x", "")
        .link("~/shortcut", &world.root);
    let through_link = world.shown("~/shortcut/lib/new.rb");
    for path in [
        "lib/a.rb",
        "x/../lib/a.rb",
        "../project/lib/a.rb",
        "docs/",
        &through_link,
    ] {
        world
            .run(&format!("-C lib match-path {path}"))
            .prints("a\n");
    }
    world
        .run("-C lib match-path a.rb docs ../lib/a.rb /lib/a.rb")
        .fails(1, &[]);
    assert_eq!(
        world.run("match-path --format json x").exits(1).json()["matches"],
        serde_json::json!([])
    );
}

#[test]
fn paths_are_read_as_git_prints_them() {
    let world = World::new();
    world.skill("a", "paths: café.rb\nwhen-to-use: Soon.", "A.");
    world
        .feed(&["match-path", "--stdin"], "x\r\n\"caf\\303\\251.rb\"\r\n")
        .prints("a\n");
    let found = world
        .feed(
            &["match-path", "--stdin", "-0", "--format", "json"],
            "x\0a\nb/café.rb\0café.rb",
        )
        .json();
    assert_eq!(
        (
            &found["matches"][0]["path"],
            &found["matches"][0]["pattern"]
        ),
        (&"a\nb/café.rb".into(), &"café.rb".into())
    );
    world
        .run("match-path --format xml café.rb")
        .shows(&["</description>\n    <when-to-use>Soon.</when-to-use>"]);
}
