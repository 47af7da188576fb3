use super::*;
use crate::checks::forbid::Forbid;
use crate::source::{CallGraph, parse};

const PASS: &str = "pass 100";
const FAIL: &str = "wrong-answer 0";
const ASK: &str = "needs-review 0+100";

fn judge(rule: &str, name: &str, text: &str) -> Finding {
    let file = parse(name, text);
    toml::from_str::<Forbid>(rule).unwrap().judge(&[&file], Some(&CallGraph::new(&file, &["main"], &[&file])))
}

#[test]
fn only_a_plain_use_in_live_code_fails() {
    let (recursion, printf, only_write) =
        ("recursion = true", "calls = ['printf']", "only_calls = ['write']");
    for (rule, name, text, due) in [
        (recursion, "a.c", "void f(int r){f(r+1);} int main(){f(0);}", FAIL),
        (recursion, "a.c", "void g(int); void f(int r){g(r);} void g(int r){f(r);} int main(){f(0);}", FAIL),
        (recursion, "a.c", "void f(int r){/* f(r) */ puts(\"f(r)\");} int main(){f(0);}", PASS),
        (recursion, "a.c", "void old(int r){old(r);} int main(){}", ASK),
        (recursion, "a.cpp", "void f(int a,int b){} void f(int a){f(a,0);} int main(){f(0);}", PASS),
        (recursion, "a.cpp", "int main(){auto f=[&](auto self,int r){self(self,r);}; f(f,0);}", FAIL),
        (recursion, "a.py", "class B:\n def go(self, r):\n  self.go(r)\nB().go(0)\n", FAIL),
        (recursion, "a.py", "class B:\n def print(self):\n  print(1)\nB().print()\n", ASK),
        (recursion, "a.js", "const go = (r) => go(r + 1); go(0);", FAIL),
        (recursion, "a.c", "int main(){ @(@ }", ASK),
        ("loops = true", "a.py", "for i in range(3):\n pass\n", FAIL),
        ("loops = true", "a.py", "print('for i in range(3)')\n", PASS),
        (printf, "a.c", "int main(){printf(\"x\");}", FAIL),
        (printf, "a.c", "int main(){puts(\"printf()\"); /* printf() */}", PASS),
        (printf, "a.c", "#define SAY printf\nint main(){SAY(\"x\");}", ASK),
        (
            "calls = ['itertools.permutations']",
            "a.py",
            "import itertools\nitertools.permutations([])\n",
            FAIL,
        ),
        ("calls = ['permutations']", "a.py", "from itertools import permutations as p\np([])\n", ASK),
        ("calls = ['permutations']", "a.py", "def permutations(x):\n return x\npermutations([])\n", PASS),
        ("calls = ['sum']", "a.py", "sum = 0\nprint(sum)\n", PASS),
        (
            only_write,
            "a.c",
            "#define ABS(x) (x)\nvoid put(){write(1,\"\",sizeof(int));} int main(){put(); return ABS(0);}",
            PASS,
        ),
        (only_write, "a.c", "int main(){putchar(1);}", FAIL),
        (only_write, "a.c", "#define PUT(c) putchar(c)\nint main(){PUT(1);}", ASK),
        ("imports = ['itertools']", "a.py", "import sys, itertools as it\n", FAIL),
        ("imports = ['itertools']", "a.py", "from itertools import product\n", FAIL),
        ("imports = ['itertools']", "a.py", "import more_itertools  # not itertools\n", PASS),
        ("imports = ['itertools']", "a.py", "it = __import__('itertools')\n", ASK),
        ("imports = ['stdio.h']", "a.c", "#include <stdio.h>\nint main(){}", FAIL),
        ("imports = ['java.util.Stack']", "A.java", "import java.util.Stack; class A{}", FAIL),
        (
            "imports = ['java.util.Stack']",
            "A.java",
            "import java.util.*; class A{void f(){new Stack<Integer>();}}",
            ASK,
        ),
        (
            "imports = ['java.util.Stack']",
            "A.java",
            "import java.util.*; class A{void f(){new Scanner(System.in);}}",
            PASS,
        ),
        ("imports = ['std::thread']", "a.rs", "use std::thread; fn main(){}", FAIL),
    ] {
        expect(&judge(rule, name, text), due, text);
    }
}

#[test]
fn a_forbidden_call_is_named_with_its_line() {
    let finding = judge("only_calls = []", "a.c", "int main() {\n  int n = 0;\n  puts(\"\");\n}\n");
    assert_eq!(
        (finding.message.as_str(), finding.location.unwrap().line),
        ("main calls puts, which is not allowed.", 3)
    );
}
