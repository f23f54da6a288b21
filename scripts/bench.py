#!/usr/bin/env python3
"""Times `skills` beside the floor (`cat` of the same files) and its peers, and prints Markdown tables.

Needs Linux, hyperfine and GNU time. Peers are timed if they are on PATH, with no network and a scratch home.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import catalogs

REPOSITORY = Path(__file__).resolve().parent.parent
EXPAND, FLOOR, ONE_FILE = "expand wh swingai", "floor", "`cat` of the one command"
MANY_PATHS, DOCTOR = "match-path --stdin", "doctor"
OURS = [
    EXPAND,
    "list",
    "prompt-block",
    "match-path src/part0/main.rs",
    MANY_PATHS,
    "validate --notes",
    "validate",
    DOCTOR,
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


def measure(bench: Bench, binary: Path, peers: list[str]) -> dict[str, Timing]:
    files = (bench.project / "files").read_text().splitlines()
    floor = ["cat", *files] if len(files) <= 1000 else ["xargs", "-a", "files", "-s", "1000000", "cat"]
    timings = {FLOOR: bench.time(floor), ONE_FILE: bench.time(["cat", ".claude/commands/wh.md"])}
    for job in OURS if len(files) <= 10_000 else [job for job in OURS if job != DOCTOR]:
        timings[job] = bench.time([str(binary), *job.split()], "paths" if job == MANY_PATHS else None)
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


def print_tables(columns: dict[str, dict[str, Timing]]) -> None:
    def speed(timings: dict[str, Timing], job: str) -> str:
        seconds = timings[job].seconds
        floor = timings[ONE_FILE if job == EXPAND else FLOOR].seconds
        ratio = "" if job in (FLOOR, ONE_FILE) else f" ({seconds / floor:,.2f}×)"
        return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f}{ratio}"

    def memory(timings: dict[str, Timing], job: str) -> str:
        return f"{timings[job].megabytes:.0f}"

    jobs = list(dict.fromkeys(job for timings in columns.values() for job in timings))
    for title, rows, cell in [("ms (× floor)", jobs, speed), ("peak MB", jobs[2:], memory)]:
        print(f"\n| {title} | {' | '.join(columns)} |\n| --- |{' ---: |' * len(columns)}")
        for job in rows:
            cells = (cell(timings, job) if job in timings else "" for timings in columns.values())
            print(f"| {job if job in (FLOOR, ONE_FILE) else f'`{job}`'} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="*", default=[20, 1000, 10_000, 100_000])
    parser.add_argument("--real", type=Path, help="also time 10,000 copies of the skills below this folder")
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
        top, home, columns = (options.keep or Path(scratch)).resolve(), Path(scratch, "home"), {}
        home.mkdir()
        for title, size, skills in plans:
            print(f"timing {title}", file=sys.stderr)
            project = top / title.replace(",", "").replace(" ", "-")
            catalogs.build(project, size, skills)
            os.sync()
            columns[title] = measure(Bench(project, home), binary, [] if "real" in title else peers)
    print_tables(columns)


if __name__ == "__main__":
    main()
