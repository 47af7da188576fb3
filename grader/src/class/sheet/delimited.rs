//! CSV and its kin. Each cell's place in the text is kept, so that it can be replaced alone.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{Edits, Value, cells, splice};
use crate::text;

pub struct Delimited {
    text: String,
    encoding: &'static Encoding,
    bom: Vec<u8>,
    delimiter: char,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub line: usize,
    pub cells: Vec<Range<usize>>,
}

impl Delimited {
    /// Also returns the line of a quotation that runs to the end of the file.
    pub fn parse(bytes: &[u8], delimiter: u8) -> (Self, Option<usize>) {
        let (encoding, bom) = text::encoding_of(bytes);
        let text = encoding.decode_without_bom_handling(&bytes[bom..]).0.into_owned();
        let (rows, unclosed) = split(&text, delimiter);
        (Self { text, encoding, bom: bytes[..bom].to_vec(), delimiter: delimiter.into(), rows }, unclosed)
    }

    pub fn cell(&self, row: usize, column: usize) -> Cow<'_, str> {
        let cell = self.rows.get(row).and_then(|row| row.cells.get(column));
        cell.map_or("".into(), |cell| unquote(&self.text[cell.clone()]))
    }

    pub fn with_edits(&self, edits: &Edits) -> Vec<u8> {
        let mut replacements = Vec::new();
        let mut previous = None;
        for (&(row, column), value) in edits {
            let cells = &self.rows[row].cells;
            let end = cells.last().map_or(0, |last| last.end);
            let place = cells.get(column).cloned().unwrap_or(end..end);
            // A short row is padded up to the cell, from its end or from the cell last added to it.
            let added = previous.filter(|&(other, _)| other == row).map_or(0, |(_, column)| column + 1);
            let padding = (cells.len().max(added)..=column).map(|_| self.delimiter);
            let was_quoted = self.text[place.clone()].starts_with('"');
            replacements.push((place, padding.chain(self.render(value, was_quoted).chars()).collect()));
            previous = Some((row, column));
        }
        self.encode(&splice(&self.text, replacements))
    }

    fn render(&self, value: &Value, was_quoted: bool) -> String {
        let text = match value {
            Value::Number { value, comma } => value.to_string().replace('.', if *comma { "," } else { "." }),
            Value::Text(text) => cells::defuse(text).into_owned(),
        };
        if was_quoted || text.contains([self.delimiter, '"', '\r', '\n']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.bom.clone();
        match self.encoding {
            utf if utf == UTF_16LE => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            utf if utf == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            other => bytes.extend_from_slice(&other.encode(text).0),
        }
        bytes
    }
}

/// The rows that hold anything, and the line of a quotation that is never closed.
fn split(text: &str, delimiter: u8) -> (Vec<Row>, Option<usize>) {
    let bytes = text.as_bytes();
    let (mut rows, mut row) = (Vec::new(), Row { line: 1, cells: Vec::new() });
    let (mut line, mut start, mut quoted, mut inside) = (1, 0, false, false);
    let mut blank = true;
    for (index, &byte) in bytes.iter().chain(b"\n").enumerate() {
        let ends_line = matches!(byte, b'\n' | b'\r');
        line += usize::from(byte == b'\n' || byte == b'\r' && bytes.get(index + 1) != Some(&b'\n'));
        if byte == b'"' && (quoted || blank) {
            (quoted, inside) = (true, !inside);
        } else if !inside && (ends_line || byte == delimiter) {
            row.cells.push(start..index);
            (start, quoted, blank) = (index + 1, false, true);
            if ends_line {
                let done = std::mem::replace(&mut row, Row { line, cells: Vec::new() });
                let holds_anything = done.cells.iter().any(|cell| !unquote(&text[cell.clone()]).is_empty());
                rows.extend(holds_anything.then_some(done));
            }
        } else {
            blank &= byte == b' ';
        }
    }
    (rows, inside.then_some(row.line))
}

fn unquote(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim();
    match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map(str::trim) {
        Some(inner) if inner.contains('"') => inner.replace("\"\"", "\"").into(),
        Some(inner) => inner.into(),
        None => cell.into(),
    }
}
