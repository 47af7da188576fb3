//! What each platform needs to run the grader: an entry point, this program, and the assignment.

mod archive;
mod program;

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use askama::Template;

use crate::assignment::{Assignment, Check, stays_inside};
use crate::error::Error;
use crate::intake;
use crate::language::{self, Language};
use crate::report::autolab;
use crate::text;
use crate::write;

/// The grader's folder inside an upload.
const BUNDLE: &str = "nqueens-grader";
/// The same in a student's repository, where intake leaves it out of the submission.
const IN_REPOSITORY: &str = ".grader";
/// Inside either, the folder for an assignment that has files of its own.
const ASSIGNMENT_FOLDER: &str = "assignment";
const ASSIGNMENT_FILE: &str = "assignment.toml";
/// What students' Python imports most, to hold a board and to show it.
const PYTHON_LIBRARIES: [&str; 6] = [
    "python3-numpy",
    "python3-matplotlib",
    "python3-colorama",
    "python3-termcolor",
    "python3-tabulate",
    "python3-tqdm",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Platform {
    Gradescope,
    Autolab,
    Classroom50,
    Github,
    Gitlab,
    /// A kit with which students check their own work
    Student,
}

impl Platform {
    /// Whether students can read the package, so that it may hold nothing hidden. A hidden check without cases gives
    /// no answer away, and so still counts on Classroom 50.
    pub fn leaves_out_hidden(self, assignment: &Assignment) -> bool {
        let has_hidden_cases =
            |check: &Check| check.kind.named_rows().iter().any(|row| row.is_hidden || check.hidden);
        match self {
            Self::Gradescope | Self::Autolab => false,
            Self::Classroom50 => assignment.checks.iter().any(has_hidden_cases),
            Self::Github | Self::Gitlab | Self::Student => true,
        }
    }
}

pub struct Order<'a> {
    pub platform: Platform,
    pub assignment: &'a Assignment,
    /// For `grader run`.
    pub options: &'a [String],
    /// Hidden checks were taken out of the assignment.
    pub is_partial: bool,
}

struct File {
    name: String,
    contents: Vec<u8>,
    executable: bool,
}

#[derive(Template)]
#[template(path = "platforms/grade.jinja", escape = "none")]
struct Launcher<'a> {
    loader: Option<&'a str>,
    assignment: String,
    options: String,
}

#[derive(Template)]
#[template(path = "platforms/check.jinja", escape = "none")]
struct StudentLauncher {
    arch: &'static str,
    is_partial: bool,
    assignment: String,
    options: String,
}

impl Order<'_> {
    /// Where the assignment is in a bundle.
    fn assignment_path(&self) -> Result<String, Error> {
        let is_alone = self.assignment.files()?.is_empty();
        Ok(if is_alone {
            ASSIGNMENT_FILE.to_owned()
        } else {
            format!("{ASSIGNMENT_FOLDER}/{ASSIGNMENT_FILE}")
        })
    }

    fn quoted_options(&self) -> Result<String, Error> {
        let own = if self.platform == Platform::Student { &["--as-student", "--locate"][..] } else { &[] };
        let own = own.iter().copied().filter(|flag| !self.options.iter().any(|given| given == flag));
        shlex::try_join(own.chain(self.options.iter().map(String::as_str)))
            .map_err(|cause| Error::Usage(format!("after `--`: {cause}")))
    }

    /// The assignment and the files that it names.
    fn assignment_files(&self) -> Result<Vec<File>, Error> {
        let mut files = vec![File::new(&self.assignment_path()?, &*self.assignment.text)];
        for file in self.assignment.files()? {
            if !stays_inside(&file) || file == Path::new(ASSIGNMENT_FILE) {
                return Err(Error::Usage(format!(
                    "`{}` cannot be packed; keep the assignment's files under its own folder, and call none {ASSIGNMENT_FILE}",
                    file.display()
                )));
            }
            files.push(File::new(
                &format!("{ASSIGNMENT_FOLDER}/{}", file.display()),
                self.assignment.read(&file)?,
            ));
        }
        Ok(files)
    }
}

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../templates/platforms/", $name))
    };
}

impl File {
    fn new(name: &str, contents: impl Into<Vec<u8>>) -> Self {
        let contents = contents.into();
        let executable = contents.starts_with(b"#!") || contents.starts_with(b"\x7fELF");
        Self { name: name.to_owned(), contents, executable }
    }
}

