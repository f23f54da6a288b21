//! Prints rows in the format that was asked for.

use std::io::{self, IsTerminal, Write};

use super::json::Listing;
use super::table::table;
use crate::catalog::Workspace;
use crate::cli::console::{Console, Stdout, terminal_width};
use crate::listing::Row;
use crate::util::{Result, cell, collapse, printable};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Table,
    Tsv,
    Names,
    Json,
}

impl Format {
    pub fn for_stdout() -> Self {
        if io::stdout().is_terminal() {
            Self::Table
        } else {
            Self::Tsv
        }
    }
}

pub fn print_rows(
    rows: &[Row],
    format: Format,
    workspace: &Workspace,
    console: &Console,
) -> Result<()> {
    match format {
        Format::Table => console.print_styled(&table(rows, workspace, terminal_width()))?,
        Format::Tsv => console.write(|out| write_tsv(out, rows))?,
        Format::Names => console.write(|out| write_names(out, rows))?,
        Format::Json => console.json(Listing::new(rows, workspace))?,
    };
    Ok(())
}

fn write_tsv(out: &mut Stdout, rows: &[Row]) -> io::Result<()> {
    for Row { entry, status, .. } in rows {
        let hint = collapse(entry.header.argument_hint.as_deref().unwrap_or_default());
        let description = collapse(entry.description().unwrap_or_default());
        for field in [
            &entry.name,
            entry.kind.as_ref(),
            entry.scope.as_ref(),
            status.as_ref(),
            &hint,
        ] {
            out.write_all(printable(field).as_bytes())?;
            out.write_all(b"\t")?;
        }
        writeln!(out, "{}", printable(&description))?;
    }
    Ok(())
}

fn write_names(out: &mut Stdout, rows: &[Row]) -> io::Result<()> {
    for row in rows {
        writeln!(out, "{}", cell(&row.entry.name))?;
    }
    Ok(())
}
