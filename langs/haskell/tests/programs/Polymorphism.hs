{-# LANGUAGE GADTSyntax, RankNTypes, TypeApplications #-}

-- Polymorphic recursion, local polymorphism, and the monomorphism restriction.
data Nested a = Flat a | Nest (Nested [a])

describe :: Show a => Nested a -> String
describe (Flat x) = show x
describe (Nest inner) = '+' : describe inner

data Perfect a where
  One :: a -> Perfect a
  Two :: Perfect (a, a) -> Perfect a
  deriving (Show)

grow :: Int -> a -> Perfect a
grow 0 x = One x
grow n x = Two (grow (n - 1) (x, x))

total :: (a -> Int) -> Perfect a -> Int
total f (One x) = f x
total f (Two t) = total (\(a, b) -> f a + f b) t

newtype Church = Church (forall a. (a -> a) -> a -> a)

times :: Church -> Church -> Church
times (Church m) (Church n) = Church (m . n)

both :: (forall a. [a] -> [a]) -> ([Int], String) -> ([Int], String)
both f (xs, ys) = (f xs, f ys)

isEven 0 = True
isEven n = isOdd (n - 1)

isOdd 0 = False
isOdd n = isEven (n - 1)

limit = 2 ^ 63

scaled x = (twice x, twice 1.5, label x, label "s")
  where
    twice y = y + y
    label y = show x ++ show y

main = do
  putStrLn (describe (Nest (Nest (Flat [[1, 2], [3]]))))
  print (grow 2 'x', total id (grow 10 1))
  let Church six = times (Church (\f -> f . f)) (Church (\f -> f . f . f))
  print (six (+ 1) 0, both reverse ([1, 2], "ab"))
  print (isEven (10 :: Int), isOdd 7.0, limit + length "")
  print (scaled (3 :: Int), read @Double "2", fromIntegral @Int @Float 3)
