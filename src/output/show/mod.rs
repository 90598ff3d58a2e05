//! `show`: picks one game out of a batch, and explains or draws it.

mod board;
mod text;

use std::io::{self, Write};

use super::{InForce, Output, Palette, phrases, svg};
use crate::batch::{Merge, Summary};
use crate::problem::{Cause, Finding};
use crate::record::Masks;
use crate::verdict::{Trace, Verdict};

/// How many games are offered to choose from.
const OFFERED: usize = 20;

#[derive(Clone, Copy, Debug)]
pub enum ShowStyle {
    Text(Palette),
    Svg,
}

pub struct Show<'a> {
    pub id: Option<&'a str>,
    pub record: Option<u64>,
    pub line: Option<u64>,
    pub style: ShowStyle,
    pub options: InForce<'a>,
}

/// The games that were seen, and those of them that were asked for.
#[derive(Default)]
pub struct Choice {
    pub matches: u64,
    /// A line about each of the first matches, and about each of the first games.
    pub matching: Vec<String>,
    pub others: Vec<String>,
    /// The first match: how it is shown, and whether it is invalid.
    pub first: Option<(String, bool)>,
    /// How many e-mail addresses its picture hides.
    masked: usize,
    /// The games that a ruling has voided. One of them is shown only if no other game matches.
    voided: Option<Box<Choice>>,
}

impl Merge for Choice {
    fn merge(&mut self, other: Choice) {
        self.matches += other.matches;
        self.masked += other.masked;
        self.matching.extend(other.matching.into_iter().take(OFFERED - self.matching.len()));
        self.others.extend(other.others.into_iter().take(OFFERED - self.others.len()));
        self.first = self.first.take().or(other.first);
        other
            .voided
            .into_iter()
            .for_each(|voided| self.voided.get_or_insert_default().merge(*voided));
    }
}

impl Output for Show<'_> {
    type Part = Choice;
    type State = Choice;

    fn add(&self, part: &mut Choice, verdict: &Verdict, trace: &dyn Fn() -> Trace) {
        let place = verdict.place;
        let matches = self.id.is_none_or(|id| {
            verdict
                .labels
                .id
                .as_deref()
                .map_or_else(|| phrases::game(verdict) == id, |own| own == id)
        }) && self.record.is_none_or(|record| record == place.record)
            && self.line.is_none_or(|line| line == place.line);
        let offers = if matches { &mut part.matching } else { &mut part.others };
        if offers.len() < OFFERED {
            let round = verdict
                .labels
                .round
                .as_ref()
                .map_or(String::new(), |_| format!(" ({})", phrases::setting(verdict)));
            offers.push(format!(
                "{}: line {}, record {}: {}{round}",
                place.file,
                place.line,
                place.record,
                phrases::title(verdict)
            ));
        }
        part.matches += u64::from(matches);
        if matches && part.first.is_none() {
            let (trace, options) = (
                trace(),
                (self.options)(verdict.replay.ruleset, verdict.record.moves.coordinates()),
            );
            let shown = match self.style {
                ShowStyle::Text(palette) => text::explain(verdict, &trace, &options, palette),
                ShowStyle::Svg => {
                    let mut masks = Masks::default();
                    masks.add(verdict.labels);
                    part.masked = masks.count();
                    verdict.published(&masks, |verdict| svg::picture(verdict, &trace, &options))
                }
            };
            part.first = Some((shown, verdict.findings.contains(Finding::Invalid)));
        }
    }

    fn add_voided(&self, part: &mut Choice, verdict: &Verdict, trace: &dyn Fn() -> Trace) {
        self.add(part.voided.get_or_insert_default(), verdict, trace);
    }

    fn write(&self, choice: &mut Choice, part: Choice, _: &mut dyn Write) -> io::Result<()> {
        choice.merge(part);
        Ok(())
    }

    fn closing_problems(&self, choice: &mut Choice, _: &Summary) -> Vec<Cause> {
        if let Some(voided) =
            choice.voided.take().filter(|it| choice.matches == 0 && it.matches > 0)
        {
            *choice = *voided;
        }
        Vec::from_iter(Cause::addresses_masked(choice.masked).filter(|_| choice.matches == 1))
    }

    fn finish(&self, choice: &mut Choice, _: &Summary, out: &mut dyn Write) -> io::Result<()> {
        match &choice.first {
            Some((shown, _)) if choice.matches == 1 => out.write_all(shown.as_bytes()),
            _ => Ok(()),
        }
    }
}
