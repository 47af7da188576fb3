//! Halvings and doublings, which show a search that uses the board's symmetry.

use tree_sitter::Node;

use super::outline::{Binding, Scaling, SourceFile};
use super::signature::{children, text};
use super::walk::{Place, Walk, field, integer, line, without_brackets};

impl Walk<'_> {
    pub(super) fn arithmetic(&mut self, node: Node, place: Place) {
        let (left, right) = (self.field(node, &["left"]), self.field(node, &["right"]));
        let operator = self.field(node, &["operator"]);
        if operator == "/" {
            self.file.divisions.extend(field(node, &["operator"]).map(|operator| operator.byte_range()));
        }
        // Bit-mask solvers shift their diagonals at every step, which is no halving or doubling.
        if left.starts_with('(') && left.ends_with(')') && left.contains('|') && !left.contains("||") {
            return;
        }
        let is_scaling = !place.in_arguments && !left.contains(['|', '^', '&']);
        let is_two = |operand: &str| integer(operand.trim_end_matches(".0")) == Some(2);
        // `board[row][column] += 1` marks a square, once for each line of attack.
        let is_a_square =
            left.split_once("][").is_some_and(|(_, column)| column.starts_with(char::is_alphabetic));
        let adds_again = operator == "+="
            && !is_a_square
            && integer(right).is_none()
            && !is_a_loops_step(node)
            && !self.additions.insert((place.function, left, right));
        let (source, syntax) = (self.source, self.syntax);
        // `total = total + 2`.
        let is_own_target = |operand: &str| {
            let assignment = node.parent().filter(|parent| syntax.assignments.contains(&parent.kind()));
            assignment
                .and_then(|it| field(it, &["left"]))
                .is_some_and(|target| text(target, source) == operand)
        };
        // 2, or `is_middle ? 1 : 2`.
        let is_step_of_two = |operand: Option<Node>| {
            operand.map(without_brackets).is_some_and(|operand| {
                let branches = || children(operand).into_iter().map(|branch| text(branch, source));
                is_two(text(operand, source))
                    || (syntax.conditionals.contains(&operand.kind())
                        && branches().any(is_two)
                        && branches().any(|it| it == "1"))
            })
        };
        // `2 * n - 1` is the number of diagonals.
        let is_offset = |sum: Node| {
            self.field(sum, &["operator"]) == "-" && integer(self.field(sum, &["right"])).is_some()
        };
        if operator == "*"
            && node.parent().is_some_and(|parent| is_offset(parent) || is_an_index(node, parent))
        {
            return;
        }
        // `(r << 3) + (r << 1)` is ten times r, in code that reads numbers quickly.
        let sum = node.parent().and_then(|brackets| brackets.parent()).filter(|_| operator == "<<");
        if sum.is_some_and(|sum| text(sum, source).replace(' ', "").contains(&format!("({left}<<3)"))) {
            return;
        }
        let function = self.current(place);
        let (halvings, doublings) = (&mut function.halvings, &mut function.doublings);
        let (list, operand, factor, disabled) = match (operator, right) {
            ("/" | "//" | "/=" | "//=", _) if is_two(right) => (halvings, left, "right", '1'),
            (">>", "1") if is_scaling => (halvings, left, "right", '0'),
            ("+=", _) if is_a_loops_step(node) && left != right => return,
            ("*" | "*=" | "+=", _) if is_step_of_two(field(node, &["right"])) => {
                (doublings, left, "right", '1')
            }
            ("*", _) if is_step_of_two(field(node, &["left"])) => (doublings, right, "left", '1'),
            // Shifting a mask is as common as doubling a total, so the name must say which it is.
            ("<<" | "<<=", "1") if is_scaling && !names_a_mask(left) => (doublings, left, "right", '0'),
            ("+" | "+=", _) if left == right => (doublings, left, "right", '0'),
            ("+", _)
                if left
                    .rsplit_once('+')
                    .is_some_and(|(_, last)| last.trim() == right && integer(right).is_none()) =>
            {
                (doublings, right, "right", '0')
            }
            ("+", _) if is_own_target(left) && is_step_of_two(field(node, &["right"])) => {
                (doublings, left, "right", '1')
            }
            ("+", _) if is_own_target(right) && is_two(left) => (doublings, right, "left", '1'),
            _ if adds_again => (doublings, right, "right", '0'),
            _ => return,
        };
        list.extend(field(node, &[factor]).map(|factor| Scaling {
            line: line(node),
            operand: operand.chars().take(80).collect(),
            disabled: (factor.byte_range(), disabled),
        }));
    }
}

impl Scaling {
    /// The doubling that a variable set to 2 may stand for.
    pub fn of_weight(binding: &Binding) -> Option<Self> {
        (binding.value == Some(2) && !binding.name.is_empty()).then(|| Self {
            line: binding.line,
            operand: binding.name.clone(),
            disabled: (binding.value_span.clone(), '1'),
        })
    }

    /// Whether both shift a plain variable, on one line or on neighbouring ones.
    pub fn is_shift_beside(&self, other: &Self) -> bool {
        let is_shift =
            |it: &Self| it.disabled.1 == '0' && it.operand.chars().all(|c| c.is_alphanumeric() || c == '_');
        is_shift(self) && is_shift(other) && self.line.abs_diff(other.line) <= 1
    }

    /// Its file without it. Everything else keeps its place.
    pub fn disabled_in(&self, file: &SourceFile) -> SourceFile {
        let (mut text, (span, digit)) = (file.text.clone(), &self.disabled);
        text.replace_range(span.clone(), &format!("{digit:0$}", span.len()));
        file.with_text(text)
    }
}

/// As in `for (…; …; square += step)`.
fn is_a_loops_step(node: Node) -> bool {
    node.parent().and_then(|parent| field(parent, &["update", "increment"])) == Some(node)
}

/// As in `diagonals[2 * row]`, or in the size of an array.
fn is_an_index(node: Node, parent: Node) -> bool {
    ["subscript_argument_list", "array_declarator", "new_declarator", "dimensions_expr"]
        .contains(&parent.kind())
        || field(parent, &["index", "subscript"]) == Some(node)
}

fn names_a_mask(operand: &str) -> bool {
    let name = operand.split(['[', '(']).next().unwrap_or_default().to_lowercase();
    let holds = |words: &[&str]| words.iter().any(|word| name.contains(word));
    holds(&["row", "col", "mask", "map", "bit", "diag"])
        && !holds(&["count", "cnt", "total", "sum", "sol", "ans", "num"])
}
