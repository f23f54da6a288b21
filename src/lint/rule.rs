//! The one table of rules. `--explain`, the rule reference and the SARIF metadata all come from it.

use std::fmt;

use serde::Serialize;

use crate::error::Error;
use crate::util::{collapse, near_matches};

pub use crate::config::Severity;

/// Whether `--fix` can fix what a rule finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fix {
    Never,
    Mostly,
}

/// One row of the table of rules.
pub struct Info {
    /// The rule's id, which is public and never changes.
    pub id: &'static str,
    pub severity: Severity,
    pub fix: Fix,
    /// A one-line summary, why it matters, and a bad and a good example.
    pub page: &'static str,
}

macro_rules! rules {
    ($($rule:ident $id:literal $severity:ident $fix:ident,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Rule { $($rule),* }

        const RULES: &[Rule] = &[$(Rule::$rule),*];

        static TABLE: &[Info] = &[$(Info {
            id: $id,
            severity: Severity::$severity,
            fix: Fix::$fix,
            page: include_str!(concat!("pages/", $id, ".md")),
        }),*];
    };
}

rules! {
    UnreadableFile        "unreadable-file"          Error   Never,
    BadEncoding           "bad-encoding"             Error   Never,
    ByteOrderMark         "byte-order-mark"          Warning Mostly,
    SkillFileCase         "skill-file-case"          Error   Never,
    LooseSkillFile        "loose-skill-file"         Warning Never,
    MisplacedSkill        "misplaced-skill"          Warning Never,
    DuplicateName         "duplicate-name"           Warning Never,

    DriftedCopy           "drifted-copy"             Note    Never,
    OutdatedOutput        "outdated-output"          Warning Never,
    ConflictMarker        "conflict-marker"          Warning Never,
    UnportableFileName    "unportable-file-name"     Warning Never,
    MissingFrontmatter    "missing-frontmatter"      Error   Never,
    UnclosedFrontmatter   "unclosed-frontmatter"     Error   Never,
    TextBeforeFrontmatter "text-before-frontmatter"  Error   Mostly,
    UnquotedValue         "unquoted-value"           Error   Mostly,
    InvalidYaml           "invalid-yaml"             Error   Never,
    DuplicateKey          "duplicate-key"            Error   Never,
    IndentedKey           "indented-key"             Error   Never,
    SecondFrontmatter     "second-frontmatter"       Warning Never,
    EscapeInValue         "escape-in-value"          Warning Never,
    BadToolPattern        "bad-tool-rule"            Warning Never,
    CommentCutsValue      "comment-cuts-value"       Warning Never,
    HintIsList            "hint-is-list"             Warning Mostly,
    WrongType             "wrong-type"               Error   Never,
    MisspeltKey           "misspelt-key"             Warning Never,
    UnknownKey            "unknown-key"              Error   Never,
    BadValue              "bad-value"                Warning Never,
    MissingName           "missing-name"             Error   Mostly,
    InvalidName           "invalid-name"             Error   Never,
    NameMismatch          "name-mismatch"            Error   Never,
    IgnoredCommandName    "ignored-command-name"     Warning Never,
    MissingDescription    "missing-description"      Error   Never,
    DescriptionTooLong    "description-too-long"     Error   Never,
    CompatibilityTooLong  "compatibility-too-long"   Error   Never,
    PlaceholderText       "placeholder-text"         Warning Never,
    UnreachableSkill      "unreachable-skill"        Warning Never,

    InvalidGlob           "invalid-glob"             Error   Never,
    GateAlwaysOpen        "gate-always-open"         Warning Never,
    DeadNegation          "dead-negation"            Warning Never,

    EmptyBody             "empty-body"               Warning Never,
    UnclosedFence         "unclosed-fence"           Warning Never,
    BrokenLink            "broken-link"              Warning Never,
    MissingFile           "missing-file"             Warning Never,
    UnknownVariable       "unknown-variable"         Warning Never,
    MachinePath           "machine-path"             Warning Never,
    InstallPath           "install-path"             Warning Never,
    LeavesSkill           "leaves-skill"             Note    Never,
    ScriptNotExecutable   "script-not-executable"    Warning Never,
    ScriptLineEnds        "script-line-ends"         Warning Never,
    AccidentalPlaceholder "accidental-placeholder"   Warning Never,
    PlaceholderOnlyInCode "placeholder-only-in-code" Note    Never,
    LongBody              "long-body"                Note    Never,
    RefusedByDefault      "refused-by-default"       Note    Never,
    ShellNotAllowed       "shell-not-allowed"        Note    Never,

    CallsManualSkill      "calls-manual-skill"       Warning Never,
    DuplicateDescription  "duplicate-description"    Note    Never,
    ListingOverflow       "listing-overflow"         Warning Never,
    InvalidManifest       "invalid-manifest"         Error   Never,
    MissingPluginPath     "missing-plugin-path"      Warning Never,
    UnshippedEntry        "unshipped-entry"          Warning Never,

    LeavesPlugin          "leaves-plugin"            Warning Never,
    VersionMismatch       "version-mismatch"         Warning Never,
    VersionNotBumped      "version-not-bumped"       Warning Never,
    HiddenText            "hidden-text"              Error   Never,
    Secret                "secret"                   Warning Never,
    DownloadAndRun        "download-and-run"         Warning Never,
    ArgumentInShell       "argument-in-shell"        Warning Never,

    HarnessDrops          "harness-drops"            Error   Never,
    HarnessIgnores        "harness-ignores"          Warning Never,
    FirstWordSkipped      "first-word-skipped"       Warning Never,
    LiveExample           "live-example"             Warning Never,
    UploadLimit           "upload-limit"             Warning Never,
}

impl Rule {
    pub const COUNT: usize = RULES.len();

    /// Every rule, sorted by id.
    pub fn all() -> Vec<Self> {
        let mut rules = RULES.to_vec();
        rules.sort_by_key(|rule| rule.id());
        rules
    }

    pub fn with_id(id: &str) -> Option<Self> {
        RULES.iter().copied().find(|rule| rule.id() == id)
    }

    pub fn info(self) -> &'static Info {
        &TABLE[self as usize]
    }

    pub fn id(self) -> &'static str {
        self.info().id
    }

    pub fn named(id: &str) -> Result<Self, Error> {
        if let Some(rule) = Self::with_id(id) {
            return Ok(rule);
        }
        let help = match near_matches(id, TABLE.iter().map(|info| info.id)).first() {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`skills validate --explain` lists them".to_owned(),
        };
        Err(Error::usage(format!("no rule is named `{id}`"), help))
    }

    pub fn is_security(self) -> bool {
        matches!(
            self,
            Self::HiddenText | Self::Secret | Self::DownloadAndRun | Self::ArgumentInShell
        )
    }

    /// Whether its findings point at some line only because they must point somewhere.
    pub fn is_about_whole_file(self) -> bool {
        matches!(
            self,
            Self::MissingFrontmatter
                | Self::EmptyBody
                | Self::LongBody
                | Self::DuplicateName
                | Self::DriftedCopy
                | Self::OutdatedOutput
                | Self::UnshippedEntry
                | Self::UnportableFileName
                | Self::ScriptLineEnds
                | Self::UploadLimit
                | Self::ListingOverflow
                | Self::DuplicateDescription
                | Self::HarnessDrops
        )
    }

    /// Whether the rule compares a file with others.
    pub fn is_about_set(self) -> bool {
        matches!(
            self,
            Self::DuplicateName
                | Self::DriftedCopy
                | Self::CallsManualSkill
                | Self::DuplicateDescription
                | Self::ListingOverflow
        )
    }

    pub fn summary(self) -> &'static str {
        self.info().page.lines().next().unwrap_or_default()
    }

    /// The page's first two paragraphs, on one line.
    pub fn description(self) -> String {
        let paragraphs = self.info().page.split("\n\n").take(2);
        let prose = paragraphs.filter(|paragraph| {
            !paragraph.starts_with("Bad, in") && !paragraph.starts_with("Check with")
        });
        collapse(&Vec::from_iter(prose).join(" ")).into_owned()
    }

    /// The rule's page, in Markdown.
    pub fn explain(self) -> String {
        let Info {
            id,
            severity,
            fix,
            page,
        } = self.info();
        let fix = if *fix == Fix::Mostly {
            " `--fix` fixes it where that is safe."
        } else {
            ""
        };
        format!("## {id}\n\nLevel: {}.{fix}\n\n{page}", severity.as_ref())
    }

    /// All the rules, as a Markdown table that also reads well in a terminal.
    pub fn table(label: fn(&str) -> String) -> String {
        let longest = TABLE.iter().map(|info| label(info.id).len()).max();
        let width = longest.unwrap_or_default();
        let mut table = format!("| {:width$} | level   | fix | reported when |\n", "rule");
        table += &format!("| {:-<width$} | ------- | --- | --- |\n", "");
        for rule in Self::all() {
            let level = rule.info().severity.as_ref();
            let fix = if rule.info().fix == Fix::Mostly {
                "yes"
            } else {
                ""
            };
            table += &format!(
                "| {:width$} | {level:7} | {fix:3} | {} |\n",
                label(rule.id()),
                rule.summary()
            );
        }
        table
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.id())
    }
}
