#!/usr/bin/env python3
"""Times `skills` beside the floor (`cat` of the same files) and its peers, and prints Markdown tables.

Needs Linux, hyperfine and GNU time, and ripgrep for `usage`.
Peers are timed if they are on PATH, with no network and a scratch home.
"""

import argparse
import json
import os
import random
import shlex
import shutil
import statistics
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
FLOORS = (FLOOR, ONE_FILE, ALL_MARKDOWN)
MANY_PATHS, HOOK, MCP = "match-path --stdin", "hook", "mcp"
# The file that each of these reads on standard input.
INPUTS = {MANY_PATHS: "paths", HOOK: "event.json", MCP: "handshake.jsonl"}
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
    "doctor --all",
    f"{SYNC} --check",
    HOOK,
    MCP,
    "pack --force -o packed/ FOLDER",
]
# For each peer: its commands, and the largest catalog that it gets through in reasonable time.
PEERS = {
    "skilo": (["list --agent claude", "to-prompt .claude/skills", "lint .claude/skills"], 10_000),
    "agent-skills": (["list .claude/skills", "to-prompt FOLDERS"], 1000),
    "agentskills": (["to-prompt FOLDERS"], 1000),
    "agnix": (["."], 1000),
}
ROUNDS = 5
# In each round, a quick job is repeated for about this long.
SECONDS_A_TURN = 0.5


@dataclass
class Job:
    command: list[str]
    stdin: str | None = None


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

    def warm_up(self, job: Job) -> Timing:
        start = time.perf_counter()
        measured = self.run(["/usr/bin/time", "-f", "%M", *job.command], job.stdin)
        # Exit 1 is an answer: findings, or no match.
        if measured.returncode > 1:
            raise ChildProcessError(f"{shlex.join(job.command)[:60]}, which failed: {measured.stderr[:200]}")
        return Timing(time.perf_counter() - start, int(measured.stderr.split()[-1]) * 1024 / 1e6)

    def sample(self, job: Job, runs: int) -> list[float]:
        line = shlex.join(job.command)
        # Only a shell can redirect in every version of hyperfine, which subtracts the shell's own time.
        how = [f"{line} < {job.stdin}"] if job.stdin else ["--shell=none", line]
        with tempfile.NamedTemporaryFile() as results:
            self.run(["hyperfine", "-i", f"--runs={runs}", f"--export-json={results.name}", *how])
            return json.load(results)["results"][0]["times"]

    def time(self, jobs: dict[str, Job]) -> dict[str, Timing]:
        """The median time of each, and the peak memory of one run. They take turns, since a machine's speed drifts."""
        first = {name: self.warm_up(job) for name, job in jobs.items()}
        samples: dict[str, list[float]] = {name: [] for name in jobs}
        for _ in range(ROUNDS):
            for name, job in jobs.items():
                samples[name] += self.sample(job, max(1, round(SECONDS_A_TURN / first[name].seconds)))
        return {name: Timing(statistics.median(samples[name]), first[name].megabytes) for name in jobs}

    def cat(self, files: list[str], list_name: str) -> Job:
        if len(files) <= 2001:
            return Job(["cat", *files])
        (self.project / list_name).write_text("\n".join(files))
        return Job(["xargs", "-a", list_name, "-d", r"\n", "-s", "1000000", "cat"])


def measure(bench: Bench, binary: Path, peers: list[str], in_plugins: list[str]) -> dict[str, Timing]:
    files = (bench.project / "files").read_text().splitlines()
    # `validate` reads the bundled Markdown too.
    markdown = sorted(str(path.relative_to(bench.project)) for path in bench.project.rglob("*.md") if path.is_file())
    jobs = {
        FLOOR: bench.cat(files + in_plugins, "entries"),
        ONE_FILE: Job(["cat", ".claude/commands/wh.md"]),
        ALL_MARKDOWN: bench.cat(markdown, "markdown"),
    }
    for line in OURS:
        skill = Path(files[1]).parent
        words = line.replace("NAME", skill.name).replace("FOLDER", str(skill)).split()
        jobs[line] = Job([str(binary), *words], INPUTS.get(line))
    # One peer stops at a `paths` key, so those that take folders get the nine in ten that have none.
    folders = " ".join(Path(file).parent.as_posix() for file in files if not file.endswith("0/SKILL.md"))
    for peer in peers:
        lines, largest = PEERS[peer]
        for line in lines if len(files) <= largest else []:
            job = Job([peer, *line.replace("FOLDERS", folders).split()])
            try:
                bench.warm_up(job)
                jobs[f"{peer} {line.split()[0]}"] = job
            except ChildProcessError as failure:
                print(f"note: skipping {failure}", file=sys.stderr)
    return bench.time(jobs)


def measure_sync(bench: Bench, binary: Path) -> None:
    """On a project that is in step already."""
    bench.run([str(binary), *SYNC.split()])
    if bench.run([str(binary), *SYNC.split(), "--check"]).returncode:
        raise SystemExit("sync did not settle")
    files = (bench.project / "files").read_text().splitlines()
    jobs = {FLOOR: bench.cat(files, "entries"), SYNC: Job([str(binary), *SYNC.split(), "--check"])}
    floor, check = (timing.seconds for timing in bench.time(jobs).values())
    print(f"\n`sync --check`, in step: {check * 1000:.0f} ms, {check / floor:.2f}× floor")


def measure_usage(bench: Bench, binary: Path, transcripts: Path) -> None:
    jobs = {"ours": Job([str(binary), "usage"]), "rg": Job(["rg", "-c", "commandName", str(transcripts)])}
    ours, theirs = bench.time(jobs).values()
    print(
        f"\n`usage` on 1 GB: {ours.seconds * 1000:.0f} ms and {ours.megabytes:.0f} MB,",
        f"{ours.seconds / theirs.seconds:.2f}× `rg -c`",
    )


def measure_linters(bench: Bench, binary: Path) -> None:
    """On the real repositories as they are, bundled files included."""
    jobs = {"ours": Job([str(binary), "validate", "."]), "agnix": Job(["agnix", "."])}
    ours, theirs = (timing.seconds for timing in bench.time(jobs).values())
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
    parser.add_argument("--sizes", type=int, nargs="*", default=[20, 50, 1000, 10_000, 100_000])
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
        if shutil.which("rg"):
            project, home = top / "used", top / "used-home"
            catalogs.build(project, 50, catalogs.generated())
            measure_usage(Bench(project, home), binary, catalogs.write_transcripts(home, project))
        if options.real and "agnix" in peers:
            measure_linters(Bench(options.real, empty_home), binary)


if __name__ == "__main__":
    main()
