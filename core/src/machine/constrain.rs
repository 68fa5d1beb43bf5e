//! What is known of a free unknown: its sorts, the shapes that it is not, and its disequalities.
//!
//! Its `UNBOUND` word holds its first sort and a list of [`Constraint`]s, all of which are looked at
//! again when it is bound. A disequality is hung on just one unknown that would have to be bound to
//! break it, and moves on when that is.

use super::besides::Besides;
use super::code::Table;
use super::heap::{Heap, fixed};
use super::sorts::ANY;
use super::unify::{Seen, Trial};
use super::word::{Address, Head, Word, kind};
use super::{Break, Machine};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Constraint {
    /// It has none of the shapes of this table.
    Outside(u32),
    /// It is of this sort too.
    Sort(u32),
    /// A record of two values that differ, and of whether it has been superseded.
    Differs(Word),
}

impl Constraint {
    fn word(self) -> Word {
        match self {
            Constraint::Outside(table) => Word::number(2 * table),
            Constraint::Sort(sort) => Word::number(2 * sort + 1),
            Constraint::Differs(record) => record,
        }
    }

    /// What a node of the list holds, unless that is an [index](Besides).
    #[inline]
    pub(super) fn of(word: Word) -> Option<Constraint> {
        Some(match word.value() as u32 {
            _ if Besides::of(word).is_some() => return None,
            _ if !word.is_small() => Constraint::Differs(word),
            number if number % 2 == 0 => Constraint::Outside(number / 2),
            number => Constraint::Sort(number / 2),
        })
    }
}

impl Heap {
    pub(super) fn sort_of(&self, var: Word) -> u32 {
        self.get(var.address()).field()
    }

    pub(super) fn constraints(&self, var: Word) -> impl Iterator<Item = Constraint> {
        self.constraints_from::<false>(self.get(var.address()).address())
    }

    /// As `constraints`, but it may leave out disequalities.
    #[inline]
    fn shape_constraints(&self, var: Word) -> impl Iterator<Item = Constraint> {
        self.constraints_from::<true>(self.get(var.address()).address())
    }

    /// Address 0 ends a list.
    #[inline]
    fn constraints_from<const SKIPS: bool>(
        &self,
        mut address: Address,
    ) -> impl Iterator<Item = Constraint> {
        std::iter::from_fn(move || {
            while address != 0 {
                let [word, next] = self.array(address as usize);
                address = next.address();
                match Besides::of(word) {
                    Some(index) if SKIPS => address = index.past(self),
                    Some(_) => {}
                    None => return Constraint::of(word),
                }
            }
            None
        })
    }

    /// The two sides of a disequality that has not been superseded.
    #[inline]
    pub(super) fn disequality(&self, record: Word) -> Option<(Word, Word)> {
        let [a, b, is_superseded] = self.array(record.address() as usize);
        (is_superseded == Word::END).then_some((a, b))
    }
}

