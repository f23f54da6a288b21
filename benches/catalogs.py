"""Builds projects for the benchmark: generated skills, or copies of real ones."""

import itertools
import json
import math
import random
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

WORDS = (
    "check build review the a of file test deploy module error when each before config output user request "
    "branch schema release query index report service should with and then run update résumé →"
).split()
EXTENSIONS = ["rs", "py", "ts", "rb", "go", "sql"]
MEDIAN_BYTES, MEAN_BYTES = 6500, 10_000


class Skill(NamedTuple):
    name: str
    text: bytes
    bundle: Path | None = None
    """The real skill's folder."""


def sentence(rng: random.Random, words: int) -> str:
    return " ".join(rng.choices(WORDS, k=words)).capitalize() + "."


def paragraphs(rng: random.Random) -> list[str]:
    """A pool of about 300 bytes each. One in ten is a fence, and one in twelve links to a file."""
    pool = []
    for n in range(600):
        if n % 10 == 0:
            lines = "".join(f"run --step {step} \"$INPUT\" | grep '{rng.choice(WORDS)}'\n" for step in range(7))
            pool.append(f"```sh\n{lines}```\n\n")
        elif n % 12 == 1:
            pool.append(f"{sentence(rng, 40)} See [the guide](guide.md) and [this](https://example.com/{n}).\n\n")
        elif n % 3 == 0:
            items = "".join(f"- Use `{rng.choice(WORDS)}`: {sentence(rng, 10)}\n" for _ in range(4))
            pool.append(f"## {sentence(rng, 3)}\n\n{items}\n")
        else:
            pool.append(sentence(rng, 50) + "\n\n")
    return pool


def generated() -> Iterator[Skill]:
    rng = random.Random(1)
    pool = paragraphs(rng)
    spread = math.sqrt(2 * math.log(MEAN_BYTES / MEDIAN_BYTES))
    for n in itertools.count():
        name = f"{rng.choice(WORDS[:20])}-skill-{n}"
        # One peer crashes on a description that is not ASCII.
        about = f"{sentence(rng, 22)} Use when asked to {sentence(rng, 16)}".encode("ascii", "ignore").decode()
        header = f"---\nname: {name}\ndescription: {' '.join(about.split())}\n"
        if n % 10 == 0:
            header += f'paths:\n  - "src/part{n}/**/*.{EXTENSIONS[n // 10 % 6]}"\n  - "*.kind{n % 70}"\n'
        if n % 4 == 1:
            header += 'license: MIT\nmetadata:\n  author: example\n  version: "1.0"\n'
        parts, left = [header, "---\n"], rng.lognormvariate(math.log(MEDIAN_BYTES), spread) - len(header)
        while left > 150 or len(parts) == 2:
            parts.append(rng.choice(pool))
            left -= len(parts[-1])
        yield Skill(name, "".join(parts).encode())


def copied(source: Path) -> Iterator[Skill]:
    """The real skills below `source`, again and again, each time under a new name."""
    files = [path for path in sorted(source.rglob("SKILL.md")) if path.is_file()]
    named = [path for path in files if b"\nname:" in path.read_bytes()[:2000]]
    if not named:
        raise SystemExit(f"no SKILL.md with a name below {source}")
    for n, path in enumerate(itertools.cycle(named)):
        before, _, after = path.read_bytes().partition(b"\nname:")
        yield Skill(f"real-{n}", b"%s\nname: real-%d\n%s" % (before, n, after.partition(b"\n")[2]), path.parent)


def real_commands(source: Path) -> list[Path]:
    files = [path for path in sorted(source.rglob("*.md")) if "commands" in path.parts and path.is_file()]
    return [path for path in files if path.name.upper() not in ("README.MD", "SKILL.MD")]


def write(skill: Skill, collection: Path) -> Path:
    """With its bundled files, but not the skills inside it. Returns its folder."""
    folder = collection / skill.name
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "SKILL.md").write_bytes(skill.text)
    if skill.bundle is None:
        (folder / "guide.md").touch()
        return folder

    def left_out(parent: str, names: list[str]) -> list[str]:
        paths = [Path(parent, name) for name in names]
        is_foreign = (
            it.name == "SKILL.md" or it.name[0] == "." or it.is_symlink() or (it / "SKILL.md").exists() for it in paths
        )
        return list(itertools.compress(names, is_foreign))

    shutil.copytree(skill.bundle, folder, ignore=left_out, dirs_exist_ok=True)
    return folder


