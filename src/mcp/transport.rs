//! One request at a time: the next line is not read until the last is answered.
//!
//! The SDK's own transport reads ahead, drops what is unanswered soon after the input ends, and
//! says nothing to a line that it cannot parse.

use std::io::{self, BufRead, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rmcp::model::{JsonRpcMessage, RequestId};
use rmcp::service::{RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use serde::Serialize;
use serde_json::json;

use super::lines::{Line, read_line};

/// Shared, so that it outlives a failed handshake.
#[derive(Clone)]
pub struct Wire(Arc<Mutex<State>>);

struct State {
    input: Box<dyn BufRead + Send>,
    output: Box<dyn Write + Send>,
    unanswered: Option<RequestId>,
    end: Option<io::Result<()>>,
}

impl Wire {
    pub fn new(input: impl BufRead + Send + 'static, output: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(State {
            input: Box::new(input),
            output: Box::new(output),
            unanswered: None,
            end: None,
        })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has_ended(&self) -> bool {
        self.state().end.is_some()
    }

    pub fn refuse_unanswered(&self, why: &str) {
        let mut state = self.state();
        if let Some(id) = state.unanswered.take() {
            state.refuse(Some(id), &ErrorData::invalid_request(why.to_owned(), None));
        }
    }

    /// A client that has gone is no failure.
    pub fn outcome(&self) -> io::Result<()> {
        match self.state().end.take() {
            Some(Err(error)) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(()),
        }
    }
}

impl State {
    fn next_message(&mut self) -> Option<RxJsonRpcMessage<RoleServer>> {
        while self.end.is_none() {
            match read_line(&mut self.input) {
                Ok(Some(Line::Message(message))) => {
                    if let JsonRpcMessage::Request(request) = &*message {
                        self.unanswered = Some(request.id.clone());
                    }
                    return Some(*message);
                }
                Ok(Some(Line::Bad(id, error))) => self.refuse(id, &error),
                Ok(Some(Line::Nothing)) => {}
                Ok(None) => self.end = Some(Ok(())),
                Err(error) => self.end = Some(Err(error)),
            }
        }
        None
    }

    fn refuse(&mut self, id: Option<RequestId>, error: &ErrorData) {
        self.write(&json!({"jsonrpc": "2.0", "id": id, "error": error}));
    }

    fn write(&mut self, message: &impl Serialize) {
        if let Err(error) = write_line(&mut self.output, message) {
            self.end = Some(Err(error));
        }
    }
}

fn write_line(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line)?;
    output.flush()
}

impl Transport<RoleServer> for Wire {
    type Error = io::Error;

    fn send(
        &mut self,
        message: TxJsonRpcMessage<RoleServer>,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let mut state = self.state();
        state.write(&message);
        if matches!(
            message,
            JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_)
        ) {
            state.unanswered = None;
        }
        std::future::ready(Ok(()))
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleServer>> {
        if self.state().unanswered.is_some() {
            // The SDK drops this future to send the answer, and then asks again.
            return std::future::pending().await;
        }
        // The tasks of finished requests are cleared away first, since reading blocks the one thread.
        tokio::task::yield_now().await;
        self.state().next_message()
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}
