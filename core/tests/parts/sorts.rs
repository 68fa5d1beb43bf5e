//! The values of sorts.

use forkwise_core::{Constructor, Name, Sort, Sorts, Term, Width};

fn data(name: &str) -> Sort {
    Sort::Data(name.into())
}

fn constructors(name: Name) -> Vec<Constructor> {
    match name.as_str() {
        "Tree" => vec![Constructor::new("Node", [data("Tree"); 2]), Constructor::new("Leaf", [])],
        "Two" => vec![Constructor::new("Two", [Sort::Boolean; 2])],
        "Point" => vec![Constructor::new("Point", [Sort::Int(Width::Unbounded); 2])],
        "Loop" => vec![Constructor::new("Again", [data("Loop")])],
        "Maybe" => vec![Constructor::new("Just", [data("Loop")]), Constructor::new("Nothing", [])],
        "Even" => vec![Constructor::new("Z", []), Constructor::new("S", [data("Odd")])],
        "Odd" => vec![Constructor::new("S", [data("Even")])],
        _ => Vec::new(),
    }
}

fn smallest(sort: Sort, limit: usize) -> Vec<Term> {
    Sorts::new([sort], constructors).unwrap().smallest(sort, limit)
}

fn shown(sort: Sort, limit: usize) -> String {
    format!("{:?}", smallest(sort, limit))
}

#[test]
fn small_values_come_first() {
    assert_eq!(shown(Sort::Any, 4), "[0, 1, -1, 2]");
    assert_eq!(shown(Sort::Int(Width::U8), 3), "[0, 1, 2]");
    assert_eq!(shown(data("Point"), 3), "[Point(0, 0), Point(0, 1), Point(1, 0)]");
    assert_eq!(shown(data("Odd"), 2), "[S(Z), S(S(S(Z)))]");
    assert_eq!(shown(data("Tree"), 0), "[]");
}

#[test]
fn a_finite_sort_gives_each_value_once() {
    for (sort, count) in [
        (Sort::Boolean, 2),
        (Sort::Int(Width::I8), 256),
        (Sort::Int(Width::U8), 256),
        (data("Two"), 4),
        (data("Maybe"), 1),
        (data("Loop"), 0),
        (data("Void"), 0),
    ] {
        let (sorts, values) = (Sorts::new([sort], constructors).unwrap(), smallest(sort, 1000));
        assert!(values.iter().all(|value| sorts.contains(sort, value)));
        assert_eq!(values.len(), count, "{sort:?}");
        assert_eq!(values.iter().collect::<std::collections::HashSet<_>>().len(), count);
    }
}

#[test]
fn the_trees_of_each_size_number_as_catalan_says() {
    let trees = smallest(data("Tree"), 1 + 1 + 2 + 5 + 14 + 42);
    let runs = trees.chunk_by(|a, b| a.size() == b.size());
    assert_eq!(runs.map(<[_]>::len).collect::<Vec<_>>(), [1, 1, 2, 5, 14, 42]);
}

#[test]
fn membership_looks_at_every_part() {
    let sorts = Sorts::new([data("Even"), Sort::Int(Width::I8)], constructors).unwrap();
    let one = Term::data("S", [Term::data("Z", [])]);
    assert!(sorts.contains(data("Odd"), &one) && !sorts.contains(data("Even"), &one));
    assert!(!sorts.contains(Sort::Int(Width::I8), &Term::int(128)));
    assert!(!sorts.contains(Sort::Any, &Term::Unknown(0)));
}

#[test]
fn a_type_with_endless_instances_is_an_error() {
    let next = |name: Name| {
        let depth: u32 = name.parse().unwrap();
        vec![Constructor::new("Nest", [data(&(depth + 1).to_string())])]
    };
    assert!(Sorts::new([data("0")], next).unwrap_err().message().contains("endless instances"));
}
