use proptest::prelude::*;

use super::*;
use crate::catalog::{Selection, Workspace};
use crate::document::Document;
use crate::expand::{self, ExpandRequest, ShellMode, ShellOptions};
use crate::gate::{Activation, Gate};
use crate::sync::base::Base;
use crate::testing::{made_of, project, seeded};
use crate::util::folder_of;

const SOURCE: &str = ".ari/commands/it.md";
const PIECES: &[&str] = &[
    "$ARGUMENTS",
    "$1",
    "$2",
    "$5.50",
    "$15",
    "US",
    "$@",
    "${1:-x}",
    "${@:2}",
    "\\",
    "$",
    "!",
    "{",
    "}",
    "@",
    "{{args}}",
    "'''",
    "\"",
    " ",
    "\n",
    "é",
    "x",
    "7",
    "---",
    "\u{1b}",
    "[",
];

/// The converted files for `harness`, which are written into the project too.
fn convert(workspace: &Workspace, harness: &str) -> Result<Converted, NotSynced> {
    let harness = Harness::named(harness).unwrap();
    let base = Base::new(workspace, &workspace.root);
    let file = base.origin_at(SOURCE).unwrap();
    let document = Document::parse(std::fs::read(file.path()).unwrap()).unwrap();
    let kind = harness.commands.written_as.kind();
    let folder = base.own_folder(harness, kind).unwrap();
    let converted = SourceCommand::new(&file, &document, &base).convert(&[harness], folder)?;
    for file in &converted.files {
        let path = base.on_disk(&file.path);
        std::fs::create_dir_all(folder_of(&path)).unwrap();
        std::fs::write(path, &file.text).unwrap();
    }
    Ok(converted)
}

fn message(workspace: &Workspace) -> String {
    let request = ExpandRequest {
        name: "it".to_owned(),
        words: vec!["one two".to_owned()],
        shell: ShellOptions {
            mode: ShellMode::Keep,
            ..ShellOptions::default()
        },
        ..ExpandRequest::default()
    };
    let gate = Gate::open(workspace, Selection::All, &Activation::default());
    let expansion = expand::expand(workspace, &gate, &request).unwrap();
    let (message, _) = expansion.message.split_once("END").unwrap();
    message.to_owned()
}

/// What stands between the frontmatter and the final newline, or why there is nothing.
fn body_for(harness: &str, body: &str) -> String {
    let (_folder, workspace) = project(&[(SOURCE, body)]);
    match convert(&workspace, harness) {
        Ok(converted) => {
            let is_toml = converted.path.ends_with(".toml");
            let format = if is_toml {
                Format::Toml
            } else {
                Format::Markdown
            };
            let text = converted.files[0].text.clone();
            Document::parse_as(format, text).unwrap().body().to_owned()
        }
        Err(hold) => format!("held: {}", hold.cause),
    }
}

#[test]
fn each_harness_gets_its_own_spelling() {
    for (harness, source, expected) in [
        (
            "claude-code",
            "$1 `$1 $ARGUMENTS` $1.50",
            r"$0 `\$1 $ARGUMENTS` $1.50",
        ),
        ("claude-code", "US$1", "US$ARGUMENTS[0]"),
        ("claude-code", "---\narguments: a b\n---\n$b", "$1"),
        ("claude-code", "On !`git status`.", "On !`git status`."),
        (
            "pi",
            "$0 `$ARGUMENTS[1]` $15",
            "$1 `$2` ${0:-$}15\n\n${@:3}",
        ),
        ("pi", "Go.", "Go.\n\nARGUMENTS: $ARGUMENTS"),
        ("opencode", "$1: $ARGUMENTS", "$1: $ARGUMENTS$999"),
        (
            "gemini",
            "$1 `$ARGUMENTS`",
            "$1 `{{args}}`\n\n\nARGUMENTS: {{args}}",
        ),
        ("gemini", "!`git log \"$ARGUMENTS\"`", "!{git log {{args}}}"),
        (
            "gemini",
            "!`echo \"a $ARGUMENTS\"`",
            "!{echo \"a \"{{args}}\"\"}",
        ),
        ("cursor", "${CLAUDE_SKILL_DIR}/a.txt", ".ari/commands/a.txt"),
    ] {
        assert_eq!(body_for(harness, source), expected, "{harness}: {source}");
    }
}

#[test]
fn what_cannot_be_said_safely_is_held() {
    for (harness, source, cause) in [
        ("gemini", "Wow!$ARGUMENTS", "`!{`"),
        ("gemini", "stash@{0}", "`@{`"),
        ("gemini", "{{args}}", "`{{args}}`"),
        ("gemini", "!`echo }`", "brace"),
        ("gemini", "!`echo $1`", "typed words"),
        ("gemini", "!`echo '$ARGUMENTS'`", "typed words"),
        ("claude-code", "!`echo $ARGUMENTS`", "typed words"),
        ("claude-code", "```\n!`ls`\n```", "would be run"),
        ("claude-code", r"`\$1`", "placeholder"),
        ("opencode", "It costs $5.50.", "`$5`"),
        ("opencode", "`echo $0`", "`$0`"),
        ("opencode", "`vec!` or `Vec`", "would be run"),
        ("opencode", "!`ls`", "unasked"),
        ("pi", "!`ls`", "would not run"),
        ("codex", "---\nuser-invocable: no\n---\nGo.", "nobody"),
    ] {
        let outcome = body_for(harness, source);
        assert!(
            outcome.starts_with("held: ") && outcome.contains(cause),
            "{source}: {outcome}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_converted_command_says_what_its_source_does(body in made_of(PIECES, 8)) {
        // With both words taken, no harness adds a tail of its own.
        let source = format!("$1 $2 {body} END");
        let (_folder, ours) = project(&[(SOURCE, &source)]);
        let expected = message(&ours);
        // A positional with no word stays as written, and so differs.
        prop_assume!(!source.contains("$ARGUMENTS[") && !source.contains("$7"));
        for harness in ["claude-code", "pi", "opencode", "copilot-cli"] {
            if convert(&ours, harness).is_ok() {
                let theirs = ours.under(Harness::named(harness).unwrap());
                prop_assert_eq!(&message(&theirs), &expected, "{}", harness);
            }
        }
    }
}
