//! Many edits in one program. Each site asks `grader_at` which of its patches is on, so one compile serves them all.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::edits::{Edit, Form, indent_unit, indentation};
use crate::language::Language;

/// In the text as it is put together, these enclose the edits that a compiler's error on that line would be due to.
const OPEN: char = '\u{e000}';
const CLOSE: char = '\u{e001}';
/// The supports keep a site's choice in a byte.
const MAX_PATCHES_AT_A_SITE: usize = 100;

/// A site, and which of its patches is on. Both count from 1.
pub type Switch = (usize, usize);

#[derive(Default)]
pub struct Schema {
    /// The text of each file that has a site.
    pub texts: BTreeMap<usize, String>,
    /// By edit.
    pub switches: HashMap<usize, Vec<Switch>>,
    /// The edits on each file's lines.
    blame: HashMap<(usize, usize), Vec<usize>>,
}

struct Site<'e> {
    number: usize,
    span: Range<usize>,
    form: Form,
    /// Each with its edit.
    patches: Vec<(usize, &'e str)>,
}

impl Schema {
    /// `chosen` are indices into `edits`, and `files` are the texts that those refer to.
    pub fn new(files: &[(&str, Language)], edits: &[Edit], chosen: &[usize]) -> Self {
        let (mut schema, mut count) = (Self::default(), 0);
        for (file, &(text, language)) in
            files.iter().enumerate().filter(|(_, it)| !it.0.contains([OPEN, CLOSE]))
        {
            // In this order a site comes right before those inside it.
            let mut sites = BTreeMap::new();
            for &edit in chosen.iter().filter(|&&edit| edits[edit].file == file) {
                let mut switches = Vec::new();
                for patch in &edits[edit].patches {
                    let site = sites
                        .entry((patch.site.start, Reverse(patch.site.end), patch.form))
                        .or_insert_with(|| {
                            count += 1;
                            Site {
                                number: count,
                                span: patch.site.clone(),
                                form: patch.form,
                                patches: Vec::new(),
                            }
                        });
                    if site.patches.len() < MAX_PATCHES_AT_A_SITE {
                        site.patches.push((edit, &patch.text));
                        switches.push((site.number, site.patches.len()));
                    }
                }
                if switches.len() == edits[edit].patches.len() {
                    schema.switches.insert(edit, switches);
                }
            }
            let sites: Vec<Site> = sites.into_values().collect();
            if !sites.is_empty() {
                schema.add(file, &Writer { text, language }.span(0..text.len(), &sites));
            }
        }
        schema
    }

    fn add(&mut self, file: usize, marked: &str) {
        let mut text = String::new();
        for (number, line) in (1..).zip(marked.split_inclusive('\n')) {
            for part in line.split(OPEN) {
                let (edits, code) = part.split_once(CLOSE).unwrap_or(("", part));
                let edits = edits.split(' ').filter_map(|edit| edit.parse::<usize>().ok());
                self.blame.entry((file, number)).or_default().extend(edits);
                text.push_str(code);
            }
        }
        self.texts.insert(file, text);
    }

    /// The edits that may be the cause of an error on a line of the schema.
    pub fn edits_on(&self, file: usize, line: usize) -> &[usize] {
        self.blame.get(&(file, line)).map_or(&[], Vec::as_slice)
    }
}

/// A try in Java can be stopped only where it asks for a choice, so a loop within a patch asks on each turn.
fn with_step_limits(patch: &str) -> String {
    static CONDITION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b(while\s*\(|for\s*\([^;:]*;)\s*(true\s*[);]|;)?").expect("a valid pattern")
    });
    let counted = |found: &Captures| match found.get(2) {
        // What follows an endless loop must stay unreachable.
        Some(_) => found[0].to_owned(),
        None => format!("{}gradertries.Tries.at(0) == 0 && ", &found[1]),
    };
    CONDITION.replace_all(patch, counted).into_owned()
}