def build(project: Path, size: int, skills: Iterator[Skill], commands: Sequence[bytes] = ()) -> None:
    """Also writes `files`, which lists the Markdown files, and what some jobs read on standard input."""
    if (project / "files").exists():
        return
    (project / ".git").mkdir(parents=True, exist_ok=True)
    (project / ".claude/commands").mkdir(parents=True, exist_ok=True)
    (project / ".claude/commands/wh.md").write_text("Write the weekly log for $ARGUMENTS.\n")
    files = []
    for skill in itertools.islice(skills, size):
        write(skill, project / ".claude/skills")
        files.append(f".claude/skills/{skill.name}/SKILL.md")
    for number, text in enumerate(commands):
        files.append(f".claude/commands/job-{number}.md")
        (project / files[-1]).write_bytes(text)
    rng = random.Random(2)
    paths = (
        f"src/part{rng.randrange(size)}/{rng.choice(WORDS)}/f{n}.{rng.choice(EXTENSIONS)}\n" for n in range(100_000)
    )
    (project / "paths").write_text("".join(paths))
    event = {"hook_event_name": "PostToolUse", "session_id": project.name, "tool_input": {"file_path": "src/a.rs"}}
    (project / "event.json").write_text(json.dumps(event))
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bench", "version": "0"}}
    handshake = [
        {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello},
        {"jsonrpc": "2.0", "method": "notifications/initialized"},
        {"jsonrpc": "2.0", "id": 2, "method": "tools/list"},
    ]
    (project / "handshake.jsonl").write_text("".join(json.dumps(message) + "\n" for message in handshake))
    (project / "files").write_text("\n".join(sorted(files)) + "\n")


def install_plugins(home: Path, plugins: int, skills: Iterator[Skill]) -> list[str]:
    """As Claude Code would have, with ten skills each. Returns the skills' paths."""
    files, record = [], {}
    for number in range(plugins):
        folder = home / f".claude/plugins/cache/market/kit-{number}/1.0.0"
        (folder / ".claude-plugin").mkdir(parents=True, exist_ok=True)
        (folder / ".claude-plugin/plugin.json").write_text(json.dumps({"name": f"kit-{number}"}))
        record[f"kit-{number}@market"] = [{"scope": "user", "installPath": str(folder), "version": "1.0.0"}]
        files += [str(write(skill, folder / "skills") / "SKILL.md") for skill in itertools.islice(skills, 10)]
    market = home / ".claude/plugins/marketplaces/market"
    listings = [{"name": f"kit-{number}", "source": f"./kit-{number}"} for number in range(plugins)]
    (market / ".claude-plugin").mkdir(parents=True, exist_ok=True)
    listed = {"name": "market", "owner": {"name": "example"}, "plugins": listings}
    (market / ".claude-plugin/marketplace.json").write_text(json.dumps(listed))
    known = {"market": {"source": {"source": "github", "repo": "example/market"}, "installLocation": str(market)}}
    (home / ".claude/plugins/known_marketplaces.json").write_text(json.dumps(known))
    (home / ".claude/plugins/installed_plugins.json").write_text(json.dumps({"version": 2, "plugins": record}))
    (home / ".claude/settings.json").write_text(json.dumps({"enabledPlugins": dict.fromkeys(record, True)}))
    return files


def write_transcripts(home: Path, project: Path) -> Path:
    """1 GB in the shape of Claude Code's: 200 sessions, in which one row in 200 is a use. Returns their folder."""
    folder = home / ".claude/projects/bench"
    if folder.exists():
        return folder
    folder.mkdir(parents=True)
    rng = random.Random(3)
    pool = paragraphs(rng)
    names = sorted(skill.name for skill in (project / ".claude/skills").iterdir())
    for session in range(200):
        with open(folder / f"{session}.jsonl", "w") as file:
            for number in itertools.takewhile(lambda _: file.tell() < 5_000_000, itertools.count()):
                text = "".join(rng.choices(pool, k=rng.randrange(1, 20)))
                result = {"commandName": rng.choice(names), "success": True} if number % 200 == 199 else {}
                row = {
                    "type": "user",
                    "sessionId": str(session),
                    "uuid": f"{session}-{number}",
                    "timestamp": "2026-01-02T03:04:05.000Z",
                    "cwd": str(project),
                    "message": {"content": [{"type": "tool_result", "content": text}]},
                    "toolUseResult": result,
                }
                file.write(json.dumps(row, separators=(",", ":")) + "\n")
    return folder
