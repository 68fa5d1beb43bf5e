-- References, in `IO` and in `ST`.
module Forkwise.Mutable where

import Forkwise.IO
import Prelude

-- A cell holds the result of reading it, so what it refers to stays unevaluated.
data IORef a

foreign import prim "newCell" newCell :: IOResult a -> IORef a
foreign import prim "readCell" readCell :: IORef a -> IOResult a
foreign import prim "writeCell" writeCell :: IORef a -> IOResult a -> ()

newIORef :: a -> IO (IORef a)
newIORef x = IO (\_ -> IOResult $! newCell (IOResult x))

readIORef :: IORef a -> IO a
readIORef ref = IO (\_ -> readCell ref)

writeIORef :: IORef a -> a -> IO ()
writeIORef ref x = IO (\_ -> writeCell ref (IOResult x) `seq` IOResult ())

modifyIORef, modifyIORef' :: IORef a -> (a -> a) -> IO ()
modifyIORef ref f = readIORef ref >>= \x -> writeIORef ref (f x)
modifyIORef' ref f = readIORef ref >>= \x -> writeIORef ref $! f x

unsafePerformIO :: IO a -> a
unsafePerformIO m = case perform m () of IOResult x -> x

data RealWorld

newtype ST s a = ST (IO a) deriving (Functor, Applicative, Monad, MonadFail)

stToIO :: ST RealWorld a -> IO a
stToIO (ST m) = m

-- Nothing checks that references stay inside.
runST :: ST s a -> a
runST (ST m) = unsafePerformIO m
