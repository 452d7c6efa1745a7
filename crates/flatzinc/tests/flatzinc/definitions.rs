//! Every predicate's meaning, written plainly from the specification.

use std::collections::BTreeSet;

/// The values of the arguments. A scalar is a list of one, and a set lists its members.
type Args<'a> = &'a [Vec<i64>];

pub struct Definition {
    pub name: &'static str,
    /// A letter for each parameter: `v` integer and `b` Boolean variable, `i` fixed integer, `t`
    /// fixed Boolean, `s` set. Capitals are arrays of one length, but `W` and `C` are integer and
    /// Boolean variables of any. `R` holds rows of integers, and `Q` of Booleans.
    pub parameters: &'static str,
    pub holds: fn(Args) -> bool,
}

const fn def(name: &'static str, parameters: &'static str, holds: fn(Args) -> bool) -> Definition {
    Definition {
        name,
        parameters,
        holds,
    }
}

/// These name their result as a last argument, without `_reif`.
pub const CONNECTIVES: [&str; 4] = ["bool_and", "bool_or", "array_bool_and", "array_bool_or"];

#[rustfmt::skip]
pub const BUILTINS: &[Definition] = &[
    def("int_eq", "vv", |a| a[0] == a[1]),
    def("int_ne", "vv", |a| a[0] != a[1]),
    def("int_le", "vv", |a| a[0] <= a[1]),
    def("int_lt", "vv", |a| a[0] < a[1]),
    def("int_ge", "vv", |a| a[0] >= a[1]),
    def("int_gt", "vv", |a| a[0] > a[1]),
    def("bool2int", "bv", |a| a[0] == a[1]),
    def("bool_eq", "bb", |a| a[0] == a[1]),
    def("bool_not", "bb", |a| a[0] != a[1]),
    def("bool_xor", "bb", |a| a[0] != a[1]),
    def("int_lin_eq", "IVi", |a| dot(a) == a[2][0]),
    def("int_lin_ne", "IVi", |a| dot(a) != a[2][0]),
    def("int_lin_le", "IVi", |a| dot(a) <= a[2][0]),
    def("int_plus", "vvv", |a| a[0][0] + a[1][0] == a[2][0]),
    def("set_in", "vs", |a| a[1].contains(&a[0][0])),
    def("bool_le", "bb", |a| a[0] <= a[1]),
    def("bool_lt", "bb", |a| a[0] < a[1]),
    def("bool_ge", "bb", |a| a[0] >= a[1]),
    def("bool_gt", "bb", |a| a[0] > a[1]),
    def("bool_xor", "bbb", |a| a[0][0] ^ a[1][0] == a[2][0]),
    def("bool_and", "bb", |a| a[0][0] & a[1][0] == 1),
    def("bool_or", "bb", |a| a[0][0] | a[1][0] == 1),
    def("array_bool_and", "B", |a| !a[0].contains(&0)),
    def("array_bool_or", "B", |a| a[0].contains(&1)),
    def("array_bool_xor", "B", |a| count(&a[0], 1) % 2 == 1),
    def("bool_clause", "BC", |a| a[0].contains(&1) || a[1].contains(&0)),
    def("bool_lin_eq", "IBv", |a| dot(a) == a[2][0]),
    def("bool_lin_le", "IBi", |a| dot(a) <= a[2][0]),
    def("int_times", "vvv", |a| a[0][0] * a[1][0] == a[2][0]),
    def("int_div", "vvv", |a| a[0][0].checked_div(a[1][0]) == Some(a[2][0])),
    def("int_mod", "vvv", |a| a[0][0].checked_rem(a[1][0]) == Some(a[2][0])),
    def("int_pow", "vvv", power),
    def("int_pow_fixed", "viv", power),
    def("int_abs", "vv", |a| a[0][0].abs() == a[1][0]),
    def("int_min", "vvv", |a| a[0][0].min(a[1][0]) == a[2][0]),
    def("int_max", "vvv", |a| a[0][0].max(a[1][0]) == a[2][0]),
    def("array_int_minimum", "vV", |a| a[1].iter().min() == a[0].first()),
    def("array_int_maximum", "vV", |a| a[1].iter().max() == a[0].first()),
    def("array_int_element", "vIv", element),
    def("array_bool_element", "vTb", element),
    def("array_var_int_element", "vVv", element),
    def("array_var_bool_element", "vBb", element),
];

