//! Output that looks wrong at one size, and that the program's other sizes show to be its way of giving a right answer.

use super::SizeRun;
use crate::assignment::Boards;
use crate::finding::Finding;
use crate::harness::Stop;
use crate::judge::count::{self, Stated};
use crate::judge::{self, ListingRules, Observation, Task, ending, listing, solutions, trace};

/// Enough for a solution's 8 mirror images and rotations, and for "the first 10".
const MAX_SAMPLE: usize = 10;
/// These have far more solutions than that, and no slip leaves both with the same few.
const SAMPLED_SIZES: [usize; 2] = [7, 9];
/// Its search has dead ends, and the counts up to it are not printed by chance.
const COMPARED_SIZE: usize = 6;
/// The smallest size whose count is far from any number of threads, rows or seconds.
const TELLING_SIZE: usize = 8;
const MAX_COMPARED_LINES: usize = 50;

/// A verdict in place of `finding`, where the other sizes give one.
pub fn reread(run: SizeRun, finding: &Finding) -> Result<Option<Finding>, Stop> {
    let SizeRun { seen, n, .. } = run;
    if finding.verdict.is_right() || !run.target.takes_one_size() || ending::cut_short(seen).is_some() {
        return Ok(None);
    }
    let message = match run.task {
        Task::List(rules) if is_a_fixed_sample(run, &rules)? => {
            "The boards are solutions, but the program prints a few of them; print just one."
        }
        Task::List(_) if is_a_trace_that_counts_none(run)? => {
            "There is no solution, and the program says so, but it prints the steps of its search too."
        }
        Task::Count
            if counts_every_size_up_to(n, seen)
                && counts_every_size_up_to(COMPARED_SIZE, &run.probe(COMPARED_SIZE)?) =>
        {
            "The count is right, but the counts of all smaller sizes are printed before it."
        }
        Task::Count if ends_a_loop_over_sizes(run)? => {
            "The count is right, but the counts of smaller sizes are printed before it."
        }
        Task::Count if is_counted_under_another_name(run)? => {
            "The count is right, but the words beside it do not call it the number of solutions."
        }
        Task::Count if is_counted_among_small_numbers(run)? => {
            "The count is right, but other numbers stand beside it with nothing to tell them apart."
        }
        _ => return Ok(None),
    };
    let finding =
        Finding::misformatted(message, run.context.assignment.output.form_share).with(seen.printed());
    Ok(Some(seen.attach_to(finding)))
}

