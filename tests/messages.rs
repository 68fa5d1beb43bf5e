//! A snapshot of each message about bad input, and of each way in which a command can end,
//! after the files that the commands read.
#![cfg(feature = "patterns")]

use std::fs;

use forkwise::{CommandLine, testing};

const FILES: &[(&str, &str)] = &[
    ("open.pat", "def f x =\n\tcase x of | 1 -> (2 end\n"),
    ("empty.pat", ""),
    ("noise.pat", "\0\0\0\0"),
    ("notes.txt", "def main = 1"),
    ("parts/main.pat", "def main = helper 1"),
    ("parts/more/helper.PAT", "def helper x = (x, 1 / (x - 1))"),
    ("parts/.hidden.pat", "not a program"),
    ("parts/notes.txt", "not a program"),
    ("one.pat", "def f x = 1\ndef main x = x"),
    ("two.pat", "def f x = 2"),
    ("either.pat", "def f x = if x == 0 then 1 else 2"),
    ("pair.pat", "def f x y = 1"),
    ("up.pat", "def f x = throw Up"),
    ("down.pat", "def f x = throw Down"),
    ("coin.pat", "def f x = 1 ? 2"),
    (
        "loops.pat",
        "def spin x = spin x\ndef grow xs = grow (1 :: xs)\n\
         def length xs = case xs of | [] -> 0 | _ :: rest -> 1 + length rest end\n\
         def pairs n x = if n == 0 then x else pairs (n - 1) (x, x)\n\
         def never x = fail\ndef mistyped x = [x] + 1\ndef ratio x = 1 / x",
    ),
];

fn snapshot(name: &str, commands: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in FILES {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let long = format!("def main = [{0}mian, {0}1]", "1, ".repeat(10_000));
    fs::write(folder.path().join("long.pat"), long).unwrap();
    fs::create_dir(folder.path().join("bare")).unwrap();
    let command_line = CommandLine::new().language::<forkwise_patterns::Patterns>();
    let run = |it: &&str| testing::transcript(&command_line, &folder, &format!("forkwise {it}"));
    let words = || commands.iter().flat_map(|command| command.split(' '));
    let used =
        FILES.iter().filter(|(name, _)| words().any(|word| name.split('/').next() == Some(word)));
    let sources = used.map(|(name, text)| format!("$ cat {name}\n{}\n", text.replace('\0', "␀")));
    let parts: Vec<_> = sources.chain(commands.iter().map(run)).collect();
    insta::with_settings!({
        snapshot_path => "../snapshots/commands",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, parts.join("\n")) });
}

#[test]
fn loading() {
    snapshot(
        "loading",
        &[
            "run missing.pat",
            "run notes.txt",
            "run notes.txt --lang patterns",
            "run notes.txt --lang cobol",
            "run noise.pat",
            "run open.pat",
            "run long.pat",
            "run empty.pat",
            "run one.pat",
            "run bare",
            "run parts",
            "run parts/main.pat 'helper 2' --with parts",
        ],
    );
}

#[test]
fn flags() {
    snapshot(
        "flags",
        &[
            "solve one.pat true --tke 1",
            "solve one.pat true --take 0",
            "solve one.pat true --take 1 --all",
            "solve one.pat true --timeout -1",
            "solve one.pat true --jobs 0",
            "solve one.pat true --cost f",
            "solve one.pat true --strategy depth-frist",
            "run one.pat 1 --input -1,x",
            "run loops.pat 'length []' --cost lenght=2",
            "run one.pat '-7 / 2'",
        ],
    );
}

#[test]
fn runs() {
    snapshot(
        "runs",
        &[
            "run loops.pat 'length 5'",
            "run loops.pat 'lenght'",
            "run loops.pat 'spin 1' --steps 100",
            "run loops.pat 'spin 1' --steps 0 --timeout 0.01",
            "run loops.pat 'grow []' --memory 1",
            "run loops.pat 'length [1, 2]' --budget 2",
            "run loops.pat 'pairs 60 1'",
            "run coin.pat 'f 1'",
            "run loops.pat 'length 5' --json",
        ],
    );
}

#[test]
fn searches() {
    snapshot(
        "searches",
        &[
            "solve one.pat",
            "solve one.pat 'f x'",
            "solve one.pat '[x]'",
            "solve one.pat 'f 1 == 1'",
            "solve loops.pat 'lenght == 1'",
            "solve loops.pat 'spin 1 == x' --timeout 0.01",
            "solve loops.pat 'length xs == n' --budget 2",
            "solve loops.pat 'length xs == n' --budget 20 --all --count",
            "solve loops.pat 'pairs 60 1 == x'",
            "paths loops.pat lenght",
            "paths loops.pat ratio",
            "paths loops.pat length --take 2",
            "check empty.pat",
            "check loops.pat never mistyped ratio",
            "check loops.pat spin --steps 1000",
            "check loops.pat length --budget 3 --prove",
            "diff one.pat two.pat",
            "diff one.pat either.pat f",
            "diff one.pat either.pat f --ref two.pat",
            "diff up.pat down.pat",
            "diff up.pat down.pat --errors alike",
            "diff one.pat pair.pat f",
            "diff one.pat coin.pat f",
            "diff empty.pat one.pat",
            "check one.pat --partial",
            "reach empty.pat 1",
            "reach one.pat 9 --from f",
            "reach one.pat other.pat:1 --from f",
            "explain loops.pat 'ratio 0'",
            "explain loops.pat '1 + 1'",
        ],
    );
}

#[test]
fn pages() {
    snapshot(
        "pages",
        &[
            "paths one.pat f --html two.pat",
            "paths one.pat f --html bare",
            "paths one.pat f --html absent/f.html",
            "paths one.pat f --html f.html --count",
            "paths one.pat f --html f.html",
            "check one.pat f --html f.html",
            "run two.pat 'f 1'",
        ],
    );
}
