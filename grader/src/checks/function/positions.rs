//! The `positions` handout's two functions.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::LazyLock;

use reference::Position;

use super::{RequiredFunction, driver};
use crate::build::{Found, Layout, Program};
use crate::checks::Context;
use crate::finding::{Cause, Detail, Finding, Verdict};
use crate::harness::Stop;
use crate::judge::calls::{Reply, replies};
use crate::judge::{Observation, ending, sanitizer};
use crate::source::names_a_size;

const EXHAUSTIVE_SIZES: [usize; 3] = [4, 5, 6];
/// Of this size only the legal positions are tried. It shares its points with the examples' size.
const WALKED_SIZE: usize = 7;
/// A function's arrays may be no larger than the examples need.
const SIZE_OF_EXAMPLES: usize = 8;
const SAMPLED_ONE_IN: usize = 200;

/// A function that is right on the examples and on most positions earns this, times the share that it gets right.
const NEAR_MISS_SHARE: f64 = 0.6;
/// What a function keeps that gives right results, but reads or writes where it may not.
const SHARE_WITH_MEMORY_ERROR: f64 = 0.75;

/// Tries the handout's notation first, and then the others that the signature allows.
pub fn run(context: &Context, required: RequiredFunction, found: &Found) -> Result<Finding, Stop> {
    let (Found { entry, source, function }, project) = (found, context.source()?);
    // It has nowhere to take a position.
    if function.parameters.is_empty() {
        return Ok(*project.unplanned_call(entry).uncallable());
    }
    let program = match project.driver(entry)? {
        Ok(program) => program,
        Err(failure) => return Ok(*failure),
    };
    let layout = Layout::of(source, function);
    let (encoding, on_examples, on_all) = best_trial(context, &program, required, layout)?;
    let never_returns = on_examples.returned + on_all.returned == 0;
    let is_as_declared = layout == Layout::Vector && function.parameters.len() == 2;
    // Without n, a function may be written for one size alone, as the examples are.
    let may_be_for_eight = function.parameters.len() == 1
        && on_examples.failures.is_empty()
        && source.bindings.iter().any(|binding| binding.is_constant && binding.value == Some(8));
    let may_lack_its_size = function.parameters.len() == 1
        && globals(found)
            .any(|name| names_a_size(&name.to_lowercase()) && !name.to_lowercase().contains("board"))
        && !on_examples.failures.is_empty();
    let names_a_row = |name: String| name == "row" || name.starts_with("cur") || name.ends_with("index");
    let may_keep_its_row =
        !on_examples.failures.is_empty() && globals(found).any(|name| names_a_row(name.to_lowercase()));
    let finding = overall(on_examples, on_all, encoding, context.assignment.output.form_share);
    let review = |finding: Finding, reason| finding.needs_review(Cause::UncallableFunction, reason);
    Ok(match &program.caveat {
        _ if finding.verdict.is_right() => memory_error(context, found, encoding)?.unwrap_or(finding),
        _ if !finding.verdict.is_wrong() => finding,
        Some(caveat) => finding.with_caveat(caveat),
        None if never_returns && (!is_as_declared || globals(found).next().is_some()) => {
            review(finding, "The grader may be calling it in a way that it does not expect.")
        }
        None if may_lack_its_size => {
            review(finding, "It takes the board's size from a variable that the grader does not set.")
        }
        None if may_keep_its_row => {
            review(finding, "It may take the current row from a variable that the grader does not set.")
        }
        None if may_be_for_eight => {
            review(finding, "It takes no n, and is right on the examples; it may be written for 8 alone.")
        }
        None => match memory_error(context, found, encoding)? {
            Some(error) => {
                let message = format!("{} {}", finding.message, error.message);
                Finding { message, location: error.location, ..finding }
            }
            None => finding,
        },
    })
}

/// What the function uses that the student's `main` may set up.
fn globals<'a>(found: &Found<'a>) -> impl Iterator<Item = &'a String> {
    let function = found.function;
    let is_parameter = |name: &String| function.parameters.iter().any(|parameter| parameter.name == *name);
    found
        .source
        .globals
        .iter()
        .filter(move |global| function.mentions.contains(*global) && !is_parameter(global))
}

