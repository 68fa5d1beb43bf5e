//! One word of the machine: a small integer, or a tagged pointer into the heap.
//!
//! ```text
//!  63            32 31            4 3    0
//! |    address     |     field     | kind |
//! ```
//!
//! The field holds a constructor's number or an object's size, so objects need no header and a
//! `switch` reads no memory. Every word of the heap describes itself, which the collector relies on.

use crate::table::names;

/// An index into the heap.
pub(super) type Address = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Word(u64);

/// The low bit of a kind says that the value is *ground*: it is known to hold no unknown, function
/// or cell, so the occurs check skips it.
pub(super) mod kind {
    /// A pointer to one word, which is `UNBOUND` or the unknown's value.
    pub(crate) const VAR: u32 = 0b0000;
    /// Sixty bits of integer.
    pub(crate) const INT: u32 = 0b0001;
    /// A pointer to a constructor's fields.
    pub(crate) const DATA: u32 = 0b0010;
    pub(crate) const GROUND_DATA: u32 = 0b0011;
    /// An integer that the solver knows about. The address is its variable's number.
    pub(crate) const SYMBOL: u32 = 0b0100;
    /// A pointer to a sign and 32-bit digits.
    pub(crate) const BIG: u32 = 0b0101;
    /// A pointer to a function's number and its captures; or to `END`, a closure and arguments.
    pub(crate) const CLOSURE: u32 = 0b0110;
    /// A pointer to a cell's content; or, with a size in the field, to a thunk.
    pub(crate) const CELL: u32 = 0b1000;
    /// A pointer to something that is not a value of the program: a frame or a constraint.
    pub(crate) const RECORD: u32 = 0b1010;
    /// What a free unknown holds: its sort in the field, and a pointer to its constraints.
    pub(crate) const UNBOUND: u32 = 0b1100;
    /// During a collection, where an object has gone.
    pub(crate) const MOVED: u32 = 0b1110;
}

/// A constructor, as the low half of its ground words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Head(u32);

impl Head {
    pub(super) const FALSE: Head = Head::new(0);
    pub(super) const TRUE: Head = Head::new(1);
    /// These are the machine's own. They build its lists, and its log of choices.
    pub(super) const END: Head = Head::new(2);
    pub(super) const PAIR: Head = Head::new(3);
    pub(super) const LEFT: Head = Head::new(4);
    pub(super) const RIGHT: Head = Head::new(5);
    pub(super) const FRESH: Head = Head::new(6);
    /// The constructors of an unknown function's table.
    pub(super) const ENTRY: Head = Head::new(7);
    pub(super) const OTHERWISE: Head = Head::new(8);
    /// The names and arities of the above. No lexer makes a name with a space.
    pub(super) const FIXED: [(&str, usize); 9] = [
        ("false", 0),
        ("true", 0),
        (" end", 0),
        (" pair", 2),
        (" left", 1),
        (" right", 1),
        (" fresh", 2),
        (names::ENTRY, 3),
        (names::OTHERWISE, 2),
    ];

    pub(super) const fn new(number: u32) -> Head {
        Head(number << 4 | kind::GROUND_DATA)
    }

    #[inline]
    pub(super) fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub(super) fn from_bits(bits: u32) -> Head {
        Head(bits)
    }

    pub(super) fn number(self) -> usize {
        (self.0 >> 4) as usize
    }
}

impl Word {
    pub(super) const END: Word = Word::atom(Head::END);
    /// A free unknown with no sort and no constraints.
    pub(super) const FREE: Word = Word::new(kind::UNBOUND, 0, 0);

    pub(super) const fn new(kind: u32, field: u32, address: Address) -> Word {
        Word((address as u64) << 32 | (field << 4 | kind) as u64)
    }

    /// `n`, if it fits sixty bits.
    #[inline]
    pub(super) fn int(n: i64) -> Option<Word> {
        (n << 4 >> 4 == n).then_some(Word((n << 4) as u64 | kind::INT as u64))
    }

    /// A number of the machine's own, such as a place in the code.
    #[inline]
    pub(super) fn number(n: u32) -> Word {
        Word(u64::from(n) << 4 | kind::INT as u64)
    }

    pub(super) const fn atom(head: Head) -> Word {
        Word(head.0 as u64)
    }

    pub(super) fn boolean(truth: bool) -> Word {
        Word::atom(if truth { Head::TRUE } else { Head::FALSE })
    }

    #[inline]
    pub(super) fn data(head: Head, address: Address, ground: bool) -> Word {
        Word(u64::from(address) << 32 | u64::from(head.0 & !1 | u32::from(ground)))
    }

    #[inline]
    pub(super) fn var(address: Address) -> Word {
        Word::new(kind::VAR, 0, address)
    }

    #[inline]
    pub(super) fn kind(self) -> u32 {
        self.0 as u32 & 15
    }

    #[inline]
    pub(super) fn field(self) -> u32 {
        self.0 as u32 >> 4
    }

    #[inline]
    pub(super) fn address(self) -> Address {
        (self.0 >> 32) as Address
    }

    #[inline]
    pub(super) fn at(self, address: Address) -> Word {
        Word(u64::from(address) << 32 | u64::from(self.0 as u32))
    }

    /// The integer, for a word of kind `INT`.
    #[inline]
    pub(super) fn value(self) -> i64 {
        self.0 as i64 >> 4
    }

    /// The constructor of a data word. That of any other word equals no constructor.
    #[inline]
    pub(super) fn head(self) -> Head {
        Head(self.0 as u32 | 1)
    }

    #[inline]
    pub(super) fn is_ground(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub(super) fn is_var(self) -> bool {
        self.kind() == kind::VAR
    }

    #[inline]
    pub(super) fn is_small(self) -> bool {
        self.kind() == kind::INT
    }

    #[inline]
    pub(super) fn is_data(self) -> bool {
        self.kind() | 1 == kind::GROUND_DATA
    }

    pub(super) fn is_integer(self) -> bool {
        matches!(self.kind(), kind::INT | kind::BIG | kind::SYMBOL)
    }

    /// Whether it is a small integer or a constructor without fields, and so equals only itself.
    #[inline]
    pub(super) fn is_immediate(self) -> bool {
        self.is_small() || self.kind() == kind::GROUND_DATA && self.address() == 0
    }

    pub(super) fn as_boolean(self) -> Option<bool> {
        [true, false].into_iter().find(|&truth| self == Word::boolean(truth))
    }
}
