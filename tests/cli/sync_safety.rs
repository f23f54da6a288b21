//! Over generated trees, `sync` touches only what it wrote, settles in one run, and survives a kill.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Instant;

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::world::{BINARY, World, seeded};

const RECORD: &str = ".skills-sync.json";
const HARNESSES: &[&str] = &[
    "claude-code",
    "codex",
    "gemini",
    "opencode",
    "pi",
    "copilot",
    "copilot-cli",
    "cursor",
];

const FILES: &[&str] = &[
    ".claude/skills/a/SKILL.md",
    ".claude/skills/a/docs/notes.md",
    ".claude/skills/b/SKILL.md",
    ".agents/skills/a/SKILL.md",
    ".agents/skills/g/c/SKILL.md",
    ".agents/skills/b",
    ".codex/skills/g-x/SKILL.md",
    ".pi/skills/d/SKILL.md",
    ".claude/commands/a.md",
    ".claude/commands/x.md",
    ".claude/commands/g/x.md",
    ".pi/prompts/g-x.md",
    ".pi/prompts/y.md",
    ".opencode/commands/g",
    ".gemini/commands/x.toml",
];

const TEXTS: &[&str] = &[
    "---\ndescription: One.\n---\nOne $1.",
    "---\nname: a\ndescription: Two.\n---\nTwo.",
    "---\nname: d\ndescription: Three.\ndisable-model-invocation: true\n---\nThree.",
    "---\nname: ../e\ndescription: Four.\n---\nFour !`ls`.",
    "prompt = 'Five.'",
];

const LINKS: &[(&str, &str)] = &[
    (".claude/skills", "../.agents/skills"),
    (".agents/skills", "../.claude/skills"),
    (".agents", ".claude"),
    (".codex/skills", "../../home/private"),
    (".gemini", "../home/private"),
    (".pi/prompts", "../.claude/commands"),
    (".agents/skills/a", "../../.claude/skills/a"),
    (".agents/skills/d", "../../../home/private"),
    (".gemini/skills/a", "../../.agents/skills/a"),
    (".gemini/commands/g", "../../../home/private"),
    (".pi/prompts/x.md", "../../../home/private/x.md"),
];

#[derive(Debug, Clone, PartialEq)]
enum Node {
    Folder,
    Link(PathBuf),
    File(String),
}

type Tree = BTreeMap<PathBuf, Node>;

/// What happens between two runs. An index picks among what `sync` wrote, or else among the rest.
#[derive(Debug, Clone)]
enum Event {
    Write(&'static str, &'static str),
    DeleteOwn(Index),
    DeleteOutput(Index),
    EditOutput(Index),
    /// The record claims one of the person's files, with the right hash and all.
    Forge(Index),
}

fn tree_of(top: &Path) -> Tree {
    let mut tree = Tree::new();
    for entry in walkdir::WalkDir::new(top).min_depth(1) {
        let path = entry.unwrap().into_path();
        let node = match (path.read_link(), fs::read_to_string(&path)) {
            (Ok(target), _) => Node::Link(target),
            (_, Ok(text)) => Node::File(text),
            _ => Node::Folder,
        };
        tree.insert(path.strip_prefix(top).unwrap().to_owned(), node);
    }
    tree
}

/// A world, and which of its files and links a person made.
struct Scene {
    world: World,
    top: PathBuf,
    own: Tree,
}

impl Scene {
    fn new(links: &[(&str, &str)]) -> Self {
        let world = World::new();
        world.file("~/private/x.md", "Private.");
        for (path, target) in links {
            let path = world.path(path);
            let _ = fs::create_dir_all(path.parent().unwrap());
            let _ = crate::world::make_link(target.as_ref(), path.as_ref());
        }
        let top = world.root.parent().unwrap().to_owned();
        let mut own = tree_of(&top);
        own.retain(|_, node| *node != Node::Folder);
        Self { world, top, own }
    }

    fn outputs(&self) -> Vec<PathBuf> {
        let mut tree = tree_of(&self.top);
        tree.retain(|path, node| {
            *node != Node::Folder && !self.own.contains_key(path) && !path.ends_with(RECORD)
        });
        tree.into_keys().collect()
    }

    /// Whatever `change` alters is the person's from then on.
    fn by_hand(&mut self, change: impl FnOnce(&World)) {
        let before = tree_of(&self.top);
        change(&self.world);
        let after = tree_of(&self.top);
        self.own.retain(|path, _| after.contains_key(path));
        for (path, node) in after {
            if node != Node::Folder && before.get(&path) != Some(&node) {
                self.own.insert(path, node);
            }
        }
    }

    fn undergo(&mut self, event: &Event) {
        let top = self.top.clone();
        let outputs = self.outputs();
        let own: Vec<PathBuf> = self.own.keys().cloned().collect();
        if outputs.is_empty() && matches!(event, Event::EditOutput(_)) {
            return;
        }
        let pick = |index: &Index, paths: &[PathBuf]| match paths {
            [] => top.join("nothing"),
            _ => top.join(index.get(paths)),
        };
        match event {
            Event::Write(path, text) => self.by_hand(|world| {
                let _ = fs::create_dir_all(world.path(path).parent().unwrap());
                let _ = fs::write(world.path(path), text);
            }),
            Event::DeleteOwn(index) => self.by_hand(|_| _ = fs::remove_file(pick(index, &own))),
            Event::DeleteOutput(index) => _ = fs::remove_file(pick(index, &outputs)),
            Event::EditOutput(index) => self.by_hand(|_| {
                let path = pick(index, &outputs);
                let text = fs::read_to_string(&path).unwrap_or_default();
                let _ = fs::remove_file(&path);
                fs::write(path, text + "Edited.").unwrap();
            }),
            Event::Forge(index) => self.forge(&pick(index, &own)),
        }
    }

