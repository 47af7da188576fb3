//! `speed`: the time to count one size, in steps.

use std::time::Duration;

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::answer::{self, Request};
use super::shared::{diagnosis, timing};
use crate::assignment::{Assignment, Invalid, LARGEST_COUNTED, Sizes, TimeLimit};
use crate::finding::{Finding, Verdict};
use crate::harness::{RunMode, Stop};
use crate::judge::{Observation, Task};
use crate::subject::{self, Basis, Needs, Sample};

/// A run that is over a step by less than this factor is run again, alone, up to `RERUNS` times.
const CLOSE_CALL: f64 = 1.6;
const RERUNS: usize = 2;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Speed {
    sizes: Sizes,
    steps: Vec<TimeLimit>,
}

impl Kind for Speed {
    fn basis(&self) -> Basis {
        Basis::Answers
    }

    fn needs(&self) -> Needs {
        Needs { answers: Some(Sample::of_count()), ..Needs::default() }
    }

    fn sizes_mut(&mut self) -> Option<&mut Sizes> {
        Some(&mut self.sizes)
    }

    fn validate(&self, _: &Assignment) -> Result<(), Invalid> {
        self.sizes.at_most(LARGEST_COUNTED, "count while grading")?;
        Invalid::unless(self.sizes.len() == 1, "sizes", "speed is measured at one size; give just one")?;
        Invalid::unless(
            !self.steps.is_empty(),
            "steps",
            "give at least one step, such as steps = [\"4x\", \"1x\"]",
        )
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        let n = self.sizes.largest();
        let steps: Vec<Duration> =
            self.steps.iter().map(|&step| context.harness.time.resolve(step, n)).collect();
        let request = Request::new(n, Task::Count, steps.iter().copied().max().unwrap_or_default());
        let target = &timing::timeable(context, request)?;
        let own_time = |seen: &Observation| seen.outcome.cpu.saturating_sub(target.program.start_up());
        let (answer, mut seen) = answer::ask(context, target, request)?;
        if !timing::did_the_work(context, &answer, &seen, n)? {
            return Ok(Finding {
                n: Some(n),
                ..diagnosis::with_memory_error(context, answer, &seen, Task::Count, n)?
            });
        }
        for _ in 0..RERUNS {
            if !steps.iter().any(|&step| own_time(&seen) > step && own_time(&seen) < step.mul_f64(CLOSE_CALL))
            {
                break;
            }
            let (again, seen_again) =
                answer::ask(context, target, Request { mode: RunMode::Alone, ..request })?;
            if again.verdict == answer.verdict && own_time(&seen_again) < own_time(&seen) {
                seen = seen_again;
            }
        }
        let finding = Finding { n: Some(n), ..seen.attach_to(in_steps(own_time(&seen), &steps)) };
        let doubt = subject::outruns_smaller_boards(context.harness, target, n, seen.outcome.cpu)?;
        Ok(doubt.iter().fold(finding, |finding, doubt| doubt.apply(Basis::Answers, finding)))
    }
}

/// Each step that is met earns an equal share. Only missing them all is a failure.
fn in_steps(cpu: Duration, steps: &[Duration]) -> Finding {
    let met = steps.iter().filter(|&&step| cpu <= step).count();
    let took = format!("It takes {:.2} s", cpu.as_secs_f64());
    match steps.iter().filter(|&&step| cpu > step).max() {
        None => Finding::pass(format!("{took}, within the fastest step.")),
        Some(next) => {
            let message = format!(
                "{took}, which meets {met} of {} speed steps; the next needs {:.2} s or less.",
                steps.len(),
                next.as_secs_f64()
            );
            Finding::new(if met > 0 { Verdict::Pass } else { Verdict::TimeLimit }, message)
                .earning(met as f64 / steps.len() as f64)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speed_points_come_in_whole_steps() {
        let steps = [8, 2, 1].map(Duration::from_secs);
        let result = |seconds| {
            let finding = in_steps(Duration::from_secs_f64(seconds), &steps);
            (finding.verdict, (finding.earned * 3.0).round() as u8)
        };
        assert_eq!(
            [0.1, 1.0, 1.1, 1.9, 7.0].map(result),
            [3, 3, 2, 2, 1].map(|steps| (Verdict::Pass, steps))
        );
        assert_eq!(result(8.1), (Verdict::TimeLimit, 0));
    }
}
