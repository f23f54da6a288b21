use proptest::prelude::*;

use super::segments::{SegmentKind, Segments, script};
use super::*;
use crate::testing::{made_of, project, seeded};

fn read(yaml: &str) -> Document {
    Document::parse(format!("---\n{yaml}\n---\nBody.\n")).unwrap()
}

fn limit(yaml: &str) -> Limit {
    Document::parse(format!("---\n{yaml}\n---\n")).unwrap_err()
}

#[test]
fn an_indented_key_is_never_swallowed() {
    for (yaml, description) in [
        ("description: Looks.\n disallowed-tools: Write", "Looks."),
        (
            "description: \"Looks.\"\n\tDisallowed_Tools: Write",
            "Looks.",
        ),
        (
            "description: Looks\n  disallowed-tools:\n  - Write\n  twice.",
            "Looks twice.",
        ),
        (
            "description: >\n    Looks.\n  disallowed-tools: [Write]",
            "Looks.",
        ),
        (
            "description: Looks.\n model: a\n   disallowed-tools: Write",
            "Looks.",
        ),
        (
            "description: Looks.\npaths:\n  - a\n  disallowed-tools: Write",
            "Looks.",
        ),
    ] {
        let document = read(yaml);
        assert_eq!(*document.header.disallowed_tools, ["Write"], "{yaml}");
        assert_eq!(document.header.description.as_deref(), Some(description));
        assert!(
            document
                .faults
                .iter()
                .all(|fault| matches!(fault, YamlError::IndentedKey { .. })),
            "{yaml}"
        );
    }
}

#[test]
fn an_indented_key_is_text_where_it_cannot_be_meant() {
    let header = read("description: Sets\n  name: it\nname: top").header;
    assert_eq!(header.name.as_deref(), Some("top"));
    assert_eq!(header.description.as_deref(), Some("Sets name: it"));
    assert_eq!(read("metadata:\n  model: a\n  b: c: d").header.model, None);
}

