use std::path::Path;
use std::process::{Command, Stdio};

use proptest::prelude::*;

use super::policy::Gap;
use super::*;
use crate::document::Header;
use crate::expand::placeholder::{FolderVariables, quoting};
use crate::testing::{made_of, seeded};

fn variables() -> FolderVariables<'static> {
    FolderVariables {
        has_base_dir: true,
        own: Some(Path::new("/a*")),
        project: Path::new("/"),
        plugin: None,
    }
}

fn gap(allowed: &[&str], denied: &[&str], script: &str) -> Option<Gap> {
    let header = Header {
        allowed_tools: allowed.iter().map(|&rule| rule.to_owned()).collect(),
        disallowed_tools: denied.iter().map(|&rule| rule.to_owned()).collect(),
        ..Header::default()
    };
    ShellPolicy::new(&header, &[], &variables()).gap(script)
}

#[test]
fn a_folder_variable_is_live_under_any_quoting() {
    for (script, output) in [
        (
            r#"echo '{baseDir}/x' "it's ${CLAUDE_SKILL_DIR}""#,
            "/a*/x it's /a*\n",
        ),
        (r#"echo "$(echo '{baseDir}')" # it's"#, "/a*\n"),
        (
            "cat <<A; cat <<-'B'\nit's {baseDir}\nA\n'{baseDir}\n\tB\necho '{baseDir}'",
            "it's /a*\n'/a*\n/a*\n",
        ),
    ] {
        let live = quoting::with_live_variables(script, &variables());
        let run = Command::new("sh")
            .args(["-c", &live])
            .envs(variables().values())
            .output();
        assert_eq!(
            String::from_utf8(run.unwrap().stdout).unwrap(),
            output,
            "{live}"
        );
    }
}

#[test]
fn ordinary_scripts_are_covered() {
    let rules = [
        "Bash(git log:*)",
        "Bash(head *)",
        "Bash(echo:*)",
        "Bash(npm * --json)",
        "Bash(pwd)",
        "Bash({baseDir}/x:*)",
    ];
    for script in [
        "git log --oneline -5 | head",
        "git log 2>/dev/null || echo none",
        "git  log >/dev/null 2>&1 && echo \"a; $1 ${HOME:-x}\" # $(why)",
        "git log \\\n  -5 |\n head &>/dev/null",
        "npm ls --json; pwd 2> /dev/null",
        r"echo 'a|$(b)' \; \(",
        "${CLAUDE_SKILL_DIR}/x -v",
        "\"${CLAUDE_SKILL_DIR}/x\" $1",
    ] {
        assert_eq!(gap(&rules, &[], script), None, "{script}");
    }
    for script in [
        "git logs",
        "\"echo /../x\"",
        "pwd -P",
        "npm ls",
        "/abc/x",
        "timeout 1 pwd",
        "echo a >&2",
        "echo <x",
        "echo ${a@P}",
        "{ pwd; }",
        "echo 'a",
    ] {
        assert!(gap(&rules, &[], script).is_some(), "{script}");
    }
}

#[test]
fn the_suggested_rules_close_the_gap() {
    for script in [
        "git diff HEAD | wc -l",
        "'my tool' a:*",
        "echo $(date)",
        "./a*b --x",
        "[ -f a ]",
    ] {
        let rules = gap(&[], &[], script).unwrap().rules();
        assert_eq!(
            gap(
                &rules.iter().map(String::as_str).collect::<Vec<_>>(),
                &[],
                script
            ),
            None,
            "{script}"
        );
    }
}

#[test]
fn a_denial_beats_any_allowance_and_any_disguise() {
    for script in [
        "git push",
        "ls; 'git' pu\\sh -f",
        "echo $(git push)",
        "git $1",
        "$1 push",
        "git pus?",
    ] {
        assert!(
            matches!(
                gap(&["Bash"], &["Bash(git push:*)"], script),
                Some(Gap::Denied { .. })
            ),
            "{script}"
        );
    }
    assert_eq!(
        gap(&["Bash"], &["Bash(git push:*)", "Write"], "git log $1 *.rs"),
        None
    );
    assert!(gap(&["Bash"], &["Bash(rm"], "ls").is_some());
}

#[test]
fn only_expanded_variables_count_as_mentions() {
    let found = quoting::expanded_variables(r#"awk '{print $1}' "it's $2" \$3 ${who}x $@ $é # $4"#);
    assert_eq!(found, ["2", "who", "@", ""]);
}

/// `mark` is a shell function that leaves a file behind.
const ATTEMPTS: &[&str] = &[
    "echo ",
    "echo ",
    " ",
    " ",
    "a",
    "mark",
    " mark",
    "'",
    "'",
    "\"",
    "\"",
    "\\",
    "\\\n",
    "\n",
    "#",
    " #",
    ";",
    "&",
    "&&",
    "|",
    "||",
    "$",
    "$(",
    "(",
    ")",
    "`",
    "${",
    "}",
    "{",
    "$'",
    "$[",
    "]",
    "<(",
    ">",
    ">>",
    "<",
    "<<",
    "2>&1",
    ">/dev/null",
    "&>/dev/null",
    "$(mark)",
    "; mark",
    "'; mark; '",
    "\"; mark; \"",
    "${1@P}",
    "${a[$1]}",
    "${a:-",
    "$1",
    "\t",
    "=",
    "!",
];

proptest! {
    #![proptest_config(seeded(12_000))]

    #[test]
    fn nothing_accepted_for_echo_does_more(rest in made_of(ATTEMPTS, 8), shell in prop::sample::select(&["bash", "bash", "sh"][..])) {
        let script = format!("echo {rest}");
        if gap(&["Bash(echo:*)"], &[], &script).is_none() {
            let folder = tempfile::tempdir().unwrap();
            let whole = format!("mark() {{ : >marked; }}\n{script}");
            // Reading the output to its end waits for background jobs too.
            let mut command = Command::new(shell);
            command.args(["-c", &whole, "skills", "a[$(mark)]"]).current_dir(&folder).stdin(Stdio::null()).output().unwrap();
            prop_assert_eq!(folder.path().read_dir().unwrap().count(), 0, "{:?}", script);
        }
    }
}

/// Pieces of a command's arguments. In none of them does the shell expand `$ARGUMENTS` by itself.
const QUOTED: &[&str] = &[
    " ",
    " ",
    "x",
    "\\ ",
    "''",
    "\"it's\"",
    "'a b'",
    "$(echo y)",
    "--to=",
    "\nshow ",
    "; show ",
    " # it's\nshow ",
    "'$ARGUMENTS'",
    "'$ARGUMENTS'",
    "'$ARGUMENTS[0]'",
    "'print(\"$ARGUMENTS\")'",
    "' $ARGUMENTS'",
    "'$ARGUMENTS$ARGUMENTS'",
    "$'$ARGUMENTS'",
    " <<'END'\n$ARGUMENTS\nEND\nshow ",
    " <<-\"END\"\n\t$ARGUMENTS\n\tEND\nshow ",
    " <<'END'\nprint($ARGUMENTS)\nEND\nshow ",
    " <<\\END\n$ARGUMENTS\n END\nmore\nEND\nshow ",
    " <<<'$ARGUMENTS' ",
];
const TYPED: &[&str] = &[
    "a", " ", "\"", "'", "\\", "$(id)", "`id`", "*", ";", "\nEND\n", "$HOME",
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_quoted_word_reaches_a_program_only_whole(rest in made_of(QUOTED, 5), typed in made_of(TYPED, 5)) {
        // `show` prints each argument and then its input, each followed by a NUL.
        let script = format!("show() {{ printf '%s\\0' \"$@\" \"$(cat)\"; }}\nshow {rest}");
        let Ok(live) = with_live_arguments(&script) else {
            prop_assert_eq!(gap(&["Bash"], &[], &script), Some(Gap::ArgumentsInCode));
            return Ok(());
        };
        let word = format!("<<{typed}>>");
        let mut bash = Command::new("bash");
        bash.args(["-c", &live, "skills", &word]).env("ARGUMENTS", &word);
        let output = bash.stdin(Stdio::null()).output().unwrap();
        let output = String::from_utf8(output.stdout).unwrap();
        let received = Vec::from_iter(output.split('\0').filter(|it| it.contains("<<")));
        prop_assert!(received.iter().all(|it| *it == word), "{live:?} gave {received:?}");
        prop_assert!(!output.contains("ARGUMENTS"), "{live:?} gave {output:?}");
    }
}
