#!/usr/bin/env python3
"""Usage: stand_in.py COMMAND..., in a network namespace of its own.

A stand-in for a model, which speaks Anthropic's API on the loopback interface. Runs COMMAND, and prints as JSON all
the requests that it sent. A request in another API is recorded, and turned down.
"""

import fcntl
import http.server
import json
import socket
import struct
import subprocess
import sys
import threading
from collections.abc import Iterator

PORT = 8471
URL = f"http://127.0.0.1:{PORT}"
SET_INTERFACE_FLAGS = 0x8914
UP = 1


def raise_loopback() -> None:
    if len(socket.if_nameindex()) > 1:
        sys.exit("stand_in.py: the network is within reach; use `unshare -rn`")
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


def serve(calls: list) -> list[dict]:
    """Starts the stand-in, which makes each [tool, input] of `calls` in turn. The list that it returns grows."""
    raise_loopback()
    requests: list[dict] = []

    class Model(http.server.BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["content-length"])))
            if "count_tokens" in self.path:
                self.send_error(404)
                return
            # Housekeeping, such as naming the session, comes without tools. Codex has its tools in `input`.
            is_turn = bool(request.get("tools") or request.get("input"))
            if is_turn:
                requests.append(request)
            if "/messages" not in self.path:
                self.send_error(400)
                return
            call = calls.pop(0) if is_turn and calls else None
            self.send_response(200)
            self.send_header("content-type", "text/event-stream")
            self.end_headers()
            for name, fields in answer(len(requests), call):
                self.wfile.write(f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n".encode())

        def log_message(self, *_: object) -> None:
            """Keeps quiet."""

    server = http.server.ThreadingHTTPServer(("127.0.0.1", PORT), Model)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return requests


if __name__ == "__main__":
    sent = serve([])
    subprocess.run(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=sys.stderr, timeout=120, check=False)
    json.dump(sent, sys.stdout)
