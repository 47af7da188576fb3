//! `symmetry`: that the search uses the board's mirror symmetry.

use serde::Deserialize;

use super::Context;
use super::kind::{Kind, Row};
use super::shared::source::{self, absent};
use crate::finding::Finding;
use crate::harness::Stop;
use crate::source::{CallGraph, Function};
use crate::subject::Basis;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Symmetry {}

impl Kind for Symmetry {
    fn basis(&self) -> Basis {
        Basis::Search
    }

    fn run(&self, context: &Context, _: Row) -> Result<Finding, Stop> {
        source::judge_functions(context, judge)
    }
}

/// Mirror symmetry shows as half of the first row searched, and a result doubled.
pub(super) fn judge(graph: &CallGraph) -> Finding {
    let functions = || graph.functions.iter();
    let is_size = |operand: &str| {
        let mut names = operand.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
        names.any(|name| {
            name == "n" || ["size", "dim", "len", "queens", "width"].iter().any(|part| name.contains(part))
        })
    };
    let halvings: Vec<_> = functions()
        .flat_map(|&(file, function)| {
            function.halvings.iter().map(move |(line, operand)| (file.at(*line), operand))
        })
        .collect();
    let doublings: Vec<_> = functions()
        .flat_map(|&(file, function)| {
            function.doublings.iter().map(move |(line, operand)| (file.at(*line), operand))
        })
        .collect();
    // `2 * n` only sizes the arrays of diagonals.
    let doubled = doublings.iter().find(|(_, operand)| {
        operand.contains('(') && operand.starts_with(char::is_alphabetic) || !is_size(operand)
    });
    if let (Some((place, _)), Some(_)) = (halvings.iter().find(|(_, operand)| is_size(operand)), doubled) {
        return Finding::pass("Half of the board is searched, and the result doubled.").at(place.clone());
    }
    let speaks_of_it = |function: &Function| {
        let names = function.mentions.iter().map(|name| name.to_lowercase());
        names
            .into_iter()
            .any(|name| ["mirror", "symm", "reflect", "rotat", "half"].iter().any(|word| name.contains(word)))
    };
    let named = functions()
        .find(|(_, function)| speaks_of_it(function))
        .map(|(file, function)| file.at(function.line.max(1)));
    match halvings.first().or(doubled).map(|(place, _)| place.clone()).or(named) {
        Some(place) => Finding::review(
            "The program may use symmetry, but not in the usual way of halving the first row and doubling.",
        )
        .at(place),
        None => absent(
            &source::that_may_hide_code(&graph.files()),
            "Nothing halves the first row or doubles a count, so mirror symmetry is not used.".to_owned(),
        ),
    }
}
