//! The types that have syntax of their own: functions, lists, the unit and tuples.

use forkwise_core::{Name, Span};

use super::Kind;
use crate::compile::Compiler;
use crate::compile::entities::{DataCon, DataType, Field, ModuleId, TypeEntity, ValueId};
use crate::compile::types::{NAMES, TyVar, Type};
use crate::ir::{self, TAGS};
use crate::syntax::ast::{Associativity, Fixity, Form, Reference};

/// The largest tuple that the `Prelude` has instances for. Larger ones are declared when they are met.
const COMMON_TUPLES: usize = 7;

impl Compiler {
    pub(in crate::compile) fn declare_syntax(&mut self) {
        let [a, b, element] = ["a", "b", "a"].map(|name| self.vars.rigid(Name::new(name)));
        self.declare_builtin(NAMES.function, vec![a, b], []);
        let cell = vec![Type::var(element), Type::list(Type::var(element))];
        self.declare_builtin(NAMES.list, vec![element], [(TAGS.nil, vec![]), (TAGS.cons, cell)]);
        for arity in (0..=COMMON_TUPLES).filter(|it| *it != 1) {
            self.tuple(arity);
        }
    }

    /// The constructor of tuples of `arity` parts.
    pub(in crate::compile) fn tuple(&mut self, arity: usize) -> ValueId {
        let name = ir::tuple(arity);
        if !self.syntax.values.contains_key(&name) {
            let params: Vec<_> = (0..arity).map(|_| self.vars.rigid(Name::new("a"))).collect();
            let fields = params.iter().copied().map(Type::var).collect();
            self.declare_builtin(name, params, [(name, fields)]);
            if arity > COMMON_TUPLES {
                // If it cannot be loaded, the instances are reported as missing.
                self.load_library(Name::new("Forkwise.Tuples")).ok();
            }
        }
        self.syntax.values[&name]
    }

    /// Makes sure that `name` is declared, if it is that of a tuple or, as in GHCi, a query
    /// qualifies it with a module of the library.
    pub(in crate::compile) fn meet(&mut self, module: ModuleId, name: &Reference) {
        if name.name.starts_with("(,") {
            self.tuple(name.name.len() - 1);
        } else if let (true, Some(qualifier)) = (module == self.prompt, name.qualifier) {
            // If it cannot be loaded, the name is reported as undefined.
            self.show_at_prompt(qualifier, true).ok();
        }
    }

    fn declare_builtin<const N: usize>(
        &mut self,
        name: Name,
        params: Vec<TyVar>,
        constructors: [(Name, Vec<Type>); N],
    ) {
        self.syntax.types.insert(name, TypeEntity::Data(name));
        self.kinds.insert(name, Kind::simple(params.len()));
        let constructors = constructors.map(|(name, fields)| {
            let id = self.add_value(self.prompt, name, Span::default());
            self.syntax.values.insert(name, id);
            let field = |ty| Field { label: None, ty, strict: false };
            let fields = fields.into_iter().map(field).collect();
            let form = if name == TAGS.cons { Form::Infix } else { Form::Prefix };
            let fixity = Fixity { associativity: Associativity::Right, precedence: 5 };
            self.values[id.0].fixity = fixity;
            DataCon {
                id,
                name,
                tag: name,
                fields,
                form,
                fixity,
                exported: true,
                is_existential: false,
            }
        });
        let (module, constructors) = (Name::new("Prelude"), constructors.into());
        self.add_data(DataType {
            name,
            module,
            in_library: true,
            params,
            is_newtype: false,
            constructors,
        });
    }
}
