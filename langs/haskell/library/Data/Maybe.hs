module Data.Maybe (module Data.Maybe, Maybe (..), maybe) where

isJust, isNothing :: Maybe a -> Bool
isJust m = case m of { Nothing -> False; Just _ -> True }
isNothing m = case m of { Nothing -> True; Just _ -> False }

fromJust :: Maybe a -> a
fromJust Nothing = error "Maybe.fromJust: Nothing"
fromJust (Just x) = x

fromMaybe :: a -> Maybe a -> a
fromMaybe none Nothing = none
fromMaybe _ (Just x) = x

listToMaybe :: [a] -> Maybe a
listToMaybe [] = Nothing
listToMaybe (x : _) = Just x

maybeToList :: Maybe a -> [a]
maybeToList Nothing = []
maybeToList (Just x) = [x]

catMaybes :: [Maybe a] -> [a]
catMaybes ms = [x | Just x <- ms]

mapMaybe :: (a -> Maybe b) -> [a] -> [b]
mapMaybe _ [] = []
mapMaybe f (x : xs) = case f x of { Nothing -> mapMaybe f xs; Just y -> y : mapMaybe f xs }
