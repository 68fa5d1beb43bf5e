//! Sets of integers between two bounds, and what each operator makes of them.
//!
//! A finite bound is at most [`LIMIT`] in size. One that would be larger is moved outward, so a
//! result always holds every value that it should.

use num_integer::Integer;

use crate::int::{Int, IntOp, Width};

/// No upper bound. Its negation is no lower bound.
pub(super) const INFINITY: i128 = i128::MAX;

/// The largest finite bound, coefficient or value. Small sums of such numbers cannot overflow.
pub(super) const LIMIT: i128 = 1 << 120;

/// The integers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interval {
    pub(super) low: i128,
    pub(super) high: i128,
}

/// `n`, if it is within the limit.
pub(super) fn limited(n: i128) -> Option<i128> {
    (-LIMIT..=LIMIT).contains(&n).then_some(n)
}

/// The product, or an infinity if that overflows.
pub(super) fn times(a: i128, b: i128) -> i128 {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => i128::from(a) * i128::from(b),
        _ if a == 1 => b,
        _ if a == -1 => -b,
        _ => a.saturating_mul(b).max(-INFINITY),
    }
}

/// `a / b` rounded down. An infinite `a` stays infinite.
pub(super) fn floor_div(a: i128, b: i128) -> i128 {
    match (a.abs(), b) {
        (_, 1) => a,
        (INFINITY, _) | (_, -1) => a * b.signum(),
        _ => Integer::div_floor(&a, &b),
    }
}

/// `a / b` rounded up. An infinite `a` stays infinite.
pub(super) fn ceil_div(a: i128, b: i128) -> i128 {
    -floor_div(-a, b)
}

impl Interval {
    pub(super) const ALL: Interval = Interval { low: -INFINITY, high: INFINITY };
    const EMPTY: Interval = Interval { low: LIMIT, high: -LIMIT };

    pub(super) fn new(low: i128, high: i128) -> Interval {
        Interval {
            low: if low < -LIMIT { -INFINITY } else { low.min(LIMIT) },
            high: if high > LIMIT { INFINITY } else { high.max(-LIMIT) },
        }
    }

    pub(super) fn point(n: i128) -> Interval {
        Interval::new(n, n)
    }

    pub(super) fn at_least(low: i128) -> Interval {
        Interval::new(low, INFINITY)
    }

    pub(super) fn at_most(high: i128) -> Interval {
        Interval::new(-INFINITY, high)
    }

    pub(super) fn around(n: &Int) -> Interval {
        Interval::point(n.to_i128().unwrap_or(if n.is_negative() { -INFINITY } else { INFINITY }))
    }

    pub(super) fn of(width: Width) -> Interval {
        width.range().map_or(Interval::ALL, |(low, high)| Interval { low, high })
    }

