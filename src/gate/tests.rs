use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use proptest::prelude::*;

use super::*;
use crate::document::patterns::{Patterns, ProjectPath};
use crate::testing::{project, seeded};

fn owned(patterns: &[&str]) -> Vec<String> {
    patterns.iter().map(|&pattern| pattern.to_owned()).collect()
}

fn file(path: &str) -> ProjectPath {
    ProjectPath {
        text: path.to_owned(),
        is_folder: false,
    }
}

#[test]
fn a_path_that_no_system_could_open_matches_nothing() {
    let written = owned(&["**/a/**/x", "!*.rs", "a/**/a/?.rs"]);
    let at_depth =
        |depth| Patterns::parse(&written).matching(&file(&("a/".repeat(depth) + "b.rs")));
    assert_eq!(
        [at_depth(100), at_depth(300_000)],
        [Some("a/**/a/?.rs"), None]
    );
}

#[test]
fn a_fault_never_hides_a_skill() {
    for open in [&["**"][..], &[], &["a{"], &["[a", "!b"], &["#a"], &["a\\"]] {
        assert!(!Patterns::parse(&owned(open)).is_gate, "{open:?}");
    }
    for shut in [&["**", "!*.md"][..], &["a{", "*.rb"]] {
        assert!(Patterns::parse(&owned(shut)).is_gate, "{shut:?}");
    }
}

#[test]
fn braces_expand_before_anything_else() {
    let written = owned(&["{src/*.{c,h},x}", r"\{a\}"]);
    let fires = |path| Patterns::parse(&written).matching(&file(path)).is_some();
    assert_eq!(
        ["src/a.h", "y/src/a.h", "y/x", "{a}", "a"].map(fires),
        [true, false, true, true, false]
    );
}

fn git(folder: &Path, arguments: &[&str], input: &str) -> String {
    let mut command = Command::new("git");
    command
        .args(arguments)
        .current_dir(folder)
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap());
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("this test needs git");
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

fn pattern() -> impl Strategy<Value = String> {
    const PARTS: &[&str] = &[
        "a",
        "b",
        "src",
        "*",
        "**",
        "**",
        "*.rs",
        "a*",
        "?",
        "*b*",
        "[ab]",
        "[!a]",
        "[^b]*",
        "[a-c].rs",
        "[]-]",
        "[c-a]",
        "[[:upper:]]",
        r"[\]a]",
        r"\*",
        "é",
        "a?b",
        "a[!x]b",
        "***",
        "}",
    ];
    let parts = prop::collection::vec(prop::sample::select(PARTS), 1..4);
    let (start, end) = (
        prop::sample::select(&["", "", "", "/", "!", "!/"][..]),
        prop::sample::select(&["", "", "/"][..]),
    );
    (start, parts, end).prop_map(|(start, parts, end)| format!("{start}{}{end}", parts.join("/")))
}

fn path() -> impl Strategy<Value = String> {
    const PARTS: &[&str] = &[
        "a", "a", "b", "c", "src", "a.rs", "ab", "A", "-", "]", "*", "é", "}",
    ];
    prop::collection::vec(prop::sample::select(PARTS), 1..5).prop_map(|parts| parts.join("/"))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    #[cfg_attr(feature = "wine", ignore = "needs git")]
    fn paths_agree_with_git(patterns in prop::collection::vec(pattern(), 1..5), paths in prop::collection::vec(path(), 40)) {
        let skill = format!("---\ndescription: x\npaths: {}\n---\n", serde_json::json!(patterns));
        let (_folder, workspace) = project(&[(".gitignore", patterns.join("\n")), (".claude/skills/it/SKILL.md", skill)]);
        git(&workspace.root, &["init", "-q", "--template="], "");
        let arguments = ["-c", "core.ignoreCase=false", "check-ignore", "--no-index", "--stdin", "-z"];
        let ignored = git(&workspace.root, &arguments, &paths.join("\0"));
        let gate = Gate::open(&workspace, Selection::ForModel, &Activation::default());
        let parsed = Patterns::parse(&patterns);
        for path in &paths {
            let by_git = ignored.split('\0').any(|ignored| ignored == path);
            prop_assert_eq!(parsed.matching(&file(path)).is_some(), by_git, "{}", path);
        }
        // The index of literals finds the same first path.
        let first = gate.matched_by(&workspace, paths.iter()).pop().map(|matched| matched.path);
        prop_assert_eq!(first.as_deref(), ignored.split_terminator('\0').next().filter(|_| parsed.is_gate));
    }
}
