//! Whole inputs that the grader makes up, for a program that needs more than n.

use std::sync::LazyLock;

use arrayvec::ArrayString;
use regex::{Captures, Regex};

use crate::judge::Task;
use crate::source::{SourceFile, THREAD_WORDS, names_a_size};

/// How many of a submission's own example commands, and of the words that it compares an argument with, are tried.
const MAX_EXAMPLES: usize = 4;
const MAX_WORDS: usize = 6;
const USUAL_SIZES: std::ops::RangeInclusive<usize> = 4..=30;
/// For an argument that is neither the size nor the thread count. The last lifts a limit on the number of solutions.
const OTHER_ARGUMENTS: [&str; 5] = ["2", "1", "0", "{n}", "1000000000"];

/// Replies to further prompts, before or after n: a number of solutions, a depth, a yes, a key to go on, the first
/// choices of a menu within a menu, a menu with one entry for the size and the next for the search, no blocked squares
/// and no further case.
const TYPED_WITH_N: [&str; 14] = [
    "{n}\n1\n",
    "{n}\ny\n",
    "{n}\n2\n",
    "{n}\n{n}\n",
    "{n}\n{threads}\n2\n",
    "{n}\n1\n1\n",
    "{n}\nn\nn\n",
    "1\n{n}\n",
    "2\n{n}\n",
    "y\n{n}\n",
    "\n{n}\n",
    "1\n1\n{n}\n",
    "1\n{n}\n2\n1\n",
    "{n} 0\n0 0\n",
];
/// The same where n is a constant.
const TYPED_WITHOUT_N: [&str; 5] = ["\n", "1\n", "2\n", "y\n", "a\n"];
/// The square of a first queen, counted from 0 and from 1, on two lines and on one; then her column alone.
const FIRST_QUEENS: [&str; 6] = [
    "{n}\n{row}\n{column}\n",
    "{n}\n{row+1}\n{column+1}\n",
    "{n}\n{row} {column}\n",
    "{n}\n{row+1} {column+1}\n",
    "{n}\n{column}\n",
    "{n}\n{column+1}\n",
];

/// The word or line with its placeholders filled in. `{row}` is the first, and `{column}` one in which a solution has
/// its queen there.
pub(super) fn fill(template: &str, n: usize, threads: usize) -> String {
    let template = template.replace("{threads}", &threads.to_string());
    // Only 4 and 6 have solutions but none with a queen in a corner.
    with_square(&template, n, 0, usize::from(matches!(n, 4 | 6)))
}

fn with_square(template: &str, n: usize, row: usize, column: usize) -> String {
    let values =
        [("{n}", n), ("{row}", row), ("{row+1}", row + 1), ("{column}", column), ("{column+1}", column + 1)];
    values.iter().fold(template.to_owned(), |text, (name, value)| text.replace(name, &value.to_string()))
}

/// Arguments and standard input, with the placeholders of [`fill`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Script {
    pub arguments: ArrayString<96>,
    pub typed: &'static str,
    /// What it types for `{word}`.
    word: ArrayString<24>,
}

impl Script {
    pub fn typing(typed: &'static str) -> Self {
        Self { arguments: ArrayString::new(), typed, word: ArrayString::new() }
    }

    fn new(arguments: &str, typed: &'static str) -> Option<Self> {
        Some(Self { arguments: ArrayString::from(arguments).ok()?, ..Self::typing(typed) })
    }

    pub fn stdin(self) -> String {
        self.typed.replace("{word}", &self.word)
    }

    /// Whether it types nothing but Enter and n, as for a size and then a number of queens.
    pub fn chooses_nothing(self) -> bool {
        self.arguments.is_empty() && self.typed.lines().all(|line| matches!(line, "" | "{n}"))
    }

    /// Whether its only guess is a first queen, whose square is on the board whatever n is.
    pub fn gives_a_first_queen(self) -> bool {
        self.typed.contains("{column")
    }

    /// What it types for a first queen on this square, counted from 0; where it gives her row too.
    pub fn with_first_queen(self, n: usize, row: usize, column: usize) -> Option<String> {
        self.typed.contains("{row").then(|| with_square(self.typed, n, row, column))
    }

    /// The usual replies, and then each word that the source may take for a mode, before n and after it.
    pub fn for_prompts(files: &[&SourceFile], task: Task) -> impl Iterator<Item = Self> {
        let words = files.iter().flat_map(|file| file.mode_words()).take(MAX_WORDS);
        let worded = words.filter_map(|word| ArrayString::from(&word).ok()).flat_map(|word| {
            ["{word}\n{n}\n", "{n}\n{word}\n"].map(|typed| Self { word, ..Self::typing(typed) })
        });
        TYPED_WITH_N.into_iter().chain(first_queens(task)).map(Self::typing).chain(worded)
    }

    pub fn for_prompts_without_n(task: Task) -> impl Iterator<Item = Self> {
        let first_queens = first_queens(task).filter_map(|typed| typed.strip_prefix("{n}\n"));
        TYPED_WITHOUT_N.into_iter().chain(first_queens).map(Self::typing)
    }

    pub fn for_threads_alone() -> Self {
        Self::typing("{threads}\n")
    }

    /// Each word that may name a mode, as the only argument.
    pub fn for_modes(files: &[&SourceFile]) -> Vec<Self> {
        words_for_arguments(files).filter_map(|word| Self::new(&word, "")).collect()
    }

