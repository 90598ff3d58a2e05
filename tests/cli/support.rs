//! Runs the binary, and reads what it prints.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_mirror-audit");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The moves of a game that `p2` forfeits on a 5×5 board, under `main-diagonal`.
pub const MIRRORED: &str = "a2 b1 b4 d2 c5 e3";
pub const GOOD: &str = "{\"id\":\"good\",\"size\":5,\"moves\":[[0,0],[1,2]]}\n";
pub const MISSED: &str =
    "{\"id\":\"m\",\"size\":5,\"p1\":\"Ada\",\"p2\":\"Ben\",\"moves\":\"a2 b1 b4 d2 c5 e3 a1\"}\n";

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// The binary under test. `MIRROR_AUDIT` names another, such as one that is to be shipped.
pub fn binary() -> std::ffi::OsString {
    std::env::var_os("MIRROR_AUDIT").unwrap_or(BINARY.into())
}

pub fn run_in(folder: impl AsRef<Path>, args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let mut command = assert_cmd::Command::new(binary());
    command
        .current_dir(folder)
        .args(args)
        .env_remove("CLICOLOR_FORCE")
        .timeout(Duration::from_secs(300));
    let output = command.write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap(), out, err }
}

/// Runs in the project's folder, with `input` piped in.
pub fn run(args: &str, input: impl Into<Vec<u8>>) -> Run {
    run_in(ROOT, &args.split_whitespace().collect::<Vec<_>>(), input)
}

pub fn rows(options: &str, input: impl Into<Vec<u8>>) -> Vec<Value> {
    run(&format!("report --format jsonl --duplicates off {options}"), input).rows()
}

/// The verdict on an input of one game.
#[track_caller]
pub fn row(options: &str, input: impl Into<Vec<u8>>) -> Value {
    let mut rows = rows(options, input);
    assert_eq!(rows.len(), 1, "{rows:#?}");
    rows.remove(0)
}

/// Some fields of each row, as `a b; a b`.
pub fn brief(rows: &[Value], fields: &str) -> String {
    let text =
        |value: &Value| value.as_str().map_or(value.to_string().replace('"', ""), str::to_owned);
    let one = |row: &Value| {
        fields.split(' ').map(|field| text(&row[field])).collect::<Vec<_>>().join(" ")
    };
    rows.iter().map(one).collect::<Vec<_>>().join("; ")
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_invalid(row: &Value, cause: &str) {
    assert_eq!(row["status"], "invalid", "{row}");
    assert_has(row["message"].as_str().unwrap(), cause);
}

impl Run {
    pub fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn csv(&self) -> Vec<Vec<String>> {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).from_reader(self.out.as_bytes());
        reader.deserialize().map(Result::unwrap).collect()
    }
}

pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        files.iter().for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    /// A copy of one of the fixtures' folders.
    pub fn copy_of(fixture: &str) -> Folder {
        let (folder, root) = (Folder::with(&[]), Path::new(ROOT).join("fixtures").join(fixture));
        for entry in walkdir::WalkDir::new(&root)
            .into_iter()
            .map(Result::unwrap)
            .filter(|it| it.path().is_file())
        {
            let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
            folder.write(name, &std::fs::read(entry.path()).unwrap());
        }
        folder
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn run(&self, args: &str) -> Run {
        run_in(&self.0, &args.split_whitespace().collect::<Vec<_>>(), "")
    }
}

pub fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, *bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{ROOT}/fixtures/{name}")).unwrap()
}

/// The settings of a property test that runs the same cases every time.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}
