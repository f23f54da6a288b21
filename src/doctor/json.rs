//! `doctor`'s facts as JSON. Fields are only ever added.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Checkup;
use super::costs::{by_folder, duplicates};
use crate::catalog::{BudgetUse, Entry, Verdict};
use crate::harness::Harness;
use crate::util::path_text;

/// Each is made as it is written, since all at once would take more memory than the catalog.
struct SkillsJson<'a>(&'a Checkup<'a>);

impl Serialize for Checkup<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let left_out = |key: &str, why: fn(&Verdict) -> Option<String>| -> Value {
            let entries = self
                .concerned()
                .iter()
                .filter_map(|entry| Some((entry, why(&entry.verdict)?)));
            entries
                .map(|(it, why)| {
                    let path = path_text(it.path());
                    json!({"name": it.name, "kind": it.kind, "path": path, key: why})
                })
                .collect()
        };
        let versions = Harness::programs().map(|harness| (harness.name, harness.version));
        let budgets = self.budgets.iter().map(|it| (it.harness.name, budget(it)));
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("folders", &self.folders())?;
        map.serialize_entry("skills", &SkillsJson(self))?;
        map.serialize_entry(
            "skipped",
            &left_out("reason", |it| match it {
                Verdict::Skipped(why) | Verdict::NotSearched(why) => Some(why.to_string()),
                _ => None,
            }),
        )?;
        map.serialize_entry(
            "shadowed",
            &left_out("by", |it| match it {
                Verdict::Shadowed { by, .. } => Some(path_text(by.path()).into_owned()),
                _ => None,
            }),
        )?;
        map.serialize_entry(
            "disabled",
            &left_out("reason", |it| match it {
                Verdict::Disabled(why) => Some(why.to_string()),
                _ => None,
            }),
        )?;
        map.serialize_entry("elsewhere", &self.elsewhere)?;
        map.serialize_entry("versions", &Value::from_iter(versions))?;
        map.serialize_entry("budgets", &Value::from_iter(budgets))?;
        let catalogs = Vec::from_iter(&self.comparison.theirs);
        map.serialize_entry(
            "duplicates",
            &Vec::from_iter(catalogs.iter().flat_map(|it| duplicates(it))),
        )?;
        map.serialize_entry("costs", &by_folder(&self.subjects, &catalogs))?;
        map.end()
    }
}

impl Serialize for SkillsJson<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.subjects.iter().map(|it| skill(it, self.0)))
    }
}

fn skill(entry: &Entry, checkup: &Checkup) -> Value {
    let harnesses = checkup.comparison.theirs.iter().map(|catalog| {
        let outcome = checkup.outcome(entry, catalog);
        let fix = outcome.advice.map(|advice| advice.text(&[catalog.harness]));
        (
            catalog.harness.name,
            json!({"loads": outcome.loads, "reason": outcome.reason, "mend": fix}),
        )
    });
    json!({
        "name": entry.name,
        "kind": entry.kind,
        "path": entry.path_on_disk().map(path_text),
        "plugin": entry.file.plugin().map(|plugin| &plugin.name),
        "tokens": checkup.tokens_of(entry),
        "untracked": checkup.is_untracked(entry),
        "harnesses": Value::from_iter(harnesses),
        "cure": checkup.name.map(|_| checkup.steps_to_load(entry)),
    })
}

fn budget(usage: &BudgetUse) -> Value {
    let cut = usage
        .cut
        .iter()
        .map(|(name, how)| json!({"name": name, "how": how}));
    json!({
        "characters": usage.size.as_ref().map(|it| it.used),
        "limit": usage.size.as_ref().map(|it| it.limit),
        "cut": Value::from_iter(cut),
    })
}
