predicate fzn_increasing_int(array [int] of var int: xs);
