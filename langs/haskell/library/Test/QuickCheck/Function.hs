module Test.QuickCheck.Function (module Test.QuickCheck) where

import Test.QuickCheck
