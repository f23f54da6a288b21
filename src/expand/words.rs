//! What was typed, as one raw string and as positionals.

pub struct Words {
    /// The WORDs joined by one blank, otherwise verbatim.
    pub raw: String,
    pub positionals: Vec<String>,
    /// Several WORDs were given and one was split, so the caller may have meant `--keep-words`.
    pub split_a_word: bool,
}

impl Words {
    pub fn new(words: &[String], keep_words: bool, quotes: bool) -> Self {
        let raw = words.join(" ");
        let positionals = match (keep_words, quotes) {
            (true, _) => words.to_vec(),
            (false, true) => split_quoted(&raw),
            (false, false) => raw.split_whitespace().map(str::to_owned).collect(),
        };
        let has_several = |word: &String| word.split_whitespace().nth(1).is_some();
        let split_a_word = !keep_words && words.len() > 1 && words.iter().any(has_several);
        Self {
            raw,
            positionals,
            split_a_word,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.raw.trim().is_empty()
    }
}

/// A quote opens only at the start of a word, and one that is never closed is text, as in `don't`.
fn split_quoted(raw: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut rest = raw.trim_start();
    while let Some(first) = rest.chars().next() {
        let is_closing = |at: &usize| *at > 0 && !rest[..*at].ends_with('\\');
        let closing = ['"', '\'']
            .contains(&first)
            .then(|| rest.match_indices(first).map(|(at, _)| at).find(is_closing));
        let (quoted, after) = match closing.flatten() {
            Some(end) => (
                rest[1..end].replace(&format!("\\{first}"), &first.to_string()),
                &rest[end + 1..],
            ),
            None => (String::new(), rest),
        };
        let (bare, after) = after.split_at(after.find(char::is_whitespace).unwrap_or(after.len()));
        words.push(quoted + bare);
        rest = after.trim_start();
    }
    words
}
