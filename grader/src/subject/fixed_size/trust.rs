//! How far the verdicts on a program can be trusted once the grader has changed its size.

use std::collections::BTreeSet;

use super::MAX_OUTGROWN;
use super::own_size::OwnSize;
use crate::assignment::LARGEST_COUNTED;
use crate::finding::{Cause, Caveat, Verdict};
use crate::harness::{Harness, Stop, or_unproven};
use crate::judge::{self, Observation, Task, ending, search};
use crate::run::{Ending, Limit};
use crate::source::{Binding, SourceFile};
use crate::subject::doubt::{Basis, Doubt, Sizes, Verdicts};
use crate::subject::probe;
use crate::subject::target::{InputBehavior, Target};

/// A general search never nests this many loops.
const MIN_TELLING_DEPTH: usize = 7;
/// A loop up to the smaller probe answers at least this many sizes.
const MIN_LOOPED_SIZES: usize = 3;
const SIZE_NAMES: [&str; 3] = ["n", "size", "boardsize"];

/// The sizes at which a failure is the program's own, and not the doing of the grader's change.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trust {
    None,
    /// Above its own size and the probes', it may overflow an array that the change did not enlarge.
    SmallSizes,
    /// An array that overflows later is the program's own limit, as it would be if the program read n.
    AllSizes,
}

impl Trust {
    /// By where the changed program is right: at 4, 5 and 6, and at the next two sizes above both those and its `own`.
    fn of(harness: &Harness, target: &Target, task: Task, own: usize) -> Result<Self, Stop> {
        let verdict = |n| Ok::<_, Stop>(target.judge_probe(harness, task, n)?.verdict);
        let probes = [verdict(probe::SIZES[0])?, verdict(probe::SIZES[1])?];
        if !probes.iter().any(|it| it.is_right()) {
            return Ok(Self::None);
        }
        // The probes themselves are then two sizes above its own. But a list that holds their few solutions may not hold 7's.
        if (1..probe::SIZES[0]).contains(&own)
            && probes.iter().all(|it| it.is_right())
            && verdict(probe::SIZES[1] + 1)? != Verdict::Crash
        {
            return Ok(Self::AllSizes);
        }
        // It may be too slow for 6, have a fault of its own at odd sizes, or start from a corner, which 4 and 6 do not allow.
        let solves_two_small = probes.iter().all(|it| it.is_right()) || verdict(4)?.is_right();
        let is_right_above =
            |step| Ok::<_, Stop>(own <= MAX_OUTGROWN && verdict(own.max(probe::SIZES[1]) + step)?.is_right());
        Ok(match [is_right_above(1)?, is_right_above(2)?] {
            [true, true] => Self::AllSizes,
            _ if !solves_two_small => Self::None,
            // The fault that shows at a probe accounts for the other size.
            [true, _] | [_, true] if probes.contains(&Verdict::WrongAnswer) => Self::AllSizes,
            _ => Self::SmallSizes,
        })
    }
}

/// With its constant changed, a program is no longer quite the one that was handed in.
pub fn doubts(harness: &Harness, target: &Target, task: Task) -> Result<Vec<Doubt>, Stop> {
    let doubt = |reason: String, verdicts, sizes| Doubt {
        sizes,
        ..Doubt::new(Caveat::new(Cause::FixedSize, reason), &[Basis::Answers], verdicts)
    };
    let is_resized_right = || {
        Ok::<_, Stop>(
            matches!(target.behavior, InputBehavior::FixedSize(_)) && target.seems_right(harness, task)?,
        )
    };
    let constant = match &target.behavior {
        _ if draws_its_size(harness, target) && !is_resized_right()? => {
            let reason =
                "The program draws its size at random, and the grader cannot change that.".to_owned();
            return Ok(vec![doubt(reason, Verdicts::All, Sizes::All)]);
        }
        InputBehavior::FixedSize(constant) => constant,
        InputBehavior::IgnoresN { reads_no_size: true } if target.searches(harness) => {
            let seen = target.probe(harness, probe::SIZES[0])?;
            let unasked = Observation::new(seen.outcome.clone(), seen.limits, None)?.transcript;
            let own = OwnSize::of(harness, &seen, task)?.map(|it| it.size);
            let own = own.or(unasked.boards().last().map(|it| it.size.into()));
            let reason = match own {
                Some(own)
                    if has_a_loop_for_each_queen(harness, target, own)
                        || is_wrong_as_it_stands(harness, target, task, own, true)? =>
                {
                    return Ok(Vec::new());
                }
                Some(own) => {
                    format!("The program is written for n = {own} alone, and the grader cannot change that.")
                }
                None => "The program is written for one size, and the grader cannot change that.".to_owned(),
            };
            return Ok(vec![doubt(reason, Verdicts::Failures, own.map_or(Sizes::All, Sizes::Except))]);
        }
        _ => return Ok(Vec::new()),
    };
    let (own, mut doubts) = (constant.value, Vec::new());
    doubts.extend(of_unaccepted_size(harness).map(|doubt| Doubt { sizes: Sizes::Except(own), ..doubt }));
    let trust = Trust::of(harness, target, task, own)?;
    if trust == Trust::None && only_goes_further(harness, target)? {
        let reason =
            "The program may loop over sizes up to its constant, in a layout that the grader misreads.";
        doubts.push(doubt(reason.to_owned(), Verdicts::Failures, Sizes::All));
    }
    if constant.keeps_its_squares(&harness.files_of(&target.program))
        && !is_wrong_as_it_stands(harness, target, task, own, false)?
    {
        let reason = format!(
            "The grader left the program's {} as it is, which may be its number of squares.",
            own * own
        );
        doubts.push(doubt(reason, Verdicts::Mistakes, Sizes::Only(Vec::from_iter(1..own))));
    }
    if trust != Trust::AllSizes
        && !has_a_loop_for_each_queen(harness, target, own)
        && !is_wrong_as_it_stands(harness, target, task, own, trust == Trust::None)?
    {
        let reason = match constant.is_loop() {
            true => "The grader's change of the program's loop may be at fault.".to_owned(),
            false => format!(
                "The program is not wrong at its own size, {own}, so the grader's change may be at fault."
            ),
        };
        doubts.push(match trust {
            Trust::SmallSizes => doubt(reason, Verdicts::Mistakes, Sizes::Above(own.max(probe::SIZES[1]))),
            _ => doubt(reason, Verdicts::Failures, Sizes::Except(own)),
        });
    }
    Ok(doubts)
}

