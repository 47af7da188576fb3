//! The staff's decisions. They live in files of their own, so no regrade can lose them.

mod cells;
mod decision;
mod draft;
mod edit;
mod form;
mod table;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use decision::{Decision, Decisions, Mark, Remark};
pub use edit::{Change, Ledger};

use super::folder::{self, same_file};
use super::roll::Roll;
use crate::error::Error;
use crate::score::Grade;
use crate::text;
use cells::Cells;
use table::Table;

pub struct Overrides {
    tables: Vec<Arc<Table>>,
    /// Which of them `grader review` writes.
    review_table: Option<usize>,
    /// The lines of the files that hold any decision, by student's key.
    lines: BTreeMap<String, Vec<Line>>,
}

#[derive(Clone)]
struct Line {
    table: usize,
    row: usize,
    /// Empty for a line of a form that is not filled in yet.
    decisions: Vec<Decision>,
}

/// The overrides files of an output folder that hold a decision, or that cannot be read.
pub fn filled_files(root: &Path) -> Result<Vec<PathBuf>, Error> {
    Ok(folder::own_overrides(root)?.into_iter().filter(|path| !is_blank(path)).collect())
}

fn is_blank(path: &Path) -> bool {
    Table::read(path)
        .and_then(|table| read_lines(&table, 0, table.body()))
        .is_ok_and(|lines| !lines.iter().any(Line::is_filled))
}

fn read_lines(table: &Table, number: usize, rows: impl Iterator<Item = usize>) -> Result<Vec<Line>, Error> {
    let line = |row| {
        let decisions = Cells { table, row }.decisions().map_err(|problem| table.refuse(row, &problem))?;
        Ok(Line { table: number, row, decisions })
    };
    rows.map(line).collect()
}

impl Line {
    fn is_filled(&self) -> bool {
        !self.decisions.is_empty()
    }
}

impl Overrides {
    /// Reads the `carried` files, the `named` ones or else the forms in `root`, and what `grader review` saved there.
    /// Somebody who is given a total or a file may be added to the roll.
    pub fn load(named: &[PathBuf], carried: &[PathBuf], root: &Path, roll: &mut Roll) -> Result<Self, Error> {
        let own = folder::own_overrides(root)?;
        let own = own.iter().filter(|path| named.is_empty() || path.ends_with(folder::REVIEW_OVERRIDES));
        let mut tables: Vec<Arc<Table>> = Vec::new();
        for path in carried.iter().chain(named).chain(own) {
            if !tables.iter().any(|table| same_file(&table.path, path)) {
                tables.push(Arc::new(Table::read(path)?));
            }
        }
        let mut lines = Vec::new();
        for (number, table) in tables.iter().enumerate() {
            let read = read_lines(table, number, table.body())?;
            if read.iter().any(Line::is_filled) {
                lines.extend(read);
            }
        }
        let ours = root.join(folder::REVIEW_OVERRIDES);
        let review_table =
            tables.iter().position(|table| table.path == ours || same_file(&table.path, &ours));
        let mut overrides = Self { tables, review_table, lines: BTreeMap::new() };
        overrides.add_lines(lines, roll)?;
        Ok(overrides)
    }

    /// Files each line under its student, unless it names nobody or contradicts another line.
    fn add_lines(&mut self, lines: Vec<Line>, roll: &mut Roll) -> Result<(), Error> {
        let name = |line: &Line| self.tables[line.table].cell(line.row, "student").unwrap_or_default();
        let adds = |it: &Decision| matches!(it, Decision::Total(_) | Decision::Submission(_));
        lines.iter().filter(|line| line.decisions.iter().any(adds)).for_each(|line| roll.admit(name(line)));
        let mut by_key = BTreeMap::<&str, Vec<Line>>::new();
        for line in lines {
            match roll.find(name(&line)) {
                Ok(student) => by_key.entry(&roll.students[student].key).or_default().push(line),
                Err(problem) if line.is_filled() => return Err(self.refuse(&line, &problem)),
                Err(_) => {}
            }
        }
        for (key, added) in by_key {
            let lines = self.lines.entry(key.to_owned()).or_default();
            lines.extend(added);
            lines.sort_by_key(|line| (line.table, line.row));
            self.check_consistent(key)?;
        }
        Ok(())
    }

