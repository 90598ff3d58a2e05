//! Goes through a zipped workbook before it is parsed, as the parsers hold whole strings and trust sizes.

use std::io::{self, Read};

use memchr::memmem;

use super::Zip;
use crate::limits::{MAX_RECORD_BYTES, MAX_SHARED_TEXT_BYTES, MAX_UNPACKED_BYTES};
use crate::problem::Cause;

/// More than any of the marks that are looked for.
const OVERLAP: usize = 32;

#[derive(Default)]
pub struct Inspection {
    /// Finding them takes a second reading of each sheet, which most workbooks can be spared.
    pub has_merged_cells: bool,
    pub is_encrypted: bool,
}

pub fn inspect(archive: &mut Zip) -> io::Result<Inspection> {
    let sizes = (0..archive.len()).map(|index| Ok(archive.by_index_data(index)?.size()));
    if sizes.collect::<io::Result<Vec<u64>>>()?.into_iter().fold(0, u64::saturating_add)
        > MAX_UNPACKED_BYTES
    {
        return Err(Cause::WorkbookTooLarge.into());
    }
    let (mut inspection, mut chunk) = (Inspection::default(), Vec::new());
    for index in 0..archive.len() {
        let mut part = archive.by_index(index)?;
        let (is_manifest, is_xml) =
            (part.name_raw().ends_with(b"manifest.xml"), part.name_raw().ends_with(b".xml"));
        if part.name_raw().to_ascii_lowercase().ends_with(b"sharedstrings.xml")
            && part.size() > MAX_SHARED_TEXT_BYTES
        {
            return Err(Cause::SharedTextTooLarge.into());
        }
        let (mut left, mut since_a_tag) = (part.size(), 0);
        loop {
            chunk.drain(..chunk.len().saturating_sub(OVERLAP));
            let len = part.by_ref().take(64 << 10).read_to_end(&mut chunk)?;
            if len == 0 {
                break;
            }
            left = left
                .checked_sub(len as u64)
                .ok_or_else(|| io::Error::other("a part is larger than it says"))?;
            since_a_tag =
                if memchr::memchr(b'<', &chunk).is_some() { 0 } else { since_a_tag + len };
            if is_xml && since_a_tag > MAX_RECORD_BYTES {
                return Err(Cause::RowTooLarge.into());
            }
            inspection.has_merged_cells |= memmem::find(&chunk, b"mergeCell").is_some();
            inspection.is_encrypted |=
                is_manifest && memmem::find(&chunk, b"encryption-data").is_some();
        }
    }
    Ok(inspection)
}
