//! BM25 for each field by itself, summed. In one bag of words, a long body would drown the description.

/// How one part of an entry, such as its name, is scored.
pub struct SearchField {
    weight: f64,
    /// BM25's k1: how long a repeated term goes on adding to the score.
    saturation: f64,
    /// BM25's b: how much a long text is marked down.
    length_penalty: f64,
}

const NAME: SearchField = SearchField {
    weight: 0.6,
    saturation: 1.2,
    length_penalty: 0.75,
};

const SUMMARY: SearchField = SearchField {
    weight: 1.0,
    saturation: 1.2,
    length_penalty: 0.5,
};

const BODY: SearchField = SearchField {
    weight: 1.0,
    saturation: 3.0,
    length_penalty: 1.0,
};

pub const FIELDS: [SearchField; 3] = [NAME, SUMMARY, BODY];

/// What one text contains of a query.
pub struct TermCounts {
    /// Each term that it has, and how often. Small numbers, since these are kept for every entry.
    terms: Box<[(u16, u16)]>,
    /// The text's length in bytes, which is known without splitting it into words.
    length: usize,
}

impl TermCounts {
    pub fn new(mut found: Vec<usize>, length: usize) -> Self {
        let small = |number: usize| u16::try_from(number).unwrap_or(u16::MAX);
        found.sort_unstable();
        let runs = found.chunk_by(|a, b| a == b);
        let terms = runs.map(|run| (small(run[0]), small(run.len()))).collect();
        Self { terms, length }
    }
}

/// A score for each entry. `weights` has one for each term.
pub fn bm25(entries: &[[TermCounts; FIELDS.len()]], weights: &[f64]) -> Vec<f64> {
    let mut scores = vec![0.0; entries.len()];
    for (place, field) in FIELDS.iter().enumerate() {
        let texts: Vec<&TermCounts> = entries.iter().map(|fields| &fields[place]).collect();
        let rarities = rarities(&texts, weights.len());
        let total_length: usize = texts.iter().map(|text| text.length).sum();
        let mean_length = total_length as f64 / texts.len() as f64;
        for (score, text) in scores.iter_mut().zip(texts) {
            for &(term, count) in &text.terms {
                let term = usize::from(term);
                let presence = field.presence(f64::from(count), text.length as f64 / mean_length);
                *score += field.weight * weights[term] * rarities[term] * presence;
            }
        }
    }
    scores
}

/// For each term, its inverse document frequency.
fn rarities(texts: &[&TermCounts], terms: usize) -> Vec<f64> {
    let mut holders = vec![0.0; terms];
    for (term, _) in texts.iter().flat_map(|text| &text.terms) {
        holders[usize::from(*term)] += 1.0;
    }
    let all = texts.len() as f64;
    let rarity = |holders: f64| ((all - holders + 0.5) / (holders + 0.5)).ln_1p();
    holders.into_iter().map(rarity).collect()
}

impl SearchField {
    fn presence(&self, count: f64, relative_length: f64) -> f64 {
        let dilution = 1.0 - self.length_penalty + self.length_penalty * relative_length;
        count * (self.saturation + 1.0) / (count + self.saturation * dilution)
    }
}
