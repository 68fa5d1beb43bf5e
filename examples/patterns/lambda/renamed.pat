-- No mistake: `lookup` is written another way. A bounded search finds no difference, and says so.
--
-- $ forkwise diff reference.pat renamed.pat run --budget 7

def lookup x env =
  case env of
  | [] -> throw Unbound
  | (y, value) :: rest -> if y != x then lookup x rest else value
  end

def eval term env =
  case term of
  | Num n -> Number n
  | Var x -> lookup x env
  | Lam x body -> Closure x body env
  | App f arg ->
      case eval f env of
      | Closure x body scope -> eval body ((x, eval arg env) :: scope)
      | _ -> throw NotAFunction
      end
  end

-- Closures are opaque: only a number, a function or an error can be seen.
def run term =
  case eval term [] of
  | Number n -> Number n
  | _ -> Function
  end
