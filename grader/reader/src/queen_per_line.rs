//! Boards printed one queen a line: `rank 1 => file 2`, `Queen 1: (0, 1)`, `b1`.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};
use std::sync::LazyLock;

use regex::Regex;

use super::board::{ParsedBoard, Style};
use super::lines::Line;
use super::{Piece, Scope, numbers, vocabulary};

/// A longer line holds more than one queen's square.
const MAX_LINE_BYTES: usize = 1024;

const MAX_WORDINGS: usize = 4096;

/// What became of the lines that have one wording.
#[derive(Default)]
struct Usage {
    /// The first line of each board.
    boards: Vec<u32>,
    lines_in_boards: usize,
    lines_left_over: usize,
}

pub(super) struct QueenLines {
    scope: Scope,
    queens: Vec<QueenLine>,
    usage: HashMap<u64, Usage>,
    /// A line that may be the board of size one. It counts only where the output has no other board.
    pub lone_queen: Option<ParsedBoard>,
}

struct QueenLine {
    line: Line,
    /// The line's last three numbers: perhaps the queen's own number, then its row and column.
    values: [u32; 3],
    /// The text between the row and the column, and after the column.
    wording: (String, String),
    /// The letter before the last number, as a file from 1. It is a mere label where all the lines have the same.
    file: Option<u32>,
    has_more_numbers: bool,
}

impl QueenLine {
    fn new(line: Line) -> Result<Self, Line> {
        if line.text.len() > MAX_LINE_BYTES {
            return Err(line);
        }
        let found = numbers::find(&line.text);
        let file = found.last().and_then(|rank| chess_file(&line.text, rank));
        if let ([rank], Some(column)) = (&found[..], file) {
            let values = [numbers::EMPTY, rank.value, column];
            return Ok(Self {
                values,
                file: None,
                wording: Default::default(),
                has_more_numbers: false,
                line,
            });
        }
        let [earlier @ .., row, column] = &found[..] else { return Err(line) };
        let between = &line.text[row.span.end..column.span.start - usize::from(file.is_some())];
        let after = line.text[column.span.end..].trim_end_matches([',', ';', '.', ']', '}', ' ']);
        Ok(Self {
            values: [earlier.last().map_or(numbers::EMPTY, |number| number.value), row.value, column.value],
            wording: (between.to_owned(), after.to_owned()),
            file,
            has_more_numbers: earlier.len() > 1,
            line,
        })
    }

    /// Whether the line names the corner square, as "row 1 -> column 1" does and "n = 1: 1 solution" does not.
    fn is_first_square(&self) -> bool {
        let (between, after) = &self.wording;
        // A prompt may stand before the square.
        let clause =
            self.line.text.rsplit([':', '?']).find(|clause| clause.contains(['0', '1'])).unwrap_or_default();
        self.values[1].max(self.values[2]) <= 1
            && !matches!(between.trim(), "x" | "X" | "×" | "*" | "by" | "." | "/")
            && ![clause, between, after].into_iter().any(vocabulary::names_a_quantity)
    }
}

/// The file, from 1, of a chess square that ends the line: `- g2`, `Queen 2: G2`. In `x1 y3` the letters are labels.
fn chess_file(text: &str, rank: &numbers::Number) -> Option<u32> {
    static SQUARE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\b[A-Za-z][0-9]").expect("a valid pattern"));
    let letter = text.as_bytes()[..rank.span.start].last().filter(|letter| letter.is_ascii_alphabetic())?;
    let is_last = !text[rank.span.end..].contains(char::is_alphanumeric);
    (is_last && SQUARE.find(text)?.start() + 1 == rank.span.start)
        .then(|| u32::from(letter.to_ascii_lowercase() - b'a') + 1)
}

impl QueenLines {
    pub fn new(scope: Scope) -> Self {
        Self { scope, queens: Vec::new(), usage: HashMap::new(), lone_queen: None }
    }

