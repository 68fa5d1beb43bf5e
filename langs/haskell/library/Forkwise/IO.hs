-- Actions. The input is empty, and there are no files.
module Forkwise.IO where

import Forkwise.Base
import Forkwise.Monad
import Forkwise.Read
import Forkwise.Show

-- An action happens each time that its function is applied and the result is evaluated.
newtype IO a = IO (() -> IOResult a)

data IOResult a = IOResult a

perform :: IO a -> () -> IOResult a
perform (IO action) world = action world

instance Functor IO where
  fmap f m = IO (\world -> case perform m world of IOResult x -> IOResult (f x))

instance Applicative IO where
  pure x = IO (\_ -> IOResult x)
  m <*> n = m >>= \f -> fmap f n
  m *> n = m >> n

instance Monad IO where
  m >>= next = IO (\world -> case perform m world of IOResult x -> perform (next x) world)
  m >> n = IO (\world -> case perform m world of IOResult _ -> perform n world)

instance MonadFail IO where
  fail message = ioError (userError message)

instance Semigroup a => Semigroup (IO a) where
  m <> n = liftA2 (<>) m n

instance Monoid a => Monoid (IO a) where
  mempty = pure mempty

type FilePath = String

newtype IOError = IOError String deriving (Eq)

instance Show IOError where
  show (IOError message) = message

userError :: String -> IOError
userError message = IOError ("user error (" ++ message ++ ")")

ioError :: IOError -> IO a
ioError (IOError message) = IO (\_ -> raise (IOException message))

foreign import prim "putChar" output :: Char -> ()

putChar :: Char -> IO ()
putChar c = IO (\_ -> output c `seq` IOResult ())

putStr, putStrLn :: String -> IO ()
putStr text = IO (\_ -> outputAll text)
putStrLn text = putStr text >> putChar '\n'

outputAll :: String -> IOResult ()
outputAll [] = IOResult ()
outputAll (c : rest) = output c `seq` outputAll rest

print :: Show a => a -> IO ()
print x = putStrLn (show x)

getChar :: IO Char
getChar = ioError (IOError "<stdin>: hGetChar: end of file")

getLine, getContents :: IO String
getLine = ioError (IOError "<stdin>: hGetLine: end of file")
getContents = pure ""

interact :: (String -> String) -> IO ()
interact respond = putStr (respond "")

readIO :: Read a => String -> IO a
readIO text = either (\_ -> fail "Prelude.readIO: no parse") pure (readEither text)

readLn :: Read a => IO a
readLn = getLine >>= readIO

foreign import prim "unsupported reading a file" readFile :: FilePath -> IO String
foreign import prim "unsupported writing a file" writeFile :: FilePath -> String -> IO ()
foreign import prim "unsupported writing a file" appendFile :: FilePath -> String -> IO ()
