use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::world::{BINARY, World, text};

struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
}

const NONSENSE: &[u8] = b"not json\n\xff\xfe\n[]\n{\"jsonrpc\":\"2.0\",\"id\":9,\"result\":{}}\n{\"jsonrpc\":\"2.0\",\"id\":8,\"method\":\"initialize\",\"params\":5}\n";

impl Client {
    /// Even the handshake is preceded by nonsense.
    fn start(world: &World, options: &[&str]) -> Self {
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
        let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "0"}});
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
fn without_a_conversation_all_is_advertised_and_tasks_live_in_memory() {
    let world = World::new();
    world
        .skill("rdoc", "paths: '*.rb'", "A.")
        .run("mcp")
        .exits(0)
        .says(&["every skill is advertised"]);
    let mut client = Client::start(&world, &["--tasks"]);
    assert!(
        text(&client.ask("tools/list", &json!({}))["result"]["tools"][0]["description"])
            .contains("<name>rdoc</name>")
    );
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
        "Hello Ada."
    );
    assert!(text(&reply["result"]["description"]).contains("spare"));
    assert!(
        text(&client.ask("prompts/get", &json!({"name": "risky"}))["error"]["message"])
            .contains("inline shell")
    );
    assert!(!world.path("made").exists());
}
