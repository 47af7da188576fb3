//! `bad-input`: that a program asks again after a bad line, and takes 8 at the end of its input.

use std::time::Duration;

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::source;
use crate::assignment::{Assignment, Channel, Invalid};
use crate::finding::{Finding, Verdict};
use crate::harness::{RunMode, Stop};
use crate::judge::{Observation, ending, solution_count};
use crate::subject::{Basis, InputBehavior, Needs, Sample};

/// Ample for the small size that follows the bad line; a program that takes the bad one is not waited for.
const TIME: Duration = Duration::from_secs(1);
const GOOD_SIZE: usize = 5;
const SIZE_AT_EOF: usize = 8;
/// Stands in where the source gives no limit of its own.
const SURELY_TOO_LARGE: u128 = 1000;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BadInput {
    input: Input,
    /// The student's own limit on n.
    constant: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum Input {
    Text,
    Zero,
    TooLarge,
    Eof,
}

impl Kind for BadInput {
    fn basis(&self) -> Basis {
        Basis::Behavior
    }

    fn needs(&self) -> Needs {
        Needs { answers: Some(Sample::of_count()), ..Needs::default() }
    }

    fn needs_source(&self) -> bool {
        self.input == Input::TooLarge
    }

    fn validate(&self, assignment: &Assignment) -> Result<(), Invalid> {
        let advice = "this check types a bad line and then a good one, so no program that takes n in argv could pass; \
                      use a check of kind `cases`";
        Invalid::unless(assignment.input.via == Channel::Stdin, "kind", advice)
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        let target = context.target()?;
        let bad_line = self.bad_line(context)?;
        if target.is_silent() {
            return Ok(Finding::new(
                Verdict::Skipped,
                "Not run, since the program gives no answer even to valid input.",
            ));
        }
        let method = target.method;
        if method.channel != Channel::Stdin || !matches!(target.behavior, InputBehavior::ReadsN) {
            return Ok(Finding::wrong("The program does not read n from standard input."));
        }
        let n = if bad_line.is_some() { GOOD_SIZE } else { SIZE_AT_EOF };
        let time = context.harness.time.short(TIME).max(target.probe_time) + 10 * target.program.start_up();
        let spec = method.spec_with_bad_line(&context.assignment.input, bad_line.as_deref(), n, time);
        let seen = context.harness.observe(&target.program, &spec.in_mode(RunMode::Probe))?;
        Ok(judge(&seen, bad_line.as_deref(), n))
    }
}

impl BadInput {
    fn bad_line(&self, context: &Context) -> Result<Option<String>, Stop> {
        Ok(match self.input {
            Input::Text => Some("abc".to_owned()),
            Input::Zero => Some("0".to_owned()),
            Input::TooLarge => {
                let files = source::program_files(context)?;
                let constant =
                    source::find_constant(&files, self.constant.as_deref().unwrap_or("MAX_QUEENS"));
                let limit = constant.and_then(|(_, binding)| binding.value);
                Some(limit.map_or(SURELY_TOO_LARGE, |limit| limit.saturating_add(1)).to_string())
            }
            Input::Eof => None,
        })
    }
}

/// `bad_line` came before a line with `n`. Without one there was no input at all, and `n` is the default.
pub(super) fn judge(seen: &Observation, bad_line: Option<&str>, n: usize) -> Finding {
    let (given, due) = match bad_line {
        Some(line) => (format!("Given `{line}` and then `{n}`"), "ask again and solve"),
        None => ("Given no input at all".to_owned(), "take"),
    };
    let (transcript, counts) = (&seen.transcript, seen.transcript.count(n).values);
    let solves_n = !transcript.listings(n).is_empty() || counts.contains(&solution_count(n));
    // A count too many is the answer to the bad line.
    let solves_other = (counts.len() > 1 && bad_line.is_some())
        || transcript.sizes().iter().any(|&size| size != n && !transcript.listings(size).is_empty());
    let should = format!("{given}, the program should {due} n = {n}.");
    let finding = match ending::cut_short(seen) {
        _ if solves_n && !solves_other && !seen.was_stopped() => {
            Finding::pass(format!("{given}, it solves n = {n}."))
        }
        Some(ending) => {
            Finding { message: format!("{should} {}", ending.message), ..ending }.with(seen.printed())
        }
        None => {
            let does = if solves_other { "solves another size" } else { "does not" };
            Finding::wrong(format!("{should} It {does}.")).with(seen.printed())
        }
    };
    seen.attach_to(finding)
}
