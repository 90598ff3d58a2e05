//! Tells the sieve what each turn of a valid Jelmata game could have copied.

use crate::mirror::{Cell, Chance, Player, Sieve, Stretch, Symmetries};
use crate::record::JelmataMoves;

pub fn screen(moves: &JelmataMoves, size: u8, sieve: Sieve) -> Vec<Stretch> {
    let cells: Vec<Cell> =
        moves.points.iter().map(|&point| moves.spelling.cell(point, size)).collect();
    let all = usize::from(size).pow(2);
    let mut fits = vec![Symmetries::NONE; cells.len()];
    for ((fit, &lead), &reply) in fits.iter_mut().skip(1).zip(&cells).zip(cells.iter().skip(1)) {
        *fit = Symmetries::fitting(lead, reply, size);
    }
    if !sieve.may_flag(
        fits.iter().enumerate().map(|(turn, &fit)| (Player::after(turn), fit, all - turn)),
    ) {
        return Vec::new();
    }
    let place = |cell: Cell| usize::from(cell.y) * usize::from(size) + usize::from(cell.x);
    let (mut is_free, mut lead) = (vec![true; all], None);
    let chance = |(turn, &cell): (usize, &Cell)| {
        let chance = Chance::new(Player::after(turn), [lead, Some(cell)], size, all - turn, |it| {
            is_free[place(it)]
        });
        (is_free[place(cell)], lead) = (false, Some(cell));
        chance
    };
    sieve.flagged(&cells.iter().enumerate().map(chance).collect::<Vec<_>>())
}
