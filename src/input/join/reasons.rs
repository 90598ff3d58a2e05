//! Which of the reasons in a game's records say why it ended. A server also gives reasons for a lost
//! connection or a warning, and those must neither excuse a wrong result nor claim a forfeit.

use crate::record::Record;

#[derive(Default)]
pub struct Reasons<'a> {
    given: Vec<Reason<'a>>,
    /// The place of the record that is going by, from 0.
    record: usize,
    /// The places of the first and the latest move, and of the latest result.
    first_move: Option<usize>,
    last_move: Option<usize>,
    result: Option<usize>,
}

struct Reason<'a> {
    text: &'a str,
    record: usize,
    /// Its record has a move or a result too.
    is_of_the_game: bool,
}

impl<'a> Reasons<'a> {
    pub fn take(&mut self, text: &'a str) {
        self.given.push(Reason { text, record: self.record, is_of_the_game: false });
    }

    pub fn note_a_result(&mut self) {
        self.result = Some(self.record);
    }

    #[inline]
    pub fn end_record(&mut self, is_a_move: bool) {
        if is_a_move {
            self.first_move.get_or_insert(self.record);
            self.last_move = Some(self.record);
        }
        for reason in self.given.iter_mut().rev().take_while(|it| it.record == self.record) {
            reason.is_of_the_game = is_a_move || self.result == Some(self.record);
        }
        self.record += 1;
    }

    /// Takes out of the record's claims what was said between two moves, and what was said after a result
    /// that has a reason already.
    pub fn settle(self, record: &mut Record<'a>) {
        let Reasons { given, first_move, last_move, result, .. } = self;
        let is_in_mid_game = |at: usize| Some(at) > first_move && Some(at) < last_move;
        let is_after_the_end = |at: usize| result.is_some() && Some(at) > result.max(last_move);
        let (mut closing, mut others): (Vec<_>, Vec<_>) = given.into_iter().partition(|it| {
            it.is_of_the_game || !(is_in_mid_game(it.record) || is_after_the_end(it.record))
        });
        if closing.is_empty() {
            closing.extend(others.extract_if(.., |it| is_after_the_end(it.record)));
        }
        if others.is_empty() {
            return;
        }
        let all = record.claims.reason.take().unwrap_or_default();
        let is_left =
            |part: &&str| !part.is_empty() && !others.iter().any(|it| it.text.contains(part));
        let left = all.split("; ").filter(is_left).map(|part| part.to_owned().into());
        for reason in left.chain(closing.iter().map(|it| it.text.into())) {
            record.claims.add_reason(Some(reason));
        }
    }
}
