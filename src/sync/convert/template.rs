//! Writes text and placeholders in one harness's syntax, and reads them back to be sure.

use crate::document::{Header, Kind};
use crate::expand::placeholder::{BRACED_ARGUMENTS, Scanner, Slot};
use crate::harness::Syntax;
use crate::sync::not_synced::NotSynced;
use crate::util::{clip, line_end, line_start};

/// pi has no escape, but this prints a `$`: there never is a word 0, and nothing is scanned twice.
const SHELL_LIKE_DOLLAR: &str = "${0:-$}";

const EVERY_WORD: Slot = Slot::Words {
    from: 0,
    to: usize::MAX,
};

/// A body as text and placeholders, before it is spelt in any syntax.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Template(Vec<Piece>);

#[derive(Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Slot(Slot),
}

/// The two ways to write a word where they count from 0.
#[derive(Clone, Copy)]
enum Positionals {
    Short,
    /// `$ARGUMENTS[0]`, which Claude Code takes for no price.
    Indexed,
}

impl Template {
    pub fn add_text(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Piece::Text(last)) => *last += text,
            _ if text.is_empty() => {}
            _ => self.0.push(Piece::Text(text.to_owned())),
        }
    }

    pub fn add_slot(&mut self, slot: Slot) {
        self.0.push(Piece::Slot(slot));
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.0.contains(&Piece::Slot(slot))
    }

    /// A body that means exactly this in `syntax`.
    pub fn spell(&self, syntax: Syntax) -> Result<String, NotSynced> {
        let no_names = Header::default();
        let scanner = Scanner::new(&no_names, Kind::Command, syntax);
        for positionals in [Positionals::Short, Positionals::Indexed] {
            let body = self.write(syntax, positionals, &scanner);
            if Self::read(&body, &scanner) == *self {
                return Ok(body);
            }
        }
        Err(match self.first_look_alike(&scanner) {
            Some((text, line)) => NotSynced::new(
                format!("the text `{}` would become a placeholder", clip(text, 40)),
                "reword that line",
            )
            .about(line),
            None => NotSynced::new(
                "a placeholder would be misread beside the text around it",
                "put a space after it",
            ),
        })
    }

    /// The first text that would be taken for a placeholder, and as much of its line as is text.
    fn first_look_alike(&self, scanner: &Scanner) -> Option<(&str, &str)> {
        self.0.iter().find_map(|piece| match piece {
            Piece::Text(text) => {
                let span = scanner.find(text).next()?.span;
                let line = line_start(text, span.start)..line_end(text, span.start);
                Some((&text[span], &text[line]))
            }
            Piece::Slot(_) => None,
        })
    }

    fn write(&self, syntax: Syntax, positionals: Positionals, scanner: &Scanner) -> String {
        let mut body = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => add_escaped(&mut body, text, syntax, scanner),
                Piece::Slot(slot) => body += &placeholder(*slot, syntax, positionals),
            }
        }
        body
    }

    fn read(body: &str, scanner: &Scanner) -> Self {
        let mut template = Self::default();
        let mut copied = 0;
        for found in scanner.find(body) {
            template.add_text(&body[copied..found.span.start]);
            copied = found.span.end;
            match (found.slot, &body[found.span]) {
                (_, SHELL_LIKE_DOLLAR) => template.add_text("$"),
                (Slot::Escaped, written) => template.add_text(&written[1..]),
                (EVERY_WORD, _) => template.add_slot(Slot::Raw),
                (slot, _) => template.add_slot(slot),
            }
        }
        template.add_text(&body[copied..]);
        template
    }
}

fn add_escaped(body: &mut String, text: &str, syntax: Syntax, scanner: &Scanner) {
    let literal_dollar = match syntax {
        Syntax::Ours | Syntax::FromZero | Syntax::ClaudeCode => r"\$",
        Syntax::ShellLike => SHELL_LIKE_DOLLAR,
        Syntax::GreedyLast | Syntax::Braces | Syntax::Verbatim => "$",
    };
    let mut copied = 0;
    for (dollar, _) in text.match_indices('$') {
        if scanner.starts_at(text, dollar) {
            body.extend([&text[copied..dollar], literal_dollar]);
            copied = dollar + 1;
        }
    }
    *body += &text[copied..];
}

fn placeholder(slot: Slot, syntax: Syntax, positionals: Positionals) -> String {
    let counts_from_zero = matches!(syntax, Syntax::FromZero | Syntax::ClaudeCode);
    match (slot, positionals) {
        (Slot::Word(index), Positionals::Short) if counts_from_zero => format!("${index}"),
        (Slot::Word(index), Positionals::Indexed) if counts_from_zero => {
            format!("$ARGUMENTS[{index}]")
        }
        (Slot::Word(index), _) => format!("${}", index.saturating_add(1)),
        (Slot::Words { from, .. }, _) => format!("${{@:{}}}", from.saturating_add(1)),
        _ if syntax == Syntax::Braces => BRACED_ARGUMENTS.to_owned(),
        _ => "$ARGUMENTS".to_owned(),
    }
}
