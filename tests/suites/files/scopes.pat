def lookup name env = case env of
  | [] -> throw Unbound
  | (bound, value) :: rest -> if bound == name then value else lookup name rest
  end

def clamp n = if n < 0 then 0 else if n > 9 then 9 else n

def coin x = x ? 0