/// The program with more of its numbers changed, where that too is right on the probes. A literal 7 beside `#define N 8` may
/// do no harm there, and spoil another size.
pub fn with_a_wider_change(harness: &Harness, target: &Target, task: Task) -> Result<Option<Target>, Stop> {
    let InputBehavior::FixedSize(constant) = &target.behavior else { return Ok(None) };
    let Some(wider) = constant.widened(&harness.files_of(&target.program)) else { return Ok(None) };
    let wider = Target { behavior: InputBehavior::FixedSize(wider), ..target.clone() };
    Ok(or_unproven(wider.seems_right(harness, task))?.then_some(wider))
}

/// Whether the output for 6 is that for 5 with more lines after it, as that of a loop over sizes is.
fn only_goes_further(harness: &Harness, target: &Target) -> Result<bool, Stop> {
    let [small, large] = [target.probe(harness, probe::SIZES[0])?, target.probe(harness, probe::SIZES[1])?];
    let lines = Vec::from_iter(small.lines());
    Ok(BTreeSet::from_iter(&lines).len() >= MIN_LOOPED_SIZES
        && large.outcome.stdout.len() > small.outcome.stdout.len()
        && large.lines().take(lines.len()).eq(lines.iter().cloned()))
}

/// Such a program may also seem to respond to n, or to a changed constant, by chance.
fn draws_its_size(harness: &Harness, target: &Target) -> bool {
    let draws = |file: &SourceFile| {
        let is_drawn =
            |binding: &&Binding| file.text[binding.value_span.clone()].to_lowercase().contains("rand");
        let mut names = file.bindings.iter().filter(is_drawn).map(|binding| binding.name.to_lowercase());
        names.any(|name| SIZE_NAMES.contains(&&*name.replace('_', "")))
    };
    !target.is_function
        && super::reads_nothing(harness, &target.program)
        && harness.files_of(&target.program).into_iter().any(draws)
}

/// Eight nested loops solve n = 8 and no other size, whatever number is changed.
fn has_a_loop_for_each_queen(harness: &Harness, target: &Target, own: usize) -> bool {
    let Some((project, entry)) = harness.project.zip(target.program.entry.as_ref()) else { return false };
    let graph = project.call_graph(entry);
    own >= MIN_TELLING_DEPTH
        && graph.functions.iter().any(|(_, function)| function.loop_depth >= own)
        && search::recursive(&graph).is_empty()
}

/// What a program earns once its constant is changed waits for a person, unless the assignment accepts a fixed size.
pub fn of_unaccepted_size(harness: &Harness) -> Option<Doubt> {
    let caveat =
        Caveat::new(Cause::FixedSize, "A person will decide whether a fixed board size is accepted.");
    let doubt = Doubt::new(caveat, &[Basis::Answers], Verdicts::Successes);
    (!harness.assignment.input.accept_fixed_size).then_some(doubt)
}

/// A patient look waits for the whole time limit, which pays where every other size hangs on the answer.
fn is_wrong_as_it_stands(
    harness: &Harness,
    target: &Target,
    task: Task,
    own: usize,
    is_patient: bool,
) -> Result<bool, Stop> {
    if !(1..=LARGEST_COUNTED).contains(&own) {
        return Ok(false);
    }
    let mut seen = target.probe(harness, own)?;
    if seen.outcome.ending == Ending::Stopped(Limit::Cpu) && is_patient {
        seen =
            harness.observe(&target.program, &target.spec(harness, own, None, harness.time.at(None, own)))?;
    }
    let answer = judge::answer(&seen, own, task, &harness.assignment.output, true);
    Ok(!seen.was_stopped() && ending::overall(answer, &seen).verdict.is_wrong())
}
