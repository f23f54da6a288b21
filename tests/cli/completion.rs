use crate::world::World;

fn stocked() -> World {
    let world = World::new();
    world
        .command("web/deploy", "description: Ship it", "A.")
        .command("a $(touch made)", "", "A.");
    world
        .skill("wiki", "", "A.")
        .skill("withheld", "paths: a", "A.");
    world
}

/// What bash's own completion function offers for `line`, where readline sees `word` at the cursor.
fn in_bash(world: &World, line: &str, word: &str) -> String {
    let script = r#"source <(skills completions bash); COMP_LINE=$1 COMP_POINT=${#1}; read -ra COMP_WORDS <<<"$1"
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _skills_with_names skills "$2" ""; printf '%s\n' "${COMPREPLY[@]}""#;
    String::from_utf8(
        world
            .process("bash")
            .args(["-c", script, "bash", line, word])
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap()
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn bash_gets_names_as_text() {
    let world = stocked();
    assert_eq!(
        in_bash(&world, "skills expand --wrap w", "w"),
        "web:deploy\nwiki\n"
    );
    assert_eq!(in_bash(&world, "skills expand web:d", "d"), "deploy\n");
    assert_eq!(
        in_bash(&world, "skills expand a", "a"),
        "a\\ \\$\\(touch\\ made\\)\n"
    );
    assert_eq!(
        in_bash(&world, "skills expand 'a $", "a $"),
        "a $(touch made)\n"
    );
    assert_eq!(
        in_bash(&world, "skills validate --ignore=secret,hid", "secret,hid"),
        "secret,hidden-text\n"
    );
    assert_eq!(in_bash(&world, "skills expand --wr", "--wr"), "--wrap\n");
    assert!(!world.path("made").exists());
}

#[test]
fn each_subcommand_offers_what_it_would_accept() {
    let world = stocked();
    let offers = |shell, line| world.feed(&["__complete", shell, line], "");
    offers("fish", "skills -C . load ").prints("wiki\tAbout wiki.\n");
    offers("zsh", "skills doctor ").shows(&["web\\:deploy:Ship it\n", "withheld"]);
    offers("fish", "skills validate --explain ").shows(&["broken-link\t"]);
    offers("fish", "skills list ").fails(1, &[]);
    world
        .file("notes/a.md", "")
        .file(".claude/skills/wiki/forms.md", "");
    for (line, offer) in [
        ("expand wiki ", "notes/"),
        ("expand wiki @notes/", "@notes/a.md"),
        ("expand /wi", "/wiki"),
        ("load wiki ", "forms.md"),
        ("validate --format=sar", "sarif"),
        ("sync --to codex,g", "codex,gemini"),
    ] {
        world
            .feed(&["__complete", "fish", &format!("skills {line}")], "")
            .shows(&[offer]);
    }
    world.run("completions powershell").shows(&["prompt-block"]);
    world.run("completions elvish").shows(&["prompt-block"]);
}