/// Writes the platform's files under `out`, and returns what to do with them.
pub fn write(order: &Order, out: &Path, force: bool) -> Result<String, Error> {
    let (entry, rest, next) = match order.platform {
        Platform::Gradescope => return gradescope(order, out),
        Platform::Autolab => (
            File::new("autograde-Makefile", template!("autograde-Makefile")),
            vec![File::new("autograde.tar", archive::tar(&bundle(order, BUNDLE)?)?)],
            format!(
                "Upload both on the assessment's Autograder page, and add a problem named `{}`.",
                autolab::PROBLEM
            ),
        ),
        Platform::Classroom50 => (
            File::new("autograder.py", template!("autograder.py")),
            committed_bundle(order, BUNDLE)?,
            "Commit both in CLASSROOM/autograders/ASSIGNMENT/ of your classroom50 repository.".to_owned(),
        ),
        Platform::Github => (
            File::new(".github/workflows/grade.yml", template!("github.yml")),
            committed_bundle(order, IN_REPOSITORY)?,
            "Commit both to the students' template repository.".to_owned(),
        ),
        Platform::Gitlab => (
            File::new(".gitlab-ci.yml", template!("gitlab.yml")),
            committed_bundle(order, IN_REPOSITORY)?,
            "Commit both to the students' template repository.".to_owned(),
        ),
        Platform::Student => {
            let (assignment, options) = (order.assignment_path()?, order.quoted_options()?);
            let launcher = StudentLauncher {
                arch: std::env::consts::ARCH,
                is_partial: order.is_partial,
                assignment,
                options,
            };
            (
                File::new("check", launcher.to_string() + "\n"),
                committed_bundle(order, BUNDLE)?,
                "Give students both. They run `check PATH`, from any folder.".to_owned(),
            )
        }
    };
    let path = |name: &str| within(out, name);
    let other = rest[0].name.split('/').next().unwrap_or_default();
    let (alone, own_folder) = (path(other).join(ASSIGNMENT_FILE), path(other).join(ASSIGNMENT_FOLDER));
    // An earlier package may have left the answers of a check that is hidden now.
    let earlier =
        intake::files_in(&own_folder).unwrap_or_default().into_iter().map(|file| own_folder.join(file));
    let mut stale: Vec<PathBuf> = earlier.chain(alone.exists().then(|| alone.clone())).collect();
    stale.retain(|old| rest.iter().all(|file| path(&file.name) != *old));
    // A course may have edited these, or had them already.
    let is_editable = |file: &&File| {
        file.name.ends_with("/grade")
            || path(&file.name) == alone
            || path(&file.name).starts_with(&own_folder)
    };
    let differs = |file: &&File| fs::read(path(&file.name)).is_ok_and(|old| old != file.contents);
    let changed = [&entry].into_iter().chain(rest.iter().filter(is_editable)).filter(differs);
    if let Some(there) = changed.map(|file| path(&file.name)).chain(stale.clone()).next().filter(|_| !force) {
        return Err(Error::Usage(format!(
            "{} is there already and differs; --force replaces it",
            there.display()
        )));
    }
    stale.iter().try_for_each(|old| fs::remove_file(old).map_err(Error::file("remove", old)))?;
    rest.iter().chain([&entry]).try_for_each(|file| save(&path(&file.name), file))?;
    let mut account =
        format!("Wrote {} and {}.\n{next}\n", path(&entry.name).display(), path(other).display());
    let is_checker = |file: &PathBuf| {
        !file.extension().is_some_and(|it| ["in", "ans", "out"].iter().any(|case| it == *case))
    };
    let checkers: Vec<PathBuf> = order.assignment.check_files()?.into_iter().filter(is_checker).collect();
    if !checkers.is_empty() && order.platform != Platform::Autolab {
        let names = text::list(checkers.iter().map(|file| file.display()));
        account += &format!("Students can read {names} there; make sure that this gives no answer away.\n");
    }
    let hidden = order.assignment.checks.iter().filter(|check| check.hidden).count();
    if hidden > 0 && order.platform == Platform::Classroom50 {
        let checks = text::plural(hidden, "hidden check");
        account += &format!(
            "Students can read the assignment file there, which has {checks}; consider a copy without.\n"
        );
    }
    Ok(account)
}

fn gradescope(order: &Order, out: &Path) -> Result<String, Error> {
    let mut files = bundle(order, BUNDLE)?;
    files.push(File::new("setup.sh", installer()));
    files.push(File::new("run_autograder", template!("run_autograder")));
    let is_zip = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    let path = if is_zip { out.to_owned() } else { within(out, "autograder.zip") };
    write::save(&path, archive::zip(&files)?)?;
    Ok(format!(
        "Wrote {}.\nUpload it under Configure Autograder, on the Ubuntu base image.\n",
        path.display()
    ))
}

/// The launcher, the assignment and the program, in `folder`.
fn bundle(order: &Order, folder: &str) -> Result<Vec<File>, Error> {
    let program = program::own()?;
    let (assignment, options) = (order.assignment_path()?, order.quoted_options()?);
    let launcher = Launcher { loader: program.loader.as_deref(), assignment, options }.to_string() + "\n";
    Ok([File::new("grade", launcher), File::new("install.sh", installer())]
        .into_iter()
        .chain(order.assignment_files()?)
        .chain(program.files)
        .map(|file| File { name: format!("{folder}/{}", file.name), ..file })
        .collect())
}

/// A bundle that a repository's own ignore rules and line-ending settings cannot spoil.
fn committed_bundle(order: &Order, folder: &str) -> Result<Vec<File>, Error> {
    let mut files = bundle(order, folder)?;
    files.push(File::new(&format!("{folder}/.gitignore"), "!*\n"));
    files.push(File::new(&format!("{folder}/.gitattributes"), "* -text linguist-vendored\n"));
    Ok(files)
}

/// A script for Debian and Ubuntu that installs the tools of every language, since the grader tries them all.
fn installer() -> String {
    let tools = language::tools().map(|(_, tool)| {
        format!(
            "tool {} {} '{}'",
            tool.names[0],
            tool.package,
            tool.versioned_packages.unwrap_or(tool.package)
        )
    });
    let samples = Language::all().flat_map(|language| language.spec().samples).map(|sample| sample.package);
    let libraries: BTreeSet<&str> =
        samples.filter(|package| package.starts_with("lib")).chain(PYTHON_LIBRARIES).collect();
    template!("install.sh")
        .replace("@LIBRARIES@", &Vec::from_iter(libraries).join(" "))
        .replace("@TOOLS@", &Vec::from_iter(tools).join("\n"))
}

/// Without a leading `./`, since it is shown.
fn within(out: &Path, name: &str) -> PathBuf {
    out.strip_prefix(".").unwrap_or(out).join(name)
}

fn save(path: &Path, file: &File) -> Result<(), Error> {
    write::save(path, &file.contents)?;
    if file.executable {
        fs::set_permissions(path, Permissions::from_mode(0o755)).map_err(Error::file("write", path))?;
    }
    Ok(())
}
