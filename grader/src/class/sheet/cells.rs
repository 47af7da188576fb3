//! What a cell's text means to a spreadsheet program: a number, or a formula that must not run.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

/// The start of a cell that a spreadsheet program would compute.
static FORMULA: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"^[ "]*[=+@-]"#).expect("the pattern is valid"));
/// A program that splits at semicolons ignores our quotes, and so starts a cell at each of these.
static INNER_FORMULA: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"([;\r\n])("*[=+@-])"#).expect("the pattern is valid"));

/// A number with a decimal point or comma. `1,000` and `1.000` could be either of two, so they are none.
pub fn number(cell: &str) -> Option<f64> {
    let cell: String = cell.trim_start_matches(['\'', '+']).chars().filter(|c| !c.is_whitespace()).collect();
    if cell.contains("E+") || cell.contains("E-") {
        return cell.replace(',', ".").parse().ok().filter(|&number| number >= 0.0);
    }
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((&cell, ""));
    let groups: Vec<&str> = whole.split(['.', ',']).collect();
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let same_mark = cell[whole.len()..].chars().next().is_some_and(|mark| whole.contains(mark));
    let ambiguous =
        fraction.len() == 3 && groups.len() == 1 && (1..=3).contains(&whole.len()) && whole != "0";
    let sound = groups.iter().all(|group| digits(group)) && groups[1..].iter().all(|group| group.len() == 3);
    (sound && digits(fraction) && !same_mark && !ambiguous)
        .then(|| format!("{}.{fraction}", groups.concat()).parse().ok())?
}

/// A CSV file in which no cell can be taken for a formula, even by a program that splits at semicolons.
pub fn write(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> Vec<u8> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for row in rows {
        for cell in row {
            csv.write_field(defuse(cell.as_ref()).as_bytes()).expect("writing to memory cannot fail");
        }
        csv.write_record(None::<&[u8]>).expect("the rows are of one length");
    }
    csv.into_inner().expect("writing to memory cannot fail")
}

/// Puts `'` before a leading formula sign, and a space before one that follows `;` or a line break.
pub fn defuse(cell: &str) -> Cow<'_, str> {
    if cell.is_empty() || !cell.contains(['=', '+', '@', '-', '\t']) {
        return cell.into();
    }
    let cell = cell.replace('\t', " ");
    let is_negative_number = cell.strip_prefix('-').and_then(number).is_some();
    let mark = if FORMULA.is_match(&cell) && !is_negative_number { "'" } else { "" };
    format!("{mark}{}", INNER_FORMULA.replace_all(&cell, "$1 $2")).into()
}

/// A cell without what [`write`] may have added or changed, for comparing.
pub fn bare(cell: &str) -> String {
    let cell = cell.replace('\t', " ");
    cell.split_inclusive([';', '\r', '\n']).map(|part| part.trim_start_matches(['\'', ' '])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_either_convention_unless_they_could_be_both() {
        for (cell, value) in [
            ("2,5", 2.5),
            ("100.00", 100.0),
            ("1.000,50", 1000.5),
            ("1 000", 1000.0),
            (".5", 0.5),
            ("1,25E+01", 12.5),
        ] {
            assert_eq!(number(cell), Some(value), "{cell}");
        }
        for cell in ["1,000", "1.000", "1,2,3", "1.000.000", "", ".", "EX", "-1", "1e3", "50%"] {
            assert_eq!(number(cell), None, "{cell}");
        }
    }

    #[test]
    fn only_a_cell_that_would_be_computed_is_changed() {
        for (cell, written) in [
            ("No answer; --entry names the file.", "No answer; --entry names the file."),
            ("-2.5", "-2.5"),
            ("-2+3", "'-2+3"),
            ("=1+1", "'=1+1"),
            ("a;=1+1;\"@b\n-c", "a; =1+1; \"@b\n -c"),
        ] {
            assert_eq!(defuse(cell), written);
            assert_eq!(bare(written), bare(cell));
        }
    }
}
