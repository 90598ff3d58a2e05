//! Words what goes wrong in a dependency that reads a damaged file.

use std::io;

use crate::problem::{Cause, describe};

/// Runs `read`, and words its error or its panic as damage to this `kind` of file.
pub fn guarded<T>(kind: &'static str, read: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    crate::panics::catch(read)
        .unwrap_or_else(|| Err(io::Error::other("its reader gave up")))
        .map_err(|error| match error.kind() {
            io::ErrorKind::Interrupted | io::ErrorKind::BrokenPipe => error,
            _ if error.raw_os_error().is_some()
                || error.get_ref().is_some_and(|inner| inner.is::<Cause>()) =>
            {
                error
            }
            io::ErrorKind::UnexpectedEof => Cause::ContainerCutOff { kind }.into(),
            _ => Cause::ContainerDamaged { kind, flaw: describe(&error).into() }.into(),
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_error_that_names_the_kind_of_file() {
        let error = guarded::<()>("workbook", || panic!("out of bounds")).unwrap_err();
        assert_eq!(Cause::from(error).to_string(), "the workbook is damaged (its reader gave up)");
    }
}
