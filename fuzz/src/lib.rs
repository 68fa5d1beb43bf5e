//! What the fuzz targets share. `docs/testing.md` says how to run them.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use forkwise::{Bounds, CommandLine, Diagnostic, Entry, Language, Oracle, Outcome};
use forkwise::{Program, Source, Watch, testing};
use forkwise_patterns::Patterns;

/// Makes the binary a fuzzer of `$check`, a function of bytes. Outside `cargo fuzz`, the binary
/// gives it each file that its arguments name.
#[macro_export]
macro_rules! target {
    ($check:expr) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
            $crate::keep(env!("CARGO_BIN_NAME"), bytes);
            $check(bytes)
        });

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            let mut files = std::env::args_os().skip(1);
            files.try_for_each(|file| std::fs::read(file).map(|bytes| $check(&bytes)))
        }
    };
}

/// Writes the input that `target` is about to try to `artifacts/TARGET.last`. Without a sanitizer,
/// libFuzzer saves nothing when the stack overflows.
pub fn keep(target: &str, bytes: &[u8]) {
    static LAST: OnceLock<File> = OnceLock::new();
    let mut file = LAST.get_or_init(|| {
        let path = format!("{}/artifacts/{target}.last", env!("CARGO_MANIFEST_DIR"));
        File::create(path).expect("`cargo fuzz` has made the folder")
    });
    let written = file.rewind().and_then(|()| file.write_all(bytes));
    written.and_then(|()| file.set_len(bytes.len() as u64)).expect("the input can be kept");
}

/// Loads `bytes` as the file `name`, stages each function, and stages and runs each query. A query
/// stands in single quotes after a `$`, as in the examples' comments.
pub fn front_end<L: Language>(name: &str, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let program = match Program::parse::<L>(&[Source::new(name, &*text)]) {
        Ok(program) => program,
        Err(error) => return check_place(&error),
    };
    program.functions().iter().for_each(|function| stage(&program.entry_at(function)));
    program.queries().iter().for_each(stage);
    for query in text.lines().filter_map(|line| line.split_once("$ ")?.1.split('\'').nth(1)) {
        match program.query(query) {
            Ok(entry) => run(&entry),
            Err(error) => check_place(&error),
        }
    }
}

fn stage(entry: &Entry) {
    if let Err(error) = entry.marked().stage().and_then(|tree| entry.sorts(&tree)) {
        panic!("`{}` loads, but cannot be staged: {error}", entry.title());
    }
}

fn run(entry: &Entry) {
    stage(entry);
    let watch = Watch::default().with_memory(16 << 20).with_timeout(Duration::from_secs(1));
    let bounds = Bounds::default().with_steps(200).with_watch(watch);
    match entry.run(&[], Oracle::default(), &bounds).outcome {
        Outcome::Returns(value) if value.size() < 10_000 => drop(entry.program().show(&value)),
        Outcome::Throws(error, _) => drop(entry.program().show_error(&error)),
        _ => {}
    }
}

/// An error must point at whole characters of its file.
fn check_place(error: &Diagnostic) {
    let is_whole = |file: &Source| file.text().get(error.span().bytes()).is_some();
    assert!(error.file().is_none_or(is_whole), "{error} is at {:?}", error.span());
}

/// What `forkwise ARGUMENTS` prints for the pattern language, in a folder that holds `files`.
pub fn command(files: &[(&str, &[u8])], arguments: &str) -> String {
    static COMMAND_LINE: LazyLock<CommandLine> =
        LazyLock::new(|| CommandLine::new().language::<Patterns>());
    let folder = tempfile::tempdir().expect("a folder can be made");
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).expect("a file can be written");
    }
    testing::transcript(&COMMAND_LINE, &folder, &format!("forkwise {arguments}"))
}
