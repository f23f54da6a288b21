//! What the model sees: the `<available_skills>` block within its budget, and a loaded skill.

use crate::catalog::{Catalog, Entry, Workspace};
use crate::error::Result;
use crate::expand::Folders;
use crate::gate::{Gate, Play};
use crate::text::{collapse, is_plain_ascii, prefix_within};

const PREAMBLE: &str = "Skills are sets of instructions for particular tasks. When a task matches a \
description below, load that skill before you start: use the skill tool if you have one, or else read the file \
at its location. Relative paths in a skill resolve against its folder.\n\n";
const PREAMBLE_FOR_LINES: &str = "Skills are sets of instructions for particular tasks. When a task matches \
a description below, load that skill by its name before you start.\n\n";
const ANNOUNCEMENT: &str =
    "These skills apply to the files now being worked on, and can be loaded from here on.\n";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Layout {
    #[default]
    Xml,
    Lines,
    /// XML with each skill's `when-to-use`, after a sentence for a running conversation.
    Announcement,
}

#[derive(Debug, Default)]
pub struct Style {
    pub layout: Layout,
    pub preamble: bool,
    /// In tokens.
    pub budget: Option<usize>,
    /// Shorten descriptions rather than cut skills.
    pub shorten: bool,
}

#[derive(Default)]
pub struct Block<'a> {
    /// Empty, or ending in a newline.
    pub text: String,
    /// Each skill in `text`, and how many bytes its description was allowed.
    listed: Vec<(&'a Entry, usize)>,
    pub cut: Vec<&'a Entry>,
}

/// An estimate. A real tokenizer takes longer to start than a whole run does.
pub fn tokens(bytes: usize) -> usize {
    bytes.div_ceil(4)
}

pub fn budget_for_window(window: usize) -> usize {
    (window / 100).clamp(64, 2000)
}

impl<'a> Block<'a> {
    pub fn of(skills: impl Iterator<Item = &'a Entry>, style: &Style) -> Self {
        let (head, foot) = style.frame();
        let mut block = Self {
            listed: skills.map(|skill| (skill, usize::MAX)).collect(),
            ..Self::default()
        };
        if let Some(budget) = style.budget {
            block.fit(
                budget
                    .saturating_mul(4)
                    .saturating_sub(head.len() + foot.len()),
                style,
            );
        }
        if !block.listed.is_empty() {
            block.text = head;
            block
                .listed
                .iter()
                .for_each(|&(skill, room)| style.layout.write(&mut block.text, skill, room));
            block.text.push_str(foot);
        }
        block
    }

    /// Each listed skill with its description as shown, unescaped.
    pub fn skills(&self) -> impl Iterator<Item = (&'a Entry, String)> {
        self.listed.iter().map(|&(skill, room)| {
            (
                skill,
                shortened(&about(skill), room, Layout::Xml).into_owned(),
            )
        })
    }

    /// Keeps what fits in `room` bytes.
    fn fit(&mut self, room: usize, style: &Style) {
        let layout = style.layout;
        let sized = |(skill, _)| {
            let mut bare = String::new();
            layout.write(&mut bare, skill, 0);
            let whole = about(skill).chars().map(|c| layout.width(c)).sum::<usize>();
            (skill, bare.len() - whole.min(ELLIPSIS.len()), whole)
        };
        let all: Vec<(&Entry, usize, usize)> = self.listed.drain(..).map(sized).collect();
        let shortest = if style.shorten {
            ELLIPSIS.len()
        } else {
            usize::MAX
        };
        let (mut left, mut kept) = (room, Vec::new());
        for &(skill, frame, whole) in &all {
            match left.checked_sub(frame + whole.min(shortest)) {
                Some(rest) => {
                    left = rest;
                    kept.push((skill, frame, whole));
                }
                None => self.cut.push(skill),
            }
        }
        if let Some(&(first, frame, whole)) = all.first()
            && kept.is_empty()
            && frame + ELLIPSIS.len() <= room
        {
            kept.push((first, frame, whole));
            self.cut.remove(0);
        }
        let for_descriptions = room - kept.iter().map(|(_, frame, _)| frame).sum::<usize>();
        let share = fair_share(
            kept.iter().map(|(_, _, whole)| *whole).collect(),
            for_descriptions,
        );
        self.listed = kept
            .into_iter()
            .map(|(skill, _, _)| (skill, share.max(ELLIPSIS.len())))
            .collect();
    }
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

impl Style {
    fn frame(&self) -> (String, &'static str) {
        let (preamble, open, close) = match self.layout {
            Layout::Xml => (PREAMBLE, "<available_skills>\n", "</available_skills>\n"),
            Layout::Announcement => (
                ANNOUNCEMENT,
                "<available_skills>\n",
                "</available_skills>\n",
            ),
            Layout::Lines => (PREAMBLE_FOR_LINES, "", ""),
        };
        (
            if self.preamble { preamble } else { "" }.to_owned() + open,
            close,
        )
    }
}

impl Layout {
    /// Appends one skill, with at most `room` bytes of description.
    pub fn write(self, out: &mut String, skill: &Entry, room: usize) {
        let (name, about) = (clean(&skill.name), about(skill));
        let about = shortened(&about, room, self);
        if self == Self::Lines {
            return out.extend(["- ", &name, ": ", &about, "\n"]);
        }
        out.push_str("  <skill>\n");
        let mut element = |tag: &str, text: &str| {
            out.extend(["    <", tag, ">"]);
            push_xml(out, text);
            out.extend(["</", tag, ">\n"]);
        };
        element("name", &name);
        element("description", &about);
        if let Some(when) = skill
            .header
            .when_to_use
            .as_deref()
            .filter(|_| self == Self::Announcement)
        {
            element("when-to-use", &clean(when));
        }
        element("location", &skill.path().to_string_lossy());
        out.push_str("  </skill>\n");
    }

