//! One skill's zip. The same files give the same bytes, and none is ever in memory whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

use super::unfit;
use crate::bundle::BundledFiles;
use crate::catalog::{Entry, Workspace};
use crate::document::SKILL_FILE;
use crate::error::{Error, Result};
use crate::lint;
use crate::util::{MAX_NAMED, Remark, clip, count, first_few};

/// A larger file needs zip64, which not every reader supports. The margin is for what deflate may
/// add.
const LARGE_FILE: u64 = 4_000_000_000;

/// The contents of a zip, checked and not yet written.
pub struct Archive<'a> {
    name: &'a str,
    /// The text of `SKILL.md`, without the keys that an uploader rejects.
    skill_text: String,
    members: Vec<ZipMember>,
}

struct ZipMember {
    /// The path below the skill's folder.
    path: String,
    real: PathBuf,
    size: u64,
    is_executable: bool,
}

impl<'a> Archive<'a> {
    /// Gathers and checks the files of `skill`. `target` is the zip's own path, with its links
    /// resolved.
    pub fn new(
        skill: &'a Entry,
        target: &Path,
        workspace: &Workspace,
        remarks: &mut Vec<Remark>,
    ) -> Result<Self> {
        let ignores = workspace.git_ignores();
        let mut bundled = BundledFiles::travelling(&skill.file, workspace, &ignores);
        if bundled.needs_trust {
            return Err(Error::NeedsTrust {
                path: skill.folder().to_owned(),
            });
        }
        if let Some((folder, error)) = bundled.errors.pop() {
            return Err(Error::io("read", folder)(error));
        }
        remarks.extend(bundled.warning(&skill.name));
        let mut archive = Self {
            name: &skill.name,
            skill_text: text_to_upload(skill, remarks)?,
            members: Vec::new(),
        };
        let usual_zip = format!("{}.zip", skill.name);
        let mut faults = Vec::new();
        for (path, real) in bundled
            .iter()
            .filter(|(path, real)| *real != target && *path != usual_zip)
        {
            let shown = skill.folder().join(path);
            let secret = File::open(real)
                .and_then(lint::first_secret_in)
                .map_err(Error::io("read", &shown))?;
            if let Some((line, what)) = secret {
                faults.push(format!(
                    "{}:{line}: error[secret]: this looks like {what}",
                    workspace.show(&shown)
                ));
            }
            if path.contains('\\') {
                faults.push(format!(
                    "{}: a name with `\\` does not unpack as one file; rename it",
                    workspace.show(&shown)
                ));
            }
            let metadata = real.metadata().map_err(Error::io("read", &shown))?;
            archive.members.push(ZipMember {
                path: path.to_owned(),
                real: real.to_owned(),
                size: metadata.len(),
                is_executable: ignores.is_executable(real),
            });
        }
        if let Ok(Some((line, what))) = lint::first_secret_in(archive.skill_text.as_bytes()) {
            faults.push(format!(
                "{}:{line}: error[secret]: this looks like {what}",
                workspace.show(skill.path())
            ));
        }
        if !faults.is_empty() {
            return Err(unfit(skill.folder(), faults));
        }
        Ok(archive)
    }

    pub fn write(&self, out: &mut File) -> io::Result<()> {
        let mut zip = ZipWriter::new(BufWriter::new(out));
        let options = SimpleFileOptions::default()
            .system(System::Unix)
            .last_modified_time(DateTime::default())
            .unix_permissions(0o644);
        zip.start_file(format!("{}/{SKILL_FILE}", self.name), options)?;
        zip.write_all(self.skill_text.as_bytes())?;
        for member in &self.members {
            let mode = if member.is_executable { 0o755 } else { 0o644 };
            zip.start_file(
                format!("{}/{}", self.name, member.path),
                options
                    .unix_permissions(mode)
                    .large_file(member.size > LARGE_FILE),
            )?;
            io::copy(&mut File::open(&member.real)?, &mut zip)?;
        }
        zip.finish()?.flush()
    }

    pub fn summary(&self) -> String {
        let bytes =
            self.members.iter().map(|it| it.size).sum::<u64>() + self.skill_text.len() as u64;
        format!(
            "{}, {} KB before compression",
            count(self.members.len() + 1, "file"),
            bytes.div_ceil(1000)
        )
    }
}

fn text_to_upload(skill: &Entry, remarks: &mut Vec<Remark>) -> Result<String> {
    let saved = fs::read_to_string(skill.file.real()).map_err(Error::io("read", skill.path()))?;
    let Some((text, keys)) = lint::text_for_upload(&saved) else {
        let reason = "its frontmatter cannot be made to fit without changing its meaning; `skills validate --target upload` shows what to edit";
        return Err(unfit(skill.folder(), vec![reason.to_owned()]));
    };
    if !keys.is_empty() {
        let keys = first_few(
            keys.iter().map(|key| format!("`{}`", clip(key, 40))),
            MAX_NAMED,
        );
        remarks.push(Remark::note(format!(
            "left out of the zip of `{}`, since an uploader rejects them: {keys}",
            skill.name
        )));
    }
    Ok(text)
}
