//! Building C and C++, which share their compilers, their linker and their drivers.

mod aliases;
mod driver;
mod failure;
mod flags;
mod repair;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use aliases::compiler_scripts;
pub use driver::driver;
pub use repair::repair;

use super::spec::Pattern;
use super::{Language, c, cpp};
use crate::build::{
    Built, Compiled, Diagnostics, Entry, Program, Project, Step, WarmUp, arguments, built, looks_abandoned,
    operand, ours,
};
use crate::error::Error;
use crate::finding::{Cause, Caveat};
use crate::run::Tool;
use crate::source::SourceFile;
use failure::failure;
use flags::Flags;

/// Bit-mask solvers shift negative numbers harmlessly, and `vptr` misreports libraries built without it.
/// The macro has a vector's spare capacity watched too.
const SANITIZERS: [&str; 6] = [
    "-g",
    "-O0",
    "-fsanitize=address,undefined",
    "-fno-sanitize=shift-base,vptr",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_SANITIZE_VECTOR",
];
/// Fresh memory is often zero by luck. Filled with another byte, it gives a program that reads it a wrong answer.
const SANITIZER_OPTIONS: &str = "max_malloc_fill_size=268435456:malloc_fill_byte=190";

const PRELUDE: &str = ".grader/prelude.h";
const RENAMES: &str = ".grader/renames.h";
/// A `getch()` whose value is thrown away only pauses.
static USES_A_KEY: Pattern = Pattern::new(r"(=|\(|return) *_?getche?\(\)");
const READS_KEYS: &str = "The program reads single keys with `getch`, which the grader cannot press.";
const WRITTEN_FOR_32_BITS: &str =
    "The program casts a pointer to an int, which holds one only on a 32-bit machine.";

static MAIN: Pattern = Pattern::new(r"(\s)(?:_t)?main\s*\(");
/// What Microsoft's compiler takes for `int main`.
static MICROSOFT_MAIN: Pattern = Pattern::new(r"\bvoid(\s+)main\b|\b(?:int|void)(\s+)_tmain\b");

/// Whether the compiler warns so of any function but `main`, which needs no `return` until a driver renames it.
fn lacks_a_return(said: &str) -> bool {
    said.split(": In ").any(|part| {
        let function = part.lines().next().unwrap_or_default();
        part.contains("[-Wreturn-type]") && !function.contains(driver::RENAMED_MAIN)
    })
}

pub fn is_clang(compiler: &Tool) -> bool {
    compiler.version().contains("clang")
}

pub fn programs(file: &SourceFile) -> Vec<String> {
    // A syntax error may hide `main` from the parser; the compiler will tell of it.
    let has_main = file.mains().next().is_some() || (file.is_incomplete && MAIN.is_match(&file.text));
    Vec::from_iter(has_main.then(|| file.name()))
}

pub fn may_join(_: &[SourceFile], start: &SourceFile, other: &SourceFile) -> bool {
    let is_left_over = looks_abandoned(&other.path) && !looks_abandoned(&start.path);
    start.includes(other) || !(is_rival(start, other) || is_left_over)
}

/// Whether a file starts another program. A student's `main` gives way to one that the staff provide.
fn is_rival(start: &SourceFile, other: &SourceFile) -> bool {
    other.is_program() && (other.is_provided || !start.is_provided)
}

pub fn build(project: &Project, entry: &Entry) -> Result<Built, Error> {
    // `-fcommon` would lay the globals out in another order than a compiler does by itself.
    build_with(project, entry, if entry.is_unoptimized { &["-O0", "-fno-common"] } else { &[] })
}

fn build_with(project: &Project, entry: &Entry, flags: &[&str]) -> Result<Built, Error> {
    let main = &project.sources[entry.source];
    let mut units = Units { paths: vec![main.path.clone()], files: Vec::new() };
    if main.is_header() {
        units = Units::of(main, &[("unit", include(main))]);
    }
    let gives_way =
        |own: &&SourceFile| own.language.is_c_family() && own.is_program() && !is_rival(main, own);
    for (place, own) in project.sources.iter().filter(gives_way).enumerate() {
        let text = MAIN.replace_all(&own.text, format!("${{1}}grader_own_main_{place}("));
        units.files.push((own.path.clone(), text.into()));
    }
    let mut flags = flags.to_vec();
    if (main.language == Language::Cpp || main.text.contains("_tmain")) && MICROSOFT_MAIN.is_match(&main.text)
    {
        let text = MICROSOFT_MAIN.replace_all(&main.text, "int${1}${2}main");
        units.files.push((main.path.clone(), text.into()));
        // It may hold a bare `return;`.
        flags.extend((main.language == Language::Cpp).then_some("-fpermissive"));
    }
    link(project, entry, &units, &flags)
}

