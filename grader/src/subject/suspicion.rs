//! Reasons why the chosen program's verdicts may not be the student's own.

use super::discovery::Discovery;
use super::doubt::{Basis, Doubt, Sizes, Verdicts};
use super::fixed_size::own_size::CHESSBOARD;
use super::fixed_size::{self, sweep};
use super::input_method::{AfterN, InputMethod, ThreadCount};
use super::probe::{self, Prober};
use super::target::{InputBehavior, Target};
use super::{candidates, first_queen};
use crate::build::Program;
use crate::finding::{Cause, Caveat};
use crate::harness::{AnswerIn, Harness, RunMode, Stop, or_unproven};
use crate::judge::{Observation, Task, ending, listing};
use crate::run::Ending;
use crate::text;

/// The smallest size whose count does not turn up in a text by chance.
const MIN_SIZE_OF_LARGE_COUNT: usize = 7;

/// How far the caveat of a program's build reaches. The probes of its `target`, where there were any, may narrow that.
pub fn of_build(harness: &Harness, target: Option<&Target>, caveat: Caveat) -> Result<Vec<Doubt>, Stop> {
    Ok(match target {
        Some(target) if caveat.only_throws && !target.throws_on_a_probe(harness)? => {
            vec![Doubt::of_crashes(caveat)]
        }
        // That it takes no input is plain from its source.
        Some(target) if target.answers_sizes() && fixed_size::reads_nothing(harness, &target.program) => {
            vec![Doubt::new(caveat.clone(), &[Basis::Answers], Verdicts::Failures), Doubt::of_crashes(caveat)]
        }
        _ => vec![Doubt::of_failed_runs(caveat)],
    })
}

/// The value of a C function that ends without `return` is whatever the compiler left behind.
pub fn of_missing_return(harness: &Harness, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    if target.program.unoptimized_home.is_none() || matches!(target.behavior, InputBehavior::NotProbed) {
        return Ok(None);
    }
    for n in probe::SIZES {
        let program = target.program_for(harness, n)?;
        let Some(home) = program.unoptimized_home.clone() else { continue };
        let (seen, other) =
            (target.probe(harness, n)?, target.probe_build(harness, &Program { home, ..program }, n)?);
        let is_right = |seen| target.judge(harness, task, n, seen).verdict.is_right();
        let has_boards = |seen: &Observation| !seen.transcript.boards().is_empty();
        // A run that is stopped may only be slower.
        if !seen.was_stopped()
            && !other.was_stopped()
            && (is_right(&seen) != is_right(&other) || has_boards(&seen) != has_boards(&other))
        {
            let reason = "A function can end without `return`, and the program's answers change when it is built without optimization.";
            return Ok(Some(Doubt::new(
                Caveat::new(Cause::UncertainBuild, reason),
                &[Basis::Answers],
                Verdicts::All,
            )));
        }
    }
    Ok(None)
}

/// A program with undefined behaviour may have worked for its student, who built it without optimization.
pub fn of_optimization(discovery: &Discovery, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    let harness = discovery.harness;
    // A race also comes and goes with the build.
    let may_race = harness.files_of(&target.program).iter().any(|file| file.uses_threads());
    let hangs = matches!(target.behavior, InputBehavior::Hangs { .. });
    if may_race || hangs || !target.searches(harness) || or_unproven(target.seems_right(harness, task))? {
        return Ok(None);
    }
    let Some(mut plain) = target.unoptimized(harness)? else { return Ok(None) };
    // One that finds nothing for any size has not shown how it takes n.
    if !target.takes_one_size() {
        plain = discovery.target_of(plain.program)?;
    }
    let reason = "The program is right for n = 5 and 6 only when it is built without optimization, so some of its code has no defined result.";
    let doubt = Doubt::new(Caveat::new(Cause::UncertainBuild, reason), &[Basis::Answers], Verdicts::Failures);
    Ok((plain.takes_one_size() && or_unproven(plain.seems_right(harness, task))?).then_some(doubt))
}

