//! The flat heap, and the log of writes that makes backtracking a truncation.

use indexmap::IndexSet;
use num_bigint::{BigInt, Sign};
use rustc_hash::FxBuildHasher;

use super::agenda::HEAD;
use super::word::{Address, Head, Word, kind};
use crate::int::Int;
use crate::name::Name;
use crate::stack::recurse;
use crate::term::Term;

/// The first words of the heap hold the parts of a thread that seldom change, so that a fork need
/// not copy them. Address 0 is no object's.
pub(super) mod fixed {
    use super::Address;

    /// The frame of the innermost `catch`.
    pub(crate) const HANDLER: Address = 1;
    /// The number of the run in progress.
    pub(crate) const STAGE: Address = 2;
    /// The input sequence, a list that grows as it is read.
    pub(crate) const INPUT: Address = 3;
    /// The part of it that this run has not read.
    pub(crate) const UNREAD: Address = 4;
    /// `true` once an unknown has so few values that its constraints may clash.
    pub(crate) const TIGHT: Address = 5;
    /// The first of the calls that are set aside.
    pub(crate) const AGENDA: Address = 6;
    /// The last of them that comes before the running code.
    pub(crate) const CURSOR: Address = 7;
    /// A list of values that were compared while an earlier call might still give them a part.
    pub(crate) const COMPARED: Address = 8;
    /// The unknown that takes the running call's log of choices, and the one that takes the entry's.
    pub(crate) const LOG_PLACE: Address = 9;
    pub(crate) const FIRST_LOG: Address = 10;
    /// `true` while the first run of a comparison has done only what the last would do.
    pub(crate) const ALIKE: Address = 11;
}

#[derive(Clone)]
pub(super) struct Heap {
    pub(super) words: Vec<Word>,
    /// The old contents of each word below `mark` that has been written, oldest first.
    pub(super) trail: Vec<(Address, Word)>,
    /// The heap's length at the newest checkpoint.
    pub(super) mark: Address,
    heads: IndexSet<(Name, usize), FxBuildHasher>,
    arities: Vec<u32>,
}

impl Heap {
    pub(super) fn new() -> Heap {
        let unread = Word::var(fixed::INPUT);
        let mut words = vec![Word::END, Word::END, Word::number(0), Word::FREE, unread, Word::END];
        words.extend([Word::END, HEAD, Word::END, Word::var(fixed::FIRST_LOG), Word::FREE]);
        words.push(Word::boolean(false));
        let (heads, arities) = Default::default();
        let mut heap = Heap { words, trail: Vec::new(), mark: 0, heads, arities };
        for (name, arity) in Head::FIXED {
            heap.head(name.into(), arity);
        }
        heap
    }

    pub(super) fn head(&mut self, name: Name, arity: usize) -> Head {
        let (number, new) = self.heads.insert_full((name, arity));
        self.arities.extend(new.then_some(arity as u32));
        Head::new(number as u32)
    }

    pub(super) fn has_head(&self, head: Head) -> bool {
        head.number() < self.arities.len()
    }

    pub(super) fn name(&self, head: Head) -> Name {
        self.heads[head.number()].0
    }

    #[inline]
    pub(super) fn arity(&self, head: Head) -> usize {
        self.arities[head.number()] as usize
    }

    #[inline]
    pub(super) fn top(&self) -> Address {
        self.words.len() as Address
    }

    #[inline]
    pub(super) fn get(&self, address: Address) -> Word {
        self.words[address as usize]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, address: Address, word: Word) {
        let old = std::mem::replace(&mut self.words[address as usize], word);
        if address < self.mark {
            self.trail.push((address, old));
        }
    }

    /// Takes back the writes after the first `length`.
    #[inline]
    pub(super) fn undo(&mut self, length: usize) {
        while self.trail.len() > length
            && let Some((address, old)) = self.trail.pop()
        {
            self.words[address as usize] = old;
        }
    }

    /// Follows bound unknowns. What it gives is a `VAR` only if that is free.
    #[inline]
    pub(super) fn deref(&self, word: Word) -> Word {
        self.try_deref(word).expect("an unknown is in the heap")
    }

