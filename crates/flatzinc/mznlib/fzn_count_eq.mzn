predicate fzn_count_eq(array [int] of var int: xs, var int: y, var int: c);
