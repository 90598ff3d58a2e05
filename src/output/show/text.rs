//! One game explained in full, as an arbiter needs it to answer an appeal.

use super::board;
use crate::mirror::Player;
use crate::output::focus::{Focus, after};
use crate::output::phrases;
use crate::output::terminal::{Align, Palette, Tone, WIDTH, safe, wrap};
use crate::problem::{Finding, clipped};
use crate::score::Score;
use crate::verdict::{KeyMoment, Ruleset, Trace, Verdict};

struct Explanation<'a> {
    verdict: &'a Verdict<'a>,
    trace: &'a Trace,
    palette: Palette,
    text: String,
}

pub fn explain(verdict: &Verdict, trace: &Trace, options: &str, palette: Palette) -> String {
    let mut it = Explanation { verdict, trace, palette, text: String::new() };
    it.introduction();
    it.findings();
    it.boards();
    it.opening();
    it.run();
    it.stretches();
    it.scores();
    it.claims();
    it.heading("Options in force");
    it.paragraph(options);
    it.text
}

impl Explanation<'_> {
    fn ruleset(&self) -> &'static Ruleset {
        self.verdict.replay.ruleset
    }

    fn heading(&mut self, heading: &str) {
        self.text += &format!("\n{}\n", self.palette.paint(Tone::Strong, heading));
    }

    fn paragraph(&mut self, text: &str) {
        wrap(text, WIDTH - 2).iter().for_each(|line| self.text += &format!("  {line}\n"));
    }

    fn introduction(&mut self) {
        let (verdict, ruleset) = (self.verdict, self.ruleset());
        let game =
            self.palette.paint(Tone::Strong, &safe(&format!("Game {}", phrases::game(verdict))));
        self.text += &format!("{game}: {}\n", safe(&phrases::setting(verdict)));
        self.text += &format!("  {}:{}\n", safe(verdict.place.file), verdict.place.line);
        let line = |player: Player| {
            let name =
                safe(&clipped(verdict.labels.player(player).unwrap_or("(no name)"))).into_owned();
            let legend = (
                board::tone(ruleset.look, player),
                ruleset.look.men[player.index()].legend.to_owned(),
            );
            vec![(Tone::Plain, player.name().to_owned()), legend, (Tone::Plain, name)]
        };
        self.text += &self.palette.grid("  ", &[Align::Left; 3], &Player::BOTH.map(line));
    }

    fn findings(&mut self) {
        let verdict = self.verdict;
        self.heading(&safe(&phrases::verdict(verdict)));
        for finding in verdict.findings.iter() {
            let lines = wrap(&phrases::finding(verdict, finding), WIDTH - 4).join("\n    ");
            let label = self.palette.paint(phrases::tone(finding), finding.name());
            self.text += &format!("  {label}{}\n", &lines[finding.name().len()..]);
        }
        if verdict.findings.is_empty() {
            self.paragraph("no findings");
        }
        if let Some(ruling) = phrases::ruling(verdict) {
            self.paragraph(&format!("ruling: {ruling}"));
        }
    }

    fn boards(&mut self) {
        if self.trace.size() == 0 {
            return;
        }
        let focus = Focus::new(self.verdict, self.trace);
        let forfeit = self
            .verdict
            .replay
            .mirror
            .forfeit
            .filter(|_| self.ruleset().look.key_moment == KeyMoment::End);
        let mut moments: Vec<_> =
            forfeit.map(|it| (it.turn, "at the forfeit")).into_iter().collect();
        moments.push((focus.turns, focus.moment));
        moments.dedup_by_key(|&mut (turns, _)| turns);
        for (turns, moment) in moments {
            self.heading(&format!("Board {moment}, {}", after(self.verdict, self.trace, turns)));
            self.text += &board::draw(self.ruleset().look, self.trace, turns, self.palette);
        }
    }

    fn opening(&mut self) {
        let (mirror, trace) = (&self.verdict.replay.mirror, self.trace);
        if mirror.turns == 0 {
            return;
        }
        self.heading("Opening mirror");
        let rows = (1..=mirror.opening_pairs + u32::from(mirror.broke.is_some())).map(|pair| {
            let turn = 2 * pair;
            let fitting = trace.step(turn).map(|step| step.surviving).filter(|it| !it.is_empty());
            let note = if mirror.forfeit.is_some_and(|forfeit| forfeit.turn == turn) {
                (Tone::Alarm, "the rule trips")
            } else if mirror.broke.is_some_and(|broke| broke.turn == turn) {
                (Tone::Caution, "the mirror breaks")
            } else {
                (Tone::Plain, "")
            };
            (turn - 1, fitting.map_or("none".to_owned(), |it| it.to_string()), note)
        });
        self.pairs("still fits", rows.collect());
        self.paragraph(&phrases::opening(self.verdict));
        for sentence in
            [phrases::missed_twin(self.verdict, trace), phrases::after_forfeit(self.verdict)]
                .iter()
                .flatten()
        {
            self.paragraph(sentence);
        }
    }

    fn stretches(&mut self) {
        for stretch in self.verdict.replay.screening.stretches() {
            self.heading("Copying that is worth a look");
            let row = |&(turn, is_copy): &(u32, bool)| match is_copy {
                true => (turn - 1, "copied".to_owned(), (Tone::Plain, "")),
                false => (turn - 1, "-".to_owned(), (Tone::Caution, "skipped")),
            };
            self.pairs("twin", stretch.replies.iter().map(row).collect());
            self.paragraph(&phrases::stretch(self.verdict, stretch));
            self.paragraph("this changes no verdict, and some honest styles give such a stretch");
        }
    }

    fn run(&mut self) {
        let is_echo = self.verdict.findings.contains(Finding::Echo);
        let mirror = &self.verdict.replay.mirror;
        let Some(run) =
            mirror.run.filter(|run| run.pairs > mirror.opening_pairs && (is_echo || run.pairs > 1))
        else {
            return;
        };
        self.heading("Longest run");
        let fits = |lead: u32| {
            self.trace.step(lead + 1).map_or(String::new(), |step| step.fits.to_string())
        };
        let leads = (0..run.pairs).map(|pair| run.start + 2 * pair);
        self.pairs("fits", leads.map(|lead| (lead, fits(lead), (Tone::Plain, ""))).collect());
        self.paragraph(&phrases::cause(self.verdict, Finding::Echo));
    }

    /// A table of pairs, each given by its first turn, its symmetries and a note.
    fn pairs(&mut self, last_head: &str, pairs: Vec<(u32, String, (Tone, &str))>) {
        let unless_in_names = |text: String| {
            if self.verdict.replay.numbering.is_in_names() { String::new() } else { text }
        };
        let heads = [
            "pair".to_owned(),
            unless_in_names("turns".into()),
            "move".into(),
            "reply".into(),
            last_head.into(),
        ];
        let mut rows = vec![heads.map(|head| (Tone::Faint, head)).to_vec()];
        let name = |turn: u32| self.trace.step(turn).map(|step| step.name.clone());
        for ((lead, symmetries, (tone, note)), pair) in pairs.into_iter().zip(1_u32..) {
            let Some(first) = name(lead) else { break };
            let turns = unless_in_names(format!("{lead}-{}", lead + 1));
            let cells = [
                pair.to_string(),
                turns,
                first,
                name(lead + 1).unwrap_or("(none)".into()),
                symmetries,
            ];
            rows.push(
                cells
                    .into_iter()
                    .map(|cell| (Tone::Plain, cell))
                    .chain([(tone, note.to_owned())])
                    .collect(),
            );
        }
        if rows.len() > 1 {
            let aligns =
                [Align::Right, Align::Right, Align::Left, Align::Left, Align::Left, Align::Left];
            self.text += &self.palette.grid("  ", &aligns, &rows);
        }
    }

    fn scores(&mut self) {
        let (mirror, trace) = (&self.verdict.replay.mirror, self.trace);
        let at_forfeit = mirror.forfeit.zip(trace.groups_at_forfeit.as_ref());
        let ends_there = mirror.forfeit.is_some_and(|forfeit| forfeit.turn == mirror.turns);
        if let Some((forfeit, groups)) = at_forfeit {
            let also = if ends_there { ", where the record ends" } else { "" };
            self.groups(
                &format!("Groups at the forfeit, after turn {}{also}", forfeit.turn),
                groups,
            );
        }
        if let Some(groups) =
            trace.groups_at_end.as_ref().filter(|_| !ends_there && mirror.turns > 0)
        {
            self.groups(
                &format!(
                    "Groups {}, after turn {}",
                    Focus::new(self.verdict, trace).moment,
                    mirror.turns
                ),
                groups,
            );
        }
    }

    fn groups(&mut self, heading: &str, groups: &[Vec<u32>; 2]) {
        self.heading(heading);
        for (player, sizes) in Player::BOTH.into_iter().zip(groups) {
            let factors = sizes.iter().map(u32::to_string).collect::<Vec<_>>().join(" × ");
            let product = format!(
                "{} = {}",
                if sizes.is_empty() { "no stones" } else { &factors },
                Score::product(sizes)
            );
            let side = self.palette.paint(board::tone(self.ruleset().look, player), player.name());
            self.text += &format!("  {side}  {}\n", wrap(&product, WIDTH - 6).join("\n      "));
        }
    }

    fn claims(&mut self) {
        let (verdict, ruleset) = (self.verdict, self.ruleset());
        let (claims, replay) = (verdict.claims, &verdict.replay);
        let [recorded, winner] =
            [claims.outcome, verdict.winner].map(|it| phrases::winner(ruleset, it).to_owned());
        let mut rows = vec![
            [
                "".into(),
                "record".into(),
                if verdict.ruling.is_some() { "now" } else { "replay" }.into(),
            ],
            ["winner".into(), recorded, winner],
        ];
        for player in Player::BOTH.into_iter().filter(|_| ruleset.has_scores) {
            let recorded = claims.scores[player.index()]
                .as_deref()
                .map(clipped)
                .unwrap_or_default()
                .into_owned();
            let actual = replay
                .scores
                .as_ref()
                .map_or(String::new(), |scores| scores[player.index()].to_string());
            rows.push([format!("{} score", player.name()), recorded, actual]);
        }
        let tripped = replay
            .mirror
            .forfeit
            .map(|it| format!("mirror forfeit on {}", replay.numbering.name(it.turn)));
        let reason = safe(&clipped(claims.reason.as_deref().unwrap_or_default())).into_owned();
        rows.push(["reason".into(), reason, tripped.unwrap_or("no mirror forfeit".into())]);

        self.heading("The record beside the replay");
        let line = |(place, row): (usize, [String; 3])| {
            let cell =
                |text: String| if text.is_empty() && place > 0 { "-".to_owned() } else { text };
            row.map(|text| (if place == 0 { Tone::Faint } else { Tone::Plain }, cell(text)))
                .to_vec()
        };
        self.text += &self.palette.grid(
            "  ",
            &[Align::Left; 3],
            &rows.into_iter().enumerate().map(line).collect::<Vec<_>>(),
        );
    }
}
