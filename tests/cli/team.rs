//! What `sync`, `pack` and baselines must not lose or leak in a shared repository.

use std::fs;

use crate::world::World;

const COPY: &str = ".agents/skills/pdf";

fn project(settings: &str) -> World {
    let world = World::in_git();
    world
        .file(
            ".skills.toml",
            format!("[sync]\nto = ['claude-code', 'codex', 'gemini']\n{settings}\n"),
        )
        .skill("pdf", "", "Fill it.");
    world
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_source_behind_a_broken_link_keeps_its_outputs() {
    let world = project("copy = true");
    world
        .skill("~/disk/far", "", "Far.")
        .link(".cursor/skills/far", world.path("~/disk/far"));
    world.run("sync").exits(0);
    world.rename("~/disk", "~/unmounted");
    world.run("sync").exits(2).says(&[".cursor/skills/far"]);
    assert!(world.read(".agents/skills/far/SKILL.md").contains("Far."));
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_copy_that_became_the_source_is_kept() {
    let world = project("copy = true");
    world.run("sync").exits(0);
    world
        .sh("rm -r .claude/skills; ln -s ../.agents/skills .claude/skills")
        .exits(0);
    world.run("sync").exits(0);
    world.run("load --raw pdf").prints("Fill it.\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_failed_switch_to_a_copy_keeps_the_link() {
    let world = project("");
    world.file(
        ".claude/skills/pdf/big.txt",
        "A long line.\n".repeat(20_000),
    );
    world.run("sync").exits(0);
    world
        .sh("ulimit -f 64; skills sync --copy")
        .exits(2)
        .hides("gemini loads 1");
    assert!(world.path(COPY).is_symlink());
    world.run("sync --check").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix permissions")]
fn outputs_are_no_more_readable_than_their_sources() {
    let world = project("copy = true");
    world.command("diary", "", "Private.");
    world.run("sync").exits(0);
    world
        .sh("chmod 600 .claude/commands/diary.md .claude/skills/pdf/SKILL.md; skills sync")
        .exits(0);
    world
        .sh("find .gemini .codex .agents -type f -perm -044")
        .prints("");
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs git")]
fn a_clone_without_links_is_warned_once() {
    let world = project("");
    world.run("sync").exits(0);
    let clone = world.clone_with("core.symlinks=false");
    clone
        .run("sync --check")
        .exits(0)
        .says(&["codex, gemini", "copy = true"]);
    assert_eq!(clone.rules(""), [""; 0]);
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn what_a_person_made_is_left_alone_until_it_is_adopted() {
    let world = project("");
    world
        .skill(COPY, "", "Fill it.")
        .skill("tidy", "", "Tidy.")
        .link(".agents/skills/tidy", "../../.claude/skills/tidy");
    world.run("sync").prints("");
    world
        .run("sync --copy --adopt")
        .exits(0)
        .shows(&["adopt  .agents/skills/pdf", "copy   .agents/skills/tidy"]);
    world
        .skill("pdf", "", "New.")
        .file(&format!("{COPY}/.DS_Store"), "");
    world.run("sync --link").exits(0);
    assert!(world.path(COPY).is_symlink());
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs git")]
fn a_bare_folder_is_synced_and_still_listed() {
    let world = project("from = ['skills']");
    world.skill("./skills/tidy", "", "Old.");
    world.run("sync --copy").exits(0);
    world.skill("./skills/tidy", "", "New.");
    world.run("load --raw tidy").prints("New.\n");
    assert_eq!(world.names("--harness codex"), ["pdf", "tidy"]);
    project("from = ['../home']")
        .run("sync")
        .fails(2, &["../home"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs git")]
fn strict_fails_on_what_is_not_synced_until_it_is_excluded() {
    let world = project("");
    world.command("macro", "", "Explain.\nThen vec!{1}.");
    world.run("sync --strict").exits(1).says(&["macro.md:2"]);
    world.file(".skills.toml", "[sync]\nexclude = ['gemini/macro']");
    world
        .run("sync --strict --prune --to gemini")
        .exits(0)
        .shows(&["remove .codex/skills/macro"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs git")]
fn a_copy_with_crlf_may_be_recorded_by_its_exact_hash() {
    let world = project("copy = true");
    world.file(".claude/skills/pdf/a.bat", "a\r\n");
    world.run("sync").exits(0);
    let with_lf = "87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7";
    let with_crlf = "8e4621379786ef42a4fec155cd525c291dd7db3c1fde3478522f4f61c03fd1bd";
    let record = world.read(".skills-sync.json");
    assert!(record.contains(with_lf));
    world.file(".skills-sync.json", record.replace(with_lf, with_crlf));
    world.run("sync --check").prints("");
    world.file(".claude/skills/pdf/a.bat", "b\r\n");
    world.run("sync").exits(0);
    assert_eq!(world.read(&format!("{COPY}/a.bat")), "b\r\n");
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn a_repository_at_home_is_not_synced_from_below() {
    let world = World::new();
    world
        .sh("cd ~; mkdir .git notes; cd notes; skills sync --to codex")
        .fails(2, &["--user", "--root"]);
}

#[test]
fn a_baseline_keeps_what_this_run_did_not_check() {
    let world = World::new();
    world.command("one", "description: Use: it", "Go.").command(
        "two",
        "description: Use: it",
        "Go.",
    );
    for options in [
        "",
        ".claude/commands/one.md",
        "--select empty-body",
        "--exclude two.md",
    ] {
        world
            .run(&format!("validate --write-baseline known.json {options}"))
            .exits(0);
        assert_eq!(world.rules("--baseline known.json"), [""; 0]);
    }
    world.file("other.json", "{\n  \"version\": \"2\",\n  // Mine.\n}");
    world
        .run("validate --write-baseline other.json")
        .fails(2, &["other.json"]);
}

#[test]
fn a_baseline_meets_every_finding() {
    let world = World::new();
    let links: String = (0..1100).map(|n| format!("[Page]({n}.md)\n")).collect();
    world
        .command("index", "", &links)
        .run("validate --write-baseline known.json")
        .exits(0);
    world.command("index", "", &format!("{links}[New](new.md)"));
    assert_eq!(world.rules("--baseline known.json"), ["broken-link"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs git")]
fn several_skills_are_packed_by_name_without_their_harmless_keys() {
    let world = project("");
    world
        .skill("tidy", "version: 1\ntags:\n  - a\n\nlicense: MIT", "Tidy.")
        .skill("manual", "disable-model-invocation: true", "Go.");
    world.file(".claude/skills/tidy/.scratch", "");
    world
        .run("pack pdf tidy manual -o dist")
        .exits(1)
        .shows(&["dist/pdf.zip\ndist/tidy.zip\n"])
        .says(&["`version`, `tags`", ".scratch", "manual"]);
    let mut zip =
        zip::ZipArchive::new(fs::File::open(world.path("dist/tidy.zip")).unwrap()).unwrap();
    let text = std::io::read_to_string(zip.by_name("tidy/SKILL.md").unwrap()).unwrap();
    assert_eq!(
        text,
        "---\nname: tidy\ndescription: About tidy.\n\nlicense: MIT\n---\nTidy.\n"
    );
    world
        .run("pack pdf tidy -o both.zip")
        .fails(2, &["both.zip"]);
}

#[test]
fn an_output_in_an_earlier_folder_does_not_take_its_sources_name() {
    let world = World::new();
    world
        .file(".gemini/commands/it.toml", "prompt = 'Old.'")
        .run("sync --to claude-code")
        .exits(0);
    world.file(".gemini/commands/it.toml", "prompt = 'New.'");
    world.run("expand it").prints("New.\n");
}

#[test]
fn a_command_that_ends_in_a_quote_loads_in_gemini() {
    for body in ["Say\n\"hi\"", "Say \\e \"x\"\n'y'", "Say\n\u{1b}[0m\"\""] {
        let world = World::new();
        world
            .command("it", "", body)
            .run("sync --to gemini")
            .exits(0);
        world
            .run("expand --harness gemini it")
            .prints(&format!("{body}\n"));
    }
}
