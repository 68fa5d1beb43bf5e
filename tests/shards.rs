//! Shards and `merge`, in real processes, against what the whole command says.
#![cfg(all(feature = "patterns", unix))]

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const FORKWISE: &str = env!("CARGO_BIN_EXE_forkwise");

const PROGRAM: &str = "atoms a b
def size t = case t of | [] -> 0 | [l, r] -> size l + size r + 1 end
def flip x = case x of | A -> B | B -> A | C -> C | D -> D end
def prop_twice x = flip (flip x) == x
def prop_once x = flip x != x
def prop_small t = size t < 3
def never x = fail
query flip x == y
query flip x == E
";

/// What a command wrote, and its exit status.
#[derive(Debug, PartialEq)]
struct Said {
    out: String,
    err: String,
    status: i32,
}

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir(folder.path().join("class")).unwrap();
    write("p.pat", PROGRAM);
    for (name, from, to) in [
        ("ann", "", ""),
        ("bob", "C -> C", "C -> D"),
        ("cyd", "def flip", "def flip ("),
        ("dan", "C -> C", "C -> D"),
        ("eve", "A -> B", "A -> A"),
    ] {
        write(&format!("class/{name}.pat"), &PROGRAM.replacen(from, to, 1));
    }
    folder
}

/// Runs a line of shell in `folder`, with `forkwise` on the path.
fn shell(folder: &TempDir, line: &str) -> Said {
    let binaries = Path::new(FORKWISE).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap_or_default());
    let mut command = Command::new("sh");
    command.args(["-c", line]).current_dir(folder).env("PATH", path);
    let output = command.env("PARALLEL_HOME", folder.path()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Said { out, err, status: output.status.code().unwrap() }
}

/// Writes `1.json` to `3.json`.
fn shards(folder: &TempDir, command: &str) {
    shell(
        folder,
        &format!("for i in 1 2 3; do forkwise {command} --json --shard $i/3 > $i.json; done"),
    );
}

/// Each line in some order, and of a summary only what does not depend on how it was found.
fn gist(said: Said) -> (Vec<String>, i32) {
    let line = |line: &str| match serde_json::from_str::<Value>(line) {
        Ok(it) if it["type"] == "summary" => {
            format!("{:?}", ["results", "complete", "stopped_by", "mistakes"].map(|key| &it[key]))
        }
        _ => line.to_owned(),
    };
    let mut lines = Vec::from_iter(said.out.lines().map(line));
    lines.sort();
    (lines, said.status)
}

#[test]
fn merged_shards_say_what_the_whole_run_does() {
    let folder = folder();
    for command in [
        "paths p.pat flip",
        "paths p.pat size --budget 7",
        "paths p.pat size --budget 9 --count --take 5",
        "solve p.pat",
        "solve p.pat 'size t == n' --budget 7 --all --count",
        "check p.pat prop_twice never --prove",
        "check p.pat prop_small --budget 3 --steps 100",
        "diff p.pat class/ann.pat flip",
    ] {
        shards(&folder, command);
        for form in ["", "--json"] {
            let whole = shell(&folder, &format!("forkwise {command} {form}"));
            let merged = shell(&folder, &format!("forkwise merge 3.json 1.json 2.json {form}"));
            assert_eq!(merged.err, "", "{command}");
            assert_eq!(gist(merged), gist(whole), "{command} {form}");
        }
    }
}

#[test]
fn a_witness_of_one_shard_is_the_verdict() {
    let folder = folder();
    shards(&folder, "diff p.pat class/bob.pat flip");
    let merged = shell(&folder, "forkwise merge ?.json");
    assert_eq!(merged, shell(&folder, "forkwise diff p.pat class/bob.pat flip"));
    assert_eq!(merged.status, 1);
    // Two shards find the one fault.
    shards(&folder, "check p.pat prop_once --take 2");
    assert_eq!(shell(&folder, "forkwise merge ?.json").out.matches("prop_once: fails").count(), 1);
}

