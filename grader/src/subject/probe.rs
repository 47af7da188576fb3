//! Telling whether a program responds to n: its answers for two small sizes differ. Whether they are right plays no part.

use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use super::fixed_size;
use super::input_method::{AfterN, InputMethod, ThreadCount};
use crate::assignment::Channel;
use crate::build::Program;
use crate::harness::{Harness, RunMode, RunSpec, Stop};
use crate::judge::{Observation, ending, listing};
use crate::run::{Ending, Limit};
use crate::source::THREAD_WORDS;

pub const SIZES: [usize; 2] = [5, 6];
/// For a program that crashes on small boards, or turns them down.
pub const LARGER_SIZES: [usize; 2] = [8, 9];
/// For one that is too slow for n = 6.
pub const SMALLER_SIZES: [usize; 2] = [4, 5];
const TIME: Duration = Duration::from_millis(500);
/// Up to this many boards of a size that was not asked for may be only examples.
const MAX_EXAMPLE_BOARDS: usize = 12;
/// A program that needs to sleep for longer is found by the patient probes.
pub(super) const IDLE_LIMIT: Duration = Duration::from_millis(400);

/// What an output gives for one size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    pub boards: usize,
    pub counts: Vec<u128>,
}

impl Answer {
    pub fn of(seen: &Observation, n: usize) -> Self {
        let boards = seen.transcript.boards().iter().filter(|board| usize::from(board.size) == n).count();
        Self { boards, counts: seen.transcript.count(n).values.into_iter().collect() }
    }
}

/// The answers for the two sizes.
pub type Response = [Answer; 2];

#[derive(Clone, Copy)]
pub struct Prober<'a> {
    pub harness: &'a Harness<'a>,
    pub time: Duration,
    pub idle_limit: Option<Duration>,
    pub sizes: [usize; 2],
    /// A probe that has to be stopped is no response.
    pub must_end: bool,
}

impl<'a> Prober<'a> {
    pub fn quick(harness: &'a Harness<'a>) -> Self {
        Self {
            harness,
            time: harness.time.short(TIME),
            idle_limit: Some(IDLE_LIMIT),
            sizes: SIZES,
            must_end: true,
        }
    }

    pub fn spec(&self, method: InputMethod, n: usize) -> RunSpec {
        let spec = method.spec(&self.harness.assignment.input, n, None, self.time);
        RunSpec { idle_limit: self.idle_limit, ..spec.in_mode(RunMode::Probe) }
    }

    pub fn probe(&self, program: &Program, method: InputMethod, n: usize) -> Result<Observation, Stop> {
        self.harness.observe(program, &self.spec(method, n))
    }

    /// The probe at the smaller size.
    pub fn first(&self, program: &Program, method: InputMethod) -> Result<Observation, Stop> {
        self.probe(program, method, self.sizes[0])
    }

    pub fn first_ending(&self, program: &Program, method: InputMethod) -> Result<Ending, Stop> {
        self.harness.ending(program, &self.spec(method, self.sizes[0]))
    }

    /// The program's answers, where they show that it takes n by this method.
    pub fn response(&self, program: &Program, method: InputMethod) -> Result<Option<Response>, Stop> {
        match self.first_ending(program, method)? {
            // A reply that makes the program crash is no reply that stops it.
            Ending::Signalled(_) if matches!(method.after_n, AfterN::Reply(_)) => Ok(None),
            Ending::Stopped(_) if self.must_end => Ok(None),
            _ if self.only_varies_by_chance(program, method)? => Ok(None),
            _ => self.compare(|n| self.probe(program, method, n)),
        }
    }

