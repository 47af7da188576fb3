//! Bytes to answers. The reader is told the size that was asked for, and never the right answer.
//!
//! Each line falls through the readers in turn: [`grid`] and [`queen_per_line`] claim boards that span lines,
//! [`inline`] finds boards within a line, and [`prose`] reads counts out of what is left. The result is a
//! [`Transcript`]. [`large`] takes their place for a very large board, and [`patterns`] narrows what they see.
//!
//! This is a part of the grader, and its interface may change in any release. It is a crate of its own so that it can be
//! optimized while the rest of the grader is compiled quickly.

#![doc(hidden)]

mod board;
mod count;
mod grid;
mod grid_row;
mod inline;
mod large;
mod lines;
mod listing;
mod memo;
mod numbers;
mod packed;
mod patterns;
mod prose;
mod queen_per_line;
mod ranges;
mod roles;
mod streams;
mod table;
#[cfg(test)]
mod tests;
mod tokens;
mod transcript;
mod vocabulary;
mod wrapped;

use std::io::{self, BufRead};

pub use board::{Board, Shape, Style};
pub use lines::excerpt;
pub use listing::Listing;
pub use patterns::{Patterns, read_with};
pub use transcript::Transcript;

use board::ParsedBoard;
use grid::Grids;
use large::LargeReader;
use lines::Line;
use memo::Memo;
use prose::Prose;
use queen_per_line::QueenLines;
use table::Table;
use transcript::Place;

/// A larger board is read as a [`LargeBoard`].
pub const LARGEST_SMALL_BOARD: usize = 100;

/// Reads a program's whole output, in time linear in its length.
pub fn read(mut output: impl BufRead, asked: Option<usize>) -> io::Result<Transcript> {
    read_any(&mut output, asked)
}

/// Not generic, so that it is compiled here, with this crate's optimizations.
fn read_any(output: &mut dyn BufRead, asked: Option<usize>) -> io::Result<Transcript> {
    if let Some(n) = asked.filter(|&n| n > LARGEST_SMALL_BOARD) {
        return read_large(output, n);
    }
    let scope = Scope { asked };
    let mut reader = Reader {
        scope,
        grids: Grids::new(scope),
        queen_lines: QueenLines::new(scope),
        table: Table::default(),
        sentences: Memo::new(),
        is_expected: false,
        transcript: Transcript::default(),
    };
    lines::each(output, |number, text| reader.line(number, text))?;
    Ok(reader.finish())
}

fn read_large(output: impl BufRead, n: usize) -> io::Result<Transcript> {
    let (mut reader, mut has_text) = (LargeReader::new(n), false);
    lines::each(output, |number, text| {
        has_text |= !text.is_empty();
        reader.feed(number, text);
    })?;
    Ok(Transcript::of_large_board(has_text, reader.items, reader.finish()))
}

/// Whether the line says that there is no solution.
pub fn says_no_solution(line: &str) -> bool {
    prose::read(line).says_none
}

/// Which sizes to look for. A few numbers in a row are only a board where so small a one was asked for.
#[derive(Clone, Copy)]
struct Scope {
    asked: Option<usize>,
}

impl Scope {
    fn admits(self, size: usize) -> bool {
        (4..usize::from(u8::MAX)).contains(&size) || self.is_asked(size)
    }

    fn is_asked(self, size: usize) -> bool {
        self.asked == Some(size)
    }
}

/// What one reader hands to the next.
enum Piece {
    Line(Line),
    Board(ParsedBoard),
}

struct Reader {
    scope: Scope,
    grids: Grids,
    queen_lines: QueenLines,
    table: Table,
    sentences: Memo<Prose>,
    /// The last line was a heading such as "Expected:", so what comes next is not the program's own answer.
    is_expected: bool,
    transcript: Transcript,
}

