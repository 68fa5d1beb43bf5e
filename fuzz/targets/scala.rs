//! Scala's front end.
#![cfg_attr(fuzzing, no_main)]

forkwise_fuzz::target!(check);

fn check(bytes: &[u8]) {
    forkwise_fuzz::front_end::<forkwise_scala::Scala>("Fuzz.scala", bytes);
}
