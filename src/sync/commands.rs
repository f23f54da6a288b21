//! A command is written in each harness's own format, in that harness's own folder.

use super::base::{Folder, leads_down};
use super::convert::{Command, Converted};
use super::disk::Earlier;
use super::hold::Hold;
use super::intent::{Intent, Place, Setting, Target};
use super::output::{Action, Content, Output, OutputFile};
use crate::catalog::View;
use crate::document::{Document, Format, Key};
use crate::harness::{Harness, Kind};
use crate::util::{Access, name_of};

/// `ours` has the sources.
pub fn plan(intent: &mut Intent, document: &Document, ours: &View, setting: &Setting) {
    let mut needing = intent.needing(setting);
    if needing.is_empty() {
        return;
    }
    let command = Command::new(&intent.entry.file, document, setting.base);
    while let Some(first) = needing.first() {
        let harness = first.harness;
        let folder = match folder_for(harness, setting) {
            Ok(folder) => folder,
            Err(hold) => {
                intent.hold(harness, hold);
                needing.remove(0);
                continue;
            }
        };
        let shares_it = |target: &mut &Target| {
            folder_for(target.harness, setting).is_ok_and(|its| its.path == folder.path)
        };
        let sharing: Vec<&Target> = needing.extract_if(.., shares_it).collect();
        let writing = Writing {
            command: &command,
            folder,
            ours,
            setting,
        };
        if let Err(hold) = writing.add_output(intent, &sharing) {
            for target in sharing {
                intent.barred.push(target.harness);
                intent.hold(target.harness, hold.clone());
            }
        }
    }
}

fn folder_for<'s>(harness: &Harness, setting: &Setting<'s>) -> Result<&'s Folder, Hold> {
    let kind = harness.commands.written_as.kind();
    let Some(folder) = setting.base.own_folder(harness, kind) else {
        let cause = "the harness's own folder is switched off";
        return Err(Hold::new(cause, "unset the variable that does that"));
    };
    let is_exposed_to = |target: &Target| {
        folder.is_read_by(target.harness) && !target.harness.can_honour(Key::DisableModelInvocation)
    };
    if kind == Kind::Skill && (folder.is_shared() || setting.targets.iter().any(is_exposed_to)) {
        let cause = format!("other harnesses' models would find it in `{}`", folder.path);
        let cure = format!("give {} a folder that is not a link", harness.name);
        return Err(Hold::new(cause, cure));
    }
    Ok(folder)
}

/// One command on its way into one folder.
struct Writing<'a> {
    command: &'a Command<'a>,
    folder: &'a Folder,
    ours: &'a View<'a>,
    setting: &'a Setting<'a>,
}

impl Writing<'_> {
    fn add_output(&self, intent: &mut Intent, targets: &[&Target]) -> Result<(), Hold> {
        let named: Vec<&Harness> = targets.iter().map(|target| target.harness).collect();
        let converted = self.command.convert(&named, self.folder)?;
        self.check_name(&converted, &named)?;
        let entry_file = &converted.files[0];
        // No harness drops a TOML command for what it says, and parsing one is slow.
        let judged = match self.folder.source.formats[0] {
            Format::Toml => "",
            Format::Markdown | Format::PromptFile => &entry_file.text,
        };
        let document = Document::parse(judged.as_bytes())
            .map_err(|error| Hold::new(error.to_string(), "make it smaller"))?;
        let place = Place {
            folder: self.folder,
            path: entry_file.path.clone(),
        };
        let mut harnesses = self.setting.others_at(&converted.path, &intent.source);
        let mut served = Vec::new();
        for target in targets {
            if intent.is_taken_by(target, &place, &document, self.setting.base) {
                for note in self.command.notes(target.harness) {
                    intent.note(target.harness, note);
                }
                harnesses.insert(target.harness.name.to_owned());
                served.push(target.harness);
            }
        }
        if served.is_empty() {
            return Ok(());
        }
        let all: Vec<&Harness> = Harness::programs()
            .filter(|harness| harnesses.contains(harness.name))
            .collect();
        let converted = if all == named {
            converted
        } else {
            self.command.convert(&all, self.folder)?
        };
        intent.outputs.push(Output {
            files: files_of(&converted, &intent.source, self.setting.earlier),
            path: converted.path,
            action: Action::Write,
            source: intent.source.clone(),
            harnesses,
        });
        Ok(())
    }

    fn check_name(&self, converted: &Converted, harnesses: &[&Harness]) -> Result<(), Hold> {
        let name = name_of(converted.path.as_ref());
        let is_hidden = name.starts_with('.') || name.eq_ignore_ascii_case("README.md");
        if is_hidden || !leads_down(&converted.path[self.folder.path.len() + 1..]) {
            return Err(Hold::new("its name makes no file name", "rename it"));
        }
        let skills_win = harnesses.iter().any(|it| it.commands.after_skills);
        let name = match self.folder.source.kind {
            Kind::Skill => &*name,
            Kind::Command if skills_win => &self.command.name,
            Kind::Command => return Ok(()),
        };
        let base = self.setting.base;
        let skill = self.ours.loaded_as(Kind::Skill, base.scope, name);
        if skill.is_some() {
            return Err(Hold::new("a skill has its name", "rename one of the two"));
        }
        Ok(())
    }
}

fn files_of(converted: &Converted, source: &str, earlier: &Earlier) -> Vec<OutputFile> {
    let files = converted.files.iter().map(|file| OutputFile {
        path: file.path.clone(),
        source: source.to_owned(),
        fingerprint: earlier.fingerprint_for(&file.path, &file.text),
        access: Access::Usual,
        content: Content::Text(file.text.clone()),
    });
    files.collect()
}
