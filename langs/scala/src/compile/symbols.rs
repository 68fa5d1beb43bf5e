//! The tables of classes, terms and type parameters.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use forkwise_core::{Name, Span};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::hierarchy::Ancestry;
use super::layout::Layout;
use super::scopes::{Scope, ScopeId};
use super::signatures::Method;
use super::types::Type;
use super::{Compiler, Memo};
use crate::ir::{Function, Var};
use crate::syntax::ast::{self, ClassKind, Modifiers};

macro_rules! tables {
    ($($id:ident: $table:ident of $item:ident;)*) => {$(
        impl<'a> Index<$id> for Compiler<'a> {
            type Output = $item<'a>;

            fn index(&self, id: $id) -> &$item<'a> {
                &self.$table[id.0]
            }
        }

        impl<'a> IndexMut<$id> for Compiler<'a> {
            fn index_mut(&mut self, id: $id) -> &mut $item<'a> {
                &mut self.$table[id.0]
            }
        }
    )*};
}

tables! {
    ClassId: classes of Class;
    SymbolId: symbols of Symbol;
    ParamId: type_params of TypeParam;
    ScopeId: scopes of Scope;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct ClassId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct SymbolId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ParamId(pub(super) usize);

/// The terms of one name.
pub(super) type Overloads = SmallVec<[SymbolId; 2]>;

/// The names that a class or a block defines.
#[derive(Default)]
pub(super) struct Table<'a> {
    pub(super) terms: IndexMap<Name, Overloads, FxBuildHasher>,
    pub(super) types: FxHashMap<Name, TypeName<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum TypeName<'a> {
    Class(ClassId),
    Alias(&'a ast::TypeDef, ScopeId),
    Param(ParamId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Package,
    Object,
    Class,
    Trait,
}

/// A class, trait, object or package.
pub(super) struct Class<'a> {
    pub(super) name: Name,
    pub(super) span: Span,
    pub(super) form: Form,
    pub(super) modifiers: Modifiers,
    /// None if it is local.
    pub(super) owner: Option<ClassId>,
    pub(super) library: bool,
    pub(super) definition: Option<&'a ast::Class>,
    pub(super) template: Option<&'a ast::Template>,
    pub(super) type_params: Vec<ParamId>,
    /// Where its parents and parameters are read: around it, with its type parameters.
    pub(super) header: ScopeId,
    pub(super) inside: ScopeId,
    pub(super) this: Var,
    pub(super) tag: Option<Name>,
    pub(super) companion: Option<ClassId>,
    /// The parent of an anonymous class that names none: the type that was expected.
    pub(super) implied: Option<Type>,
    /// The enum that it is a case of, and which case.
    pub(super) case_of: Option<(ClassId, usize)>,
    /// Whether `table` and `setup` have been filled in.
    pub(super) entered: bool,
    pub(super) table: Table<'a>,
    /// The scope of each `export`, which is read as an import that outsiders see too.
    pub(super) exports: Vec<ScopeId>,
    pub(super) setup: Vec<Setup<'a>>,
    /// The primary one first.
    pub(super) constructors: Overloads,
    pub(super) parameters: Vec<SymbolId>,
    pub(super) ancestry: Memo<Arc<Ancestry>>,
    pub(super) captures: Memo<Arc<[SymbolId]>>,
    pub(super) layout: Memo<Arc<Layout>>,
    pub(super) first_action: Memo<Option<usize>>,
    pub(super) is_stateless: Memo<bool>,
    pub(super) implicits: Memo<Arc<[SymbolId]>>,
}

/// One step of a class's initialisation.
#[derive(Clone, Copy)]
pub(super) enum Setup<'a> {
    Value(SymbolId),
    Statement(&'a ast::Expr, ScopeId),
}

/// A term.
pub(super) struct Symbol<'a> {
    pub(super) name: Name,
    pub(super) span: Span,
    pub(super) kind: SymbolKind<'a>,
    pub(super) modifiers: Modifiers,
    pub(super) home: Home,
    /// Where it is defined.
    pub(super) scope: ScopeId,
    pub(super) method: Memo<Arc<Method<'a>>>,
    pub(super) result: Memo<Type>,
    /// The body of a local function, from when its result type was needed until its block ends.
    pub(super) local_body: Option<Function>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Home {
    Member(ClassId),
    Local(Var, Holds),
}

/// What a local's variable holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    Value,
    Cell,
    /// A function of all its parameters, perhaps none.
    Function,
}

