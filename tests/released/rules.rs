//! A change to today's numbers must not reach the released rules.

use hulldown::unstable::sim::Rules;

/// A line such as "tanks.squad.hp: 4" for each number.
fn rows(rules: &Rules) -> Vec<String> {
    let (mut path, mut rows) = (Vec::new(), Vec::new());
    for line in format!("{rules:#?}").lines().map(|line| line.trim().trim_end_matches(',')) {
        let (name, value) = line.split_once(": ").unwrap_or(("", line));
        if value.starts_with(['}', ']', ')']) {
            path.pop();
            continue;
        }
        path.push(name.to_owned());
        if !value.ends_with(['{', '[', '(']) {
            let names: Vec<_> = path.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
            rows.push(format!("{}: {value}", names.join(".")));
            path.pop();
        }
    }
    rows
}

/// Rules 2 are stored as their difference from these, so this holds them too.
#[test]
fn rules_3_have_the_numbers_that_they_were_released_with() {
    let now = rows(Rules::of_version(3).unwrap());
    let mut released = include_str!("35eeb3d/rules.txt").lines();
    let name = |row: &str| row.split(':').next().unwrap().to_owned();
    // Rows that were added since are not in the list.
    let listed: Vec<_> = released.clone().map(name).collect();
    for row in now.iter().filter(|row| listed.contains(&name(row))) {
        assert_eq!(Some(row.as_str()), released.next(), "set it back in src/sim/rules/released.rs");
    }
    assert_eq!(released.next(), None);
}
