//! Every command, for Fun.

fn main() -> std::process::ExitCode {
    forkwise::main::<fun::Fun>()
}
