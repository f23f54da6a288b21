use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use crate::world::{BINARY, World};

fn talking() -> World {
    World::new().with("SKILLS_CONVERSATION", "sample")
}

/// Part of the format: a later release must find what this one stored.
fn state_file(world: &World) -> PathBuf {
    world.path(STATE)
}

const STATE: &str =
    "~/.local/state/skills/af2bdbe1aa9b6ec1e2ade1d694f41fc71a831d0268e9891562113d8a62add1bf.json";

#[test]
fn a_skill_fires_once_until_reset() {
    let world = talking();
    world.skill("rdoc", "paths: '*.rb'", "A.");
    world.run("match-path --record a.rb").prints("rdoc\n");
    world.run("match-path --record b.rb").prints("");
    world.run("load --raw rdoc").prints("A.\n");
    world.run("prompt-block").prints("");
    world.run("load rdoc --conversation Sample").fails(1, &[]);
    world.run("reset").prints("");
    world.run("load rdoc").fails(1, &[]);
    World::new().run("reset").fails(2, &["--conversation"]);
}

#[test]
fn version_1_opens_whole() {
    let world = talking();
    world
        .skill("rdoc", "paths: '*.rb'", "A.")
        .file(STATE, include_str!("../data/conversation-v1.json"));
    world.run("load --raw rdoc").prints("A.\n");
    let kept = "- #1 [completed] Read the café's menu\n- #2 [in_progress] Order &lt;lunch&gt;\n- #3 [pending] Pay";
    world.run("task create Leave").prints(&format!(
        "<tasks>\n{kept}\n- #5 [pending] Leave\n</tasks>\n"
    ));
}

#[test]
fn a_rejected_change_changes_nothing() {
    let world = talking();
    let before = world.run("task create Old").out;
    world
        .run("task create New Old")
        .fails(1, &["`Old`", "nothing was added"]);
    world
        .feed(&["task", "create", "--items", "-"], r#"["a  b", " a b"]"#)
        .fails(1, &["`a b`"]);
    world
        .feed(&["task", "create", "New", "\t"], "")
        .fails(1, &["item 2"]);
    world.run("task create").fails(1, &["empty"]);
    world
        .run("task create --items {}")
        .fails(2, &["JSON array"]);
    world.run("task completed #2").fails(1, &["#2", "#1"]);
    world.run("task list").prints(&before);
    assert_eq!(
        world.run("task in-progress #1 --format json").json()["tasks"][0]["status"],
        "in_progress"
    );
}

#[test]
fn a_damaged_file_can_be_reset_and_a_newer_one_cannot() {
    let world = talking();
    for (content, reset_status) in [("", 0), (r#"{"version": 1}"#, 0), (r#"{"version": 2}"#, 2)] {
        world
            .file(STATE, content)
            .run("task create New")
            .fails(2, &[&world.shown(STATE)]);
        assert_eq!(world.read(STATE), content);
        world.run("reset").exits(reset_status);
        assert_eq!(state_file(&world).exists(), reset_status == 2);
    }
    world
        .run(&format!("task list --conversation {}", "x".repeat(201)))
        .fails(2, &["200 bytes"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs signals or Unix devices")]
fn a_failed_write_leaves_the_old_state() {
    let world = talking();
    let before = world.run("task create Old").out;
    world
        .sh("ulimit -f 0; skills task create New")
        .fails(2, &["cannot write"]);
    world.run("task list").prints(&before);
    assert_eq!(
        state_file(&world)
            .parent()
            .unwrap()
            .read_dir()
            .unwrap()
            .count(),
        1,
        "the state alone"
    );
    world
        .file("blocked", "")
        .sh("XDG_STATE_HOME=$PWD/blocked skills task create New")
        .fails(2, &["blocked"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_change_that_could_not_be_reported_is_taken_back() {
    let world = talking();
    world.skill("rdoc", "paths: '*.rb'", "A.");
    for change in ["match-path --record a.rb", "task create New"] {
        world
            .sh(&format!("skills {change} >/dev/full"))
            .fails(2, &["standard output"]);
    }
    world.run("task list").prints("<tasks>(empty)</tasks>\n");

    let (reader, closed_pipe) = std::io::pipe().unwrap();
    drop(reader);
    let record = world
        .process(BINARY)
        .args(["match-path", "--record", "a.rb"])
        .stdout(closed_pipe)
        .status();
    assert!(record.unwrap().success());
    world.run("match-path --record a.rb").prints("rdoc\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn no_acknowledged_change_is_lost_among_racing_and_killed_writers() {
    let world = talking();
    let write = |writer: u64, round: u64| {
        let item = format!("item-{writer}-{round}-");
        let mut child = world
            .process(BINARY)
            .args(["task", "create", &item])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let is_doomed = (writer + round) % 2 == 1;
        if is_doomed {
            std::thread::sleep(Duration::from_micros(
                (writer * 7919 + round * 104_729) % 60_000,
            ));
            child.kill().unwrap();
        }
        let status = child.wait().unwrap();
        assert!(
            status.success() || (is_doomed && status.code().is_none()),
            "{status}"
        );
        status.success().then_some(item)
    };
    let acknowledged: Vec<String> = std::thread::scope(|scope| {
        let writers: Vec<_> = (0..32)
            .map(|writer| {
                scope.spawn(move || {
                    (0..6)
                        .filter_map(|round| write(writer, round))
                        .collect::<Vec<_>>()
                })
            })
            .collect();
        writers
            .into_iter()
            .flat_map(|writer| writer.join().unwrap())
            .collect()
    });
    assert!(acknowledged.len() >= 96);
    world
        .run("task list")
        .exits(0)
        .shows(&acknowledged.iter().map(String::as_str).collect::<Vec<_>>());
}
