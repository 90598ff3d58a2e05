pub mod check;
pub mod man;
pub mod report;
pub mod show;
pub mod stats;
