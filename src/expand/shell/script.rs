//! Splits shell text into simple commands. It knows a small part of the language exactly, and
//! gives up on all the rest.

/// One simple command, without its harmless redirections.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct SimpleCommand {
    /// Its words as written, joined by one space.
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

pub fn split(script: &str) -> Result<Vec<SimpleCommand>, Opaque> {
    if script.contains(|c: char| c.is_control() && c != '\n' && c != '\t') {
        return Err(Opaque::Syntax);
    }
    let mut lexer = Lexer { rest: script };
    let mut commands = Vec::new();
    let mut needs_more = false;
    loop {
        let command = lexer.command()?;
        let operator = lexer.operator();
        match (command, operator) {
            (Some(command), _) => {
                commands.push(command);
                needs_more = matches!(operator, Some("&&" | "||" | "|&" | "|"));
            }
            (None, Some("\n") | None) => {}
            (None, Some(_)) => return Err(Opaque::Syntax),
        }
        if operator.is_none() {
            break;
        }
    }
    if needs_more || !lexer.rest.is_empty() {
        return Err(Opaque::Syntax);
    }
    Ok(commands)
}

struct Lexer<'a> {
    rest: &'a str,
}

impl Lexer<'_> {
    /// Moves past `text` if it comes next.
    fn eat(&mut self, text: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(text) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn operator(&mut self) -> Option<&'static str> {
        ["&&", "||", "|&", "|", "&", ";", "\n"]
            .into_iter()
            .find(|operator| self.eat(operator))
    }

    fn is_at_word_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with(WORD_ENDS)
    }

    fn is_at_redirection(&self) -> bool {
        let past_descriptor = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        self.rest.starts_with("&>") || past_descriptor.starts_with(['<', '>'])
    }

    fn skip_blanks_and_comment(&mut self) {
        // A continued line is understood only after a space, where it cannot join two halves of a token.
        while self.eat(" \\\n") || self.eat(" ") || self.eat("\t") {}
        if self.rest.starts_with('#') {
            self.rest = self.rest.trim_start_matches(|c| c != '\n');
        }
    }

    fn next(&mut self) -> Result<char, Opaque> {
        let c = self.rest.chars().next().ok_or(Opaque::Syntax)?;
        self.rest = &self.rest[c.len_utf8()..];
        Ok(c)
    }

    /// Reads up to the next operator. `None` if there is no command before it.
    fn command(&mut self) -> Result<Option<SimpleCommand>, Opaque> {
        let start = self.rest.trim_start_matches(BLANKS);
        let mut command = SimpleCommand::default();
        let mut length = 0;
        // To `sh`, `a &>/dev/null b` is two commands.
        let mut must_end = false;
        loop {
            self.skip_blanks_and_comment();
            if self.rest.starts_with("<(") || self.rest.starts_with(">(") {
                return Err(Opaque::Substitution);
            } else if self.is_at_redirection() {
                must_end |= self.eat("&");
                self.redirection()?;
            } else if self.rest.starts_with(['(', ')']) {
                return Err(Opaque::Syntax);
            } else if self.is_at_word_end() {
                break;
            } else if must_end {
                return Err(Opaque::Redirection);
            } else {
                self.word(&mut command)?;
            }
            length = start.len() - self.rest.len();
        }
        if length == 0 {
            return Ok(None);
        }
        if command.words.is_empty() {
            return Err(Opaque::Redirection);
        }
        command.written = start[..length].to_owned();
        Ok(Some(command))
    }

    fn redirection(&mut self) -> Result<(), Opaque> {
        let is_harmless = self.eat("2>&1") || self.eat_write_to_null();
        if is_harmless && self.is_at_word_end() {
            Ok(())
        } else {
            Err(Opaque::Redirection)
        }
    }

    fn eat_write_to_null(&mut self) -> bool {
        self.rest = self.rest.strip_prefix(['1', '2']).unwrap_or(self.rest);
        let writes = self.eat(">>") || self.eat(">");
        self.rest = self.rest.trim_start_matches(BLANKS);
        writes && self.eat("/dev/null")
    }

    fn word(&mut self, command: &mut SimpleCommand) -> Result<(), Opaque> {
        let start = self.rest;
        let unquoted = self.unquoted_word()?;
        let word = &start[..start.len() - self.rest.len()];
        if command.words.is_empty() {
            check_first_word(word)?;
        } else {
            command.words.push(' ');
            command.unquoted.push(' ');
        }
        // `{name}>file` assigns to a variable.
        if word.ends_with('}') && self.rest.starts_with(['<', '>']) {
            return Err(Opaque::Redirection);
        }
        command.words += word;
        command.unquoted += &unquoted;
        Ok(())
    }

    /// Reads one word, and returns it without its quotes and escapes.
    fn unquoted_word(&mut self) -> Result<String, Opaque> {
        let mut unquoted = String::new();
        let mut in_double_quotes = false;
        while in_double_quotes || !self.is_at_word_end() {
            match self.next()? {
                '"' => in_double_quotes = !in_double_quotes,
                '\'' if !in_double_quotes => {
                    let (quoted, rest) = self.rest.split_once('\'').ok_or(Opaque::Syntax)?;
                    unquoted += quoted;
                    self.rest = rest;
                }
                '\\' => match self.next()? {
                    '\n' => return Err(Opaque::Syntax),
                    escaped => unquoted.push(escaped),
                },
                '`' => return Err(Opaque::Substitution),
                // `$'...'` has escapes of its own.
                '$' if !in_double_quotes && self.rest.starts_with(['\'', '"']) => {
                    return Err(Opaque::Syntax);
                }
                '$' => {
                    check_expansion(self.rest)?;
                    unquoted.push('$');
                }
                c => unquoted.push(c),
            }
        }
        Ok(unquoted)
    }
}

fn check_first_word(word: &str) -> Result<(), Opaque> {
    if word.contains('=') {
        return Err(Opaque::Assignment);
    }
    // In a first word, bash reads on from `a[` to the `]`, through spaces and separators.
    if KEYWORDS.contains(&word) || (word != "[" && word.contains('[')) {
        return Err(Opaque::Syntax);
    }
    Ok(())
}

/// Lets through only the expansions that can evaluate nothing. `rest` follows a `$`.
fn check_expansion(rest: &str) -> Result<(), Opaque> {
    match rest.chars().next() {
        Some('(') => Err(Opaque::Substitution),
        Some('[') => Err(Opaque::Syntax),
        Some('{') => {
            let (inner, _) = rest[1..].split_once('}').ok_or(Opaque::Syntax)?;
            let (name, default) = inner.split_once(":-").unwrap_or((inner, ""));
            let is_word =
                !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let is_text = default
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "_-./:~,+@".contains(c));
            if (is_word || name == "@") && is_text {
                Ok(())
            } else {
                Err(Opaque::Syntax)
            }
        }
        _ => Ok(()),
    }
}
