use super::*;
use crate::checks::shared::source::find_constant;
use crate::checks::{constant, function_comments, header_comment, no_tables, recursion, symmetry};
use crate::finding::Verdict::{self, NeedsReview, Pass, WrongAnswer};
use crate::source::{CallGraph, SourceFile, parse};

fn verdict(rule: fn(&CallGraph) -> Finding, name: &str, text: &str) -> Verdict {
    let file = parse(name, text);
    let finding = rule(&CallGraph::new(&file, &["main"], &[&file]));
    assert!(finding.verdict != NeedsReview || finding.location.is_some(), "a review names its place: {text}");
    finding.verdict
}

#[test]
fn recursion_is_judged_on_calls_not_on_text() {
    for (name, text, expected) in [
        ("a.c", "void f(int r){for(;;)f(r+1);} int main(){f(0);}", Pass),
        ("a.c", "void g(int); void f(int r){for(;;)g(r);} void g(int r){f(r+1);} int main(){f(0);}", Pass),
        ("a.c", "void f(int r){ /* f(r+1) */ for(;;)puts(\"f(r+1)\");} int main(){f(0);}", WrongAnswer),
        ("a.c", "void f(int); void f(int r){for(;;)f(r+1);} int main(){for(;;);}", WrongAnswer),
        ("a.c", "int f(int n){return n?n*f(n-1):1;} int main(){f(3);}", WrongAnswer),
        ("a.c", "int q[9]; int f(int n){return n?q[n]*f(n-1):1;} int main(){f(3);}", NeedsReview),
        ("a.c", "int ask(){if(getchar())return ask();} int main(){ask();for(;;)for(;;);}", WrongAnswer),
        (
            "a.cpp",
            "struct S{V v; bool empty(){return v.empty();}}; int main(){S s; while(s.empty());}",
            WrongAnswer,
        ),
        ("a.c", "int ask(){while(getchar());return ask();} int main(){ask();}", NeedsReview),
        (
            "a.cpp",
            "void f(int a,int b){for(;;);} void f(int a){for(;;)f(a,0);} int main(){f(0);}",
            WrongAnswer,
        ),
        (
            "a.cpp",
            "struct B{void go(int r);}; void B::go(int r){for(;;)this->go(r+1);} int main(){B b; b.go(0);}",
            Pass,
        ),
        ("a.cpp", "int main(){std::function<void(int)> f=[&](int r){for(;;)f(r+1);}; f(0);}", Pass),
        ("a.cpp", "int main(){auto f=[&](auto self,int r){for(;;)self(self,r+1);}; f(f,0);}", Pass),
        ("a.cpp", "template<int K> void f(int r){for(;;)f<K>(r+1);} int main(){f<1>(0);}", Pass),
        (
            "A.java",
            "class A{void f(int r){for(;;)f(r+1);} public static void main(String[] a){new A().f(0);}}",
            Pass,
        ),
        (
            "A.java",
            "class A{static void f(){for(;;);} public static void main(String[] a){f();}}",
            WrongAnswer,
        ),
        ("a.py", "def f(n):\n  def go(r):\n    for c in n: go(r+1)\n  go(0)\nf(4)\n", Pass),
        ("a.py", "def f(r):\n  return sum(f(r+1) for c in r)\nif __name__=='__main__':\n  f(0)\n", Pass),
        ("a.py", "import itertools\nfor p in itertools.permutations(range(8)): print(p)\n", WrongAnswer),
        (
            "a.py",
            "class S:\n  def add(self, p):\n    for q in p: self.seen.add(q)\nS().add(1)\n",
            WrongAnswer,
        ),
        ("a.rs", "fn f(r:u8)->u8{(0..r).map(|c|f(c)).sum()} fn main(){println!(\"{}\",f(3));}", Pass),
        ("a.cpp", "int main(){int **b = new int*[8]; for(;;);}", WrongAnswer),
        ("a.c", "void f(int r){for(;;)spawn(f,r+1);} int main(){f(0);}", NeedsReview),
        ("a.c", "void f(int r){for(;;)steps[r](r+1);} int main(){f(0);}", NeedsReview),
        ("a.c", "int main(){ for(;;) { @@@ ", NeedsReview),
        (
            "a.c",
            "void row(int c){puts(q);row(c+1);} void all(int r){row(q);all(r+1);} int main(){all(0);}",
            NeedsReview,
        ),
        (
            "A.java",
            "class A{\n static void f(){\n  for(;;) @ (1;\n }\n static void main(String[] a) throws E {\n  f();\n }\n}",
            WrongAnswer,
        ),
        ("a.c", "void show(int r){for(;;)printf(q);show(r+1);} int main(){show(0);}", NeedsReview),
        ("a.c", "void f(int r){printf(q);for(;;)f(r+1);} int main(){f(0);}", Pass),
        ("a.c", "#define rep(i) for(;;)\nvoid f(int r){printf(q);rep(i){f(r+1);}} int main(){f(0);}", Pass),
        (
            "a.py",
            "def one(b):\n  return each(b.next)\ndef each(l):\n  return one(l[0]) or each(l[1:])\none(s)\n",
            Pass,
        ),
        ("a.c", "f(int a[][],int n)\n{\n for(;;) @ (\n f(a,n);\n}\nint main(){f(a,n);}", Pass),
        ("a.c", "f(int a[][],int n)\n{\n for(;;) @ (\n // f(a,n);\n}\nint main(){f(a,n);}", NeedsReview),
    ] {
        assert_eq!(verdict(recursion::judge, name, text), expected, "{text}");
    }
}

