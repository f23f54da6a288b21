//! Small edits to realistic documents, put through the reader, the tokenizer, expansion, every rule
//! and the fixer. Random bytes almost never form the syntax that these look for.
//!
//! `SKILLS_TEST_CASES` sets how many are tried, and `SKILLS_TEST_DOCUMENTS` names a folder of more
//! Markdown to start from.

use std::path::Path;
use std::sync::Arc;
use std::{env, fs};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;
use walkdir::WalkDir;

use super::every_rule;
use crate::catalog::{Catalog, Facts, FoundFile, Selection, Workspace, judge};
use crate::document::patterns::{Patterns, ProjectPath};
use crate::document::{Document, Format};
use crate::error::Error;
use crate::expand::placeholder::FolderVariables;
use crate::expand::{self, ExpandRequest, ShellMode, ShellOptions};
use crate::harness::{Harness, HarnessSet};
use crate::lint::rules::{self, Input};
use crate::lint::{Diagnostic, LintReport, LintSettings, diff, finding, fix, formats};
use crate::testing::{project, seeded};
use crate::util::git::Ignores;

/// What people and editors leave in files, separated by `§`.
const INSERTIONS: &str = " § §  §\t§\r§\r\n§\n§\n\n§`§``§```§```\n§~~~§```!§!`§!§> §- §1. §---\n§...\n§é§語§🌱§\
    \u{a0}§\u{feff}§\u{2028}§\u{85}§\u{202e}§\u{200b}\u{200b}\u{200b}§\u{e0041}§\0§:§: §#§ #§\"§'§\\§[§]§](§{§}§\
    (§)§<!--§-->§$§$1§$ARGUMENTS§${§*§&§|§>§<<§,§@§%§ model: x\n§\\ud83c§ghp_h8Tn3Vc5Ls6Bh8Tn3Vc5Ls6Bh8Tn3Vc5Ls6B";
const TYPED: [&str; 2] = ["<first>", "<second>"];

#[derive(Debug, Clone)]
struct Edit {
    line: Index,
    /// Half of all edits go into the frontmatter, which is a small part of a real file.
    is_near_top: bool,
    place: Place,
    removes: usize,
    inserts: &'static str,
}

#[derive(Debug, Clone)]
enum Place {
    LineStart,
    LineEnd,
    Within(Index),
}

fn edit() -> impl Strategy<Value = Edit> {
    let place = prop_oneof![
        Just(Place::LineStart),
        Just(Place::LineEnd),
        any::<Index>().prop_map(Place::Within)
    ];
    let removes = select(vec![0, 0, 0, 1, 1, 3, 40]);
    let inserts = select(INSERTIONS.split('§').chain([""; 8]).collect::<Vec<_>>());
    (any::<Index>(), any::<bool>(), place, removes, inserts).prop_map(
        |(line, is_near_top, place, removes, inserts)| Edit {
            line,
            is_near_top,
            place,
            removes,
            inserts,
        },
    )
}

/// Works on bytes, so that a removal may cut a character in half.
fn apply(edit: &Edit, text: &mut Vec<u8>) {
    let lines: Vec<usize> = text.split(|&byte| byte == b'\n').map(<[u8]>::len).collect();
    let line = edit.line.index(if edit.is_near_top {
        lines.len().min(18)
    } else {
        lines.len()
    });
    let start = lines[..line].iter().sum::<usize>() + line;
    let at = start
        + match &edit.place {
            Place::LineStart => 0,
            Place::LineEnd => lines[line],
            Place::Within(column) => column.index(lines[line] + 1),
        };
    text.splice(at..text.len().min(at + edit.removes), edit.inserts.bytes());
}

fn markdown_in(folder: &Path) -> Vec<Vec<u8>> {
    let files = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let markdown = files.filter(|file| file.path().extension().is_some_and(|it| it == "md"));
    markdown
        .filter_map(|file| fs::read(file.path()).ok())
        .collect()
}

/// A command with `markdown` for its prompt, and both kinds of inline shell command in it.
fn as_toml(markdown: &[u8]) -> Vec<u8> {
    let prompt = String::from_utf8_lossy(markdown)
        .replace('\\', r"\\")
        .replace('"', r#"\""#)
        .replace("$ARGUMENTS", "{{args}} !{cat '{{args}}'}");
    format!("prompt = \"\"\"\n{prompt}\"\"\"\ndescription = 'It.'\n").into()
}

struct Bench<'a> {
    workspace: &'a Workspace,
    settings: LintSettings,
}

