//! Programs of any size, in each language. The benchmarks time them, and `tests/large.rs` runs them.

/// A program whose function `f` gives 0, unless its large part gives -7 and it fails.
pub(crate) struct Large {
    pub(crate) file: &'static str,
    /// What there is much of.
    pub(crate) shape: &'static str,
    pub(crate) text: String,
    /// A call of `f` that gives 0.
    pub(crate) call: &'static str,
}

impl Large {
    /// The arguments of each command that is tried on it, and how the command ends.
    pub(crate) fn commands(&self) -> [(String, &'static str); 5] {
        let Large { file, call, .. } = self;
        let line = self.text.lines().count() - 1;
        [
            (format!("run {file} '{call}'"), "\n0\n"),
            (format!("paths {file} f --count"), "the search is complete"),
            (format!("check {file} f"), "f: fails"),
            (format!("diff {file} {file} f"), "f: equivalent"),
            (format!("reach {file} {line} --from f"), "is reached by"),
        ]
    }
}

/// Each program, with `size` elements, bindings, arms, definitions, characters or operators.
pub(crate) fn programs(size: usize) -> Vec<Large> {
    let repeat = |part: &dyn Fn(usize, usize) -> String| -> String {
        (1..=size).map(|n| part(n, n - 1)).collect()
    };
    let elements = repeat(&|n, _| format!(", {n}"));
    let lets = repeat(&|n, before| format!("\n  let x{n} = x{before} + 1 in"));
    let lets = format!("let x0 = x in{lets} x{size}");
    let (text, sum) = ("a".repeat(size), format!("x{}", " + 1".repeat(size)));
    let (none, last) = (String::new, format!("g{size} x"));

    let patterns = [
        ("list", "def sum xs = case xs of | [] -> 0 | y :: ys -> y + sum ys end\n".into(), {
            format!("x + sum [0{elements}]")
        }),
        ("lets", none(), lets.clone()),
        ("match", none(), {
            format!("case x of{} | _ -> x end", repeat(&|n, _| format!("\n  | {n} -> {n}")))
        }),
        ("definitions", repeat(&|n, m| format!("def g{n} x = g{m} (x + 1)\n")), last.clone()),
        ("operators", none(), sum.clone()),
    ]
    .map(|(shape, above, body)| {
        let end = "def f x = if g x == -7 then\n  1 / 0\n  else 0\n";
        let text = format!("def g0 x = x\n{above}def g x = {body}\n{end}");
        Large { file: "large.pat", shape, text, call: "f 3" }
    });

    let scala = [
        ("list", none(), format!("x + List(0{elements}).sum")),
        ("lets", none(), {
            let lets = repeat(&|n, before| format!("  val x{n} = x{before} + 1\n"));
            format!("{{\n  val x0 = x\n{lets}  x{size}\n}}")
        }),
        ("match", none(), {
            format!(
                "x match {{\n{}  case _ => x\n}}",
                repeat(&|n, _| format!("  case {n} => {n}\n"))
            )
        }),
        ("definitions", repeat(&|n, m| format!("def g{n}(x: Int): Int = g{m}(x + 1)\n")), {
            format!("g{size}(x)")
        }),
        ("string", none(), format!("x + \"{text}\".reverse.length")),
        ("operators", none(), sum.clone()),
    ]
    .map(|(shape, above, body)| {
        let end = "def f(x: Int): Int = if (g(x) == -7)\n  sys.error(\"\")\n  else 0\n";
        let text = format!("def g0(x: Int) = x\n{above}def g(x: Int): Int = {body}\n{end}");
        Large { file: "Large.scala", shape, text, call: "f(3)" }
    });

    let natodefa = [
        ("list", "let rec sum l = if l.last then 0 else l.head + sum (l.tail) in\n".into(), {
            let cells = repeat(&|n, _| format!("{{last = false, head = {n}, tail = "));
            format!("x + sum {cells}{{last = true}}{}", "}".repeat(size))
        }),
        ("lets", none(), lets.clone()),
        ("match", none(), repeat(&|n, _| format!("\n  if x == {n} then {n} else")) + " x"),
        ("definitions", repeat(&|n, m| format!("let g{n} x = g{m} (x + 1) in\n")), last.clone()),
        ("operators", none(), sum.clone()),
    ]
    .map(|(shape, above, body)| {
        let end = "let f x = if g x == 0 - 7 then\n  1 / 0\n  else 0 in f input\n";
        let text = format!("let g0 x = x in\n{above}let g x = {body} in\n{end}");
        Large { file: "large.natodefa", shape, text, call: "f 3" }
    });

    let haskell = [
        ("list", none(), format!("x + sum [0{elements}]")),
        ("lets", none(), lets),
        ("match", none(), {
            format!("case x of{}\n  _ -> x", repeat(&|n, _| format!("\n  {n} -> {n}")))
        }),
        ("definitions", repeat(&|n, m| format!("g{n} x = g{m} (x + 1)\n")), last),
        ("string", none(), format!("x + length (reverse \"{text}\")")),
        ("operators", none(), sum),
    ]
    .map(|(shape, above, body)| {
        let end = "f x = if g x == -7 then\n  error \"\"\n  else 0\n";
        let text = format!("f, g, g0 :: Int -> Int\ng0 x = x\n{above}g x = {body}\n{end}");
        Large { file: "Large.hs", shape, text, call: "f 3" }
    });

    patterns.into_iter().chain(scala).chain(natodefa).chain(haskell).collect()
}
