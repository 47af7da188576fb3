//! Programs that show a menu before they ask for n.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::finding::{Cause, Caveat};
use crate::judge::Observation;

/// A numbered menu at the start of an output, as the lines to type.
pub struct Menu {
    pub choices: Vec<&'static str>,
    pub exit: Option<&'static str>,
}

impl Menu {
    pub fn of(seen: &Observation) -> Option<Self> {
        const KEYS: [&str; 7] = ["0\n", "1\n", "2\n", "3\n", "4\n", "5\n", "6\n"];
        static OPTION: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?:^|[\s(\[])([0-6])(?:[ \t]*[.):\]-]{1,2}[ \t]*| for | to )(?:n[ -])?([a-z]{3,})")
                .expect("a valid pattern")
        });
        let head = String::from_utf8_lossy(&seen.outcome.stdout.head(2048)).to_lowercase();
        let options: BTreeMap<&str, &str> = OPTION
            .captures_iter(&head)
            .map(|found| found.extract().1)
            .filter_map(|[key, word]| Some((*KEYS.iter().find(|line| line.starts_with(key))?, word)))
            .collect();
        let is_exit =
            |word: &str| ["quit", "exit", "end", "stop", "salir", "sair", "fin", "beenden"].contains(&word);
        let (exits, choices): (Vec<&str>, Vec<&str>) = options.keys().partition(|key| is_exit(options[*key]));
        // "Part 1: true" and "Solution 2: …" are numbered too, but ask nothing.
        let asks =
            ["choice", "choose", "select", "option", "menu", "enter", "press", "type", "opci", "opç", "wahl"]
                .iter()
                .any(|word| head.contains(word));
        let differ = options.values().collect::<BTreeSet<_>>().len() > 1;
        (options.len() > 1 && options.contains_key(KEYS[1]) && differ && (asks || !exits.is_empty()))
            .then(|| Self { choices, exit: exits.first().copied() })
    }

    /// A failure to find an answer behind a menu may be the grader's.
    pub fn caveat(seen: &Observation) -> Option<Caveat> {
        Self::of(seen).map(|_| {
            Caveat::new(Cause::NeedsInput, "The program shows a menu that the grader could not work.")
        })
    }
}
