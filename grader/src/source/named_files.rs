//! The files that a program opens by name, as programs for a contest's judge do.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::SourceFile;

const MAX_NAMES: usize = 4;

/// Each lies in the program's working folder.
#[derive(Default)]
pub struct NamedFiles {
    pub read: BTreeSet<String>,
    pub written: BTreeSet<String>,
}

impl NamedFiles {
    pub fn in_source(files: &[&SourceFile]) -> Self {
        // A name may start in a macro, as in `TASK ".inp"`. A path for Windows is here the name of one file.
        static NAME: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?i-u)(?:\b(\w+) *)?["'](?:\./)?((?:[a-z]:\\\\[\w \\-]*)?[\w-]*\.(?:txt|inp?|out|dat|res|sol))["']"#)
                .expect("a valid pattern")
        });
        static READS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?i-u)ifstream|stdin|reader|scanner|readfile|inputstream|["']r[bt]?["']|\.inp?["']|["']in(put)?[\d.]|[ =(]open\(["'][\w.-]+["']\)"#)
                .expect("a valid pattern")
        });
        let (mut named, mut created) = (Self::default(), BTreeSet::new());
        for file in files.iter().filter(|file| file.opens_files() || file.text.contains("readFile")) {
            for statement in file.text.split([';', '\n']) {
                for found in NAME.captures_iter(statement) {
                    let stem = found.get(1).filter(|_| found[2].starts_with('.'));
                    let name =
                        stem.and_then(|name| file.string_macro(name.as_str())).unwrap_or_default().to_owned()
                            + &found[2].replace(r"\\", r"\");
                    if ["ios::out", "ofstream"].iter().any(|it| statement.contains(it)) {
                        created.insert(name.clone());
                    }
                    let list = if READS.is_match(statement) { &mut named.read } else { &mut named.written };
                    list.extend((list.len() < MAX_NAMES).then_some(name));
                }
            }
        }
        // A program may read back what it wrote, and a message may name the file that it reads.
        named.read.retain(|name| !created.contains(name) || !named.written.contains(name));
        named.written.retain(|name| !named.read.contains(name));
        named
    }
}

impl SourceFile {
    fn string_macro(&self, name: &str) -> Option<&str> {
        let binding = self.bindings.iter().find(|binding| binding.name == name)?;
        let value = self.text[binding.value_span.clone()].trim_matches('"');
        value.chars().all(|c| c.is_ascii_alphanumeric() || c == '_').then_some(value)
    }
}
