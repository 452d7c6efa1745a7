//! Small random models, which can be written in either form and solved by brute force.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use whittle_core::Rng;

use crate::definitions::{CONNECTIVES, Definition};

/// The first variables are integers, and the rest Booleans.
const INTEGERS: usize = 4;
const VARIABLES: usize = 7;

#[derive(Clone, Copy)]
enum Scalar {
    Var(usize),
    Int(i64),
    Bool(bool),
}

enum Argument {
    One(Scalar),
    Array(Vec<Scalar>),
    Set(Vec<i64>),
}

struct Constraint {
    definition: &'static Definition,
    suffix: &'static str,
    arguments: Vec<Argument>,
    annotation: &'static str,
}

pub struct RandomModel {
    rng: Rng,
    domains: Vec<Vec<i64>>,
    constraints: Vec<Constraint>,
    pub outputs: Vec<usize>,
    /// Empty, or `minimize` or `maximize`, of the first output.
    pub goal: &'static str,
}

impl RandomModel {
    pub fn new(seed: u64) -> Self {
        let mut model = RandomModel {
            rng: Rng::new(seed),
            domains: Vec::new(),
            constraints: Vec::new(),
            outputs: (0..VARIABLES).collect(),
            goal: "",
        };
        for _ in 0..INTEGERS {
            let low = model.number(-2, 2);
            let domain = match model.rng.below(4) {
                0 => vec![0, 1],
                1 => (low..=low + model.number(0, 3)).collect(),
                2 => vec![1, 2, 3],
                _ => (low - 1..low + 4)
                    .filter(|&v| v == low || model.chance(2))
                    .collect(),
            };
            model.domains.push(domain);
        }
        model.domains.resize(VARIABLES, vec![0, 1]);
        model
    }

    fn number(&mut self, low: i64, high: i64) -> i64 {
        low + self.rng.below((high - low + 1) as u64) as i64
    }

