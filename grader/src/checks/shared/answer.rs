//! Asking the program for one size, and judging what it answers.

use std::fmt::Display;
use std::time::Duration;

use super::reread::SizeRun;
use super::{diagnosis, strict};
use crate::assignment::{Channel, LARGEST_COUNTED, Output};
use crate::checks::Context;
use crate::finding::{Cause, Fault, Finding, Verdict};
use crate::harness::{AnswerIn, RunMode, RunSpec, Stop, Until};
use crate::judge::{self, Observation, Task, ending};
use crate::run::{Ending, Limit};
use crate::subject::{self, Basis, InputBehavior, SizeConstant, Target};

/// A program that is quick for n = 5 and 6, and takes longer than this for a board below 4, is stuck.
const TINY_BOARD_TIME: Duration = Duration::from_secs(2);
/// From this size on, a run may take long enough to be worth saving.
const MIN_SKIPPED: usize = 9;
const MAX_PROMPT_BYTES: usize = 200;

#[derive(Clone, Copy)]
pub struct Request {
    pub n: usize,
    pub task: Task,
    pub time: Duration,
    pub threads: Option<usize>,
    pub mode: RunMode,
    /// The largest size of the check, which is as far as a program that loops over sizes has to run.
    pub largest: usize,
}

impl Request {
    pub fn new(n: usize, task: Task, time: Duration) -> Self {
        Self { n, task, time, threads: None, mode: RunMode::Timed, largest: n }
    }
}

/// Ends the check where running this size could tell nothing new. `earlier` are the check's smaller sizes.
pub fn skip_if_settled(context: &Context, request: Request, earlier: &[Finding]) -> Result<(), Stop> {
    let (target, Request { n, time, .. }) = (context.target()?, request);
    let after_time_out = |slow| {
        Err(Finding::new(Verdict::Skipped, format!("Not run, since n = {slow} ran out of time.")).into())
    };
    if let InputBehavior::Hangs { n: slow, limit, finding } = &target.behavior
        && time <= *limit
    {
        return if n == *slow { Err(finding.clone().into()) } else { after_time_out(*slow) };
    }
    if earlier.iter().any(|finding| finding.cause == Some(Cause::LongPause) && finding.n >= Some(4)) {
        let message = "Not run, since the program pauses after its answer for a smaller size.";
        return Err(Finding::review(message).caused_by(Cause::LongPause).into());
    }
    // A program that is stuck only on the boards below 4 may do all the others well.
    let limit = (time + target.program.start_up()).as_secs_f64();
    let had_as_long = |finding: &&Finding| {
        finding.verdict == Verdict::TimeLimit
            && (finding.n >= Some(4) || !target.answers_sizes())
            && finding.timing.is_some_and(|timing| timing.limit >= limit)
    };
    if let Some(slow) = earlier.iter().find(had_as_long).and_then(|finding| finding.n) {
        return after_time_out(slow);
    }
    match diagnosis::fault_at_every_size(context, request.task, n >= MIN_SKIPPED)? {
        Some(fault) => {
            let message = "Not run, since one mistake already makes n = 5, 6 and 7 wrong.";
            Err(Finding::new(Verdict::Skipped, message).because(fault).into())
        }
        None => Ok(()),
    }
}

/// One run, judged.
pub fn ask(context: &Context, target: &Target, request: Request) -> Result<(Finding, Observation), Stop> {
    let (n, task) = (request.n, target.as_given(request.task));
    // How a function's result is printed is the driver's doing.
    let any_form = Output::default();
    let (harness, output) =
        (context.harness, if target.is_function { &any_form } else { &context.assignment.output });
    let judge = |seen: &Observation| judge::answer(seen, n, task, output, target.answers_sizes());
    let mode = if context.strict.is_some() && request.mode == RunMode::Timed {
        RunMode::Exact
    } else {
        request.mode
    };
    let spec = target.spec(harness, n, request.threads, request.time).in_mode(mode);
    let (mut finding, seen) = match &target.behavior {
        InputBehavior::LoopsOverSizes => {
            let (finding, seen) = ask_within_its_loop(context, target, request)?;
            if matches!(finding.verdict, Verdict::NeedsReview | Verdict::TimeLimit)
                && let Some((_, finding, seen)) = ask_with_narrowed_loop(context, target, request)?
            {
                return Ok((finding, seen));
            }
            (finding, seen)
        }
        _ => {
            let mut seen = run(context, target, &spec, &judge)?;
            if seen.outcome.ending == Ending::Stopped(Limit::Output)
                && matches!(task, Task::List(rules) if judge::solutions::are_right_so_far(&seen, n, &rules))
            {
                seen = run(context, target, &RunSpec { is_wordy: true, ..spec.clone() }, &judge)?;
            }
            (ending::overall(judge(&seen), &seen), seen)
        }
    };
    finding = SizeRun { context, target, task, n, seen: &seen }.settle(finding, &judge)?;
    if seen.outcome.ending == Ending::Stopped(Limit::Wall)
        && seen.transcript.has_answer()
        && judge(&seen).verdict.is_right()
        && target.sleeps_on_purpose(harness)
    {
        let reason = "The program may only pause to keep its window open.";
        finding = finding.needs_review(Cause::LongPause, reason);
    }
    finding = with_delivery(finding, &seen, target.method.files.answer, output);
    if let Some(reply @ ("y\n" | "n\n")) = seen.given.stdin.strip_prefix(&spec.stdin) {
        finding
            .notes
            .push(format!("The program asks a question, and the grader replied `{}`.", reply.trim()));
    }
    if finding.verdict.is_right() && !target.is_function {
        finding = strict::compare(context, finding, &seen, task, &spec)?;
    }
    if let InputBehavior::FixedSize(constant) = &target.behavior
        && n != constant.value
    {
        // Below 4, a wider change would also undo a test such as `n < 4`, which is the student's own.
        if n >= 4
            && matches!(finding.verdict, Verdict::WrongAnswer | Verdict::Crash)
            && let Some(wider) = subject::with_a_wider_change(harness, target, task)?
            && let Some(right) = if_right(ask(context, &wider, request))?
        {
            return Ok(right);
        }
        finding = as_resized(context, finding, constant, n);
    }
    Ok((finding, seen))
}

