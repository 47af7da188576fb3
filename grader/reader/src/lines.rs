//! Output as clean lines of text.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Regex, bytes};

/// A longer line is read in parts, so that memory stays bounded.
const MAX_LINE_BYTES: usize = 1 << 20;
const BACKSPACE: char = '\x08';

pub(super) struct Line {
    /// Lines are counted from 1.
    pub number: u32,
    pub text: String,
}

/// Calls `visit` with each line, free of colour codes and of trailing space.
pub(super) fn each(mut output: impl BufRead, mut visit: impl FnMut(u32, &str)) -> io::Result<()> {
    let mut block = Vec::new();
    let mut number = 1;
    // Decoding and cleaning many lines at once is several times quicker than one by one.
    loop {
        output.by_ref().take((MAX_LINE_BYTES - block.len()) as u64).read_to_end(&mut block)?;
        let end = match block.len() {
            0 => return Ok(()),
            MAX_LINE_BYTES => match memchr::memrchr(b'\n', &block) {
                Some(at) => super::wrapped::before_open_list(&block[..=at]),
                None => end_of_last_list(&block),
            },
            rest => rest,
        };
        let text =
            str::from_utf8(&block[..end]).map_or_else(|_| String::from_utf8_lossy(&block[..end]), Cow::from);
        let text = without_backspaces(&text);
        let text = without_escapes(&text);
        let text = without_numpy_types(&text);
        let text = super::wrapped::join_lists(&text);
        let has_returns = memchr::memchr(b'\r', text.as_bytes()).is_some();
        for line in whole_lines(&text) {
            if has_returns {
                line.trim_end().split('\r').for_each(|part| visit(number, part.trim_end()));
            } else {
                visit(number, line.trim_end());
            }
            number += u32::from(line.ends_with('\n'));
        }
        block.drain(..end);
    }
}

/// Splits as `split_inclusive('\n')` does, but with vector instructions.
fn whole_lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let line;
        (line, text) = text.split_at(memchr::memchr(b'\n', text.as_bytes()).map_or(text.len(), |at| at + 1));
        (!line.is_empty()).then_some(line)
    })
}

/// Where to cut a line that is too long, so that no board is cut in two.
fn end_of_last_list(bytes: &[u8]) -> usize {
    let near_end = bytes.len() / 2;
    let after =
        |mark: &[u8]| memchr::memmem::rfind(&bytes[near_end..], mark).map(|at| near_end + at + mark.len());
    // Where nothing parts one board's pairs from the next's, each board starts as the first does: with `(0,`.
    static FIRST_PAIR: LazyLock<bytes::Regex> =
        LazyLock::new(|| bytes::Regex::new(r"(?-u)[(\[{] *[01] *,").expect("a valid pattern"));
    let before_last_board = || {
        let opening = FIRST_PAIR.find(bytes)?.as_bytes();
        after(opening).map(|end| end - opening.len())
    };
    [&b"]]"[..], b")]"]
        .into_iter()
        .find_map(after)
        .or_else(before_last_board)
        .or_else(|| [b"]", b"}", b")", b" ", b",", b"\t"].into_iter().find_map(|mark| after(mark)))
        .unwrap_or(bytes.len())
}

/// The text as a terminal shows it, where a backspace moves back and what follows is written over what was there.
fn without_backspaces(text: &str) -> Cow<'_, str> {
    if memchr::memchr(BACKSPACE as u8, text.as_bytes()).is_none() {
        return text.into();
    }
    let (mut shown, mut line_start, mut cursor) = (Vec::new(), 0, 0_usize);
    for c in text.chars() {
        match c {
            BACKSPACE => cursor = cursor.saturating_sub(1).max(line_start),
            '\n' | '\r' => {
                shown.push(c);
                (line_start, cursor) = (shown.len(), shown.len());
            }
            _ => {
                shown.splice(cursor..shown.len().min(cursor + 1), [c]);
                cursor += 1;
            }
        }
    }
    String::from_iter(shown).into()
}

/// Removes terminal escapes, byte order marks, and the selectors that choose how a sign such as ♛ is drawn.
fn without_escapes(text: &str) -> Cow<'_, str> {
    if memchr::memchr2(0x1b, 0xef, text.as_bytes()).is_none() {
        return text.into();
    }
    let mut clean = String::with_capacity(text.len());
    // Lines are stripped one by one, so that an escape that is never closed cannot swallow the rest.
    for line in whole_lines(text) {
        if line.contains('\x1b') {
            let content = line.trim_end_matches('\n');
            clean.extend(anstream::adapter::strip_str(content).chain([&line[content.len()..]]));
        } else {
            clean.push_str(line);
        }
    }
    if memchr::memchr(0xef, clean.as_bytes()).is_some() {
        clean.retain(|c| !matches!(c, '\u{feff}' | '\u{fe0e}' | '\u{fe0f}'));
    }
    clean.into()
}

/// NumPy writes a list of its integers as `[np.int64(1), np.int64(3)]`.
fn without_numpy_types(text: &str) -> Cow<'_, str> {
    static WRAPPED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"np\.u?int[0-9]+\((-?[0-9]+)\)").expect("a valid pattern"));
    memchr::memmem::find(text.as_bytes(), b"np.").map_or(text.into(), |_| WRAPPED.replace_all(text, "$1"))
}

/// The whole output as the reader sees it, with its line numbers kept.
pub(super) fn clean_text(output: impl BufRead) -> io::Result<String> {
    let (mut text, mut current) = (String::new(), 0);
    each(output, |number, line| {
        if current > 0 {
            text.push(if number > current { '\n' } else { ' ' });
        }
        text.push_str(line);
        current = number;
    })?;
    Ok(text + "\n")
}

/// The lines with these numbers, as the reader saw them.
pub fn excerpt(output: impl BufRead, numbers: Range<u32>) -> io::Result<String> {
    let mut text = String::new();
    each(output, |number, line| {
        if numbers.contains(&number) {
            text.extend(line.chars().take(1000).chain(['\n']));
        }
    })?;
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_list_is_joined_wherever_a_block_ends() {
        let (list, lists) = ("  [\n    0, 0, 1, 0,\n    0, 0, 0\n  ],\n", MAX_LINE_BYTES / 10);
        let mut joined = 0;
        each(list.repeat(lists).as_bytes(), |_, text| {
            joined += usize::from(text.contains("[ 0, 0, 1, 0, 0,"))
        })
        .unwrap();
        assert_eq!(joined, lists);
    }

    #[test]
    fn lines_keep_their_text_and_number_across_blocks() {
        let long = "[1, 2] ".repeat(MAX_LINE_BYTES / 3);
        let short = (0..MAX_LINE_BYTES / 8).map(|index| format!("\x1b[1m♛{index} \r\n")).collect::<String>();
        let mut lines = vec![String::new(); MAX_LINE_BYTES / 8 + 3];
        each(format!("{short}{long}\n\nlast").as_bytes(), |number, text| {
            lines[number as usize - 1].extend(text.split(' '));
        })
        .unwrap();
        let expected = (0..MAX_LINE_BYTES / 8).map(|index| format!("♛{index}"));
        assert!(lines.into_iter().eq(expected.chain([long.replace(' ', ""), String::new(), "last".into()])));
    }
}