    pub fn chance(&mut self, one_in: u64) -> bool {
        self.rng.below(one_in) == 0
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.rng.below(choices.len() as u64) as usize]
    }

    fn scalar(&mut self, letter: char) -> Scalar {
        match letter.to_ascii_lowercase() {
            'v' | 'w' if !self.chance(4) => {
                Scalar::Var(self.number(0, INTEGERS as i64 - 1) as usize)
            }
            'b' | 'c' if !self.chance(6) => {
                Scalar::Var(self.number(INTEGERS as i64, VARIABLES as i64 - 1) as usize)
            }
            'b' | 'c' | 't' | 'q' => Scalar::Bool(self.chance(2)),
            _ => Scalar::Int(*self.pick(&[-3, -2, -1, -1, 0, 0, 1, 1, 1, 2, 2, 3])),
        }
    }

    /// Adds a constraint with random arguments, in the plain, `_reif` or `_imp` form.
    pub fn add(&mut self, definition: &'static Definition, mut suffix: &'static str) {
        let length = self.number(definition.name.contains("table").into(), 4);
        let mut arguments = Vec::new();
        for letter in definition.parameters.chars() {
            let length = match letter {
                'W' | 'C' => self.number(0, 3),
                'R' | 'Q' => length * self.number(0, 6),
                _ => length,
            };
            arguments.push(match letter {
                's' => Argument::Set((-2..4).filter(|_| self.chance(2)).collect()),
                'a'..='z' => Argument::One(self.scalar(letter)),
                _ => Argument::Array((0..length).map(|_| self.scalar(letter)).collect()),
            });
        }
        if definition.parameters == "bbb" {
            suffix = "";
        } else if !suffix.is_empty() || CONNECTIVES.contains(&definition.name) {
            arguments.push(Argument::One(self.scalar('b')));
        }
        let annotation = *self.pick(&["ctx_pos", "ctx_pos", "domain", "bounds"]);
        self.constraints.push(Constraint {
            definition,
            suffix,
            arguments,
            annotation,
        });
    }

    /// The values of the outputs in every solution.
    pub fn solutions(&self) -> BTreeSet<Vec<i64>> {
        let mut assignments = vec![Vec::new()];
        for domain in &self.domains {
            let extended = |start: &Vec<i64>| -> Vec<_> {
                domain
                    .iter()
                    .map(|&value| [&start[..], &[value]].concat())
                    .collect()
            };
            assignments = assignments.iter().flat_map(extended).collect();
        }
        assignments.retain(|values| self.constraints.iter().all(|c| c.holds(values)));
        let shown = |values: &Vec<i64>| self.outputs.iter().map(|&x| values[x]).collect();
        assignments.iter().map(shown).collect()
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (x, domain) in self.domains.iter().enumerate() {
            let kind = if x < INTEGERS {
                Argument::Set(domain.clone()).text()
            } else {
                "bool".into()
            };
            let output = if self.outputs.contains(&x) {
                " :: output_var"
            } else {
                ""
            };
            text += &format!("var {kind}: x{x}{output};\n");
        }
        for c in &self.constraints {
            let arguments: Vec<_> = c.arguments.iter().map(Argument::text).collect();
            text += &format!(
                "constraint {}({}) :: {};\n",
                c.name(),
                arguments.join(", "),
                c.annotation
            );
        }
        match self.goal {
            "" => text + "solve satisfy;\n",
            goal => text + &format!("solve {goal} x{};\n", self.outputs[0]),
        }
    }

    pub fn json(&self) -> String {
        let variable = |(x, domain): (usize, &Vec<i64>)| {
            let integer =
                json!({"type": "int", "domain": Argument::Set(domain.clone()).json()["set"]});
            (
                format!("x{x}"),
                if x < INTEGERS {
                    integer
                } else {
                    json!({"type": "bool"})
                },
            )
        };
        let constraint = |c: &Constraint| {
            let arguments: Json = c.arguments.iter().map(Argument::json).collect();
            json!({"id": c.name(), "args": arguments, "ann": [c.annotation]})
        };
        let outputs: Json = self
            .outputs
            .iter()
            .map(|&x| Scalar::Var(x).json())
            .collect();
        let method = if self.goal.is_empty() {
            "satisfy"
        } else {
            self.goal
        };
        let document = json!({
            "variables": self.domains.iter().enumerate().map(variable).collect::<Json>(),
            "arrays": {},
            "constraints": self.constraints.iter().map(constraint).collect::<Json>(),
            "solve": {"method": method, "objective": outputs.get(0)},
            "output": outputs,
            "version": "1.0",
        });
        document.to_string()
    }
}

impl Constraint {
    fn name(&self) -> String {
        format!("{}{}", self.definition.name, self.suffix)
    }

    fn holds(&self, values: &[i64]) -> bool {
        let arguments: Vec<_> = self.arguments.iter().map(|a| a.values(values)).collect();
        let holds = (self.definition.holds)(&arguments);
        match arguments.get(self.definition.parameters.len()) {
            None => holds,
            Some(control) if self.suffix == "_imp" => holds || control[0] == 0,
            Some(control) => holds == (control[0] == 1),
        }
    }
}

impl Argument {
    fn values(&self, values: &[i64]) -> Vec<i64> {
        let value = |scalar: &Scalar| match *scalar {
            Scalar::Var(x) => values[x],
            Scalar::Int(number) => number,
            Scalar::Bool(truth) => truth.into(),
        };
        match self {
            Argument::One(scalar) => vec![value(scalar)],
            Argument::Array(scalars) => scalars.iter().map(value).collect(),
            Argument::Set(members) => members.clone(),
        }
    }

    fn text(&self) -> String {
        match self {
            Argument::Set(members) => format!("{:?}", BTreeSet::from_iter(members)),
            _ => self.json().to_string().replace('"', ""),
        }
    }

    fn json(&self) -> Json {
        match self {
            Argument::One(scalar) => scalar.json(),
            Argument::Array(scalars) => scalars.iter().map(|scalar| scalar.json()).collect(),
            Argument::Set(members) => {
                json!({"set": members.iter().map(|m| json!([m, m])).collect::<Json>()})
            }
        }
    }
}

impl Scalar {
    fn json(self) -> Json {
        match self {
            Scalar::Var(x) => json!(format!("x{x}")),
            Scalar::Int(number) => json!(number),
            Scalar::Bool(truth) => json!(truth),
        }
    }
}
