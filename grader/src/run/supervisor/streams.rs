//! A program's stdin, stdout and stderr. Our ends never block, so no stream can hold up another.

use std::io;
use std::os::fd::OwnedFd;

use rustix::event::{PollFd, PollFlags};
use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, FdFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios;

use crate::run::Output;

pub struct Streams<'a> {
    stdin: Option<OwnedFd>,
    unsent: &'a [u8],
    /// The lines that are still to be typed, each once the program has read the last.
    untyped: &'a [u8],
    /// Keeps stdin open, as a keyboard does.
    held: Option<OwnedFd>,
    /// Stdout and stderr, until they close.
    sources: [Option<OwnedFd>; 2],
    pub outputs: [Output; 2],
    limit: u64,
    pub flooded: bool,
    buffer: Vec<u8>,
}

impl<'a> Streams<'a> {
    /// Also returns the program's three ends.
    pub fn new(
        input: &'a [u8],
        holds_stdin: bool,
        on_terminal: bool,
        limit: u64,
    ) -> io::Result<(Self, [OwnedFd; 3])> {
        let pipe = || io::pipe().map(|(reader, writer)| (OwnedFd::from(reader), OwnedFd::from(writer)));
        let (their_stdin, stdin) = pipe()?;
        let (stdout, their_stdout) = if on_terminal { terminal().or_else(|_| pipe())? } else { pipe()? };
        let (stderr, their_stderr) = pipe()?;
        for ours in [&stdin, &stdout, &stderr] {
            rustix::io::ioctl_fionbio(ours, true)?;
        }
        let (unsent, untyped) = if holds_stdin { split_line(input) } else { (input, &[][..]) };
        let mut streams = Self {
            held: holds_stdin.then(|| stdin.try_clone()).transpose()?,
            stdin: Some(stdin),
            unsent,
            untyped,
            sources: [Some(stdout), Some(stderr)],
            outputs: Default::default(),
            limit,
            flooded: false,
            buffer: Vec::with_capacity(64 << 10),
        };
        streams.feed();
        Ok((streams, [their_stdin, their_stdout, their_stderr]))
    }

    pub fn awaited(&self) -> impl Iterator<Item = PollFd<'_>> {
        let sources = self.sources.iter().flatten().map(|source| PollFd::new(source, PollFlags::IN));
        sources.chain(self.stdin.iter().map(|stdin| PollFd::new(stdin, PollFlags::OUT)))
    }

    /// Moves one helping on each stream, and says whether any output came.
    pub fn pump(&mut self) -> io::Result<bool> {
        self.feed();
        let mut moved = false;
        for (source, output) in self.sources.iter_mut().zip(&mut self.outputs) {
            let Some(open) = source else { continue };
            self.buffer.clear();
            match rustix::io::read(open, rustix::buffer::spare_capacity(&mut self.buffer)) {
                Err(Errno::AGAIN | Errno::INTR) => {}
                // A terminal ends with EIO.
                Ok(0) | Err(_) => *source = None,
                Ok(read) => {
                    let kept = (self.limit - output.len()).min(read as u64) as usize;
                    output.push(&self.buffer[..kept]).map_err(|cause| {
                        io::Error::other(format!("its output cannot be saved in TMPDIR: {cause}"))
                    })?;
                    self.flooded |= kept < read;
                    moved = true;
                }
            }
        }
        Ok(moved)
    }

    /// Types the next line if the last is read, and says whether it did. A program with a reader for each prompt would
    /// otherwise lose the lines that its first reader took along.
    pub fn type_next_line(&mut self) -> io::Result<bool> {
        let Some(held) = self.held.as_ref().filter(|_| !self.untyped.is_empty()) else { return Ok(false) };
        if self.stdin.is_some() || rustix::io::ioctl_fionread(held)? > 0 {
            return Ok(false);
        }
        self.stdin = Some(held.try_clone()?);
        (self.unsent, self.untyped) = split_line(self.untyped);
        self.feed();
        Ok(true)
    }

    fn feed(&mut self) {
        let Some(stdin) = &self.stdin else { return };
        match rustix::io::write(stdin, self.unsent) {
            Ok(written) => self.unsent = &self.unsent[written..],
            Err(Errno::AGAIN | Errno::INTR) => {}
            // A program need not read its input.
            Err(_) => self.unsent = &[],
        }
        if self.unsent.is_empty() {
            self.stdin = None;
        }
    }
}

fn split_line(input: &[u8]) -> (&[u8], &[u8]) {
    input.split_at(input.iter().position(|&byte| byte == b'\n').map_or(input.len(), |end| end + 1))
}

/// Our end and the program's, of a terminal that passes bytes on unchanged.
fn terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    rustix::io::fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let flags = OFlags::WRONLY | OFlags::NOCTTY | OFlags::CLOEXEC;
    let theirs = rustix::fs::open(pty::ptsname(&ours, [])?, flags, Mode::empty())?;
    let mut settings = termios::tcgetattr(&theirs)?;
    settings.make_raw();
    termios::tcsetattr(&theirs, termios::OptionalActions::Now, &settings)?;
    Ok((ours, theirs))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_input_that_is_never_read_holds_up_nothing() {
        let input = vec![b'8'; 1 << 20];
        let (mut streams, [stdin, stdout, _stderr]) = Streams::new(&input, false, false, 100).unwrap();
        rustix::io::write(&stdout, b"92\n").unwrap();
        assert!(streams.pump().unwrap() && !streams.unsent.is_empty());
        drop(stdin);
        assert!(!streams.pump().unwrap() && streams.stdin.is_none());
        assert_eq!(streams.outputs[0].head(10), b"92\n");
    }
}
