-- Peano arithmetic. Subtraction, division and roots are the same functions, run backward.
--
-- $ forkwise run peano.pat 'times two three'
-- $ forkwise solve peano.pat 'plus n two == three'
-- $ forkwise solve peano.pat 'plus m n == three'
-- $ forkwise solve peano.pat 'times n n == plus two two' --take 1
-- $ forkwise solve peano.pat 'even n' --take 3
-- $ forkwise check peano.pat --budget 12

def two = S (S Z)
def three = S two

def plus m n =
  case m of
  | Z -> n
  | S k -> S (plus k n)
  end

def times m n =
  case m of
  | Z -> Z
  | S k -> plus n (times k n)
  end

def even n =
  let rec isEven k = case k of | Z -> true | S j -> isOdd j end
  and isOdd k = case k of | Z -> false | S j -> isEven j end
  in isEven n

-- True with no look at `n`, so one path proves it.
def prop_zeroPlus n = plus Z n == n
-- True, but it needs induction: a search can only fail to refute it.
def prop_plusZero n = plus n Z == n
def prop_squaresAreEven n = even (times n n)
