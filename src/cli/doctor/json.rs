//! `doctor`'s facts as JSON. Fields are only ever added.

use serde_json::{Value, json};

use crate::catalog::{Entry, State};
use crate::doctor::{Diagnosis, Doctor, Usage};
use crate::harness::Harness;

pub fn report(doctor: &Doctor, skills: Vec<Value>, concerned: &[&Entry]) -> Value {
    let mut skipped = Vec::new();
    let mut shadowed = Vec::new();
    let mut disabled = Vec::new();
    for entry in concerned {
        match &entry.state {
            State::Skipped(reason) => skipped.push(left_out(entry, "reason", &reason.to_string())),
            State::Shadowed { by, .. } => {
                shadowed.push(left_out(entry, "by", &by.to_string_lossy()))
            }
            State::Disabled(reason) => disabled.push(left_out(entry, "reason", reason)),
            State::Loaded => {}
        }
    }
    let versions: Value = Harness::programs()
        .map(|harness| (harness.name, harness.version))
        .collect();
    let budgets: Value = doctor
        .budgets()
        .iter()
        .map(|usage| (usage.harness.name, budget(usage)))
        .collect();
    json!({
        "folders": doctor.folders(),
        "skills": skills,
        "skipped": skipped,
        "shadowed": shadowed,
        "disabled": disabled,
        "versions": versions,
        "budgets": budgets,
    })
}

pub fn skill(diagnosis: &Diagnosis, cure: Option<Vec<String>>) -> Value {
    let entry = diagnosis.entry;
    let outcomes = diagnosis.outcomes.iter();
    let harnesses: Value = outcomes
        .map(|outcome| (outcome.harness.name, json!(outcome)))
        .collect();
    json!({
        "name": entry.name,
        "kind": entry.kind,
        "path": entry.path_on_disk().map(|path| path.to_string_lossy()),
        "plugin": entry.file.plugin().map(|plugin| &plugin.name),
        "tokens": diagnosis.tokens,
        "harnesses": harnesses,
        "cure": cure,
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
    let cut: Value = usage
        .cut
        .iter()
        .map(|(skill, how)| json!({"name": skill.name, "how": how}))
        .collect();
    json!({
        "characters": usage.characters.map(|characters| characters.used),
        "limit": usage.characters.map(|characters| characters.limit),
        "cut": cut,
    })
}
