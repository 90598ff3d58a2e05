//! Feeds any bytes to the reader that `FORMAT` names. `docs/architecture.md` says how to run it.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mirror_audit::fuzz(bytes));
