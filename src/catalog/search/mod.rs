//! Ranks entries by how well they fit a request, with no index and no model.

mod query;
mod score;
mod words;

use self::query::Query;
use self::score::{FIELDS, TermCounts};
use self::words::words;
use crate::catalog::{Entry, Extent};
use crate::util::parallel;

/// The length of a shortlist, unless the caller says.
pub const USUAL_LIMIT: usize = 10;

/// An entry, and how well it fits the request.
pub struct Hit<'a> {
    pub entry: &'a Entry,
    pub score: f64,
}

/// Those of `entries` that share a word with `request`, best first. Ties keep their order.
pub fn rank<'a>(
    entries: impl Iterator<Item = &'a Entry>,
    request: &str,
    extent: Extent,
) -> Vec<Hit<'a>> {
    let entries: Vec<&Entry> = entries.collect();
    let query = Query::parse(request);
    let counts = parallel::map(entries.clone(), |entry| count_in(entry, &query, extent));
    let scores = score::bm25(&counts, &query.weights);

    let best = scores.iter().copied().fold(1.0, f64::max);
    let request = request.trim().to_lowercase();
    let mut hits = Vec::new();
    for (entry, score) in entries.into_iter().zip(scores) {
        let score = score + best * f64::from(exactness(entry, &request));
        if score > 0.0 {
            hits.push(Hit { entry, score });
        }
    }
    hits.sort_by(|a, b| b.score.total_cmp(&a.score));
    hits
}

/// How often the entry has each term of `query`, for each of [`FIELDS`].
fn count_in(entry: &Entry, query: &Query, extent: Extent) -> [TermCounts; FIELDS.len()] {
    let description = entry.header.description.as_deref().unwrap_or_default();
    let when_to_use = entry.header.when_to_use.as_deref().unwrap_or_default();
    let summary = format!("{description} {when_to_use}");
    // An entry whose body cannot be read is still found by its header.
    let document = (extent == Extent::Whole)
        .then(|| entry.open().ok())
        .flatten();
    let body = document.as_ref().map_or("", |document| document.body());
    [&entry.name, &summary, body].map(|text| query.count(text))
}

/// Scores 2 if the request is the entry's name, 1 if only punctuation or a plugin's prefix differs,
/// and otherwise 0.
fn exactness(entry: &Entry, lower_case_request: &str) -> u8 {
    let name = entry.name.to_lowercase();
    if name == lower_case_request {
        return 2;
    }
    let has_words = words(lower_case_request).next().is_some();
    let bare_name = entry.bare_name().to_lowercase();
    let is_same = |name: &str| words(name).eq(words(lower_case_request));
    u8::from(has_words && (is_same(&name) || is_same(&bare_name)))
}
