//! Pairs with a letter for the column: `[1, B] [2, D] [3, A] [4, C]`.

use std::io;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use super::{Printed, Redrawn};

static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    let (row, column) = (r"(\d\d?)", "'?([a-z])'?");
    Regex::new(&format!(r"(?i-u)[(\[] *(?:{row}, *{column}|{column}, *{row}) *[)\]]"))
        .expect("a valid pattern")
});

pub(super) fn redraw(printed: &Printed, n: usize) -> io::Result<Option<Redrawn>> {
    let squares = Vec::from_iter(PAIR.captures_iter(&printed.head).take(n).map(|pair| square(&pair)));
    let Some(base) = squares.iter().map(|&(row, _)| row).min().filter(|&base| base <= 1) else {
        return Ok(None);
    };
    if squares.len() < n || squares.iter().any(|&(_, column)| usize::from(column) >= n) {
        return Ok(None);
    }
    let numbered = |pair: &Captures| {
        let (row, column) = square(pair);
        format!("({row}, {})", column + base)
    };
    Ok(Some(Redrawn::without_sign(PAIR.replace_all(&printed.whole()?, numbered).into_owned())))
}

/// The number as it is printed, and the letter from 0.
fn square(pair: &Captures) -> (u8, u8) {
    let (_, [first, second]) = pair.extract();
    let (digits, letter) = if first[0].is_ascii_digit() { (first, second) } else { (second, first) };
    (digits.iter().fold(0, |row, digit| 10 * row + (digit - b'0')), letter[0].to_ascii_lowercase() - b'a')
}
