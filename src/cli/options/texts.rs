//! Reads a value of the settings file as the text that would be typed for it.

use std::fmt::{self, Display};
use std::str::FromStr;

use clap::ValueEnum;
use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};

pub fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    Ok(read(value, Arity::One, parse)?.pop())
}

pub fn chosen<'de, D: Deserializer<'de>, T: ValueEnum>(value: D) -> Result<Option<T>, D::Error> {
    Ok(read(value, Arity::One, choose)?.pop())
}

/// A table's entries are read as `KEY=VALUE`.
pub fn all_parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    value: D,
) -> Result<Vec<T>, D::Error> {
    read(value, Arity::Several, parse)
}

pub fn all_chosen<'de, D: Deserializer<'de>, T: ValueEnum>(value: D) -> Result<Vec<T>, D::Error> {
    let lists = read(value, Arity::Several, |text| {
        text.split(',').map(choose).collect::<Result<Vec<T>, _>>()
    })?;
    // An empty list would leave the option's default in force, which is not what it says.
    match lists.is_empty() {
        true => Err(D::Error::custom("the list is empty")),
        false => Ok(lists.into_iter().flatten().collect()),
    }
}

/// One text with commas, or a list of its parts.
pub fn parsed_from_parts<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    let parts: Vec<String> = all_parsed(value)?;
    parse(&parts.join(",")).map(Some).map_err(D::Error::custom)
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|flaw| format!("invalid value '{text}': {flaw}"))
}

fn choose<T: ValueEnum>(text: &str) -> Result<T, String> {
    T::from_str(text, false).map_err(|_| {
        let names = T::value_variants()
            .iter()
            .filter_map(|it| Some(it.to_possible_value()?.get_name().to_owned()));
        format!("invalid value '{text}'; possible values: {}", names.collect::<Vec<_>>().join(", "))
    })
}

fn read<'de, D: Deserializer<'de>, T>(
    value: D,
    arity: Arity,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, D::Error> {
    let mut values = Vec::new();
    value.deserialize_any(Texts {
        arity,
        take: &mut |text| parse(text).map(|value| values.push(value)),
    })?;
    Ok(values)
}

#[derive(Clone, Copy, PartialEq)]
enum Arity {
    One,
    Several,
}

/// Hands over each text as it is met, so that an error has that text's line.
struct Texts<'a> {
    arity: Arity,
    take: &'a mut dyn FnMut(&str) -> Result<(), String>,
}

impl<'de> DeserializeSeed<'de> for Texts<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        value.deserialize_any(self)
    }
}

impl Texts<'_> {
    fn expect_several<E: Error>(&self) -> Result<(), E> {
        if self.arity == Arity::Several {
            Ok(())
        } else {
            Err(E::custom("this takes one number or text"))
        }
    }
}

impl<'de> Visitor<'de> for Texts<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number or a text")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        (self.take)(text).map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.expect_several()?;
        while list.next_element_seed(Texts { arity: Arity::One, take: self.take })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<(), A::Error> {
        self.expect_several()?;
        while let Some(key) = table.next_key::<String>()? {
            table.next_value_seed(Texts {
                arity: Arity::Several,
                take: &mut |text| (self.take)(&format!("{key}={text}")),
            })?;
        }
        Ok(())
    }
}
