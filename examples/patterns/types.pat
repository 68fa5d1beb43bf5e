-- A type checker for the simply typed lambda calculus, with de Bruijn indices.
-- Run backward it infers annotations, and finds the program that proves a proposition.
--
-- $ forkwise run types.pat 'typeOf [] (Lam A (Lam B (Var (S Z))))'
-- $ forkwise solve types.pat 'typeOf [] (Lam f (Lam x (App (Var (S Z)) (Var Z)))) == type'
-- $ forkwise solve types.pat 'typeOf [] (Lam t (App (Var Z) (Var Z))) == type'
-- $ forkwise solve types.pat 'typeOf [] proof == swap' --take 1
-- $ forkwise solve types.pat 'typeOf [] proof == composition' --take 1

def nth index items =
  case (index, items) of
  | (Z, item :: _) -> item
  | (S k, _ :: rest) -> nth k rest
  end

def typeOf context term =
  case term of
  | Var index -> nth index context
  | Lam from body -> Arrow from (typeOf (from :: context) body)
  | App function argument ->
      case typeOf context function of
      | Arrow from to if typeOf context argument == from -> to
      end
  end

def swap = Arrow A (Arrow (Arrow A B) B)
def composition = Arrow (Arrow B C) (Arrow (Arrow A B) (Arrow A C))
