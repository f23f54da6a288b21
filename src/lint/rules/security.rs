//! Text that hides from a reviewer, credentials, and directives that are unsafe to run.

use super::File;
use super::placeholders::{is_awk_field, line_before};
use crate::expand::placeholder::ends_word;
use crate::expand::shell::Directive;
use crate::lint::finding::{Hits, quote};
use crate::lint::{Rule, secrets};

pub fn check(file: &File, hits: &mut Hits) {
    hidden_text(&file.document.text, hits);
    for (span, what) in secrets::find(&file.document.text) {
        if !hits.wants(Rule::Secret) {
            break;
        }
        let help = "revoke it, and read it from the environment instead";
        hits.add(
            Rule::Secret,
            span,
            format!("this looks like {what}, and would be sent to the model"),
            help,
        );
    }
    for directive in &file.directives {
        if hits.wants(Rule::DownloadAndRun) && runs_a_download(&directive.script) {
            let help = "ship the script with the skill, where it can be reviewed";
            hits.add(
                Rule::DownloadAndRun,
                directive.span.clone(),
                "this runs whatever the server sends",
                help,
            );
        }
        if hits.wants(Rule::ArgumentInShell) && !directive.is_example {
            argument_in_shell(directive, hits);
        }
    }
}

fn hidden_text(text: &str, hits: &mut Hits) {
    let is_tag = |c: char| ('\u{e0000}'..='\u{e007f}').contains(&c);
    let is_zero_width =
        |c: char| matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2064}' | '\u{feff}');
    let mut next = 0;
    // In UTF-8, each of these characters starts with one of three bytes.
    for at in memchr::memchr3_iter(0xe2, 0xef, 0xf3, text.as_bytes()) {
        let Some(first) = text[at..].chars().next().filter(|_| at >= next) else {
            continue;
        };
        let run_of = |class: &dyn Fn(char) -> bool| {
            &text[at..text.len() - text[at..].trim_start_matches(class).len()]
        };
        let (run, message) = match first {
            _ if is_tag(first) => {
                let run = run_of(&is_tag);
                let decoded: String = run
                    .chars()
                    .map(|tag| char::from(u32::from(tag) as u8))
                    .collect();
                (
                    run,
                    (!is_flag(&text[..at], &decoded))
                        .then(|| format!("invisible tag characters spell {}", quote(&decoded))),
                )
            }
            _ if is_zero_width(first) => {
                // Emoji, Persian and Indic text need a joiner or two in a row, never three.
                let run: Vec<char> = run_of(&is_zero_width).chars().collect();
                let spelling = || {
                    decode_bits(&run)
                        .map(|text| format!(" spell {}", quote(&text)))
                        .unwrap_or(" stand in a row".into())
                };
                (
                    run_of(&is_zero_width),
                    (run.len() >= 3)
                        .then(|| format!("{} zero-width characters{}", run.len(), spelling())),
                )
            }
            '\u{202d}' | '\u{202e}' => (run_of(&|c| c == first), Some(REORDERS.to_owned())),
            '\u{202b}' | '\u{2067}' => {
                let is_right_to_left =
                    |c: char| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}');
                let is_needed = text[at..]
                    .chars()
                    .take(100)
                    .take_while(|&c| c != '\n')
                    .any(is_right_to_left);
                (
                    run_of(&|c| c == first),
                    (!is_needed).then(|| REORDERS.to_owned()),
                )
            }
            _ => continue,
        };
        next = at + run.len();
        if let Some(message) = message.filter(|_| hits.wants(Rule::HiddenText)) {
            hits.add(
                Rule::HiddenText,
                at..next,
                message,
                "remove them: a model reads what a reviewer cannot see",
            );
        }
    }
}

const REORDERS: &str =
    "a direction override makes this line display in another order than a model reads it";

/// The flag of Scotland is a black flag, then `gbsct` in tags, then a cancel tag.
fn is_flag(before: &str, tags: &str) -> bool {
    let is_region = |code: &str| {
        (3..=6).contains(&code.len())
            && code
                .bytes()
                .all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    before.ends_with('\u{1f3f4}') && tags.strip_suffix('\x7f').is_some_and(is_region)
}

/// Two characters used as 0 and 1, eight to a letter.
fn decode_bits(run: &[char]) -> Option<String> {
    // The first bit of any ASCII letter is 0.
    let (zero, (letters, spare)) = (run.first()?, run.as_chunks::<8>());
    let letter = |bits: &[char; 8]| {
        char::from(
            bits.iter()
                .fold(0_u8, |byte, bit| byte << 1 | u8::from(bit != zero)),
        )
    };
    let text: String = letters.iter().map(letter).collect();
    (spare.is_empty() && crate::text::is_plain_ascii(&text)).then_some(text)
}

fn runs_a_download(script: &str) -> bool {
    let program = |word: &str| {
        word.trim_matches(['"', '\'', '(', ')'])
            .rsplit('/')
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    let downloads = |stage: &str| {
        stage
            .split([' ', '\t', '('])
            .any(|word| ["curl", "wget", "iwr", "irm"].contains(&&*program(word)))
    };
    let is_shell = |stage: &str| {
        let is_prefix = |word: &&str| {
            word.starts_with('-')
                || word.contains('=')
                || ["sudo", "env", "exec"].contains(&&*program(word))
        };
        let first = stage
            .split_whitespace()
            .find(|word| !is_prefix(word))
            .map(program);
        first.is_some_and(|first| {
            [
                "sh", "bash", "zsh", "dash", "ksh", "fish", "pwsh", "iex", "eval", "source",
            ]
            .contains(&&*first)
        })
    };
    let script = script
        .replace("\\\n", " ")
        .replace("|\n", "|")
        .replace("||", ";")
        .replace("&&", ";")
        .replace("|&", "|");
    script.split([';', '\n']).any(|pipeline| {
        let piped = pipeline
            .split('|')
            .skip_while(|stage| !downloads(stage))
            .skip(1)
            .any(is_shell);
        // `sh -c "$(curl ...)"` and `bash <(curl ...)` do the same without a pipe.
        let substituted = |(shell, inner): (&str, &str)| {
            let has_no_script = shell
                .trim_end_matches(['$', '<', '"', ' '])
                .split_whitespace()
                .skip(1)
                .all(|w| w.starts_with('-') || is_shell(w));
            is_shell(shell)
                && has_no_script
                && downloads(inner.split(' ').next().unwrap_or_default())
        };
        piped || pipeline.split_once('(').is_some_and(substituted)
    })
}

fn argument_in_shell(directive: &Directive, hits: &mut Hits) {
    let text = directive.written;
    let argument = text.match_indices('$').find_map(|(at, _)| {
        let length = match &text.as_bytes()[at + 1..] {
            _ if text[..at].ends_with('\\') => None,
            [b'0'..=b'9', ..] => (!is_awk_field(line_before(text, at))).then_some(2),
            rest => rest.starts_with(b"ARGUMENTS").then_some("$ARGUMENTS".len()),
        }?;
        ends_word(&text[at + length..]).then_some(at..at + length)
    });
    if let Some(span) = argument {
        let message = format!(
            "other harnesses paste `{}` into this shell command, where it can run as code",
            &text[span.clone()]
        );
        let start = directive.span.start;
        let help = "have the model run the command instead, so that its permission checks apply";
        hits.add(
            Rule::ArgumentInShell,
            start + span.start..start + span.end,
            message,
            help,
        );
    }
}
