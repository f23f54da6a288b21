#!/usr/bin/env python3
"""Usage: claude_code.py [OPTION...] < SCRIPT, in a network namespace of its own.

Runs Claude Code headless, against a stand-in for the model. SCRIPT is JSON: `prompts`, which are typed one after
another, and `calls`, each a [tool, input] that the stand-in makes in turn. Prints JSON: `commands`, what the person
could type, and `turns`, for each prompt the requests that the model was sent. CLAUDE_LAUNCHER names a program to run
in place of `claude`.
"""

import json
import os
import subprocess
import sys

import stand_in


def main() -> None:
    script = json.load(sys.stdin)
    requests = stand_in.serve(script["calls"])
    streams = ["--print", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"]
    commands, turns = [], []
    with subprocess.Popen(
        [os.environ.get("CLAUDE_LAUNCHER", "claude"), *streams, *sys.argv[1:]],
        env=os.environ | {"ANTHROPIC_BASE_URL": stand_in.URL, "ANTHROPIC_API_KEY": "none"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as claude:
        for prompt in script["prompts"]:
            before = len(requests)
            message = {"type": "user", "message": {"role": "user", "content": prompt}}
            claude.stdin.write(json.dumps(message).encode() + b"\n")
            claude.stdin.flush()
            for event in (json.loads(line) for line in claude.stdout if line.startswith(b"{")):
                commands = commands or event.get("slash_commands", [])
                if event["type"] == "result":
                    break
            turns.append(requests[before:])
    json.dump({"commands": commands, "turns": turns}, sys.stdout)


if __name__ == "__main__":
    main()
