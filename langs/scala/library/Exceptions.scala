// Exceptions. Each is plain data, so throwing one allocates no cell.
package java.lang {
  class Throwable(message: String = null, cause: Throwable = null) {
    def getMessage: String = message
    def getLocalizedMessage: String = getMessage
    def getCause: Throwable = cause
    def printStackTrace(): Unit = ()
    override def toString: String = {
      val text = getMessage
      if (text == null) getClass.getName else getClass.getName + ": " + text
    }
  }

  class Exception(message: String = null, cause: Throwable = null)
      extends Throwable(message, cause) {
    def this(cause: Throwable) = this(cause.toString, cause)
  }

  class Error(message: String = null, cause: Throwable = null)
      extends Throwable(message, cause) {
    def this(cause: Throwable) = this(cause.toString, cause)
  }

  class RuntimeException(message: String = null, cause: Throwable = null)
      extends Exception(message, cause) {
    def this(cause: Throwable) = this(cause.toString, cause)
  }

  class IllegalArgumentException(message: String = null, cause: Throwable = null)
      extends RuntimeException(message, cause) {
    def this(cause: Throwable) = this(cause.toString, cause)
  }

  class IllegalStateException(message: String = null, cause: Throwable = null)
      extends RuntimeException(message, cause) {
    def this(cause: Throwable) = this(cause.toString, cause)
  }

  class UnsupportedOperationException(message: String = null, cause: Throwable = null)
      extends RuntimeException(message, cause) {
    def this(cause: Throwable) = this(cause.toString, cause)
  }

  class ArithmeticException(message: String = null) extends RuntimeException(message)
  class ClassCastException(message: String = null) extends RuntimeException(message)
  class NullPointerException(message: String = null) extends RuntimeException(message)
  class IndexOutOfBoundsException(message: String = null) extends RuntimeException(message)
  class ArrayIndexOutOfBoundsException(message: String = null)
      extends IndexOutOfBoundsException(message)
  class StringIndexOutOfBoundsException(message: String = null)
      extends IndexOutOfBoundsException(message)
  class NumberFormatException(message: String = null) extends IllegalArgumentException(message)
  class NegativeArraySizeException(message: String = null) extends RuntimeException(message)
  class InterruptedException(message: String = null) extends Exception(message)
  class NoSuchFieldException(message: String = null) extends Exception(message)
  class NoSuchMethodException(message: String = null) extends Exception(message)
  class IllegalAccessException(message: String = null) extends Exception(message)
  class NoSuchFieldError(message: String = null) extends Error(message)
  class NoSuchMethodError(message: String = null) extends Error(message)
  class UnknownError(message: String = null) extends Error(message)
  class AssertionError(message: String = null) extends Error(message)
  class StackOverflowError(message: String = null) extends Error(message)
}

package java.util {
  class NoSuchElementException(message: String = null) extends RuntimeException(message)
  class EmptyStackException extends RuntimeException
  class InputMismatchException(message: String = null) extends NoSuchElementException(message)
}

package java.io {
  class IOException(message: String = null) extends Exception(message)
  class FileNotFoundException(message: String = null) extends IOException(message)
}

package scala {
  type NoSuchElementException = java.util.NoSuchElementException

  final class MatchError(value: Any) extends RuntimeException {
    override def getMessage: String = "" + value
  }

  final class NotImplementedError(message: String = "an implementation is missing")
      extends Error(message)

  package util.control {
    abstract class ControlThrowable extends Throwable
    trait NoStackTrace

    object NonFatal {
      def apply(error: Throwable): Boolean =
        error match {
          case _: ControlThrowable | _: StackOverflowError | _: UnknownError => false
          case _: InterruptedException | _: NoSuchFieldError | _: NoSuchMethodError => false
          case _ => true
        }
      def unapply(error: Throwable): Option[Throwable] = if (apply(error)) Some(error) else None
    }
  }
}
