//! How Claude Code splits what was typed, and which `$N` it leaves alone.

/// How far from a `$N` the rest of an awk command is looked for.
const AWK_REACH: usize = 256;

pub fn split_words(typed: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    // Once a quote has found no partner, no later one of its kind will.
    let mut unpaired = Vec::new();
    let mut chars = typed.chars();
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        match c {
            ' ' | '\t' | '\r' | '\n' => words.extend(word.take()),
            '\\' if rest.starts_with(|next| !is_word_char(next)) => {
                if let Some(escaped) = chars.next().filter(|&next| next != '\n') {
                    word.get_or_insert_default().push(escaped);
                }
            }
            '"' | '\''
                if !unpaired.contains(&c)
                    && let Some(end) = closing_quote(c, rest) =>
            {
                word.get_or_insert_default().push_str(&rest[..end]);
                chars = rest[end + 1..].chars();
            }
            '"' | '\'' if word.is_none() => {
                words.push(format!("{c}{rest}"));
                break;
            }
            _ => {
                if (c == '"' || c == '\'') && !unpaired.contains(&c) {
                    unpaired.push(c);
                }
                word.get_or_insert_default().push(c);
            }
        }
    }
    words.extend(word);
    words
}

fn closing_quote(quote: char, text: &str) -> Option<usize> {
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        if c == quote {
            return Some(at);
        }
        if c == '\\' && quote == '"' {
            chars.next();
        }
    }
    None
}

/// `value`, changed so that it can open no inline shell command.
pub fn defused(value: &str) -> String {
    let mut safe = String::with_capacity(value.len());
    for c in value.replace("!`", "! `").replace("`!", "` !").chars() {
        if c == '!' && (safe.is_empty() || safe.ends_with(char::is_whitespace)) {
            safe.push('\\');
        }
        safe.push(c);
    }
    safe
}

/// Whether a `$` and one digit, between `before` and `after`, is taken for a placeholder.
pub fn is_positional(before: &str, after: &str) -> bool {
    !after.starts_with(is_word_char)
        && !continues_amount(after)
        && !follows_currency(before)
        && !is_printed_by_awk(before, after)
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Whether the text `after` a `$N` makes it an amount, as in `$1.50` or `$1,000`.
fn continues_amount(after: &str) -> bool {
    let digits = after.bytes().skip(1).take(4).take_while(u8::is_ascii_digit);
    let digits = digits.count();
    (after.starts_with('.') && digits > 0) || (after.starts_with(',') && digits == 3)
}

/// Whether the text `before` a `$N` makes it a price or a cell, as in `US$1` or `$B$6`.
fn follows_currency(before: &str) -> bool {
    let capitals = before.bytes().rev().take(3);
    let capitals = capitals.take_while(u8::is_ascii_uppercase).count();
    let is_inside_word =
        before[..before.len() - capitals].ends_with(|c| is_word_char(c) || c == '-');
    (1..=2).contains(&capitals) && !is_inside_word
}

/// Whether the `$N` is in a command such as `awk -F: '{print $1, $2}'`, which prints only numbered
/// fields.
fn is_printed_by_awk(before: &str, after: &str) -> bool {
    let is_in_fields = |c: char| c.is_ascii_digit() || matches!(c, '$' | ',' | ' ');
    let after = &after[..after.floor_char_boundary(AWK_REACH)];
    let Some((later_fields, _)) = after.split_once("}'") else {
        return false;
    };
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(AWK_REACH))..];
    let Some((command, program)) = before.rsplit_once(" '{") else {
        return false;
    };
    let Some(earlier_fields) = program.trim_start_matches(' ').strip_prefix("print") else {
        return false;
    };
    let fields = format!("{earlier_fields}$0{later_fields}");
    let fields = fields.trim_matches(' ');
    let only_fields =
        fields.chars().all(is_in_fields) && !fields.starts_with(',') && !fields.ends_with(',');
    only_fields && is_awk_call(command)
}

/// Whether `command` ends in `awk`, perhaps with a field separator.
fn is_awk_call(command: &str) -> bool {
    let Some((before, options)) = command.rsplit_once("awk") else {
        return false;
    };
    let before = before.strip_suffix(['g', 'm', 'n']).unwrap_or(before);
    if before.ends_with(is_word_char) {
        return false;
    }
    let options = options.trim_end_matches(' ');
    if options.is_empty() {
        return true;
    }
    let Some((" ", separator)) = options.split_once("-F") else {
        return false;
    };
    let separator = separator.trim_start_matches(' ');
    let is_quoted = |quote| {
        separator.starts_with(quote)
            && separator.ends_with(quote)
            && separator.matches(quote).count() == 2
    };
    is_quoted('\'')
        || is_quoted('"')
        || !(separator.is_empty() || separator.contains(char::is_whitespace))
}
