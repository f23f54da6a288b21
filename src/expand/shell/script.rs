//! Splits shell text into simple commands. It knows a small part of the language exactly, and
//! gives up on all the rest.

use crate::expand::placeholder::ends_word;

/// One simple command, without its harmless redirections.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Part {
    /// Its words as written, joined by one blank.
    pub words: String,
    /// The same without quotes and escapes: nearer to what the program receives.
    pub unquoted: String,
    /// All of it as written.
    pub written: String,
}

/// What keeps a script from being understood.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Opaque {
    #[error("a command or process substitution")]
    Substitution,
    #[error("a redirection other than `2>&1` or to /dev/null")]
    Redirection,
    #[error("a leading `VAR=`")]
    Assignment,
    #[error("shell syntax that cannot be checked")]
    Syntax,
}

const KEYWORDS: &[&str] = &[
    "!", "[[", "]]", "{", "}", "case", "coproc", "do", "done", "elif", "else", "esac", "fi", "for",
    "function", "if", "in", "select", "then", "time", "until", "while",
];
const BLANKS: [char; 2] = [' ', '\t'];
const WORD_ENDS: [char; 10] = [' ', '\t', '\n', ';', '&', '|', '<', '>', '(', ')'];

pub fn split(script: &str) -> Result<Vec<Part>, Opaque> {
    if script.contains(|c: char| c.is_control() && c != '\n' && c != '\t') {
        return Err(Opaque::Syntax);
    }
    let mut lexer = Lexer { rest: script };
    let mut parts = Vec::new();
    let mut needs_more = false;
    loop {
        let part = lexer.part()?;
        let operator = ["&&", "||", "|&", "|", "&", ";", "\n"]
            .into_iter()
            .find(|operator| lexer.eat(operator));
        match (part, operator) {
            (Some(part), _) => {
                parts.push(part);
                needs_more = matches!(operator, Some("&&" | "||" | "|&" | "|"));
            }
            (None, Some("\n") | None) => {}
            (None, Some(_)) => return Err(Opaque::Syntax),
        }
        if operator.is_none() {
            return if needs_more || !lexer.rest.is_empty() {
                Err(Opaque::Syntax)
            } else {
                Ok(parts)
            };
        }
    }
}

struct Lexer<'a> {
    rest: &'a str,
}

