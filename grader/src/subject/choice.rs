//! Choosing the program to grade, and saying which others might have been meant.

use super::candidates::{self, Candidates};
use super::discovery::{Discovery, Found};
use super::doubt::{Doubt, Verdicts};
use super::probe::{self, Prober};
use super::target::{InputBehavior, Target};
use super::{Needs, Sample, guesses, self_test};
use crate::build::{Entry, Program};
use crate::finding::{Cause, Caveat, Finding};
use crate::harness::{Harness, Stop};
use crate::judge::{Task, ending};
use crate::source::SourceFile;

pub struct Chooser<'a> {
    pub harness: &'a Harness<'a>,
    pub needs: Needs,
}

impl Chooser<'_> {
    /// The program to grade, or why there is none. Whatever else might have been meant goes into `doubts`.
    pub fn choose(
        &self,
        candidates: &mut Candidates,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Result<Target, Box<Finding>>, Stop> {
        let prober = Prober::quick(self.harness);
        let Some(sample) = self.needs.answers else {
            if let Some(project) =
                self.harness.project.filter(|_| candidates.built.is_empty() && candidates.failed.is_empty())
            {
                candidates.built = candidates.build_unlikely(project)?;
            }
            let first = candidates.built.first().cloned();
            let target = first.map(|program| {
                Target::new(program, self.discovery().assigned(), InputBehavior::NotProbed, prober.time)
            });
            return Ok(target.ok_or_else(|| Box::new(candidates.failure(self.harness.project))));
        };
        let mut choice = self.discovery().among(prober, &candidates.built, true)?;
        if let Some(silent) = choice.take_if(|choice| choice.target.is_silent()) {
            choice =
                Some(self.discovery().with_patience(prober, silent.target, &candidates.built, sample)?);
        }
        if let Some(found) = &mut choice
            && let Some(function) = self.discovery().behind_a_self_test(prober, &found.target, sample.task)?
        {
            *found = function;
        }
        let mut is_right = false;
        if let Some(found) = &mut choice {
            found.target = self.at_its_best(found.target.clone(), sample.task)?;
            if !found.target.seems_right(self.harness, sample.task)? {
                self.weigh_the_others(found, &candidates.built, sample.task)?;
            }
            is_right = found.target.seems_right(self.harness, sample.task)?;
        }
        if !is_right && let Some(other) = self.among_unlikely(prober, candidates)? {
            choice = Some(self.or_unlikely(choice, other, candidates, sample, doubts)?);
        }
        let Some(Found { mut target, rivals }) = choice else {
            return Ok(Err(match self.discovery().counting_driver()? {
                Some(Err(failure)) if candidates.failed.is_empty() => failure,
                _ => Box::new(candidates.failure(self.harness.project)),
            }));
        };
        // What is left when the real program does not build may be a mere helper.
        if target.is_silent() && !candidates.failed.is_empty() && !self.needs.parts {
            return Ok(Err(Box::new(candidates.failure(self.harness.project))));
        }
        doubts.extend(self.doubt_of_rivals(&target, &rivals, candidates, sample)?);
        doubts.extend(self_test::doubt(&self.discovery(), &target, candidates.built.first(), sample.task)?);
        if self.needs.thread_count && matches!(target.behavior, InputBehavior::ReadsN) {
            let prober = Prober { time: target.probe_time, ..prober };
            target.has_optional_threads = prober.has_optional_threads(&target.program, target.method)?;
        }
        Ok(Ok(target))
    }

    /// With the option that makes it list its boards, or with guessed input, where it needs either.
    fn at_its_best(&self, mut target: Target, task: Task) -> Result<Target, Stop> {
        if matches!(task, Task::List(_)) {
            target.method = self.discovery().method_that_lists(&target)?;
        }
        if target.seems_right(self.harness, task)? {
            return Ok(target);
        }
        Ok(guesses::that_works(self.harness, &target, task)?.unwrap_or(target))
    }

    /// Each other program may take n in a way of its own, and so be a rival. One that gives the kind of answer that is due,
    /// right or not, takes the place of one that does another task.
    fn weigh_the_others(&self, found: &mut Found, programs: &[Program], task: Task) -> Result<(), Stop> {
        if self.needs.parts || found.target.is_function {
            return Ok(());
        }
        let chosen = found.target.program.name.clone();
        for program in programs.iter().filter(|it| it.name != chosen) {
            let mut other = self.at_its_best(self.discovery().target_of(program.clone())?, task)?;
            if !other.takes_one_size() || self.does_another_task(&other, task)? {
                continue;
            }
            if self.does_another_task(&found.target, task)? {
                std::mem::swap(&mut found.target, &mut other);
            }
            found.rivals.retain(|rival| rival.program.name != program.name);
            if !self.does_another_task(&other, task)? {
                found.rivals.push(other);
            }
        }
        Ok(())
    }

    /// Whether it follows n to its end, and prints nothing that could be the count, or no board, where that is due.
    fn does_another_task(&self, target: &Target, task: Task) -> Result<bool, Stop> {
        let n = probe::SIZES[0];
        let seen = target.probe(self.harness, n)?;
        let transcript = &seen.transcript;
        let may_answer = match task {
            Task::Count => {
                !transcript.count(n).values.is_empty()
                    || transcript.listings(n).iter().any(|it| it.boards.len() > 1)
            }
            Task::List(_) => transcript.has_a_queen() || transcript.may_hide_a_board(n),
        };
        Ok(!may_answer && target.answers_sizes() && ending::cut_short(&seen).is_none())
    }

    fn among_unlikely(&self, prober: Prober, candidates: &Candidates) -> Result<Option<Found>, Stop> {
        let Some(project) = self.harness.project.filter(|_| !candidates.unlikely.is_empty()) else {
            return Ok(None);
        };
        let choice = self.discovery().among(prober, &candidates.build_unlikely(project)?, false)?;
        Ok(choice.filter(|choice| choice.target.answers_sizes()))
    }

    /// An unlikely program is only graded where no likely one answers. Otherwise it is a reason to ask.
    fn or_unlikely(
        &self,
        likely: Option<Found>,
        other: Found,
        candidates: &mut Candidates,
        sample: Sample,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Found, Stop> {
        let doubt =
            |reason: String, verdicts| Doubt::of_program(Caveat::new(Cause::WhichProgram, reason), verdicts);
        let name = &other.target.program.name;
        match likely {
            Some(likely) if !likely.target.is_silent() => {
                let holds = |target: &Target, sign: fn(&SourceFile) -> bool| {
                    self.harness.files_of(&target.program).into_iter().any(sign)
                };
                let is_serial_copy = self.needs.parallelism
                    && likely.target.answers_sizes()
                    && holds(&likely.target, SourceFile::uses_threads)
                    && !holds(&other.target, SourceFile::may_be_parallel);
                if !is_serial_copy && other.target.seems_right(self.harness, sample.task)? {
                    let own = &likely.target.program.name;
                    doubts.push(doubt(
                        format!("The grader ran {own}, but {name} may be the one that was meant."),
                        Verdicts::Failures,
                    ));
                }
                Ok(likely)
            }
            likely => {
                let silent = likely.map(|likely| format!("{} gives no answer", likely.target.program.name));
                let broken =
                    candidates.failed.first().map(|(entry, _)| format!("{} does not build", entry.name));
                if let Some(trouble) = broken.or(silent) {
                    doubts.push(doubt(format!("The grader ran {name}, since {trouble}."), Verdicts::All));
                }
                candidates.built.insert(0, other.target.program.clone());
                Ok(other)
            }
        }
    }

    /// A program that is no less likely, and answers differently or does not build, may be the one that was meant.
    fn doubt_of_rivals(
        &self,
        target: &Target,
        rivals: &[Target],
        candidates: &Candidates,
        sample: Sample,
    ) -> Result<Option<Doubt>, Stop> {
        let Some((project, own)) = self.harness.project.zip(target.program.entry.as_ref()) else {
            return Ok(None);
        };
        let rank = |entry: &Entry| candidates::rank(project, entry);
        let doubt = |rival: String, verdicts| {
            let reason = format!("The grader ran {}, but {rival}.", target.program.name);
            Some(Doubt::of_program(Caveat::new(Cause::WhichProgram, reason), verdicts))
        };
        if let Some((broken, _)) =
            candidates.failed.iter().find(|(entry, _)| rank(entry) < rank(own) && !target.is_function)
        {
            return Ok(doubt(format!("{} does not build", broken.name), Verdicts::All));
        }
        let is_right = rivals.is_empty() || target.seems_right(self.harness, sample.task)?;
        let mut agreeing = None;
        for rival in rivals {
            let is_as_likely = rival.program.entry.as_ref().is_none_or(|entry| rank(entry) <= rank(own));
            let differs = format!("{} answers differently", rival.program.name);
            match (is_right, rival.seems_right(self.harness, sample.task)?) {
                (true, false) | (false, true) if is_as_likely => return Ok(doubt(differs, Verdicts::All)),
                (false, true) => agreeing = agreeing.or(doubt(differs, Verdicts::Failures)),
                _ => {}
            }
        }
        Ok(agreeing)
    }

    fn discovery(&self) -> Discovery<'_> {
        Discovery { harness: self.harness, needs: self.needs }
    }
}
