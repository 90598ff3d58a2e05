//! How the values of options are written, on the command line and in the settings alike.

use std::str::FromStr;

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use crate::batch::duplicates::Handling;
use crate::games::ChessRules;
use crate::input::{InputFormat, Order, Reach};
use crate::limits::JELMATA_SIZES;
use crate::mirror::Symmetry;
use crate::output::LogFormat;
use crate::problem::Finding;
use crate::record::Base;
use crate::record::date::DateOrder;
use crate::record::names::Matching;
use crate::verdict::Decision;

/// Gives names to the values of types that know nothing of clap.
macro_rules! choices {
    ($($kind:ty { $($name:literal => $value:expr),* })*) => {
        $(impl ValueEnum for $kind {
            fn value_variants<'a>() -> &'a [Self] {
                &[$($value),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                let named = [$(($name, $value)),*].into_iter().find(|(_, value)| value == self);
                named.map(|(name, _)| PossibleValue::new(name))
            }
        })*
    };
    ($($kind:ty),*) => {
        $(impl ValueEnum for $kind {
            fn value_variants<'a>() -> &'a [Self] {
                &Self::ALL
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(PossibleValue::new(self.name()))
            }
        })*
    };
}

choices!(Finding, Symmetry, Decision);

choices! {
    Handling { "warn" => Handling::Warn, "skip" => Handling::Skip, "off" => Handling::Off }
    LogFormat { "jsonl" => LogFormat::Jsonl, "pgn" => LogFormat::Pgn, "sgf" => LogFormat::Sgf }
    DateOrder { "dmy" => DateOrder::DayFirst, "mdy" => DateOrder::MonthFirst }
    Matching { "loose" => Matching::Loose, "exact" => Matching::Exact }
    ChessRules { "standard" => ChessRules::Standard, "missoum" => ChessRules::Missoum, "howe" => ChessRules::Howe }
    Reach { "all" => Reach::All, "files" => Reach::Files }
    Order { "time" => Order::Time, "lines" => Order::Lines, "reverse" => Order::Reverse }
    Base { "0" => Base::Stated(0), "1" => Base::Stated(1) }
    InputFormat {
        "jsonl" => InputFormat::JsonLines, "json" => InputFormat::Json, "csv" => InputFormat::Csv,
        "pgn" => InputFormat::Pgn, "sgf" => InputFormat::Sgf
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Axes {
    ColRow,
    RowCol,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Origin {
    TopLeft,
    BottomLeft,
}

#[derive(Clone, Copy, Debug)]
pub struct Size(pub u8);

impl FromStr for Size {
    type Err = String;

    fn from_str(typed: &str) -> Result<Size, String> {
        let size = typed.trim().parse().ok().filter(|size| JELMATA_SIZES.contains(size));
        size.map(Size).ok_or_else(|| {
            format!("a board's size is from {} to {}", JELMATA_SIZES.start(), JELMATA_SIZES.end())
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Evidence(pub f64);

impl FromStr for Evidence {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Evidence, Self::Err> {
        let number = typed.parse().ok().filter(|&number: &f64| number > 0.0 && number.is_finite());
        number.map(Evidence).ok_or("give a number above 0, such as 3.5")
    }
}

#[derive(Clone, Copy, Debug)]
pub struct EncodingLabel(pub &'static Encoding);

impl FromStr for EncodingLabel {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<EncodingLabel, Self::Err> {
        const FORM: &str = "give an encoding's label, such as windows-1252, windows-1251, gb18030, shift_jis, euc-kr or utf-16le";
        Encoding::for_label_no_replacement(typed.as_bytes()).map(EncodingLabel).ok_or(FORM)
    }
}

/// Parses one of these names into its value.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: Vec<(&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |given| {
        choices.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or("unknown")
    })
}
