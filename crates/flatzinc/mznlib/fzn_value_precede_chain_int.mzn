predicate fzn_value_precede_chain_int(array [int] of int: cs, array [int] of var int: xs);