/// Where one board would do: the same few solutions whatever n is, such as the first and its mirror images.
fn is_a_fixed_sample(run: SizeRun, rules: &ListingRules) -> Result<bool, Stop> {
    let SizeRun { n, .. } = run;
    let Some(size) =
        sample_size(run.seen, n, rules).filter(|_| rules.boards == Boards::Either && rules.first.is_none())
    else {
        return Ok(false);
    };
    for other in SAMPLED_SIZES {
        if sample_size(&run.probe(other)?, other, rules) != Some(size) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// How many boards there are, where they are a few solutions and nothing claims that there are no more.
fn sample_size(seen: &Observation, n: usize, rules: &ListingRules) -> Option<usize> {
    let [listing] = &solutions::offered(seen, n, rules)[..] else { return None };
    let (size, count) = (listing.boards.len(), seen.transcript.count(n));
    let is_sound = (2..=MAX_SAMPLE).contains(&size)
        && size == seen.transcript.boards().len()
        && (0..size).all(|index| listing::is_solution(listing, index));
    (is_sound && (count.values.is_empty() || count.is_guess)).then_some(size)
}

/// The steps on a tiny board may look like whole boards. A program that counts rightly beside its steps has offered none of them.
fn is_a_trace_that_counts_none(run: SizeRun) -> Result<bool, Stop> {
    let SizeRun { n, .. } = run;
    if judge::has_solutions(n) || count::stated(&run.seen.transcript, n) != Stated::Right {
        return Ok(false);
    }
    let larger = run.probe(COMPARED_SIZE)?;
    Ok(trace::is_printed(&larger.transcript, COMPARED_SIZE)
        && count::stated(&larger.transcript, COMPARED_SIZE) == Stated::Right
        && run.judge_probe(COMPARED_SIZE)?.verdict.is_right())
}

/// Two sizes are too few for the reader to see a loop, as it does where the same program goes further.
fn ends_a_loop_over_sizes(run: SizeRun) -> Result<bool, Stop> {
    let SizeRun { n, seen, .. } = run;
    if n < 2 || seen.transcript.count(n).values != [n - 1, n].map(judge::solution_count).into() {
        return Ok(false);
    }
    let larger = run.probe(TELLING_SIZE)?;
    Ok(larger.transcript.sizes().first().is_some_and(|&first| first + 1 == n)
        && larger.transcript.covers_several_sizes()
        && run.judge_probe(TELLING_SIZE)?.verdict.is_right())
}

/// Where boards are printed and nothing is called a count, the one number of the last line is it, if that line has the counts of large sizes too:
/// `permutations = 92`.
fn is_counted_under_another_name(run: SizeRun) -> Result<bool, Stop> {
    let wording = |seen: &Observation, n: usize| {
        let last = seen.lines().filter(|line| !line.trim().is_empty()).last()?;
        let numbers = last.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        let is_the_count = numbers.eq([judge::solution_count(n).to_string()]);
        (is_the_count && seen.transcript.count(n).values.is_empty())
            .then(|| last.replace(|c: char| c.is_ascii_digit(), ""))
    };
    let Some(own) = wording(run.seen, run.n) else { return Ok(false) };
    for size in [TELLING_SIZE - 1, TELLING_SIZE] {
        if wording(&run.probe(size)?, size).as_ref() != Some(&own) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A thread count or a time of 0 may pass for a second count. The true one stands wherever the only large number does for
/// a larger size.
fn is_counted_among_small_numbers(run: SizeRun) -> Result<bool, Stop> {
    let SizeRun { n, seen, .. } = run;
    let (right, own) = (judge::solution_count(n), seen.transcript.count(n));
    let is_small = |value: &u128| *value <= TELLING_SIZE.max(n) as u128;
    let is_unsure = own.values.len() > 1 || own.is_guess;
    if !is_unsure || !own.rivals.is_empty() || !own.values.iter().all(|it| *it == right || is_small(it)) {
        return Ok(false);
    }
    let larger = run.probe(TELLING_SIZE)?;
    let counts = larger.transcript.count(TELLING_SIZE).values;
    let [count] = Vec::from_iter(counts.iter().filter(|&&it| it > TELLING_SIZE as u128))[..] else {
        return Ok(false);
    };
    let [(lines, numbers), (their_lines, their_numbers)] = [seen, &larger].map(|it| {
        let lines = Vec::from_iter(it.lines().take(MAX_COMPARED_LINES + 1));
        let numbers = lines.iter().flat_map(|line| line.split(|c: char| !c.is_ascii_digit() && c != '.'));
        let numbers = numbers.map(|it| it.trim_matches('.')).filter(|it| !it.is_empty());
        (lines.len(), Vec::from_iter(numbers.map(str::to_owned)))
    });
    let mut places =
        numbers.iter().zip(&their_numbers).filter(|(_, theirs)| **theirs == count.to_string()).peekable();
    Ok(lines == their_lines
        && lines <= MAX_COMPARED_LINES
        && numbers.len() == their_numbers.len()
        && places.peek().is_some()
        && places.all(|(own, _)| *own == right.to_string()))
}

/// Whether its only numbers are the counts for 1, 2 and so on.
fn counts_every_size_up_to(n: usize, seen: &Observation) -> bool {
    let numbers = |line: String| {
        Vec::from_iter(line.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse::<u128>().ok()))
    };
    seen.lines().flat_map(numbers).eq((1..=n).map(judge::solution_count))
}