    /// How many bytes `c` takes in this layout.
    fn width(self, c: char) -> usize {
        entity(c)
            .filter(|_| self != Self::Lines)
            .map_or(c.len_utf8(), str::len)
    }
}

const ELLIPSIS: &str = "…";

type Text<'a> = std::borrow::Cow<'a, str>;

fn about(skill: &Entry) -> Text<'_> {
    clean(skill.description().unwrap_or_default())
}

fn shortened(text: &str, room: usize, layout: Layout) -> Text<'_> {
    if room == usize::MAX
        || text.chars().map(|c| layout.width(c)).sum::<usize>() <= room.max(ELLIPSIS.len())
    {
        return text.into();
    }
    let kept = prefix_within(text, room.saturating_sub(ELLIPSIS.len()), |c| {
        layout.width(c)
    });
    format!("{}{ELLIPSIS}", kept.trim_end()).into()
}

/// One line, without the characters that XML forbids.
fn clean(text: &str) -> Text<'_> {
    let is_dropped = |c: char| is_forbidden(c) && !c.is_whitespace();
    if is_plain_ascii(text) || !text.contains(is_dropped) {
        return collapse(text);
    }
    collapse(&text.replace(is_dropped, "")).into_owned().into()
}

fn is_forbidden(c: char) -> bool {
    (c < ' ' && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{fffe}' | '\u{ffff}')
}

fn entity(c: char) -> Option<&'static str> {
    Some(match c {
        '&' => "&amp;",
        '<' => "&lt;",
        '>' => "&gt;",
        '"' => "&quot;",
        '\'' => "&apos;",
        // Only a path can hold these by now.
        '\t' => "&#9;",
        '\n' => "&#10;",
        '\r' => "&#13;",
        _ if is_forbidden(c) => "",
        _ => return None,
    })
}

fn push_xml(out: &mut String, text: &str) {
    let may_need_care = |byte: u8| {
        (byte < b' ') | (byte == 0xef) | b"&<>\"'".iter().fold(false, |is, &b| is | (b == byte))
    };
    if !text
        .bytes()
        .fold(false, |any, byte| any | may_need_care(byte))
    {
        return out.push_str(text);
    }
    text.chars().for_each(|c| match entity(c) {
        Some(entity) => out.push_str(entity),
        None => out.push(c),
    });
}

/// `text` as the value of an XML attribute.
pub fn attribute(text: &str) -> String {
    let mut escaped = String::new();
    push_xml(&mut escaped, text);
    escaped
}

pub struct Loaded {
    opening: String,
    pub body: String,
}

impl Loaded {
    /// As a model's `skill` tool returns it.
    pub fn wrapped(&self) -> String {
        format!("{}\n\n{}\n</skill>", self.opening, self.body)
    }
}

pub fn load(workspace: &Workspace, play: &Play, name: &str) -> Result<Loaded> {
    let catalog = Catalog::for_model(workspace);
    let skill = Gate::new(workspace, &catalog, play).for_model(name)?;
    let document = skill.open()?;
    let opening = format!(
        "<skill name=\"{}\" location=\"{}\">\nRelative paths in this skill resolve against {}",
        attribute(&clean(&skill.name)),
        attribute(&skill.path().to_string_lossy()),
        crate::text::printable(&skill.folder().to_string_lossy()),
    );
    let (folders, body) = (
        Folders::of(skill, workspace),
        &document.text[document.body_span()],
    );
    folders.check_size(body, skill.path())?;
    Ok(Loaded {
        opening,
        body: folders.fill(body),
    })
}

#[cfg(test)]
mod tests;
