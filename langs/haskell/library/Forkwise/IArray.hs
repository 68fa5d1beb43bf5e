-- The functions of `Data.Array`, for unboxed arrays too.
module Forkwise.IArray where

import Data.Int
import Data.Ix
import Data.Word
import Forkwise.Array (Array)
import qualified Forkwise.Array as Boxed
import Prelude

infixl 9 !, //

-- Its elements have been evaluated.
newtype UArray i e = UArray (Array i e)

class IArray a e where
  boxed :: a i e -> Array i e
  fromBoxed :: Array i e -> a i e
  -- What an element is if none is given.
  blank :: a i e -> e

instance IArray Array e where
  boxed a = a
  fromBoxed a = a
  blank _ = error "(Array.!): undefined array element"

instance Unboxed e => IArray UArray e where
  boxed (UArray a) = a
  fromBoxed a = foldr seq (UArray a) a
  blank _ = zero

class Unboxed e where
  -- The value whose bits are all zero.
  zero :: e
  zero = fromBits 0

foreign import prim "coerce" fromBits :: Int -> e

instance Unboxed Bool where zero = False
instance Unboxed Char
instance Unboxed Double
instance Unboxed Float
instance Unboxed Int
instance Unboxed Int8
instance Unboxed Int16
instance Unboxed Int32
instance Unboxed Int64
instance Unboxed Word
instance Unboxed Word8
instance Unboxed Word16
instance Unboxed Word32
instance Unboxed Word64

listArray :: (IArray a e, Ix i) => (i, i) -> [e] -> a i e
listArray limits xs = let a = fromBoxed (Boxed.listArray limits (xs ++ repeat (blank a))) in a

array :: (IArray a e, Ix i) => (i, i) -> [(i, e)] -> a i e
array limits pairs = listArray limits [] // pairs

accumArray :: (IArray a e, Ix i) => (e -> x -> e) -> e -> (i, i) -> [(i, x)] -> a i e
accumArray f start limits pairs = fromBoxed (Boxed.accumArray f start limits pairs)

(!) :: (IArray a e, Ix i) => a i e -> i -> e
a ! i = boxed a Boxed.! i

(//) :: (IArray a e, Ix i) => a i e -> [(i, e)] -> a i e
a // pairs = fromBoxed (boxed a Boxed.// pairs)

accum :: (IArray a e, Ix i) => (e -> x -> e) -> a i e -> [(i, x)] -> a i e
accum f a pairs = fromBoxed (Boxed.accum f (boxed a) pairs)

bounds :: (IArray a e, Ix i) => a i e -> (i, i)
bounds a = Boxed.bounds (boxed a)

indices :: (IArray a e, Ix i) => a i e -> [i]
indices a = Boxed.indices (boxed a)

elems :: (IArray a e, Ix i) => a i e -> [e]
elems a = Boxed.elems (boxed a)

assocs :: (IArray a e, Ix i) => a i e -> [(i, e)]
assocs a = Boxed.assocs (boxed a)

amap :: (IArray a x, IArray a e, Ix i) => (x -> e) -> a i x -> a i e
amap f a = fromBoxed (fmap f (boxed a))

ixmap :: (IArray a e, Ix i, Ix j) => (i, i) -> (i -> j) -> a j e -> a i e
ixmap limits f a = fromBoxed (Boxed.ixmap limits f (boxed a))

instance (Ix i, Eq e) => Eq (UArray i e) where
  UArray a == UArray b = a == b

instance (Ix i, Ord e) => Ord (UArray i e) where
  compare (UArray a) (UArray b) = compare a b

instance (Ix i, Show i, Show e) => Show (UArray i e) where
  showsPrec precedence (UArray a) = showsPrec precedence a
