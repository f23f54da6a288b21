#!/usr/bin/env python3
"""Runs `skills` against other people's programs: llm, the MCP SDK's client, and a SARIF reader.

Needs scripts/requirements.txt and jq. `.ci/run` calls it with no network.
"""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from mcp import Client, MCPError, StdioServerParameters
from sarif_pydantic import Sarif

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"


def sh(script: str, stdin: str = "") -> str:
    done = subprocess.run(["sh", "-c", script], input=stdin, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, f"{script}: {done}"
    return done.stdout


def replies(output: str) -> list[dict]:
    """What the echo model was sent, each time that it was called."""
    found, rest = [], output
    while (start := rest.find('{\n  "prompt"')) >= 0:
        reply, length = json.JSONDecoder().raw_decode(rest[start:])
        found.append(reply)
        rest = rest[start + length :]
    return found


def llm_gets_the_expansion_and_the_block() -> None:
    (sent,) = replies(sh('skills expand wh swingai | llm -m echo -s "$(skills prompt-block)"'))
    assert sent["prompt"] == sh("skills expand wh swingai") and "for swingai" in sent["prompt"], sent
    assert sent["system"] == sh("skills prompt-block").strip() and "changelog" in sent["system"], sent


def llm_loads_a_skill_through_the_tool() -> None:
    call = json.dumps({"tool_calls": [{"name": "skill", "arguments": {"name": "changelog"}}]})
    output = sh(f'llm -m echo -s "$(skills prompt-block --preamble)" --functions "{EXAMPLES}/llm_tools.py"', call)
    assert replies(output)[-1]["tool_results"][0]["output"] == sh("skills load changelog"), output


def the_host_loop_runs_a_conversation() -> None:
    typed = "/wh it's $(late)\n/open lib/a.rb\n/todo Ship it\nhello\n/open lib/b.rb\nagain\n/clear\nfresh\n"
    sent = replies(sh(f'"{EXAMPLES}/host.sh"', typed))
    first, announced, later, cleared = (reply["prompt"] for reply in sent)
    assert "for it's $(late)," in first and "rdoc" not in first + sent[0]["system"], sent
    assert "<name>rdoc</name>" in announced and "#1 [pending] Ship it" in announced, sent
    assert "rdoc" not in later and "(empty)" in cleared, sent
    threads = [row["conversation_id"] for row in json.loads(sh("llm logs --json -n 4"))]
    assert threads[0] == threads[1] == threads[2] != threads[3], threads


def the_hook_announces_once() -> None:
    event = {
        "session_id": "s 1",
        "cwd": os.getcwd(),
        "hook_event_name": "PostToolUse",
        "tool_input": {"file_path": os.path.abspath("a b.rb")},
    }
    hook = f'cd / && "{EXAMPLES}/post-tool-hook.sh"'
    answer = json.loads(sh(hook, json.dumps(event)))["hookSpecificOutput"]
    assert answer["hookEventName"] == "PostToolUse" and "<name>rdoc</name>" in answer["additionalContext"], answer
    assert sh(hook, json.dumps(event)) == "" == sh(hook, json.dumps(event | {"tool_input": {"command": "ls"}}))


async def talk_to_the_server(mode: str) -> None:
    entry = json.loads((EXAMPLES / "mcp.json").read_text())["mcpServers"]["skills"]
    server = StdioServerParameters(**entry, env={**os.environ, "SKILLS_CONVERSATION": mode})
    async with Client(server, mode=mode) as client:

        async def call(tool: str, **arguments: object) -> str:
            return (await client.call_tool(tool, arguments)).content[0].text

        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert sorted(tools) == ["skill", "task_completed", "task_create", "task_delete", "task_in_progress"]
        assert sh("skills prompt-block").strip() in tools["skill"].description
        unknown = await call("skill", name="rdoc")
        assert unknown.startswith("Error: no skill"), unknown
        sh(f"skills match-path --record --conversation {mode} a.rb")
        sh(f"echo Edited in {mode}. >> .claude/skills/rdoc/SKILL.md")
        assert f"Edited in {mode}." in await call("skill", name="rdoc")
        assert (await call("task_create", items=["a", "a"])).startswith("Error: ")
        await call("task_create", items=["a", "b"])
        await call("task_in_progress", id=1)
        await call("task_delete", id=2)
        assert await call("task_completed", id=1) == "<tasks>\n- #1 [completed] a\n</tasks>"
        sh(f"skills reset --conversation {mode}")
        assert await call("skill", name="rdoc") == unknown

        assert "wh" in [prompt.name for prompt in (await client.list_prompts()).prompts]
        prompt = await client.get_prompt("wh", {"arguments": "swingai"})
        assert prompt.messages[0].content.text + "\n" == sh("skills expand wh swingai")
        try:
            await client.get_prompt("commit")
        except MCPError as refusal:
            assert "inline shell" in str(refusal)
        else:
            raise AssertionError("a command with inline shell was served")


def an_mcp_client_uses_the_tools_and_prompts() -> None:
    # With the older handshake, and with whatever the client and the server agree on.
    for mode in ["legacy", "auto"]:
        asyncio.run(talk_to_the_server(mode))


def a_sarif_reader_takes_the_report() -> None:
    Path(".claude/commands/a b.md").write_text("See [this](gone.md).\n")
    (run,) = Sarif.model_validate_json(sh("skills validate --format sarif")).runs
    (result,) = run.results
    assert result.rule_id == run.tool.driver.rules[result.rule_index].id == "broken-link"
    assert result.locations[0].physical_location.artifact_location.uri == ".claude/commands/a%20b.md"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: interop.py BINARY")
    path = os.pathsep.join(
        [str(Path(sys.argv[1]).resolve().parent), str(Path(sys.executable).parent), os.environ["PATH"]]
    )
    checks = [
        llm_gets_the_expansion_and_the_block,
        llm_loads_a_skill_through_the_tool,
        the_host_loop_runs_a_conversation,
        the_hook_announces_once,
        an_mcp_client_uses_the_tools_and_prompts,
        a_sarif_reader_takes_the_report,
    ]
    for check in checks:
        with tempfile.TemporaryDirectory() as scratch:
            os.chdir(shutil.copytree(EXAMPLES / "project", Path(scratch, "project")))
            os.environ.clear()
            os.environ.update(PATH=path, HOME=scratch, LLM_MODEL="echo", DO_NOT_TRACK="1")
            check()
        print("ok:", check.__name__.replace("_", " "))
    print(f"{len(checks)} passed, 0 failed")


if __name__ == "__main__":
    main()