fn call(
    context: &Context,
    program: &Program,
    encoding: Encoding,
    positions: &[Position],
) -> Result<Observation, Stop> {
    context.harness.observe(program, &driver::spec(context, program, encoding.calls(positions)))
}

/// The encoding in which the function does best, with its trials on the examples and on the other positions.
fn best_trial(
    context: &Context,
    program: &Program,
    required: RequiredFunction,
    layout: Layout,
) -> Result<(Encoding, Trial, Trial), Stop> {
    let mut trials: Vec<(Encoding, Trial, Trial)> = Vec::new();
    for &encoding in Encoding::suited_to(layout) {
        let on = |positions: &[Position]| {
            Ok::<_, Stop>(trial(&call(context, program, encoding, positions)?, required, encoding, positions))
        };
        let on_examples = on(&examples())?;
        if trials.is_empty() || on_examples.failures.is_empty() {
            trials.push((encoding, on_examples, on(to_try())?));
        }
        if trials.iter().any(|(_, a, b)| a.failures.is_empty() && b.failures.is_empty()) {
            break;
        }
    }
    let best = trials.into_iter().rev().max_by_key(|(_, examples, others)| (examples.right, others.right));
    Ok(best.expect("the first encoding is always tried"))
}

/// A read past the end of an array explains a wrong result, and makes a right one luck.
fn memory_error(context: &Context, found: &Found, encoding: Encoding) -> Result<Option<Finding>, Stop> {
    let project = context.source()?;
    if !found.source.language.has_sanitizers() {
        return Ok(None);
    }
    let Ok(sanitized) = project.sanitized(&found.entry)? else { return Ok(None) };
    let report = sanitizer::report(&call(context, &sanitized, encoding, to_try())?, &project.sources);
    // An error with no line of the student's is in the grader's driver.
    let finding = report.map(|report| report.finding).filter(|finding| finding.location.is_some());
    Ok(finding.map(|finding| finding.earning(SHARE_WITH_MEMORY_ERROR)))
}

/// How a position is handed to the function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// The handout's: columns from 1, and 0 for an empty row.
    Vector,
    Grid,
    /// The handout's, after an unused element 0.
    Padded,
    /// Columns from 0, and -1 for an empty row.
    FromZero,
}

impl Encoding {
    /// Those that a function's signature allows, the handout's first.
    pub fn suited_to(layout: Layout) -> &'static [Self] {
        match layout {
            Layout::Grid => &[Self::Grid],
            Layout::Vector => &[Self::Vector, Self::Padded, Self::FromZero],
            Layout::Unknown => &[Self::Vector, Self::Grid, Self::Padded, Self::FromZero],
        }
    }

    fn cells(self, position: &Position) -> Vec<i64> {
        let columns = position.columns().iter().map(|&column| i64::from(column));
        let n = position.columns().len() as i64;
        match self {
            Self::Vector => columns.collect(),
            Self::Grid => {
                columns.flat_map(|queen| (1..=n).map(move |column| i64::from(column == queen))).collect()
            }
            Self::Padded => [0].into_iter().chain(columns).collect(),
            Self::FromZero => columns.map(|column| column - 1).collect(),
        }
    }

    /// Cells in the handout's notation, as far as they make sense in it.
    fn written(self, cells: &[i64], n: usize) -> String {
        let row = |cells: &[i64]| {
            let queens: Vec<String> = (1..)
                .zip(cells)
                .filter(|(_, cell)| **cell != 0)
                .map(|(column, _): (usize, _)| column.to_string())
                .collect();
            if queens.is_empty() { "0".to_owned() } else { queens.join("+") }
        };
        let rows: Vec<String> = match self {
            Self::Grid => cells.chunks(n).map(row).collect(),
            Self::Vector => cells.iter().map(i64::to_string).collect(),
            Self::Padded => cells.iter().skip(1).map(i64::to_string).collect(),
            Self::FromZero => cells.iter().map(|cell| cell.saturating_add(1).to_string()).collect(),
        };
        format!("({})", rows.join(", "))
    }

    /// The driver's input for these positions.
    pub fn calls(self, positions: &[Position]) -> String {
        let mut text = String::new();
        for position in positions {
            let (n, cells) = (position.columns().len(), self.cells(position));
            let _ = if self == Self::Grid {
                write!(text, "{n} {n} {n}")
            } else {
                write!(text, "{n} 0 {}", cells.len())
            };
            text.extend(cells.iter().map(|cell| format!(" {cell}")).chain(["\n".to_owned()]));
        }
        text
    }
}

