-- A mistake: a closure forgets the variables around it.
--
-- $ forkwise diff reference.pat empty_closure.pat run

def lookup x env =
  case env of
  | [] -> throw Unbound
  | (y, value) :: rest -> if x == y then value else lookup x rest
  end

def eval term env =
  case term of
  | Num n -> Number n
  | Var x -> lookup x env
  | Lam x body -> Closure x body []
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
