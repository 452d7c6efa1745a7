use std::collections::BTreeSet;

use whittle_core::prelude::*;
use whittle_core::{Atom, MAX_VALUE, MIN_VALUE, RegexError, Rng, Strength};

use super::{combinations, count, kit, left, model_over, projection, random_domains};

type Transitions = [(usize, i64, usize)];

fn reaches(transitions: &Transitions, state: usize, values: &[i64], accepting: &[usize]) -> bool {
    let Some((&value, rest)) = values.split_first() else {
        return accepting.contains(&state);
    };
    let mut moves = transitions.iter().filter(|t| (t.0, t.1) == (state, value));
    moves.any(|t| reaches(transitions, t.2, rest, accepting))
}

#[test]
fn any_automaton_agrees_with_brute_force() {
    for chain in [false, true] {
        kit().strength(Strength::Domain).check(|case| {
            let (n, transitions) = (case.length(0..=5), case.length(0..=16));
            let xs = if chain {
                case.vars_near(n, 0..=2)
            } else {
                case.vars(n)
            };
            let transitions: Vec<_> = (0..transitions)
                .map(|_| {
                    let (from, to) = (case.number(0..=3) as usize, case.number(0..=2) as usize);
                    if chain {
                        (from, case.number(0..=2), from + to)
                    } else {
                        (from, case.value(), to)
                    }
                })
                .collect();
            let accepting: Vec<usize> = (0..5).filter(|_| case.flag()).collect();
            let automaton = Automaton::new(0, transitions.clone(), accepting.clone());
            case.claim(regular(&xs, &automaton), move |v| {
                reaches(&transitions, 0, &v.values(&xs), &accepting)
            })
        });
    }
}

#[test]
fn classes_over_any_domain() {
    kit().check(|case| {
        let n = case.length(0..=4);
        let (xs, a, b) = (case.vars(n), case.value(), case.value());
        let pattern = format!("[^{a}]* [{a}-{}] .* | {b} .", a.max(b));
        case.claim(
            regular(&xs, &Automaton::from_regex(&pattern).unwrap()),
            move |v| {
                let values = v.values(&xs);
                values.iter().any(|x| (a..=a.max(b)).contains(x)) || n == 2 && values[0] == b
            },
        )
    });
    let mut model = Model::new();
    let xs = model.vars(3, MIN_VALUE..=MAX_VALUE);
    model.require(regular(
        &xs,
        &Automaton::from_regex("[5-6] . 9 | -4 [^0] 1000000").unwrap(),
    ));
    let found = left(&model, &[Atom::eq(xs[2], 9)], &xs[..1]);
    assert_eq!(found, Some(vec![vec![5, 6]]));
}

#[test]
fn hundreds_of_states_and_many_values() {
    let mut rng = Rng::new(6);
    for round in 0..40 {
        let values: Vec<i64> = (0..5).map(|v| v * [1, 40][round % 2]).collect();
        let states = 150;
        let pairs = (0..states).flat_map(|from| values.iter().map(move |&value| (from, value)));
        let mut transitions: Vec<_> = pairs
            .map(|(from, value)| (from, value, rng.below(250) as usize))
            .collect();
        transitions.retain(|t| t.2 < states);
        let accepting: Vec<usize> = (0..states).step_by(9).collect();
        let domains = random_domains(&mut rng, 7, 5, &values);
        let (mut model, xs) = model_over(&domains);
        let automaton = Automaton::new(0, transitions.clone(), accepting.clone());
        let mut rows = combinations(&domains, |_| true);
        rows.retain(|row| reaches(&transitions, 0, row, &accepting));
        model.require(regular(&xs, &automaton));
        assert_eq!(left(&model, &[], &xs), projection(&rows));
        model.require(regular(xs.iter().rev().skip(1), &automaton));
        rows.retain(|row| {
            automaton.accepts(&row.iter().rev().skip(1).copied().collect::<Vec<_>>())
        });
        assert_eq!(count(&model), rows.len() as u128);
    }
}

#[test]
fn runs_in_lines_of_every_word_size() {
    // Three runs with four cells to spare lie in C(4 + 3, 3) ways.
    for long in [3, 55, 56, 57, 119, 120, 121, 200] {
        let mut model = Model::new();
        let line = model.vars(long + 9, 0..=1);
        let pattern = format!("0* 1{{2}} 0+ 1{{{long}}} 0+ 1 0*");
        model.require(regular(&line, &Automaton::from_regex(&pattern).unwrap()));
        let filled = left(&model, &[], &line)
            .unwrap()
            .iter()
            .filter(|cell| **cell == [1])
            .count();
        assert_eq!((count(&model), filled), (35, long.saturating_sub(4)));
    }
}

