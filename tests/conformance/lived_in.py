"""Compares `doctor`'s first screen with what the real harnesses send, in a home that they have used.

Each harness is started once, and then gets a plugin and a project. The screen is checked before and after its fixes
are followed, and again once the project has too many skills.
"""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import programs
from comparison import Comparison, Setup, scratch
from fixtures import write
from sandbox import Sandbox
from synced import loaded_by

SKILLS = ["release-notes", "db-migrate", "ui-review"]
COMMANDS = ["open-pr", "triage-bug"]
MANUAL = "mock-interview"
CROWD = [f"topic-{number}" for number in range(350)]
DESCRIPTION = "Handles {} the way this team does, with its checks and its wording. Use when asked about it, or near it."
HELLO = {
    "codex": ["codex", "exec", "Hello."],
    "copilot-cli": ["copilot", "-p", "Hello."],
    "gemini": ["gemini", "-m", "gemini-2.5-pro", "-p", "Hello."],
    "opencode": ["opencode", "run", "--pure", "Hello."],
    "pi": [*programs.PI, "Hello."],
}
INSTALLERS = {
    "claude-code": ["claude plugin marketplace add {}", "claude plugin install kit@market"],
    "codex": ["codex plugin marketplace add {}", "codex plugin add kit@market"],
    "copilot-cli": ["copilot plugin marketplace add {}", "copilot plugin install kit@market"],
    "gemini": ["env GEMINI_CLI_TRUST_WORKSPACE=true gemini extensions install {}/kit --consent"],
}
LISTING = {
    "claude-code": r"with the Skill tool:\n\n(.*?)(?:</system-reminder>|\0)",
    "codex": r"### Available skills\n(.*?)(?:\n###|</skills_instructions>)",
}
AS_XML = r"<available_skills>(\s*<skill>.*?)</available_skills>"


@dataclass
class Screen:
    rows: dict[str, list[str]]
    """For each harness: skills, commands, tokens for the project, and tokens in all."""
    problems: list[str]
    fixes: list[str]


def screen(box: Sandbox, harnesses: list[str]) -> Screen:
    text = box.output("sh", "-c", f"COLUMNS=1000 skills doctor --harness {','.join(harnesses)}; echo status $?")
    print(text, file=sys.stderr)
    cells = (re.split(r" {2,}", line.strip()) for line in text.splitlines())
    rows = {row[0]: row[1:] for row in cells if row[0] in harnesses}
    return Screen(rows, re.findall(r"(?m)^\d\. (.*)", text), re.findall(r"(?m)^ +fix: (.*)", text))


def first_number(cell: str) -> int:
    return int(cell.split()[0].replace(",", ""))


def strings_in(value: object) -> list[str]:
    if isinstance(value, dict):
        return strings_in(list(value.values()))
    if isinstance(value, list):
        return [text for item in value for text in strings_in(item)]
    return [value] if isinstance(value, str) else []


def listing(box: Sandbox, harness: str) -> str:
    """The list of skills in the first request of a session."""
    if harness == "claude-code":
        request = box.claude("Hello.")["turns"][0][0]
    else:
        request = box.requests(*HELLO[harness])[0]
    found = re.search(LISTING.get(harness, AS_XML), "\0".join(strings_in(request)), re.DOTALL)
    return found[1] if found else ""


def characters_for(names: list[str], sent: str) -> int:
    items = re.split(r"(?m)^(?=- | *<skill>)", sent)
    return sum(len(item) for item in items if re.match(rf"(?:- |\s*<skill>\s*<name>)(?:{'|'.join(names)})\b", item))


def commands_in(box: Sandbox, harness: str, loaded: set[str]) -> int:
    if harness != "gemini":
        return len(loaded & set(COMMANDS))
    # It cannot list its commands, so each is typed.
    messages = programs.MESSAGES[harness](box, [f"/{name}" for name in COMMANDS])
    return sum("Do it." in (message or "") for message in messages)


def compare_row(box: Sandbox, harness: str, stage: str, row: list[str], skills: list[str]) -> Comparison:
    sent, loaded = listing(box, harness), loaded_by(box, harness)
    ours = dict(zip(["skills", "commands", "project tokens", "all tokens"], map(first_number, row), strict=True))
    theirs = {
        "skills": len(loaded & set(skills)),
        "commands": commands_in(box, harness, loaded),
        "project tokens": characters_for(skills + COMMANDS, sent) // 4,
        "all tokens": len(sent) // 4,
    }
    print(f"{harness}, {stage}: doctor says {ours}, and it has {theirs}", file=sys.stderr)
    for cost in ("project tokens", "all tokens"):
        # A cost may be off by a fifth, or by what rounding it to ten takes.
        if abs(ours[cost] - theirs[cost]) <= max(theirs[cost] / 5, 5):
            theirs[cost] = ours[cost]
    return Comparison(harness, f"doctor {stage}", len(ours), ours, theirs)


