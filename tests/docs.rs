//! The commands that the manual shows print what it says they do.
#![cfg(all(
    feature = "haskell",
    feature = "odefa",
    feature = "patterns",
    feature = "scala",
    feature = "z3"
))]

use forkwise::{CommandLine, testing};

#[test]
fn console_blocks_are_current() {
    let command_line = CommandLine::new()
        .language::<forkwise_haskell::Haskell>()
        .language::<forkwise_odefa::Odefa>()
        .language::<forkwise_patterns::Patterns>()
        .language::<forkwise_scala::Scala>();
    for page in [
        include_str!("../README.md"),
        include_str!("../docs/commands.md"),
        include_str!("../docs/odefa.md"),
        include_str!("../docs/reach.md"),
        include_str!("../docs/profiling.md"),
        include_str!("../docs/limits.md"),
    ] {
        let blocks: Vec<_> = page.split("```console\n$ ").skip(1).collect();
        assert!(!blocks.is_empty());
        for block in blocks {
            let (command, rest) = block.split_once('\n').unwrap();
            let printed = testing::transcript(&command_line, ".", command);
            let lines = printed.lines().skip(1).filter(|line| !line.starts_with("[exit status"));
            let shown = rest.lines().take_while(|line| *line != "```");
            assert_eq!(lines.collect::<Vec<_>>(), shown.collect::<Vec<_>>(), "{command}");
        }
    }
}
