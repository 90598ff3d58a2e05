//! Finds the result, as the field whose values agree with the replay. That also gives each value's meaning.

use super::setting::{Choice, Setting};
use super::study::{Names, Study};
use super::table::{counts, is_most};
use crate::input::fields::Field;
use crate::mirror::{Outcome, Player};
use crate::record::names;

const OUTCOMES: [Outcome; 3] = [Outcome::Win(Player::P1), Outcome::Win(Player::P2), Outcome::Draw];
/// A column with more values than this holds no codes for the result.
const MAX_CODES: usize = 12;
/// The logarithm of the odds that codes must have against chance, besides 1 for each of them.
const ENOUGH: f64 = 6.0;

/// What the replay says of the games that have one value: how many each of [`OUTCOMES`] has.
struct Code<'v> {
    written: &'v str,
    games: [usize; 3],
}

impl Code<'_> {
    fn decided(&self) -> usize {
        self.games.iter().sum()
    }

    /// The place of its commonest outcome.
    fn meaning(&self) -> usize {
        (0..OUTCOMES.len()).rev().max_by_key(|&it| self.games[it]).unwrap_or(0)
    }

    fn agreeing(&self) -> usize {
        self.games[self.meaning()]
    }
}

/// In how many games a column names the winner of the replay, and in how many the loser.
pub fn agreement(study: &Study, fact: usize, names: &Names) -> [usize; 2] {
    let count = |side: fn(Player) -> Player| {
        let is_named = |&game: &usize| match study.games[game].winner {
            Some(Outcome::Win(winner)) => {
                !names[game][side(winner).index()].is_empty()
                    && names::is_same(
                        &names[game][side(winner).index()],
                        study.column(fact).get(game),
                    )
            }
            _ => false,
        };
        (0..names.len()).filter(is_named).count()
    };
    [count(|winner| winner), count(Player::opponent)]
}

pub fn find(study: &mut Study, names: Option<&Names>) {
    let usual = study.usual(Field::Result).or(study.usual(Field::Outcome));
    let is_a_name = |fact: usize, game: usize| {
        names.is_some_and(|names| {
            names[game]
                .iter()
                .any(|name| !name.is_empty() && names::is_same(name, study.column(fact).get(game)))
        })
    };
    let is_understood = |fact: usize, game: usize| {
        let words = &study.groups[study.facts[fact].group].given.result_words;
        is_a_name(fact, game) || is_a_word(study.column(fact).get(game), words)
    };
    // The values of a column that the audit cannot read by itself.
    let codes = |fact: usize| {
        let column = study.column(fact);
        let games: Vec<usize> = (0..study.games.len())
            .filter(|&game| {
                !column.get(game).is_empty()
                    && !study.games[game].points.is_empty()
                    && !is_understood(fact, game)
            })
            .collect();
        let with = |written: &str, outcome| {
            games
                .iter()
                .filter(|&&game| {
                    study.games[game].winner == Some(outcome) && column.get(game) == written
                })
                .count()
        };
        let values =
            counts(games.iter().map(|&game| column.get(game))).into_iter().take(MAX_CODES + 1);
        values
            .map(|(written, _)| Code { written, games: OUTCOMES.map(|it| with(written, it)) })
            .collect::<Vec<_>>()
    };
    let weigh = |fact: usize| {
        let column = study.column(fact);
        let decided = || {
            (0..study.games.len())
                .filter(|&game| study.games[game].winner.is_some() && !column.get(game).is_empty())
        };
        let named = (0..study.games.len()).filter(|&game| is_a_name(fact, game)).count();
        if let Some(names) = names.filter(|_| is_most(named, column.present().count())) {
            let [agreeing, contrary] = agreement(study, fact, names);
            let has_a_second_winner = decided().any(|game| names[game][1] == column.get(game));
            return (has_a_second_winner && agreeing >= contrary).then_some((
                fact,
                (agreeing - contrary) as f64
                    + if is_most(agreeing, agreeing + contrary) { ENOUGH } else { 0.0 },
                is_most(agreeing, agreeing + contrary) || agreeing + contrary == 0,
                agreeing,
            ));
        }
        let values = column.counts();
        let with = |written: &str, outcome| {
            decided()
                .filter(|&game| {
                    study.games[game].winner == Some(outcome) && column.get(game) == written
                })
                .count()
        };
        let all: Vec<Code> = values
            .iter()
            .take(MAX_CODES + 1)
            .map(|&(written, _)| Code { written, games: OUTCOMES.map(|it| with(written, it)) })
            .collect();
        let evidence =
            (all.len() <= MAX_CODES && column.is_plain()).then(|| evidence_of(&all))??;
        Some((
            fact,
            evidence,
            evidence >= ENOUGH + all.len() as f64,
            all.iter().map(Code::agreeing).sum(),
        ))
    };
    let is_trusted = |&fact: &usize| {
        let present =
            (0..study.games.len()).filter(|&game| !study.column(fact).get(game).is_empty());
        study.is_given(Field::Result)
            || is_most(
                present.clone().filter(|&game| is_understood(fact, game)).count(),
                present.count(),
            )
    };
    let best = usual
        .into_iter()
        .chain(study.candidates(Field::Result))
        .filter_map(weigh)
        .reduce(|best, it| if (it.2, it.1) > (best.2, 1.1 * best.1) { it } else { best });
    let decided = study.games.iter().filter(|game| game.winner.is_some()).count();
    // What the audit reads already is the result, however wrong it may be.
    let (fact, agreeing) = match (usual.filter(is_trusted), best, usual) {
        (Some(fact), ..) => (fact, 0),
        (None, Some((fact, _, true, agreeing)), _) => (fact, agreeing),
        (None, _, Some(fact)) => (fact, 0),
        (None, Some((fact, ..)), None) => {
            let evidence = "This may be the result, but too few games agree with it. If it is, keep this line and run init again.";
            return study
                .add_about(fact, Setting::question([study.choice(Field::Result, fact)], evidence));
        }
        (None, None, None) => return,
    };
    let has_names = (0..study.games.len()).any(|game| is_a_name(fact, game));
    let settings: Vec<Setting> =
        codes(fact).iter().filter_map(|code| meaning_of(code, has_names)).collect();
    if usual != Some(fact) {
        study.assign(&[(Field::Result, fact)], format!("This is the result: it agrees with the replay in {agreeing} of {decided} finished games."));
    }
    study.facts[fact].is_taken = true;
    settings.into_iter().for_each(|setting| study.add_about(fact, setting));
}

