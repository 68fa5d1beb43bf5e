//! The reader of suites and of files of calls.
#![cfg_attr(fuzzing, no_main)]

forkwise_fuzz::target!(check);

const PROGRAM: &[u8] = include_bytes!("../../examples/patterns/lists.pat");

fn check(bytes: &[u8]) {
    let files = [("lists.pat", PROGRAM), ("tests", bytes)];
    forkwise_fuzz::command(&files, "replay tests lists.pat --steps 100 --memory 16 --timeout 1");
}
