#!/usr/bin/env python3
"""Times `skills` beside the floor (`cat` of the same files) and its peers, and prints Markdown tables.

Needs Linux, hyperfine and GNU time. Peers are timed if they are on PATH, with no network and a scratch home.
"""

import argparse
import json
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import catalogs

REPOSITORY = Path(__file__).resolve().parent.parent
EXPAND, FLOOR, ONE_FILE = "expand wh swingai", "floor", "`cat` of the one command"
ALL_MARKDOWN = "floor with bundled Markdown"
CAT_ALL = ["xargs", "-a", "all", "-d", r"\n", "-s", "1000000", "cat"]
FLOORS = (FLOOR, ONE_FILE, ALL_MARKDOWN)
MANY_PATHS = "match-path --stdin"
SYNC = "sync --to claude-code,codex,gemini"
OURS = [
    EXPAND,
    "list",
    "prompt-block",
    "match-path src/part0/main.rs",
    MANY_PATHS,
    "load NAME",
    "search review a pull request",
    "validate --notes",
    "validate",
    "doctor",
    f"{SYNC} --check",
]
# For each peer: its commands, and the largest catalog that it gets through in reasonable time.
PEERS = {
    "skilo": (["list --agent claude", "to-prompt .claude/skills", "lint .claude/skills"], 10_000),
    "agent-skills": (["list .claude/skills", "to-prompt FOLDERS"], 1000),
    "agentskills": (["to-prompt FOLDERS"], 1000),
    "agnix": (["."], 1000),
}


@dataclass
class Timing:
    seconds: float
    megabytes: float


class Bench:
    def __init__(self, project: Path, home: Path) -> None:
        self.project = project
        self.env = {"PATH": os.environ["PATH"], "HOME": str(home), "DO_NOT_TRACK": "1", "SKILO_OFFLINE": "1"}

    def run(self, command: list[str], stdin: str | None = None) -> subprocess.CompletedProcess[str]:
        with open(self.project / stdin if stdin else os.devnull) as source:
            return subprocess.run(
                ["unshare", "-rn", *command],
                cwd=self.project,
                env=self.env,
                stdin=source,
                text=True,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                check=False,
            )

    def time(self, command: list[str], stdin: str | None = None) -> Timing:
        """The median of at least three runs, and the peak memory of one."""
        measured = self.run(["/usr/bin/time", "-f", "%M", *command], stdin)
        # Exit 1 is an answer: findings, or no match.
        if measured.returncode > 1:
            raise ChildProcessError(f"{shlex.join(command)[:60]}, which failed: {measured.stderr[:200]}")
        line = shlex.join(command)
        # Only a shell can redirect in every version of hyperfine, which subtracts the shell's own time.
        how = [f"{line} < {stdin}"] if stdin else ["--shell=none", line]
        with tempfile.NamedTemporaryFile() as results:
            self.run(["hyperfine", "-i", "--warmup=1", "--min-runs=3", f"--export-json={results.name}", *how])
            seconds = json.load(results)["results"][0]["median"]
        return Timing(seconds, int(measured.stderr.split()[-1]) * 1024 / 1e6)


def measure(bench: Bench, binary: Path, peers: list[str], in_plugins: list[str]) -> dict[str, Timing]:
    files = (bench.project / "files").read_text().splitlines()
    (bench.project / "all").write_text("\n".join(files + in_plugins))
    floor = ["cat", *files] if len(files) <= 2000 else CAT_ALL
    timings = {FLOOR: bench.time(floor), ONE_FILE: bench.time(["cat", ".claude/commands/wh.md"])}
    # `validate` reads the bundled Markdown too.
    markdown = sorted(str(path.relative_to(bench.project)) for path in bench.project.rglob("*.md") if path.is_file())
    (bench.project / "all").write_text("\n".join(markdown))
    timings[ALL_MARKDOWN] = bench.time(["cat", *markdown] if len(markdown) <= 2001 else CAT_ALL)
    for job in OURS:
        words = job.replace("NAME", Path(files[1]).parent.name).split()
        timings[job] = bench.time([str(binary), *words], "paths" if job == MANY_PATHS else None)
    # One peer stops at a `paths` key, so those that take folders get the nine in ten that have none.
    folders = " ".join(Path(file).parent.as_posix() for file in files if not file.endswith("0/SKILL.md"))
    for peer in peers:
        jobs, largest = PEERS[peer]
        for job in jobs if len(files) <= largest else []:
            try:
                timings[f"{peer} {job.split()[0]}"] = bench.time([peer, *job.replace("FOLDERS", folders).split()])
            except ChildProcessError as failure:
                print(f"note: skipping {failure}", file=sys.stderr)
    return timings


