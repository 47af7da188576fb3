//! `solutions`: the boards, size by size.

mod mixed;

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::answer::{self, Request};
use super::shared::{diagnosis, luck, races};
use crate::assignment::{
    Assignment, Boards, Invalid, LARGEST_BOARD, LARGEST_COUNTED, LARGEST_LISTED, LARGEST_SINGLE_BOARD, Share,
    Sizes, TimeLimit,
};
use crate::finding::Finding;
use crate::harness::Stop;
use crate::judge::{ListingRules, Task};
use crate::subject::{Basis, Needs, Sample, first_queen};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Solutions {
    sizes: Sizes,
    time: Option<TimeLimit>,
    #[serde(default)]
    boards: Boards,
    first: Option<usize>,
    #[serde(default)]
    ordered: bool,
    #[serde(default)]
    indexed: bool,
    #[serde(default)]
    count_share: Share,
    #[serde(default)]
    count_only_share: Share,
    #[serde(default)]
    mixed: bool,
}

impl Solutions {
    fn rules(&self) -> ListingRules {
        let &Self { boards, first, ordered, indexed, mixed, .. } = self;
        let (count_share, count_only_share) = (self.count_share.0, self.count_only_share.0);
        ListingRules {
            boards,
            first,
            ordered,
            indexed,
            count_share,
            count_only_share,
            mixed,
            has_first_queen: false,
        }
    }
}

impl Kind for Solutions {
    fn basis(&self) -> Basis {
        Basis::Answers
    }

    fn rows(&self) -> Vec<Option<usize>> {
        self.sizes.iter().copied().map(Some).collect()
    }

    fn task(&self) -> Option<Task> {
        Some(Task::List(self.rules()))
    }

    fn needs(&self) -> Needs {
        let sample =
            Sample { task: Task::List(self.rules()), n: self.sizes.first_solvable(), time: self.time };
        Needs { answers: (!self.mixed).then_some(sample), parts: self.mixed, ..Needs::default() }
    }

    fn sizes_mut(&mut self) -> Option<&mut Sizes> {
        Some(&mut self.sizes)
    }

    fn validate(&self, _: &Assignment) -> Result<(), Invalid> {
        self.count_share.validate("count_share")?;
        self.count_only_share.validate("count_only_share")?;
        Invalid::unless(
            self.first != Some(0),
            "first",
            "give the number of boards to print, such as first = 3",
        )?;
        let advice = "this asks for a number of boards, so leave `boards` out";
        Invalid::unless(self.first.is_none() || self.boards == Boards::All, "first", advice)?;
        let advice = "the boards of a trace cannot be told from other parts of the output; leave `mixed` out";
        Invalid::unless(!self.mixed || self.boards != Boards::Last, "mixed", advice)?;
        match self.boards {
            Boards::One if self.mixed => self.sizes.at_most(LARGEST_BOARD, "find in a mixed stream"),
            Boards::One | Boards::Last => self.sizes.at_most(LARGEST_SINGLE_BOARD, "grade"),
            _ if self.first.is_some() => self.sizes.at_most(LARGEST_COUNTED, "count while grading"),
            _ => self.sizes.at_most(LARGEST_LISTED, "list"),
        }
    }

    fn run(&self, context: &Context, row: Row) -> Result<Finding, Stop> {
        let (n, task) = (row.n.expect("each row has a size"), Task::List(self.rules()));
        let request = Request {
            largest: self.sizes.largest(),
            ..Request::new(n, task, context.harness.time.at(self.time, n))
        };
        if self.mixed {
            return mixed::run(context, request, self.rules(), row.earlier);
        }
        answer::skip_if_settled(context, request, row.earlier)?;
        let (finding, seen) = answer::ask(context, context.target()?, request)?;
        if finding.verdict.is_right() {
            for retry in [races::rare_failure, luck::failure_unless_optimized, with_another_first_queen] {
                if let Some(failure) = retry(context, request)? {
                    return Ok(failure);
                }
            }
        }
        diagnosis::explain(context, finding, &seen, task, n, row.earlier)
    }
}

fn with_another_first_queen(context: &Context, request: Request) -> Result<Option<Finding>, Stop> {
    first_queen::wrong_board(context.harness, context.target()?, request.task, request.n)
}
