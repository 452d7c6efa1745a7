//! SEND + MORE = MONEY, where each letter stands for a different digit.

use whittle_core::prelude::*;

/// The number that these digits spell.
fn number(digits: &[Var]) -> Expr {
    digits
        .iter()
        .fold(Expr::from(0), |number, digit| 10 * number + digit)
}

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let letters @ [s, e, n, d, m, o, r, y] = [(); 8].map(|()| model.var(0..=9));
    let (send, more, money) = ([s, e, n, d], [m, o, r, e], [m, o, n, e, y]);

    model.require(all_different(letters));
    model.require(cond!(s != 0 && m != 0));
    model.require(cond!(number(&send) + number(&more) == number(&money)));

    for solution in model.solutions()? {
        let spell =
            |word: &[Var]| -> String { solution.values(word).iter().map(i64::to_string).collect() };
        println!("{} + {} = {}", spell(&send), spell(&more), spell(&money));
    }
    Ok(())
}
