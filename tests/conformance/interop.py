#!/usr/bin/env python3
"""Usage: interop.py BINARY [--install]

Runs `skills` and the recipes in `examples/` against other people's programs: llm, the MCP SDK's client, MCP
Inspector, Claude Code behind a stand-in for its model, and a SARIF reader. Needs Linux and
.ci/requirements.txt. `--install` fetches the programs that come from npm; run the checks with no network.
"""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import fixtures
import sandbox
from mcp import Client, MCPError, StdioServerParameters
from sarif_pydantic import Sarif

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
INSPECTOR = "@modelcontextprotocol/inspector@2.12"


def skill(folder: str, keys: str = "", body: str = "Body.") -> None:
    name = Path(folder).name
    fixtures.write(Path(folder, "SKILL.md"), f"---\nname: {name}\ndescription: All about {name}.\n{keys}---\n{body}\n")


def claude(*prompts: str, calls: list[tuple[str, dict] | None]) -> list[dict]:
    """All that the model is sent, when Claude Code is started by the recipe."""
    environment = sandbox.OFFLINE | dict(os.environ) | {"CLAUDE_LAUNCHER": str(EXAMPLES / "claude.sh")}
    box = sandbox.Sandbox(Path.cwd(), environment)
    turns = box.claude(*prompts, calls=calls, options=["--allowedTools", "mcp__skills"])["turns"]
    return [request for turn in turns for request in turn]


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


def llm_loads_searches_and_reads_files_through_the_tools() -> None:
    fixtures.write(Path(".claude/skills/changelog/references/style.md"), "Past tense.\n")
    calls = [
        ("skill", {"name": "changelog"}, sh("skills load changelog")),
        ("skill_files", {"name": "changelog"}, "references/style.md\n"),
        ("skill_file", {"name": "changelog", "file": "references/style.md"}, "Past tense.\n"),
        ("skill_search", {"query": "-releases"}, sh("skills prompt-block")),
    ]
    script = json.dumps({"tool_calls": [{"name": name, "arguments": arguments} for name, arguments, _ in calls]})
    output = sh(f'llm -m echo -s "$(skills prompt-block --preamble)" --functions "{EXAMPLES}/llm_tools.py"', script)
    results = [result["output"] for result in replies(output)[-1]["tool_results"]]
    assert results == [expected for *_, expected in calls], output


def the_host_loop_runs_a_conversation() -> None:
    typed = "/wh it's $(late)\n/open lib/a.rb\n/todo Ship it\nhello\n/open lib/b.rb\nagain\n/clear\nfresh\n"
    sent = replies(sh(f'"{EXAMPLES}/host.sh"', typed))
    first, announced, later, cleared = (reply["prompt"] for reply in sent)
    assert "for it's $(late)," in first and "rdoc" not in first + sent[0]["system"], sent
    assert "<name>rdoc</name>" in announced and "#1 [pending] Ship it" in announced, sent
    assert "rdoc" not in later and "(empty)" in cleared, sent


def the_host_loop_resumes_its_own_conversation() -> None:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([EXAMPLES / "host.sh"], env=os.environ | {"TMPDIR": os.getcwd()}, **pipes) as host:

        def say(line: str) -> None:
            # The task list is printed only once the line before it is done with.
            print(f"{line}\n/todo after {line}", file=host.stdin, flush=True)
            next(printed for printed in host.stdout if printed == "</tasks>\n")

        say("first")
        sh("llm 'someone else'")
        say("second")
        say("/clear")
        say("fresh")
        threads = [row["conversation_id"] for row in json.loads(sh("llm logs --json -d tmp.*/llm.db"))]
    assert len(threads) == 3 and threads[0] == threads[1] != threads[2], threads


def the_hook_opens_the_gate_and_announces_once_to_each_agent() -> None:
    skill(".agents/skills/rubocop", "paths: '*.rb'\n", "Run rubocop.")
    for name in "abc":
        Path(f"{name} .rb").write_text("puts 1\n")
    load = ("mcp__skills__skill", {"name": "rubocop"})
    read = [("Read", {"file_path": os.path.abspath(f"{name} .rb")}) for name in "abc"]
    errand = {"description": "Read", "prompt": "An errand.", "run_in_background": False}
    calls = [load, ("Agent", errand), read[0], None, read[1], read[2], load, None, load]
    transcripts = [json.dumps(request["messages"]) for request in claude("Go.", "/clear", "Anew.", calls=calls)]
    main = [text for text in transcripts if "Go." in text][-1]
    errand_done = [text for text in transcripts if "An errand." in text and "Go." not in text][-1]
    assert "no skill is named" in transcripts[-1] and "Go." not in transcripts[-1], transcripts[-1]
    assert "no skill is named" in main and "Run rubocop." in main, main
    assert main.count("Skill: rubocop") == 1 == errand_done.count("Skill: rubocop"), transcripts
    assert "Skill: rdoc" not in main and "- rdoc: " in main, main


def claude_code_gets_every_skill_file_and_word() -> None:
    for number in range(400):
        skill(f".agents/skills/filler-{number:03}")
    skill(".agents/skills/zebra", body="Stripes.\n" * 20_000 + "The end.")
    fixtures.write(Path(".agents/skills/zebra/notes.md"), "A note.")
    calls = [("skill_search", {"query": "zebras"}), ("skill", {"name": "zebra"})]
    calls.append(("skill", {"name": "zebra", "file": "notes.md"}))
    requests = claude("/mcp__skills__wh one two three", calls=[(f"mcp__skills__{name}", it) for name, it in calls])
    tools, last = json.dumps(requests[0]["tools"]), json.dumps(requests[-1]["messages"])
    assert "<name>filler-050</name>" in tools and "zebra" not in tools and "more skills" in tools, tools
    for part in ["for one two three,", "<name>zebra</name>", "The end.", "A note."]:
        assert part in last, part


def mcp_inspector_verifies_the_skills_extension() -> None:
    fixtures.write(Path(".claude/skills/changelog/a b.md"), "Text.\n")
    Path(".claude/skills/changelog/logo.png").write_bytes(b"\x89PNG\0\xff")
    skill(".claude/skills/repaired", "license: MIT: mostly\n")
    report = sh("mcp-inspector --cli skills mcp --method skills/list --verify --protocol-era modern")
    assert "changelog/logo.png" in report and "repaired" not in report, report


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
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    binary = Path(sys.argv[1]).resolve()
    programs = binary.parent.parent / "programs"
    if sys.argv[2:] == ["--install"]:
        sandbox.install(binary, programs, ["claude-code"], [INSPECTOR])
        return
    folders = [binary.parent, Path(sys.executable).parent, programs / "node_modules/.bin", os.environ["PATH"]]
    path = os.pathsep.join(map(str, folders))
    checks = [
        llm_gets_the_expansion_and_the_block,
        llm_loads_searches_and_reads_files_through_the_tools,
        the_host_loop_runs_a_conversation,
        the_host_loop_resumes_its_own_conversation,
        the_hook_opens_the_gate_and_announces_once_to_each_agent,
        claude_code_gets_every_skill_file_and_word,
        mcp_inspector_verifies_the_skills_extension,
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
