//! Findings that no author would act on. Each test has a quiet case beside one that is still reported.

use crate::world::World;

const FAULTY: &str = "See [the guide](gone.md).";

fn named(folder: &str, name: &str) -> World {
    let world = World::new();
    let text = format!("---\nname: {name}\ndescription: Goes.\n---\nGo.\n");
    world.file(&format!("skills/{folder}/SKILL.md"), text);
    world
}

#[test]
fn only_the_latest_release_is_judged() {
    let world = World::new();
    world
        .skill("./releases/v1.9/a", "", FAULTY)
        .skill("./releases/v1.10/a", "", FAULTY);
    assert_eq!(
        world.findings(""),
        ["broken-link releases/v1.10/a/SKILL.md:5:17"]
    );
}

#[test]
fn a_starter_is_a_sample() {
    let world = World::new();
    world
        .skill("./starters/a", "", FAULTY)
        .run("validate")
        .hides("broken-link");
    assert_eq!(world.rules("--notes"), ["broken-link"]);
}

#[test]
fn a_template_with_gaps_is_a_sample() {
    assert!(named("a", "\"{{NAME}}\"").rules("").is_empty());
    assert!(!named("a", "NAME").rules("").is_empty());
}

#[test]
fn a_name_may_add_a_prefix_or_a_suffix_to_its_folder() {
    for name in ["kit-pdf", "pdf-tools"] {
        assert!(named("pdf", name).rules("").is_empty());
        assert_eq!(named("pdf", name).rules("--target spec"), ["name-mismatch"]);
    }
    assert_eq!(named("pdf", "forms").rules(""), ["name-mismatch"]);
}

#[test]
fn a_folder_may_be_named_after_its_package() {
    let world = named("pdf", "forms");
    world.file("skills/pdf/package.json", "{}");
    assert!(world.rules("").is_empty());
}

#[test]
fn a_page_of_another_skill_needs_no_valid_name() {
    let world = named("outer/Inner", "Inner");
    assert_eq!(world.rules(""), ["invalid-name"]);
    world.skill("./skills/outer", "", "Read `Inner/SKILL.md`.");
    assert!(world.rules("").is_empty());
}

#[test]
fn only_a_near_miss_is_a_bad_value() {
    let world = World::new();
    assert!(
        world
            .skill("a", "context: backend", "Go.")
            .rules("")
            .is_empty()
    );
    assert_eq!(
        world.skill("a", "context: forks", "Go.").rules(""),
        ["bad-value"]
    );
}

#[test]
fn python_may_have_crlf_unless_it_is_run_by_its_path() {
    let world = World::new();
    world.file(
        ".claude/skills/a/scripts/go.py",
        "#!/usr/bin/env python3\r\n",
    );
    world.skill("a", "", "Run `python scripts/go.py`.");
    assert!(world.rules("--select script-line-ends").is_empty());
    world.skill("a", "", "```sh\n./scripts/go.py\n```");
    assert_eq!(
        world.rules("--select script-line-ends"),
        ["script-line-ends"]
    );
}

#[test]
fn a_list_item_that_is_only_a_path_is_not_missed() {
    let world = World::new();
    world.file(".claude/skills/a/references/here.md", "Here.");
    assert!(
        world
            .skill("a", "", "- `references/gone.md`")
            .rules("")
            .is_empty()
    );
    world.skill("a", "", "- `references/gone.md`: the rules");
    assert_eq!(world.rules(""), ["missing-file"]);
}

#[test]
fn a_parameter_in_code_is_no_sign_of_arguments() {
    let world = World::new();
    world.command("a", "description: Goes.", "```sql\nSELECT $1\n```");
    assert!(world.rules("").is_empty());
}

#[test]
fn per_file_ignores_take_plain_paths_folders_and_globs() {
    let world = World::new();
    for name in ["a", "b", "c", "d"] {
        world.skill(&format!("./skills/{name}"), "", FAULTY);
    }
    let globs = ["skills/a/SKILL.md", "skills/b/**", "skills/[c]/*.md"];
    let lines = globs.map(|glob| format!("'{glob}' = ['broken-link']\n"));
    world.file(
        ".skills.toml",
        format!("[validate.per-file-ignores]\n{}", lines.concat()),
    );
    assert_eq!(world.findings(""), ["broken-link skills/d/SKILL.md:5:17"]);
}
