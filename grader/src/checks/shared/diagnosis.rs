//! Further runs that find the cause of a failure.

use std::time::Duration;

use crate::assignment::{Boards, LARGEST_COUNTED};
use crate::build::Program;
use crate::checks::Context;
use crate::finding::{Fault, Finding, Verdict};
use crate::harness::{RunMode, Stop};
use crate::judge::sanitizer::{self, Report};
use crate::judge::{Observation, Task, hints, solution_count};
use crate::language::{self, RuntimeErrorKind};
use crate::source::first_location;
use crate::subject::{InputBehavior, Target};

/// A sanitized program is several times slower; what it has not shown by then is let go.
const SANITIZED_TIME: Duration = Duration::from_secs(5);
/// Arrays of a fixed size hold at least a chessboard.
pub(super) const MIN_OUTGROWING: usize = 9;

/// Adds the likely cause to a failure. `earlier` are the check's smaller sizes.
pub fn explain(
    context: &Context,
    finding: Finding,
    seen: &Observation,
    task: Task,
    n: usize,
    earlier: &[Finding],
) -> Result<Finding, Stop> {
    let finding = with_classic_fault(context, finding, seen, task, n)?;
    let is_first_failure =
        !earlier.iter().any(|it| matches!(it.verdict, Verdict::WrongAnswer | Verdict::Crash));
    if is_first_failure { with_memory_error(context, finding, seen, task, n) } else { Ok(finding) }
}

pub fn with_classic_fault(
    context: &Context,
    finding: Finding,
    seen: &Observation,
    task: Task,
    n: usize,
) -> Result<Finding, Stop> {
    // A whole listing shows that the search is sound, whatever the count says.
    let has_whole_listing = matches!(task, Task::List(_)) && finding.earned > 0.0;
    if finding.verdict != Verdict::WrongAnswer
        || finding.fault.is_some()
        || n > LARGEST_COUNTED
        || has_whole_listing
    {
        return Ok(finding);
    }
    let target = context.target()?;
    if matches!(target.behavior, InputBehavior::IgnoresN { .. }) {
        return Ok(finding.because(Fault::IgnoresInput));
    }
    let mut observed = vec![(n, number_given(seen, task, n))];
    let mut single_boards = Vec::new();
    for size in hints::TELLING_SIZES {
        let probed = match target.behavior {
            InputBehavior::LoopsOverSizes if seen.transcript.sizes().contains(&size) => seen.clone(),
            InputBehavior::LoopsOverSizes => continue,
            _ => target.probe(context.harness, size)?,
        };
        observed.push((size, number_given(&probed, task, size)));
        let listings = probed.transcript.listings(size);
        let single = listings.first().filter(|listing| listing.boards.len() == 1);
        single_boards.extend(single.map(|listing| listing.columns(0).to_vec()));
    }
    let by_counts = fault_from_counts(&observed, task)
        .filter(|_| observed[0].1 != solution_count(n))
        // Advice about the search is no use to a program that has none.
        .filter(|&fault| fault != Fault::FindsNone || target.searches(context.harness));
    let listings = seen.transcript.listings(n);
    let agrees = |&fault: &Fault| listings.iter().all(|listing| hints::agrees_with(fault, listing));
    let by_boards = hints::from_single_boards(&single_boards).filter(|_| !listings.is_empty());
    Ok(finding.because(by_boards.filter(agrees).or(by_counts.filter(agrees))))
}

fn fault_from_counts(observed: &[(usize, u128)], task: Task) -> Option<Fault> {
    let may_stop = matches!(task, Task::List(rules) if rules.boards != Boards::All || rules.first.is_some());
    hints::from_counts(observed).filter(|&fault| !(may_stop && fault == Fault::StopsAtFirst))
}

/// A classic fault that explains n = 5, 6 and 7, and so makes every larger size wrong too. Only looked for if `is_wanted`.
pub fn fault_at_every_size(context: &Context, task: Task, is_wanted: bool) -> Result<Option<Fault>, Stop> {
    let target = context.target()?;
    if !is_wanted || !matches!(target.behavior, InputBehavior::ReadsN | InputBehavior::FixedSize(_)) {
        return Ok(None);
    }
    let mut observed = Vec::new();
    for n in hints::TELLING_SIZES {
        let finding = target.judge_probe(context.harness, task, n)?;
        if finding.verdict != Verdict::WrongAnswer || finding.earned > 0.0 {
            return Ok(None);
        }
        observed.push((n, number_given(&target.probe(context.harness, n)?, task, n)));
    }
    // A race can lose half of each count by chance, just as a classic fault does. It does not add to them so.
    let may_race = context.harness.files_of(&target.program).iter().any(|file| file.uses_threads());
    if may_race && observed.iter().any(|&(n, count)| count < solution_count(n)) {
        return Ok(None);
    }
    // A program that finds nothing on small boards may only turn them down.
    Ok(fault_from_counts(&observed, task).filter(|&fault| fault != Fault::FindsNone))
}

