//! `hook`, fed with events in the shapes that the harnesses send.

use std::fs::{self, File};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::world::{Run, World};

fn gated() -> World {
    let world = World::new();
    world
        .skill(".agents/skills/rdoc", "paths: '*.rb'", "A.")
        .file("a.rb", "")
        .file("a.py", "");
    world
}

fn send(world: &World, mut event: Value) -> Run {
    event["cwd"] = json!(world.root);
    world.feed(&["hook"], event.to_string())
}

fn after_tool(session: &str, input: &Value) -> Value {
    json!({"hook_event_name": "PostToolUse", "session_id": session, "tool_input": input})
}

fn read(session: &str) -> Value {
    after_tool(session, &json!({"file_path": "a.rb"}))
}

fn state_files(world: &World) -> Vec<PathBuf> {
    let files = fs::read_dir(world.state().join("hook"))
        .unwrap()
        .map(|it| it.unwrap().path());
    files
        .filter(|it| it.extension().unwrap() == "json")
        .collect()
}

#[test]
fn a_skill_is_announced_once_for_each_session_and_again_after_compaction() {
    let world = gated();
    send(&world, after_tool("one", &json!({"file_path": "a.py"}))).prints("");
    send(&world, read("one"))
        .exits(0)
        .shows(&["additionalContext", "Skill: rdoc"]);
    send(&world, read("one")).prints("");
    send(&world, read("two")).shows(&["rdoc"]);
    let mut of_sub_agent = read("one");
    of_sub_agent["agent_id"] = json!("helper");
    send(&world, of_sub_agent).shows(&["rdoc"]);
    send(
        &world,
        json!({"hook_event_name": "PreCompact", "session_id": "one"}),
    )
    .prints("");
    send(&world, read("one")).shows(&["rdoc"]);
}

#[test]
fn every_way_to_touch_a_file_counts() {
    let patch = "*** Begin Patch\n*** Add File: b.rb\n+1\n*** End Patch";
    let prompt =
        json!({"hook_event_name": "BeforeAgent", "session_id": "one", "prompt": "See @a.rb"});
    let copilot = json!({"sessionId": "one", "toolArgs": {"path": "a.rb"}, "toolResult": {}});
    for event in [
        after_tool("one", &json!({"command": "head -n 1 a.rb | wc"})),
        after_tool("one", &json!({"command": patch})),
        prompt,
        copilot,
    ] {
        send(&gated(), event).exits(0).shows(&["rdoc"]);
    }
    send(
        &gated(),
        after_tool("one", &json!({"command": "echo absent.rb"})),
    )
    .prints("");
}

#[test]
fn parallel_calls_announce_exactly_once() {
    let world = gated();
    let runs = thread::scope(|scope| {
        let calls = [(); 8].map(|()| scope.spawn(|| send(&world, read("one")).exits(0)));
        calls.map(|call| call.join().unwrap())
    });
    assert_eq!(
        runs.iter().filter(|run| run.out.contains("rdoc")).count(),
        1
    );
}

#[test]
fn a_failure_is_one_line_and_never_exit_2() {
    let world = gated();
    for (words, input) in [(&["hook"][..], "{"), (&["hook", "--nonsense"], "{}")] {
        assert_eq!(
            world
                .feed(words, input)
                .fails(1, &["skills hook: "])
                .err
                .lines()
                .count(),
            1
        );
    }
    world.file(".agents/skills/broken/SKILL.md", "---\n");
    send(&world, json!({"hook_event_name": "Stop"})).prints("");
    assert_eq!(send(&world, read("one")).err, "");
}

