//! What one run of a program is given, and how it is made.

use std::time::Duration;

/// Past this much output a run is left to end by itself, since each look reads all of it again.
const MAX_WATCHED_BYTES: usize = 1 << 18;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunSpec {
    pub arguments: Vec<String>,
    pub stdin: String,
    /// Keeps stdin open, for a program that prompts again and never exits at EOF.
    pub holds_stdin: bool,
    pub files: FileUse,
    /// The size that the reader looks for.
    pub n: Option<usize>,
    /// CPU time, before the allowance for the language's start-up.
    pub time: Duration,
    /// Ends a program that has slept this long.
    pub idle_limit: Option<Duration>,
    pub until: Option<Until>,
    /// Allows several times the default output, for a listing that was right as far as that.
    pub is_wordy: bool,
    pub threads: Option<usize>,
    pub mode: RunMode,
}

/// Whether the files that a program's source names, or its stderr, stand in for its stdin and stdout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FileUse {
    /// Those that it reads are given its stdin.
    pub reads: bool,
    pub answer: AnswerIn,
}

/// Where a program puts its answer. Whatever is not stdout is read after stdout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AnswerIn {
    #[default]
    Stdout,
    Stderr,
    /// The files that its source names for writing.
    Files,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunMode {
    /// Fairly timed, for a verdict.
    Timed,
    /// Timed, and never stood in for by a probe, whose stdout was a terminal. For comparing bytes.
    Exact,
    /// Timed with nothing else of ours running, and never stood in for by an earlier run.
    Alone,
    /// The run may well be stopped, and what it has printed by then counts.
    Probe,
    ProbeAlone,
}

impl RunMode {
    pub fn is_alone(self) -> bool {
        matches!(self, Self::Alone | Self::ProbeAlone)
    }

    pub fn is_probe(self) -> bool {
        matches!(self, Self::Probe | Self::ProbeAlone)
    }
}

/// When the output of a program that loops over sizes holds all that is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    SeveralSizes,
    /// It has gone on to answer a size above this one.
    SizeAbove(usize),
    /// It has counted a size above the first, or has answered one above the second in any way.
    CountOrSizeAbove(usize, usize),
}

impl Until {
    pub fn is_met(self, output: &[u8]) -> bool {
        let watched = Some(output).filter(|output| output.len() <= MAX_WATCHED_BYTES);
        let Some(Ok(transcript)) = watched.map(|output| reader::read(output, None)) else { return false };
        let above = |size: usize| transcript.sizes().range(size + 1..).copied();
        transcript.covers_several_sizes()
            && match self {
                Self::SeveralSizes => true,
                Self::SizeAbove(size) => above(size).next().is_some(),
                Self::CountOrSizeAbove(counted, size) => {
                    let is_counted =
                        |n| Some(transcript.count(n)).is_some_and(|it| !it.values.is_empty() && !it.is_guess);
                    above(size).next().is_some() || above(counted).any(is_counted)
                }
            }
    }
}

impl RunSpec {
    pub fn with_stdin(stdin: impl Into<String>, time: Duration) -> Self {
        Self {
            arguments: Vec::new(),
            stdin: stdin.into(),
            holds_stdin: false,
            files: FileUse::default(),
            n: None,
            time,
            idle_limit: None,
            until: None,
            is_wordy: false,
            threads: None,
            mode: RunMode::Timed,
        }
    }

    pub fn in_mode(self, mode: RunMode) -> Self {
        Self { mode, ..self }
    }
}
