//! Suites, scores, grades and summaries come to Imp with no code of its own.

use std::fs;

use forkwise::{CommandLine, testing};
use imp::Imp;

#[test]
fn suites() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["sort.imp", "sort_hasty.imp", "lock.imp"] {
        fs::copy(format!("programs/{name}"), folder.path().join(name)).unwrap();
    }
    let command_line = CommandLine::new().language::<Imp>();
    let run = |it: &str| testing::transcript(&command_line, &folder, &format!("imp {it}"));
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let printed = [
        run("suite sort.imp sort --take 30 --work 20000 --kill-mutants --minimize -o sort.json"),
        read("sort.json"),
        run("score sort.json sort.imp sort --work 2000"),
        run("replay sort.json sort_hasty.imp"),
        run("grade sort.imp sort_hasty.imp --function sort"),
        run("show summary lock.imp absolute"),
        run("suite lock.imp --take 3 -o lock.json"),
        read("lock.json"),
        run("replay lock.json lock.imp"),
    ];
    insta::with_settings!({
        snapshot_path => "../../../snapshots/suites",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!("imperative", printed.join("\n")) });
}
