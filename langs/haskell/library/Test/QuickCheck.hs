-- Enough for QuickCheck's properties to be checked as they are. Forkwise finds the arguments
-- itself, and nothing is counted or labelled. A generator runs only under `forAll`, where each of its
-- random numbers is an unknown.
module Test.QuickCheck
  ( Property, Testable (..), Discard (..), discard, (==>), (===), (=/=), (.&&.), (.&.), (.||.),
    conjoin, disjoin, counterexample, label, collect, classify, cover, tabulate, whenFail, within,
    withMaxSuccess, once, verbose, noShrinking, checkCoverage, expectFailure, ioProperty,
    forAll, forAllShrink,
    Positive (..), Negative (..), NonNegative (..), NonPositive (..), NonZero (..), Small (..),
    Large (..), Blind (..), Fixed (..), NonEmptyList (..), OrderedList (..), SortedList (..),
    ASCIIString (..), PrintableString (..), Fun (..), applyFun, applyFun2,
    Gen, Arbitrary (..), CoArbitrary (..), Function, choose, chooseInt, chooseEnum, elements, oneof, frequency,
    sized, getSize, resize, scale, suchThat, listOf, listOf1, vectorOf, vector, orderedList, shuffle,
    sublistOf, variant, arbitraryBoundedEnum, arbitrarySizedNatural, arbitrarySizedIntegral,
    shrinkList, shrinkIntegral, shrinkNothing, generate, sample,
    Args (..), Result, stdArgs, isSuccess, quickCheck, verboseCheck, quickCheckWith, quickCheckResult,
    quickCheckWithResult, quickCheckAll, verboseCheckAll, forAllProperties
  ) where

import Data.Char (isAscii, isPrint)
import Data.List (sort)
import qualified Forkwise.Base as Raw

infix 4 ===, =/=
infixr 1 .&&., .&., .||.
infixr 0 ==>

-- Properties

newtype Property = Property Bool

data Discard = Discard

class Testable p where
  property :: p -> Property

instance Testable Property where
  property p = p

instance Testable Bool where
  property holds = Property holds

instance Testable () where
  property () = Property True

instance Testable Discard where
  property _ = discard

instance Testable p => Testable (Maybe p) where
  property m = maybe discard property m

instance Testable p => Testable (Gen p) where
  property gen = case drawn gen of Drawn p -> property p

instance (Arbitrary a, Show a, Testable p) => Testable (a -> p) where
  property f = forAll arbitrary f

foreign import prim "reject" reject :: () -> a
foreign import prim "catch" attempt :: (() -> a) -> (Raw.SomeException -> a) -> a
foreign import prim "anyInteger" anyInteger :: () -> Integer
foreign import prim "unsupported this QuickCheck generator" generated :: () -> a
foreign import prim "unsupported `expectFailure`" expectFailure :: p -> Property
foreign import prim "unsupported `ioProperty`" ioProperty :: IO p -> Property
foreign import prim "unsupported running QuickCheck" running :: () -> IO a

discard :: a
discard = reject ()

passes :: Testable p => p -> Bool
passes p = case property p of Property holds -> holds

(==>) :: Testable p => Bool -> p -> Property
condition ==> p = if condition then property p else reject ()

(===), (=/=) :: (Eq a, Show a) => a -> a -> Property
x === y = Property (x == y)
x =/= y = Property (x /= y)

(.&&.), (.&.), (.||.) :: (Testable p, Testable q) => p -> q -> Property
p .&&. q = Property (passes p && passes q)
p .&. q = p .&&. q
p .||. q = disjoin [property p, property q]

-- An alternative that throws, as a `forAll` that is falsified does, has only failed.
conjoin, disjoin :: Testable p => [p] -> Property
conjoin ps = Property (all passes ps)
disjoin [] = Property False
disjoin [p] = property p
disjoin (p : others) = Property (attempt (\_ -> passes p) (\_ -> False) || passes (disjoin others))

counterexample, label :: Testable p => String -> p -> Property
counterexample _ p = property p
label _ p = property p

