// An answer in Scala 2, with data types of its own. An inner `Let` fails to hide an outer one.
// `free` builds its set in another order, which is no difference.
//
// $ forkwise diff Reference.scala Submission.scala eval
// $ forkwise diff Reference.scala Submission.scala free --budget 6
sealed trait Expr
case class Num(n: BigInt) extends Expr
case class Name(x: String) extends Expr
case class Div(a: Expr, b: Expr) extends Expr
case class Let(x: String, a: Expr, b: Expr) extends Expr

class Unbound extends RuntimeException("oops")

object Answer {
  def eval(e: Expr, env: Map[String, BigInt]): BigInt = e match {
    case Num(n) => n
    case Name(x) => if (env.contains(x)) env(x) else throw new Unbound
    case Div(a, b) => eval(a, env) / eval(b, env)
    case Let(x, a, b) => eval(b, Map(x -> eval(a, env)) ++ env)
  }

  def free(e: Expr): Set[String] = e match {
    case Num(_) => Set.empty
    case Name(x) => Set(x)
    case Div(a, b) => free(b) union free(a)
    case Let(x, a, b) => free(b) - x ++ free(a)
  }
}
