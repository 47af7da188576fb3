//! Spreadsheets, as delimited text or `.xlsx`. Cells can be filled with all else in the file left as it was.

mod cells;
mod delimited;
mod workbook;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use crate::error::Error;
pub use cells::{bare, defuse, number, write};
use delimited::Delimited;
use workbook::{Workbook, Worksheet};

const MAX_BYTES: u64 = 16 << 20;
const DELIMITERS: [u8; 4] = *b"\t;,|";
/// How far down, among rows that hold anything, a header may be.
pub const MAX_TITLE_ROWS: usize = 20;

/// A table without its empty rows.
pub struct Sheet {
    /// A comma, for a workbook.
    pub delimiter: u8,
    format: Format,
}

enum Format {
    Delimited(Delimited),
    Xlsx(Workbook, Worksheet),
}

/// The new contents of a cell.
pub enum Value {
    /// Written with a decimal point, or with a comma where the sheet is text and `comma` is set.
    Number {
        value: f64,
        comma: bool,
    },
    Text(String),
}

/// New contents by row and column.
pub type Edits = BTreeMap<(usize, usize), Value>;

/// A sheet with what was recognised in it; nothing, where no reading of the file was recognised.
type Found<T> = Option<(Sheet, T)>;

impl Sheet {
    /// Tries each delimiter, or each of a workbook's sheets, until `recognise` finds what it is looking for.
    pub fn open<T>(path: &Path, recognise: impl Fn(&Self) -> Option<T>) -> Result<Found<T>, Error> {
        let refuse = |cause: String| Error::Usage(format!("cannot read {}: {cause}", path.display()));
        let file = File::open(path).map_err(|cause| refuse(cause.to_string()))?;
        Self::read(file, recognise).map_err(refuse)
    }

    pub fn read<T>(file: impl Read, recognise: impl Fn(&Self) -> Option<T>) -> Result<Found<T>, String> {
        let mut bytes = Vec::new();
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|cause| cause.to_string())?;
        match bytes[..] {
            _ if bytes.len() as u64 > MAX_BYTES => {
                Err(format!("it is larger than {} MB; export fewer columns", MAX_BYTES >> 20))
            }
            [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                Err("it is an old Excel file, or needs a password; save it as CSV or as .xlsx".to_owned())
            }
            [b'P', b'K', 3, 4, ..] => Self::read_workbook(bytes, recognise).map_err(|cause| {
                format!("it is no sound .xlsx workbook ({cause}); save it as CSV or as .xlsx")
            }),
            _ => Self::read_delimited(&bytes, recognise),
        }
    }

    fn read_delimited<T>(bytes: &[u8], recognise: impl Fn(&Self) -> Option<T>) -> Result<Found<T>, String> {
        for delimiter in DELIMITERS {
            let (table, unclosed) = Delimited::parse(bytes, delimiter);
            let sheet = Self { delimiter, format: Format::Delimited(table) };
            match (recognise(&sheet), unclosed) {
                (Some(_), Some(line)) => {
                    return Err(format!("the quotation mark on line {line} is never closed"));
                }
                (Some(found), None) => return Ok(Some((sheet, found))),
                (None, _) => {}
            }
        }
        Ok(None)
    }

    fn read_workbook<T>(
        bytes: Vec<u8>,
        recognise: impl Fn(&Self) -> Option<T>,
    ) -> Result<Found<T>, workbook::Fault> {
        let workbook = Workbook::parse(bytes)?;
        for worksheet in workbook.worksheets() {
            let sheet = Self { delimiter: b',', format: Format::Xlsx(workbook.clone(), worksheet?) };
            if let Some(found) = recognise(&sheet) {
                return Ok(Some((sheet, found)));
            }
        }
        Ok(None)
    }

    pub fn height(&self) -> usize {
        match &self.format {
            Format::Delimited(table) => table.rows.len(),
            Format::Xlsx(_, table) => table.rows.len(),
        }
    }

    /// The row's line in the file, from 1.
    pub fn line(&self, row: usize) -> usize {
        match &self.format {
            Format::Delimited(table) => table.rows[row].line,
            Format::Xlsx(_, table) => table.rows[row].number,
        }
    }

    /// Without its quotes and padding; empty where there is none.
    pub fn cell(&self, row: usize, column: usize) -> Cow<'_, str> {
        match &self.format {
            Format::Delimited(table) => table.cell(row, column),
            Format::Xlsx(_, table) => table.cell(row, column).map_or("", |cell| cell.value.trim()).into(),
        }
    }

    pub fn row(&self, row: usize) -> Vec<Cow<'_, str>> {
        let width = match &self.format {
            Format::Delimited(table) => table.rows[row].cells.len(),
            Format::Xlsx(_, table) => table.rows[row].width(),
        };
        (0..width).map(|column| self.cell(row, column)).collect()
    }

    /// Whether a workbook computes the cell. Such a cell must not be edited.
    pub fn is_formula(&self, row: usize, column: usize) -> bool {
        matches!(&self.format, Format::Xlsx(_, table) if table.cell(row, column).is_some_and(|cell| cell.is_formula))
    }

    /// The file, with these cells changed.
    pub fn with_edits(&self, edits: &Edits) -> Result<Vec<u8>, Error> {
        match &self.format {
            Format::Delimited(table) => Ok(table.with_edits(edits)),
            Format::Xlsx(workbook, table) => workbook
                .with_edits(table, edits)
                .map_err(|cause| Error::Usage(format!("cannot copy the workbook ({cause}); save it as CSV"))),
        }
    }
}

/// `text` with each range replaced. The ranges are in order, and do not overlap.
fn splice(text: &str, replacements: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut spliced, mut copied) = (String::new(), 0);
    for (range, replacement) in replacements {
        spliced.extend([&text[copied..range.start], &replacement]);
        copied = range.end;
    }
    spliced + &text[copied..]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn cells_are_read_as_the_csv_crate_wrote_them_and_only_the_filled_ones_change(
            rows in prop::collection::vec(prop::collection::vec("[a-bé][a,;\" \r\n]{0,4}[a-b\"]", 3), 1..5),
            comment in "a[a,;\" ]{0,4}a",
        ) {
            let with_commas = |bytes: &[u8]| Sheet::read(bytes, |sheet| (sheet.delimiter == b',').then_some(())).unwrap().unwrap().0;
            let edits = Edits::from([
                ((0, 1), Value::Number { value: 7.5, comma: true }),
                ((0, 4), Value::Number { value: 2.0, comma: false }),
                ((0, 5), Value::Text(comment.clone())),
            ]);
            let filled = with_commas(&with_commas(&write(rows.clone())).with_edits(&edits).unwrap());
            let mut expected = rows;
            expected[0][1] = "7,5".to_owned();
            expected[0].extend([String::new(), "2".to_owned(), comment]);
            prop_assert_eq!((0..filled.height()).map(|row| filled.row(row)).collect::<Vec<_>>(), expected);
        }
    }
}
