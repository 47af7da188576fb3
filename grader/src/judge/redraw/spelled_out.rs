//! Grids in which a word stands for the queen: `- Queen - -`.

use std::io;

use super::{Mark, Printed, Redrawn, lines, solutions};

pub(super) fn redraw(printed: &Printed, n: usize) -> io::Result<Option<Redrawn>> {
    let mark = |(line, text)| Some(Mark { line, value: queen_in(text, n)?.0 });
    let marks = Vec::from_iter(lines(&printed.head).into_iter().enumerate().filter_map(mark));
    if solutions(&marks, n, |columns| Some(columns.to_vec())).0.is_empty() {
        return Ok(None);
    }
    let mut text = Vec::new();
    for line in lines(&printed.whole()?) {
        match queen_in(line, n) {
            Some((_, word)) => text.extend(String::from_utf8_lossy(line).replace(word, "Q").bytes()),
            None => text.extend_from_slice(line),
        }
        text.push(b'\n');
    }
    Ok(Some(Redrawn::without_sign(text)))
}

/// The column of the one word among `n` squares of one sign each, which may follow the row's number; and that word.
fn queen_in(line: &[u8], n: usize) -> Option<(usize, &str)> {
    let words = Vec::from_iter(str::from_utf8(line).ok()?.split_whitespace().take(n + 2));
    let squares = match words.split_first()? {
        (label, rest) if rest.len() == n && label.parse::<usize>().is_ok() => rest,
        _ => Some(&words[..]).filter(|it| it.len() == n)?,
    };
    let mut long = squares.iter().enumerate().filter(|(_, square)| square.len() > 1);
    let (column, word) = long.next().filter(|_| long.next().is_none())?;
    word.bytes().all(|byte| byte.is_ascii_alphabetic()).then_some((column, word))
}