collect :: (Show a, Testable p) => a -> p -> Property
collect _ p = property p

classify :: Testable p => Bool -> String -> p -> Property
classify !_ _ p = property p

cover :: Testable p => Double -> Bool -> String -> p -> Property
cover _ !_ _ p = property p

tabulate :: Testable p => String -> [String] -> p -> Property
tabulate _ _ p = property p

whenFail :: Testable p => IO () -> p -> Property
whenFail _ p = property p

within, withMaxSuccess :: Testable p => Int -> p -> Property
within _ p = property p
withMaxSuccess _ p = property p

once, verbose, noShrinking, checkCoverage :: Testable p => p -> Property
once p = property p
verbose p = property p
noShrinking p = property p
checkCoverage p = property p

-- The value is no argument of the property, so a failure has to name it.
forAll :: (Show a, Testable p) => Gen a -> (a -> p) -> Property
forAll gen p = case drawn gen of
  Drawn x | passes (p x) -> Property True
          | otherwise -> Raw.raise (Raw.AssertionFailed ("falsified by " ++ show x))

forAllShrink :: (Show a, Testable p) => Gen a -> (a -> [a]) -> (a -> p) -> Property
forAllShrink gen _ p = forAll gen p

-- Modifiers. An argument of type `T` must satisfy `validT`, where there is one.

newtype Positive a = Positive {getPositive :: a} deriving (Eq, Ord, Show)
newtype Negative a = Negative {getNegative :: a} deriving (Eq, Ord, Show)
newtype NonNegative a = NonNegative {getNonNegative :: a} deriving (Eq, Ord, Show)
newtype NonPositive a = NonPositive {getNonPositive :: a} deriving (Eq, Ord, Show)
newtype NonZero a = NonZero {getNonZero :: a} deriving (Eq, Ord, Show)
newtype Small a = Small {getSmall :: a} deriving (Eq, Ord, Show)
newtype Large a = Large {getLarge :: a} deriving (Eq, Ord, Show)
newtype Fixed a = Fixed {getFixed :: a} deriving (Eq, Ord, Show)
newtype Blind a = Blind {getBlind :: a} deriving (Eq, Ord)
newtype NonEmptyList a = NonEmpty {getNonEmpty :: [a]} deriving (Eq, Ord, Show)
newtype OrderedList a = Ordered {getOrdered :: [a]} deriving (Eq, Ord, Show)
newtype SortedList a = Sorted {getSorted :: [a]} deriving (Eq, Ord, Show)
newtype ASCIIString = ASCIIString {getASCIIString :: String} deriving (Eq, Ord, Show)
newtype PrintableString = PrintableString {getPrintableString :: String} deriving (Eq, Ord, Show)

instance Show (Blind a) where
  show _ = "(*)"

validPositive :: (Num a, Ord a) => Positive a -> Bool
validPositive (Positive n) = n > 0

validNegative :: (Num a, Ord a) => Negative a -> Bool
validNegative (Negative n) = n < 0

validNonNegative :: (Num a, Ord a) => NonNegative a -> Bool
validNonNegative (NonNegative n) = n >= 0

validNonPositive :: (Num a, Ord a) => NonPositive a -> Bool
validNonPositive (NonPositive n) = n <= 0

validNonZero :: (Num a, Eq a) => NonZero a -> Bool
validNonZero (NonZero n) = n /= 0

validNonEmptyList :: NonEmptyList a -> Bool
validNonEmptyList (NonEmpty xs) = not (null xs)

validOrderedList :: Ord a => OrderedList a -> Bool
validOrderedList (Ordered xs) = and (zipWith (<=) xs (drop 1 xs))

validSortedList :: Ord a => SortedList a -> Bool
validSortedList (Sorted xs) = validOrderedList (Ordered xs)

validASCIIString :: ASCIIString -> Bool
validASCIIString (ASCIIString text) = all isAscii text

validPrintableString :: PrintableString -> Bool
validPrintableString (PrintableString text) = all isPrint text

-- What QuickCheck keeps to show a function by.
data Table a b

data Fun a b = Fun (Table a b) (a -> b)

