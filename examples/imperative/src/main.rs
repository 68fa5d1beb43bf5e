//! Every command, for Imp.

fn main() -> std::process::ExitCode {
    forkwise::main::<imp::Imp>()
}
