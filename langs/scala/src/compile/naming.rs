//! What classes are called: at run time, in reports, and in source that a query accepts.

use forkwise_core::Name;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::Compiler;
use super::entries::Target;
use super::scopes::{Lookup, ScopeKind};
use super::symbols::{ClassId, Form, SymbolKind, TypeName};
use super::types::Type;
use crate::syntax::ast::Params;

/// How a constructor's values are written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Style {
    /// What comes before the arguments, such as `Leaf`, `new Square` or `Vector`.
    pub(crate) head: String,
    /// The first field is the receiver of `head`, and has this type if it needs to be written.
    pub(crate) receiver: Option<Option<String>>,
    /// The fields that are arguments, list by list. Each says whether it is repeated.
    pub(crate) lists: Vec<Vec<bool>>,
    /// Where in the fields the arguments start.
    pub(crate) offset: usize,
    /// The last list is implicit, and is passed with `using`.
    pub(crate) using: bool,
}

impl Compiler<'_> {
    /// Finds the program's classes, and gives each the shortest name that no other has.
    pub(super) fn name_classes(&mut self) {
        let mut next = 0;
        while let Some(class) = self.classes.get(next) {
            if !class.library && next != self.known.root.0 {
                self.table(ClassId(next));
                self.declared.push(ClassId(next));
            }
            next += 1;
        }
        let mut clashing: Vec<_> = self.declared.clone();
        clashing.retain(|it| self[*it].is_concrete() && !self.is_companion(*it));
        for depth in 1.. {
            let mut names = IndexMap::<_, Vec<_>>::new();
            for class in std::mem::take(&mut clashing) {
                names.entry(self.last_names(class, depth)).or_default().push(class);
            }
            for (name, classes) in names {
                if classes.len() > 1 && classes.iter().any(|it| self.full_name(*it) != name) {
                    clashing.extend(classes);
                } else {
                    for class in classes {
                        self.give_tag(class, &name);
                    }
                }
            }
            if clashing.is_empty() {
                break;
            }
        }
    }

    fn is_companion(&self, class: ClassId) -> bool {
        self[class].form == Form::Object && self[class].companion.is_some()
    }

    /// The last `count` parts of the full name of `class`.
    pub(super) fn last_names(&self, class: ClassId, count: usize) -> String {
        let outward = std::iter::successors(Some(class), |it| self[*it].owner);
        let named = outward.filter(|it| ![self.known.root, self.known.unnamed].contains(it));
        let mut names: Vec<_> = named.take(count).map(|it| self[it].name.as_str()).collect();
        names.reverse();
        names.join(".")
    }

    pub(super) fn full_name(&self, class: ClassId) -> String {
        self.last_names(class, usize::MAX)
    }

    /// The name of `class` on the JVM, where `$` follows a class or an object that it is in.
    pub(super) fn binary_name(&self, class: ClassId) -> String {
        match self[class].owner {
            Some(owner) if self[owner].form != Form::Package => {
                format!("{}${}", self.binary_name(owner), self[class].name)
            }
            _ => self.full_name(class),
        }
    }

    pub(super) fn qualify(&self, owner: ClassId, name: &str) -> String {
        let owner =
            if owner == self.known.unnamed { "_root_".into() } else { self.full_name(owner) };
        format!("{owner}.{name}")
    }

    fn give_tag(&mut self, class: ClassId, name: &str) -> Name {
        let mut tag = Name::new(name);
        while self.tags.contains_key(&tag) || matches!(&*tag, "true" | "false") {
            tag = Name::new(&format!("{tag}'"));
        }
        self.tags.insert(tag, class);
        *self[class].tag.insert(tag)
    }

    /// The name of the constructor of the instances of `class`.
    pub(super) fn tag(&mut self, class: ClassId) -> Name {
        self[class].tag.unwrap_or_else(|| {
            let name = match self[class].owner {
                None if &*self[class].name == "anonymous" => {
                    format!("anonymous@{}", self[class].span.bytes().start)
                }
                Some(_) if self[class].library => self.full_name(class),
                _ if self[class].library => format!("scala.local.{}", self[class].name),
                _ if self[class].is_concrete() && !self.is_companion(class) => {
                    self[class].name.to_string()
                }
                _ => self.full_name(class),
            };
            let is_secondary = self.is_companion(class) || self[class].form == Form::Package;
            self.give_tag(class, &if is_secondary { name + "$" } else { name })
        })
    }

    pub(super) fn class_tagged(&mut self, tag: Name) -> Option<ClassId> {
        self.tags.get(&tag).copied().or_else(|| {
            let class = self
                .library_class(&tag)
                .or_else(|| self.library_object(tag.trim_end_matches('$')))?;
            (self.tag(class) == tag).then_some(class)
        })
    }

    /// The simple name of the class whose instances have `tag`.
    pub(crate) fn simple_name(&mut self, tag: Name) -> Name {
        self.class_tagged(tag).map_or(tag, |class| self[class].name)
    }

    /// The shortest way for a query to name `class`, or its companion if not `as_type`.
    pub(super) fn source_name(&mut self, class: ClassId, as_type: bool) -> String {
        let (name, scope) = (self[class].name, self.query_scope);
        let is_seen = if as_type && self[class].form != Form::Object {
            let alias = |this: &mut Self| {
                this.named_type(&[super::ast_name(name)], Vec::new(), scope).is(class)
            };
            matches!(
                self.lookup_type(scope, name),
                Lookup::Found(TypeName::Class(_) | TypeName::Alias(..))
            ) && alias(self)
        } else {
            let object = if matches!(self[class].form, Form::Object | Form::Package) {
                Some(class)
            } else {
                self[class].companion
            };
            let Lookup::Found(terms) = self.lookup_term(scope, name) else {
                return self.member_name(self[class].owner, name);
            };
            terms.symbols.iter().any(|it| self.result(*it).class() == object)
        };
        if is_seen && self[class].case_of.is_none() {
            quoted(&name)
        } else {
            self.member_name(self[class].owner, name)
        }
    }

    /// `name`, after a path to an instance of `owner`.
    pub(super) fn member_name(&mut self, owner: Option<ClassId>, name: Name) -> String {
        let heir = |this: &mut Self, owner| {
            this.declared
                .clone()
                .into_iter()
                .find(|it| this.is_static(*it) && this.derives(*it, owner))
        };
        let owner = owner.filter(|it| ![self.known.root, self.known.unnamed].contains(it));
        match owner.and_then(|it| {
            if matches!(self[it].form, Form::Object | Form::Package) {
                Some(it)
            } else {
                heir(self, it)
            }
        }) {
            Some(owner) if self[owner].form == Form::Package => self.qualify(owner, &quoted(&name)),
            Some(owner) => format!("{}.{}", self.source_name(owner, false), quoted(&name)),
            None => quoted(&name),
        }
    }

    /// The packages and objects whose members a query sees, as an import would name them.
    pub(crate) fn open_to_queries(&mut self) -> Vec<String> {
        let ScopeKind::Everything(owners) = &self[self.query_scope].kind else { return Vec::new() };
        let paths = owners.iter().map(|owner| {
            let outward = std::iter::successors(Some(*owner), |it| self[*it].owner);
            let named = outward.filter(|it| ![self.known.root, self.known.unnamed].contains(it));
            let mut names: Vec<_> = named.map(|it| quoted(&self[it].name)).collect();
            names.reverse();
            names.join(".")
        });
        paths.filter(|path| !path.is_empty()).collect::<IndexSet<_>>().into_iter().collect()
    }

    /// The object that has the method `function`, if a call of it does not name that.
    pub(crate) fn object_of(&mut self, function: Name) -> Option<String> {
        let target = self.entries.get(&function)?.clone();
        let head = self.call_style(&target).head;
        let is_bare = head.split('[').next() == Some(&quoted(&self[target.symbol].name));
        let is_member = target.receiver.is_none() && self[target.owner].form == Form::Object;
        (is_bare && is_member).then(|| self.source_name(target.owner, false))
    }

    /// `ty` as a query would write it.
    pub(super) fn source_type(&mut self, ty: &Type) -> String {
        let mut names = FxHashMap::default();
        ty.replace(&mut |part| {
            names.extend(part.class().map(|class| (class, self.source_name(class, true))));
            None
        });
        self.show_type_with(ty, &|class| names[&class].clone())
    }

    /// How the values of the constructor `tag` are written.
    pub(crate) fn style(&mut self, tag: Name) -> Option<Style> {
        if let Some(maker) = self.makers.get(&tag).cloned() {
            return Some(self.call_style(&maker));
        }
        let class = self.class_tagged(tag)?;
        let layout = self.layout(class);
        let elements = layout
            .fields
            .iter()
            .position(|it| &*self[*it].name == "elements")
            .filter(|_| self[class].library);
        if let Some(offset) = elements {
            let bases: Vec<_> = self.ancestry(class).classes().collect();
            let named = bases
                .into_iter()
                .find(|it| !self[*it].modifiers.private && self[*it].companion.is_some())
                .unwrap_or(class);
            return Some(Style {
                head: self.source_name(named, false),
                lists: vec![vec![true]],
                offset,
                ..Style::default()
            });
        } else if self[class].form == Form::Object {
            return Some(Style { head: self.source_name(class, false), ..Style::default() });
        }
        // The library's private classes are made by the objects that hold them.
        let maker =
            self[class].owner.filter(|_| self[class].library && self[class].modifiers.private);
        let head = if self[class].is_case_class() {
            self.source_name(maker.unwrap_or(class), false)
        } else {
            format!("new {}", self.source_name(class, true))
        };
        let lists = self
            .constructor(class)
            .explicit()
            .map(|list| list.params.iter().map(|it| it.repeated).collect())
            .collect();
        Some(Style { head, lists, ..Style::default() })
    }

    /// How a call of `target` is written.
    pub(super) fn call_style(&mut self, target: &Target) -> Style {
        let (symbol, owner) = (target.symbol, target.owner);
        let name = self[symbol].name;
        // An entry goes by its simple name, but a part of its input reads better with its owner's.
        let is_entry = !target.makes_input;
        let mut head = match self[symbol].kind {
            _ if target.receiver.is_some() => quoted(&name),
            SymbolKind::Constructor(class, _) if self[class].is_case_class() => {
                self.source_name(class, false)
            }
            SymbolKind::Constructor(class, _) => format!("new {}", self.source_name(class, true)),
            _ if &*name == "apply" && self[owner].form == Form::Object => {
                self.source_name(owner, false)
            }
            _ => match self.lookup_term(self.query_scope, name) {
                Lookup::Found(terms) if terms.symbols.contains(&symbol) && is_entry => {
                    quoted(&name)
                }
                _ => self.member_name(Some(owner), name),
            },
        };
        if !target.type_args.is_empty() && !self[symbol].is_extension() && !self[owner].library {
            let args: Vec<_> = target.type_args.iter().map(|ty| self.source_type(ty)).collect();
            head = format!("{head}[{}]", args.join(", "));
        }
        let method = self.method(symbol);
        let passed = method.lists.iter().filter(|list| !list.implicit || target.passes_implicits);
        let mut lists: Vec<Vec<_>> =
            passed.map(|list| list.params.iter().map(|it| it.repeated).collect()).collect();
        let receiver = target
            .receiver
            .as_ref()
            .map(|ty| (!ty.args().is_empty()).then(|| self.source_type(ty)));
        if target.is_main {
            (head, lists) = (format!("{head}(Array())"), Vec::new());
        }
        let is_using = |list: &Params| {
            let start = list.params.first().map(|it| it.name.span).unwrap_or_default();
            let before = self
                .files
                .iter()
                .find(|file| file.owns(start))
                .map(|file| &file.text()[..start.bytes().start]);
            list.implicit && !before.is_some_and(|text| text.trim_end().ends_with("implicit"))
        };
        let using = target.passes_implicits
            && matches!(self[symbol].kind, SymbolKind::Method(it, _) if it.params.iter().any(is_using));
        Style { head, offset: usize::from(receiver.is_some()), receiver, lists, using }
    }
}

const KEYWORDS: &str = "abstract case catch class def do else enum export extends false final finally \
    for given if implicit import lazy match new null object override package private protected \
    return sealed super then this throw trait true try type val var while with yield";

/// `name`, in backquotes if it needs them.
fn quoted(name: &str) -> String {
    let needs = KEYWORDS.split(' ').any(|it| it == name) || name.contains([' ', '.', ',']);
    if needs { format!("`{name}`") } else { name.to_owned() }
}
