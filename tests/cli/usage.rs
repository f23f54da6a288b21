//! `usage`, on the rows of each harness's transcripts that show a use.

use serde_json::{Value, json};

use crate::world::{World, text};

const TIME: &str = "2026-01-02T03:04:05.000Z";
const CLAUDE: &str = "~/.claude/projects/p/one.jsonl";

fn furnished() -> World {
    let world = World::new();
    for folder in [".claude", ".agents"] {
        for name in ["used", "idle"] {
            world.skill(&format!("{folder}/skills/{name}"), "", "A.");
        }
    }
    world
}

fn lines(rows: &[Value]) -> String {
    let mut text = String::new();
    for row in rows {
        let mut row = row.clone();
        row["timestamp"] = json!(TIME);
        text += &format!("{row}\n");
    }
    text
}

fn claude_use(world: &World, id: &str, success: bool) -> Value {
    let result = json!({"commandName": "used", "success": success, "said": "PRIVATE"});
    json!({"type": "user", "sessionId": "s", "uuid": id, "cwd": world.root, "toolUseResult": result})
}

/// Leaves a transcript of a session in which Claude Code's model used `skill`.
pub fn record_a_use(world: &World, skill: &str) {
    let mut row = claude_use(world, "1", true);
    row["toolUseResult"]["commandName"] = json!(skill);
    world.file(CLAUDE, lines(&[row]));
}

/// Each used entry as `name by_model by_person`.
fn counts(world: &World, harness: &str) -> Vec<String> {
    let report = world
        .run(&format!("usage --format json --harness {harness}"))
        .hides("PRIVATE")
        .json();
    let used = report["entries"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["last_used"].is_string());
    used.map(|it| {
        format!(
            "{} {} {}",
            text(&it["name"]),
            it["by_model"],
            it["by_person"]
        )
    })
    .collect()
}

#[test]
fn failed_repeated_and_damaged_rows_are_no_use() {
    let world = furnished();
    let rows = lines(&[
        claude_use(&world, "1", true),
        claude_use(&world, "2", false),
    ]);
    let last = lines(&[claude_use(&world, "3", true)]);
    world.file(
        CLAUDE,
        format!("{rows}{{\"commandName\": \n{last}{}", &last[..40]),
    );
    world.file("~/.claude/projects/p/fork.jsonl", rows);
    assert_eq!(counts(&world, "claude-code"), ["used 2 0"]);
}

#[test]
fn a_session_in_another_project_does_not_count() {
    let world = furnished();
    world.file(CLAUDE, lines(&[claude_use(&World::new(), "1", true)]));
    assert!(counts(&world, "claude-code").is_empty());
}

#[test]
fn codex_counts_the_reads_of_one_turn_once() {
    let world = furnished();
    let read = |program: &str| {
        let command = [
            "sh",
            "-c",
            &format!("{program} .agents/skills/used/SKILL.md"),
        ];
        let item = json!({"type": "CommandExecution", "command": command, "exit_code": 0});
        json!({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})
    };
    let turn =
        |id: &str| json!({"type": "event_msg", "payload": {"type": "task_started", "turn_id": id}});
    let start = json!({"type": "session_meta", "payload": {"cwd": world.root}});
    let rows = [
        start,
        turn("1"),
        read("head"),
        read("tail"),
        turn("2"),
        read("ls"),
    ];
    world.file("~/.codex/sessions/2026/01/02/rollout-a.jsonl", lines(&rows));
    assert_eq!(counts(&world, "codex"), ["used 1 0"]);
}

#[test]
fn gemini_is_counted() {
    let world = furnished();
    let call =
        json!({"id": "c", "name": "activate_skill", "status": "success", "args": {"name": "used"}});
    let rows = [
        json!({"sessionId": "s", "projectHash": "h"}),
        json!({"toolCalls": [call]}),
    ];
    world
        .file("~/.gemini/tmp/p/chats/session-a.jsonl", lines(&rows))
        .file("~/.gemini/tmp/p/.project_root", world.shown(""));
    assert_eq!(counts(&world, "gemini"), ["used 1 0"]);
}

#[test]
fn pi_is_counted() {
    let world = furnished();

    let message = json!({"role": "user", "content": "<skill name=\"used\">PRIVATE"});
    let rows = [
        json!({"type": "session", "cwd": world.root}),
        json!({"type": "message", "id": "1", "message": message}),
    ];
    world.file("~/.pi/agent/sessions/p/a.jsonl", lines(&rows));
    assert_eq!(counts(&world, "pi"), ["used 0 1"]);
}

