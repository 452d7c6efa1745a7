predicate fzn_value_precede_int_reif(int: s, int: t, array [int] of var int: xs, var bool: b);