struct Writer<'t> {
    text: &'t str,
    language: Language,
}

impl Writer<'_> {
    /// The text of `span`, with a switch at each of the sites, which lie inside it.
    fn span(&self, span: Range<usize>, mut sites: &[Site]) -> String {
        let (mut written, mut at) = (String::new(), span.start);
        while let [site, rest @ ..] = sites {
            let (inside, after) =
                rest.split_at(rest.partition_point(|other| other.span.start < site.span.end));
            let own = self.span(site.span.clone(), inside);
            written.push_str(&self.text[at..site.span.start]);
            written.push_str(&match (site.form, self.language) {
                (Form::Statement, Language::Python) => self.indented_statement(site, &own),
                (Form::Statement, _) => self.braced_statement(site, &own),
                _ => self.expression(site, &own),
            });
            (at, sites) = (site.span.end, after);
        }
        written + &self.text[at..span.end]
    }

    fn choice(&self, site: &Site) -> String {
        match self.language {
            Language::Python => format!("grader_at[{}]", site.number),
            Language::Java => format!("gradertries.Tries.at({})", site.number),
            _ => format!("grader_at({})", site.number),
        }
    }

    /// Each patch with its number and its marked text; and whether it is the last, which needs no test.
    fn patches<'s>(&self, site: &'s Site) -> impl Iterator<Item = (usize, String, bool)> + 's {
        (1..).zip(&site.patches).map(|(number, (edit, text))| {
            let mark = format!("{OPEN}{edit}{CLOSE}");
            (
                number,
                text.trim_start().replace('\n', &format!("{mark}\n")) + &mark,
                number == site.patches.len(),
            )
        })
    }

    /// A line for each patch lets an error be traced to it; but the parser of Python cannot follow such lines.
    fn expression(&self, site: &Site, own: &str) -> String {
        let (choice, is_python) = (self.choice(site), self.language == Language::Python);
        let edits: Vec<String> = site.patches.iter().map(|(edit, _)| edit.to_string()).collect();
        let mark = format!("{OPEN}{}{CLOSE}", edits.join(" "));
        let mut written = match is_python {
            true => format!("({mark}({own}) if not {choice} else "),
            false => format!("({mark}{choice} == 0 ? ({own}) :\n"),
        };
        for (number, text, is_last) in self.patches(site) {
            written.push_str(&match (is_last, is_python) {
                (true, true) => format!("({text})"),
                (true, false) => format!("({text})\n"),
                (false, true) => format!("({text}) if {choice} == {number} else "),
                (false, false) => format!("{choice} == {number} ? ({text}) :\n"),
            });
        }
        written + &mark + ")"
    }

    fn braced_statement(&self, site: &Site, own: &str) -> String {
        let choice = self.choice(site);
        let mut written = format!("{{ if ({choice} == 0) {{\n{own}\n}}\n");
        for (number, text, is_last) in self.patches(site) {
            let text = if self.language == Language::Java { with_step_limits(&text) } else { text };
            let test = if is_last { String::new() } else { format!("if ({choice} == {number}) ") };
            written.push_str(&format!("else {test}{{ {text} }}\n"));
        }
        written + "}"
    }

    fn indented_statement(&self, site: &Site, own: &str) -> String {
        let ((indent, is_inline), unit) = (indentation(self.text, site.span.start), indent_unit(self.text));
        let (new_line, choice) = (format!("\n{indent}"), self.choice(site));
        let block = |text: &str| format!("{new_line}{text}").replace(&new_line, &format!("{new_line}{unit}"));
        let mut written = format!("{}if not {choice}:{}", if is_inline { &new_line } else { "" }, block(own));
        for (number, text, is_last) in self.patches(site) {
            let test = if is_last { "else".to_owned() } else { format!("elif {choice} == {number}") };
            written.push_str(&format!("{new_line}{test}:{}", block(&text)));
        }
        written
    }
}
