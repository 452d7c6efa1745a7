include "fzn_increasing_bool.mzn";

predicate fzn_decreasing_bool(array [int] of var bool: xs) =
  fzn_increasing_bool(reverse(xs));