pub fn examples() -> Vec<Position> {
    ["1 6 8 3 5 0 0 0", "1 6 8 3 7 0 0 0", "1 6 8 3 7 4 2 5"]
        .iter()
        .filter_map(|text| text.parse().ok())
        .collect()
}

/// Every position with at least one queen whose queens before the last are legal, fewest queens first.
fn of_size(n: usize) -> Vec<Position> {
    let walk =
        std::iter::successors(Some(Position::empty(n).successor()), |position| Some(position.successor()));
    let mut positions: Vec<Position> = walk.take_while(|position| position.columns()[0] != 0).collect();
    positions.sort_by_key(|position| placed(position).len());
    positions
}

fn placed(position: &Position) -> &[u8] {
    position.columns().split(|&column| column == 0).next().unwrap_or_default()
}

/// All such positions of the small sizes, the legal ones of the next, and a sample at the examples' size that holds a lone attack from
/// every distance and direction.
pub fn to_try() -> &'static [Position] {
    static POSITIONS: LazyLock<Vec<Position>> = LazyLock::new(|| {
        let mut attacks = HashSet::new();
        let sample = of_size(SIZE_OF_EXAMPLES).into_iter().enumerate().filter(|(place, position)| {
            lone_attack(placed(position)).is_some_and(|attack| attacks.insert(attack))
                || place % SAMPLED_ONE_IN == 0
        });
        // The small sizes already charge for a wrong end to the search.
        let goes_on = |position: &Position| position.is_legal() && position.next_legal().columns()[0] != 0;
        let legal = of_size(WALKED_SIZE).into_iter().filter(goes_on);
        EXHAUSTIVE_SIZES
            .into_iter()
            .flat_map(of_size)
            .chain(legal)
            .chain(sample.map(|(_, position)| position))
            .collect()
    });
    &POSITIONS
}

/// How many rows up and columns across the last queen's only attacker stands.
fn lone_attack(queens: &[u8]) -> Option<(i32, i32)> {
    let (&last, earlier) = queens.split_last()?;
    let offsets =
        (1..).zip(earlier.iter().rev()).map(|(up, &column)| (up, i32::from(column) - i32::from(last)));
    let mut attacks = offsets.filter(|&(up, across)| across == 0 || across.abs() == up);
    attacks.next().filter(|_| attacks.next().is_none())
}

/// How one run of calls went.
pub struct Trial {
    /// The first failure at each size that has one.
    pub failures: Vec<Finding>,
    pub right: usize,
    /// How many calls returned at all.
    pub returned: usize,
}

pub fn trial(
    seen: &Observation,
    function: RequiredFunction,
    encoding: Encoding,
    positions: &[Position],
) -> Trial {
    let replies = replies(seen);
    let returned = replies.iter().filter(|reply| matches!(reply, Reply::Returned(..))).count();
    let mut trial = Trial { failures: Vec::new(), right: 0, returned };
    for (place, position) in positions.iter().enumerate() {
        let n = position.columns().len();
        let call = || format!("{}({position}, {n})", function.name());
        let is_first = trial.failures.last().is_none_or(|failure| failure.n != Some(n));
        let failure = match replies.get(place) {
            Some(Reply::Returned(word, _)) if function == RequiredFunction::IsLegalPosition => {
                wrong_legality(word, position, call)
            }
            Some(Reply::Returned(word, cells)) => wrong_next(word, cells, position, encoding, call),
            _ if !is_first => continue,
            Some(Reply::Threw(what)) => Some(Finding::wrong(format!("{} throws {what}.", call()))),
            Some(Reply::Uncallable) => {
                Some(Finding::review(format!("The grader cannot call {} with a board.", function.name())))
            }
            None => Some(match ending::cut_short(seen) {
                Some(ending) => Finding { message: format!("In {}: {}", call(), ending.message), ..ending },
                None => Finding::wrong(format!("{} ends the whole program, and does not return.", call())),
            }),
        };
        trial.right += usize::from(failure.is_none());
        trial.failures.extend(failure.filter(|_| is_first).map(|failure| Finding { n: Some(n), ..failure }));
    }
    trial
}

