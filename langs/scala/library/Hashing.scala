// The hashes of case classes and collections: MurmurHash3, as Scala 2.13 and 3 apply it.
package scala.runtime

import Intrinsics._

object Hashing {
  /** As `##`, by which equal numbers of different kinds agree. */
  def of(value: Any): Int = value match {
    case null | () => 0
    case n: Long if n.isValidInt => n.toInt
    case n: BigInt if n.isValidLong => of(n.toLong)
    case x: Double if x.isValidInt => x.toInt
    case _ => value.hashCode
  }

  def product(value: Product): Int = value.productElements match {
    case Nil => value.productPrefix.hashCode
    case parts => finish(parts.map(of).foldLeft(mix(0xcafebabe, value.productPrefix.hashCode))(mix) ^ parts.length)
  }

  /** Hashes that go up in equal steps count as a range, which is known by its ends. */
  def ordered(elements: List[Any]): Int = elements.map(of) match {
    case all @ (first :: second :: _) if all.zip(all.tail).forall(pair => pair._2 - pair._1 == second - first) =>
      finish(List(first, second - first, all.last).foldLeft("Seq".hashCode)(mix))
    case all => finish(all.foldLeft("Seq".hashCode)(mix) ^ all.length)
  }

  def unordered(kind: String, elements: List[Any]): Int = {
    val all = elements.map(of)
    val sums = mix(mix(kind.hashCode, all.sum), all.foldLeft(0)(_ ^ _))
    finish(sums ^ scramble(all.foldLeft(1)((product, hash) => product * (hash | 1))) ^ all.length)
  }

  private def scramble(data: Int): Int = Integer.rotateLeft(data * 0xcc9e2d51, 15) * 0x1b873593
  private def mix(hash: Int, data: Int): Int = Integer.rotateLeft(hash ^ scramble(data), 13) * 5 + 0xe6546b64
  private def fold(hash: Int, shift: Int): Int = hash ^ (hash >>> shift)
  private def finish(hash: Int): Int = {
    dependsOnHash()
    fold(fold(fold(hash, 16) * 0x85ebca6b, 13) * 0xc2b2ae35, 16)
  }
}
