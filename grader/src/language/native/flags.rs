//! The flags, libraries and stand-in headers that a program's source calls for.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::build::{Entry, Project, arguments, operand, ours};
use crate::error::Error;
use crate::language::spec::Pattern;
use crate::source::SourceFile;

/// Stand-ins for the DOS and Windows headers that students include out of habit, and for those that TBB has dropped.
/// They are searched last.
const STAND_INS: [(&str, &str); 14] = [
    ("iostream.h", "#include <iostream>\nusing namespace std;\n"),
    ("iomanip.h", "#include <iomanip>\nusing namespace std;\n"),
    ("alloc.h", "#include <stdlib.h>\n"),
    ("process.h", "#include <stdlib.h>\n"),
    ("dos.h", "#define delay(milliseconds) ((void)0)\n"),
    ("tbb/atomic.h", ""),
    ("tbb/mutex.h", ""),
    ("tbb/task_scheduler_init.h", ""),
    (
        "conio.h",
        "#include <stdio.h>\n#define getch() 0\n#define _getch() 0\n#define getche() 0\n#define clrscr() ((void)0)\n",
    ),
    ("windows.h", include_str!("../support/windows.h")),
    ("stdafx.h", "#include <stdio.h>\n"),
    ("pch.h", ""),
    ("tchar.h", ""),
    ("SDKDDKVer.h", ""),
];

/// Headers that go before the student's own text, each with the words that call for it.
const PRELUDES: [(&str, &str, &[&str]); 5] = [
    ("clk_tck.h", "#define CLK_TCK CLOCKS_PER_SEC\n", &["CLK_TCK"]),
    ("textcolor.h", "#define textcolor(colour) ((void)0)\n#define cprintf printf\n", &["textcolor"]),
    ("textbackground.h", "#define textbackground(colour) ((void)0)\n", &["textbackground"]),
    (
        "old_tbb.h",
        include_str!("../support/old_tbb.h"),
        &["tbb::atomic", "tbb/atomic.h", "tbb/mutex.h", "task_scheduler_init"],
    ),
    (
        "msvc.h",
        include_str!("../support/msvc.h"),
        &[
            "scanf_s", "printf_s", "gets_s", "strcpy_s", "strcat_s", "fopen_s", "_countof", "__int64",
            "_TCHAR",
        ],
    ),
];

/// C links these on DOS and Windows even where no header declares them.
const CONSOLE_CALLS: [&str; 4] = ["getch", "_getch", "getche", "clrscr"];

pub struct Flags {
    /// These go before the source files, and the libraries after them.
    pub search: Vec<OsString>,
    pub libraries: Vec<OsString>,
    pub headers: Vec<(PathBuf, String)>,
}

impl Flags {
    pub fn of(project: &Project, entry: &Entry) -> Result<Self, Error> {
        let mut flags =
            Self { search: arguments(["-pthread"]), libraries: arguments(["-lm"]), headers: Vec::new() };
        let headers = project.sources.iter().filter(|source| source.is_header());
        let files: Vec<&SourceFile> =
            project.call_graph(entry).files().into_iter().chain(headers.clone()).collect();
        let includes =
            |part: &str| files.iter().flat_map(|file| &file.imports).any(|import| import.contains(part));
        let uses = |word: &str| files.iter().any(|file| file.text.contains(word));
        flags.search.extend((includes("omp.h") || uses("pragma omp")).then(|| "-fopenmp".into()));
        flags.search.extend(includes("intrin.h").then(|| "-march=native".into()));
        flags.libraries.extend((includes("tbb") || includes("execution")).then(|| "-ltbb".into()));
        flags.search.extend(build_macros(project)?);
        for (name, text, words) in PRELUDES {
            // A student who defines such a name has seen to it.
            let is_own = |word: &str| {
                uses(&format!("define {word}"))
                    || files
                        .iter()
                        .flat_map(|file| &file.functions)
                        .any(|function| function.name.contains(word))
            };
            if words.iter().any(|word| uses(word) && !is_own(word)) {
                flags.prepend(name, text);
            }
        }
        let calls = CONSOLE_CALLS.into_iter().filter(|name| files.iter().any(|file| file.mentions(name)));
        let stubs = String::from_iter(
            calls.map(|name| format!("__attribute__((weak)) int {name}() {{ return 0; }}\n")),
        );
        if !stubs.is_empty() && !includes("conio.h") && !includes("curses.h") {
            flags.libraries.push(ours("console.c").into());
            flags.headers.push((ours("console.c"), stubs));
        }
        let folders: BTreeSet<&Path> = headers.flat_map(|header| header.path.ancestors().skip(1)).collect();
        for folder in folders.into_iter().take(64) {
            flags.search.extend(["-idirafter".into(), operand(folder)]);
        }
        let is_included =
            |name: &str| project.sources.iter().any(|file| file.imports.iter().any(|it| it == name));
        let stand_ins: Vec<_> = STAND_INS.into_iter().filter(|(name, _)| is_included(name)).collect();
        if !stand_ins.is_empty() {
            flags.search.extend(["-idirafter".into(), ours("include").into()]);
            flags
                .headers
                .extend(stand_ins.iter().map(|&(name, text)| (ours("include").join(name), text.into())));
        }
        Ok(flags)
    }

    pub fn prepend(&mut self, name: &str, text: &str) {
        self.search.extend(["-include".into(), ours(name).into()]);
        self.headers.push((ours(name), text.to_owned()));
    }
}

/// The source may rely on a macro that only its Makefile or its CMakeLists.txt names.
fn build_macros(project: &Project) -> Result<Vec<OsString>, Error> {
    let cmake = project.files.iter().find(|file| file.ends_with("CMakeLists.txt")).map(PathBuf::as_path);
    let recipes = match (project.makefile(), cmake) {
        (Some(makefile), _) => project.read(makefile)?,
        (None, Some(cmake)) => cmake_definitions(&project.read(cmake)?),
        (None, None) => String::new(),
    };
    let words =
        recipes.lines().flat_map(|line| line.split('#').next().unwrap_or_default().split_whitespace());
    let macros = words.map(|word| word.rsplit_once("FLAGS=").map_or(word, |(_, flag)| flag));
    // A DEBUG macro belongs to some other target, and would only add noise.
    let is_wanted = |word: &&str| {
        word.len() > 2
            && word.starts_with("-D")
            && !word.contains(['$', '"', '\\'])
            && !word.contains("DEBUG")
    };
    Ok(arguments(macros.filter(is_wanted)))
}

/// As flags.
fn cmake_definitions(text: &str) -> String {
    static DEFINITIONS: Pattern =
        Pattern::new(r"(?m)^[ \t]*(?:add|add_compile|target_compile)_definitions *\(([^)]*)\)");
    let words =
        DEFINITIONS.captures_iter(text).flat_map(|found| found.extract::<1>().1[0].split_whitespace());
    let macros =
        words.filter(|word| word.starts_with("-D") || (!word.starts_with('-') && word.contains('=')));
    macros.map(|word| format!("-D{} ", word.trim_start_matches("-D"))).collect()
}
