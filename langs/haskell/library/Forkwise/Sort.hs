-- A stable merge sort, which starts from the runs that are already in order.
module Forkwise.Sort (sort, sortBy) where

import Forkwise.Base

sort :: Ord a => [a] -> [a]
sort xs = mergeRuns sortsAfter (runs sortsAfter xs)

sortBy :: (a -> a -> Ordering) -> [a] -> [a]
sortBy order xs = mergeRuns after (runs after xs)
  where after x y = case order x y of { GT -> True; _ -> False }

runs :: (a -> a -> Bool) -> [a] -> [[a]]
runs after (x : y : rest) = if after x y then falling y [x] rest else rising y [x] rest
  where
    falling least run (z : zs) | after least z = falling z (least : run) zs
    falling least run zs = (least : run) : runs after zs
    rising greatest run (z : zs) | not (after greatest z) = rising z (greatest : run) zs
    rising greatest run zs = onto [greatest] run : runs after zs
    onto done [] = done
    onto done (z : zs) = onto (z : done) zs
runs _ short = [short]

mergeRuns :: (a -> a -> Bool) -> [[a]] -> [a]
mergeRuns _ [run] = run
mergeRuns after several = mergeRuns after (inPairs several)
  where
    inPairs (xs : ys : rest) = let !both = merge xs ys in both : inPairs rest
    inPairs rest = rest
    merge [] ys = ys
    merge xs [] = xs
    merge left@(x : xs) right@(y : ys) = if after x y then y : merge left ys else x : merge xs right
