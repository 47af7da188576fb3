//! Why the solver could not answer.

use std::io;
use std::path::PathBuf;

/// Why the solver could not answer. Each message is one line that names the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is empty, or hopelessly large for the job.
    #[error("n = {n} is out of reach for {job}; choose a size from 1 to {largest}")]
    #[non_exhaustive]
    Size {
        /// The size that was asked for.
        n: usize,
        /// The largest size that the job accepts.
        largest: usize,
        /// What was asked for, in words.
        job: &'static str,
    },
    /// A board, checkpoint or other file cannot be read, written or used.
    #[error("{path:?} {problem}")]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it, and what to do.
        problem: String,
    },
    /// The request contradicts itself, or asks for more than it allows.
    #[error("{0}")]
    Request(String),
    /// Reading the input or writing the output failed.
    #[error("input or output failed: {0}")]
    Io(#[from] io::Error),
}

impl Error {
    /// Refuses a size outside `1..=largest`.
    pub(crate) fn check_size(n: usize, largest: usize, job: &'static str) -> Result<(), Error> {
        if (1..=largest).contains(&n) { Ok(()) } else { Err(Error::Size { n, largest, job }) }
    }

    pub(crate) fn no_thread(cause: io::Error) -> Error {
        Error::Request(format!("a thread cannot be started ({cause}); ask for fewer with --threads"))
    }

    pub(crate) fn unreadable(path: impl Into<PathBuf>, cause: &io::Error) -> Error {
        Error::file(path, format!("cannot be read ({}); check the path", in_words(cause)))
    }

    pub(crate) fn unwritable(path: impl Into<PathBuf>, cause: &io::Error) -> Error {
        Error::file(
            path,
            format!("cannot be written ({}); name a file in a writable folder", in_words(cause)),
        )
    }

    pub(crate) fn file(path: impl Into<PathBuf>, problem: impl Into<String>) -> Error {
        Error::File { path: path.into(), problem: problem.into() }
    }
}

fn in_words(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => "no such file or folder".to_owned(),
        kind => kind.to_string(),
    }
}
