use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::world::{BINARY, World, text};

struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
}

const NONSENSE: &[u8] = b"not json\n\xff\xfe\n[]\n";

impl Client {
    /// Even the handshake is preceded by nonsense.
    fn start(world: &World, options: &[&str]) -> Self {
        Self::named("test", world, options)
    }

    fn named(name: &str, world: &World, options: &[&str]) -> Self {
        let mut server = world
            .process(BINARY)
            .arg("mcp")
            .args(options)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut client = Self {
            replies: BufReader::new(server.stdout.take().unwrap()),
            server,
        };
        client.send(NONSENSE);
        let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": name, "version": "0"}});
        assert_eq!(
            client.ask("initialize", &hello)["result"]["serverInfo"]["name"],
            "skills"
        );
        client.send(b"{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n");
        client
    }

    fn send(&mut self, bytes: &[u8]) {
        self.server
            .stdin
            .as_mut()
            .unwrap()
            .write_all(bytes)
            .unwrap();
    }

    fn ask(&mut self, method: &str, params: &Value) -> Value {
        self.send(
            format!(
                "{}\n",
                json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
            )
            .as_bytes(),
        );
        let mut replies = self
            .replies
            .by_ref()
            .lines()
            .map(|line| serde_json::from_str::<Value>(&line.unwrap()).expect("only protocol"));
        replies
            .find(|reply| reply["id"] == 1)
            .expect("the server is still there")
    }

    fn call(&mut self, tool: &str, arguments: &Value) -> String {
        text(&self.ask("tools/call", &json!({"name": tool, "arguments": arguments}))["result"]["content"][0]["text"]).to_owned()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        let status = self.server.wait().unwrap();
        assert!(status.success() || std::thread::panicking());
    }
}

#[test]
fn the_gate_holds_across_processes_and_files_are_read_afresh() {
    let world = World::new().with("SKILLS_CONVERSATION", "one");
    let mut client = Client::start(&world, &[]);
    assert_eq!(
        client.ask("tools/list", &json!({}))["result"]["tools"],
        json!([])
    );
    let name = json!({"name": "rdoc"});
    let unknown = client.call("skill", &name);
    world.skill("rdoc", "paths: '*.rb'", "First.");
    assert!(
        !client.ask("tools/list", &json!({}))["result"]["tools"][0]["description"]
            .as_str()
            .unwrap()
            .contains("rdoc")
    );
    assert_eq!(client.call("skill", &name), unknown);
    world.run("match-path --record a.rb").exits(0);
    world.skill("rdoc", "paths: '*.rb'", "Second.");
    assert_eq!(
        client.call("skill", &name) + "\n",
        world.run("load rdoc").shows(&["Second."]).out
    );
    world.run("reset").exits(0);
    assert_eq!(client.call("skill", &name), unknown);
}

#[test]
fn without_a_conversation_gated_skills_are_advertised() {
    let world = World::new();
    world
        .skill("rdoc", "paths: '*.rb'", "A.")
        .run("mcp")
        .exits(0)
        .says(&["always listed"]);
    let mut client = Client::start(&world, &["--tasks"]);
    assert!(
        text(&client.ask("tools/list", &json!({}))["result"]["tools"][0]["description"])
            .contains("<name>rdoc</name>")
    );
}

#[test]
fn without_a_conversation_tasks_live_in_memory() {
    let world = World::new();
    let mut client = Client::start(&world, &["--tasks"]);
    client.send(NONSENSE);
    assert!(
        client
            .call("task_create", &json!({"items": ["a", "a"]}))
            .starts_with("Error: ")
    );
    assert!(
        client
            .call("task_create", &json!({"items": "a"}))
            .starts_with("Error: ")
    );
    client.call("task_create", &json!({"items": ["a"]}));
    assert_eq!(
        client.call("task_completed", &json!({"id": "#1"})),
        "<tasks>\n- #1 [completed] a\n</tasks>"
    );
    assert!(!world.path("~/.local").exists());
}

