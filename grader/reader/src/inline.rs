//! Boards within one line.
//!
//! Whatever the punctuation, a vector is a run of numbers with the same thing between each two,
//! and a list of pairs is a run in which two such gaps take turns.

use std::ops::Range;

use super::Scope;
use super::board::{ParsedBoard, Style};
use super::lines::Line;
use super::numbers::{self, EMPTY, Number};
use super::{packed, vocabulary};

/// No board has more numbers than this.
const MAX_RUN: usize = 256;
const OPENING: [char; 4] = ['(', '[', '{', '<'];
const CLOSING: [char; 4] = [')', ']', '}', '>'];

/// Every board in the line, in order, each with the text that it covers.
pub(super) fn boards(line: &Line, scope: Scope) -> Vec<(Range<usize>, ParsedBoard)> {
    let scan = Scan { text: &line.text, line: line.number, numbers: numbers::find(&line.text), scope };
    let mut found: Vec<(Range<usize>, ParsedBoard)> = Vec::new();
    let (mut next, mut board_end) = (0, 0);
    while next < scan.numbers.len() {
        let follows_board = !found.is_empty() && next == board_end;
        let matched = scan.board(next, follows_board);
        let Some((used, mut parsed)) = matched.or_else(|| scan.digit_string(next)) else {
            next += 1;
            continue;
        };
        let mut span = scan.span(&used);
        span.start = span.start.max(found.last().map_or(0, |(earlier, _)| earlier.end));
        let text = &line.text[span.clone()];
        parsed.board.packed = text == "(0,0)" || packed::columns(text, &mut [0; _]).is_some();
        parsed.board.prefixed = !line.text[..span.start].trim_start().is_empty();
        parsed.board.suffixed = span.end < line.text.len();
        found.push((span, parsed));
        (next, board_end) = (used.end, used.end);
    }
    if found.is_empty() && scope.is_asked(1) {
        found.extend(lone_square(line));
    }
    scope.asked.and_then(|n| lettered_digits(line, n)).map_or(found, |board| vec![board])
}

/// A line that is one vector with a character for each column, where a is 10 and b is 11: `02468a13579`.
/// A column that is added to `'0'` comes out as `:` and `;` instead.
fn lettered_digits(line: &Line, n: usize) -> Option<(Range<usize>, ParsedBoard)> {
    let text = Some(line.text.trim_end()).filter(|_| n >= 10)?;
    // The first one may follow a prompt.
    let last = |length: usize| {
        let (before, word) = text.split_at_checked(text.len().checked_sub(length)?)?;
        let is_a_prompt = || before.trim_end().ends_with([':', '?']) && before.contains(char::is_alphabetic);
        (before.trim().is_empty() || is_a_prompt()).then_some(word)
    };
    let is_spaced = |word: &&str| {
        word.split(' ').all(|it| it.len() == 1) && !word.bytes().all(|it| it == b' ' || it.is_ascii_digit())
    };
    let word = last(2 * n - 1).filter(is_spaced).or_else(|| last(n))?;
    let value = |digit: char| {
        if matches!(digit, ':'..='?') { Some(digit as u32 - '0' as u32) } else { digit.to_digit(36) }
    };
    let values: Vec<u32> = word.chars().step_by(word.len().div_ceil(n)).map(value).collect::<Option<_>>()?;
    numbers::is_permutation(&values).then(|| {
        (text.len() - word.len()..line.text.len(), ParsedBoard::from_vector(&values, b' ', line.number))
    })
}

/// The board of size one, drawn as a grid.
fn lone_square(line: &Line) -> Option<(Range<usize>, ParsedBoard)> {
    let start = line.text.rfind([':', '?', '>', '=']).map_or(0, |prompt_end| prompt_end + 1);
    let is_frame = |c: char| c.is_whitespace() || "()[]{}|│,'\"_".contains(c);
    let cells: Vec<&str> = line.text[start..].split(is_frame).filter(|cell| !cell.is_empty()).collect();
    if line.text[start..].trim() == "1)" {
        return None;
    }
    let is_label = |cell: &&str| matches!(*cell, "0" | "1");
    let style = match cells[..] {
        ["1" | "1." | "1.0"] | ["0" | "1", "1"] if !vocabulary::mentions_answers(&line.text[..start]) => {
            Style::Digits
        }
        ["0", "0"] if start == 0 || line.text[..start].ends_with([':', '?']) => Style::Pairs,
        ["0"] if line.text[start..].contains(OPENING) => Style::Vector(b'['),
        _ => match cells.iter().filter(|cell| !is_label(cell)).collect::<Vec<_>>()[..] {
            [cell] if may_be_a_queen(cell) => Style::Marks,
            _ => return None,
        },
    };
    let span = if style == Style::Digits { 0 } else { start }..line.text.len();
    Some((span, ParsedBoard::from_squares(1, [(0, 0)], style, line.number)))
}

