//! `skills mcp`: the same core calls as the subcommands, behind the Model Context Protocol.

mod server;
mod tools;

use std::sync::Arc;

use rmcp::service::{RxJsonRpcMessage, ServerInitializeError, TxJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{RoleServer, ServiceExt};
use tokio::sync::{Mutex, OwnedMutexGuard};

pub use self::server::Server;
use crate::error::{Error, Result};

/// Answers requests on standard input until it closes.
pub fn serve(server: Server) -> Result<()> {
    let failed = |error| Error::io("serve MCP on", "standard input and output")(error);
    // The runtime starts here and nowhere else, so that no other subcommand pays for it.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(failed)?;
    let outcome = runtime.block_on(run(Arc::new(server)));
    runtime.shutdown_background();
    outcome.map_err(failed)
}

async fn run(server: Arc<Server>) -> std::io::Result<()> {
    let (input, output) = rmcp::transport::stdio();
    let transport = Arc::new(Mutex::new(AsyncRwTransport::new_server(input, output)));
    loop {
        match server
            .clone()
            .serve(Lent(transport.clone().lock_owned().await))
            .await
        {
            Ok(running) => {
                return running
                    .waiting()
                    .await
                    .map(drop)
                    .map_err(std::io::Error::other);
            }
            Err(
                ServerInitializeError::ConnectionClosed(_)
                | ServerInitializeError::TransportError { .. },
            ) => return Ok(()),
            // The SDK gives up on a bad first message. The client may still send a good one.
            Err(_) => {}
        }
    }
}

/// A transport that outlives a failed handshake, with whatever it has already read.
struct Lent<T>(OwnedMutexGuard<T>);

impl<T: Transport<RoleServer>> Transport<RoleServer> for Lent<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        message: TxJsonRpcMessage<RoleServer>,
    ) -> impl Future<Output = std::result::Result<(), T::Error>> + Send + 'static {
        self.0.send(message)
    }

    fn receive(&mut self) -> impl Future<Output = Option<RxJsonRpcMessage<RoleServer>>> + Send {
        self.0.receive()
    }

    fn close(&mut self) -> impl Future<Output = std::result::Result<(), T::Error>> + Send {
        self.0.close()
    }
}
