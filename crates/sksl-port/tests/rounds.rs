//! How `upgrade` goes about its rounds, whatever the dialect.

use sksl_driver::{Options, check};
use sksl_port::{apply, upgrade};

/// Has a warning with a safe fix.
const RUNAWAY: &str = "/* a **/ const int a = 1; /* b */\n";

#[test]
fn a_source_without_errors_stays() {
    let upgraded = upgrade(RUNAWAY, &Options::new());
    assert_eq!((upgraded.text(), upgraded.fixes().len(), upgraded.diagnostics().len()), (RUNAWAY, 0, 1));
}

#[test]
fn one_error_brings_the_fixes_of_warnings_too() {
    let upgraded = upgrade(&format!("{RUNAWAY}const float b = 1.0f;"), &Options::new());
    assert_eq!(upgraded.text(), "/* a * */ const int a = 1; /* b */\nconst float b = 1.0;");
    assert_eq!((upgraded.fixes().len(), upgraded.errors()), (2, 0));
}

#[test]
fn what_is_left_points_into_the_new_text() {
    let upgraded = upgrade("const float gain = 1.0f; const float b = gian;", &Options::new());
    let [error] = upgraded.diagnostics() else { panic!("{upgraded:?}") };
    assert_eq!(&upgraded.text()[error.labels().next().unwrap().range()], "gian");
    assert!(upgrade(upgraded.text(), &Options::new()).fixes().is_empty());
}

#[test]
fn it_fixes_more_errors_than_one_check_reports() {
    let source: String = (0..2500).map(|index| format!("const float a{index} = 1.0f;\n")).collect();
    let upgraded = upgrade(&source, &Options::new());
    assert_eq!((upgraded.text(), upgraded.fixes().len()), (&*source.replace("1.0f", "1.0"), 2500));
}

#[test]
fn it_stops_short_of_the_longest_source() {
    let start = format!("{RUNAWAY}const int b = lost; //");
    let source = start.clone() + &"x".repeat(8_388_606 - start.len());
    let upgraded = upgrade(&source, &Options::new());
    assert!(upgraded.text() == source && upgraded.fixes().is_empty());
    assert_eq!(upgrade(&source[..source.len() - 1], &Options::new()).fixes().len(), 1);
}

#[test]
fn one_fix_can_be_applied_alone() {
    let source = "const float a = 1.0f + 2.0f;";
    let diagnostics = check(source, &Options::new());
    assert_eq!(apply(source, diagnostics[1].fixes().next().unwrap()), "const float a = 1.0f + 2.0;");
}
