use crate::world::World;

fn shelf(skills: &[(&str, &str, &str)]) -> World {
    let world = World::new();
    for (name, description, body) in skills {
        let text = format!("---\ndescription: {description}\n---\n{body}");
        world.file(&format!(".claude/skills/{name}/SKILL.md"), text);
    }
    world
}

fn found(world: &World, request: &str) -> String {
    let run = world.run(&format!("search --kind skill --format names {request}"));
    run.out.replace('\n', " ").trim_end().to_owned()
}

#[test]
fn case_endings_and_missing_blanks_do_not_matter() {
    let world = shelf(&[
        ("sql", "Tunes slow QUERIES.", "Go."),
        ("deck", "制作PPT演示文稿。", "Go."),
        ("cv", "Writes.", "Ein RÉSUMÉ, with requery."),
    ]);
    assert_eq!(found(&world, "tuning the query?"), "sql");
    assert_eq!(found(&world, "帮我做演示"), "deck");
    assert_eq!(found(&world, "ppt"), "deck");
    assert_eq!(found(&world, "résumé"), "cv");
    assert_eq!(found(&world, "with"), "cv");
    world.run("search 显示").fails(1, &["no entry"]);
    world.run("search ???").fails(1, &["no entry"]);
}

#[test]
fn a_name_beats_a_phrase_which_beats_scattered_words() {
    let world = shelf(&[
        ("a", "Request a good pull.", "Go."),
        ("b", "Request a good pull.", "Go."),
        ("c", "A good pull request.", "Go."),
        ("pull-request", "Other things.", "Go."),
    ]);
    assert_eq!(found(&world, "Pull request"), "pull-request c a b");
    let json = world
        .run("search --format json --limit 2 pull request")
        .json();
    assert!(json["entries"][0]["score"].as_f64() > json["entries"][1]["score"].as_f64());
    assert!(json["entries"][2].is_null());
    world.run("list --format json").hides("score");
}

#[test]
fn what_the_block_leaves_out_does_not_sway_it() {
    let world = shelf(&[("a", "Tax.", "Go."), ("b", "Form.", "Go.")]);
    let before = world.feed(&["prompt-block", "--for", "-"], "tax form").out;
    for name in ["c", "d", "e"] {
        world.skill(name, "paths: '*.rb'", "Tax.");
    }
    world
        .feed(&["prompt-block", "--for", "tax form"], "")
        .shows(&["<name>b<"])
        .prints(&before);
    assert_eq!(found(&world, "tax"), "a c d e");
}

#[test]
fn a_shortlist_has_ten_or_as_many_as_fit() {
    let world = World::new();
    for number in 0..12 {
        world.skill(&format!("s{number}"), "", "Zebra.");
    }
    let listed = |options: &str| {
        let line = format!("prompt-block --format lines --for zebra {options}");
        world.run(line.trim_end()).exits(0).out.lines().count()
    };
    assert_eq!(
        [listed(""), listed("--limit 2"), listed("--budget 999")],
        [10, 2, 12]
    );
}
