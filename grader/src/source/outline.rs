//! What is known of one source file, in the same terms for every language.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::finding::Location;
use crate::language::Language;

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// Within the submission.
    pub path: PathBuf,
    pub language: Language,
    pub text: String,
    /// The first is nameless, and holds what stands outside every function.
    pub functions: Vec<Function>,
    pub bindings: Vec<Binding>,
    /// The upper bounds of its loops that are numbers, or names set to numbers: the 101 of `range(4, 101)`.
    /// Each is where the number is written, and has the name, if any.
    pub loop_bounds: Vec<Binding>,
    pub counted_loops: Vec<CountedLoop>,
    /// The variables outside functions that are not constant.
    pub globals: BTreeSet<String>,
    /// Included headers and imported modules.
    pub imports: Vec<String>,
    pub package: Option<String>,
    pub public_class: Option<String>,
    /// The comments before the first declaration.
    pub header_comment: String,
    /// The functions whose prototypes have a comment.
    pub commented_prototypes: BTreeSet<String>,
    /// Array initialisers and string literals, as the numbers in them, each with its line.
    pub number_lists: Vec<(usize, Vec<u128>)>,
    /// Python 2's `print` statements.
    pub print_statements: Vec<Range<usize>>,
    /// Every `/` operator.
    pub divisions: Vec<Range<usize>>,
    /// Some of it could not be parsed, so what is absent here may still be there.
    pub is_incomplete: bool,
    /// The parts that could not.
    pub unparsed: Vec<Range<usize>>,
    /// It is the staff's, from `build.provide`.
    pub is_provided: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    /// The namespaces and classes round it, outermost first.
    pub scope: Vec<String>,
    pub is_method: bool,
    pub is_static: bool,
    /// A lambda, or a function inside another.
    pub is_local: bool,
    pub line: usize,
    pub parameters: Vec<Parameter>,
    /// Its return type, as written.
    pub returns: String,
    pub has_comment: bool,
    pub calls: Vec<Call>,
    /// Every name in its body.
    pub mentions: BTreeSet<String>,
    pub assigns: BTreeSet<String>,
    /// The names that it gives a value, in a declaration or an assignment.
    pub variables: BTreeSet<String>,
    /// Each integer literal's line and value.
    pub integers: Vec<(usize, u128)>,
    /// How deeply its loops nest.
    pub loop_depth: usize,
    /// It has a `goto` to an earlier label, which is a loop too.
    pub jumps_back: bool,
    pub halvings: Vec<Scaling>,
    pub doublings: Vec<Scaling>,
}

/// An `x / 2` or an `x * 2`, however it is written.
#[derive(Clone, Debug)]
pub struct Scaling {
    pub line: usize,
    pub operand: String,
    /// With this digit in this span, it gives its operand.
    pub(super) disabled: (Range<usize>, char),
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    /// Its whole declaration: `int board[][8]`.
    pub text: String,
    /// Its name stands somewhere else in the function.
    pub is_used: bool,
}

impl Parameter {
    /// 1 for an array, a pointer or a container, 2 for one of those, and 0 where no type is declared.
    pub fn dimensions(&self) -> usize {
        self.text.matches(['[', '*', '<']).count()
    }
}

#[derive(Clone, Debug)]
pub struct Call {
    pub name: String,
    pub arguments: usize,
    /// Made on another object, whose method may merely share the name.
    pub on_other: bool,
    pub is_in_loop: bool,
}

/// A name given a value, or a number passed to a function.
#[derive(Clone, Debug)]
pub struct Binding {
    /// Empty for an argument.
    pub name: String,
    pub value: Option<u128>,
    pub value_span: Range<usize>,
    pub line: usize,
    pub is_constant: bool,
}

/// A loop that counts up to a bound: `for (i = 1; i <= last; i++)`, or `for i in range(1, 9)`.
#[derive(Clone, Debug)]
pub struct CountedLoop {
    /// An index into the file's functions.
    pub function: usize,
    /// How many loops of that function hold it.
    pub depth: usize,
    pub line: usize,
    /// Where its first value is written. The span is empty in `range(9)`.
    pub first: Range<usize>,
    pub bound: Range<usize>,
    pub reaches_bound: bool,
}

