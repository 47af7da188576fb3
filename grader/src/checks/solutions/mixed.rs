//! `mixed = true`: a listing that shares its stream, or its submission, with other parts of the assignment.

use crate::build::Program;
use crate::checks::Context;
use crate::checks::shared::answer::{self, Request};
use crate::checks::shared::{rivals, strict};
use crate::finding::{Finding, Location, Verdict};
use crate::harness::{Harness, Stop, Until};
use crate::judge::streams::{self, Evidence};
use crate::judge::{self, ListingRules, Observation, ending};
use crate::subject::parts::{self, FIRST_ASKED, Stream};
use crate::subject::{InputMethod, SizeConstant};

/// A series of first solutions that has passed this size is not going to end soon.
const MAX_AWAITED_SIZE: usize = 20;

/// What one stream holds for the size.
struct Found {
    evidence: Evidence,
    seen: Observation,
    stream: Stream,
    edit: Option<Edit>,
}

/// What the grader changed in the source to get there.
enum Edit {
    Size(SizeConstant),
    LoopBound(Location),
}

struct Search<'a> {
    harness: &'a Harness<'a>,
    request: Request,
    rules: ListingRules,
}

/// The listing for one size, from whichever program and method gives one; failing that, its count.
pub fn run(
    context: &Context,
    request: Request,
    rules: ListingRules,
    earlier: &[Finding],
) -> Result<Finding, Stop> {
    answer::skip_if_settled(context, request, earlier)?;
    let search = Search { harness: context.harness, request, rules };
    let found = search.best(context.subject.mains()?)?;
    let chosen = found.stream.program.clone();
    rivals::unless_another_passes(context, &chosen, judge(context, request, found)?, |other| {
        judge(context, request, search.best(std::slice::from_ref(other))?)
    })
}

fn judge(context: &Context, request: Request, found: Found) -> Result<Finding, Stop> {
    let (harness, n) = (context.harness, request.n);
    let Found { evidence, seen, stream, edit } = found;
    // The part may be in a file that did not build.
    if let Some(failure) = context.subject.build_failure.clone().filter(|_| evidence == Evidence::Nothing) {
        return Ok(failure);
    }
    let answer = judge::answer(&seen, n, request.task, &context.assignment.output, true);
    let mut finding = streams::in_mixed_stream(answer, &seen, evidence, n);
    if finding.verdict.is_right() {
        let spec = stream.method.spec(&context.assignment.input, n, None, request.time);
        finding = strict::compare(context, finding, &seen, request.task, &spec)?;
    }
    let is_as_assigned =
        stream.method == InputMethod::by(context.assignment.input.via) && !stream.reads_nothing(harness);
    if evidence > Evidence::Nothing && !is_as_assigned {
        let name = &stream.program.name;
        finding.notes.push(format!(
            "{name} does not take n as the assignment says; its answers are graded all the same."
        ));
    }
    let finding = match edit {
        Some(Edit::Size(constant)) => answer::as_resized_part(context, finding, &constant, n),
        Some(Edit::LoopBound(place)) => {
            finding
                .notes
                .push(format!("The grader shortened the loop at {place} to reach the solutions after it."));
            finding
        }
        None if evidence < Evidence::Count => stream.with_silence_caveat(harness, &seen, finding),
        None => finding,
    };
    Ok(stream.unless_from_a_table(harness, finding))
}

