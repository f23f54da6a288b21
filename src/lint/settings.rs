//! What to check and how strictly: the caller's options, on top of `.skills.toml`.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::Deserialize;

use super::{Rule, Severity};
use crate::catalog::Workspace;
use crate::document::{ReadError, read_text};
use crate::error::{Error, Result};
use crate::harness::Harness;
use crate::text::line_of;

/// As a person wrote them, on the command line or in the file.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Written {
    pub ignore: Vec<String>,
    pub exclude: Vec<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub target: Vec<String>,
    pub strict: bool,
    pub severity: BTreeMap<String, Severity>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ConfigFile {
    validate: Written,
}

#[derive(Default)]
pub struct Settings {
    pub strict: bool,
    pub notes: bool,
    /// `--target spec`.
    pub spec: bool,
    pub harnesses: Vec<&'static Harness>,
    ignored: Vec<Rule>,
    severities: HashMap<Rule, Severity>,
    /// The file's globs start at the project root; those of the command line at the working folder too.
    excluded: Vec<(GlobSet, Box<Path>)>,
}

impl Settings {
    pub fn new(
        workspace: &Workspace,
        options: &Written,
        use_config: bool,
        notes: bool,
    ) -> Result<Self> {
        let mut settings = Self {
            notes,
            ..Self::default()
        };
        settings.add(options, &[&workspace.root, workspace.cwd()])?;
        let path = workspace.root.join(".skills.toml");
        if use_config && let Some(written) = read_config(&path)? {
            settings
                .add(&written, &[&workspace.root])
                .map_err(|error| Error::BadFile {
                    path,
                    problem: error.to_string(),
                    help: error.help().join("\n"),
                })?;
        }
        Ok(settings)
    }

    fn add(&mut self, written: &Written, starts: &[&Path]) -> Result<()> {
        self.strict |= written.strict;
        for id in &written.ignore {
            self.ignored.push(Rule::named(id)?);
        }
        for (id, &severity) in &written.severity {
            self.severities.insert(Rule::named(id)?, severity);
        }
        for name in &written.target {
            match Harness::programs().find(|harness| harness.name == name) {
                Some(harness)
                    if self
                        .harnesses
                        .iter()
                        .any(|known| known.name == harness.name) => {}
                Some(harness) => self.harnesses.push(harness),
                None if name == "spec" => self.spec = true,
                None => {
                    let help = format!(
                        "the targets are {}",
                        targets().collect::<Vec<_>>().join(", ")
                    );
                    return Err(Error::usage(format!("no target is named `{name}`"), help));
                }
            }
        }
        if !written.exclude.is_empty() {
            let globs = compile(&written.exclude)?;
            self.excluded
                .extend(starts.iter().map(|&start| (globs.clone(), start.into())));
        }
        Ok(())
    }

    /// The level at which a finding is shown, if it is. `usual` is what the rule itself says.
    pub fn shown_as(&self, rule: Rule, usual: Severity) -> Option<Severity> {
        let severity = self.severities.get(&rule).copied().unwrap_or(usual);
        (!self.ignored.contains(&rule) && (self.notes || severity != Severity::Note))
            .then_some(severity)
    }

    pub fn excludes(&self, path: &Path) -> bool {
        self.excluded
            .iter()
            .any(|(globs, start)| globs.is_match(path.strip_prefix(start).unwrap_or(path)))
    }
}

pub fn targets() -> impl Iterator<Item = &'static str> {
    std::iter::once("spec").chain(Harness::programs().map(|harness| harness.name))
}

fn read_config(path: &Path) -> Result<Option<Written>> {
    let help = "`--no-config` leaves this file unread".to_owned();
    let bad = |problem: String| Error::BadFile {
        path: path.to_owned(),
        problem,
        help,
    };
    let text = match read_text(path) {
        Ok(text) => text,
        Err(ReadError::Io(error))
            if error.kind() == std::io::ErrorKind::NotFound && !path.is_symlink() =>
        {
            return Ok(None);
        }
        Err(error) => return Err(bad(error.to_string())),
    };
    match toml::from_str::<ConfigFile>(&text) {
        Ok(file) => Ok(Some(file.validate)),
        Err(error) => {
            let line = line_of(&text, error.span().map_or(0, |span| span.start));
            // A link could lead to a private file, whose text the parser's message would quote.
            let cause = if path.is_symlink() {
                "it is not a valid configuration"
            } else {
                error.message().trim()
            };
            Err(bad(format!("line {line}: {cause}")))
        }
    }
}

/// As in `.gitignore`, a glob with no slash in it matches at any depth.
fn compile(globs: &[String]) -> Result<GlobSet> {
    let invalid = |error: globset::Error| {
        Error::usage(error.to_string(), "escape a literal `[` or `{` with `\\`")
    };
    let mut set = GlobSetBuilder::new();
    for written in globs {
        let glob = written.trim_end_matches('/');
        let forms = match glob.strip_prefix("./") {
            Some(anchored) => vec![anchored.to_owned()],
            None if glob.contains('/') => {
                vec![glob.to_owned(), glob.trim_start_matches('/').to_owned()]
            }
            None => vec![format!("**/{glob}")],
        };
        for form in forms {
            set.add(
                GlobBuilder::new(&form)
                    .literal_separator(true)
                    .backslash_escape(true)
                    .build()
                    .map_err(invalid)?,
            );
        }
    }
    set.build().map_err(invalid)
}

fn one_or_many<'de, D: serde::Deserializer<'de>>(
    toml: D,
) -> std::result::Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a string or a list of strings")]
    enum Either {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Either::deserialize(toml)? {
        Either::One(one) => vec![one],
        Either::Many(many) => many,
    })
}
