//! Answers requests. Nothing is kept between them but a task list that has no conversation to live in.

use std::sync::{Mutex, PoisonError};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams,
    GetPromptResponse, GetPromptResult, Implementation, ListPromptsResult, ListToolsResult,
    PaginatedRequestParams, Prompt, PromptArgument, PromptMessage, Role, ServerCapabilities,
    ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::Value;

use super::tools::{self, Call};
use crate::catalog::{Entry, Selection, Workspace};
use crate::conversation::{Change, Conversation, Tasks};
use crate::error::{Error, Result};
use crate::expand::{self, Request};
use crate::gate::{Activation, Gate};
use crate::harness::Kind;
use crate::prompt::{self, Block, Style};

type Answer<T> = std::result::Result<T, ErrorData>;
type Context = RequestContext<RoleServer>;

pub struct Server {
    workspace: Workspace,
    conversation: Option<Conversation>,
    /// `None` without `--tasks`.
    tasks: Option<Mutex<Tasks>>,
}

impl Server {
    pub fn new(workspace: Workspace, conversation: Option<Conversation>, tasks: bool) -> Self {
        Self {
            workspace,
            conversation,
            tasks: tasks.then(Mutex::default),
        }
    }

    /// What is in play before any file is touched.
    fn at_start(&self) -> Activation {
        Activation {
            no_gate: self.conversation.is_none(),
            ..Activation::default()
        }
    }

    fn load(&self, name: &str) -> Result<String> {
        let mut activation = self.at_start();
        if let Some(conversation) = &self.conversation {
            activation.recorded = conversation.read()?.activated;
        }
        let gate = Gate::open(&self.workspace, Selection::ForModel, &activation);
        Ok(prompt::load(&self.workspace, &gate, name)?.wrapped())
    }

    fn change(&self, in_memory: &Mutex<Tasks>, change: &Change) -> Result<String> {
        if let Some(conversation) = &self.conversation {
            return Ok(conversation.change_tasks(change)?.state.tasks.to_string());
        }
        let mut tasks = in_memory.lock().unwrap_or_else(PoisonError::into_inner);
        tasks.apply(change).map(|()| tasks.to_string())
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(
            ServerCapabilities::builder()
                .enable_prompts()
                .enable_tools()
                .build(),
        )
        .with_server_info(Implementation::new("skills", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Answer<ListToolsResult> {
        let gate = Gate::open(&self.workspace, Selection::ForModel, &self.at_start());
        let is_useful = gate.catalog.loaded().any(|entry| gate.is_for_model(entry));
        let skill =
            is_useful.then(|| tools::skill(&Block::of(gate.advertised(), &Style::default()).text));
        Ok(ListToolsResult::with_all_items(
            skill
                .into_iter()
                .chain(self.tasks.iter().flat_map(|_| tools::tasks()))
                .collect(),
        ))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: Context,
    ) -> Answer<CallToolResponse> {
        let outcome = match (
            Call::parse(&request.name, &request.arguments.unwrap_or_default()),
            &self.tasks,
        ) {
            (Some(Call::Skill(name)), _) => name.and_then(|name| self.load(&name)),
            (Some(Call::Task(change)), Some(tasks)) => {
                change.and_then(|change| self.change(tasks, &change))
            }
            _ => {
                return Err(ErrorData::invalid_params(
                    format!("no tool is named `{}`", request.name),
                    None,
                ));
            }
        };
        Ok(match outcome {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(format!(
                "Error: {}",
                in_full(&error)
            ))]),
        }
        .into())
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Answer<ListPromptsResult> {
        let prompt = |command: &Entry| {
            let hint = command
                .header
                .argument_hint
                .as_deref()
                .unwrap_or("What would be typed after the command's name");
            let argument = PromptArgument::new("arguments")
                .with_description(hint)
                .with_required(false);
            Prompt::new(&command.name, command.description(), Some(vec![argument]))
        };
        Ok(ListPromptsResult::with_all_items(
            Gate::open(
                &self.workspace,
                Selection::Kind(Kind::Command),
                &self.at_start(),
            )
            .in_play()
            .map(prompt)
            .collect(),
        ))
    }

    async fn get_prompt(
        &self,
        asked: GetPromptRequestParams,
        _: Context,
    ) -> Answer<GetPromptResponse> {
        let words = asked
            .arguments
            .iter()
            .flatten()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| match value {
                _ if key != "arguments" => Err(ErrorData::invalid_params(
                    format!("a prompt takes only `arguments`, not `{key}`"),
                    None,
                )),
                Value::String(text) => Ok(text.clone()),
                other => Ok(other.to_string()),
            });
        let request = Request {
            words: words.collect::<Answer<_>>()?,
            name: asked.name,
            kind: Some(Kind::Command),
            ..Request::default()
        };
        let gate = Gate::open(&self.workspace, request.selection(), &self.at_start());
        let expansion = expand::expand(&self.workspace, &gate, &request)
            .map_err(|error| ErrorData::invalid_params(in_full(&error), None))?;
        let mut result =
            GetPromptResult::new(vec![PromptMessage::new_text(Role::User, expansion.message)]);
        // A client has no standard error to show, and a note may name words that were left out.
        result.description = Some(expansion.notes.join("; ")).filter(|notes| !notes.is_empty());
        Ok(result.into())
    }
}

fn in_full(error: &Error) -> String {
    match error {
        // The usual hint names a subcommand, which a model cannot run and which shows gated skills.
        Error::UnknownName { near, .. } if near.is_empty() => error.to_string(),
        _ => [error.to_string()]
            .into_iter()
            .chain(error.help())
            .collect::<Vec<_>>()
            .join("\n"),
    }
}
