//! How Claude Code fills its listing: every name first, then each description that fits.

use std::cmp::Reverse;
use std::time::SystemTime;

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::records::state_file;
use super::settings::ClaudeSettings;
use crate::document::Kind;
use crate::harness::budget::{
    BudgetContext, Cut, Listed, ListedSource, ListingSize, fill_each, measure, with_margin,
};
use crate::harness::plugin::{JsonFile, LoadedPlugins};
use crate::harness::settings::Places;
use crate::util::is_plain_ascii;

const DEFAULT_WINDOW: usize = 1_000_000;
const DEFAULT_FRACTION: f64 = 0.01;
const CHARACTERS_PER_TOKEN: f64 = 3.0;
const LIMIT_VARIABLE: &str = "SLASH_COMMAND_TOOL_CHAR_BUDGET";
/// What its own skills take: in all, and without the descriptions of the eleven that are bundled.
const OWN_SKILLS: usize = 6316;
const OWN_NAMES: usize = 275;
const DAY_IN_MILLISECONDS: f64 = 86_400_000.0;

pub fn fill(context: &BudgetContext, skills: &mut [Listed]) -> ListingSize {
    let settings = context
        .places
        .map(|it| ClaudeSettings::read(it, &mut LoadedPlugins::default()));
    let values = |key: &'static str| {
        settings
            .iter()
            .flat_map(ClaudeSettings::files)
            .map(move |file| &file.value[key])
    };
    let variable = |name: &str| {
        values("env")
            .find_map(|env| env[name].as_str()?.parse().ok())
            .or_else(|| context.number_in(name))
            .filter(|&number| number > 0)
    };
    let usual_window = if variable("CLAUDE_CODE_DISABLE_1M_CONTEXT").is_some() {
        200_000
    } else {
        DEFAULT_WINDOW
    };
    let whole = context.window.unwrap_or(usual_window) as f64 * CHARACTERS_PER_TOKEN;
    let fraction = values("skillListingBudgetFraction")
        .filter_map(Value::as_f64)
        .find(|fraction| *fraction > 0.0 && *fraction <= 1.0);
    let limit = variable(LIMIT_VARIABLE)
        .unwrap_or((whole * fraction.unwrap_or(DEFAULT_FRACTION)).round() as usize);
    let longest = values("skillListingMaxDescChars")
        .find_map(Value::as_u64)
        .map_or(usize::MAX, |it| it as usize);
    let own = if values("disableBundledSkills").find_map(Value::as_bool) == Some(true) {
        OWN_NAMES
    } else {
        OWN_SKILLS.min(longest.saturating_mul(11).saturating_add(OWN_NAMES))
    };

    let description = |skill: &Listed| match skill.description {
        "" => 0,
        text => ": ".len() + width_of(text).min(longest),
    };
    let used = own + measure(skills, |it| "- \n".len() + width_of(it.name), description);
    let names = own + skills.iter().map(|it| it.name_size).sum::<usize>();
    if used > limit {
        sort_as_served(skills, context.places);
        fill_each(
            skills,
            limit.saturating_sub(names),
            Cut::NameOnly,
            description,
        );
    }
    let roomy = with_margin(used);
    let enough = (roomy as f64 / whole * 100.0).ceil() / 100.0;
    let how_to_raise = match variable(LIMIT_VARIABLE) {
        Some(_) => Some(format!("set {LIMIT_VARIABLE} to {roomy}")),
        None => (enough <= 1.0).then(|| {
            format!("add `\"skillListingBudgetFraction\": {enough}` to .claude/settings.local.json")
        }),
    };
    ListingSize {
        used,
        limit,
        bundled: own,
        note: None,
        how_to_raise,
    }
}

fn width_of(text: &str) -> usize {
    if is_plain_ascii(text) {
        text.len()
    } else {
        text.width()
    }
}

fn sort_as_served(skills: &mut [Listed], places: Option<&Places>) {
    let state = places
        .filter(|it| it.has_user)
        .and_then(state_file)
        .and_then(|path| JsonFile::read(&path).ok()?);
    let now = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_millis() as f64;
    // A count halves every week, down to a tenth.
    let score = |name: &str| {
        let usage = &state.as_ref()?.value["skillUsage"][name];
        let weeks = (now - usage["lastUsedAt"].as_f64()?) / DAY_IN_MILLISECONDS / 7.0;
        Some((usage["usageCount"].as_f64()? * 0.5_f64.powf(weeks).max(0.1) * 1000.0) as u64)
    };
    skills.sort_by_cached_key(|skill| {
        let group = match (skill.source, skill.kind) {
            (ListedSource::Home, Kind::Skill) => (0, 0),
            (ListedSource::Project, Kind::Skill) => (1, skill.dir_order),
            (ListedSource::Home | ListedSource::Project, Kind::Command) => (2, 0),
            (ListedSource::Plugin, Kind::Command) => (3, skill.dir_order),
            (ListedSource::Plugin, Kind::Skill) => (4, skill.dir_order),
        };
        (Reverse(score(skill.name)), group, skill.name.to_lowercase())
    });
}
