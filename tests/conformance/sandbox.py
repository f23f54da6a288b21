"""Installs the real harnesses, and runs them with no network, a scratch home, and no telemetry or update checks."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import fixtures
import stand_in

NODE = "node@22"
PACKAGES = {
    "pi": "@earendil-works/pi-coding-agent",
    "gemini": "@google/gemini-cli",
    "opencode": "opencode-ai",
    "codex": "@openai/codex",
    "claude-code": "@anthropic-ai/claude-code",
    "copilot-cli": "@github/copilot",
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
    "COPILOT_OFFLINE": "true",
    "COPILOT_AUTO_UPDATE": "false",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_ERROR_REPORTING": "1",
    "DISABLE_TELEMETRY": "1",
    "npm_config_offline": "true",
    "DO_NOT_TRACK": "1",
    "NO_COLOR": "1",
}
STAND_IN = {
    "COPILOT_PROVIDER_TYPE": "anthropic",
    "COPILOT_PROVIDER_BASE_URL": stand_in.URL,
    "COPILOT_PROVIDER_API_KEY": "none",
    "COPILOT_MODEL": "claude-sonnet-4.5",
    "GEMINI_API_KEY": "none",
    "GOOGLE_GEMINI_BASE_URL": stand_in.URL,
    # Every description is to be listed.
    "SLASH_COMMAND_TOOL_CHAR_BUDGET": "9000000",
    "SKILL_CHAR_BUDGET": "9000000",
}
CODEX_CONFIG = f"""check_for_update_on_startup = false
model_provider = "stand-in"
model_providers.stand-in = {{ name = "stand-in", base_url = "{stand_in.URL}/v1", request_max_retries = 0 }}
analytics.enabled = false
feedback.enabled = false
otel = {{ exporter = "none", trace_exporter = "none", metrics_exporter = "none" }}
features = {{ apps = false, remote_plugin = false, daemon_auto_start = false, daemon_updates = false }}
"""
GEMINI_SETTINGS = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "security": {"auth": {"selectedType": "gemini-api-key"}},
}
PI_MODELS = {
    "providers": {
        "stand-in": {"baseUrl": stand_in.URL, "api": "anthropic-messages", "apiKey": "none", "models": [{"id": "any"}]}
    }
}
OPENCODE_CONFIG = {
    "model": "anthropic/claude-sonnet-4-5",
    "provider": {"anthropic": {"options": {"baseURL": f"{stand_in.URL}/v1", "apiKey": "none"}}},
    "share": "disabled",
}


@dataclass
class Sandbox:
    cwd: Path
    env: dict[str, str]

    def output(self, *command: str, stdin: str = "") -> str:
        # A file, because some of them exit before a pipe has drained.
        with tempfile.TemporaryFile("w+") as out:
            subprocess.run(
                ["unshare", "-rn", *command],
                cwd=self.cwd,
                env=self.env,
                input=stdin.encode(),
                stdout=out,
                stderr=subprocess.DEVNULL,
                timeout=900,
                check=True,
            )
            out.seek(0)
            return out.read()

    def skills(self, *arguments: str, last: Sequence[str] = ()) -> dict | None:
        """Our own JSON, or None if there is none."""
        command = ["skills", *arguments, "--format", "json", *last]
        done = subprocess.run(command, cwd=self.cwd, env=self.env, capture_output=True, check=False)
        return json.loads(done.stdout or "null")

    def claude(self, *prompts: str, calls: Sequence[tuple[str, dict] | None] = (), options: Sequence[str] = ()) -> dict:
        """What `claude_code.py` prints."""
        driver = str(Path(__file__).with_name("claude_code.py").resolve())
        script = json.dumps({"prompts": prompts, "calls": calls})
        return json.loads(self.output(sys.executable, driver, *options, stdin=script))

    def copilot(self, *prompts: str) -> list[dict | None]:
        """What `copilot_cli.py` prints."""
        driver = str(Path(__file__).with_name("copilot_cli.py").resolve())
        return json.loads(self.output(sys.executable, driver, stdin=json.dumps(prompts)))

    def requests(self, *command: str) -> list[dict]:
        """What `command` sends to its model."""
        return json.loads(self.output(sys.executable, stand_in.__file__, *command))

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


def prepare(top: Path, cwd: str, programs: Path, binary: Path) -> Sandbox:
    home = top / "home"
    for name, text in {
        ".codex/config.toml": CODEX_CONFIG,
        ".gemini/settings.json": json.dumps(GEMINI_SETTINGS),
        ".gemini/trustedFolders.json": json.dumps({str(top / "project"): "TRUST_FOLDER"}),
        ".pi/agent/settings.json": json.dumps({"enableInstallTelemetry": False}),
        ".pi/agent/models.json": json.dumps(PI_MODELS),
        ".config/opencode/opencode.json": json.dumps(OPENCODE_CONFIG),
    }.items():
        fixtures.write(home / name, text)
    subprocess.run(["git", "init", "-q", top / "project"], check=True)
    # Whatever the build is called, it must be the `skills` that is found.
    (top / "bin").mkdir()
    (top / "bin/skills").symlink_to(binary)
    return Sandbox(
        top / cwd,
        OFFLINE
        | STAND_IN
        | {"HOME": str(home), "PATH": f"{top}/bin:{programs}/node_modules/.bin:{os.environ['PATH']}"},
    )


def install(
    binary: Path, programs: Path, harnesses: Sequence[str], others: Sequence[str] = (), latest: bool = False
) -> dict[str, str]:
    """Installs the releases that `skills` describes, or the `latest`. Returns each harness's version."""
    with tempfile.TemporaryDirectory() as empty:
        report = subprocess.check_output([binary, "doctor", "--format", "json"], cwd=empty, env={"HOME": empty})
    described = json.loads(report)["versions"]

    def installed(package: str) -> str:
        manifest = programs / "node_modules" / package / "package.json"
        return json.loads(manifest.read_text())["version"] if manifest.exists() else ""

    wanted = {PACKAGES[name]: "latest" if latest else described[name] for name in harnesses}
    missing = [f"{package}@{version}" for package, version in wanted.items() if installed(package) != version]
    missing += [package for package in [NODE, *others] if not installed(package.rpartition("@")[0])]
    if missing:
        command = ["npm", "install", "--no-audit", "--no-fund", "--prefix", str(programs), *missing]
        subprocess.run(command, stdout=sys.stderr, check=True)
    return {name: installed(PACKAGES[name]) for name in harnesses}
