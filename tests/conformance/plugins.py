"""Installs one marketplace with each real harness's own commands, and compares what loads with `list --harness`."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

import programs as real
from comparison import Comparison, Setup, scratch
from fixtures import write
from sandbox import Sandbox

# Each plugin's manifest, less its name. All of them hold the same files.
MANIFESTS: dict[str, dict] = {
    "plain": {},
    "more-skills": {"skills": ["./extra"]},
    "other-commands": {"commands": ["./prompts"]},
    "dead-path": {"skills": ["./gone"]},
    "switched-off": {},
}
SKILLS = ["skills/{}-top", "skills/group/{}-deep", "extra/{}-extra"]
COMMANDS = ["commands/{}-go.md", "commands/git/{}-push.md", "prompts/{}-ask.md"]


def publish(market: Path) -> None:
    for name, keys in MANIFESTS.items():
        plugin = market / name
        write(plugin / ".claude-plugin/plugin.json", json.dumps({"name": name, "version": "1.0.0", **keys}))
        write(plugin / "gemini-extension.json", json.dumps({"name": name, "version": "1.0.0"}))
        for folder in (plugin / pattern.format(name) for pattern in SKILLS):
            write(folder / "SKILL.md", f"---\nname: {folder.name}\ndescription: A skill.\n---\nDo it.\n")
        for pattern in COMMANDS:
            write(plugin / pattern.format(name), "---\ndescription: A command.\n---\nDo it.\n")
    listings = [{"name": name, "source": f"./{name}"} for name in MANIFESTS]
    marketplace = {"name": "market", "owner": {"name": "example"}, "plugins": listings}
    write(market / ".claude-plugin/marketplace.json", json.dumps(marketplace))


def claude_code(box: Sandbox, market: Path) -> list[str]:
    built_in = set(box.claude("Hello.")["commands"])
    box.output("claude", "plugin", "marketplace", "add", str(market))
    for name in MANIFESTS:
        scope = "local" if name == "plain" else "user"
        box.output("claude", "plugin", "install", f"{name}@market", "--scope", scope)
    box.output("claude", "plugin", "disable", "switched-off@market")
    box.cwd /= "sub"
    box.cwd.mkdir()
    return [name for name in box.claude("Hello.")["commands"] if name not in built_in]


def codex(box: Sandbox, market: Path) -> list[str]:
    box.output("codex", "plugin", "marketplace", "add", str(market))
    for name in MANIFESTS:
        box.output("codex", "plugin", "add", f"{name}@market")
    # It has no command for this.
    config = Path(box.env["HOME"], ".codex/config.toml")
    config.write_text(config.read_text().replace('-off@market"]\nenabled = true', '-off@market"]\nenabled = false'))
    return list(real.codex(box).values())


def copilot_cli(box: Sandbox, market: Path) -> list[str]:
    box.output("copilot", "plugin", "marketplace", "add", str(market))
    for name in MANIFESTS:
        box.output("copilot", "plugin", "install", f"{name}@market")
    box.output("copilot", "plugin", "disable", "switched-off@market")
    return list(real.copilot_cli(box))


def gemini(box: Sandbox, market: Path) -> list[str]:
    for name in MANIFESTS:
        box.output("gemini", "extensions", "link" if name == "plain" else "install", str(market / name), "--consent")
    box.output("gemini", "extensions", "disable", "switched-off")
    return list(real.gemini(box).values())


INSTALLERS: dict[str, Callable[[Sandbox, Path], list[str]]] = {
    "claude-code": claude_code,
    "codex": codex,
    "copilot-cli": copilot_cli,
    "gemini": gemini,
}


def compare(setup: Setup) -> Iterator[Comparison]:
    for harness in (name for name in setup.harnesses if name in INSTALLERS):
        with scratch() as top:
            box = setup.sandbox(top)
            market = top / "project/market"
            publish(market)
            theirs = dict.fromkeys(INSTALLERS[harness](box, market), "loads")
            ours = dict.fromkeys(
                box.output("skills", "list", "--format", "names", "--harness", harness).split(), "loads"
            )
        assert theirs, f"{harness} loaded no plugin"
        yield Comparison(harness, "plugins", len(ours | theirs), ours, theirs)
