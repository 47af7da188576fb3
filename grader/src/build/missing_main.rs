//! A `main` for a counting function that takes no n, such as `int eight_queens(void)`. No driver can give it a size, but as a
//! program it has a constant that can be changed.

use super::{Project, write};
use crate::error::Error;
use crate::source::{Function, SourceFile};

impl Project<'_> {
    /// Adds one to the end of the function's file, where the assignment accepts a function and nothing else could be called.
    pub(super) fn with_missing_main(mut self) -> Result<Self, Error> {
        let Some((index, name)) = self.only_start() else { return Ok(self) };
        let source = &self.sources[index];
        // One that prints the count itself may return a status of 0.
        let prints = ["%d", "%l", "%u", "cout", "write("].iter().any(|it| source.text.contains(it));
        let main = format!(
            r#"int main(void) {{ long long r = {name}(); if (r || {}) __builtin_printf("\n%lld\n", r); return 0; }}"#,
            u8::from(!prints)
        );
        let source = source.with_text(format!("{}\n\n{main}\n", source.text));
        write(&self.pristine, &source.path, &source.text)?;
        self.sources[index] = source;
        Ok(Self { called_by_added_main: Some(name), ..self })
    }

    /// The file and the name of the one function that no other calls, where it may return the count.
    fn only_start(&self) -> Option<(usize, String)> {
        let assigned = self.assignment.input.function.as_ref()?;
        let may_hide_a_main = |file: &SourceFile| file.is_incomplete && file.text.contains("main");
        let is_plain =
            |file: &SourceFile| file.language.is_c_family() && !may_hide_a_main(file) && !file.is_provided;
        if self.assignment.function_returns_boards()
            || self.commands.all().next().is_some()
            || !self.sources.iter().all(is_plain)
        {
            return None;
        }
        let all = || self.sources.iter().flat_map(|file| &file.functions).filter(|it| !it.name.is_empty());
        if all().any(|it| it.name == "main" || (it.is_called(assigned) && !it.parameters.is_empty())) {
            return None;
        }
        let is_unused = |function: &Function| {
            !function.name.is_empty()
                && all().all(|other| other.name == function.name || !other.mentions.contains(&function.name))
        };
        let [start] = &self.find_functions(is_unused, None)[..] else { return None };
        let function = start.function;
        let may_count = function.parameters.is_empty()
            && function.scope.is_empty()
            && function.returns.split_whitespace().last().is_some_and(is_an_integer_type);
        (may_count && !start.source.is_header()).then(|| (start.entry.source, function.name.clone()))
    }
}

fn is_an_integer_type(word: &str) -> bool {
    matches!(word, "int" | "long" | "short" | "unsigned" | "size_t")
        || (word.contains("int") && word.ends_with("_t"))
}
