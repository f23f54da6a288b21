//! Drives the real binary, in scratch folders with a scratch home. One crate, so that it links once.

#![allow(clippy::unwrap_used, clippy::expect_used)]

mod agreement;
mod architecture;
mod authoring;
mod baseline;
mod bundles;
mod completion;
mod conversation;
mod discovery;
mod docs;
mod doctor;
mod everyday;
mod expand;
mod fixes;
mod formats;
mod gating;
mod harnesses;
mod hook;
mod lint_sets;
mod mcp;
mod pack;
mod plugins;
mod prompt;
mod reading;
mod search;
mod shell;
mod sync;
mod sync_safety;
mod team;
mod team_history;
mod terminal;
mod usage;
mod validate;
mod verdicts;
mod world;