#[test]
#[ignore = "it needs GNU parallel"]
fn a_class_is_graded_under_gnu_parallel() {
    let folder = folder();
    let grade = "forkwise grade p.pat class --function flip";
    let whole = shell(&folder, &format!("{grade} --csv whole.csv"));
    let line = format!("parallel '{grade} --json --shard {{}}/6' ::: 1 2 3 4 5 6");
    assert_eq!(shell(&folder, &format!("{line} | forkwise merge - --csv merged.csv")), whole);
    let [whole, merged] =
        ["whole.csv", "merged.csv"].map(|it| fs::read(folder.path().join(it)).unwrap());
    assert_eq!(merged, whole);
}

#[test]
#[ignore = "it needs GNU parallel"]
fn a_search_is_a_proof_under_gnu_parallel() {
    let folder = folder();
    let line = "parallel 'forkwise check p.pat prop_twice --json --shard {}/3 > {}.json' ::: 1 2 3";
    assert_eq!(shell(&folder, line).status, 0);
    assert!(!shell(&folder, "cat ?.json").out.contains("holds"));
    let merged = shell(&folder, "forkwise merge ?.json");
    assert!(merged.out.starts_with("prop_twice: holds\n"), "{merged:?}");
}

#[test]
fn what_lacks_a_shard_is_no_proof() {
    let folder = folder();
    shards(&folder, "check p.pat prop_twice");
    shell(
        &folder,
        r#"(sed '$d' 2.json; printf '{"type":"su') > cut; head -1 2.json > bare; : > empty"#,
    );
    for (files, warning) in [
        ("1.json 3.json", "shard 2/3 is missing"),
        ("2.json", "shards 1/3, 3/3 are missing"),
        ("1.json empty 3.json", "empty holds no shard"),
        ("1.json cut 3.json", "shard 2/3 in cut is cut off"),
        ("1.json bare 3.json", "shard 2/3 in bare is cut off"),
    ] {
        let Said { out, err, status } = shell(&folder, &format!("forkwise merge {files} --json"));
        assert!(err.contains(warning), "{files}: {err}");
        assert!(out.contains("\"complete\":false") && !out.contains("holds"), "{files}: {out}");
        assert_eq!(status, 3, "{files}");
    }
}

#[test]
fn shards_of_different_runs_are_refused() {
    let folder = folder();
    shards(&folder, "paths p.pat flip");
    let second = "forkwise paths p.pat flip --json --shard 2/3";
    for (make, error) in [
        ("cat 1.json", "shard 1/3 in 1.json comes again in other"),
        (&format!("{second} --budget 9"), "`budget` is not given and `9`"),
        ("forkwise paths p.pat flip --json --shard 2/4", "the numbers of shards differ"),
        ("forkwise check p.pat flip --json --shard 2/3", "the commands are paths and check"),
        ("sed 's/\"version\":\"/&9/' 2.json", "the versions are"),
        ("sed 's/\"division\":\"/&9/' 2.json", "divided the paths of `flip` differently"),
        ("sed 2d 2.json", "lines of shard 2/3 in other are lost"),
        ("forkwise paths p.pat flip --json", "other:1: this is not the output of a shard"),
        ("forkwise paths p.pat flip --shard 2/3", "other:1: this is not JSON"),
        (&format!("echo 'def more = 1' >> p.pat; {second}"), "the text of p.pat differs"),
    ] {
        let said = shell(&folder, &format!("({make}) > other; forkwise merge 1.json other 3.json"));
        assert!(said.err.contains(error), "{make}: {said:?}");
        assert_eq!((said.status, said.out.as_str()), (2, ""), "{make}");
    }
}

#[test]
fn a_shard_must_be_one_of_its_number() {
    let folder = folder();
    for (shard, error) in [
        ("0/3", "the parts are 1/3 to 3/3"),
        ("4/3", "1/3 to"),
        ("1/0", "as in 2/8"),
        ("2", "as in"),
    ] {
        let said = shell(&folder, &format!("forkwise paths p.pat flip --shard {shard}"));
        assert!(said.status == 2 && said.err.contains(error), "{said:?}");
    }
}
