//! Files to programs. Every compiler runs confined, in a fresh copy of the submission.
//!
//! This module has what all languages share. How each is built is in its own file under `language`.

mod additions;
mod caches;
mod command;
mod compile;
mod diagnostics;
mod driver;
mod entry;
mod executable;
mod failure;
mod make;
mod missing_main;
mod program;
mod provided;
mod script;
mod staff;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use sha2::{Digest, Sha256};

pub use additions::Additions;
pub use caches::{Caches, WarmUp};
pub use compile::{Compiled, Step};
pub use diagnostics::Diagnostics;
pub use driver::{Argument, Call, Found, Layout, POSITIONS_FUNCTIONS, Reply};
pub use entry::{Entry, looks_abandoned};
pub use executable::{is_executable_target, ready_made};
pub use make::MAKE;
pub use program::Program;
pub use staff::staff_command;

use crate::assignment::Assignment;
use crate::error::Error;
use crate::finding::{Cause, Finding, PassedOver};
use crate::run::{Sandbox, Scratch};
use crate::source::{self, SourceFile};
use crate::{intake, text};

/// So many files beside the source are searched for example commands.
const MAX_NOTES: usize = 4;
/// Where the grader puts what it makes, inside a copy of the submission.
const OURS: &str = ".grader";

/// A program, or the finding that says why there is none.
pub type Built<T = Program> = Result<T, Box<Finding>>;

/// A submission's files, with nothing compiled among them.
pub struct Project<'a> {
    sandbox: &'a Sandbox,
    assignment: &'a Assignment,
    caches: &'a Caches,
    pristine: Scratch,
    /// A digest of the edits that set it apart from what was handed in.
    edits: [u8; 32],
    /// Shared with its edited copies.
    memo: Rc<compile::Memo>,
    additions: Option<&'a Additions>,
    commands: command::Commands<'a>,
    /// Where the staff's files go, and their commands run.
    folder: PathBuf,
    provided: Vec<PathBuf>,
    /// Sorted, and with the staff's among them.
    pub files: Vec<PathBuf>,
    pub sources: Vec<SourceFile>,
    /// Something compiled was handed in too.
    pub had_binaries: bool,
    /// The function whose result the grader prints from a `main` of its own, since the submission has none.
    pub called_by_added_main: Option<String>,
}

impl<'a> Project<'a> {
    /// `files` are already in `scratch`.
    pub fn new(
        sandbox: &'a Sandbox,
        assignment: &'a Assignment,
        caches: &'a Caches,
        scratch: Scratch,
        files: Vec<PathBuf>,
    ) -> Result<Self, Error> {
        let files = provided::without_check_files(assignment, scratch.path(), files)?;
        let (mut kept, handed_in) = (Vec::new(), files.len());
        for file in files {
            let path = scratch.path().join(&file);
            if is_compiled(&path)? || file.starts_with(OURS) || file.iter().any(|part| part == "CMakeFiles") {
                fs::remove_file(path)?;
            } else {
                kept.push(file);
            }
        }
        let (had_binaries, folder) = (kept.len() < handed_in, provided::work_folder(&kept));
        let provided = provided::lay_over(assignment, scratch.path(), &folder)?;
        let mut project = Self::outline(sandbox, assignment, caches, scratch)?;
        project
            .sources
            .iter_mut()
            .filter(|source| provided.contains(&source.path))
            .for_each(SourceFile::mark_provided);
        let (build, run) = (assignment.build.command.as_deref(), assignment.run.command.as_deref());
        let commands = command::Commands { build, run, is_literal: false };
        Self { commands, folder, provided, had_binaries, ..project }.with_missing_main()
    }

    /// A project of all that is in `scratch`.
    fn outline(
        sandbox: &'a Sandbox,
        assignment: &'a Assignment,
        caches: &'a Caches,
        scratch: Scratch,
    ) -> Result<Self, Error> {
        let files = intake::files_in(scratch.path())?;
        let sources = source::outline(scratch.path(), &files)?;
        // The text as it was decoded and repaired: compilers refuse UTF-16, and javac refuses a BOM.
        for source in &sources {
            write(&scratch, &source.path, &source.text)?;
        }
        Ok(Self {
            sandbox,
            assignment,
            caches,
            pristine: scratch,
            edits: [0; 32],
            memo: Rc::default(),
            additions: None,
            commands: command::Commands::default(),
            folder: PathBuf::new(),
            provided: Vec::new(),
            had_binaries: false,
            called_by_added_main: None,
            files,
            sources,
        })
    }

    /// A project of these names and texts, with none of the staff's files or commands.
    pub fn of_files(
        sandbox: &'a Sandbox,
        assignment: &'a Assignment,
        caches: &'a Caches,
        files: &[(&str, &str)],
    ) -> Result<Self, Error> {
        let scratch = sandbox.scratch()?;
        files.iter().try_for_each(|(name, text)| write(&scratch, name, text))?;
        Self::outline(sandbox, assignment, caches, scratch)
    }

    pub fn assignment(&self) -> &Assignment {
        self.assignment
    }