instance Show (Fun a b) where
  show _ = "<fun>"

applyFun :: Fun a b -> a -> b
applyFun (Fun _ f) = f

applyFun2 :: Fun (a, b) c -> a -> b -> c
applyFun2 (Fun _ f) x y = f (x, y)

-- Generators

-- It is given the size. Its numbers have all been drawn once it is evaluated.
newtype Gen a = Gen (Int -> Drawn a)

data Drawn a = Drawn a

draw :: Gen a -> Int -> Drawn a
draw (Gen gen) size = gen size

drawn :: Gen a -> Drawn a
drawn gen = case draw (chooseInt (0, 99)) 0 of Drawn size -> draw gen size

instance Functor Gen where
  fmap f gen = gen >>= \x -> pure (f x)

instance Applicative Gen where
  pure x = Gen (\_ -> Drawn x)
  f <*> x = f >>= \g -> fmap g x

instance Monad Gen where
  gen >>= next = Gen (\size -> case draw gen size of Drawn x -> draw (next x) size)

class Arbitrary a where
  arbitrary :: Gen a
  shrink :: a -> [a]
  arbitrary = generated ()
  shrink _ = []

class CoArbitrary a where
  coarbitrary :: a -> Gen b -> Gen b
  coarbitrary _ gen = gen

class Function a

integer :: Gen Integer
integer = Gen (\_ -> let n = anyInteger () in n `seq` Drawn n)

between :: Integer -> Integer -> Gen Integer
between low high = integer `suchThat` \n -> min low high <= n && n <= max low high

class Random a where
  choose :: (a, a) -> Gen a
  choose _ = generated ()

instance Random a

instance Random Integer where
  choose (low, high) = between low high

instance Random Int where
  choose range = chooseInt range

instance Random Char where
  choose range = chooseEnum range

instance Random Bool where
  choose range = chooseEnum range

chooseInt :: (Int, Int) -> Gen Int
chooseInt (low, high) = fmap fromInteger (between (toInteger low) (toInteger high))

chooseEnum :: Enum a => (a, a) -> Gen a
chooseEnum (low, high) = fmap toEnum (chooseInt (fromEnum low, fromEnum high))

elements :: [a] -> Gen a
elements [] = error "QuickCheck.elements used with empty list"
elements xs = fmap (xs !!) (chooseInt (0, length xs - 1))

oneof :: [Gen a] -> Gen a
oneof gens = elements gens >>= id

frequency :: [(Int, Gen a)] -> Gen a
frequency gens = oneof [gen | (weight, gen) <- gens, weight > 0]

sized :: (Int -> Gen a) -> Gen a
sized gen = getSize >>= gen

getSize :: Gen Int
getSize = Gen Drawn

resize :: Int -> Gen a -> Gen a
resize size gen = Gen (\_ -> draw gen size)

scale :: (Int -> Int) -> Gen a -> Gen a
scale f gen = sized (\size -> resize (f size) gen)

suchThat :: Gen a -> (a -> Bool) -> Gen a
suchThat gen wanted = gen >>= \x -> if wanted x then pure x else discard

listOf, listOf1 :: Gen a -> Gen [a]
listOf gen = sized (\size -> chooseInt (0, size)) >>= \count -> vectorOf count gen
listOf1 gen = sized (\size -> chooseInt (1, max 1 size)) >>= \count -> vectorOf count gen

vectorOf :: Int -> Gen a -> Gen [a]
vectorOf count gen
  | count <= 0 = pure []
  | otherwise = gen >>= \x -> fmap (x :) (vectorOf (count - 1) gen)

vector :: Arbitrary a => Int -> Gen [a]
vector count = vectorOf count arbitrary

orderedList :: (Ord a, Arbitrary a) => Gen [a]
orderedList = fmap sort arbitrary

shuffle, sublistOf :: [a] -> Gen [a]
shuffle [] = pure []
shuffle (x : xs) = do
  others <- shuffle xs
  position <- chooseInt (0, length others)
  pure (take position others ++ x : drop position others)