impl Reader {
    fn line(&mut self, number: u32, text: &str) {
        // Long listings are nearly all such lines, and no reader of several lines wants them.
        if let Some(columns) = packed::columns(text, &mut [0; _]) {
            self.flush();
            return self.packed_board(columns, number);
        }
        self.transcript.add_line(text);
        for piece in self.grids.feed(Line { number, text: text.to_owned() }) {
            self.after_grids(piece);
        }
    }

    fn packed_board(&mut self, columns: &[u8], line: u32) {
        if std::mem::take(&mut self.is_expected) {
            return;
        }
        if columns.iter().max().is_some_and(|&last| usize::from(last) <= columns.len()) {
            let board = Board { packed: true, ..Board::new(columns.len(), Shape::Full, Style::Pairs, line) };
            return self.transcript.add_columns(board, columns);
        }
        let pairs: Vec<(u32, u32)> = (0..).zip(columns.iter().map(|&column| u32::from(column) - 1)).collect();
        let ParsedBoard { board, columns } = ParsedBoard::from_pairs(&pairs, Style::Pairs, line);
        self.transcript.add_columns(Board { packed: true, ..board }, &columns);
    }

    fn after_grids(&mut self, piece: Piece) {
        let pieces = match piece {
            Piece::Line(line) => self.queen_lines.feed(line),
            board @ Piece::Board(_) => self.queen_lines.flush().into_iter().chain([board]).collect(),
        };
        pieces.into_iter().for_each(|piece| self.after_queen_lines(piece));
    }

    fn after_queen_lines(&mut self, piece: Piece) {
        let mut line = match piece {
            Piece::Board(_) if std::mem::take(&mut self.is_expected) => return,
            Piece::Board(parsed) => return self.transcript.add_board(parsed),
            Piece::Line(line) if line.text.is_empty() => return,
            Piece::Line(line) => line,
        };
        if std::mem::take(&mut self.is_expected) && !line.text.contains(char::is_alphabetic) {
            line.text.insert_str(0, "expected ");
        }
        self.table.read_header(&line.text);
        if let Some(sentence) = self.table.row_as_sentence(&line.text, false) {
            return self.transcript.add_prose(&prose::read(&sentence), Place::Alone);
        }
        let mut start = 0;
        for (span, parsed) in inline::boards(&line, self.scope) {
            let before = &line.text[start..span.start];
            let sentence = self.table.row_as_sentence(before, true);
            let prose = self.sentences.get(sentence.as_deref().unwrap_or(before), prose::read);
            let is_own = !prose.says_expected;
            self.transcript.add_prose(&prose, Place::BeforeBoard);
            // A lone `1` is the board of size one, and just as well its count.
            start = if parsed.board.style == Style::Digits { span.start } else { span.end };
            if is_own {
                self.transcript.add_board(parsed);
            }
        }
        let prose = self.sentences.get(&line.text[start..], prose::read);
        let place = match start {
            0 if line.text.ends_with([':', '：']) => Place::Heading,
            0 => Place::Alone,
            _ => Place::AfterBoard,
        };
        self.is_expected = prose.says_expected && place == Place::Heading;
        self.transcript.add_prose(&prose, place);
    }

    fn flush(&mut self) {
        if self.grids.is_empty() && self.queen_lines.is_empty() {
            return;
        }
        self.grids.flush().into_iter().for_each(|piece| self.after_grids(piece));
        self.queen_lines.flush().into_iter().for_each(|piece| self.after_queen_lines(piece));
    }

    fn finish(mut self) -> Transcript {
        self.flush();
        let in_traces = self.queen_lines.boards_in_traces();
        self.transcript
            .boards
            .retain(|board| board.style != Style::QueenPerLine || !in_traces.contains(&board.line));
        if let (Some(queen), []) = (self.queen_lines.lone_queen, self.transcript.boards()) {
            self.transcript.add_board(queen);
        }
        self.transcript.finish(self.grids.leftovers, self.scope)
    }
}
