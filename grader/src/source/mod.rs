//! Outlines of source files, taken from real syntax trees. Building and the source rules both use them.

mod arithmetic;
mod bounds;
mod calls;
mod input;
mod location;
mod named_files;
mod outline;
mod signature;
#[cfg(test)]
mod tests;
mod unparsed;
mod walk;

use std::io;
use std::path::{Path, PathBuf};

pub use calls::CallGraph;
pub use input::{THREAD_WORDS, names_a_size};
pub use location::first_location;
pub use named_files::NamedFiles;
pub use outline::{Binding, Call, CountedLoop, Function, Parameter, Scaling, SourceFile};
pub use walk::syntax_tree;

pub use crate::language::Language;
use crate::text;

/// Source past these limits is still compiled, but is not outlined.
const MAX_BYTES: usize = 8 << 20;
const MAX_FILES: usize = 300;

/// Outlines the source files among `files`, which are relative to `root`.
pub fn outline(root: &Path, files: &[PathBuf]) -> io::Result<Vec<SourceFile>> {
    let has_cpp = files.iter().any(|file| Language::of(file) == Some(Language::Cpp));
    let (mut outlines, mut bytes_left) = (Vec::new(), MAX_BYTES);
    // The student's own files lie nearer the top than a library that came along.
    let mut nearest_first: Vec<&PathBuf> = files.iter().collect();
    nearest_first.sort_by_key(|path| path.components().count());
    for path in nearest_first {
        let Some(language) = Language::of(path) else { continue };
        let text = text::with_unix_line_ends(&text::decode(&std::fs::read(root.join(path))?));
        // DOS ends a file with Ctrl-Z, and a web form turns spaces into no-break spaces.
        let text = text.trim_end_matches('\x1a').replace('\u{a0}', " ");
        let mut file = SourceFile::new(path, language, (language.spec().repair)(text, files));
        // A `.h` file may be either, and some editors save C++ as `.c`.
        if language == Language::C && ((has_cpp && file.is_header()) || is_cpp(&file.text)) {
            file.language = Language::Cpp;
        }
        // Windows has no letter case, so its QUEENS.C may well be C.
        let reads_as_c =
            || Language::recognise(&file.text) == Some(Language::C) && !file.text.contains("iostream");
        if path.extension().is_some_and(|it| it == "C") && reads_as_c() {
            file.language = Language::C;
        }
        outlines.push(match bytes_left.checked_sub(file.text.len()).filter(|_| outlines.len() < MAX_FILES) {
            Some(left) => {
                bytes_left = left;
                walk::outline(file)
            }
            None => SourceFile { is_incomplete: true, ..file },
        });
    }
    Ok(outlines)
}

fn is_cpp(text: &str) -> bool {
    let has_sign =
        ["iostream", "using namespace", "std::", "stdc++", "public:"].iter().any(|sign| text.contains(sign));
    has_sign && !text.contains("__cplusplus") && Language::Cpp.spec().signature.is_match(text)
}

impl SourceFile {
    /// The staff's tests may well list the answers, which is no sign of a student's table.
    pub fn mark_provided(&mut self) {
        self.is_provided = true;
        self.number_lists.clear();
        self.functions.iter_mut().for_each(|function| function.integers.clear());
    }

    /// The outline of the same file with another text.
    pub fn with_text(&self, text: String) -> Self {
        Self { is_provided: self.is_provided, ..walk::outline(Self::new(&self.path, self.language, text)) }
    }
}

#[cfg(test)]
pub fn parse(name: &str, text: &str) -> SourceFile {
    let path = Path::new(name);
    walk::outline(SourceFile::new(path, Language::of(path).unwrap(), text.to_owned()))
}
