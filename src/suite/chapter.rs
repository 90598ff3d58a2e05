//! The games of one board size.

use super::Rule;
use super::answer::Answer;
use super::case::Case;
use super::dice::Dice;
use super::draft::Draft;
use crate::mirror::Symmetries;

pub struct Chapter {
    pub size: u8,
    /// The pairs that trip the rule.
    pub pairs: usize,
    /// The symmetries that the rule counts.
    pub counted: Symmetries,
    rule: Rule,
    cases: Vec<Case>,
}

impl Chapter {
    pub fn new(size: u8, rule: Rule) -> Chapter {
        let pairs = rule.pairs.get() as usize;
        Chapter { size, pairs, counted: rule.symmetries, rule, cases: Vec::new() }
    }

    pub fn cells(&self) -> usize {
        usize::from(self.size).pow(2)
    }

    /// Adds the first game of `build` whose answer meets `aim`. If none does, as on a board that is too
    /// small, this kind of game is left out.
    ///
    /// The choices depend on the game's id alone, so adding a kind changes no other game.
    pub fn add(
        &mut self,
        name: &str,
        about: &str,
        aim: impl Fn(&Answer) -> bool,
        build: impl Fn(&mut Draft) -> Option<()>,
    ) {
        self.add_first(name, about, &aim, &build);
    }

    /// Not generic, so that it is compiled once and not for each kind of game.
    fn add_first(
        &mut self,
        name: &str,
        about: &str,
        aim: &dyn Fn(&Answer) -> bool,
        build: &dyn Fn(&mut Draft) -> Option<()>,
    ) {
        let size = self.size;
        let id = self.id(name);
        // Drafts fail most often on small boards, where they also cost least.
        let attempts = (40_000 / self.cells()).clamp(24, 400);
        let found = (0..attempts).find_map(|attempt| {
            let mut draft = Draft::new(size, Dice::named(&format!("{id} {attempt}")));
            build(&mut draft)?;
            let answer = Answer::of(size, self.rule, &draft.moves).filter(aim)?;
            Some((draft.moves, answer))
        });
        if let Some((moves, answer)) = found {
            self.cases.push(Case { id, about: about.to_owned(), size, moves, answer });
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.cases.iter().any(|case| case.id == self.id(name))
    }

    fn id(&self, name: &str) -> String {
        format!("{0}x{0}-{name}", self.size)
    }

    pub fn into_cases(self) -> Vec<Case> {
        self.cases
    }
}
