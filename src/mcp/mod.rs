//! `skills mcp`: the same core calls as the subcommands, behind the Model Context Protocol.

mod client;
mod extension;
mod lines;
mod prompts;
mod server;
mod session;
mod tools;
mod transport;

use std::io::{self, BufRead, Write};
use std::sync::Arc;

use rmcp::ServiceExt;

pub use self::session::Session;
use self::transport::Wire;
use crate::error::{Error, Result};

/// Answers each request in `input` until it ends.
pub fn serve(
    session: Session,
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
) -> Result<()> {
    let failed = |error| Error::io("serve MCP on", "standard input and output")(error);
    // The runtime starts here and nowhere else, so that no other subcommand pays for it.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(failed)?;
    let wire = Wire::new(input, output);
    runtime
        .block_on(run(Arc::new(session), &wire))
        .map_err(failed)
}

async fn run(session: Arc<Session>, wire: &Wire) -> io::Result<()> {
    while !wire.has_ended() {
        match session.clone().serve(wire.clone()).await {
            Ok(running) => {
                running.waiting().await.map_err(io::Error::other)?;
                break;
            }
            // The SDK gives up on a bad first message. The client may still send a good one.
            Err(error) => wire.refuse_unanswered(&error.to_string()),
        }
    }
    wire.outcome()
}
