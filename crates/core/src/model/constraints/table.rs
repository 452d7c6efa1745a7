//! Lists of allowed or forbidden rows.

use std::collections::{BTreeMap, HashMap};

use crate::model::{Cond, Expr, Model};
use crate::propagators::{Allowed, Columns, Forbidden, Source};
use crate::store::bits_of;
use crate::values::{Atom, Domain, Int, ModelError, Var};

/// The terms together equal one of the rows.
///
/// ```
/// use whittle_core::prelude::*;
///
/// let mut model = Model::new();
/// let sides = model.vars(3, 1..=15);
/// model.require(table(&sides, [[3, 4, 5], [5, 12, 13], [8, 15, 17]]));
/// assert_eq!(model.count(), Ok(2));
/// ```
pub fn table(
    terms: impl IntoIterator<Item: Into<Expr>>,
    rows: impl IntoIterator<Item: IntoIterator<Item: Int>>,
) -> Cond {
    listed("table", terms, rows, Table::allow)
}

/// The terms together equal none of the rows.
///
/// ```
/// use whittle_core::prelude::*;
///
/// let mut model = Model::new();
/// let bits = model.vars(3, 0..=1);
/// model.require(forbidden(&bits, [[0, 0, 0], [1, 1, 1]]));
/// assert_eq!(model.count(), Ok(6));
/// ```
pub fn forbidden(
    terms: impl IntoIterator<Item: Into<Expr>>,
    rows: impl IntoIterator<Item: IntoIterator<Item: Int>>,
) -> Cond {
    listed("forbidden", terms, rows, Table::forbid)
}

fn listed(
    name: &'static str,
    terms: impl IntoIterator<Item: Into<Expr>>,
    rows: impl IntoIterator<Item: IntoIterator<Item: Int>>,
    constrain: fn(Table) -> Cond,
) -> Cond {
    let terms: Vec<Expr> = terms.into_iter().map(Into::into).collect();
    let arity = terms.len();
    let (mut cells, mut count, mut ragged) = (Vec::new(), 0, None);
    for row in rows {
        // No variable takes i64::MAX, so it stands for every value that is out of range.
        cells.extend(
            row.into_iter()
                .map(|value| i64::try_from(value.wide()).unwrap_or(i64::MAX)),
        );
        let length = cells.len() - count * arity;
        if length != arity {
            ragged = Some(format!(
                "row {count} has length {length}, for {arity} variables"
            ));
            break;
        }
        count += 1;
    }
    Cond::global(name, [terms], move |model, [vars]| {
        if let Some(cause) = ragged.clone() {
            return Err(ModelError::Invalid {
                constraint: name.into(),
                cause,
            });
        }
        let (mut table, sources) = Table::over(model, &vars);
        let domains: Vec<Domain> = vars.iter().map(|&x| model.domain(x)).collect();
        let mut merged = Vec::new();
        for row in (0..count).map(|index| &cells[index * arity..][..arity]) {
            if !row
                .iter()
                .zip(&domains)
                .all(|(&value, domain)| domain.contains(value))
            {
                continue;
            }
            merged.clear();
            let consistent = row.iter().zip(&sources).all(|(&value, source)| {
                if source.column == Some(merged.len()) {
                    merged.push(value);
                }
                source.value(&merged) == value
            });
            if consistent {
                table.push(&merged);
            }
        }
        Ok(constrain(table))
    })
}

/// Rows within the domains of variables that are all different and not fixed.
pub(super) struct Table {
    vars: Vec<Var>,
    domains: Vec<Domain>,
    cells: Vec<i64>,
    count: usize,
}

impl Table {
    /// An empty table with a column for the first view of each variable that is not fixed.
    pub fn over(model: &Model, arguments: &[Var]) -> (Self, Vec<Source>) {
        let mut table = Self {
            vars: Vec::new(),
            domains: Vec::new(),
            cells: Vec::new(),
            count: 0,
        };
        let mut columns = HashMap::new();
        let sources = arguments.iter().map(|&x| {
            let domain = model.domain(x);
            if let (1, Some(value)) = (domain.size(), domain.min()) {
                return Source {
                    column: None,
                    sign: 1,
                    offset: value.into(),
                };
            }
            let column = *columns.entry(x.index()).or_insert_with(|| {
                table.vars.push(x);
                table.domains.push(domain);
                table.vars.len() - 1
            });
            let first = table.vars[column];
            let sign = if first.is_negated() == x.is_negated() {
                1
            } else {
                -1
            };
            let offset = i128::from(x.offset()) - sign * i128::from(first.offset());
            Source {
                column: Some(column),
                sign,
                offset,
            }
        });
        let sources = sources.collect();
        (table, sources)
    }

    pub fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn push(&mut self, row: &[i64]) {
        self.cells.extend(row);
        self.count += 1;
    }

