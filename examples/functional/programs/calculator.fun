// An interpreter written in Fun, so its programs can be unknowns.
//
// $ fun run calculator.fun 'value(Add(X, Mul(X, X)), 5)'
// $ fun solve calculator.fun 'value(e, 2) == 6 && value(e, 3) == 12' --take 1
// $ fun check calculator.fun value
// $ fun check calculator.fun prop_simplify_keeps_value
// $ fun explain calculator.fun 'value(Add(X, One), 2)'

def value(e, x) = match e {
  X => x,
  One => 1,
  Add(a, b) => value(a, x) + value(b, x),
  Mul(a, b) => value(a, x) * value(b, x),
  Div(a, b) => value(a, x) / value(b, x)
}

def simplify(e) = match e {
  Mul(One, b) => simplify(b),
  Div(One, b) => simplify(b),
  Add(a, b) => Add(simplify(a), simplify(b)),
  _ => e
}

def prop_simplify_keeps_value(e, x) = x <= 0 || value(simplify(e), x) == value(e, x)
