//! Programs that show a menu before they ask for n.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::finding::{Cause, Caveat};
use crate::judge::Observation;

/// A numbered or lettered menu at the start of an output, as the lines to type.
pub struct Menu {
    pub choices: Vec<&'static str>,
    pub exit: Option<&'static str>,
}

impl Menu {
    pub fn of(seen: &Observation) -> Option<Self> {
        const KEYS: [&str; 15] = [
            "0\n", "1\n", "2\n", "3\n", "4\n", "5\n", "6\n", "a\n", "b\n", "c\n", "d\n", "A\n", "B\n", "C\n",
            "D\n",
        ];
        static OPTION: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)(?:^|[\s(\[])(?:([0-6])(?:[ \t]*[.):\]-]{1,2}[ \t]*| for | to )|([a-d])[.)\]] +)(?:n[ -])?([a-z]{3,})")
                .expect("a valid pattern")
        });
        let printed = String::from_utf8_lossy(&seen.outcome.stdout.head(2048)).into_owned();
        let head = printed.to_lowercase();
        let options: BTreeMap<&str, String> = OPTION
            .captures_iter(&printed)
            .map(|found| found.extract().1)
            .filter_map(|[key, word]| {
                Some((*KEYS.iter().find(|line| line.starts_with(key))?, word.to_lowercase()))
            })
            .collect();
        let is_exit =
            |word: &str| ["quit", "exit", "end", "stop", "salir", "sair", "fin", "beenden"].contains(&word);
        let (exits, choices): (Vec<&str>, Vec<&str>) =
            options.keys().partition(|key| is_exit(&options[*key]));
        // "Part 1: true" and "Solution 2: …" are numbered too, but ask nothing.
        let asks = [
            "choice",
            "choose",
            "select",
            "option",
            "menu",
            "enter",
            "press",
            "type",
            "opci",
            "opç",
            "wahl",
            "would you",
        ]
        .iter()
        .any(|word| head.contains(word));
        let differ = options.values().collect::<BTreeSet<_>>().len() > 1;
        let has_first = ["1\n", "a\n", "A\n"].iter().any(|key| options.contains_key(key));
        (options.len() > 1 && has_first && differ && (asks || !exits.is_empty()))
            .then(|| Self { choices, exit: exits.first().copied() })
    }

    /// A failure to find an answer behind a menu may be the grader's.
    pub fn caveat(seen: &Observation) -> Option<Caveat> {
        Self::of(seen).map(|_| {
            Caveat::new(Cause::NeedsInput, "The program shows a menu that the grader could not work.")
        })
    }
}
