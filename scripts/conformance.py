#!/usr/bin/env python3
"""Compares `skills --harness` with the real programs: what each loads, and for two, their listings and expansions.

Opt-in, and not part of CI. Needs Linux and npm. The programs are installed from npm, and then run with no network,
a scratch home, and telemetry and update checks off.
"""

import argparse
import json
import random
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import fixtures
import programs
from sandbox import Sandbox, install, prepare

TYPED = ["", "one", "one two three", "a b c d e f g h i j k", "don't stop, it's \"two words\" !now", r"#12 C:\x 'open"]
TARGETS = {"loading": 0.995, "listing": 0.99, "expansion": 0.99}


@dataclass
class Comparison:
    what: str
    cases: int
    ours: dict
    theirs: dict

    def differences(self) -> list[str]:
        keys = sorted(self.ours | self.theirs)
        return [key for key in keys if self.ours.get(key) != self.theirs.get(key)]


def compare(box: Sandbox, harness: str, files: int) -> Iterator[Comparison]:
    entries = box.skills("list", "--harness", harness)["entries"]
    entries = [entry for entry in entries if entry["status"] != "gated"]
    if harness in programs.WITHOUT_PATHS:
        ours = {entry["name"]: entry["name"] for entry in entries}
    else:
        ours = programs.by_path([(entry["name"], entry["path"]) for entry in entries if entry["kind"] == "skill"])
    yield Comparison("loading", files, ours, programs.LOADERS[harness](box))
    if harness not in programs.LISTINGS:
        return

    ours = {skill["name"]: skill["description"] for skill in box.skills("prompt-block", "--harness", harness)["skills"]}
    theirs = {name: " ".join(text.split()) for name, text in programs.LISTINGS[harness](box).items()}
    yield Comparison("listing", files, ours, theirs)

    rng = random.Random(1)
    typed = {entry["name"]: rng.choice(TYPED) for entry in entries if is_inert(entry)}
    messages = programs.MESSAGES[harness](box, [f"/{name} {words}" for name, words in typed.items()])
    theirs = {name: plain(message) for name, message in zip(typed, messages, strict=True)}
    ours = {}
    for name, words in typed.items():
        expansion = box.skills("expand", "--harness", harness, "--accept-tools", last=[name, words])
        ours[name] = plain(expansion and expansion["message"].rsplit("\n\n(this ", 1)[0])
    yield Comparison("expansion", len(typed), ours, theirs)


def is_inert(entry: dict) -> bool:
    """Whether it can be typed, and that only sends a message. No file gets to run anything."""
    text = Path(entry["path"]).read_bytes()
    return " " not in entry["name"] and not any(part in text for part in [b"!`", b"```!", b"\nhooks:", b"\ncontext:"])


def plain(message: str | None) -> str | None:
    return message and message.replace("\r\n", "\n").strip()


def report(title: str, comparison: Comparison) -> float:
    """Returns the share of cases on which the two agree."""
    differences = comparison.differences()
    for key in differences:
        ours, theirs = (str(side.get(key)) for side in (comparison.ours, comparison.theirs))
        same = next((place for place, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b), 0)
        shown = slice(max(same - 30, 0), same + 50)
        print(f"  {key}: we say {json.dumps(ours[shown])}, it says {json.dumps(theirs[shown])}")
    agreed = comparison.cases - len(differences)
    print(f"{title}: {comparison.what} agrees on {agreed} of {comparison.cases}", flush=True)
    return agreed / comparison.cases


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a build of skills")
    parser.add_argument("--real", type=Path, help="also compare on a sample of the entries below this folder")
    parser.add_argument("--sample", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=programs.LOADERS, default=list(programs.LOADERS))
    parser.add_argument("--programs", type=Path, default=Path("target/programs"), help="where npm installs them")
    options = parser.parse_args()
    binary, installed = options.binary.resolve(), options.programs.resolve()
    versions = install(binary, installed, options.only)
    projects = {"faults": fixtures.faults, "folders": fixtures.folders}
    if options.real:
        projects["real files"] = lambda top, own: fixtures.real(top, own, options.real, options.sample, options.seed)

    falls_short = False
    for harness in options.only:
        for title, build in projects.items():
            with tempfile.TemporaryDirectory() as scratch:
                top = Path(scratch).resolve()
                files = build(top, harness)
                box = prepare(top, "project/sub" if title == "folders" else "project", installed, binary)
                for comparison in compare(box, harness, files):
                    share = report(f"{harness} {versions[harness]}, {title}", comparison)
                    falls_short |= title == "real files" and share < TARGETS[comparison.what]
    return int(falls_short)


if __name__ == "__main__":
    sys.exit(main())