#[test]
fn symmetry_needs_a_halving_and_a_doubling() {
    let masks = "int f(int a,int l,int r){int d[2*n];return f(a,(l|a)<<1,(r|a)>>1)+f(a,l<<1,r>>1);}";
    for (body, expected) in [
        ("for(c=0;c<n/2;c++)t+=f(c,0,0); t*=2;", Pass),
        ("for(c=0;c<(n+1)/2;c++)t+=2*f(c,0,0);", Pass),
        ("int h=n>>1; t=f(h,0,0); t+=t;", Pass),
        ("for(c=0;2*c<n;c++)t+=f(c,0,0)*w;", NeedsReview),
        ("for(c=0;c<n/2;c++)t+=f(c,0,0);", NeedsReview),
        ("for(l=0,r=n-1;l<=r;l++,r--){k=f(l,0,0); t+=k; if(l!=r)t+=k;}", NeedsReview),
        ("for(c=0;c<=n-1-c;c++){w=m?1:2;t+=w*f(c,0,0);}", NeedsReview),
        ("t=f(a,0,0); d[(r-m)*2]=1;", WrongAnswer),
        ("for(d=-1;d<2;d+=2)t+=f(d,0,0);", WrongAnswer),
        ("int g[2*most]; t=f(a,0,0);", WrongAnswer),
        ("t=f(a,(l|b)*2,(r|b)/2);", WrongAnswer),
        ("/* n/2, count*2: symmetry */ for(c=0;c<n;c++)t+=f(c,0,0);", WrongAnswer),
    ] {
        assert_eq!(
            verdict(symmetry::judge, "a.c", &format!("{masks} int main(){{{body}}}")),
            expected,
            "{body}"
        );
    }
}

#[test]
fn a_table_is_a_fault_only_where_nothing_searches() {
    let search = "void f(int r){for(;;)f(r+1);}";
    for (text, expected) in [
        ("int t[]={1,0,0,2,10,4,40,92,352}; int main(){return t[8];}".to_owned(), WrongAnswer),
        ("int main(){switch(n){case 8:return 92;case 9:return 352;}}".to_owned(), WrongAnswer),
        ("int main(){puts(\"(0,0)(1,2)(2,4)(3,1)(4,3)\");}".to_owned(), WrongAnswer),
        (format!("{search} int main(){{if(n==12)return 14200; f(0);}}"), NeedsReview),
        (format!("{search} int b[]={{0,4,7,5,2,6,1,3}}; int main(){{f(0);}}"), NeedsReview),
        (format!("{search} /* 92 352 724 14200 */ int main(){{char s[40]; f(92);}}"), Pass),
        ("int main(){for(;;)for(;;);}".to_owned(), Pass),
        ("int main(){}".to_owned(), NeedsReview),
    ] {
        assert_eq!(verdict(no_tables::judge, "a.c", &text), expected, "{text}");
    }
}

