//! The report as a table for people.
//!
//! It streams: the first rows settle the widths of the columns, and later rows keep to them.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::OnceLock;

use super::terminal::{Align, Palette, Tone, WIDTH, fit, safe, width, wrap};
use super::{Output, Selection, phrases};
use crate::batch::Summary;
use crate::mirror::Player;
use crate::problem::counted;
use crate::verdict::{Status, Trace, Verdict};

const SAMPLE_ROWS: usize = 1000;
const HEADS: [&str; 6] = ["line", "game", "p1", "p2", "verdict", "winner"];
const WIDEST: [usize; 6] = [20, 20, 26, 26, 10, 6];
/// What the last column needs for `12 pairs, blocked` or two ordinary scores.
const LAST_COLUMN: usize = 17;

pub struct Table {
    selection: Selection,
    palette: Palette,
    /// Once the ordered step has settled these, workers lay out their own rows.
    widths: OnceLock<[usize; 6]>,
}

pub struct GameRow<'a> {
    /// Only the first row of a part has it.
    file: Option<String>,
    cells: [Cow<'a, str>; 6],
    status: Status,
    /// The scores or, in a game with none, the opening mirror.
    last: String,
    has_scores: bool,
    /// A label and a sentence for each line under the row.
    notes: Vec<(Tone, String)>,
}

#[derive(Default)]
pub struct Part {
    rows: Vec<GameRow<'static>>,
    /// The rows after those, laid out.
    text: String,
}

#[derive(Default)]
pub struct State {
    held: Vec<GameRow<'static>>,
    file: Option<String>,
}

impl Output for Table {
    type Part = Part;
    type State = State;

    fn add(&self, part: &mut Part, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        if !self.selection.includes(verdict) {
            return;
        }
        let (replay, mut digits) = (&verdict.replay, itoa::Buffer::new());
        let name = |player| cell(verdict.labels.player(player).unwrap_or_default());
        let status = match verdict.status {
            Status::Forfeit => "FORFEIT",
            Status::Invalid => "INVALID",
            status => status.name(),
        };
        let game = match verdict.labels.id.as_deref().filter(|id| id.len() <= WIDEST[1]) {
            Some(id) => cell(id),
            None => cell(&phrases::game(verdict)).into_owned().into(),
        };
        let winner = phrases::winner(replay.ruleset, verdict.winner);
        let row = GameRow {
            file: part.rows.is_empty().then(|| verdict.place.file.to_owned()),
            cells: [
                digits.format(verdict.place.line).into(),
                game,
                name(Player::P1),
                name(Player::P2),
                status.into(),
                winner.into(),
            ],
            status: verdict.status,
            last: last_cell(verdict),
            has_scores: replay.ruleset.has_scores,
            notes: self.notes(verdict),
        };
        match self.widths.get() {
            Some(widths) if row.file.is_none() => self.push_row(&mut part.text, &row, widths),
            _ => {
                let GameRow { file, cells, status, last, has_scores, notes } = row;
                let cells = cells.map(|cell| cell.into_owned().into());
                part.rows.push(GameRow { file, cells, status, last, has_scores, notes });
            }
        }
    }

    fn write(&self, state: &mut State, part: Part, out: &mut dyn Write) -> io::Result<()> {
        state.held.extend(part.rows);
        if self.widths.get().is_some() || state.held.len() > SAMPLE_ROWS {
            self.release(state, true, out)?;
        }
        out.write_all(part.text.as_bytes())
    }

    fn idle(&self, state: &mut State, out: &mut dyn Write) -> io::Result<()> {
        self.release(state, true, out)
    }

    fn finish(&self, state: &mut State, _: &Summary, out: &mut dyn Write) -> io::Result<()> {
        self.release(state, false, out)
    }
}

impl Table {
    pub fn new(selection: Selection, palette: Palette) -> Table {
        Table { selection, palette, widths: OnceLock::new() }
    }

    fn notes(&self, verdict: &Verdict) -> Vec<(Tone, String)> {
        let note = |finding| (phrases::tone(finding), phrases::finding(verdict, finding));
        let mut notes: Vec<_> = verdict.findings.iter().map(note).collect();
        notes.extend(phrases::ruling(verdict).map(|it| (Tone::Plain, format!("ruling: {it}"))));
        if self.selection.corrected {
            notes.extend(
                phrases::correction(verdict).map(|it| (Tone::Caution, format!("corrected: {it}"))),
            );
        }
        if verdict.replay.obstacle.is_some() && verdict.replay.mirror.opening_pairs > 0 {
            notes.push((Tone::Plain, format!("mirror: {}", phrases::opening(verdict))));
        }
        let kept = self
            .selection
            .kept(verdict)
            .filter_map(|(name, value)| Some(format!("{name}: {}", fit(value?, 4 * WIDTH))));
        notes.extend(kept.map(|note| (Tone::Faint, note)));
        notes
    }

