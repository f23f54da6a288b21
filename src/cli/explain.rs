//! `validate --explain`.

use super::console::Console;
use crate::lint::Rule;
use crate::util::{Exit, Result};

pub fn explain(id: Option<&str>, console: &Console) -> Result<Exit> {
    match id {
        Some(id) => console.print(&Rule::named(id)?.explain())?,
        None => console.print(&Rule::table(str::to_owned))?,
    };
    Ok(Exit::Done)
}