fn if_right(asked: Result<(Finding, Observation), Stop>) -> Result<Option<(Finding, Observation)>, Stop> {
    match asked {
        Ok(answer) => Ok(Some(answer).filter(|(finding, _)| finding.verdict.is_right())),
        Err(Stop::Verdict(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Notes a right answer's exit status, and charges the form's share where it was not on stdout.
fn with_delivery(mut finding: Finding, seen: &Observation, place: AnswerIn, output: &Output) -> Finding {
    if finding.verdict.is_right() && matches!(seen.outcome.ending, Ending::Exited(1..)) {
        finding.notes.push(super::given_input::NON_ZERO_STATUS.to_owned());
    }
    let message = match place {
        AnswerIn::Files => "The answer is right, but the program writes it to a file. Print it instead.",
        AnswerIn::Stderr => {
            "The answer is right, but the program prints it on standard error. Use standard output."
        }
        AnswerIn::Stdout => return finding,
    };
    match finding.verdict {
        Verdict::Pass => seen.attach_to(Finding::misformatted(message, output.form_share)),
        _ => finding,
    }
}

fn run(
    context: &Context,
    target: &Target,
    spec: &RunSpec,
    judge: &dyn Fn(&Observation) -> Finding,
) -> Result<Observation, Stop> {
    let (harness, n) = (context.harness, spec.n.expect("the run is for one size"));
    let program = target.program_for(harness, n)?;
    if !target.answers_sizes() {
        return harness.observe(&program, spec);
    }
    if n >= 4 {
        let seen = harness.observe(&program, spec)?;
        let mut unfinished = None;
        // The question may be whether to go on, whether to skip the board, or whether to show each step.
        for reply in ["y", "n"].into_iter().filter(|_| asks_yes_or_no(&seen)) {
            let spec = RunSpec { stdin: format!("{}{reply}\n", spec.stdin), ..spec.clone() };
            let replied = harness.observe(&program, &spec)?;
            if replied.was_stopped() {
                unfinished.get_or_insert(replied);
            } else if replied.transcript.has_answer() {
                return Ok(replied);
            }
        }
        // A program with a cap on n asks for another size, and meets the end of its input.
        if unfinished.is_none() && ending::ran_out_of_input(&seen) && !seen.transcript.has_answer() {
            let held = harness.observe(&program, &RunSpec { holds_stdin: true, ..spec.clone() })?;
            unfinished = Some(held).filter(|held| held.outcome.ending == Ending::Waiting);
        }
        return Ok(unfinished.unwrap_or(seen));
    }
    let brief = RunSpec { time: spec.time.min(TINY_BOARD_TIME.max(target.probe_time)), ..spec.clone() };
    let mut seen = harness.observe(&program, &brief)?;
    if matches!(seen.outcome.ending, Ending::Exited(_)) {
        seen = harness.observe(&program, spec)?;
    }
    // A program may turn a small board down, and ask for another.
    let finding = ending::overall(judge(&seen), &seen);
    let asks_again = finding.fault == Some(Fault::EndlessPrompt) || ending::ran_out_of_input(&seen);
    // At the end of its input, a prompt that calls itself overflows the stack.
    let may_ask_again =
        target.method.channel == Channel::Stdin && matches!(seen.outcome.ending, Ending::Signalled(_));
    if finding.verdict.is_wrong() && (asks_again || may_ask_again) {
        let held = harness.observe(&program, &RunSpec { holds_stdin: true, ..brief })?;
        if asks_again || held.outcome.ending == Ending::Waiting {
            return Ok(held);
        }
    }
    Ok(seen)
}

/// A program may warn that a large board takes long, and ask whether to go on.
fn asks_yes_or_no(seen: &Observation) -> bool {
    let prompt = String::from_utf8_lossy(&seen.outcome.stdout.tail(MAX_PROMPT_BYTES)).to_lowercase();
    !seen.transcript.has_answer()
        && ["y/n", "yes/no", "yes or no"].iter().any(|choice| prompt.contains(choice))
}

/// A program that loops over sizes is run once, and each size is read from that one output.
pub fn ask_within_its_loop(
    context: &Context,
    target: &Target,
    request: Request,
) -> Result<(Finding, Observation), Stop> {
    let spec = target.spec(context.harness, request.largest, request.threads, request.time);
    let spec = RunSpec {
        // Only a board too small to stand out needs the reader to look for it. A table of counts looks like such boards.
        n: Some(request.n).filter(|&n| n == 1 || (n < 4 && matches!(request.task, Task::List(_)))),
        until: Some(Until::SizeAbove(request.largest)),
        ..spec.in_mode(RunMode::Probe)
    };
    let seen = context.harness.observe(&target.program, &spec)?;
    let mut answer = judge::answer(&seen, request.n, request.task, &context.assignment.output, true);
    if matches!(request.task, Task::Count) {
        answer = judge::streams::unless_uncounted(answer, &seen, request.n);
    }
    Ok((judge::streams::in_sweep(answer, &seen, request.n), seen))
}

/// A program that loops over sizes, changed to answer this one alone; with its answer, where that is right and the
/// assignment accepts such a change. A failure may come from arrays that were made for the loop's own sizes, but a
/// time-out cannot in a language that checks its indices; and a program that is wrong within its loop is not excused by them.
pub fn ask_with_narrowed_loop(
    context: &Context,
    target: &Target,
    request: Request,
) -> Result<Option<(Target, Finding, Observation)>, Stop> {
    if !context.assignment.input.accept_fixed_size {
        return Ok(None);
    }
    let Some(narrowed) = subject::one_size_at_a_time(context.harness, target)? else { return Ok(None) };
    match ask(context, &narrowed, request) {
        Ok((finding, seen)) => {
            let is_slow = finding.verdict == Verdict::TimeLimit
                && request.n > MIN_SKIPPED
                && target.program.language.is_some_and(|language| !language.is_c_family());
            let is_wrong_anyway =
                finding.verdict == Verdict::WrongAnswer && ends_its_loop_wrongly(context, target, request)?;
            Ok((finding.verdict.is_right() || is_slow || is_wrong_anyway)
                .then_some((narrowed, finding, seen)))
        }
        Err(Stop::Verdict(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Whether its last two sizes are wrong, with solutions to find.
fn ends_its_loop_wrongly(context: &Context, target: &Target, request: Request) -> Result<bool, Stop> {
    let (_, seen) = ask_within_its_loop(context, target, request)?;
    let last =
        seen.transcript.sizes().iter().rev().filter(|size| (4..=LARGEST_COUNTED).contains(size)).take(2);
    let verdict =
        |&n: &usize| judge::answer(&seen, n, request.task, &context.assignment.output, true).verdict;
    Ok(!seen.was_stopped() && last.map(verdict).eq([Verdict::WrongAnswer; 2]))
}

/// The finding for a program whose size had to be changed to `n` in its source.
fn as_resized(context: &Context, finding: Finding, constant: &SizeConstant, n: impl Display) -> Finding {
    let (message, place) = (format!("{} {}", constant.describe_change(n), finding.message), &constant.place);
    let share = context.assignment.input.fixed_size_share;
    let finding = Finding { message, location: finding.location.clone().or(Some(place.clone())), ..finding };
    match finding.verdict {
        Verdict::NeedsReview if finding.cause.is_none() => finding.caused_by(Cause::FixedSize),
        _ if share > 0.0 && finding.verdict.is_right() => {
            let earned = finding.earned - share;
            Finding { verdict: Verdict::WrongFormat, ..finding.earning(earned) }
        }
        _ => finding,
    }
}

/// The same for one part of an assignment, whose constant is found by its check, and so is in no doubt of the subject's.
pub fn as_resized_part(
    context: &Context,
    finding: Finding,
    constant: &SizeConstant,
    n: impl Display,
) -> Finding {
    let finding = as_resized(context, finding, constant, n);
    let doubt = subject::of_unaccepted_size(context.harness);
    doubt.iter().fold(finding, |finding, doubt| doubt.apply(Basis::Answers, finding))
}
