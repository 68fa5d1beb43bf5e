-- A QuickCheck file, checked as it is. No generator is run.
--
-- $ forkwise check Properties.hs --budget 24
module Properties where

import Data.Char (isDigit, toUpper)
import Data.List (group)
import qualified Data.Map as Map
import Test.QuickCheck

-- Run-length encoding, which forgets that the text may hold digits.
encode :: String -> String
encode = concatMap (\run -> if length run > 1 then show (length run) ++ take 1 run else run) . group

decode :: String -> String
decode (n : c : rest) | isDigit n = replicate (fromEnum n - fromEnum '0') c ++ decode rest
decode (c : rest) = c : decode rest
decode [] = []

prop_roundTrip :: String -> Property
prop_roundTrip text = decode (encode text) === text

prop_shouting :: Char -> Bool
prop_shouting c = c > 'z' || toUpper c == c

prop_division :: Int -> Positive Int -> Property
prop_division n (Positive d) = n >= 0 ==> n `div` d < n

prop_between :: Int -> Int -> Property
prop_between a b = a < b ==> min a b < max a b

prop_commute :: (Int -> Int) -> (Int -> Int) -> Int -> Bool
prop_commute f g x = f (g x) == g (f x)

prop_insertGrows :: Int -> Map.Map Int Bool -> Bool
prop_insertGrows key table = Map.size (Map.insert key True table) > Map.size table
