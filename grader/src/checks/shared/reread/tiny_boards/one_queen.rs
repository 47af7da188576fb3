//! The listing for n = 1, whose board may be a single digit or sign.

use std::collections::HashSet;

use reader::{Board, Style};

use super::counts::counts_rightly_in_its_place;
use super::{COMPARED_SIZE, SizeRun, has_words, split_numbers};
use crate::finding::{Cause, Finding};
use crate::harness::Stop;
use crate::judge::count::{self, Stated};
use crate::judge::{self, Observation, redraw};
use crate::subject::InputBehavior;

const MAX_TINY_OUTPUT: usize = 4096;

/// The larger size's verdict, where the output has one board and a count of 1 just where that size has its own.
pub(super) fn like_a_larger_listing(run: SizeRun) -> Result<Option<Finding>, Stop> {
    let SizeRun { seen, .. } = run;
    let other = run.probe(COMPARED_SIZE)?;
    let verdict = run.judge_probe(COMPARED_SIZE)?;
    if !verdict.verdict.is_right() {
        return Ok(None);
    }
    let is_right = match other.transcript.count(COMPARED_SIZE).values.is_empty() {
        _ if is_the_first_line_shortened(seen, &other) => true,
        true => has_a_lone_sign_as_board(seen, &other),
        false => {
            let is_read = matches!(&seen.transcript.listings(1)[..], [listing] if listing.boards.len() == 1);
            let is_counted = counts_rightly_in_its_place(run)?;
            // A bare 1 is read as a board too, and cannot be both.
            let lines = seen.lines().filter(|line| !line.trim().is_empty()).count();
            is_counted
                && (lines > 1 || other.queen_sign.is_some_and(|sign| sign != b'1'))
                && (is_read && !seen.transcript.count(1).is_alone || has_a_lone_sign_as_board(seen, &other))
        }
    };
    Ok(is_right.then(|| as_for_one(verdict)))
}

/// Where the `other` size prints nothing but its vectors, a line each: whether the output is its first line, shortened.
fn is_the_first_line_shortened(seen: &Observation, other: &Observation) -> bool {
    let printed = |seen: &Observation| Vec::from_iter(seen.lines().filter(|line| !line.trim().is_empty()));
    let (own, theirs, boards) = (printed(seen), printed(other), other.transcript.boards());
    let ([line], [model, ..], [board, ..]) = (&own[..], &theirs[..], boards) else { return false };
    theirs.len() == boards.len() && is_shortened(line, model, other, board)
}

/// Whether `line` is the `model`, which holds the vector `board`, with just the first column in that vector's place, and 1
/// for the size and the count. `Solution 1 of 10: 1 3 5 2 4` becomes `Solution 1 of 1: 1`.
fn is_shortened(line: &str, model: &str, other: &Observation, board: &Board) -> bool {
    let words = |line: &str| line.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    let base = u8::from(board.one_based);
    let columns = Vec::from_iter(
        other.transcript.columns(board).iter().map(|it| (it + base).saturating_sub(1).to_string()),
    );
    let (own, mut due) = (split_numbers(line).1, split_numbers(model).1);
    // The columns may have nothing between them.
    let vector = if due.contains(&&*columns.concat()) { vec![columns.concat()] } else { columns };
    let Some(start) = due.windows(vector.len()).rposition(|run| run == vector) else { return false };
    let first_column = base.to_string();
    due.splice(start..start + vector.len(), [&*first_column]);
    let scales = [COMPARED_SIZE.to_string(), judge::solution_count(COMPARED_SIZE).to_string()];
    let follows =
        |(own, due): (&&str, &&str)| own == due || (*own == "1" && scales.iter().any(|it| it == due));
    matches!(board.style, Style::Vector(_))
        && words(line) == words(model)
        && own.len() == due.len()
        && own[start] == first_column
        && own.iter().zip(&due).all(follows)
}

