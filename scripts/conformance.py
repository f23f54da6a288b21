#!/usr/bin/env python3
"""Compares `skills list --harness` with what pi, Gemini CLI, opencode and Codex really load.

Opt-in, and not part of CI. Needs Linux and Node.js 22. The four are installed from npm, and then run
with no network, a scratch home, and telemetry and update checks off.
"""

import argparse
import json
import os
import random
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import fixtures
from sandbox import Sandbox, install, prepare

Loaded = list[tuple[str, str]]
"""Each skill's name and path."""


def pi(box: Sandbox) -> Loaded:
    reply = box.converse(
        ["pi", "--mode", "rpc", "--offline", "--no-session", "--approve"], {"id": "1", "type": "get_commands"}
    )
    skills = [command for command in reply["data"]["commands"] if command["source"] == "skill"]
    return [(skill["name"].removeprefix("skill:"), skill["sourceInfo"]["path"]) for skill in skills]


def gemini(box: Sandbox) -> Loaded:
    return re.findall(
        r"^([^\n]*) \[Enabled\]\n.*?^  Location: +([^\n]*)",
        box.output("gemini", "skills", "list"),
        re.MULTILINE | re.DOTALL,
    )


def opencode(box: Sandbox) -> Loaded:
    skills = json.loads(box.output("opencode", "debug", "skill", "--pure"))
    return [(skill["name"], skill["location"]) for skill in skills if skill["location"] != "<built-in>"]


def codex(box: Sandbox) -> Loaded:
    reply = box.converse(
        ["codex", "app-server"],
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "conformance", "version": "0"}}},
        {"method": "initialized"},
        {"id": 2, "method": "skills/list", "params": {"cwds": [str(box.cwd)], "forceReload": True}},
    )
    return [
        (skill["name"], skill["path"]) for skill in reply["result"]["data"][0]["skills"] if skill["scope"] != "system"
    ]


def copilot_cli(box: Sandbox) -> Loaded:
    skills = json.loads(box.output("copilot", "skill", "list", "--json"))
    return [(skill["name"], skill["path"]) for skill in skills if skill["source"] != "builtin"]


LOADERS: dict[str, Callable[[Sandbox], Loaded]] = {"pi": pi, "gemini": gemini, "opencode": opencode, "codex": codex}


def disagreements(box: Sandbox, binary: Path, harness: str) -> list[str]:
    """The files that only one side loads, or that the two name differently."""
    entries = json.loads(box.output(str(binary), "list", "--kind", "skill", "--format", "json", "--harness", harness))[
        "entries"
    ]
    # We trim names, and not all of them do.
    ours = {os.path.realpath(entry["path"]): " ".join(entry["name"].split()) for entry in entries}
    theirs = {os.path.realpath(path): " ".join(name.split()) for name, path in LOADERS[harness](box)}
    return [
        f"{harness}: {path}: we say {ours.get(path)!r}, it says {theirs.get(path)!r}"
        for path in sorted(ours | theirs)
        if ours.get(path) != theirs.get(path)
    ]


def copy_real(source: Path, size: int, top: Path) -> int:
    """A seeded sample. Names are kept distinct, since opencode's winner among equals is random."""
    files = sorted(path for path in source.rglob("SKILL.md") if path.is_file() and not path.is_symlink())
    random.Random(1).shuffle(files)
    taken: set[bytes] = set()
    copied = 0
    for path in files:
        names = {path.parent.name.encode(), *re.findall(rb"""(?m)^name: *["']?([^"'\r\n]*)""", path.read_bytes())[:1]}
        if copied < size and not names & taken:
            fixtures.write(top / "project/.agents/skills" / path.parent.name / "SKILL.md", path.read_bytes())
            taken |= names
            copied += 1
    return copied


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a build of skills")
    parser.add_argument("--real", type=Path, help="also compare on a sample of the skills below this folder")
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--programs", type=Path, default=Path("target/harnesses"), help="where npm installs the four")
    options = parser.parse_args()
    binary, programs = options.binary.resolve(), options.programs.resolve()
    projects: list[tuple[str, str, Callable[[Path], int]]] = [
        ("faults", "project", fixtures.faults),
        ("folders", "project/sub", fixtures.folders),
    ]
    if options.real:
        projects.append(("real skills", "project", lambda top: copy_real(options.real, options.sample, top)))

    versions = install(binary, programs)
    with tempfile.TemporaryDirectory() as scratch:
        total, missed = 0, dict.fromkeys(LOADERS, 0)
        for title, cwd, build in projects:
            top = Path(scratch, title.replace(" ", "-")).resolve()
            files, box = build(top), prepare(top, cwd, programs)
            total += files
            for harness in LOADERS:
                wrong = disagreements(box, binary, harness)
                missed[harness] += len(wrong)
                print(
                    *wrong,
                    f"{title}: {harness} {versions[harness]} agrees on {files - len(wrong)} of {files}",
                    sep="\n",
                )
    return int(max(missed.values()) > total / 100)


if __name__ == "__main__":
    sys.exit(main())