/// The entry again, under AddressSanitizer and UBSan.
pub fn sanitized(project: &Project, entry: &Entry) -> Result<Built, Error> {
    let language = project.sources[entry.source].language;
    let compiler = built!(compiler(project, language));
    let mut flags = SANITIZERS.to_vec();
    // The same filling for local variables.
    flags.extend(
        (!is_clang(&compiler) && compiler.release().0 >= 12).then_some("-ftrivial-auto-var-init=pattern"),
    );
    let built = match entry.function.as_str() {
        "main" => build_with(project, entry, &flags)?,
        _ => driver::driver_with(project, &built!(project.call(entry)), &flags)?,
    };
    Ok(match built {
        Ok(program) => {
            Ok(Program { env: vec![("ASAN_OPTIONS".into(), SANITIZER_OPTIONS.into())], ..program })
        }
        Err(failure) if failure.verdict.is_failure() => Err(Box::new(failure.needs_review(
            Cause::UncertainBuild,
            "The program builds, but not with checks for memory errors.",
        ))),
        unsure => unsure,
    })
}

impl Project<'_> {
    /// Compiles a C or C++ entry's files with these flags, in the first dialect that takes them, for the warnings.
    pub fn compile_with(&self, entry: &Entry, flags: &[String]) -> Result<Built<Diagnostics>, Error> {
        let main = &self.sources[entry.source];
        let compiler = built!(compiler(self, main.language));
        let needed = Flags::of(self, entry)?;
        let paths = [main.path.clone()].into_iter().chain(companions(self, entry).swap_remove(0));
        let units: Vec<OsString> = paths.flat_map(|path| unit(&path, main.language)).collect();
        let mut attempts = Vec::new();
        for dialect in dialects(main.language, &compiler) {
            let words = [
                arguments(dialect),
                arguments(flags),
                needed.search.clone(),
                arguments(["-c"]),
                units.clone(),
            ];
            let step = Step { files: needed.headers.clone(), ..Step::new(&compiler, words.concat()) };
            attempts.push(self.compile(&step)?.said.clone());
            if let Some(said) = attempts.pop_if(|said| said.succeeded) {
                return Ok(Ok(said));
            }
        }
        Ok(Ok(attempts.swap_remove(0)))
    }
}

/// The flags to try in turn.
fn dialects(language: Language, compiler: &Tool) -> Vec<Vec<&'static str>> {
    if language == Language::C { c::dialects(compiler) } else { cpp::dialects(compiler) }
}

fn compiler(project: &Project, language: Language) -> Built<Tool> {
    project.tool(if language == Language::C { &c::COMPILER } else { &cpp::COMPILER }, language)
}

/// The files that hold a program's `main`.
struct Units {
    paths: Vec<PathBuf>,
    /// What the grader writes for them.
    files: Vec<(PathBuf, String)>,
}

impl Units {
    /// The grader's own, each a name and a text, in the language of the student's file.
    fn of(source: &SourceFile, units: &[(&str, String)]) -> Self {
        let path = |name| ours(name).with_extension(source.language.spec().extensions[0]);
        let files: Vec<_> = units.iter().map(|(name, text)| (path(name), text.clone())).collect();
        Self { paths: files.iter().map(|(path, _)| path.clone()).collect(), files }
    }
}

/// The line by which one of the grader's units includes the student's file.
fn include(source: &SourceFile) -> String {
    format!("#include \"../{}\"\n", source.name().replace(['"', '\n'], "?"))
}

