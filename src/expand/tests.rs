use proptest::prelude::*;

use super::*;
use crate::testing::{made_of, project, seeded};

/// The message and the notes.
fn expanded(file: &str, words: Vec<String>, in_code: bool) -> (String, Vec<String>) {
    let (_folder, workspace) = project(&[(".claude/commands/it.md", file)]);
    let shell = ShellOptions {
        mode: ShellMode::Keep,
        ..ShellOptions::default()
    };
    let request = ExpandRequest {
        name: "it".into(),
        words,
        in_code,
        shell,
        ..ExpandRequest::default()
    };
    let gate = Gate::open(&workspace, request.selection(), &Default::default());
    let expansion = expand(&workspace, &gate, &request).unwrap();
    (expansion.message, expansion.notes)
}

const PLAIN: &[&str] = &[
    "`",
    "```",
    "\n",
    " ",
    "a",
    "é",
    "\\",
    "!",
    "$ ",
    "$$ ",
    "$0.5 ",
    "$HOME ",
    "$1.50",
    "$15",
    "@a",
    "{baseDir}",
];

const LIVE: &[&str] = &[
    "`",
    "```\n",
    "\n",
    " ",
    "\\",
    "!",
    "$1",
    "$2",
    "$4",
    "$ARGUMENTS",
    "$who",
    "$why",
    "$",
    "x",
];

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_body_with_no_placeholder_is_unchanged(middle in made_of(PLAIN, 25), in_code: bool) {
        let body = format!("Start {middle} end");
        let (message, notes) = expanded(&body, Vec::new(), in_code);
        prop_assert_eq!((message, notes), (body, Vec::new()));
    }

    #[test]
    fn typed_words_never_vanish_without_a_note(body in made_of(LIVE, 15), count in 1_usize..5, in_code: bool) {
        let words: Vec<String> = (0..count).map(|n| format!("<word{n}>")).collect();
        let (message, notes) = expanded(&format!("---\narguments: who why?\n---\n{body}"), words.clone(), in_code);
        for word in words {
            prop_assert!(message.contains(&word) || notes.iter().any(|note| note.contains(&word)), "{word} in {message:?}");
        }
    }
}
