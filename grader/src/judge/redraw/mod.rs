//! Boards in layouts that the reader lacks, rewritten in one that it has. Every line keeps its number.
//!
//! Such a layout can be told from other text only by its making solutions. So it is taken only where all of it does,
//! and a wrong program's output stays unread.

mod aligned;
mod column_a_line;
mod lettered_pairs;
mod letters;
mod reflowed;
mod run_together;
mod spelled_out;
mod two_wide;
mod worded;

pub use aligned::shows_one_queen;

use std::io::{self, Read};
use std::ops::Range;

use reader::{Board, Shape, Style, Transcript};
use reference::Position;

use super::listing;
use crate::run::Output;

/// Smaller solutions turn up in any text.
const SIZES: std::ops::RangeInclusive<usize> = 4..=30;
/// A layout must show within this much of the output.
const SAMPLED_BYTES: usize = 16 << 10;

/// The layouts in the order in which they are tried, each with the best usual reading that it may replace.
const LAYOUTS: [(Layout, Reading); 9] = [
    (run_together::redraw, Reading::Solutions),
    (two_wide::redraw, Reading::Solutions),
    (reflowed::redraw, Reading::WrongBoards),
    (spelled_out::redraw, Reading::WrongBoards),
    (lettered_pairs::redraw, Reading::Fragments),
    (letters::redraw, Reading::Fragments),
    (aligned::redraw, Reading::Fragments),
    (column_a_line::redraw, Reading::Nothing),
    (worded::redraw, Reading::Nothing),
];

/// Gives None unless the whole output is in its layout. A later layout must then account for all of it too.
type Layout = fn(&Printed, usize) -> io::Result<Option<Redrawn>>;

/// How much the reader made of an output, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reading {
    Nothing,
    /// Some boards, which may be only parts of what it could not read.
    Fragments,
    WrongBoards,
    Solutions,
}

impl Reading {
    fn of(transcript: &Transcript, n: usize) -> Self {
        // The numbers along the edge of an unread grid look like a vector.
        let is_axis = |board: &Board| transcript.columns(board).iter().copied().eq(1..=board.size);
        // So does a row of one that is drawn in two digits, such as `1 2 1 1`.
        let is_a_row = |board: &Board| {
            let columns = transcript.columns(board);
            let is_ground =
                |ground: &u8| columns.iter().filter(|&it| it == ground).count() + 1 == columns.len();
            matches!(board.style, Style::Vector(_)) && columns.iter().take(2).any(is_ground)
        };
        let full = || transcript.boards().iter().filter(|board| board.shape == Shape::Full);
        let is_whole = |board: &Board| usize::from(board.size) >= n && !is_axis(board) && !is_a_row(board);
        if transcript.boards().is_empty() {
            Self::Nothing
        } else if !full().any(is_whole) || transcript.has_unread_grid(n) {
            Self::Fragments
        } else if full().any(|board| listing::position(transcript.columns(board)).is_legal()) {
            Self::Solutions
        } else {
            Self::WrongBoards
        }
    }
}

/// An output, of which a layout reads the whole only once it has found itself in a sample.
struct Printed<'a> {
    output: &'a Output,
    head: Vec<u8>,
    max_bytes: u64,
}

impl Printed<'_> {
    fn tail(&self) -> Vec<u8> {
        self.output.tail(SAMPLED_BYTES)
    }

    fn whole(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.output.reader()?.take(self.max_bytes).read_to_end(&mut bytes).map(|_| bytes)
    }
}

pub struct Redrawn {
    pub text: Vec<u8>,
    /// A byte of the sign that a queen is drawn with.
    pub queen_sign: Option<u8>,
}

impl Redrawn {
    fn without_sign(text: Vec<u8>) -> Self {
        Self { text, queen_sign: None }
    }
}

/// `first` is the usual reading of the output's first `max_bytes`.
pub fn of(output: &Output, max_bytes: u64, n: usize, first: &Transcript) -> io::Result<Option<Redrawn>> {
    if !SIZES.contains(&n) {
        return Ok(None);
    }
    let (printed, reading) =
        (Printed { output, head: output.head(SAMPLED_BYTES), max_bytes }, Reading::of(first, n));
    let layouts = LAYOUTS.into_iter().filter(|&(_, best)| reading <= best);
    layouts.filter_map(|(redraw, _)| redraw(&printed, n).transpose()).next().transpose()
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect()
}

/// The columns count from 0.
fn is_solution(columns: &[usize]) -> bool {
    let from_one: Option<Vec<u8>> =
        columns.iter().map(|column| u8::try_from(*column).ok()?.checked_add(1)).collect();
    from_one.and_then(|columns| Position::new(columns).ok()).is_some_and(|position| position.is_legal())
}

/// A line that may be one row of a board, and the number or the place that it gives for its queen.
#[derive(Clone, Copy)]
struct Mark {
    line: usize,
    value: usize,
}

/// A solution, and the marks that make it.
struct Found<'a> {
    marks: &'a [Mark],
    columns: Vec<usize>,
}

/// The solutions that runs of `n` marks make, on evenly spaced lines; and the marks that are left over.
fn solutions(
    mut marks: &[Mark],
    n: usize,
    columns_of: impl Fn(&[usize]) -> Option<Vec<usize>>,
) -> (Vec<Found<'_>>, Vec<Mark>) {
    let (mut found, mut left_over) = (Vec::new(), Vec::new());
    while !marks.is_empty() {
        let is_even = |run: &&[Mark]| {
            let gap = run[1].line - run[0].line;
            gap <= 3 && run.windows(2).all(|pair| pair[1].line - pair[0].line == gap)
        };
        let values = marks.get(..n).filter(is_even).map(|run| Vec::from_iter(run.iter().map(|it| it.value)));
        match values.and_then(|values| columns_of(&values)).filter(|columns| is_solution(columns)) {
            Some(columns) => {
                found.push(Found { marks: &marks[..n], columns });
                marks = &marks[n..];
            }
            None => left_over.extend(marks.split_off_first()),
        }
    }
    (found, left_over)
}

/// The lines, with each row of each solution as `write` gives it.
fn rewritten(lines: &[&[u8]], found: &[Found], write: impl Fn(&[usize], usize) -> String) -> Vec<u8> {
    let rows =
        found.iter().flat_map(|it| it.marks.iter().enumerate().map(move |(row, mark)| (mark.line, it, row)));
    let (mut rows, mut text) = (rows.peekable(), Vec::new());
    for (number, line) in lines.iter().enumerate() {
        match rows.next_if(|&(due, ..)| due == number) {
            Some((_, solution, row)) => text.extend(write(&solution.columns, row).bytes()),
            None => text.extend_from_slice(line),
        }
        text.push(b'\n');
    }
    text
}

/// The text with each span replaced by its board, which stands on the span's first line.
fn with_boards(text: &[u8], boards: Vec<(Range<usize>, String)>) -> Vec<u8> {
    let (mut redrawn, mut copied) = (Vec::new(), 0);
    for (span, board) in boards {
        redrawn.extend_from_slice(&text[copied..span.start]);
        redrawn.extend(format!(" {board} ").bytes());
        copied = span.end;
        redrawn.extend(text[span].iter().filter(|&&byte| byte == b'\n'));
    }
    redrawn.extend_from_slice(&text[copied..]);
    redrawn
}
