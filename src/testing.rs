//! Shared by the unit tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::catalog::{SearchOptions, Workspace};
use crate::harness::DEFAULT;
use crate::util::Environment;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Text made of up to `most` of `pieces`. Random characters would almost never form the syntax under test.
pub fn made_of(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..=most).prop_map(|pieces| pieces.concat())
}

/// A project in a scratch folder, with no home.
pub fn project(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> (tempfile::TempDir, Workspace) {
    let folder = tempfile::tempdir().unwrap();
    let root = crate::util::resolve(folder.path());
    for (name, content) in files {
        let path = root.join(name.as_ref());
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    let environment = Environment {
        cwd: root.clone(),
        ..Environment::default()
    };
    let config = SearchOptions {
        root: Some(root),
        ..SearchOptions::default()
    };
    (
        folder,
        Workspace::new(config, environment, &DEFAULT).unwrap(),
    )
}