impl Lexer<'_> {
    fn eat(&mut self, text: &str) -> bool {
        self.rest
            .strip_prefix(text)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn next(&mut self) -> Result<char, Opaque> {
        let c = self.rest.chars().next().ok_or(Opaque::Syntax)?;
        self.rest = &self.rest[c.len_utf8()..];
        Ok(c)
    }

    /// Reads up to the next operator. `None` if there is no command before it.
    fn part(&mut self) -> Result<Option<Part>, Opaque> {
        let start = self.rest.trim_start_matches(BLANKS);
        let (mut part, mut length, mut closed) = (Part::default(), 0, false);
        loop {
            // A continued line is understood only after a blank, where it cannot join two halves of a token.
            while self.eat(" \\\n") || self.eat(" ") || self.eat("\t") {}
            if self.rest.starts_with('#') {
                self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
            }
            if self.rest.starts_with("<(") || self.rest.starts_with(">(") {
                return Err(Opaque::Substitution);
            } else if self.rest.starts_with("&>")
                || self
                    .rest
                    .trim_start_matches(|c: char| c.is_ascii_digit())
                    .starts_with(['<', '>'])
            {
                // To `sh`, `a &>/dev/null b` is two commands.
                closed |= self.eat("&");
                self.redirection()?;
            } else if self.rest.starts_with(['(', ')']) {
                return Err(Opaque::Syntax);
            } else if self.rest.is_empty() || self.rest.starts_with(WORD_ENDS) {
                break;
            } else if closed {
                return Err(Opaque::Redirection);
            } else {
                self.word(&mut part)?;
            }
            length = start.len() - self.rest.len();
        }
        if part.words.is_empty() && length > 0 {
            return Err(Opaque::Redirection);
        }
        Ok((length > 0).then(|| Part {
            written: start[..length].to_owned(),
            ..part
        }))
    }

    fn redirection(&mut self) -> Result<(), Opaque> {
        let harmless = self.eat("2>&1") || {
            let _ = self.eat("1") || self.eat("2");
            let writes = self.eat(">>") || self.eat(">");
            self.rest = self.rest.trim_start_matches(BLANKS);
            writes && self.eat("/dev/null")
        };
        let is_whole = self.rest.is_empty() || self.rest.starts_with(WORD_ENDS);
        if harmless && is_whole {
            Ok(())
        } else {
            Err(Opaque::Redirection)
        }
    }

    fn word(&mut self, part: &mut Part) -> Result<(), Opaque> {
        let (start, is_first) = (self.rest, part.words.is_empty());
        if !is_first {
            part.words.push(' ');
            part.unquoted.push(' ');
        }
        let mut in_double_quotes = false;
        while in_double_quotes || !(self.rest.is_empty() || self.rest.starts_with(WORD_ENDS)) {
            match self.next()? {
                '"' => in_double_quotes = !in_double_quotes,
                '\'' if !in_double_quotes => {
                    let (quoted, rest) = self.rest.split_once('\'').ok_or(Opaque::Syntax)?;
                    part.unquoted += quoted;
                    self.rest = rest;
                }
                '\\' => part.unquoted.push(
                    Some(self.next()?)
                        .filter(|&c| c != '\n')
                        .ok_or(Opaque::Syntax)?,
                ),
                '`' => return Err(Opaque::Substitution),
                '$' => {
                    self.check_expansion(in_double_quotes)?;
                    part.unquoted.push('$');
                }
                c => part.unquoted.push(c),
            }
        }
        let word = &start[..start.len() - self.rest.len()];
        match word {
            _ if is_first && word.contains('=') => Err(Opaque::Assignment),
            // In a first word, bash reads on from `a[` to the `]`, through blanks and separators.
            _ if is_first && (KEYWORDS.contains(&word) || (word != "[" && word.contains('['))) => {
                Err(Opaque::Syntax)
            }
            // `{name}>file` assigns to a variable.
            _ if word.ends_with('}') && self.rest.starts_with(['<', '>']) => {
                Err(Opaque::Redirection)
            }
            _ => {
                part.words += word;
                Ok(())
            }
        }
    }

    /// Lets through only the expansions after a `$` that can evaluate nothing.
    fn check_expansion(&self, in_double_quotes: bool) -> Result<(), Opaque> {
        match self.rest.chars().next() {
            Some('(') => Err(Opaque::Substitution),
            Some('[') => Err(Opaque::Syntax),
            Some('\'' | '"') if !in_double_quotes => Err(Opaque::Syntax),
            Some('{') => {
                let (inner, _) = self.rest[1..].split_once('}').ok_or(Opaque::Syntax)?;
                let (name, default) = inner.split_once(":-").unwrap_or((inner, ""));
                let is_name = !name.is_empty()
                    && (name == "@" || name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'));
                let is_text = default
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "_-./:~,+@".contains(c));
                if is_name && is_text {
                    Ok(())
                } else {
                    Err(Opaque::Syntax)
                }
            }
            _ => Ok(()),
        }
    }
}

/// The names of the variables that `script` expands: not awk's `'$1'`, which the shell never sees.
pub fn variables(script: &str) -> impl Iterator<Item = &str> {
    let (mut quote, mut escaped, mut in_comment) = (None, false, false);
    script.char_indices().filter_map(move |(at, c)| {
        match (c, quote) {
            _ if in_comment => in_comment = c != '\n',
            _ if std::mem::take(&mut escaped) => {}
            _ if quote == Some(c) => quote = None,
            (_, Some('\'')) => {}
            ('\\', _) => escaped = true,
            ('\'' | '"', None) => quote = Some(c),
            ('#', None) => {
                in_comment = script[..at]
                    .chars()
                    .next_back()
                    .is_none_or(char::is_whitespace)
            }
            ('$', _) => {
                let rest = &script[at + 1..];
                let name = rest.strip_prefix('{').unwrap_or(rest);
                let is_single =
                    name.starts_with(['@', '*']) || rest.starts_with(|c: char| c.is_ascii_digit());
                let end = (0..=name.len())
                    .find(|&end| ends_word(&name[end..]))
                    .unwrap_or_default();
                return Some(&name[..if is_single { 1 } else { end }]);
            }
            _ => {}
        }
        None
    })
}
