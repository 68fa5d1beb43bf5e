// Option, Either and Try.
package scala {
  sealed abstract class Option[+A] {
    final def isEmpty: Boolean = this == None
    final def isDefined: Boolean = this != None
    final def nonEmpty: Boolean = this != None
    final def get: A = this match {
      case Some(a) => a
      case None => throw new NoSuchElementException("None.get")
    }
    final def getOrElse[B >: A](default: => B): B = this match {
      case Some(a) => a
      case None => default
    }
    final def orElse[B >: A](other: => Option[B]): Option[B] = if (this == None) other else this
    final def fold[B](empty: => B)(f: A => B): B = this match {
      case Some(a) => f(a)
      case None => empty
    }
    final def map[B](f: A => B): Option[B] = this match {
      case Some(a) => Some(f(a))
      case None => None
    }
    final def flatMap[B](f: A => Option[B]): Option[B] = this match {
      case Some(a) => f(a)
      case None => None
    }
    final def flatten[B](implicit inner: A <:< Option[B]): Option[B] = flatMap(inner)
    final def filter(p: A => Boolean): Option[A] = if (exists(p)) this else None
    final def withFilter(p: A => Boolean): Option[A] = filter(p)
    final def filterNot(p: A => Boolean): Option[A] = if (exists(p)) None else this
    final def collect[B](f: PartialFunction[A, B]): Option[B] = flatMap(f.lift)
    final def exists(p: A => Boolean): Boolean = this match {
      case Some(a) => p(a)
      case None => false
    }
    final def forall(p: A => Boolean): Boolean = this match {
      case Some(a) => p(a)
      case None => true
    }
    final def contains[B >: A](value: B): Boolean = exists(_ == value)
    final def foreach[U](f: A => U): Unit = map(f)
    final def zip[B](that: Option[B]): Option[(A, B)] = flatMap(a => that.map((a, _)))
    final def toList: List[A] = this match {
      case Some(a) => a :: Nil
      case None => Nil
    }
    final def size: Int = if (this == None) 0 else 1
    final def orNull: A = getOrElse(null)
    final def unzip[B, C](implicit pair: A <:< (B, C)): (Option[B], Option[C]) =
      (map(pair(_)._1), map(pair(_)._2))
    final def toRight[L](left: => L): Either[L, A] = if (this == None) Left(left) else Right(get)
    final def toLeft[R](right: => R): Either[A, R] = if (this == None) Right(right) else Left(get)
  }
  final case class Some[+A](value: A) extends Option[A]
  case object None extends Option[Nothing]

  object Option {
    def apply[A](value: A): Option[A] = if (value == null) None else Some(value)
    def empty[A]: Option[A] = None
    def when[A](condition: Boolean)(value: => A): Option[A] = if (condition) Some(value) else None
    def unless[A](condition: Boolean)(value: => A): Option[A] = when(!condition)(value)
  }

  sealed abstract class Either[+L, +R] {
    final def isLeft: Boolean = !isRight
    final def isRight: Boolean = this.isInstanceOf[Right[L, R]]
    final def fold[B](left: L => B, right: R => B): B = this match {
      case Left(l) => left(l)
      case Right(r) => right(r)
    }
    final def map[B](f: R => B): Either[L, B] = this match {
      case Left(l) => Left(l)
      case Right(r) => Right(f(r))
    }
    final def flatMap[M >: L, B](f: R => Either[M, B]): Either[M, B] = this match {
      case Left(l) => Left(l)
      case Right(r) => f(r)
    }
    final def getOrElse[B >: R](default: => B): B = toOption.getOrElse(default)
    final def orElse[M, B >: R](other: => Either[M, B]): Either[M, B] =
      toOption.fold(other)(Right(_))
    final def exists(p: R => Boolean): Boolean = toOption.exists(p)
    final def forall(p: R => Boolean): Boolean = toOption.forall(p)
    final def foreach[U](f: R => U): Unit = map(f)
    final def swap: Either[R, L] = fold(Right(_), Left(_))
    final def toOption: Option[R] = fold(_ => None, Some(_))
    final def toSeq: Seq[R] = toOption.toList
    final def toTry: util.Try[R] = fold(l => util.Failure(l.asInstanceOf[Throwable]), util.Success(_))
    final def contains[B >: R](value: B): Boolean = exists(_ == value)
    final def filterOrElse[M >: L](p: R => Boolean, otherwise: => M): Either[M, R] =
      if (forall(p)) this else Left(otherwise)
    final def flatten[B](implicit inner: R <:< Either[L, B]): Either[L, B] = flatMap(inner)
    final def merge: runtime.Unknown = fold(runtime.Intrinsics.dynamic(_), runtime.Intrinsics.dynamic(_))
    final def left: Either.LeftProjection[L, R] = Either.LeftProjection(this)
    final def right: Either.RightProjection[L, R] = Either.RightProjection(this)
  }
  final case class Left[+L, +R](value: L) extends Either[L, R]
  final case class Right[+L, +R](value: R) extends Either[L, R]

  object Either {
    def cond[L, R](test: Boolean, right: => R, left: => L): Either[L, R] =
      if (test) Right(right) else Left(left)

    final case class LeftProjection[+L, +R](e: Either[L, R]) {
      def get: L = getOrElse(throw new NoSuchElementException("Either.left.get on Right"))
      def getOrElse[M >: L](default: => M): M = e.swap.getOrElse(default)
      def map[M](f: L => M): Either[M, R] = e.swap.map(f).swap
      def flatMap[M, B >: R](f: L => Either[M, B]): Either[M, B] = e.fold(f, Right(_))
      def foreach[U](f: L => U): Unit = map(f)
      def exists(p: L => Boolean): Boolean = e.swap.exists(p)
      def forall(p: L => Boolean): Boolean = e.swap.forall(p)
      def toOption: Option[L] = e.swap.toOption
    }

    final case class RightProjection[+L, +R](e: Either[L, R]) {
      def get: R = getOrElse(throw new NoSuchElementException("Either.right.get on Left"))
      def getOrElse[B >: R](default: => B): B = e.getOrElse(default)
      def map[B](f: R => B): Either[L, B] = e.map(f)
      def flatMap[M >: L, B](f: R => Either[M, B]): Either[M, B] = e.flatMap(f)
      def foreach[U](f: R => U): Unit = map(f)
      def exists(p: R => Boolean): Boolean = e.exists(p)
      def forall(p: R => Boolean): Boolean = e.forall(p)
      def toOption: Option[R] = e.toOption
    }
  }
}

