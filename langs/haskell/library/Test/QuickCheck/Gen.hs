module Test.QuickCheck.Gen (module Test.QuickCheck) where

import Test.QuickCheck