    /// How many rows the domains allow, or `u64::MAX` if more.
    pub fn combinations(&self) -> u64 {
        self.domains
            .iter()
            .fold(1, |product, domain| product.saturating_mul(domain.size()))
    }

    /// The table of all the combinations that `keep` accepts. It sees them in ascending order.
    pub fn tabulate(&self, mut keep: impl FnMut(&[i64]) -> bool) -> Self {
        let (vars, domains) = (self.vars.clone(), self.domains.clone());
        let mut table = Self {
            vars,
            domains,
            cells: Vec::new(),
            count: 0,
        };
        if self.combinations() == 0 {
            return table;
        }
        let values: Vec<Vec<i64>> = self
            .domains
            .iter()
            .map(|set| set.values().collect())
            .collect();
        let mut digits = vec![0; values.len()];
        let mut row: Vec<i64> = values.iter().map(|values| values[0]).collect();
        loop {
            if keep(&row) {
                table.push(&row);
            }
            let carried = (0..row.len()).rev().all(|column| {
                digits[column] = (digits[column] + 1) % values[column].len();
                row[column] = values[column][digits[column]];
                digits[column] == 0
            });
            if carried {
                return table;
            }
        }
    }

    /// Ascending, and each once.
    fn rows(&self) -> Vec<&[i64]> {
        let arity = self.vars.len();
        let mut rows: Vec<_> = (0..self.count)
            .map(|at| &self.cells[at * arity..][..arity])
            .collect();
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    fn is_small_pair(&self) -> bool {
        let span = |domain: &Domain| Some(domain.max()?.abs_diff(domain.min()?));
        self.vars.len() == 2 && self.domains.iter().all(|domain| span(domain) < Some(64))
    }

    pub fn allow(self) -> Cond {
        let rows = self.rows();
        if rows.is_empty() || rows.len() as u64 == self.combinations() {
            return (!rows.is_empty()).into();
        }
        let used = |column: usize| rows.iter().map(|row| row[column]).collect::<Domain>();
        let vars = self.vars.iter().enumerate();
        let mut parts: Vec<Cond> = vars.map(|(column, x)| x.is_in(used(column))).collect();
        if self.is_small_pair() {
            parts.extend(self.support_clauses(&rows, 0, 1));
            parts.extend(self.support_clauses(&rows, 1, 0));
        } else if self.vars.len() > 1 {
            parts.push(Allowed::new(Columns::new(&self.vars, &rows)).into());
        }
        Cond::all(parts)
    }

    fn forbid(self) -> Cond {
        let rows = self.rows();
        if rows.is_empty() {
            return true.into();
        }
        if self.is_small_pair() || self.combinations() <= 2 * rows.len() as u64 {
            let mut rows = rows.into_iter().peekable();
            return self.tabulate(|row| rows.next_if_eq(&row).is_none()).allow();
        }
        if let [row] = rows[..] {
            return Cond::any(
                self.vars
                    .iter()
                    .zip(row)
                    .map(|(&x, &value)| Atom::ne(x, value)),
            );
        }
        Forbidden(Columns::new(&self.vars, &rows)).into()
    }

    /// For each set of values in column `from` with the same partners in column `to`: if the one
    /// variable is in the set, the other is a partner.
    fn support_clauses(&self, rows: &[&[i64]], from: usize, to: usize) -> Vec<Cond> {
        let base = |column: usize| self.domains[column].min().unwrap_or(0);
        let mut partners = [0u64; 64];
        for row in rows {
            partners[(row[from] - base(from)) as usize] |= 1 << (row[to] - base(to));
        }
        let mut sets: BTreeMap<u64, u64> = BTreeMap::new();
        for (bit, &partners) in partners.iter().enumerate().filter(|(_, mask)| **mask != 0) {
            *sets.entry(partners).or_default() |= 1 << bit;
        }
        let (all_from, all_to) = sets
            .iter()
            .fold((0, 0), |all, (to, from)| (all.0 | from, all.1 | to));
        // The values that no row uses are ruled out separately.
        let one_of = |column: usize, mask: u64, all: u64| -> Vec<Atom> {
            let (x, base, rest) = (self.vars[column], base(column), all & !mask);
            if rest.is_power_of_two() {
                vec![Atom::ne(x, base + i64::from(rest.ilog2()))]
            } else {
                bits_of(mask)
                    .map(|bit| Atom::eq(x, base + bit as i64))
                    .collect()
            }
        };
        let clauses = sets.into_iter().filter(|&(partners, _)| partners != all_to);
        let clauses = clauses.map(|(partners, set)| {
            Cond::any(
                [
                    one_of(from, all_from & !set, all_from),
                    one_of(to, partners, all_to),
                ]
                .concat(),
            )
        });
        clauses.collect()
    }
}
