//! Writes a command's body for one harness. The typed words land where the author put them, and no
//! other text would be run or replaced.

use super::command::SourceCommand;
use super::parts::BodyPart;
use super::template::Template;
use crate::document::InlineShell;
use crate::expand::placeholder::{
    BRACED_ARGUMENTS, Slot, expanded_variables, with_braced_arguments,
};
use crate::harness::{Dialect, Syntax, Tail};
use crate::sync::not_synced::{NotSynced, check_inline_shell};
use crate::util::clip;

/// `expand` puts two blank lines here, of which a formatter would remove one.
const TAIL: &str = "\n\nARGUMENTS: ";
const LEGEND: &str = "\n\n(The placeholders above stand for the words typed with this command.)";

/// A word that nobody types. It keeps opencode's highest real positional from taking all the rest.
const FAR_WORD: Slot = Slot::Word(998);

pub fn write(command: &SourceCommand, dialect: Dialect) -> Result<String, NotSynced> {
    let syntax = dialect.syntax;
    check_inline_shell(InlineShell::in_body(command.document), dialect)?;
    let mut template = Template::default();
    for part in &command.parts {
        match part {
            BodyPart::Text(text) => template.add_text(&command.fill_folders(text, syntax)),
            BodyPart::ShellForm(written) => {
                return Err(NotSynced::new(
                    format!(
                        "that harness has no placeholder for `{}`",
                        clip(written, 40)
                    ),
                    "use `$1` or `$ARGUMENTS`",
                )
                .about(written));
            }
            BodyPart::Arguments if syntax == Syntax::Verbatim => template.add_text("$ARGUMENTS"),
            BodyPart::Arguments => template.add_slot(Slot::Raw),
            BodyPart::Word { written, .. } if !has_positionals(syntax) => {
                template.add_text(written)
            }
            BodyPart::Word { index, .. } => template.add_slot(Slot::Word(*index)),
            BodyPart::ShellCommand { script, written } if syntax == Syntax::Braces => {
                add_braced_shell_command(&mut template, script, command)
                    .map_err(|why| why.about(written))?
            }
            BodyPart::ShellCommand { script, written } => {
                check_takes_no_input(script, command).map_err(|why| why.about(written))?;
                template.add_text(written);
            }
        }
    }
    add_ending(&mut template, command, dialect);
    let body = template.spell(syntax)?;
    check_nothing_else_is_alive(&body, command, syntax)?;
    Ok(body)
}

pub fn has_positionals(syntax: Syntax) -> bool {
    !matches!(syntax, Syntax::Braces | Syntax::Verbatim)
}

/// Adds what is needed for every typed word to arrive, and for the model to know what it is.
fn add_ending(template: &mut Template, command: &SourceCommand, dialect: Dialect) {
    let takes_all = template.has(Slot::Raw);
    let drops_the_rest = matches!(dialect.tail, Tail::Dropped) && !takes_all;
    match (dialect.syntax, command.last_word()) {
        (Syntax::Verbatim, last)
            if last.is_some() || command.parts.contains(&BodyPart::Arguments) =>
        {
            template.add_text(LEGEND)
        }
        (Syntax::GreedyLast, Some(_)) if takes_all => template.add_slot(FAR_WORD),
        (Syntax::Braces, Some(_)) => {
            // No formatter changes the text of a TOML string.
            template.add_text("\n");
            add_tail(template);
        }
        (_, None) if drops_the_rest => add_tail(template),
        (_, Some(last)) if drops_the_rest => {
            template.add_text("\n\n");
            template.add_slot(Slot::Words {
                from: last.saturating_add(1),
                to: usize::MAX,
            });
        }
        _ => {}
    }
}

fn add_tail(template: &mut Template) {
    template.add_text(TAIL);
    template.add_slot(Slot::Raw);
}

fn add_braced_shell_command(
    template: &mut Template,
    script: &str,
    command: &SourceCommand,
) -> Result<(), NotSynced> {
    let braced = match with_braced_arguments(script) {
        Some(braced) if !script.contains(BRACED_ARGUMENTS) => braced,
        _ => return Err(takes_input()),
    };
    check_takes_no_input(&braced, command)?;
    if !has_balanced_braces(&braced) {
        let cause = "a brace in its inline shell command would end that too early, or never";
        return Err(NotSynced::new(cause, "move the command into a script"));
    }
    template.add_text("!{");
    for (index, text) in braced.split(BRACED_ARGUMENTS).enumerate() {
        if index > 0 {
            template.add_slot(Slot::Raw);
        }
        template.add_text(text);
    }
    template.add_text("}");
    Ok(())
}

/// Fails if `script` takes typed words. We pass them as data, but another harness would paste them
/// into the script or leave them out.
fn check_takes_no_input(script: &str, command: &SourceCommand) -> Result<(), NotSynced> {
    let declared = &command.document.header.arguments;
    let is_argument = |name: &&str| {
        let is_positional = name.starts_with(|c: char| c.is_ascii_digit() || "@*".contains(c));
        is_positional || declared.iter().any(|argument| argument.name == *name)
    };
    if script.contains("ARGUMENTS") || expanded_variables(script).iter().any(is_argument) {
        return Err(takes_input());
    }
    if command.variables.mentions(script).next().is_some() {
        let cause = "a folder variable in its inline shell command would not be set";
        return Err(NotSynced::new(
            cause,
            "write the path from the project root",
        ));
    }
    Ok(())
}

fn takes_input() -> NotSynced {
    let cause = "its inline shell command takes typed words, which cannot be passed safely there";
    NotSynced::new(cause, "ask the model to run that command instead")
}

fn has_balanced_braces(script: &str) -> bool {
    let mut depth = 0_usize;
    for byte in script.bytes() {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 0 => return false,
            b'}' => depth -= 1,
            _ => {}
        }
    }
    depth == 0
}

/// Fails if `body` has other text that the harness would run or replace. None of it can be escaped.
fn check_nothing_else_is_alive(
    body: &str,
    command: &SourceCommand,
    syntax: Syntax,
) -> Result<(), NotSynced> {
    let is_shell_command = |part: &&BodyPart| matches!(part, BodyPart::ShellCommand { .. });
    let shell_commands = command.parts.iter().filter(is_shell_command).count();
    let (text, effect) = match syntax {
        Syntax::Braces if body.matches("!{").count() > shell_commands => {
            ("!{", "start a shell command")
        }
        Syntax::Braces if body.contains("@{") => ("@{", "pull in a file"),
        Syntax::GreedyLast if body.contains("$0") => ("$0", "become a placeholder"),
        _ => return Ok(()),
    };
    Err(NotSynced::new(
        format!("the text `{text}` would {effect}"),
        "reword that line",
    )
    .about(text))
}