/// With no other square to compare it with, any one sign may be a queen, except those of empty squares and frames.
fn may_be_a_queen(cell: &str) -> bool {
    match cell.chars().collect::<Vec<_>>()[..] {
        [sign] if sign.is_ascii() => sign.is_ascii_alphabetic() || "*#@".contains(sign),
        [sign] => {
            !matches!(sign, '\u{2500}'..='\u{257f}' | '·' | '□' | '⬜' | '—' | char::REPLACEMENT_CHARACTER)
        }
        _ => matches!(cell, "Q0" | "Q1" | "q0" | "q1" | "true" | "True"),
    }
}

/// Whether the gap may stand between the numbers of one list.
fn is_separator(gap: &str) -> bool {
    let signs = gap.trim_matches([' ', '\t', '\'', '"']);
    matches!(signs, "" | "," | ";" | "|" | "-" | "->" | "→" | "][" | "] [" | ")(" | ") (")
}

/// Whether every square is on a board with one queen for each pair.
fn fit_their_board(pairs: &[(u32, u32)]) -> bool {
    pairs.iter().all(|&(row, column)| row.max(column) as usize <= pairs.len())
}

struct Scan<'a> {
    text: &'a str,
    line: u32,
    numbers: Vec<Number>,
    scope: Scope,
}

/// The indices of the numbers that a board uses, and the board.
type Match = (Range<usize>, ParsedBoard);

