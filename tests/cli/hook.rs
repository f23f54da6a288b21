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
