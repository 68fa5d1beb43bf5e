// Small exercises on sets, maps and mutable collections.
import scala.collection.mutable

object Tables {
  def lookup(table: Map[Int, Char], key: Int): Char = table(key)
  def merged(a: Map[Int, Int], b: Map[Int, Int]): List[(Int, Int)] = (a ++ b).toList
  def inverted(table: Map[Int, Boolean]): Map[Boolean, Int] = table.map(_.swap)
  def without(table: Map[Int, Int], key: Int): Int = (table - key).values.sum
  def tally(xs: List[Int]): Map[Int, Int] = xs.groupBy(x => x).map { case (x, all) => (x, all.size) }
  def either(a: Set[Int], b: Set[Int]): Set[Int] = (a | b) -- (a & b)
  def shifted(set: Set[Int], x: Int): List[Int] = (set - x + x).toList

  def counted(xs: List[Char]): Map[Char, Int] = {
    val counts = mutable.Map[Char, Int]()
    for (x <- xs) counts(x) = counts.getOrElse(x, 0) + 1
    counts.toMap
  }
  def firstRepeat(xs: List[Int]): Option[Int] = {
    val seen = mutable.Set[Int]()
    xs.find(x => !seen.add(x))
  }
  def removed(buffer: mutable.ListBuffer[Int], at: Int): (Int, List[Int]) = (buffer.remove(at), buffer.toList)
  def cycled(queue: mutable.Queue[Int]): mutable.Queue[Int] = { queue.enqueue(queue.dequeue()); queue }
  def greatest(a: Int, b: Int, c: Int): Int = mutable.PriorityQueue(a, b, c).dequeue()
  def isBalanced(text: String): Boolean = {
    val open = mutable.Stack[Char]()
    for (c <- text) if (c == '(') open.push(c) else if (c == ')') open.pop()
    open.isEmpty
  }
}
