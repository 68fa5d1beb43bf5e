// A class with a private constructor. Its unknown values are made only by its public functions, so
// no finding rests on a queue that nobody could have.
//
// $ forkwise check Queue.scala prop_firstIn prop_lastIn --budget 14
// $ forkwise paths Queue.scala size --budget 4
final class Queue private (front: List[Int], back: List[Int]) {
  def size: Int = front.length + back.length
  def push(n: Int): Queue =
    if (front.isEmpty) new Queue(List(n), Nil) else new Queue(front, n :: back)
  def peek: Option[Int] = front.headOption
}

object Queue {
  def empty: Queue = new Queue(Nil, Nil)

  def prop_firstIn(queue: Queue): Boolean = queue.peek.isDefined == (queue.size > 0)

  // False.
  def prop_lastIn(queue: Queue, n: Int): Boolean = queue.push(n).peek.contains(n)
}