/// The words of up to four values from `0..3` that a pattern matches.
type Language = BTreeSet<Vec<i64>>;

fn product(a: &Language, b: &Language) -> Language {
    let words = a
        .iter()
        .flat_map(|a| b.iter().map(move |b| [&a[..], b].concat()));
    words.filter(|word| word.len() <= 4).collect()
}

fn random_pattern(rng: &mut Rng, depth: u32) -> (String, Language) {
    let empty = Language::from([Vec::new()]);
    if depth == 0 {
        let singles: [(&str, &[i64]); 7] = [
            ("0", &[0]),
            ("1", &[1]),
            (".", &[0, 1, 2]),
            ("[-5-1]", &[0, 1]),
            ("[2 -1]", &[2]),
            ("[^1 - 7]", &[0]),
            ("[^0 2]", &[1]),
        ];
        return match singles.get(rng.below(8) as usize) {
            Some((text, values)) => (text.to_string(), values.iter().map(|&v| vec![v]).collect()),
            None => ("()".into(), empty),
        };
    }
    let ((a, of_a), (b, of_b)) = (
        random_pattern(rng, depth - 1),
        random_pattern(rng, depth - 1),
    );
    let repeats = [
        ("*", 0, 6),
        ("+", 1, 6),
        ("?", 0, 1),
        ("{2}", 2, 2),
        ("{2,}", 2, 6),
        ("{1,3}", 1, 3),
        ("{0}", 0, 0),
    ];
    match rng.below(3) {
        0 => (format!("{a} {b}"), product(&of_a, &of_b)),
        1 => (format!("({a}|{b})"), &of_a | &of_b),
        _ => {
            let (suffix, least, most) = repeats[rng.below(7) as usize];
            let powers = std::iter::successors(Some(empty), |power| Some(product(power, &of_a)));
            (
                format!("({a}){suffix}"),
                powers.take(most + 1).skip(least).flatten().collect(),
            )
        }
    }
}

#[test]
fn patterns_match_their_languages() {
    let mut rng = Rng::new(7);
    let words: Vec<_> = (0..=4)
        .flat_map(|n| combinations(&vec![vec![0, 1, 2]; n], |_| true))
        .collect();
    for _ in 0..300 {
        let (pattern, language) = random_pattern(&mut rng, 3);
        let automaton = Automaton::from_regex(&pattern).unwrap();
        for word in &words {
            assert_eq!(
                automaton.accepts(word),
                language.contains(word),
                "{pattern} on {word:?}"
            );
        }
    }
}

#[test]
fn bad_patterns_name_the_column() {
    let faults = [
        ("(1 2", 5, "`)`"),
        ("1 )", 3, "a value, `.`, `[` or `(`"),
        ("*", 1, "a value, `.`, `[` or `(`"),
        ("1 é", 3, "a value, `.`, `[` or `(`"),
        ("[1", 3, "a value or `]`"),
        ("[3-1]", 4, "the end of the range"),
        ("1{-1}", 3, "a count"),
        ("1{3,2}", 5, "a count no less than the first"),
        ("1{3", 4, "`}`"),
        ("99999999999999999999", 1, "a number that fits in 64 bits"),
    ];
    for (pattern, column, expected) in faults {
        let error = Automaton::from_regex(pattern).unwrap_err();
        assert_eq!(error, RegexError::Syntax { column, expected }, "{pattern}");
    }
}

#[test]
fn patterns_do_not_blow_up() {
    let deep = format!("{}1{}", "(".repeat(200_000), ")".repeat(200_000));
    assert!(Automaton::from_regex(&deep).unwrap().accepts(&[1]));
    assert!(
        Automaton::from_regex("(){999999999999} 1{0,20000}")
            .unwrap()
            .accepts(&[1, 1])
    );
    for pattern in [
        "1{9000000000000000000}",
        "((1{1000}){1000}){1000}",
        "(1?){5000}",
    ] {
        assert!(matches!(
            Automaton::from_regex(pattern),
            Err(RegexError::TooLarge { .. })
        ));
    }
    // Its deterministic automaton has 2^60 states.
    let mut model = Model::new();
    let bits = model.vars(70, 0..=1);
    model.require(regular(
        &bits,
        &Automaton::from_regex(".* 1 .{59}").unwrap(),
    ));
    assert_eq!(
        left(&model, &[], &bits[9..12]),
        Some(vec![vec![0, 1], vec![1], vec![0, 1]])
    );
}
