//! Shards and `merge`, in real processes, against what the whole command says.
#![cfg(all(feature = "patterns", unix))]

pub mod common;

use common::{Desk, Said};
use serde_json::Value;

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

fn desk() -> Desk {
    let desk = Desk::of(&[("p.pat", PROGRAM)]);
    for (name, from, to) in [
        ("ann", "", ""),
        ("bob", "C -> C", "C -> D"),
        ("cyd", "def flip", "def flip ("),
        ("dan", "C -> C", "C -> D"),
        ("eve", "A -> B", "A -> A"),
    ] {
        desk.write(format!("class/{name}.pat"), PROGRAM.replacen(from, to, 1));
    }
    desk
}

/// Writes `1.json` to `3.json`.
fn shards(desk: &Desk, command: &str) {
    desk.shell(&format!(
        "for i in 1 2 3; do forkwise {command} --json --shard $i/3 > $i.json; done"
    ));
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
    let desk = desk();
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
        shards(&desk, command);
        for form in ["", "--json"] {
            let whole = desk.shell(&format!("forkwise {command} {form}"));
            let merged = desk.shell(&format!("forkwise merge 3.json 1.json 2.json {form}"));
            assert_eq!(merged.err, "", "{command}");
            assert_eq!(gist(merged), gist(whole), "{command} {form}");
        }
    }
}

#[test]
fn a_witness_of_one_shard_is_the_verdict() {
    let desk = desk();
    shards(&desk, "diff p.pat class/bob.pat flip");
    let merged = desk.shell("forkwise merge ?.json");
    assert_eq!(merged, desk.shell("forkwise diff p.pat class/bob.pat flip"));
    assert_eq!(merged.status, 1);
    // Two shards find the one fault.
    shards(&desk, "check p.pat prop_once --take 2");
    assert_eq!(desk.shell("forkwise merge ?.json").out.matches("prop_once: fails").count(), 1);
}

#[test]
#[ignore = "it needs GNU parallel"]
fn a_class_is_graded_under_gnu_parallel() {
    let desk = desk();
    let grade = "forkwise grade p.pat class --function flip";
    let whole = desk.shell(&format!("{grade} --csv whole.csv"));
    let line = format!("parallel '{grade} --json --shard {{}}/6' ::: 1 2 3 4 5 6");
    assert_eq!(desk.shell(&format!("{line} | forkwise merge - --csv merged.csv")), whole);
    let [whole, merged] = ["whole.csv", "merged.csv"].map(|it| desk.read(it));
    assert_eq!(merged, whole);
}

#[test]
#[ignore = "it needs GNU parallel"]
fn a_search_is_a_proof_under_gnu_parallel() {
    let desk = desk();
    let line = "parallel 'forkwise check p.pat prop_twice --json --shard {}/3 > {}.json' ::: 1 2 3";
    assert_eq!(desk.shell(line).status, 0);
    assert!(!desk.shell("cat ?.json").out.contains("holds"));
    let merged = desk.shell("forkwise merge ?.json");
    assert!(merged.out.starts_with("prop_twice: holds\n"), "{merged:?}");
}

#[test]
fn what_lacks_a_shard_is_no_proof() {
    let desk = desk();
    shards(&desk, "check p.pat prop_twice");
    desk.shell(
        r#"(sed '$d' 2.json; printf '{"type":"su') > cut; head -1 2.json > bare; : > empty"#,
    );
    for (files, warning) in [
        ("1.json 3.json", "shard 2/3 is missing"),
        ("2.json", "shards 1/3, 3/3 are missing"),
        ("1.json empty 3.json", "empty holds no shard"),
        ("1.json cut 3.json", "shard 2/3 in cut is cut off"),
        ("1.json bare 3.json", "shard 2/3 in bare is cut off"),
    ] {
        let Said { out, err, status } = desk.shell(&format!("forkwise merge {files} --json"));
        assert!(err.contains(warning), "{files}: {err}");
        assert!(out.contains("\"complete\":false") && !out.contains("holds"), "{files}: {out}");
        assert_eq!(status, 3, "{files}");
    }
}

#[test]
fn each_reason_to_refuse_shards_is_named() {
    let desk = desk();
    shards(&desk, "paths p.pat flip");
    let second = "forkwise paths p.pat flip --json --shard 2/3";
    let others = [
        "cat 1.json",
        &format!("{second} --budget 9"),
        "forkwise paths p.pat flip --json --shard 2/4",
        "forkwise check p.pat flip --json --shard 2/3",
        r#"sed 's/"version":"[^"]*/"version":"0.0.9/' 2.json"#,
        r#"sed 's/"division":"/&9/' 2.json"#,
        "sed 2d 2.json",
        r#"sed 's/"of":3/"of":1/' 2.json"#,
        "forkwise paths p.pat flip --json",
        "forkwise paths p.pat flip --shard 2/3",
        &format!("echo 'def more = 1' >> p.pat; {second}"),
    ];
    let merge = |make| format!("!({make}) > other; forkwise merge 1.json other 3.json");
    let grade = "forkwise grade p.pat class --function flip --json --shard";
    let rest = [
        "merge 1.json --csv marks.csv",
        "merge class",
        "!: > empty; forkwise merge empty",
        r#"!sed 's/"command":"paths"/"command":"run"/' 1.json | forkwise merge -"#,
        &format!("!{grade} 1/2 > a; rm class/eve.pat; {grade} 2/2 > b; forkwise merge a b"),
        "!forkwise merge a --csv 1.json",
    ];
    let commands = others.map(merge).into_iter().chain(rest.map(String::from));
    let printed = Vec::from_iter(commands.map(|command| desk.run(&command)));
    assert!(printed.iter().all(|it| it.ends_with("[exit status 2]\n")), "{printed:#?}");
    let printed = printed.join("\n").replace(env!("CARGO_PKG_VERSION"), "VERSION");
    common::snapshot("commands", "merge_errors", &format!("$ cat p.pat\n{PROGRAM}\n{printed}"));
}

#[test]
fn each_gap_among_the_shards_is_named() {
    let check = "!forkwise check p.pat prop_twice --json --shard";
    let stopped = |stop| {
        format!(
            r#"!sed 's/"stopped_by":"shard"/"stopped_by":"{stop}"/' 2.json | forkwise merge 1.json -"#
        )
    };
    let commands = [
        &format!("{check} 1/2 > 1.json"),
        &format!("{check} 2/2 > 2.json"),
        "merge 1.json",
        &format!("{check} 1/30 | forkwise merge -"),
        "!head -1 2.json | forkwise merge 1.json -",
        &stopped("time"),
        &stopped("memory"),
        &stopped("interrupt"),
        "!forkwise diff p.pat p.pat flip --json --shard 1/1 | sed s/failed.:false/failed\\\":true/ | forkwise merge -",
        "!forkwise grade p.pat class --function flip --json --shard 1/3 | forkwise merge - --csv marks.csv",
        "paths p.pat flip --shard 1/2",
    ];
    desk().snapshot("commands", "merge_gaps", &commands);
}
