#!/usr/bin/env python3
"""Times hostile files at half a limit, just under it, and past it, under a 1 GB memory cap. Prints Markdown."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

MIB = 1 << 20
HEAD = "---\nname: it\ndescription: x\narguments: a\n"
SKILL = ".claude/skills/it/SKILL.md"
Builder = Callable[[Path, int], None]


def write(project: Path, name: str, text: str) -> None:
    (project / name).parent.mkdir(parents=True, exist_ok=True)
    (project / name).write_text(text)


def body(unit: str) -> tuple[Builder, int, int]:
    most = (8 * MIB - 100) // len(unit.encode())
    return lambda project, n: write(project, SKILL, f"{HEAD}---\n{unit * n}"), most, most + 200


def header(yaml: Callable[[int], str], most: int, past: int) -> tuple[Builder, int, int]:
    return lambda project, n: write(project, SKILL, f"{HEAD}{yaml(n)}\n---\nGo.\n"), most, past


def deep(project: Path, depth: int) -> None:
    write(project, SKILL.replace("it/", "d/" * (depth - 1) + "it/"), f"{HEAD}---\nGo.\n")


def maze(project: Path, rooms: int) -> None:
    """Each room links to twenty others."""
    write(project, SKILL, f"{HEAD}---\nGo.\n")
    for room in range(rooms):
        folder = project / f".claude/skills/r{room}"
        folder.mkdir()
        for door in range(20):
            (folder / f"d{door}").symlink_to(f"../r{(room * 7 + door) % rooms}")


CASES: dict[str, tuple[Builder, int, int | None]] = {
    "one 8 MiB line": body("x"),
    "8 MiB of backtick spans": body("`a` "),
    "8 MiB of fences": body("```\n"),
    "8 MiB of directives": body("!`a` "),
    "8 MiB of `$1`": body("$1 "),
    "8 MiB of `$1.5`": body("$1.5 "),
    "8 MiB of `$`": body("$"),
    "8 MiB of missing files": body("- See `references/a.md`.\n"),
    "8 MiB of near-miss variables": body("$SKILL_DIR/a /home/a/b "),
    "8 MiB of broken links": body("[a](b.md)"),
    "8 MiB of `](`": body("]("),
    "8 MiB of hidden text": body("\u202e "),
    "256 KiB of keys that need repair": header(lambda n: "".join(f"k{i}: a: b\n" for i in range(n)), 21_000, 22_000),
    "YAML 64 deep": header(lambda n: "x: " + "[" * n + "]" * n, 63, 100_000),
    "100,000 nodes by alias": header(lambda n: f"x: &x [{'x,' * 999}]\ny: [{'*x,' * n}]", 98, 50_000),
    "1,000 patterns": header(lambda n: "paths: x{" + ",".join(f"*{i}*" for i in range(n)) + "}", 1000, 1001),
    "32 folders deep": (deep, 32, 33),
    "a maze of 20,000 links": (maze, 1000, None),
}
JOBS = ["list --all", "expand --no-gate --shell keep it a", "validate --notes .claude/skills", "match-path x1"]


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))


def slowest(binary: Path, build: Builder, size: int, is_past: bool) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch), size)
        seconds, said = [], b""
        for job in JOBS:
            start = time.perf_counter()
            command = [binary, "--no-user", *job.split()]
            done = subprocess.run(command, cwd=scratch, capture_output=True, preexec_fn=cap_memory, check=False)
            seconds.append(time.perf_counter() - start)
            assert done.returncode in (0, 1), (job, done.returncode, done.stderr[-300:])
            said += done.stderr
        assert (b"the limit of" in said) == is_past, said[-300:]
        return max(seconds)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: limits.py BINARY")
    binary = Path(sys.argv[1]).resolve()
    print("| slowest subcommand, ms | half | just under | past: refused |\n| --- | ---: | ---: | ---: |")
    for title, (build, most, past) in CASES.items():
        sizes = [(most // 2, False), (most, False), (past, True)]
        cells = [f"{slowest(binary, build, size, is_past) * 1000:,.0f}" if size else "" for size, is_past in sizes]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
