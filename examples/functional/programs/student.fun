def insert(x, xs) = match xs {
  [] => [x],
  y :: rest => if x < y then x :: xs else if x > y then y :: insert(x, rest) else xs
}

def sort(xs) = match xs { [] => [], x :: rest => insert(x, sort(rest)) }