/// The larger size's verdict, where a 0 follows the very words that its first vector follows, and is the board if read so.
pub(super) fn with_a_zero_as_board(run: SizeRun) -> Result<Option<Finding>, Stop> {
    let (other, larger) = (run.probe(COMPARED_SIZE)?, run.judge_probe(COMPARED_SIZE)?);
    let first = other.transcript.boards().first();
    let first =
        first.filter(|it| matches!(it.style, Style::Vector(_)) && !it.one_based && larger.verdict.is_right());
    let Some(line) = first.and_then(|board| other.lines().nth(board.line as usize - 1)) else {
        return Ok(None);
    };
    let words = line.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
    if split_numbers(&line).1.first() != Some(&"0") || words.trim().is_empty() {
        return Ok(None);
    }
    let marked = |line: String| match line.strip_prefix(words).and_then(|rest| rest.strip_prefix('0')) {
        Some(rest) => format!("[0]\n{rest}\n"),
        None => line + "\n",
    };
    let text: String = run.seen.lines().map(marked).collect();
    let reread = run.with_stdout(&text)?;
    let own = run.judge(&reread);
    Ok((own.verdict.is_right() && own.earned >= larger.earned).then(|| as_for_one(larger)))
}

/// The verdict without a prompt that runs into the board, such as `0 0` or `[1]`, where the larger size has a square a line,
/// or grids and no count.
pub(super) fn after_the_prompt(run: SizeRun) -> Result<Option<Finding>, Stop> {
    let larger = run.probe(COMPARED_SIZE)?.transcript;
    let has_no_count = larger.count(COMPARED_SIZE).values.is_empty();
    let is_clear = |board: &Board| board.style == Style::QueenPerLine || (board.is_grid() && has_no_count);
    if !larger.boards().iter().any(is_clear) || !run.target.takes_one_size() {
        return Ok(None);
    }
    let text = run.lines_without_prompt()?.join("\n");
    Ok(Some(run.judge(&run.with_stdout(&text)?)).filter(|it| it.verdict.is_right()))
}

/// Whether the larger size draws its queens with a letter or a sign that is nowhere in this output.
pub(super) fn lacks_the_queens_sign(run: SizeRun) -> Result<bool, Stop> {
    let other = run.probe(COMPARED_SIZE)?;
    let board =
        other.transcript.boards().first().filter(|it| it.style == Style::Marks && other.queen_sign.is_none());
    let Some(board) = board else { return Ok(false) };
    let rows = Vec::from_iter(other.lines().skip(board.line as usize).take(COMPARED_SIZE - 1));
    let is_once_in_each = |sign: &char| rows.iter().all(|row| row.matches(*sign).count() == 1);
    let signs = Vec::from_iter(rows.iter().take(1).flat_map(|row| row.chars()).filter(is_once_in_each));
    Ok(!signs.is_empty()
        && run.judge_probe(COMPARED_SIZE)?.verdict.is_right()
        && other.transcript.listings(COMPARED_SIZE).len() == 1
        && !run.seen.lines().any(|line| line.contains(&signs[..])))
}

/// Whether the output is the very same as for n = 2, where it rightly has no board.
pub(super) fn is_as_for_no_solution(run: SizeRun) -> Result<bool, Stop> {
    Ok(run.target.takes_one_size()
        && run.seen.lines().eq(run.probe(2)?.lines())
        && run.judge_probe(2)?.verdict.is_right())
}

/// The verdict on a larger size, as that on n = 1.
fn as_for_one(larger: Finding) -> Finding {
    let message =
        if larger.earned < 1.0 { larger.message.clone() } else { "The board is a solution.".to_owned() };
    Finding { message, details: Vec::new(), ..larger }
}

/// What a program prints for n = 1 and not for n = 2 may be its board, even where a prompt runs into it: `enter nQ`.
pub(super) fn beside_no_solution(run: SizeRun, finding: &Finding) -> Result<Option<Finding>, Stop> {
    let SizeRun { seen, .. } = run;
    let larger = run.judge_probe(COMPARED_SIZE)?;
    if matches!(run.target.behavior, InputBehavior::LoopsOverSizes)
        || seen.transcript.has_a_queen()
        || (seen.transcript.has_answer() && count::stated(&seen.transcript, 1) != Stated::Right)
        || !larger.verdict.is_right()
    {
        return Ok(None);
    }
    let other = run.probe(2)?;
    let [own, theirs] = [seen, &other].map(|it| it.outcome.stdout.head(MAX_TINY_OUTPUT));
    let prompt = own.iter().zip(&theirs).take_while(|(a, b)| a == b && **a != b'\n').count();
    let square = String::from_utf8_lossy(own[prompt..].trim_ascii());
    if square == "Q" || is_the_queens_square(&square, &run.probe(COMPARED_SIZE)?) {
        let has_count = !run.probe(COMPARED_SIZE)?.transcript.count(COMPARED_SIZE).values.is_empty();
        return Ok((!has_count).then(|| as_for_one(larger)));
    }
    let shared: HashSet<_> = other.lines().map(|line| split_numbers(&line).0).collect();
    let says_more = seen.lines().any(|line| {
        !line.trim().is_empty() && !shared.contains(&split_numbers(&line).0) && !is_only_a_sentence(&line)
    });
    let reason = "The program prints something for n = 1 that it does not for n = 2, which may be the board.";
    Ok((says_more && finding.verdict.is_wrong())
        .then(|| finding.clone().needs_review(Cause::UnclearOutput, reason)))
}