impl SourceFile {
    pub(super) fn new(path: &Path, language: Language, text: String) -> Self {
        Self {
            path: path.to_owned(),
            language,
            text,
            functions: vec![Function::default()],
            bindings: Vec::new(),
            loop_bounds: Vec::new(),
            counted_loops: Vec::new(),
            globals: BTreeSet::new(),
            imports: Vec::new(),
            package: None,
            public_class: None,
            header_comment: String::new(),
            commented_prototypes: BTreeSet::new(),
            number_lists: Vec::new(),
            print_statements: Vec::new(),
            divisions: Vec::new(),
            is_incomplete: false,
            unparsed: Vec::new(),
            is_provided: false,
        }
    }

    pub fn name(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The name by which `java` knows the class that holds the function.
    pub fn class_name(&self, function: &Function) -> String {
        let class = if function.scope.is_empty() { self.stem() } else { function.scope.join("$") };
        self.package.iter().chain([&class]).cloned().collect::<Vec<_>>().join(".")
    }

    /// Whether the function is a method with no parameters, whose class has a constructor with one, which may be n.
    pub fn may_get_n_from_its_object(&self, function: &Function) -> bool {
        let constructs_it = |other: &Function| {
            let names = ["__init__", "constructor", function.scope.last().map_or("", String::as_str)];
            other.scope == function.scope && names.contains(&&*other.name) && other.parameters.len() == 1
        };
        function.parameters.is_empty()
            && function.is_method
            && !function.is_static
            && self.functions.iter().any(constructs_it)
    }

    pub fn at(&self, line: usize) -> Location {
        Location { file: self.name(), line }
    }

    pub fn is_header(&self) -> bool {
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        self.language.is_c_family() && extension.starts_with(['h', 'H'])
    }

    pub fn mains(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(|function| function.name == "main")
    }

    /// Whether running this file does something.
    pub fn is_program(&self) -> bool {
        !self.is_header() && !(self.language.spec().programs)(self).is_empty()
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.imports
            .iter()
            .any(|import| other.path.ends_with(import.trim_start_matches("../").trim_start_matches("./")))
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.functions.iter().any(|function| function.mentions.contains(name))
    }

    /// Whether anything in it could start a thread or a process.
    pub fn may_be_parallel(&self) -> bool {
        self.uses_threads() || self.is_incomplete || self.names_threads(self.imports.iter())
    }

    /// Whether its code does, and not just its imports, which a serial copy of a program often keeps.
    pub fn uses_threads(&self) -> bool {
        self.uses_threads_by(|_| true)
    }

    /// Whether it does by more than a lock, a type, or a variable of its own, such as the `nthreads` that a serial copy keeps.
    pub fn starts_threads(&self) -> bool {
        self.uses_threads_by(|name| {
            let is_own =
                self.globals.contains(name) || self.functions.iter().any(|it| it.variables.contains(name));
            !is_own && !name.ends_with("_t") && !name.to_lowercase().contains("mutex")
        })
    }

    fn uses_threads_by(&self, counts: impl Fn(&str) -> bool) -> bool {
        let mentions = self.functions.iter().flat_map(|function| &function.mentions);
        // A serial version is often timed with OpenMP's clock.
        self.text.lines().any(is_openmp_directive)
            || self.names_threads(mentions.filter(|name| !name.starts_with("omp_get_wti") && counts(name)))
    }

    fn names_threads<'a>(&self, names: impl Iterator<Item = &'a String>) -> bool {
        let signs = self.language.spec().words.parallel;
        names.map(|name| name.to_lowercase()).any(|name| signs.iter().any(|sign| name.contains(sign)))
    }
}

impl Function {
    pub fn loops(&self) -> bool {
        self.loop_depth > 0 || self.jumps_back
    }

    /// Whether its one number is likelier a row than n: by its name, or since it calls itself with another.
    pub fn takes_a_row(&self) -> bool {
        let [only] = &self.parameters[..] else { return false };
        only.dimensions() == 0
            && (["row", "r", "col", "column", "c"].contains(&&*only.name)
                || self.calls.iter().any(|call| call.name == self.name && call.arguments == 1))
    }

    /// Whether it has this name, whatever its letter case and underscores.
    pub fn is_called(&self, name: &str) -> bool {
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        plain(&self.name) == plain(name)
    }
}

/// A serial version may quote one in a comment.
fn is_openmp_directive(line: &str) -> bool {
    line.split_once("pragma omp").is_some_and(|(before, _)| !before.contains("//") && !before.contains('*'))
}
