//! Input is read as it is stated to be, or refused: encodings, archives, workbooks and settings by path.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use encoding_rs::{Encoding, GB18030, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use serde_json::Value;

use crate::support::*;

fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

fn report(folder: &Folder, args: &str) -> Run {
    folder.run(&format!("report -q --format jsonl {args}"))
}

#[test]
fn names_in_another_encoding_are_refused_until_it_is_stated() {
    for (name, encoding) in [
        ("Образец Дуб", WINDOWS_1251),
        ("見本 表ソ", SHIFT_JIS),
        ("样本 橡", GB18030),
        ("Sample Zoë", WINDOWS_1252),
    ] {
        for (file, text) in [
            ("a.csv", format!("size,p1,moves\n5,{name},a1\n")),
            ("a.jsonl", format!("{{\"size\":5,\"p1\":\"{name}\",\"moves\":\"a1\"}}\n")),
            ("a.pgn", format!("[White \"{name}\"]\n\n1. e4 *\n")),
            ("a.sgf", format!("(;GM[1]SZ[9]PB[{name}];B[aa])")),
        ] {
            let folder = Folder::with(&[(file, &encoded(&text, encoding))]);
            let refused = report(&folder, file);
            assert_eq!(refused.code, 2, "{name} in {file}: {refused:?}");
            assert_has(&refused.err, "--encoding");
            let read = report(&folder, &format!("{file} --encoding {}", encoding.name()));
            assert_eq!((read.code, read.err.as_str()), (0, ""), "{name} in {file}");
            assert_eq!(brief(&read.rows(), "p1 turns"), format!("{name} 1"));
        }
    }
}

#[test]
fn a_second_byte_that_looks_like_a_separator_shifts_no_cell() {
    let table = encoded("p1|p2|size|moves\n見本ポ|見本ポ二|5|a1 b2\n", SHIFT_JIS);
    assert_eq!(table.iter().filter(|&&byte| byte == b'|').count(), 8);
    assert_eq!(
        brief(&rows("--encoding shift_jis", table.clone()), "p1 p2 turns"),
        "見本ポ 見本ポ二 2"
    );
    assert_eq!(run("stats", table).code, 2);
}

#[test]
fn a_byte_order_mark_wins_over_the_flag_and_that_over_the_records_own_word() {
    let game = "(;GM[1]SZ[9]CA[windows-1252]PB[Образец];B[aa])";
    assert_eq!(row("--encoding windows-1251", encoded(game, WINDOWS_1251))["p1"], "Образец");
    assert_eq!(row("--encoding windows-1251", format!("\u{feff}{game}"))["p1"], "Образец");
}