    /// As `deref`, for code that calls no function, not even to panic.
    #[inline(always)]
    pub(super) fn try_deref(&self, mut word: Word) -> Option<Word> {
        while word.is_var() {
            let content = self.try_get(word.address())?;
            if content.kind() == kind::UNBOUND {
                break;
            }
            word = content;
        }
        Some(word)
    }

    /// As `get`, for the same code.
    #[inline(always)]
    pub(super) fn try_get(&self, address: Address) -> Option<Word> {
        self.words.get(address as usize).copied()
    }

    /// The number of words that `pointer` points to.
    #[inline(always)]
    pub(super) fn size(&self, pointer: Word) -> usize {
        match pointer.kind() {
            kind::DATA | kind::GROUND_DATA => self.arity(pointer.head()),
            _ if pointer.is_thunk() && self.get(pointer.address()).is_delayed() => {
                pointer.field() as usize
            }
            kind::VAR | kind::CELL => 1,
            kind::UNBOUND => 2,
            _ => pointer.field() as usize,
        }
    }

    #[inline]
    pub(super) fn fields(&self, pointer: Word) -> &[Word] {
        &self.words[pointer.address() as usize..][..self.size(pointer)]
    }

    /// As `fields`, for a constructor.
    #[inline(always)]
    pub(super) fn data_fields(&self, data: Word) -> &[Word] {
        let address = data.address() as usize;
        &self.words[address..address + self.arity(data.head())]
    }

    /// Adds `count` words to the top, for the caller to fill.
    #[inline(always)]
    pub(super) fn allocate(&mut self, count: usize) -> &mut [Word] {
        let start = self.words.len();
        self.words.resize(start + count, Word::END);
        &mut self.words[start..]
    }

    /// A new unknown, or a new cell, that holds `content`.
    #[inline]
    pub(super) fn single(&mut self, kind: u32, content: Word) -> Word {
        self.words.push(content);
        Word::new(kind, 0, self.top() - 1)
    }

    /// A new record of a few words.
    #[inline(always)]
    pub(super) fn record<const N: usize>(&mut self, words: [Word; N]) -> Word {
        let address = self.top();
        self.words.extend_from_slice(&words);
        Word::new(kind::RECORD, N as u32, address)
    }

    /// A new closure, record or large integer.
    #[inline]
    pub(super) fn object(&mut self, kind: u32, words: impl IntoIterator<Item = Word>) -> Word {
        let address = self.top();
        self.words.extend(words);
        Word::new(kind, self.top() - address, address)
    }

    #[inline]
    pub(super) fn data(&mut self, head: Head, fields: impl IntoIterator<Item = Word>) -> Word {
        let (address, mut ground) = (self.top(), true);
        self.words.extend(fields.into_iter().inspect(|field| ground &= field.is_ground()));
        Word::data(head, if self.top() == address { 0 } else { address }, ground)
    }

    pub(super) fn int(&mut self, n: &Int) -> Word {
        n.to_i64().and_then(Word::int).unwrap_or_else(|| {
            let sign = Word::boolean(n.is_negative());
            self.object(
                kind::BIG,
                [sign].into_iter().chain(n.big().iter_u32_digits().map(Word::number)),
            )
        })
    }

    /// The value of a known integer.
    pub(super) fn read_int(&self, word: Word) -> Option<Int> {
        match word.kind() {
            kind::INT => Some(word.value().into()),
            kind::BIG => {
                let (sign, digits) = self.fields(word).split_first()?;
                let sign = if *sign == Word::boolean(true) { Sign::Minus } else { Sign::Plus };
                let digits = digits.iter().map(|digit| digit.value() as u32).collect();
                Some(Int::from_big(BigInt::new(sign, digits)))
            }
            _ => None,
        }
    }

    /// The word for a known term.
    pub(super) fn term(&mut self, term: &Term) -> Option<Word> {
        match term {
            Term::Int(n) => Some(self.int(n)),
            Term::Data(name, fields) => {
                let words =
                    recurse(|| fields.iter().map(|it| self.term(it)).collect::<Option<Vec<_>>>())?;
                let head = self.head(*name, words.len());
                Some(self.data(head, words))
            }
            _ => None,
        }
    }
}