def measure_sync(bench: Bench, binary: Path) -> None:
    """On a project that is in step already."""
    bench.run([str(binary), *SYNC.split()])
    if bench.run([str(binary), *SYNC.split(), "--check"]).returncode:
        raise SystemExit("sync did not settle")
    floor = bench.time(["cat", *(bench.project / "files").read_text().splitlines()])
    check = bench.time([str(binary), *SYNC.split(), "--check"])
    print(f"\n`sync --check`, in step: {check.seconds * 1000:.0f} ms, {check.seconds / floor.seconds:.2f}× floor")


def measure_linters(bench: Bench, binary: Path) -> None:
    """On the real repositories as they are, bundled files included. agnix is run once, since it takes minutes."""
    ours = bench.time([str(binary), "validate", "."]).seconds
    start = time.perf_counter()
    bench.run(["agnix", "."])
    theirs = time.perf_counter() - start
    print(f"\n`validate .` on the real repositories: {ours:.2f} s; `agnix .`: {theirs:.1f} s, {theirs / ours:.0f}×")


def print_tables(columns: dict[str, dict[str, Timing]]) -> None:
    def speed(timings: dict[str, Timing], job: str) -> str:
        seconds = timings[job].seconds
        floor = timings[ONE_FILE if job == EXPAND else ALL_MARKDOWN if job.startswith("validate") else FLOOR].seconds
        ratio = "" if job in FLOORS else f" ({seconds / floor:,.2f}×)"
        return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f}{ratio}"

    def memory(timings: dict[str, Timing], job: str) -> str:
        return f"{timings[job].megabytes:.0f}"

    jobs = list(dict.fromkeys(job for timings in columns.values() for job in timings))
    for title, rows, cell in [("ms (× floor)", jobs, speed), ("peak MB", jobs[len(FLOORS) :], memory)]:
        print(f"\n| {title} | {' | '.join(columns)} |\n| --- |{' ---: |' * len(columns)}")
        for job in rows:
            cells = (cell(timings, job) if job in timings else "" for timings in columns.values())
            print(f"| {job if job in FLOORS else f'`{job}`'} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[20, 1000, 10_000, 100_000])
    parser.add_argument("--real", type=Path, help="also time 10,000 copies of the skills below it, and 50 plugins")
    parser.add_argument("--keep", type=Path, help="build the catalogs here, and reuse them next time")
    parser.add_argument("--binary", type=Path, help="time this build instead of making one")
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    if not shutil.which("hyperfine"):
        raise SystemExit("hyperfine is not installed")
    if not options.binary:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=REPOSITORY, check=True)
    binary = (options.binary or REPOSITORY / "target/release/skills").resolve()
    peers = [] if options.no_peers else [peer for peer in PEERS if shutil.which(peer)]
    for peer in sorted(PEERS.keys() - peers):
        print(f"note: skipping {peer}", file=sys.stderr)

    plans = [(f"{size:,}", size, catalogs.generated()) for size in options.sizes]
    if options.real:
        plans.append(("10,000 real", 10_000, catalogs.copied(options.real)))
    with tempfile.TemporaryDirectory() as scratch:
        top, columns = (options.keep or Path(scratch)).resolve(), {}
        empty_home = Path(scratch)
        for title, size, skills in plans:
            print(f"timing {title}", file=sys.stderr)
            project = top / title.replace(",", "").replace(" ", "-")
            catalogs.build(project, size, skills)
            is_real = "real" in title
            home = top / "home" if is_real else empty_home
            in_plugins = catalogs.install_plugins(home, 50, catalogs.copied(options.real)) if is_real else []
            os.sync()
            columns[title] = measure(Bench(project, home), binary, [] if is_real else peers, in_plugins)
        print_tables(columns)
        if options.real:
            commands = random.Random(1).sample(catalogs.real_commands(options.real), 200)
            catalogs.build(top / "synced", 1000, catalogs.copied(options.real), [it.read_bytes() for it in commands])
            measure_sync(Bench(top / "synced", empty_home), binary)
        if options.real and "agnix" in peers:
            measure_linters(Bench(options.real, empty_home), binary)


if __name__ == "__main__":
    main()
