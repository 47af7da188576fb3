//! Edits to the flow: jumps, results that get lost, and statements that are needless, missing or misplaced.

use super::node::{Node, indentation};
use super::values::is_endless_condition;
use super::{Editor, restated};
use crate::language::Language;
use crate::locate::mistake::Mistake;

const JUMPS: [&str; 3] = ["return_statement", "break_statement", "continue_statement"];

impl<'t> Editor<'_, 't> {
    pub(super) fn statements(&mut self, node: Node<'t>) {
        if !node.is_action() {
            return;
        }
        if node.is(&JUMPS) {
            self.jump(node);
        } else if let Some(effect) = node.effect().filter(|effect| !effect.is(&["string"])) {
            if !self.gives_first_value(node) {
                let mistake =
                    if self.is_in_undo(effect) { Mistake::WrongUndo } else { Mistake::ExtraStatement };
                self.restate(node, &[], node.line(), mistake, 3);
            }
            self.result(node, effect);
        } else {
            self.block_ends(node);
            self.missing_steps(node);
            self.repeats(node);
        }
        if let Some(&next) = node.neighbours().1.first().filter(|next| next.is_action() && !next.is(&JUMPS))
            && !node.is(&JUMPS)
            && !self.gives_first_value(node)
            && let Some((first, second)) = restated(node, &[next.text()]).zip(restated(next, &[node.text()]))
        {
            self.push(node.line(), vec![first, second], Mistake::Misplaced, 3);
        }
        self.missing_exit(node);
    }

    /// Java refuses a program in which a variable may be read before it is set.
    fn gives_first_value(&self, statement: Node<'t>) -> bool {
        let is_unset = |name: Node| self.names.variable(name).is_some_and(|variable| !variable.has_value);
        let assigned = statement.descendants().into_iter().filter_map(Node::assignment);
        statement.language == Language::Java
            && assigned
                .filter(|it| it.operator.text() == "=")
                .any(|it| is_unset(it.left) && !it.right.mentions(it.left.text()))
    }

    fn jump(&mut self, node: Node<'t>) {
        let (line, is_return) = (node.line(), node.is(&["return_statement"]));
        let mistake = if is_return { Mistake::EarlyReturn } else { Mistake::Jump };
        let is_of_switch = node
            .ancestors()
            .take_while(|it| !it.is_loop())
            .any(|it| it.is(&["switch_statement", "switch_expression"]));
        if is_return && node.children().is_empty() {
            for exit in self.returns(node) {
                self.restate(node, &[&exit], line, Mistake::Value, 8);
            }
        }
        if is_of_switch || is_needed_return(node) {
            return self.returned_call(node);
        }
        self.restate(node, &[], line, mistake, 6);
        for other in loop_jumps(node) {
            self.restate(node, &[&self.statement(other)], line, mistake, if is_return { 7 } else { 9 });
        }
        if !is_return {
            for exit in self.returns(node) {
                self.restate(node, &[&exit], line, mistake, 6);
            }
        }
        self.returned_call(node);
    }

    /// The plain returns that its function could make.
    fn returns(&self, node: Node<'t>) -> Vec<String> {
        let Some(function) = node.function() else { return Vec::new() };
        let values: &[&str] = match function.field(&["type"]).map(Node::text) {
            None if node.is_python() => &["", " True", " False", " 1", " 0"],
            Some("void") => &[""],
            Some("bool" | "boolean") => &[" true", " false"],
            Some("int" | "long" | "long long")
                if !function.field(&["declarator"]).is_some_and(|it| it.is(&["pointer_declarator"])) =>
            {
                &[" 1", " 0"]
            }
            _ => &[],
        };
        values.iter().map(|value| self.statement(&format!("return{value}"))).collect()
    }

    /// `return solve(row + 1)`, where the loop should go on.
    fn returned_call(&mut self, node: Node<'t>) {
        let Some(call) =
            node.children().pop().filter(|it| it.bare().call().is_some() && !is_needed_return(node))
        else {
            return;
        };
        self.restate(node, &[&self.statement(call.bare().text())], node.line(), Mistake::EarlyReturn, 8);
        self.uses_of_result(node, call.bare(), Mistake::EarlyReturn);
    }

    fn result(&mut self, statement: Node<'t>, effect: Node<'t>) {
        if !effect.call().is_some_and(|call| self.source.recursive.contains(call.name.text())) {
            return;
        }
        let is_void =
            statement.function().and_then(|it| it.field(&["type"])).is_some_and(|it| it.text() == "void");
        if statement.function().is_some() && !is_void && self.is_recursing(effect) {
            let returned = self.statement(&format!("return {}", effect.text()));
            self.restate(statement, &[&returned], statement.line(), Mistake::LostResult, 8);
            self.uses_of_result(statement, effect, Mistake::LostResult);
        }
    }

    fn uses_of_result(&mut self, statement: Node<'t>, call: Node<'t>, mistake: Mistake) {
        let (text, line) = (call.text(), statement.line());
        let (is_python, is_java) = (call.is_python(), call.language == Language::Java);
        let returns = self.returns(statement);
        for exit in
            returns.iter().filter(|it| it.to_lowercase().contains("true") || (it.contains('1') && !is_java))
        {
            let tested = if is_python { format!("if {text}: {exit}") } else { format!("if ({text}) {exit}") };
            self.restate(statement, &[&tested], line, mistake, 9);
        }
        if is_python && statement.function().is_some_and(|function| function.text().contains("yield")) {
            self.restate(statement, &[&format!("yield from {text}")], line, mistake, 9);
        }
        if returns.iter().any(|exit| exit.contains('1')) {
            let can_add = |it: &&str| it.chars().any(char::is_lowercase) && self.names.can_set(it, statement);
            for total in self.names.numbers_at(statement).into_iter().filter(can_add).collect::<Vec<_>>() {
                for operator in ["+=", "="] {
                    self.restate(
                        statement,
                        &[&self.statement(&format!("{total} {operator} {text}"))],
                        line,
                        mistake,
                        7,
                    );
                }
            }
        }
    }

    /// A `return` or a `break` that is missing at the end of an `if`, or of a function.
    fn missing_exit(&mut self, node: Node<'t>) {
        let block = node.parent().filter(|parent| parent.is_block()).unwrap_or(node);
        let ends_branch = block.is_in(&["if_statement", "else_clause", "elif_clause"]) && !node.is_loop();
        let ends_function = node.language != Language::Java && block.parent().is_some_and(Node::is_function);
        if !(ends_branch || ends_function) || !node.neighbours().1.is_empty() || node.is(&JUMPS) {
            return;
        }
        if node.is(&["if_statement"]) && node.field(&["alternative"]).is_some() && !ends_function {
            return;
        }
        let mut exits = self.returns(node);
        exits.extend(loop_jumps(node).into_iter().map(|jump| self.statement(jump)));
        if ends_function && node.is_python() {
            let own = self.names.visible(node).into_iter().filter(|it| block.mentions(it.name)).take(8);
            exits.extend(own.map(|variable| format!("return {}", variable.name)));
        }
        let last_line =
            node.line() + if ends_function { node.text().trim_end().matches('\n').count() } else { 0 };
        for exit in exits {
            self.restate(node, &[node.text(), &exit], last_line, Mistake::MissingExit, 5);
        }
    }

    /// Moves a statement across the end of the body of a loop or an `if`: a brace, or an indent, in the wrong place.
    fn block_ends(&mut self, node: Node<'t>) {
        let branch =
            node.fields("alternative").pop().map(|it| match it.is(&["else_clause", "elif_clause"]) {
                true => it.children().pop().unwrap_or(it),
                false => it,
            });
        let Some(body) =
            branch.or(node.field(&["body", "consequence"])).filter(|_| !node.is(&["do_statement"]))
        else {
            return;
        };
        let (inside, outer) = (body.statements(), indentation(node.source, node.span().start).0);
        let Some(&last) = inside.last() else { return };
        let inner = indentation(node.source, last.span().start).0;
        let shifted =
            |it: Node, from: &str, to: &str| it.text().replace(&format!("\n{from}"), &format!("\n{to}"));
        let leaves_loop = |it: Node| it.descendants().iter().any(|it| it.is(&JUMPS[1..])) && node.is_loop();
        let can_leave = |it: Node| it.is_action() && !leaves_loop(it) && !self.uses_names_of(it, node);

        let mut moves = Vec::new();
        if body.is_block() && can_leave(last) && !(is_endless(node) && node.language == Language::Java) {
            let rest = restated(last, &[]).map(|patch| node.with(last, &patch.text));
            let odds = if last.is(&JUMPS) { 9 } else { 6 };
            moves.extend(rest.map(|rest| ([rest, shifted(last, &inner, &outer)], last, odds)));
        }
        if let Some(&first) =
            inside.first().filter(|&&it| node.is_loop() && it.effect().is_some() && can_leave(it))
        {
            let rest = restated(first, &[]).map(|patch| node.with(first, &patch.text));
            moves.extend(rest.map(|rest| ([first.text().to_owned(), rest], first, 5)));
        }
        for (new, moved, odds) in moves {
            let mistake =
                if moved.is(&["return_statement"]) { Mistake::EarlyReturn } else { Mistake::Misplaced };
            self.restate(node, &[&new[0], &new[1]], moved.line(), mistake, odds);
        }

        let Some(&next) = node.neighbours().1.first().filter(|it| it.is_action() && !is_needed_return(**it))
        else {
            return;
        };
        let is_empty = last.text() == ";";
        if last.is(&JUMPS) || self.gives_first_value(next) {
            return;
        }
        let taken_in = shifted(next, &outer, &inner);
        let new: Vec<&str> = [last.text(), &taken_in].into_iter().skip(usize::from(is_empty)).collect();
        let grown = restated(last, &new).and_then(|patch| restated(node, &[&node.with(last, &patch.text)]));
        if let Some((grown, gone)) = grown.zip(restated(next, &[])) {
            let (line, odds) = if is_empty { (last.line(), 10) } else { (next.line(), 6) };
            self.push(line, vec![grown, gone], Mistake::Misplaced, odds);
        }
    }

    /// Whether the statement names a variable that does not exist outside `owner`.
    fn uses_names_of(&self, statement: Node<'t>, owner: Node<'t>) -> bool {
        let is_inner = |name: &Node| {
            let scope = self.names.variable(*name).map(|variable| variable.scope.start);
            scope.is_some_and(|start| owner.span().contains(&start) && !statement.span().contains(&start))
        };
        !statement.is_python() && statement.descendants().iter().filter(|it| it.is_name()).any(is_inner)
    }

    /// A counter that never counts, or a loop whose variable never moves.
    fn missing_steps(&mut self, node: Node<'t>) {
        let Some(body) = node.field(&["body", "consequence"]) else { return };
        let inside = body.statements();
        let is_while = node.is(&["while_statement"]);
        let place =
            if is_while { inside.last() } else { inside.first().filter(|_| node.is(&["if_statement"])) };
        let Some(&place) = place.filter(|it| it.is_action() && !(is_while && it.is(&JUMPS))) else { return };
        let scope = if is_while { body } else { node.ancestors().last().unwrap_or(node) };
        let changes: Vec<Node> = scope.descendants().into_iter().filter(|it| it.target().is_some()).collect();
        let is_reset = |it: &Node| {
            it.assignment().is_some_and(|it| it.operator.text() == "=" && it.right.number() == Some(0))
        };
        for name in self.names.numbers_at(place) {
            let moves = changes
                .iter()
                .any(|it| !is_reset(it) && it.target().is_some_and(|target| target.text() == name));
            let is_wanted = match is_while {
                true => node.field(&["condition"]).is_some_and(|it| it.mentions(name)) || body.mentions(name),
                false => {
                    ["", " "].iter().any(|gap| node.source.contains(&format!("{name}{gap}={gap}0")))
                        || node.source.contains(&format!(" {name};"))
                }
            };
            if moves
                || !is_wanted
                || !name.chars().any(char::is_lowercase)
                || !self.names.can_set(name, place)
            {
                continue;
            }
            for sign in if is_while { &["+", "-"][..] } else { &["+"] } {
                let step = self.statement(&format!("{name} {sign}= 1"));
                let new = if is_while { [place.text(), &step] } else { [&step, place.text()] };
                self.restate(place, &new, place.line(), Mistake::MissingStatement, 5);
            }
        }
    }

    /// `if` for `while`, and the other way round.
    fn repeats(&mut self, node: Node<'t>) {
        let Some(keyword) = node.token(&["if", "while"]).filter(|_| !node.is(&["do_statement"])) else {
            return;
        };
        let has_jump = node.descendants().iter().any(|it| it.is(&JUMPS[1..]));
        let changes_something = node.descendants().iter().any(|it| it.target().is_some());
        if !has_jump && changes_something && node.field(&["alternative"]).is_none() && !is_endless(node) {
            let other = if keyword.text() == "if" { "while" } else { "if" };
            self.restate(node, &[&node.with(keyword, other)], node.line(), Mistake::Repeats, 5);
        }
    }
}

fn is_endless(node: Node) -> bool {
    let condition = node.field(&["condition"]).map(Node::bare);
    node.is(&["while_statement", "for_statement"])
        && !node.is_python()
        && condition.is_none_or(is_endless_condition)
}

/// The ways of leaving the loop's turn there. Java wants a `return` after any loop that can end.
fn loop_jumps(node: Node) -> Vec<&'static str> {
    match node.enclosing_loop() {
        Some(outer) if node.language == Language::Java && is_endless(outer) => vec!["continue"],
        Some(_) => vec!["continue", "break"],
        None => Vec::new(),
    }
}

/// Whether a typed function could reach its end without this `return`.
fn is_needed_return(node: Node) -> bool {
    let Some(body) = node.function().and_then(|function| function.field(&["body"])) else { return false };
    let is_last = body.statements().last().is_some_and(|last| last.contains(node));
    node.is(&["return_statement"])
        && !node.is_python()
        && !node.children().is_empty()
        && is_last
        && node.enclosing_loop().is_none()
}
