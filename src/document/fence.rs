//! Where a fenced block opens and closes.

use crate::util::{Span, line_end, line_start};

/// What may stand before a fence, besides list markers.
const MARGIN: [char; 3] = [' ', '\t', '>'];

/// The opening of a fenced code block.
pub struct Fence {
    /// The opening backticks or tildes.
    pub run: Span,
    column: usize,
}

impl Fence {
    /// The fence that `rest`, a line from its first backtick or tilde on, opens.
    pub fn opening(body: &str, rest: Span) -> Option<Self> {
        let run = run_at(body, rest.start);
        if run.len() < 3 {
            return None;
        }
        let is_code_span =
            body[run.clone()].starts_with('`') && body[run.end..rest.end].contains('`');
        let margin = margin_before(body, run.start);
        if is_code_span || !is_container(margin) {
            return None;
        }
        Some(Self {
            run,
            column: width(margin),
        })
    }

    pub fn is_shell_command(&self, body: &str) -> bool {
        body[self.run.end - 1..].starts_with("`!")
    }

    /// The end of the closing run, looking from `at` on.
    pub fn closing(&self, body: &str, mut at: usize) -> Option<usize> {
        let mark = body.as_bytes()[self.run.start];
        loop {
            let run = run_at(body, at + memchr::memchr(mark, &body.as_bytes()[at..])?);
            at = line_end(body, run.end);
            if run.len() < self.run.len() || !body[run.end..at].trim().is_empty() {
                continue;
            }
            let margin = margin_before(body, run.start);
            if margin.trim_matches(MARGIN).is_empty() && width(margin) <= self.column + 3 {
                return Some(run.end);
            }
        }
    }
}

/// The shell text of the ```` ```! ```` fence at `span`.
pub fn script(body: &str, span: &Span) -> String {
    let content = &body[span.clone()].trim_start_matches('`')["!".len()..];
    let content = match content.rsplit_once('\n') {
        Some((above, last)) if last.trim_start_matches(MARGIN).starts_with("```") => above,
        _ => content,
    };
    // The margin of a list or a quotation is Markdown's; to a shell, its `>` would write a file.
    let margin = margin_before(body, span.start);
    let marks: &[u8] = if margin.contains('>') {
        b" \t>"
    } else {
        b" \t"
    };
    let mut script = String::new();
    for line in content.split_inclusive('\n') {
        let in_margin = line.bytes().take(margin.len());
        script += &line[in_margin.take_while(|byte| marks.contains(byte)).count()..];
    }
    script.trim().to_owned()
}

/// The run of equal bytes that begins at `start`.
pub fn run_at(body: &str, start: usize) -> Span {
    let bytes = &body.as_bytes()[start..];
    start..start + bytes.iter().take_while(|&&byte| byte == bytes[0]).count()
}

fn margin_before(body: &str, at: usize) -> &str {
    &body[line_start(body, at)..at]
}

/// Whether `margin` contains only indentation, `>` and list markers.
fn is_container(margin: &str) -> bool {
    if margin.is_empty() {
        return true;
    }
    margin.ends_with(MARGIN)
        && margin
            .split(MARGIN)
            .all(|word| word.is_empty() || is_list_marker(word))
}

fn is_list_marker(word: &str) -> bool {
    match word.strip_suffix(['.', ')']) {
        Some(number) => !number.is_empty() && number.bytes().all(|b| b.is_ascii_digit()),
        None => matches!(word, "-" | "*" | "+"),
    }
}

fn width(margin: &str) -> usize {
    let mut column = 0;
    for byte in margin.bytes() {
        column += if byte == b'\t' { 4 - column % 4 } else { 1 };
    }
    column
}
