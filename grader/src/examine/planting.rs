//! Proving a rubric: would it notice a bug in the model solution?

use super::{Grader, Request};
use crate::assignment::Check;
use crate::build::Project;
use crate::checks::Context;
use crate::error::Error;
use crate::harness::{Harness, SandboxRunner, Stop};
use crate::intake;
use crate::locate::{self, Planted};
use crate::score::Points;
use crate::subject::{Candidates, Subject};

impl Grader {
    /// Plants bugs in a solution that earns `score`, and finds those that earn as much.
    pub fn plant_bugs(&self, request: &Request, score: Points) -> Result<Planted, Error> {
        // A rubric of parts or functions asks every small size anyway, and only these checks have an oracle for other sizes.
        let asks_sizes = |check: &&Check| check.kind.task().is_some() && !check.kind.needs().parts;
        let Some(check) = self.rubric.iter().find(asks_sizes) else { return Ok(Planted::default()) };
        let scratch = self.sandbox.scratch()?;
        let Ok(submission) = intake::take(request.target, scratch.path()) else {
            return Ok(Planted::default());
        };
        let project = Project::new(&self.sandbox, &self.assignment, &self.caches, scratch, submission.files)?
            .started_by(request.command);

        let runner = SandboxRunner::new(&self.sandbox, &self.assignment, None, request.progress);
        let harness = Harness::new(self.time_limits(), Some(&project), &runner);
        let subject = match Subject::discover(
            &harness,
            self.needs,
            Candidates::of(&project, self.needs, request.entry)?,
        ) {
            Ok(subject) => subject,
            Err(Stop::Verdict(_)) => return Ok(Planted::default()),
            Err(Stop::Error(error)) => return Err(error),
        };
        let context =
            Context { assignment: &self.assignment, harness: &harness, subject: &subject, strict: None };
        locate::unnoticed(&context, &runner, &self.rubric, check, &|edited| {
            Ok(self
                .examine(
                    request,
                    Some(edited),
                    Candidates::of(edited, self.needs, request.entry)?,
                    &self.rubric,
                    Vec::new(),
                )?
                .score
                >= score)
        })
    }
}
