//! Clauses and counts of comparisons, on variables that fill a word, against brute force.

use whittle_core::prelude::*;

#[test]
fn comparisons_at_the_ends_of_a_word_and_beside_holes_are_never_missed() {
    for seed in 0..300 {
        let (mut model, mut rng) = (Model::new(), Rng::new(seed));
        let mut values = vec![0, 1, 62, 63];
        values.extend((0..3).map(|_| rng.below(64) as i64));
        values.sort_unstable();
        values.dedup();
        let xs = model.vars(4, &values[..]);
        let value_at =
            |code: usize, at: usize| values[code / values.len().pow(at as u32) % values.len()];
        let mut rows = Vec::from_iter(0..values.len().pow(4));
        for _ in 0..6 {
            let (mut conditions, mut holding) = (Vec::new(), vec![0; rows.len()]);
            for _ in 0..2 + rng.below(4) {
                let (at, relation) = (rng.below(4) as usize, rng.below(4) as usize);
                let near =
                    values[rng.below(values.len() as u64) as usize] + rng.below(4) as i64 / 3;
                let (x, sign) = if rng.below(2) == 0 {
                    (xs[at], 1)
                } else {
                    (-xs[at], -1)
                };
                let limit = sign * near;
                conditions
                    .push([x.eq(limit), x.ne(limit), x.le(limit), x.ge(limit)][relation].clone());
                for (count, &row) in holding.iter_mut().zip(&rows) {
                    let x = sign * value_at(row, at);
                    *count += i64::from([x == limit, x != limit, x <= limit, x >= limit][relation]);
                }
            }
            let allowed = match rng.below(2) {
                0 => {
                    model.require(Cond::any(conditions));
                    1..=i64::MAX
                }
                _ => {
                    let most = conditions.len() as i64 / 2;
                    model.require(sum(conditions).le(most));
                    0..=most
                }
            };
            let mut holding = holding.iter();
            rows.retain(|_| allowed.contains(holding.next().unwrap()));
        }
        for search in [Search::Dfs, Search::Learn] {
            let mut solver = model
                .compile_with(Options::default().search(search))
                .unwrap();
            assert_eq!(
                solver.count(),
                Count::Exact(rows.len() as u128),
                "seed {seed}, {search:?}"
            );
        }
    }
}
