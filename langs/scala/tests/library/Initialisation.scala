// A `val` is zero or `null` until its own turn comes, even if its value is a literal.
abstract class Early { val size: Int; val seen: Int = size + 1 }
class Late extends Early { val size: Int = 5 }
abstract class Patient { def size: Int; val seen: Int = size + 1 }
class Lazily extends Patient { lazy val size: Int = 5 }
class Inlined extends Early { final val size = 5 }
trait Sized { val size: Int = 5 }
class Mixed extends Early with Sized
//> (new Late().seen, new Lazily().seen, new Inlined().seen, new Mixed().seen) ==> (1, 6, 6, 1)
//> (new Late().size, new Mixed().size) ==> (5, 5)

class Forward { val before: Int = 3; val sum: Int = before + after; val after: Int = 7 }
//> new Forward().sum ==> 3

class Caller { def name: String = ""; val first: String = name }
class Callee extends Caller { val own: String = "own"; override def name: String = own }
//> (new Callee().first, new Callee().name) ==> (null, "own")

class Hasty { step(1); val step: Int => Int = n => n }
//> new Hasty ==> throws NullPointerException
