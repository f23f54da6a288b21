//! What a body leaves to be filled in: arguments, folder variables and inline shell commands.
//! `expand` fills them, `sync` translates them and `validate` checks them.

mod dialect;
mod quoted_arguments;
pub mod quoting;
mod scanner;
mod shell_command;
mod variables;
mod words;

pub use self::dialect::BodyDialect;
pub use self::quoted_arguments::{ArgumentsInCode, with_live_arguments};
pub use self::quoting::{expanded_variables, with_braced_arguments, with_live_variables};
pub use self::scanner::{BRACED_ARGUMENTS, Placeholder, Scanner, Slot, ends_word, split_number};
pub use self::shell_command::ShellCommand;
pub use self::variables::{
    FolderVariables, NAMES, PROJECT_DIR, SKILL_DIR, VariableMention, check_message_size,
};

pub use self::words::Words;
