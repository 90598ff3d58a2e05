//! Tests through the real binary: a file for each command, and one for each kind of trouble.
#![allow(clippy::unwrap_used)]

mod baseline;
mod cases;
mod check;
mod chess;
mod conservation;
mod containers;
mod damage;
mod docs;
mod duplicates;
mod events;
mod exports;
mod faults;
mod go;
mod growth;
mod hints;
mod html;
mod output_file;
mod paths;
mod pipes;
mod promise;
mod questions;
mod records;
mod reference;
mod report;
mod rules;
mod screen;
mod settings;
mod show;
mod stats;
mod strict;
mod support;
mod text_safety;
mod usage;
mod warnings;
mod workbooks;