#[derive(Clone, Copy)]
pub(super) enum SymbolKind<'a> {
    Method(&'a ast::Function, Option<&'a ast::Extension>),
    /// A `val` or `var`. If its pattern is more than a name, it holds all that is matched.
    Value(&'a ast::Val),
    /// A variable of a pattern, and the value that is matched.
    Part(&'a ast::Pattern, SymbolId, ast::Binding),
    /// A parameter of its class, by position.
    Parameter(Option<ast::Binding>, usize),
    /// The variable of this name in the surroundings, which its class keeps.
    Capture,
    /// A local whose type was known when it was bound.
    Bound,
    Object(ClassId),
    /// Another name for `this` in the class.
    This(ClassId),
    /// A constructor of the class: the primary one, or this secondary one.
    Constructor(ClassId, Option<&'a ast::Function>),
    /// The `apply` of a case class's companion, or the conversion of an implicit class.
    Factory(ClassId),
    Copy(ClassId),
    /// Implements an abstract method by calling the function in a captured variable.
    Forward(SymbolId, Var),
    /// The `values` of an enum.
    Values(ClassId),
    /// The `valueOf` or `fromOrdinal` of an enum.
    CaseBy(ClassId),
}

pub(super) struct TypeParam<'a> {
    pub(super) syntax: &'a ast::TypeParam,
    pub(super) scope: ScopeId,
    pub(super) upper: Memo<Type>,
}

macro_rules! known {
    ($($field:ident = $path:literal,)*) => {
        /// The packages and library classes that the language itself refers to.
        #[derive(Default)]
        pub(super) struct Known {
            pub(super) root: ClassId,
            /// The package of what is in no package.
            pub(super) unnamed: ClassId,
            pub(super) scala: ClassId,
            pub(super) support: ClassId,
            $(pub(super) $field: ClassId,)*
        }

        impl Compiler<'_> {
            pub(super) fn find_known(&mut self) {
                $(self.known.$field = self.library_class($path).expect($path);)*
                self.known.support = self.library_object("scala.runtime.Support").expect("Support");
            }
        }
    };
}

known! {
    any = "scala.Any",
    nothing = "scala.Nothing",
    null = "scala.Null",
    unit = "scala.Unit",
    boolean = "scala.Boolean",
    int = "scala.Int",
    short = "scala.Short",
    byte = "scala.Byte",
    long = "scala.Long",
    char = "scala.Char",
    double = "scala.Double",
    big_int = "scala.BigInt",
    string = "java.lang.String",
    throwable = "java.lang.Throwable",
    seq = "scala.Seq",
    list = "scala.List",
    cons = "scala.::",
    option = "scala.Option",
    product = "scala.Product",
    enumeration = "scala.Enum",
    partial = "scala.PartialFunction",
    same = "scala.runtime.Same",
    this = "scala.runtime.This",
    with_filter = "scala.runtime.WithFilter",
    receiver = "scala.runtime.Receiver",
}

impl<'a> Class<'a> {
    pub(super) fn is_enum(&self) -> bool {
        self.definition.is_some_and(|it| it.kind == ClassKind::Enum)
    }

    /// Whether it has instances of its own.
    pub(super) fn is_concrete(&self) -> bool {
        matches!(self.form, Form::Object | Form::Class)
            && !self.modifiers.is_abstract
            && !self.is_enum()
    }

    pub(super) fn is_abstract(&self) -> bool {
        self.form == Form::Trait || self.modifiers.is_abstract
    }