impl Scan<'_> {
    /// The text between number `index` and the next.
    fn gap(&self, index: usize) -> Option<&str> {
        Some(&self.text[self.numbers.get(index)?.span.end..self.numbers.get(index + 1)?.span.start])
    }

    fn gap_is(&self, index: usize, model: &str) -> bool {
        self.gap(index).is_some_and(|gap| numbers::alike(gap, model))
    }

    fn before(&self, index: usize) -> &str {
        &self.text[..self.numbers[index].span.start]
    }

    fn after(&self, index: usize) -> &str {
        &self.text[self.numbers[index].span.end..]
    }

    fn values(&self, indices: Range<usize>) -> Vec<u32> {
        self.numbers[indices].iter().map(|number| number.value).collect()
    }

    /// The opening bracket, where these numbers stand alone in brackets.
    fn bracket(&self, indices: &Range<usize>) -> Option<u8> {
        let opening = self.before(indices.start).trim_end_matches([' ', '\'', '"']);
        let closing = self.after(indices.end - 1).trim_start_matches([' ', ',', '\'', '"']);
        opening.bytes().next_back().filter(|_| opening.ends_with(OPENING) && closing.starts_with(CLOSING))
    }

    fn span(&self, indices: &Range<usize>) -> Range<usize> {
        let start = self.before(indices.start).trim_end_matches(OPENING).len();
        start..self.text.len() - self.after(indices.end - 1).trim_start_matches(CLOSING).len()
    }

    /// The board that starts at number `first`. None starts inside a run of like gaps, unless one has just ended.
    fn board(&self, first: usize, follows_board: bool) -> Option<Match> {
        let gap = self.gap(first).unwrap_or_default();
        if first == 0 || follows_board || !self.gap_is(first - 1, gap) {
            let spaced = || self.flat_pairs(first).or_else(|| self.vector(first));
            self.pairs(first)
                .or_else(|| self.numbered_pairs(first))
                .or_else(|| self.squares(first))
                .or_else(spaced)
        } else if self.gap(first + 1) == Some(gap) {
            None
        } else {
            // The run was an index and the first pair: `7 0 1, 1 3, 2 0, 3 2`.
            self.pairs(first)
        }
    }

    fn pairs(&self, first: usize) -> Option<Match> {
        let inner = self.gap(first).filter(|gap| !gap.contains(')'))?;
        let pair = |index: usize| (self.numbers[index].value, self.numbers[index + 1].value);
        let bracketed =
            self.bracket(&(first..first + 2)).is_some() && matches!(inner.trim(), "" | "," | ";" | "][");
        let are_in_order = |pairs: &[(u32, u32)]| {
            numbers::counts_up(pairs.iter().map(|pair| pair.0))
                || numbers::counts_up(pairs.iter().map(|pair| pair.1))
        };
        let mut pairs = vec![pair(first)];
        if let Some(outer) = self
            .gap(first + 1)
            .filter(|outer| !numbers::alike(outer, inner) || (inner == "][" && *outer != inner))
        {
            let mut next = first + 2;
            while pairs.len() < 254 && self.gap_is(next - 1, outer) && self.gap_is(next, inner) {
                // Solutions may follow each other with nothing between them.
                let starts_again = pair(next).0 == pairs[0].0 && self.scope.admits(pairs.len());
                if starts_again && numbers::counts_up(pairs.iter().map(|pair| pair.0)) {
                    break;
                }
                pairs.push(pair(next));
                // Without this, each number of an endless "from 1 to 20: " would start a long scan.
                if pairs.len() == 4 && !bracketed && !are_in_order(&pairs) {
                    return None;
                }
                next += 2;
            }
        }
        let in_order = are_in_order(&pairs);
        let is_board = match pairs.len() {
            1 => bracketed && self.scope.is_asked(1) && matches!(pairs[0], (0, 0) | (1, 1)),
            size if bracketed => self.scope.admits(size) || in_order,
            size => size >= 4 && in_order && fit_their_board(&pairs),
        };
        is_board.then(|| {
            (first..first + 2 * pairs.len(), ParsedBoard::from_pairs(&pairs, Style::Pairs, self.line))
        })
    }

    /// Reads pairs that each follow their queen's number: `Q1: (1,2) Q2: (2,4) …`.
    fn numbered_pairs(&self, first: usize) -> Option<Match> {
        let value = |index: usize| self.numbers[index].value;
        let base = Some(value(first)).filter(|&base| base <= 1)?;
        let gaps = [self.gap(first)?, self.gap(first + 1)?, self.gap(first + 2)?];
        if numbers::alike(gaps[1], gaps[2]) {
            return None;
        }
        let is_queen = |&(start, due): &(usize, u32)| {
            (start == first || self.gap_is(start - 1, gaps[2]))
                && self.gap_is(start, gaps[0])
                && self.gap_is(start + 1, gaps[1])
                && value(start) == due
        };
        let queens = (first..).step_by(3).zip(base..254).take_while(is_queen);
        let pairs: Vec<_> = queens.map(|(start, _)| (value(start + 1), value(start + 2))).collect();
        (pairs.len() >= 4 && fit_their_board(&pairs)).then(|| {
            (first..first + 3 * pairs.len(), ParsedBoard::from_pairs(&pairs, Style::Pairs, self.line))
        })
    }

    /// Reads pairs with one gap throughout, `1 2 2 4 3 1 4 3`, which show by every other number counting up.
    fn flat_pairs(&self, first: usize) -> Option<Match> {
        let gap = self.gap(first).filter(|gap| is_separator(gap))?;
        let value = |index: usize| self.numbers[index].value;
        [0, 1].into_iter().find_map(|side| {
            let base = Some(value(first + side)).filter(|&base| base <= 1)?;
            let is_pair = |start: usize, due: u32| {
                (start == first || self.gap_is(start - 1, gap))
                    && self.gap_is(start, gap)
                    && value(start + side) == due
            };
            let size =
                (first..).step_by(2).zip(base..254).take_while(|&(start, due)| is_pair(start, due)).count();
            let end = first + 2 * size;
            if size < 4 || self.scope.is_asked(2 * size) {
                return None;
            }
            let is_whole = !self.gap_is(end - 1, gap)
                || is_pair(end, base)
                || vocabulary::starts_with_unit(self.after(end));
            let pairs: Vec<_> =
                (first..end).step_by(2).map(|start| (value(start), value(start + 1))).collect();
            (is_whole && fit_their_board(&pairs))
                .then(|| (first..end, ParsedBoard::from_pairs(&pairs, Style::Pairs, self.line)))
        })
    }

    /// Reads chess notation: `a2 b4 c1 d3`, or `a2b4c1d3`.
    fn squares(&self, first: usize) -> Option<Match> {
        let square = |index: usize| match self.before(index).as_bytes() {
            [letter] | [.., b' ' | b',' | b'(' | b'[' | b'\'' | b'0'..=b'9', letter]
                if letter.is_ascii_alphabetic() =>
            {
                Some((self.numbers[index].value, u32::from(letter.to_ascii_lowercase() - b'a') + 1))
            }
            _ => None,
        };
        // A board that is one word ends with it, as in `['C1A2D3B4', 'B1D2A3C4']`.
        let is_joined = |index: usize| self.gap(index - 1).is_some_and(|gap| gap.len() == 1);
        let is_one_word = (first + 1..first + 4).all(is_joined);
        let indices = (first..self.numbers.len()).take(26);
        let indices = indices.take_while(|&index| index == first || !is_one_word || is_joined(index));
        let pairs: Vec<(u32, u32)> = indices.map_while(square).collect();
        let files_differ = pairs.iter().any(|pair| pair.1 != pairs[0].1);
        (pairs.len() >= 4 && fit_their_board(&pairs) && files_differ)
            .then(|| (first..first + pairs.len(), ParsedBoard::from_pairs(&pairs, Style::Pairs, self.line)))
    }

    fn vector(&self, first: usize) -> Option<Match> {
        let gap = self.gap(first).filter(|gap| is_separator(gap))?;
        // Two boards and their neighbours are enough to tell how a longer run divides.
        let longest = self.scope.asked.map_or(MAX_RUN, |n| (2 * n + 3).max(MAX_RUN));
        let mut end =
            first + 1 + (first..).take(longest).take_while(|&index| self.gap_is(index, gap)).count();
        end += usize::from(gap.trim() == "," && self.is_completed_in_words(first..end));
        let bracket = self.bracket(&(first..end));
        let used = if bracket.is_some() { first..end } else { self.without_neighbours(first..end) };
        let mut values = self.values(used.clone());
        // An array that is indexed from 1 is often printed whole, with its first element, which is unused or a flag.
        if let [spare, rest @ ..] = &values[..]
            && (matches!(*spare, 0 | EMPTY) || (*spare == 1 && bracket.is_some() && rest.contains(&1)))
            && rest.len() >= 4
            && self.scope.is_asked(rest.len())
            && rest.iter().all(|value| (1..EMPTY).contains(value))
            && !rest.is_sorted()
        {
            values.remove(0);
        }
        let size = values.len();
        let strays = values.iter().filter(|&&value| value != EMPTY && value as usize > size).count();
        let tolerated =
            usize::from(self.scope.is_asked(size) && (size > 4 || (size == 4 && bracket.is_some())));
        // "No solution for n = 1, 2, 3" is no board, and nor is "#1 0", the count of a first case.
        let is_prose = size < 4 && bracket.is_none() && {
            let mut clause =
                self.before(used.start).chars().rev().take(80).take_while(|c| !matches!(c, ':' | '?'));
            clause.any(|c| c.is_alphabetic() || c == '#')
                || self.after(used.end - 1).chars().take(80).any(char::is_alphabetic)
        };
        (self.scope.admits(size) && size > 1 && strays <= tolerated && !is_prose)
            .then(|| (used, ParsedBoard::from_vector(&values, bracket.unwrap_or(b' '), self.line)))
    }

    /// Whether the number after the run completes a list of the asked size, as in `2, 4, 1 and 3`.
    fn is_completed_in_words(&self, run: Range<usize>) -> bool {
        self.scope.is_asked(run.len() + 1)
            && self
                .gap(run.end - 1)
                .is_some_and(|gap| vocabulary::AND.contains(&gap.trim_matches([' ', ','])))
    }

    /// Trims a run to its board. A bare vector may have an index, a size or a count before it, and a heading or another vector after it.
    fn without_neighbours(&self, mut run: Range<usize>) -> Range<usize> {
        if run.len() > 4 && vocabulary::starts_with_unit(self.after(run.end - 1)) {
            run.end -= 1;
        }
        let is_board =
            |part: &Range<usize>| part.len() >= 4 && numbers::is_permutation(&self.values(part.clone()));
        let tails = [run.start + 1..run.end, (run.start + 2).min(run.end)..run.end];
        // The ninth solution for n = 8 looks like a board of 9, with its number before it.
        let is_numbered = |n: usize| run.len() == n + 1 && is_board(&tails[0]);
        let asked =
            self.scope.asked.filter(|&n| n >= 4 && n < run.len() && (!is_board(&run) || is_numbered(n)));
        let of_asked_size = asked.and_then(|n| {
            let head = run.start..run.start + n;
            let has_second = || run.len() >= 2 * n && is_board(&(head.end..head.end + n));
            let head = (is_board(&head) && (run.len().is_multiple_of(n) || has_second())).then_some(head);
            head.or_else(|| tails.iter().find(|tail| tail.len() == n).cloned())
        });
        let whole = Some(run.clone()).filter(|run| self.scope.is_asked(run.len()) || is_board(run));
        of_asked_size.or(whole).or_else(|| tails.into_iter().find(is_board)).unwrap_or(run)
    }

    /// Reads a vector with nothing between its digits: `15863724`.
    fn digit_string(&self, index: usize) -> Option<Match> {
        let digits = &self.text[self.numbers[index].span.clone()];
        if digits.len() < 4 || !self.scope.is_asked(digits.len()) || self.before(index).ends_with('.') {
            return None;
        }
        let values: Vec<u32> = digits.chars().filter_map(|digit| digit.to_digit(10)).collect();
        numbers::is_permutation(&values)
            .then(|| (index..index + 1, ParsedBoard::from_vector(&values, b' ', self.line)))
    }
}
