//! The rules of docs/architecture.md that the compiler does not enforce.

use std::collections::BTreeMap;
use std::path::Path;

use walkdir::WalkDir;

/// Each source file but the tests, by the path of its module.
fn modules() -> BTreeMap<String, String> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for file in WalkDir::new(&src).into_iter().flatten() {
        let path = crate::world::slashed(file.path().strip_prefix(&src).unwrap());
        let Some(module) = path.strip_suffix(".rs") else {
            continue;
        };
        if module.contains("test") || module.ends_with("generated") {
            continue;
        }
        let text = std::fs::read_to_string(file.path()).unwrap();
        let code = text.split("mod tests {").next().unwrap();
        modules.insert(
            module.trim_end_matches("/mod").replace('/', "::"),
            code.to_owned(),
        );
    }
    modules
}

/// From the top down. A module may import only from the layers below its own.
const LAYERS: &[&str] = &[
    "main",
    "cli",
    "mcp hook new pack",
    "doctor",
    "usage",
    "lint list",
    "sync",
    "expand prompt",
    "placeholder bundle search conversation",
    "gate",
    "catalog",
    "judge",
    "find",
    "harness",
    "plugin patterns sync_record config",
    "document git",
    "util",
];

fn layer_of(module: &str) -> usize {
    let has_it = |layer: &&str| layer.split(' ').any(|name| name == module);
    LAYERS
        .iter()
        .position(has_it)
        .unwrap_or_else(|| panic!("`{module}` is in no layer"))
}

#[test]
fn imports_point_down() {
    let mut checked = 0;
    for (module, code) in modules() {
        let own = module.split("::").next().unwrap();
        for path in code.split("crate::").skip(1) {
            let other = path
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
                .unwrap();
            assert!(
                other == own || layer_of(other) > layer_of(own),
                "{module} imports {other}"
            );
            checked += 1;
        }
    }
    assert!(checked > 100);
}

#[test]
fn no_type_name_is_used_twice() {
    let mut owners = BTreeMap::new();
    let mut repeated = Vec::new();
    for (module, code) in modules() {
        for line in code.lines().map(|line| line.trim_start_matches("pub ")) {
            let words: Vec<&str> = line.split(|c: char| !c.is_alphanumeric()).collect();
            if let ["struct" | "enum" | "trait" | "type", name, ..] = words[..]
                && let Some(first) = owners.insert(name.to_owned(), module.clone())
            {
                repeated.push(format!("{name}: {first}, {module}"));
            }
        }
    }
    assert_eq!(repeated, [""; 0]);
}

#[test]
fn every_public_type_has_a_doc_comment() {
    let mut bare = Vec::new();
    for (module, code) in modules() {
        let mut is_documented = false;
        for line in code.lines() {
            let is_type = line.starts_with("pub struct ") || line.starts_with("pub enum ");
            // clap would show a doc comment as the subcommand's help.
            if is_type && !is_documented && !module.starts_with("cli") {
                bare.push(format!("{module}: {line}"));
            }
            is_documented =
                line.starts_with("///") || (is_documented && line.starts_with(['#', ' ', ')']));
        }
    }
    assert_eq!(bare, [""; 0]);
}

#[test]
fn only_the_command_line_touches_the_process() {
    for (module, code) in modules() {
        if module == "main" || module.starts_with("cli") {
            continue;
        }
        for call in [
            "env::var",
            "env::args",
            "home_dir()",
            "current_dir",
            "exit(",
            "println!",
            "io::stdout(",
            "io::stderr(",
            "build_global",
        ] {
            assert!(!code.contains(call), "{module} has `{call}`");
        }
    }
}
