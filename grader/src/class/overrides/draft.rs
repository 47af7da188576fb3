//! The review file's rows while they are being changed, and how they will read once they are written.

use std::collections::BTreeSet;
use std::iter;

use super::Decision;
use super::table::{COLUMNS, FORMAT, Row, Table};
use crate::class::sheet;
use crate::error::Error;

pub struct Written {
    pub contents: Vec<u8>,
    /// As those contents read.
    pub table: Table,
    /// For each row of the old table, its row in the new one, where it still means the same.
    pub moved: Vec<Option<usize>>,
    /// The other rows of the new table's body.
    pub changed: Vec<usize>,
}

/// A table on its way to being written again, with every column of the newest format.
pub struct Draft<'a> {
    table: &'a Table,
    headings: Vec<&'a str>,
    dropped: BTreeSet<usize>,
    appended: Vec<Vec<String>>,
}

impl<'a> Draft<'a> {
    pub fn new(table: &'a Table) -> Self {
        let mut headings: Vec<&str> = table.headings.iter().map(String::as_str).collect();
        headings
            .extend(COLUMNS.into_iter().filter(|name| table.headings.iter().all(|heading| heading != name)));
        Self { table, headings, dropped: BTreeSet::new(), appended: Vec::new() }
    }

    pub fn replace(&mut self, row: usize, decisions: &[Decision]) {
        let (table, name) = (self.table, self.table.cell(row, "student").unwrap_or_default());
        self.dropped.insert(row);
        decisions.iter().for_each(|decision| self.append(name, decision));
        let is_own = |column: usize| !COLUMNS.contains(&self.headings[column]);
        let own = table.rows[row].1.iter().take(table.headings.len()).enumerate();
        let own: Vec<_> = own.filter(|&(column, cell)| is_own(column) && !cell.is_empty()).collect();
        if !own.is_empty() {
            let mut notes = self.row(name, &[]);
            own.into_iter().for_each(|(column, cell)| notes[column].clone_from(cell));
            self.appended.push(notes);
        }
    }

    pub fn append(&mut self, name: &str, decision: &Decision) {
        self.appended.push(self.row(name, &decision.cells()));
    }

    fn row(&self, name: &str, cells: &[(&str, String)]) -> Vec<String> {
        let cell = |&heading: &&str| match heading {
            "student" => name.to_owned(),
            "format" => FORMAT.to_string(),
            _ => {
                cells.iter().find(|(column, _)| *column == heading).map(|it| it.1.clone()).unwrap_or_default()
            }
        };
        self.headings.iter().map(cell).collect()
    }

    pub fn write(self) -> Result<Written, Error> {
        let Self { table: old, headings, dropped, appended } = self;
        let header = &old.rows[old.top].1;
        let (mut rows, mut moved, mut changed) = (Vec::new(), vec![None; old.rows.len()], Vec::new());
        rows.extend(old.rows[..old.top].iter().map(|(_, title)| title.clone()));
        rows.push(
            header.iter().cloned().chain(headings[header.len()..].iter().map(|&it| it.to_owned())).collect(),
        );
        for row in old.body().filter(|row| !dropped.contains(row)) {
            let cells = &old.rows[row].1;
            if cells.iter().all(|cell| sheet::defuse(cell) == **cell) {
                moved[row] = Some(rows.len());
                rows.push(cells.clone());
            } else {
                changed.push(rows.len());
                rows.push(as_saved(cells));
            }
        }
        changed.extend(rows.len()..rows.len() + appended.len());
        rows.extend(appended.iter().map(|cells| as_saved(cells)));
        let contents = sheet::write(
            rows.iter()
                .map(|row| row.iter().map(String::as_str).chain(iter::repeat("")).take(headings.len())),
        );
        let table = Table::new(&old.path, rows, old.top).in_its_stated_format()?;
        // In another format, the same cells mean other things.
        if table.format != old.format {
            (moved, changed) = (vec![None; old.rows.len()], table.body().collect());
        }
        Ok(Written { contents, table, moved, changed })
    }
}

fn as_saved(cells: &[String]) -> Row {
    cells.iter().map(|cell| sheet::defuse(cell).trim().to_owned()).collect()
}
