//! The limits of one run, from the assignment, the size and this machine's speed.

use std::hint::black_box;
use std::sync::OnceLock;
use std::time::Duration;

use cpu_time::ThreadTime;
use reference::{Counter, Method};
use serde::{Deserialize, Serialize};

use super::RunSpec;
use crate::assignment::{Assignment, LARGEST_LISTED, TimeLimit};
use crate::judge::solution_count;
use crate::run::Limits;

/// The textbook solver is timed at this size. The best of many short runs is steadier than one long run.
const BASELINE_SIZE: usize = 11;
const BASELINE_SAMPLES: usize = 15;
/// A relative limit is never less: any program needs a moment to start.
const MIN_RELATIVE: Duration = Duration::from_millis(100);
const MAX_RELATIVE: Duration = Duration::from_secs(24 * 3600);
/// By default a submission's runs may take this many times the limit of one, and at least `MIN_BUDGET`.
const RUNS_IN_BUDGET: u32 = 15;
const MIN_BUDGET: Duration = Duration::from_secs(120);
const WORDY_FACTOR: u64 = 8;

/// How fast this machine is, as relative time limits measure it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    /// The CPU time in which textbook backtracking counts the solutions for n = 11.
    pub seconds: f64,
}

impl Baseline {
    pub fn measure() -> Self {
        let mut counter = Counter::default();
        counter.method = Method::Backtrack;
        let samples =
            (0..BASELINE_SAMPLES).map(|_| cpu_time(|| drop(black_box(counter.count(BASELINE_SIZE)))));
        Self { seconds: samples.min().unwrap_or_default().as_secs_f64() }
    }

    /// The textbook solver's time for any size.
    fn seconds_at(self, n: usize) -> f64 {
        // How many times longer each size takes than the one before.
        let growth = |n: usize| match n {
            ..=11 => 5.0,
            12 => 5.6,
            13 => 6.0,
            _ => 6.5,
        };
        let from_one = |n: usize| (2..=n).map(growth).product::<f64>();
        self.seconds * from_one(n) / from_one(BASELINE_SIZE)
    }
}

#[derive(Clone, Copy)]
pub struct TimeLimits<'a> {
    pub assignment: &'a Assignment,
    /// `--timeout`, which takes the place of the checks' own limits.
    pub timeout: Option<TimeLimit>,
    /// Measured when a relative limit first needs it.
    pub baseline: &'a OnceLock<Baseline>,
}

impl TimeLimits<'_> {
    /// The limit for size `n`, in a check that may set its `own`.
    pub fn at(&self, own: Option<TimeLimit>, n: usize) -> Duration {
        let limit = self.timeout.or(own).or(self.assignment.limits.time);
        limit.map_or(Limits::default().cpu, |limit| self.resolve(limit, n))
    }

    /// For runs that only look at how a program behaves on a small size.
    pub fn short(&self, at_most: Duration) -> Duration {
        match self.timeout.or(self.assignment.limits.time) {
            Some(TimeLimit::Fixed(time)) => time.min(at_most),
            _ => at_most,
        }
    }

    pub fn resolve(&self, limit: TimeLimit, n: usize) -> Duration {
        match limit {
            TimeLimit::Fixed(time) => time,
            TimeLimit::Relative(factor) => {
                let seconds = self.baseline.get_or_init(Baseline::measure).seconds_at(n) * factor;
                Duration::from_secs_f64(seconds.min(MAX_RELATIVE.as_secs_f64())).max(MIN_RELATIVE)
            }
        }
    }

    /// What a run takes from the budget. The default budget is a number of runs at the usual limit, so a run to which its
    /// check allows more time counts as one of those.
    pub(super) fn charge(&self, time: Duration) -> Duration {
        if self.assignment.limits.budget.is_some() { time } else { time.min(self.budget() / RUNS_IN_BUDGET) }
    }

    /// What all the runs of one submission may take together. A file of format 1 has no such limit.
    pub(super) fn budget(&self) -> Duration {
        match (self.assignment.limits.budget, self.timeout.or(self.assignment.limits.time)) {
            (Some(budget), _) => budget.0,
            _ if self.assignment.format == 1 => Duration::MAX,
            (None, Some(TimeLimit::Fixed(time))) => MIN_BUDGET.max(time.saturating_mul(RUNS_IN_BUDGET)),
            (None, _) => Limits::default().cpu * RUNS_IN_BUDGET,
        }
    }
}

/// The CPU time in which the reference counts, on one thread.
pub fn reference_seconds(n: usize) -> Option<f64> {
    (1..=LARGEST_LISTED).contains(&n).then(|| cpu_time(|| drop(black_box(reference::count(n)))).as_secs_f64())
}

fn cpu_time(work: impl FnOnce()) -> Duration {
    let start = ThreadTime::now();
    work();
    start.elapsed()
}

pub(super) fn for_run(assignment: &Assignment, spec: &RunSpec, start_up: Duration) -> Limits {
    let (set, default) = (&assignment.limits, Limits::default());
    let usual_output = default.output.max(spec.n.map_or(0, wordiest_listing));
    Limits {
        cpu: spec.time + start_up,
        memory: set.memory.map_or(default.memory, |bytes| bytes.0),
        output: set
            .output
            .map_or(usual_output * if spec.is_wordy { WORDY_FACTOR } else { 1 }, |bytes| bytes.0),
        processes: set.processes.unwrap_or(default.processes),
        file_size: set.file_size.map_or(default.file_size, |bytes| bytes.0),
        disk: set.disk.map_or(default.disk, |bytes| bytes.0),
    }
}

/// Every solution as a ruled and coloured grid, with a heading and a vector beside it.
fn wordiest_listing(n: usize) -> u64 {
    if n > LARGEST_LISTED {
        return 0;
    }
    solution_count(n) as u64 * (8 * n * n + 40 * n + 200) as u64
}
