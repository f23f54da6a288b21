"""Compares `skills --harness` with the real programs: what each loads, and for two, their listings and expansions."""

import random
from collections.abc import Iterator
from pathlib import Path

import fixtures
import programs
from comparison import Comparison, Setup, scratch
from sandbox import Sandbox

TYPED = ["", "one", "one two three", "a b c d e f g h i j k", "don't stop, it's \"two words\" !now", r"#12 C:\x 'open"]
# A sample of real files may have a few that nobody has looked at.
TOLERANCE = 0.01


def compare(setup: Setup) -> Iterator[Comparison]:
    projects = {"faulty files": fixtures.faults, "folders": fixtures.folders}
    if setup.real:
        projects["real files"] = lambda top, own: fixtures.real(top, own, setup.real, setup.sample, setup.seed)
    for harness in setup.harnesses:
        for title, build in projects.items():
            with scratch() as top:
                files = build(top, harness)
                box = setup.sandbox(top, "project/sub" if title == "folders" else "project")
                for what, cases, *sides in answers(box, harness, files):
                    ours, theirs = ({key.removeprefix(f"{top}/"): side[key] for key in side} for side in sides)
                    tolerance = TOLERANCE if title == "real files" else 0
                    yield Comparison(harness, f"{what}, {title}", cases, ours, theirs, tolerance)


def answers(box: Sandbox, harness: str, files: int) -> Iterator[tuple[str, int, dict, dict]]:
    """For each question: its name, the number of cases, our answers and the program's."""
    entries = box.skills("list", "--harness", harness)["entries"]
    entries = [entry for entry in entries if entry["status"] != "gated"]
    if harness in programs.WITHOUT_PATHS:
        ours = {entry["name"]: entry["name"] for entry in entries}
    else:
        ours = programs.by_path([(entry["name"], entry["path"]) for entry in entries if entry["kind"] == "skill"])
    yield "loading", files, ours, programs.LOADERS[harness](box)
    if harness not in programs.LISTINGS:
        return

    ours = {skill["name"]: skill["description"] for skill in box.skills("prompt-block", "--harness", harness)["skills"]}
    theirs = {name: " ".join(text.split()) for name, text in programs.LISTINGS[harness](box).items()}
    yield "listing", files, ours, theirs

    rng = random.Random(1)
    typed = {entry["name"]: rng.choice(TYPED) for entry in entries if is_inert(entry)}
    messages = programs.MESSAGES[harness](box, [f"/{name} {words}" for name, words in typed.items()])
    theirs = {name: plain(message) for name, message in zip(typed, messages, strict=True)}
    ours = {}
    for name, words in typed.items():
        expansion = box.skills("expand", "--harness", harness, "--accept-tools", last=[name, words])
        ours[name] = plain(expansion and expansion["message"].rsplit("\n\n(this ", 1)[0])
    yield "expansion", len(typed), ours, theirs


def is_inert(entry: dict) -> bool:
    """Whether it can be typed, and that only sends a message. No file gets to run anything."""
    text = Path(entry["path"]).read_bytes()
    return " " not in entry["name"] and not any(part in text for part in [b"!`", b"```!", b"\nhooks:", b"\ncontext:"])


def plain(message: str | None) -> str | None:
    return message and message.replace("\r\n", "\n").strip()
