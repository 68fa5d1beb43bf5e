// Small helpers: breaks, tail calls, chaining, random numbers, functions and class tags.
package scala.util.control {
  final class BreakControl(val owner: Breaks) extends ControlThrowable

  class Breaks {
    def break(): Nothing = throw new BreakControl(this)
    def breakable(body: => Unit): Unit =
      try body
      catch { case stop: BreakControl if stop.owner eq this => }
  }

  object Breaks extends Breaks

  object TailCalls {
    /** Recursion has no limit here, so a call is put off only until its result is asked for. */
    final class TailRec[+A](work: () => A) {
      def result: A = work()
      def map[B](f: A => B): TailRec[B] = new TailRec(() => f(result))
      def flatMap[B](f: A => TailRec[B]): TailRec[B] = new TailRec(() => f(result).result)
    }

    def done[A](result: A): TailRec[A] = new TailRec(() => result)
    def tailcall[A](rest: => TailRec[A]): TailRec[A] = new TailRec(() => rest.result)
  }
}

package scala.util {
  object chaining {
    implicit class scalaUtilChainingOps[A](value: A) {
      def pipe[B](f: A => B): B = f(value)
      def tap[U](f: A => U): A = { f(value); value }
    }
  }

  /** The generator that Java specifies, so a seed gives the numbers that it does on the JVM. */
  final class Random(seed: Long) {
    def this() = this(scala.runtime.Intrinsics.unsupported("a `Random` without a seed"))

    private var state: Long = seed ^ 0x5DEECE66DL
    private def next(bits: Int): Int = {
      state = (state * 0x5DEECE66DL + 11) & 0xFFFFFFFFFFFFL
      (state >> (48 - bits)).toInt
    }

    def nextInt(): Int = next(32)
    def nextInt(bound: Int): Int =
      if (bound <= 0) throw new IllegalArgumentException("bound must be positive")
      else if ((bound & (bound - 1)) == 0) (bound.toLong * next(31) >> 31).toInt
      else {
        // The last, incomplete run of remainders would favour the small ones.
        val drawn = next(31)
        if (drawn - drawn % bound + (bound - 1) < 0) nextInt(bound) else drawn % bound
      }
    def between(least: Int, end: Int): Int =
      if (least >= end) throw new IllegalArgumentException("requirement failed: Invalid bounds")
      else if (end - least > 0) nextInt(end - least) + least
      else Iterator.continually(nextInt()).find(n => n >= least && n < end).get
    def shuffle[A](elements: Seq[A]): scala.runtime.Unknown = {
      val all = elements.toArray
      for (count <- all.length to 2 by -1) {
        val (other, last) = (nextInt(count), all(count - 1))
        all(count - 1) = all(other)
        all(other) = last
      }
      scala.runtime.Intrinsics.dynamic(elements.same(all.toList))
    }
    def nextLong(): Long = (next(32).toLong << 32) + next(32)
    def nextBoolean(): Boolean = next(1) != 0
    def nextDouble(): Double = ((next(26).toLong << 27) + next(27)).toDouble / (1L << 53).toDouble
  }

  object Sorting {
    def quickSort[A](array: Array[A])(implicit ordering: Ordering[A]): Unit = array.sortInPlace()(ordering)
    def stableSort[A](array: Array[A])(implicit ordering: Ordering[A]): Unit = array.sortInPlace()(ordering)
  }
}

package scala {
  object Function {
    def unlift[A, B](f: A => Option[B]): PartialFunction[A, B] = runtime.Cases[A, B](a => f(a).map(b => () => b))
    def const[A, B](value: A)(ignored: B): A = value
    def chain[A](functions: Seq[A => A]): A => A = start => functions.foldLeft(start)((a, f) => f(a))
    def tupled[A, B, R](f: (A, B) => R): ((A, B)) => R = f.tupled
    def untupled[A, B, R](f: ((A, B)) => R): (A, B) => R = (a, b) => f((a, b))
    def uncurried[A, B, R](f: A => B => R): (A, B) => R = (a, b) => f(a)(b)
  }

  object PartialFunction {
    def cond[A](value: A)(f: PartialFunction[A, Boolean]): Boolean = f.applyOrElse(value, _ => false)
    def condOpt[A, B](value: A)(f: PartialFunction[A, B]): Option[B] = f.lift(value)
  }
}

package scala.reflect {
  /** Holds nothing: it only lets generic code make arrays. */
  final case class ClassTag[A]()

  object ClassTag {
    implicit def any[A]: ClassTag[A] = ClassTag()
  }
}
