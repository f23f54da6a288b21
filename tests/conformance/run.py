#!/usr/bin/env python3
"""Compares `skills` with six real agent programs, and prints a Markdown table of where they differ.

Needs Linux and npm. The programs are installed from npm, and then run with no network, a scratch home, and telemetry
and update checks off. It exits 1 for a difference that known_differences.json does not list.
"""

import argparse
import json
import sys
from pathlib import Path

import lived_in
import loading
import plugins
import synced
from comparison import Comparison, Setup
from sandbox import PACKAGES, install

CHECKS = {
    "loading": loading.compare,
    "plugins": plugins.compare,
    "synced": synced.compare,
    "lived-in": lived_in.compare,
}
KNOWN: dict[str, dict[str, list[str]]] = json.loads(Path(__file__).with_name("known_differences.json").read_text())


def new_differences(comparison: Comparison) -> list[str]:
    known = KNOWN.get(comparison.harness, {}).get(comparison.what, [])
    new = [key for key in comparison.differences() if key not in known]
    return new if len(new) > comparison.tolerance * comparison.cases else []


def row(*cells: object) -> str:
    return "| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a build of skills")
    parser.add_argument("--checks", nargs="+", choices=CHECKS, default=list(CHECKS))
    parser.add_argument("--only", nargs="+", choices=PACKAGES, default=list(PACKAGES), help="these harnesses")
    parser.add_argument("--latest", action="store_true", help="the latest releases, not those that `skills` describes")
    parser.add_argument("--real", type=Path, help="also use a sample of the skills and commands below this folder")
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--programs", type=Path, default=Path("target/programs"), help="where npm installs them")
    options = parser.parse_args()
    binary, programs = options.binary.resolve(), options.programs.resolve()
    setup = Setup(binary, programs, options.only, options.real, options.sample, options.seed)
    versions = install(binary, programs, setup.harnesses, latest=options.latest)

    changes = []
    print(row("harness", "check", "agrees on"), row("---", "---", "---:"), sep="\n")
    for name in options.checks:
        for comparison in CHECKS[name](setup):
            harness = f"{comparison.harness} {versions[comparison.harness]}"
            agreed = comparison.cases - len(comparison.differences())
            print(row(harness, comparison.what, f"{agreed} of {comparison.cases}"), flush=True)
            for key in new_differences(comparison):
                changes.append(row(harness, comparison.what, key, *comparison.excerpts(key)))
    if changes:
        print("\n## What changed\n")
        print(row("harness", "check", "case", "`skills` says", "the program says"), row(*["---"] * 5), sep="\n")
        print(*changes, sep="\n")
    return int(bool(changes))


if __name__ == "__main__":
    sys.exit(main())
