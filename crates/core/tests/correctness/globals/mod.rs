//! The global constraints on values: through the test kit, and then at sizes that it cannot reach.

mod counting;
mod different;
mod regular;
mod table;

use std::collections::BTreeSet;

use whittle_core::testing::Kit;
use whittle_core::{Atom, Model, Options, Propagated, Rng, Search, Var};

/// Few cases, since there are many constraints. `WHITTLE_KIT_CASES` asks for more.
fn kit() -> Kit {
    Kit::new().cases(80)
}

fn different(values: &[i64]) -> bool {
    number_of_different(values) == values.len()
}

fn number_of_different(values: &[i64]) -> usize {
    values.iter().collect::<BTreeSet<_>>().len()
}

/// The number of solutions, on which both searches must agree.
fn count(model: &Model) -> u128 {
    let [plain, learning] = [Search::Dfs, Search::Learn].map(|search| {
        let options = Options::default()
            .search(search)
            .stress(search == Search::Learn);
        model.compile_with(options).unwrap().count()
    });
    assert_eq!(plain, learning);
    match plain {
        whittle_core::Count::Exact(count) => count,
        stopped => panic!("no limit was set, but the count is {stopped:?}"),
    }
}

/// What propagation alone leaves of small domains, or nothing after a conflict.
fn left(model: &Model, givens: &[Atom], vars: &[Var]) -> Option<Vec<Vec<i64>>> {
    match model.compile().unwrap().propagate(givens).unwrap() {
        Propagated::Fixpoint(d) => Some(vars.iter().map(|&x| d.values(x).collect()).collect()),
        _ => None,
    }
}

/// The model has these solutions, and propagation leaves no value that is in none of them.
#[track_caller]
fn assert_domain_strength(model: &Model, vars: &[Var], solutions: &[Vec<i64>]) {
    assert_eq!(left(model, &[], vars), projection(solutions));
    assert_eq!(count(model), solutions.len() as u128);
}

/// The values of each column, or nothing if there is no row.
fn projection(rows: &[Vec<i64>]) -> Option<Vec<Vec<i64>>> {
    let column = |at: usize| rows.iter().map(|row| row[at]).collect::<BTreeSet<_>>();
    Some(
        (0..rows.first()?.len())
            .map(|at| column(at).into_iter().collect())
            .collect(),
    )
}

/// The combinations whose every prefix is `promising`.
fn combinations(domains: &[Vec<i64>], promising: impl Fn(&[i64]) -> bool) -> Vec<Vec<i64>> {
    domains.iter().fold(vec![Vec::new()], |rows, domain| {
        let longer = rows
            .iter()
            .flat_map(|row| domain.iter().map(|&v| [&row[..], &[v]].concat()));
        longer.filter(|row| promising(row)).collect()
    })
}

/// Domains of at most `size` of the values.
fn random_domains(rng: &mut Rng, n: usize, size: usize, values: &[i64]) -> Vec<Vec<i64>> {
    let mut pick = || values[rng.below(values.len() as u64) as usize];
    (0..n)
        .map(|_| {
            (0..size)
                .map(|_| pick())
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect()
        })
        .collect()
}

fn model_over(domains: &[Vec<i64>]) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let vars = domains
        .iter()
        .map(|domain| model.var(domain.clone()))
        .collect();
    (model, vars)
}
