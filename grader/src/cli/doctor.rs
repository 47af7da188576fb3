//! `grader doctor`: which compilers and which protections this machine has.

use std::io::Write;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};

use crate::assignment::Assignment;
use crate::build::{Built, Caches, Project, built};
use crate::error::Error;
use crate::finding::{Cause, Finding};
use crate::language::{self, Language, RuntimeErrorKind, Sample};
use crate::run::{self, Ending, Job, Limit, Limits, Options, Outcome, Sandbox};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader doctor                     What can be graded here, and how safely
  grader doctor --require-sandbox   In CI: fail unless every protection is on")]
pub struct Args {
    /// Fail unless every protection is on
    #[arg(long)]
    require_sandbox: bool,
}

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Yellow.on_default().bold();
const HEADING: Style = Style::new().bold();

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    let sandbox = Sandbox::new(Options::default())?;
    let mut out = anstream::stdout();

    writeln!(out, "{HEADING}Protections{HEADING:#}")?;
    for protection in sandbox.protections() {
        let (style, state) = if protection.on { (GOOD, "on") } else { (BAD, "off") };
        writeln!(out, "  {style}{state:<8}{style:#}{:<18}{}", protection.name, protection.explanation())?;
    }

    writeln!(out, "\n{HEADING}Tools{HEADING:#}")?;
    for (language, spec) in language::tools() {
        let (style, state, detail) = match spec.find() {
            None => {
                (BAD, "missing", format!("needed only for {language}; try `apt install {}`", spec.package))
            }
            Some(tool) => (GOOD, "ok", format!("{}, at {}", tool.version(), tool.path().display())),
        };
        writeln!(out, "  {style}{state:<8}{style:#}{:<18}{}", spec.names[0], text::one_line(&detail))?;
    }

    writeln!(out, "\n{HEADING}Sample programs{HEADING:#}, each built and run under those protections")?;
    let assignment = Assignment::load("count")?;
    for sample in Language::all().flat_map(|language| language.spec().samples) {
        let (style, state, detail) = match try_sample(&sandbox, &assignment, sample)? {
            Ok(()) => (GOOD, "ok", "builds and runs".to_owned()),
            Err(failure) if failure.cause == Some(Cause::MissingTool) => (
                BAD,
                "missing",
                format!("needed only for programs that use it; try `apt install {}`", sample.package),
            ),
            Err(failure) => (BAD, "broken", failure.message),
        };
        writeln!(out, "  {style}{state:<8}{style:#}{:<18}{}", sample.title, text::one_line(&detail))?;
    }

    let cores = text::plural(run::cores(), "core");
    writeln!(out, "\n{HEADING}Limits{HEADING:#}, on {cores}. By default a program is stopped where it")?;
    use Limit::*;
    for limit in [Cpu, Wall, Memory, Output, Processes, FileSize, Disk] {
        writeln!(out, "  {}", limit.describe(&Limits::default()))?;
    }

    if args.require_sandbox {
        sandbox.require_all()?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Builds and runs a sample as it would a submission.
fn try_sample(sandbox: &Sandbox, assignment: &Assignment, sample: &Sample) -> Result<Built<()>, Error> {
    let caches = Caches::default();
    let project = Project::of_files(sandbox, assignment, &caches, sample.files)?;
    let entry = &project.all_entries()[0];
    let program =
        built!(if sample.is_sanitized { project.sanitized(entry)? } else { project.build(entry)? });
    let job = Job {
        env: program.env.clone(),
        tools: program.tools.clone(),
        ..Job::new(&program.argv, &program.home)
    };
    let Outcome { ending, stdout, stderr, .. } = sandbox.run(&job)?;
    let said = text::decode(&stderr.head(1024));
    let trouble = match ending {
        _ if language::runtime_error(&said).is_some_and(|it| it.kind == RuntimeErrorKind::MissingLibrary) => {
            return Ok(Err(Box::new(Finding::review(said).caused_by(Cause::MissingTool))));
        }
        Ending::Exited(0) if stdout.head(10) == b"92\n" => return Ok(Ok(())),
        Ending::Signalled(signal) => format!("was ended by {}", run::signal_name(signal)),
        Ending::Stopped(limit) => limit.describe(&job.limits),
        Ending::NotStarted(reason) => format!("did not start: {reason}"),
        _ => format!("did not print its answer: {}", said.lines().next().unwrap_or_default()),
    };
    Ok(Err(Box::new(Finding::wrong(format!("It builds, but {trouble}")))))
}
