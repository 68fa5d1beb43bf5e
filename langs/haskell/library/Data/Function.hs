module Data.Function (module Data.Function, id, const, (.), flip, ($)) where

infixl 1 &
infixl 0 `on`

(&) :: a -> (a -> b) -> b
x & f = f x

on :: (b -> b -> c) -> (a -> b) -> a -> a -> c
on combine key x y = combine (key x) (key y)

fix :: (a -> a) -> a
fix f = let result = f result in result
