//! A source file as tokens that survive the usual disguises: layout, comments, types and the spelling of operators.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::{Node, Parser};

use crate::language::Language;

/// Nodes that say nothing of how a program works, in any of the grammars.
const IGNORED: [&str; 24] = [
    "preproc_include",
    "import_declaration",
    "import_statement",
    "import_from_statement",
    "package_declaration",
    "using_declaration",
    "use_declaration",
    "namespace_identifier",
    "modifiers",
    "type_qualifier",
    "storage_class_specifier",
    "access_specifier",
    "visibility_modifier",
    "mutable_specifier",
    "attribute_item",
    "{",
    "}",
    ")",
    "]",
    ",",
    ";",
    ":",
    "::",
    "else",
];
const TYPES: [&str; 6] = [
    "primitive_type",
    "sized_type_specifier",
    "integral_type",
    "floating_point_type",
    "boolean_type",
    "void_type",
];
const STRINGS: [&str; 7] = [
    "string",
    "template_string",
    "string_literal",
    "raw_string_literal",
    "concatenated_string",
    "char_literal",
    "character_literal",
];
const COMMUTATIVE: [&str; 10] = ["==", "!=", "+", "*", "&", "|", "&&", "||", "and", "or"];
const MAX_PADDING_NODES: usize = 12;

#[derive(Clone, Copy)]
pub struct Token {
    pub hash: u64,
    /// The author chose its spelling, so only the pattern of its repeats counts.
    pub is_name: bool,
    /// From 0.
    pub line: usize,
}

#[derive(Default)]
pub struct Tokens<'a> {
    pub code: Vec<Token>,
    pub comments: Vec<&'a str>,
    pub strings: Vec<&'a str>,
}

/// What is still to be read: a node, or a symbol that stands for one, with its line.
#[derive(Clone, Copy)]
enum Pending<'tree> {
    Node(Node<'tree>),
    Symbol(&'static str, usize),
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Without a grammar, every word counts as a name, and each other sign as itself.
pub fn read_unparsed(source: &str) -> Tokens<'_> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+|\S").expect("a valid pattern"));
    let code = source.lines().enumerate().flat_map(|(line, text)| {
        let token = move |text: &str| Token {
            hash: hash(text),
            is_name: text.starts_with(char::is_alphabetic),
            line,
        };
        TOKEN.find_iter(text).map(move |found| token(found.as_str()))
    });
    Tokens { code: code.collect(), ..Tokens::default() }
}

pub fn read(source: &str, language: Language) -> Tokens<'_> {
    let mut parser = Parser::new();
    parser.set_language(&language.grammar()).expect("the grammar suits the parser");
    let mut tokens = Tokens::default();
    let Some(tree) = parser.parse(source, None) else { return tokens };
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for word in source.split(|c: char| !c.is_alphanumeric() && c != '_') {
        *uses.entry(word).or_default() += 1;
    }
    // Students' code can nest more deeply than the call stack allows.
    let (mut stack, mut cursor) = (vec![Pending::Node(tree.root_node())], tree.walk());
    while let Some(pending) = stack.pop() {
        let node = match pending {
            Pending::Node(node) => node,
            Pending::Symbol(symbol, line) => {
                tokens.code.push(Token { hash: hash(symbol), is_name: false, line });
                continue;
            }
        };
        let (kind, text, line) = (node.kind(), text_of(node, source), node.start_position().row);
        if kind.ends_with("comment") || is_docstring(node) {
            tokens.comments.push(text);
        } else if IGNORED.contains(&kind) || text.is_empty() || is_padding(node, source, &uses) {
            continue;
        } else if kind.ends_with("identifier") && node.child_count() == 0 {
            tokens.code.push(Token { hash: hash(text), is_name: true, line });
        } else if STRINGS.contains(&kind) {
            tokens.strings.push(text);
            stack.push(Pending::Symbol("string", line));
        } else if TYPES.contains(&kind) {
            stack.push(Pending::Symbol("type", line));
        } else if node.child_count() == 0 {
            tokens.code.push(Token { hash: hash(symbol(text)), is_name: false, line });
        } else if kind == "for_statement" && node.child_by_field_name("condition").is_some() {
            stack.extend(as_while_loop(node).into_iter().rev());
        } else {
            let children: Vec<Node> = node.children(&mut cursor).collect();
            match normal_form(kind, &children, source) {
                Some(parts) => stack.extend(parts.into_iter().rev()),
                None => stack.extend(children.into_iter().rev().map(Pending::Node)),
            }
        }
    }
    // A token that was moved later counts as being where it now stands.
    for index in 1..tokens.code.len() {
        tokens.code[index].line = tokens.code[index].line.max(tokens.code[index - 1].line);
    }
    tokens
}

