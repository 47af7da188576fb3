//! One run, from its start to its report.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;

use super::Supervisor;
use super::family::Family;
use super::launch::Launch;
use super::meter::{Idle, Meter};
use super::progress::Progress;
use super::streams::Streams;
use crate::run::sys::User;
use crate::run::wire::{Report, Request};
use crate::run::{Ending, Limit, Output, folder, os};

/// The time between two samples. Most programs end before the first.
const TICK: Duration = Duration::from_millis(10);
/// A program that sleeps for this long with its stdin held open is taken to wait for input.
const IDLE: Duration = Duration::from_millis(250);

struct Watch<'a> {
    supervisor: &'a Supervisor,
    request: &'a Request,
    user: Option<User>,
    family: Family<'a>,
    streams: Streams<'a>,
    meter: Meter<'a>,
    listener: Option<OwnedFd>,
    progress: Progress,
    /// The grader has seen enough of the output.
    is_satisfied: bool,
    start: Instant,
}

pub fn run(supervisor: &Supervisor, request: &Request) -> io::Result<(Report, [Output; 2])> {
    let user = supervisor.stranger.map(|stranger| stranger.or_owner(request));
    if let Some(user) = user {
        folder::give_to(Path::new(&request.scratch), user.id, user.group)?;
    }
    let meter = Meter::new(request, user)?;
    let (streams, theirs) =
        Streams::new(&request.stdin, request.holds_stdin, request.terminal, request.limits.output)?;
    let launch = Launch::begin(supervisor, request, user, theirs)?;
    let start = Instant::now();
    let family = Family::new(supervisor, launch.pid);
    let listener = launch.confined()?;
    let (progress, is_satisfied) = (Progress::new(), false);
    let mut watch =
        Watch { supervisor, request, user, family, streams, meter, listener, progress, is_satisfied, start };

    let stopped = watch.until_it_ends()?;
    let (wall, is_cut_off) = (start.elapsed(), watch.family.status.is_none());
    let Watch { mut family, mut streams, mut meter, is_satisfied, .. } = watch;
    family.end();
    // Only what is already in the pipes: nothing waits for them to close.
    while streams.pump()? && !streams.flooded {}

    let over = meter.settle(&family);
    let limit = stopped.or(streams.flooded.then_some(Limit::Output)).or(over);
    let is_done = limit.is_none() && is_cut_off;
    let done = if is_satisfied { Ending::Satisfied } else { Ending::Waiting };
    let status = family.status.ok_or_else(|| io::Error::other("its exit status was lost"))?;
    let ending = launch.refusal().map(Ending::NotStarted).or(limit.map(Ending::Stopped));
    let report = Report {
        ending: ending.unwrap_or_else(|| if is_done { done } else { own_ending(status) }),
        finished: is_done || status.code().is_some(),
        cpu: meter.cpu,
        wall,
    };
    Ok((report, streams.outputs))
}

fn own_ending(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(libc::SIGXFSZ) => Ending::Stopped(Limit::FileSize),
        Some(signal) => Ending::Signalled(signal),
        None => Ending::Exited(status.code().unwrap_or_default()),
    }
}

impl Watch<'_> {
    /// Returns when the first process ends, waits for input that is held back or has printed enough,
    /// or else with the limit to stop it for.
    fn until_it_ends(&mut self) -> io::Result<Option<Limit>> {
        let (mut sampled, mut typed, mut due) = (self.start, self.start, self.start + TICK);
        // How much had been printed at the last sample that saw new output, and the idle-machine time then.
        let mut last_word = (0, Duration::ZERO);
        let mut idle = Idle::default();
        loop {
            self.wait(due)?;
            // A program also sleeps while it waits for us to take its output.
            if self.streams.pump()? {
                self.meter.clock.nap = Duration::ZERO;
            }
            if self.streams.flooded {
                return Ok(Some(Limit::Output));
            }
            if self.family.status.is_some() || self.is_satisfied {
                return Ok(None);
            }
            let now = Instant::now();
            if now < due {
                continue;
            }
            if let Some(limit) = self.meter.sample(&self.family, now - sampled) {
                return Ok(Some(limit));
            }
            let is_ready = self.meter.clock.nap > Duration::ZERO || now - typed > IDLE;
            if is_ready && self.streams.type_next_line()? {
                (typed, self.meter.clock.nap) = (now, Duration::ZERO);
            }
            if self.request.holds_stdin && self.meter.clock.nap > IDLE {
                return Ok(None);
            }
            // Where a sample is dear (many threads, or `ps`), they come less often, to cost 0.3% of a core.
            (sampled, due) = (now, now + (now.elapsed() * 300).clamp(TICK, TICK * 5));

            let (printed, time) =
                (self.streams.outputs[0].len(), self.meter.clock.idle_machine_time(self.meter.cpu));
            if printed > last_word.0 {
                last_word = (printed, time);
            }
            let silent = self.request.patience.is_some_and(|patience| time - last_word.1 > patience);
            let output = self.streams.outputs.iter().map(Output::len).sum();
            let is_idle =
                self.request.idle_limit.is_some_and(|limit| idle.exceeds(limit, output, &self.meter));
            if silent || is_idle || now - self.start > self.request.limits.ceiling() {
                return Ok(Some(Limit::Wall));
            }
            if self.request.shows_progress {
                self.progress.show(&self.supervisor.grader, &self.streams.outputs[0])?;
            }
        }
    }

    /// Sleeps until something happens, and sees to all of it but the streams.
    fn wait(&mut self, until: Instant) -> io::Result<()> {
        let mut awaited = vec![
            PollFd::new(&self.supervisor.grader, PollFlags::IN),
            PollFd::new(&self.supervisor.bell, PollFlags::IN),
        ];
        awaited.extend(self.listener.iter().map(|listener| PollFd::new(listener, PollFlags::IN)));
        awaited.extend(self.streams.awaited());
        let timeout = Timespec::try_from(until.saturating_duration_since(Instant::now())).unwrap_or_default();
        match rustix::event::poll(&mut awaited, Some(&timeout)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(cause) => return Err(cause.into()),
        }
        let events: Vec<_> = awaited.iter().map(PollFd::revents).collect();
        if !events[0].is_empty() {
            self.is_satisfied = self.progress.is_enough(&self.supervisor.grader)?;
        }
        if !events[1].is_empty() {
            self.family.collect();
        }
        if let Some(listener) = &self.listener {
            if events[2].contains(PollFlags::IN) {
                os::answer_notification(listener, Path::new(&self.request.scratch), self.user);
            } else if !events[2].is_empty() {
                self.listener = None;
            }
        }
        Ok(())
    }
}
