//! Lines of input as messages, or as the errors that they deserve.

use std::io::{self, BufRead, BufReader, Read};

use rmcp::model::RequestId;
use rmcp::service::RxJsonRpcMessage;
use rmcp::{ErrorData, RoleServer};
use serde::Deserialize;
use serde_json::Value;

const LONGEST_LINE: u64 = 16 << 20;

pub enum Line {
    Message(Box<RxJsonRpcMessage<RoleServer>>),
    Bad(Option<RequestId>, ErrorData),
    /// Blank, or a notification or a response that we cannot use. None of them is answered.
    Nothing,
}

/// `None` at the end of `input`.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut line = Vec::new();
    let length = input.take(LONGEST_LINE + 1).read_until(b'\n', &mut line)?;
    if length == 0 {
        return Ok(None);
    }
    if length as u64 <= LONGEST_LINE || line.ends_with(b"\n") {
        return Ok(Some(parse(&line)));
    }
    let mut rest = RestOfLine {
        input,
        has_ended: false,
    };
    let id = id_in(line.chain(&mut rest));
    io::copy(&mut rest, &mut io::sink())?;
    let error = ErrorData::invalid_request("the message is over the limit of 16 MiB", None);
    Ok(Some(Line::Bad(id, error)))
}

fn parse(line: &[u8]) -> Line {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    if line.trim_ascii().is_empty() {
        return Line::Nothing;
    }
    let value: Value = match serde_json::from_slice(line) {
        Ok(value) => value,
        Err(cause) => {
            let error = ErrorData::parse_error(format!("the line is not JSON: {cause}"), None);
            return Line::Bad(None, error);
        }
    };
    let has = |key| value.get(key).is_some();
    let is_notification = has("method") && !has("id");
    let is_response = !has("method") && (has("result") || has("error"));
    let needs_answer = !is_notification && !is_response;
    match serde_json::from_slice(line) {
        Ok(message @ RxJsonRpcMessage::<RoleServer>::Request(_)) => {
            Line::Message(Box::new(message))
        }
        _ if needs_answer => {
            let id = RequestId::deserialize(&value["id"]).ok();
            Line::Bad(
                id,
                ErrorData::invalid_request("the line is not a JSON-RPC request", None),
            )
        }
        Ok(message) => Line::Message(Box::new(message)),
        Err(_) => Line::Nothing,
    }
}

/// The id of a message that is too long to hold. Without it, its sender would wait for ever.
fn id_in(message: impl Read) -> Option<RequestId> {
    #[derive(Deserialize)]
    struct Envelope {
        id: RequestId,
    }
    let envelope: Envelope = serde_json::from_reader(BufReader::new(message)).ok()?;
    Some(envelope.id)
}

struct RestOfLine<'a, R> {
    input: &'a mut R,
    has_ended: bool,
}

impl<R: BufRead> Read for RestOfLine<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended {
            return Ok(0);
        }
        let available = self.input.fill_buf()?;
        let line_end = memchr::memchr(b'\n', available).map(|at| at + 1);
        let length = (&available[..line_end.unwrap_or(available.len())]).read(buffer)?;
        self.has_ended = line_end == Some(length);
        self.input.consume(length);
        Ok(length)
    }
}