    fn forge(&self, victim: &Path) {
        let saved = fs::read_to_string(self.world.path(RECORD)).unwrap_or_default();
        let mut record = serde_json::from_str(&saved).unwrap_or(json!({"version": 1}));
        let bytes = fs::read(victim).unwrap_or_default();
        let hash: String = Sha256::digest(bytes)
            .iter()
            .map(|it| format!("{it:02x}"))
            .collect();
        let is_edited_output =
            fs::read_to_string(victim).is_ok_and(|it| it.contains("skills sync"));
        let path = match victim.strip_prefix(&self.world.root) {
            Ok(path) => path.to_owned(),
            Err(_) => Path::new("..").join(victim.strip_prefix(&self.top).unwrap()),
        };
        if !is_edited_output {
            record["outputs"][path.to_str().unwrap()] = json!({"source": "gone.md", "harnesses": HARNESSES, "content": {"converted": hash}});
            self.world.file(RECORD, Value::to_string(&record));
        }
    }

    fn sync_twice(&self, line: &str) {
        let before = tree_of(&self.top);
        let check = self.world.run(&format!("{line} --check"));
        assert_eq!(tree_of(&self.top), before);
        let first = self.world.run(line);
        let after = tree_of(&self.top);
        for (path, node) in &self.own {
            assert_eq!(after.get(path), Some(node), "{path:?}");
        }
        let outside =
            |tree: &Tree| Vec::from_iter(tree.keys().filter(|it| it.starts_with("home")).cloned());
        assert_eq!(outside(&after), outside(&before));
        if first.status == 2 {
            first.says(&[RECORD]);
            assert_eq!(after, before);
            fs::remove_file(self.world.path(RECORD)).unwrap();
            return;
        }
        assert_eq!(check.out, first.out);
        assert_eq!(self.world.run(line).json()["changes"], json!([]));
        assert_eq!(tree_of(&self.top), after);
    }
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let event = prop_oneof![
        8 => (select(FILES), select(TEXTS)).prop_map(|(path, text)| Event::Write(path, text)),
        2 => any::<Index>().prop_map(Event::DeleteOwn),
        1 => any::<Index>().prop_map(Event::DeleteOutput),
        2 => any::<Index>().prop_map(Event::EditOutput),
        1 => any::<Index>().prop_map(Event::Forge),
    ];
    prop::collection::vec(event, 1..8)
}

fn command_line() -> impl Strategy<Value = String> {
    (
        subsequence(HARNESSES, 1..=5),
        select(&["", "", "--copy"][..]),
    )
        .prop_map(|(to, copy)| format!("sync --format json {copy} --to {}", to.join(",")))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    #[cfg_attr(windows, ignore = "needs links")]
    fn only_its_own_bytes_change_and_a_second_run_does_nothing(
        links in subsequence(LINKS, 0..=2),
        rounds in prop::collection::vec((events(), command_line()), 1..=4),
    ) {
        let mut scene = Scene::new(&links);
        for (events, line) in rounds {
            for event in &events {
                scene.undergo(event);
            }
            scene.sync_twice(&line);
        }
    }
}

/// A project with something to add, to replace and to remove, and links or copies to turn into the other.
fn out_of_step(earlier: &str) -> World {
    let world = World::new();
    for number in 0..6 {
        world
            .skill(&format!("s{number}"), "", "Old.")
            .file(&format!(".claude/skills/s{number}/docs/a.md"), "A.")
            .command(&format!("g{number}/it"), "", "Old.");
    }
    world.run(earlier).exits(0);
    world
        .remove(".claude/skills/s0")
        .remove(".claude/commands/g0");
    world.skill("new", "", "New.").command("new/it", "", "New.");
    world.skill("s1", "", "New.").command("g1/it", "", "New.");
    world
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    #[cfg_attr(windows, ignore = "needs links")]
    fn the_next_run_finishes_what_a_killed_one_began(
        earlier in select(&["", "--copy"][..]),
        now in select(&["", "--copy"][..]),
        shares in prop::collection::vec(0.2..1.0_f64, 1..=3),
    ) {
        let [earlier, now] = [earlier, now].map(|it| format!("sync --to codex,gemini,pi {it}"));
        let clean = out_of_step(&earlier);
        let start = Instant::now();
        clean.run(&now).exits(0);
        let whole_run = start.elapsed();

        let killed = out_of_step(&earlier);
        for share in shares {
            let mut command = killed.process(BINARY);
            command.args(now.split_whitespace()).stdout(Stdio::null()).stderr(Stdio::null());
            let mut child = command.spawn().unwrap();
            std::thread::sleep(whole_run.mul_f64(share));
            child.kill().unwrap();
            child.wait().unwrap();
        }
        killed.run(&now).exits(0);
        prop_assert_eq!(tree_of(&killed.root), tree_of(&clean.root));
    }
}