package scala.util {
  import scala.util.control.NonFatal

  export scala.{Either, Left, Right}

  sealed abstract class Try[+A] {
    final def isSuccess: Boolean = this.isInstanceOf[Success[A]]
    final def isFailure: Boolean = !isSuccess
    final def fold[B](failure: Throwable => B, success: A => B): B = this match {
      case Success(a) => success(a)
      case Failure(error) => failure(error)
    }
    final def get: A = fold(throw _, a => a)
    final def getOrElse[B >: A](default: => B): B = if (isSuccess) get else default
    final def orElse[B >: A](other: => Try[B]): Try[B] = if (isSuccess) this else Try(other.get)
    final def map[B](f: A => B): Try[B] = fold(Failure(_), a => Try(f(a)))
    final def flatMap[B](f: A => Try[B]): Try[B] = fold(Failure(_), a => Try(f(a).get))
    final def filter(p: A => Boolean): Try[A] =
      map(a => if (p(a)) a else throw new NoSuchElementException("Predicate does not hold for " + a))
    final def withFilter(p: A => Boolean): Try[A] = filter(p)
    final def foreach[U](f: A => U): Unit = toOption.foreach(f)
    final def recover[B >: A](f: PartialFunction[Throwable, B]): Try[B] =
      fold(error => Try(f.applyOrElse(error, throw _)), _ => this)
    final def recoverWith[B >: A](f: PartialFunction[Throwable, Try[B]]): Try[B] =
      fold(error => Try(f.applyOrElse(error, Failure(_)).get), _ => this)
    final def toOption: Option[A] = fold(_ => None, Some(_))
    final def flatten[B](implicit inner: A <:< Try[B]): Try[B] = flatMap(inner)
    final def collect[B](f: PartialFunction[A, B]): Try[B] = filter(f.isDefinedAt).map(f)
    final def transform[B](success: A => Try[B], failure: Throwable => Try[B]): Try[B] =
      Try(fold(failure, success).get)
    final def failed: Try[Throwable] =
      fold(Success(_), _ => Failure(new UnsupportedOperationException("Success.failed")))
    final def toEither: Either[Throwable, A] = fold(Left(_), Right(_))
  }
  final case class Success[+A](value: A) extends Try[A]
  final case class Failure[+A](exception: Throwable) extends Try[A]

  object Try {
    def apply[A](body: => A): Try[A] =
      try Success(body)
      catch { case NonFatal(error) => Failure(error) }
  }
}
