//! The smallest sizes, whose answers look like any other text. They are read by comparison with what the same program prints
//! for a larger size.

mod chatter;
mod counts;
mod one_queen;

use super::{SizeRun, has_words};
use crate::finding::{Cause, Finding, Verdict};
use crate::harness::Stop;
use crate::judge::{self, Task, ending};
use chatter::without_chatter;
use counts::{counts_rightly_in_its_place, counts_up_to_two, is_count_unsure, with_one_as_a_number};
use one_queen::{
    after_the_prompt, beside_no_solution, is_as_for_no_solution, lacks_the_queens_sign,
    like_a_larger_listing, with_a_zero_as_board,
};

const COMPARED_SIZE: usize = 5;

/// A verdict in place of `finding`, where the comparison gives one.
pub fn reread(run: SizeRun, finding: &Finding) -> Result<Option<Finding>, Stop> {
    let SizeRun { context, n, seen, .. } = run;
    if finding.verdict == Verdict::Pass || !run.target.answers_sizes() || ending::cut_short(seen).is_some() {
        return Ok(None);
    }
    let reread = match (run.task, n) {
        // A count of 1 is easily taken for the size, and so for missing.
        (Task::List(rules), 1) if finding.verdict.is_right() && rules.count_share > 0.0 => {
            like_a_larger_listing(run)?.filter(|it| it.earned > finding.earned)
        }
        _ if finding.verdict.is_right() => None,
        (Task::List(_), 1) => match like_a_larger_listing(run)? {
            None if let Some(found) = with_a_zero_as_board(run)? => Some(found),
            None if let Some(found) = after_the_prompt(run)? => Some(found),
            None if let Some(found) = without_chatter(run)? => Some(found),
            None if finding.verdict == Verdict::NeedsReview
                && (lacks_the_queens_sign(run)? || is_as_for_no_solution(run)?) =>
            {
                Some(Finding::wrong("The program prints no board; there is 1 solution.").with(seen.printed()))
            }
            None => beside_no_solution(run, finding)?,
            found => found,
        },
        (Task::Count, 1) if let Some(found) = with_one_as_a_number(run)? => Some(found),
        (Task::Count, 4) if counts_up_to_two(run)? => {
            Some(judge::count::in_form(seen, n, &context.assignment.output, false))
        }
        (Task::Count, ..=4) if is_count_unsure(finding, seen, n) => {
            let is_right = counts_rightly_in_its_place(run)?;
            let is_alone = run.probe(COMPARED_SIZE)?.transcript.count(COMPARED_SIZE).is_alone;
            is_right.then(|| judge::count::in_form(seen, n, &context.assignment.output, is_alone))
        }
        (Task::List(_), 2 | 3) => match without_chatter(run)? {
            None => ask_about_fewer_queens(run, finding)?,
            found => found,
        },
        _ => None,
    };
    Ok(reread.map(|finding| seen.attach_to(finding)))
}

/// "At most 2 queens fit", above a board with as many, says that there is no solution.
fn ask_about_fewer_queens(run: SizeRun, finding: &Finding) -> Result<Option<Finding>, Stop> {
    let SizeRun { seen, n, .. } = run;
    let [board] = seen.transcript.boards() else { return Ok(None) };
    let queens = seen.transcript.columns(board).iter().filter(|&&column| column != 0).count();
    if !finding.verdict.is_wrong() || queens >= n || !run.judge_probe(COMPARED_SIZE)?.verdict.is_right() {
        return Ok(None);
    }
    let as_larger = |line: String| line.replace(&queens.to_string(), &COMPARED_SIZE.to_string());
    let larger = Vec::from_iter(run.probe(COMPARED_SIZE)?.lines());
    let names_them =
        |line: String| has_words(&line) && !larger.contains(&line) && larger.contains(&as_larger(line));
    let reason = "The program may mean that no more queens fit than those that it shows.";
    Ok(seen.lines().any(names_them).then(|| finding.clone().needs_review(Cause::UnclearOutput, reason)))
}

/// A line's text between its numbers, without spaces; and the numbers.
fn split_numbers(line: &str) -> (Vec<String>, Vec<&str>) {
    let is_digit = |c: char| c.is_ascii_digit();
    let text = line.split(is_digit).map(|part| part.split_whitespace().collect::<String>());
    let numbers = line.split(|c| !is_digit(c)).filter(|number| !number.is_empty());
    (text.filter(|part| !part.is_empty()).collect(), numbers.collect())
}
