#!/usr/bin/env python3
"""Usage: claude_code.py CALLS PROMPT [OPTION...], in a network namespace of its own.

Runs one headless Claude Code turn against a stand-in for the model. The stand-in makes each [tool, input] of
the JSON list CALLS in turn, and then ends. Prints JSON: `commands`, what the person could type, and `requests`,
all that the model was sent. CLAUDE_LAUNCHER names a program to run in place of `claude`.
"""

import fcntl
import http.server
import json
import os
import socket
import struct
import subprocess
import sys
import threading
from collections.abc import Iterator

SET_INTERFACE_FLAGS = 0x8914
UP = 1


def raise_loopback() -> None:
    if len(socket.if_nameindex()) > 1:
        sys.exit("claude_code.py: the network is within reach; use `unshare -rn`")
    with socket.socket() as handle:
        fcntl.ioctl(handle, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))


def answer(turn: int, call: list | None) -> Iterator[tuple[str, dict]]:
    """A streamed message of one block. A call of `None` just ends the turn of whoever asked."""
    tokens = {"input_tokens": 0, "output_tokens": 0}
    yield "message_start", {"message": {"id": f"m{turn}", "role": "assistant", "content": [], "usage": tokens}}
    if call is None:
        opening = {"type": "text", "text": ""}
        content = {"type": "text_delta", "text": "Done."}
    else:
        opening = {"type": "tool_use", "id": f"call{turn}", "name": call[0], "input": {}}
        content = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    yield "content_block_start", {"index": 0, "content_block": opening}
    yield "content_block_delta", {"index": 0, "delta": content}
    yield "content_block_stop", {"index": 0}
    yield "message_delta", {"delta": {"stop_reason": "end_turn" if call is None else "tool_use"}, "usage": tokens}
    yield "message_stop", {}


def serve(calls: list, requests: list[dict]) -> int:
    """Starts the stand-in, and returns its port."""

    class Model(http.server.BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            if "count_tokens" in self.path:
                self.send_error(404)
                return
            # Housekeeping, such as naming the session, comes without tools.
            is_turn = bool(request.get("tools"))
            if is_turn:
                requests.append(request)
            call = calls.pop(0) if is_turn and calls else None
            self.send_response(200)
            self.send_header("content-type", "text/event-stream")
            self.end_headers()
            for name, fields in answer(len(requests), call):
                self.wfile.write(f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n".encode())

        def log_message(self, *_: object) -> None:
            """Keeps quiet."""

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_port


def main() -> None:
    calls, prompt, *options = sys.argv[1:]
    raise_loopback()
    requests: list[dict] = []
    port = serve(json.loads(calls), requests)
    done = subprocess.run(
        [
            os.environ.get("CLAUDE_LAUNCHER", "claude"),
            "--print",
            prompt,
            "--verbose",
            "--output-format",
            "stream-json",
            *options,
        ],
        env=os.environ | {"ANTHROPIC_BASE_URL": f"http://127.0.0.1:{port}", "ANTHROPIC_API_KEY": "none"},
        stdout=subprocess.PIPE,
        check=False,
    )
    events = [json.loads(line) for line in done.stdout.split(b"\n") if line.startswith(b"{")]
    start = next(event for event in events if "slash_commands" in event)
    json.dump({"commands": start["slash_commands"], "requests": requests}, sys.stdout)


if __name__ == "__main__":
    main()