/// A zip in which the members are stored as they are, or deflated.
fn zip_of_three_games(method: zip::CompressionMethod) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for id in ["a", "b", "c"] {
        let options = zip::write::SimpleFileOptions::default().compression_method(method);
        archive.start_file(format!("{id}.jsonl"), options).unwrap();
        std::io::Write::write_all(&mut archive, GOOD.replace("good", id).as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// All the damaged copies are read in one run, in which each must give its three games or be named in an error.
#[test]
fn a_zip_with_one_byte_lost_or_changed_loses_no_game_in_silence() {
    for method in [zip::CompressionMethod::Stored, zip::CompressionMethod::Deflated] {
        let whole = zip_of_three_games(method);
        let folder = Folder::with(&[]);
        let mut names = Vec::new();
        for (at, &byte) in whole.iter().enumerate() {
            for (how, new) in
                [vec![], vec![byte ^ 1], vec![byte ^ 0x20], vec![!byte], vec![0]].iter().enumerate()
            {
                let name = names.push_mut(format!("at-{at}-how-{how}.zip"));
                folder.write(name, &[&whole[..at], new, &whole[at + 1..]].concat());
            }
        }
        let games = by_zip(report(&folder, ". --duplicates off"));
        let problems = by_zip(folder.run("check . --format jsonl"));
        for name in names {
            let read = games.get(&name).map(|games| brief(games, "id turns")).unwrap_or_default();
            let mut problems = problems.get(&name).into_iter().flatten();
            let is_refused = problems.any(|it| it["finding"] == "unreadable");
            assert!(is_refused || read == "a 2; b 2; c 2", "{method}, {name}: {read}");
        }
    }
}

fn by_zip(run: Run) -> HashMap<String, Vec<Value>> {
    let mut rows: HashMap<_, Vec<_>> = HashMap::new();
    for row in run.rows() {
        let path = row["file"].as_str().unwrap_or_default().split('!').next().unwrap();
        rows.entry(path.trim_start_matches(['.', '/', '\\']).to_owned()).or_default().push(row);
    }
    rows
}

#[test]
fn a_file_that_is_cut_while_it_is_read_is_an_error() {
    for (name, header, game) in
        [("a.jsonl", "", GOOD), ("a.csv", "id,size,moves\n", "good,5,a1 b2 c3 d4 e5 a2 b3 c4\n")]
    {
        let folder =
            Folder::with(&[(name, (header.to_owned() + &game.repeat(500_000)).as_bytes())]);
        let mut child = Command::new(BINARY)
            .args(["report", "-j1", "--duplicates", "off", "--format", "jsonl"])
            .arg(folder.path(name))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // The reader cannot run far ahead of output that nobody takes.
        let mut out = BufReader::new(child.stdout.take().unwrap());
        out.read_line(&mut String::new()).unwrap();
        let file = std::fs::File::options().write(true).open(folder.path(name)).unwrap();
        file.set_len((header.len() + game.len()) as u64).unwrap();
        out.read_to_end(&mut Vec::new()).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(2), "{name}");
        assert_has(&String::from_utf8_lossy(&ended.stderr), name);
    }
}

pub fn ods(tables: &str) -> Vec<u8> {
    let content =
        format!("<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>");
    zip(&[("mimetype", b""), ("META-INF/manifest.xml", b""), ("content.xml", content.as_bytes())])
}

/// Each row is its cells, with commas between them.
pub fn ods_table(attributes: &str, source: &str, rows: &[&str]) -> String {
    let cell = |text: &str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let row = |row: &&str| {
        format!(
            "<table:table-row>{}</table:table-row>",
            row.split(',').map(cell).collect::<String>()
        )
    };
    format!(
        "<table:table {attributes}>{source}{}</table:table>",
        rows.iter().map(row).collect::<String>()
    )
}

/// A package with only the parts that the standard asks for, in the given folder.
fn xlsx(folder: &str, rows: &str, shared_string: Option<&str>) -> Vec<u8> {
    const SCHEMAS: &str = "http://schemas.openxmlformats.org";
    let relations = |kind: &str, target: &str| {
        format!(
            "<Relationships xmlns=\"{SCHEMAS}/package/2006/relationships\"><Relationship Id=\"r1\" \
             Type=\"{SCHEMAS}/officeDocument/2006/relationships/{kind}\" Target=\"{target}\"/></Relationships>"
        )
    };
    let kind = |part: &str, kind: &str| {
        format!(
            "<Override PartName=\"/{folder}{part}.xml\" \
             ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml\"/>"
        )
    };
    let main = format!("xmlns=\"{SCHEMAS}/spreadsheetml/2006/main\"");
    let mut parts = vec![
        (
            "[Content_Types].xml".to_owned(),
            format!(
                "<Types>{}{}</Types>",
                kind("workbook", "sheet.main"),
                kind("sheet", "worksheet")
            ),
        ),
        ("_rels/.rels".to_owned(), relations("officeDocument", &format!("{folder}workbook.xml"))),
        (format!("{folder}_rels/workbook.xml.rels"), relations("worksheet", "sheet.xml")),
        (
            format!("{folder}workbook.xml"),
            format!(
                "<workbook {main} xmlns:r=\"{SCHEMAS}/officeDocument/2006/relationships\">\
                 <sheets><sheet name=\"Games\" sheetId=\"1\" r:id=\"r1\"/></sheets></workbook>"
            ),
        ),
        (
            format!("{folder}sheet.xml"),
            format!("<worksheet {main}><sheetData>{rows}</sheetData></worksheet>"),
        ),
    ];
    parts.extend(shared_string.map(|text| {
        (format!("{folder}sharedStrings.xml"), format!("<sst {main}><si><t>{text}</t></si></sst>"))
    }));
    zip(&parts.iter().map(|(name, text)| (&name[..], text.as_bytes())).collect::<Vec<_>>())
}

fn xlsx_row(cells: &str) -> String {
    let cell = |text| format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>");
    format!("<row>{}</row>", cells.split(',').map(cell).collect::<String>())
}

#[test]
fn a_small_workbook_that_repeats_a_huge_cell_is_refused_at_a_stated_limit() {
    let huge = "x".repeat(1 << 20);
    let repeated = ods_table("table:name=\"a\"", "", &["size,moves", &huge]).replace(
        "<table:table-cell><text:p>x",
        "<table:table-cell table:number-columns-repeated=\"16000\"><text:p>x",
    );
    let shared =
        xlsx_row("size,moves") + "<row>" + &"<c t=\"s\"><v>0</v></c>".repeat(16_000) + "</row>";
    for (name, bytes) in [("a.ods", ods(&repeated)), ("a.xlsx", xlsx("xl/", &shared, Some(&huge)))]
    {
        assert!(bytes.len() < 20_000);
        let run = report(&Folder::with(&[(name, &bytes)]), name);
        assert_eq!(run.code, 2, "{run:?}");
        assert_has(&run.err, "MiB");
    }
}

#[test]
fn the_cached_cells_of_a_linked_workbook_are_no_games() {
    let own = ods_table("table:name=\"Games\"", "", &["id,size,moves", "own,5,a1"]);
    let source = "<table:table-source xlink:href=\"other.ods\" table:table-name=\"Games\" table:mode=\"copy-results-only\"/>";
    for style in ["table:style-name=\"ta_extref\"", ""] {
        let attributes =
            format!("table:name=\"'file:///other.ods'#Games\" table:print=\"false\" {style}");
        let cached = ods_table(&attributes, source, &["id,size,moves", "other,5,b2"]);
        assert_eq!(brief(&rows("", ods(&(own.clone() + &cached))), "id"), "own", "{style}");
    }
}

#[test]
fn a_log_that_starts_with_any_number_of_nuls_is_read() {
    for count in [1, 2, 511, 512, 1024, 3 << 20] {
        for (name, text) in [
            ("a.jsonl", GOOD),
            ("a.log", GOOD),
            ("a.out", GOOD),
            ("a.csv", "id,size,moves\ngood,5,a1 b3\n"),
        ] {
            let text = "\0".repeat(count) + text;
            let folder = Folder::with(&[
                (&format!("plain/{name}"), text.as_bytes()),
                (&format!("packed/{name}.1.gz"), &gzip(&text)),
            ]);
            let run = report(&folder, ". --duplicates off");
            assert_eq!(
                (run.code, brief(&run.rows(), "id turns").as_str()),
                (0, "good 2; good 2"),
                "{count} in {name}: {run:?}"
            );
        }
    }
}

#[test]
fn a_scan_reads_games_of_every_format_under_any_other_extension() {
    for text in [
        GOOD,
        "{\"id\":\"g\",\"size\":5,\"move\":\"a1\"}\n{\"id\":\"g\",\"size\":5,\"move\":\"b3\"}\n",
        "size,moves\n5,a1 b3\n",
        "id,size,move\ng,5,a1\ng,5,b3\n",
        "[White \"Sample Oak\"]\n\n1. e4 e5 *\n",
        "(;GM[1]SZ[9];B[aa];W[cd])",
    ] {
        for name in ["a.txt", "a.log", "a"] {
            let prose = b"Dear all,\nthe moves, the results and the pairings follow.\n";
            let run = report(&Folder::with(&[(name, text.as_bytes()), ("notes.txt", prose)]), ".");
            assert_eq!(
                (run.code, brief(&run.rows(), "turns").as_str()),
                (0, "2"),
                "{text} {run:?}"
            );
        }
    }
}

#[test]
fn a_minimal_workbook_is_read_wherever_its_parts_lie() {
    for folder in ["xl/", "", "book/"] {
        let book = xlsx(folder, &(xlsx_row("id,size,moves") + &xlsx_row("own,5,a1 b3")), None);
        let run = report(&Folder::with(&[("a.xlsx", &book)]), ".");
        assert_eq!(
            (run.code, brief(&run.rows(), "id turns").as_str()),
            (0, "own 2"),
            "{folder}: {run:?}"
        );
    }
}

#[test]
fn a_tar_with_a_volume_label_is_read() {
    let mut label = tar::Header::new_old();
    label.set_path("Sample backup").unwrap();
    label.as_mut_bytes()[100..136].fill(0);
    label.set_entry_type(tar::EntryType::new(b'V'));
    label.set_cksum();
    let archive = [label.as_bytes(), &tar(&[("a.jsonl", GOOD.as_bytes())])[..]].concat();
    assert_eq!(row("", archive)["id"], "good");
}

#[test]
fn each_part_of_a_split_zip_is_refused_as_that() {
    let whole = zip_of_three_games(zip::CompressionMethod::Stored);
    let first = [b"PK\x07\x08", &whole[..100]].concat();
    let mut last = whole[100..].to_vec();
    let disk_numbers = last.len() - 18;
    last[disk_numbers..][..4].copy_from_slice(&[1, 0, 1, 0]);
    let folder = Folder::with(&[("a.z01", &first), ("a.zip", &last)]);
    for path in ["a.z01", "a.zip", "."] {
        let run = report(&folder, path);
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{path}");
        assert_has(&run.err, "split zip");
    }
}

#[test]
fn a_later_input_table_wins_over_an_earlier_one_and_the_top_level_and_a_flag_over_all() {
    let settings = "size = 4\n\
        [[input]]\npath = \"logs/old\"\nsize = 5\nfield = { p1 = \"home\" }\n\
        [[input]]\npath = \"c.jsonl\"\nsize = 6\nfield = { p2 = \"away\" }\n\
        [[input]]\npath = \"d.jsonl\"\nfield = { p1 = \"away\" }\n";
    let game = b"{\"moves\":\"a1\",\"home\":\"Oak\",\"away\":\"Elm\",\"guest\":\"Fir\"}\n";
    let folder = Folder::with(&[
        ("mirror-audit.toml", settings.as_bytes()),
        ("logs/a.jsonl", game),
        ("logs/old/b.jsonl", game),
        ("logs/old/c.jsonl", game),
        ("logs/old/e.zip", &zip(&[("d.jsonl", game)])),
    ]);
    let read = |args| brief(&report(&folder, args).rows(), "size p1 p2");
    assert_eq!(read("logs"), "4 null null; 5 Oak null; 6 Oak Elm; 5 Elm null");
    assert_eq!(
        read("logs --size 7 --field p1=guest"),
        "7 Fir null; 7 Fir null; 7 Fir Elm; 7 Fir null"
    );
    let from_below =
        run_in(folder.path("logs/old"), &["report", "--format", "jsonl", "b.jsonl"], "");
    assert_eq!(brief(&from_below.rows(), "size p1"), "5 Oak");
}

#[test]
fn each_file_may_have_an_encoding_of_its_own() {
    let table = |name| format!("size,p1,moves\n5,{name},a1\n");
    let folder = Folder::with(&[
        ("mirror-audit.toml", b"[[input]]\npath = \"a.csv\"\nencoding = \"windows-1251\"\n"),
        ("a.csv", &encoded(&table("Образец"), WINDOWS_1251)),
        ("b.csv", table("Sample Zoë").as_bytes()),
    ]);
    assert_eq!(brief(&report(&folder, ".").rows(), "p1"), "Образец; Sample Zoë");
}

#[test]
fn an_input_table_takes_no_option_of_the_whole_run() {
    for key in ["exclude = [\"a\"]", "containers = false", "join = \"all\"", "pairs = 2"] {
        let settings = format!("[[input]]\npath = \"a.jsonl\"\n{key}\n");
        let folder = Folder::with(&[
            ("mirror-audit.toml", settings.as_bytes()),
            ("a.jsonl", GOOD.as_bytes()),
        ]);
        let run = report(&folder, "a.jsonl");
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{key}");
        assert_has(&run.err, key.split(' ').next().unwrap());
    }
}

#[test]
fn a_sheet_that_is_one_empty_tag_has_no_games_and_nor_has_a_dde_link() {
    let games = ods_table("table:name=\"Games\"", "", &["id,size,moves", "own,5,a1"]);
    let blank = "<table:table table:name=\"Blank\"/>";
    let link = format!("<table:dde-links>{}</table:dde-links>", games.replace("Games", "Link"));
    for tables in [format!("{blank}{games}"), format!("{games}{blank}"), format!("{games}{link}")] {
        let run = run("report --format jsonl --duplicates off", ods(&tables));
        assert_eq!((run.code, brief(&run.rows(), "id").as_str()), (0, "own"), "{tables}");
    }
}

#[test]
fn a_log_is_searched_to_its_end_for_games_of_every_format() {
    let short_lines = format!("cfg {{\"port\":80}}\n{}", "up\n".repeat(5000));
    let long_lines = "the server is up and nothing has happened\n".repeat(5000);
    for (noise, game) in
        [(&short_lines, GOOD), (&long_lines, GOOD), (&long_lines, "(;GM[1]SZ[9];B[aa];W[cd])\n")]
    {
        let folder = Folder::with(&[("a.log", format!("{noise}{game}").as_bytes())]);
        for path in [".", "a.log"] {
            let rows = report(&folder, path).rows();
            assert_eq!(rows.iter().filter(|row| row["turns"] == 2).count(), 1, "{path} {game}");
        }
    }
}

#[test]
fn rows_inside_a_cell_are_found_whatever_the_other_cells_hold() {
    for others in ["x,y", "\"NULL\",\"NULL\""] {
        let text = format!(
            "a,b,note,id,size,moves\n{others},\"open,g1,5,a1\nx,y,z,g2,5,b2\nx,y,z\",g3,5,c3\n"
        );
        assert_eq!(run("report", text).code, 1, "{others}");
    }
}

#[test]
fn a_line_of_tabs_is_a_line_of_its_own() {
    assert_eq!(brief(&rows("", "id,size,moves\na,5,a1\n\t\nb,5,a1\n"), "id line"), "a 2; b 4");
}

#[test]
fn a_hard_link_to_an_excluded_member_is_an_error() {
    let mut archive = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(GOOD.len() as u64);
    archive.append_data(&mut header, "backup/a.jsonl", GOOD.as_bytes()).unwrap();
    header.set_size(0);
    header.set_entry_type(tar::EntryType::Link);
    archive.append_link(&mut header, "live/a.jsonl", "backup/a.jsonl").unwrap();
    let folder =
        Folder::with(&[("a.tar", &archive.into_inner().unwrap()), ("b.jsonl", MISSED.as_bytes())]);
    assert_eq!(report(&folder, ".").rows().len(), 2);
    let run = report(&folder, ". --exclude backup");
    assert_eq!(run.code, 2);
    assert_has(&run.err, "live/a.jsonl");
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_an_error_if_it_is_named_like_games() {
    for (name, code) in [("r2.zip", 2), ("r3.xlsx", 2), ("r4.csv", 2), ("latest", 0)] {
        let folder = Folder::with(&[("a.jsonl", GOOD.as_bytes()), ("Thumbs.db", b"\xd0\xcf")]);
        std::os::unix::fs::symlink("gone", folder.path(name)).unwrap();
        assert_eq!(folder.run("stats .").code, code, "{name}");
    }
}

#[test]
fn every_spreadsheets_error_value_makes_its_record_invalid() {
    for error in ["#BUSY!", "#GETTING_DATA", "Err:502"] {
        assert_invalid(&row("", format!("p1,size,moves\n{error},5,a1\n")), "error value");
    }
}

#[test]
fn a_glob_has_no_opposite_and_a_hint_gives_a_path_as_one() {
    let odd = encoded("p1,size,moves\nSample Ö,5,a1\n", WINDOWS_1252);
    let folder = Folder::with(&[("in/!old.jsonl", MISSED.as_bytes()), ("in/{r}[1].csv", &odd)]);
    let hint = report(&folder, "in").err;
    let path =
        hint.split("with ").find_map(|it| it.starts_with("path").then(|| it.split(" and ").next()));
    let settings = format!("[[input]]\n{}\nencoding = \"windows-1252\"\n", path.flatten().unwrap());
    folder.write("mirror-audit.toml", settings.as_bytes());
    assert_eq!(brief(&report(&folder, "in --exclude !old.jsonl").rows(), "p1"), "Sample Ö");
}