/// Compiles `units` with the other files that the entry needs, trying the likeliest sets and dialects in turn.
fn link(project: &Project, entry: &Entry, units: &Units, flags: &[&str]) -> Result<Built, Error> {
    let main = &project.sources[entry.source];
    let is_cpp = |file: &&SourceFile| file.language == Language::Cpp && !file.is_header();
    let language =
        if project.call_graph(entry).files().iter().any(is_cpp) { Language::Cpp } else { main.language };
    let compiler = built!(compiler(project, language));
    let needed = Flags::of(project, entry)?;
    // LeetCode and its like put the standard library before a file that has no `main`.
    let mut may_lack_prelude = language == Language::Cpp && (!main.is_program() || main.is_provided);
    let (output, own_flags) = (ours("program"), arguments(&project.assignment().build.flags));
    let compile = |dialect: &[&str], companions: &[PathBuf], renamed: &[String]| {
        let renames = (!renamed.is_empty())
            .then(|| (RENAMES.into(), repair::renaming_header(renamed, &project.call_graph(entry).files())));
        let dialect = &[dialect, if renames.is_some() { &["-include", RENAMES] } else { &[] }].concat()[..];
        let sources = units.paths.iter().chain(companions).flat_map(|path| unit(path, language)).collect();
        let words = [
            own_flags.clone(),
            arguments([dialect, flags].concat()),
            needed.search.clone(),
            sources,
            vec!["-o".into(), output.clone().into()],
            project.provided_libraries(&["o", "a"]).map(operand).collect(),
            needed.libraries.clone(),
        ];
        let prelude = dialect
            .contains(&PRELUDE)
            .then(|| (PRELUDE.into(), include_str!("../support/judge_prelude.h").into()));
        let suits_cache = dialect == [cpp::USUAL_DIALECT]
            && flags.is_empty()
            && !is_clang(&compiler)
            && main.imports.iter().any(|import| import == "iostream");
        project.compile(&Step {
            files: [
                units.files.clone(),
                needed.headers.clone(),
                prelude.into_iter().chain(renames).collect(),
            ]
            .concat(),
            warm_up: suits_cache.then(|| precompiled_iostream(&own_flags)),
            ..Step::new(&compiler, words.concat())
        })
    };
    let mut failures: Vec<Rc<Compiled>> = Vec::new();
    let mut dialects = dialects(language, &compiler);
    let (mut forgotten, mut renamed) = (Vec::new(), Vec::new());
    // A member may have the same name, so an error after a renaming may be the grader's.
    let mut as_written = usize::MAX;
    while !dialects.is_empty() {
        let mut dialect = dialects.remove(0);
        dialect.extend(forgotten.iter().flat_map(|&header| ["-include", header]));
        for companions in companions(project, entry) {
            let with = |flag| compile(&[&dialect[..], &[flag]].concat(), &companions, &renamed);
            let program_of =
                |compiled: &Compiled| compiled.program(project, entry, vec![output.clone().into()]);
            let mut compiled = if language == Language::C {
                with("-Wreturn-type")?
            } else {
                compile(&dialect, &companions, &renamed)?
            };
            let mut unoptimized_home = None;
            if compiled.said.succeeded && lacks_a_return(&compiled.said.text) {
                // Optimized, a C++ function that forgets to return crashes. In C that is legal until its value is used.
                match language {
                    Language::Cpp => compiled = with("-O0")?,
                    _ => unoptimized_home = program_of(&*with("-O0")?).map(|it| it.home),
                }
            }
            if let Some(program) = program_of(&compiled) {
                let narrows = language == Language::Cpp && dialect.contains(&"-fpermissive");
                let reads_keys =
                    project.call_graph(entry).files().iter().any(|file| USES_A_KEY.is_match(&file.text));
                let reason = narrows.then_some(WRITTEN_FOR_32_BITS).or(reads_keys.then_some(READS_KEYS));
                let caveat = reason.map(|reason| Caveat::new(Cause::OtherPlatform, reason));
                // It may load its compiler's own libraries.
                return Ok(Ok(Program { tools: vec![compiler], caveat, unoptimized_home, ..program }));
            }
            let is_own_error = !compiled.said.is_link_error() && companions.is_empty();
            failures.push(compiled);
            if is_own_error {
                break;
            }
        }
        let said = &failures[failures.len() - 1].said;
        if said.was_cut_short() || failures[0].said.is_link_error() {
            break;
        }
        // A 32-bit compiler lets a pointer be cast to an int, which is how old code hands a thread its number.
        if said.text.contains("loses precision [-fpermissive]") && !dialect.contains(&"-fpermissive") {
            dialects.insert(0, [&dialect[..], &["-fpermissive"]].concat());
        } else if let Some(name) = repair::clashing_name(&said.first_error(), &project.sources)
            && !renamed.contains(&name)
        {
            as_written = as_written.min(failures.len());
            renamed.push(name);
            dialects.insert(0, dialect);
        } else if std::mem::take(&mut may_lack_prelude) {
            dialects.splice(
                ..0,
                [cpp::USUAL_DIALECT, cpp::newest_dialect(&compiler)].map(|it| vec![it, "-include", PRELUDE]),
            );
        } else {
            let headers = if language == Language::Cpp { &cpp::HEADERS[..] } else { &c::HEADERS };
            forgotten.extend(repair::forgotten_headers(said.lines_with("error"), headers));
        }
    }
    failures.truncate(as_written);
    Ok(Err(failure(project, entry, &compiler, &failures)))
}

