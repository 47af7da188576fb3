//! The smallest sizes, whose answers look like any other text. They are read by comparison with what the same program prints
//! for a larger size.

use std::collections::{HashMap, HashSet};

use reader::{Board, Style};

use crate::checks::Context;
use crate::finding::{Cause, Finding, Verdict};
use crate::harness::Stop;
use crate::judge::{self, Observation, Task, ending, redraw};
use crate::run::Output;
use crate::subject::{InputBehavior, Target};

const COMPARED_SIZE: usize = 5;
/// A wording that the larger size has on this many more lines than it has boards is a trace of the search.
const MIN_TRACE_LINES: usize = 3;
const MAX_TINY_OUTPUT: usize = 4096;

/// A verdict in place of `finding`, where the comparison gives one.
pub fn reread(
    context: &Context,
    target: &Target,
    task: Task,
    n: usize,
    finding: &Finding,
    seen: &Observation,
) -> Result<Option<Finding>, Stop> {
    if finding.verdict == Verdict::Pass || !target.answers_sizes() || ending::cut_short(seen).is_some() {
        return Ok(None);
    }
    let reread = match (task, n) {
        // A count of 1 is easily taken for the size, and so for missing.
        (Task::List(rules), 1) if finding.verdict.is_right() && rules.count_share > 0.0 => {
            like_a_larger_listing(context, target, task, seen)?.filter(|it| it.earned > finding.earned)
        }
        _ if finding.verdict.is_right() => None,
        (Task::List(_), 1) => match like_a_larger_listing(context, target, task, seen)? {
            None if let Some(found) = with_a_zero_as_board(context, target, task, seen)? => Some(found),
            None => beside_no_solution(context, target, task, finding, seen)?,
            found => found,
        },
        (Task::Count, 4) if counts_up_to_two(context, target, seen)? => {
            Some(judge::count::in_form(seen, n, &context.assignment.output, false))
        }
        (Task::Count, ..=4) if is_count_unsure(finding, seen, n) => {
            let is_right = counts_rightly_in_its_place(context, target, seen, n)?;
            let is_alone =
                target.probe(context.harness, COMPARED_SIZE)?.transcript.count(COMPARED_SIZE).is_alone;
            is_right.then(|| judge::count::in_form(seen, n, &context.assignment.output, is_alone))
        }
        (Task::List(_), 2 | 3) => without_chatter(context, target, task, n, seen)?,
        _ => None,
    };
    Ok(reread.map(|finding| seen.attach_to(finding)))
}

/// The lines `1` and `2` are too few to show a count that is printed as it goes up, but the larger size's are not.
fn counts_up_to_two(context: &Context, target: &Target, seen: &Observation) -> Result<bool, Stop> {
    let counts_up = |seen: &Observation, n| {
        let numbers = seen.lines().filter_map(|line| line.trim().parse::<u128>().ok());
        numbers.eq(1..=judge::solution_count(n))
    };
    Ok(counts_up(seen, 4)
        && seen.transcript.count(4).values.iter().eq(&[1, 2])
        && counts_up(&target.probe(context.harness, COMPARED_SIZE)?, COMPARED_SIZE))
}

/// A line's text between its numbers, without spaces; and the numbers.
fn split_numbers(line: &str) -> (Vec<String>, Vec<&str>) {
    let is_digit = |c: char| c.is_ascii_digit();
    let text = line.split(is_digit).map(|part| part.split_whitespace().collect::<String>());
    let numbers = line.split(|c| !is_digit(c)).filter(|number| !number.is_empty());
    (text.filter(|part| !part.is_empty()).collect(), numbers.collect())
}

/// Whether the verdict may rest on the wrong number: a bare 1 passes for an echo of n, and then any other for the count.
fn is_count_unsure(finding: &Finding, seen: &Observation, n: usize) -> bool {
    let count = seen.transcript.count(n);
    (n == 1 && finding.verdict == Verdict::NeedsReview) || count.is_guess || count.values.is_empty()
}

/// The count for a tiny size is the number that stands where the larger size has its count.
fn counts_rightly_in_its_place(
    context: &Context,
    target: &Target,
    seen: &Observation,
    n: usize,
) -> Result<bool, Stop> {
    let other = match target.behavior {
        InputBehavior::LoopsOverSizes => seen.clone(),
        _ => target.probe(context.harness, COMPARED_SIZE)?,
    };
    let counts = Vec::from_iter(other.transcript.count(COMPARED_SIZE).values);
    let [count] = counts[..] else { return Ok(false) };
    let (count, size) = (count.to_string(), COMPARED_SIZE.to_string());
    let names_size = |line: &String| {
        !matches!(target.behavior, InputBehavior::LoopsOverSizes) || split_numbers(line).1.contains(&&*size)
    };
    let Some(model) =
        other.lines().filter(|line| split_numbers(line).1.contains(&&*count)).filter(names_size).last()
    else {
        return Ok(false);
    };
    let (wording, model) = split_numbers(&model);
    let place = |value: &str| model.iter().position(|number| *number == value);
    let count_in = |line: String| {
        let (own_wording, numbers) = split_numbers(&line);
        let is_like = own_wording == wording && numbers.len() == model.len();
        let is_for_n = is_like && place(&size).is_none_or(|place| numbers[place] == n.to_string());
        place(&count).filter(|_| is_for_n).map(|place| numbers[place].to_owned())
    };
    // A bare count looks just like the one board of a listing before it.
    let counts = Vec::from_iter(seen.lines().filter_map(count_in));
    Ok(counts == [judge::solution_count(n).to_string()]
        || (n == 1 && wording.is_empty() && counts == ["0", "1"] && !other.transcript.boards().is_empty()))
}