    pub fn feed(&mut self, line: Line) -> Vec<Piece> {
        if line.text.is_empty() {
            return Vec::new();
        }
        match QueenLine::new(line) {
            Ok(queen) => {
                if self.scope.is_asked(1) && queen.is_first_square() {
                    let square = [(queen.values[1], queen.values[2])];
                    self.lone_queen =
                        Some(ParsedBoard::from_pairs(&square, Style::QueenPerLine, queen.line.number));
                }
                let finished = if self.continues_with(&queen) { Vec::new() } else { self.flush() };
                self.queens.push(queen);
                finished
            }
            Err(line) => self.flush().into_iter().chain([Piece::Line(line)]).collect(),
        }
    }

    /// The wording stays the same and one of the numbers counts up. Only the first line may hold a prompt's numbers.
    fn continues_with(&self, next: &QueenLine) -> bool {
        self.queens.last().is_some_and(|last| {
            let counts = |place: usize| {
                numbers::counts_up(self.queens.iter().chain([next]).map(|queen| queen.values[place]))
            };
            self.queens.len() < 254
                && !next.has_more_numbers
                && numbers::alike(&last.wording.0, &next.wording.0)
                && numbers::alike(&last.wording.1, &next.wording.1)
                && (0..3).any(counts)
        })
    }

    pub fn is_empty(&self) -> bool {
        self.queens.is_empty()
    }

    /// The first lines of the boards that are only stretches of a trace such as "Placing a queen at (2, 0)".
    /// They show by the lines in the same wording that make no board.
    pub fn boards_in_traces(&self) -> HashSet<u32> {
        let traces =
            self.usage.values().filter(|usage| usage.lines_left_over > (usage.lines_in_boards / 8).max(2));
        traces.flat_map(|usage| usage.boards.iter().copied()).collect()
    }

    fn record_usage(&mut self, is_board: bool) {
        let (Some(first), Some(last)) = (self.queens.first(), self.queens.last()) else { return };
        let mut wording = DefaultHasher::new();
        last.line
            .text
            .bytes()
            .filter(|byte| !byte.is_ascii_digit() && *byte != b' ')
            .for_each(|byte| wording.write_u8(byte));
        if self.usage.len() == MAX_WORDINGS && !self.usage.contains_key(&wording.finish()) {
            return;
        }
        let usage = self.usage.entry(wording.finish()).or_default();
        if is_board {
            usage.boards.push(first.line.number);
            usage.lines_in_boards += self.queens.len();
        } else if !last.has_more_numbers {
            usage.lines_left_over += self.queens.len();
        }
    }

    pub fn flush(&mut self) -> Vec<Piece> {
        let size = self.queens.len();
        let files: Option<Vec<u32>> = self.queens.iter().map(|queen| queen.file).collect();
        for (queen, file) in self
            .queens
            .iter_mut()
            .zip(files.filter(|it| it.iter().any(|&file| file != it[0])).unwrap_or_default())
        {
            queen.values = [queen.values[1], queen.values[2], file];
        }
        let fits = |&QueenLine { values: [_, row, column], .. }: &QueenLine| {
            row as usize <= size && (column as usize <= size || column == numbers::EMPTY)
        };
        // A trace of the squares tried in one row counts up too.
        let varies = |place: usize| {
            self.queens.iter().any(|queen| queen.values[place] != self.queens[0].values[place])
        };
        let is_board = varies(1) && varies(2) && self.scope.admits(size) && self.queens.iter().all(fits);
        self.record_usage(is_board);
        if !is_board {
            return self.queens.drain(..).map(|queen| Piece::Line(queen.line)).collect();
        }
        let line = self.queens[0].line.number;
        let pairs: Vec<_> = self.queens.drain(..).map(|queen| (queen.values[1], queen.values[2])).collect();
        vec![Piece::Board(ParsedBoard::from_pairs(&pairs, Style::QueenPerLine, line))]
    }
}
