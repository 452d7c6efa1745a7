include "fzn_increasing_int.mzn";

predicate fzn_decreasing_int(array [int] of var int: xs) =
  fzn_increasing_int(reverse(xs));