#[test]
fn state_of_version_1_opens() {
    let world = gated();
    send(&world, read("one")).exits(0);
    let [file] = &state_files(&world)[..] else {
        panic!("one session has one file")
    };
    let skill = world.shown(".agents/skills/rdoc/SKILL.md");
    fs::write(
        file,
        format!(r#"{{"version": 1, "announced": ["{skill}"]}}"#),
    )
    .unwrap();
    send(&world, read("one")).prints("");
}

#[test]
fn state_is_removed_after_30_days() {
    let world = gated();
    send(&world, read("old")).exits(0);
    let old = state_files(&world).remove(0);
    let long_ago = SystemTime::now() - Duration::from_hours(31 * 24);
    File::options()
        .write(true)
        .open(&old)
        .unwrap()
        .set_modified(long_ago)
        .unwrap();
    send(&world, read("new")).exits(0);
    assert!(!old.exists());
}

#[test]
fn the_settings_name_their_file_and_cannot_exit_2() {
    let world = World::new();
    let run = world
        .run("hook --print-config codex")
        .exits(0)
        .says(&[".codex/hooks.json", "/hooks"]);
    let settings: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(
        settings["hooks"]["PostToolUse"][0]["hooks"][0]["command"],
        "skills hook; exit 0"
    );
}

/// A project in which Claude Code, which reads `.claude/skills` itself, calls the hook.
fn gated_in_claude_code() -> World {
    let world = World::new();
    world.skill("rdoc", "paths: '*.rb'", "A.").file("a.rb", "");
    let root = world.root.clone();
    world.with("CLAUDE_PROJECT_DIR", root)
}

fn after_claude_codes(tool: &str, input: &Value) -> Value {
    let mut event = after_tool("one", input);
    event["tool_name"] = json!(tool);
    event["transcript_path"] = json!("/home/NAME/.claude/projects/p/one.jsonl");
    event["permission_mode"] = json!("default");
    event
}

#[test]
fn claude_code_is_told_only_what_its_own_gate_misses() {
    let world = gated_in_claude_code();
    send(
        &world,
        after_claude_codes("Read", &json!({"file_path": "a.rb"})),
    )
    .prints("");
    let world = gated_in_claude_code();
    send(&world, after_claude_codes("Grep", &json!({"path": "a.rb"}))).shows(&["rdoc"]);
}

#[test]
fn a_skill_that_claude_code_has_switched_off_is_not_announced() {
    let world = gated_in_claude_code();
    world.file(
        ".claude/settings.json",
        r#"{"skillOverrides": {"rdoc": "off"}}"#,
    );
    send(
        &world,
        after_claude_codes("Bash", &json!({"command": "cat a.rb"})),
    )
    .prints("");
}

#[test]
fn claude_code_keeps_its_project_inside_a_submodule() {
    let world = gated_in_claude_code();
    world
        .file("vendor/.git", "gitdir: ../.git/modules/vendor")
        .file("vendor/b.rb", "");
    let mut event = after_claude_codes("Bash", &json!({"command": "cat b.rb"}));
    event["cwd"] = json!(world.path("vendor"));
    world.feed(&["hook"], event.to_string()).shows(&["rdoc"]);
}

#[test]
fn gemini_is_told_again_after_its_sub_agent_was() {
    let world = gated();
    let after = |tool: &str, input: Value| json!({"hook_event_name": "AfterTool", "session_id": "one", "tool_name": tool, "tool_input": input});
    let read = after("read_file", json!({"file_path": "a.rb"}));
    send(&world, read.clone()).shows(&["rdoc"]);
    send(&world, after("invoke_agent", json!({}))).prints("");
    send(&world, read).shows(&["rdoc"]);
}

#[test]
fn an_event_that_either_copilot_may_send_gets_both_shapes() {
    let mut event = read("one");
    event["timestamp"] = json!("2026-01-02T03:04:05Z");
    let answer: Value = serde_json::from_str(&send(&gated(), event).out).unwrap();
    assert!(answer["additionalContext"].is_string());
    assert_eq!(
        answer["additionalContext"],
        answer["hookSpecificOutput"]["additionalContext"]
    );
}

#[test]
fn an_apostrophe_in_a_comment_hides_no_file() {
    let command = "# let's look\ncat a.rb";
    send(&gated(), after_tool("one", &json!({"command": command}))).shows(&["rdoc"]);
}
