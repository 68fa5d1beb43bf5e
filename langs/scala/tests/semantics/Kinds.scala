// Type classes of type constructors.
object Kinds {
  trait Monad[F[_]] {
    def unit[A](a: A): F[A]
    def bind[A, B](fa: F[A])(f: A => F[B]): F[B]
  }
  case class Logged[A](value: A, steps: Int)
  type Checked[A] = Either[String, A]

  object Monad {
    def apply[F[_]](implicit monad: Monad[F]): Monad[F] = monad
    implicit val lists: Monad[List] = new Monad[List] {
      def unit[A](a: A) = List(a)
      def bind[A, B](fa: List[A])(f: A => List[B]) = fa.flatMap(f)
    }
    implicit val options: Monad[Option] = new Monad[Option] {
      def unit[A](a: A) = Some(a)
      def bind[A, B](fa: Option[A])(f: A => Option[B]) = fa.flatMap(f)
    }
    implicit val logs: Monad[Logged] = new Monad[Logged] {
      def unit[A](a: A) = Logged(a, 0)
      def bind[A, B](fa: Logged[A])(f: A => Logged[B]) = {
        val next = f(fa.value)
        Logged(next.value, fa.steps + next.steps + 1)
      }
    }
    implicit val checks: Monad[Checked] = new Monad[Checked] {
      def unit[A](a: A) = Right(a)
      def bind[A, B](fa: Checked[A])(f: A => Checked[B]) = fa.fold(Left(_), f)
    }
  }

  implicit class Syntax[F[_], A](fa: F[A])(implicit monad: Monad[F]) {
    def flatMap[B](f: A => F[B]): F[B] = monad.bind(fa)(f)
    def map[B](f: A => B): F[B] = monad.bind(fa)(a => monad.unit(f(a)))
  }

  def add[F[_]: Monad](x: F[Int], y: F[Int]): F[Int] = for (a <- x; b <- y) yield a + b
  def one[F[_]: Monad]: F[Int] = Monad[F].unit(1)
  def traverse[F[_]: Monad, A, B](all: List[A])(f: A => F[B]): F[List[B]] = all match {
    case Nil => Monad[F].unit(List.empty[B])
    case a :: rest => f(a).flatMap(b => traverse(rest)(f).map(b :: _))
  }
  def both[F[_]: Monad, G[_]: Monad](f: F[Int], g: G[Int]) = (add(f, f), add(g, g))
  def expected: Option[Int] = one[Option]
  def half(n: Int): Option[Int] = if (n % 2 == 0) Some(n / 2) else None

  class Point(val x: Int) { def equals(that: Point) = x == that.x }
}
//> (add(List(1, 2), List(10)), add(Option(1), Option(2)), expected) ==> (List(11, 12), Some(3), Some(1))
//> add(Logged(1, 0), Logged(2, 0)).steps ==> 2
//> add[Checked](Right(1), Left("no")) ==> Left("no")
//> (traverse(List(2, 4))(half), traverse(List(2, 3))(half)) ==> (Some(List(1, 2)), None)
//> both(Option(1), List(2)) ==> (Some(2), List(4))
//> (new Point(1).equals(new Point(1)), new Point(1) == new Point(1)) ==> (true, false)

object Ranks {
  def ranked[A](table: Map[Int, A])(implicit ordering: Ordering[A]) = table.map(_._2).toList.sorted
}
//> ranked(Map(1 -> 1, 2 -> 2))(Ordering.Int.reverse) ==> List(2, 1)
