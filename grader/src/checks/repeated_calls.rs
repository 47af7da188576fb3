//! `repeated-calls`: the counting function, called several times in one process.

use serde::Deserialize;

use super::Context;
use super::function::driver;
use super::kind::{Kind, Row};
use super::shared::answer::{self, Request};
use crate::assignment::{Assignment, Invalid, LARGEST_COUNTED, Sizes};
use crate::build::{Entry, Program};
use crate::finding::{Cause, Fault, Finding, Verdict};
use crate::harness::Stop;
use crate::judge::calls::{Reply, replies};
use crate::judge::count::{self, Stated};
use crate::judge::{Observation, Task, ending, sanitizer, solution_count};
use crate::subject::{self, Basis, InputBehavior, Needs, Sample, Target};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RepeatedCalls {
    sizes: Sizes,
}

impl Kind for RepeatedCalls {
    fn basis(&self) -> Basis {
        Basis::Answers
    }

    fn needs(&self) -> Needs {
        Needs { answers: Some(Sample::of_count()), ..Needs::default() }
    }

    fn needs_source(&self) -> bool {
        true
    }

    fn sizes_mut(&mut self) -> Option<&mut Sizes> {
        Some(&mut self.sizes)
    }

    fn validate(&self, assignment: &Assignment) -> Result<(), Invalid> {
        let advice = "this check calls a function; name it under [input], as in function = \"nQueens\"";
        Invalid::unless(assignment.input.function.is_some(), "kind", advice)?;
        self.sizes.at_most(LARGEST_COUNTED, "count while grading")
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        let (project, target) = (context.project()?, context.target()?);
        let name = context.assignment.input.function.as_deref().unwrap_or_default();
        let entry = match target.is_function {
            true => target.program.entry.clone(),
            false => subject::counting_functions(project).into_iter().next().map(|found| found.entry),
        };
        let entry = entry.filter(|_| !target.is_silent());
        let Some((Ok(program), entry)) =
            entry.map(|entry| Ok::<_, Stop>((project.driver(&entry)?, entry))).transpose()?
        else {
            return without_function(context, target, name);
        };
        let mut right_alone = Vec::new();
        for &n in self.sizes.iter() {
            let seen = call(context, &program, &[n])?;
            right_alone.extend((count::stated(&seen.transcript, n) == Stated::Right).then_some(n));
        }
        // Beside a working program, a function of that name may be a mere helper.
        if !target.is_function && right_alone.len() < self.sizes.len() {
            return without_function(context, target, name);
        }
        let sizes = there_and_back(&self.sizes);
        let mut finding =
            judge(&call(context, &program, &sizes)?, name, &sizes, |n| right_alone.contains(&n));
        if finding.verdict == Verdict::Pass {
            finding = self.stale_memory(context, &entry)?.unwrap_or(finding);
        }
        Ok(match finding.verdict.is_failure() && !target.is_function {
            true => finding.needs_review(
                Cause::WhichProgram,
                &format!(
                    "The program takes n itself, so it may not matter that {name} fails when called again."
                ),
            ),
            false => finding,
        })
    }
}

impl RepeatedCalls {
    /// What is left from a smaller board may be too small, and yet give the right count by luck.
    fn stale_memory(&self, context: &Context, entry: &Entry) -> Result<Option<Finding>, Stop> {
        let project = context.project()?;
        if !project.sources[entry.source].language.has_sanitizers() {
            return Ok(None);
        }
        let Ok(sanitized) = project.sanitized(entry)? else { return Ok(None) };
        let report = |sizes: &[usize]| {
            Ok::<_, Stop>(sanitizer::report(&call(context, &sanitized, sizes)?, &project.sources))
        };
        let Some(when_repeated) = report(&there_and_back(&self.sizes))? else { return Ok(None) };
        Ok(report(&[self.sizes.largest()])?
            .is_none()
            .then(|| when_repeated.finding.because(Fault::KeepsState)))
    }
}

fn call(context: &Context, program: &Program, sizes: &[usize]) -> Result<Observation, Stop> {
    let calls: String = sizes.iter().map(|n| format!("{n}\n")).collect();
    let spec = driver::spec(context, program, calls);
    context.harness.observe(program, &crate::harness::RunSpec { n: sizes.first().copied(), ..spec })
}

fn without_function(context: &Context, target: &Target, name: &str) -> Result<Finding, Stop> {
    let counts = |n| {
        let (finding, seen) =
            answer::ask(context, target, Request::new(n, Task::Count, context.harness.time.at(None, n)))?;
        Ok::<_, Stop>(finding.verdict.is_right() || !seen.transcript.count(n).values.is_empty())
    };
    let is_right_at = |n| {
        let request =
            Request { largest: 6, ..Request::new(n, Task::Count, context.harness.time.at(None, n)) };
        Ok::<_, Stop>(answer::ask_within_its_loop(context, target, request)?.0.verdict.is_right())
    };
    Ok(match target.behavior {
        InputBehavior::ReadsN | InputBehavior::FixedSize(_) if counts(5)? => Finding::pass(
            "The program solves one size each time it runs, so nothing can be left over from an earlier call.",
        ),
        InputBehavior::LoopsOverSizes if is_right_at(5)? && is_right_at(6)? => {
            Finding::pass("The program is right for several sizes in one process.")
        }
        _ => Finding::new(
            Verdict::Skipped,
            format!("There is no working {name} to call, and no program that takes n."),
        ),
    })
}

/// Each size twice over, so that the order of the calls cannot hide what is left behind.
pub(super) fn there_and_back(sizes: &[usize]) -> Vec<usize> {
    sizes.iter().chain(sizes.iter().rev()).copied().collect()
}

/// `is_right_alone` tells whether a call with that size is right in a process of its own.
pub(super) fn judge(
    seen: &Observation,
    name: &str,
    calls: &[usize],
    is_right_alone: impl Fn(usize) -> bool,
) -> Finding {
    let replies = replies(seen);
    let given = |place: usize| match replies.get(place) {
        Some(Reply::Returned(value, _)) => Some(value.as_str()),
        _ => None,
    };
    let Some(place) =
        (0..calls.len()).find(|&place| given(place) != Some(&solution_count(calls[place]).to_string()))
    else {
        return Finding::pass(format!("{name} is right in {} calls in one process.", calls.len()));
    };
    let (n, right) = (calls[place], solution_count(calls[place]));
    let after = if place == 0 { String::new() } else { format!(" after {name}({})", calls[place - 1]) };
    let finding = match (replies.get(place), ending::cut_short(seen)) {
        (Some(Reply::Returned(value, _)), _) => {
            Finding::wrong(format!("{name}({n}) returns {value}{after}; it should return {right}."))
        }
        (Some(Reply::Threw(what)), _) => Finding::wrong(format!("{name}({n}) throws {what}{after}.")),
        (None, Some(ending)) => {
            Finding { message: format!("In {name}({n}){after}: {}", ending.message), ..ending }
        }
        _ => Finding::review(format!("The grader got no reply from {name}({n}){after}.")),
    };
    Finding { n: Some(n), ..finding.because((place > 0 && is_right_alone(n)).then_some(Fault::KeepsState)) }
}