/// The verdict for a size with no solution, without the lines that are passed over as a trace at the larger size, and
/// without a sentence that turns the size down.
fn without_chatter(
    context: &Context,
    target: &Target,
    task: Task,
    n: usize,
    seen: &Observation,
) -> Result<Option<Finding>, Stop> {
    // The first solution for n = 5 is found with no step back.
    let size = COMPARED_SIZE + 1;
    if matches!(target.behavior, InputBehavior::LoopsOverSizes)
        || !target.judge_probe(context.harness, task, size)?.verdict.is_right()
    {
        return Ok(None);
    }
    let other = target.probe(context.harness, size)?;
    let boards = other.transcript.boards();
    let mut wordings = HashMap::<Vec<String>, usize>::new();
    let mut of_solutions = HashSet::new();
    for (line, number) in other.lines().zip(1..) {
        if boards.iter().any(|board| board.line == number) {
            of_solutions.extend(split_numbers(&line).0);
        }
        let is_of_a_board =
            boards.iter().any(|board| (board.line..board.line + size as u32).contains(&number));
        *wordings.entry(split_numbers(&line).0).or_default() += usize::from(!is_of_a_board);
    }
    let is_trace = |line: &String| {
        let wording = split_numbers(line).0;
        // A shorter list in the style of the solutions may be offered as one.
        !wording.iter().all(|part| of_solutions.contains(part))
            && wordings.get(&wording).is_some_and(|&lines| lines >= boards.len() + MIN_TRACE_LINES)
    };
    let refusals = refusals(context, target, n, seen, &other)?;
    let statistics = statistics(n, seen, &other);
    let is_chatter = |line: &String| is_trace(line) || refusals.contains(line) || statistics.contains(line);
    let rest: String = seen.lines().filter(|line| !is_chatter(line)).map(|line| line + "\n").collect();
    let rest = context.harness.read_as_stdout(seen, Output::of(rest.as_bytes())?, Some(n))?;
    let finding = judge::answer(&rest, n, task, &context.assignment.output, true);
    Ok(finding.verdict.is_right().then_some(finding))
}

/// Lines with a number that nothing calls the count, and that the `larger` size prints too, with no count in them.
fn statistics(n: usize, seen: &Observation, larger: &Observation) -> Vec<String> {
    if !seen.transcript.boards().is_empty() || !seen.transcript.count(n).is_guess {
        return Vec::new();
    }
    let size = COMPARED_SIZE + 1;
    let (count, boards) = (judge::solution_count(size).to_string(), larger.transcript.boards());
    let mut may_answer = HashMap::<Vec<String>, bool>::new();
    for (line, number) in larger.lines().zip(1..) {
        let (wording, numbers) = split_numbers(&line);
        let is_of_a_board = boards.iter().any(|it| (it.line..it.line + it.height() as u32).contains(&number));
        // A program that prints one board may count just that one.
        *may_answer.entry(wording).or_default() |=
            is_of_a_board || numbers.iter().any(|it| *it == count || *it == "1");
    }
    let is_echo = |line: &str, n: usize| line.trim() == n.to_string();
    let echoes_n = larger.lines().any(|line| is_echo(&line, size));
    let is_statistic = |line: &String| {
        (echoes_n && is_echo(line, n))
            || line.contains(char::is_alphabetic)
                && line.contains(|c: char| c.is_ascii_digit())
                && may_answer.get(&split_numbers(line).0) == Some(&false)
    };
    seen.lines().filter(is_statistic).collect()
}

/// Lines such as "The size must be above 3": the same for n = 2 and 3, with no number but that bound, and not worded as
/// the count of the `larger` size is.
fn refusals(
    context: &Context,
    target: &Target,
    n: usize,
    seen: &Observation,
    larger: &Observation,
) -> Result<Vec<String>, Stop> {
    if !seen.transcript.boards().is_empty() || !seen.transcript.count(n).is_guess {
        return Ok(Vec::new());
    }
    let of_the_other: HashSet<String> =
        target.probe(context.harness, if n == 2 { 3 } else { 2 })?.lines().collect();
    let count = judge::solution_count(COMPARED_SIZE + 1).to_string();
    let counting = larger.lines().filter(|line| split_numbers(line).1.contains(&&*count));
    let counting: HashSet<_> = counting.map(|line| split_numbers(&line).0).collect();
    let is_refusal = |line: &String| {
        let (wording, numbers) = split_numbers(line);
        line.contains(char::is_alphabetic)
            && matches!(numbers[..], ["3" | "4"] | ["2", "3"])
            && of_the_other.contains(line)
            && !counting.contains(&wording)
    };
    Ok(seen.lines().filter(is_refusal).collect())
}

