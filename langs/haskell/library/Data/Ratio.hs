module Data.Ratio (Ratio, Rational, (%), numerator, denominator) where

import Forkwise.Number (Ratio, denominator, numerator, (%))
