//! Changing the one overrides file that `grader review` writes. The staff's other files are only ever read.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::table::{COLUMNS, Table};
use super::{Decision, Line, Overrides, read_lines};
use crate::class::folder;
use crate::class::roll::Roll;
use crate::error::Error;

/// Decisions by student's key.
pub type Ledger = BTreeMap<String, Vec<Decision>>;

/// What goes out of the review file, and what comes into it, for one student.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub key: String,
    pub removed: Vec<Decision>,
    pub added: Vec<Decision>,
}

impl Change {
    /// Nothing, where the two hold the same decisions.
    pub fn between(key: &str, before: &[Decision], after: &[Decision]) -> Option<Self> {
        let (removed, added) = (without(before, after), without(after, before));
        (!removed.is_empty() || !added.is_empty()).then(|| Self { key: key.to_owned(), removed, added })
    }

    pub fn reversed(&self) -> Self {
        Self { key: self.key.clone(), removed: self.added.clone(), added: self.removed.clone() }
    }

    pub fn apply(&self, decisions: &mut Vec<Decision>) {
        *decisions = [without(decisions, &self.removed), self.added.clone()].concat();
    }
}

/// Takes one copy out for each of `unwanted`, since the same deduction may be made twice.
fn without(decisions: &[Decision], unwanted: &[Decision]) -> Vec<Decision> {
    let mut left = decisions.to_vec();
    for decision in unwanted {
        left.iter().position(|it| it == decision).map(|index| left.remove(index));
    }
    left
}

impl Overrides {
    fn is_editable(&self, line: &Line) -> bool {
        Some(line.table) == self.review_table
    }

    /// A student's decisions in the review file.
    pub fn editable(&self, key: &str) -> Vec<Decision> {
        self.placed(key).filter(|(_, line)| self.is_editable(line)).map(|(it, _)| it.clone()).collect()
    }

    /// A student's decisions in the other files.
    pub fn fixed(&self, key: &str) -> impl Iterator<Item = &Decision> {
        self.placed(key).filter(|(_, line)| !self.is_editable(line)).map(|(decision, _)| decision)
    }

    pub fn ledger(&self) -> Ledger {
        self.lines.keys().map(|key| (key.clone(), self.editable(key))).collect()
    }

    /// Every decision, with its student's key and whether it is in the review file.
    pub fn everything(&self) -> impl Iterator<Item = (&str, &Decision, bool)> {
        let lines = self.lines.iter().flat_map(|(key, lines)| lines.iter().map(move |line| (key, line)));
        lines.flat_map(|(key, line)| {
            line.decisions.iter().map(|it| (key.as_str(), it, self.is_editable(line)))
        })
    }

    /// The review file's new contents, and the overrides as they will read once those are saved.
    /// Columns and rows that somebody added by hand stay.
    pub fn edited(&self, changes: &[Change], root: &Path, roll: &mut Roll) -> Result<(Vec<u8>, Self), Error> {
        let path = root.join(folder::REVIEW_OVERRIDES);
        let empty = Table::new(&path, vec![COLUMNS.map(String::from).into()], 0);
        let mut draft = Draft::new(self.review_table.map_or(&empty, |table| &self.tables[table]));
        for change in changes {
            let mut unwanted = change.removed.clone();
            for line in
                self.lines.get(&change.key).into_iter().flatten().filter(|line| self.is_editable(line))
            {
                let kept = without(&line.decisions, &unwanted);
                if kept.len() < line.decisions.len() {
                    unwanted = without(&unwanted, &line.decisions);
                    draft.replace(line.row, &kept);
                }
            }
            let name = roll.lasting_name(roll.find(&change.key).map_err(Error::Usage)?);
            change.added.iter().for_each(|decision| draft.append(name, decision));
        }
        let written = draft.write()?;
        // Only the rows that changed are read again, so that a save stays quick in a class of thousands.
        let carry = |line: &Line| {
            let row = if self.is_editable(line) { written.moved[line.row]? } else { line.row };
            Some(Line { row, ..line.clone() })
        };
        let lines =
            self.lines.iter().map(|(key, lines)| (key.clone(), lines.iter().filter_map(carry).collect()));
        let number = self.review_table.unwrap_or(self.tables.len());
        let mut edited =
            Self { tables: self.tables.clone(), review_table: Some(number), lines: lines.collect() };
        let changed = read_lines(&written.table, number, written.changed.into_iter())?;
        match edited.tables.get_mut(number) {
            Some(table) => *table = Arc::new(written.table),
            None => edited.tables.push(Arc::new(written.table)),
        }
        edited.add_lines(changed, roll)?;
        Ok((written.contents, edited))
    }
}
