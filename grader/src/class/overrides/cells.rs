//! Between decisions and the cells of one row.

use std::path::Path;

use super::decision::{Decision, Mark, Remark};
use super::table::Table;
use crate::class::lateness::Late;
use crate::class::sheet;
use crate::finding::Location;
use crate::score::{Adjustment, Points};

pub struct Cells<'a> {
    pub table: &'a Table,
    pub row: usize,
}

impl Cells<'_> {
    /// The error names the cause and the fix.
    pub fn decisions(&self) -> Result<Vec<Decision>, String> {
        let points = |cell: &str| Points::try_from(sheet::number(cell)?).ok();
        let earned = self.read("points", "write the points earned, such as 4 or 2.5", points)?;
        let (n, mut comment) = (self.whole_number("n")?, self.text("comment"));
        let mark = match self.text("check") {
            None if earned.is_some() => {
                return Err("points need a check; name it in the `check` column".to_owned());
            }
            Some(check) if earned.is_some() || comment.is_some() => {
                Some(Mark { check, n, points: earned, comment: comment.take() })
            }
            _ => None,
        };
        let due = self.text("due").map(|due| {
            crate::class::lateness::Deadline::from_cell(&due).map_err(|fix| format!("due is `{due}`; {fix}"))
        });
        let folder = self.table.path.parent().unwrap_or(Path::new(""));
        let decisions = [
            mark.map(Decision::Mark),
            self.remark(comment)?.map(Decision::Remark),
            self.read("late", "write yes, no, or a time such as `2 days`", late)?.map(Decision::Late),
            due.transpose()?.map(Decision::Due),
            self.read("total", "write the whole score, such as 80", points)?.map(Decision::Total),
            self.read("hold", "write yes or no", yes_or_no)?.filter(|&hold| hold).map(|_| Decision::Hold),
            self.text("entry").map(Decision::Entry),
            self.text("cmd").map(Decision::Command),
            self.text("submission").map(|path| Decision::Submission(folder.join(path))),
        ];
        Ok(decisions.into_iter().flatten().collect())
    }

    fn remark(&self, comment: Option<String>) -> Result<Option<Remark>, String> {
        let adjust =
            self.read("adjust", "write the points to add or take away, such as 2 or -1.5", adjustment)?;
        let (original, mended) = (self.code("original"), self.code("mended"));
        if comment.is_none() && adjust.is_none() && mended.is_none() {
            return Ok(None);
        }
        let at = match (self.text("file"), self.whole_number("line")?) {
            (Some(file), Some(line @ 1..)) => Some(Location { file, line }),
            (None, None) if mended.is_none() => None,
            _ => {
                return Err(
                    "say which line it is about, with both `file` and `line`, counted from 1".to_owned()
                );
            }
        };
        Ok(Some(Remark { comment, adjust, at, original, mended }))
    }

    fn read<T>(
        &self,
        name: &str,
        rule: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let read = |cell| parse(cell).ok_or_else(|| format!("{name} is `{cell}`; {rule}"));
        self.table.cell(self.row, name).map(read).transpose()
    }

    pub fn whole_number(&self, name: &str) -> Result<Option<usize>, String> {
        let whole = |cell: &str| sheet::number(cell).filter(|it| it.fract() == 0.0).map(|it| it as usize);
        self.read(name, "write a whole number, or leave it empty", whole)
    }

    /// Without the apostrophe that keeps a spreadsheet from taking it for a formula.
    fn text(&self, name: &str) -> Option<String> {
        let cell = self.table.cell(self.row, name)?;
        let bare = cell
            .strip_prefix('\'')
            .filter(|rest| rest.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']));
        Some(bare.unwrap_or(cell).replace("\r\n", "\n"))
    }

    /// A line of source. As a JSON string it keeps its indentation, which a bare cell loses.
    fn code(&self, name: &str) -> Option<String> {
        self.text(name).map(|cell| serde_json::from_str(&cell).unwrap_or(cell))
    }
}

impl Decision {
    /// The decisions in one row, given as cells by the names of their columns.
    pub fn read(cells: impl IntoIterator<Item = (String, String)>) -> Result<Vec<Self>, String> {
        let (headings, row): (Vec<_>, Vec<_>) =
            cells.into_iter().map(|(name, cell)| (name, cell.trim().to_owned())).unzip();
        Cells { table: &Table::new(Path::new(""), vec![headings.into(), row.into()], 0), row: 1 }.decisions()
    }

    /// The cells that hold it, by the names of their columns.
    pub fn cells(&self) -> Vec<(&'static str, String)> {
        fn cell(value: &Option<impl ToString>) -> Option<String> {
            value.as_ref().map(ToString::to_string)
        }
        let cells = match self {
            Self::Mark(Mark { check, n, points, comment }) => {
                vec![
                    ("check", Some(check.clone())),
                    ("n", cell(n)),
                    ("points", cell(points)),
                    ("comment", cell(comment)),
                ]
            }
            Self::Remark(Remark { comment, adjust, at, original, mended }) => vec![
                ("comment", cell(comment)),
                ("adjust", cell(&adjust.map(f64::from))),
                ("file", at.as_ref().map(|at| at.file.clone())),
                ("line", at.as_ref().map(|at| at.line.to_string())),
                ("original", original.as_deref().map(quote_code)),
                ("mended", mended.as_deref().map(quote_code)),
            ],
            Self::Late(late) => vec![("late", Some(late.to_string()))],
            Self::Due(due) => vec![("due", Some(due.to_string()))],
            Self::Total(total) => vec![("total", Some(total.to_string()))],
            Self::Hold => vec![("hold", Some("yes".to_owned()))],
            Self::Entry(entry) => vec![("entry", Some(entry.clone()))],
            Self::Command(command) => vec![("cmd", Some(command.clone()))],
            Self::Submission(path) => {
                vec![("submission", std::path::absolute(path).ok().map(|it| it.display().to_string()))]
            }
        };
        cells.into_iter().filter_map(|(column, cell)| Some((column, cell?))).collect()
    }
}

/// A JSON string in which nothing looks like a formula, since a sheet would put a space into `;++i`.
fn quote_code(line: &str) -> String {
    let json = serde_json::to_string(line).expect("it is text");
    "=+-@".chars().fold(json, |json, sign| json.replace(&format!(";{sign}"), &format!("\\u003b{sign}")))
}

fn yes_or_no(cell: &str) -> Option<bool> {
    match &*cell.to_lowercase() {
        "yes" | "y" | "true" | "1" => Some(true),
        "no" | "n" | "false" | "0" => Some(false),
        _ => None,
    }
}

fn late(cell: &str) -> Option<Late> {
    let days = || {
        let cell = cell.to_lowercase();
        ["days", "day", "d"].iter().find_map(|unit| cell.strip_suffix(unit))?.trim().parse().ok()
    };
    yes_or_no(cell).map(|late| if late { Late::Yes } else { Late::No }).or_else(|| days().map(Late::Days))
}

fn adjustment(cell: &str) -> Option<Adjustment> {
    let cell = cell.trim_start_matches('\'');
    let points = match cell.strip_prefix(['-', '−', '–']) {
        Some(size) => -sheet::number(size)?,
        None => sheet::number(cell)?,
    };
    Adjustment::try_from(points).ok()
}
