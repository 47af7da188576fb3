//! Every word that the reader knows, in lower case.
//!
//! [`meaning`] sorts the words that say what a number is. The lists after it hold the words that single rules look for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// "solutions": what is being counted.
    Answers,
    /// "solution": the same, or the start of "solution 3".
    Answer,
    /// "total": a count of answers, unless another noun says otherwise.
    Tally,
    /// "seconds", "nodes": something else is being measured.
    Measure,
    /// "thread 3": the line tells of one part of the work.
    Part,
    /// "homework 2", "max 20": the number that follows is no result.
    Label,
    /// "queens", "n": the size of the board.
    Size,
    /// "expected": what the answer should be, not what the program found.
    Expected,
    Distinct,
    Unique,
    Prompt,
    Negation,
    Other,
}

pub(super) fn meaning(word: &str) -> Meaning {
    match word {
        "solutions"
        | "ways"
        | "layouts"
        | "configurations"
        | "arrangements"
        | "answers"
        | "results"
        | "boards"
        | "placements"
        | "possibilities"
        | "combinations"
        | "sols"
        | "solns"
        | "lösungen"
        | "loesungen"
        | "möglichkeiten"
        | "soluciones"
        | "soluzioni"
        | "soluções"
        | "solucoes"
        | "lösningar"
        | "løsninger"
        | "ratkaisua"
        | "soluții"
        | "solutii"
        | "çözümler"
        | "λύσεις"
        | "rozwiązania"
        | "maneras"
        | "formas"
        | "maneiras"
        | "façons"
        | "способов"
        | "通り"
        | "oplossingen"
        | "rozwiązań"
        | "решений"
        | "решения"
        | "расстановок"
        | "解"
        | "해의" => Meaning::Answers,
        "solution" | "way" | "layout" | "configuration" | "arrangement" | "placement" | "sol" | "soln"
        | "lösung" | "loesung" | "solución" | "solucion" | "soluzione" | "solução" | "oplossing"
        | "lösning" | "løsning" | "rozwiązanie" | "řešení" | "megoldás" | "çözüm" | "solusi" | "nghiệm"
        | "λύση" | "решение" => Meaning::Answer,
        "total" | "count" | "counter" | "counted" | "found" | "got" | "answer" | "ans" | "result"
        | "actual" | "computed" | "anzahl" | "gesamt" | "totale" | "insgesamt" | "totaal" | "toplam"
        | "jumlah" | "всего" | "итого" => Meaning::Tally,
        "time" | "called" | "squares" | "cells" | "elapsed" | "took" | "runtime" | "duration" | "s"
        | "sec" | "secs" | "second" | "seconds" | "ms" | "msec" | "millis" | "millisecond"
        | "milliseconds" | "us" | "µs" | "μs" | "microseconds" | "ns" | "nanoseconds" | "minutes"
        | "ticks" | "clocks" | "cycles" | "zeit" | "sekunden" | "tiempo" | "tempo" | "temps" | "segundos"
        | "secondes" | "secondi" | "threads" | "workers" | "tasks" | "cores" | "cpus" | "processes"
        | "processors" | "procs" | "nodes" | "calls" | "steps" | "iterations" | "attempts" | "tries"
        | "backtracks" | "checks" | "comparisons" | "moves" | "states" | "permutations" | "tried"
        | "tested" | "checked" | "visited" | "explored" | "examined" | "depth" | "speedup" | "profit"
        | "score" | "cost" | "fitness" | "memory" | "bytes" | "kb" | "mb" | "tests" | "errors"
        | "conflicts" | "rows" | "columns" | "seed" | "pid" | "code" | "cutoff" | "aufrufe" | "schritte"
        | "laufzeit" | "pasos" | "passos" | "nodos" | "iteraciones" | "iterações" | "intentos"
        | "tentativas" | "llamadas" | "chamadas" | "appels" | "время" | "мс" | "시간" | "versuche"
        | "knoten" | "iterationen" | "essais" | "étapes" | "noeuds" | "itérations" | "tentativi"
        | "passi" | "iterazioni" | "langkah" | "iterasi" | "waktu" | "deneme" | "adım" | "süre"
        | "итераций" | "шагов" | "попыток" | "вызовов" | "노드" | "횟수" => {
            Meaning::Measure
        }
        "iteration" | "thread" | "worker" | "task" | "process" | "core" | "rank" | "column" | "col"
        | "row" => Meaning::Part,
        "homework" | "hw" | "lab" | "assignment" | "project" | "part" | "problem" | "question"
        | "exercise" | "example" | "cs" | "csci" | "cpsc" | "version" | "test" | "case" | "step" | "run"
        | "id" | "line" | "max" | "maximum" | "min" | "minimum" | "than" | "least" | "most" | "default"
        | "fall" | "spring" | "copyright" | "section" | "group" | "team" | "semester" | "week" | "roll"
        | "queen" => Meaning::Label,
        "n" | "size" | "queens" | "nqueens" | "board" | "chessboard" | "dimension" | "damen" | "reinas"
        | "reines" | "regine" | "rainhas" | "ферзей" => Meaning::Size,
        "expected" | "expect" | "expecting" | "should" | "known" | "reference" | "oeis" => Meaning::Expected,
        "distinct" => Meaning::Distinct,
        "unique" | "fundamental" | "canonical" | "inequivalent" | "isomorphic" | "eindeutige" => {
            Meaning::Unique
        }
        "you" | "enter" | "input" | "pick" | "choose" | "select" | "type" | "give" | "please" | "how"
        | "what" | "which" | "insert" | "provide" | "ingrese" | "introduce" | "digite" | "entrez"
        | "inserisci" | "bitte" => Meaning::Prompt,
        "no" | "not" | "none" | "zero" | "cannot" | "doesn" | "keine" | "aucune" | "nessuna" | "nenhuma"
        | "ninguna" | "keinen" | "geen" | "brak" | "inga" | "ingen" | "tidak" | "não" | "pas" | "sin"
        | "sem" | "không" | "нет" => Meaning::Negation,
        _ if word.is_ascii() => Meaning::Other,
        _ if word.starts_with("皇后") => Meaning::Size,
        _ if word.contains("所有摆放") && !word.contains('时') => Meaning::Answers,
        _ if ["秒", "耗时", "用时", "时间", "時間", "线程", "초", "次数", "节点", "结点"]
            .iter()
            .any(|unit| word.contains(unit)) =>
        {
            Meaning::Measure
        }
        _ if word.contains(['解', '种', '種']) => Meaning::Answers,
        _ => Meaning::Other,
    }
}