    pub(super) fn is_case_class(&self) -> bool {
        self.modifiers.case && self.form == Form::Class
    }

    /// Whether it has no subclass. One of a case class is not supported.
    pub(super) fn is_final(&self) -> bool {
        let closed = self.modifiers.is_final || self.modifiers.case;
        matches!(self.form, Form::Object | Form::Package) || closed && self.is_concrete()
    }

    pub(super) fn params(&self) -> &'a [ast::Params] {
        self.definition.map_or(&[], |it| &it.params)
    }
}

impl<'a> Symbol<'a> {
    pub(super) fn owner(&self) -> Option<ClassId> {
        if let Home::Member(class) = self.home { Some(class) } else { None }
    }

    pub(super) fn is_var(&self) -> bool {
        match self.kind {
            SymbolKind::Value(val) => val.binding == ast::Binding::Var,
            SymbolKind::Parameter(binding, _) => binding == Some(ast::Binding::Var),
            SymbolKind::Part(.., binding) => binding == ast::Binding::Var,
            _ => matches!(self.home, Home::Local(_, Holds::Cell)),
        }
    }

    pub(super) fn is_extension(&self) -> bool {
        matches!(self.kind, SymbolKind::Method(_, Some(_)))
    }

    pub(super) fn is_abstract(&self) -> bool {
        match self.kind {
            SymbolKind::Method(function, _) => function.body.is_none(),
            SymbolKind::Value(val) => matches!(val.value, ast::Initial::Abstract),
            _ => false,
        }
    }

    /// The right-hand side.
    pub(super) fn body(&self) -> Option<&'a ast::Expr> {
        match self.kind {
            SymbolKind::Method(function, _) => function.body.as_ref(),
            SymbolKind::Value(ast::Val { value: ast::Initial::Expr(value), .. }) => Some(value),
            _ => None,
        }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn add_symbol(
        &mut self,
        name: ast::Ident,
        kind: SymbolKind<'a>,
        modifiers: Modifiers,
        home: Home,
        scope: ScopeId,
    ) -> SymbolId {
        let ast::Ident { name, span } = name;
        let (method, result, local_body) = (Memo::Unasked, Memo::Unasked, None);
        let symbol =
            Symbol { name, span, kind, modifiers, home, scope, method, result, local_body };
        self.symbols.push(symbol);
        SymbolId(self.symbols.len() - 1)
    }

    /// The library's class of this full name.
    pub(super) fn library_class(&mut self, path: &str) -> Option<ClassId> {
        let (owner, name) = path.rsplit_once('.')?;
        let owner = self.library_object(owner)?;
        match self.table(owner).types.get(&Name::new(name))? {
            TypeName::Class(class) => Some(*class),
            _ => None,
        }
    }

    /// The library's object or package of this full name.
    pub(super) fn library_object(&mut self, path: &str) -> Option<ClassId> {
        path.split('.').try_fold(self.known.root, |owner, name| self.own_object(owner, name.into()))
    }

    /// The object or package `name` that `owner` itself defines.
    pub(super) fn own_object(&mut self, owner: ClassId, name: Name) -> Option<ClassId> {
        let symbols = self.table(owner).terms.get(&name)?.clone();
        self.object_among(&symbols)
    }

    pub(super) fn object_among(&self, symbols: &[SymbolId]) -> Option<ClassId> {
        symbols.iter().find_map(|symbol| match self[*symbol].kind {
            SymbolKind::Object(object) => Some(object),
            _ => None,
        })
    }

    /// Whether `symbol` is a library method whose body is just `word`.
    pub(super) fn is_marked(&self, symbol: SymbolId, word: &str) -> bool {
        let is_word =
            |body: &ast::Expr| matches!(body.kind, ast::ExprKind::Name(it) if &*it == word);
        self[symbol].owner().is_some_and(|owner| self[owner].library)
            && self[symbol].body().is_some_and(is_word)
    }
}
