-- A mistake: the argument is evaluated among the function's variables, not the caller's.
--
-- $ forkwise diff reference.pat argument_in_scope.pat run

def lookup x env =
  case env of
  | [] -> throw Unbound
  | (y, value) :: rest -> if x == y then value else lookup x rest
  end

def eval term env =
  case term of
  | Num n -> Number n
  | Var x -> lookup x env
  | Lam x body -> Closure x body env
  | App f arg ->
      case eval f env of
      | Closure x body scope -> eval body ((x, eval arg scope) :: scope)
      | _ -> throw NotAFunction
      end
  end

-- Closures are opaque: only a number, a function or an error can be seen.
def run term =
  case eval term [] of
  | Number n -> Number n
  | _ -> Function
  end
