module Test.QuickCheck.Modifiers (module Test.QuickCheck) where

import Test.QuickCheck
