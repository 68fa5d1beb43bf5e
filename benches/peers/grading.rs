//! `grade` on a generated class, beside `scalac` and beside a class a tenth of its size.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::measure::{Outcome, in_project, is_installed};

const CLASS: usize = 500;
const COMPILED: usize = 20;

/// One whole command.
pub(crate) struct Usage {
    pub(crate) seconds: f64,
    /// Where the system tells it.
    pub(crate) peak_kib: Option<u64>,
}

/// The submissions of `benches/class` in turn, each under new names and with a helper of its own. A
/// file's name says whether it is right, wrong or invalid.
pub(crate) fn generate(folder: &Path, count: usize) -> Outcome<Vec<PathBuf>> {
    let originals = fs::read_dir(in_project("benches/class/submissions"))?;
    let mut originals = originals.map(|it| Ok(it?.path())).collect::<Outcome<Vec<_>>>()?;
    originals.sort();
    fs::create_dir(folder)?;
    let variant = |(number, original): (usize, &PathBuf)| {
        let rename = |word: &str| match word.trim_end_matches(|c: char| !c.is_alphanumeric()) {
            name @ ("Sets" | "x" | "t" | "l" | "k" | "r") => {
                format!("{name}{number}{}", &word[name.len()..])
            }
            "48611" => word.replace("48611", &(48611 + number).to_string()),
            _ => word.to_owned(),
        };
        let text = fs::read_to_string(original)?;
        let text: String =
            text.split_inclusive(|c: char| !c.is_alphanumeric()).map(rename).collect();
        let helper = format!("{{\n  def scale(n: Int): Int = n * {number}");
        let name = original.file_name().unwrap_or_default().to_string_lossy();
        let path = folder.join(format!("{number:04}-{name}"));
        fs::write(&path, text.replacen('{', &helper, 1))?;
        Ok(path)
    };
    originals.iter().cycle().take(count).enumerate().map(variant).collect()
}

pub(crate) fn measure(command: &mut Command) -> Outcome<Usage> {
    let (start, mut child, mut peak_kib) = (Instant::now(), command.spawn()?, None);
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak_kib = line.and_then(|it| it.split_whitespace().next()?.parse().ok()).or(peak_kib);
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(Usage { seconds: start.elapsed().as_secs_f64(), peak_kib })
}

/// Grades `class` with the default flags, and fails unless each verdict is the one that is due.
fn grade(class: &Path, count: usize) -> Outcome<Usage> {
    let output = class.with_extension("json");
    let mut command = Command::new(env!("CARGO_BIN_EXE_forkwise"));
    command.arg("grade").arg(in_project("benches/class/Reference.scala")).arg(class);
    let usage = measure(command.arg("--json").stdout(fs::File::create(&output)?))?;
    let is_due = |line: &&str| {
        let record: Value = serde_json::from_str(line).unwrap_or_default();
        let kind = match record["verdict"].as_str() {
            Some("differs") => "-wrong",
            Some("invalid") => "-invalid",
            Some("undecided" | "equivalent") => "-right",
            _ => return false,
        };
        record["file"].as_str().is_some_and(|file| file.contains(kind))
    };
    let due = fs::read_to_string(output)?.lines().filter(is_due).count();
    if due == count {
        Ok(usage)
    } else {
        Err(format!("{due} of {count} are rightly graded").into())
    }
}

pub(crate) fn report() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    println!("| Work | Time | Peak memory |");
    println!("|---|---|---|");
    let mut files = Vec::new();
    for count in [CLASS / 10, CLASS] {
        let class = folder.path().join(format!("class{count}"));
        files = generate(&class, count)?;
        let Usage { seconds, peak_kib } = grade(&class, count)?;
        let memory = peak_kib.map(|kib| format!("{} MiB", kib >> 10)).unwrap_or_default();
        println!("| `grade`, {count} submissions | {seconds:.1} s | {memory} |");
    }
    if is_installed("scalac", "-version", "scala") {
        let mut seconds = 0.0;
        for file in &files[..COMPILED] {
            let mut scalac = Command::new("scalac");
            scalac.arg("-nowarn").arg("-d").arg(folder.path()).arg(file).stderr(Stdio::null());
            seconds += measure(&mut scalac)?.seconds;
        }
        println!("| `scalac`, {COMPILED} of them one at a time | {seconds:.1} s | |");
    }
    Ok(())
}
