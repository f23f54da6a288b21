#!/usr/bin/env python3
"""Syncs real skills and commands, and asks the real harnesses what they then load and send.

Opt-in, and not part of CI; it needs what conformance.py does. First it prints how many of the real commands convert
for each harness, and why the rest do not.
"""

import argparse
import json
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import fixtures
import programs
from catalogs import real_commands
from conformance import Comparison, plain, report
from sandbox import Sandbox, install, prepare

# No harness reads this folder, so everything has to be linked or converted.
SOURCES = "project/.ari"
WORDS = "one two three"


def print_shares(box: Sandbox, top: Path, real: Path, harnesses: list[str]) -> None:
    commands = real_commands(real)
    for number, path in enumerate(commands):
        fixtures.write(top / SOURCES / f"commands/c{number}.md", path.read_bytes())
    for harness in harnesses:
        held = box.skills("sync", "--check", "--to", harness)["held"]
        causes = Counter(re.sub(r"`\$[^`]*`", "`$N`", entry["reason"].partition(";")[0]) for entry in held)
        print(f"{harness}: {len(commands) - len(held)} of {len(commands)} commands convert")
        for cause, count in causes.most_common():
            print(f"  {count} held, since {cause}")


def plant(top: Path, real: Path, size: int, rng: random.Random) -> None:
    skills = {path.parent.name: path for path in sorted(real.rglob("SKILL.md")) if path.is_file()}
    for name in rng.sample(sorted(skills), size):
        fixtures.write(top / SOURCES / f"skills/{name}/SKILL.md", skills[name].read_bytes())
    # In a folder, so that none has the name of a skill, or of one of a harness's own commands.
    for number, path in enumerate(rng.sample(real_commands(real), size)):
        fixtures.write(top / SOURCES / f"commands/team/c{number}.md", path.read_bytes())


def name_in(harness: str, command: str) -> str:
    return command.replace(":", {"claude-code": ":", "gemini": ":", "opencode": "/"}.get(harness, "-"))


def loaded_by(box: Sandbox, harness: str) -> set[str]:
    names = set(programs.LOADERS[harness](box).values())
    if harness == "pi":
        names |= {command["name"] for command in programs.pi_commands(box)}
    if harness == "opencode":
        names |= set(json.loads(box.output("opencode", "debug", "config", "--pure"))["command"])
    return names


def compare_loading(box: Sandbox, harness: str, entries: list[dict]) -> Comparison:
    # Gemini CLI has no way to list its commands. Only those that are typed below are seen to load.
    entries = [entry for entry in entries if harness != "gemini" or entry["kind"] == "skill"]
    # A gated skill is not listed until a file fires it.
    entries = [entry for entry in entries if harness != "claude-code" or not entry["paths"]]
    names = [name_in(harness, it["name"]) if it["kind"] == "command" else it["name"] for it in entries]
    loaded = loaded_by(box, harness)
    theirs = {name: "loaded" for name in names if {name, re.sub("[ :]", "-", name)} & loaded}
    return Comparison("loading", len(names), dict.fromkeys(names, "loaded"), theirs)


def compare_prompts(box: Sandbox, harness: str, commands: list[str]) -> Comparison:
    """What the program sends is to start with what `expand` makes of the source."""
    lines = [f"/{name_in(harness, name)} {WORDS}" for name in commands]
    ours, theirs = {}, {}
    for name, message in zip(commands, programs.MESSAGES[harness](box, lines), strict=True):
        expansion = box.skills("expand", "--accept-tools", "--in-code", last=[name, WORDS])
        ours[name] = plain(expansion["message"].split("\n\n\nARGUMENTS: ")[0])
        theirs[name] = plain(message or "")[: len(ours[name])]
        if "one" not in (message or ""):
            theirs[name] = "none of the typed words"
    return Comparison("the prompt", len(commands), ours, theirs)


def is_comparable(entry: dict) -> bool:
    """Whether it only sends a message, which is the same wherever the harness lacks positionals or differs on them."""
    text = Path(entry["path"]).read_text()
    return entry["kind"] == "command" and not re.search(r"!`|```!|\$\d|\$ARGUMENTS\[|\$\{CLAUDE|\ncontext:", text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a build of skills")
    parser.add_argument("real", type=Path, help="a folder with real skills and commands below it")
    parser.add_argument("--sample", type=int, default=150, help="this many skills, and as many commands")
    parser.add_argument("--prompts", type=int, default=20, help="how many commands to type into each program")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=programs.LOADERS, default=list(programs.LOADERS))
    parser.add_argument("--programs", type=Path, default=Path("target/programs"), help="where npm installs them")
    options = parser.parse_args()
    binary, installed = options.binary.resolve(), options.programs.resolve()
    versions = install(binary, installed, options.only)

    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch).resolve()
        print_shares(prepare(top, "project", installed, binary), top, options.real, options.only)
    shares = []
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch).resolve()
        plant(top, options.real, options.sample, random.Random(options.seed))
        box = prepare(top, "project", installed, binary)
        entries = [entry for entry in box.skills("list")["entries"] if entry["scope"] == "project"]
        held = box.skills("sync", "--to", ",".join(options.only))["held"]
        for harness in options.only:
            held_here = {entry["name"] for entry in held if entry["harness"] == harness}
            expected = [entry for entry in entries if entry["name"] not in held_here]
            title = f"{harness} {versions[harness]}, {len(held_here)} held"
            shares.append(report(title, compare_loading(box, harness, expected)))
            if harness in programs.MESSAGES:
                commands = [entry["name"] for entry in expected if is_comparable(entry)][: options.prompts]
                shares.append(report(title, compare_prompts(box, harness, commands)))
    return int(min(shares) < 1)


if __name__ == "__main__":
    sys.exit(main())
