//! `skills mcp`: the same core calls as the subcommands, behind the Model Context Protocol.

mod client;
mod extension;
mod prompts;
mod server;
mod session;
mod tools;

use std::io;

use rmcp::ServiceExt;

use crate::catalog::{Catalog, Entry, Selection};
use crate::error::{Error, Result};
use crate::util::Remark;

pub use self::session::Session;

/// Answers requests on standard input and output until the input ends.
pub fn serve(mut session: Session) -> Result<()> {
    let catalog = Catalog::load(&session.workspace, Selection::All);
    catalog
        .left_out(&session.workspace)
        .into_iter()
        .for_each(&session.tell);
    session.has_skills = catalog.loaded().any(Entry::is_for_model);
    drop(catalog);
    if session.conversation.is_none() {
        (session.tell)(Remark::note(
            "without `--conversation` no touched file is known, so gated skills are always listed",
        ));
    }
    // The runtime starts here and nowhere else, so that no other subcommand pays for it.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    let outcome = runtime.and_then(|runtime| {
        let outcome = runtime.block_on(run(session));
        // Dropping the runtime would wait for a read of standard input.
        runtime.shutdown_background();
        outcome
    });
    outcome.map_err(Error::io("serve MCP on", "standard input and output"))
}

async fn run(session: Session) -> io::Result<()> {
    match session.serve(rmcp::transport::stdio()).await {
        Ok(running) => running.waiting().await.map(drop).map_err(io::Error::other),
        Err(rmcp::service::ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(io::Error::other(error)),
    }
}
