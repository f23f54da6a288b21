#!/usr/bin/env python3
"""Usage: copilot_cli.py < PROMPTS, in a network namespace of its own.

Types each of the JSON list PROMPTS into a new session of Copilot CLI, and prints what each sent to a stand-in for the
model. It goes through the Agent Client Protocol, since `copilot -p` expands no command.
"""

import itertools
import json
import os
import subprocess
import sys

import stand_in


def main() -> None:
    prompts = json.load(sys.stdin)
    requests = stand_in.serve([])
    numbers = itertools.count()
    sent = []
    with subprocess.Popen(["copilot", "--acp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as copilot:

        def ask(method: str, **params: object) -> dict:
            number = next(numbers)
            request = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            copilot.stdin.write(json.dumps(request).encode() + b"\n")
            copilot.stdin.flush()
            messages = map(json.loads, copilot.stdout)
            return next(it for it in messages if it.get("id") == number and "method" not in it)

        ask("initialize", protocolVersion=1, clientCapabilities={})
        for prompt in prompts:
            session = ask("session/new", cwd=os.getcwd(), mcpServers=[])["result"]["sessionId"]
            ask("session/prompt", sessionId=session, prompt=[{"type": "text", "text": prompt}])
            ask("session/close", sessionId=session)
            sent.append(requests.pop() if requests else None)
            requests.clear()
    json.dump(sent, sys.stdout)


if __name__ == "__main__":
    main()
