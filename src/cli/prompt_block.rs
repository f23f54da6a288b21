//! `skills prompt-block`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::console::Console;
use super::globals::{Gating, Globals};
use crate::error::{Exit, Result};
use crate::prompt::{self, BlockLayout, BlockRequest, BlockStyle, prompt_block};

const EXAMPLES: &str = "Examples:
  llm -s \"$(skills prompt-block --preamble)\" hello   Use the block as a system prompt
  skills prompt-block --budget 500 --shorten         Keep it within 500 tokens
  skills prompt-block --for 'fill in this PDF'       List only the skills that fit a request
  skills prompt-block ./skills                       List one folder only";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct PromptBlockArgs {
    /// Short for --skills-dir DIR
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    dirs: Vec<PathBuf>,
    /// List only the skills that best fit TEXT, best first; `-` reads standard input
    #[arg(long = "for", value_name = "TEXT", allow_hyphen_values = true)]
    request: Option<String>,
    /// With --for, list at most N [default: 10, or under a budget as many as fit]
    #[arg(long, value_name = "N", requires = "request")]
    limit: Option<NonZeroUsize>,
    /// Output format
    #[arg(long, default_value = "xml")]
    format: BlockFormat,
    /// Put a few sentences on how to use skills above the block
    #[arg(long)]
    preamble: bool,
    /// Keep it within N tokens, estimated at four bytes each
    #[arg(long, value_name = "N")]
    budget: Option<usize>,
    /// A budget of 1% of N, from 64 to 2,000 tokens
    #[arg(long, value_name = "N", conflicts_with = "budget")]
    context_window: Option<usize>,
    /// Under a budget, shorten the longest descriptions before cutting any skill
    #[arg(long)]
    shorten: bool,
    #[command(flatten)]
    gating: Gating,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum BlockFormat {
    Xml,
    Lines,
    Json,
}

impl PromptBlockArgs {
    pub fn run(self, globals: &mut Globals, console: &Console) -> Result<Exit> {
        globals.skills_dir.extend(self.dirs.iter().cloned());
        let workspace = globals.workspace()?;
        let request = BlockRequest {
            style: self.style(),
            // An announcement belongs in the log, and the system prompt must not change. A search is another matter.
            activation: match self.request {
                Some(_) => self.gating.in_conversation(globals)?,
                None => self.gating.alone(),
            },
            fitting: self
                .request
                .map(|text| {
                    if text == "-" {
                        console.read_input()
                    } else {
                        Ok(text)
                    }
                })
                .transpose()?,
            limit: self.limit.map(NonZeroUsize::get),
        };
        let (block, remarks) = console.with_progress(|| prompt_block(&workspace, &request));
        match self.format {
            BlockFormat::Xml | BlockFormat::Lines => console.print(&block.text)?,
            BlockFormat::Json => console.json(block.to_json(&request.style))?,
        };
        console.tell(remarks);
        Ok(Exit::Done)
    }

    fn style(&self) -> BlockStyle {
        BlockStyle {
            layout: match self.format {
                BlockFormat::Xml | BlockFormat::Json => BlockLayout::Xml,
                BlockFormat::Lines => BlockLayout::Lines,
            },
            preamble: self.preamble,
            budget: self
                .budget
                .or(self.context_window.map(prompt::budget_for_window)),
            shorten: self.shorten,
            ..BlockStyle::default()
        }
    }
}
