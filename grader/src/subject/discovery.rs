//! Finding how programs take n, by probing them in each way that they may.

use std::time::Duration;

use super::fixed_size::{self, SizeConstant};
use super::input_method::{AfterN, InputMethod, ThreadCount};
use super::probe::{self, Answer, Prober, Response};
use super::target::{InputBehavior, Target};
use super::{Needs, Sample, candidates, self_test};
use crate::assignment::Channel;
use crate::build::{self, Program, Project};
use crate::finding::{Fault, Verdict};
use crate::harness::{Harness, RunMode, RunSpec, Stop, Until};
use crate::judge::{Observation, Task, ending};
use crate::run::{Ending, Limit, Limits};
use crate::source::SourceFile;

/// For a program that is at work on large sizes of its own.
const LONG_PROBE_TIME: Duration = Duration::from_secs(10);
/// A program is only taken to hang once it has had this much more than its limit, which covers the machine's noise.
const HANG_MARGIN: f64 = 1.2;
/// A program that has no reason to sleep is given up on after this long asleep.
const HANG_IDLE_LIMIT: Duration = Duration::from_secs(4);

pub struct Discovery<'a> {
    pub harness: &'a Harness<'a>,
    pub needs: Needs,
}

/// A target, and the other programs that respond by the same method with other answers.
pub struct Found {
    pub target: Target,
    pub rivals: Vec<Target>,
}

impl From<Target> for Found {
    fn from(target: Target) -> Self {
        Self { target, rivals: Vec::new() }
    }
}

