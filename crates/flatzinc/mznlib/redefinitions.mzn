% Set variables become arrays of Booleans.
include "nosets.mzn";

% Half-reified forms: b implies the constraint. Comparisons of a variable with a constant
% have none, because the solver keeps their full reification as a literal, at no cost.
predicate int_lin_eq_imp(
  array [int] of int: cs,
  array [int] of var int: xs,
  int: c,
  var bool: b
);
predicate int_lin_ne_imp(
  array [int] of int: cs,
  array [int] of var int: xs,
  int: c,
  var bool: b
);
predicate int_lin_le_imp(
  array [int] of int: cs,
  array [int] of var int: xs,
  int: c,
  var bool: b
);
