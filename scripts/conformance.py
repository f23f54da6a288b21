#!/usr/bin/env python3
"""Compares `skills list --harness` with what pi, Gemini CLI, opencode and Codex really load.

Opt-in, and not part of CI. Needs Linux and Node.js 22. The four are installed from npm, and then run
with no network, a scratch home, and telemetry and update checks off.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import fixtures

PACKAGES = {
    "pi": "@earendil-works/pi-coding-agent",
    "gemini": "@google/gemini-cli",
    "opencode": "opencode-ai",
    "codex": "@openai/codex",
}
OFFLINE = {
    "PI_OFFLINE": "1",
    "PI_SKIP_VERSION_CHECK": "1",
    "PI_TELEMETRY": "0",
    "GEMINI_CLI_NO_RELAUNCH": "true",
    "OPENCODE_DISABLE_AUTOUPDATE": "1",
    "OPENCODE_DISABLE_MODELS_FETCH": "1",
    "OPENCODE_DISABLE_DEFAULT_PLUGINS": "1",
    "OPENCODE_DISABLE_LSP_DOWNLOAD": "1",
    "npm_config_offline": "true",
    "DO_NOT_TRACK": "1",
    "NO_COLOR": "1",
}
CODEX_CONFIG = """check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel = { exporter = "none", trace_exporter = "none", metrics_exporter = "none" }
features = { apps = false, plugins = false, remote_plugin = false, daemon_auto_start = false, daemon_updates = false }
"""
GEMINI_SETTINGS = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
}

Loaded = list[tuple[str, str]]
"""Each skill's name and path."""


@dataclass
class Sandbox:
    cwd: Path
    env: dict[str, str]

    def output(self, *command: str) -> str:
        # A file, because some of them exit before a pipe has drained.
        with tempfile.TemporaryFile("w+") as out:
            subprocess.run(
                ["unshare", "-rn", *command],
                cwd=self.cwd,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=subprocess.DEVNULL,
                timeout=300,
                check=True,
            )
            out.seek(0)
            return out.read()

    def converse(self, command: list[str], *requests: dict) -> dict:
        """Sends JSON lines, and returns the reply to the last."""
        with subprocess.Popen(
            ["unshare", "-rn", *command],
            cwd=self.cwd,
            env=self.env,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as process:
            assert process.stdin and process.stdout
            process.stdin.write("".join(json.dumps(request) + "\n" for request in requests))
            process.stdin.flush()
            replies = (json.loads(line) for line in process.stdout if line.startswith("{"))
            reply = next(reply for reply in replies if reply.get("id") == requests[-1]["id"])
            process.terminate()
            return reply


def pi(box: Sandbox) -> Loaded:
    reply = box.converse(
        ["pi", "--mode", "rpc", "--offline", "--no-session", "--approve"], {"id": "1", "type": "get_commands"}
    )
    skills = [command for command in reply["data"]["commands"] if command["source"] == "skill"]
    return [(skill["name"].removeprefix("skill:"), skill["sourceInfo"]["path"]) for skill in skills]


def gemini(box: Sandbox) -> Loaded:
    return re.findall(
        r"^([^\n]*) \[Enabled\]\n.*?^  Location: +([^\n]*)",
        box.output("gemini", "skills", "list"),
        re.MULTILINE | re.DOTALL,
    )


def opencode(box: Sandbox) -> Loaded:
    skills = json.loads(box.output("opencode", "debug", "skill", "--pure"))
    return [(skill["name"], skill["location"]) for skill in skills if skill["location"] != "<built-in>"]


def codex(box: Sandbox) -> Loaded:
    reply = box.converse(
        ["codex", "app-server"],
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "conformance", "version": "0"}}},
        {"method": "initialized"},
        {"id": 2, "method": "skills/list", "params": {"cwds": [str(box.cwd)], "forceReload": True}},
    )
    return [
        (skill["name"], skill["path"]) for skill in reply["result"]["data"][0]["skills"] if skill["scope"] != "system"
    ]


