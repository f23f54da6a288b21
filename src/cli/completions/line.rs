//! An unfinished command line, as a shell quotes it.

pub struct CommandLine {
    /// The words before the one at the cursor.
    pub words: Vec<String>,
    /// The word at the cursor, perhaps empty.
    pub current: String,
    pub open_quote: Option<char>,
}

impl CommandLine {
    pub fn parse(line: &str) -> Self {
        let mut words = Vec::new();
        let mut word: Option<String> = None;
        let mut quote = None;
        let mut chars = line.chars();
        while let Some(c) = chars.next() {
            match (c, quote) {
                _ if quote == Some(c) => quote = None,
                ('\\', None | Some('"')) => word.get_or_insert_default().extend(chars.next()),
                ('\'' | '"', None) => {
                    quote = Some(c);
                    word.get_or_insert_default();
                }
                (' ' | '\t' | '\n', None) => words.extend(word.take()),
                _ => word.get_or_insert_default().push(c),
            }
        }
        Self {
            words,
            current: word.unwrap_or_default(),
            open_quote: quote,
        }
    }

    /// The start of the current word that is no part of a name, as `--ignore=a,` is in `--ignore=a,b`.
    pub fn lead(&self) -> &str {
        let follows_option = self.words.last().is_some_and(|word| word.starts_with("--"));
        if !follows_option && !self.current.starts_with("--") {
            return "";
        }
        let end = self.current.rfind(['=', ',']).map_or(0, |at| at + 1);
        &self.current[..end]
    }

    /// The long option that the current word may be a value of, without its dashes.
    pub fn option(&self) -> Option<&str> {
        let option = self.current.split_once('=').map(|(option, _)| option);
        let attached = option.filter(|it| it.starts_with("--"));
        attached
            .or(self.words.last().map(String::as_str))?
            .strip_prefix("--")
    }

    /// What has been typed of the name.
    pub fn typed(&self) -> &str {
        &self.current[self.lead().len()..]
    }

    /// What bash must put in place of `readline_word` to complete `name`. Readline replaces only what
    /// follows the last `:` or `=`.
    pub fn bash_completion(&self, name: &str, readline_word: &str) -> String {
        let opening = String::from_iter(self.open_quote);
        let replaced = Self::parse(&(opening + readline_word));
        let replaced = replaced.words.concat() + &replaced.current;
        let kept = self.current.strip_suffix(&replaced).map_or(0, str::len);
        let whole = format!("{}{name}", self.lead());
        whole[kept..].chars().map(|c| self.escape(c)).collect()
    }

    /// `c` as it must be typed inside the quote that is open, if any.
    fn escape(&self, c: char) -> String {
        let is_plain = !c.is_ascii()
            || c.is_ascii_alphanumeric()
            || "-_./:,+@%=".contains(c)
            || (c == '~' && self.current.trim_start_matches('@').starts_with("~/"));
        match (self.open_quote, c) {
            (Some('\''), '\'') => r"'\''".to_owned(),
            (Some('"'), '!') => r#""\!""#.to_owned(),
            (Some('"'), '"' | '$' | '`' | '\\') => format!("\\{c}"),
            (None, _) if !is_plain => format!("\\{c}"),
            _ => c.to_string(),
        }
    }
}
