//! One overrides file, as rows of cells under known headings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::class::sheet::{self, MAX_TITLE_ROWS, Sheet};
use crate::class::stored;
use crate::error::Error;
use crate::text;

pub const FORMAT: u32 = 2;
/// `out_of` and `why` are only there for the reader.
#[rustfmt::skip]
pub const COLUMNS: [&str; 20] = [
    "student", "check", "n", "points", "out_of", "comment", "why", "late", "entry", "cmd", "format",
    "adjust", "total", "due", "hold", "submission", "file", "line", "original", "mended",
];
/// Format 1 has the first so many of those. In such a file the others are the staff's own, and are ignored.
const FORMAT_1_COLUMNS: usize = 11;
const DECISIONS: [&str; 11] =
    ["points", "comment", "late", "entry", "cmd", "adjust", "total", "due", "hold", "submission", "mended"];
/// How alike an unknown heading and a missing one must be for the first to be a typing mistake.
const TYPO_LIKENESS: f64 = 0.88;

/// Shared, since an edit keeps nearly every row.
pub type Row = Arc<[String]>;

pub struct Table {
    pub path: PathBuf,
    /// Every row that holds anything, with its line in the file. Titles and the header are among them.
    pub rows: Vec<(usize, Row)>,
    /// The header's row.
    pub top: usize,
    pub headings: Vec<String>,
    pub format: u32,
}

fn heading(cell: &str) -> String {
    match &*cell.to_lowercase() {
        "score" => "points".to_owned(),
        "comments" => "comment".to_owned(),
        "command" => "cmd".to_owned(),
        other => other.to_owned(),
    }
}

/// The header's row, and its headings.
type Header = (usize, Vec<String>);

fn header(sheet: &Sheet) -> Option<Header> {
    (0..sheet.height().min(MAX_TITLE_ROWS)).find_map(|row| {
        let headings: Vec<String> = sheet.row(row).iter().map(|cell| heading(cell)).collect();
        (headings.len() > 1 && headings.iter().any(|name| name == "student")).then_some((row, headings))
    })
}

impl Table {
    /// One in the newest format, which no file holds yet. Its header is row `top`.
    pub fn new(path: &Path, rows: Vec<Row>, top: usize) -> Self {
        let headings = rows[top].iter().map(|cell| heading(cell)).collect();
        let mut next_line = 1;
        let numbered = |row: Row| {
            let line = next_line;
            next_line += 1 + row.iter().flat_map(|cell| cell.bytes()).filter(|&byte| byte == b'\n').count();
            (line, row)
        };
        Self {
            path: path.to_owned(),
            rows: rows.into_iter().map(numbered).collect(),
            top,
            headings,
            format: FORMAT,
        }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let found = Sheet::open(path, header)?;
        let example = "its first row must name its columns, as in `student,check,points,comment`";
        let unknown = || Error::Usage(format!("{} is not an overrides file; {example}", path.display()));
        let (sheet, (top, headings)) = found.ok_or_else(unknown)?;
        let row = |row| (sheet.line(row), sheet.row(row).into_iter().map(String::from).collect());
        let rows = (0..sheet.height()).map(row).collect();
        let table = Self { path: path.to_owned(), rows, top, headings, format: 1 };
        let is_too_long =
            |&row: &usize| table.rows[row].1.iter().skip(table.headings.len()).any(|cell| !cell.is_empty());
        if let Some(row) = table.body().find(is_too_long) {
            let delimiter = char::from(sheet.delimiter);
            let problem =
                format!("it has more cells than the header; put quotes round one that holds `{delimiter}`");
            return Err(table.refuse(row, &problem));
        }
        table.in_its_stated_format()
    }

    pub fn in_its_stated_format(mut self) -> Result<Self, Error> {
        self.format = self.stated_format()?;
        self.check_headings().map_err(|problem| self.refuse(self.top, &problem))?;
        Ok(self)
    }

    /// The rows under the header, but for any that repeat it.
    pub fn body(&self) -> impl Iterator<Item = usize> {
        (self.top + 1..self.rows.len()).filter(|&row| self.rows[row].1 != self.rows[self.top].1)
    }

    /// The highest that any line states. Where none does, a file with every column of format 2 is a form in it.
    fn stated_format(&self) -> Result<u32, Error> {
        let mut stated = None;
        for (row, cell) in self.body().filter_map(|row| Some((row, self.cell(row, "format")?))) {
            match sheet::number(cell).filter(|number| number.fract() == 0.0).map(|number| number as u32) {
                None => {
                    return Err(
                        self.refuse(row, &format!("format is `{cell}`; write {FORMAT}, or leave it empty"))
                    );
                }
                Some(format) if format > FORMAT => {
                    return Err(stored::too_new(&self.place(row), format, FORMAT));
                }
                format => stated = stated.max(format),
            }
        }
        let is_form = COLUMNS.iter().all(|name| self.headings.iter().any(|heading| heading == name));
        Ok(stated.unwrap_or(if is_form { FORMAT } else { 1 }))
    }

    fn columns(&self) -> &'static [&'static str] {
        if self.format < FORMAT { &COLUMNS[..FORMAT_1_COLUMNS] } else { &COLUMNS }
    }

    fn check_headings(&self) -> Result<(), String> {
        let count = |name: &str| self.headings.iter().filter(|heading| *heading == name).count();
        if let Some(name) = self.columns().iter().find(|name| count(name) > 1) {
            return Err(format!("two columns are called `{name}`; keep one"));
        }
        let decisions = || DECISIONS.into_iter().filter(|name| self.columns().contains(name));
        for heading in self.headings.iter().filter(|heading| !COLUMNS.contains(&heading.as_str())) {
            let alike = |name: &&str| count(name) == 0 && strsim::jaro_winkler(heading, name) > TYPO_LIKENESS;
            if let Some(meant) = decisions().chain(["check"]).find(alike) {
                return Err(format!("there is no column called `{heading}`; did you mean `{meant}`?"));
            }
        }
        match self.ignored().first() {
            _ if decisions().any(|name| count(name) > 0) => Ok(()),
            Some(name) => {
                Err(format!("`{name}` needs format {FORMAT}; add a column `format` that holds {FORMAT}"))
            }
            None => Err(format!("no column holds a decision; add one of {}", text::list(decisions()))),
        }
    }

    /// The columns that would hold decisions, were the file in the newest format.
    pub fn ignored(&self) -> Vec<&'static str> {
        let is_filled = |name: &&str| {
            let column = self.headings.iter().position(|heading| heading == name);
            column.is_some_and(|column| {
                self.body().any(|row| self.rows[row].1.get(column).is_some_and(|it| !it.is_empty()))
            })
        };
        DECISIONS.into_iter().filter(|name| !self.columns().contains(name)).filter(is_filled).collect()
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.headings.iter().position(|heading| heading == name).filter(|_| self.columns().contains(&name))
    }

    /// Nothing, where it is empty.
    pub fn cell(&self, row: usize, name: &str) -> Option<&str> {
        self.rows[row].1.get(self.column(name)?).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// The file and the line, for messages.
    pub fn place(&self, row: usize) -> String {
        format!("{}, line {}", self.path.display(), self.rows[row].0)
    }

    pub fn refuse(&self, row: usize, problem: &str) -> Error {
        Error::Usage(format!("{}: {}", self.place(row), text::one_line(problem)))
    }
}
