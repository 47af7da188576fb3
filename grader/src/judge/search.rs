//! What a program's source shows of its search, and of answers that stand in its place.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use reference::Position;
use regex::Regex;

use crate::finding::Location;
use crate::judge::solution_count;
use crate::source::{CallGraph, SourceFile};

/// Looking for cycles takes quadratic time, and no submission of ordinary size comes near this.
pub const MAX_FUNCTIONS: usize = 500;
/// Smaller counts, such as 40 and 92, are in any program by chance or in its messages.
const TELLING_SIZES: std::ops::RangeInclusive<usize> = 7..=14;
const MIN_COUNTS: usize = 2;
const MIN_BOARD: usize = 5;

/// Whether anything in it recurses, or loops inside a loop, which may be made of `goto`.
pub fn has_search(graph: &CallGraph) -> bool {
    let depth = |index: usize| graph.functions[index].1.loop_depth;
    let jumps_back = graph.functions.iter().any(|(_, function)| function.jumps_back);
    let loops_twice = |index: usize| {
        depth(index) > 1
            || (depth(index) > 0 && jumps_back)
            || (depth(index) > 0 && graph.called_from(index).into_iter().any(|called| depth(called) > 0))
    };
    graph.functions.len() > MAX_FUNCTIONS
        || !recursive(graph).is_empty()
        || (0..graph.functions.len()).any(loops_twice)
}

/// The recursive functions, as indices into the graph.
pub fn recursive(graph: &CallGraph) -> Vec<usize> {
    (0..graph.functions.len()).filter(|&index| graph.called_from(index).contains(&index)).collect()
}

/// Where known answers stand in the source, and whether they are "counts" or "solutions".
pub fn known_answers(graph: &CallGraph) -> Option<(Location, &'static str)> {
    let counts = known_counts(graph).map(|place| (place, "counts"));
    counts.or_else(|| known_solution(graph).map(|place| (place, "solutions")))
}

/// How much data its source holds: the digits other than 0 in its strings and array initialisers, or the letters of
/// strings that are no words, such as `"bdac,acebd"`.
pub fn data_size(graph: &CallGraph) -> usize {
    static PACKED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"["'][\w,;|+/=\\-]{5,}["']"#).expect("a valid pattern"));
    let files = graph.files();
    let numbers = files.iter().flat_map(|file| &file.number_lists).flat_map(|(_, values)| values);
    let digits: usize = numbers.copied().map(telling_digits).sum();
    let packed = files.iter().flat_map(|file| PACKED.find_iter(&file.text));
    digits.max(packed.map(|it| it.as_str().chars().filter(char::is_ascii_alphanumeric).count()).sum())
}

/// The digits other than 0 of the different numbers in its code, which may be a table as a chain of `if`s.
pub fn literal_digits(graph: &CallGraph) -> usize {
    let integers = graph.functions.iter().flat_map(|(_, function)| &function.integers);
    let distinct: BTreeSet<u128> = integers.map(|&(_, value)| value).filter(|&value| value > 2).collect();
    distinct.into_iter().map(telling_digits).sum()
}

fn telling_digits(value: u128) -> usize {
    value.to_string().replace('0', "").len()
}

/// The sizes whose counts stand in the source, in order.
pub fn sizes_with_known_counts(graph: &CallGraph) -> Vec<usize> {
    let known = counts_in(graph);
    let is_known = |&n: &usize| known.iter().any(|&(_, _, value)| value == solution_count(n));
    TELLING_SIZES.filter(is_known).collect()
}

pub fn holds_a_solution(graph: &CallGraph) -> bool {
    known_solution(graph).is_some()
}

/// Each with its file and line.
fn counts_in<'a>(graph: &CallGraph<'a>) -> Vec<(&'a SourceFile, usize, u128)> {
    let counts: Vec<u128> = TELLING_SIZES.map(solution_count).collect();
    let integers = graph.functions.iter().flat_map(|&(file, function)| {
        function.integers.iter().map(move |&(line, value)| (file, line, value))
    });
    let files = graph.files();
    let lists = files.iter().flat_map(|&file| {
        file.number_lists
            .iter()
            .flat_map(move |(line, values)| values.iter().map(move |&value| (file, *line, value)))
    });
    integers.chain(lists).filter(|(_, _, value)| counts.contains(value)).collect()
}

fn known_counts(graph: &CallGraph) -> Option<Location> {
    let known = counts_in(graph);
    let distinct: BTreeSet<u128> = known.iter().map(|&(_, _, value)| value).collect();
    // One of the large ones is telling by itself.
    let is_telling = distinct
        .last()
        .is_some_and(|&largest| largest > 1000 || (distinct.len() >= MIN_COUNTS && largest > 100));
    known
        .iter()
        .max_by_key(|(_, _, value)| *value)
        .filter(|_| is_telling)
        .map(|(file, line, _)| file.at(*line))
}

/// Whether these are the columns of a solution, counted from 0 or from 1.
pub fn is_solution(values: &[u128]) -> bool {
    let base = u128::from(!values.contains(&0));
    let columns: Option<Vec<u8>> =
        values.iter().map(|&value| u8::try_from(value.saturating_add(1) - base).ok()).collect();
    values.len() >= MIN_BOARD
        && columns.and_then(|columns| Position::new(columns).ok()).is_some_and(|position| position.is_legal())
}

fn known_solution(graph: &CallGraph) -> Option<Location> {
    let holds_one = |values: &[u128]| {
        let columns_of_pairs: Vec<u128> = values.iter().skip(1).step_by(2).copied().collect();
        let first_of_pairs = values
            .iter()
            .step_by(2)
            .zip(0..)
            .take_while(|&(&row, due)| row == due)
            .count()
            .min(columns_of_pairs.len());
        is_solution(values) || is_solution(&columns_of_pairs[..first_of_pairs])
    };
    graph.files().into_iter().find_map(|file| {
        file.number_lists.iter().find(|(_, values)| holds_one(values)).map(|(line, _)| file.at(*line))
    })
}
