pub mod open;
pub mod stream;
pub mod walk;
