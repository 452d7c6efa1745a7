//! The workspace's own promises.

#[test]
fn only_the_benchmarks_depend_on_the_agpl_sudoku_crate() {
    let lock = include_str!("../Cargo.lock");
    let users: Vec<_> = lock
        .split("[[package]]")
        .filter(|package| package.lines().any(|line| line.trim() == "\"sudoku\","))
        .filter(|package| !package.contains("name = \"whittle-bench\""))
        .collect();
    assert_eq!(users, Vec::<&str>::new());
}