#[test]
fn commands_are_prompts_and_nothing_runs() {
    let world = World::new();
    world
        .command("hi", "", "Hello $2.")
        .command("risky", "allowed-tools: Bash", "!`touch made`");
    let mut client = Client::start(&world, &["--trust"]);
    assert_eq!(
        client.ask("prompts/list", &json!({}))["result"]["prompts"][0]["arguments"][0]["name"],
        "arguments"
    );
    let reply = client.ask(
        "prompts/get",
        &json!({"name": "hi", "arguments": {"arguments": "spare Ada"}}),
    );
    assert_eq!(
        reply["result"]["messages"][0]["content"]["text"],
        "Hello Ada.\n\nAlso typed: spare"
    );
    let reply = client.ask("prompts/get", &json!({"name": "risky"}));
    let refusal = text(&reply["error"]["message"]);
    assert!(refusal.contains("inline shell") && !refusal.contains("--"));
    assert!(!world.path("made").exists());
}

#[test]
fn words_dealt_out_to_arguments_all_arrive_or_are_refused() {
    let world = World::new();
    world.command("wh", "", "[$ARGUMENTS]");
    let mut client = Client::start(&world, &[]);
    let list = client.ask("prompts/list", &json!({}));
    let declared = list["result"]["prompts"][0]["arguments"]
        .as_array()
        .unwrap();
    let mut deal = |words: usize| {
        let mut arguments = json!({});
        for (number, argument) in declared.iter().take(words).enumerate() {
            arguments[text(&argument["name"])] = json!(number.to_string());
        }
        client.ask(
            "prompts/get",
            &json!({"name": "wh", "arguments": arguments}),
        )
    };
    assert_eq!(
        deal(11)["result"]["messages"][0]["content"]["text"],
        "[0 1 2 3 4 5 6 7 8 9 10]"
    );
    assert!(text(&deal(1000)["error"]["message"]).contains("quotes"));
}

fn with_two_skills() -> World {
    let world = World::new();
    world
        .skill("a", "", "A.")
        .skill("b", "", "Zebras.")
        .file(".claude/skills/b/more.md", "More.");
    world
}

#[test]
fn what_the_budget_cuts_can_be_searched_for() {
    let world = with_two_skills();
    let mut client = Client::start(&world, &["--budget", "55"]);
    let tools = &client.ask("tools/list", &json!({}))["result"]["tools"];
    assert!(text(&tools[0]["description"]).contains("1 more skill"));
    assert_eq!(tools[1]["name"], "skill_search");
    let found = client.call("skill_search", &json!({"query": "zebra"}));
    assert_eq!(found + "\n", world.run("prompt-block --for zebra").out);
}

#[test]
fn bundled_files_can_be_read() {
    let world = with_two_skills();
    let mut client = Client::start(&world, &["--budget", "55"]);

    let loaded = client.ask(
        "tools/call",
        &json!({"name": "skill", "arguments": {"name": "b"}}),
    );
    assert!(text(&loaded["result"]["content"][1]["text"]).ends_with("\nmore.md"));
    assert_eq!(
        client.call("skill", &json!({"name": "b", "file": "more.md"})),
        "More."
    );
    let outside = client.call("skill", &json!({"name": "b", "file": "../a/SKILL.md"}));
    assert!(outside.starts_with("Error: "));
}

