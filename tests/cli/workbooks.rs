//! Workbooks as spreadsheet programs write them.

use crate::support::*;

#[test]
fn the_sample_workbook_has_the_verdicts_of_the_sample_tournament() {
    let fields = "id p1 p2 status turns p1_score p2_score winner recorded_winner findings";
    assert_eq!(
        brief(&rows("fixtures/open.xlsx", ""), fields),
        brief(&rows("fixtures/tournament", ""), fields)
    );
}

/// The one workbook has formulas, dates, merged cells, a comment, a remark beside its table, a hidden
/// sheet with a row per move, and a blank sheet.
#[test]
fn every_program_and_format_gives_the_same_games() {
    for program in ["libreoffice", "gnumeric"] {
        for format in ["xlsx", "xls", "ods"] {
            let run = run(
                &format!(
                    "report -q --format jsonl --keep played fixtures/workbooks/{program}.{format}"
                ),
                "",
            );
            assert_eq!((run.code, run.err.as_str()), (0, ""));
            assert_eq!(
                brief(&run.rows(), "line id round size p1 turns recorded_winner kept"),
                "2 7 1 5 Sample  Zoë & \"Al\" 6 p2 {played:2026-12-25}; 3 008 1 5 SAMPLE Fir 2 null {played:2026-12-25T14:30:00}; \
                 6 1.59502E+18 2.5 5 Sample Oak 0 p1 {played:09:05:00}; 2 m Moves 5 null 6 null {played:null}",
                "{program}.{format}"
            );
        }
    }
}

#[test]
fn a_formula_with_no_value_counts_only_in_a_field_that_is_read() {
    assert_invalid(
        &rows("fixtures/workbooks/openpyxl.xlsx", "")[0],
        "the formula under \"size\" has no stored value",
    );
    assert_eq!(rows("fixtures/workbooks/openpyxl.xlsx --field size= --size 5", "")[0]["turns"], 6);
}

fn ods(rows: &str) -> Vec<u8> {
    let content =
        format!("<office:body><table:table table:name=\"a\">{rows}</table:table></office:body>");
    zip(&[("mimetype", b""), ("META-INF/manifest.xml", b""), ("content.xml", content.as_bytes())])
}

fn ods_row(cells: &[&str], repeats: u32) -> String {
    let cells: String = cells
        .iter()
        .map(|it| format!("<table:table-cell><text:p>{it}</text:p></table:table-cell>"))
        .collect();
    format!("<table:table-row table:number-rows-repeated=\"{repeats}\">{cells}</table:table-row>")
}

#[test]
fn repeated_rows_count_and_a_far_off_cell_is_no_game() {
    let far = "<table:table-row><table:table-cell table:number-columns-repeated=\"16000\"/><table:table-cell><text:p>x</text:p></table:table-cell></table:table-row>";
    let sheet = [
        ods_row(&["size", "moves"], 1),
        ods_row(&["5", "a1"], 2),
        ods_row(&[], 1_000_000),
        far.into(),
        ods_row(&["5", "a1 b2"], 1),
    ];
    assert_eq!(brief(&rows("", ods(&sheet.concat())), "line turns"), "2 1; 3 1; 1000005 2");
}

#[test]
fn moves_in_a_cell_each_are_not_cut_to_the_first() {
    assert_invalid(
        &row("", ods(&(ods_row(&["size", "moves"], 1) + &ods_row(&["5", "a2", "b1"], 1)))),
        "column with no name",
    );
}

#[test]
fn a_workbook_past_the_limits_is_refused() {
    let mut declared = ods(&ods_row(&["size", "moves"], 1));
    // The unpacked size of the last member, in the list at the end.
    let entry = declared.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    let mut understated = declared.clone();
    declared[entry + 24..entry + 28].copy_from_slice(&(1_u32 << 31).to_le_bytes());
    understated[entry + 24..entry + 28].copy_from_slice(&9_u32.to_le_bytes());
    for (bytes, cause) in [
        (declared, "limit of 1 GiB"),
        (understated, "damaged"),
        (ods(&ods_row(&[&"x".repeat(17 << 20)], 1)), "limit of 16 MiB"),
    ] {
        let run = run("report", bytes);
        assert_eq!(run.code, 2);
        assert_has(&run.err, cause);
    }
}

/// A fixture with one piece of text replaced in one of its parts.
fn edited(name: &str, part: &str, old: &str, new: &str) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(fixture(name))).unwrap();
    let mut parts = Vec::new();
    for index in 0..archive.len() {
        let (mut member, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        std::io::copy(&mut member, &mut bytes).unwrap();
        let name = String::from_utf8(member.name_raw().to_vec()).unwrap();
        if name == part {
            let text = String::from_utf8(bytes).unwrap();
            assert_has(&text, old);
            bytes = text.replacen(old, new, 1).into_bytes();
        }
        parts.push((name, bytes));
    }
    zip(&parts.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect::<Vec<_>>())
}

#[test]
fn odd_xml_loses_no_game() {
    const ODS: &str = "workbooks/libreoffice.ods";
    let drawing = "<table:shapes><table:table></table:table></table:shapes><table:table-column";
    for (old, new) in [(">size<", "><![CDATA[size]]><"), ("<table:table-column", drawing)] {
        assert_eq!(rows("", edited(ODS, "content.xml", old, new)), rows("", fixture(ODS)));
    }
    let namesakes = run("report", edited("open.xlsx", "xl/workbook.xml", "Round 2", "Round 1"));
    assert!(namesakes.code == 2 && namesakes.err.contains("two of its sheets have one name"));
}
