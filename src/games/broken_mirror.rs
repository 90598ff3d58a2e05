//! Says where a player would have had to put a stone in order to keep the opening mirror.

use crate::mirror::{BreakReason, Cell, Tracker};
use crate::verdict::Trace;

/// Names the twins of the stone that the break left unanswered: the free ones, if any were.
pub(super) fn note_twins_at_break(
    trace: &mut Trace,
    tracker: &Tracker,
    name: impl Fn(Cell) -> String,
) {
    let Some(broke) = tracker.mirror().broke else { return };
    let Some(lead) = trace.step(broke.turn - 1).and_then(|step| step.cell) else { return };
    let (size, before) = (trace.size(), trace.position(broke.turn - 1));
    let twins = broke.symmetries.iter().filter_map(|symmetry| symmetry.twin(lead, size));
    let is_free = |twin: &Cell| before[usize::from(twin.y)][usize::from(twin.x)].is_none();
    for twin in twins.filter(|twin| broke.reason != BreakReason::Choice || is_free(twin)).map(name)
    {
        if !trace.twins_at_break.contains(&twin) {
            trace.twins_at_break.push(twin);
        }
    }
}
