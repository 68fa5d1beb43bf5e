// An interpreter assignment, in Scala 3.
//
// $ forkwise run Reference.scala 'eval(Let("x", Num(6), Div(Name("x"), Num(2))), Map())'
// $ forkwise paths Reference.scala eval --budget 2
enum Expr:
  case Num(value: BigInt)
  case Name(name: String)
  case Div(left: Expr, right: Expr)
  case Let(name: String, value: Expr, body: Expr)

case class Unbound(name: String) extends Exception(s"$name is not bound")

object Calculator:
  import Expr.*

  def eval(expr: Expr, env: Map[String, BigInt]): BigInt = expr match
    case Num(n) => n
    case Name(x) => env.getOrElse(x, throw Unbound(x))
    case Div(left, right) => eval(left, env) / eval(right, env)
    case Let(x, value, body) => eval(body, env + (x -> eval(value, env)))

  def free(expr: Expr): Set[String] = expr match
    case Num(_) => Set()
    case Name(x) => Set(x)
    case Div(left, right) => free(left) ++ free(right)
    case Let(x, value, body) => free(value) ++ (free(body) - x)
