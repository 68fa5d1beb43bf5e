module Data.IORef
  (module Data.IORef, IORef, newIORef, readIORef, writeIORef, modifyIORef, modifyIORef') where

import Forkwise.Mutable

atomicModifyIORef, atomicModifyIORef' :: IORef a -> (a -> (a, b)) -> IO b
atomicModifyIORef ref f = do
  both <- fmap f (readIORef ref)
  writeIORef ref (fst both)
  case both of (_, result) -> pure result
atomicModifyIORef' ref f = atomicModifyIORef ref (\old -> case f old of (!new, !result) -> (new, result))

atomicWriteIORef :: IORef a -> a -> IO ()
atomicWriteIORef ref x = writeIORef ref x
