//! Writes the committed files that come from the code, and fails when one is stale.

mod harness_tables;
mod man;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::completions;
use crate::config::{self, ConfigFile};
use crate::harness::Harness;
use crate::lint::{self, Rule};
use clap_complete::Shell;

const REWRITE: &str = "REGENERATE=1 cargo test generated";

fn committed(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn keep_fresh(name: &str, fresh: &str) {
    if std::env::var_os("REGENERATE").is_some() {
        fs::write(committed(name), fresh).unwrap();
    }
    let kept = fs::read_to_string(committed(name)).unwrap_or_default();
    assert!(kept == fresh, "{name} is stale; run `{REWRITE}`");
}

#[test]
fn completion_scripts() {
    for (shell, name) in [
        (Shell::Bash, "skills.bash"),
        (Shell::Zsh, "_skills"),
        (Shell::Fish, "skills.fish"),
        (Shell::PowerShell, "_skills.ps1"),
    ] {
        keep_fresh(&format!("completions/{name}"), &completions::script(shell));
    }
}

#[test]
fn man_pages() {
    let mut cli = super::args::command().disable_help_subcommand(true);
    cli.build();
    keep_fresh("man/skills.1", &man::page(&cli, "skills"));
    for subcommand in cli.get_subcommands() {
        let name = format!("skills-{}", subcommand.get_name());
        keep_fresh(&format!("man/{name}.1"), &man::page(subcommand, &name));
    }
}

#[test]
fn rule_reference() {
    let mut page = format!("<!-- Generated from src/lint by `{REWRITE}`. -->\n# Lint rules\n\n");
    page += "`skills validate --explain RULE` prints any of these pages.\n\n";
    page += &Rule::table(|id| format!("[{id}](#{id})"));
    for rule in Rule::all() {
        page += &format!("\n{}", rule.explain());
    }
    keep_fresh("docs/rules.md", &page);
}

#[test]
fn configuration_schema() {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<ConfigFile>().to_value();
    schema["title"] = json!(config::FILE_NAME);
    // To the types these are any text, and the program checks them later.
    let rules = json!(Rule::all());
    let targets = json!(Vec::from_iter(lint::targets()));
    let harnesses = json!(Vec::from_iter(Harness::programs().map(|it| it.name)));
    for (pointer, names) in [
        ("ValidateOptions/properties/ignore/items", &rules),
        ("ValidateOptions/properties/target/anyOf/0", &targets),
        ("ValidateOptions/properties/target/anyOf/1/items", &targets),
        ("SyncOptions/properties/to/anyOf/0", &harnesses),
        ("SyncOptions/properties/to/anyOf/1/items", &harnesses),
    ] {
        schema["definitions"]
            .pointer_mut(&format!("/{pointer}"))
            .unwrap()["enum"] = names.clone();
    }
    schema["definitions"]["ValidateOptions"]["properties"]["severity"]["propertyNames"] =
        json!({"enum": rules});
    keep_fresh("skills.schema.json", &format!("{schema:#}\n"));
}

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "the tables show the folders on Linux"
)]
fn harness_tables() {
    let name = "docs/harnesses.md";
    let mark = format!("<!-- The rest is generated from src/harness by `{REWRITE}`. -->\n");
    let page = fs::read_to_string(committed(name)).unwrap();
    let (written, _) = page.split_once(&mark).unwrap();
    let tables = harness_tables::habits() + &harness_tables::tolerance();
    keep_fresh(name, &format!("{written}{mark}{tables}"));
}