type Words = &'static [&'static str];

// Words beside a number.
pub(super) const TIMES: Words = &["x", "by"];
pub(super) const RANGE: Words = &["to", "through", "bis"];
pub(super) const TIME_UNITS: Words = &["s", "sec", "second", "ms", "millisecond"];
pub(super) const BETWEEN: Words = &["between"];
pub(super) const CONJUNCTIONS: Words = &["or", "and"];
pub(super) const AND: Words = &["and", "&", "y", "e", "et", "und", "en", "och", "og", "i", "ve", "dan", "и"];
pub(super) const ALTERNATIVES: Words = &["or", "maybe"];
pub(super) const QUIT: Words = &["quit", "exit", "stop", "end", "continue"];
pub(super) const MONTHS: Words = &[
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
pub(super) const EFFORT: Words = &["after", "using", "in"];
pub(super) const OUT: Words = &["out"];
pub(super) const OF: Words = &["of"];
pub(super) const LINKS: Words = &["is", "of"];
pub(super) const NUMBER_SIGNS: Words = &["no", "nr", "number"];
pub(super) const ORDINAL_SUFFIXES: Words = &["st", "nd", "rd", "th"];
pub(super) const ORDINAL_PREFIX: char = '第';
pub(super) const SIZE_NAMES: Words = &["n", "size", "sizes", "dimension"];
pub(super) const FOR: Words = &["for", "für", "para", "pour"];
pub(super) const ENDS_A_UNIT: Words =
    &["in", "for", "with", "on", "and", "using", "after", "took", "time", "elapsed"];

// Words that qualify a count: "in total", "so far", "up to symmetry", "the correct answer".
pub(super) const TOTAL: Words =
    &["total", "totale", "totaal", "gesamt", "insgesamt", "toplam", "jumlah", "всего", "итого"];
/// A count on a line with one of these may cover only part of the search.
pub(super) const PARTIAL: Words = &[
    "far",
    "partial",
    "local",
    "half",
    "middle",
    "subtotal",
    "hälfte",
    "bisher",
    "mitad",
    "parcial",
    "parciales",
    "moitié",
    "metà",
    "metade",
];
/// A count in a clause with one of these may be the number of solutions that are shown, or of those left out.
pub(super) const SHOWN: Words = &[
    "show",
    "shows",
    "showing",
    "shown",
    "display",
    "displaying",
    "displayed",
    "printing",
    "printed",
    "listing",
    "listed",
    "here",
    "random",
    "example",
    "examples",
    "sample",
    "samples",
    "more",
    "remaining",
    "omitted",
    "hidden",
    "skipped",
    "limit",
    "limited",
    "zeige",
    "angezeigt",
    "weitere",
    "beispiele",
    "mostrando",
    "muestran",
    "ejemplos",
    "más",
    "exemplos",
    "affichage",
    "affichées",
    "exemples",
    "autres",
    "esempi",
    "altre",
    "показано",
    "показаны",
];
/// A number after one of these is the size of a sample: "the first 5".
pub(super) const FIRST: Words = &[
    "first",
    "top",
    "last",
    "erste",
    "ersten",
    "primeras",
    "primeros",
    "primeiras",
    "premières",
    "premiers",
    "prime",
    "eerste",
    "pierwsze",
    "pierwszych",
    "första",
    "ilk",
    "первые",
    "первых",
    "最初の",
];
pub(super) const FIRST_PREFIX: char = '前';
/// Before "to", these set a limit: "up to 5".
pub(super) const LIMITING: Words = &["up", "limited", "truncated"];
/// These name solutions, but just as often the steps of the search: "2056 placements".
pub(super) const LOOSE_NOUNS: Words =
    &["placements", "boards", "configurations", "combinations", "possibilities", "arrangements"];
/// These name the steps of the search, unless one of [`VALID`] stands before them.
pub(super) const CANDIDATES: Words = &["permutations", "states", "positions"];
pub(super) const VALID: Words = &["valid", "legal", "goal", "safe", "successful", "correct"];
/// After one of these, "solutions" is what a measure is about: "time to find all solutions".
pub(super) const PURPOSE: Words = &[
    "to",
    "for",
    "per",
    "in",
    "until",
    "before",
    "while",
    "finding",
    "counting",
    "computing",
    "generating",
    "all",
    "für",
    "para",
    "pour",
];
pub(super) const COUNT: Words = &["count", "counter"];
/// Before one of [`COUNT`], these do not say what is counted.
const ARTICLES: Words =
    &["the", "a", "my", "our", "final", "full", "overall", "correct", "parallel", "sequential", "serial"];
/// "Well known" says nothing of what is expected.
pub(super) const WELL: Words = &["well"];
pub(super) const UP_TO: Words = &["up", "modulo"];
pub(super) const SYMMETRY: Words = &["symmetry"];
pub(super) const CORRECT: Words = &["correct", "right", "true"];
pub(super) const RESULT: Words = &["answer", "count", "value", "result", "number", "total"];

// Words that say whether there is a solution.
pub(super) const FOUND: Words = &["found", "exists", "encontrada", "gefunden", "trovata", "trouvée"];
pub(super) const SUCCESS: Words = &["success", "congratulations"];
pub(super) const IMPOSSIBLE: Words = &["impossible", "unsolvable", "无解", "没有解", "無解", "解なし"];
pub(super) const POSSIBLE: Words = &["exist", "exists", "possible", "solvable", "solved"];
pub(super) const AVAILABLE: Words = &["found", "available"];
/// With one of these, a denial is not about this run: "no more solutions", "no solution if n is 2".
pub(super) const CONDITIONS: Words = &["more", "other", "further", "if", "when", "note", "least", "than"];

/// A board with one of these in its caption shows the search at work, and may not be offered as a solution.
pub(super) const WORKING: Words = &[
    "debug",
    "dbg",
    "trace",
    "try",
    "trying",
    "attempt",
    "testing",
    "checking",
    "candidate",
    "candidates",
    "initial",
    "init",
    "start",
    "starting",
    "current",
    "partial",
    "step",
    "before",
    "backtrack",
    "backtracking",
    "rejected",
    "invalid",
    "illegal",
    "conflict",
    "indices",
    "indexes",
    "range",
    "available",
    "free",
    "domain",
    "prüfe",
    "versuche",
    "probando",
    "inicial",
    "essai",
    "initiale",
    "iniziale",
    "índices",
];
/// With [`WORKING`], these label a list of flags that is no row of a grid.
const FLAG_LISTS: Words = &["cols", "columns", "rows", "used", "occupied", "diag", "flags"];

// Words that fill the squares of a grid.
pub(super) const QUEEN_CELLS: Words = &["true"];
pub(super) const EMPTY_CELLS: Words = &["false", "null", "none"];

/// A table's header has none of these.
const SENTENCE_WORDS: Words = &["the", "for", "to", "is", "are", "a", "all", "with"];

/// Whether the word names the pieces, so that a number before it is the size: "8 queens".
pub(super) fn is_queens(word: &str) -> bool {
    word == "queen" || (meaning(word) == Meaning::Size && !["n", "size", "board"].contains(&word))
}

pub(super) fn names_candidates(word: &str) -> bool {
    LOOSE_NOUNS.contains(&word) || CANDIDATES.contains(&word)
}

/// Whether the word can describe the noun before it: "boards tested", "solutions expected".
pub(super) fn is_participle(word: &str) -> bool {
    word.ends_with("ed") && word != "elapsed"
}

/// Whether the word may name what a total is of: "total operations", "total queens placed".
pub(super) fn is_plural_or_placed(word: &str) -> bool {
    (word.len() > 3 && word.ends_with('s')) || word == "placed"
}

/// What is counted where "count" follows the word: a measure in "node count", and perhaps answers in "hit count".
pub(super) fn meaning_before_count(word: &str, own: Meaning) -> Option<Meaning> {
    match own {
        Meaning::Other | Meaning::Part | Meaning::Label
            if meaning(&format!("{word}s")) == Meaning::Measure =>
        {
            Some(Meaning::Measure)
        }
        Meaning::Other if !ARTICLES.contains(&word) => Some(Meaning::Answers),
        _ => None,
    }
}

fn meanings(text: &str) -> impl Iterator<Item = Meaning> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(|word| meaning(&word.to_lowercase()))
}

