//! What a person sees at 80 columns.

use crate::world::World;

#[test]
fn the_table_keeps_names_whole_and_gives_reasons() {
    let world = World::new().with("COLUMNS", "80");
    world
        .command("a/very/deeply/nested/command-with-a-long-name", "", "")
        .command(
            "commit",
            "allowed-tools: Bash(git:*)",
            "\n# Commit the staged work\n\nMore.",
        )
        .skill("pdf", "", "A.");
    insta::assert_snapshot!(world.run("list --format table").out);
}

#[test]
fn a_word_that_finds_nothing_gets_a_note() {
    let world = World::new();
    world.skill("pdf", "", "A.");
    world.run("list zzz").fails(0, &["skills search zzz"]);
    world.run("list -q zzz").prints("");
}

#[test]
fn help_puts_the_everyday_commands_first_and_fits() {
    let help = World::new().with("COLUMNS", "80").run("-h").exits(0).out;
    assert!(
        help.lines().all(|line| line.chars().count() <= 80),
        "{help}"
    );
    insta::assert_snapshot!(help.split("Global options").next().unwrap());
}
