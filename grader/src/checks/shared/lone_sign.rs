//! The solution for n = 1, where it is a lone sign that looks like a count: the vector `0`, or a queen that is drawn as `8`.

use reader::Style;

use crate::checks::Context;
use crate::finding::Finding;
use crate::harness::Stop;
use crate::judge::{Observation, Task, ending};
use crate::subject::Target;

const COMPARED_SIZE: usize = 5;

/// The verdict, where the sign stands just as it does in the program's boards at another size, and it gives no count there.
pub fn as_board(
    context: &Context,
    target: &Target,
    task: Task,
    seen: &Observation,
) -> Result<Option<Finding>, Stop> {
    if !matches!(task, Task::List(_)) || !target.answers_sizes() || ending::cut_short(seen).is_some() {
        return Ok(None);
    }
    let other = target.probe(context.harness, COMPARED_SIZE)?;
    let Some(board) = other.transcript.boards().first() else { return Ok(None) };
    let rows: Vec<String> = other.lines().skip(board.line as usize - 1).take(COMPARED_SIZE).collect();
    let words = |line: &str| line.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    let is_its_board = |line: &String| match board.style {
        Style::Vector(_) => {
            let last_number = line.rsplit(|c: char| !c.is_ascii_digit()).find(|it| !it.is_empty());
            !board.one_based && words(line) == words(&rows[0]) && last_number == Some("0")
        }
        _ => {
            line.trim().parse().is_ok_and(|sign: char| rows.iter().all(|row| row.matches(sign).count() == 1))
        }
    };
    let lone_boards = seen.lines().filter(is_its_board).count();
    let verdict = target.judge_probe(context.harness, task, COMPARED_SIZE)?;
    let is_board = lone_boards == 1
        && other.transcript.count(COMPARED_SIZE).values.is_empty()
        && verdict.verdict.is_right();
    let message = match verdict.earned < 1.0 {
        true => verdict.message.clone(),
        false => "The board is a solution.".to_owned(),
    };
    Ok(is_board.then(|| seen.attach_to(Finding { message, details: Vec::new(), ..verdict })))
}
