//! Makes a record of a joined game.

use super::details::Details;
use super::game::{JoinedGame, Moves, Reads};
use crate::games::{self, Rules};
use crate::input::fields::{Draft, Field, Options, Target, Targets, Value};
use crate::problem::{Cause, Problem};
use crate::record::{Base, Record};

/// What all joined games of a run share.
pub struct Context {
    pub(super) details: Details,
    pub(super) rules: Rules,
}

impl JoinedGame {
    pub fn record<'a>(
        &'a self,
        context: &'a Context,
        options: &Options,
        met: &mut Targets,
    ) -> Record<'a> {
        let mut record = self.record_with(&self.moves, context, options, met);
        let Some(rare) = &self.rare else { return self.finish(record, context) };
        let mut flaw = rare.flaw.clone();
        let mut tripping = |moves| {
            let record = self.record_with(moves, context, options, met);
            games::forfeit_turn(&record, &context.rules).map(|turn| (record, turn as usize))
        };
        if let Some((refused, turn)) = rare.with_refused.iter().find_map(&mut tripping) {
            flaw = flaw.or(refused
                .move_lines
                .map(|lines| lines.locate(Cause::ForfeitRefused.on_turn(turn))));
        }
        // The rule ends the game at once, so whatever follows an undo of it is no part of the game.
        if let Some((before, turn)) = rare.before_undos.iter().find_map(tripping) {
            let is_played_again =
                before.moves.points().get(..turn) == record.moves.points().get(..turn);
            // An undo that was sent twice takes back a move too many, which leaves a gap in the turns.
            let has_a_gap = self.moves.list.fault.is_some();
            if (is_played_again || has_a_gap) && rare.may_have_resends {
                flaw = flaw.or(Some(Cause::MayBeResent.into()));
            }
            record = before;
            record.claims.is_forfeit_undone = true;
            record.claims.scores = [None, None];
        }
        if let Some(flaw) = flaw {
            spoil(&mut record, flaw);
        }
        self.finish(record, context)
    }

    fn record_with<'a>(
        &'a self,
        moves: &'a Moves,
        context: &'a Context,
        options: &Options,
        met: &mut Targets,
    ) -> Record<'a> {
        let mut draft = Draft::new(options, met);
        draft.set(Target::Field(Field::Id), Value::Text((*self.id).into()));
        for &(entry, reads) in &self.details {
            let values = context.details.values(entry).filter(|&(target, _)| reads.takes(target));
            values.for_each(|(target, value)| draft.set(target, value));
        }
        draft.date_if_undated(|| self.last_time.written());
        let mut list = moves.list.clone();
        if options.coordinates.base == Base::ShownOne {
            list.count_from_one();
        }
        draft.set_moves(list);
        let mut record = draft.finish();
        record.move_lines = Some(&moves.lines);
        record.is_announced = self.is_announced;
        record.labels.occasion = self.occasion;
        record
    }

    fn finish<'a>(&self, mut record: Record<'a>, context: &Context) -> Record<'a> {
        // The size is lost with the start, and the start is what to look for.
        if self.lacks_its_start
            && record.problems.fault().is_some_and(|it| matches!(it.cause, Cause::NoSize { .. }))
        {
            record.problems.overrule(Cause::NoStart);
        }
        let is_invalid = record.problems.fault().is_some();
        record.labels.may_be_other_text =
            !record.shows_play() && (record.labels.is_nameless() || is_invalid);
        if record.problems.has_a_finding() {
            record.source = self.words(context).into_bytes().into();
        }
        record
    }

    /// The text that a fingerprint takes for the game's, where something in it could not be read.
    #[cold]
    fn words(&self, context: &Context) -> String {
        let values = self.details.iter().flat_map(|&(entry, _)| context.details.values(entry));
        let of_fields =
            values.filter(|(target, _)| target.field().is_some_and(|it| it != Field::Date));
        let cells = self.moves.list.points.iter().map(|it| format!("{} {} ", it.x, it.y));
        of_fields.map(|(_, value)| format!("{} ", value.as_str())).chain(cells).collect()
    }
}

/// The turns before a repeated one still count. After any other flaw, no move can be trusted to stand on its turn.
fn spoil(record: &mut Record, flaw: Problem) {
    match (&mut record.moves, flaw.at.turn) {
        (crate::record::Moves::Jelmata(moves), Some(turn))
            if matches!(flaw.cause, Cause::TurnRepeat { .. }) =>
        {
            moves.points.truncate(turn as usize - 1)
        }
        (moves, _) => moves.clear(),
    }
    record.problems.overrule(flaw);
}

impl Reads {
    fn takes(self, target: Target) -> bool {
        match target.field() {
            Some(
                Field::Event
                | Field::Round
                | Field::Size
                | Field::P1
                | Field::P2
                | Field::Players
                | Field::Starter,
            ) => true,
            Some(Field::Reason) => self.claims && self.reasons,
            Some(Field::Scores | Field::P1Score | Field::P2Score) => self.scores,
            Some(Field::Moves | Field::Kind | Field::Message | Field::Player | Field::Colour) => {
                false
            }
            _ => self.claims,
        }
    }
}
