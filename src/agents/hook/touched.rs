//! The files that a tool call or a prompt touched.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::event::Activity;
use crate::bundle::typed_mentions;
use crate::util::{Environment, commands_in, slashed};

/// A here-document can have a million words, and each would cost a system call.
const MAX_WORDS: usize = 2000;
const PATCH_HEADINGS: [&str; 4] = [
    "*** Add File: ",
    "*** Update File: ",
    "*** Delete File: ",
    "*** Move to: ",
];

/// Gemini CLI appends the text of each `@file` after this line.
const END_OF_TYPED: &str = "--- Content from referenced files ---";

/// The files that `activity` touched, as absolute paths.
pub fn touched_files(activity: &Activity, environment: &Environment) -> Vec<String> {
    let cwd = &environment.cwd;
    let from_cwd = |written: &str| environment.path_from(cwd, written);
    let paths = match activity {
        Activity::File(path) => Vec::from_iter(Some(from_cwd(path)).filter(|it| !it.is_dir())),
        Activity::Patch(patch) => patched_files(patch).map(from_cwd).collect(),
        Activity::Shell { script, folder } => {
            let folder = from_cwd(folder.as_deref().unwrap_or("."));
            let mut paths = named_files(script, &folder, environment);
            paths.extend(patched_files(script).map(|path| environment.path_from(&folder, path)));
            paths
        }
        Activity::Prompt(prompt) => {
            let mentions = typed_mentions(prompt.split(END_OF_TYPED).next().unwrap_or_default());
            let readings = mentions
                .iter()
                .take(MAX_WORDS)
                .map(|mention| mention.readings(mention.written));
            readings
                .filter_map(|all| all.iter().map(|it| from_cwd(it)).find(|it| it.is_file()))
                .collect()
        }
        Activity::Compaction => Vec::new(),
    };
    paths.iter().map(|path| slashed(path)).collect()
}

fn patched_files(patch: &str) -> impl Iterator<Item = &str> {
    patch
        .lines()
        .filter_map(|line| {
            PATCH_HEADINGS
                .iter()
                .find_map(|heading| line.strip_prefix(heading))
        })
        .map(str::trim)
}

/// The words of `script` that name a file. Some harnesses give the folder before a `cd`, and some after.
fn named_files(script: &str, folder: &Path, environment: &Environment) -> Vec<PathBuf> {
    let mut current = folder.to_owned();
    let mut paths = BTreeSet::new();
    for words in commands_in(&script[..script.floor_char_boundary(MAX_WORDS * 64)]) {
        if let [program, target] = &words[..]
            && program == "cd"
        {
            current = environment.path_from(&current, target);
        }
        for word in words.iter().take(MAX_WORDS.saturating_sub(paths.len())) {
            let assignment = word.split_once('=').filter(|_| word.starts_with('-'));
            let word = assignment.map_or(&**word, |(_, value)| value);
            paths.extend([folder, &current].map(|it| environment.path_from(it, word)));
        }
    }
    paths.into_iter().filter(|path| path.is_file()).collect()
}
