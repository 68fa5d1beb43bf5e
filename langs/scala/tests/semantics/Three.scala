enum Color(val rgb: Int):
  case Red extends Color(0xff0000)
  case Green extends Color(0x00ff00)
  def next: Color = if this == Red then Green else Red

enum Tree[+A]:
  case Leaf
  case Node(left: Tree[A], value: A, right: Tree[A])
  def size: Int = this match
    case Leaf => 0
    case Node(l, _, r) => l.size + 1 + r.size

object Tree:
  extension (t: Tree[Int])
    def total: Int = t match
      case Leaf => 0
      case Node(l, v, r) => l.total + v + r.total
    def mean = total / t.size
//> (Color.Red.next.rgb, Color.Green.ordinal, Color.valueOf("Red"), Color.values.length) ==> (65280, 1, Color.Red, 2)
//> Tree.Node(Tree.Leaf, 4, Tree.Node(Tree.Leaf, 2, Tree.Leaf)).mean ==> 3
//> { var c = Color.Red; c = Color.Green; c.toString } ==> "Green"

trait Show[A]:
  extension (a: A) def show: String

given Show[Int] with
  extension (a: Int) def show = s"<$a>"

given listShow[A](using Show[A]): Show[List[A]] with
  extension (as: List[A]) def show = as.map(_.show).mkString

def shown[A: Show](a: A) = a.show
//> shown(List(1, 2)) ==> "<1><2>"

class Meter(val n: Int)
given Conversion[Int, Meter] = Meter(_)
def length(m: Meter) = m.n
def converted = length(3)
//> converted ==> 3

extension [A](a: A) def |>[B](f: A => B): B = f(a)
def piped = 1 |> (_ + 1) |> (n => List(n))
//> piped ==> List(2)
//> List((1, 2)).map((a, b) => a + b) ==> List(3)

def either(x: Int | String) = x match
  case n: Int => n
  case s: String => s.length
//> either("ab") + either(1) ==> 3

def lazily[B](z: => B)(f: (Int, => B) => B): B = f(1, z)
//> lazily[Int](???)((a, _) => a) ==> 1

given Ordering[Color] = Ordering.by(c => -c.ordinal)
def ordered = Color.values.toList.sorted
//> ordered ==> List(Color.Green, Color.Red)

opaque type Step = Int => Int
object Step:
  def by(n: Int): Step = _ + n
  extension (step: Step) def twice: Int = step(step(0))
//> Step.by(2).twice ==> 4
//> List((1, "a")).map(_(1)) ==> List("a")

object Units:
  opaque type Metres = Int
  object Metres:
    def apply(n: Int): Metres = n
    given Ordering[Metres] = Ordering.Int.reverse
    extension (m: Metres)
      def +(other: Metres): Metres = m + other + 100
      def name: String = s"${m}m"
  opaque type Feet = Int
  object Feet:
    def apply(n: Int): Feet = n
    extension (f: Feet) def name: String = s"${f}ft"

opaque type Pile[A] = List[A]
object Pile:
  def of[A](a: A): Pile[A] = List(a)
  extension [A](pile: Pile[A]) def head: Option[A] = pile.headOption

object Outsider:
  import Units.{Feet, Metres}
  def added = ((Metres(1) + Metres(2)).name, Feet(3).name, 1 + 2)
  def sortedBothWays = (List(Metres(1), Metres(2)).sorted.map(_.name), List(2, 1).sorted)
  def top = (Pile.of(1).head, List(1).head)
//> Outsider.added ==> ("103m", "3ft", 3)
//> Outsider.sortedBothWays ==> (List("2m", "1m"), List(1, 2))
//> Outsider.top ==> (Some(1), 1)

trait Mappable[F[_]]:
  extension [A](fa: F[A]) def fmap[B](f: A => B): F[B]
given Mappable[List] with
  extension [A](fa: List[A]) def fmap[B](f: A => B) = fa.map(f)
given [E]: Mappable[[X] =>> Either[E, X]] with
  extension [A](fa: Either[E, A]) def fmap[B](f: A => B) = fa.map(f)
given Mappable[Option] with
  extension [A](fa: Option[A]) def fmap[B](f: A => B) = fa.map(f)
def bumped[F[_]: Mappable](fa: F[Int]) = fa.fmap(_ + 1).fmap(_ * 2)
//> (bumped(Option(1)), bumped(List(2)), Option(1).fmap(_ + 1)) ==> (Some(4), List(6), Some(2))
//> bumped(Right(1): Either[String, Int]) ==> Right(4)
