predicate fzn_strictly_increasing_int(array [int] of var int: xs);