    fn refuse(&self, line: &Line, problem: &str) -> Error {
        self.tables[line.table].refuse(line.row, problem)
    }

    /// The files that hold a decision.
    pub fn files(&self) -> Vec<PathBuf> {
        let is_filled =
            |table| self.lines.values().flatten().any(|line| line.table == table && line.is_filled());
        (0..self.tables.len())
            .filter(|&table| is_filled(table))
            .map(|table| self.tables[table].path.clone())
            .collect()
    }

    /// Each decision about a student, with its line.
    fn placed(&self, key: &str) -> impl Iterator<Item = (&Decision, &Line)> {
        let lines = self.lines.get(key).into_iter().flatten();
        lines.flat_map(|line| line.decisions.iter().map(move |decision| (decision, line)))
    }

    /// A decision that two files both hold counts once, since one may be a copy of the other.
    pub fn of(&self, key: &str) -> Decisions {
        let is_copy = |decision, line: &Line| {
            self.placed(key).any(|(it, other)| it == decision && other.table < line.table)
        };
        let originals = self.placed(key).filter(|&(decision, line)| !is_copy(decision, line));
        Decisions(originals.map(|(decision, _)| decision.clone()).collect())
    }

    /// Where the decision is written, for messages.
    pub fn place(&self, key: &str, decision: &Decision) -> String {
        let line = self.placed(key).find(|&(it, _)| it == decision).map(|(_, line)| line);
        line.map(|line| self.tables[line.table].place(line.row)).unwrap_or_default()
    }

    fn has_line(&self, key: &str, check: &str, n: Option<usize>) -> bool {
        self.lines.get(key).into_iter().flatten().any(|line| {
            let (table, row) = (&self.tables[line.table], line.row);
            table.cell(row, "check") == Some(check) && Cells { table, row }.whole_number("n") == Ok(n)
        })
    }

    fn check_consistent(&self, key: &str) -> Result<(), Error> {
        for (index, (decision, line)) in self.placed(key).enumerate() {
            if let Some((_, other)) =
                self.placed(key).take(index).find(|(other, _)| decision.contradicts(other))
            {
                let other = self.tables[other.table].place(other.row);
                return Err(self.refuse(line, &format!("it contradicts {other}; keep one of them")));
            }
        }
        Ok(())
    }

    fn try_each(&self, test: impl Fn(&Decision) -> Result<(), String>) -> Result<(), Error> {
        let mut all = self.lines.keys().flat_map(|key| self.placed(key));
        all.try_for_each(|(decision, line)| test(decision).map_err(|problem| self.refuse(line, &problem)))
    }

    /// Finds the lines that no grade of this rubric could take.
    pub fn try_on(&self, rubric: &Grade) -> Result<(), Error> {
        self.try_each(|decision| decision.try_on(rubric))
    }

    /// Finds the lines for a size that the rubric does not mark. Only a blank grade shows which checks go by size.
    pub fn check_sizes(&self, blank: &Grade) -> Result<(), Error> {
        self.try_each(|decision| {
            let Decision::Mark(Mark { check: name, n: Some(n), .. }) = decision else { return Ok(()) };
            let rows = blank.checks.iter().filter(|check| check.name.eq_ignore_ascii_case(name));
            let sizes: Vec<usize> = rows.filter_map(|check| check.n).collect();
            let fits = sizes.is_empty() || sizes.contains(n);
            fits.then_some(())
                .ok_or_else(|| format!("`{name}` grades n = {}, and not {n}", text::list(sizes)))
        })
    }
}
