//! The front ends of Odefa and Natodefa.
#![cfg_attr(fuzzing, no_main)]

forkwise_fuzz::target!(check);

fn check(bytes: &[u8]) {
    for name in ["fuzz.odefa", "fuzz.natodefa"] {
        forkwise_fuzz::front_end::<forkwise_odefa::Odefa>(name, bytes);
    }
}
