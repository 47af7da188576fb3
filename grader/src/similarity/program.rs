//! One submission's source files, as fingerprints of short runs of code and as the texts in it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::clue::{Clue, Kind};
use super::tokens::{self, Token, hash};
use crate::language::Language;
use crate::{intake, text};

/// How much of a submission's source is compared. The rest is nearly always a library that came along.
pub const MAX_SOURCE_BYTES: u64 = 256 << 10;
/// The tokens in one fingerprint: about a line and a half of code.
const WINDOW: usize = 12;

/// The languages that are compared with each other. C and C++ count as one, since code moves between them unchanged.
/// `None` holds all those that the grader does not parse.
pub type Family = Option<Language>;

pub struct Program {
    pub files: Vec<SourceFile>,
    /// Some of its source lies past the limit.
    pub is_cut: bool,
}

pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    pub family: Family,
    /// One for each token that starts a full window, in order.
    pub fingerprints: Vec<Fingerprint>,
    pub clues: Vec<Clue>,
}

pub struct Fingerprint {
    pub hash: u64,
    pub lines: RangeInclusive<usize>,
}

impl Program {
    pub fn read(folder: &Path) -> io::Result<Self> {
        let paths = if folder.is_dir() { intake::files_in(folder)? } else { Vec::new() };
        let mut sources: Vec<_> = paths.into_iter().map(|path| (Language::of(&path), path)).collect();
        sources.retain(|(language, path)| language.is_some() || intake::other_language(path).is_some());
        // The student's own files lie nearer the top than a library's.
        sources.sort_by_key(|(_, path)| path.components().count());
        let has_cpp = sources.iter().any(|(language, _)| *language == Some(Language::Cpp));
        let (mut program, mut bytes_left) = (Self { files: Vec::new(), is_cut: false }, MAX_SOURCE_BYTES);
        for (language, path) in sources {
            let mut bytes = Vec::new();
            File::open(folder.join(&path))?.take(bytes_left + 1).read_to_end(&mut bytes)?;
            let Some(left) = bytes_left.checked_sub(bytes.len() as u64) else {
                program.is_cut = true;
                continue;
            };
            bytes_left = left;
            let language = language.map(|it| if has_cpp && it.is_c_family() { Language::Cpp } else { it });
            program.files.push(SourceFile::new(
                path,
                text::with_unix_line_ends(&text::decode(&bytes)),
                language,
            ));
        }
        Ok(program)
    }
}

impl SourceFile {
    fn new(path: PathBuf, text: String, language: Option<Language>) -> Self {
        let family = language.map(|it| if it.is_c_family() { Language::C } else { it });
        let tokens = language.map_or_else(|| tokens::read_unparsed(&text), |it| tokens::read(&text, it));
        let comments = tokens.comments.iter().flat_map(|comment| comment.lines());
        let comments = comments.filter_map(|line| Clue::in_source(Kind::Comment, line));
        let strings = tokens.strings.iter().filter_map(|string| Clue::in_source(Kind::String, string));
        let clues = comments.chain(strings).collect();
        Self { fingerprints: fingerprints(&tokens.code, family), path, text, family, clues }
    }
}

/// Hashes each window with every name replaced by the distance back to its last use in that window.
/// So `a[i] = a[j]` matches `b[r] = b[c]`, but not `a[i] = b[i]`.
fn fingerprints(tokens: &[Token], family: Family) -> Vec<Fingerprint> {
    let distance_back = |index: usize| {
        tokens[..index].iter().rev().take(WINDOW).position(|earlier| earlier.hash == tokens[index].hash)
    };
    let distances: Vec<Option<usize>> = (0..tokens.len()).map(distance_back).collect();
    let seed = hash(family.map_or(u8::MAX, |language| language as u8));
    let fingerprint = |(window, distances): (&[Token], &[Option<usize>])| {
        let mut hash = seed;
        for (offset, (token, distance)) in window.iter().zip(distances).enumerate() {
            let repeat = distance.filter(|&distance| distance < offset).map_or(0, |distance| distance + 1);
            let part = if token.is_name { repeat as u64 } else { token.hash };
            hash = (hash.rotate_left(23) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        Fingerprint { hash, lines: window[0].line..=window[WINDOW - 1].line }
    };
    tokens.windows(WINDOW).zip(distances.windows(WINDOW)).map(fingerprint).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hashes(name: &str, text: &str) -> Vec<u64> {
        let file = SourceFile::new(name.into(), text.to_owned(), Language::of(Path::new(name)));
        assert!(!file.fingerprints.is_empty(), "{text}");
        file.fingerprints.iter().map(|fingerprint| fingerprint.hash).collect()
    }

    #[test]
    fn a_disguised_copy_has_the_same_fingerprints_in_every_language() {
        for (name, original, copy) in [
            (
                "q.c",
                "int ok(int r) { for (int i = 0; i < r; i++) if (q[i] == r + 1) return 0; return 1; }",
                "/* mine */ static bool fits(long y) { for (long k = 0; y > k; k = k + 1) {
                 if (b[k] == 1 + y) { return false; } } return true; }",
            ),
            (
                "q.cpp",
                "void f(int n) { for (int i = 0; i < n; ++i) { sum += i * n; } }",
                "void g(int m) { int k = 0; int spare = 7; while (k < m) { total += k * m; k++; } }",
            ),
            (
                "Q.java",
                "class Q { void go(int r) { if (r >= n) { count++; System.out.println(\"a\"); } } }",
                "import java.util.*; public class S { static void f(int y) {
                 if (size <= y) { total += 1; System.out.println(\"b\"); } } }",
            ),
            (
                "q.py",
                "def go(r):\n    global count\n    if r > n:\n        count = count + 1\n    return go(r + 1)\n",
                "def f(y):\n  \"\"\"Mine.\"\"\"\n  global t\n  if size < y: t += 1  # mine\n  return f(1 + y)\n",
            ),
            (
                "q.js",
                "function go(r) { var k = r; if (r === n) { count++; } return go(r + 1); }",
                "function f(y) { let z = y\n if (y == size) t += 1\n return f(1 + y) }",
            ),
            (
                "q.go",
                "func go(r int) int { if r == n { return 1 }; return go(r + 1) }",
                "func place(row int) int {\n if row == size { return 1 };\n return place(row+1)\n}",
            ),
            (
                "q.rs",
                "fn go(r: usize, mut count: u32) -> u32 { if r > n { count += 1; } go(r + 1) }",
                "pub fn f(mut y: u8, mut t: u64) -> u64 { if size < y { t = t + 1; } f(1 + y) }",
            ),
        ] {
            assert_eq!(hashes(name, original), hashes(name, copy), "{name}");
        }
    }

    #[test]
    fn which_names_repeat_tells_programs_apart() {
        assert_ne!(
            hashes("q.c", "void f() { a[i] = a[j] - 1; }"),
            hashes("q.c", "void f() { a[i] = b[i] - 1; }")
        );
    }
}
