//! Where a submission's programs start, and which files each of them uses.

use std::collections::BTreeMap;
use std::path::Path;

use super::Project;
use crate::error::Error;
use crate::source::{CallGraph, SourceFile};
use crate::text;

#[derive(Clone, Debug)]
pub struct Entry {
    /// An index into the project's sources.
    pub source: usize,
    /// The file, or for Java the class with its package.
    pub name: String,
    /// The function that is called from outside.
    pub function: String,
    /// It is to be built as a C or C++ compiler does when it is given no flags.
    pub is_unoptimized: bool,
}

/// Whether its name or its folder's says that it is not the real thing.
pub fn looks_abandoned(path: &Path) -> bool {
    const SIGNS: [&str; 21] = [
        "old",
        "backup",
        "bak",
        "copy",
        "test",
        "tests",
        "tester",
        "scratch",
        "tmp",
        "temp",
        "draft",
        "unused",
        "broken",
        "attempt",
        "archive",
        "hello",
        "plot",
        "bench",
        "benchmark",
        "setup",
        "starter",
    ];
    let mut spaced = String::new();
    for (before, c) in " ".chars().chain(path.to_string_lossy().chars()).zip(path.to_string_lossy().chars()) {
        spaced.extend((before.is_lowercase() && c.is_uppercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
    }
    spaced.split(|c: char| !c.is_alphabetic()).any(|word| SIGNS.contains(&word))
}

impl Project<'_> {
    pub fn all_entries(&self) -> Vec<Entry> {
        // A `main` in a header starts the file that includes it, or else the header itself.
        let includers = |header: &SourceFile| -> Vec<usize> {
            let includes =
                |&index: &usize| !self.sources[index].is_header() && self.sources[index].includes(header);
            (0..self.sources.len()).filter(includes).collect()
        };
        let mut starts = BTreeMap::new();
        for (index, source) in self.sources.iter().enumerate() {
            let names = (source.language.spec().programs)(source);
            match if source.is_header() && !names.is_empty() { includers(source) } else { Vec::new() } {
                files if files.is_empty() => starts.entry(index).or_insert_with(Vec::new).extend(names),
                files => starts.extend(files.into_iter().map(|file| (file, vec![self.sources[file].name()]))),
            }
        }
        let entries = starts.into_iter().flat_map(|(source, mut names)| {
            names.dedup();
            names.into_iter().map(move |name| Entry {
                source,
                name,
                function: "main".to_owned(),
                is_unoptimized: false,
            })
        });
        // Where the staff provide the program's start, a student's own `main` is only for trying things out.
        let is_provided = |entry: &Entry| self.sources[entry.source].is_provided;
        let (mut drivers, own): (Vec<Entry>, Vec<Entry>) = entries.partition(is_provided);
        drivers.retain(|entry| !self.is_library(&self.sources[entry.source]));
        if drivers.is_empty() { own } else { drivers }
    }

    /// The entry that staff named: a path, a file name or a class.
    pub fn entry_called(&self, name: &str) -> Result<Entry, Error> {
        let entries = self.all_entries();
        let name = name.trim_start_matches("./");
        let path = |entry: &Entry| &self.sources[entry.source].path;
        let tests: [&dyn Fn(&Entry) -> bool; 3] = [
            &|entry| entry.name == name || path(entry) == Path::new(name),
            &|entry| path(entry).ends_with(name) || Path::new(name).ends_with(path(entry)),
            &|entry| {
                self.sources[entry.source].stem().eq_ignore_ascii_case(name)
                    || entry.name.rsplit(['.', '$']).next() == Some(name)
            },
        ];
        tests.iter().find_map(|test| entries.iter().find(|entry| test(entry))).cloned().ok_or_else(|| {
            let choices = if entries.is_empty() {
                "none has".to_owned()
            } else {
                format!("choose from {}", text::list(entries.iter().map(|entry| &entry.name)))
            };
            Error::Usage(format!(
                "the entry `{name}` is not a file or class with a main in this submission; {choices}"
            ))
        })
    }

    /// The functions that the entry reaches, in files that are not other programs.
    pub fn call_graph(&self, entry: &Entry) -> CallGraph<'_> {
        let start = &self.sources[entry.source];
        let may_join = |other: &&SourceFile| {
            other.path == start.path
                || (other.language.is_kin(start.language)
                    && (other.language.spec().may_join)(&self.sources, start, other))
        };
        let files: Vec<&SourceFile> = self.sources.iter().filter(may_join).collect();
        CallGraph::new(start, &[&entry.function, "main"], &files)
    }
}
