// $ fun run lists.fun 'map(fun(n) => n * n, sort([3, 1, 2]))'
// $ fun solve lists.fun 'append(front, back) == [1, 2]'
// $ fun solve lists.fun 'map(fun(n) => n * n, [x, y]) == [9, 16] && x < y'
// $ fun paths lists.fun insert --budget 2
// $ fun check lists.fun --budget 20
// $ fun diff lists.fun student.fun sort

def append(xs, ys) = match xs { [] => ys, x :: rest => x :: append(rest, ys) }

def map(f, xs) = match xs { [] => [], x :: rest => f(x) :: map(f, rest) }

def insert(x, xs) = match xs {
  [] => [x],
  y :: rest => if x <= y then x :: xs else y :: insert(x, rest)
}

def sort(xs) = match xs { [] => [], x :: rest => insert(x, sort(rest)) }

def prop_append_commutes(xs, ys) = append(xs, ys) == append(ys, xs)

def prop_pair_is_sorted(a, b) = let [low, high] = sort([a, b]) in low <= high