/// Whether the text, such as `(V)`, stands once in each row of the `larger` size's first grid.
fn is_the_queens_square(text: &str, larger: &Observation) -> bool {
    let grid = larger.transcript.boards().first().filter(|it| it.style == Style::Marks);
    grid.is_some_and(|grid| {
        // The first row may follow the prompt.
        let rows = Vec::from_iter(larger.lines().skip(grid.line as usize).take(COMPARED_SIZE - 1));
        let places = HashSet::<_>::from_iter(rows.iter().map(|row| row.find(text)));
        places.len() == rows.len() && rows.iter().all(|row| row.matches(text).count() == 1)
    })
}

/// Such as "The width must be between 2 and 18" or "Invalid input": a refusal, with nothing that could be a queen.
fn is_only_a_sentence(line: &str) -> bool {
    let words = Vec::from_iter(line.split(|c: char| c.is_whitespace() || ",.:!".contains(c)));
    let is_larger = |word: &&str| word.parse().is_ok_and(|size: usize| size > 1);
    let may_be_a_queen = |word: &&str| word.chars().count() == 1 && !is_larger(word) && !"nN".contains(word);
    has_words(line)
        && words.iter().any(|word| is_larger(word) || word.eq_ignore_ascii_case("invalid"))
        && !words.iter().any(may_be_a_queen)
        && line
            .trim_end()
            .ends_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || ".!".contains(c))
}

/// The solution for n = 1 may look like a count: the vector `0`, or a queen that is drawn as `8`. It is the board where
/// it stands just as it does in the `other` size's boards.
fn has_a_lone_sign_as_board(seen: &Observation, other: &Observation) -> bool {
    if let Some(sign) = other.queen_sign {
        let output = seen.outcome.stdout.head(MAX_TINY_OUTPUT);
        return output
            .split(|&byte| byte == b'\n')
            .filter(|line| redraw::shows_one_queen(line, sign))
            .count()
            == 1;
    }
    let Some(board) = other.transcript.boards().first() else { return false };
    let rows: Vec<String> = other.lines().skip(board.line as usize - 1).take(COMPARED_SIZE).collect();
    let words = |line: &str| line.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    let is_sign_alone = |line: &str| {
        line.trim().parse().is_ok_and(|sign: char| rows.iter().all(|row| row.matches(sign).count() == 1))
    };
    // The line is the start of a longer board's, but for its numbers: `a1`, or `row 0, column 0`.
    let is_first_square = |line: &str| {
        let ((wording, numbers), (model, _)) = (split_numbers(line), split_numbers(&rows[0]));
        let is_chess = matches!(line.trim(), "a1" | "A1");
        is_chess
            || (numbers.len() >= 2
                && numbers.iter().all(|it| matches!(*it, "0" | "1"))
                && wording.len() > 1
                && model.concat().starts_with(&wording.concat()))
    };
    let is_its_board = |line: &String| match board.style {
        Style::Vector(_) => {
            let last_number = line.rsplit(|c: char| !c.is_ascii_digit()).find(|it| !it.is_empty());
            let is_labelled = split_numbers(line).1.len() > 1 || has_words(line);
            (!board.one_based && words(line) == words(&rows[0]) && last_number == Some("0"))
                || (is_labelled && is_shortened(line, &rows[0], other, board))
        }
        Style::Pairs | Style::QueenPerLine if is_first_square(line) => true,
        _ => {
            // A prompt with no line break stands before both.
            let prompt = rows[0]
                .trim_end_matches(|c: char| c == ' ' || rows.get(1).is_some_and(|row| row.contains(c)));
            let sign = line.strip_prefix(prompt).unwrap_or(line).trim_matches([' ', '\t', ':', '?']);
            let rows = [&rows[0][prompt.len()..]].into_iter().chain(rows[1..].iter().map(String::as_str));
            let marks = |sign: char| rows.clone().all(|row| row.matches(sign).count() == 1);
            sign.parse().is_ok_and(marks) || is_sign_alone(line)
        }
    };
    seen.lines().filter(is_its_board).count() == 1
}
