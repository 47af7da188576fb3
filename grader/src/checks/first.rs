//! `first`: the lexicographically first solution for each size, against the answer key.

use std::collections::{BTreeMap, BTreeSet};

use reader::Shape;
use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::{answer, rivals};
use crate::assignment::{Assignment, Invalid, LARGEST_BOARD, Sizes, TimeLimit};
use crate::build::Program;
use crate::finding::{Cause, Finding, Verdict};
use crate::harness::{Harness, RunMode, RunSpec, Stop, Until};
use crate::judge::{Observation, ending, first};
use crate::subject::parts::{self, FIRST_ASKED, Stream};
use crate::subject::{Basis, Needs, SizeConstant};

/// A run that is stopped within so many sizes of the last required one is run again, alone.
const CLOSE_CALL: usize = 2;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct First {
    sizes: Sizes,
    time: Option<TimeLimit>,
}

/// What one stream offers as first solutions.
struct Series {
    by_size: BTreeMap<usize, Finding>,
    /// Its last run.
    seen: Observation,
    stream: Stream,
    /// The constant that had to be changed for each size.
    constant: Option<SizeConstant>,
}

impl Kind for First {
    fn basis(&self) -> Basis {
        Basis::Answers
    }

    fn needs(&self) -> Needs {
        Needs { parts: true, ..Needs::default() }
    }

    fn sizes_mut(&mut self) -> Option<&mut Sizes> {
        Some(&mut self.sizes)
    }

    fn validate(&self, _: &Assignment) -> Result<(), Invalid> {
        let advice = format!(
            "first solutions start at n = 4, not {}; give sizes from 4 to {LARGEST_BOARD}",
            self.sizes[0]
        );
        Invalid::unless(self.sizes[0] >= 4, "sizes", advice)?;
        self.sizes.at_most(LARGEST_BOARD, "look up its first solution")
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        let series = self.best_series(context, context.subject.mains()?)?;
        let chosen = series.stream.program.clone();
        rivals::unless_another_passes(context, &chosen, self.judge(context, series), |other| {
            Ok(self.judge(context, self.best_series(context, std::slice::from_ref(other))?))
        })
    }
}

impl First {
    fn judge(&self, context: &Context, series: Series) -> Finding {
        let Series { mut by_size, seen, stream, constant } = series;
        // A lone board may be a demonstration.
        if by_size.len() < 2 && self.sizes.len() > 1 {
            let is_lone = |n: usize| seen.transcript.listings(n).iter().any(|it| it.boards.len() == 1);
            let right = by_size.iter().find(|&(&n, finding)| finding.verdict == Verdict::Pass && is_lone(n));
            if let Some((n, _)) = right.filter(|_| stream.reads_nothing(context.harness)) {
                let name = &stream.program.name;
                let message = format!(
                    "{name} fixes its size in its source, and its first solution for that size, {n}, is right."
                );
                return Finding::review(message).caused_by(Cause::FixedSize);
            }
            by_size.clear();
        }
        if by_size.is_empty() {
            if let Some(failure) = &context.subject.build_failure {
                return failure.clone();
            }
            let finding = unfinished_boards(&seen)
                .unwrap_or_else(|| first::overall(&by_size, &self.sizes, ending::cut_short(&seen)));
            return stream.with_silence_caveat(context.harness, &seen, seen.attach_to(finding));
        }
        let mut finding = seen.attach_to(first::overall(&by_size, &self.sizes, ending::cut_short(&seen)));
        finding.notes.extend(first::reach(&by_size).filter(|_| finding.verdict == Verdict::Pass));
        if finding.verdict == Verdict::TimeLimit && counts_each_size(&seen, &by_size) {
            let earned = finding.earned;
            let reason =
                "The program also counts all the solutions of each size, which is what takes the time.";
            finding = finding.needs_review(Cause::OwnSizes, reason).earning(earned);
        }
        if let Some(constant) = constant {
            finding = answer::as_resized_part(context, finding, &constant, "each size");
        }
        stream.unless_from_a_table(context.harness, finding)
    }

