//! The files around a converted body: their names, their frontmatter, and the mark that they are ours.

use serde::Serialize;

use super::command::SourceCommand;
use crate::catalog::MARK;
use crate::document::{Format, Key};
use crate::harness::{Harness, PolicyFile, WrittenAs};
use crate::sync::not_synced::NotSynced;
use crate::util::{clip, collapse, json, printable, xml};

const MAX_NAME: usize = 64;
/// Well within the standard's 1,024, however a harness counts.
const MAX_DESCRIPTION: usize = 500;

fn mark(command: &SourceCommand) -> String {
    // Claude Code ends the frontmatter at any three dashes.
    let source = printable(&command.source).replace("---", "- - -");
    format!("{MARK}{source}; edit that file, not this one.\n")
}

/// Where the command goes in a folder that contains `format`.
pub fn command_path(command: &SourceCommand, harness: &Harness, format: Format) -> String {
    let separator = match harness.commands.separator {
        Some(_) => "/",
        None => "-",
    };
    let steps = command.name.split(':').map(|step| step.trim_matches('.'));
    let steps: Vec<&str> = steps.filter(|step| !step.is_empty()).collect();
    steps.join(separator) + format.suffix()
}

/// The command's name within the standard's rules for a skill's.
pub fn skill_name(command: &SourceCommand) -> String {
    let lower = command.name.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(MAX_NAME).collect();
    name.trim_end_matches('-').to_owned()
}

pub fn toml(command: &SourceCommand, body: &str) -> Result<String, NotSynced> {
    #[derive(Serialize)]
    struct Table<'a> {
        description: Option<String>,
        prompt: &'a str,
    }
    let description = command.document.header.description.as_deref();
    let table = Table {
        description: description.map(|text| xml::one_line(text).into_owned()),
        prompt: body,
    };
    let text =
        toml::to_string(&table).map_err(|error| NotSynced::new(error.to_string(), "reword it"))?;
    // Gemini CLI's parser takes no quote just before the closing three.
    if text.ends_with("\"\"\"\"\n") || text.ends_with("''''\n") {
        return toml(command, &format!("{body}\n"));
    }
    Ok(mark(command) + &text)
}

pub fn markdown(command: &SourceCommand, harness: &Harness, body: &str) -> String {
    let header = &command.document.header;
    let is_skill = harness.commands.written_as == WrittenAs::ManualSkill;
    let mut yaml = Yaml(mark(command));
    if is_skill {
        yaml.text(Key::Name, &skill_name(command));
        let description = collapse(header.description.as_deref().unwrap_or(&command.name));
        yaml.text(Key::Description, &clip(&description, MAX_DESCRIPTION));
    } else if let Some(description) = &header.description {
        yaml.text(Key::Description, description);
    }
    for (key, value) in [
        (Key::ArgumentHint, &header.argument_hint),
        (Key::Model, &header.model),
        (Key::Context, &header.context),
    ] {
        if let Some(value) = value
            && harness.uses.contains(key)
        {
            yaml.text(key, value);
        }
    }
    for (key, rules) in [
        (Key::AllowedTools, &header.allowed_tools),
        (Key::DisallowedTools, &header.disallowed_tools),
    ] {
        if !rules.is_empty() && (harness.uses.contains(key) || harness.honours.contains(key)) {
            yaml.list(key, rules);
        }
    }
    // A command is for a person to invoke, so no model is to be told of it.
    if is_skill || harness.commands.advertised {
        yaml.0 += &format!("{}: true\n", Key::DisableModelInvocation.spelling());
    }
    // Formatters put one blank line between the frontmatter and a body.
    match body.trim_start_matches('\n') {
        "" => format!("---\n{}---\n", yaml.0),
        body => format!("---\n{}---\n\n{body}\n", yaml.0),
    }
}

pub fn policy_file(command: &SourceCommand, file: &PolicyFile) -> String {
    mark(command) + file.manual
}

/// A frontmatter in which all text is quoted. A YAML writer would leave `2024-01-01` bare, and
/// opencode would take that for a date and reject its whole configuration.
struct Yaml(String);

impl Yaml {
    fn text(&mut self, key: Key, value: &str) {
        self.0 += &format!("{key}: {}\n", quoted(value));
    }

    fn list(&mut self, key: Key, items: &[String]) {
        self.0 += &format!("{key}:\n");
        for item in items {
            self.0 += &format!("  - {}\n", quoted(item));
        }
    }
}

/// `text` in the quotes that Prettier would choose: single ones if that saves every escape.
fn quoted(text: &str) -> String {
    let text = xml::one_line(text);
    let json = json::yaml_scalar(&(*text).into());
    if text.contains('"') && json.matches('\\').count() == text.matches('"').count() {
        return format!("'{}'", text.replace('\'', "''"));
    }
    json
}
