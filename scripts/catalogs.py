"""Builds projects for the benchmark: generated skills, or copies of real ones."""

import itertools
import math
import random
from collections.abc import Iterator
from pathlib import Path

WORDS = (
    "check build review the a of file test deploy module error when each before config output user request "
    "branch schema release query index report service should with and then run update résumé →"
).split()
EXTENSIONS = ["rs", "py", "ts", "rb", "go", "sql"]
MEDIAN_BYTES, MEAN_BYTES = 6500, 10_000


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


def generated() -> Iterator[tuple[str, bytes]]:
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
        yield name, "".join(parts).encode()


def copied(source: Path) -> Iterator[tuple[str, bytes]]:
    """The real skills below `source`, over and over, each under a name of its own."""
    files = [path.read_bytes() for path in sorted(source.rglob("SKILL.md")) if path.is_file()]
    named = [text for text in files if b"\nname:" in text[:2000]]
    if not named:
        raise SystemExit(f"no SKILL.md with a name below {source}")
    for n, text in enumerate(itertools.cycle(named)):
        before, _, after = text.partition(b"\nname:")
        yield f"real-{n}", b"%s\nname: real-%d\n%s" % (before, n, after.partition(b"\n")[2])


def build(project: Path, size: int, skills: Iterator[tuple[str, bytes]]) -> None:
    """Writes `size` skills and one command, and the lists that the timed commands read."""
    if (project / "files").exists():
        return
    (project / ".git").mkdir(parents=True, exist_ok=True)
    (project / ".claude/commands").mkdir(parents=True, exist_ok=True)
    (project / ".claude/commands/wh.md").write_text("Write the weekly log for $ARGUMENTS.\n")
    files = []
    for name, text in itertools.islice(skills, size):
        folder = project / ".claude/skills" / name
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "SKILL.md").write_bytes(text)
        (folder / "guide.md").touch()
        files.append(f".claude/skills/{name}/SKILL.md")
    rng = random.Random(2)
    paths = (
        f"src/part{rng.randrange(size)}/{rng.choice(WORDS)}/f{n}.{rng.choice(EXTENSIONS)}\n" for n in range(100_000)
    )
    (project / "paths").write_text("".join(paths))
    (project / "files").write_text("\n".join(sorted(files)) + "\n")
