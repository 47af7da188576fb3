//! `cores`: that the program keeps several cores busy, and is faster for it.

use std::time::Duration;

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::answer::{self, Request};
use super::shared::timing;
use crate::assignment::{Assignment, Invalid, LARGEST_COUNTED, Sizes, TimeLimit};
use crate::finding::{Cause, Finding, Verdict};
use crate::harness::{RunMode, Stop};
use crate::judge::{Task, ending};
use crate::source::SourceFile;
use crate::subject::{Basis, Needs, Sample, Target};

/// A shorter run is mostly start-up.
const MIN_MEASURED: Duration = Duration::from_millis(400);
/// A run this long can show a gain, though not the lack of one.
const MIN_SHOWN: Duration = Duration::from_millis(100);
const MAX_CORES: usize = 4;
const ATTEMPTS: usize = 3;
/// Threads that together use this many times less CPU time than one does have not searched the whole board.
const SKIPPED_WORK: u32 = 4;
/// A program that prints more spends a good part of its time on that.
const MAX_QUIET_BYTES: u64 = 1 << 20;
/// A program that keeps this many cores busy, and is this much faster for it, uses several.
const BUSY_CORES: f64 = 1.3;
const SPEED_UP: f64 = 1.2;
/// Below this, no two threads of it ran at once.
const ONE_CORE: f64 = 1.1;
/// A program that keeps fewer than `BUSY_CORES` busy, and gains less than this in its best run, gains nothing.
const NO_GAIN: f64 = 1.1;
/// Where two busy processes of our own get less than this, the machine cannot show what a program does.
const FREE_CORES: f64 = 1.7;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Cores {
    sizes: Sizes,
    time: Option<TimeLimit>,
}

impl Kind for Cores {
    fn basis(&self) -> Basis {
        Basis::Answers
    }

    fn needs(&self) -> Needs {
        Needs { answers: Some(Sample::of_count()), parallelism: true, thread_count: true, ..Needs::default() }
    }

    fn sizes_mut(&mut self) -> Option<&mut Sizes> {
        Some(&mut self.sizes)
    }

    fn validate(&self, _: &Assignment) -> Result<(), Invalid> {
        self.sizes.at_most(LARGEST_COUNTED, "count while grading")
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        let request = |n| Request {
            threads: Some(1),
            mode: RunMode::Alone,
            ..Request::new(n, Task::Count, context.harness.time.at(self.time, n))
        };
        let target = &timing::timeable(context, request(self.sizes[0]))?;
        let cores = context.harness.runner.cores().min(MAX_CORES);
        if cores < 2 {
            return Ok(unmeasurable(
                "This machine has one core, too few to tell whether the program uses several.",
            ));
        }
        let measure = |n, on_one| {
            let finding = compare(context, target, Request { threads: Some(cores), ..request(n) }, on_one)?;
            Ok::<_, Stop>(Finding { n: Some(n), ..finding })
        };
        let mut doubt =
            unmeasurable("The program is too quick at every size to tell how many cores it uses.");
        let mut longest = None;
        for &n in self.sizes.iter() {
            let (answer, seen) = answer::ask(context, target, request(n))?;
            if answer.verdict == Verdict::OutputLimit && n != self.sizes[0] {
                let reason = "The smaller sizes were too quick to tell how many cores the program uses.";
                doubt = Finding { n: Some(n), ..answer.needs_review(Cause::Unmeasurable, reason) };
                break;
            }
            if !timing::did_the_work(context, &answer, &seen, n)? {
                return Ok(Finding { n: Some(n), ..answer });
            }
            let on_one = seen.outcome.cpu.min(seen.outcome.wall);
            match seen.outcome.cpu.saturating_sub(2 * target.program.start_up()) {
                work if work >= MIN_MEASURED => return measure(n, on_one),
                work if work >= MIN_SHOWN => longest = Some((n, on_one)),
                _ => {}
            }
        }
        let short = longest.map(|(n, on_one)| measure(n, on_one)).transpose()?;
        Ok(short.filter(|finding| finding.verdict.is_right()).unwrap_or(doubt))
    }
}

fn unmeasurable(message: impl Into<String>) -> Finding {
    Finding::review(message).caused_by(Cause::Unmeasurable)
}

