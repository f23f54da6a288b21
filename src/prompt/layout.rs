//! How one skill is written in the block.

use std::borrow::Cow;

use crate::catalog::Entry;
use crate::util::{path_text, prefix_within, xml};

pub const ELLIPSIS: &str = "…";

/// The shape of the block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum BlockLayout {
    #[default]
    Xml,
    Lines,
    /// XML with each skill's `when-to-use`, for a running conversation.
    Announcement,
}

impl BlockLayout {
    pub fn preamble(self) -> &'static str {
        match self {
            Self::Xml => {
                "Skills are sets of instructions for particular tasks. When a task matches a \
                 description below, load that skill before you start: use the skill tool if you \
                 have one, or else read the file at its location. Relative paths in a skill \
                 resolve against its folder.\n\n"
            }
            Self::Lines => {
                "Skills are sets of instructions for particular tasks. When a task matches a \
                 description below, load that skill by its name before you start.\n\n"
            }
            Self::Announcement => {
                "These skills apply to the files now being worked on, and can be loaded from \
                 here on.\n"
            }
        }
    }

    pub fn opening(self) -> &'static str {
        match self {
            Self::Xml | Self::Announcement => "<available_skills>\n",
            Self::Lines => "",
        }
    }

    pub fn closing(self) -> &'static str {
        match self {
            Self::Xml | Self::Announcement => "</available_skills>\n",
            Self::Lines => "",
        }
    }

    /// Appends `skill`, with this `description`.
    pub fn write(self, out: &mut String, skill: &Entry, description: &str) {
        if self == Self::Lines {
            out.extend(["- ", &skill.name, ": ", description, "\n"]);
            return;
        }
        out.push_str("  <skill>\n");
        write_element(out, "name", &skill.name);
        write_element(out, "description", description);
        if self == Self::Announcement
            && let Some(when) = &skill.header.when_to_use
        {
            write_element(out, "when-to-use", &xml::one_line(when));
        }
        write_element(out, "location", &path_text(skill.path()));
        out.push_str("  </skill>\n");
    }

    /// How many bytes `skill` takes besides its description.
    pub fn overhead(self, skill: &Entry) -> usize {
        let mut bare = String::with_capacity(256);
        self.write(&mut bare, skill, "");
        bare.len()
    }

    /// How many bytes `text` takes once it is written.
    pub fn size_of(self, text: &str) -> usize {
        match self {
            Self::Xml | Self::Announcement => xml::escape(text).len(),
            Self::Lines => text.len(),
        }
    }

    /// `text` in at most `room` bytes, or else in just an ellipsis.
    pub fn shorten(self, text: Cow<'_, str>, room: usize) -> Cow<'_, str> {
        if self.size_of(&text) <= room.max(ELLIPSIS.len()) {
            return text;
        }
        let kept = prefix_within(&text, room.saturating_sub(ELLIPSIS.len()), |c| {
            self.size_of(c.encode_utf8(&mut [0; 4]))
        });
        format!("{}{ELLIPSIS}", kept.trim_end()).into()
    }
}

/// The whole description, as the block shows it.
pub fn description_of(skill: &Entry) -> Cow<'_, str> {
    xml::one_line(skill.description().unwrap_or_default())
}

fn write_element(out: &mut String, tag: &str, text: &str) {
    out.extend(["    <", tag, ">", &xml::escape(text), "</", tag, ">\n"]);
}
