//! The commands of the teacher's pages print what the pages say, when they are run in order.

use crate::Desk;

#[test]
fn the_guide_to_teaching_is_current() {
    follow(include_str!("../../docs/teaching.md"));
}

#[test]
fn the_page_on_suites_is_current() {
    follow(include_str!("../../docs/suites.md"));
}

fn follow(page: &str) {
    let desk = Desk::with("examples/class");
    let blocks = page.split("```console").skip(1).filter_map(|it| it.split("\n```").next());
    let steps: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(steps.len() > 2);
    for step in steps {
        let mut shown = step.lines();
        let command = shown.next().unwrap();
        let printed = desk.run(command.trim_start_matches("forkwise "));
        let lines = printed.lines().skip(1).filter(|line| !line.starts_with("[exit status"));
        assert_eq!(Vec::from_iter(lines), Vec::from_iter(shown), "{printed}");
    }
}