pub(super) fn mentions_answers(text: &str) -> bool {
    meanings(text).any(|meaning| matches!(meaning, Meaning::Answers | Meaning::Tally))
}

/// Whether the text labels a list that the search keeps for itself: "DEBUG", "cols =".
pub(super) fn labels_working_list(text: &str) -> bool {
    let text = text.to_lowercase();
    text.split(|c: char| !c.is_alphabetic()).any(|word| WORKING.contains(&word) || FLAG_LISTS.contains(&word))
}

/// Whether the text has a word that makes the number beside it a count, a measure or a size.
pub(super) fn names_a_quantity(text: &str) -> bool {
    use Meaning::{Answer, Answers, Measure, Size, Tally};
    meanings(text).any(|meaning| matches!(meaning, Answers | Answer | Tally | Measure | Size))
}

/// The text after its last prompt, or all of it where it has none.
pub(super) fn without_prompt(text: &str) -> &str {
    let is_prompt = |clause: &str| meanings(clause).take(3).any(|meaning| meaning == Meaning::Prompt);
    let (mut start, mut end) = (0, 0);
    for clause in text.split_inclusive([':', '?']) {
        end += clause.len();
        if end < text.len() && is_prompt(clause) {
            start = end;
        }
    }
    &text[start..]
}

pub(super) fn is_sentence(text: &str) -> bool {
    text.split_whitespace().any(|word| SENTENCE_WORDS.contains(&word.to_lowercase().as_str()))
}

/// Whether the text is a heading such as "N", "Board size" or "Threads".
pub(super) fn names_a_setting(text: &str) -> bool {
    let is_setting = |meaning| matches!(meaning, Meaning::Size | Meaning::Measure);
    meanings(text).count() <= 3 && meanings(text).any(is_setting)
}

/// Whether the number before this text belongs to it, as in "5-Queens", "5x5" or "2 solutions".
pub(super) fn starts_with_unit(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '-']);
    let word = &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())];
    let is_heading =
        text[word.len()..].trim_start().starts_with([':', '=']) || text[word.len()..].starts_with(" for");
    match word.to_lowercase().as_str() {
        "x" | "queens" => true,
        "solutions" => !is_heading,
        _ => false,
    }
}
