import Text.Printf

-- Only its name says that this is an action.
main = printf "%d\n" (length "four")
