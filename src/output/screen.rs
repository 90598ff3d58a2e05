//! `screen`: the players whose games are worth a look, or those games.
//!
//! The words are about people. They say what stands out, and never what anyone meant to do.

use std::io::{self, Write};

use super::rows::{Content, Enclosure, RowFormat, RowSink};
use super::stats::columns::Column;
use super::stats::{table, write_rows};
use super::terminal::{Align, WIDTH, fit, wrap};
use super::{Output, Palette, Tone, phrases, safe};
use crate::batch::{Comparison, Key, KeyedGroup, Merge, STANDS_OUT, Screened, Summary};
use crate::mirror::{Sieve, Stretch};
use crate::problem::{Cause, counted, typed};
use crate::verdict::{Datum, Trace, Verdict};

/// Names and order are a promise to users, here and in [`SIDE_COLUMNS`].
pub const PLAYER_COLUMNS: [Column<Comparison>; 5] = [
    Column("games", "games", |it| Datum::Number(Some(it.own.games))),
    Column("flagged", "flagged", |it| Datum::Number(Some(it.own.flagged))),
    Column("expected", "expected", |it| Datum::Decimal(it.expected, 2)),
    Column("evidence", "evidence", |it| Datum::Decimal(Some(it.evidence), 1)),
    Column("stands_out", "", |it| Datum::Literal(if it.stands_out() { "true" } else { "false" })),
];

const SIDE_COLUMNS: [&str; 12] = [
    "file", "line", "record", "id", "player", "side", "symmetry", "start", "end", "copied",
    "playable", "evidence",
];

pub struct Screen {
    /// A row for each flagged side, and not for each player.
    pub lists_games: bool,
    pub sieve: Sieve,
    pub by_player: [Key; 1],
    /// A table, if there is none.
    pub format: Option<RowFormat>,
    pub palette: Palette,
}

impl Output for Screen {
    type Part = (Screened, Vec<u8>);
    type State = (Screened, Enclosure);
    const GIVES_TOTALS: bool = true;

    fn add(&self, (screened, rows): &mut Self::Part, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        screened.add(&self.by_player, verdict);
        for stretch in verdict.replay.screening.stretches().iter().filter(|_| self.lists_games) {
            match self.format {
                Some(format) => format.write(&Side(verdict, stretch), rows),
                None => {
                    let (place, game) = (verdict.place, phrases::game(verdict));
                    let line = format!(
                        "{}:{}: game {game}: {}",
                        place.file,
                        place.line,
                        phrases::stretch(verdict, stretch)
                    );
                    rows.extend(safe(&line).bytes().chain([b'\n']));
                }
            }
        }
    }

    /// A copy that is kept for its other result is still no further evidence.
    fn add_duplicate(&self, _: &mut Self::Part, _: &Verdict, _: &dyn Fn() -> Trace) {}

    fn write(
        &self,
        (all, enclosure): &mut Self::State,
        (screened, rows): Self::Part,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        all.merge(screened);
        match self.format {
            Some(format) => enclosure.write(format, side_header, &rows, out),
            None => out.write_all(&rows),
        }
    }

    fn closing_problems(&self, (screened, _): &mut Self::State, _: &Summary) -> Vec<Cause> {
        let (size, threshold) = (screened.largest_board, self.sieve.threshold);
        let (_, mut causes) = screened.players.settle_names(&self.by_player);
        causes.extend(
            (screened.not_covered > 0)
                .then_some(Cause::ChessNotScreened { games: screened.not_covered }),
        );
        let is_too_small =
            screened.games > 0 && screened.flagged == 0 && !self.sieve.can_flag(size);
        causes.extend(is_too_small.then_some(Cause::BoardsTooSmall { size, threshold }));
        causes
    }

    fn finish(
        &self,
        (screened, enclosure): &mut Self::State,
        summary: &Summary,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self.format {
            Some(format) if self.lists_games => enclosure.finish(format, side_header, out),
            Some(format) => write_rows(
                format,
                &[("player", false)],
                &PLAYER_COLUMNS,
                &screened.take_comparisons(),
                out,
            ),
            None if summary.totals.games == 0 => Ok(()),
            None if screened.flagged == 0 => {
                writeln!(out, "Nothing is flagged in {}.", counted(screened.games, "screened game"))
            }
            None if self.lists_games => {
                self.say("A flagged game is worth a look and proves nothing: some honest styles mirror by themselves.", out)?;
                writeln!(
                    out,
                    "To see one, run show on its file with the same input options and --id GAME."
                )
            }
            None => self.table(&screened.take_comparisons(), screened.flagged, out),
        }
    }
}

