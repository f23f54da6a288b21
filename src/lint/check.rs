//! Checks one file: reads it, runs the rules, and applies or previews its fixes.

use std::path::{Path, PathBuf};

use super::clashes::Clash;
use super::find::{Class, Found, Subject};
use super::finding::{Finding, Hits};
use super::rules::{self, File};
use super::{Action, Rule, Settings, fix};
use crate::catalog::{BOTH, Scope, Skip, Trust, Workspace};
use crate::document::{Document, Extent};
use crate::error::{Error, Result};
use crate::files::{relative, replace};
use crate::harness::{Kind, OURS, Verdict};

pub struct Checker<'a> {
    workspace: &'a Workspace,
    settings: &'a Settings,
    trees: &'a [PathBuf],
    trust: Trust,
    user_folders: std::sync::OnceLock<Vec<PathBuf>>,
}

#[derive(Default)]
pub struct Checked {
    /// False for a file that turned out to be ordinary Markdown.
    pub counts: bool,
    pub findings: Vec<Finding>,
    /// The name that it claims. A file that would be skipped claims none.
    pub name: Option<String>,
    pub fix: Option<Box<Result<String>>>,
}

impl<'a> Checker<'a> {
    pub fn new(workspace: &'a Workspace, settings: &'a Settings, found: &'a Found) -> Self {
        let trust = workspace.trust.also_naming(found.vouched.iter().cloned());
        Self {
            workspace,
            settings,
            trees: &found.trees,
            trust,
            user_folders: Default::default(),
        }
    }

    pub fn check(&self, subject: &Subject, action: Action, clash: Option<&Clash>) -> Checked {
        let is_doubtful = matches!(subject.class, Class::PossibleSkill | Class::PossiblyLoose);
        let document = match &subject.class {
            Class::Trouble(why) => return self.unreadable(subject, why),
            _ => match self.read(subject) {
                Ok(document) if is_doubtful && document.header.description.is_none() => {
                    return Checked::default();
                }
                Ok(document) => document,
                Err(Skip::Read(_) | Skip::UntrustedLink) if is_doubtful => {
                    return Checked::default();
                }
                Err(why) => return self.unreadable(subject, &why),
            },
        };
        let file = File::new(self.workspace, self.settings, subject, &document, clash);
        let hits = rules::run(&file);
        let real = subject.spot.real();
        let is_ours = || self.trees.iter().any(|tree| real.starts_with(tree));
        let plan = (hits.have_fixes() && is_ours())
            .then(|| fix::Plan::new(real, &document, &hits))
            .flatten();
        let fix = plan.as_ref().and_then(|plan| match action {
            Action::Report => None,
            Action::Diff => Some(Ok(plan.diff(&self.shown(real)))),
            Action::Fix => Some(
                replace(real, plan.new.as_bytes())
                    .map(|()| String::new())
                    .map_err(Error::io("fix", real)),
            ),
        });
        let fix = fix.map(Box::new);
        if action == Action::Fix && matches!(fix.as_deref(), Some(Ok(_))) {
            return Checked {
                fix,
                ..self.check(subject, Action::Report, clash)
            };
        }
        let findings = hits.place(
            &document.text,
            || self.shown(&subject.spot.path),
            plan.is_some(),
        );
        Checked {
            counts: true,
            findings,
            name: claimed_name(&file),
            fix,
        }
    }

    fn read(&self, subject: &Subject) -> std::result::Result<Document, Skip> {
        let spot = &subject.spot;
        let is_users = || {
            let places = || {
                BOTH.iter()
                    .flat_map(|&kind| self.workspace.places(kind))
                    .filter(|p| p.scope == Scope::User)
            };
            let folders = self
                .user_folders
                .get_or_init(|| places().map(|place| place.path).collect());
            folders.iter().any(|folder| spot.path.starts_with(folder))
        };
        let may_lead_there = || {
            !spot.linked
                || self.trust.vouches_for(spot.real())
                || self.trust.may_lead_to(spot.real())
                || is_users()
        };
        let size = (!subject.is_regular || spot.linked)
            .then(|| Skip::check(spot, may_lead_there))
            .transpose()?;
        Ok(Document::read(spot.real(), size, Extent::Whole)?)
    }

    fn unreadable(&self, subject: &Subject, why: &Skip) -> Checked {
        let mut hits = Hits::new(self.settings);
        hits.add(Rule::UnreadableFile, 0..0, why.to_string(), why.mend());
        Checked {
            counts: true,
            findings: hits.place("", || self.shown(&subject.spot.path), false),
            ..Checked::default()
        }
    }

    fn shown(&self, path: &Path) -> String {
        // Seen from the working folder, whose own path has its links resolved.
        let below_root = path
            .strip_prefix(&self.workspace.root)
            .map(|below| self.workspace.real_root.join(below));
        relative(self.workspace.cwd(), below_root.as_deref().unwrap_or(path))
    }
}

fn claimed_name(file: &File) -> Option<String> {
    let mut quirks = Vec::new();
    let own = OURS.examine(file.document, file.kind, &mut quirks);
    let loads = OURS.judge(&quirks) == Verdict::Loads && !file.subject.shelves.is_empty();
    loads.then(|| match file.kind {
        Kind::Skill => own.unwrap_or_else(|| file.folder_name().into_owned()),
        Kind::Command => file.command_name(),
    })
}
