//! Commands as prompts.

use std::collections::HashSet;

use rmcp::ErrorData;
use rmcp::model::{GetPromptResult, JsonObject, Prompt, PromptArgument, PromptMessage, Role};
use serde_json::Value;

use super::client::Client;
use super::session::Session;
use super::tools::in_full;
use crate::catalog::{Entry, Selection};
use crate::document::Kind;
use crate::error::Error;
use crate::expand::{self, ExpandRequest, Refusal};
use crate::gate::{Asker, Gate};
use crate::harness::OPENCODE;
use crate::sync::converted_body;
use crate::util::Remark;

pub fn list(session: &Session, client: Client) -> Vec<Prompt> {
    let gate = session.gate_at_start(Selection::Kind(Kind::Command));
    let mut names = HashSet::new();
    let mut prompts = Vec::new();
    for command in gate.active() {
        let why_not = if client == Client::Opencode {
            template_for_opencode(command).err()
        } else {
            None
        };
        match why_not.or_else(|| {
            (!names.insert(prompt_name(command))).then(|| "another has its name".to_owned())
        }) {
            Some(why) => (session.tell)(Remark::note(format!(
                "`{}` is not offered as a prompt, since {why}",
                command.name
            ))),
            None => prompts.push(prompt(command, client)),
        }
    }
    prompts
}

/// The command's name as a prompt. Claude Code leaves out a prompt whose name has a space.
fn prompt_name(command: &Entry) -> String {
    command.name.replace(char::is_whitespace, "-")
}

/// The body that `sync` would write, since opencode fills it in and runs any inline shell in it.
fn template_for_opencode(command: &Entry) -> Result<String, String> {
    if let Some(refusal) = Refusal::of_listed(command) {
        return Err(format!("it has {}", refusal.cause()));
    }
    converted_body(command, &OPENCODE)
}

fn prompt(command: &Entry, client: Client) -> Prompt {
    let hint = command.header.argument_hint.as_deref();
    let hint = hint.unwrap_or("What would be typed after the command's name");
    let first = PromptArgument::new("arguments")
        .with_description(hint)
        .with_required(client == Client::Gemini);
    let others = argument_names(client).skip(1).map(PromptArgument::new);
    let arguments = [first].into_iter().chain(others).collect();
    Prompt::new(prompt_name(command), command.description(), Some(arguments))
}

/// `arguments` takes all that was typed. The others are for a client that deals out a word to each.
fn argument_names(client: Client) -> impl Iterator<Item = String> {
    let others = (2..=client.prompt_arguments()).map(|place| format!("word{place}"));
    ["arguments".to_owned()].into_iter().chain(others)
}

pub fn get(
    session: &Session,
    name: String,
    arguments: JsonObject,
    client: Client,
) -> Result<GetPromptResult, ErrorData> {
    let invalid = |why: String| ErrorData::invalid_params(why, None);
    let gate = session.gate_at_start(Selection::Kind(Kind::Command));
    let command = gate.active().find(|it| prompt_name(it) == name);
    if client == Client::Opencode
        && let Some(command) = command
    {
        let template = template_for_opencode(command).map_err(invalid)?;
        return Ok(GetPromptResult::new(vec![PromptMessage::new_text(
            Role::User,
            template,
        )]));
    }
    let request = ExpandRequest {
        name: command.map_or(name, |it| it.name.clone()),
        words: typed_words(arguments, client).map_err(invalid)?,
        kind: Some(Kind::Command),
        ..ExpandRequest::default()
    };
    let expansion = expand::expand(&session.workspace, &gate, &request)
        .map_err(|error| invalid(why_not(&error, &gate, &request)))?;

    let mut message = expansion.message;
    // No client shows a model the description, and Gemini CLI uses only the first message.
    if let Some(words) = expansion.left_out {
        message += &format!("\n\nAlso typed: {words}");
    }
    let mut result = GetPromptResult::new(vec![PromptMessage::new_text(Role::User, message)]);
    result.description = Some(expansion.notes.join("; ")).filter(|notes| !notes.is_empty());
    Ok(result)
}

fn typed_words(mut arguments: JsonObject, client: Client) -> Result<Vec<String>, String> {
    let mut words = Vec::new();
    let mut is_last_filled = false;
    for name in argument_names(client) {
        let word = match arguments.remove(&name) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text,
            Some(other) => other.to_string(),
        };
        is_last_filled = !word.is_empty();
        if is_last_filled {
            words.push(word);
        }
    }
    if let Some((unknown, _)) = arguments.iter().find(|(_, value)| !value.is_null()) {
        return Err(format!(
            "a prompt takes its text as `arguments`, not as `{unknown}`"
        ));
    }
    if is_last_filled && client.prompt_arguments() > 1 {
        let most = client.prompt_arguments();
        return Err(format!(
            "this client passes on no more than {most} words, so some may be missing; put the text in quotes and send it again"
        ));
    }
    Ok(words)
}

/// A refusal's usual help names options that the server does not have.
fn why_not(error: &Error, gate: &Gate, request: &ExpandRequest) -> String {
    if matches!(error, Error::Refused { .. })
        && let Ok(command) = gate.find(request.bare_name(), Asker::Person)
        && let Some(refusal) = Refusal::of_listed(command)
    {
        let cause = refusal.cause();
        return format!(
            "{error}: it has {cause}, and this server runs nothing and cannot restrict tools"
        );
    }
    in_full(error)
}
