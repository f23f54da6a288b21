//! `skills doctor`.

mod grid;
mod json;
mod overview;
mod problems;
mod story;

use super::columns::terminal_width;
use super::console::{Console, TextOrJson};
use super::globals::Globals;
use crate::catalog::{Entry, State, Workspace};
use crate::doctor::Doctor;
use crate::error::{Result, Status};

const EXAMPLES: &str = "Examples:
  skills doctor                  Every skill against every harness
  skills doctor pdf              Why pdf does not load somewhere, and what would mend that
  skills doctor --format json    The same facts, for a script";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Tell this entry's whole story
    pub name: Option<String>,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

impl Args {
    pub fn run(self, globals: &Globals, console: &Console) -> Result<Status> {
        let workspace = globals.workspace()?;
        let doctor = console.with_progress(|| Doctor::new(&workspace));
        let concerned = match &self.name {
            Some(name) => self.report_one(name, &doctor, &workspace, console)?,
            None => self.report_all(&doctor, &workspace, console)?,
        };
        let is_any_skipped = concerned
            .iter()
            .any(|entry| matches!(entry.state, State::Skipped(_)));
        Ok(if is_any_skipped {
            Status::No
        } else {
            Status::Done
        })
    }

    /// Returns the entries that the report is about.
    fn report_one<'a>(
        &self,
        name: &str,
        doctor: &'a Doctor,
        workspace: &Workspace,
        console: &Console,
    ) -> Result<Vec<&'a Entry>> {
        let diagnoses = doctor.named(name)?;
        let concerned: Vec<&Entry> = diagnoses.iter().map(|diagnosis| diagnosis.entry).collect();
        match self.format {
            TextOrJson::Text => console.print_styled(&story::tell(
                doctor,
                &diagnoses,
                workspace,
                terminal_width(),
            ))?,
            TextOrJson::Json => {
                let skills = diagnoses
                    .iter()
                    .map(|it| json::skill(it, Some(doctor.cure(it))));
                console.json(json::report(doctor, skills.collect(), &concerned))?
            }
        };
        Ok(concerned)
    }

    fn report_all<'a>(
        &self,
        doctor: &'a Doctor,
        workspace: &Workspace,
        console: &Console,
    ) -> Result<Vec<&'a Entry>> {
        let diagnoses = console.with_progress(|| doctor.skills());
        let concerned: Vec<&Entry> = doctor.catalog().entries.iter().collect();
        match self.format {
            TextOrJson::Text => console.print_styled(&overview::show(
                doctor,
                &diagnoses,
                workspace,
                terminal_width(),
            ))?,
            TextOrJson::Json => {
                let skills = diagnoses.iter().map(|it| json::skill(it, None));
                console.json(json::report(doctor, skills.collect(), &concerned))?
            }
        };
        Ok(concerned)
    }
}
