//! The examples in the README, the docs and the rule pages really run.

use std::path::Path;

use crate::usage;
use crate::world::{Run, World};

fn repository(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap()
}

/// Each fenced block of `page`: the line above it, its language and its content.
fn blocks(page: &str) -> Vec<(&str, &str, String)> {
    let (mut found, mut lines, mut above) = (Vec::new(), page.lines(), "");
    while let Some(line) = lines.next() {
        let (fence, language) = line.split_at(line.len() - line.trim_start_matches('`').len());
        if fence.len() >= 3 {
            found.push((
                above,
                language,
                lines
                    .by_ref()
                    .take_while(|line| *line != fence)
                    .map(|line| format!("{line}\n"))
                    .collect(),
            ));
        } else if !line.is_empty() {
            above = line;
        }
    }
    found
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn console_examples_print_and_exit_as_shown() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let mut pages = vec![repository("README.md")];
    for page in docs.read_dir().unwrap() {
        pages.push(std::fs::read_to_string(page.unwrap().path()).unwrap());
    }
    let blocks = pages.iter().flat_map(|page| blocks(page));
    let sessions: Vec<_> = blocks
        .filter(|(_, language, _)| *language == "console")
        .collect();
    assert!(sessions.len() >= 3);
    for (_, _, session) in sessions {
        replay(&session);
    }
}

