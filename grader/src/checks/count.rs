//! `count`: the number of solutions, size by size, perhaps on several thread counts and several times over.

use std::time::Duration;

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::answer::{self, Request};
use super::shared::{diagnosis, luck, races};
use crate::assignment::{Assignment, Channel, Invalid, LARGEST_COUNTED, Sizes, TimeLimit};
use crate::finding::{Cause, Fault, Finding, Verdict};
use crate::harness::{RunMode, Stop};
use crate::judge::{Observation, Task};
use crate::subject::{Basis, InputBehavior, Needs, Sample};
use crate::text;

const MAX_THREADS: usize = 256;
const MAX_THREAD_COUNTS: usize = 16;
const MAX_REPEATS: usize = 100;
/// Further runs after a quicker failure cost little, and tell how often it happens.
const SLOW_FAILURE: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Count {
    sizes: Sizes,
    time: Option<TimeLimit>,
    #[serde(default)]
    threads: Vec<usize>,
    repeats: Option<usize>,
}

struct Run {
    threads: Option<usize>,
    finding: Finding,
    seen: Observation,
}

impl Kind for Count {
    fn basis(&self) -> Basis {
        Basis::Answers
    }

    fn rows(&self) -> Vec<Option<usize>> {
        self.sizes.iter().copied().map(Some).collect()
    }

    fn task(&self) -> Option<Task> {
        Some(Task::Count)
    }

    fn needs(&self) -> Needs {
        let sample = Sample { task: Task::Count, n: self.sizes.first_solvable(), time: self.time };
        Needs {
            answers: Some(sample),
            largest_count: Some(self.sizes.largest()),
            thread_count: !self.threads.is_empty(),
            ..Needs::default()
        }
    }

    fn sizes_mut(&mut self) -> Option<&mut Sizes> {
        Some(&mut self.sizes)
    }

    fn validate(&self, _: &Assignment) -> Result<(), Invalid> {
        self.sizes.at_most(LARGEST_COUNTED, "count while grading")?;
        let threads_fit = self.threads.iter().all(|threads| (1..=MAX_THREADS).contains(threads));
        let advice = format!("give up to {MAX_THREAD_COUNTS} thread counts, each from 1 to {MAX_THREADS}");
        Invalid::unless(threads_fit && self.threads.len() <= MAX_THREAD_COUNTS, "threads", advice)?;
        let repeats_fit = self.repeats.is_none_or(|repeats| (1..=MAX_REPEATS).contains(&repeats));
        Invalid::unless(repeats_fit, "repeats", format!("give from 1 to {MAX_REPEATS} repeats"))
    }

    fn run(&self, context: &Context, row: Row) -> Result<Finding, Stop> {
        let n = row.n.expect("each row has a size");
        let request = Request {
            largest: self.sizes.largest(),
            ..Request::new(n, Task::Count, context.harness.time.at(self.time, n))
        };
        answer::skip_if_settled(context, request, row.earlier)?;
        let runs = self.runs(context, request)?;
        let (finding, seen) = self.overall(runs, n, context.harness.runner.cores());
        // A rubric that names thread counts says which of its checks are for races.
        let looks_for_races = self.threads.is_empty() || self.repeats > Some(1);
        let on_most = Request { threads: self.threads.iter().copied().max(), ..request };
        if finding.verdict.is_right()
            && looks_for_races
            && let Some(failure) = races::rare_failure(context, on_most)?
        {
            return Ok(failure);
        }
        if finding.verdict.is_right()
            && let Some(failure) = luck::failure_unless_optimized(context, on_most)?
        {
            return Ok(failure);
        }
        match self.threads.is_empty() {
            true => diagnosis::explain(context, finding, &seen, Task::Count, n, row.earlier),
            // A sanitized rerun would not have the thread count that failed.
            false => diagnosis::with_classic_fault(context, finding, &seen, Task::Count, n),
        }
    }
}

impl Count {
    fn runs(&self, context: &Context, request: Request) -> Result<Vec<Run>, Stop> {
        let target = context.target()?;
        let mut counts: Vec<Option<usize>> = self.threads.iter().copied().map(Some).collect();
        // An optional thread count must be safe to leave out.
        if counts.is_empty() || (target.has_optional_threads && target.method.channel == Channel::Argv) {
            counts.push(None);
        }
        let repeats = if matches!(target.behavior, InputBehavior::LoopsOverSizes) {
            1
        } else {
            self.repeats.unwrap_or(1)
        };
        let mode = if repeats > 1 { RunMode::Alone } else { RunMode::Timed };
        let mut runs = Vec::new();
        for threads in counts.into_iter().flat_map(|threads| std::iter::repeat_n(threads, repeats)) {
            let (finding, seen) = answer::ask(context, target, Request { threads, mode, ..request })?;
            // No later run could earn less, and each may take as long.
            let is_settled = seen.was_stopped()
                || (finding.earned + finding.undecided == 0.0
                    && (finding.verdict == Verdict::Crash || !seen.transcript.has_answer())
                    && seen.outcome.cpu > SLOW_FAILURE);
            runs.push(Run { threads, finding, seen });
            if is_settled {
                break;
            }
        }
        Ok(runs)
    }

    /// The finding for all the runs at one size: that of the run which earns least.
    fn overall(&self, runs: Vec<Run>, n: usize, cores: usize) -> (Finding, Observation) {
        let (total, failed) = (runs.len(), runs.iter().filter(|run| !run.finding.verdict.is_right()).count());
        let varies = |run: &Run| {
            let count = run.seen.transcript.count(n).values;
            let differs = |other: &Run| {
                other.finding.verdict == Verdict::WrongAnswer
                    && other.seen.transcript.count(n).values != count
            };
            runs.iter().any(|other| other.threads == run.threads && differs(other))
        };
        let is_race = runs.iter().any(|run| run.threads != Some(1) && varies(run));
        let worth = |run: &Run| (run.finding.earned + run.finding.undecided, run.finding.earned);
        let worst =
            runs.into_iter().min_by(|a, b| worth(a).partial_cmp(&worth(b)).expect("shares are numbers"));
        let Run { threads, finding, seen } = worst.expect("there is at least one run");
        let finding = match threads {
            Some(threads) if failed > 0 => {
                let (total, threads) = (text::plural(total, "run"), text::plural(threads, "thread"));
                let message = format!("{failed} of {total} did not pass. On {threads}: {}", finding.message);
                Finding { message, ..finding }.because(is_race.then_some(Fault::Race))
            }
            Some(_) if self.repeats > Some(1) && cores < 2 => finding.needs_review(
                Cause::Unmeasurable,
                "This machine has one core, so mistakes in how threads share data seldom show.",
            ),
            Some(_) => {
                let said = finding.message.trim_end_matches('.');
                let message =
                    format!("{said} in all {total} runs, on {} threads.", text::list(&self.threads));
                Finding { message, ..finding }
            }
            None => finding,
        };
        (finding, seen)
    }
}
