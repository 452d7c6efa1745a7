include "whittle.mzn";

predicate whittle_circuit_reif(array [int] of var int: xs, int: first, var bool: b);

predicate fzn_circuit_reif(array [int] of var int: xs, var bool: b) =
  whittle_circuit_reif(xs, whittle_first_index(xs), b);
