//! Generates well-typed programs from a file of typing rules, which knows the language.
//!
//! | A line | Means |
//! |---|---|
//! | `type List a = List[«@a»]` | How a type is written. |
//! | `class a b = Int, List a` | The types that the variables `a` and `b` stand for. |
//! | `[loops 3]` | Starts a group of rules, with its weight. |
//! | `Int = «List a».length` | A rule: this text has this type. |
//!
//! An indented line continues a rule, and one that starts with `|` does so on a new line. Five groups
//! have no weight. `prelude` starts each file, `program` has the definitions around `main§`, and
//! `pattern` has patterns. `leaf` and `pattern leaf` end the recursion, and cover every type.
//!
//! | In a rule | Becomes |
//! |---|---|
//! | `«T»` | An expression of the type `T` |
//! | `«T \| $x: U; p»` | One that may use the text `$x` as a `U`, and what the pattern `p` binds |
//! | `«!T»` | Something in scope. The rule is passed over if there is nothing of that type. |
//! | `«@T»` | The type |
//! | `«p ~ T»` | A pattern |
//! | `«= T»` | A variable that a pattern binds |
//! | `$x` | A new name, the same throughout the rule |
//! | `§` | What tells the top-level names of one program from another's |

mod draft;
mod generate;
mod types;

use std::collections::HashMap;

pub(crate) use self::draft::Draft;
use self::types::Type;

#[derive(Default)]
pub(crate) struct Grammar {
    /// A rule for each type constructor.
    spellings: Vec<Rule>,
    classes: HashMap<&'static str, Vec<Type>>,
    groups: Vec<Group>,
}

struct Group {
    name: &'static str,
    weight: u32,
    rules: Vec<Rule>,
}

struct Rule {
    result: Type,
    pieces: Vec<Piece>,
}

enum Piece {
    Text(&'static str),
    Expression(Type, Vec<Visible>),
    Variable(Type),
    Spelling(Type),
    Pattern(&'static str, Type),
    Binder(Type),
}

enum Visible {
    Text(&'static str, Type),
    Pattern(&'static str),
}

impl Grammar {
    pub(crate) fn read(language: &str) -> Grammar {
        let path =
            format!("{}/tests/agreement/grammar/{language}.rules", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        let text = text.replace("\n  ", " ").replace("\n| ", "\0").replace("\n|", "\0");
        let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let mut grammar = Grammar::default();
        // A grammar is read once, and is needed to the end.
        for line in lines.map(|line| &*line.replace('\0', "\n").leak()) {
            if let Some(header) = line.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
                let weighted = header.rsplit_once(' ');
                let weighted = weighted.and_then(|(name, it)| Some((name, it.parse().ok()?)));
                let (name, weight) = weighted.unwrap_or((header, 0));
                grammar.groups.push(Group { name, weight, rules: Vec::new() });
            } else if let Some(rule) = line.strip_prefix("type ") {
                grammar.spellings.push(Rule::parse(rule));
            } else if let Some(class) = line.strip_prefix("class ") {
                let (variables, members) = class.split_once(" = ").expect(line);
                for variable in variables.split(' ') {
                    grammar.classes.insert(variable, members.split(',').map(Type::parse).collect());
                }
            } else {
                grammar.groups.last_mut().expect(line).rules.push(Rule::parse(line));
            }
        }
        grammar
    }

    pub(crate) fn prelude(&self) -> String {
        let [Piece::Text(text)] = self.group("prelude")[0].pieces[..] else {
            panic!("a prelude has no holes")
        };
        format!("{}\n", text.trim())
    }

    fn group(&self, name: &str) -> &[Rule] {
        &self.groups.iter().find(|group| group.name == name).expect(name).rules
    }
}

impl Rule {
    fn parse(line: &'static str) -> Rule {
        let (result, template) = line.split_once(" =").expect(line);
        let parts = template.trim_start().split(['«', '»']).enumerate();
        let pieces =
            parts.map(|(index, it)| if index % 2 == 0 { Piece::Text(it) } else { Piece::hole(it) });
        Rule { result: Type::parse(result), pieces: pieces.collect() }
    }
}

impl Piece {
    fn hole(text: &'static str) -> Piece {
        let visible = |item: &'static str| match item.rsplit_once(": ") {
            Some((text, kind)) => Visible::Text(text.trim(), Type::parse(kind)),
            None => Visible::Pattern(item.trim()),
        };
        match (text.split_at(1), text.split_once('~'), text.split_once('|')) {
            (("!", kind), ..) => Piece::Variable(Type::parse(kind)),
            (("@", kind), ..) => Piece::Spelling(Type::parse(kind)),
            (("=", kind), ..) => Piece::Binder(Type::parse(kind)),
            (_, Some((label, kind)), _) => Piece::Pattern(label.trim(), Type::parse(kind)),
            (.., Some((kind, items))) => {
                Piece::Expression(Type::parse(kind), items.split(';').map(visible).collect())
            }
            _ => Piece::Expression(Type::parse(text), Vec::new()),
        }
    }
}