/// A function under another name, or with no parameter for n, may have another job. One that counts the probes right has
/// this one, unless another is as likely.
pub fn of_stand_in_function(harness: &Harness, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    let known = harness.project.zip(target.program.entry.as_ref()).filter(|_| target.is_function);
    let Some((project, entry)) = known else { return Ok(None) };
    if target.stand_in_function(&harness.assignment.input).is_none()
        && !project.function_of(entry).parameters.is_empty()
    {
        return Ok(None);
    }
    let reason =
        format!("The grader called {}, since no function has the assigned name and takes n.", entry.function);
    let is_proven = target.seems_right(harness, task)? && !candidates::has_two_stand_ins(project);
    Ok((!is_proven).then(|| Doubt::of_failed_runs(Caveat::new(Cause::UncallableFunction, reason))))
}

/// What a function returns to the grader's own `main` may be something else than the count.
pub fn of_added_main(harness: &Harness, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    let Some(function) = harness.project.and_then(|it| it.called_by_added_main.as_ref()) else {
        return Ok(None);
    };
    let reason = format!("There is no main, and {function} may not be meant to return the count.");
    let doubt = Doubt::of_all_runs(Caveat::new(Cause::UncallableFunction, reason));
    let is_settled = target.is_stub(harness) || target.only_states_a_count(harness);
    Ok((!is_settled && !target.seems_right(harness, task)?).then_some(doubt))
}

/// What a program asks between n and its answer may decide that answer, as the first queen's column does.
pub fn of_guessed_reply(harness: &Harness, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    if !target.method.is_guessed() || first_queen::is_mishandled(harness, target, task)? {
        return Ok(None);
    }
    if let Some(script) = target.method.script {
        let reason =
            format!("The program needs more than n, and the grader had to guess {}.", script.describe());
        // Any other reply may pick a slow method.
        let verdicts = if script.chooses_nothing() { Verdicts::Mistakes } else { Verdicts::Failures };
        let doubt = Doubt::new(Caveat::new(Cause::NeedsInput, reason), &[Basis::Answers], verdicts);
        // No first queen excuses a board for a size that has no solution.
        let sizes = if script.gives_a_first_queen() { Sizes::WithSolutions } else { Sizes::All };
        return Ok(Some(Doubt { sizes, ..doubt }));
    }
    let unanswered = InputMethod { after_n: AfterN::HeldOpen, ..target.method };
    let seen =
        Prober { time: target.probe_time, ..Prober::quick(harness) }.first(&target.program, unanswered)?;
    let caveat = Caveat::new(
        Cause::NeedsInput,
        "The program asks for more than n, and the grader had to guess the reply.",
    );
    let waits = seen.outcome.ending == Ending::Waiting && !seen.transcript.has_answer();
    Ok(waits.then(|| Doubt::new(caveat, &[Basis::Answers], Verdicts::Mistakes)))
}

/// A program that is written for a chessboard may ask how many of its solutions to show.
pub fn of_another_use_of_n(harness: &Harness, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    let follows_the_number = matches!(target.behavior, InputBehavior::ReadsN | InputBehavior::NoAnswer);
    if !follows_the_number || !matches!(task, Task::List(_)) || target.seems_right(harness, task)? {
        return Ok(None);
    }
    let solves_a_chessboard = |n| {
        let seen = target.probe(harness, n)?;
        let transcript = Observation::new(seen.outcome, seen.limits, Some(CHESSBOARD))?.transcript;
        Ok::<_, Stop>(transcript.listings(CHESSBOARD).iter().any(|it| listing::is_solution(it, 0)))
    };
    let reason =
        "The program shows solutions for n = 8 whatever number it reads, so that number may not be n.";
    let doubt = Doubt::of_failed_runs(Caveat::new(Cause::NeedsInput, reason));
    Ok((solves_a_chessboard(probe::SIZES[0])? && solves_a_chessboard(probe::SIZES[1])?).then_some(doubt))
}

/// A program with no input may print the right counts of several sizes, in a layout that the reader takes for wrong ones.
pub fn of_misread_counts(harness: &Harness, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    let is_misread = matches!(task, Task::Count)
        && fixed_size::reads_nothing(harness, &target.program)
        && sweep::holds_counts_in_order(&Prober::quick(harness).first(&target.program, target.method)?)
        && !target.judge_probe(harness, task, probe::SIZES[1])?.verdict.is_right();
    let reason =
        "The output seems to hold the counts of several sizes, in a layout that the grader misreads.";
    Ok(is_misread
        .then(|| Doubt::new(Caveat::new(Cause::UnclearCount, reason), &[Basis::Answers], Verdicts::Mistakes)))
}

