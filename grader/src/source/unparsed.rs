//! What the bare text of a file still shows, where its syntax errors defeat the parser.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::SourceFile;

/// These stand before brackets and a brace, as a function's name does.
const KEYWORDS: [&str; 5] = ["if", "for", "while", "switch", "catch"];
static SCALING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[/*]=?\s*2\b|\b2\s*\*|(<<|>>)\s*1\b").expect("a valid pattern"));

impl SourceFile {
    /// Whether a part that could not be parsed may be a function, a call of one, or arithmetic with 2.
    pub fn may_hide_code(&self) -> bool {
        static HEAD: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\b(?:def|fn|function)\s+(\w+)\s*\([^)]*\)|\b(\w+)\s*\([^(){}]*\)[^(){};]*\{|=>|\]\s*\(|lambda")
                .expect("a valid pattern")
        });
        let is_known = |head: Captures| {
            head.get(1).or(head.get(2)).map(|name| name.as_str()).is_some_and(|name| {
                KEYWORDS.contains(&name) || self.functions.iter().any(|it| it.name == name)
            })
        };
        let may_matter = |part: &Range<usize>| {
            let words = self.text[part.clone()].split(|c: char| !c.is_alphanumeric() && c != '_');
            SCALING.is_match(&self.text[part.clone()])
                || words
                    .filter(|word| !word.is_empty())
                    .any(|word| self.functions.iter().any(|it| it.name == word))
        };
        self.is_incomplete
            && (self.text.is_empty()
                || self.unparsed.iter().any(may_matter)
                || !HEAD.captures_iter(&self.text).all(is_known))
    }

    /// Whether anything in it may halve or double.
    pub fn may_scale_by_two(&self) -> bool {
        self.text.is_empty() || SCALING.is_match(&self.text)
    }

    /// In a file that does not parse, the name and line of a function that calls itself after the head of a loop.
    pub fn unparsed_recursion(&self) -> Option<(String, usize)> {
        static REMARK: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?s:/\*.*?\*/|""".*?"""|'''.*?''')|"(?:\\.|[^"\n])*"|(//|#).*"#)
                .expect("a valid pattern")
        });
        static HEAD: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\b(?:def|fn|function)\s+(\w+)|\b(\w+)\s*\([^(){};]*\)\s*\{")
                .expect("a valid pattern")
        });
        if !self.is_incomplete {
            return None;
        }
        let code =
            REMARK.replace_all(&self.text, |found: &Captures| "\n".repeat(found[0].matches('\n').count()));
        let heads = HEAD.captures_iter(&code).filter_map(|head| head.get(1).or(head.get(2)));
        let heads = Vec::from_iter(heads.filter(|name| !KEYWORDS.contains(&name.as_str())));
        let ends = heads.iter().skip(1).map(|name| name.start()).chain([code.len()]);
        heads.iter().zip(ends).find_map(|(name, end)| {
            let indent = |line: &str| line.len() - line.trim_start().len();
            let own = indent(code[..name.end()].lines().last().unwrap_or_default());
            let is_inside = |line: &&str| indent(line) > own || matches!(line.trim(), "" | "{");
            let mut lines = code[name.end()..end].lines().skip(1).take_while(is_inside);
            let has = |line: &str, word: &str| {
                line.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == word)
            };
            let recurses = lines.any(|line| has(line, "for") || has(line, "while"))
                && lines
                    .any(|line| has(line, name.as_str()) && line.contains(&format!("{}(", name.as_str())));
            recurses.then(|| (name.as_str().to_owned(), 1 + code[..name.start()].matches('\n').count()))
        })
    }
}