impl Bench<'_> {
    fn expand(&self, file: &FoundFile, text: &[u8], harness: &'static Harness) {
        let workspace = self.workspace.under(harness);
        let document = Document::parse_as(file.format(), text).unwrap();
        let segments = document.segments();
        let rejoined: String = segments
            .all
            .iter()
            .map(|it| &document.body()[it.span.clone()])
            .collect();
        assert_eq!(rejoined, document.body());
        let path = ProjectPath {
            text: "src/gen/é.rs".to_owned(),
            is_folder: false,
        };
        Patterns::parse(&document.header.paths).matching(&path);

        let facts =
            Facts::from_document(&document, [file.role()].into_iter(), HarnessSet::ALL, true);
        let entry = judge(&Arc::new(file.clone()), &Arc::new(facts), harness).unwrap();
        let request = ExpandRequest {
            words: TYPED.map(str::to_owned).into(),
            accept_tools: true,
            shell: ShellOptions {
                mode: ShellMode::Keep,
                ..ShellOptions::default()
            },
            ..ExpandRequest::default()
        };
        let mut notes = Vec::new();
        let dialect = expand::dialect_of(&entry, &document, &request);
        match expand::fill(
            &entry, &document, &dialect, &workspace, &request, &mut notes,
        ) {
            Ok(message) => {
                let told = message.text + &notes.concat();
                assert!(TYPED.iter().all(|word| told.contains(word)));
            }
            Err(error) => assert!(matches!(error, Error::Refused { .. }), "{error}"),
        }
    }

    fn check(&self, file: &FoundFile, document: &Document) -> Vec<Diagnostic> {
        let input = Input {
            file,
            document,
            workspace: self.workspace,
            variables: FolderVariables::for_text(file, &self.workspace.root, ""),
            outdated: None,
            ignores: &Ignores::new(&self.workspace.environment),
            bundled: &Default::default(),
            may_exist: &|_| false,
            names_in: &|_| Default::default(),
        };
        rules::check(&input, &self.settings).0
    }

    fn lint_and_fix(&self, file: &FoundFile, text: &[u8]) {
        let document = Document::parse_as(file.format(), text).unwrap();
        let mut diagnostics = self.check(file, &document);
        if let Ok(saved) = str::from_utf8(text)
            && let Some(fixed) = fix::fixed_text(saved, &document, &diagnostics)
        {
            assert!(diff::unified(Path::new("a.md"), saved, &fixed).contains("@@"));
            let after = Document::parse_as(file.format(), fixed.clone()).unwrap();
            assert_eq!(after.body(), document.body());
            assert_eq!(
                fix::fixed_text(&fixed, &after, &self.check(file, &after)),
                None
            );
        }
        for diagnostic in &mut diagnostics {
            diagnostic.span = document.saved_span(&diagnostic.span);
        }
        let report = LintReport {
            findings: finding::place(diagnostics, document.saved_text(), "a.md"),
            ..LintReport::default()
        };
        let mut shown = Vec::new();
        formats::write_text(&mut shown, &report, formats::Palette::Plain).unwrap();
        assert!(
            !String::from_utf8(shown)
                .unwrap()
                .contains(['\0', '\u{202e}'])
        );
    }
}

#[test]
fn no_edit_crashes_loses_a_word_or_unsettles_a_fix() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut documents = markdown_in(&checkout.join("examples/project"));
    documents.extend(vec![
        include_bytes!("../../../tests/data/realistic.md")
            .to_vec();
        10
    ]);
    let more = env::var_os("SKILLS_TEST_DOCUMENTS").map(|folder| markdown_in(folder.as_ref()));
    let documents = more.unwrap_or(documents);

    let (_folder, workspace) = project(&[
        (".claude/skills/tidy/SKILL.md", ""),
        (".claude/commands/it.md", ""),
        (".gemini/commands/other.toml", ""),
    ]);
    let entries = Catalog::load(&workspace, Selection::All).entries;
    let files: Vec<FoundFile> = entries
        .iter()
        .filter(|entry| entry.path_on_disk().is_some())
        .map(|entry| FoundFile::clone(&entry.file))
        .collect();
    let bench = Bench {
        workspace: &workspace,
        settings: every_rule(&workspace),
    };

    let cases = env::var("SKILLS_TEST_CASES").map_or(1000, |cases| cases.parse().unwrap());
    let harnesses = crate::harness::ALL;
    let inputs = (
        0..documents.len(),
        prop::collection::vec(edit(), 1..6),
        0..files.len(),
        0..harnesses.len(),
    );
    let outcome =
        TestRunner::new(seeded(cases)).run(&inputs, |(document, edits, file, harness)| {
            let format = files[file].format();
            let mut text = documents[document].clone();
            if format == Format::Toml {
                text = as_toml(&text);
            }
            for edit in &edits {
                apply(edit, &mut text);
            }
            // Invalid TOML, or a file that is past a limit, is refused and goes no further.
            if Document::parse_as(format, text.clone()).is_ok() {
                bench.expand(&files[file], &text, harnesses[harness]);
                bench.lint_and_fix(&files[file], &text);
            }
            Ok(())
        });
    outcome.unwrap();
}
