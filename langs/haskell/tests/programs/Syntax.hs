-- Operators, sections, layout and names that hide others.
module Main (main) where

import Prelude hiding (lookup, (<>))
import qualified Prelude as P

infixr 5 +++
infixl 6 <>
infix 4 `near`

(+++) :: [a] -> [a] -> [a]
xs +++ ys = foldr (:) ys xs

(<>) :: Int -> Int -> Int
a <> b = 10 * a + b

near :: Double -> Double -> Bool
x `near` y = abs (x - y) < 1e-9

lookup :: Int -> String
lookup n = case n of
  -1 -> "minus one"
  0 -> "zero"
  _ | even n, let half = n `div` 2, half > 1 -> "twice " ++ lookup half
    | Just word <- P.lookup n [(1, "one")] -> word
  _ -> "many"

greet :: String -> String
greet "" = "nobody"
greet ('M' : 'r' : ' ' : rest) = rest
greet whole@[_] = whole ++ "."
greet _ = "a long \
          \name"

(low, high) | null "" = (1, 9) | otherwise = (0, 0)

main :: IO ()
main = do
  print (1 <> 2 <> 3, "a" +++ "b" +++ "c", 0.1 + 0.2 `near` 0.3, - 2 ^ 2, (`div` 2) 9, (2 `div`) 9, subtract 1 5)
  mapM_ (putStrLn . lookup) [-1, 0, 1, 2, 8]
  print (map greet ["", "Mr X", "a", "ab"], low + high)
  let a -. b = a - b; infixr 6 -.
      x = 1
  x <- return (x + 1)
  if x > 1
    then print (10 -. 3 -. x)
    else return ()
  print [(i, j) | i <- [1 .. 4], odd i, let k = i * i, j <- [k, k + 2 .. 10], j > 6]
  print (0x1F + 0o17, let { f 0 = 1; f n = n * f (n - 1) } in f 20)
