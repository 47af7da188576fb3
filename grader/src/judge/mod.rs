//! The comparisons that several checks share, from answers to verdicts. Nothing here starts a process or counts points.

pub mod calls;
pub mod count;
pub mod diff;
pub mod ending;
pub mod first;
mod form;
pub mod hints;
mod large;
mod listed_count;
pub mod listing;
pub mod redraw;
pub mod sanitizer;
pub mod search;
mod second_look;
pub mod solutions;
pub mod streams;
#[cfg(test)]
pub mod tests;
pub mod trace;

use std::io::{BufRead, Read};
use std::rc::Rc;
use std::sync::{LazyLock, OnceLock};

use reader::{Patterns, Transcript};
use regex::Regex;

use crate::assignment::{self, Boards};
use crate::finding::{Detail, Finding, RunRecord, Timing, Verdict};
use crate::run::{Ending, Limit, Limits, Outcome, Output};

use solutions::Question;

/// Of a flood only so much is read, which bounds the grader's memory.
const MAX_READ_OF_A_FLOOD: u64 = 4 << 20;
const MAX_SHOWN: usize = 4096;

/// What a program must print for a size.
#[derive(Clone, Copy, Debug)]
pub enum Task {
    Count,
    List(ListingRules),
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(test, derive(serde::Deserialize), serde(default))]
pub struct ListingRules {
    pub boards: Boards,
    /// Only so many boards are printed.
    pub first: Option<usize>,
    pub ordered: bool,
    pub indexed: bool,
    /// The share that a listing loses without the right count. At zero, no count is required.
    pub count_share: f64,
    /// The share that the right count earns without a listing.
    pub count_only_share: f64,
    /// The listing may share its stream with other parts of the assignment.
    pub mixed: bool,
    /// The program was given a first queen, and so lists only the solutions that have her.
    pub has_first_queen: bool,
}

impl ListingRules {
    /// Whether a right program may print every solution, so that the number of its boards is its count.
    pub fn may_list_all(&self) -> bool {
        self.first.is_none() && matches!(self.boards, Boards::All | Boards::Either)
    }
}

/// One run, and what was read from it.
#[derive(Clone)]
pub struct Observation {
    /// Its arguments and its stdin.
    pub given: RunRecord,
    pub outcome: Rc<Outcome>,
    pub limits: Limits,
    pub transcript: Rc<Transcript>,
    /// A byte of the queen's sign, where the boards had to be [redrawn](redraw).
    pub queen_sign: Option<u8>,
}

impl Observation {
    pub fn new(outcome: Rc<Outcome>, limits: Limits, asked: Option<usize>) -> std::io::Result<Self> {
        Self::with_patterns(outcome, limits, asked, Patterns::default())
    }

    pub fn with_patterns(
        outcome: Rc<Outcome>,
        limits: Limits,
        asked: Option<usize>,
        patterns: Patterns,
    ) -> std::io::Result<Self> {
        let most =
            if outcome.ending == Ending::Stopped(Limit::Output) { MAX_READ_OF_A_FLOOD } else { u64::MAX };
        let mut transcript = reader::read_with(outcome.stdout.reader()?.take(most), asked, patterns)?;
        let mut queen_sign = None;
        if let Some(n) = asked
            && let Some(redrawn) = redraw::of(&outcome.stdout, most, n, &transcript)?
        {
            transcript = reader::read_with(&redrawn.text[..], asked, patterns)?;
            queen_sign = redrawn.queen_sign;
        }
        Ok(Self { given: RunRecord::default(), outcome, limits, transcript: Rc::new(transcript), queen_sign })
    }

    pub fn was_stopped(&self) -> bool {
        matches!(self.outcome.ending, Ending::Stopped(_))
    }

    /// Whether it was ended early because its output held all that was needed.
    pub fn was_satisfied(&self) -> bool {
        self.outcome.ending == Ending::Satisfied
    }

    /// Makes this the run that the finding tells of.
    pub fn attach_to(&self, finding: Finding) -> Finding {
        let timing = Timing {
            cpu: self.outcome.cpu.as_secs_f64(),
            wall: self.outcome.wall.as_secs_f64(),
            limit: self.limits.cpu.as_secs_f64(),
        };
        let record = || self.given.clone().printing(&head_and_tail(&self.outcome.stdout));
        Finding { timing: Some(timing), run: (finding.verdict != Verdict::Pass).then(record), ..finding }
    }

    pub fn stderr(&self) -> String {
        // Runtimes name files by their whole path, which is a scratch folder that no longer exists.
        static SCRATCH: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"/[^\s"']*/grader-\w+/run-\w+/(\./)?"#).expect("a valid pattern"));
        SCRATCH.replace_all(&head_and_tail(&self.outcome.stderr), "").into_owned()
    }

    /// What it printed on stdout, where that is anything.
    pub fn printed(&self) -> Option<Detail> {
        let text = head_and_tail(&self.outcome.stdout);
        (!text.trim().is_empty()).then(|| Detail::text("The program printed", &text))
    }

    /// Its stdout, line by line.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let lines = self.outcome.stdout.reader().into_iter().flat_map(|reader| reader.split(b'\n'));
        lines
            .map_while(Result::ok)
            .map(|line| String::from_utf8_lossy(&line).trim_end_matches('\r').to_owned())
    }

    /// The lines that hold a board.
    fn quote(&self, board: &reader::Board) -> Option<Detail> {
        let rows = board.height() as u32;
        let text = reader::excerpt(self.outcome.stdout.reader().ok()?, board.line..board.line + rows).ok()?;
        Some(Detail::text(format!("Line {} of the output", board.line), &text))
    }
}

/// The verdict on what a run printed for size `n`. Silence is only an answer from a program that `answers_others`.
pub fn answer(
    seen: &Observation,
    n: usize,
    task: Task,
    output: &assignment::Output,
    answers_others: bool,
) -> Finding {
    match task {
        Task::List(rules) => solutions::judge(seen, &Question { n, rules: &rules, output, answers_others }),
        Task::Count => count::judge(seen, n, output, answers_others),
    }
}

fn head_and_tail(output: &Output) -> String {
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    if output.len() <= 2 * MAX_SHOWN as u64 {
        return text(output.head(2 * MAX_SHOWN));
    }
    let (head, tail) = (text(output.head(MAX_SHOWN)), text(output.tail(MAX_SHOWN)));
    let head: Vec<&str> = head.lines().take(14).collect();
    let mut tail: Vec<&str> = tail.lines().rev().take(5).collect();
    tail.reverse();
    format!("{}\n… the middle of {} bytes is cut …\n{}", head.join("\n"), output.len(), tail.join("\n"))
}

/// The number of solutions, for a size that an assignment can ask to have counted.
pub fn solution_count(n: usize) -> u128 {
    static COUNTS: [OnceLock<u128>; crate::assignment::LARGEST_COUNTED + 1] = [const { OnceLock::new() }; _];
    *COUNTS[n].get_or_init(|| reference::count(n).expect("the size is within the reference's range"))
}

pub fn has_solutions(n: usize) -> bool {
    !matches!(n, 2 | 3)
}
