//! `skills doctor`.

mod overview;
mod story;

use serde_json::{Value, json};

use super::globals::Globals;
use super::table::terminal_width;
use super::{Console, Status, TextOrJson};
use crate::catalog::{Entry, Standing};
use crate::doctor::{Case, Doctor, Usage};
use crate::error::Result;
use crate::harness::Harness;

const EXAMPLES: &str = "Examples:
  skills doctor                  Every skill against every harness
  skills doctor pdf              Why pdf does not load somewhere, and what would mend that
  skills doctor --format json    The same facts, for a script";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Tell this entry's whole story
    pub name: Option<String>,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

impl Args {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Status> {
        let workspace = globals.workspace()?;
        let doctor = console.with_progress(|| Doctor::new(&workspace));
        let cases = match &self.name {
            Some(name) => doctor.named(name)?,
            None => console.with_progress(|| doctor.skills()),
        };
        let concerned: Vec<&Entry> = match self.name {
            Some(_) => cases.iter().map(|case| case.entry).collect(),
            None => doctor.catalog.entries.iter().collect(),
        };
        match (self.format, &self.name) {
            (TextOrJson::Json, _) => {
                console.json(as_json(&doctor, &cases, &concerned, self.name.is_some()))
            }
            (_, Some(_)) => {
                console.print_styled(&story::tell(&doctor, &cases, &workspace, terminal_width()))
            }
            (_, None) => console.print_styled(&overview::show(
                &doctor,
                &cases,
                &workspace,
                terminal_width(),
            )),
        }?;
        let any_skipped = concerned
            .iter()
            .any(|entry| matches!(entry.standing, Standing::Skipped(_)));
        Ok(if any_skipped {
            Status::No
        } else {
            Status::Done
        })
    }
}

fn as_json(doctor: &Doctor, cases: &[Case], concerned: &[&Entry], with_cure: bool) -> Value {
    let skill = |case: &Case| {
        let outcomes = Harness::programs()
            .zip(&case.outcomes)
            .map(|(harness, outcome)| (harness.name, json!(outcome)));
        json!({
            "name": case.entry.name,
            "kind": case.entry.kind,
            "path": case.entry.file().map(|path| path.to_string_lossy()),
            "tokens": case.tokens,
            "harnesses": outcomes.collect::<Value>(),
            "cure": with_cure.then(|| doctor.cure(case)),
        })
    };
    let (mut skipped, mut shadowed) = (Vec::new(), Vec::new());
    for entry in concerned {
        let (name, kind, path) = (&entry.name, entry.kind, entry.path().to_string_lossy());
        match &entry.standing {
            Standing::Skipped(why) => skipped
                .push(json!({"name": name, "kind": kind, "path": path, "reason": why.to_string()})),
            Standing::Shadowed { by, .. } => shadowed.push(
                json!({"name": name, "kind": kind, "path": path, "by": by.to_string_lossy()}),
            ),
            Standing::Loaded => {}
        }
    }
    let budget = |Usage {
                      harness,
                      characters,
                      cut,
                  }: Usage| {
        let cut: Value = cut
            .iter()
            .map(|(skill, how)| json!({"name": skill.name, "how": how}))
            .collect();
        let (used, limit) = characters.unzip();
        (
            harness.name,
            json!({"characters": used, "limit": limit, "cut": cut}),
        )
    };
    json!({
        "folders": doctor.folders(),
        "skills": cases.iter().map(skill).collect::<Value>(),
        "skipped": skipped,
        "shadowed": shadowed,
        "versions": Harness::programs().map(|harness| (harness.name, harness.version)).collect::<Value>(),
        "budgets": doctor.budgets().into_iter().map(budget).collect::<Value>(),
    })
}
