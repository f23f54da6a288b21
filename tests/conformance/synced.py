"""Syncs skills and commands, and asks the real harnesses what they then load and send."""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

import fixtures
import programs
from comparison import Comparison, Setup, scratch
from loading import plain
from sandbox import Sandbox

# No harness reads this folder, so everything has to be linked or converted.
SOURCES = "project/.ari"
WORDS = "one two three"
PROMPTS = 20
EXAMPLE = Path(__file__).resolve().parents[2] / "examples/project"


def plant(top: Path, real: Path, size: int, rng: random.Random) -> None:
    skills = {path.parent.name: path for path in sorted(real.rglob("SKILL.md")) if path.is_file()}
    for name in rng.sample(sorted(skills), min(size, len(skills))):
        fixtures.write(top / SOURCES / f"skills/{name}/SKILL.md", skills[name].read_bytes())
    # In a folder, so that none has the name of a skill, or of one of a harness's own commands.
    commands = [path for path in sorted(real.rglob("*.md")) if "commands" in path.parts and path.is_file()]
    commands = [path for path in commands if path.name.upper() not in ("README.MD", "SKILL.MD")]
    for number, path in enumerate(rng.sample(commands, min(size, len(commands)))):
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
    # A gated skill is not listed until a file matches it.
    entries = [entry for entry in entries if harness != "claude-code" or not entry["paths"]]
    names = [name_in(harness, it["name"]) if it["kind"] == "command" else it["name"] for it in entries]
    loaded = loaded_by(box, harness)
    theirs = {name: "loaded" for name in names if {name, re.sub("[ :]", "-", name)} & loaded}
    return Comparison(harness, "loading after sync", len(names), dict.fromkeys(names, "loaded"), theirs)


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
    return Comparison(harness, "prompts after sync", len(commands), ours, theirs)


def is_comparable(entry: dict) -> bool:
    """Whether it only sends a message, which is the same wherever the harness lacks positionals or differs on them."""
    text = Path(entry["path"]).read_text()
    return entry["kind"] == "command" and not re.search(r"!`|```!|\$\d|\$ARGUMENTS\[|\$\{CLAUDE|\ncontext:", text)


def compare(setup: Setup) -> Iterator[Comparison]:
    with scratch() as top:
        plant(top, setup.real or EXAMPLE, setup.sample, random.Random(setup.seed))
        box = setup.sandbox(top)
        entries = [entry for entry in box.skills("list")["entries"] if entry["scope"] == "project"]
        held = box.skills("sync", "--to", ",".join(setup.harnesses))["held"]
        for harness in setup.harnesses:
            held_here = {entry["name"] for entry in held if entry["harness"] == harness}
            expected = [entry for entry in entries if entry["name"] not in held_here]
            yield compare_loading(box, harness, expected)
            if harness in programs.MESSAGES:
                commands = [entry["name"] for entry in expected if is_comparable(entry)][:PROMPTS]
                yield compare_prompts(box, harness, commands)