#[test]
fn json_escapes_mean_what_json_means() {
    let document = read(r#"{"name": "\ud83c\udf31 \\ud83c", "description": "\uD83C\uDF33"}"#);
    assert_eq!(document.faults, []);
    assert_eq!(document.header.name.as_deref(), Some(r"🌱 \ud83c"));
    assert_eq!(document.header.description.as_deref(), Some("🌳"));
}

#[test]
fn a_toml_prompt_is_placed_where_it_was_written() {
    let file = "prompt = \"\"\"\n\\u00e9\\t\\\"a \\\n   b\\nend\"\"\"\ndescription = 'It.'\n";
    let document = Document::parse_as(Format::Toml, file).unwrap();
    assert_eq!(document.body(), "é\t\"a b\nend");
    assert_eq!(document.header.description.as_deref(), Some("It."));
    for word in ["a ", "b", "end", "'It.'"] {
        let at = document.text.find(word).unwrap();
        assert_eq!(
            document.saved_span(&(at..at)).start,
            file.find(word).unwrap(),
            "{word}"
        );
    }
}

#[test]
fn braced_shell_commands_end_at_their_own_brace() {
    let body = "!{a `b` !{c}} !`d` `!{e}` !{open";
    let segments = Segments::with_braced_shell_commands(body);
    let scripts: Vec<_> = segments
        .shell_commands()
        .map(|span| script(body, span))
        .collect();
    assert_eq!(scripts, ["a `b` !{c}"]);
    assert_eq!(&body[segments.examples[0].clone()], "!{e}");
}

#[test]
fn keys_that_are_valid_alone_may_be_invalid_together() {
    for yaml in ["name: a\n...\ndescription: b", " name: a\ndescription: b"] {
        let document = read(yaml);
        assert!(
            matches!(document.faults[..], [YamlError::Invalid { .. }]),
            "{yaml}"
        );
        assert_eq!(document.header.description.as_deref(), Some("b"));
    }
    assert_eq!(read("name: a\n...").faults, []);
}

#[test]
fn descriptions_mean_what_was_written() {
    for (yaml, meant) in [
        (
            "description: Use when: x # all of it",
            "Use when: x # all of it",
        ),
        (
            "description: Use when: x\n  and y\n# a comment\nname: a",
            "Use when: x and y",
        ),
        (
            "description: wrapped with\nno indent\nname: a",
            "wrapped with no indent",
        ),
        ("description: \"Quoted\" and more", "\"Quoted\" and more"),
        ("description: !important thing", "!important thing"),
        ("description:no blank", "no blank"),
        ("description: 1.10", "1.10"),
        ("description: 0x1F", "0x1F"),
        ("description: [a, b] # why", "[a, b]"),
        ("description: plain # comment", "plain"),
        ("description: >\n\tfolded\n\ttabs", "folded tabs"),
        (
            "description: |\n  # not a comment\n  b",
            "# not a comment\nb",
        ),
        ("description: \"runs\non: here\"", "runs on: here"),
        ("{description: flow, name: a}", "flow"),
        ("  description: indented\n  name: a", "indented"),
        ("a: &it shared\ndescription: *it\nbroken: [", "shared"),
        ("description: first\nDESCRIPTION: last", "last"),
        ("\"description\" : quoted key", "quoted key"),
        ("description: kept\ndescription\": another key", "kept"),
    ] {
        assert_eq!(
            read(yaml).header.description.as_deref(),
            Some(meant),
            "{yaml}"
        );
    }
}

#[test]
fn a_stray_line_does_not_join_a_name() {
    let document = read("name: tidy\nstray words\ndescription: x");
    assert_eq!(document.header.name.as_deref(), Some("tidy"));
    assert!(matches!(document.faults[..], [YamlError::Invalid { .. }]));
}

#[test]
fn lists_survive_their_faults() {
    for (yaml, meant) in [
        (
            "paths: [*.rb, '*.py', *.{c,h}]",
            &["*.rb", "*.py", "*.{c,h}"][..],
        ),
        (
            "paths:\n  - **/*.rb\n  - \"*.py\" # why",
            &["**/*.rb", "*.py"],
        ),
        ("paths: \"*.rb\", \"*.py\"", &["*.rb", "*.py"]),
        ("paths: [ab]*.[ch]", &["[ab]*.[ch]"]),
        ("paths: \"*.rb", &[]),
        ("paths: true", &[]),
    ] {
        assert_eq!(*read(yaml).header.paths, *meant, "{yaml}");
    }
    let header = read("allowed-tools: Bash(git add:*, x) Read,Grep\narguments: a b? 3x").header;
    assert_eq!(
        *header.allowed_tools,
        ["Bash(git add:*, x)", "Read", "Grep"]
    );
    assert_eq!(
        header
            .arguments
            .iter()
            .map(|a| (&*a.name, a.required))
            .collect::<Vec<_>>(),
        [("a", true), ("b", false)]
    );
    assert_eq!(
        read("arguments: [a, b?]\nallowed-tools: [Bash(ls:*)]").faults,
        []
    );
}

#[test]
fn each_limit_holds_from_both_sides() {
    let nested = |depth: usize| format!("a: {}{}", "[".repeat(depth), "]".repeat(depth));
    assert_eq!(read(&nested(63)).faults, []);
    assert_eq!(limit(&nested(64)), Limit::Depth);
    assert_eq!(
        limit(&format!("a: {}", "[\"]\", ".repeat(30_000))),
        Limit::Depth
    );

    let aliased = |copies: usize| {
        format!(
            "a: &a [{}]\nb: [{}]",
            "x,".repeat(999),
            "*a,".repeat(copies)
        )
    };
    assert_eq!(read(&aliased(98)).faults, []);
    assert_eq!(limit(&aliased(100)), Limit::Nodes);
    assert_eq!(
        limit(&format!(
            "a: &a {}\nb: [{}]",
            "x".repeat(100_000),
            "*a,".repeat(1000)
        )),
        Limit::Nodes
    );

    let digits = "{0,1,2,3,4,5,6,7,8,9}".repeat(3);
    assert_eq!(read(&format!("paths: x{digits}")).header.paths.len(), 1);
    assert_eq!(limit(&format!("paths: x{digits}, y")), Limit::Patterns);
    let long = |bytes: usize| format!("paths: {}{digits}", "x".repeat(bytes));
    assert_eq!(read(&long(259)).faults, []);
    assert_eq!(limit(&long(260)), Limit::Patterns);

    let sized = |bytes: usize| format!("a: {}", "x".repeat(bytes - "a: \n".len()));
    assert_eq!(read(&sized(MAX_FRONTMATTER)).faults, []);
    assert_eq!(limit(&sized(MAX_FRONTMATTER + 1)), Limit::Frontmatter);
}

fn pieces(body: &str) -> Vec<(SegmentKind, &str)> {
    let segments = Segments::of(body)
        .all
        .into_iter()
        .filter(|segment| segment.kind != SegmentKind::Prose);
    segments
        .map(|segment| (segment.kind, &body[segment.span]))
        .collect()
}

#[test]
fn fences_open_and_close_as_documented() {
    for (body, code) in [
        ("- ```\n  a\n  ```\nb", "```\n  a\n  ```"),
        ("> ~~~\n> a\n> ~~~~\nb", "~~~\n> a\n> ~~~~"),
        ("```\n    ```\n``` x\n```\nb", "```\n    ```\n``` x\n```"),
        ("```a``` b", "```a```"),
        ("a ` b ``c`` d", "``c``"),
    ] {
        assert_eq!(pieces(body), [(SegmentKind::Code, code)], "{body}");
    }
    assert_eq!(pieces("    indented, a ~~~ and a ```\n`across\nlines`"), []);
}

#[test]
fn shell_commands_are_told_from_exclamations() {
    assert_eq!(
        pieces("a !`b` c!`d`"),
        [
            (SegmentKind::ShellCommand, "!`b`"),
            (SegmentKind::Code, "`d`")
        ]
    );
    assert_eq!(
        Segments::of("`` !`a` ``\n````\n!`b` `not !` `c`\n```!\n````")
            .examples
            .len(),
        3
    );
    let quoted = "> ```!\n> echo a\n>   echo b\n> ```";
    assert_eq!(
        script(
            quoted,
            Segments::of(quoted).shell_commands().next().unwrap()
        ),
        "echo a\n  echo b"
    );
}

const BODY: &[&str] = &[
    "`", "``", "```", "~~~", "!", "\n", " ", "\t", "> ", "- ", "a", "é", "$1", "\\",
];

const SIMPLE: &[&str] = &[
    "- ", "- a", "k: ", "k: b", "a", "é", " ", "#", "'q'", "true", "1.0", "0.1.2", "[a]", "]", ":",
];

const SCALAR: &[&str] = &[
    "0", "1", "25", ".", "-", "+", "_", "e", "x", "b", ":", " ", ",", "/", "<", "(", "'", "''",
    "\"", "\\\"", "\\", "\n  ",
];

const YAML: &[&str] = &[
    "name",
    "description",
    "paths",
    "metadata",
    ": ",
    ":",
    "\n",
    "\n  ",
    "\n\t",
    "- ",
    "[",
    "]",
    "{",
    "}",
    ",",
    "\"",
    "'",
    " #",
    "&a ",
    "*a",
    "|",
    ">",
    "!",
    "a b",
    "é",
    "1.10",
    "true",
    "null",
    "\u{85}",
    "\\",
    "?",
    " ",
    "---\n",
];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn segments_rejoin_to_the_body(body in made_of(BODY, 30)) {
        let segments = Segments::of(&body);
        let joined: String = segments.all.iter().map(|segment| &body[segment.span.clone()]).collect();
        prop_assert_eq!(&joined, &body);
        for span in segments.shell_commands().chain(&segments.examples) {
            prop_assert!(script(&body, span).len() < span.len());
        }
    }

    #[test]
    fn no_bytes_panic_the_reader(
        start in prop::sample::select(vec![&b""[..], b"---\n", b"\xff\xfe", b"\xef\xbb\xbf---\r"]),
        yaml in made_of(YAML, 25),
        noise in prop::collection::vec(any::<u8>(), 0..6),
    ) {
        let document = Document::parse([start, yaml.as_bytes(), &noise, b"\n---\nBody"].concat()).unwrap();
        prop_assert!(document.text.get(document.body_span()).is_some());
        for field in &document.fields {
            prop_assert!(document.text.get(field.key_span.clone()).is_some() && document.text.get(field.value_span.clone()).is_some());
        }
    }

    #[test]
    fn the_shortcut_agrees_with_the_library(
        first in prop::sample::select(&["", "", " |", " |-", " >", " >-", " [a, ", " ['a',1.2.3]", " a"][..]),
        lines in prop::collection::vec((prop::sample::select(&["  ", "  ", "  ", "   ", ""][..]), made_of(SIMPLE, 3)), 0..3),
    ) {
        let below: String = lines.iter().map(|(indent, line)| format!("\n{indent}{line}")).collect();
        let written = format!("{first}{below}\n");
        if let Some(value) = simple::value_of_pair(&format!("k:{written}")) {
            let parsed = yaml::Parser::default().parse(&format!("k:{written}")).unwrap().ok();
            prop_assert_eq!(parsed, Some(Node::Map(vec![(Node::text("k"), value)])));
        }
    }

    #[test]
    fn the_shortcut_reads_a_scalar_as_the_library_does(
        (before, after) in prop::sample::select(&[("", ""), ("", ""), ("'", "'"), ("\"", "\""), ("[", "]")][..]),
        inner in made_of(SCALAR, 5),
    ) {
        let written = format!("k: {before}{inner}{after}\n");
        if let Some(value) = simple::value_of_pair(&written) {
            let parsed = yaml::Parser::default().parse(&written).unwrap().ok();
            prop_assert_eq!(parsed, Some(Node::Map(vec![(Node::text("k"), value)])));
        }
    }

    /// Reading key by key must not change what valid YAML means.
    #[test]
    fn valid_yaml_means_what_the_library_says(first in made_of(&YAML[4..28], 6), second in made_of(&YAML[4..28], 6)) {
        let yaml = format!("name: {first}\ndescription: {second}");
        let document = read(&yaml);
        if let Ok(Node::Map(pairs)) = yaml::Parser::default().parse(document.yaml()).unwrap() {
            let values: Vec<Node> = document.fields.into_iter().map(|field| field.value).collect();
            prop_assert_eq!(values, pairs.into_iter().map(|(_, value)| value).collect::<Vec<_>>());
        } else {
            prop_assert!(!document.faults.is_empty());
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_header_read_alone_is_the_same(length in 960_usize..1030, start in made_of(&["\u{feff}", "\n", "<!-- a -->\n"], 2), end in made_of(&["\r\n"], 1)) {
        let text = format!("{start}---\ndescription: {}\n----\n---\n{}", "é".repeat(length / 2) + &"x".repeat(length % 2), "語".repeat(2000));
        let (_folder, workspace) = project(&[("a.md", if end.is_empty() { text } else { text.replace('\n', &end) })]);
        let open = |extent: Option<&dyn Fn(&Document) -> bool>| Document::read(&workspace.root.join("a.md"), None, Format::Markdown, extent).unwrap();
        prop_assert_eq!(open(Some(&|_| false)).header, open(None).header);
        prop_assert!(open(Some(&|_| false)).text.len() < open(None).text.len());
    }
}
