def quadruple(number) = double(double(nubmer))
