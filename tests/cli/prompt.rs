use crate::world::World;

#[test]
fn the_block_lists_only_what_the_model_may_know_of() {
    let world = World::new();
    world.run("prompt-block --preamble").prints("");
    world.file(
        ".claude/skills/z/SKILL.md",
        "---\ndescription: |\n  a <b>\n  & 'c'\nwhen_to_use: Never shown.\n---\n",
    );
    world
        .skill("manual", "disable-model-invocation: on", "A.")
        .skill("gated", "paths: a", "A.")
        .command("typed", "", "A.");
    let location = world.shown(".claude/skills/z/SKILL.md");
    let skill = format!(
        "    <name>z</name>\n    <description>a &lt;b&gt; &amp; &apos;c&apos;</description>\n    <location>{}</location>",
        location
    );
    world.run("prompt-block").prints(&format!(
        "<available_skills>\n  <skill>\n{skill}\n  </skill>\n</available_skills>\n"
    ));
    world
        .skill("~/.claude/skills/a", "", "A.")
        .run("prompt-block --format lines")
        .prints("- z: a <b> & 'c'\n- a: About a.\n");
}

#[test]
fn a_budget_cuts_or_shortens() {
    let world = World::new();
    world
        .skill("a", &format!("description: {}", "long ".repeat(20)), "A.")
        .skill("b", "", "B.");
    let lines = |options: &str| {
        world
            .run(&format!("prompt-block --format lines {options}"))
            .exits(0)
    };
    assert_eq!(
        lines("--budget 8").says(&["1 skill cut", ": a"]).out,
        "- b: About b.\n"
    );
    lines("--budget 8 --shorten").prints("- a: long long…\n- b: About b.\n");
    assert_eq!(lines("--budget 3").out, "- a: lon…\n");
    assert_eq!(lines("--budget 1").says(&["a, b"]).out, "");
    let json = world
        .run("prompt-block --format json --context-window 200000")
        .json();
    assert_eq!(
        (&json["budget"], &json["skills"][1]["name"]),
        (&2000.into(), &"b".into())
    );
}

#[test]
fn load_is_verbatim() {
    let world = World::new();
    world
        .skill("a", "argument-hint: x", "$1 < !`date`")
        .skill("manual", "disable-model-invocation: true", "A.")
        .command("typed", "", "A.");
    let folder = world.shown(".claude/skills/a");
    let opening = format!(
        "<skill name=\"a\" location=\"{folder}/SKILL.md\">\nRelative paths in this skill resolve against {folder}"
    );
    world
        .run("load a")
        .prints(&format!("{opening}\n\n$1 < !`date`\n</skill>\n"));
}

#[test]
fn load_is_only_for_skills_that_the_model_may_use() {
    let world = World::new();
    world
        .skill("a", "argument-hint: x", "$1 < !`date`")
        .skill("manual", "disable-model-invocation: true", "A.")
        .command("typed", "", "A.");
    world.run("load manual").fails(1, &["no skill is named"]);
    world.run("load typed").fails(1, &["no skill is named"]);
}
