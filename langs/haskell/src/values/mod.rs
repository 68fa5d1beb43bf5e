//! How values go into a run and come out of it.
//!
//! | Job | Module |
//! |---|---|
//! | A sort for each type | here |
//! | The ways to make a value of an abstract type | `makers` |
//! | Making arguments, and opening results, in effects | `crossing` |

mod crossing;
mod makers;

use std::sync::{Arc, LazyLock};

use forkwise_core::{Constructor, Name, Sort, Width, recurse};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::makers::{Exports, Step, arrows, parts};
use crate::code::Callee;
use crate::compile::{Compiler, DataCon, DataType, Type, ValueId, spelling};
use crate::floating;
use crate::ir::TAGS;
use crate::library::FIXED;
use crate::show::Style;

/// Which way a value goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// An argument, as a client of the program would write it.
    Given,
    /// A result, as it is held.
    Held,
    /// A result, as far as a client can see it.
    Seen,
}

/// A constructor of a sort, and what it stands for.
#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) constructor: Constructor,
    meaning: Meaning,
}

#[derive(Debug)]
enum Meaning {
    /// The constructor of the same name, with which of its fields are strict.
    Data(Vec<bool>),
    /// Its field: a `newtype`, a character or a string.
    Inside,
    /// Its field, which must pass this test.
    Valid(Callee),
    Number(f64),
    /// What this function makes of its field, or which field it makes of a result.
    Through(Callee),
    /// The part of this function's result that the steps lead to. The sort is how that is held.
    Made(Callee, Vec<Step>, Sort),
    /// A value that is not looked into.
    Opaque,
    /// The values that cannot be made.
    Unsupported(String),
}

/// The names of wrappers that are no constructor. No lexer makes a name with a space.
pub(crate) struct Wrappers {
    pub(crate) char: Name,
    pub(crate) string: Name,
    pub(crate) double: Name,
    pub(crate) float: Name,
    pub(crate) opaque: Name,
    pub(crate) function: Name,
    pub(crate) unmade: Name,
    /// The type of the list in a string.
    characters: Name,
}

pub(crate) static WRAPPERS: LazyLock<Wrappers> = LazyLock::new(|| Wrappers {
    char: " char".into(),
    string: " string".into(),
    double: " double".into(),
    float: " float".into(),
    opaque: " opaque".into(),
    function: " function".into(),
    unmade: " unmade".into(),
    characters: "list of Char".into(),
});

/// The library's containers and their modules. Each is written with `fromList`, and read with `toList`.
const CONTAINERS: [(&str, &str); 3] =
    [("Map", "Data.Map"), ("Set", "Data.Set"), ("Seq", "Data.Sequence")];

/// The values that an argument of type `Double` or `Float` is tried at.
const NUMBERS: [f64; 8] = [0.0, 1.0, -1.0, 2.0, 0.5, -2.5, 100.0, 1e10];

/// A type such as `data T a = C (T [a])` has ever deeper instances.
const MAX_DEPTH: u32 = 10;

/// The sorts that have been asked for.
pub(crate) struct Catalogue {
    pub(crate) compiler: Compiler,
    pub(crate) exports: Arc<Exports>,
    names: FxHashMap<(Type, Role), Name>,
    types: FxHashMap<Name, (Type, Role)>,
    forms: FxHashMap<Name, Arc<[Form]>>,
    /// How the constructors of those sorts are written, by name and arity.
    pub(crate) styles: FxHashMap<(Name, usize), Arc<Style>>,
}

impl Form {
    fn wrapper(name: impl Into<Name>, inside: Sort, meaning: Meaning) -> Form {
        Form { constructor: Constructor::wrapper(name, inside), meaning }
    }

    fn opaque() -> Form {
        Form::wrapper(WRAPPERS.opaque, Sort::Boolean, Meaning::Opaque)
    }

    fn unsupported(what: String) -> Form {
        Form {
            constructor: Constructor::call(WRAPPERS.unmade, []),
            meaning: Meaning::Unsupported(what),
        }
    }
}

