use crate::world::{World, text};

const TOKEN: &str = concat!("ghp_", "Zq8kP2mV7xR4tL9wB3nD6hF1jS5cY0uG8eKa");

fn untidy() -> World {
    let world = World::new();
    world
        .skill(
            "tidy",
            "x: a: b",
            &format!("[a](gone.md) [b](gone.md)\n{TOKEN}"),
        )
        .file(".claude/skills/old/SKILL.md", "No frontmatter.\n");
    world
}

#[test]
fn a_baseline_of_version_1_is_understood_and_written_alike() {
    let sample = include_str!("../data/baseline-v1.json");
    let world = untidy();
    world.file("old.json", sample);
    world
        .run("validate --strict --baseline old.json")
        .exits(0)
        .says(&["no new problems; 5 known"]);
    world
        .run("-C .claude validate --write-baseline ../new.json")
        .exits(0);
    assert_eq!(world.read("new.json"), sample);
    assert!(!sample.contains(&TOKEN[4..12]));
}

#[test]
fn only_what_is_new_is_reported() {
    let world = untidy();
    world.file(".skills.toml", "[validate]\nbaseline = 'known.json'");
    world
        .run("validate")
        .fails(2, &["known.json", "--write-baseline"]);
    world.run("validate --write-baseline known.json").exits(0);
    let other_token = TOKEN.replace("Zq8", "Ab7");
    let body = format!("Moved.\n\n[a](gone.md) [b](gone.md) [c](gone.md)\n{other_token}");
    world.skill("tidy", "", &body).file(
        ".claude/skills/old/SKILL.md",
        "A new line.\nNo frontmatter.",
    );
    assert_eq!(world.rules(""), ["broken-link", "secret"]);
    world
        .run("-C .claude validate")
        .exits(0)
        .shows(&["3 known, 2 now gone"]);
    world.run("validate .claude/skills/old").says(&["1 known."]);
}

#[test]
fn a_bad_baseline_is_named_and_no_other_file_is_replaced() {
    let world = untidy();
    for (saved, cause) in [
        ("{\n  \"version\": 1,\n<<<<<<< HEAD", "damaged"),
        ("{\"version\": 1, \"findings\": []}", "damaged"),
        ("{\"version\": 2}", "version 2"),
    ] {
        world.file("known.json", saved);
        world
            .run("validate --baseline known.json")
            .fails(2, &["known.json", cause]);
    }
    world.file("package.json", "{\"name\": \"mine\"}");
    world
        .run("validate --write-baseline package.json")
        .fails(2, &["not a baseline"]);
    world
        .run("validate --write-baseline known.json")
        .fails(2, &["not a baseline"]);
    world.file("known.json", "{\n  \"version\": 1,\n<<<<<<< HEAD");
    world.run("validate --write-baseline known.json").exits(0);
}

#[test]
fn a_long_run_is_summed_up() {
    let world = untidy();
    world.run("validate").hides("--statistics");
    world.skill("many", "", &"[a](a.md)\n".repeat(20));
    world
        .run("validate")
        .shows(&["Commonest: broken-link (22)", "--write-baseline"]);
    world
        .run("validate --statistics")
        .exits(1)
        .shows(&["    22  warning  broken-link\n"])
        .hides("a.md");
    let report = world.run("validate --statistics --format json").json();
    assert_eq!(report["statistics"][0]["count"], 22);
}

fn sarif_results(world: &World) -> serde_json::Value {
    let log = world.run("validate --format sarif").out;
    serde_json::from_str::<serde_json::Value>(&log).unwrap()["runs"][0]["results"].clone()
}

fn with_a_linked_command() -> World {
    let world = World::new();
    world
        .file("store/it.md", "[a](gone.md) [b](gone.md)")
        .link(".claude/commands/it.md", "../../store/it.md");
    world
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn sarif_names_the_tracked_file() {
    let world = with_a_linked_command();
    let before = sarif_results(&world);
    let place = &before[0]["locations"][0]["physicalLocation"];
    assert_eq!(text(&place["artifactLocation"]["uri"]), "store/it.md");
    assert_eq!(place["region"]["endLine"], 1);
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn sarif_keeps_its_fingerprints() {
    let world = with_a_linked_command();
    let before = sarif_results(&world);
    assert_ne!(
        before[0]["partialFingerprints"],
        before[1]["partialFingerprints"]
    );
    world.file("store/it.md", "Moved.\n[a](gone.md) [b](gone.md)");
    assert_eq!(
        sarif_results(&world)[1]["partialFingerprints"],
        before[1]["partialFingerprints"]
    );
}
