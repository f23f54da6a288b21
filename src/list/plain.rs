//! The rows as lines, for a script.

use std::io::{self, Write};

use super::Row;
use crate::util::{cell, collapse, printable};

pub fn write_tsv(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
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

pub fn write_names(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    for row in rows {
        writeln!(out, "{}", cell(&row.entry.name))?;
    }
    Ok(())
}
