//! Which moment of a game a drawing shows, and which pairs it points out.

use std::ops::RangeInclusive;

use crate::mirror::{Run, Stretch, Symmetries};
use crate::problem::Finding;
use crate::verdict::{KeyMoment, Trace, Verdict};

pub struct Focus {
    /// The position is the one after this many turns.
    pub turns: u32,
    /// What that moment is, as in "the board at the end".
    pub moment: &'static str,
    /// The turn that leads each pair of the mirror.
    pub leads: Vec<u32>,
    pub symmetries: Symmetries,
    /// The replies within a flagged stretch that passed a playable twin by.
    pub skips: Vec<u32>,
    /// The turns of those pairs, and of the one that broke an opening mirror.
    pub span: Option<RangeInclusive<u32>>,
    /// The stones of other turns are pale, so that these stand out on a crowded board.
    pub pales_others: bool,
}

impl Focus {
    pub fn new(verdict: &Verdict, trace: &Trace) -> Focus {
        let stretches = verdict.replay.screening.stretches().iter();
        match stretches.max_by(|a, b| a.evidence.total_cmp(&b.evidence)) {
            Some(stretch) if verdict.replay.mirror.forfeit.is_none() => {
                Focus::on_stretch(verdict, trace, stretch)
            }
            _ => Focus::on_mirror(verdict, trace),
        }
    }

    /// The game's own focus, and then those on its other copying, for a board that steps through the turns.
    pub fn all(verdict: &Verdict, trace: &Trace) -> Vec<Focus> {
        let mut all = vec![Focus::new(verdict, trace)];
        if verdict.replay.ruleset.look.key_moment == KeyMoment::Break {
            return all;
        }
        let stretches = verdict.replay.screening.stretches().iter();
        let on_stretches = stretches.map(|stretch| Focus::on_stretch(verdict, trace, stretch));
        let on_run = verdict.replay.mirror.run.map(|run| Focus::on_run(verdict, trace, run));
        for focus in on_stretches.chain(on_run) {
            if !all.iter().any(|earlier| earlier.covers(&focus)) {
                all.push(focus);
            }
        }
        all
    }

    fn covers(&self, other: &Focus) -> bool {
        let spans = self.span.as_ref().zip(other.span.as_ref());
        spans.is_some_and(|(own, other)| own.contains(other.start()) && own.contains(other.end()))
    }

    pub fn is_pale(&self, turn: u32) -> bool {
        self.pales_others && self.span.as_ref().is_some_and(|span| !span.contains(&turn))
    }

    fn on_run(verdict: &Verdict, trace: &Trace, run: Run) -> Focus {
        let end = last_turn(run).min(trace.steps.len() as u32);
        Focus {
            turns: end,
            moment: "at the end of the run",
            leads: (run.start..end).step_by(2).collect(),
            symmetries: run.symmetries,
            skips: Vec::new(),
            span: Some(run.start..=end),
            pales_others: verdict.replay.ruleset.look.key_moment == KeyMoment::End,
        }
    }

    fn on_stretch(verdict: &Verdict, trace: &Trace, stretch: &Stretch) -> Focus {
        let (drawn, is_at_end) =
            (trace.steps.len() as u32, verdict.replay.ruleset.look.key_moment == KeyMoment::End);
        let replies = |copies: bool| {
            stretch.replies.iter().filter(move |it| it.1 == copies && it.0 <= drawn).map(|it| it.0)
        };
        let (turns, moment) = match stretch.end {
            _ if is_at_end => (drawn, "at the end"),
            end if end > drawn => (drawn, "as far as games are drawn"),
            end => (end, "at the end of the stretch"),
        };
        Focus {
            turns,
            moment,
            leads: replies(true).map(|turn| turn - 1).collect(),
            symmetries: stretch.symmetry.into(),
            skips: replies(false).collect(),
            span: Some(stretch.start - 1..=stretch.end),
            pales_others: is_at_end,
        }
    }

    fn on_mirror(verdict: &Verdict, trace: &Trace) -> Focus {
        let (ruleset, mirror) = (verdict.replay.ruleset, &verdict.replay.mirror);
        let key_moment = ruleset.look.key_moment;
        let echo = verdict.echo();
        let opening =
            trace.step(2 * mirror.opening_pairs).map_or(Symmetries::NONE, |step| step.surviving);
        let (start, pairs, symmetries) = match (mirror.forfeit, echo) {
            _ if key_moment == KeyMoment::Break => (1, 0, ruleset.symmetries),
            (Some(forfeit), _) => (1, forfeit.turn / 2, forfeit.symmetries),
            (None, Some(run)) => (run.start, run.pairs, run.symmetries),
            (None, None) => (1, mirror.opening_pairs, opening),
        };

        let (turns, moment) = match (mirror.broke, mirror.forfeit, echo) {
            (Some(broke), ..) if key_moment == KeyMoment::Break => {
                (broke.turn - 1, "where the mirror broke")
            }
            (_, Some(forfeit), _) if key_moment == KeyMoment::LastPair => {
                (forfeit.turn, "at the forfeit")
            }
            (.., Some(run)) if key_moment == KeyMoment::LastPair => {
                (last_turn(run), "at the end of the run")
            }
            _ if verdict.findings.contains(Finding::Invalid) => {
                (mirror.turns, "as far as it could be replayed")
            }
            _ => (mirror.turns, "at the end"),
        };
        let drawn = trace.steps.len() as u32;
        let moment = if turns > drawn { "as far as games are drawn" } else { moment };
        let leads =
            (0..pairs).map(|pair| start + 2 * pair).take_while(|&lead| lead < drawn).collect();
        let is_about_the_opening = mirror.forfeit.is_none() && echo.is_none();
        let last = mirror
            .broke
            .filter(|_| is_about_the_opening)
            .map_or(start - 1 + 2 * pairs, |it| it.turn);
        Focus {
            turns: turns.min(drawn),
            moment,
            leads,
            symmetries,
            skips: Vec::new(),
            span: (pairs > 0).then_some(start..=last),
            pales_others: key_moment == KeyMoment::End,
        }
    }
}

/// The turn of a run's last reply.
pub fn last_turn(run: Run) -> u32 {
    run.start - 1 + 2 * run.pairs
}

/// `after turn 6`, or `after 6. Bxf7+` where moves carry their numbers.
pub fn after(verdict: &Verdict, trace: &Trace, turns: u32) -> String {
    match trace.step(turns) {
        None => "before the first move".to_owned(),
        Some(step) if verdict.replay.numbering.is_in_names() => format!("after {}", step.name),
        Some(_) => format!("after turn {turns}"),
    }
}