    /// Whether the probes differ only because a program with one size draws a random number, prints from several threads at
    /// once, or only just ends in time.
    fn only_varies_by_chance(&self, program: &Program, method: InputMethod) -> Result<bool, Stop> {
        if fixed_size::reads_nothing(self.harness, program) {
            let drawn = |n| {
                Ok::<_, Stop>(self.probe(program, method, n)?.transcript.boards().last().map(|it| it.size))
            };
            let size = drawn(self.sizes[0])?;
            let is_too_slow = self.first(program, method)?.transcript.has_answer()
                && self.probe(program, method, self.sizes[1])?.was_stopped();
            if is_too_slow || (size.is_some() && size == drawn(self.sizes[1])?) {
                return Ok(true);
            }
        }
        if !self.harness.files_of(program).iter().any(|file| file.uses_threads()) {
            return Ok(false);
        }
        let ([small, large], first) = (self.sizes, self.first(program, method)?);
        let is_listed = |&&n: &&usize| Answer::of(&first, n).boards > MAX_EXAMPLE_BOARDS;
        let Some(&own) = first.transcript.sizes().iter().find(is_listed) else { return Ok(false) };
        let second = self.probe(program, method, large)?;
        let (before, after) = (Answer::of(&first, own), Answer::of(&second, own));
        Ok(after.boards > MAX_EXAMPLE_BOARDS
            && before.counts.iter().any(|count| after.counts.contains(count))
            && !(first.transcript.sizes().contains(&small) && second.transcript.sizes().contains(&large)))
    }

    /// The answers that `run` gives for the two sizes, where they differ.
    pub fn compare(
        &self,
        run: impl Fn(usize) -> Result<Observation, Stop>,
    ) -> Result<Option<Response>, Stop> {
        let [small, large] = self.sizes;
        if let Some(response) = Self::compare_at(self.sizes, &run)? {
            return Ok(Some(response));
        }
        // A memory error or a faulty search may show at one size and not the next, which hides that the program takes n.
        let fails = |n| {
            let seen = run(n)?;
            let is_silent = !seen.was_stopped() && !seen.transcript.has_answer();
            Ok::<_, Stop>(is_silent || matches!(seen.outcome.ending, Ending::Signalled(_)))
        };
        let answers = |n| Ok::<_, Stop>(Answer::of(&run(n)?, n) != Answer::default());
        if answers(small)? && fails(large)? {
            Self::compare_at([small, large + 1], &run)
        } else if matches!(run(small)?.outcome.ending, Ending::Signalled(_)) && answers(large)? {
            Self::compare_at([large, large + 1], &run)
        } else if self.sizes == SIZES
            && answers(small)?
            && run(large)?.outcome.ending == Ending::Stopped(Limit::Cpu)
        {
            Self::compare_at(SMALLER_SIZES, &run)
        } else {
            Ok(None)
        }
    }

    fn compare_at(
        [small, large]: [usize; 2],
        run: &impl Fn(usize) -> Result<Observation, Stop>,
    ) -> Result<Option<Response>, Stop> {
        let first = run(small)?;
        if (first.was_stopped() && Answer::of(&first, small) == Answer::default())
            || (ending::ran_out_of_input(&first) && !first.transcript.has_answer())
        {
            return Ok(None);
        }
        let second = run(large)?;
        let answers = [Answer::of(&first, small), Answer::of(&second, large)];
        // The reader finds more of the size that it looks for, even in the same output.
        let is_same =
            first.outcome.stdout.len() == second.outcome.stdout.len() && first.lines().eq(second.lines());
        if is_same && (first.transcript.covers_several_sizes() || answers[0] != answers[1]) {
            return Ok(None);
        }
        if first.transcript.covers_several_sizes() {
            let goes_as_far_as_n =
                !second.was_stopped() && first.transcript.sizes() != second.transcript.sizes();
            return Ok(goes_as_far_as_n.then_some(answers));
        }
        let draws_each =
            answers[0].boards > 0 && answers[1].boards > 0 && Answer::of(&first, large).boards == 0;
        let counts_otherwise = |other: &Observation, n: usize| {
            answers[0].counts != Answer::of(other, n).counts
                && first.outcome.stdout.head(4096) != other.outcome.stdout.head(4096)
        };
        let echoes_n = answers[0].counts == [small as u128] && answers[1].counts == [large as u128];
        if echoes_n && !draws_each {
            return Ok(None);
        }
        // Its boards may be a row or a column out.
        let size_drawn = |seen: &Observation| seen.transcript.boards().last().map(|it| usize::from(it.size));
        let grows_with_n = size_drawn(&first)
            .zip(size_drawn(&second))
            .is_some_and(|(own, other)| own.abs_diff(small) == 1 && own + large == other + small);
        // Beside solutions of one size, a stray number may follow the input, as that of the first board shown does.
        let last = size_drawn(&first).and_then(|size| first.transcript.last_board(size));
        let has_one_size =
            last.is_some_and(|it| listing::is_solution(&it, 0)) && size_drawn(&first) == size_drawn(&second);
        if has_one_size && !draws_each && first.transcript.count(small).is_guess {
            return Ok(None);
        }
        // A wrong program may happen to give both sizes one count.
        let responds = draws_each
            || grows_with_n
            || counts_otherwise(&second, large)
            || (!answers[0].counts.is_empty() && counts_otherwise(&run(large + 1)?, large + 1));
        Ok(responds.then_some(answers))
    }

