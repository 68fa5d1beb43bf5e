-- Enough for QuickCheck's properties to be checked as they are. Forkwise finds the arguments
-- itself, so generators have types and no content, and nothing is counted or labelled.
module Test.QuickCheck
  ( Property, Testable (..), Discard (..), discard, (==>), (===), (=/=), (.&&.), (.&.), (.||.),
    conjoin, disjoin, counterexample, label, collect, classify, cover, tabulate, whenFail, within,
    withMaxSuccess, once, verbose, noShrinking, checkCoverage, expectFailure, ioProperty,
    forAll, forAllShrink,
    Positive (..), Negative (..), NonNegative (..), NonPositive (..), NonZero (..), Small (..),
    Large (..), Blind (..), Fixed (..), NonEmptyList (..), OrderedList (..), SortedList (..),
    ASCIIString (..), PrintableString (..), Fun (..), applyFun, applyFun2,
    Gen, Arbitrary (..), CoArbitrary (..), Function, choose, chooseInt, elements, oneof, frequency,
    sized, getSize, resize, scale, suchThat, listOf, listOf1, vectorOf, vector, orderedList, shuffle,
    sublistOf, variant, arbitraryBoundedEnum, arbitrarySizedNatural, arbitrarySizedIntegral,
    shrinkList, shrinkIntegral, shrinkNothing, generate, sample,
    Args (..), Result, stdArgs, isSuccess, quickCheck, verboseCheck, quickCheckWith, quickCheckResult,
    quickCheckWithResult, quickCheckAll, verboseCheckAll, forAllProperties
  ) where

import Data.Char (isAscii, isPrint)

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
  property gen = generated gen

instance Testable p => Testable (a -> p) where
  property f = quantified f

foreign import prim "reject" reject :: () -> a
foreign import prim "unsupported a QuickCheck generator" generated :: Gen a -> b
foreign import prim "unsupported a function within a property" quantified :: (a -> p) -> Property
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
p .||. q = Property (passes p || passes q)

conjoin, disjoin :: Testable p => [p] -> Property
conjoin ps = Property (all passes ps)
disjoin ps = Property (any passes ps)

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

forAll :: (Show a, Testable p) => Gen a -> (a -> p) -> Property
forAll gen _ = generated gen

forAllShrink :: (Show a, Testable p) => Gen a -> (a -> [a]) -> (a -> p) -> Property
forAllShrink gen _ _ = generated gen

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

data Gen a = Gen

instance Functor Gen where
  fmap _ _ = Gen

instance Applicative Gen where
  pure _ = Gen
  _ <*> _ = Gen

instance Monad Gen where
  _ >>= _ = Gen

class Arbitrary a where
  arbitrary :: Gen a
  shrink :: a -> [a]
  arbitrary = Gen
  shrink _ = []

class CoArbitrary a where
  coarbitrary :: a -> Gen b -> Gen b
  coarbitrary _ gen = gen

class Function a

choose :: (a, a) -> Gen a
choose _ = Gen

chooseInt :: (Int, Int) -> Gen Int
chooseInt _ = Gen

elements :: [a] -> Gen a
elements _ = Gen

oneof :: [Gen a] -> Gen a
oneof _ = Gen

frequency :: [(Int, Gen a)] -> Gen a
frequency _ = Gen

sized :: (Int -> Gen a) -> Gen a
sized _ = Gen

getSize :: Gen Int
getSize = Gen

resize :: Int -> Gen a -> Gen a
resize _ _ = Gen

scale :: (Int -> Int) -> Gen a -> Gen a
scale _ _ = Gen

suchThat :: Gen a -> (a -> Bool) -> Gen a
suchThat _ _ = Gen

listOf, listOf1 :: Gen a -> Gen [a]
listOf _ = Gen
listOf1 _ = Gen

vectorOf :: Int -> Gen a -> Gen [a]
vectorOf _ _ = Gen

vector :: Int -> Gen [a]
vector _ = Gen

orderedList :: Gen [a]
orderedList = Gen

shuffle, sublistOf :: [a] -> Gen [a]
shuffle _ = Gen
sublistOf _ = Gen

variant :: Integral n => n -> Gen a -> Gen a
variant _ gen = gen

arbitraryBoundedEnum, arbitrarySizedNatural, arbitrarySizedIntegral :: Gen a
arbitraryBoundedEnum = Gen
arbitrarySizedNatural = Gen
arbitrarySizedIntegral = Gen

shrinkList :: (a -> [a]) -> [a] -> [[a]]
shrinkList _ _ = generated Gen

shrinkIntegral, shrinkNothing :: a -> [a]
shrinkIntegral _ = generated Gen
shrinkNothing _ = []

generate :: Gen a -> IO a
generate gen = generated gen

sample :: Gen a -> IO ()
sample gen = generated gen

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

-- The heads that signatures and generators may need

instance Arbitrary ()
instance Arbitrary Bool
instance Arbitrary Char
instance Arbitrary Int
instance Arbitrary Integer
instance Arbitrary Word
instance Arbitrary Double
instance Arbitrary Float
instance Arbitrary Ordering
instance Arbitrary [a]
instance Arbitrary (Maybe a)
instance Arbitrary (Either a b)
instance Arbitrary (a, b)
instance Arbitrary (a, b, c)
instance Arbitrary (a, b, c, d)
instance Arbitrary (a -> b)
instance Arbitrary (Positive a)
instance Arbitrary (NonNegative a)
instance Arbitrary (NonZero a)
instance Arbitrary (NonEmptyList a)
instance Arbitrary (OrderedList a)
instance Arbitrary (Small a)
