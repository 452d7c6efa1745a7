//! The predicates that the solver knows, and the types of their parameters.

use crate::syntax::{FlatZinc, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Predicate {
    Compare(Comparison),
    CompareBooleans(Comparison),
    Linear(Comparison),
    Plus,
    Times,
    Divide,
    Remainder,
    Power,
    Abs,
    Min,
    Max,
    Minimum,
    Maximum,
    Element,
    Member,
    And,
    Or,
    Odd,
    Clause,
    Global(Global),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Global {
    AllDifferent,
    AllDifferentExcept,
    Table,
    Regular,
    Count,
    Cardinality { closed: bool },
    CardinalityWithin { closed: bool },
    NumberOfValues,
    Inverse,
    Lex { strict: bool },
    Increasing { strict: bool },
    Precede,
    PrecedeChain,
    PrecedeSequence,
    Circuit,
    Subcircuit,
    Disjunctive { strict: bool },
    Cumulative,
    Rectangles { strict: bool },
}

/// How a constraint is tied to its last, Boolean argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// There is no such argument: the constraint holds.
    Plain,
    /// The Boolean is true exactly when the constraint holds.
    Reified,
    /// The constraint holds if the Boolean is true.
    HalfReified,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Int,
    Bool,
    Set,
    VarInt,
    VarBool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Parameter {
    One(Kind),
    Array(Kind),
}

const INT: Parameter = Parameter::One(Kind::Int);
const SET: Parameter = Parameter::One(Kind::Set);
const VAR: Parameter = Parameter::One(Kind::VarInt);
pub(crate) const BOOL: Parameter = Parameter::One(Kind::VarBool);
const INTS: Parameter = Parameter::Array(Kind::Int);
const SETS: Parameter = Parameter::Array(Kind::Set);
const TRUTHS: Parameter = Parameter::Array(Kind::Bool);
const VARS: Parameter = Parameter::Array(Kind::VarInt);
const BOOLS: Parameter = Parameter::Array(Kind::VarBool);

pub(crate) struct Signature {
    pub predicate: Predicate,
    pub form: Form,
    /// Without the Boolean of a reified form.
    pub parameters: &'static [Parameter],
}

impl Signature {
    pub fn arity(&self) -> usize {
        self.parameters.len() + usize::from(self.form != Form::Plain)
    }

    /// Every predicate also has a `_reif` and an `_imp` form.
    pub fn find(name: &str, arity: usize) -> Option<Signature> {
        let (stem, form) = match (name.strip_suffix("_reif"), name.strip_suffix("_imp")) {
            (Some(stem), _) => (stem, Form::Reified),
            (_, Some(stem)) => (stem, Form::HalfReified),
            _ => (name, Form::Plain),
        };
        let (predicate, parameters) = builtin(stem).or_else(|| global(stem))?;
        // The connectives take their result as a last argument, without saying so in their name.
        let has_result = match stem {
            "bool_and" | "bool_or" | "array_bool_and" | "array_bool_or" => true,
            "bool_xor" => arity > parameters.len(),
            _ => false,
        };
        let form = match form {
            Form::Plain if has_result => Form::Reified,
            _ => form,
        };
        Some(Signature {
            predicate,
            form,
            parameters,
        })
    }
}

fn comparison(name: &str, prefix: &str) -> Option<Comparison> {
    Some(match name.strip_prefix(prefix)? {
        "eq" => Comparison::Eq,
        "ne" => Comparison::Ne,
        "lt" => Comparison::Lt,
        "le" => Comparison::Le,
        "gt" => Comparison::Gt,
        "ge" => Comparison::Ge,
        _ => return None,
    })
}

fn builtin(name: &str) -> Option<(Predicate, &'static [Parameter])> {
    use Predicate::*;
    if let Some(how) = comparison(name, "int_") {
        return Some((Compare(how), &[VAR, VAR]));
    }
    if let Some(how) = comparison(name, "int_lin_") {
        return Some((Linear(how), &[INTS, VARS, INT]));
    }
    if let Some(how) = comparison(name, "bool_") {
        return Some((CompareBooleans(how), &[BOOL, BOOL]));
    }
    if let Some(how) = comparison(name, "bool_lin_") {
        return Some((Linear(how), &[INTS, BOOLS, VAR]));
    }
    Some(match name {
        "bool2int" => (Compare(Comparison::Eq), &[BOOL, VAR]),
        "bool_not" | "bool_xor" => (CompareBooleans(Comparison::Ne), &[BOOL, BOOL]),
        "bool_and" => (And, &[BOOL, BOOL]),
        "bool_or" => (Or, &[BOOL, BOOL]),
        "bool_clause" => (Clause, &[BOOLS, BOOLS]),
        "array_bool_and" => (And, &[BOOLS]),
        "array_bool_or" => (Or, &[BOOLS]),
        "array_bool_xor" => (Odd, &[BOOLS]),
        "int_plus" => (Plus, &[VAR, VAR, VAR]),
        "int_times" => (Times, &[VAR, VAR, VAR]),
        "int_div" => (Divide, &[VAR, VAR, VAR]),
        "int_mod" => (Remainder, &[VAR, VAR, VAR]),
        "int_pow" => (Power, &[VAR, VAR, VAR]),
        "int_pow_fixed" => (Power, &[VAR, INT, VAR]),
        "int_abs" => (Abs, &[VAR, VAR]),
        "int_min" => (Min, &[VAR, VAR, VAR]),
        "int_max" => (Max, &[VAR, VAR, VAR]),
        "array_int_minimum" => (Minimum, &[VAR, VARS]),
        "array_int_maximum" => (Maximum, &[VAR, VARS]),
        "array_int_element" => (Element, &[VAR, INTS, VAR]),
        "array_bool_element" => (Element, &[VAR, TRUTHS, BOOL]),
        "array_var_int_element" | "array_var_int_element_nonshifted" => {
            (Element, &[VAR, VARS, VAR])
        }
        "array_var_bool_element" | "array_var_bool_element_nonshifted" => {
            (Element, &[VAR, BOOLS, BOOL])
        }
        "set_in" => (Member, &[VAR, SET]),
        _ => return None,
    })
}

fn global(name: &str) -> Option<(Predicate, &'static [Parameter])> {
    use Global::*;
    let closed = name.ends_with("_closed");
    let (global, parameters): (_, &[_]) = match name {
        "fzn_all_different_int" => (AllDifferent, &[VARS]),
        "fzn_alldifferent_except" => (AllDifferentExcept, &[VARS, SET]),
        "whittle_table_int" => (Table, &[VARS, INTS]),
        "whittle_table_bool" => (Table, &[BOOLS, TRUTHS]),
        "whittle_regular" => (Regular, &[VARS, SET, INTS, INT, SET]),
        "whittle_regular_nfa" => (Regular, &[VARS, SET, SETS, INT, SET]),
        "fzn_count_eq" => (Count, &[VARS, VAR, VAR]),
        "fzn_global_cardinality" | "fzn_global_cardinality_closed" => {
            (Cardinality { closed }, &[VARS, INTS, VARS])
        }
        "fzn_global_cardinality_low_up" | "fzn_global_cardinality_low_up_closed" => {
            (CardinalityWithin { closed }, &[VARS, INTS, INTS, INTS])
        }
        "fzn_nvalue" => (NumberOfValues, &[VAR, VARS]),
        "whittle_inverse" => (Inverse, &[VARS, INT, VARS, INT]),
        "fzn_lex_less_int" => (Lex { strict: true }, &[VARS, VARS]),
        "fzn_lex_less_bool" => (Lex { strict: true }, &[BOOLS, BOOLS]),
        "fzn_lex_lesseq_int" => (Lex { strict: false }, &[VARS, VARS]),
        "fzn_lex_lesseq_bool" => (Lex { strict: false }, &[BOOLS, BOOLS]),
        "fzn_increasing_int" => (Increasing { strict: false }, &[VARS]),
        "fzn_increasing_bool" => (Increasing { strict: false }, &[BOOLS]),
        "fzn_strictly_increasing_int" => (Increasing { strict: true }, &[VARS]),
        "fzn_value_precede_int" => (Precede, &[INT, INT, VARS]),
        "fzn_value_precede_chain_int" => (PrecedeChain, &[INTS, VARS]),
        "fzn_seq_precede_chain_int" => (PrecedeSequence, &[VARS]),
        "whittle_circuit" => (Circuit, &[VARS, INT]),
        "whittle_subcircuit" => (Subcircuit, &[VARS, INT]),
        "fzn_disjunctive" => (Disjunctive { strict: false }, &[VARS, VARS]),
        "fzn_disjunctive_strict" => (Disjunctive { strict: true }, &[VARS, VARS]),
        "fzn_cumulative" => (Cumulative, &[VARS, VARS, VARS, VAR]),
        "fzn_diffn" => (Rectangles { strict: true }, &[VARS, VARS, VARS, VARS]),
        "fzn_diffn_nonstrict" => (Rectangles { strict: false }, &[VARS, VARS, VARS, VARS]),
        _ => return None,
    };
    Some((Predicate::Global(global), parameters))
}

impl Kind {
    pub fn accepts(self, value: Value, model: &FlatZinc) -> bool {
        match self {
            Kind::Int => matches!(value, Value::Int(_)),
            Kind::Bool => matches!(value, Value::Bool(_)),
            Kind::Set => matches!(value, Value::Set(_)),
            Kind::VarInt => value.is_discrete() && !model.is_boolean(value),
            Kind::VarBool => model.is_boolean(value),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Kind::Int => "int",
            Kind::Bool => "bool",
            Kind::Set => "set of int",
            Kind::VarInt => "var int",
            Kind::VarBool => "var bool",
        }
    }
}

impl Parameter {
    pub fn accepts(self, value: Value, model: &FlatZinc) -> bool {
        match (self, value) {
            (Parameter::One(kind), _) => kind.accepts(value, model),
            (Parameter::Array(kind), Value::Array(span)) => {
                model.slice(span).iter().all(|&v| kind.accepts(v, model))
            }
            (Parameter::Array(_), _) => false,
        }
    }

    pub fn name(self) -> String {
        match self {
            Parameter::One(kind) => kind.name().to_owned(),
            Parameter::Array(kind) => format!("array of {}", kind.name()),
        }
    }
}
