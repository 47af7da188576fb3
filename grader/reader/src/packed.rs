//! Lines that are exactly `(0,1)(1,3)…`. A long listing is nearly all such lines, so they have a quick parser of their own.

use std::hint::select_unpredictable;

const MAX_PAIRS: usize = 100;

/// Each row's column, from 1, where the text is at least two such pairs and nothing else.
pub(super) fn columns<'a>(text: &str, columns: &'a mut [u8; MAX_PAIRS]) -> Option<&'a [u8]> {
    let (bytes, mut at, mut size) = (text.as_bytes(), 0, 0);
    if !bytes.starts_with(b"(0,") {
        return None;
    }
    // Rows of one digit and of two have a loop each, so that every shift is by a constant.
    while size < 10 && at < bytes.len() {
        columns[size] = pair(bytes, &mut at, [b'(', b'0' + size as u8, b','])?;
        size += 1;
    }
    while at < bytes.len() {
        let row = u8::try_from(size).ok()?;
        *columns.get_mut(size)? = pair(bytes, &mut at, [b'(', b'0' + row / 10, b'0' + row % 10, b','])?;
        size += 1;
    }
    (size >= 2).then_some(&columns[..size])
}

/// The column of the pair at `at`, which must begin with `start`. Moves `at` past it.
#[inline(always)]
fn pair<const LENGTH: usize>(bytes: &[u8], at: &mut usize, start: [u8; LENGTH]) -> Option<u8> {
    let pair = eight_bytes(bytes, *at);
    let due = start.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let digits = (pair >> (8 * LENGTH)) as u32;
    // No processor can predict whether a column has one digit or two, so nothing branches on that.
    let has_two = (digits >> 8) as u8 != b')';
    // One digit is read as two, of which the first is 0.
    let digits = select_unpredictable(has_two, digits, digits << 8 | u32::from(b'0'));
    let [tens, ones, after, _] = (digits ^ u32::from_le_bytes(*b"00)\0")).to_le_bytes();
    let is_whole = (pair ^ due) << (64 - 8 * LENGTH) == 0 && tens < 10 && ones < 10 && after == 0;
    *at += LENGTH + 2 + usize::from(has_two);
    (is_whole && (tens > 0) == has_two).then(|| 10 * tens + ones + 1)
}

/// The bytes from `at` on, the first lowest, and zeros past the end.
fn eight_bytes(bytes: &[u8], at: usize) -> u64 {
    match (bytes.get(at..at + 8), bytes.last_chunk()) {
        (Some(chunk), _) => u64::from_le_bytes(chunk.try_into().expect("it has eight bytes")),
        (None, Some(last)) => u64::from_le_bytes(*last) >> (8 * (at + 8 - bytes.len())),
        (None, None) => 0,
    }
}
