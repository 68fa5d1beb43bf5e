module Data.Complex where

infix 6 :+

data Complex a = !a :+ !a deriving (Eq, Show, Read, Functor, Foldable, Traversable)

realPart, imagPart :: Complex a -> a
realPart (x :+ _) = x
imagPart (_ :+ y) = y

conjugate :: Num a => Complex a -> Complex a
conjugate (x :+ y) = x :+ negate y

mkPolar :: Floating a => a -> a -> Complex a
mkPolar radius angle = (radius * cos angle) :+ (radius * sin angle)

cis :: Floating a => a -> Complex a
cis angle = cos angle :+ sin angle

polar :: RealFloat a => Complex a -> (a, a)
polar z = (magnitude z, phase z)

-- The parts are scaled first, here and in a division, so that their squares stay in range.
magnitude, phase :: RealFloat a => Complex a -> a
magnitude (x :+ y) = scaleFloat scale (sqrt (square x + square y))
  where
    scale = max (exponent x) (exponent y)
    square part = let small = scaleFloat (negate scale) part in small * small
phase (x :+ y) = if x == 0 && y == 0 then 0 else atan2 y x

instance RealFloat a => Num (Complex a) where
  (a :+ b) + (c :+ d) = (a + c) :+ (b + d)
  (a :+ b) - (c :+ d) = (a - c) :+ (b - d)
  (a :+ b) * (c :+ d) = (a * c - b * d) :+ (a * d + b * c)
  negate z = fmap negate z
  abs z = magnitude z :+ 0
  signum z = if z == 0 then 0 else let radius = magnitude z in fmap (/ radius) z
  fromInteger n = fromInteger n :+ 0

instance RealFloat a => Fractional (Complex a) where
  (a :+ b) / z@(c :+ d) = ((a * u + b * v) / size) :+ ((b * u - a * v) / size)
    where
      u :+ v = fmap (scaleFloat (negate (max (exponent c) (exponent d)))) z
      size = c * u + d * v
  fromRational r = fromRational r :+ 0

instance RealFloat a => Floating (Complex a) where
  pi = pi :+ 0
  exp (x :+ y) = mkPolar (exp x) y
  log z = log (magnitude z) :+ phase z
  sqrt z@(x :+ y)
    | z == 0 = 0
    | x < 0 = smaller :+ signed larger
    | otherwise = larger :+ signed smaller
    where
      larger = sqrt ((magnitude z + abs x) / 2)
      smaller = abs y / (larger * 2)
      signed part = if y < 0 then negate part else part
  z ** w
    | w == 0 = 1
    | z == 0 && realPart w > 0 = 0
    | otherwise = exp (log z * w)
  sin (x :+ y) = (sin x * cosh y) :+ (cos x * sinh y)
  cos (x :+ y) = (cos x * cosh y) :+ negate (sin x * sinh y)
  sinh (x :+ y) = (cos y * sinh x) :+ (sin y * cosh x)
  cosh (x :+ y) = (cos y * cosh x) :+ (sin y * sinh x)
  asin z@(x :+ y) = case log ((negate y :+ x) + sqrt (1 - z * z)) of a :+ b -> b :+ negate a
  acos z = case sqrt (1 - z * z) of x :+ y -> case log (z + (negate y :+ x)) of a :+ b -> b :+ negate a
  atan z@(x :+ y) = case log (((1 - y) :+ x) / sqrt (1 + z * z)) of a :+ b -> b :+ negate a
  asinh z = log (z + sqrt (z * z + 1))
  acosh z = log (z + sqrt (z + 1) * sqrt (z - 1))
  atanh z = 0.5 * log ((1 + z) / (1 - z))
