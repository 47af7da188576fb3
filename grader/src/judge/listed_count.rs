//! The count that a program prints beside boards that are right.

use super::count::{self, Stated, there_are};
use super::solutions::Question;
use super::{Observation, solution_count};
use crate::assignment::{Boards, LARGEST_COUNTED};
use crate::finding::{Cause, Detail, Finding};

/// What is wrong with the count, earning the share that the boards keep. `None` where nothing is.
pub(super) fn fault(seen: &Observation, question: &Question, listed: usize) -> Option<Finding> {
    let &Question { n, rules, output, .. } = question;
    let is_required = rules.count_share > 0.0;
    // The numbers in a trace are steps and conflicts.
    if n > LARGEST_COUNTED || (rules.boards == Boards::Last && !is_required) {
        return None;
    }
    let kept = 1.0 - if is_required { rules.count_share } else { output.form_share };
    let count = seen.transcript.count(n);
    let may_count_those_shown = count.values.iter().all(|&value| value == listed as u128)
        && match rules.first {
            Some(_) => !is_required,
            None => listed == 1 && rules.boards != Boards::All,
        };
    if may_count_those_shown && !count.is_total {
        return None;
    }
    let stated = match count::stated_beside(&seen.transcript, n, listed) {
        Stated::Wrong { .. } if may_count_those_shown => Stated::Unclear(format!(
            "The total is given as {listed}, but there {}; it may mean only what was printed.",
            there_are(solution_count(n))
        )),
        stated => stated,
    };
    let finding = match stated {
        Stated::Right => return None,
        Stated::Missing | Stated::Wrong { is_guess: true, .. } if !is_required => return None,
        Stated::Unclear(_) if !is_required && (count.is_guess || count.values.is_empty()) => return None,
        Stated::Missing | Stated::Wrong { is_guess: true, .. } => {
            Finding::misformatted("The solutions are right, but their count is missing.", 0.0)
        }
        Stated::Wrong { message, .. } => {
            Finding::wrong(format!("The boards are right, but not the count. {message}"))
                .with([last_lines(seen)])
        }
        Stated::Unclear(message) => Finding::review(format!("The boards are right. {message}"))
            .caused_by(Cause::UnclearCount)
            .with([last_lines(seen)]),
    };
    Some(finding.earning(kept))
}

fn last_lines(seen: &Observation) -> Detail {
    let tail = String::from_utf8_lossy(&seen.outcome.stdout.tail(1024)).into_owned();
    let lines: Vec<&str> = tail.trim_end().lines().collect();
    Detail::text("The output ends", &lines[lines.len().saturating_sub(3)..].join("\n"))
}