/// Points to the line, where the sanitizers or the language's runtime find an error at the size that failed.
pub fn with_memory_error(
    context: &Context,
    finding: Finding,
    seen: &Observation,
    task: Task,
    n: usize,
) -> Result<Finding, Stop> {
    // A wrong answer on a small board is seldom a matter of memory, and a second build is dear.
    let is_suspect =
        finding.verdict == Verdict::Crash || (finding.verdict == Verdict::WrongAnswer && n >= MIN_OUTGROWING);
    let Some(project) = context.harness.project.filter(|_| is_suspect && finding.fault.is_none()) else {
        return Ok(finding);
    };
    let target = context.target()?;
    if let Some(Ok(program)) = sanitized_program(context, target)?
        && !matches!(target.behavior, InputBehavior::FixedSize(_))
        && let Some(report) = sanitized_run(context, target, &program, n)?.0
    {
        let outgrows =
            report.is_overflow && n > 5 && sanitized_run(context, target, &program, 5)?.0.is_none();
        let message = format!("{} {}", finding.message, report.finding.message);
        return Ok(Finding { message, location: report.finding.location, ..finding }
            .because(report.finding.fault.or(outgrows.then_some(Fault::FixedSizeArray)))
            .with(report.finding.details));
    }
    let stderr = seen.stderr();
    let Some(error) = language::runtime_error(&stderr) else { return Ok(finding) };
    let outgrows = error.kind == RuntimeErrorKind::IndexOutOfRange
        && n > 5
        && target.judge_probe(context.harness, task, 5)?.verdict.is_right();
    let frames = if error.innermost_frame_is_last {
        stderr.lines().rev().collect::<Vec<_>>().join("\n")
    } else {
        stderr
    };
    let location = first_location(&frames, &project.sources).or(finding.location.clone());
    let fault = outgrows.then_some(Fault::FixedSizeArray).or(hints::from_runtime_error(&error));
    Ok(Finding { location, ..finding }.because(fault))
}

/// None where the program's language has no sanitizers, or its source is not known.
pub fn sanitized_program(context: &Context, target: &Target) -> Result<Option<crate::build::Built>, Stop> {
    let known = context.harness.project.zip(target.program.entry.as_ref());
    let native = known.filter(|(project, entry)| project.sources[entry.source].language.has_sanitizers());
    Ok(native.map(|(project, entry)| project.sanitized(entry)).transpose()?)
}

/// What the sanitizers report at size `n`, and the run itself.
pub fn sanitized_run(
    context: &Context,
    target: &Target,
    sanitized: &Program,
    n: usize,
) -> Result<(Option<Report>, Observation), Stop> {
    let (n, time) = match &target.behavior {
        // Every size of a sweep is in any one run of it.
        InputBehavior::LoopsOverSizes => (5, SANITIZED_TIME / 5),
        InputBehavior::FixedSize(constant) if constant.is_loop() => (5, SANITIZED_TIME / 5),
        InputBehavior::FixedSize(constant) => (constant.value, SANITIZED_TIME),
        _ => (n, SANITIZED_TIME),
    };
    let seen = context
        .harness
        .observe(sanitized, &target.spec(context.harness, n, None, time).in_mode(RunMode::Probe))?;
    Ok((sanitizer::report(&seen, &context.project()?.sources), seen))
}

/// How many solutions the program seems to think there are. Where its list and its count differ, the wrong one tells more.
fn number_given(seen: &Observation, task: Task, n: usize) -> u128 {
    let listed = seen.transcript.listings(n).first().map(|listing| listing.boards.len() as u128);
    let listed = listed.filter(|_| matches!(task, Task::List(_)));
    let counted = seen.transcript.count(n).values.first().copied();
    if matches!(task, Task::List(rules) if !rules.may_list_all()) {
        return counted.or(listed).unwrap_or(0);
    }
    listed.filter(|&listed| listed != solution_count(n)).or(counted).or(listed).unwrap_or(0)
}