#[test]
fn the_extension_serves_exact_bytes_of_standard_skills_in_play() {
    let world = World::new().with("SKILLS_CONVERSATION", "one");
    world
        .skill("good", "", "A.\r\n")
        .skill("gated", "paths: '*.rb'", "A.")
        .skill("loose", "license: a: b", "A.")
        .skill("Upper", "", "A.")
        .file(".claude/skills/good/a b.png", b"\xff")
        .file(".claude/skills/good/.env", "Secret.");
    let mut client = Client::start(&world, &[]);
    let skills = &client.ask("skills/list", &json!({}))["result"]["skills"];
    assert_eq!(skills.as_array().unwrap().len(), 1);
    assert_eq!(skills[0]["resources"][1]["uri"], "skill://good/a%20b.png");
    let one = client.ask("skills/get", &json!({"uri": "skill://good/SKILL.md"}));
    assert_eq!(one["result"]["skill"], skills[0]);

    let mut read = |uri: &str| client.ask("resources/read", &json!({"uri": uri}));
    let saved = world.read(".claude/skills/good/SKILL.md");
    assert_eq!(
        read("skill://good/SKILL.md")["result"]["contents"][0]["text"],
        saved
    );
    assert_eq!(
        read("skill://good/a%20b.png")["result"]["contents"][0]["blob"],
        "/w=="
    );
    for uri in [
        "skill://good/.env",
        "skill://good/../gated/SKILL.md",
        "skill://gated/SKILL.md",
    ] {
        assert!(read(uri)["error"].is_object(), "{uri}");
    }
    assert!(
        client
            .call("skill", &json!({"name": "loose"}))
            .starts_with("<skill ")
    );
}

#[test]
fn every_request_gets_its_answer_though_the_input_has_closed() {
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "0"}});
    let request = |id: u64, method: &str, params: Value| {
        json!({"jsonrpc": "2.0", "method": method, "params": params, "id": id}).to_string()
    };
    let mut lines = vec![
        request(0, "initialize", hello),
        "not json".to_owned(),
        request(1, "tools/list", json!({"cursor": "made up"})),
        request(2, "skills/list", json!({"cursor": "0"})),
    ];
    lines.extend((3..100).map(|id| request(id, "prompts/list", json!({}))));
    let out = World::new()
        .feed(&["mcp"], lines.join("\n") + "\n")
        .exits(0)
        .out;
    let mut replies: Vec<Value> = out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    replies.sort_by_key(|reply| reply["id"].as_u64());
    assert!(
        replies
            .iter()
            .map(|reply| &reply["id"])
            .eq(&Vec::from_iter(0..100))
    );
    assert_eq!(replies[1]["error"]["code"], -32602);
    assert_eq!(replies[2]["error"]["code"], -32602);
}

#[test]
fn gemini_is_asked_for_the_typed_words() {
    let world = World::new();
    world.command("wh", "", "For $ARGUMENTS.");
    let list = Client::named("gemini-cli-mcp-client", &world, &[]).ask("prompts/list", &json!({}));
    let declared = list["result"]["prompts"][0]["arguments"]
        .as_array()
        .unwrap();
    assert_eq!(declared.len(), 1);
    assert_eq!(declared[0]["required"], true);
}

#[test]
fn opencode_gets_a_template_and_no_inline_shell() {
    let world = World::new();
    world
        .command("wh", "", "For $ARGUMENTS.")
        .command("example", "", "```\n!`touch made`\n```");
    let mut client = Client::named("opencode", &world, &[]);
    let list = client.ask("prompts/list", &json!({}));
    assert!(!list.to_string().contains("example"), "{list}");
    let reply = client.ask(
        "prompts/get",
        &json!({"name": "wh", "arguments": {"arguments": "$1"}}),
    );
    assert_eq!(
        text(&reply["result"]["messages"][0]["content"]["text"]).trim_end(),
        "For $ARGUMENTS."
    );
}

#[test]
fn a_client_of_2025_03_26_is_offered_an_older_protocol() {
    let client = json!({"name": "test", "version": "0"});
    let hello = json!({"protocolVersion": "2025-03-26", "capabilities": {}, "clientInfo": client});
    let request = json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello});
    World::new()
        .feed(&["mcp"], format!("{request}\n"))
        .shows(&[r#""protocolVersion":"2024-11-05""#]);
}
