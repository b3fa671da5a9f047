//! Each preset in `tests/cases` bakes to the CSV beside it.

use crate::support::*;

#[test]
fn every_case_bakes_to_its_table() {
    let cases = presets_in("tests/cases");
    assert_eq!(cases.len(), 17);
    for case in cases {
        let path = case.to_str().unwrap();
        let expected = std::fs::read_to_string(path.replace(".shake.json", ".csv")).unwrap();
        let baked = text(&judder(&["bake", path, "--fps", "60"]).stdout);
        assert_eq!(baked.lines().next(), expected.lines().next(), "{path}");
        assert_eq!(baked.lines().count(), expected.lines().count(), "{path}");
        for (got, wanted) in baked.lines().zip(expected.lines()).skip(1) {
            let numbers = |row: &str| row.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>();
            let (a, b) = (numbers(got), numbers(wanted));
            assert!(
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-4),
                "{path}: {got} is not {wanted}"
            );
        }
    }
}
