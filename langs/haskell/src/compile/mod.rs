//! From syntax to the core tree.
//!
//! The user's modules are checked when they are loaded. A function of the library is checked, and any
//! function is compiled, only when an entry reaches it.
//!
//! | Job | Modules |
//! |---|---|
//! | Modules and names | `modules`, `scopes` |
//! | Declarations | `entities`, `declare`, `derive` |
//! | Types | `types`, `unify`, `classes` |
//! | From syntax to the typed tree | `infer`, `fixity`, `graph`, `typed` |
//! | From there to the core tree | `link`, `lower`, `optimise` |
//! | What the rest of the crate sees | `interface` |

mod classes;
mod declare;
mod derive;
mod entities;
mod fixity;
mod infer;
mod interface;
mod link;
mod lower;
mod modules;
mod optimise;
mod scopes;
#[cfg(test)]
mod tests;
mod typed;
mod types;
mod unify;

use std::sync::Arc;

use forkwise_core::{Diagnostic, Name, Span};
use rustc_hash::FxHashMap;

use self::entities::{Class, InstanceEntity, ModuleId, Synonym, ValueEntity};
pub(crate) use self::entities::{DataCon, DataType, ValueId};
pub(crate) use self::interface::{CheckedQuery, Instance, Value, ValueKind};
pub(crate) use self::link::Mode;
pub(crate) use self::modules::imported_files;
use self::scopes::{Module, Space};
pub(crate) use self::types::{Constraint, Scheme, Substitution, TyVar, Type, spelling};

type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Everything that is known of one program. It grows as definitions are used.
pub(crate) struct Compiler {
    modules: Vec<Module>,
    /// In the order of their sources.
    user_modules: Vec<ModuleId>,
    /// The modules of the library that are loaded.
    library: entities::Ordered<Name, ModuleId>,
    /// The module that queries stand in.
    prompt: ModuleId,
    /// The types and constructors that have syntax of their own, and so are in every scope.
    syntax: Space,
    values: Vec<ValueEntity>,
    data_types: FxHashMap<Name, DataType>,
    synonyms: FxHashMap<Name, Synonym>,
    classes: FxHashMap<Name, Class>,
    kinds: FxHashMap<Name, declare::Kind>,
    /// How many types and classes have each name.
    namesakes: FxHashMap<Name, usize>,
    instances: Vec<InstanceEntity>,
    vars: unify::Variables,
    /// `forall a. a`.
    anything: Arc<Scheme>,
    used_vars: u32,
    globals: link::Globals,
    /// Each expression of the user's modules, whether or not anything reaches it.
    pub(crate) expressions: Vec<Span>,
    var_names: optimise::VarNames,
}

/// What stands for a name that the compiler expects of the library and does not find.
const MISSING: ValueId = ValueId(0);

impl Compiler {
    /// A program that holds the `Prelude`, whose types therefore have their plain names.
    fn new() -> Result<Compiler> {
        let mut vars = unify::Variables::default();
        let any = vars.rigid(Name::new("a"));
        let mut compiler = Compiler {
            modules: Vec::new(),
            user_modules: Vec::new(),
            library: Default::default(),
            prompt: ModuleId(0),
            syntax: Space::default(),
            values: Vec::new(),
            data_types: FxHashMap::default(),
            synonyms: FxHashMap::default(),
            classes: FxHashMap::default(),
            kinds: FxHashMap::default(),
            namesakes: FxHashMap::default(),
            instances: Vec::new(),
            expressions: Vec::new(),
            vars,
            anything: Scheme::new(vec![any], Vec::new(), Type::var(any)),
            used_vars: 0,
            globals: link::Globals::default(),
            var_names: optimise::VarNames::new("x"),
        };
        compiler.prompt = compiler.add_module(Name::new("<query>"), true, Vec::new(), Vec::new());
        compiler.add_value(
            compiler.prompt,
            Name::new("a function that the library lacks"),
            Span::default(),
        );
        compiler.declare_syntax();
        compiler.load_library(Name::new("Prelude"))?;
        Ok(compiler)
    }

    fn fresh_var(&mut self) -> typed::Var {
        self.used_vars += 1;
        typed::Var(self.used_vars)
    }

    /// The library's first definition of `name`, whatever the program imports or hides.
    fn base_value(&self, name: &str) -> ValueId {
        let name = Name::new(name);
        let found =
            self.library.values().find_map(|module| self.modules[module.0].own.values.get(&name));
        found.copied().unwrap_or(MISSING)
    }
}

/// "1 field" or "2 fields".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn too_large(span: Span) -> Diagnostic {
    Diagnostic::at(span, format!("the type here has more than {} parts", types::MAX_TYPE_SIZE))
        .with_help("name a part of it with `data` or `newtype`")
}

/// Whether the nodes of one of the [`components`](forkwise_core::components) lie on a cycle.
fn is_cyclic(component: &[usize], edges: &[Vec<usize>]) -> bool {
    !matches!(component, [only] if !edges[*only].contains(only))
}