impl Catalogue {
    pub(crate) fn new(compiler: Compiler) -> Catalogue {
        let (names, types, forms, styles) = Default::default();
        let exports = Arc::new(Exports::of(&compiler));
        Catalogue { compiler, exports, names, types, forms, styles }
    }

    /// The name of the type constructor of `ty`, if that is the library's.
    pub(crate) fn builtin(&self, ty: &Type) -> Option<&'static str> {
        let name = ty.constructor()?;
        self.compiler.data_type(name)?.in_library.then(|| spelling(name))
    }

    /// The sort of `ty`, which has no variables.
    pub(crate) fn sort(&mut self, ty: &Type, role: Role) -> Sort {
        let role = if role == Role::Seen && !self.holds_opaque(ty) { Role::Held } else { role };
        let name = match self.builtin(ty) {
            Some("Bool" | "Property") => return Sort::Boolean,
            Some(name) if let Some(width) = width(name) => return Sort::Int(width),
            _ => self.name(ty, role),
        };
        match ty.as_function() {
            Some(_) if role == Role::Given => Sort::Function(name),
            _ => Sort::Data(name),
        }
    }

    /// Whether a value of `ty` may hold one that clients cannot look into.
    fn holds_opaque(&self, ty: &Type) -> bool {
        let (mut work, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(ty) = work.pop() {
            let names = parts(ty).filter_map(Type::constructor).filter(|it| seen.insert(*it));
            for data in names.filter_map(|name| self.compiler.data_type(name)) {
                if self.exports.is_opaque(data) {
                    return true;
                }
                work.extend(data.constructors.iter().flat_map(|it| &it.fields).map(|it| &it.ty));
            }
        }
        false
    }

    fn name(&mut self, ty: &Type, role: Role) -> Name {
        let name = self.names.entry((ty.clone(), role)).or_insert_with(|| {
            let mut text = match role {
                Role::Given => ty.to_string(),
                Role::Held => format!("result {ty}"),
                Role::Seen => format!("visible result {ty}"),
            };
            // Two modules may each have a type of one name.
            while self.types.contains_key(&Name::new(&text)) {
                text.push('\'');
            }
            self.types.insert(Name::new(&text), (ty.clone(), role));
            Name::new(&text)
        });
        *name
    }

    pub(crate) fn forms(&mut self, sort: Name) -> Arc<[Form]> {
        if let Some(forms) = self.forms.get(&sort) {
            return forms.clone();
        }
        let Some((ty, role)) = self.types.get(&sort).cloned() else { return Arc::new([]) };
        let forms: Arc<[_]> = self.forms_of(&ty, role).into();
        self.forms.insert(sort, forms.clone());
        forms
    }

    fn forms_of(&mut self, ty: &Type, role: Role) -> Vec<Form> {
        let (char, is_given) = (Type::named("Char"), role == Role::Given);
        let unmade = || Form::unsupported(format!("making every value of the type `{ty}`"));
        let characters = Type::named(WRAPPERS.characters);
        let plain = |name, fields: Vec<Sort>| Form {
            meaning: Meaning::Data(vec![false; fields.len()]),
            constructor: Constructor::new(name, fields),
        };
        match self.builtin(ty) {
            _ if ty.depth() > MAX_DEPTH => vec![if is_given { unmade() } else { Form::opaque() }],
            _ if *ty == characters => {
                let cell = vec![self.sort(&char, role), self.sort(ty, role)];
                vec![plain(TAGS.nil, Vec::new()), plain(TAGS.cons, cell)]
            }
            Some("[]") if ty.args()[0] == char => {
                vec![Form::wrapper(WRAPPERS.string, self.sort(&characters, role), Meaning::Inside)]
            }
            Some("Char") => {
                vec![Form::wrapper(WRAPPERS.char, Sort::Int(Width::Char), Meaning::Inside)]
            }
            Some("Double" | "Float") if is_given => {
                let number = |x| Form {
                    constructor: Constructor::call(&floating::to_string(x, false), []),
                    meaning: Meaning::Number(x),
                };
                NUMBERS.map(number).into_iter().chain([unmade()]).collect()
            }
            Some(name @ ("Double" | "Float")) => {
                let name = if name == "Float" { WRAPPERS.float } else { WRAPPERS.double };
                vec![Form::wrapper(name, Sort::Int(Width::I64), Meaning::Inside)]
            }
            Some("->") if is_given => {
                let (params, result) = arrows(ty);
                let params: Vec<_> = params.iter().map(|it| self.sort(it, Role::Held)).collect();
                let constructor = Constructor::function(params, self.sort(&result, role));
                vec![Form { constructor, meaning: Meaning::Opaque }]
            }
            Some("->") => vec![Form::wrapper(WRAPPERS.function, Sort::Boolean, Meaning::Opaque)],
            Some("IO" | "ST" | "IORef" | "STRef" | "Gen") if !is_given => vec![Form::opaque()],
            Some("Text") if let Some(form) = self.text(ty, role) => vec![form],
            Some("Array") if let Some(form) = self.array(ty, role) => vec![form],
            Some(name) if let Some(form) = self.container(name, ty, role) => vec![form],
            _ => match ty.constructor().and_then(|it| self.compiler.data_type(it)).cloned() {
                Some(data) if !data.constructors.is_empty() => self.declared(&data, ty, role),
                _ => vec![if is_given { unmade() } else { Form::opaque() }],
            },
        }
    }

    fn declared(&mut self, data: &DataType, ty: &Type, role: Role) -> Vec<Form> {
        match role {
            Role::Given if self.exports.is_abstract(data) => self.made(data, ty),
            Role::Seen if self.exports.is_opaque(data) => {
                vec![self.listing(ty).unwrap_or_else(Form::opaque)]
            }
            Role::Held | Role::Seen if data.constructors.iter().any(|it| it.is_existential) => {
                vec![Form::opaque()]
            }
            _ => {
                let (hiding, plain): (Vec<_>, Vec<_>) =
                    data.constructors.iter().partition(|it| it.is_existential);
                let unmade = hiding.first().map(|it| {
                    Form::unsupported(format!(
                        "making a value with the existential constructor `{}`",
                        it.name
                    ))
                });
                plain
                    .into_iter()
                    .map(|it| self.constructor(data, it, ty, role))
                    .chain(unmade)
                    .collect()
            }
        }
    }

    fn constructor(&mut self, data: &DataType, it: &DataCon, ty: &Type, role: Role) -> Form {
        let style = Style::constructor(self.spelt(it.id, it.name, data.module), it, data);
        self.styles.entry((it.tag, it.fields.len())).or_insert(style.into());
        let found = data.arguments(ty.args());
        let fields = it.fields.iter().map(|field| self.sort(&field.ty.substitute(&found), role));
        let fields: Vec<_> = fields.collect();
        if data.is_newtype {
            let test = self.validity(ty).filter(|_| role == Role::Given);
            return Form::wrapper(it.tag, fields[0], test.map_or(Meaning::Inside, Meaning::Valid));
        }
        let strict: Vec<_> = it.fields.iter().map(|field| field.strict).collect();
        let constructor = match strict.contains(&true) {
            true => Constructor::call(it.tag, fields),
            false => Constructor::new(it.tag, fields),
        };
        Form { constructor, meaning: Meaning::Data(strict) }
    }

    /// What a value of a QuickCheck modifier, such as `Positive`, must meet.
    pub(crate) fn validity(&mut self, ty: &Type) -> Option<Callee> {
        let data = self.compiler.data_type(ty.constructor()?)?;
        let (module, name) = (data.module, format!("valid{}", spelling(data.name)));
        let is_modifier = data.in_library && &*module == "Test.QuickCheck";
        let id = is_modifier.then(|| self.compiler.library_value(&module, &name))??;
        Some(Callee::new(id, Type::function(ty.clone(), Type::named("Bool"))))
    }

    fn container(&mut self, name: &str, ty: &Type, role: Role) -> Option<Form> {
        let module = container_module(name)?;
        let from = self.compiler.library_value(module, "fromList")?;
        let to = (self.compiler.library_value(module, "toList"))
            .or_else(|| self.compiler.library_value("Data.Foldable", "toList"))?;
        let mut parts = ty.args().to_vec();
        let list = Type::list(if parts.len() == 1 { parts.remove(0) } else { Type::tuple(parts) });
        let tag = Name::new(&format!("{module}.fromList"));
        let style = Style::Container(self.spelt(from, "fromList".into(), module.into()), module);
        self.styles.insert((tag, 1), style.into());
        Some(self.converted(tag, [from, to], &list, ty, role))
    }

    fn text(&mut self, ty: &Type, role: Role) -> Option<Form> {
        let [from, to] =
            ["pack", "unpack"].map(|name| self.compiler.library_value("Forkwise.Text", name));
        let tag = Name::new("Data.Text.pack");
        let style =
            Style::Container(self.spelt(from?, "pack".into(), "Data.Text".into()), "Data.Text");
        self.styles.insert((tag, 1), style.into());
        Some(self.converted(tag, [from?, to?], &Type::list(Type::named("Char")), ty, role))
    }

    /// An array is written with its bounds and its elements.
    fn array(&mut self, ty: &Type, role: Role) -> Option<Form> {
        let [from, to, maker] = ["fromParts", "toParts", "listArray"]
            .map(|name| self.compiler.library_value("Forkwise.Array", name));
        let [index, element] = &ty.args()[..] else { return None };
        let bounds = Type::tuple(vec![index.clone(); 2]);
        let parts = Type::tuple(vec![bounds, Type::list(element.clone())]);
        let tag = Name::new("Data.Array.listArray");
        let style = Style::Array(self.spelt(maker?, "listArray".into(), "Data.Array".into()));
        self.styles.insert((tag, 1), style.into());
        Some(self.converted(tag, [from?, to?], &parts, ty, role))
    }

    /// The form of a `ty` that is written as an `inside`. The functions convert from that and to it.
    fn converted(
        &mut self,
        tag: Name,
        [from, to]: [ValueId; 2],
        inside: &Type,
        ty: &Type,
        role: Role,
    ) -> Form {
        let callee = match role {
            Role::Given => Callee::new(from, Type::function(inside.clone(), ty.clone())),
            _ => Callee::new(to, Type::function(ty.clone(), inside.clone())),
        };
        Form::wrapper(tag, self.sort(inside, role), Meaning::Through(callee))
    }

    /// How a query names `id`, which `module` calls `name`.
    pub(crate) fn spelt(&self, id: ValueId, name: Name, module: Name) -> String {
        match self.compiler.qualifier(id) {
            Some(Some(qualifier)) => format!("{qualifier}.{name}"),
            None if module.starts_with("Data.") => format!("{module}.{name}"),
            _ => name.to_string(),
        }
    }

    /// `ty` as source text that a query accepts, whatever the program has imported.
    pub(crate) fn written(&self, ty: &Type) -> Type {
        let args = ty.args().iter().map(|it| recurse(|| self.written(it)));
        match self.builtin(ty) {
            Some("[]") if ty.args()[..] == [Type::named("Char")] => Type::named("String"),
            Some("Text") => Type::named("Data.Text.Text"),
            Some(name) if let Some(module) = container_module(name) => {
                Type::applied(&format!("{module}.{name}"), args)
            }
            _ => ty.with_args(args),
        }
    }
}

fn container_module(name: &str) -> Option<&'static str> {
    CONTAINERS.iter().find(|it| it.0 == name).map(|it| it.1)
}

fn width(name: &str) -> Option<Width> {
    match name {
        "Int" => Some(Width::I64),
        "Integer" => Some(Width::Unbounded),
        _ => FIXED.iter().find(|it| it.0 == name).map(|it| it.1),
    }
}
