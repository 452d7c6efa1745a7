predicate fzn_seq_precede_chain_int_reif(array [int] of var int: xs, var bool: b);
