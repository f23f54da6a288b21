"""Projects on which harnesses differ, for the conformance script. Each builder returns its count of files."""

import random
import re
from pathlib import Path

# `@` stands for the skill's own name.
PLAIN = "---\nname: @\ndescription: Fine.\n---\nBody.\n"
MORE_KEYS = [
    "",
    "x: a: b",
    "x-y: a: b",
    "x: ends:",
    "x: [a] [b]",
    "x: {a} b",
    "x: `a`",
    "x: *a",
    'x: "a" b',
    'x: "a": b',
    "x: %a",
    "x: [a]: b",
    "x: a: b\n  more",
    "x: a\n  b: c",
    "x:\n  - a: b: c",
    "x:\n  y: a: b",
    "x: !tag a",
    "x: a # b: c",
    "x: 1\nx: 2",
    "x:\n  y: 1\n  y: 2",
    "description: Again.",
    "metadata: text",
    "metadata: [a]",
    "metadata:",
    "metadata:\n\tby: me",
    "x: &a 1\ny: *a",
    "stray words",
    "x:tight",
    "paths: '*.rb'",
    "x: a: b\ny-z: [a] [b]",
    "x: it's: here",
    "x: > a",
    "x: a --- b",
    "x: >\n  a\ny: [a] [b]",
    'x: "a\nb"',
    "x: [\n  a,\n]",
    "argument-hint: [a]",
    "allowed-tools: 5",
    "when_to_use: Now.",
    "when-to-use: Now.",
    "disable-model-invocation: yes",
    "user-invocable: false",
    'x: "\\ud83c\\udf31"',
]
DESCRIPTIONS = [
    "",
    '""',
    "' '",
    "12",
    "true",
    "[a, b]",
    "{a: b}",
    "|\n  a\n  b",
    "a\n  b",
    "a: b",
    "x" * 1100,
    "\n  - a",
]
NAMES = ["", '""', "4242", "false", "[@]", "Upper @", "ns:@", "@" + "x" * 64, "' @ '", "@  two"]
WHOLE = [
    "Body.\n",
    "---\n---\nBody.\n",
    "---\nname: @\n---\n",
    "---\ndescription: Fine.\n---\n",
    "\ufeff" + PLAIN,
    "\n" + PLAIN,
    "<!-- a -->\n" + PLAIN,
    PLAIN.replace("\n", "\r\n"),
    PLAIN.replace("---\n", "--- \n"),
    PLAIN.replace("name", "Name"),
    PLAIN.replace("description", "Description"),
    "---\nname: @\ndescription: Fine.\n",
    "---\nname: @\ndescription: Fine.\n\nBody.\n",
    "---\nname: @\ndescription: Fine.\n---",
]
PLACES = [
    "group/@/SKILL.md",
    "a/b/c/d/e/@/SKILL.md",
    "a/b/c/d/e/f/@/SKILL.md",
    ".@/SKILL.md",
    "node_modules/@/SKILL.md",
    "@/skill.md",
    "@/SKILL.MD",
    "@.md",
    "group/@.md",
    "s0/@/SKILL.md",
    "ignored/@/SKILL.md",
]


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def skills_folder(top: Path, harness: str) -> Path:
    return top / "project" / (".claude" if harness == "claude-code" else ".agents") / "skills"


def faults(top: Path, harness: str) -> int:
    skills = skills_folder(top, harness)
    texts = [PLAIN.replace("Fine.\n", f"Fine.\n{keys}\n") for keys in MORE_KEYS]
    texts += [PLAIN.replace("Fine.", description) for description in DESCRIPTIONS]
    texts += [PLAIN.replace("@", name) for name in NAMES] + WHOLE
    for n, text in enumerate(texts):
        write(skills / f"s{n}/SKILL.md", text.replace("@", f"s{n}"))
    for n, place in enumerate(PLACES):
        write(skills / place.replace("@", f"p{n}"), PLAIN.replace("@", f"p{n}"))
    write(skills / ".gitignore", "ignored\n")
    write(skills / "wide/SKILL.md", PLAIN.replace("@", "wide").encode("utf-16"))
    write(skills / "latin/SKILL.md", PLAIN.replace("@", "latin").replace("Fine", "Café").encode("latin-1"))
    for name in ["folder", "file"]:
        write(top / f"project/store/{name}/SKILL.md", PLAIN.replace("@", name))
    (skills / "folder").symlink_to("../../store/folder")
    (skills / "file").mkdir()
    (skills / "file/SKILL.md").symlink_to("../../../store/file/SKILL.md")
    return len(texts) + len(PLACES) + 4


def folders(top: Path, _harness: str) -> int:
    """One skill in each folder, at home, at the root, and in the sub-folder that the run starts in."""
    owners = [".agents", ".claude", ".codex", ".gemini", ".opencode", ".pi", ".pi/agent", ".config/opencode", ".cursor"]
    places = [
        f"{base}/{owner}/{last}"
        for base in ["home", "project", "project/sub"]
        for owner in owners
        for last in ["skills", "skill"]
    ]
    for n, place in enumerate(places):
        write(top / place / f"s{n}/SKILL.md", PLAIN.replace("@", f"s{n}"))
    return len(places)


def real(top: Path, harness: str, source: Path, size: int, seed: int) -> int:
    """A seeded sample of skills, and for the two that read `.claude/commands`, of commands."""
    files = [path for path in sorted(source.rglob("*.md")) if path.is_file() and not path.is_symlink()]
    takes_commands = harness in ("claude-code", "copilot-cli")
    files = [path for path in files if path.name == "SKILL.md" or (takes_commands and "commands" in path.parts)]
    random.Random(seed).shuffle(files)
    # Names are kept distinct, since opencode's winner among equals is random.
    taken: set[bytes] = set()
    copied = 0
    for path in files:
        is_skill = path.name == "SKILL.md"
        name = path.parent.name if is_skill else path.stem
        names = {name.encode(), *re.findall(rb"""(?m)^name: *["']?([^"'\r\n]*)""", path.read_bytes())[:1]}
        if copied < size and not names & taken:
            skill = skills_folder(top, harness) / name / "SKILL.md"
            write(skill if is_skill else top / "project/.claude/commands" / path.name, path.read_bytes())
            taken |= names
            copied += 1
    return copied
