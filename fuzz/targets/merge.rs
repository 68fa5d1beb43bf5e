//! The reader of what shards write.
#![cfg_attr(fuzzing, no_main)]

forkwise_fuzz::target!(check);

fn check(bytes: &[u8]) {
    forkwise_fuzz::command(&[("shards.json", bytes)], "merge shards.json");
}
