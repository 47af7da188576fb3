//! Vectors printed with `%2d`, in which a column of two digits runs into the one before it: ` 0 2 4 6 810 1 3 5 7 9`.

use regex::bytes::{Captures, Regex};

use super::is_solution;

const SIZES: std::ops::RangeInclusive<usize> = 10..=19;

pub(super) fn is_in(text: &[u8], n: usize) -> bool {
    let is_run_together = |vector: &[u8]| vector.chunks(2).skip(1).any(|cell| cell[0] != b' ');
    let makes_a_solution = |vector: &[u8]| {
        let columns = columns(vector);
        let base = usize::from(!columns.contains(&0));
        is_solution(&Vec::from_iter(columns.iter().map(|column| column - base)))
    };
    SIZES.contains(&n)
        && pattern(n)
            .find_iter(text)
            .any(|it| is_run_together(it.as_bytes()) && makes_a_solution(it.as_bytes()))
}

pub(super) fn spaced(text: &[u8], n: usize) -> Vec<u8> {
    let spaced =
        |found: &Captures| String::from_iter(columns(&found[0]).iter().map(|column| format!(" {column}")));
    pattern(n).replace_all(text, spaced).into_owned()
}

fn pattern(n: usize) -> Regex {
    Regex::new(&format!(r"(?-u)(?:[ 1]\d){{{n}}}\b")).expect("a valid pattern")
}

fn columns(vector: &[u8]) -> Vec<usize> {
    vector.chunks(2).map(|cell| 10 * usize::from(cell[0] == b'1') + usize::from(cell[1] - b'0')).collect()
}
