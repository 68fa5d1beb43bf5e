-- Integers are unbounded; / and % round toward zero.
--
-- $ forkwise run numbers.pat '(factorial 25, -7 / 2, -7 % 2)'
-- $ forkwise solve numbers.pat 'money s e n d m o r y' --all
-- $ forkwise solve numbers.pat 'queens [a, b, c, d]' --all
-- $ forkwise solve numbers.pat 'sort [x, y, z] == [1, 2, 3]' --all
-- $ forkwise solve numbers.pat 'x * x == 49'
-- $ forkwise paths numbers.pat abs
-- $ forkwise explain numbers.pat 'insert 2 [1, 3]'
-- $ forkwise check numbers.pat

def sum xs =
  case xs of
  | [] -> 0
  | x :: rest -> x + sum rest
  end

def within low high xs =
  case xs of
  | [] -> true
  | x :: rest -> low <= x && x <= high && within low high rest
  end

def absent x xs =
  case xs of
  | [] -> true
  | y :: rest -> x != y && absent x rest
  end

def distinct xs =
  case xs of
  | [] -> true
  | x :: rest -> absent x rest && distinct rest
  end

def digits acc xs =
  case xs of
  | [] -> acc
  | x :: rest -> digits (10 * acc + x) rest
  end

def money s e n d m o r y =
  within 0 9 [s, e, n, d, m, o, r, y] && distinct [s, e, n, d, m, o, r, y] && s > 0 && m > 0
  && digits 0 [s, e, n, d] + digits 0 [m, o, r, e] == digits 0 [m, o, n, e, y]

def length xs =
  case xs of
  | [] -> 0
  | _ :: rest -> 1 + length rest
  end

-- Whether a queen in `row` is safe from those that start `gap` columns away.
def safe row gap rows =
  case rows of
  | [] -> true
  | other :: rest ->
      row != other && row != other + gap && row != other - gap && safe row (gap + 1) rest
  end

def peaceful rows =
  case rows of
  | [] -> true
  | row :: rest -> safe row 1 rest && peaceful rest
  end

-- `rows` has the row of the queen in each column.
def queens rows = within 1 (length rows) rows && peaceful rows

def factorial n = if n <= 0 then 1 else n * factorial (n - 1)

def insert x xs =
  case xs of
  | [] -> [x]
  | y :: rest -> if x < y then x :: xs else if x == y then xs else y :: insert x rest
  end

def sort xs =
  case xs of
  | [] -> []
  | x :: rest -> insert x (sort rest)
  end

def abs x = if x < 0 then -x else x

-- False: `insert` drops duplicates.
def prop_sortKeepsSum xs = sum (sort xs) == sum xs
def prop_absIsNotNegative x = abs x >= 0
def prop_needle x y = not (3 * x + 7 * y == 1000003 && x - y == 123451)