/// A command must succeed, unless it ends in a comment such as `# exit 1`.
fn replay(session: &str) {
    let world = World::new();
    world.copy_from("examples/project");
    usage::record_a_use(&world, "changelog");
    for step in format!("\n{session}").split("\n$ ").skip(1) {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let (command, status) = line.split_once("# exit ").unwrap_or((line, "0"));
        let run = world
            .sh(&format!("exec 2>&1; {command}"))
            .exits(status.parse().unwrap());
        let printed = run.out.replace(&world.shown(""), "/project");
        assert_eq!(printed.trim_end(), shown.trim_end(), "{command}");
    }
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn the_readmes_first_command_works_in_the_checkout() {
    let readme = repository("README.md");
    let arguments = readme
        .lines()
        .find_map(|line| line.strip_prefix("cargo run -q -- ")?.split(" #").next())
        .unwrap();
    World::new()
        .sh(&format!(
            "cd '{}' && skills {arguments}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .exits(0)
        .shows(&["for swingai"]);
}

#[test]
fn the_docs_quote_the_files_that_are_tested() {
    let pages = repository("docs/integrating.md") + &repository("docs/agents.md");
    for recipe in [
        "host.sh",
        "llm_tools.py",
        "claude.sh",
        "claude-settings.json",
        "mcp.json",
    ] {
        assert!(
            pages.contains(&repository(&format!("examples/{recipe}"))),
            "{recipe}"
        );
    }
}

#[test]
fn links_between_the_pages_lead_somewhere() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = [top.to_owned(), top.join("docs")]
        .into_iter()
        .flat_map(|it| it.read_dir().unwrap());
    let pages = pages
        .map(|it| it.unwrap().path())
        .filter(|it| it.extension().is_some_and(|it| it == "md"));
    // The rules' examples have broken links on purpose.
    for page in pages.filter(|it| !it.ends_with("rules.md")) {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose = String::from_iter(text.split("```").step_by(2));
        for link in prose
            .split("](")
            .skip(1)
            .map(|it| it.split(')').next().unwrap())
            .filter(|it| !it.contains("://"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let target =
                std::fs::read_to_string(target).unwrap_or_else(|_| panic!("{link} in {page:?}"));
            assert!(
                anchor.is_empty() || target.lines().any(|line| anchor_of(line) == anchor),
                "{link} in {page:?}"
            );
        }
    }
}

fn anchor_of(heading: &str) -> String {
    let title = heading.strip_prefix('#').unwrap_or_default();
    let title = title
        .trim_start_matches(['#', ' '])
        .to_lowercase()
        .replace(' ', "-");
    title.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
}

/// Spells out `<U+FEFF>`, `<0xE9>` and `<3 × text>`.
fn spelt_out(example: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (index, part) in example.split('<').enumerate() {
        match part.split_once('>').filter(|_| index > 0) {
            Some((inner, rest)) => {
                let number = |digits| u32::from_str_radix(digits, 16).unwrap();
                bytes.extend(match (inner.split_at(2), inner.split_once(" × ")) {
                    (("U+", digits), _) => char::from_u32(number(digits))
                        .unwrap()
                        .to_string()
                        .into_bytes(),
                    (("0x", digits), _) => vec![number(digits) as u8],
                    (_, repeated) => repeated
                        .map(|(times, text)| {
                            text.replace("\\n", "\n").repeat(times.parse().unwrap())
                        })
                        .unwrap()
                        .into_bytes(),
                });
                bytes.extend(rest.bytes());
            }
            None => bytes.extend(part.bytes()),
        }
    }
    bytes
}

#[test]
fn each_rule_fires_on_its_bad_example_alone() {
    let table = World::new().run("validate --explain").exits(0).out;
    let ids: Vec<&str> = table
        .lines()
        .skip(2)
        .map(|row| row.split_whitespace().nth(1).unwrap())
        .collect();
    assert!(ids.len() > 60);
    for id in ids {
        let page = World::new()
            .run(&format!("validate --explain {id}"))
            .exits(0)
            .out;
        // A test in `lint_sets` covers each rule whose input cannot be shown as text.
        if !page.contains("Bad, in `") {
            assert!(repository("tests/cli/lint_sets.rs").contains(id), "{id}");
            continue;
        }
        // Windows cannot store that name, and has no run bit outside git.
        if cfg!(windows) && matches!(id, "unportable-file-name" | "script-not-executable") {
            continue;
        }
        let options = page
            .lines()
            .find_map(|line| {
                line.strip_prefix("Check with `skills validate ")?
                    .strip_suffix("`.")
            })
            .unwrap_or_default();
        let [bad, good] = ["Bad, in `", "Good, in `"].map(|label| {
            let world = World::new();
            for (above, _, content) in blocks(&page) {
                above
                    .strip_prefix(label)
                    .map(|path| world.file(path.trim_end_matches("`:"), spelt_out(&content)));
            }
            world
        });
        assert_eq!(bad.rules(options), [id]);
        good.run(&format!("validate {options}")).prints("");
        insta::assert_snapshot!(id, bad.run(&format!("validate {options}")).out);
    }
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn the_action_passes_its_inputs_as_data() {
    let world = World::new()
        .with("SKILLS_PATHS", "-a $(touch made)\n")
        .with("SKILLS_TARGETS", "spec\npi");
    world
        .file(
            "-a $(touch made)/b/SKILL.md",
            "---\nname: b\ndescription: x\n---\n",
        )
        .skill("elsewhere", "x: a: b", "A.");
    let action = format!("bash '{}/scripts/action.sh'", env!("CARGO_MANIFEST_DIR"));
    world
        .sh(&action)
        .exits(0)
        .shows(&["::warning file=-a $(touch made)/b/SKILL.md"]);
    world.sh(&format!("SKILLS_STRICT=true {action}")).exits(1);
    assert!(!world.path("made").exists());
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn the_action_downloads_a_release_and_checks_its_digest() {
    let version = env!("CARGO_PKG_VERSION");
    let name = format!("skills-{version}-x86_64-unknown-linux-gnu");
    let world = World::new()
        .with("RUNNER_OS", "Linux")
        .with("RUNNER_ARCH", "X64");
    world.file(&format!("v{version}/{name}/skills"), "The binary.");
    let publish = format!(
        "cd v{version}; tar -czf {name}.tar.gz {name}; (sha256sum {name}.tar.gz || shasum -a 256 {name}.tar.gz) > {name}.tar.gz.sha256"
    );
    world.sh(&publish).exits(0);
    install_from(&world, "file://$PWD").prints("");
    assert_eq!(world.read("kit/bin/skills"), "The binary.");
    world.file(&format!("v{version}/{name}.tar.gz"), "Another.");
    install_from(&world, "file://$PWD").fails(2, &["digest"]);
}

/// Runs the action's first step, with the folder `tools` first in `PATH`.
fn install_from(world: &World, releases: &str) -> Run {
    let script = format!("{}/scripts/install.sh", env!("CARGO_MANIFEST_DIR"));
    world.sh(&format!(
        "PATH=$PWD/tools:$PATH SKILLS_HOME=$PWD/kit SKILLS_RELEASES={releases} bash '{script}'"
    ))
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn the_action_builds_only_if_there_is_no_release() {
    let world = World::new()
        .with("RUNNER_OS", "Linux")
        .with("RUNNER_ARCH", "ARM64");
    world
        .file("tools/rustup", "#!/bin/sh\necho \"$@\"\n")
        .file("tools/curl", "#!/bin/sh\nprintf 404; exit 22\n")
        .sh("chmod +x tools/*")
        .exits(0);
    install_from(&world, "anywhere")
        .exits(0)
        .shows(&["cargo install --locked"]);
    world.file("tools/curl", "#!/bin/sh\nprintf 503; exit 22\n");
    install_from(&world, "anywhere").fails(2, &["cannot download"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn the_action_writes_a_summary_and_takes_a_baseline() {
    let world = World::new().with("GITHUB_STEP_SUMMARY", "summary.md");
    world
        .skill("a", "", "[a](old.md)")
        .run("validate --write-baseline known.json");
    world.skill("a", "", "[a](old.md) [b](new.md)");
    let script = format!("{}/scripts/action.sh", env!("CARGO_MANIFEST_DIR"));
    world
        .sh(&format!(
            "SKILLS_STRICT=true SKILLS_BASELINE=known.json bash '{script}'"
        ))
        .exits(1)
        .shows(&["::.claude/skills/a/SKILL.md:5:17: the link to `new.md`"])
        .hides("old.md");
    world
        .sh("cat summary.md")
        .shows(&["1 known", "\n    .claude/skills/a/SKILL.md:5:17: warning"]);
}
