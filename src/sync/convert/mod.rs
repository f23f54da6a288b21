//! A command, in another harness's own format. This is pure: the same text gives the same files.

mod body;
mod command;
mod files;
mod parts;
mod template;
#[cfg(test)]
mod tests;

use self::parts::BodyPart;
use super::base::OutputDir;
use super::not_synced::{NotSynced, notes_on_keys, unfilled_variable};
use crate::catalog::Entry;
use crate::document::{Format, Key, Kind, SKILL_FILE};
use crate::expand::placeholder::NAMES;
use crate::harness::{Harness, Syntax, WrittenAs};
use crate::util::slashed;

pub use self::command::SourceCommand;

/// The files that stand for one command in one folder.
pub struct Converted {
    /// The file, or the skill's folder, from the base.
    pub path: String,
    /// The entry's own file comes first.
    pub files: Vec<ConvertedFile>,
}

/// A path from the base, and the text that belongs there.
pub struct ConvertedFile {
    pub path: String,
    pub text: String,
}

/// The body of `command` in the syntax of `harness`, for use on this machine; or why there can be none.
pub fn converted_body(command: &Entry, harness: &Harness) -> Result<String, String> {
    let document = command.open().map_err(|error| error.to_string())?;
    let source = SourceCommand::in_folder(
        &command.file,
        &document,
        String::new(),
        slashed(command.folder()),
    );
    source
        .check_restrictions(harness)
        .and_then(|()| body::write(&source, harness.in_commands))
        .map_err(|why| why.cause)
}

impl SourceCommand<'_> {
    /// What goes into `folder`, for `harnesses` to share.
    pub fn convert(
        &self,
        harnesses: &[&Harness],
        folder: &OutputDir,
    ) -> Result<Converted, NotSynced> {
        // A harness that replaces no placeholder can read what is written for one that does.
        let has_syntax = |harness: &&&Harness| harness.in_skills.syntax != Syntax::Verbatim;
        let Some(&harness) = harnesses.iter().find(has_syntax).or(harnesses.first()) else {
            return Err(NotSynced::new("no harness is named", "name one"));
        };
        self.check_restrictions(harness)?;
        if harness.commands.written_as == WrittenAs::ManualSkill {
            return self.as_skill(harness, harnesses, folder);
        }
        let format = folder.dir.formats[0];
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
        folder: &OutputDir,
    ) -> Result<Converted, NotSynced> {
        let name = files::skill_name(self);
        if name.is_empty() {
            return Err(NotSynced::new(
                "its name has no letter or digit",
                "rename it",
            ));
        }
        let path = format!("{}/{name}", folder.path);
        let body = body::write(self, harness.in_skills)?;
        let mut files = vec![ConvertedFile {
            path: format!("{path}/{SKILL_FILE}"),
            text: files::markdown(self, harness, &body),
        }];
        for side in all.iter().filter_map(|harness| harness.policy_file) {
            files.push(ConvertedFile {
                path: format!("{path}/{}", side.path),
                text: files::policy_file(self, side),
            });
        }
        Ok(Converted { path, files })
    }

    fn check_restrictions(&self, harness: &Harness) -> Result<(), NotSynced> {
        for key in self.document.header.restrictions() {
            if key == Key::UserInvocable {
                let cause = "with `user-invocable: false`, nobody could invoke it";
                return Err(NotSynced::new(cause, "make it a skill").about_key(key));
            }
            if key == Key::DisallowedTools && !harness.honours.contains(key) {
                return Err(NotSynced::lost_restriction(harness, key));
            }
        }
        Ok(())
    }

    /// What is different in `harness`, though the command works there.
    pub fn notes(&self, harness: &Harness) -> Vec<String> {
        let mut notes = notes_on_keys(
            self.document
                .fields
                .iter()
                .filter_map(|it| it.known)
                .collect(),
            Kind::Command,
            harness,
        );
        notes.extend(self.numbering_note.clone());

        let syntax = harness.in_commands.syntax;
        if self.last_word().is_some() && !body::has_positionals(syntax) {
            notes.push("there are no positionals, so the words arrive together".to_owned());
        }
        notes.extend(unfilled_variable(self.document.body(), syntax, &NAMES));
        let takes_words = |part: &BodyPart| matches!(part, BodyPart::ShellCommand { script, .. } if script.contains("ARGUMENTS"));
        if self.parts.iter().any(takes_words) {
            notes.push("an inline shell command gets all that was typed as one word".to_owned());
        }
        notes
    }
}