impl Discovery<'_> {
    pub fn target_of(&self, program: Program) -> Result<Target, Stop> {
        Ok(self.among(Prober::quick(self.harness), &[program], false)?.expect("there is a program").target)
    }

    /// A program may print its boards only when it is given an option such as `-v`.
    pub fn method_that_lists(&self, target: &Target) -> Result<InputMethod, Stop> {
        let (prober, own) =
            (Prober { time: target.probe_time, ..Prober::quick(self.harness) }, target.method);
        let lists = |method| {
            Ok::<_, Stop>(Answer::of(&prober.first(&target.program, method)?, prober.sizes[0]).boards > 0)
        };
        if own == InputMethod::by(Channel::Argv)
            && matches!(target.behavior, InputBehavior::ReadsN)
            && !lists(own)?
        {
            for before_n in
                self.harness.files_of(&target.program).into_iter().flat_map(SourceFile::listing_options)
            {
                if lists(InputMethod { before_n, ..own })? {
                    return Ok(InputMethod { before_n, ..own });
                }
            }
        }
        Ok(own)
    }

    pub fn assigned(&self) -> InputMethod {
        InputMethod::by(self.harness.assignment.input.via)
    }

    /// The best that these programs offer: one that responds to n, or else one that answers without it.
    pub fn among(
        &self,
        prober: Prober,
        programs: &[Program],
        with_function: bool,
    ) -> Result<Option<Found>, Stop> {
        // A timing program that reads nothing also prints other numbers each time.
        let mut readers: Vec<&Program> =
            programs.iter().filter(|it| !fixed_size::reads_nothing(self.harness, it)).collect();
        if readers.is_empty() {
            readers = programs.iter().collect();
        }
        if let Some(found) = self.first_to_respond(prober, &readers, self.assigned())? {
            return Ok(Some(found));
        }
        let otherwise = self.by_other_methods(prober, &readers)?;
        let driver = if with_function { self.counting_driver()?.and_then(Result::ok) } else { None };
        if let Some(driver) = &driver
            && let Some(found) = self.function_or_program(prober, driver, otherwise.as_ref())?
        {
            return Ok(Some(found));
        }
        if otherwise.is_some() {
            return Ok(otherwise);
        }
        let mut targets = Vec::new();
        for program in programs {
            let mut method = self.assigned();
            let mut behavior = self.behavior_without_n(prober, program, method)?;
            // It never got its n, so what it does with n where it looks for it tells more.
            if matches!(behavior, InputBehavior::NoAnswer | InputBehavior::IgnoresN { reads_no_size: false })
                && self.reads_the_other_channel(prober, program)?
            {
                method = method.other_channel();
                behavior = self.behavior_without_n(prober, program, method)?;
            }
            if matches!(behavior, InputBehavior::NoAnswer)
                && self.needs_a_thread_count(prober, program, method)?
            {
                method.threads = ThreadCount::AfterN;
                behavior = self.behavior_without_n(prober, program, method)?;
            }
            let asks_forever = matches!(prober.first_ending(program, self.assigned())?, Ending::Stopped(_));
            targets
                .push(Target { asks_forever, ..Target::new(program.clone(), method, behavior, prober.time) });
        }
        targets.extend(driver.map(|driver| self.function_target(prober, &driver, InputBehavior::NoAnswer)));
        let preference = |target: &Target| match target.behavior {
            InputBehavior::LoopsOverSizes => 0,
            InputBehavior::FixedSize(_) => 1,
            InputBehavior::IgnoresN { .. } => 2,
            _ => 3,
        };
        targets.sort_by_key(preference);
        let mut targets = targets.into_iter();
        let Some(target) = targets.next() else { return Ok(None) };
        // Such programs are often exercises side by side, so the others matter only where the first is wrong.
        let mut rivals = Vec::from_iter(targets.filter(Target::takes_one_size));
        if let Some(sample) = self.needs.answers.filter(|_| !rivals.is_empty())
            && target.seems_right(self.harness, sample.task)?
        {
            rivals.clear();
        }
        Ok(Some(Found { target, rivals }))
    }

    /// Whether it fails on n alone, and runs to its end with the thread count that its source reads after n.
    fn needs_a_thread_count(
        &self,
        prober: Prober,
        program: &Program,
        method: InputMethod,
    ) -> Result<bool, Stop> {
        let ends_well = |method| Ok::<_, Stop>(prober.first_ending(program, method)? == Ending::Exited(0));
        Ok(self.needs.thread_count
            && method.channel == Channel::Argv
            && self.harness.files_of(program).iter().any(|file| file.takes_threads_after_n())
            && !ends_well(method)?
            && ends_well(InputMethod { threads: ThreadCount::AfterN, ..method })?)
    }

    fn reads_the_other_channel(&self, prober: Prober, program: &Program) -> Result<bool, Stop> {
        let files = self.harness.files_of(program);
        let stdin = files.iter().any(|file| file.reads_stdin());
        let arguments = files.iter().any(|file| file.reads_arguments());
        Ok(match self.assigned().channel {
            Channel::Argv => {
                stdin && !arguments || ending::ran_out_of_input(&prober.first(program, self.assigned())?)
            }
            Channel::Stdin => arguments && !stdin,
        })
    }

    fn by_other_methods(&self, prober: Prober, programs: &[&Program]) -> Result<Option<Found>, Stop> {
        let larger = Prober { sizes: probe::LARGER_SIZES, ..prober };
        for (place, &program) in programs.iter().enumerate() {
            // The less likely programs may take n in the same way, and be its rivals.
            let try_method = |prober: Prober, method| match prober.response(program, method)? {
                Some(_) => self.first_to_respond(prober, &programs[place..], method),
                None => Ok(None),
            };
            let seen = prober.first(program, self.assigned())?;
            // A crash on small boards alone is the program's own, even where another method would avoid it.
            if matches!(seen.outcome.ending, Ending::Signalled(_))
                && let Some(found) = try_method(larger, self.assigned())?
            {
                return Ok(Some(found));
            }
            let options = self.harness.files_of(program).into_iter().flat_map(SourceFile::size_options);
            let by_option =
                options.map(|before_n| InputMethod { before_n, ..InputMethod::by(Channel::Argv) });
            let methods =
                self.assigned().alternatives(&seen, self.needs.thread_count).into_iter().chain(by_option);
            for method in methods {
                if let Some(mut found) = try_method(prober, method)? {
                    found.target.asks_forever = seen.was_stopped();
                    return Ok(Some(found));
                }
            }
            // What it wants beside n shows only once it gets n where it looks for it.
            let other = self.assigned().other_channel();
            let may_look_there = match other.channel {
                Channel::Stdin => self.reads_the_other_channel(prober, program)?,
                Channel::Argv => self.harness.files_of(program).iter().any(|file| file.reads_arguments()),
            };
            if may_look_there {
                for method in other.alternatives(&prober.first(program, other)?, false) {
                    if let Some(found) = try_method(prober, method)? {
                        return Ok(Some(found));
                    }
                }
            }
            if prober.reads_a_number_of_cases(program)?
                && let Some(found) = try_method(prober, InputMethod::after_number_of_cases("1\n"))?
            {
                return Ok(Some(found));
            }
            if !seen.was_stopped()
                && let Some(found) = try_method(larger, self.assigned())?
            {
                return Ok(Some(found));
            }
        }
        let unending = Prober { must_end: false, ..prober };
        match self.first_to_respond(unending, programs, self.assigned())? {
            None => self.first_to_respond(unending, programs, self.assigned().other_channel()),
            found => Ok(found),
        }
    }

    fn first_to_respond(
        &self,
        prober: Prober,
        programs: &[&Program],
        method: InputMethod,
    ) -> Result<Option<Found>, Stop> {
        let mut responders: Vec<(Target, Response)> = Vec::new();
        for &program in programs {
            let Some(response) = prober.response(program, method)? else { continue };
            let pauses = prober.pauses_between_boards(program, method)?;
            let method =
                if pauses { InputMethod { after_n: AfterN::EnterForEachPage, ..method } } else { method };
            responders
                .push((Target::new(program.clone(), method, InputBehavior::ReadsN, prober.time), response));
        }
        let mut responders = responders.into_iter();
        Ok(responders.next().map(|(target, answers)| {
            let rivals = responders.filter(|(_, other)| *other != answers).map(|(rival, _)| rival).collect();
            Found { target, rivals }
        }))
    }

    /// A driver for the function that the assignment accepts in place of a program, if the submission has it.
    pub fn counting_driver(&self) -> Result<Option<build::Built>, Stop> {
        let Some(project) = self.harness.project else { return Ok(None) };
        self.driver_for(project, candidates::counting_functions(project).first())
    }

    /// The function that has the answers, where the program only tests it.
    pub fn behind_a_self_test(
        &self,
        prober: Prober,
        target: &Target,
        task: Task,
    ) -> Result<Option<Found>, Stop> {
        let has_stand_in =
            self.harness.project.is_some_and(|it| !candidates::stand_in_functions(it).is_empty());
        if !has_stand_in || !self_test::may_be_one(self.harness, target, task)? {
            return Ok(None);
        }
        let Some(function) = self.stand_in(prober)? else { return Ok(None) };
        // Beside a program that answers, the function is the grader's guess, and is kept only where it works.
        let is_of_use = matches!(target.behavior, InputBehavior::NoAnswer)
            || function.target.seems_right(self.harness, task)?;
        Ok(is_of_use.then_some(function))
    }

    /// The likeliest function with a like name, where it responds to n.
    pub fn stand_in(&self, prober: Prober) -> Result<Option<Found>, Stop> {
        let Some(project) = self.harness.project else { return Ok(None) };
        match self.driver_for(project, candidates::stand_in_functions(project).first())? {
            Some(Ok(driver)) => self.function_or_program(prober, &driver, None),
            _ => Ok(None),
        }
    }

    fn driver_for(
        &self,
        project: &Project,
        found: Option<&build::Found>,
    ) -> Result<Option<build::Built>, Stop> {
        let driver = if self.harness.assignment.function_returns_boards() {
            Project::boards_driver
        } else {
            Project::driver
        };
        Ok(found.map(|found| driver(project, &found.entry)).transpose()?)
    }

    fn function_target(&self, prober: Prober, driver: &Program, behavior: InputBehavior) -> Target {
        Target {
            is_function: true,
            ..Target::new(driver.clone(), InputMethod::by(Channel::Stdin), behavior, prober.time)
        }
    }

    /// The function, where it responds. Beside a program that takes n and counts otherwise, it is a mere helper.
    fn function_or_program(
        &self,
        prober: Prober,
        driver: &Program,
        program: Option<&Found>,
    ) -> Result<Option<Found>, Stop> {
        let Some(returned) = prober.response(driver, InputMethod::by(Channel::Stdin))? else {
            return Ok(None);
        };
        if let Some(Found { target, .. }) = program {
            for (n, returned) in prober.sizes.into_iter().zip(returned) {
                let printed = Answer::of(&target.probe(self.harness, n)?, n).counts;
                if !printed.is_empty() && !returned.counts.iter().all(|count| printed.contains(count)) {
                    return Ok(None);
                }
            }
        }
        Ok(Some(self.function_target(prober, driver, InputBehavior::ReadsN).into()))
    }

    /// What a program does that responds to n by no method.
    fn behavior_without_n(
        &self,
        prober: Prober,
        program: &Program,
        method: InputMethod,
    ) -> Result<InputBehavior, Stop> {
        let mut seen = prober.first(program, method)?;
        let reads_no_size = fixed_size::reads_no_size(self.harness, program)
            || (!seen.was_stopped() && seen.transcript.has_answer() && prober.answers_unasked(program)?);
        let is_busy = |seen: &Observation| seen.outcome.ending == Ending::Stopped(Limit::Cpu);
        let look_longer = || {
            let time = self.harness.time.short(LONG_PROBE_TIME);
            let spec =
                RunSpec { time, until: Some(Until::SeveralSizes), ..prober.spec(method, prober.sizes[0]) };
            self.harness.observe(program, &spec)
        };
        if is_busy(&seen) && seen.transcript.has_answer() && !seen.transcript.covers_several_sizes() {
            seen = look_longer()?;
        }
        if seen.transcript.covers_several_sizes() {
            return Ok(InputBehavior::LoopsOverSizes);
        }
        let task = self.needs.answers.map_or(Task::Count, |sample| sample.task);
        if reads_no_size && let Some(constant) = SizeConstant::find(prober, program, method, &seen, task)? {
            return Ok(InputBehavior::FixedSize(constant));
        }
        if is_busy(&seen) && reads_no_size {
            seen = look_longer()?;
        }
        let counts = |seen: &Observation| Answer::of(seen, prober.sizes[0]).counts;
        let claims_some =
            !seen.transcript.boards().is_empty() || counts(&seen).iter().any(|&count| count > 0);
        let said = |seen: &Observation| {
            (seen.transcript.boards().len(), seen.transcript.sizes().clone(), counts(seen))
        };
        Ok(if seen.transcript.covers_several_sizes() {
            InputBehavior::LoopsOverSizes
        } else if !claims_some || seen.was_stopped() {
            InputBehavior::NoAnswer
        } else if reads_no_size || said(&seen) == said(&prober.probe(program, method, prober.sizes[1])?) {
            InputBehavior::IgnoresN { reads_no_size }
        } else {
            InputBehavior::NoAnswer
        })
    }

    /// Gives a program that outlasted the quick probes its whole time limit, once. It either hangs, or is slow to start.
    pub fn with_patience(
        &self,
        prober: Prober,
        target: Target,
        programs: &[Program],
        sample: Sample,
    ) -> Result<Found, Stop> {
        let mut slow_method = None;
        for method in [target.method, target.method.other_channel()] {
            let seen = prober.first(&target.program, method)?;
            // One that is already going through sizes of its own is not slow to start.
            let ending = ending::cut_short(&seen).filter(|_| !seen.transcript.covers_several_sizes());
            if ending
                .is_some_and(|it| it.verdict == Verdict::TimeLimit && it.fault != Some(Fault::EndlessPrompt))
            {
                slow_method = slow_method.or(Some(method));
            }
        }
        let Some(method) = slow_method else { return Ok(target.into()) };
        let (n, limit) = (sample.n, self.harness.time.at(sample.time, sample.n));
        let spec = method.spec(&self.harness.assignment.input, n, None, limit.mul_f64(HANG_MARGIN));
        let may_pause = target.program.entry.is_none() || target.sleeps_on_purpose(self.harness);
        let idle_limit = (!may_pause).then_some(HANG_IDLE_LIMIT);
        let seen =
            self.harness.observe(&target.program, &RunSpec { idle_limit, ..spec.in_mode(RunMode::Probe) })?;
        // Each further probe would take as long, and a program with no input would say no more in it.
        if !seen.was_stopped()
            && !seen.transcript.has_answer()
            && seen.outcome.cpu > LONG_PROBE_TIME
            && fixed_size::reads_nothing(self.harness, &target.program)
        {
            return Ok(target.into());
        }
        // One that sleeps for ever after its answer, as with a pool that is never shut down, hangs too.
        let never_ends = idle_limit.is_some() && seen.outcome.ending == Ending::Stopped(Limit::Wall);
        let is_stuck = seen.outcome.ending == Ending::Stopped(Limit::Cpu)
            && seen.lines().eq(prober.first(&target.program, method)?.lines());
        if !seen.was_stopped() || (seen.transcript.has_answer() && !never_ends && !is_stuck) {
            let time = (4 * seen.outcome.cpu.max(seen.outcome.wall)).min(limit).max(prober.time);
            let patient = Prober { time, idle_limit: None, ..prober };
            return Ok(self.among(patient, programs, true)?.unwrap_or(target.into()));
        }
        let as_assigned =
            Observation { limits: Limits { cpu: limit + target.program.start_up(), ..seen.limits }, ..seen };
        Ok(
            match ending::cut_short(&as_assigned)
                .filter(|it| it.verdict == Verdict::TimeLimit && method == target.method)
            {
                Some(finding) => {
                    let finding = Box::new(as_assigned.attach_to(finding.with(as_assigned.printed())));
                    Target { behavior: InputBehavior::Hangs { n, limit, finding }, ..target }.into()
                }
                None => target.into(),
            },
        )
    }
}
