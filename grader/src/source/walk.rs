//! One walk over a syntax tree fills in the outline. Each language's [`Syntax`] names the kinds of node;
//! the grammars name a node's fields alike.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::sync::LazyLock;

use regex::{Captures, Regex};
use tree_sitter::{Node, ParseOptions, ParseState, Parser};

use super::outline::{Binding, Call, Function, SourceFile};
use super::signature::{self, children, declared_name, is_comment, text};
use crate::language::Syntax;

/// Bounds on the work that a strange file can cause. The parser reports progress about every 100 steps.
const MAX_NESTING: usize = 300;
const MAX_PROGRESS_REPORTS: usize = 50_000;

pub(super) fn outline(mut file: SourceFile) -> SourceFile {
    let source = std::mem::take(&mut file.text);
    let tree = syntax_tree(&source, file.language);
    file.unparsed = tree.as_ref().map_or_else(
        || Vec::from_iter(Some(0..source.len())),
        |tree| unparsed_parts(tree.root_node(), &source),
    );
    file.is_incomplete = !file.unparsed.is_empty();
    if let Some(tree) = tree {
        file.header_comment = header_comment(tree.root_node(), &source);
        let (syntax, (scope, labels, additions, bound_names)) =
            (file.language.spec().syntax, Default::default());
        let mut walk =
            Walk { file: &mut file, source: &source, syntax, scope, labels, additions, bound_names };
        walk.visit(tree.root_node(), Place::default());
        walk.resolve_bounds();
    }
    SourceFile { text: source, ..file }
}

/// None where the text is too strange to parse.
pub fn syntax_tree(source: &str, language: super::Language) -> Option<tree_sitter::Tree> {
    let mut parser = Parser::new();
    parser.set_language(&language.grammar()).expect("the grammars match the parser");
    let parsed = without_stumbling_blocks(source);
    let mut reports = 0;
    let mut progress = |_: &ParseState| {
        reports += 1;
        if reports > MAX_PROGRESS_REPORTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    parser.parse_with_options(
        &mut |at, _| parsed.as_bytes().get(at..).unwrap_or_default(),
        None,
        Some(options),
    )
}

/// The C and C++ grammars stumble on `new int*[n]`, and on a `#pragma` within a statement. Spaces keep every position.
fn without_stumbling_blocks(source: &str) -> Cow<'_, str> {
    static BLOCK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)\bnew\s[\w:<> ]+\*[* ]*\[|^[ \t]*#[ \t]*pragma omp(?:.*\\\n)*.*")
            .expect("a valid pattern")
    });
    if !source.contains("new ") && !source.contains("pragma omp") {
        return source.into();
    }
    BLOCK.replace_all(source, |found: &Captures| match found[0].starts_with("new") {
        true => found[0].replace('*', " "),
        false => found[0].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect(),
    })
}

/// The errors that may hold a function, a call or a number. A stray letter or a missing `;` holds none of those.
fn unparsed_parts(root: Node, source: &str) -> Vec<Range<usize>> {
    let is_telling = |c: char| "(){}".contains(c) || c.is_ascii_digit();
    let (mut parts, mut pending) = (Vec::new(), vec![root]);
    while let Some(node) = pending.pop() {
        if node.is_error() && text(node, source).contains(is_telling)
            || node.is_missing() && node.kind() != ";"
        {
            parts.push(node.byte_range());
        } else {
            pending.extend(node.children(&mut node.walk()).filter(Node::has_error));
        }
    }
    parts
}

fn header_comment(root: Node, source: &str) -> String {
    let is_note = |node: &Node| is_comment(*node) || signature::is_docstring(*node);
    let is_preamble = |node: &Node| {
        ["include", "import", "package", "using", "use_", "preproc_def"]
            .iter()
            .any(|word| node.kind().contains(word))
    };
    let top = children(root).into_iter().take_while(|node| is_note(node) || is_preamble(node));
    top.filter(is_note).map(|node| text(node, source)).collect::<Vec<_>>().join("\n")
}

