//! Writes values, calls and conditions as Scala.

use forkwise_core::{Fact, Int, Name, Notation, Table, Term, recurse};
use indexmap::IndexMap;

use crate::compile::Style;
use crate::floating;
use crate::tags::{CLASS, ITSELF, TAGS, THROWS, UNMAKEABLE};

/// What printing needs to know of the program.
pub(crate) trait Styles {
    fn style(&self, tag: Name) -> Option<Style>;
    fn parameters(&self, sort: Name) -> Vec<Vec<Name>>;
}

pub(crate) struct Printer<'s>(pub(crate) &'s dyn Styles);

/// The elements of a list, and what it ends in unless that is `Nil`.
fn elements(mut list: &Term) -> (Vec<&Term>, Option<&Term>) {
    let mut elements = Vec::new();
    loop {
        match list {
            Term::Data(tag, fields) if *tag == TAGS.cons => {
                elements.push(&fields[0]);
                list = &fields[1];
            }
            Term::Data(tag, _) if *tag == TAGS.nil => return (elements, None),
            _ => return (elements, Some(list)),
        }
    }
}

fn code(char: &Term) -> Option<u16> {
    match char.fields() {
        [Term::Int(code)] => code.to_i64()?.try_into().ok(),
        _ => None,
    }
}

/// A string's pieces in order: known characters, and other terms.
fn pieces(string: &Term) -> Vec<Result<u16, &Term>> {
    let (mut pieces, mut work) = (Vec::new(), vec![string]);
    let spell = |pieces: &mut Vec<_>, text: &str| pieces.extend(text.encode_utf16().map(Ok));
    while let Some(part) = work.pop() {
        match (part, part.fields()) {
            (Term::Data(tag, _), [left, right]) if *tag == TAGS.concat => {
                work.extend([right, left])
            }
            (Term::Data(tag, _), [list]) if *tag == TAGS.chars => {
                let (chars, rest) = elements(list);
                pieces.extend(
                    chars.into_iter().map(|char| code(char).ok_or(char)).chain(rest.map(Err)),
                );
            }
            (Term::Data(tag, _), [number]) if *tag == TAGS.digits => match number.fields() {
                [Term::Int(n)] => spell(&mut pieces, &n.to_string()),
                _ => pieces.push(Err(number)),
            },
            (Term::Data(tag, _), []) if *tag == TAGS.null => spell(&mut pieces, "null"),
            _ => pieces.push(Err(part)),
        }
    }
    pieces
}

/// The text of a string that is known.
pub(crate) fn text(string: &Term) -> Option<String> {
    let codes: Result<Vec<_>, _> = pieces(string).into_iter().collect();
    Some(String::from_utf16_lossy(&codes.ok()?))
}

pub(crate) fn quote(codes: &[u16], mark: char) -> String {
    let escape = |unit: Result<char, std::char::DecodeUtf16Error>| match unit {
        Ok('\n') => "\\n".into(),
        Ok('\r') => "\\r".into(),
        Ok('\t') => "\\t".into(),
        Ok(c) if c == mark || c == '\\' => format!("\\{c}"),
        Ok(c) if c == ' ' || c.is_ascii_graphic() || c.is_alphanumeric() || c > '\u{ffff}' => {
            c.to_string()
        }
        Ok(c) => format!("\\u{:04x}", u32::from(c)),
        Err(lone) => format!("\\u{:04x}", lone.unpaired_surrogate()),
    };
    format!(
        "{mark}{}{mark}",
        char::decode_utf16(codes.iter().copied()).map(escape).collect::<String>()
    )
}

fn big_integer(n: &Int) -> String {
    match n.to_i64() {
        Some(small) if i32::try_from(small).is_ok() => n.to_string(),
        Some(_) => format!("{n}L"),
        None => format!("BigInt(\"{n}\")"),
    }
}

fn double(x: f64) -> String {
    match x {
        _ if x.is_nan() => "Double.NaN".into(),
        f64::INFINITY => "Double.PositiveInfinity".into(),
        f64::NEG_INFINITY => "Double.NegativeInfinity".into(),
        _ => floating::to_string(x),
    }
}

