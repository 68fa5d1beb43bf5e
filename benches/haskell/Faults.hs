{-# LANGUAGE DeriveGeneric #-}

-- | The interpreter of benches/scala, with its planted faults, for the @peers@ benchmark.
--
-- @Faults TOOL FAULT SEED MICROSECONDS@ looks for an input on which fault number @FAULT@ shows. Its
-- last line is the seconds that this took, or @none@ if the time ran out.
module Main (main) where

import Control.Exception (handle)
import Control.Monad (forM_, unless)
import Data.Int (Int32)
import GHC.Clock (getMonotonicTime)
import GHC.Generics (Generic)
import System.Environment (getArgs)
import System.Exit (ExitCode, die)
import System.Timeout (timeout)
import Test.LazySmallCheck (Serial (series), cons1, cons2, depthCheck, (\/))
import Test.QuickCheck
import Test.QuickCheck.Random (mkQCGen)

data Term = Num Int | Add Term Term | Var Int | Lam Int Term | App Term Term
  deriving (Eq, Generic, Show)

data Value = Number !Int32 | Closure Int Term Env
  deriving (Eq)

type Env = [(Int, Value)]

-- | A run that nests too deep is given up, and is no difference.
data Failure = Stuck | TooDeep
  deriving (Eq)

type Outcome = Either Failure Value

data Version = Version
  { -- | The environments of an argument and of a body, from the caller's and the closure's.
    argumentScope, bodyScope :: Env -> Env -> Env,
    -- | What an addition gives before the usual rule is tried.
    addition :: Term -> Term -> Maybe Outcome
  }

reference :: Version
reference = Version const (const id) (\_ _ -> Nothing)

-- | In the order of the benchmark's table.
faults :: [Version]
faults =
  [reference {argumentScope = scope} | scope <- const id : wrong]
    ++ [reference {bodyScope = scope} | scope <- const : wrong]
    ++ [reference {addition = rule} | rule <- [subtracts, onlyLiterals, twoLevels]]
  where
    wrong :: [Env -> Env -> Env]
    wrong = [\_ _ -> [], (++), flip (++)]

subtracts, onlyLiterals, twoLevels :: Term -> Term -> Maybe Outcome
subtracts (Num a) (Num b) | b < 0 = summed [a, -b]
subtracts _ _ = Nothing
onlyLiterals (Num a) (Num b) = summed [a, b]
onlyLiterals _ _ = Just (Left Stuck)
twoLevels (Num a) (Num b) = summed [a, b]
twoLevels (Add (Num a) (Num b)) (Num c) = summed [a, b, c]
twoLevels (Num a) (Add (Num b) (Num c)) = summed [a, b, c]
twoLevels (Add (Num a) (Num b)) (Add (Num c) (Num d)) = summed [a, b, c, d]
twoLevels _ _ = Just (Left Stuck)

summed :: [Int] -> Maybe Outcome
summed = Just . Right . Number . fromIntegral . sum

run :: Version -> Term -> Outcome
run version = eval 100 []
  where
    eval :: Int -> Env -> Term -> Outcome
    eval 0 _ _ = Left TooDeep
    eval depth env term = case term of
      Num n -> Right (Number (fromIntegral n))
      Add left right | Just outcome <- addition version left right -> outcome
      Add left right -> do
        a <- number =<< eval depth env left
        b <- number =<< eval depth env right
        Right (Number (a + b))
      Var name -> maybe (Left Stuck) Right (lookup name env)
      Lam param body -> Right (Closure param body env)
      App fun arg -> do
        callee <- eval depth env fun
        case callee of
          Closure param body scope -> do
            value <- eval depth (argumentScope version env scope) arg
            eval (depth - 1) ((param, value) : bodyScope version env scope) body
          Number _ -> Left Stuck

    number :: Value -> Either Failure Int32
    number (Number n) = Right n
    number Closure {} = Left Stuck

agrees :: Version -> Term -> Bool
agrees version term = expected == Left TooDeep || actual == Left TooDeep || expected == actual
  where
    (expected, actual) = (run reference term, run version term)

instance Arbitrary Term where
  arbitrary = sized term
    where
      term :: Int -> Gen Term
      term size = oneof ([Num <$> arbitrary, Var <$> arbitrary] ++ if size == 0 then [] else nodes)
        where
          part = term (size `div` 2)
          nodes = [Add <$> part <*> part, Lam <$> arbitrary <*> part, App <$> part <*> part]
  shrink = genericShrink

instance Serial Term where
  series = cons1 Num \/ cons2 Add \/ cons1 Var \/ cons2 Lam \/ cons2 App

-- | It ends when it has found and shrunk a witness.
quick :: Int -> Version -> IO ()
quick seed version = do
  let args = stdArgs {maxSuccess = 1000000000, chatty = False, replay = Just (mkQCGen seed, 0)}
  result <- quickCheckWithResult args (agrees version)
  case result of
    Failure {failingTestCase = witness} -> mapM_ putStrLn witness
    _ -> unless (isSuccess result) (die "QuickCheck gave up")

-- | Lazy SmallCheck prints its first witness and exits.
small :: Version -> IO ()
small version = handle found (forM_ [0 ..] (`depthCheck` agrees version))
  where
    found :: ExitCode -> IO ()
    found _ = pure ()

main :: IO ()
main = do
  args <- getArgs
  case args of
    [tool, fault, seed, limit] -> do
      let search = if tool == "quickcheck" then quick (read seed) else small
      start <- getMonotonicTime
      ended <- timeout (read limit) (search (faults !! read fault))
      end <- getMonotonicTime
      putStrLn (maybe "\nnone" (const (show (end - start))) ended)
    _ -> die "usage: Faults (quickcheck | lazysmallcheck) FAULT SEED MICROSECONDS"
