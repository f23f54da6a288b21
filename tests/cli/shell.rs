#[cfg(unix)]
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use crate::world::{BINARY, World};

const RUN: &str = "expand --trust --shell run";

#[test]
fn output_replaces_the_shell_command_and_is_not_scanned() {
    let world = World::new();
    world.command(
        "it",
        "allowed-tools: Bash(echo:*)",
        "$1 !`echo '$1 $''{CLAUDE_SKILL_DIR}'`\n> ```!\n> echo b\n> ```\n`` !`echo c` ``",
    );
    let run = world
        .run(&format!("{RUN} it a"))
        .says(&["line 8", "example"]);
    assert_eq!(run.out, "a $1 ${CLAUDE_SKILL_DIR}\n> b\n`` !`echo c` ``\n");
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn only_the_caller_grants_trust() {
    let world = World::new();
    world.command("it", "allowed-tools: Bash", "!`echo ran`");
    world.run("expand --shell try it").fails(3, &["--trust"]);
    world
        .sh("SKILLS_TRUSTED=.:../project skills expand --shell run it")
        .fails(3, &["--trust"]);
    world
        .sh("SKILLS_TRUSTED=/nowhere:$PWD skills expand --shell run it")
        .prints("ran\n");
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn nothing_runs_unless_all_of_it_may() {
    let world = World::new();
    world.command(
        "it",
        "allowed-tools: Bash(touch:*)",
        "!`touch made` !`echo b` $2",
    );
    world
        .run(&format!("{RUN} it"))
        .fails(3, &["--allow 'Bash(echo:*)'"]);
    world
        .run(&format!("{RUN} --allow Bash --missing error it"))
        .fails(2, &["$2"]);
    world
        .run(&format!("{RUN} --allow echo it"))
        .fails(2, &["Bash(PATTERN)"]);
    assert!(!world.path("made").exists());
    assert_eq!(
        world
            .run("expand --trust --shell try it")
            .says(&["echo b"])
            .out,
        " !`echo b` $2\n"
    );
    assert!(world.path("made").exists());
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn arguments_and_folders_are_data() {
    let world = World::new().with("taken", "inherited");
    let body = r#"!`echo "$1|$who|$taken|$ENV|$ARGUMENTS"; basename "{baseDir}"`"#;
    world.skill(
        "$(touch made)",
        "name: it\narguments: who taken ENV\nallowed-tools: Bash(echo:*) Bash(basename:*)",
        body,
    );
    let run = world.feed(
        &[
            "expand",
            "--trust",
            "--shell",
            "run",
            "--keep-words",
            "it",
            "`touch made`",
            "b",
            "c",
        ],
        "",
    );
    run.prints("`touch made`|`touch made`|inherited||`touch made` b c\n$(touch made)\n");
    assert!(!world.path("made").exists());
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn an_awk_field_does_not_swallow_the_arguments() {
    let world = World::new();
    world.command(
        "it",
        "allowed-tools: Bash",
        "!`echo a b | awk '{print $1}'`",
    );
    world
        .run(&format!("{RUN} it typed"))
        .prints("a\n\n\nARGUMENTS: typed\n");
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn a_folder_in_single_quotes_is_filled_and_stays_data() {
    let world = World::new();
    world.skill(
        "it's $(x)",
        "name: it\nallowed-tools: Bash(basename:*)",
        "!`basename '${CLAUDE_SKILL_DIR}'`",
    );
    world.run(&format!("{RUN} it")).prints("it's $(x)\n");
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn the_output_of_shell_commands_counts_against_the_limit() {
    let world = World::new();
    world.command(
        "it",
        "allowed-tools: Bash",
        &"!`head -c 1048576 /dev/zero`\n".repeat(129),
    );
    world.run(&format!("{RUN} it")).fails(2, &["128 MiB"]);
}

#[test]
#[cfg_attr(feature = "wine", ignore = "needs a shell")]
fn failure_is_judged_by_status_and_complaint() {
    let world = World::new();
    world
        .command("it", "allowed-tools: Bash", "[ !`echo a; exit 1` ]")
        .run(&format!("{RUN} it"))
        .prints("[ a ]\n");
    world
        .command("it", "allowed-tools: Bash", "!`echo why >&2; exit 1`")
        .run(&format!("{RUN} it"))
        .fails(2, &["it.md:4", "why"]);
    world
        .command("it", "allowed-tools: Bash", "!`head -c 1048576 /dev/zero`")
        .run(&format!("{RUN} it"))
        .exits(0);
    world
        .run(&format!("{RUN} --runner absent it"))
        .fails(2, &["absent"]);
    world
        .command("it", "allowed-tools: Bash", "!`x`")
        .run(&format!("{RUN} --runner echo it a"))
        .shows(&["-c x skills a"]);
}

/// Starts a background job, and one that leaves the process group, then does `then`.
fn spawner(then: &str) -> World {
    let world = World::new();
    let script = format!("sleep 600 & echo $$ $! >draft; mv draft pids\n{then}");
    world.command("it", "allowed-tools: Bash", &format!("```!\n{script}\n```"));
    world
}

#[track_caller]
fn assert_all_ended(world: &World) {
    for pid in world.read("pids").split_whitespace() {
        // One that was killed stays a zombie until the system reaps it.
        let is_running = || {
            let state = world.sh(&format!("ps -o stat= -p {pid}")).out;
            !state.is_empty() && !state.starts_with('Z')
        };
        assert!(!(0..100).all(|_| is_running()), "process {pid} is left");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs signals or Unix devices")]
fn no_process_outlives_a_time_out_or_an_overflow() {
    for (then, options, message) in [("wait", "--timeout 3", "--timeout"), ("yes", "", "1 MiB")] {
        let world = spawner(then);
        world
            .run(&format!("{RUN} {options} it"))
            .fails(2, &[message]);
        assert_all_ended(&world);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs signals")]
fn no_process_outlives_ctrl_c() {
    let world = spawner("wait");
    let mut skills = world
        .process(BINARY)
        .args(RUN.split(' '))
        .arg("it")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    while !world.path("pids").exists() {
        assert!(skills.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    world.sh(&format!("kill -INT {}", skills.id())).exits(0);
    let output = skills.wait_with_output().unwrap();
    #[cfg(unix)]
    assert_eq!(output.status.signal(), Some(2));
    assert!(output.stdout.is_empty());
    assert_all_ended(&world);
}