LOADERS: dict[str, Callable[[Sandbox], Loaded]] = {"pi": pi, "gemini": gemini, "opencode": opencode, "codex": codex}


def prepare(top: Path, cwd: str, programs: Path) -> Sandbox:
    home = top / "home"
    for name, text in {
        ".codex/config.toml": CODEX_CONFIG,
        ".gemini/settings.json": json.dumps(GEMINI_SETTINGS),
        ".gemini/trustedFolders.json": json.dumps({str(top / "project"): "TRUST_FOLDER"}),
        ".pi/agent/settings.json": json.dumps({"enableInstallTelemetry": False}),
    }.items():
        fixtures.write(home / name, text)
    subprocess.run(["git", "init", "-q", top / "project"], check=True)
    return Sandbox(
        top / cwd, OFFLINE | {"HOME": str(home), "PATH": f"{programs}/node_modules/.bin:{os.environ['PATH']}"}
    )


def disagreements(box: Sandbox, binary: Path, harness: str) -> list[str]:
    """The files that only one side loads, or that the two name differently."""
    entries = json.loads(box.output(str(binary), "list", "--kind", "skill", "--format", "json", "--harness", harness))[
        "entries"
    ]
    # We trim names, and not all of them do.
    ours = {os.path.realpath(entry["path"]): " ".join(entry["name"].split()) for entry in entries}
    theirs = {os.path.realpath(path): " ".join(name.split()) for name, path in LOADERS[harness](box)}
    return [
        f"{harness}: {path}: we say {ours.get(path)!r}, it says {theirs.get(path)!r}"
        for path in sorted(ours | theirs)
        if ours.get(path) != theirs.get(path)
    ]


def copy_real(source: Path, size: int, top: Path) -> int:
    """A seeded sample. Names are kept distinct, since opencode's winner among equals is random."""
    files = sorted(path for path in source.rglob("SKILL.md") if path.is_file() and not path.is_symlink())
    random.Random(1).shuffle(files)
    taken: set[bytes] = set()
    copied = 0
    for path in files:
        names = {path.parent.name.encode(), *re.findall(rb"""(?m)^name: *["']?([^"'\r\n]*)""", path.read_bytes())[:1]}
        if copied < size and not names & taken:
            fixtures.write(top / "project/.agents/skills" / path.parent.name / "SKILL.md", path.read_bytes())
            taken |= names
            copied += 1
    return copied


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a build of skills")
    parser.add_argument("--real", type=Path, help="also compare on a sample of the skills below this folder")
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--programs", type=Path, default=Path("target/harnesses"), help="where npm installs the four")
    options = parser.parse_args()
    binary, programs = options.binary.resolve(), options.programs.resolve()
    projects: list[tuple[str, str, Callable[[Path], int]]] = [
        ("faults", "project", fixtures.faults),
        ("folders", "project/sub", fixtures.folders),
    ]
    if options.real:
        projects.append(("real skills", "project", lambda top: copy_real(options.real, options.sample, top)))

    with tempfile.TemporaryDirectory() as scratch:
        report = subprocess.run(
            [binary, "doctor", "--format", "json"], cwd=scratch, env={"HOME": scratch}, capture_output=True, check=True
        )
        versions = json.loads(report.stdout)["versions"]
        if not (programs / "node_modules").exists():
            subprocess.run(
                [
                    "npm",
                    "install",
                    "--prefix",
                    programs,
                    *(f"{package}@{versions[name]}" for name, package in PACKAGES.items()),
                ],
                check=True,
            )
        total, missed = 0, dict.fromkeys(LOADERS, 0)
        for title, cwd, build in projects:
            top = Path(scratch, title.replace(" ", "-")).resolve()
            files, box = build(top), prepare(top, cwd, programs)
            total += files
            for harness in LOADERS:
                wrong = disagreements(box, binary, harness)
                missed[harness] += len(wrong)
                print(
                    *wrong,
                    f"{title}: {harness} {versions[harness]} agrees on {files - len(wrong)} of {files}",
                    sep="\n",
                )
    return int(max(missed.values()) > total / 100)


if __name__ == "__main__":
    sys.exit(main())
