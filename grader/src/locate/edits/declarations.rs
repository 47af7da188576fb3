//! Edits to how values are stored: sharing, copies, first values and sizes.

use super::names::declared;
use super::node::{Node, indentation};
use super::{Editor, Form, Patch};
use crate::language::Language;
use crate::locate::goal::is_placeholder;
use crate::locate::mistake::Mistake;

/// Room enough for the diagonals of any board that is graded.
const AMPLE: i64 = 64;
const CHANGING_METHODS: [&str; 5] = ["push_back", "emplace_back", "pop_back", "insert", "push"];

/// Whether C or C++ needs the value there before the program runs.
pub(super) fn is_constant_context(node: Node) -> bool {
    if !node.language.is_c_family() {
        return false;
    }
    node.ancestors().take_while(|it| !it.is_block() && !it.is_function()).any(|outer| {
        let has = |word: &str| outer.children().iter().any(|child| child.text() == word);
        let is_plain =
            || !node.descendants().iter().any(|it| it.is_name() && it.text().contains(char::is_lowercase));
        let is_global_in_c = || node.language == Language::C && outer.function().is_none();
        outer.is(&["array_declarator"])
            || (outer.is(&["declaration", "field_declaration"])
                && (has("static") || has("constexpr") || (has("const") && is_plain()) || is_global_in_c()))
    })
}