/// The larger size's verdict, where the output has one board and a count of 1 just where that size has its own.
fn like_a_larger_listing(
    context: &Context,
    target: &Target,
    task: Task,
    seen: &Observation,
) -> Result<Option<Finding>, Stop> {
    let other = target.probe(context.harness, COMPARED_SIZE)?;
    let verdict = target.judge_probe(context.harness, task, COMPARED_SIZE)?;
    if !verdict.verdict.is_right() {
        return Ok(None);
    }
    let is_right = match other.transcript.count(COMPARED_SIZE).values.is_empty() {
        _ if is_the_first_line_shortened(seen, &other) => true,
        true => has_a_lone_sign_as_board(seen, &other),
        false => {
            let is_read = matches!(&seen.transcript.listings(1)[..], [listing] if listing.boards.len() == 1);
            let is_counted = counts_rightly_in_its_place(context, target, seen, 1)?;
            // A bare 1 is read as a board too, and cannot be both.
            let lines = seen.lines().filter(|line| !line.trim().is_empty()).count();
            is_counted
                && lines > 1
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
fn with_a_zero_as_board(
    context: &Context,
    target: &Target,
    task: Task,
    seen: &Observation,
) -> Result<Option<Finding>, Stop> {
    let harness = context.harness;
    let (other, larger) =
        (target.probe(harness, COMPARED_SIZE)?, target.judge_probe(harness, task, COMPARED_SIZE)?);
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
    let text: String = seen.lines().map(marked).collect();
    let reread = harness.read_as_stdout(seen, Output::of(text.as_bytes())?, Some(1))?;
    let own = judge::answer(&reread, 1, task, &context.assignment.output, true);
    Ok((own.verdict.is_right() && own.earned >= larger.earned).then(|| as_for_one(larger)))
}

/// The verdict on a larger size, as that on n = 1.
fn as_for_one(larger: Finding) -> Finding {
    let message =
        if larger.earned < 1.0 { larger.message.clone() } else { "The board is a solution.".to_owned() };
    Finding { message, details: Vec::new(), ..larger }
}

/// What a program prints for n = 1 and not for n = 2 may be its board, even where a prompt runs into it: `enter nQ`.
fn beside_no_solution(
    context: &Context,
    target: &Target,
    task: Task,
    finding: &Finding,
    seen: &Observation,
) -> Result<Option<Finding>, Stop> {
    let harness = context.harness;
    let larger = target.judge_probe(harness, task, COMPARED_SIZE)?;
    if matches!(target.behavior, InputBehavior::LoopsOverSizes)
        || seen.transcript.has_answer()
        || !larger.verdict.is_right()
    {
        return Ok(None);
    }
    let other = target.probe(harness, 2)?;
    let [own, theirs] = [seen, &other].map(|it| it.outcome.stdout.head(MAX_TINY_OUTPUT));
    let prompt = own.iter().zip(&theirs).take_while(|(a, b)| a == b && **a != b'\n').count();
    if own[prompt..].trim_ascii() == b"Q" {
        let has_count =
            !target.probe(harness, COMPARED_SIZE)?.transcript.count(COMPARED_SIZE).values.is_empty();
        return Ok((!has_count).then(|| as_for_one(larger)));
    }
    let shared: HashSet<_> = other.lines().map(|line| split_numbers(&line).0).collect();
    let says_more =
        seen.lines().any(|line| !line.trim().is_empty() && !shared.contains(&split_numbers(&line).0));
    let reason = "The program prints something for n = 1 that it does not for n = 2, which may be the board.";
    Ok((says_more && finding.verdict.is_wrong())
        .then(|| finding.clone().needs_review(Cause::UnclearOutput, reason)))
}

/// The solution for n = 1 may look like a count: the vector `0`, or a queen that is drawn as `8`. It is the board where
/// it stands just as it does in the `other` size's boards.
fn has_a_lone_sign_as_board(seen: &Observation, other: &Observation) -> bool {
    if let Some(sign) = other.queen_sign {
        let output = seen.outcome.stdout.head(MAX_TINY_OUTPUT);
        return output
            .split(|&byte| byte == b'\n')
            .filter(|line| redraw::holds_one_queen(line, sign))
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
            let has_an_index = split_numbers(line).1.len() > 1;
            (!board.one_based && words(line) == words(&rows[0]) && last_number == Some("0"))
                || (has_an_index && is_shortened(line, &rows[0], other, board))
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
