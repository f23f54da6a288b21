//! The settings that make each harness call `skills hook`.

use serde_json::{Value, json};

use super::Harness;
use super::settings::Places;
use crate::util::{Remark, children_of, folder_of, read_text};

/// An older or another `skills` may exit 2, which would replace the tool's result. `||` would
/// not parse in the PowerShell that comes with Windows.
const COMMAND: &str = "skills hook; exit 0";

/// How one harness is made to call the hook.
pub struct HookSetup {
    harness: &'static str,
    form: SetupForm,
    pub project_file: &'static str,
    user_file: &'static str,
    /// What a person must do before it runs.
    step: &'static str,
}

enum SetupForm {
    /// Settings with a list of groups for each of these events.
    Groups([&'static str; 3]),
    /// Settings with a list of commands for each of these events.
    Commands([&'static str; 3]),
    Extension(&'static str),
}

const USUAL_EVENTS: [&str; 3] = ["PostToolUse", "UserPromptSubmit", "SessionStart"];

static SETUPS: [HookSetup; 6] = [
    HookSetup {
        harness: "claude-code",
        form: SetupForm::Groups(USUAL_EVENTS),
        project_file: ".claude/settings.json",
        user_file: "~/.claude/settings.json",
        step: "it runs once the folder is trusted",
    },
    HookSetup {
        harness: "codex",
        form: SetupForm::Groups(USUAL_EVENTS),
        project_file: ".codex/hooks.json",
        user_file: "~/.codex/hooks.json",
        step: "then trust it in `/hooks`; until you do, Codex skips it and does not say so",
    },
    HookSetup {
        harness: "gemini",
        form: SetupForm::Groups(["AfterTool", "BeforeAgent", "PreCompress"]),
        project_file: ".gemini/settings.json",
        user_file: "~/.gemini/settings.json",
        step: "it runs once the folder is trusted",
    },
    HookSetup {
        harness: "copilot-cli",
        form: SetupForm::Commands(["postToolUse", "userPromptSubmitted", "preCompact"]),
        project_file: ".github/hooks/skills.json",
        user_file: "~/.copilot/hooks/skills.json",
        step: "a project's hook runs only in a trusted folder",
    },
    HookSetup {
        harness: "pi",
        form: SetupForm::Extension(include_str!("pi.js")),
        project_file: ".pi/extensions/skills.js",
        user_file: "~/.pi/agent/extensions/skills.js",
        step: "a project's extension runs only once the project is trusted (`pi --approve`)",
    },
    HookSetup {
        harness: "opencode",
        form: SetupForm::Extension(include_str!("opencode.js")),
        project_file: ".opencode/plugins/skills.js",
        user_file: "~/.config/opencode/plugins/skills.js",
        step: "it runs from the next session on",
    },
];

pub fn setup_names() -> impl Iterator<Item = &'static str> {
    SETUPS.iter().map(|it| it.harness)
}

impl HookSetup {
    pub fn of(harness: &Harness) -> Option<&'static Self> {
        SETUPS.iter().find(|it| it.harness == harness.name)
    }

    /// Whether the project's or the user's settings call the hook. A person may have put it in a file
    /// of another name, so each file beside the usual one counts.
    pub fn is_in(&self, places: &Places) -> bool {
        let in_project = [places.root, places.cwd].map(|base| base.join(self.project_file));
        let at_home = places.at_home(self.user_file.trim_start_matches("~/"));
        let mut files = in_project
            .into_iter()
            .chain(at_home)
            .flat_map(|file| children_of(folder_of(&file)));
        files.any(|file| {
            let path = file.path();
            let is_settings = path
                .extension()
                .is_some_and(|suffix| suffix == "json" || suffix == "toml" || suffix == "js");
            let calls_hook =
                |text: String| text.contains("skills hook") && !text.contains("Bash(skills hook");
            is_settings && read_text(&path).is_ok_and(calls_hook)
        })
    }

    /// A whole file that has only the hook.
    pub fn text(&self) -> String {
        let command = json!({"type": "command", "command": COMMAND});
        let hooks = |events: [&str; 3], hook: &Value| {
            Value::from_iter(events.map(|event| (event, json!([hook]))))
        };
        match self.form {
            SetupForm::Groups(events) => format!(
                "{:#}",
                json!({"hooks": hooks(events, &json!({"hooks": [command]}))})
            ),
            SetupForm::Commands(events) => format!(
                "{:#}",
                json!({"version": 1, "hooks": hooks(events, &command)})
            ),
            SetupForm::Extension(code) => [include_str!("announce.js"), code].join("\n"),
        }
    }

    pub fn where_it_goes(&self) -> Remark {
        let verb = if matches!(self.form, SetupForm::Groups(_)) {
            "merge this into"
        } else {
            "save this as"
        };
        Remark::note(format!(
            "{verb} {}, or for all your projects {}",
            self.project_file, self.user_file
        ))
        .with(self.step)
    }
}