#[test]
fn copilot_cli_is_counted() {
    let world = furnished();

    let start = json!({"type": "session.start", "data": {"context": {"cwd": world.root}}});
    let invoked = json!({"type": "skill.invoked", "id": "1", "data": {"name": "used"}});
    world.file(
        "~/.copilot/session-state/s/events.jsonl",
        lines(&[start, invoked]),
    );
    assert_eq!(counts(&world, "copilot-cli"), ["used 1 0"]);
}

#[test]
fn nothing_is_unused_without_a_readable_transcript() {
    let world = furnished();
    world.file(CLAUDE, "{\"another\": \"shape\"}\n");
    world
        .run("usage --unused --format names")
        .fails(1, &["could not be read"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn the_printed_settings_switch_off_exactly_what_is_named() {
    let world = furnished();
    world.file(CLAUDE, lines(&[claude_use(&world, "1", true)]));
    let settings = world
        .sh("skills usage --print-config claude-code $(skills usage --unused --harness claude-code --format names)")
        .exits(0)
        .says(&["settings.local.json"]);
    world.file(".claude/settings.local.json", settings.out);
    world
        .run("prompt-block --harness claude-code")
        .shows(&["used"])
        .hides("idle");
}

#[test]
fn a_use_with_no_readable_time_is_as_recent_as_its_file() {
    let world = furnished();
    world.file(CLAUDE, format!("{}\n", claude_use(&world, "1", true)));
    world
        .run("usage --harness claude-code --days 1 --unused --format names")
        .shows(&["idle"])
        .hides("used\n");
}

#[test]
fn settings_are_printed_only_for_names() {
    furnished()
        .run("usage --print-config claude-code")
        .fails(2, &["name the skills"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs git")]
fn a_session_in_another_worktree_counts() {
    let world = World::in_git();
    world.skill("used", "", "A.");
    world.git("add --all");
    world.git("commit -q -m First");
    world.git("worktree add -q ../second");
    let mut row = claude_use(&world, "1", true);
    row["cwd"] = json!(world.root.with_file_name("second"));
    world.file(CLAUDE, lines(&[row]));
    assert_eq!(counts(&world, "claude-code"), ["used 1 0"]);
}

#[test]
fn a_use_in_a_folder_that_is_gone_leaves_doubt() {
    let world = furnished();
    let mut gone = claude_use(&world, "2", true);
    gone["cwd"] = json!(world.root.with_file_name("gone"));
    gone["toolUseResult"]["commandName"] = json!("idle");
    world.file(CLAUDE, lines(&[claude_use(&world, "1", true), gone]));
    world
        .run("usage --harness claude-code --unused --format names")
        .hides("idle");
}

/// Leaves a transcript in which Codex made one `call`, which printed `output`.
fn record_in_codex(world: &World, mut call: Value, output: &str) {
    call["call_id"] = json!("c");
    let result = json!({"type": "function_call_output", "call_id": "c", "output": output});
    let rows = [
        json!({"type": "session_meta", "payload": {"cwd": world.root}}),
        json!({"type": "response_item", "payload": call}),
        json!({"type": "response_item", "payload": result}),
    ];
    world.file("~/.codex/sessions/2026/01/02/rollout-a.jsonl", lines(&rows));
}

const READ: &str = "cat .agents/skills/used/SKILL.md";

#[test]
fn each_of_codexs_shell_tools_counts() {
    let arguments = json!({"command": READ}).to_string();
    let script = format!("await tools.exec_command({{cmd: \"{READ}\"}})");
    for (call, output) in [
        (
            json!({"type": "function_call", "name": "shell_command", "arguments": arguments}),
            "Exit code: 0",
        ),
        (
            json!({"type": "custom_tool_call", "name": "exec", "input": script}),
            "Script completed",
        ),
    ] {
        let world = furnished();
        record_in_codex(&world, call, output);
        assert_eq!(counts(&world, "codex"), ["used 1 0"]);
    }
}

#[test]
fn nothing_is_unused_beside_a_tool_that_is_not_understood() {
    let world = furnished();
    let call = json!({"type": "function_call", "name": "novel", "arguments": READ});
    record_in_codex(&world, call, "");
    world
        .run("usage --harness codex --unused --format names")
        .says(&["novel"])
        .hides("idle");
}

#[test]
fn a_read_inside_pis_codemode_counts() {
    let world = furnished();
    let arguments = json!({"path": ".agents/skills/used/SKILL.md"});
    let call = json!({"id": "n", "name": "read", "arguments": arguments, "status": "ok"});
    let message = json!({"role": "toolResult", "nestedCalls": {"calls": [call], "complete": true}});
    let rows = [
        json!({"type": "session", "cwd": world.root}),
        json!({"type": "message", "id": "1", "message": message}),
    ];
    world.file("~/.pi/agent/sessions/p/a.jsonl", lines(&rows));
    assert_eq!(counts(&world, "pi"), ["used 1 0"]);
}
