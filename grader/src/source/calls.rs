//! Which functions a program can reach, and which of them call themselves.

use std::collections::{BTreeSet, HashMap};

use super::outline::{Call, Function, SourceFile};

/// Methods that a language or a library calls once their class is used.
const IMPLICIT: [&str; 11] = [
    "operator()",
    "run",
    "call",
    "compute",
    "execute",
    "__init__",
    "__call__",
    "__iter__",
    "__next__",
    "next",
    "fmt",
];

/// On another object, a method of such a name is the library's, not the student's.
const LIBRARY_METHODS: [&str; 24] = [
    "add", "append", "push", "pop", "insert", "remove", "clear", "get", "set", "put", "size", "count",
    "copy", "clone", "equals", "toString", "print", "println", "write", "format", "contains", "next",
    "parseInt", "valueOf",
];

/// Those of them that are also usual for a search in which each node asks its children.
const SEARCH_METHODS: [&str; 6] = ["count", "size", "next", "put", "insert", "add"];

/// The functions that a program reaches from its entry, matched by name.
pub struct CallGraph<'a> {
    pub functions: Vec<(&'a SourceFile, &'a Function)>,
    by_name: HashMap<&'a str, Vec<usize>>,
}

impl<'a> CallGraph<'a> {
    /// `entries` are the names that are called from outside, in `start`.
    pub fn new(start: &'a SourceFile, entries: &[&str], files: &[&'a SourceFile]) -> Self {
        let is_start = |file: &SourceFile| file.path == start.path || start.includes(file);
        let all = Self::of_files(files);
        let is_root = |&index: &usize| {
            let (file, function) = all.functions[index];
            is_start(file)
                && (function.name.is_empty() || entries.iter().any(|entry| function.is_called(entry)))
        };
        let mut reached: BTreeSet<usize> = (0..all.functions.len()).filter(is_root).collect();
        let mut pending: Vec<usize> = reached.iter().copied().collect();
        while let Some(index) = pending.pop() {
            let (file, function) = all.functions[index];
            // What stands outside functions in C names every prototype, which is no use of it.
            let names = function.mentions.iter().filter(|name| {
                !function.name.is_empty()
                    || !file.language.is_c_family()
                    || function.calls.iter().any(|call| call.name == **name)
            });
            for name in names {
                let named = all.by_name.get(name.as_str()).map_or(&[][..], Vec::as_slice);
                // An abandoned file may have functions of the same names as the live one.
                let is_here = |&other: &usize| all.functions[other].0.path == file.path;
                let is_called_elsewhere =
                    function.calls.iter().any(|call| call.name == *name && call.on_other);
                let only_here = !is_called_elsewhere
                    && named.iter().any(is_here)
                    && function.calls.iter().any(|call| call.name == *name);
                pending.extend(
                    named.iter().filter(|other| (!only_here || is_here(other)) && reached.insert(**other)),
                );
            }
        }
        Self::of(reached.into_iter().map(|index| all.functions[index]))
    }

    /// Every function of these files, whether or not a program reaches it.
    pub fn of_files(files: &[&'a SourceFile]) -> Self {
        Self::of(files.iter().flat_map(|&file| file.functions.iter().map(move |function| (file, function))))
    }

    fn of(functions: impl Iterator<Item = (&'a SourceFile, &'a Function)>) -> Self {
        let functions: Vec<_> = functions.collect();
        let mut by_name: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, (_, function)) in functions.iter().enumerate() {
            by_name.entry(&function.name).or_default().push(index);
            if let Some(class) = function.scope.last().filter(|_| IMPLICIT.contains(&function.name.as_str()))
            {
                by_name.entry(class).or_default().push(index);
            }
        }
        Self { functions, by_name }
    }

    /// The files that hold a reached function.
    pub fn files(&self) -> Vec<&'a SourceFile> {
        let mut files: Vec<&SourceFile> = self.functions.iter().map(|&(file, _)| file).collect();
        files.dedup_by(|a, b| a.path == b.path);
        files
    }

    /// The functions that a call may mean. Of overloads, only those that take as many arguments.
    fn targets(&self, call: &Call) -> Vec<usize> {
        let named = self.by_name.get(call.name.as_str()).cloned().unwrap_or_default();
        let function = |index: usize| self.functions[index].1;
        let fits = |&index: &usize| {
            function(index).parameters.len() == call.arguments || function(index).name != call.name
        };
        let mut fitting: Vec<usize> = named.iter().copied().filter(fits).collect();
        if call.on_other && LIBRARY_METHODS.contains(&call.name.as_str()) {
            fitting.retain(|&index| self.searches_its_children(function(index)));
        }
        let chosen = if fitting.is_empty() && !call.on_other { named } else { fitting };
        chosen
            .into_iter()
            .filter(|&index| {
                !call.on_other
                    || function(index).is_method
                    || !self.functions[index].0.language.spec().syntax.is_typed
            })
            .collect()
    }

    /// Whether it is a method that loops, in a class that makes more objects of its own kind.
    fn searches_its_children(&self, method: &Function) -> bool {
        let makes_its_own = |class: &String| {
            let mut methods = self.functions.iter().filter(|(_, other)| other.scope.last() == Some(class));
            methods.any(|(_, other)| other.name != "main" && other.mentions.contains(class))
        };
        SEARCH_METHODS.contains(&method.name.as_str())
            && method.loop_depth > 0
            && method.scope.last().is_some_and(makes_its_own)
    }

    /// The functions that `index` calls, directly or through others.
    pub fn called_from(&self, index: usize) -> BTreeSet<usize> {
        let mut called = BTreeSet::new();
        let mut pending = vec![index];
        while let Some(caller) = pending.pop() {
            let targets = self.functions[caller].1.calls.iter().flat_map(|call| self.targets(call));
            pending.extend(targets.filter(|&target| called.insert(target)));
        }
        called
    }
}