    /// The same project with these files' texts replaced.
    pub fn edited_all(&self, edits: &[(&SourceFile, String)]) -> Result<Self, Error> {
        let (scratch, mut sources, mut digest) =
            (self.copy()?, self.sources.clone(), Sha256::new_with_prefix(self.edits));
        for (file, text) in edits {
            write(&scratch, &file.path, text)?;
            digest.update(format!("{:?}", (&file.path, text)));
            let source =
                sources.iter_mut().find(|source| source.path == file.path).expect("one of its files");
            *source = file.with_text(text.clone());
        }
        let (edits, memo, files) = (digest.finalize().into(), Rc::clone(&self.memo), self.files.clone());
        let (folder, provided) = (self.folder.clone(), self.provided.clone());
        let called_by_added_main = self.called_by_added_main.clone();
        Ok(Self {
            pristine: scratch,
            edits,
            memo,
            folder,
            provided,
            files,
            sources,
            called_by_added_main,
            ..*self
        })
    }

    /// The files that may hold the student's work, and that the grader can neither open nor build.
    pub fn unread_files(&self) -> Vec<PassedOver> {
        let is_built =
            |file: &&PathBuf| self.commands.all().next().is_some() && intake::other_language(file).is_some();
        let (built, others): (Vec<&PathBuf>, Vec<&PathBuf>) = self.own_files().partition(is_built);
        let is_own = |entry: &Entry| !self.sources[entry.source].is_provided;
        let has_program = !built.is_empty() || self.all_entries().iter().any(is_own);
        intake::unread_files(self.pristine.path(), &Vec::from_iter(others.into_iter().cloned()), has_program)
    }

    /// Its READMEs, Makefiles and shell scripts, which may show how the program is built and run.
    pub fn notes(&self) -> impl Iterator<Item = &PathBuf> {
        let is_note = |file: &&PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            name.starts_with("readme") || name == "makefile" || name.ends_with(".sh")
        };
        self.files.iter().filter(is_note).take(MAX_NOTES)
    }

    /// The text of one of its files.
    pub fn read(&self, file: &Path) -> Result<String, Error> {
        let mut bytes = Vec::new();
        fs::File::open(self.pristine.path().join(file))?.take(1 << 20).read_to_end(&mut bytes)?;
        Ok(text::decode(&bytes))
    }

    /// Builds one entry, without the Makefile.
    pub fn build(&self, entry: &Entry) -> Result<Built, Error> {
        let language = self.sources[entry.source].language;
        self.unless_the_toolchain_is_broken(language, (language.spec().build)(self, entry)?)
    }

    /// The entry again, with its language's checks for memory errors. Fresh memory is filled with a byte other than
    /// zero, so a program that reads it gives a wrong answer or crashes.
    pub fn sanitized(&self, entry: &Entry) -> Result<Built, Error> {
        let language = self.sources[entry.source].language;
        let none =
            || Finding::review(format!("{language} has no sanitizers.")).caused_by(Cause::UncertainBuild);
        language.spec().sanitized.map_or_else(|| Ok(Err(Box::new(none()))), |build| build(self, entry))
    }

    fn copy(&self) -> Result<Scratch, Error> {
        Ok(self.sandbox.scratch_from(&self.pristine)?)
    }
}

#[cfg(test)]
impl<'a> Project<'a> {
    /// A project of these files, in a sandbox that runs nothing.
    pub fn for_test(assignment: &'a Assignment, files: &[(&str, &str)]) -> Self {
        static SHARED: std::sync::LazyLock<(Sandbox, Caches)> =
            std::sync::LazyLock::new(|| (Sandbox::for_test(), Caches::default()));
        let scratch = SHARED.0.scratch().unwrap();
        files.iter().for_each(|(name, text)| write(&scratch, name, text).unwrap());
        let files = intake::files_in(scratch.path()).unwrap();
        Self::new(&SHARED.0, assignment, &SHARED.1, scratch, files).unwrap()
    }
}

/// Passes a failed build on, as `?` does an error.
macro_rules! built {
    ($built:expr) => {
        match $built {
            Ok(value) => value,
            Err(finding) => return Ok(Err(finding)),
        }
    };
}
pub(crate) use built;

/// Only for a scratch folder in which nothing of the student's has run, since it would follow a link.
fn write(scratch: &Scratch, file: impl AsRef<Path>, contents: &str) -> Result<(), Error> {
    let path = scratch.path().join(file);
    fs::create_dir_all(path.parent().unwrap_or(scratch.path()))?;
    Ok(fs::write(path, contents)?)
}

/// A path in the folder where the grader puts its own files.
pub fn ours(name: &str) -> PathBuf {
    Path::new(OURS).join(name)
}

/// A student's path as an argument that no program can take for an option.
pub fn operand(path: &Path) -> OsString {
    Path::new(".").join(path).into()
}

pub fn arguments<T: Into<OsString>>(words: impl IntoIterator<Item = T>) -> Vec<OsString> {
    words.into_iter().map(Into::into).collect()
}

fn magic(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(256).read_to_end(&mut start)?;
    Ok(start)
}

/// Programs, objects, libraries and class files: a committed one may be stale, so none is trusted.
fn is_compiled(path: &Path) -> std::io::Result<bool> {
    let start = magic(path)?;
    let formats: [&[u8]; 5] = [b"\x7fELF", b"\xca\xfe\xba\xbe", b"\xcf\xfa\xed\xfe", b"!<arch>\n", b"MZ\x90"];
    let by_name = path
        .extension()
        .is_some_and(|extension| ["o", "class", "pyc", "gch", "exe"].iter().any(|known| extension == *known));
    Ok(by_name || formats.iter().any(|format| start.starts_with(format)))
}
