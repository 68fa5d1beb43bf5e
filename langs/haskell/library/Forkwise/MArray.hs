-- A mutable array is an array of references.
module Forkwise.MArray where

import Data.Ix
import Forkwise.Array
import Forkwise.IArray (IArray (..), UArray (..), Unboxed (..))
import Forkwise.Mutable
import Prelude

newtype IOArray i e = IOArray (Array i (IORef e))
newtype IOUArray i e = IOUArray (Array i (IORef e))
newtype STArray s i e = STArray (Array i (IORef e))
newtype STUArray s i e = STUArray (Array i (IORef e))

class Monad m => MArray a e m where
  getBounds :: Ix i => a i e -> m (i, i)
  newArray :: Ix i => (i, i) -> e -> m (a i e)
  newArray_ :: Ix i => (i, i) -> m (a i e)
  getBounds a = withCells a (\cells -> pure (bounds cells))
  newArray limits x = fromElements (listArray limits (repeat x))
  newArray_ limits = newArray limits (error "MArray: undefined array element")

  fromElements :: Array i e -> m (a i e)
  withCells :: a i e -> (Array i (IORef e) -> IO r) -> m r
  -- Evaluates an element, if the array is unboxed.
  prepare :: a i e -> e -> m ()
  prepare _ _ = pure ()

lazyCells, strictCells :: Array i e -> IO (Array i (IORef e))
lazyCells a = traverse newIORef a
strictCells a = traverse (newIORef $!) a

instance MArray IOArray e IO where
  fromElements a = fmap IOArray (lazyCells a)
  withCells (IOArray cells) act = act cells

instance Unboxed e => MArray IOUArray e IO where
  newArray_ limits = newArray limits zero
  fromElements a = fmap IOUArray (strictCells a)
  withCells (IOUArray cells) act = act cells
  prepare _ !_ = pure ()

instance MArray (STArray s) e (ST s) where
  fromElements a = ST (fmap STArray (lazyCells a))
  withCells (STArray cells) act = ST (act cells)

instance Unboxed e => MArray (STUArray s) e (ST s) where
  newArray_ limits = newArray limits zero
  fromElements a = ST (fmap STUArray (strictCells a))
  withCells (STUArray cells) act = ST (act cells)
  prepare _ !_ = pure ()

newListArray :: (MArray a e m, Ix i) => (i, i) -> [e] -> m (a i e)
newListArray limits xs = do
  a <- newArray_ limits
  sequence_ (zipWith (writeArray a) (range limits) xs)
  pure a

unsafeNewArray_ :: (MArray a e m, Ix i) => (i, i) -> m (a i e)
unsafeNewArray_ limits = newArray_ limits

readArray :: (MArray a e m, Ix i) => a i e -> i -> m e
readArray a i = withCells a (\cells -> readIORef (cells ! i))

writeArray :: (MArray a e m, Ix i) => a i e -> i -> e -> m ()
writeArray a i x = prepare a x >> withCells a (\cells -> writeIORef (cells ! i) x)

unsafeRead :: (MArray a e m, Ix i) => a i e -> Int -> m e
unsafeRead a offset = withCells a (\cells -> readIORef (atOffset cells offset))

unsafeWrite :: (MArray a e m, Ix i) => a i e -> Int -> e -> m ()
unsafeWrite a offset x = prepare a x >> withCells a (\cells -> writeIORef (atOffset cells offset) x)

unsafeAt :: (IArray a e, Ix i) => a i e -> Int -> e
unsafeAt a offset = atOffset (boxed a) offset

atOffset :: Array i e -> Int -> e
atOffset (Array _ _ count cells) offset = if offset >= 0 && offset < count then cellAt offset cells else stray ()

foreign import prim "unsupported an unchecked access outside an array" stray :: () -> a

snapshot :: MArray a e m => a i e -> m (Array i e)
snapshot a = withCells a (traverse readIORef)

getElems :: (MArray a e m, Ix i) => a i e -> m [e]
getElems a = fmap elems (snapshot a)

getAssocs :: (MArray a e m, Ix i) => a i e -> m [(i, e)]
getAssocs a = fmap assocs (snapshot a)

mapArray :: (MArray a x m, MArray a e m, Ix i) => (x -> e) -> a i x -> m (a i e)
mapArray f a = snapshot a >>= \old -> fromElements (fmap f old)

freeze :: (Ix i, MArray a e m, IArray b e) => a i e -> m (b i e)
freeze a = fmap fromBoxed (snapshot a)

thaw :: (Ix i, IArray a e, MArray b e m) => a i e -> m (b i e)
thaw a = fromElements (boxed a)

runSTArray :: ST s (STArray s i e) -> Array i e
runSTArray m = runST (m >>= snapshot)

runSTUArray :: ST s (STUArray s i e) -> UArray i e
runSTUArray m = UArray (runST (m >>= \(STUArray cells) -> ST (traverse readIORef cells)))