impl<'t> Editor<'_, 't> {
    pub(super) fn declarations(&mut self, node: Node<'t>) {
        self.sharing(node);
        self.sizes(node);
        if node.language.is_c_family() {
            self.addresses(node);
            self.first_values(node);
        }
        if node.is(&["function_definition"]) {
            if node.is_python() { self.outer_names(node) } else { self.references(node) }
        }
    }

    fn sharing(&mut self, node: Node<'t>) {
        if let Some(pair) = node.binary_of(&["*"]).filter(|_| node.is_python()) {
            for (list, count) in [(pair.left, pair.right), (pair.right, pair.left)] {
                if let [row] = list.children()[..]
                    && list.is(&["list"])
                    && (row.text().contains('[') || self.names.is_container(row))
                {
                    let row =
                        if row.is_name() { format!("list({})", row.text()) } else { row.text().to_owned() };
                    self.replace(
                        node,
                        &format!("[{row} for _ in range({})]", count.text()),
                        Mistake::SharedRows,
                        10,
                    );
                }
            }
        }
        // A board that is kept, or a copy of only its outer list.
        let keeps = |it: Node| it.call_of(&["append", "add"]).is_some();
        let is_kept = (node.is_in(&["argument_list"]) && node.ancestors().nth(1).is_some_and(keeps))
            || node.is_in(&["yield", "list", "return_statement"])
            || (node.is_field(&["right", "value"])
                && node.is_in(&["assignment", "variable_declarator", "assignment_expression"]));
        if !is_kept {
            return;
        }
        let is_row =
            |it: Node| it == node && it.is_python() && it.index().is_some() && !self.names.is_number(it);
        let is_board = |it: &Node| (it.is_name() && self.names.is_container(*it)) || is_row(*it);
        let is_shallow = node.text().ends_with("[:]") || node.call_of(&["copy", "list", "clone"]).is_some();
        let parts = if is_shallow { node.descendants() } else { vec![node] };
        let Some(board) = parts.into_iter().find(is_board) else { return };
        let (name, variable) = (board.text(), self.names.variable(board));
        let copies = match (node.language, variable.map(|it| (it.kind, it.dimensions))) {
            (Language::Python, _) => vec![format!("{name}[:]"), format!("[list(row) for row in {name}]")],
            (Language::Java, Some((kind, 1))) if kind.contains("List<") => {
                vec![format!("new java.util.ArrayList<>({name})")]
            }
            (Language::Java, Some((kind, 1))) if !kind.contains('<') => vec![format!("{name}.clone()")],
            (Language::Java, Some((kind, 2))) if kind.ends_with("[][]") => {
                vec![format!(
                    "java.util.Arrays.stream({name}).map({}::clone).toArray({kind}::new)",
                    &kind[..kind.len() - 2]
                )]
            }
            _ => Vec::new(),
        };
        copies.iter().for_each(|copy| self.replace(node, copy, Mistake::SharedBoard, 9));
    }

    fn sizes(&mut self, node: Node<'t>) {
        let is_repeat =
            |it: Node| it.binary_of(&["*"]).is_some_and(|pair| pair.left.is(&["list"]) && pair.right == node);
        let is_first_argument =
            node.is_in(&["argument_list"]) && node.source[..node.span().start].trim_end().ends_with('(');
        let makes_vector = |it: Node| {
            it.is(&["init_declarator", "field_initializer"])
                || it.call_of(&["resize", "assign", "calloc"]).is_some()
        };
        let is_size = node.is_in(&["dimensions_expr", "new_declarator"])
            || (node.is_in(&["array_declarator"]) && node.is_field(&["size"]))
            || node.parent().is_some_and(is_repeat)
            || (is_first_argument && node.ancestors().nth(1).is_some_and(makes_vector));
        if is_size && node.number().is_none_or(|value| value < AMPLE || is_placeholder(value)) {
            let is_small_number = node.number().is_some_and(|value| !is_placeholder(value));
            let larger = if is_small_number {
                AMPLE.to_string()
            } else {
                format!("(2 * ({}) + 1)", node.bare().text())
            };
            self.replace(node, &larger, Mistake::TooSmall, 6);
        }
        if let Some(&[size]) = node.call_of(&["malloc"]).as_ref().map(|call| &call.arguments[..]) {
            self.replace(node, &format!("calloc({}, 1)", size.text()), Mistake::Unset, 8);
            self.replace(size, &format!("({}) * sizeof(long)", size.text()), Mistake::TooSmall, 6);
        }
        if let Some(&[_, _, size]) =
            node.call_of(&["memcpy", "memset"]).as_ref().map(|call| &call.arguments[..])
        {
            self.replace(size, &format!("({}) * sizeof(int)", size.text()), Mistake::TooSmall, 7);
        }
        let is_constant = node.is_in(&["preproc_def"])
            || node
                .ancestors()
                .nth(1)
                .is_some_and(|it| it.text().contains("const ") || it.text().contains("final "));
        let value = node.text().split_whitespace().next().and_then(|word| word.parse::<i64>().ok());
        if is_constant && node.is_field(&["value"]) && value.is_some_and(|value| (4..AMPLE).contains(&value))
        {
            self.rewrite(node, &AMPLE.to_string(), Mistake::TooSmall, 6);
        }
    }

    fn addresses(&mut self, node: Node<'t>) {
        let Some(call) = node.call_of(&["scanf", "sscanf", "fscanf", "scanf_s"]) else { return };
        for argument in call.arguments.into_iter().filter(|&it| it.is_name() && self.names.is_number(it)) {
            self.replace(argument, &format!("&{}", argument.text()), Mistake::Address, 10);
        }
    }

    /// A local variable that may be read before it is set, or one that wrongly keeps its value between calls.
    fn first_values(&mut self, node: Node<'t>) {
        let Some(kind) = node
            .field(&["type"])
            .filter(|_| node.is(&["declaration"]) && node.is_in(&["compound_statement"]))
        else {
            return;
        };
        if let Some(keyword) = node.children().into_iter().find(|child| child.text() == "static") {
            return self.rewrite(keyword, "", Mistake::Value, 6);
        }
        if !kind.is(&["primitive_type", "sized_type_specifier"]) {
            return;
        }
        for declarator in
            node.fields("declarator").into_iter().filter(|it| it.is(&["identifier", "array_declarator"]))
        {
            let name = declared(declarator).text();
            if declarator.is(&["array_declarator"]) {
                let cleared = format!("{} __builtin_memset({name}, 0, sizeof {name});", node.text());
                self.rewrite(node, &cleared, Mistake::Unset, 7);
                continue;
            }
            let later = node.neighbours().1.into_iter().flat_map(Node::descendants);
            let first_use = later.into_iter().find(|it| it.text() == name).and_then(Node::parent);
            let is_set = |it: Node| {
                it.assignment().is_some_and(|it| {
                    it.operator.text() == "=" && it.left.text() == name && !it.right.mentions(name)
                }) || it.binary_of(&[">>"]).is_some()
                    || it.ancestors().take(2).any(|it| it.call_of(&["scanf"]).is_some())
            };
            if first_use.is_some_and(|it| !is_set(it)) {
                self.rewrite(declarator, &format!("{name} = 0"), Mistake::Unset, 9);
            }
        }
    }

    /// A C++ parameter that the function changes, with or without `&`.
    fn references(&mut self, function: Node<'t>) {
        let list = function.field(&["declarator"]).and_then(|it| it.field(&["parameters"]));
        let Some((list, body)) =
            list.zip(function.field(&["body"])).filter(|_| function.language == Language::Cpp)
        else {
            return;
        };
        let changed: Vec<&str> = (body.descendants().into_iter())
            .filter_map(|it| it.target().or_else(|| it.call_of(&CHANGING_METHODS)?.object))
            .map(|target| target.array().text())
            .collect();
        let root = function.ancestors().last().unwrap_or(function);
        let is_namesake =
            |it: &Node| it.is(&["function_declarator"]) && declared(*it).text() == declared(function).text();
        let lists: Vec<Node> = root
            .descendants()
            .into_iter()
            .filter(is_namesake)
            .filter_map(|it| it.field(&["parameters"]))
            .collect();
        for (place, parameter) in list.children().into_iter().enumerate() {
            let Some(declarator) =
                parameter.field(&["declarator"]).filter(|it| it.is(&["identifier", "reference_declarator"]))
            else {
                continue;
            };
            let name = declared(declarator);
            let is_container = parameter.text().contains('<');
            if !(changed.contains(&name.text()) || is_container) || parameter.text().contains("const ") {
                continue;
            }
            let is_reference = name != declarator;
            let toggled = |own: Node| match own.field(&["type"]) {
                Some(kind) if !is_reference => own.with(kind, &format!("{}&", kind.text())),
                _ => own.text().replace('&', " "),
            };
            // Its prototypes must change with it.
            let same = lists.iter().filter_map(|list| list.children().get(place).copied());
            let patches =
                same.map(|own| Patch { site: own.span(), form: Form::Fixed, text: toggled(own) }).collect();
            let odds = if !is_reference && changed.contains(&name.text()) { 8 } else { 4 };
            self.push(parameter.line(), patches, Mistake::Copied, odds);
        }
    }

    /// A missing `global` or `nonlocal`.
    fn outer_names(&mut self, function: Node<'t>) {
        let Some(body) = function.field(&["body"]) else { return };
        let Some(&first) = body.children().first() else { return };
        let is_declared = |name: &str| {
            body.children()
                .iter()
                .any(|it| it.is(&["global_statement", "nonlocal_statement"]) && it.mentions(name))
        };
        let is_parameter = |name: &str| function.field(&["parameters"]).is_some_and(|it| it.mentions(name));
        let outer = function.function().unwrap_or(function.ancestors().last().unwrap_or(function));
        let targets =
            |scope: Node<'t>| scope.walk(|it| !it.is_function()).into_iter().filter_map(Node::target);
        for target in targets(body)
            .filter(|it| it.is(&["identifier"]) && !is_declared(it.text()) && !is_parameter(it.text()))
        {
            let name = target.text();
            let keyword = match targets(outer).any(|it| it.text() == name) {
                true if outer.is_function() => "nonlocal",
                true => "global",
                false if function.source.contains(&format!("global {name}")) => "global",
                false => continue,
            };
            let text = format!(
                "{keyword} {name}\n{}{}",
                indentation(first.source, first.span().start).0,
                first.text()
            );
            self.push(
                target.line(),
                vec![Patch { site: first.span(), form: Form::Fixed, text }],
                Mistake::Local,
                9,
            );
        }
    }
}