    fn best_series(&self, context: &Context, programs: &[Program]) -> Result<Series, Stop> {
        let (harness, largest) = (context.harness, self.sizes.largest());
        // Whatever is printed beyond the required sizes must be right too, so one more is waited for.
        let (time, until) = (harness.time.at(self.time, largest), Until::SizeAbove(largest));
        let mut all = Vec::new();
        for program in programs {
            for stream in Stream::as_assigned(harness, program, time, until).with_alternatives(harness)? {
                let series = self.series(harness, stream)?;
                if self.sizes.iter().all(|n| series.by_size.contains_key(n)) {
                    return Ok(series);
                }
                all.push(series);
            }
        }
        // Among lone boards, a right one is the likelier answer.
        let worth = |series: &Series| {
            (series.by_size.len(), series.by_size.len() == 1 && first::reach(&series.by_size).is_some())
        };
        all.sort_by_key(|series| std::cmp::Reverse(worth(series)));
        for series in all.iter().filter(|_| all[0].by_size.len() < 3) {
            if let Some(resized) = self.resized(harness, series)? {
                return Ok(resized);
            }
        }
        Ok(all.swap_remove(0))
    }

    /// Most programs loop by themselves. Some ask how far to go, and some give the first solution for the one size asked.
    fn series(&self, harness: &Harness, stream: Stream) -> Result<Series, Stop> {
        let mut seen = stream.run(harness, FIRST_ASKED)?;
        let mut by_size = first::by_size(&seen);
        let (reached, largest) = (by_size.keys().last().copied().unwrap_or(0), self.sizes.largest());
        if parts::runs_on(&seen) && reached < largest && largest <= reached + CLOSE_CALL {
            let spec = RunSpec { mode: RunMode::ProbeAlone, ..stream.spec(harness, FIRST_ASKED) };
            let alone = harness.observe(&stream.program, &spec)?;
            if first::by_size(&alone).len() > by_size.len() {
                (by_size, seen) = (first::by_size(&alone), alone);
            }
        }
        let lists_all = seen.transcript.listings(FIRST_ASKED).iter().any(|listing| listing.boards.len() > 1);
        let answers_one_size = by_size.len() <= 2 && by_size.contains_key(&FIRST_ASKED) && !lists_all;
        if answers_one_size && !seen.was_stopped() && !stream.reads_nothing(harness) {
            (by_size, seen) = self.size_by_size(seen, |n| stream.run(harness, n))?;
        }
        Ok(Series { by_size, seen, stream, constant: None })
    }

    /// A part that prints one first solution, rebuilt for each size.
    fn resized(&self, harness: &Harness, series: &Series) -> Result<Option<Series>, Stop> {
        let Series { seen, stream, .. } = series;
        let is_lone =
            |&&size: &&usize| seen.transcript.main_listings(size).iter().all(|it| it.boards.len() == 1);
        for &own in series.by_size.keys().filter(is_lone) {
            let Some(constant) = stream.size_constant(harness, own)? else { continue };
            let run = |n| stream.resized(harness, &constant, n)?.run(harness, FIRST_ASKED);
            let (by_size, seen) = self.size_by_size(seen.clone(), run)?;
            return Ok(Some(Series { by_size, seen, stream: stream.clone(), constant: Some(constant) }));
        }
        Ok(None)
    }

    fn size_by_size(
        &self,
        mut last: Observation,
        run: impl Fn(usize) -> Result<Observation, Stop>,
    ) -> Result<(BTreeMap<usize, Finding>, Observation), Stop> {
        let mut by_size = BTreeMap::new();
        for &n in self.sizes.iter() {
            last = run(n)?;
            by_size.extend(first::at_size(&last, n).map(|finding| (n, finding)));
            if last.was_stopped() {
                break;
            }
        }
        Ok((by_size, last))
    }
}

/// A series that has a position for each size, but no queens in some rows, is wrong however the run ends.
fn unfinished_boards(seen: &Observation) -> Option<Finding> {
    let partial = seen.transcript.boards().iter().filter(|board| board.shape == Shape::Partial);
    let sizes: BTreeSet<u8> = partial.map(|board| board.size).collect();
    let finding = Finding::wrong(
        "The positions that the program gives for each size have empty rows, so they are no solutions.",
    );
    (sizes.len() > 3).then(|| finding.with(seen.printed()))
}

fn counts_each_size(seen: &Observation, by_size: &BTreeMap<usize, Finding>) -> bool {
    let is_counted = |&n: &usize| {
        Some(seen.transcript.count(n))
            .is_some_and(|it| !it.is_guess && it.values.iter().any(|&count| count > 1))
    };
    by_size.len() > 2 && by_size.keys().rev().skip(1).take(2).all(is_counted)
}
