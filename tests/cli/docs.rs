//! The examples in the docs are run, and must print what the docs show.
//! `TRYCMD=overwrite cargo test docs` writes the present output into them.

use crate::support::*;

#[test]
fn examples_print_what_they_show() {
    trycmd::TestCases::new()
        .register_bin("mirror-audit", std::path::Path::new(BINARY))
        .case("README.md")
        .case("docs/*.md");
}

#[test]
fn the_readmes_picture_is_what_the_product_draws() {
    let drawn = run("show fixtures/tournament --id r1-b2 --format svg", "").out;
    assert_eq!(
        drawn,
        std::fs::read_to_string(format!("{ROOT}/docs/forfeit.svg")).unwrap().replace("\r\n", "\n")
    );
}