#[test]
fn a_constant_is_a_definition_not_a_mention() {
    for (text, expected, value) in [
        ("#define MAX_QUEENS 20 // most\n", Pass, Some(20)),
        ("#define MAX_QUEENS (12) /* most */\n", Pass, Some(12)),
        ("static const int MAX_QUEENS = 15;", Pass, Some(15)),
        ("enum { MAX_QUEENS = 30 };", Pass, Some(30)),
        ("void f(){int MAX_QUEENS = 5;}\nconst int MAX_QUEENS = 15;", Pass, Some(15)),
        ("int MAX_QUEENS = 20;", WrongAnswer, Some(20)),
        ("/* #define MAX_QUEENS 20 */ char *s = \"MAX_QUEENS\";", WrongAnswer, None),
        ("int main(){int b[MAX_QUEENS];}", NeedsReview, None),
    ] {
        let file = parse("a.c", text);
        let found = find_constant(&[&file], "MAX_QUEENS").and_then(|(_, binding)| binding.value);
        assert_eq!((constant::judge(&[&file], "MAX_QUEENS").verdict, found), (expected, value), "{text}");
    }
}

#[test]
fn comments_count_where_students_put_them() {
    let judged = |rule: fn(&[&SourceFile]) -> Finding, name: &str, text: &str| rule(&[&parse(name, text)]);
    for (text, expected) in [
        ("// Sample One\n// 9/24/08\nint main(){}", Pass),
        ("#include <stdio.h>\n/* Sample One, Sept. 24 */\nint main(){}", Pass),
        ("/* Sample One, week 3 */ int main(){}", NeedsReview),
        ("/* Sample One */ int main(){}", WrongAnswer),
        ("/* Problem 9663, version 4.0 */ int main(){}", WrongAnswer),
        ("/* Sample One, ID 1234567 */ int main(){}", WrongAnswer),
        ("/* Sample One, 080924 */ int main(){}", NeedsReview),
        ("/* Sample One, 2567 */ int main(){}", NeedsReview),
        ("/* The 2nd queen is in column 5 */ int main(){}", WrongAnswer),
        ("/* Sample One, 2nd of May */ int main(){}", NeedsReview),
        ("/* 13 July, by Sample One */ int main(){}", Pass),
        ("/* Sample One, Sept the 3rd. Solves it */ int main(){}", NeedsReview),
        ("/* See https://example.org/2019/17354461 */ int main(){}", WrongAnswer),
        ("/* Sample One, 0924 */ int main(){}", NeedsReview),
        ("/* Prints 1 board, for n from 4 */ int main(){}", WrongAnswer),
        ("int main(){ end: }", WrongAnswer),
        ("int main(){ /* Sample One 2008 */ }", WrongAnswer),
    ] {
        assert_eq!(judged(header_comment::judge, "a.c", text).verdict, expected, "{text}");
    }
    let all = "/* a */\nint a(){}\nint b(){ // b\n}\n/* c */\nint c();\nint d(); // d\nint x;\nint c(){}\nint d(){}\nint main(){}";
    assert_eq!(judged(function_comments::judge, "a.c", all).verdict, Pass);
    assert_eq!(
        judged(function_comments::judge, "a.py", "def a():\n  'Does a.'\n# b\ndef b():\n  pass\n").verdict,
        Pass
    );
    assert_eq!(judged(function_comments::judge, "a.c", "/* all of it */\nint main(){}").verdict, WrongAnswer);
    let unparsed = "/* a */\nint a()) ( { @ for (;; }\nint main(){}";
    assert_eq!(judged(function_comments::judge, "a.c", unparsed).verdict, NeedsReview);
    let half = judged(function_comments::judge, "a.c", "/* a */\nint a(){} // end of a\nint b(){}\n");
    assert_eq!((half.verdict, half.earned, half.location.unwrap().line), (WrongAnswer, 0.5, 3));
}

#[test]
fn a_search_is_recursion_or_a_loop_inside_a_loop() {
    for (text, expected) in [
        ("int main(){for(;;);}", NeedsReview),
        ("void f(){for(;;);} int main(){f();}", NeedsReview),
        ("void f(){} int main(){for(;;)f();}", NeedsReview),
        ("void f(){for(;;);} int main(){for(;;)f();}", Pass),
        ("int main(){for(;;)for(;;)g(724);}", Pass),
        ("int main(){for(;;)for(;;)g(40,92);}", Pass),
        ("int main(){for(;;)for(;;)g(92,724);}", NeedsReview),
    ] {
        assert_eq!(verdict(no_tables::judge, "a.c", text), expected, "{text}");
    }
}
