//! The annotations of the solve item, as branchers and options.

use whittle_core::{Atom, Brancher, Branching, Node, Pick, Restarts, Select, Var};

use super::Translator;
use crate::error::quoted;
use crate::syntax::{Annotation, Value};

/// What the annotations ask for, besides their branchers.
#[derive(Default)]
pub(crate) struct Strategy {
    pub has_branchers: bool,
    pub restarts: Option<Restarts>,
    pub warm_start: Vec<(Var, i64)>,
    pub warnings: Vec<String>,
}

impl Translator<'_> {
    /// Adds the model's branchers, in order.
    pub fn strategy(&mut self) -> Strategy {
        let mut strategy = Strategy::default();
        self.follow_all(&self.source.annotations, &mut strategy);
        strategy
    }

    fn follow_all(&mut self, annotations: &[Annotation], strategy: &mut Strategy) {
        for annotation in annotations {
            if let Annotation::Call(name, args) = annotation
                && self.follow(name, args, strategy).is_none()
            {
                let warning = format!("the annotation {} is ignored", quoted(name));
                strategy.warnings.push(warning);
            }
        }
    }

    /// `None` if the annotation is unknown, or its arguments are.
    fn follow(&mut self, name: &str, args: &[Annotation], strategy: &mut Strategy) -> Option<()> {
        match (name, args) {
            ("seq_search" | "warm_start_array", [Annotation::List(parts)]) => {
                self.follow_all(parts, strategy);
            }
            ("int_search" | "bool_search", [array, select, pick, ..]) => {
                let vars: Vec<_> = self.listed(array)?.iter().map(|&x| self.var(x)).collect();
                let select = choice(select, selection, strategy).unwrap_or(Select::InputOrder);
                let (pick, twist) =
                    choice(pick, picking, strategy).unwrap_or((Pick::Smallest, None));
                let branching = Branching::new(vars).select(select).pick(pick);
                match twist {
                    Some(twist) => self.model.branch(Twisted { branching, twist }),
                    None => self.model.branch(branching),
                };
                strategy.has_branchers = true;
            }
            ("warm_start", [array, values]) => {
                for (x, value) in self.listed(array)?.into_iter().zip(self.listed(values)?) {
                    if !matches!(value, Value::Var(_)) {
                        strategy.warm_start.push((self.var(x), value.constant()));
                    }
                }
            }
            _ => strategy.restarts = Some(restarts(name, args)?),
        }
        Some(())
    }

    /// The integers or Booleans in an array, whether it is named or written out.
    fn listed(&self, array: &Annotation) -> Option<Vec<Value>> {
        let values = match array {
            Annotation::Value(array) => self.source.elements(array).to_vec(),
            Annotation::List(parts) => parts.iter().map(value).collect::<Option<_>>()?,
            Annotation::Call(..) => return None,
        };
        values
            .iter()
            .all(|value| value.is_discrete())
            .then_some(values)
    }
}

fn value(annotation: &Annotation) -> Option<Value> {
    match annotation {
        Annotation::Value(value) => Some(*value),
        _ => None,
    }
}

fn choice<T>(
    given: &Annotation,
    known: fn(&str) -> Option<T>,
    strategy: &mut Strategy,
) -> Option<T> {
    let name = match given {
        Annotation::Call(name, _) => name,
        _ => "?",
    };
    let found = known(name);
    if found.is_none() {
        let warning = format!("the search choice {} is ignored", quoted(name));
        strategy.warnings.push(warning);
    }
    found
}

fn selection(name: &str) -> Option<Select> {
    Some(match name {
        "input_order" => Select::InputOrder,
        "first_fail" => Select::SmallestDomain,
        "anti_first_fail" => Select::LargestDomain,
        "smallest" => Select::SmallestMin,
        "largest" => Select::LargestMax,
        "occurrence" => Select::Degree,
        "most_constrained" => Select::MostConstrained,
        "max_regret" => Select::MaxRegret,
        "dom_w_deg" => Select::DomOverWeightedDegree,
        "random" | "random_order" => Select::Random,
        _ => return None,
    })
}

fn picking(name: &str) -> Option<(Pick, Option<Twist>)> {
    Some(match name {
        "indomain" | "indomain_min" => (Pick::Smallest, None),
        "indomain_max" => (Pick::Largest, None),
        "indomain_middle" => (Pick::Middle, None),
        "indomain_median" => (Pick::Median, None),
        "indomain_random" => (Pick::Random, None),
        "indomain_split" => (Pick::LowerHalf, None),
        "indomain_reverse_split" => (Pick::UpperHalf, None),
        "indomain_split_random" => (Pick::LowerHalf, Some(Twist::NegateAtRandom)),
        "indomain_interval" => (Pick::LowerHalf, Some(Twist::FirstInterval)),
        "outdomain_min" => (Pick::NotSmallest, None),
        "outdomain_max" => (Pick::NotLargest, None),
        "outdomain_median" => (Pick::Median, Some(Twist::Negate)),
        "outdomain_random" => (Pick::Random, Some(Twist::Negate)),
        _ => return None,
    })
}

fn restarts(name: &str, args: &[Annotation]) -> Option<Restarts> {
    let args: Vec<_> = args.iter().map(value).collect::<Option<_>>()?;
    let positive = |scale: i64| u64::try_from(scale).ok().filter(|&scale| scale > 0);
    let geometric = |base: f64, scale| {
        let scale = positive(scale)?;
        (base >= 1.0).then_some(Restarts::Geometric { base, scale })
    };
    match (name, &args[..]) {
        ("restart_none", []) => Some(Restarts::Never),
        ("restart_constant", &[Value::Int(scale)]) => positive(scale).map(Restarts::Constant),
        ("restart_linear", &[Value::Int(scale)]) => positive(scale).map(Restarts::Linear),
        ("restart_luby", &[Value::Int(scale)]) => positive(scale).map(Restarts::Luby),
        ("restart_geometric", &[Value::Float(base), Value::Int(scale)]) => geometric(base, scale),
        ("restart_geometric", &[Value::Int(base), Value::Int(scale)]) => {
            geometric(base as f64, scale)
        }
        _ => None,
    }
}

/// MiniZinc's rarer value choices, each a small change to one of [`Pick`].
#[derive(Clone, Copy)]
enum Twist {
    Negate,
    NegateAtRandom,
    FirstInterval,
}

struct Twisted {
    branching: Branching,
    twist: Twist,
}

impl Brancher for Twisted {
    fn choose(&self, node: &mut Node) -> Option<Atom> {
        let atom = self.branching.choose(node)?;
        Some(match self.twist {
            Twist::Negate => !atom,
            Twist::NegateAtRandom if node.random(2) == 0 => !atom,
            Twist::NegateAtRandom => atom,
            Twist::FirstInterval => first_interval(node, atom.var()).unwrap_or(atom),
        })
    }
}

/// Cuts a domain at its first hole, unless that is too far to look for.
fn first_interval(node: &Node, x: Var) -> Option<Atom> {
    const FARTHEST: usize = 1 << 16;
    let (min, max) = (node.min(x), node.max(x));
    if node.size(x) > max.abs_diff(min) {
        return None;
    }
    let hole = (min..max).take(FARTHEST).find(|&v| !node.contains(x, v))?;
    Some(Atom::le(x, hole - 1))
}
