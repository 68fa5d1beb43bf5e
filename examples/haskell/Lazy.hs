-- Laziness: endless values, arguments that are never demanded, and a crash in a lazy field.
--
-- $ forkwise run Lazy.hs
-- $ forkwise run Lazy.hs 'take 6 hamming'
-- $ forkwise check Lazy.hs summary secondWord countdown knot --steps 5000
-- $ forkwise check Lazy.hs hamming
-- $ forkwise paths Lazy.hs prize
-- $ forkwise explain Lazy.hs 'prize "Oh" 1'
-- $ forkwise solve Lazy.hs 'xs ++ "c" == "abc"' --all
-- $ forkwise reach Lazy.hs jackpot --from prize
module Lazy where

hamming :: [Integer]
hamming = 1 : merge (map (* 2) hamming) (merge (map (* 3) hamming) (map (* 5) hamming))
  where
    merge xs@(x : xt) ys@(y : yt) = case compare x y of
      LT -> x : merge xt ys
      EQ -> x : merge xt yt
      GT -> y : merge xs yt
    merge xs ys = xs ++ ys

data Summary = Summary {count :: Int, total :: Int, mean :: Int} deriving (Eq, Show)

-- Only a caller that looks at `mean` meets the division by zero.
summary :: [Int] -> Summary
summary xs = Summary (length xs) (sum xs) (average xs)

average :: [Int] -> Int
average xs = sum xs `div` length xs

secondWord :: [String] -> Char
secondWord (_ : (c : _) : _) = c
secondWord [] = ' '
secondWord [_] = ' '

-- It steps over zero from any odd number.
countdown :: Integer -> Bool
countdown 0 = True
countdown n = countdown (n - 2)

-- GHC says <<loop>>.
knot :: Bool -> Int
knot b = let n = if b then n + 1 else 0 in n

prize :: String -> Int -> Int
prize code stake = if code == "Ok" && stake * 3 == 2022 then jackpot else 0
  where
    jackpot = stake * 100

main :: IO ()
main = mapM_ (print . summary) [[1, 2, 3], take 4 (cycle [5, 7])]
