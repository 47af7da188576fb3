//! The whole numbers in a line, and what stands between them.

use std::ops::Range;

/// How `-1`, the usual mark of an empty row, is stored.
pub(super) const EMPTY: u32 = u32::MAX;

pub(super) struct Number {
    pub value: u32,
    pub span: Range<usize>,
}

pub(super) fn find(text: &str) -> Vec<Number> {
    let bytes = text.as_bytes();
    let mut numbers = Vec::new();
    let (mut at, mut is_in_list) = (0, false);
    while let Some(offset) = bytes[at..].iter().position(u8::is_ascii_digit) {
        let start = at + offset;
        let last_bracket = bytes[at..start].iter().rfind(|byte| matches!(byte, b'[' | b']'));
        is_in_list = last_bracket.map_or(is_in_list, |&bracket| bracket == b'[');
        at = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let whole = start..at;
        // NumPy prints a list of floats as `[1. 3. 0. 2.]`, and Python as `[1.0, 3.0]`.
        let zeros = match bytes[at..] {
            [b'.', b' ' | b',' | b']', ..] => 1,
            [b'.', b'0', b',' | b']', ..] => 2,
            _ => 0,
        };
        let is_listed_float = zeros > 0 && is_in_list;
        if is_listed_float {
            at += zeros;
        } else if matches!(bytes[at..], [b'.', b'0'..=b'9', ..]) {
            at += 1 + bytes[at + 1..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        }
        // A fraction, like a huge number, is no square of any board.
        let value = text[if is_listed_float { whole } else { start..at }].parse().unwrap_or(EMPTY - 1);
        let is_negative =
            matches!(bytes[..start], [b'-'] | [.., b' ' | b'\t' | b',' | b'(' | b'[' | b'{', b'-']);
        numbers.push(match value {
            1 if is_negative => Number { value: EMPTY, span: start - 1..at },
            _ => Number { value, span: start..at },
        });
    }
    numbers
}

/// Whether two texts are the same but for spaces, which vary as numbers are aligned.
pub(super) fn alike(a: &str, b: &str) -> bool {
    let solid = |byte: &u8| !byte.is_ascii_whitespace();
    a.bytes().filter(solid).eq(b.bytes().filter(solid))
}

/// Whether the values run 0, 1, 2… or 1, 2, 3….
pub(super) fn counts_up(values: impl IntoIterator<Item = u32>) -> bool {
    let mut values = values.into_iter();
    values.next().is_some_and(|first| first <= 1 && values.zip(first + 1..).all(|(value, due)| value == due))
}

/// Whether the values are 0 to n − 1, or 1 to n, in some order.
pub(super) fn is_permutation(values: &[u32]) -> bool {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    counts_up(sorted)
}