/// A small count is no sign of a misreading, since it turns up in any text. But where a larger one is, the small ones
/// are likely misread in the same way.
pub fn of_small_counts(harness: &Harness, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    if !matches!(task, Task::Count) || !target.takes_one_size() || target.seems_right(harness, task)? {
        return Ok(None);
    }
    let larger = target.judge_probe(harness, task, MIN_SIZE_OF_LARGE_COUNT)?;
    let reason =
        format!("The count for n = {MIN_SIZE_OF_LARGE_COUNT} is unclear, so this one may be misread.");
    let doubt = Doubt::new(Caveat::new(Cause::UnclearCount, reason), &[Basis::Answers], Verdicts::Mistakes);
    Ok((larger.cause == Some(Cause::UnclearCount))
        .then(|| Doubt { sizes: Sizes::Only(Vec::from_iter(1..MIN_SIZE_OF_LARGE_COUNT)), ..doubt }))
}

/// A loop over sizes prints them all in one layout. Where that is unclear at one size, its parts may pass for answers to another.
pub fn of_unclear_loop(harness: &Harness, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    if !matches!((task, &target.behavior), (Task::List(_), InputBehavior::LoopsOverSizes)) {
        return Ok(None);
    }
    let seen = target.probe(harness, probe::SIZES[0])?;
    let is_unclear = |n: &&usize| {
        (4..=CHESSBOARD).contains(*n)
            && !seen.transcript.listings(**n).is_empty()
            && target.judge(harness, task, **n, &seen).cause == Some(Cause::UnclearOutput)
    };
    Ok(seen.transcript.sizes().iter().find(is_unclear).filter(|_| !seen.was_stopped()).map(|n| {
        let reason = format!("The output for n = {n} is unclear, so this size may be misread.");
        Doubt::new(Caveat::new(Cause::UnclearOutput, reason), &[Basis::Answers], Verdicts::Mistakes)
    }))
}

/// Part of an answer may go to a file, where the grader looks only for a whole one.
pub fn of_written_files(harness: &Harness, target: &Target, task: Task) -> Result<Option<Doubt>, Stop> {
    let writes = !harness.files_named_by(&target.program).written.is_empty();
    if !writes
        || !target.takes_one_size()
        || target.method.files.answer == AnswerIn::Files
        || target.seems_right(harness, task)?
    {
        return Ok(None);
    }
    let caveat = Caveat::new(
        Cause::UnclearOutput,
        "The program also writes a file, which may hold part of its answer.",
    );
    Ok(Some(Doubt::new(caveat, &[Basis::Answers], Verdicts::Failures)))
}

/// The number that the grader passes as a thread count may have to divide n, or may be something else.
pub fn of_refused_thread_counts(harness: &Harness, target: &Target) -> Result<Option<Doubt>, Stop> {
    if target.method.threads == ThreadCount::AsAssigned || !matches!(target.behavior, InputBehavior::ReadsN) {
        return Ok(None);
    }
    let n = probe::SIZES[1];
    let answers = |threads| {
        let spec = target.spec(harness, n, Some(threads), target.probe_time).in_mode(RunMode::Probe);
        let seen = harness.observe(&target.program, &spec)?;
        Ok::<_, Stop>(ending::cut_short(&seen).is_some() || !seen.transcript.count(n).values.is_empty())
    };
    let reason =
        "The program gives no count for some of the numbers that the grader passed as its thread count.";
    let doubt = Doubt::new(Caveat::new(Cause::NeedsInput, reason), &[Basis::Answers], Verdicts::Mistakes);
    Ok((answers(1)? && !(answers(2)? && answers(4)?)).then_some(doubt))
}

/// The work may be in an archive that could not be opened, or in a language that the grader lacks.
pub fn of_unread_files(harness: &Harness, target: Option<&Target>) -> Option<Doubt> {
    let unread = harness.project?.unread_files();
    let has_work = target.is_some_and(|target| !target.is_silent() && target.searches(harness));
    let names =
        text::clip(&text::list(unread.iter().map(|file| format!("{} ({})", file.name, file.reason))), 300);
    let caveat = Caveat::new(Cause::UnopenedFiles, format!("The grader could not use {names}."));
    (!unread.is_empty() && !has_work).then(|| Doubt::of_all_failures(caveat))
}
