//! A command, in another harness's own format. This is pure: the same text gives the same files.

mod body;
mod command;
mod files;
mod spelling;
mod template;
#[cfg(test)]
mod tests;

pub use self::command::Command;
pub use self::files::is_marked;

use self::template::Part;
use super::base::Folder;
use super::hold::{self, Hold};
use crate::catalog::SKILL_FILE;
use crate::document::{Format, Key};
use crate::harness::{Harness, Kind, Syntax, WrittenAs, restrictions};

pub struct Converted {
    /// The file, or the skill's folder, from the base.
    pub path: String,
    /// The entry's own file comes first.
    pub files: Vec<ConvertedFile>,
}

pub struct ConvertedFile {
    pub path: String,
    pub text: String,
}

impl Command<'_> {
    /// What goes into `folder`, for `harnesses` to share.
    pub fn convert(&self, harnesses: &[&Harness], folder: &Folder) -> Result<Converted, Hold> {
        // One that replaces no placeholder can read what is written for one that does.
        let has_syntax = |harness: &&&Harness| harness.in_skills.syntax != Syntax::Verbatim;
        let Some(&harness) = harnesses.iter().find(has_syntax).or(harnesses.first()) else {
            return Err(Hold::new("no harness is named", "name one"));
        };
        self.check_restrictions(harness)?;
        if harness.commands.written_as == WrittenAs::ManualSkill {
            return self.as_skill(harness, harnesses, folder);
        }
        let format = folder.source.formats[0];
        let body = body::write(self, harness.in_commands)?;
        let text = match format {
            Format::Toml => files::toml(self, &body)?,
            Format::Markdown | Format::PromptFile => files::markdown(self, harness, &body),
        };
        let below = files::command_path(self, harness, format);
        let path = format!("{}/{below}", folder.path);
        Ok(Converted {
            path: path.clone(),
            files: vec![ConvertedFile { path, text }],
        })
    }

    fn as_skill(
        &self,
        harness: &Harness,
        all: &[&Harness],
        folder: &Folder,
    ) -> Result<Converted, Hold> {
        let name = files::skill_name(self);
        if name.is_empty() {
            return Err(Hold::new("its name has no letter or digit", "rename it"));
        }
        let path = format!("{}/{name}", folder.path);
        let body = body::write(self, harness.in_skills)?;
        let mut files = vec![ConvertedFile {
            path: format!("{path}/{SKILL_FILE}"),
            text: files::markdown(self, harness, &body),
        }];
        for side in all.iter().filter_map(|harness| harness.manual_file) {
            files.push(ConvertedFile {
                path: format!("{path}/{}", side.path),
                text: files::side_file(self, side),
            });
        }
        Ok(Converted { path, files })
    }

    fn check_restrictions(&self, harness: &Harness) -> Result<(), Hold> {
        for key in restrictions(&self.document.header) {
            if key == Key::UserInvocable {
                let cause = "with `user-invocable: false`, nobody could invoke it";
                return Err(Hold::new(cause, "make it a skill"));
            }
            if key == Key::DisallowedTools && !harness.honours.contains(&key) {
                return Err(Hold::lost_restriction(harness, key));
            }
        }
        Ok(())
    }

    /// What is different in `harness`, though the command works there.
    pub fn notes(&self, harness: &Harness) -> Vec<String> {
        let mut notes = hold::notes_on_keys(self.document, Kind::Command, harness);

        let syntax = harness.in_commands.syntax;
        if self.last_word().is_some() && !body::has_positionals(syntax) {
            notes.push("there are no positionals, so the words arrive together".to_owned());
        }
        let takes_words = |part: &Part| matches!(part, Part::Directive { script, .. } if script.contains("ARGUMENTS"));
        if self.parts.iter().any(takes_words) {
            notes.push("a directive gets all that was typed as one word".to_owned());
        }
        notes
    }
}
