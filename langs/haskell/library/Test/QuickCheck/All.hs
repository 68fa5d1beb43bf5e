module Test.QuickCheck.All (module Test.QuickCheck) where

import Test.QuickCheck
