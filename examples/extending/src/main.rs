//! Every command, for Chatter.

fn main() -> std::process::ExitCode {
    chatter::command_line().main()
}
