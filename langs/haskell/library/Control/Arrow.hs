-- The arrow combinators, for functions only.
module Control.Arrow where

infixr 3 ***, &&&
infixr 2 +++, |||
infixr 1 >>>, <<<

arr :: (a -> b) -> a -> b
arr f = f

(>>>) :: (a -> b) -> (b -> c) -> a -> c
f >>> g = g . f

(<<<) :: (b -> c) -> (a -> b) -> a -> c
g <<< f = g . f

first :: (a -> b) -> (a, c) -> (b, c)
first f = f *** id

second :: (a -> b) -> (c, a) -> (c, b)
second g = id *** g

(***) :: (a -> b) -> (c -> d) -> (a, c) -> (b, d)
(f *** g) pair = (f (fst pair), g (snd pair))

(&&&) :: (a -> b) -> (a -> c) -> a -> (b, c)
(f &&& g) x = (f x, g x)

left :: (a -> b) -> Either a c -> Either b c
left f = f +++ id

right :: (a -> b) -> Either c a -> Either c b
right g = id +++ g

(+++) :: (a -> b) -> (c -> d) -> Either a c -> Either b d
f +++ g = either (Left . f) (Right . g)

(|||) :: (a -> c) -> (b -> c) -> Either a b -> c
f ||| g = either f g
