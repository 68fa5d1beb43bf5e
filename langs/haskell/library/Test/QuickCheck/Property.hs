module Test.QuickCheck.Property (module Test.QuickCheck) where

import Test.QuickCheck
