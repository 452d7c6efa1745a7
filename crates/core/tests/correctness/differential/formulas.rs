//! Random arithmetic, comparisons and logic.

use whittle_core::{Cond, Expr, element, if_then_else, max, min, weighted_sum};

use super::catalogue;
use super::source::{Dice, Formula, Rule, Source, together};

type Operation = fn(i128, i128) -> Option<i128>;

pub fn linear(s: &mut Source) -> Formula {
    let terms = s.list(1..=4);
    let weights: Vec<i64> = terms
        .iter()
        .map(|_| s.pick(&[1, 1, 1, -1, -1, 2, -2, 3, 7]))
        .collect();
    Formula::new(
        format!("{weights:?} * {terms:?}"),
        weighted_sum(&weights, &terms),
        move |row| {
            Some(
                weights
                    .iter()
                    .zip(&terms)
                    .map(|(weight, x)| i128::from(weight * x.of(row)))
                    .sum(),
            )
        },
    )
}

fn binary(s: &mut Source, depth: usize) -> Formula {
    let (a, b) = (formula(s, depth), formula(s, 0));
    let (x, y) = (a.built.clone(), b.built.clone());
    let (name, built, apply): (_, Expr, Operation) = match s.index(9) {
        0 => ("+", x + y, i128::checked_add),
        1 => ("-", x - y, i128::checked_sub),
        2 | 3 => ("*", x * y, i128::checked_mul),
        4 => ("/", x / y, i128::checked_div),
        5 => ("%", x % y, i128::checked_rem),
        6 => ("distance", (x - y).abs(), |a, b| Some((a - b).abs())),
        7 => ("min", min([x, y]), |a, b| Some(a.min(b))),
        _ => ("pow rem 3", x.pow(y % 3), |a, b| {
            match a.pow((b % 3).unsigned_abs() as u32) {
                power if b % 3 < 0 => 1_i128.checked_div(power),
                power => Some(power),
            }
        }),
    };
    Formula::new(
        format!("({} {name} {})", a.text, b.text),
        built,
        move |row| apply((a.meaning)(row)?, (b.meaning)(row)?),
    )
}

fn formula(s: &mut Source, depth: usize) -> Formula {
    match if depth == 0 { 0 } else { s.index(12) } {
        0 | 1 => {
            let x = s.term();
            Formula::new(format!("{x:?}"), x.var, move |row| Some(x.of(row).into()))
        }
        2..=4 => linear(s),
        5 => {
            let xs = s.list(0..=4);
            Formula::new(format!("max{xs:?}"), max(&xs), move |row| {
                xs.iter().map(|x| x.of(row).into()).max()
            })
        }
        6 => {
            let (n, index) = (s.size(0..=5), s.term());
            let array = if s.one_in(2) {
                s.terms(n)
            } else {
                (0..n).map(|_| s.constant(-2..=4)).collect()
            };
            Formula::new(
                format!("{array:?}[{index:?}]"),
                element(&array, index.var),
                move |row| {
                    Some(
                        array
                            .get(usize::try_from(index.of(row)).ok()?)?
                            .of(row)
                            .into(),
                    )
                },
            )
        }
        7 => {
            let (test, a, b) = (s.atom(), s.term(), s.term());
            let text = format!("(if {} then {a:?} else {b:?})", test.text);
            Formula::new(
                text,
                if_then_else(test.built.clone(), a.var, b.var),
                move |row| Some(if (test.meaning)(row) { a } else { b }.of(row).into()),
            )
        }
        8 => {
            let n = s.size(0..=4);
            let parts = if s.one_in(3) {
                together((0..n).map(|_| rule(s, 0)).collect())
            } else {
                s.atoms(n)
            };
            Formula::new(
                format!("count{}", parts.text),
                Cond::count(&parts.built),
                move |row| Some((parts.meaning)(row).into_iter().map(i128::from).sum()),
            )
        }
        _ => binary(s, depth - 1),
    }
}

fn comparison(s: &mut Source, depth: usize) -> Rule {
    let (a, b) = (formula(s, depth), formula(s, 0));
    let (x, y) = (&a.built, &b.built);
    let (name, built, holds): (_, Cond, fn(&i128, &i128) -> bool) = match s.index(9) {
        0 | 1 => ("==", x.eq(y), PartialEq::eq),
        2 => ("== (domain)", x.eq_domain(y), PartialEq::eq),
        3 | 4 => ("!=", x.ne(y), PartialEq::ne),
        5 => ("<", x.lt(y), PartialOrd::lt),
        6 => ("<=", x.le(y), PartialOrd::le),
        7 => (">", x.gt(y), PartialOrd::gt),
        _ => (">=", x.ge(y), PartialOrd::ge),
    };
    Rule::new(format!("{} {name} {}", a.text, b.text), built, move |row| {
        (a.meaning)(row)
            .zip((b.meaning)(row))
            .is_some_and(|(a, b)| holds(&a, &b))
    })
}

fn membership(s: &mut Source) -> Rule {
    let (a, set) = (formula(s, 1), [s.value(), s.value(), s.value()]);
    Rule::new(
        format!("{} in {set:?}", a.text),
        a.built.is_in(set),
        move |row| (a.meaning)(row).is_some_and(|value| set.map(i128::from).contains(&value)),
    )
}

pub fn negation(rule: Rule) -> Rule {
    Rule::new(format!("not ({})", rule.text), !rule.built, move |row| {
        !(rule.meaning)(row)
    })
}

pub fn clause(s: &mut Source, n: usize) -> Rule {
    let parts: Vec<_> = (0..n).map(|_| s.atom()).collect();
    let texts: Vec<_> = parts.iter().map(|part| part.text.as_str()).collect();
    let built = Cond::any(parts.iter().map(|part| &part.built));
    Rule::new(texts.join(" or "), built, move |row| {
        parts.iter().any(|part| (part.meaning)(row))
    })
}

fn logic(s: &mut Source, depth: usize) -> Rule {
    let part = |s: &mut Source| {
        if s.one_in(2) {
            s.atom()
        } else {
            rule(s, depth)
        }
    };
    let kind = s.index(8);
    let parts = together((0..if kind < 3 { 2 } else { 3 }).map(|_| part(s)).collect());
    let c = |i: usize| parts.built[i].clone();
    let (name, built, holds): (_, Cond, fn(&[bool]) -> bool) = match kind {
        0 => ("implies", c(0).implies(c(1)), |p| !p[0] || p[1]),
        1 => ("iff", c(0).iff(c(1)), |p| p[0] == p[1]),
        2 => ("and", c(0) & c(1), |p| p[0] && p[1]),
        3 => ("odd", Cond::odd(&parts.built), |p| p[0] ^ p[1] ^ p[2]),
        4 => ("if", Cond::if_then_else(c(0), c(1), c(2)), |p| {
            if p[0] { p[1] } else { p[2] }
        }),
        5 => ("not all", !Cond::all(&parts.built), |p| p.contains(&false)),
        _ => ("any", Cond::any(&parts.built), |p| p.contains(&true)),
    };
    Rule::new(format!("{name}{}", parts.text), built, move |row| {
        holds(&(parts.meaning)(row))
    })
}

/// Any constraint, under at most `depth` levels of logic.
pub fn rule(s: &mut Source, depth: usize) -> Rule {
    match s.index(if depth == 0 { 10 } else { 14 }) {
        0..=2 => comparison(s, depth.max(1)),
        3 if s.one_in(3) => membership(s),
        3..=9 => catalogue::global(s),
        _ => logic(s, depth - 1),
    }
}