/// Whether a result means something in any game. A number means points only in a bye.
fn is_a_word(written: &str, words: &[crate::input::ResultWord]) -> bool {
    crate::input::fields::results::read(written, &Default::default(), None, words).is_ok()
}

/// The logarithm of how much likelier the outcomes are under these codes than by chance. `None` unless the wins of
/// each side have codes of their own.
fn evidence_of(codes: &[Code]) -> Option<f64> {
    let totals =
        [0, 1, 2].map(|outcome| codes.iter().map(|code| code.games[outcome]).sum::<usize>());
    let told = |outcome: usize| {
        codes.iter().filter(|code| code.meaning() == outcome).map(Code::agreeing).sum()
    };
    let all = totals.iter().sum::<usize>() as f64;
    let cells = codes.iter().flat_map(|code| {
        (0..3).map(move |it| (code.games[it] as f64, (code.decided() * totals[it]) as f64 / all))
    });
    (is_most(told(0), totals[0]) && is_most(told(1), totals[1]))
        .then(|| cells.filter(|it| it.0 > 0.0).map(|(count, due)| count * (count / due).ln()).sum())
}

/// Among names, a value that is none is a draw or a slip of the log, which `check` will report.
fn meaning_of(code: &Code, is_among_names: bool) -> Option<Setting> {
    let choice = |meaning: &'static str| Choice::Result(code.written.to_owned(), meaning);
    let outcome = OUTCOMES[code.meaning()];
    let is_shown = is_most(code.agreeing(), code.decided());
    match () {
        () if is_shown && (outcome == Outcome::Draw || !is_among_names) => Some(Setting::shown(
            [choice(outcome.name())],
            format!(
                "This agrees with the replay in {} of {} finished games.",
                code.agreeing(),
                code.decided()
            ),
        )),
        () if is_among_names => None,
        () => Some(Setting::question(
            ["p1", "p2", "draw", "none", "unknown"].map(choice),
            "No finished games show what this result means. Which is it?",
        )),
    }
}