    /// Whether a program that fails at the end of its input shows more boards as Enter is pressed.
    pub fn pauses_between_boards(&self, program: &Program, method: InputMethod) -> Result<bool, Stop> {
        let (seen, n) = (self.first(program, method)?, self.sizes[0]);
        if method != InputMethod::by(Channel::Stdin) || !ending::ran_out_of_input(&seen) {
            return Ok(false);
        }
        let paged = self.first(program, InputMethod { after_n: AfterN::EnterForEachPage, ..method })?;
        Ok(!paged.was_stopped() && Answer::of(&paged, n).boards > Answer::of(&seen, n).boards)
    }

    /// Whether the first number on stdin says how many sizes follow: the program answers after a 1, and after a 0 it just ends.
    pub fn reads_a_number_of_cases(&self, program: &Program) -> Result<bool, Stop> {
        let after = |cases| self.first(program, InputMethod::after_number_of_cases(cases));
        if !self.harness.files_of(program).iter().any(|file| file.reads_stdin())
            || self.first_ending(program, InputMethod::after_number_of_cases("0\n"))? != Ending::Exited(0)
        {
            return Ok(false);
        }
        Ok(!after("0\n")?.transcript.has_answer() && after("1\n")?.transcript.has_answer())
    }

    /// Whether a program that answers without a thread count after n would take one.
    pub fn has_optional_threads(&self, program: &Program, method: InputMethod) -> Result<bool, Stop> {
        if method.threads != ThreadCount::AsAssigned || method != InputMethod::by(method.channel) {
            return Ok(false);
        }
        if method.channel == Channel::Argv {
            return Ok(self.harness.assignment.input.arguments.is_none()
                && self.harness.files_of(program).iter().any(|file| file.takes_threads_after_n()));
        }
        let head = self.first(program, method)?.outcome.stdout.head(1024);
        let head = String::from_utf8_lossy(&head).to_lowercase();
        Ok(THREAD_WORDS.iter().any(|word| head.contains(word)) && self.waits_after_n(program)?)
    }

    /// Whether the program answers and ends with no argument, and with nothing yet typed on an open stdin.
    pub fn answers_unasked(&self, program: &Program) -> Result<bool, Stop> {
        let spec =
            RunSpec { holds_stdin: true, idle_limit: self.idle_limit, ..RunSpec::with_stdin("", self.time) };
        let seen = self.harness.observe(program, &spec.in_mode(RunMode::Probe))?;
        Ok(seen.outcome.ending == Ending::Exited(0) && seen.transcript.has_answer())
    }

    /// Whether the program, given n on an open stdin, waits for more before it answers.
    pub fn waits_after_n(&self, program: &Program) -> Result<bool, Stop> {
        let held = self
            .first(program, InputMethod { after_n: AfterN::HeldOpen, ..InputMethod::by(Channel::Stdin) })?;
        // Such a pause only keeps a window open.
        static LAST_PAUSE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)^\W*press (enter|return|any key) to (exit|quit|close)\W*$")
                .expect("a valid pattern")
        });
        let is_done = held.lines().last().is_some_and(|line| LAST_PAUSE.is_match(&line));
        Ok(held.outcome.ending == Ending::Waiting && !held.transcript.has_answer() && !is_done)
    }
}
