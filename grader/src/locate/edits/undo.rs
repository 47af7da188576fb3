//! Backtracking: what is done before the recursive call must be taken back after it.

use super::Editor;
use super::node::{Call, Node};
use crate::language::Language;
use crate::locate::mistake::Mistake;

impl<'t> Editor<'_, 't> {
    /// Whether it is a recursive call: one of a function that calls itself, from within such a function.
    pub(super) fn is_recursing(&self, node: Node<'t>) -> bool {
        let is_recursive = |name: Node| self.source.recursive.contains(name.text());
        node.call().is_some_and(|call| is_recursive(call.name))
            && node.function().is_some_and(|it| {
                it.is(it.language.spec().syntax.lambdas) || is_recursive(super::names::declared(it))
            })
    }

    fn recurses(&self, statement: Node<'t>) -> bool {
        self.source.recursive.iter().any(|name| statement.text().contains(name))
            && statement.descendants().into_iter().any(|node| self.is_recursing(node))
    }

    /// Whether it is part of a simple statement that follows the recursive call, in the loop over the columns.
    pub(super) fn is_in_undo(&self, node: Node<'t>) -> bool {
        let Some(statement) = node.ancestors().find(|it| it.is_action()) else { return false };
        statement.effect().is_some()
            && statement.enclosing_loop().is_some()
            && statement.neighbours().0.into_iter().any(|earlier| self.recurses(earlier))
    }

    pub(super) fn undo(&mut self, node: Node<'t>) {
        if self.is_recursing(node) {
            let statements = node.ancestors().take_while(|it| !it.is_loop() && !it.is_function());
            for statement in statements.filter(|it| it.is_action() && !it.is(&["return_statement"])) {
                self.round_call(statement, node.line());
            }
        }
        self.row_change(node);
    }

    /// `statement` holds the recursive call on `line`.
    fn round_call(&mut self, statement: Node<'t>, line: usize) {
        let (before, after) = statement.neighbours();
        let inverses = |all: &[Node<'t>]| -> Vec<Vec<String>> {
            // What is done may be done in a branch, as in `if attacked: continue` and `else: mark(column)`.
            let statements =
                all.iter().flat_map(|it| if it.is_loop() { Vec::new() } else { it.walk(|it| !it.is_loop()) });
            let effects = statements.filter_map(Node::effect);
            effects.map(|effect| self.inverses(effect)).filter(|found| !found.is_empty()).collect()
        };
        let (undos, redos) = (inverses(&before), inverses(&after));
        let is_there = |all: &[Node], new: &str| all.iter().any(|it| it.text() == new);
        for undo in undos.iter().flatten().filter(|undo| !is_there(&after, undo)) {
            self.restate(statement, &[statement.text(), undo], line, Mistake::MissingUndo, 9);
            for &wrong in after.iter().filter(|it| it.effect().is_some()) {
                self.restate(wrong, &[undo], wrong.line(), Mistake::WrongUndo, 6);
            }
        }
        if undos.len() > 1 {
            let all: Vec<&str> =
                [statement.text()].into_iter().chain(undos.iter().map(|it| it[0].as_str())).collect();
            self.restate(statement, &all, line, Mistake::MissingUndo, 7);
        }
        for redo in redos.iter().flatten().filter(|redo| !is_there(&before, redo)) {
            self.restate(statement, &[redo, statement.text()], line, Mistake::MissingStatement, 6);
        }
        // Where a later queen simply overwrites an earlier one, there is no undo to tell what the placing was.
        let Some(outer) = statement.enclosing_loop().filter(|_| before.is_empty()) else { return };
        let arrays = self.names.visible(statement).into_iter().filter(|it| {
            (it.holds_numbers() && it.dimensions == 1)
                || (statement.is_python() && statement.source.contains(&format!("{}[", it.name)))
        });
        let arrays: Vec<&str> = arrays.map(|array| array.name).take(2).collect();
        let numbers: Vec<&str> =
            self.names.numbers_at(statement).into_iter().filter(|it| outer.mentions(it)).take(3).collect();
        for array in arrays {
            for (row, column) in
                numbers.iter().flat_map(|row| numbers.iter().map(move |column| (row, column)))
            {
                let place = self.statement(&format!("{array}[{row}] = {column}"));
                self.restate(statement, &[&place, statement.text()], line, Mistake::MissingStatement, 4);
            }
        }
    }

    /// The statements that may take back what `effect` does, likeliest first.
    fn inverses(&self, effect: Node<'t>) -> Vec<String> {
        let mut found = Vec::new();
        if let Some((_, operator)) = effect.step() {
            found.push(effect.with(operator, if operator.text() == "++" { "--" } else { "++" }));
        } else if let Some(pair) =
            std::iter::successors(effect.assignment(), |it| it.right.assignment()).last()
        {
            match pair.operator.text() {
                "=" if pair.left.index().is_some() => {
                    found.extend(
                        self.opposites(pair.right).iter().map(|value| effect.with(pair.right, value)),
                    );
                }
                "+=" => found.push(effect.with(pair.operator, "-=")),
                "-=" => found.push(effect.with(pair.operator, "+=")),
                "|=" | "^=" => found.push(effect.with(pair.operator, "^=")),
                _ => {}
            }
        } else if let Some(call) = effect.call().filter(|_| !self.is_recursing(effect)) {
            found = self.inverse_calls(effect, &call);
        }
        found.iter().map(|expression| self.statement(expression)).collect()
    }

    fn opposites(&self, value: Node<'t>) -> Vec<String> {
        let words: &[&str] = match value.text() {
            "true" => &["false"],
            "false" => &["true"],
            "True" => &["False"],
            "False" => &["True"],
            "0" => &["1"],
            "-1" => &["1", "0"],
            text if text.ends_with(['\'', '"']) => {
                let root = value.ancestors().last().unwrap_or(value);
                let is_alike = |it: &Node| {
                    it.text().len() == 3 && it.text().ends_with(&text[text.len() - 1..]) && it.text() != text
                };
                let mut others: Vec<String> = root
                    .descendants()
                    .iter()
                    .filter(|it| is_alike(it))
                    .map(|it| it.text().to_owned())
                    .collect();
                others.dedup();
                others.truncate(4);
                return others;
            }
            text if self.names.is_number(value)
                || value.is_python()
                || text.chars().all(char::is_uppercase) =>
            {
                &["0", "-1"]
            }
            _ => &[],
        };
        words.iter().map(|&word| word.to_owned()).collect()
    }

    fn inverse_calls(&self, effect: Node<'t>, call: &Call<'t>) -> Vec<String> {
        let is_java = effect.language == Language::Java;
        let renamed = |name: &str| effect.with(call.name, name);
        let is_set =
            call.object.and_then(|it| self.names.variable(it)).is_some_and(|it| it.kind.contains("Set"));
        match (call.object.map(Node::text), call.name.text()) {
            (Some(list), "append") if effect.is_python() => return vec![format!("{list}.pop()")],
            (Some(list), "push") => return vec![format!("{list}.pop()")],
            (Some(_), "push_back" | "emplace_back") => {
                return vec![effect.with_span(call.name.span().start..effect.span().end, "pop_back()")];
            }
            (Some(list), "add") if is_java && !is_set => {
                return vec![format!("{list}.remove({list}.size() - 1)")];
            }
            (Some(_), "add") => return vec![renamed("remove")],
            (Some(_), "remove" | "discard") if is_set || !is_java => return vec![renamed("add")],
            (Some(_), "insert") if !is_java && call.arguments.len() == 1 => return vec![renamed("erase")],
            (Some(_), "erase") => return vec![renamed("insert")],
            (_, "swap") => return vec![effect.text().to_owned()],
            _ => {}
        }
        // The student's own pair, such as place and remove, or one function with a flag.
        let root = effect.ancestors().last().unwrap_or(effect);
        let functions =
            root.descendants().into_iter().filter(|it| it.is(it.language.spec().syntax.functions));
        let signatures: Vec<(&str, String)> =
            functions.map(|it| (super::names::declared(it).text(), parameter_types(it))).collect();
        let Some((_, own)) = signatures.iter().find(|(name, _)| *name == call.name.text()) else {
            return Vec::new();
        };
        let is_partner = |(name, types): &&(&str, String)| {
            types == own && *name != call.name.text() && !self.source.recursive.contains(name)
        };
        let mut found: Vec<String> =
            signatures.iter().filter(is_partner).map(|(name, _)| renamed(name)).collect();
        for &flag in call.arguments.iter().filter(|it| it.number().is_some() || it.is(&["true", "false"])) {
            found.extend(self.opposites(flag).iter().map(|value| effect.with(flag, value)));
        }
        found
    }

    /// A search without recursion must clear the row that it leaves with `row--`, or the one that it enters with `row++`.
    fn row_change(&mut self, statement: Node<'t>) {
        let Some((effect, row)) = statement.effect().and_then(|it| Some((it, it.target()?))) else { return };
        let goes_back = effect.text().contains('-');
        let is_step = row.is_name() && (effect.step().is_some() || effect.text().ends_with('1'));
        let Some(function) = statement.function().filter(|_| is_step) else { return };
        let cells = function.descendants().into_iter().filter_map(Node::target).filter(|cell| {
            cell.index().is_some_and(|(_, index)| index.mentions(row.text()))
                && (self.names.is_number(*cell) || cell.is_python())
        });
        for cell in cells.collect::<Vec<_>>() {
            for empty in ["0", "-1"] {
                let clear = self.statement(&format!("{} = {empty}", cell.text()));
                self.restate(
                    statement,
                    &if goes_back { [&clear, statement.text()] } else { [statement.text(), &clear] },
                    statement.line(),
                    Mistake::MissingStatement,
                    7,
                );
            }
        }
    }
}

/// The types of a function's parameters, as far as they are declared: enough to tell that two functions take the same.
fn parameter_types(function: Node) -> String {
    let list = function
        .descendants()
        .into_iter()
        .find(|it| it.is(&["parameters", "parameter_list", "formal_parameters"]));
    let parameters = list.map(Node::children).unwrap_or_default();
    parameters.iter().map(|it| format!("{},", it.field(&["type"]).map_or("", Node::text))).collect()
}
