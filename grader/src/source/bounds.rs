//! Where loops start and end.

use tree_sitter::Node;

use super::outline::{Binding, CountedLoop};
use super::signature::{children, text};
use super::walk::{Place, Walk, field, integer, line, without_brackets};

impl Walk<'_> {
    pub(super) fn counted_loop(&mut self, node: Node, place: Place) {
        let in_three_parts = || {
            let setting = field(node, &["initializer", "init"])?;
            let mut parts = [setting].into_iter().chain(children(setting));
            let first = parts.find_map(|part| field(part, &["value", "right"]))?;
            let test = without_brackets(field(node, &["condition"])?);
            let comparison = Some(self.field(test, &["operator"])).filter(|it| matches!(*it, "<" | "<="))?;
            Some((first.byte_range(), field(test, &["right"])?, comparison == "<="))
        };
        let over_a_range = || {
            let range = field(node, &["right", "value"])?;
            let is_call = matches!(self.field(range, &["function"]), "range" | "xrange");
            let ends = field(range, &["arguments"]).filter(|_| is_call);
            match children(ends.or((range.kind() == "range_expression").then_some(range))?)[..] {
                [bound] if is_call => Some((bound.start_byte()..bound.start_byte(), bound, false)),
                [first, bound] => Some((first.byte_range(), bound, text(range, self.source).contains("..="))),
                _ => None,
            }
        };
        let Some((first, bound, reaches_bound)) = in_three_parts().or_else(over_a_range) else { return };
        self.file.counted_loops.push(CountedLoop {
            function: place.function,
            depth: place.loops,
            line: line(node),
            first,
            bound: bound.byte_range(),
            reaches_bound,
        });
    }

    /// Records the 100 of `while (n <= 100 && more)`.
    pub(super) fn loop_condition(&mut self, node: Node) {
        let mut pending = Vec::from_iter(field(node, &["condition"]));
        while let Some(test) = pending.pop().map(without_brackets) {
            let [left, right] = children(test)[..] else { continue };
            match self.source.get(left.end_byte()..right.start_byte()).unwrap_or_default().trim() {
                "<" | "<=" | "!=" | "!==" => self.bound(right),
                ">" | ">=" => self.bound(left),
                "&&" | "and" => pending.extend([left, right]),
                _ => {}
            }
        }
    }

    /// Records a bound: a number or a name, with or without `+ 1`.
    pub(super) fn bound(&mut self, node: Node) {
        let node = without_brackets(node);
        let is_offset = self.field(node, &["operator"]) == "+" && self.field(node, &["right"]) == "1";
        let node = field(node, &["left"]).filter(|_| is_offset).unwrap_or(node);
        let written = text(node, self.source);
        match integer(written) {
            None => self.bound_names.extend(written.rsplit(['.', ':']).next()),
            value => self.file.loop_bounds.push(Binding {
                name: String::new(),
                value,
                value_span: node.byte_range(),
                line: line(node),
                is_constant: false,
            }),
        }
    }

    /// Adds the places where the names among the bounds get their values.
    pub(super) fn resolve_bounds(&mut self) {
        let is_bound = |binding: &&Binding| {
            binding.value.is_some()
                && !binding.name.is_empty()
                && self.bound_names.contains(binding.name.as_str())
        };
        self.file.loop_bounds.extend(self.file.bindings.iter().filter(is_bound).cloned());
        self.file.loop_bounds.sort_by_key(|bound| bound.value_span.start);
    }
}
