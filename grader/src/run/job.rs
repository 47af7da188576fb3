//! What to run, and how it went.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Limit, Limits, Output, Scratch, Tool};

/// One command, with all that it may use.
#[derive(Clone)]
pub struct Job<'a> {
    /// A program with no `/` in its name is looked up on the job's PATH; any other, from `folder`.
    pub argv: Vec<OsString>,
    pub scratch: &'a Scratch,
    /// The working folder, relative to the scratch folder.
    pub folder: PathBuf,
    pub stdin: Vec<u8>,
    /// Stdin is as a keyboard: it gives a line at a time, and stays open. The job ends once it waits for more.
    pub holds_stdin: bool,
    /// Added to a small fixed environment. Nothing is inherited.
    pub env: Vec<(String, String)>,
    /// Their toolchains become readable, and go on the job's PATH.
    pub tools: Vec<Tool>,
    /// Another folder that it may read.
    pub shared: Option<&'a Scratch>,
    pub limits: Limits,
    /// How many cores the job may run on; all by default.
    pub cores: Option<usize>,
    /// No other job runs meanwhile.
    pub alone: bool,
    pub purpose: Purpose,
    /// Ends the job as [`Ending::Satisfied`] once this holds. Stdout becomes line-buffered.
    pub stop_when: Option<StopWhen<'a>>,
    /// Ends the job for [`Limit::Wall`] once it has slept this long with no output and next to no CPU use.
    pub idle_limit: Option<Duration>,
}

/// Is given the whole lines of stdout so far, every few tens of milliseconds, and says whether they are enough.
pub type StopWhen<'a> = &'a dyn Fn(&[u8]) -> bool;

impl<'a> Job<'a> {
    pub fn new(argv: impl IntoIterator<Item = impl Into<OsString>>, scratch: &'a Scratch) -> Self {
        Self {
            argv: argv.into_iter().map(Into::into).collect(),
            scratch,
            folder: PathBuf::new(),
            stdin: Vec::new(),
            holds_stdin: false,
            env: Vec::new(),
            tools: Vec::new(),
            shared: None,
            limits: Limits::default(),
            cores: None,
            alone: false,
            purpose: Purpose::Timed,
            stop_when: None,
            idle_limit: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Run once, as is.
    Build,
    /// A close call is run again alone, and what a killed or crashed program had printed is recovered.
    Timed,
    /// Expected to be stopped at its limit: line-buffered from the start, and never run again.
    UntilStopped,
}

#[derive(Debug)]
pub struct Outcome {
    pub ending: Ending,
    /// Summed over every process and thread of the job.
    pub cpu: Duration,
    pub wall: Duration,
    pub stdout: Output,
    pub stderr: Output,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    Stopped(Limit),
    /// It fell asleep while its stdin was held open.
    Waiting,
    /// It was ended because its output already held what was needed.
    Satisfied,
    /// The system would not start the program, for this reason.
    NotStarted(String),
}

/// "SIGSEGV", or "signal 40" for one that has no name.
pub fn signal_name(signal: i32) -> String {
    macro_rules! names {
        ($($name:ident)*) => {
            match signal {
                $(libc::$name => stringify!($name).to_owned(),)*
                _ => format!("signal {signal}"),
            }
        };
    }
    names!(SIGHUP SIGINT SIGQUIT SIGILL SIGTRAP SIGABRT SIGBUS SIGFPE SIGKILL SIGUSR1 SIGSEGV SIGUSR2
        SIGPIPE SIGALRM SIGTERM SIGXCPU SIGXFSZ SIGVTALRM SIGPROF SIGSYS)
}
