use serde_json::json;

use crate::world::World;

const SKILL: &str = "---\nname: pdf\ndescription: Fills forms.\n---\n";

/// A plugin with the skill `pdf` and the command `go`, whose bodies name it.
fn ship(world: &World, folder: &str, name: &str) {
    world
        .file(
            &format!("{folder}/.claude-plugin/plugin.json"),
            json!({"name": name}).to_string(),
        )
        .file(
            &format!("{folder}/skills/pdf/SKILL.md"),
            format!("{SKILL}Skill of {name}."),
        )
        .file(
            &format!("{folder}/commands/go.md"),
            format!("Command of {name}."),
        );
}

/// Installs these in Claude Code, from a marketplace that is a folder.
fn install(world: &World, plugins: &[(&str, bool)]) {
    let mut listings = Vec::new();
    let mut switches = json!({});
    for (name, is_on) in plugins {
        ship(world, &format!("~/market/{name}"), name);
        listings.push(json!({"name": name, "source": format!("./{name}")}));
        switches[format!("{name}@m")] = json!(is_on);
    }
    let source = json!({"source": "directory", "path": world.path("~/market")});
    let marketplace = json!({"name": "m", "owner": {"name": "o"}, "plugins": listings});
    let settings =
        json!({"enabledPlugins": switches, "extraKnownMarketplaces": {"m": {"source": source}}});
    world
        .file(
            "~/market/.claude-plugin/marketplace.json",
            marketplace.to_string(),
        )
        .file("~/.claude/settings.json", settings.to_string());
}

#[test]
fn a_bare_name_works_until_it_is_taken_or_ambiguous() {
    let world = World::new();
    install(&world, &[("kit", true)]);
    assert_eq!(world.names(""), ["kit:go", "kit:pdf"]);
    world.run("expand go").prints("Command of kit.\n");

    install(&world, &[("box", true), ("kit", true)]);
    world.run("expand go").fails(1, &["box:go", "kit:go"]);
    world.run("expand box:go").prints("Command of box.\n");

    world.command("go", "", "Ours.");
    world.run("expand go").prints("Ours.\n");
    assert_eq!(world.names("--no-plugins"), ["go"]);
}

#[test]
fn a_disabled_plugin_names_the_file_that_says_so() {
    let world = World::new();
    install(&world, &[("kit", false)]);
    world
        .run("list --all")
        .shows(&["kit:go\tcommand\tuser\tdisabled"]);
    world.run("expand kit:go").fails(1, &["settings.json"]);
    world.run("prompt-block").prints("");

    let local = json!({"enabledPlugins": {"kit@m": true}});
    world.file(".claude/settings.local.json", local.to_string());
    world.run("expand kit:go").prints("Command of kit.\n");
}

#[test]
fn a_plugin_in_the_home_folder_is_not_trusted() {
    let world = World::new();
    install(&world, &[("kit", true)]);
    world.file(
        "~/market/kit/commands/go.md",
        "---\nallowed-tools: Bash(echo:*)\n---\n!`echo ran`",
    );
    world.run("expand --shell run go").fails(3, &["--trust"]);
    world.run("expand --shell run --trust go").prints("ran\n");
}

#[test]
fn a_damaged_record_is_named_and_the_rest_loads() {
    let world = World::new();
    install(&world, &[("kit", true)]);
    let record = "~/.claude/plugins/installed_plugins.json";
    for (content, cause) in [
        ("{".to_owned(), "JSON"),
        (r#"{"version": 9, "plugins": {}}"#.to_owned(), "newer"),
        (" ".repeat(20 << 20), "MiB"),
    ] {
        world.file(record, content);
        world
            .run("list --all")
            .shows(&["kit:go"])
            .says(&["installed_plugins.json", cause]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs links")]
fn a_manifest_cannot_lead_out_of_its_plugin() {
    let world = World::new();
    install(&world, &[("kit", true)]);
    world
        .file("~/secrets/key.md", "Secret.")
        .link("~/market/kit/linked", world.path("~/secrets"));
    for path in ["./../../secrets", "./linked"] {
        let manifest = json!({"name": "kit", "commands": [path]});
        world.file(
            "~/market/kit/.claude-plugin/plugin.json",
            manifest.to_string(),
        );
        world.run("expand kit:key").exits(1).hides("Secret");
    }
}

#[test]
fn an_unknown_harnesss_manifest_is_left_alone() {
    let world = World::new();
    ship(&world, "kit", "kit");
    let manifest = json!({"name": "kit", "skills": "./skills/"});
    world.file("kit/.kimi-plugin/plugin.json", manifest.to_string());
    world.run("validate").prints("");
}

#[test]
fn the_other_harnesses_plugins_come_from_their_own_records() {
    let world = World::new();
    ship(&world, "~/.codex/plugins/cache/m/new/1.9.0", "old");
    ship(&world, "~/.codex/plugins/cache/m/new/1.10.0", "new");
    ship(&world, "~/.codex/plugins/cache/m/stale/1.0.0", "stale");
    ship(&world, "~/copy", "copied");
    let copy = json!({"name": "copied", "enabled": true, "cache_path": world.path("~/copy")});
    world
        .file("~/.codex/config.toml", "[plugins.'new@m']\nenabled = true")
        .file(
            "~/.copilot/config.json",
            json!({"installedPlugins": [copy]}).to_string(),
        )
        .file(
            "~/.gemini/extensions/x/gemini-extension.json",
            r#"{"name": "ext", "version": "1"}"#,
        )
        .file("~/.gemini/extensions/x/skills/pdf/SKILL.md", SKILL);
    assert_eq!(
        world.names("--kind skill"),
        ["copied:pdf", "ext:pdf", "new:pdf"]
    );
}

#[test]
fn a_hint_leads_to_from() {
    let world = World::new();
    ship(&world, "plugins/kit", "kit");
    world.file(
        "plugins/kit/skills/a/b/c/SKILL.md",
        SKILL.replace("pdf", "c"),
    );
    world.run("list").says(&["--from ."]);
    world.run("expand go").fails(1, &["--from ."]);
}

#[test]
fn from_finds_what_a_repository_ships() {
    let world = World::new();
    ship(&world, "plugins/kit", "kit");
    world.file(
        "plugins/kit/skills/a/b/c/SKILL.md",
        SKILL.replace("pdf", "c"),
    );
    assert_eq!(world.names("--from ."), ["kit:c", "kit:go", "kit:pdf"]);
    world.run("expand --from . go").prints("Command of kit.\n");
    assert!(world.rules("").contains(&"unshipped-entry".to_owned()));
}

#[test]
fn a_plugin_in_a_skills_folder_adds_commands_and_keeps_its_skills_names() {
    let world = World::new();
    ship(&world, ".claude/skills/kit", "kit");
    assert_eq!(world.names(""), ["kit:go", "pdf"]);
}