    /// Writes the rows that are held, after the header if they are the first.
    fn release(&self, state: &mut State, more_follow: bool, out: &mut dyn Write) -> io::Result<()> {
        let rows = std::mem::take(&mut state.held);
        let mut text = String::new();
        if self.widths.get().is_none() && !rows.is_empty() {
            let sample = &rows[..rows.len().min(SAMPLE_ROWS)];
            let widths = self.widths.get_or_init(|| measure(sample, more_follow));
            let has = |scores: bool| sample.iter().any(|row| row.has_scores == scores);
            let last = [(true, "scores"), (false, "mirror")]
                .into_iter()
                .filter(|&(it, _)| has(it))
                .map(|(_, head)| head);
            self.push_cells(&mut text, HEADS, [Tone::Strong; 6], widths);
            text += &self.palette.paint(Tone::Strong, &last.collect::<Vec<_>>().join(" / "));
            text += "\n";
        }
        for mut row in rows {
            if let Some(file) = row.file.take().filter(|file| state.file.as_ref() != Some(file)) {
                text.extend([&self.palette.paint(Tone::Faint, &safe(&file)), "\n"]);
                state.file = Some(file);
            }
            self.push_row(&mut text, &row, self.widths.get().unwrap_or(&WIDEST));
        }
        out.write_all(text.as_bytes())
    }

    fn push_row(&self, text: &mut String, row: &GameRow, widths: &[usize; 6]) {
        let verdict = match row.status {
            Status::Forfeit => Tone::Alarm,
            Status::Invalid => Tone::Caution,
            Status::Complete | Status::Unfinished => Tone::Plain,
        };
        let tones = [Tone::Faint, Tone::Plain, Tone::Plain, Tone::Plain, verdict, Tone::Plain];
        self.push_cells(text, row.cells.each_ref().map(|cell| &**cell), tones, widths);
        let fits = widths.iter().map(|width| width + 2).sum::<usize>() + width(&row.last) <= WIDTH;
        *text += if fits { &row.last } else { "see below" };
        text.truncate(text.trim_end_matches(' ').len());
        *text += "\n";

        if fits && row.notes.is_empty() {
            return;
        }
        let indent = " ".repeat(widths[0] + 2);
        let overflow = (!fits).then(|| (Tone::Plain, format!("scores: {}", row.last)));
        for (tone, note) in overflow.iter().chain(&row.notes) {
            for (place, line) in wrap(note, WIDTH - indent.len() - 2).iter().enumerate() {
                let (label, rest) =
                    line.split_at(if place == 0 { line.find(':').unwrap_or(0) } else { 0 });
                text.extend([
                    indent.as_str(),
                    if place == 0 { "└ " } else { "  " },
                    &self.palette.paint(*tone, label),
                    rest,
                    "\n",
                ]);
            }
        }
    }

    fn push_cells(
        &self,
        text: &mut String,
        cells: [&str; 6],
        tones: [Tone; 6],
        widths: &[usize; 6],
    ) {
        self.palette.cell(text, tones[0], cells[0], Align::Right, widths[0]);
        for column in 1..cells.len() {
            *text += "  ";
            self.palette.cell(
                text,
                tones[column],
                &fit(cells[column], widths[column]),
                Align::Left,
                widths[column],
            );
        }
        *text += "  ";
    }
}

fn cell(text: &str) -> Cow<'_, str> {
    match safe(text) {
        Cow::Borrowed(text) => fit(text, WIDTH),
        Cow::Owned(text) => fit(&text, WIDTH).into_owned().into(),
    }
}

fn last_cell(verdict: &Verdict) -> String {
    let (replay, mirror) = (&verdict.replay, &verdict.replay.mirror);
    let pairs = || counted(mirror.opening_pairs.into(), "pair");
    match (&replay.scores, mirror.broke) {
        (Some([p1, p2]), _) => match p1.to_u64().zip(p2.to_u64()) {
            Some((p1, p2)) => {
                [itoa::Buffer::new().format(p1), " : ", itoa::Buffer::new().format(p2)].concat()
            }
            None => format!("{p1} : {p2}"),
        },
        _ if replay.ruleset.has_scores => String::new(),
        (None, Some(broke)) => format!("{}, {}", pairs(), broke.reason.name()),
        (None, None) => pairs(),
    }
}

/// The widths that the sample needs, with room to grow if more rows follow.
fn measure(sample: &[GameRow], more: bool) -> [usize; 6] {
    let mut widths = HEADS.map(str::len);
    for (column, width_so_far) in widths.iter_mut().enumerate() {
        let widest = sample.iter().map(|row| width(&row.cells[column])).max().unwrap_or(0);
        let spare = if more { [4, 4, 4, 4, 10, 0][column] } else { 0 };
        *width_so_far = (widest + spare).clamp(*width_so_far, WIDEST[column]);
    }
    while widths.iter().map(|width| width + 2).sum::<usize>() + LAST_COLUMN > WIDTH
        && let Some(widest) = widths[1..4].iter_mut().max()
    {
        *widest -= 1;
    }
    widths
}
