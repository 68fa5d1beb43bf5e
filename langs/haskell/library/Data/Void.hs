module Data.Void where

data Void deriving (Eq, Ord, Show)

absurd :: Void -> a
absurd nothing = nothing `seq` undefined

vacuous :: Functor f => f Void -> f a
vacuous m = fmap absurd m
