include "whittle.mzn";

predicate whittle_circuit(array [int] of var int: xs, int: first);

predicate fzn_circuit(array [int] of var int: xs) =
  whittle_circuit(xs, whittle_first_index(xs));