/// A file to compile, with its language where the compiler would not tell it from the name, as in `Queens.Cpp`.
fn unit(path: &Path, language: Language) -> Vec<OsString> {
    if path.extension().is_some_and(|it| it.as_encoded_bytes().iter().all(|byte| !byte.is_ascii_uppercase()))
    {
        return vec![operand(path)];
    }
    let name = if language == Language::C { "c" } else { "c++" };
    vec!["-x".into(), name.into(), operand(path), "-x".into(), "none".into()]
}

/// g++ spends most of a small compile on <iostream>. It takes a precompiled header only where that changes nothing,
/// and otherwise reads the plain one beside it, which leads on to the real one.
fn precompiled_iostream(flags: &[OsString]) -> WarmUp {
    let own = [cpp::USUAL_DIALECT, "-pthread", "-x", "c++-header", ".source", "-o", "iostream.gch"];
    WarmUp {
        files: &[("iostream", "#include_next <iostream>\n"), (".source", "#include <iostream>\n")],
        arguments: [flags, &arguments(own)].concat(),
        product: "iostream.gch",
        flag: |folder| format!("-isystem{}", folder.display()),
        changes_messages: true,
    }
}

/// The sets of other files to compile with the entry, likeliest first.
fn companions(project: &Project, entry: &Entry) -> Vec<Vec<PathBuf>> {
    let main = &project.sources[entry.source];
    // A unit test that includes a file is no part of this program.
    let is_part = |other: &&SourceFile| {
        other.path == main.path || !(other.is_program() || looks_abandoned(&other.path))
    };
    let is_included =
        |file: &SourceFile| project.sources.iter().filter(is_part).any(|other| other.includes(file));
    let is_unit = |file: &&SourceFile| {
        file.language.is_c_family()
            && !file.is_header()
            && !is_rival(main, file)
            && file.path != main.path
            && !is_included(file)
            && (file.is_provided || !is_a_unit_test(file))
    };
    let graph = project.call_graph(entry).files();
    // A syntax error may hide the very function that the staff's `main` calls.
    let is_reached = |file: &&SourceFile| {
        graph.iter().any(|it| it.path == file.path) || (main.is_provided && file.is_incomplete)
    };
    let reached: Vec<&SourceFile> = project.sources.iter().filter(is_reached).filter(is_unit).collect();
    let is_beside = |file: &&SourceFile| file.path.parent() == main.path.parent();
    let namesakes_beside = |file: &&SourceFile| {
        reached.iter().any(|other| is_beside(other) && other.path.file_name() == file.path.file_name())
    };
    let paths = |files: &mut dyn Iterator<Item = &SourceFile>| {
        files.map(|file| file.path.clone()).collect::<Vec<_>>()
    };
    let mut sets: Vec<Vec<PathBuf>> = Vec::new();
    for set in [
        paths(&mut reached.iter().copied().filter(|file| is_beside(file) || !namesakes_beside(file))),
        paths(&mut reached.iter().copied().filter(is_beside)),
        paths(&mut project.sources.iter().filter(is_unit).filter(|file| !looks_abandoned(&file.path))),
        paths(&mut project.sources.iter().filter(is_unit)),
    ] {
        if !sets.contains(&set) {
            sets.push(set);
        }
    }
    sets
}

/// Its framework brings a `main` of its own.
fn is_a_unit_test(file: &SourceFile) -> bool {
    let frameworks = ["gtest/", "gmock/", "catch2/", "cppunit/", "CUnit/", "boost/test/", "criterion/"];
    file.imports.iter().any(|import| frameworks.iter().any(|name| import.starts_with(name)))
}
