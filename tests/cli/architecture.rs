//! The rules of docs/architecture.md that the compiler does not enforce.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use walkdir::WalkDir;

/// Each source file but the tests, by the path of its module.
fn modules() -> BTreeMap<String, String> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for file in WalkDir::new(&src).into_iter().flatten() {
        let path = file.path().strip_prefix(&src).unwrap().to_str().unwrap();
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

/// The modules that `module` names by way of `crate::`, `super::` or `self::`.
fn imports(module: &str, modules: &BTreeMap<String, String>) -> BTreeSet<String> {
    let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
    let mut found = BTreeSet::new();
    for (keyword, base) in [("crate::", ""), ("super::", parent), ("self::", module)] {
        for after in modules[module].split(keyword).skip(1) {
            let path = after
                .split(|c: char| !c.is_alphanumeric() && !"_:".contains(c))
                .next()
                .unwrap();
            let braced = after[path.len()..].strip_prefix('{').unwrap_or_default();
            for item in braced
                .split('}')
                .next()
                .unwrap()
                .trim_end()
                .trim_end_matches(',')
                .split(',')
            {
                let full = format!("{base}::{path}{}::", item.trim());
                let full = full.trim_start_matches("::");
                let named = modules
                    .keys()
                    .rfind(|known| full.starts_with(&format!("{known}::")));
                found.extend(named.cloned());
            }
        }
    }
    found.remove(module);
    found
}

#[test]
fn imports_form_no_circle() {
    let modules = modules();
    let mut left: BTreeMap<_, _> = modules
        .keys()
        .map(|module| (module, imports(module, &modules)))
        .collect();
    assert!(left[&"expand".to_owned()].contains("gate"));
    loop {
        let is_on_a_way = |module: &String| {
            let is_imported = left.values().any(|imports| imports.contains(module));
            is_imported && left[module].iter().any(|it| left.contains_key(it))
        };
        let Some(&end) = left.keys().find(|module| !is_on_a_way(module)) else {
            break;
        };
        left.remove(end);
    }
    assert!(left.is_empty(), "these are in a circle: {:?}", left.keys());
}

#[test]
fn only_the_command_line_touches_the_process() {
    for (module, code) in modules() {
        if module == "main" || module.starts_with("cli") {
            continue;
        }
        for call in [
            "env::",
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
