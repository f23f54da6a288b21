"""Projects on which harnesses differ, for the conformance script. Each builder returns its count of files."""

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


def faults(top: Path) -> int:
    skills = top / "project/.agents/skills"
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


def folders(top: Path) -> int:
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
