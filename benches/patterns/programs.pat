-- Classic logic programs, for the `peers` benchmark. benches/prolog/programs.pl has the same.

atoms red green ivory yellow blue english spanish ukrainian norwegian japanese
atoms dog snails fox horse zebra coffee tea milk juice water
atoms gold kools chesterfield lucky parliament

def append xs ys =
  case xs of
  | [] -> ys
  | x :: rest -> x :: append rest ys
  end

def tak x y z = if y < x then tak (tak (x - 1) y z) (tak (y - 1) z x) (tak (z - 1) x y) else z

-- Sorting.

def scattered n seed =
  if n == 0 then [] else seed :: scattered (n - 1) ((seed * 75 + 74) % 65537)

def partition pivot xs =
  case xs of
  | [] -> ([], [])
  | x :: rest ->
    let (low, high) = partition pivot rest in
    if x < pivot then (x :: low, high) else (low, x :: high)
  end

def quicksort xs tail =
  case xs of
  | [] -> tail
  | x :: rest ->
    let (low, high) = partition x rest in quicksort low (x :: quicksort high tail)
  end

-- Generate and test.

def select xs =
  case xs of
  | x :: rest -> (x, rest) ? let (y, others) = select rest in (y, x :: others)
  end

def safe row gap rows =
  case rows of
  | [] -> true
  | other :: rest -> row != other + gap && row != other - gap && safe row (gap + 1) rest
  end

def queens free placed =
  case free of
  | [] -> placed
  | _ ->
    let (row, others) = select free in
    if safe row 1 placed then queens others (row :: placed) else fail
  end

def summing xs total =
  case xs of
  | [] -> if total == 0 then [] else fail
  | x :: rest -> (if x <= total then x :: summing rest (total - x) else fail) ? summing rest total
  end

def anyOf xs = case xs of | x :: rest -> x ? anyOf rest end

def absent x xs =
  case xs of
  | [] -> true
  | y :: rest -> x != y && absent x rest
  end

-- The simple paths between two nodes, of n that are all joined.
def route nodes from to seen =
  if from == to then [to]
  else
    let next = anyOf nodes in
    if absent next (from :: seen) then from :: route nodes next to (from :: seen) else fail

def triple n =
  let x = anyOf [1..n] in
  let y = anyOf [x..n] in
  let z = anyOf [y..n] in
  if x * x + y * y == z * z then (x, y, z) else fail

-- Functions run backward.

def shuffle xs ys =
  case (xs, ys) of
  | ([], _) -> ys
  | (_, []) -> xs
  | (x :: xt, y :: yt) -> x :: shuffle xt ys ? y :: shuffle xs yt
  end

def peano n = if n == 0 then Zero else Next (peano (n - 1))

def plus m n = case m of | Zero -> n | Next k -> Next (plus k n) end

-- Unification.

def neighbours houses =
  case houses of | left :: right :: rest -> (left, right) ? neighbours (right :: rest) end

def beside x y houses = neighbours houses == ((x, y) ? (y, x))

def house colour nation pet drink smoke = House colour nation pet drink smoke
def any = exists x. x

def street houses =
  houses == [house any norwegian any any any, any, house any any any milk any, any, any]
  && anyOf houses == house red english any any any
  && anyOf houses == house any spanish dog any any
  && anyOf houses == house green any any coffee any
  && anyOf houses == house any ukrainian any tea any
  && neighbours houses == (house ivory any any any any, house green any any any any)
  && anyOf houses == house any any snails any gold
  && anyOf houses == house yellow any any any kools
  && beside (house any any any any chesterfield) (house any any fox any any) houses
  && beside (house any any any any kools) (house any any horse any any) houses
  && anyOf houses == house any any any juice lucky
  && anyOf houses == house any japanese any any parliament
  && beside (house any norwegian any any any) (house blue any any any any) houses
  && anyOf houses == house any any zebra any any
  && anyOf houses == house any any any water any