#[rustfmt::skip]
pub const GLOBALS: &[Definition] = &[
    def("fzn_all_different_int", "V", |a| a[0].iter().all(|&x| count(&a[0], x) == 1)),
    def("fzn_alldifferent_except", "Vs", |a| a[0].iter().all(|x| a[1].contains(x) || count(&a[0], *x) == 1)),
    def("whittle_table_int", "VR", table),
    def("whittle_table_bool", "BQ", table),
    def("fzn_count_eq", "Vvv", |a| count(&a[0], a[1][0]) == a[2][0]),
    def("fzn_global_cardinality", "WIV", |a| counts_within(a, 2)),
    def("fzn_global_cardinality_closed", "WIV", |a| counts_within(a, 2) && covered(a)),
    def("fzn_global_cardinality_low_up", "WIII", |a| counts_within(a, 3)),
    def("fzn_global_cardinality_low_up_closed", "WIII", |a| counts_within(a, 3) && covered(a)),
    def("fzn_nvalue", "vV", |a| BTreeSet::from_iter(&a[1]).len() as i64 == a[0][0]),
    def("whittle_inverse", "ViVi", inverse),
    def("fzn_lex_less_int", "VW", |a| a[0] < a[1]),
    def("fzn_lex_less_bool", "BC", |a| a[0] < a[1]),
    def("fzn_lex_lesseq_int", "VW", |a| a[0] <= a[1]),
    def("fzn_lex_lesseq_bool", "BC", |a| a[0] <= a[1]),
    def("fzn_increasing_int", "V", |a| a[0].is_sorted()),
    def("fzn_increasing_bool", "B", |a| a[0].is_sorted()),
    def("fzn_strictly_increasing_int", "V", |a| a[0].is_sorted_by(|x, y| x < y)),
    def("fzn_value_precede_int", "iiV", |a| precedes(a[0][0], a[1][0], &a[2])),
    def("fzn_seq_precede_chain_int", "V", |a| (1..20).all(|v| precedes(v, v + 1, &a[0]))),
    def("whittle_circuit", "Vi", |a| tour(a) == Some(a[0].len())),
    def("whittle_subcircuit", "Vi", |a| tour(a).is_some()),
    def("fzn_disjunctive", "VV", |a| natural(&a[1]) && pairs(a, |i, j| a[1][i] == 0 || a[1][j] == 0 || apart(a, 0, 1, i, j))),
    def("fzn_disjunctive_strict", "VV", |a| natural(&a[1]) && pairs(a, |i, j| apart(a, 0, 1, i, j))),
    def("fzn_cumulative", "VVVv", cumulative),
    def("fzn_diffn", "VVVV", |a| pairs(a, |i, j| apart(a, 0, 2, i, j) || apart(a, 1, 3, i, j))),
    def("fzn_diffn_nonstrict", "VVVV", |a| pairs(a, |i, j| a[2][i] * a[2][j] * a[3][i] * a[3][j] == 0 || apart(a, 0, 2, i, j) || apart(a, 1, 3, i, j))),
];

fn dot(a: Args) -> i64 {
    a[0].iter().zip(&a[1]).map(|(c, x)| c * x).sum()
}

pub fn count(values: &[i64], wanted: i64) -> i64 {
    values.iter().filter(|&&value| value == wanted).count() as i64
}

fn at(values: &[i64], index: i64) -> Option<i64> {
    values.get(usize::try_from(index).ok()?).copied()
}

fn power(a: Args) -> bool {
    let size = a[0][0].pow(a[1][0].unsigned_abs() as u32);
    let result = if a[1][0] < 0 {
        1i64.checked_div(size)
    } else {
        Some(size)
    };
    result == Some(a[2][0])
}

fn element(a: Args) -> bool {
    at(&a[1], a[0][0] - 1) == Some(a[2][0])
}

fn table(a: Args) -> bool {
    a[1].chunks(a[0].len()).any(|row| row == a[0])
}

fn counts_within(a: Args, upper: usize) -> bool {
    (0..a[1].len()).all(|i| (a[2][i]..=a[upper][i]).contains(&count(&a[0], a[1][i])))
}

fn covered(a: Args) -> bool {
    a[0].iter().all(|value| a[1].contains(value))
}

fn inverse(a: Args) -> bool {
    (a[1][0]..)
        .zip(&a[0])
        .all(|(i, j)| at(&a[2], j - a[3][0]) == Some(i))
}

fn precedes(first: i64, second: i64, values: &[i64]) -> bool {
    let place = values.iter().position(|&value| value == second);
    place.is_none_or(|place| values[..place].contains(&first))
}

/// The length of the one cycle, if all other nodes are their own successors.
fn tour(a: Args) -> Option<usize> {
    let next: Vec<_> = a[0].iter().map(|node| node - a[1][0]).collect();
    let moved: Vec<_> = (0..next.len() as i64)
        .filter(|&i| at(&next, i) != Some(i))
        .collect();
    let Some(&start) = moved.first() else {
        return Some(0);
    };
    let mut node = start;
    for steps in 1..=moved.len() {
        node = at(&next, node)?;
        if node == start {
            return (steps == moved.len()).then_some(steps);
        }
    }
    None
}

fn natural(values: &[i64]) -> bool {
    values.iter().all(|&value| value >= 0)
}

fn pairs(a: Args, fine: impl Fn(usize, usize) -> bool) -> bool {
    (0..a[0].len()).all(|i| (0..i).all(|j| fine(i, j)))
}

fn apart(a: Args, start: usize, size: usize, i: usize, j: usize) -> bool {
    a[start][i] + a[size][i] <= a[start][j] || a[start][j] + a[size][j] <= a[start][i]
}

fn cumulative(a: Args) -> bool {
    let load = |time: i64| -> i64 {
        let running = (0..a[0].len()).filter(|&i| (a[0][i]..a[0][i] + a[1][i]).contains(&time));
        running.map(|i| a[2][i]).sum()
    };
    a[0].is_empty() || natural(&a[1]) && natural(&a[2]) && (-9..20).all(|t| load(t) <= a[3][0])
}