    pub(super) fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// Its only member, if it has just one.
    pub(super) fn single(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    /// The distance between its bounds, which may be infinite.
    pub(super) fn span(self) -> i128 {
        if self.magnitude() == INFINITY { INFINITY } else { self.high - self.low }
    }

    /// The greatest absolute value of a member, which may be infinite.
    pub(super) fn magnitude(self) -> i128 {
        self.high.max(-self.low)
    }

    /// The bits that every member fits in two's complement, if it is finite.
    pub(super) fn bits(self) -> Option<u32> {
        (self.span() != INFINITY).then(|| 129 - self.high.max(!self.low).max(0).leading_zeros())
    }

    pub(super) fn contains(self, n: i128) -> bool {
        self.low <= n && n <= self.high
    }

    pub(super) fn within(self, other: Interval) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    /// The member nearest to `n`.
    pub(super) fn nearest(self, n: i128) -> i128 {
        n.max(self.low).min(self.high)
    }

    pub(super) fn meet(self, other: Interval) -> Interval {
        Interval { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub(super) fn join(self, other: Interval) -> Interval {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Interval { low: self.low.min(other.low), high: self.high.max(other.high) },
        }
    }

    pub(super) fn plus(self, other: Interval) -> Interval {
        let open_below = self.low == -INFINITY || other.low == -INFINITY;
        let open_above = self.high == INFINITY || other.high == INFINITY;
        Interval::new(
            if open_below { -INFINITY } else { self.low + other.low },
            if open_above { INFINITY } else { self.high + other.high },
        )
    }

    pub(super) fn negated(self) -> Interval {
        Interval { low: -self.high, high: -self.low }
    }

    pub(super) fn scaled(self, factor: i128) -> Interval {
        match factor {
            1 => self,
            -1 => self.negated(),
            0.. => Interval::new(times(factor, self.low), times(factor, self.high)),
            _ => Interval::new(times(factor, self.high), times(factor, self.low)),
        }
    }

    /// The integers that `factor`, which is not zero, multiplies into this interval.
    pub(super) fn unscaled(self, factor: i128) -> Interval {
        let Interval { low, high } = if factor < 0 { self.negated() } else { self };
        Interval { low: ceil_div(low, factor.abs()), high: floor_div(high, factor.abs()) }
    }

    pub(super) fn squared(self) -> Interval {
        let (least, most) = (self.nearest(0), self.magnitude());
        Interval::new(times(least, least), times(most, most))
    }

    /// Those of `candidates` whose square may be in this interval, which has no negative member.
    pub(super) fn roots(self, candidates: Interval) -> Interval {
        let low = if self.low > 0 { (self.low - 1).isqrt() + 1 } else { 0 };
        let roots =
            Interval::new(low, if self.high == INFINITY { INFINITY } else { self.high.isqrt() });
        candidates.meet(roots).join(candidates.meet(roots.negated()))
    }

    /// Those of `candidates` that some member of `other` may multiply into this interval.
    pub(super) fn factors(self, other: Interval, candidates: Interval) -> Interval {
        if self.contains(0) && other.contains(0) {
            return candidates;
        }
        self.by_sign(other, |product, by| {
            let low = ceil_div(product.low, if product.low < 0 { by.low } else { by.high });
            let high = floor_div(product.high, if product.high > 0 { by.low } else { by.high });
            candidates.meet(Interval { low, high })
        })
    }

    /// Joins `divide` over the divisors of each sign, which it is given as positive ones.
    fn by_sign(self, by: Interval, divide: impl Fn(Interval, Interval) -> Interval) -> Interval {
        let part = |a: Interval, by: Interval| {
            let by = by.meet(Interval::at_least(1));
            if by.is_empty() { Interval::EMPTY } else { divide(a, by) }
        };
        part(self, by).join(part(self.negated(), by.negated()))
    }

    /// The exact results of `op`, unwrapped. It is never empty, even where `op` has no result.
    pub(super) fn apply(op: IntOp, a: Interval, b: Interval) -> Interval {
        let result = match op {
            IntOp::Add => a.plus(b),
            IntOp::Sub => a.plus(b.negated()),
            IntOp::Mul => {
                let corners = [a.low, a.high].map(|a| [times(a, b.low), times(a, b.high)]);
                let [[p, q], [r, s]] = corners;
                Interval::new(p.min(q).min(r).min(s), p.max(q).max(r).max(s))
            }
            IntOp::Div | IntOp::Quot => a.by_sign(b, |a, by| {
                let divide = |n: i128, by| match op {
                    IntOp::Quot if n < 0 => ceil_div(n, by),
                    _ => floor_div(n, by),
                };
                let low = divide(a.low, if a.low < 0 { by.low } else { by.high });
                Interval::new(low, divide(a.high, if a.high > 0 { by.low } else { by.high }))
            }),
            IntOp::Rem | IntOp::Mod => Interval::remainders(op, a, b),
            IntOp::And | IntOp::Or | IntOp::Xor => Interval::bitwise(op, a, b),
            IntOp::Shl | IntOp::Shr => {
                let power = |count: i128| if count > 120 { INFINITY } else { 1 << count.max(0) };
                let op = if op == IntOp::Shl { IntOp::Mul } else { IntOp::Div };
                Interval::apply(op, a, Interval::new(power(b.low), power(b.high)))
            }
        };
        if result.is_empty() { Interval::ALL } else { result }
    }

    fn remainders(op: IntOp, a: Interval, b: Interval) -> Interval {
        let quotient = if op == IntOp::Rem { IntOp::Quot } else { IntOp::Div };
        let below = |n: i128| if n == INFINITY { n } else { (n - 1).max(0) };
        let by_size = if op == IntOp::Rem {
            let most = below(b.magnitude());
            Interval::new(a.low.clamp(-most, 0), a.high.clamp(0, most))
        } else {
            Interval::new(-below(-b.low), below(b.high))
        };
        let multiples = Interval::apply(IntOp::Mul, Interval::apply(quotient, a, b), b);
        by_size.meet(a.plus(multiples.negated()))
    }

    fn bitwise(op: IntOp, a: Interval, b: Interval) -> Interval {
        let not = |n: Interval| n.negated().plus(Interval::point(-1));
        if op == IntOp::Or {
            return not(Interval::bitwise(IntOp::And, not(a), not(b)));
        }
        if let Some((a, b)) = a.single().zip(b.single()) {
            return Interval::point(if op == IntOp::And { a & b } else { a ^ b });
        }
        let by_size = a
            .join(b)
            .bits()
            .map_or(Interval::ALL, |bits| Interval::new(-(1 << (bits - 1)), (1 << (bits - 1)) - 1));
        let sign = |n: Interval| (n.low >= 0 || n.high < 0).then_some(n.high < 0);
        by_size.meet(match (op, sign(a), sign(b)) {
            (IntOp::And, Some(false), Some(false)) => Interval::new(0, a.high.min(b.high)),
            (IntOp::And, Some(false), _) => Interval::new(0, a.high),
            (IntOp::And, _, Some(false)) => Interval::new(0, b.high),
            (IntOp::And, Some(true), Some(true)) => Interval::at_most(a.high.min(b.high)),
            (IntOp::And, ..) => Interval::at_most(a.high.max(b.high)),
            (_, Some(a), Some(b)) if a == b => Interval::at_least(0),
            (_, Some(_), Some(_)) => Interval::at_most(-1),
            _ => Interval::ALL,
        })
    }
}