impl Printer<'_> {
    pub(crate) fn value(&self, term: &Term) -> String {
        let special = |part: &Term| match part {
            Term::Data(tag, fields) => Some(recurse(|| self.data(part, *tag, fields))),
            _ => None,
        };
        special(term).unwrap_or_else(|| Notation::default().show_with(term, &special))
    }

    fn list<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> String {
        terms.into_iter().map(|term| self.value(term)).collect::<Vec<_>>().join(", ")
    }

    /// `term`, in brackets unless it may stand beside an operator.
    fn operand(&self, term: &Term) -> String {
        let text = self.value(term);
        let outermost = text.split(['(', '"', '\'']).next().unwrap_or_default();
        let is_loose =
            outermost.contains(' ') && !text.starts_with("new ") || term.as_table().is_some();
        if is_loose { format!("({text})") } else { text }
    }

    fn data(&self, term: &Term, tag: Name, fields: &[Term]) -> String {
        if let Some(table) = term.as_table() {
            return self.function(&table);
        }
        let tags = &*TAGS;
        match fields {
            [] if tag == tags.unit => "()".into(),
            [] if tag == tags.null => "null".into(),
            [] if &*tag == UNMAKEABLE => "???".into(),
            [Term::Data(class, _)] if &*tag == THROWS => {
                format!("throws {}", class.trim_start_matches(CLASS))
            }
            [Term::Int(n)] if tag == tags.long => format!("{n}L"),
            [Term::Int(n)] if tag == tags.big_int => big_integer(n),
            [Term::Int(_)] if tag == tags.char => quote(&[code(term).unwrap_or(0)], '\''),
            [bits @ Term::Int(_)] if tag == tags.double => {
                double(bits.as_float().unwrap_or(f64::NAN))
            }
            [inner]
                if [tags.long, tags.big_int, tags.char, tags.double].contains(&tag)
                    || tag.starts_with(ITSELF) =>
            {
                self.value(inner)
            }
            _ if [tags.chars, tags.concat, tags.digits].contains(&tag) => self.string(term),
            _ if tag == tags.cons || tag == tags.nil => match elements(term) {
                (all, None) => format!("{}({})", self.collection("scala.List"), self.list(all)),
                (first, rest) => first
                    .into_iter()
                    .chain(rest)
                    .map(|it| self.operand(it))
                    .collect::<Vec<_>>()
                    .join(" :: "),
            },
            [_, _, ..] if tag.starts_with("scala.Tuple") => format!("({})", self.list(fields)),
            [log] if tag == tags.map || tag == tags.set => self.unordered(tag, log),
            [log] if tag == tags.hashed_map => self.unordered(tags.map, log),
            [log] if tag == tags.hashed_set => self.unordered(tags.set, log),
            [map, _] if tag == tags.defaulted => self.value(map),
            [text] if tag == tags.wrapped => format!("{}.toSeq", self.operand(text)),
            [list] if tag == tags.repeated => self.value(list),
            _ => match self.0.style(tag) {
                Some(style) => self.styled(&style, fields),
                None if fields.is_empty() => tag.to_string(),
                None => format!("{tag}({})", self.list(fields)),
            },
        }
    }

    /// The name of a library collection, which the program may have taken for a class of its own.
    fn collection(&self, class: &str) -> String {
        let head = self.0.style(Name::new(&format!("{class}$"))).map(|style| style.head);
        head.unwrap_or_else(|| class.to_owned())
    }

    fn string(&self, string: &Term) -> String {
        let pieces = pieces(string);
        let run = |run: &[Result<u16, &Term>]| match run {
            [Err(other)] => self.operand(other),
            _ => quote(&run.iter().flatten().copied().collect::<Vec<_>>(), '"'),
        };
        let runs: Vec<_> = pieces.chunk_by(|a, b| a.is_ok() && b.is_ok()).map(run).collect();
        if runs.is_empty() { "\"\"".into() } else { runs.join(" + ") }
    }

    /// A `Set` or a `Map`, from the log of what was added, newest first.
    fn unordered(&self, tag: Name, log: &Term) -> String {
        let (added, earlier) = elements(log);
        let mut entries = IndexMap::new();
        for entry in added.into_iter().rev() {
            match entry.fields() {
                [key, value] if tag == TAGS.map => {
                    // `->` would fix the type of a key before it could be converted.
                    let converts = key
                        .parts()
                        .any(|it| matches!(it, Term::Data(tag, _) if *tag == TAGS.big_int));
                    let (key, value) = (self.operand(key), self.operand(value));
                    entries.insert(
                        key.clone(),
                        if converts {
                            format!("({key}, {value})")
                        } else {
                            format!("{key} -> {value}")
                        },
                    )
                }
                _ if *entry == Term::Any => entries.insert(entries.len().to_string(), "_".into()),
                _ => entries.insert(self.value(entry), self.value(entry)),
            };
        }
        let class = if tag == TAGS.map {
            "scala.collection.immutable.Map"
        } else {
            "scala.collection.immutable.Set"
        };
        let known = format!(
            "{}({})",
            self.collection(class),
            entries.into_values().collect::<Vec<_>>().join(", ")
        );
        match earlier {
            Some(earlier) if known.ends_with("()") => self.value(earlier),
            Some(earlier) => format!("{} ++ {known}", self.value(earlier)),
            None => known,
        }
    }

    fn function(&self, table: &Table) -> String {
        let fields = table.otherwise.map(|(sort, _)| self.0.parameters(sort));
        let arity = fields.as_ref().map(Vec::len);
        let arity = arity.or(table.entries.first().map(|entry| entry.0.len())).unwrap_or(1);
        let name = |index: usize| match (table.entries.is_empty(), arity) {
            (true, _) => "_".to_owned(),
            (_, 1) => "x".to_owned(),
            _ => format!("x{}", index + 1),
        };
        let names: Vec<_> = (0..arity).map(name).collect();
        let mut text = if arity == 1 {
            format!("{} => ", names[0])
        } else {
            format!("({}) => ", names.join(", "))
        };
        let seen = |(index, name): (usize, &String)| {
            let fields = fields.iter().filter_map(|it| it.get(index)).flatten();
            match &fields.map(|field| format!("{name}.{field}")).collect::<Vec<_>>()[..] {
                [] => name.clone(),
                [only] => only.clone(),
                all => format!("({})", all.join(", ")),
            }
        };
        let names: Vec<_> = names.iter().enumerate().map(seen).collect();
        for (args, result) in &table.entries {
            let tests: Vec<_> = names
                .iter()
                .zip(*args)
                .map(|(name, arg)| format!("{name} == {}", self.operand(arg)))
                .collect();
            if tests.is_empty() {
                return text + &self.value(result);
            }
            text += &format!("if ({}) {} else ", tests.join(" && "), self.operand(result));
        }
        text + &table.otherwise.map_or("_".into(), |(_, result)| self.value(result))
    }

    /// A constructor or a call, with its arguments among `fields`.
    pub(crate) fn styled(&self, style: &Style, fields: &[Term]) -> String {
        let mut text = match (&style.receiver, fields.first()) {
            (Some(Some(ty)), Some(receiver)) => {
                format!("({}: {ty}).{}", self.value(receiver), style.head)
            }
            (Some(None), Some(receiver)) => format!("{}.{}", self.operand(receiver), style.head),
            _ => style.head.clone(),
        };
        let mut fields = fields.iter().skip(style.offset);
        for (index, list) in style.lists.iter().enumerate() {
            let argument = |(repeated, field): (&bool, &Term)| match elements(field) {
                (all, None) if *repeated => self.list(all),
                _ if *repeated => format!("{}: _*", self.operand(field)),
                _ => self.value(field),
            };
            let args: Vec<_> =
                list.iter().zip(&mut fields).map(argument).filter(|it| !it.is_empty()).collect();
            let using = if style.using && index + 1 == style.lists.len() { "using " } else { "" };
            text += &format!("({using}{})", args.join(", "));
        }
        text
    }

    pub(crate) fn fact(&self, fact: &Fact) -> String {
        Notation::default().show_fact(fact, &|term| self.value(term))
    }
}
