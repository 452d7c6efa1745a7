include "whittle.mzn";

predicate whittle_inverse(
  array [int] of var int: f,
  int: f_first,
  array [int] of var int: g,
  int: g_first
);

predicate fzn_inverse(array [int] of var int: f, array [int] of var int: invf) =
  whittle_inverse(f, whittle_first_index(f), invf, whittle_first_index(invf));
