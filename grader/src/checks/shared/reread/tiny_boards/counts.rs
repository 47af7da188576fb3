//! The counts up to n = 4, which are as small as the numbers around them.

use super::{COMPARED_SIZE, SizeRun, split_numbers};
use crate::finding::{Finding, Verdict};
use crate::harness::Stop;
use crate::judge::{self, Observation};
use crate::subject::InputBehavior;

/// The lines `1` and `2` are too few to show a count that is printed as it goes up, but the larger size's are not.
pub(super) fn counts_up_to_two(run: SizeRun) -> Result<bool, Stop> {
    let SizeRun { seen, .. } = run;
    let counts_up = |seen: &Observation, n| {
        let numbers = seen.lines().filter_map(|line| line.trim().parse::<u128>().ok());
        numbers.eq(1..=judge::solution_count(n))
    };
    Ok(counts_up(seen, 4)
        && seen.transcript.count(4).values.iter().eq(&[1, 2])
        && counts_up(&run.probe(COMPARED_SIZE)?, COMPARED_SIZE))
}

/// Whether the verdict may rest on the wrong number: a bare 1 passes for an echo of n, and then any other for the count.
pub(super) fn is_count_unsure(finding: &Finding, seen: &Observation, n: usize) -> bool {
    let count = seen.transcript.count(n);
    (n == 1 && finding.verdict == Verdict::NeedsReview) || count.is_guess || count.values.is_empty()
}

/// The count for a tiny size is the number that stands where the larger size has its count.
pub(super) fn counts_rightly_in_its_place(run: SizeRun) -> Result<bool, Stop> {
    let SizeRun { target, n, seen, .. } = run;
    let other = match target.behavior {
        InputBehavior::LoopsOverSizes => seen.clone(),
        _ => run.probe(COMPARED_SIZE)?,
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

/// The verdict on "There is one solution" as on "There is 1 solution", where that is right.
pub(super) fn with_one_as_a_number(run: SizeRun) -> Result<Option<Finding>, Stop> {
    if !run.seen.lines().any(|line| line.contains("one solution")) || run.seen.transcript.has_answer() {
        return Ok(None);
    }
    let text =
        String::from_iter(run.seen.lines().map(|line| line.replace("one solution", "1 solution") + "\n"));
    Ok(Some(run.judge(&run.with_stdout(&text)?)).filter(|it| it.verdict.is_right()))
}
