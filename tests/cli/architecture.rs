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
    "author agents",
    "doctor",
    "list lint",
    "sync",
    "prompt",
    "expand",
    "bundle",
    "gate",
    "catalog",
    "harness config",
    "document versioned",
    "error",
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
