-- Choice, free variables, and an alternative that never ends.
--
-- $ forkwise solve ambiguity.pat 'amb heads tails == side'
-- $ forkwise solve ambiguity.pat 'let side = coin in (side, side) == pair'
-- $ forkwise solve ambiguity.pat '(coin, coin) == pair'
-- $ forkwise solve ambiguity.pat 'half (S (S (S (S Z)))) == n' --take 1
-- $ forkwise solve ambiguity.pat 'again heads == side' --take 3
-- $ forkwise solve ambiguity.pat '(spin heads ? tails) == side' --take 1
-- $ forkwise run ambiguity.pat coin

atoms heads tails

-- McCarthy's ambiguity operator needs only an unknown to match on. `?` is the built-in one.
def amb left right = exists which. case which of | Left -> left | Right -> right end

-- A definition is evaluated at each use, but a variable keeps the value that it was given.
def coin = heads ? tails

def double n =
  case n of
  | Z -> Z
  | S k -> S (S (double k))
  end

-- A free variable turns a function round.
def half n = exists m. if double m == n then m else fail

-- The left alternative never ends, with forks and without. A fair strategy still gets to the right.
def again x = again x ? x
def spin x = spin x
