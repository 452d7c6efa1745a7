include "fzn_regular.mzn";

predicate fzn_regular_set(
  array [int] of var int: xs,
  int: Q,
  set of int: S,
  array [int, int] of int: d,
  int: q0,
  set of int: F
) =
  whittle_regular(xs, S, array1d(d), q0, F);

% The old name, which the standard library still declares.
predicate fzn_regular(
  array [int] of var int: xs,
  int: Q,
  set of int: S,
  array [int, int] of int: d,
  int: q0,
  set of int: F
) =
  fzn_regular_set(xs, Q, S, d, q0, F);