    /// The command lines that the source, and the `notes` beside it, suggest.
    pub fn for_arguments(files: &[&SourceFile], notes: &[String]) -> Vec<Self> {
        let texts = notes.iter().chain(files.iter().map(|file| &file.text));
        let mut commands: Vec<String> = texts.flat_map(|text| examples(text)).take(MAX_EXAMPLES).collect();
        commands.extend(files.iter().flat_map(|file| [by_options(file), by_position(file)].concat()));
        let mut scripts = Vec::from_iter(commands.iter().filter_map(|command| Self::new(command, "")));
        for word in words_for_arguments(files) {
            let ways = [(format!("{word} {{n}}"), ""), (format!("{{n}} {word}"), ""), (word, "{n}\n")];
            scripts.extend(ways.into_iter().filter_map(|(arguments, typed)| Self::new(&arguments, typed)));
        }
        // A program with a serial mode has it for comparison.
        scripts.sort_by_key(|script| ["seq", "serial"].iter().any(|word| script.arguments.contains(word)));
        scripts
    }

    /// "the arguments `-N n`", or "the input `n, y`".
    pub fn describe(self) -> String {
        let shown = |text: &str| {
            let text = text.replace("{column}", "column from 0").replace("{column+1}", "column from 1");
            text.replace("{row}", "0").replace("{row+1}", "1").replace(['{', '}'], "")
        };
        let stdin = self.stdin();
        let lines: Vec<&str> =
            stdin.lines().map(|line| if line.is_empty() { "Enter" } else { line }).collect();
        let arguments =
            (!self.arguments.is_empty()).then(|| format!("the arguments `{}`", shown(&self.arguments)));
        let typed = (!lines.is_empty()).then(|| format!("the input `{}`", shown(&lines.join(", "))));
        Vec::from_iter(arguments.into_iter().chain(typed)).join(" and ")
    }
}

fn words_for_arguments(files: &[&SourceFile]) -> impl Iterator<Item = String> {
    files.iter().filter(|file| file.reads_arguments()).flat_map(|file| file.mode_words()).take(MAX_WORDS)
}

/// No count comes of a search that starts from a given queen.
fn first_queens(task: Task) -> impl Iterator<Item = &'static str> {
    FIRST_QUEENS.into_iter().filter(move |_| matches!(task, Task::List(_)))
}

/// The arguments of commands such as `./queens -mode all -N 13`, with each likely size in turn as n.
fn examples(text: &str) -> Vec<String> {
    static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m-u)(?:\./[\w./-]+|^[ $>`]*\w*(?i:queen)\w*|\bjava [\w.]+|\w\.(?:py|js|jar|exe))((?: +[\w=-]+){1,8})")
            .expect("a valid pattern")
    });
    // A usage line has `[all, find]` for a choice of words, and `<size>` for a number.
    static PLACEHOLDER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u) \[(\w+) ?[,|][\w ,|]*\]| <[\w -]+>").expect("a valid pattern"));
    let text = PLACEHOLDER
        .replace_all(text, |found: &Captures| format!(" {}", found.get(1).map_or("4", |it| it.as_str())));
    let mut commands = Vec::new();
    for found in COMMAND.captures_iter(&text) {
        let words: Vec<&str> = found.get(1).map_or("", |it| it.as_str()).split_whitespace().collect();
        for (place, word) in words.iter().enumerate() {
            let option = word.trim_end_matches(|c: char| c.is_ascii_digit());
            if word[option.len()..].parse().is_ok_and(|size| USUAL_SIZES.contains(&size)) {
                let (sized, mut words) = (format!("{option}{{n}}"), words.clone());
                words[place] = &sized;
                commands.push(words.join(" "));
            }
        }
    }
    commands.retain(|command| command != "{n}");
    commands.dedup();
    commands
}

/// Such as `-n {n} -t {threads}`.
fn by_options(file: &SourceFile) -> Vec<String> {
    let with = |size| file.thread_options().map(move |threads| format!("{size} {{n}} {threads} {{threads}}"));
    file.size_options().flat_map(with).collect()
}

/// As many arguments as the file reads, with n in each place that is not named for threads. The likeliest come first.
fn by_position(file: &SourceFile) -> Vec<String> {
    let uses = file.argument_uses();
    let is_for_threads = |place: usize| THREAD_WORDS.iter().any(|word| uses[place].contains(word));
    let mut places: Vec<usize> =
        (0..uses.len()).filter(|&place| uses.len() > 1 && !is_for_threads(place)).collect();
    places.sort_by_key(|&place| !uses[place].split(|c: char| !c.is_alphabetic()).any(names_a_size));
    let command = |size: usize, other: &str| {
        let word = |place| {
            if place == size {
                "{n}"
            } else if is_for_threads(place) {
                "{threads}"
            } else {
                other
            }
        };
        Vec::from_iter((0..uses.len()).map(word)).join(" ")
    };
    let mut commands =
        Vec::from_iter(places.into_iter().flat_map(|size| OTHER_ARGUMENTS.map(|other| command(size, other))));
    commands.dedup();
    commands
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_likely_size_in_an_example_may_be_n() {
        assert_eq!(examples("$ ./queens -mode all -N 13\n"), ["-mode all -N {n}"]);
        assert_eq!(examples("`python3 q.py 8 4`, or ./q --size=8"), ["{n} 4", "8 {n}", "--size={n}"]);
        assert_eq!(examples("./queens -mode [all, one] -N <size>"), ["-mode all -N {n}"]);
        assert_eq!(examples("Run it:\nn_queens -N <size>"), ["-N {n}"]);
        assert_eq!(examples("./queens 8\n./queens -v 100"), [""; 0]);
    }
}
