{-# LANGUAGE FlexibleInstances, FunctionalDependencies, GeneralizedNewtypeDeriving, ScopedTypeVariables #-}

-- Superclasses, defaults, overloaded results, and instances that rest on others.
import Data.List (intercalate)

class Pretty a where
  pretty :: a -> String
  prettyList :: [a] -> String
  prettyList xs = "<" ++ intercalate "; " (map pretty xs) ++ ">"

instance Pretty Char where
  pretty c = [c]
  prettyList = id

instance Pretty Int where pretty = show
instance Pretty a => Pretty [a] where pretty = prettyList
instance (Pretty a, Pretty b) => Pretty (a, b) where pretty (a, b) = pretty a ++ " & " ++ pretty b
instance {-# OVERLAPPING #-} Pretty [Bool] where pretty = map (\b -> if b then '1' else '0')

class Container f e | f -> e where
  none :: f
  add :: e -> f -> f

instance Container [a] a where
  none = []
  add = (:)

newtype Metres = Metres Double deriving (Eq, Ord, Show, Num, Fractional)

newtype Poly a = Poly [a] deriving (Eq, Show)

instance Num a => Num (Poly a) where
  Poly (a : as) + Poly (b : bs) = let Poly rest = Poly as + Poly bs in Poly (a + b : rest)
  Poly as + Poly bs = Poly (as ++ bs)
  Poly [] * _ = Poly []
  Poly (a : as) * q@(Poly bs) = Poly (map (a *) bs) + let Poly rest = Poly as * q in Poly (0 : rest)
  negate (Poly as) = Poly (map negate as)
  fromInteger n = Poly [fromInteger n]
  abs = undefined
  signum = undefined

data Proxy a = Proxy

count :: forall a. (Bounded a, Enum a) => Proxy a -> Int
count _ = length [minBound .. maxBound :: a]

newtype Fix f = Fix (f (Fix f))

cata :: Functor f => (f a -> a) -> Fix f -> a
cata algebra (Fix layer) = algebra (fmap (cata algebra) layer)

isZero :: (Eq a, Num a) => a -> Bool
isZero 0 = True
isZero _ = False

main :: IO ()
main = do
  putStrLn (pretty [("one", [1 :: Int]), ("two", [2, 3])])
  putStrLn (pretty [True, False])
  print (add 'a' (add 'b' none) :: String)
  print (Metres 3 / 2 + 0.25, maximum [Metres 1, 2])
  print ((Poly [0, 1] - 1) ^ 3 :: Poly Int, isZero (Poly [0 :: Int]), isZero 0.5)
  print (count (Proxy :: Proxy Ordering), cata (maybe 0 (+ 1)) (Fix (Just (Fix (Just (Fix Nothing))))))