impl Screen {
    fn table(
        &self,
        players: &[KeyedGroup<Comparison>],
        flagged: u64,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Some((first, _)) = players.first() else {
            let games = counted(flagged, "side");
            return writeln!(
                out,
                "{games} flagged, but with no player's name. Add --games to list them."
            );
        };
        let heads = ["player"].into_iter().chain(PLAYER_COLUMNS.map(|it| it.1));
        let header: Vec<_> = heads.map(|head| (Tone::Strong, head.to_owned())).collect();
        let line = |(name, player): &KeyedGroup<Comparison>| {
            let mut cells = vec![(Tone::Plain, fit(&safe(&name.concat()), 40).into_owned())];
            cells.extend(
                PLAYER_COLUMNS[..4].iter().map(|it| (Tone::Plain, table::show(it.2(player)))),
            );
            cells.extend(player.stands_out().then(|| (Tone::Caution, " stands out".to_owned())));
            cells
        };
        let aligns =
            [Align::Left, Align::Right, Align::Right, Align::Right, Align::Right, Align::Left];
        // Most evidence comes first. A name beside evidence that rounds to 0 would only cast a slur.
        let (shown, others) =
            players.split_at(players.partition_point(|(_, it)| it.evidence >= 0.05));
        if !shown.is_empty() {
            let lines = || std::iter::once(header.clone()).chain(shown.iter().map(line));
            self.palette.write_grid("", &aligns, lines, out)?;
        }
        let mut verdict = String::new();
        if !players.iter().any(|(_, it)| it.stands_out()) {
            verdict += "Nobody stands out. ";
        }
        if !others.is_empty() {
            let others = counted(others.len() as u64, "player");
            verdict += &format!("Not listed: {others} with flagged games and no evidence. ");
        }
        self.say(&format!("{verdict}{}", meaning()), out)?;
        if shown.is_empty() {
            return writeln!(out, "For the flagged sides, add --games");
        }
        let test = format!("player={}", first.concat());
        let mut offer = format!(
            "For the flagged sides of one player's games, add --games --where {}",
            typed(&test)
        );
        if let unnamed @ 1.. = flagged - players.iter().map(|(_, it)| it.own.flagged).sum::<u64>() {
            offer += &format!(
                " (--games alone also lists {} with no name)",
                counted(unnamed, "flagged side")
            );
        }
        writeln!(out, "{}", safe(&offer))
    }

    fn say(&self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\n{}", wrap(text, WIDTH).join("\n"))
    }
}

/// What the figures of a player mean.
pub fn meaning() -> String {
    format!(
        "A game is flagged where a player answered with twin moves far more often than random play does. \"Expected\" is how many \
         would be at the other players' rate, and with evidence of {STANDS_OUT} or more a player stands out from them. An unusual \
         honest style can do that too, so it only means that the games are worth a look."
    )
}

fn side_header() -> Vec<String> {
    SIDE_COLUMNS.map(str::to_owned).to_vec()
}

struct Side<'a>(&'a Verdict<'a>, &'a Stretch);

impl Content for Side<'_> {
    fn write(&self, row: &mut impl RowSink) {
        let (Side(verdict, stretch), number) = (self, |number: u64| Datum::Number(Some(number)));
        let values: [Datum; SIDE_COLUMNS.len()] = [
            Datum::Text(Some(verdict.place.file)),
            number(verdict.place.line),
            number(verdict.place.record),
            Datum::Text(verdict.labels.id.as_deref()),
            Datum::Text(verdict.labels.player(stretch.player)),
            Datum::Word(Some(stretch.player.name())),
            Datum::Word(Some(stretch.symmetry.name())),
            number(stretch.start.into()),
            number(stretch.end.into()),
            number(stretch.copied()),
            number(stretch.replies.len() as u64),
            Datum::Decimal(Some(stretch.evidence), 1),
        ];
        SIDE_COLUMNS.into_iter().zip(values).for_each(|(name, value)| row.put(name, value));
    }
}