pub(super) struct Walk<'a> {
    pub file: &'a mut SourceFile,
    pub source: &'a str,
    pub syntax: &'static Syntax,
    scope: Vec<String>,
    /// The function and the name of each label so far.
    labels: HashSet<(usize, &'a str)>,
    /// The function and the two sides of each `+=` so far.
    pub additions: HashSet<(usize, &'a str, &'a str)>,
    /// The names that bound a loop.
    pub bound_names: HashSet<&'a str>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// An index into the file's functions.
    pub function: usize,
    depth: usize,
    pub loops: usize,
    in_class: bool,
    pub in_arguments: bool,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, node: Node, mut place: Place) {
        place.depth += 1;
        if place.depth > MAX_NESTING {
            self.file.unparsed.push(node.byte_range());
            return self.file.is_incomplete = true;
        }
        let scope_depth = self.scope.len();
        let (syntax, kind) = (self.syntax, node.kind());
        let is = |kinds: &[&str]| kinds.contains(&kind);
        if is(syntax.functions) && place.function != 0 && self.is_use_of_a_macro(node) {
            place.loops += 1;
            let function = self.current(place);
            function.loop_depth = function.loop_depth.max(place.loops);
        } else if is(syntax.functions) {
            return self.function(node, signature::read(node, self.source), place);
        } else if let Some(function) = signature::read_without_type(node, self.source) {
            let inside = self.enter_function(function, place);
            return children(node).into_iter().for_each(|statement| self.visit(statement, inside));
        } else if is(syntax.classes) || is(syntax.namespaces) {
            place.in_class = is(syntax.classes);
            self.enter_scope(node);
        } else if is(syntax.loops) {
            self.counted_loop(node, place);
            place.loops += 1;
            let function = self.current(place);
            function.loop_depth = function.loop_depth.max(place.loops);
            self.loop_condition(node);
        } else if is(&["argument_list", "arguments"]) {
            place.in_arguments = true;
        } else if (is(syntax.bindings) || is(syntax.assignments) || is(syntax.declarations))
            && self.binding(node, place)
        {
            return;
        }
        self.note(node, place);
        children(node).into_iter().for_each(|child| self.visit(child, place));
        self.scope.truncate(scope_depth);
    }

    /// In C, `rep(i) { … }` parses as a function within a function.
    fn is_use_of_a_macro(&self, node: Node) -> bool {
        let name = text(node, self.source).split('(').next().unwrap_or_default().trim_end();
        self.file.language.is_c_family() && self.source.contains(&format!("define {name}("))
    }

    pub fn current(&mut self, place: Place) -> &mut Function {
        &mut self.file.functions[place.function]
    }

    pub fn field(&self, node: Node, names: &[&str]) -> &'a str {
        field(node, names).map_or("", |child| text(child, self.source))
    }

    fn enter_scope(&mut self, node: Node) {
        let name = self.field(node, &["name", "type"]).to_owned();
        let is_public = node
            .named_child(0)
            .is_some_and(|first| first.kind() == "modifiers" && text(first, self.source).contains("public"));
        if is_public && self.scope.is_empty() {
            self.file.public_class = Some(name.clone());
        }
        self.scope.extend((!name.is_empty()).then_some(name));
    }

    fn enter_function(&mut self, mut function: Function, place: Place) -> Place {
        function.scope.splice(0..0, self.scope.iter().cloned());
        function.is_method |= place.in_class;
        function.is_local = place.function != 0;
        // An anonymous class's methods are called by whoever is handed the object.
        if function.is_local && self.syntax.is_all_in_classes {
            self.current(place).mentions.insert(function.name.clone());
        }
        self.file.functions.push(function);
        Place { function: self.file.functions.len() - 1, depth: place.depth, ..Place::default() }
    }

    fn function(&mut self, node: Node, function: Function, place: Place) {
        let inside = self.enter_function(function, place);
        for parameter in signature::defaults(node) {
            self.binding(parameter, inside);
        }
        let is_body = |child: &Node| {
            Some(*child) == node.child_by_field_name("body") || child.kind() == "field_initializer_list"
        };
        children(node).into_iter().filter(is_body).for_each(|body| self.visit(body, inside));
    }

    /// Records a declaration or an assignment. True where it names a lambda, which is then walked as a function.
    fn binding(&mut self, node: Node, place: Place) -> bool {
        if self.syntax.declarations.contains(&node.kind()) {
            self.declaration(node, place);
        }
        let Some(value) = field(node, &["value", "right", "default_value"]) else { return false };
        let target = field(node, &["left"])
            .map_or_else(|| declared_name(node, self.source), |left| text(left, self.source));
        let name = target.rsplit(['.', '>']).next().unwrap_or_default().to_owned();
        if self.syntax.lambdas.contains(&value.kind()) {
            let function =
                Function { name, scope: Vec::new(), is_method: false, ..signature::read(value, self.source) };
            self.function(value, function, place);
            return true;
        }
        let statement = if matches!(node.kind(), "init_declarator" | "variable_declarator") {
            node.parent()
        } else {
            None
        };
        let modifiers =
            self.source.get(statement.unwrap_or(node).start_byte()..value.start_byte()).unwrap_or_default();
        let is_constant = matches!(node.kind(), "preproc_def" | "enumerator")
            || modifiers.split_whitespace().any(|word| matches!(word, "const" | "constexpr" | "final"))
            || (self.syntax.capitals_are_constant && !name.contains(char::is_lowercase));
        if self.syntax.assignments.contains(&node.kind()) {
            self.current(place).assigns.insert(name.clone());
        }
        self.current(place).variables.insert(name.clone());
        // A macro's value runs to the end of its line, comment and all.
        let literal = text(value, self.source).split("//").next().unwrap_or_default().trim_end();
        let value_span = value.start_byte()..value.start_byte() + literal.len();
        let value = integer(literal.trim_matches(['(', ')', ' ']));
        self.file.bindings.push(Binding { name, value, value_span, line: line(node), is_constant });
        false
    }

    fn declaration(&mut self, node: Node, place: Place) {
        let is_constant =
            text(node, self.source).split_whitespace().take(3).any(|word| word.starts_with("const"));
        for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
            let name = declared_name(declarator, self.source).to_owned();
            if signature::function_declarator(declarator).is_some() {
                self.file.commented_prototypes.extend(signature::has_comment_before(node).then_some(name));
            } else if place.function == 0
                && !is_constant
                && (!place.in_class || self.syntax.is_all_in_classes)
            {
                self.file.globals.insert(name);
            }
        }
    }

    /// Records what a node says by itself.
    fn note(&mut self, node: Node, place: Place) {
        let written = text(node, self.source);
        let syntax = self.syntax;
        match node.kind() {
            kind if syntax.names.contains(&kind) => {
                self.current(place).mentions.insert(written.to_owned());
            }
            kind if syntax.calls.contains(&kind) => self.call(node, place),
            kind if syntax.integers.contains(&kind) => {
                self.current(place).integers.extend(integer(written).map(|value| (line(node), value)));
            }
            kind if syntax.lists.contains(&kind) => {
                let values = children(node).into_iter().filter_map(|item| integer(text(item, self.source)));
                self.file.number_lists.push((line(node), values.collect()));
            }
            kind if syntax.strings.contains(&kind) && !node.parent().is_some_and(signature::is_docstring) => {
                let values =
                    written.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
                self.file.number_lists.push((line(node), values.collect()));
            }
            kind if syntax.operations.contains(&kind) => self.arithmetic(node, place),
            kind if syntax.imports.contains(&kind) => {
                let names =
                    field(node, &["path", "source"]).map_or_else(|| children(node), |path| vec![path]);
                let names =
                    names.into_iter().map(|name| text(name, self.source).trim_matches(['<', '>', '"', '\'']));
                self.file.imports.extend(names.map(str::to_owned));
            }
            "range_expression" => children(node).into_iter().skip(1).for_each(|end| self.bound(end)),
            "package_declaration" => {
                self.file.package = node.named_child(0).map(|name| text(name, self.source).to_owned())
            }
            "labeled_statement" => {
                self.labels.insert((place.function, self.field(node, &["label"])));
            }
            "goto_statement" => {
                let is_earlier = self.labels.contains(&(place.function, self.field(node, &["label"])));
                self.current(place).jumps_back |= is_earlier;
            }
            "print_statement" => self.file.print_statements.push(node.byte_range()),
            // What a macro hides is only text to the parser.
            "preproc_arg" => {
                let names = written.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned);
                self.current(place).mentions.extend(names);
            }
            _ => {}
        }
    }

    fn call(&mut self, node: Node, place: Place) {
        let callee = self.field(node, &["function", "name", "type", "constructor"]);
        let callee = callee.split("::<").next().unwrap_or_default();
        let callee =
            if callee.ends_with('>') { callee.split('<').next().unwrap_or_default() } else { callee };
        let start = callee
            .rfind(|c: char| !c.is_alphanumeric() && c != '_')
            .map_or(0, |at| at + callee[at..].chars().next().map_or(1, char::len_utf8));
        let receiver = field(node, &["object"]).map_or(&callee[..start], |object| text(object, self.source));
        let receiver = receiver.trim_end_matches(['.', '-', '>', ':']);
        let is_own = matches!(receiver, "" | "this" | "self" | "Self" | "cls")
            || self.scope.iter().any(|scope| scope == receiver);
        let arguments: Vec<Node> = field(node, &["arguments"])
            .map(children)
            .unwrap_or_default()
            .into_iter()
            .filter(|node| !is_comment(*node))
            .collect();
        for argument in &arguments {
            let binding = |value| Binding {
                name: String::new(),
                value: Some(value),
                value_span: argument.byte_range(),
                line: line(*argument),
                is_constant: false,
            };
            self.file.bindings.extend(integer(text(*argument, self.source)).map(binding));
        }
        match (&callee[start..], &arguments[..]) {
            ("range" | "xrange" | "rangeClosed", [end] | [_, end, ..]) => self.bound(*end),
            ("require", [module]) => {
                self.file.imports.push(text(*module, self.source).replace(['"', '\''], ""))
            }
            _ => {}
        }
        // A C++ lambda recurses by being handed to itself: `self(self, row + 1)`.
        let is_handed_on = arguments.first().is_some_and(|first| text(*first, self.source) == callee);
        let caller = self.current(place);
        let is_itself = is_handed_on && caller.parameters.first().is_some_and(|first| first.name == callee);
        let name = if is_itself { &caller.name } else { &callee[start..] };
        let call = Call {
            name: name.to_owned(),
            arguments: arguments.len(),
            on_other: !is_own,
            is_in_loop: place.loops > 0,
        };
        self.current(place).calls.push(call);
    }
}

pub(super) fn field<'tree>(node: Node<'tree>, names: &[&str]) -> Option<Node<'tree>> {
    names.iter().find_map(|name| node.child_by_field_name(name))
}

pub(super) fn line(node: Node) -> usize {
    node.start_position().row + 1
}

pub(super) fn without_brackets(mut node: Node) -> Node {
    while let ("parenthesized_expression" | "condition_clause", Some(inner)) =
        (node.kind(), node.named_child(0))
    {
        node = inner;
    }
    node
}

pub(super) fn integer(literal: &str) -> Option<u128> {
    if literal.len() > 48 {
        return None;
    }
    literal.trim_end_matches(['u', 'U', 'l', 'L']).replace(['_', '\''], "").parse().ok()
}