/// Runs on several threads, beside the time that the program took on one.
fn compare(context: &Context, target: &Target, request: Request, on_one: Duration) -> Result<Finding, Stop> {
    let files = context.harness.files_of(&target.program);
    let has_no_threads = !files.is_empty() && !files.iter().any(|file| file.may_be_parallel());
    let cores = request.threads.unwrap_or(1);
    let mut best = CoreUse { cores, busy: 0.0, speed_up: 0.0, control: f64::MAX, has_no_threads };
    let mut attempts = 0;
    loop {
        attempts += 1;
        let (answer, seen) = answer::ask(context, target, request)?;
        // Whether the count survives the threads is for another check to say, but a run that dies early, or skips
        // most of the search, is not fast.
        let has_count = seen.transcript.count(request.n).values.iter().any(|&count| count > 0);
        let skips_work = seen.outcome.cpu < on_one / SKIPPED_WORK;
        if !answer.verdict.is_right() && (ending::cut_short(&seen).is_some() || !has_count || skips_work) {
            return Ok(Finding {
                message: format!("On {cores} threads: {}", answer.message),
                ..answer.earning(0.0)
            });
        }
        let wall = seen.outcome.wall.as_secs_f64();
        best.busy = best.busy.max(seen.outcome.cpu.as_secs_f64() / wall);
        best.speed_up = best.speed_up.max(on_one.as_secs_f64() / wall);
        if !best.is_shown() && !has_no_threads {
            best.control = best.control.min(context.harness.runner.free_cores()?);
        }
        if best.is_shown() || has_no_threads || attempts == ATTEMPTS {
            let finding = seen.attach_to(best.judge());
            if finding.verdict.is_wrong() && !has_no_threads && seen.outcome.stdout.len() > MAX_QUIET_BYTES {
                return Ok(finding.needs_review(
                    Cause::Unmeasurable,
                    "Its printing may outlast a search on several threads.",
                ));
            }
            return Ok(unless_threads_are_elsewhere(context, target, finding));
        }
    }
}

/// A submission often holds a serial version too, and its Makefile may build that one first.
fn unless_threads_are_elsewhere(context: &Context, target: &Target, finding: Finding) -> Finding {
    let Some(project) = context.harness.project.filter(|_| finding.verdict.is_wrong()) else {
        return finding;
    };
    let own = context.harness.files_of(&target.program);
    let main = target.program.entry.as_ref().map(|entry| &project.sources[entry.source]);
    let is_elsewhere = |file: &&SourceFile| {
        let is_own = own.iter().any(|own| own.path == file.path);
        // Of two files that define the same function, a build takes one, and the call graph both.
        let has_twin = || {
            let mut names = file.functions.iter().map(|it| &it.name).filter(|name| !name.is_empty());
            let others =
                || own.iter().filter(|other| other.path != file.path).flat_map(|other| &other.functions);
            names.any(|name| others().any(|other| other.name == *name))
        };
        file.uses_threads()
            && !file.is_header()
            && main.is_some_and(|main| main.path != file.path)
            && (!is_own || has_twin())
    };
    match project.sources.iter().find(is_elsewhere) {
        Some(file) => {
            let reason =
                format!("The grader ran {}, but the threads may be in {}.", target.program.name, file.name());
            finding.needs_review(Cause::WhichProgram, &reason)
        }
        None => finding,
    }
}

/// The best of a few runs on all cores, beside one on a single core.
struct CoreUse {
    cores: usize,
    /// CPU time over wall time.
    busy: f64,
    speed_up: f64,
    /// How many cores two busy processes of the grader's got; the least seen round the runs.
    control: f64,
    /// Its source names nothing that could start a thread.
    has_no_threads: bool,
}

impl CoreUse {
    fn is_shown(&self) -> bool {
        self.busy >= BUSY_CORES && self.speed_up >= SPEED_UP
    }

    fn judge(&self) -> Finding {
        let measured = format!(
            "It keeps {:.1} of {} cores busy, and runs {:.1} times as fast as on one",
            self.busy, self.cores, self.speed_up
        );
        if self.is_shown() {
            Finding::pass(format!("{measured}."))
        } else if self.busy < ONE_CORE && (self.has_no_threads || self.control >= FREE_CORES) {
            Finding::wrong(format!("The program runs on one core. {measured}."))
        } else if self.control < FREE_CORES {
            Finding::review(format!(
                "This machine is too busy to tell whether the program uses several cores. {measured}."
            ))
            .caused_by(Cause::BusyMachine)
        } else if self.busy < BUSY_CORES && self.speed_up < NO_GAIN {
            Finding::wrong(format!(
                "The program's threads take turns, so it is no faster for them. {measured}."
            ))
        } else {
            unmeasurable(format!("The program gains little from several cores. {measured}."))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finding::Verdict;

    #[test]
    fn a_busy_machine_fails_only_a_program_without_threads() {
        let verdict = |busy, speed_up, control, has_no_threads| {
            CoreUse { cores: 2, busy, speed_up, control, has_no_threads }.judge().verdict
        };
        assert_eq!(verdict(1.9, 1.8, 1.0, false), Verdict::Pass);
        assert_eq!(verdict(1.0, 1.0, 2.0, false), Verdict::WrongAnswer);
        assert_eq!(verdict(1.0, 1.0, 1.0, true), Verdict::WrongAnswer);
        assert_eq!(verdict(1.0, 1.0, 1.0, false), Verdict::NeedsReview);
        assert_eq!(verdict(2.0, 1.0, 2.0, false), Verdict::NeedsReview);
        assert_eq!(verdict(1.2, 0.8, 2.0, false), Verdict::WrongAnswer);
        assert_eq!(verdict(1.2, 0.8, 1.5, false), Verdict::NeedsReview);
        assert_eq!(verdict(1.2, 1.15, 2.0, false), Verdict::NeedsReview);
        assert_eq!(verdict(1.0, 1.5, 2.0, false), Verdict::WrongAnswer);
    }
}
