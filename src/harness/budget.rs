//! What a harness spends on telling the model of its skills.

/// How much room the listing of skills gets.
#[derive(Debug, Clone, Copy)]
pub enum Budget {
    Unlimited,
    Unknown,
    Characters {
        total: usize,
        /// What the harness's own skills take first.
        reserved: usize,
        per_description: usize,
        line: ListingLine,
        overflow: Overflow,
    },
}

/// What a listing spends on each skill besides its name and description.
#[derive(Debug, Clone, Copy)]
pub struct ListingLine {
    pub punctuation: usize,
    pub with_path: bool,
}

/// What a harness does when its listing is over the budget.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    /// From the first skill that does not fit, the rest are listed by name alone.
    NamesOnly,
    /// Every name is paid for first. Then each description that fits gets in, a wide character counting two.
    NamesFirst,
    /// The longest descriptions are shortened until all fit.
    Shortens,
}

/// The largest cap on `lengths` under which they add up to at most `room`.
pub fn fair_share(mut lengths: Vec<usize>, mut room: usize) -> usize {
    lengths.sort_unstable();
    for (done, &length) in lengths.iter().enumerate() {
        let share = room / (lengths.len() - done);
        if length > share {
            return share;
        }
        room -= length;
    }
    usize::MAX
}
