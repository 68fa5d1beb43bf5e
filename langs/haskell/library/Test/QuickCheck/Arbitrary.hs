module Test.QuickCheck.Arbitrary (module Test.QuickCheck) where

import Test.QuickCheck
