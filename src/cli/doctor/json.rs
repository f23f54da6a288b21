//! `doctor`'s facts as JSON. Fields are only ever added.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::screen::Screen;
use crate::catalog::{Entry, State};
use crate::doctor::{Addressed, Diagnosis, Elsewhere, Outcome, SearchedFolder, Usage};
use crate::harness::Harness;

#[derive(Serialize)]
pub struct Json<'a> {
    folders: &'a [SearchedFolder],
    skills: Skills<'a>,
    skipped: Vec<Value>,
    shadowed: Vec<Value>,
    disabled: Vec<Value>,
    elsewhere: &'a [Elsewhere],
    versions: Value,
    budgets: Budgets<'a>,
}

/// Each is made as it is written, since all at once would take more memory than the catalog.
struct Skills<'a> {
    screen: &'a Screen<'a>,
    has_cures: bool,
}

struct Budgets<'a>(&'a [Usage]);

pub fn report<'a>(screen: &'a Screen, concerned: &[&Entry], name: Option<&str>) -> Json<'a> {
    let report = screen.report;
    let versions = Harness::programs().map(|harness| (harness.name, harness.version));
    let mut json = Json {
        folders: &report.folders,
        skills: Skills {
            screen,
            has_cures: name.is_some(),
        },
        skipped: Vec::new(),
        shadowed: Vec::new(),
        disabled: Vec::new(),
        elsewhere: &report.elsewhere,
        versions: versions.collect(),
        budgets: Budgets(&report.budgets),
    };
    for entry in concerned {
        match &entry.state {
            State::Skipped(why) => json
                .skipped
                .push(left_out(entry, "reason", &why.to_string())),
            State::Shadowed { by, .. } => {
                json.shadowed
                    .push(left_out(entry, "by", &by.to_string_lossy()))
            }
            State::Disabled(why) => json.disabled.push(left_out(entry, "reason", why)),
            State::Loaded => {}
        }
    }
    json
}

impl Serialize for Skills<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Screen {
            report,
            workspace,
            harnesses,
            ..
        } = self.screen;
        out.collect_seq(report.diagnoses.iter().map(|diagnosis| {
            let cure = self.has_cures.then(|| diagnosis.cure(harnesses, workspace));
            skill(diagnosis, cure)
        }))
    }
}

impl Serialize for Budgets<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|it| (it.harness.name, budget(it))))
    }
}

fn skill(diagnosis: &Diagnosis, cure: Option<Vec<String>>) -> Value {
    let entry = &diagnosis.entry;
    let outcomes = diagnosis.outcomes();
    let harnesses: Value = outcomes
        .map(|(harness, it)| (harness.name, outcome(harness, it)))
        .collect();
    json!({
        "name": entry.name,
        "kind": entry.kind,
        "path": entry.path_on_disk().map(|path| path.to_string_lossy()),
        "plugin": entry.file.plugin().map(|plugin| &plugin.name),
        "tokens": diagnosis.chart.tokens,
        "untracked": diagnosis.is_untracked,
        "harnesses": harnesses,
        "cure": cure,
    })
}

fn outcome(harness: &Harness, outcome: &Outcome) -> Value {
    let advice = outcome.advice.as_ref();
    json!({
        "loads": outcome.loads,
        "reason": outcome.reason,
        "mend": advice.map(|advice| Addressed(advice, &[harness]).to_string()),
    })
}

fn left_out(entry: &Entry, key: &str, why: &str) -> Value {
    json!({
        "name": entry.name,
        "kind": entry.kind,
        "path": entry.path().to_string_lossy(),
        key: why,
    })
}

fn budget(usage: &Usage) -> Value {
    let cut = usage.cut();
    let cut: Value = cut
        .map(|(name, how)| json!({"name": name, "how": how}))
        .collect();
    json!({
        "characters": usage.characters.map(|characters| characters.used),
        "limit": usage.characters.map(|characters| characters.limit),
        "cut": cut,
    })
}
