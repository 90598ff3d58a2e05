//! What a file's name says about it.

use std::path::{Component, Path, PathBuf, Prefix};

pub const COMPRESSIONS: [&str; 4] = ["gz", "zst", "bz2", "xz"];
const CONTAINERS: [&str; 11] =
    ["zip", "tar", "tgz", "tbz", "tbz2", "txz", "tzst", "xlsx", "xlsm", "xls", "ods"];
/// Pictures, web pages, prose and the like, which may quote a game but are no log.
const DOCUMENTS: [&str; 27] = [
    "png", "jpg", "jpeg", "gif", "webp", "svg", "ico", "bmp", "tif", "tiff", "heic", "mp3", "mp4",
    "html", "htm", "css", "js", "md", "rst", "tex", "pdf", "rtf", "doc", "docx", "odt", "pptx",
    "epub",
];

/// In lower case, looking through compression and rotation: `jsonl` for `games.jsonl.2.gz` and for
/// `games.jsonl-20260105`.
pub fn extension(name: &str) -> Option<String> {
    let (_, extensions) =
        name.rsplit(['/', '!', std::path::MAIN_SEPARATOR]).next()?.split_once('.')?;
    let is_a_count =
        |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b"-_".contains(&byte));
    let mut extensions = extensions.rsplit('.').map(str::to_ascii_lowercase);
    let mut last = extensions.find(|it| !COMPRESSIONS.contains(&it.as_str()) && !is_a_count(it))?;
    last.truncate(last.find('-').filter(|&at| is_a_count(&last[at..])).unwrap_or(last.len()));
    Some(last)
}

/// Whether an entry of a folder is hidden, or was put there by a program that people use on the folder.
pub fn is_clutter(name: &str) -> bool {
    (name.starts_with('.') && !matches!(name, "." | "..")) || is_clutter_in_an_archive(name)
}

/// A leading dot hides nothing here, as tar stores whole paths such as `.local/share`.
pub fn is_clutter_in_an_archive(path: &str) -> bool {
    path.split('/').any(|part| {
        part.starts_with("._")
            || part.starts_with("~$")
            || matches!(part, ".git" | "__MACOSX" | "Thumbs.db")
    })
}

/// Whether a name is that of a program's log, rotated or not.
pub fn is_a_program_log(name: &str) -> bool {
    extension(name).is_some_and(|it| matches!(&*it, "log" | "out"))
}

pub fn is_container(name: &str) -> bool {
    extension(name).is_some_and(|it| CONTAINERS.contains(&&*it))
}

/// The file on the disk that holds a member or a sheet such as `logs.zip!a.jsonl`. A path may hold a `!` too.
pub fn container_of(name: &str) -> Option<&str> {
    name.match_indices('!').map(|(at, _)| &name[..at]).find(|start| Path::new(start).is_file())
}

/// From the root and with no `..`, without following links.
pub fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            // Windows puts `\\?\` before a path whose links were followed.
            Component::Prefix(prefix) if let Prefix::VerbatimDisk(letter) = prefix.kind() => {
                whole.push(format!("{}:", char::from(letter)))
            }
            part => whole.push(part),
        }
    }
    whole
}

pub fn is_document(name: &str) -> bool {
    extension(name).is_some_and(|it| DOCUMENTS.contains(&&*it))
}

/// Whether a name that is not that of a format could still be a file of games, or a compressed one.
pub fn may_be_text_of_games(name: &str) -> bool {
    is_a_program_log(name)
        || extension(name).is_none_or(|it| matches!(&*it, "txt" | "text" | "xml" | "dat"))
}
