//! What a harness spends on telling the model of its skills.

/// How much room the listing of skills gets.
#[derive(Debug, Clone, Copy)]
pub enum Budget {
    Unlimited,
    Unknown,
    Characters {
        total: usize,
        per_description: usize,
        line: Line,
        overflow: Overflow,
    },
}

/// What a listing spends on each skill besides its name and description.
#[derive(Debug, Clone, Copy)]
pub struct Line {
    pub punctuation: usize,
    pub with_path: bool,
    pub with_when_to_use: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    /// Some skills are listed by name alone.
    NamesOnly,
    /// The longest descriptions are shortened until all fit.
    Shortens,
}
