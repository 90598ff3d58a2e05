//! The examples in the docs are run, and must print what the docs show.
//!
//! A page is followed from top to bottom in an empty folder, as a reader would follow it. A heading of the third
//! level starts afresh. A block marked `file=NAME` is saved, and one marked `append=NAME` is added to that file.
//! In a `console` block, `...` stands for any number of lines.
//!
//! `UPDATE_DOCS=1 cargo test docs` writes the present output into the pages.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::*;

#[test]
fn examples_print_what_they_show() {
    let manual = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|it| it.unwrap().path());
    let pages = manual.filter(|it| it.extension().is_some_and(|it| it == "md"));
    for path in pages.chain([Path::new(ROOT).join("README.md")]) {
        let page = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let sections: Vec<String> = page.split("\n### ").map(follow).collect();
        let true_page = sections.join("\n### ");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, true_page).unwrap();
        } else {
            let lines = page.lines().zip(true_page.lines()).zip(1..);
            let difference = lines.into_iter().find(|((shown, printed), _)| shown != printed);
            assert!(page == true_page, "{}: {difference:#?}", path.display());
        }
    }
}

/// Returns the text, with the true output in place of any that is wrong.
fn follow(section: &str) -> String {
    let folder = Folder::with(&[]);
    for sample in ["tournament", "server", "chess", "go"].map(|it| format!("fixtures/{it}")) {
        for file in fs::read_dir(Path::new(ROOT).join(&sample)).unwrap().map(Result::unwrap) {
            let name = format!("{sample}/{}", file.file_name().display());
            folder.write(&name, &fs::read(file.path()).unwrap());
        }
    }
    let part = |(place, part): (usize, &str)| {
        let Some((mark, body)) = part.split_once('\n').filter(|_| place % 2 == 1) else {
            return part.to_owned();
        };
        match mark.split_once(' ').and_then(|(_, action)| action.split_once('=')) {
            Some(("file", name)) => folder.write(name, format!("{body}\n").as_bytes()),
            Some(("append", name)) => {
                folder.write(name, format!("{}\n{body}\n", folder.read(name)).as_bytes())
            }
            _ if mark == "console" => {
                let commands = part.split("\n$ ").skip(1).map(|it| true_example(it, &folder));
                return commands.fold(mark.to_owned(), |block, it| format!("{block}\n$ {it}"));
            }
            _ => {}
        }
        part.to_owned()
    };
    section.split("\n```").enumerate().map(part).collect::<Vec<_>>().join("\n```")
}

/// Takes a command and the lines that are shown under it.
fn true_example(example: &str, folder: &Folder) -> String {
    let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
    let printed = output_of(command, folder);
    let printed: Vec<&str> = printed.lines().map(str::trim_end).collect();
    match fits(&shown.lines().collect::<Vec<_>>(), &printed) {
        true => example.to_owned(),
        false => [command].into_iter().chain(printed).collect::<Vec<_>>().join("\n"),
    }
}

/// Both streams, as a terminal would show them. Only double quotes group words, as in every shell.
fn output_of(command: &str, folder: &Folder) -> String {
    let words = command.split('"').enumerate().flat_map(|(place, text)| match place % 2 {
        0 => text.split_whitespace().collect(),
        _ => vec![text],
    });
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = Command::new(binary())
        .args(words.skip(1))
        .current_dir(&folder.0)
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::null())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let mut printed = String::new();
    reader.read_to_string(&mut printed).unwrap();
    child.wait().unwrap();
    printed
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|it| fits(rest, &printed[it..])),
        ([line, rest @ ..], [first, later @ ..]) => line == first && fits(rest, later),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

#[test]
fn a_wrong_example_is_noticed() {
    let page = |shown: &str| format!("text\n```console\n$ mirror-audit --version\n{shown}\n```\n");
    let true_page = page(concat!("mirror-audit ", env!("CARGO_PKG_VERSION")));
    assert_eq!(follow(&page("...\nmirror-audit 0")), true_page);
    assert_eq!(follow(&page("...")), page("..."));
}

#[test]
fn the_readmes_picture_is_what_the_product_draws() {
    let drawn = run("show fixtures/tournament --id r1-b2 --format svg", "").out;
    assert_eq!(
        drawn,
        std::fs::read_to_string(format!("{ROOT}/docs/forfeit.svg")).unwrap().replace("\r\n", "\n")
    );
}
