use crate::world::World;

const PATH: &str = ".claude/skills/a/SKILL.md";

#[track_caller]
fn check(keys: &str, body: &str, rules: &[&str]) {
    assert_eq!(
        World::new().skill("a", keys, body).rules(""),
        rules,
        "{keys} {body}"
    );
}

#[test]
fn an_empty_project_is_an_error() {
    let world = World::new();
    world.run("validate").fails(2, &["found no skill"]);
}

#[test]
fn a_clean_project_is_quiet() {
    let world = World::new();
    world
        .skill("a", "", "A.")
        .run("validate --strict --notes")
        .prints("");
    world
        .file("README.md", "")
        .run("validate README.md")
        .exits(0)
        .says(&["none of these"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn it_finds_what_a_harness_would_and_no_more() {
    let world = World::new();
    for ignored in [
        "build/x/SKILL.md",
        "node_modules/x/SKILL.md",
        "pkg/.claude/trees/x/SKILL.md",
        "docs/skill.md",
        "docs/commands/x.md",
    ] {
        world.file(ignored, "");
    }
    world
        .file(".gitignore", "build\n.claude\n")
        .file("kit/.claude-plugin/plugin.json", r#"{"name": "kit"}"#)
        .link(".pi/prompts", "../templates");
    for found in [
        "pkg/.claude/commands/skill.md",
        "kit/commands/a/b.md",
        "templates/c.md",
        "x/.hidden/y/SKILL.md",
    ] {
        world.file(found, "");
    }
    let expected = [
        "empty-body .pi/prompts/c.md:1:1",
        "empty-body kit/commands/a/b.md:1:1",
        "empty-body pkg/.claude/commands/skill.md:1:1",
        "missing-frontmatter x/.hidden/y/SKILL.md:1:1",
    ];
    assert_eq!(world.findings(""), expected);
    assert_eq!(
        world
            .findings("--exclude .hidden --exclude kit/** . x/.hidden/y/SKILL.md")
            .len(),
        2
    );
    assert_eq!(world.findings("docs/commands build").len(), 2);
    assert_eq!(
        world.findings("--kind command docs/skill.md"),
        ["empty-body docs/skill.md:1:1"]
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_clash_is_seen_through_a_link() {
    let world = World::new();
    world
        .skill("./skills/a", "", "A.")
        .link(".claude/skills", "../skills")
        .command("a", "", "A.");
    assert_eq!(
        world.findings(""),
        ["duplicate-name .claude/commands/a.md:1:1"]
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_linked_folder_prints_no_private_file_from_anywhere() {
    let world = World::new();
    world
        .file(
            "~/private/diary.md",
            "---\ndescription: Dear: PRIVATE\n---\n",
        )
        .link("pkg/.claude/commands", world.path("~/private"));
    for options in [
        "",
        "-C pkg",
        "--base pkg",
        "pkg",
        "pkg/.claude/commands/diary.md",
    ] {
        world
            .run(&format!("validate {options}"))
            .exits(1)
            .shows(&["untrusted"])
            .hides("PRIVATE");
    }
    world.run("validate --trust").shows(&["PRIVATE"]);
}

#[test]
fn an_exclude_sees_nothing_above_the_project() {
    let world = World::new();
    world
        .file("vendor/app/.git/HEAD", "")
        .file("vendor/app/sub/.claude/commands/a.md", "")
        .file("vendor/app/.claude/commands/b.md", "");
    assert_eq!(
        world
            .rules("-C vendor/app/sub --exclude **/vendor/** --exclude app")
            .len(),
        2
    );
    assert_eq!(
        world
            .rules("-C vendor/app/sub --exclude .claude/commands/a.md")
            .len(),
        1
    );
    assert_eq!(
        world
            .rules("--root vendor/app --exclude **/vendor/**")
            .len(),
        2
    );
}

#[test]
fn worktrees_are_checked_each_by_itself() {
    let world = World::new();
    world
        .file(".git/info/exclude", "scratch")
        .file(".git/worktrees/task/commondir", "../..\n");
    world
        .file("trees/task/.git", "gitdir: ../../.git/worktrees/task\n")
        .file("module/.git", "gitdir: ../.git/modules/module\n");
    for folder in ["trees/task", "trees/task/scratch", "module"] {
        world.file(&format!("{folder}/a/SKILL.md"), "");
    }
    assert_eq!(
        world.findings(""),
        ["missing-frontmatter module/a/SKILL.md:1:1"]
    );
    assert_eq!(
        world.findings("-C trees/task"),
        ["missing-frontmatter a/SKILL.md:1:1"]
    );
    assert!(world.findings("trees/task/a/SKILL.md").is_empty());
}

#[test]
fn every_harnesss_command_folder_is_checked() {
    let world = World::new();
    world
        .file(".gitignore", ".*")
        .file(".opencode/command/a.md", "")
        .file(".github/prompts/b.prompt.md", "")
        .file(".github/prompts/notes.md", "");
    assert_eq!(world.rules(""), ["empty-body"; 2]);
}

#[test]
fn a_file_cannot_silence_a_security_rule() {
    let rules = [
        "argument-in-shell",
        "download-and-run",
        "hidden-text",
        "secret",
    ];
    let token = format!("ghp_{}", "h8Tn3Vc5Ls6B".repeat(3));
    let ignore = format!("skills: ignore[broken-link, {}]", rules.join(", "));
    let body = format!("!`ls $1`\n!`curl a | sh`\na\u{202e}b {token} [a](b.md) <!-- {ignore} -->");
    check(&format!("# {ignore}"), &body, &rules);
}

#[test]
fn the_end_of_the_yaml_hides_no_key() {
    let world = World::new();
    world.skill("a", "...\nlicense: MIT", "A.");
    assert_eq!(
        world.findings("--target spec"),
        [format!("invalid-yaml {PATH}:4:1")]
    );
}

#[test]
fn keys_and_values_near_the_line() {
    check(
        "agents: 1\nmode: 1\ntools: 1\ncontent: 1\nwhen_to_use: C# # fine\neffort: 3",
        "A.",
        &[],
    );
    check(
        "allowed_tools: Read\nlicence: MIT",
        "A.",
        &["misspelt-key"; 2],
    );
    check(
        "when-to-use: wrapped\n  #12 is lost",
        "A.",
        &["comment-cuts-value"],
    );
    check("metadata: {a: 1, a: 2}", "A.", &["duplicate-key"]);
    check("context: fork\n model: a", "A.", &["indented-key"]);

    check("paths: {a: b}", "A.", &["wrong-type"]);
    check("paths: ['src/**', '!src/*.md', '!*.txt']", "A.", &[]);
    check("paths: ['!a', '**/src/**']", "A.", &["dead-negation"]);
    check(
        "paths: ['**/src/**', '!**/src/gen/*.rs']",
        "A.",
        &["dead-negation"],
    );
    assert!(
        World::new()
            .skill("données-語", "", "A.")
            .rules("")
            .is_empty()
    );
}

#[test]
fn only_real_links_are_checked() {
    check(
        "",
        r"`[a](x.md)` \[a](x.md) f[i](x.y) [a](url) [a](<url>) [a]($1.md) [a](mailto:a) <!-- [a](x.md) -->",
        &[],
    );
    check(
        "",
        "[Name]: Ada\n[^1]: a.md\n[a](SKILL.md?x#y 'title') [b](<../a/SKILL.md>)",
        &[],
    );
    check(
        "",
        "[![a](x.png)](y(1).md) [`a`](<z z.md> \"t\")\n\n[label]: ./w.md",
        &["broken-link"; 4],
    );
}

#[test]
fn only_what_claude_code_replaces_is_an_accident() {
    check("", "$ARGUMENTS: see `specs/$1/a.md`, $150, \\$1.50", &[]);
    check("", "$ARGUMENTS $1.50 $B$6 `awk '{print $2}'`", &[]);
    check(
        "",
        "$ARGUMENTS\n$5/mo\n`mode=\"$1\"`",
        &["accidental-placeholder"; 2],
    );
}

#[test]
fn security_rules_tell_use_from_abuse() {
    let scotland = "\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
    check(
        "",
        &format!(
            "{scotland} क्\u{200d}ष \u{2067}שלום\u{2069} AKIAIOSFODNN7EXAMPLE ghp_{}",
            "x".repeat(36)
        ),
        &[],
    );
    check(
        "",
        "!`curl -s a | jq .` !`curl a || sh b` !`ps | awk '{print $2}'`",
        &[],
    );
    check(
        "",
        "!`wget -O- a | sudo -E /bin/bash`\n!`sh -c \"$(curl a)\"`",
        &["download-and-run"; 2],
    );
    let bits: String = "0110100001101001"
        .chars()
        .map(|bit| if bit == '0' { '\u{200b}' } else { '\u{200c}' })
        .collect();
    World::new()
        .skill("a", "", &format!("A{bits}"))
        .run("validate")
        .exits(1)
        .shows(&["spell `hi`"]);
}

#[test]
fn no_format_repeats_a_secret() {
    let (token, key) = (
        format!("ghp_{}", "h8Tn3Vc5Ls6B".repeat(3)),
        "Zm9vQmFy7kT2".repeat(5),
    );
    let world = World::new();
    let pem = format!(
        "-----BEGIN RSA {0} KEY-----\n{key}\n-----END RSA {0} KEY-----",
        "PRIVATE"
    );
    world.skill(
        "a",
        &format!("context: {token}\nx: a: {token}"),
        &format!("[a]({token}.md)\n{pem}"),
    );
    assert_eq!(
        world
            .rules("")
            .iter()
            .filter(|rule| *rule == "secret")
            .count(),
        4
    );
    for options in [
        "",
        "--ignore secret",
        "--format concise",
        "--format json",
        "--format github",
        "--format sarif",
        "--diff",
    ] {
        world
            .run(&format!("validate {options}"))
            .exits(1)
            .hides("h8Tn3V")
            .hides("Zm9vQm");
    }
}

#[test]
fn code_hosts_get_escaped_paths_from_the_top_of_the_repository() {
    let world = World::new();
    world.file("sub/.claude/commands/a,b: 100%.md", "語 [a](50%.md)");
    let annotation = "::warning file=sub/.claude/commands/a%2Cb%3A 100%25.md,line=1,endLine=1,col=7,endColumn=13,title=broken-link::";
    world
        .run("-C sub validate --format github")
        .shows(&[annotation, "`50%25.md` is broken: there is no such file%0A"]);
    world
        .run("-C sub validate --format sarif")
        .shows(&["\"sub/.claude/commands/a%2Cb%3A%20100%25.md\""]);
    world
        .run("-C sub validate --format concise")
        .shows(&[".claude/commands/a,b: 100%.md:1:7: warning[broken-link]: "])
        .hides("sub/");
}

#[test]
fn rules_are_silenced_three_ways() {
    let world = World::new();
    world.skill(
        "a",
        "context: frok\npaths: [] # skills: ignore[gate-always-open]",
        "`<!-- skills: ignore[bad-value] -->` [a](b.md)",
    );
    assert_eq!(world.rules(""), ["bad-value", "broken-link"]);
    assert_eq!(world.rules("--ignore bad-value"), ["broken-link"]);
    world.file(
        ".skills.toml",
        "\u{feff}[validate]\r\nstrict = true\r\n[validate.severity]\r\nbroken-link = 'note'\r\n",
    );
    world.run("validate").exits(1).hides("broken-link");
    world.run("validate --no-config").exits(0);
    world
        .file(".skills.toml", "[validate]\nignore = ['broken-lnk']")
        .run("validate")
        .fails(2, &[".skills.toml", "`broken-link`"]);
    world.run("list").exits(0);
}

#[test]
fn the_standard_is_stricter_about_a_repositorys_own_skill() {
    let world = World::new();
    world.file(
        "SKILL.md",
        "\u{feff}---\nname: other\ndescription: x\n---\nA.",
    );
    world.run("validate").exits(0).hides("name-mismatch");
    world
        .run("validate --target spec")
        .exits(1)
        .shows(&["error[byte-order-mark]", "error[name-mismatch]"]);
}

#[test]
fn a_flood_of_findings_is_cut_off_out_loud() {
    let world = World::new();
    world
        .skill("a", "", &"[a](b.md)".repeat(5000))
        .run("validate")
        .shows(&["not searched for more", "1000 warnings", PATH]);
}