fn text_of<'a>(node: Node, source: &'a str) -> &'a str {
    source.get(node.byte_range()).unwrap_or("")
}

fn is_docstring(node: Node) -> bool {
    node.kind() == "expression_statement" && node.child(0).is_some_and(|first| first.kind() == "string")
}

/// Whether it is a short statement such as `int spare = 7;`, which calls nothing and whose names are used nowhere else.
fn is_padding(node: Node, source: &str, uses: &HashMap<&str, usize>) -> bool {
    let is_statement = node.kind().ends_with("declaration") || node.kind() == "expression_statement";
    if !is_statement || node.descendant_count() > MAX_PADDING_NODES || text_of(node, source).contains('(') {
        return false;
    }
    let mut cursor = node.walk();
    let descendant = |index| {
        cursor.goto_descendant(index);
        cursor.node()
    };
    let mut names =
        (0..node.descendant_count()).map(descendant).filter(|it| it.kind() == "identifier").peekable();
    names.peek().is_some() && names.all(|name| uses.get(text_of(name, source)) == Some(&1))
}

/// Reads `for (a; b; c) d` as `a; while (b) { d; c }`.
fn as_while_loop(node: Node) -> Vec<Pending> {
    let parts = |fields: &[&str]| -> Vec<Pending> {
        let of = |field: &&str| node.children_by_field_name(field, &mut node.walk()).collect::<Vec<_>>();
        fields.iter().flat_map(of).map(Pending::Node).collect()
    };
    let keyword = ["while", "("].map(|symbol| Pending::Symbol(symbol, node.start_position().row));
    [parts(&["initializer", "init"]), keyword.into(), parts(&["condition", "body", "update", "increment"])]
        .concat()
}

/// One spelling for the words and numbers that a copier swaps freely.
fn symbol(text: &str) -> &str {
    match text {
        "true" | "True" => "1",
        "false" | "False" | "NULL" | "nullptr" | "null" | "None" => "0",
        "elif" => "if",
        "var" | "const" => "let",
        "===" => "==",
        "!==" => "!=",
        "->" => ".",
        "0" | "1" | "2" => text,
        _ if text.starts_with(|c: char| c.is_ascii_digit()) => "number",
        _ => text,
    }
}

/// Reads `b > a` as `a < b`, `1 + i` as `i + 1`, and `i++` and `i = i + 1` as `i += 1`.
fn normal_form<'tree>(kind: &str, children: &[Node<'tree>], source: &str) -> Option<[Pending<'tree>; 3]> {
    let line = children[0].start_position().row;
    let binary = |left, operator, right| Some([Pending::Node(left), Pending::Symbol(operator, line), right]);
    let compound = |operator: Node| match operator.kind() {
        "+" | "++" => Some("+="),
        "-" | "--" => Some("-="),
        _ => None,
    };
    match *children {
        [first, second] if kind == "update_expression" => {
            let (operand, operator) = if first.is_named() { (first, second) } else { (second, first) };
            binary(operand, compound(operator)?, Pending::Symbol("1", line))
        }
        [target, equals, value] if equals.kind() == "=" && value.child_count() == 3 => {
            value.child(0).filter(|&first| text_of(first, source) == text_of(target, source))?;
            binary(target, compound(value.child(1)?)?, Pending::Node(value.child(2)?))
        }
        [left, operator, right] if left.is_named() && right.is_named() => {
            let rank = |node: Node| (node.descendant_count(), node.kind().ends_with("identifier"));
            match operator.kind() {
                ">" => binary(right, "<", Pending::Node(left)),
                ">=" => binary(right, "<=", Pending::Node(left)),
                same if COMMUTATIVE.contains(&same) && rank(left) < rank(right) => {
                    Some([right, operator, left].map(Pending::Node))
                }
                _ => None,
            }
        }
        _ => None,
    }
}
