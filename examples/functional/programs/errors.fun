// $ fun run errors.fun 'double(1'
// $ fun run errors.fun 'double(1 + )'
// $ fun run errors.fun 'double(number)'
// $ fun solve errors.fun 'duoble(n) == 4'
// $ fun run errors.fun 'double(1, 2)'
// $ fun run errors.fun '1 + double(1 / double(0))'
// $ fun check errors.fun quadruple --with broken/misspelt.fun
// $ fun check errors.fun --with broken/twice.fun

def double(n) = n + n
