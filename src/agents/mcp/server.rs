//! Hands each request to the module that answers it.

use std::borrow::Cow;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, CustomRequest,
    CustomResult, ErrorCode, GetPromptRequestParams, GetPromptResponse, GetSkillRequestParams,
    GetSkillResult, Implementation, InitializeRequestParams, InitializeResult, ListPromptsResult,
    ListResourcesResult, ListSkillsResult, ListToolsResult, PaginatedRequestParams,
    ProtocolVersion, ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult, SKILL_MD,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use super::client::Client;
use super::session::Session;
use super::tools::{self, in_full};
use super::{extension, prompts};
use crate::catalog::Entry;
use crate::gate::Gate;
use crate::util::{MAX_NAMED, Remark, count, first_few, parallel};

type Answer<T> = Result<T, ErrorData>;

type Context = RequestContext<RoleServer>;

type Page = Option<PaginatedRequestParams>;

const SKILLS_IN_PAGE: usize = 1000;
const METHODS: &str = "tools/list tools/call prompts/list prompts/get resources/list resources/read skills/list skills/get";
/// Codex and pi may show the model nothing else of this server, and cut this at 250 characters.
const INSTRUCTIONS: &str = "Before you start a task, read the description of this server's `skill` tool: it lists skills, which are instructions for particular tasks. Load one that fits with that tool.";

