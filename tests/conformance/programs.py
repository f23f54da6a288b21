"""Asks each real harness what it loads, what it tells its model, and what it makes of a typed command."""

import html
import json
import os
import re
from collections.abc import Callable

from sandbox import Sandbox

Loaded = dict[str, str]
"""Each skill's name, by its real path; or by its name, where the program gives no path."""


def by_path(skills: list[tuple[str, str]]) -> Loaded:
    # We trim names, and not all of them do.
    return {os.path.realpath(path): " ".join(name.split()) for name, path in skills}


def pi_commands(box: Sandbox) -> list[dict]:
    command = ["pi", "--mode", "rpc", "--offline", "--no-session", "--approve"]
    return box.converse(command, {"id": "1", "type": "get_commands"})["data"]["commands"]


def pi(box: Sandbox) -> Loaded:
    skills = [command for command in pi_commands(box) if command["source"] == "skill"]
    return by_path([(skill["name"].removeprefix("skill:"), skill["sourceInfo"]["path"]) for skill in skills])


def gemini(box: Sandbox) -> Loaded:
    listed = box.output("gemini", "skills", "list")
    return by_path(re.findall(r"^([^\n]*) \[Enabled\]\n.*?^  Location: +([^\n]*)", listed, re.MULTILINE | re.DOTALL))


def opencode(box: Sandbox) -> Loaded:
    skills = json.loads(box.output("opencode", "debug", "skill", "--pure"))
    return by_path([(skill["name"], skill["location"]) for skill in skills if skill["location"] != "<built-in>"])


def codex(box: Sandbox) -> Loaded:
    reply = box.converse(
        ["codex", "app-server"],
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "conformance", "version": "0"}}},
        {"method": "initialized"},
        {"id": 2, "method": "skills/list", "params": {"cwds": [str(box.cwd)], "forceReload": True}},
    )
    skills = reply["result"]["data"][0]["skills"]
    return by_path([(skill["name"], skill["path"]) for skill in skills if skill["scope"] != "system"])


def copilot_cli(box: Sandbox) -> Loaded:
    skills = json.loads(box.output("copilot", "skill", "list", "--json"))
    return {skill["name"]: skill["name"] for skill in skills if skill["source"] != "builtin"}


def claude_code(box: Sandbox) -> Loaded:
    """What a person can type, and what the model is told of."""
    commands = box.claude("Hello.")["commands"]
    built_in = box.claude("Hello.", options=["--setting-sources", ""])["commands"]
    # Its own come last. A project's file that has one of their names takes that one's place.
    names = [name for name in commands if name not in built_in] + list(claude_code_listing(box))
    return {name: name for name in names}


LOADERS: dict[str, Callable[[Sandbox], Loaded]] = {
    "claude-code": claude_code,
    "codex": codex,
    "gemini": gemini,
    "opencode": opencode,
    "pi": pi,
    "copilot-cli": copilot_cli,
}
WITHOUT_PATHS = {"claude-code", "copilot-cli"}


def texts_of(request: dict) -> list[str]:
    texts = []
    for message in request["messages"]:
        content = message["content"]
        texts += [content] if isinstance(content, str) else [block.get("text", "") for block in content]
    return texts


def claude_code_listing(box: Sandbox) -> dict[str, str]:
    def lines(*options: str) -> list[str]:
        request = box.claude("Hello.", options=options)["turns"][0][0]
        return "\n".join(texts_of(request)).partition("with the Skill tool:\n\n")[2].split("\n")

    built_in = lines("--setting-sources", "")
    own = [line for line in lines() if line not in built_in]
    found = (re.match(r"- (.*?)(?: \(\S+\))?: (.*)", line) for line in own)
    return {line[1]: line[2].replace("&lt;", "<").replace("&gt;", ">") for line in found if line}


def copilot_cli_listing(box: Sandbox) -> dict[str, str]:
    (request,) = box.copilot("Hello.")
    system = "".join(block["text"] for block in request["system"])
    skills = re.findall(r"<name>(.*?)</name>\s*<description>(.*?)</description>\s*<location>(\w+)", system, re.DOTALL)
    return {html.unescape(name): html.unescape(text) for name, text, location in skills if location != "builtin"}


LISTINGS = {"claude-code": claude_code_listing, "copilot-cli": copilot_cli_listing}


def claude_code_messages(box: Sandbox, lines: list[str]) -> list[str | None]:
    turns = box.claude(*(prompt for line in lines for prompt in (line, "/clear")))["turns"][::2]
    messages = []
    for requests in turns:
        texts = texts_of(requests[0]) if requests else []
        typed = [place for place, text in enumerate(texts) if text.startswith("<command-message>")]
        messages.append(re.sub(r"\ABase directory for this skill: .*\n\n", "", texts[typed[-1] + 1]) if typed else None)
    return messages


def copilot_cli_messages(box: Sandbox, lines: list[str]) -> list[str | None]:
    frame = (
        r"(?s)Base directory for this skill: [^\n]*\n\n(?:Related files[^\n]*\n(?:  [^\n]*\n)*\n)?(.*)</skill-context>"
    )
    found = (request and re.search(frame, texts_of(request)[0]) for request in box.copilot(*lines))
    return [message[1] if message else None for message in found]


def one_by_one(command: Callable[[str], list[str]]) -> Callable[[Sandbox, list[str]], list[str | None]]:
    """For a program that is started anew for each line."""

    def message(box: Sandbox, line: str) -> str | None:
        requests = box.requests(*command(line))
        if not requests:
            return None
        if "contents" in requests[0]:
            return requests[0]["contents"][-1]["parts"][-1]["text"]
        return texts_of(requests[0])[0]

    return lambda box, lines: [message(box, line) for line in lines]


PI = ["pi", "--offline", "--no-session", "--approve", "--model", "stand-in/any", "-p"]
MESSAGES = {
    "claude-code": claude_code_messages,
    "copilot-cli": copilot_cli_messages,
    "gemini": one_by_one(lambda line: ["gemini", "-m", "gemini-2.5-pro", "-p", line]),
    "opencode": one_by_one(lambda line: ["opencode", "run", "--pure", "--command", *line[1:].split()]),
    "pi": one_by_one(lambda line: [*PI, line]),
}
"""For each typed line, the message that the model gets, or None if the line is no command."""
