predicate fzn_increasing_bool(array [int] of var bool: xs);
