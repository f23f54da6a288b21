mod edits;

use proptest::prelude::*;

use super::*;
use crate::config::ValidateOptions;
use crate::document::{Document, Header};
use crate::testing::{made_of, project, seeded};

const PATH: &str = ".claude/skills/tidy/SKILL.md";
const KEYS: &[&str] = &[
    "name",
    "description",
    "argument-hint",
    "paths",
    "allowed-tools",
    "other",
];

const VALUE: &[&str] = &[
    "a", " b", ": ", "[", "]", ", ", "*.rb", "\"", "'", "\\", " #", "@", "é", "\n  more", "\nmore",
    "\u{7}", "{", "}",
];

const BODY: &[&str] = &[
    "[",
    "](",
    ")",
    "]: ",
    "<",
    ">",
    "a.md",
    "é",
    " ",
    "\n",
    "`",
    "```",
    "!",
    "$",
    "1",
    ".",
    "\"",
    "<!--",
    "-->",
    "\u{200b}",
    "\u{e0041}",
    "\u{202e}",
    "ghp_",
    "PRIVATE KEY-----",
    "awk '",
    "curl ",
    "|",
    "sh",
    "(",
    "skills: ignore[",
    "%",
    "\\",
];

fn run(workspace: &Workspace, action: FixMode) -> LintReport {
    validate(
        workspace,
        &every_rule(workspace),
        &LintPaths::default(),
        action,
    )
    .unwrap()
}

pub fn every_rule(workspace: &Workspace) -> LintSettings {
    let options = ValidateOptions {
        target: targets().map(str::to_owned).collect(),
        ..ValidateOptions::default()
    };
    let mut settings = LintSettings::new(workspace, &options).unwrap();
    settings.notes = true;
    settings
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_fix_keeps_every_meaning_and_settles(
        start in made_of(&["\u{feff}", "\n"], 2),
        keys in prop::sample::subsequence(KEYS, 0..4),
        values in prop::collection::vec(made_of(VALUE, 5), 4),
        line_end in prop::sample::select(&["\n", "\r\n", "\r"][..]),
    ) {
        let yaml: String = keys.iter().zip(&values).map(|(key, value)| format!("{key}: {value}\n")).collect();
        let (head, body) = (format!("{start}---\n{yaml}---\n").replace('\n', line_end), "Body:  \r\nmixed\nends ");
        let (_folder, workspace) = project(&[(PATH, head.clone() + body)]);
        let read = || std::fs::read_to_string(workspace.root.join(PATH)).unwrap();
        let promised = run(&workspace, FixMode::Report).findings.iter().any(|finding| finding.fixable);
        run(&workspace, FixMode::Fix);
        let fixed = read();
        prop_assert_eq!(promised, fixed != head.clone() + body);
        if promised {
            let (before, after) = (Document::parse(head).unwrap(), Document::parse(fixed.clone()).unwrap());
            prop_assert!(serde_yaml::from_str::<serde_yaml::Value>(after.yaml()).is_ok());
            prop_assert_eq!(&*after.header, &Header { name: before.header.name.clone().or(after.header.name.clone()), ..Header::clone(&before.header) });
            prop_assert!(fixed.ends_with(body));
            prop_assert!(run(&workspace, FixMode::Fix).remarks.is_empty() && read() == fixed);
        }
    }

    #[test]
    fn every_finding_points_into_its_file(value in made_of(VALUE, 4), key in prop::sample::select(KEYS), body in made_of(BODY, 30)) {
        let text = format!("---\n{key}: {value}\n---\n{body}");
        let (_folder, workspace) = project(&[(PATH, &text)]);
        let found = run(&workspace, FixMode::Report);
        for finding in &found.findings {
            let line = text.split('\n').nth(finding.line - 1).unwrap();
            prop_assert!(finding.end_column <= line.chars().count() + 1, "{finding:?}");
        }
        let mut shown = Vec::new();
        formats::write_text(&mut shown, &found, formats::Palette::Plain).unwrap();
        let shown = String::from_utf8(shown).unwrap();
        prop_assert!(!shown.contains(['\u{7}', '\u{202e}']), "{shown}");
    }
}