impl Search<'_> {
    /// The first program with the most of an answer. Whether that answer is right plays no part in the choice.
    fn best(&self, programs: &[Program]) -> Result<Found, Stop> {
        let until = Until::CountOrSizeAbove(self.request.largest, MAX_AWAITED_SIZE.max(self.request.largest));
        let streams =
            || programs.iter().map(|it| Stream::as_assigned(self.harness, it, self.request.time, until));
        let mut best = None;
        for stream in streams() {
            best = better(best, Some(self.in_one_program(&stream)?));
            if best.as_ref().is_some_and(|found| found.evidence == Evidence::Listing) {
                break;
            }
        }
        let best = best.expect("there is a program");
        Ok(if best.evidence < Evidence::Count { self.resized(streams())?.unwrap_or(best) } else { best })
    }

    /// A shortened loop saves waiting for the first solutions at every size, so it is tried first.
    fn in_one_program(&self, stream: &Stream) -> Result<Found, Stop> {
        let mut shortened = None;
        if let Some((stream, place)) = stream.with_short_loops(self.harness, self.request.largest + 2)? {
            let found = Found { edit: Some(Edit::LoopBound(place)), ..self.by_any_method(&stream)? };
            if found.evidence >= Evidence::Count && self.is_right(&found) {
                return Ok(found);
            }
            shortened = Some(found).filter(|found| found.evidence >= Evidence::Count);
        }
        // The program as it stands is the better witness of a mistake, where it gets as far.
        Ok(better(Some(self.by_any_method(stream)?), shortened).expect("it was run as it stands"))
    }

    fn is_right(&self, found: &Found) -> bool {
        let verdict = judge::answer(
            &found.seen,
            self.request.n,
            self.request.task,
            &self.harness.assignment.output,
            true,
        )
        .verdict;
        matches!(verdict, Verdict::Pass | Verdict::WrongFormat)
    }

    fn by_any_method(&self, stream: &Stream) -> Result<Found, Stop> {
        let mut best = None;
        for stream in stream.with_alternatives(self.harness)? {
            best = better(best, Some(self.look(stream)?));
            if best.as_ref().is_some_and(|found| found.evidence == Evidence::Listing) {
                break;
            }
        }
        Ok(best.expect("the assigned method is always tried"))
    }

    fn look(&self, stream: Stream) -> Result<Found, Stop> {
        let (first, n) = (stream.run(self.harness, FIRST_ASKED)?, self.request.n);
        // A program that ignores n, or is stopped before it uses n, prints the same again.
        let answers = |n: usize| Evidence::of(&first, &self.rules, n) >= Evidence::Count;
        let is_stuck = (first.was_stopped() || parts::runs_on(&first))
            && (!answers(FIRST_ASKED) || answers(FIRST_ASKED + 1));
        let seen = if is_stuck || stream.reads_nothing(self.harness) {
            first
        } else {
            stream.run(self.harness, n)?
        };
        Ok(Found { evidence: Evidence::of(&seen, &self.rules, n), seen, stream, edit: None })
    }

    /// A part that lists one size, rebuilt for this one.
    fn resized(&self, streams: impl Iterator<Item = Stream>) -> Result<Option<Found>, Stop> {
        for stream in streams.filter(|stream| stream.reads_nothing(self.harness)) {
            let seen = stream.run(self.harness, FIRST_ASKED)?;
            let is_listed = |&&size: &&usize| Evidence::of(&seen, &self.rules, size) == Evidence::Listing;
            let Some(&own) = seen.transcript.sizes().iter().find(is_listed) else { continue };
            let Some(constant) = stream.size_constant(self.harness, own)? else { continue };
            let found = self.look(stream.resized(self.harness, &constant, self.request.n)?)?;
            if found.evidence == Evidence::Listing {
                return Ok(Some(Found { edit: Some(Edit::Size(constant)), ..found }));
            }
        }
        Ok(None)
    }
}

/// The one with more of an answer; where they have as much, the first, unless only it crashes.
fn better(first: Option<Found>, second: Option<Found>) -> Option<Found> {
    let crashes =
        |found: &Found| ending::cut_short(&found.seen).is_some_and(|it| it.verdict == Verdict::Crash);
    let has_an_answer = |found: &Found| found.evidence >= Evidence::Count;
    [second, first]
        .into_iter()
        .flatten()
        .max_by_key(|found| (found.evidence, has_an_answer(found) && !crashes(found)))
}
