//! The table of type variables, and unification.
//!
//! A variable's level is the number of bindings around the place where it was made. It is lowered
//! when the variable becomes known outside one of them, so a binding may be generalised over
//! exactly the variables whose level is above its own.

use forkwise_core::{Name, recurse};

use super::types::{Constraint, MAX_TYPE_SIZE, NAMES, TyVar, Type};

/// Every type variable of a program. Typed trees refer to it, and so never need rewriting.
#[derive(Default)]
pub(super) struct Variables {
    all: Vec<Variable>,
    /// How many more parts of types the present unification may visit.
    fuel: u32,
}

struct Variable {
    state: State,
    level: u32,
}

enum State {
    Open,
    Bound(Type),
    /// It stands for any type, and has a name if a signature gave it one.
    Rigid(Option<Name>),
}

/// Why two types cannot be made equal.
pub(super) enum Clash {
    Different,
    /// A type would have to contain itself.
    Infinite,
    /// A variable of a signature would have to be, or be known as, some particular type.
    Rigid(TyVar),
    TooLarge,
}

impl Variables {
    fn add(&mut self, state: State, level: u32) -> TyVar {
        self.all.push(Variable { state, level });
        TyVar(self.all.len() as u32 - 1)
    }

    fn get(&self, var: TyVar) -> &Variable {
        &self.all[var.0 as usize]
    }

    pub(super) fn open(&mut self, level: u32) -> Type {
        Type::var(self.add(State::Open, level))
    }

    pub(super) fn rigid(&mut self, name: Name) -> TyVar {
        self.add(State::Rigid(Some(name)), 0)
    }

    pub(super) fn is_open(&self, var: TyVar) -> bool {
        matches!(self.get(var).state, State::Open)
    }

    pub(super) fn name(&self, var: TyVar) -> Option<Name> {
        match self.get(var).state {
            State::Rigid(name) => name,
            _ => None,
        }
    }

    pub(super) fn level(&self, var: TyVar) -> u32 {
        self.get(var).level
    }

    pub(super) fn set_level(&mut self, var: TyVar, level: u32) {
        self.all[var.0 as usize].level = level;
    }

    pub(super) fn generalise(&mut self, var: TyVar) {
        self.all[var.0 as usize].state = State::Rigid(None);
    }

    /// `ty`, with what is known of its outermost layer filled in.
    pub(super) fn head(&self, ty: &Type) -> Type {
        let mut ty = ty.clone();
        while let Type::Var(var, args) = &ty
            && let State::Bound(value) = &self.get(*var).state
        {
            ty = value.apply(args);
        }
        ty
    }

    /// `ty`, with all that is known filled in.
    pub(super) fn resolve(&mut self, ty: &Type) -> Type {
        ty.replace(&mut |var| {
            let State::Bound(value) = &self.get(var).state else { return None };
            let value = value.clone();
            let value = recurse(|| self.resolve(&value));
            let value =
                if value.size() > MAX_TYPE_SIZE { Type::named(NAMES.oversized) } else { value };
            self.all[var.0 as usize].state = State::Bound(value.clone());
            Some(value)
        })
    }

    /// Whether `ty` has no more than `size` parts, which it takes from `size`.
    pub(super) fn is_smaller(&self, ty: &Type, size: &mut u32) -> bool {
        size.checked_sub(1).is_some_and(|rest| {
            *size = rest;
            self.head(ty).args().iter().all(|arg| recurse(|| self.is_smaller(arg, size)))
        })
    }

    pub(super) fn resolve_constraint(&mut self, constraint: &Constraint) -> Constraint {
        constraint.map(|ty| self.resolve(ty))
    }

    pub(super) fn unify(&mut self, a: &Type, b: &Type) -> Result<(), Clash> {
        self.fuel = 4 * MAX_TYPE_SIZE;
        self.equate(a, b)
    }

    fn spend(&mut self) -> Result<(), Clash> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Clash::TooLarge)?;
        Ok(())
    }

    fn equate(&mut self, a: &Type, b: &Type) -> Result<(), Clash> {
        self.spend()?;
        let (a, b) = (self.head(a), self.head(b));
        if a == b {
            return Ok(());
        }
        // An open variable with the fewest arguments takes the other's head. Of two alike the
        // younger does, which keeps chains short.
        let rank = |ty: &Type| match ty {
            Type::Var(var, args) if self.is_open(*var) => (args.len(), u32::MAX - var.0),
            _ => (usize::MAX, 0),
        };
        let (a, b) = if rank(&b) < rank(&a) { (b, a) } else { (a, b) };
        let (head, rest) = match (&a, b.split(a.args().len())) {
            (Type::Var(var, _), Some((head, rest))) if self.is_open(*var) => {
                if head != Type::var(*var) {
                    self.admit(*var, &head)?;
                    self.all[var.0 as usize].state = State::Bound(head);
                }
                (None, rest)
            }
            (_, Some((head, rest))) => (Some(head), rest),
            (_, None) => return Err(self.clash(&a, &b)),
        };
        if head.is_some_and(|head| head != a.with_args([])) {
            return Err(self.clash(&a, &b));
        }
        a.args().iter().zip(rest).try_for_each(|(a, b)| recurse(|| self.equate(a, b)))
    }

    fn clash(&self, a: &Type, b: &Type) -> Clash {
        let rigid = [a, b].into_iter().find_map(|ty| match ty {
            Type::Var(var, _) if !self.is_open(*var) => Some(*var),
            _ => None,
        });
        rigid.map_or(Clash::Different, Clash::Rigid)
    }

    /// Checks that `var` may stand for `ty`, and lowers the levels in `ty` to that of `var`.
    fn admit(&mut self, var: TyVar, ty: &Type) -> Result<(), Clash> {
        if !ty.has_vars() {
            return Ok(());
        }
        self.spend()?;
        let ty = self.head(ty);
        if let Type::Var(other, _) = ty {
            if other == var {
                return Err(Clash::Infinite);
            } else if self.level(other) > self.level(var) {
                if !self.is_open(other) {
                    return Err(Clash::Rigid(other));
                }
                self.set_level(other, self.level(var));
            }
        }
        ty.args().iter().try_for_each(|arg| recurse(|| self.admit(var, arg)))
    }

    /// The types as source text, with one name for each variable throughout.
    pub(super) fn render<const N: usize>(&mut self, types: [&Type; N]) -> [String; N] {
        let types = types.map(|ty| self.resolve(ty));
        let mut vars = Vec::new();
        types.iter().for_each(|ty| ty.each_var(&mut |var| vars.push(var)));
        vars.sort_by_key(|var| self.name(*var).is_none());
        let mut names: Vec<(TyVar, String)> = Vec::new();
        for var in vars {
            if names.iter().all(|it| it.0 != var) {
                let stem = self.name(var).map_or("t", Name::as_str);
                let numbered = (1..).map(|number| format!("{stem}{number}"));
                let mut candidates = std::iter::once(stem.to_owned()).chain(numbered);
                let free = candidates.find(|name| names.iter().all(|it| it.1 != *name));
                names.push((var, free.unwrap_or_default()));
            }
        }
        let mut name = |var| names.iter().filter(|it| it.0 == var).map(|it| &*it.1).collect();
        types.map(|ty| ty.render(0, &mut name))
    }
}