impl ServerHandler for Session {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder()
            .enable_prompts()
            .enable_resources()
            .enable_tools()
            .enable_skills();
        let mut config = ServerConfig::new(capabilities.build())
            .with_server_info(Implementation::new("skills", env!("CARGO_PKG_VERSION")));
        config.instructions = self.has_skills.then(|| INSTRUCTIONS.to_owned());
        config
    }

    /// A client of 2025-03-26 hangs up on a later version, so it is offered the one before.
    async fn initialize(
        &self,
        mut request: InitializeRequestParams,
        context: Context,
    ) -> Answer<InitializeResult> {
        if request.protocol_version == ProtocolVersion::V_2025_03_26 {
            request.protocol_version = ProtocolVersion::V_2024_11_05;
        }
        context.peer.set_peer_info(request.clone());
        self.negotiate_initialize(&request)
    }

    /// A server of 2025-03-26 would have to answer batches.
    fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
        ProtocolVersion::KNOWN_VERSIONS
            .iter()
            .filter(|it| **it != ProtocolVersion::V_2025_03_26)
            .cloned()
            .collect()
    }

    /// A known method comes here if its parameters do not fit.
    async fn on_custom_request(&self, request: CustomRequest, _: Context) -> Answer<CustomResult> {
        if METHODS.split(' ').any(|method| method == request.method) {
            return Err(invalid(format!(
                "the parameters do not fit `{}`",
                request.method
            )));
        }
        Err(ErrorData::new(
            ErrorCode::METHOD_NOT_FOUND,
            request.method,
            None,
        ))
    }

    async fn list_tools(&self, page: Page, context: Context) -> Answer<ListToolsResult> {
        check_is_first(page)?;
        Ok(ListToolsResult::with_all_items(tools::list(
            self,
            client_of(&context),
        )))
    }

    async fn call_tool(&self, call: CallToolRequestParams, _: Context) -> Answer<CallToolResponse> {
        let Some(outcome) = tools::call(self, &call.name, &call.arguments.unwrap_or_default())
        else {
            return Err(invalid(format!("no tool is named `{}`", call.name)));
        };
        // A failure is an answer for the model, so that it can try again.
        let result = match outcome {
            Ok(texts) => {
                CallToolResult::success(texts.into_iter().map(ContentBlock::text).collect())
            }
            Err(error) => CallToolResult::error(vec![ContentBlock::text(format!(
                "Error: {}",
                in_full(&error)
            ))]),
        };
        Ok(result.into())
    }

    async fn list_prompts(&self, page: Page, context: Context) -> Answer<ListPromptsResult> {
        check_is_first(page)?;
        Ok(ListPromptsResult::with_all_items(prompts::list(
            self,
            client_of(&context),
        )))
    }

    async fn get_prompt(
        &self,
        asked: GetPromptRequestParams,
        context: Context,
    ) -> Answer<GetPromptResponse> {
        let arguments = asked.arguments.unwrap_or_default();
        Ok(prompts::get(self, asked.name, arguments, client_of(&context))?.into())
    }

    async fn list_skills(&self, page: Page, _: Context) -> Answer<ListSkillsResult> {
        let gate = gate_of(self)?;
        let offered: Vec<&Entry> = extension::offered(&gate).collect();
        let start = match page.and_then(|page| page.cursor) {
            None => 0,
            Some(cursor) => start_of_page(&cursor, offered.len())?,
        };
        let end = offered.len().min(start + SKILLS_IN_PAGE);
        let describe = |skill: &Entry| {
            extension::describe(skill, &gate, &self.workspace)
                .map_err(|why| format!("{} ({why})", skill.name))
        };
        let mut result = ListSkillsResult::with_all_items(Vec::new());
        let mut left_out = Vec::new();
        for outcome in parallel::map(offered[start..end].to_vec(), describe) {
            match outcome {
                Ok(skill) => result.skills.push(skill),
                Err(why) => left_out.push(why),
            }
        }
        if !left_out.is_empty() {
            let how_many = count(left_out.len(), "skill");
            let which = first_few(left_out, MAX_NAMED);
            (self.tell)(Remark::note(format!(
                "{how_many} left out of `skills/list`, and still served by the `skill` tool: {which}"
            )));
        }
        result.next_cursor = (end < offered.len()).then(|| end.to_string());
        Ok(result)
    }

    async fn get_skill(&self, asked: GetSkillRequestParams, _: Context) -> Answer<GetSkillResult> {
        let gate = gate_of(self)?;
        let found = extension::locate(&gate, &asked.uri);
        let Some((skill, _)) = found.filter(|(_, path)| path == SKILL_MD) else {
            return Err(invalid(format!("no skill is at {}", asked.uri)));
        };
        match extension::describe(skill, &gate, &self.workspace) {
            Ok(skill) => Ok(GetSkillResult::new(skill)),
            Err(why) => Err(invalid(format!(
                "only the `skill` tool serves `{}`: {why}",
                skill.name
            ))),
        }
    }

    /// The files are listed with their skills.
    async fn list_resources(&self, page: Page, _: Context) -> Answer<ListResourcesResult> {
        check_is_first(page)?;
        Ok(ListResourcesResult::with_all_items(Vec::new()))
    }

    async fn read_resource(
        &self,
        asked: ReadResourceRequestParams,
        _: Context,
    ) -> Answer<ReadResourceResponse> {
        match extension::read(&gate_of(self)?, &self.workspace, &asked.uri) {
            Some(contents) => Ok(ReadResourceResult::new(vec![contents]).into()),
            None => Err(invalid(format!("no file is at {}", asked.uri))),
        }
    }
}

fn client_of(context: &Context) -> Client {
    context
        .client_info()
        .map_or(Client::Other, |info| Client::named(&info.name))
}

fn gate_of(session: &Session) -> Answer<Gate> {
    session
        .gate_now()
        .map_err(|error| ErrorData::internal_error(in_full(&error), None))
}

/// Rejects a cursor, since each of our lists has one page.
fn check_is_first(page: Page) -> Answer<()> {
    match page.and_then(|page| page.cursor) {
        Some(cursor) => start_of_page(&cursor, 0).map(drop),
        None => Ok(()),
    }
}

fn start_of_page(cursor: &str, total: usize) -> Answer<usize> {
    let mut starts = (0..total).step_by(SKILLS_IN_PAGE).skip(1);
    let start = starts.find(|start| start.to_string() == cursor);
    start.ok_or_else(|| invalid("the cursor is not one that this server gave".to_owned()))
}

fn invalid(why: String) -> ErrorData {
    ErrorData::invalid_params(why, None)
}
