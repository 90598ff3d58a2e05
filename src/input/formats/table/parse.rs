//! Makes a game of a table's row, or a row to be joined.

use super::layout::{self, Holds, Layout, reads_as_moves};
use crate::input::fields::{Draft, Field, FieldMap, Options, Target, Value, unread};
use crate::input::formats::parts::{Collector, Syntax};
use crate::input::join::{Source, Time};
use crate::input::raw::{Damage, RawRecords, Unparsed};
use crate::input::source::NO_VALUE;
use crate::input::text::CELL_GAP;
use crate::problem::{Cause, Passed, quoted};
use crate::record::Record;

impl Syntax for Layout {
    fn parse<'b>(&self, records: &'b RawRecords, collector: &mut Collector<'_, 'b>) {
        collector.note_keys(&self.names);
        if let Holds::Facts(why) = &self.holds {
            collector.byproducts.events.refusal = Some(why.clone());
        }
        // A sheet's name is its round, as if in one more column.
        let round = self.round.as_ref().filter(|_| !self.field_map.has(Field::Round));
        let field_map = self.field_map.clone().with(round.map(|_| self.names.len()), Field::Round);
        let holds_games = self.holds == Holds::Games;
        let may_have_lost_names = self.is_of_a_sheet || records.contains(b'?');
        let mut values = Vec::new();
        for unparsed in records.iter() {
            values.clear();
            layout::push_values(unparsed.text, &mut values);
            let may_be_odd = may_have_lost_names || unparsed.has_lost(unparsed.text);
            let is_plain = !may_be_odd
                && values.len() == self.names.len()
                && self.cell_beyond(&values).is_none();
            let flaw = if is_plain {
                None
            } else {
                self.flaw(&values, &unparsed, may_be_odd, collector.options).map(Box::new)
            };
            if let Some(round) = round {
                values.resize(self.names.len(), Value::Text("".into()));
                values.push(Value::Text(round.clone().into()));
            }
            if holds_games {
                let mut record = self.game(&field_map, &values, flaw, &unparsed, collector);
                collector.game(&mut record, &unparsed);
                continue;
            }
            let fault = unparsed.held.damage.as_deref().or(flaw.as_deref()).map(|damage| {
                Box::new(match damage {
                    Damage::Cut => Cause::CutOff,
                    Damage::Fault(fault) => fault.cause.clone(),
                    Damage::Doubt(cause) => cause.clone(),
                })
            });
            let is_a_remark = |(column, _): (usize, Field)| {
                column == 0 || values.get(column).is_none_or(|it| it.as_str().is_empty())
            };
            if matches!(self.holds, Holds::Facts(_)) && self.fields().all(is_a_remark) {
                collector.note(Passed::OtherRow.once(), &unparsed);
                continue;
            }
            let source = Source {
                field_map: &field_map,
                values: &values,
                line: unparsed.held.line,
                fault,
                outer_time: &Time::default,
                has_a_bare_id: false,
                is_audited: false,
                is_a_row: true,
            };
            collector.byproducts.events.add(
                source,
                collector.options,
                &mut collector.byproducts.met,
            );
        }
    }

    fn may_hold_jelmata_games(&self) -> bool {
        self.holds == Holds::Games
    }
}

impl Layout {
    /// The cell after the moves, if its column has no name, as when a sheet has a cell for each move.
    #[inline]
    fn cell_beyond<'v>(&self, values: &'v [Value]) -> Option<&'v str> {
        let is_unnamed = matches!(self.holds, Holds::Games)
            && self.names.get(self.needed).is_none_or(String::is_empty);
        values.get(self.needed).filter(|_| is_unnamed).map(Value::as_str)
    }

    /// What is wrong with a row's cells, whatever they mean. `may_be_odd` says that one may have lost its text.
    fn flaw(
        &self,
        values: &[Value],
        unparsed: &Unparsed,
        may_be_odd: bool,
        options: &Options,
    ) -> Option<Damage> {
        let fault = |cause: Cause| Some(Damage::Fault(cause.into()));
        let cells = values.len() as u64;
        let columns = self.names.len();
        let is_regular = values.len() == columns || self.is_of_a_sheet;
        if !is_regular && unparsed.may_hide_a_character_in(CELL_GAP) && values.len() > self.width {
            return fault(Cause::not_utf8());
        }
        let mut doubt = None;
        for (column, target) in self.field_map.targets().take_while(|_| may_be_odd) {
            match values.get(column).map_or("", Value::as_str) {
                NO_VALUE => {
                    return fault(Cause::FormulaWithNoValue {
                        column: quoted(&self.names[column]),
                    });
                }
                value if unparsed.has_lost(value) => return fault(Cause::not_utf8()),
                name if matches!(target, Target::Field(Field::P1 | Field::P2))
                    && is_lost_on_saving(name) =>
                {
                    doubt = Some(Cause::NameLostOnSaving { written: quoted(name) })
                }
                _ => {}
            }
        }
        if !is_regular && values.iter().skip(columns).any(|it| !it.as_str().is_empty()) {
            return fault(Cause::LongRow { cells, columns });
        }
        if !is_regular && values.len() < self.needed {
            return fault(Cause::ShortRow { cells, columns });
        }
        if self.cell_beyond(values).is_some_and(|next| reads_as_moves(next, 1, options)) {
            return fault(Cause::MovesSpill);
        }
        let is_too_wide = !is_regular && values.len() > self.width;
        is_too_wide
            .then_some(Cause::ExtraCell { cells, usual: self.width })
            .or(doubt)
            .map(Damage::Doubt)
    }

    #[inline]
    fn game<'b>(
        &self,
        field_map: &FieldMap,
        values: &[Value<'b>],
        flaw: Option<Box<Damage>>,
        unparsed: &Unparsed,
        collector: &mut Collector,
    ) -> Record<'b> {
        let options = collector.options;
        let mut draft = Draft::new(options, &mut collector.byproducts.met);
        if self.is_of_a_sheet {
            // A sheet's row has empty cells as far as the eye can see.
            draft.set(Target::Field(Field::Moves), Value::Text("".into()));
        }
        field_map.read(values, |target, value| {
            if value.as_str() != NO_VALUE {
                draft.set(target, value.clone());
            }
        });
        let is_regular = flaw.is_none() && unparsed.held.damage.is_none();
        match flaw.map(|it| *it) {
            Some(Damage::Fault(fault)) => draft.overrule(fault.cause),
            Some(Damage::Doubt(cause)) => draft.reject(cause),
            _ => {}
        }
        let mut record = draft.finish();
        if !record.problems.is_empty() {
            unread::explain(&mut record, &self.names, values);
        }
        let lacks_an_opponent = self.has_both_players() && record.labels.players.contains(&None);
        if lacks_an_opponent && !record.shows_play() && is_regular && record.problems.is_empty() {
            record.problems.add(Passed::OtherRow.once());
        }
        let is_doubtful = record.labels.is_nameless() || !record.problems.is_empty();
        record.labels.may_be_other_text = !is_regular || (is_doubtful && !record.shows_play());
        record
    }
}

/// A spreadsheet writes `?` for each letter that the encoding of its CSV lacks.
fn is_lost_on_saving(name: &str) -> bool {
    name.contains("??") && name.chars().all(|sign| sign == '?' || !sign.is_alphanumeric())
}