def follow(box: Sandbox, fix: str) -> None:
    """Does what `fix` says, if that is a command or a setting."""
    if command := re.match(r"run `(.*)`$", fix):
        box.output("sh", "-c", command[1])
    elif variable := re.search(r"set (\w+) to (\d+)$", fix):
        box.env[variable[1]] = variable[2]
    elif setting := re.search(r"add `(\".*)` to (\S+\.json)$", fix):
        path = box.cwd / setting[2].replace("~", box.env["HOME"])
        settings = json.loads(path.read_text()) if path.exists() else {}
        write(path, json.dumps(settings | json.loads(f"{{{setting[1]}}}")))
    else:
        print(f"not followed: {fix}", file=sys.stderr)


def follow_all(box: Sandbox, harnesses: list[str], before: Screen) -> Screen:
    assert before.fixes, "doctor missed the problems that were planted"
    for fix in before.fixes:
        follow(box, fix)
    commit(box)
    return screen(box, harnesses)


def commit(box: Sandbox) -> None:
    box.output("git", "add", "--all")
    box.output("git", "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "--allow-empty", "-m", "More")


def add_skill(folder: Path, name: str, more_keys: str = "") -> None:
    text = f"---\nname: {name}\ndescription: {DESCRIPTION.format(name)}\n{more_keys}---\nDo it.\n"
    write(folder / name / "SKILL.md", text)


def publish_plugin(market: Path) -> None:
    manifest = json.dumps({"name": "kit", "version": "1.0.0"})
    write(market / "kit/.claude-plugin/plugin.json", manifest)
    write(market / "kit/gemini-extension.json", manifest)
    add_skill(market / "kit/skills", "lint-styles")
    write(market / "kit/commands/bump.md", "---\ndescription: Raises the version.\n---\nDo it.\n")
    marketplace = {"name": "market", "owner": {"name": "example"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    write(market / ".claude-plugin/marketplace.json", json.dumps(marketplace))


def move_in(box: Sandbox, top: Path, harnesses: list[str]) -> None:
    del box.env["SLASH_COMMAND_TOOL_CHAR_BUDGET"], box.env["SKILL_CHAR_BUDGET"]
    market = top / "market"
    publish_plugin(market)
    for harness in harnesses:
        listing(box, harness)
        for command in INSTALLERS.get(harness, []):
            box.output(*command.format(market).split())
    for name in SKILLS:
        add_skill(box.cwd / ".claude/skills", name)
    for name in COMMANDS:
        write(box.cwd / f".claude/commands/{name}.md", f"---\ndescription: {DESCRIPTION.format(name)}\n---\nDo it.\n")
    add_skill(top / "home/.agents/skills", MANUAL, "disable-model-invocation: true\n")
    write(top / f"home/.agents/skills/{MANUAL}/agents/openai.yaml", "policy:\n  allow_implicit_invocation: false\n")
    commit(box)


def compare_fixes(box: Sandbox, harness: str, stage: str, after: Screen, skills: list[str]) -> Comparison:
    sent = listing(box, harness)
    # By default Codex sends names alone.
    expected = skills if harness == "codex" else [DESCRIPTION.format(name) for name in skills]
    ours = {"problems left": [], "offers the manual skill": False, "skills cut": 0}
    theirs = {
        "problems left": after.problems,
        "offers the manual skill": MANUAL in sent,
        "skills cut": sum(text not in sent for text in expected),
    }
    return Comparison(harness, f"doctor's fixes {stage}", len(ours), ours, theirs)


def compare(setup: Setup) -> Iterator[Comparison]:
    with scratch() as top:
        box = setup.sandbox(top)
        move_in(box, top, setup.harnesses)
        for stage, skills in [("in a small project", SKILLS), ("in a crowded project", SKILLS + CROWD)]:
            for name in skills[len(SKILLS) :]:
                add_skill(box.cwd / ".claude/skills", name)
            commit(box)
            before = screen(box, setup.harnesses)
            for harness in setup.harnesses:
                yield compare_row(box, harness, stage, before.rows[harness], skills)
            after = follow_all(box, setup.harnesses, before)
            for harness in setup.harnesses:
                yield compare_row(box, harness, f"{stage}, once fixed", after.rows[harness], skills)
                yield compare_fixes(box, harness, stage, after, skills)
