//! What a file's name says about it.

use std::path::Path;

use crate::problem::Cause;

const COMPRESSIONS: [&str; 2] = ["gz", "zst"];
const WORKBOOKS: [&str; 5] = ["xlsx", "xlsm", "xls", "ods", "numbers"];
const DATABASES: [&str; 12] = [
    "db", "sqlite", "sqlite3", "duckdb", "sql", "dump", "bson", "parquet", "mdb", "accdb", "cbh",
    "si4",
];
/// Pictures, web pages, prose and the like, which may quote a game but are no log.
const DOCUMENTS: [&str; 27] = [
    "png", "jpg", "jpeg", "gif", "webp", "svg", "ico", "bmp", "tif", "tiff", "heic", "mp3", "mp4",
    "html", "htm", "css", "js", "md", "rst", "tex", "pdf", "rtf", "doc", "docx", "odt", "pptx",
    "epub",
];

/// In lower case, looking through `.gz` and the like.
pub fn extension(name: &str) -> Option<String> {
    let path = Path::new(name);
    match path.extension()?.to_str()?.to_ascii_lowercase() {
        last if COMPRESSIONS.contains(&&*last) => extension(path.file_stem()?.to_str()?),
        last => Some(last),
    }
}

pub fn is_document(name: &str) -> bool {
    extension(name).is_some_and(|it| DOCUMENTS.contains(&&*it))
}

/// Why a file that may hold games is not read, if its name shows that.
pub fn unsupported(name: &str) -> Option<Cause> {
    match &*extension(name)? {
        it if WORKBOOKS.contains(&it) => {
            Some(Cause::UnsupportedKind { kind: "a workbook", cure: "save the sheet as CSV" })
        }
        it if DATABASES.contains(&it) => Some(DATABASE),
        _ => None,
    }
}

pub const DATABASE: Cause =
    Cause::UnsupportedKind { kind: "a database", cure: "export the games as CSV or JSON" };
