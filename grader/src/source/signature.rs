//! A function's name, parameters and comment, from its node.

use tree_sitter::Node;

use super::outline::{Function, Parameter};

pub(super) fn text<'a>(node: Node, source: &'a str) -> &'a str {
    source.get(node.byte_range()).unwrap_or_default()
}

pub(super) fn children<'a>(node: Node<'a>) -> Vec<Node<'a>> {
    node.named_children(&mut node.walk()).collect()
}

pub(super) fn is_comment(node: Node) -> bool {
    node.kind().ends_with("comment")
}

/// C's declarators nest: `*board[8]` is a pointer to an array of a name.
fn declarators(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(Some(node), |node| match node.kind() {
        "reference_declarator" | "parenthesized_declarator" => node.named_child(0),
        _ => ["declarator", "pattern"].iter().find_map(|field| node.child_by_field_name(field)),
    })
}

/// The name that a declaration, a parameter or a definition introduces.
pub(super) fn declared_name<'a>(node: Node, source: &'a str) -> &'a str {
    let innermost = declarators(node).last().unwrap_or(node);
    let named = match innermost.kind() {
        "qualified_identifier" => innermost,
        "typed_parameter" => innermost.named_child(0).unwrap_or(innermost),
        _ => innermost.child_by_field_name("name").unwrap_or(innermost),
    };
    text(named, source)
}

pub(super) fn function_declarator(node: Node) -> Option<Node> {
    declarators(node).find(|node| node.kind().ends_with("function_declarator"))
}

pub(super) fn read(node: Node, source: &str) -> Function {
    let declarator = function_declarator(node);
    let list = declarator.unwrap_or(node).child_by_field_name("parameters");
    let is_parameter = |node: &Node| {
        !is_comment(*node) && !matches!(text(*node, source), "void" | "self" | "cls" | "&self" | "&mut self")
    };
    let words = || text(node, source).split(|c: char| !c.is_alphanumeric() && c != '_');
    let parameters = list
        .map(children)
        .unwrap_or_default()
        .into_iter()
        .chain(node.child_by_field_name("parameter"))
        .filter(is_parameter)
        .map(|parameter| Parameter {
            name: declared_name(parameter, source).to_owned(),
            text: text(parameter, source).to_owned(),
            is_used: words().filter(|word| *word == declared_name(parameter, source)).nth(1).is_some(),
        });
    // In C's `main(void)`, which has no return type, the grammar takes the name for the type.
    let is_untyped = node.kind() == "function_definition"
        && declarator.is_none()
        && node.child_by_field_name("declarator").is_some();
    let name = match node.child_by_field_name("type").filter(|_| is_untyped) {
        Some(name) => text(name, source).split('(').next().unwrap_or_default(),
        None => declared_name(node, source),
    };
    let mut path: Vec<String> = name.split("::").map(|part| part.trim().to_owned()).collect();
    let name_start = declarator.or(node.child_by_field_name("name")).unwrap_or(node).start_byte();
    let type_start = node.child_by_field_name("type").map_or(name_start, |node| node.start_byte());
    let modifiers = source.get(node.start_byte()..name_start).unwrap_or_default();
    Function {
        // Visual Studio's projects start at `_tmain`.
        name: path.pop().map(|name| name.replace("_tmain", "main")).unwrap_or_default(),
        is_method: !path.is_empty(),
        scope: path,
        is_static: modifiers.split_whitespace().any(|word| word == "static"),
        line: node.start_position().row + 1,
        parameters: parameters.collect(),
        returns: source.get(type_start..name_start).unwrap_or_default().trim().to_owned(),
        has_comment: has_comment_before(node) || has_comment_inside(node),
        ..Function::default()
    }
}

/// The function whose `body` stands by itself in a C file. The grammar takes a heading with no return type, such as
/// `main()`, for a call.
pub(super) fn read_without_type(body: Node, source: &str) -> Option<Function> {
    if body.kind() != "compound_statement" || body.parent()?.kind() != "translation_unit" {
        return None;
    }
    let mut earlier = std::iter::successors(body.prev_named_sibling(), Node::prev_named_sibling);
    let heading = earlier.find(|node| text(*node, source).contains('(') && !is_comment(*node))?;
    let name = text(heading, source).split('(').next()?.trim();
    let opens_with_a_comment = body.named_child(0).is_some_and(is_comment);
    name.chars().all(|c| c.is_alphanumeric() || c == '_').then(|| Function {
        name: name.to_owned(),
        line: heading.start_position().row + 1,
        returns: "int".to_owned(),
        has_comment: has_comment_before(heading) || has_comment_before(body) || opens_with_a_comment,
        ..Function::default()
    })
}

/// Its parameters that have a default value.
pub(super) fn defaults(node: Node) -> Vec<Node> {
    let list = function_declarator(node).unwrap_or(node).child_by_field_name("parameters");
    let has_default = |it: &Node| {
        ["value", "right", "default_value"].iter().any(|name| it.child_by_field_name(name).is_some())
    };
    list.map(children).unwrap_or_default().into_iter().filter(has_default).collect()
}

/// A comment above it, or beside its first line.
pub(super) fn has_comment_before(node: Node) -> bool {
    let wrapper = node.parent().filter(|parent| {
        matches!(parent.kind(), "template_declaration" | "decorated_definition" | "export_statement")
    });
    let node = wrapper.unwrap_or(node);
    let mut earlier = std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling);
    // In Python, a comment above a class's first method stands before the class's body.
    let previous =
        earlier.find(|node| node.kind() != "attribute_item").or_else(|| node.parent()?.prev_named_sibling());
    let closes_another = |comment: Node| {
        comment.prev_named_sibling().is_some_and(|code| {
            !is_comment(code)
                && code.end_position().row == comment.start_position().row
                && code.end_position().column > 0
        })
    };
    let beside =
        node.next_named_sibling().filter(|next| next.start_position().row == node.start_position().row);
    previous.is_some_and(|previous| is_comment(previous) && !closes_another(previous))
        || beside.is_some_and(is_comment)
}

/// A comment or a docstring that opens its body.
fn has_comment_inside(node: Node) -> bool {
    let first = node.child_by_field_name("body").and_then(|body| body.named_child(0));
    children(node).into_iter().any(is_comment)
        || first.is_some_and(|first| is_comment(first) || is_docstring(first))
}

pub(super) fn is_docstring(node: Node) -> bool {
    node.kind() == "string"
        || (node.kind() == "expression_statement"
            && node.named_child(0).is_some_and(|child| child.kind() == "string"))
}
