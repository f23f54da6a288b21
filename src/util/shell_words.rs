//! The words of someone else's shell script, as far as they can be told without running it.

use std::mem;

/// Each simple command's words, with their quotes taken off. A redirection's target counts as a word.
pub fn commands_in(script: &str) -> Vec<Vec<String>> {
    let mut commands = Vec::new();
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    let mut chars = script.chars();
    while let Some(c) = chars.next() {
        match (c, quote) {
            _ if quote == Some(c) => quote = None,
            // Before a letter, a backslash is more likely part of a Windows path.
            ('\\', None | Some('"'))
                if !chars
                    .as_str()
                    .starts_with(|next: char| next.is_alphanumeric() || next == '.') =>
            {
                word.get_or_insert_default()
                    .extend(chars.next().filter(|&next| next != '\n'))
            }
            ('#', None) if word.is_none() => {
                chars = chars.as_str().trim_start_matches(|c| c != '\n').chars()
            }
            // A quote with no partner is more likely an apostrophe in a here-document.
            ('\'' | '"', None) if chars.as_str().contains(c) => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            (' ' | '\t' | '<', None) => words.extend(word.take()),
            ('>', None) => words.extend(word.take().into_iter().chain([">".to_owned()])),
            ('\n' | ';' | '|' | '&' | '(' | ')' | '`', None) => {
                words.extend(word.take());
                commands.push(mem::take(&mut words));
            }
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    commands.push(words);
    commands.retain(|words| !words.is_empty());
    commands
}