impl Machine<'_> {
    /// Notes that the free unknown `var` has no shape of `table`, unless that is known already.
    #[inline(never)]
    pub(super) fn rule_out(&mut self, var: Word, number: u32, table: &Table) {
        if table.integer.is_some() && self.may_be_integer(var)
            || table.cases.iter().any(|case| self.may_have(var, Word::atom(case.head)))
        {
            self.attach(var, Constraint::Outside(number));
        }
    }

    /// Takes `value` to have no shape of table `number`.
    pub(super) fn keep_outside(&mut self, value: Word, number: u32) -> Result<(), Break> {
        let (value, code) = (self.heap.deref(value), self.code);
        if !value.is_var() {
            return self.settle(!code.lists_shape_of(number, value));
        }
        self.settle(self.may_be_outside(value, number))?;
        self.rule_out(value, number, &code.tables[number as usize]);
        Ok(())
    }

    /// Takes `value` to have the constructor `head`, and gives the pointer to its fields.
    pub(super) fn as_data(&mut self, value: Word, head: Head) -> Result<Word, Break> {
        let var = self.heap.deref(value);
        if var.is_var() && self.may_have(var, Word::atom(head)) {
            let variant = self.code.sorts.variant(self.heap.sort_of(var), head);
            let start = self.heap.top();
            for index in 0..self.heap.arity(head) {
                let sort = variant.map_or(ANY, |it| it.fields[index]);
                self.heap.words.push(Word::new(kind::UNBOUND, sort, 0));
            }
            let data = self.heap.data(head, (start..self.heap.top()).map(Word::var));
            self.bind_within_sort(var, data);
        }
        let value = self.heap.deref(var);
        self.settle(value.head() == head).map(|()| value)
    }

    /// As `bind`, for a value that is known to be of the unknown's first sort.
    #[inline(always)]
    pub(super) fn bind_within_sort(&mut self, var: Word, value: Word) {
        let constraints = self.heap.get(var.address()).address();
        self.heap.set(var.address(), value);
        if constraints != 0 {
            self.scratch.woken.push((Word::new(kind::UNBOUND, ANY, constraints), value));
        }
    }

    /// Whether the free unknown `var` may have the outermost shape of `value`.
    pub(super) fn admits(&self, var: Word, value: Word) -> bool {
        value.is_var() || self.may_have(var, value)
    }

    pub(super) fn may_be_integer(&self, var: Word) -> bool {
        self.may_have(var, Word::number(0))
    }

    #[inline(always)]
    pub(super) fn may_have(&self, var: Word, value: Word) -> bool {
        self.heap.get(var.address()) == Word::FREE || self.is_allowed(var, value)
    }

    fn is_allowed(&self, var: Word, value: Word) -> bool {
        let in_sort = |sort| match sort {
            ANY => true,
            _ if value.is_integer() => self.code.sorts.width(sort).is_some(),
            _ => self.code.sorts.variant(sort, value.head()).is_some(),
        };
        in_sort(self.heap.sort_of(var))
            && self.heap.shape_constraints(var).all(|constraint| match constraint {
                Constraint::Outside(table) => !self.code.lists_shape_of(table, value),
                Constraint::Sort(sort) => in_sort(sort),
                Constraint::Differs(_) => true,
            })
    }

    /// One value of each outermost shape that the typed unknown `var` may have, and whether that
    /// shape has plenty of values.
    fn shapes(&self, var: Word) -> impl Iterator<Item = (Word, bool)> {
        let (sorts, sort) = (&self.code.sorts, self.heap.sort_of(var));
        let data = sorts.variants(sort).iter().map(|it| (Word::atom(it.head), it.has_plenty));
        let integers =
            sorts.width(sort).map(|_| (Word::number(0), sorts.has_plenty_of_integers(sort)));
        data.chain(integers).filter(move |(shape, _)| self.may_have(var, *shape))
    }

    pub(super) fn has_values(&self, var: Word) -> bool {
        self.heap.sort_of(var) == ANY || self.shapes(var).next().is_some()
    }

    pub(super) fn may_be_outside(&self, var: Word, table: u32) -> bool {
        self.heap.sort_of(var) == ANY
            || self.shapes(var).any(|(shape, _)| !self.code.lists_shape_of(table, shape))
    }

    pub(super) fn attach(&mut self, var: Word, constraint: Constraint) {
        let unbound = self.heap.get(var.address());
        let next = if unbound.address() == 0 {
            Word::END
        } else {
            Word::new(kind::RECORD, 2, unbound.address())
        };
        let node = self.heap.record([constraint.word(), next]);
        self.heap.set(var.address(), unbound.at(node.address()));
        self.note_if_tight(var);
    }

    /// Notes that the path must be settled before it counts, if `var` may run out of values.
    fn note_if_tight(&mut self, var: Word) {
        if self.heap.sort_of(var) == ANY || self.is_tight() {
            return;
        }
        let tight = self.heap.constraints(var).find(|it| !matches!(it, Constraint::Outside(_)));
        let tight = match tight {
            Some(Constraint::Differs(_)) => !self.shapes(var).any(|(_, plenty)| plenty),
            other => other.is_some(),
        };
        if tight {
            self.heap.set(fixed::TIGHT, Word::boolean(true));
        }
    }

    /// Makes `value` meet what `unbound` said of the unknown that now has that value.
    pub(super) fn wake(&mut self, unbound: Word, value: Word) -> bool {
        let mut possible = unbound.field() == ANY || self.restrict(value, unbound.field());
        let mut address = unbound.address();
        while possible && address != 0 {
            let ([word, next], value) = (self.heap.array(address as usize), self.heap.deref(value));
            address = next.address();
            self.exert(1);
            let Some(constraint) = Constraint::of(word) else {
                if let Some(index) =
                    Besides::of(word).filter(|_| value.is_small() || value.is_data())
                {
                    possible = value.is_data() || !index.contains(&self.heap, value);
                    address = index.past(&self.heap);
                }
                continue;
            };
            possible = match constraint {
                Constraint::Sort(sort) => self.restrict(value, sort),
                Constraint::Outside(_) if value.is_var() => {
                    if !self.heap.shape_constraints(value).any(|other| other == constraint) {
                        self.attach(value, constraint);
                    }
                    self.has_values(value)
                }
                Constraint::Outside(table) => !self.code.lists_shape_of(table, value),
                Constraint::Differs(record) => {
                    self.heap.disequality(record).is_none_or(|(a, b)| {
                        // A match on many integers leaves one of these for each arm above.
                        if b.is_small() && value.is_small() && self.heap.deref(a) == value {
                            return b != value;
                        }
                        self.heap.set(record.address() + 2, Word::boolean(true));
                        self.keep_apart(a, b)
                    })
                }
            };
        }
        possible
    }

    /// Takes `value` to be of `sort`.
    fn restrict(&mut self, value: Word, sort: u32) -> bool {
        let mut seen = Seen::new(self.heap.words.len());
        let mut work = smallvec::SmallVec::<[_; 8]>::from_elem((value, sort), 1);
        while let Some((value, sort)) = work.pop() {
            let (value, sorts) = (self.heap.deref(value), &self.code.sorts);
            self.exert(1);
            let fits = match value.kind() {
                _ if sort == ANY || !seen.is_new((value, sort)) => true,
                kind::VAR => self.add_sort(value, sort),
                _ if value.is_integer() => {
                    sorts.width(sort).is_some_and(|it| self.fit_width(value, it))
                }
                _ => sorts.variant(sort, value.head()).is_some_and(|variant| {
                    work.extend(
                        self.heap.fields(value).iter().copied().zip(variant.fields.iter().copied()),
                    );
                    true
                }),
            };
            if !fits {
                return false;
            }
        }
        true
    }

    fn add_sort(&mut self, var: Word, sort: u32) -> bool {
        let unbound = self.heap.get(var.address());
        if unbound.field() == sort
            || self.heap.shape_constraints(var).any(|it| it == Constraint::Sort(sort))
        {
            return true;
        } else if unbound.field() == ANY {
            self.heap.set(var.address(), Word::new(kind::UNBOUND, sort, unbound.address()));
            self.note_if_tight(var);
        } else {
            self.attach(var, Constraint::Sort(sort));
        }
        self.has_values(var)
    }

    /// Takes two values to differ. `settle` must follow.
    pub(super) fn keep_apart(&mut self, a: Word, b: Word) -> bool {
        match self.trial(a, b) {
            Trial::Impossible => {}
            Trial::Equations(equations) if equations.is_empty() => return false,
            Trial::Equations(equations) => self.claim_any_differs(&equations),
            Trial::Binding { var, value, .. } if !self.admits(var, value) => {}
            Trial::Binding { var, value, only } => {
                let (a, b) = if only { (var, value) } else { (a, b) };
                let constraint = Constraint::Differs(self.heap.record([a, b, Word::END]));
                self.attach(var, constraint);
                // Two unknowns become equal when either is bound to the other.
                if value.is_var() {
                    self.attach(value, constraint);
                } else if only && value.is_small() {
                    self.heap.index_besides(var, value);
                }
            }
        }
        true
    }
}