fn wrong_legality(word: &str, position: &Position, call: impl Fn() -> String) -> Option<Finding> {
    let said = word.parse::<i64>().ok().map(|value| value != 0);
    (said != Some(position.is_legal())).then(|| {
        let said = said.map_or("nothing".to_owned(), |said| said.to_string());
        let cause = match position.attack() {
            Some(attack) => format!(
                "the queens of rows {} and {} attack each other",
                attack.rows.0 + 1,
                attack.rows.1 + 1
            ),
            None => "no two queens attack each other".to_owned(),
        };
        Finding::wrong(format!("{} returns {said}, but {cause}.", call()))
            .with([Detail::board("The position", position)])
    })
}

fn wrong_next(
    word: &str,
    cells: &[i64],
    position: &Position,
    encoding: Encoding,
    call: impl Fn() -> String,
) -> Option<Finding> {
    let (next, n) = (position.next_legal(), position.columns().len());
    let is_end = next.columns()[0] == 0;
    // Null, None and false all say that no position follows, whatever is left in the argument. So does (-1, 0, 0, 0).
    let is_marked = cells.first() == Some(&-1) && cells.iter().all(|&cell| cell <= 0);
    let says_end = is_marked || matches!(word, "null" | "none" | "0" | "-1");
    if (word != "null" && cells == encoding.cells(&next)) || (is_end && says_end) {
        return None;
    }
    let given = if word == "null" { "null".to_owned() } else { encoding.written(cells, n) };
    let cause =
        if is_end { "no legal position follows it, so the answer is" } else { "the next legal position is" };
    let boards = [Detail::board("From", position)]
        .into_iter()
        .chain((!is_end).then(|| Detail::board("The next legal position", &next)));
    Some(Finding::wrong(format!("{} gives {given}, but {cause} {next}.", call())).with(boards))
}

/// Each size earns an equal share; the smallest failing position leads.
pub fn overall(examples: Trial, others: Trial, encoding: Encoding, form_share: f64) -> Finding {
    let failed: HashSet<_> = examples
        .failures
        .iter()
        .chain(&others.failures)
        .map(|failure| failure.n.min(Some(WALKED_SIZE)))
        .collect();
    let mut earned = 1.0 - failed.len() as f64 / (1 + EXHAUSTIVE_SIZES.len()) as f64;
    let right_share = others.right as f64 / to_try().len() as f64;
    if examples.failures.is_empty() && right_share > 0.5 {
        earned = earned.max(NEAR_MISS_SHARE * right_share);
    }
    let passed = format!("Right on the handout's examples and on {} other positions", others.right);
    match others.failures.into_iter().chain(examples.failures).min_by_key(|failure| failure.n) {
        Some(failure) if failure.verdict == Verdict::NeedsReview => failure,
        Some(failure) => failure.earning(earned),
        None if encoding == Encoding::FromZero => Finding::misformatted(
            format!(
                "{passed}, but with columns from 0 and -1 for an empty row; the handout counts from 1, with 0."
            ),
            form_share,
        ),
        None => Finding::pass(format!("{passed}.")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_small_positions_are_each_legal_prefix_with_one_more_queen() {
        // Legal prefixes short of a full board, the empty one included: 15, 44 and 149.
        let small = to_try().iter().filter(|position| position.columns().len() < WALKED_SIZE);
        assert_eq!(small.count(), 15 * 4 + 44 * 5 + 149 * 6);
    }

    #[test]
    fn the_sample_has_an_attack_from_as_far_as_each_direction_allows() {
        let attacks: HashSet<_> =
            to_try().iter().filter_map(|position| lone_attack(placed(position))).collect();
        assert_eq!(attacks, (1..8).flat_map(|up| [(up, -up), (up, 0), (up, up)]).collect());
    }
}