sublistOf xs = fmap (\keeps -> [x | (x, True) <- zip xs keeps]) (vector (length xs))

variant :: Integral n => n -> Gen a -> Gen a
variant _ gen = gen

arbitraryBoundedEnum :: (Bounded a, Enum a) => Gen a
arbitraryBoundedEnum = chooseEnum (minBound, maxBound)

arbitrarySizedNatural, arbitrarySizedIntegral :: Integral a => Gen a
arbitrarySizedNatural = sized (\size -> fmap fromIntegral (chooseInt (0, size)))
arbitrarySizedIntegral = sized (\size -> fmap fromIntegral (chooseInt (-size, size)))

shrinkList :: (a -> [a]) -> [a] -> [[a]]
shrinkList _ _ = generated ()

shrinkIntegral, shrinkNothing :: a -> [a]
shrinkIntegral _ = generated ()
shrinkNothing _ = []

generate :: Gen a -> IO a
generate _ = running ()

sample :: Gen a -> IO ()
sample _ = running ()

-- Drivers, which a file's `main` may name

data Args = Args {maxSuccess, maxDiscardRatio, maxSize, maxShrinks :: Int, chatty :: Bool}

data Result

stdArgs :: Args
stdArgs = Args 100 10 100 maxBound True

isSuccess :: Result -> Bool
isSuccess result = result `seq` False

quickCheck, verboseCheck :: Testable p => p -> IO ()
quickCheck _ = running ()
verboseCheck _ = running ()

quickCheckWith :: Testable p => Args -> p -> IO ()
quickCheckWith _ _ = running ()

quickCheckResult :: Testable p => p -> IO Result
quickCheckResult _ = running ()

quickCheckWithResult :: Testable p => Args -> p -> IO Result
quickCheckWithResult _ _ = running ()

quickCheckAll, verboseCheckAll :: IO Bool
quickCheckAll = running ()
verboseCheckAll = running ()

forAllProperties :: (Property -> IO Result) -> IO Bool
forAllProperties _ = running ()

-- Any other type has a generator that is unsupported.

instance Arbitrary a

instance Arbitrary () where
  arbitrary = pure ()

instance Arbitrary Bool where
  arbitrary = arbitraryBoundedEnum

instance Arbitrary Ordering where
  arbitrary = arbitraryBoundedEnum

instance Arbitrary Char where
  arbitrary = arbitraryBoundedEnum

instance Arbitrary Int where
  arbitrary = chooseInt (minBound, maxBound)

instance Arbitrary Integer where
  arbitrary = integer

instance Arbitrary a => Arbitrary [a] where
  arbitrary = listOf arbitrary

instance Arbitrary a => Arbitrary (Maybe a) where
  arbitrary = oneof [pure Nothing, fmap Just arbitrary]

instance (Arbitrary a, Arbitrary b) => Arbitrary (Either a b) where
  arbitrary = oneof [fmap Left arbitrary, fmap Right arbitrary]

instance (Arbitrary a, Arbitrary b) => Arbitrary (a, b) where
  arbitrary = (,) <$> arbitrary <*> arbitrary

instance (Arbitrary a, Arbitrary b, Arbitrary c) => Arbitrary (a, b, c) where
  arbitrary = (,,) <$> arbitrary <*> arbitrary <*> arbitrary

instance (Arbitrary a, Num a, Ord a) => Arbitrary (Positive a) where
  arbitrary = fmap Positive arbitrary `suchThat` validPositive

instance (Arbitrary a, Num a, Ord a) => Arbitrary (NonNegative a) where
  arbitrary = fmap NonNegative arbitrary `suchThat` validNonNegative

instance (Arbitrary a, Num a, Eq a) => Arbitrary (NonZero a) where
  arbitrary = fmap NonZero arbitrary `suchThat` validNonZero

instance Arbitrary a => Arbitrary (NonEmptyList a) where
  arbitrary = fmap NonEmpty (listOf1 arbitrary)

instance (Arbitrary a, Ord a) => Arbitrary (OrderedList a) where
  arbitrary = fmap Ordered orderedList
