//! What no player can ever do, as the solver proves it.

use mudlark_muddl::{Dialect, Object, RoomId, Table, World};
use mudlark_solve::proof::{Goal, Proof, Proofs};

use super::{Finding, Findings, Lint};

const ROOM_HELP: &str =
    "add a way in; if it is for wizards or for storage, write `;allow(unreachable-room)` above it";

/// Returns which rooms may be reached.
pub(super) fn prove(
    world: &World,
    neighbours: &[&World],
    out: &mut Findings,
) -> Table<RoomId, bool> {
    if Proofs::is_beyond(world) {
        return judge_by_map(world, neighbours, out);
    }
    let mut proofs = Proofs::new(world, neighbours);
    let reached = world.rooms().map(|id, room| {
        let Some(proof) = proofs.proof(Goal::Reach(id)) else { return true };
        let lint = Lint::UnreachableRoom;
        out.add(match proof.behind.map(|first| &world[first]) {
            // One mistake, one warning. The other dialects have always had one for each room.
            Some(_) if world.dialect() == Dialect::Modern => return false,
            Some(first) => {
                let message = format!("{}: it lies beyond `{}`", proof.claim, first.name);
                lint.at(room.span, &room.name, message)
                    .also(first.span, "see the warning for this")
                    .help("open a way to that room, or add another way in")
            }
            None if proof.lines.len() == 1 => finding(lint, &room.name, proof).help(ROOM_HELP),
            None => finding(lint, &room.name, proof)
                .help("mend one of these lines, or add another way in"),
        });
        false
    });

    // One that is never described is only a switch.
    let is_shown = |it: &Object| (0..=it.max_prop).any(|prop| it.description(prop).is_some());
    let hidden = world.objects().iter().filter(|(_, it)| it.stamina < 0 && is_shown(it));
    let treasures = mudlark_solve::Goal::treasures(world).filter_map(|goal| match goal {
        mudlark_solve::Goal::Score(object) => Some(Goal::Score(object)),
        _ => None,
    });
    for goal in hidden.map(|(object, _)| Goal::Create(object)).chain(treasures) {
        let (lint, object, help) = match goal {
            Goal::Create(it) if world.dialect() == Dialect::Modern => {
                (Lint::NeverCreated, it, "have a rule `reveal` it, or leave out `hidden`")
            }
            Goal::Create(it) => {
                (Lint::NeverCreated, it, "have a rule create it, or let it exist from the start")
            }
            Goal::Score(it) if !is_shown(&world[it]) || !proofs.rules_out(Goal::Create(it)) => (
                Lint::UnscorableTreasure,
                it,
                "give players a way to score it, or make it worth nothing",
            ),
            _ => continue,
        };
        if let Some(proof) = proofs.proof(goal).filter(|proof| proof.behind.is_none()) {
            out.add(finding(lint, &world[world[object].kind].name, proof).help(help));
        }
    }
    reached
}

fn finding(lint: Lint, subject: &str, proof: Proof) -> Finding {
    let first = lint.at(proof.lines[0].0, subject, &proof);
    proof.lines.into_iter().skip(1).fold(first, |finding, (span, label)| finding.also(span, label))
}

/// For a world too large for proofs, as if every condition held.
fn judge_by_map(world: &World, neighbours: &[&World], out: &mut Findings) -> Table<RoomId, bool> {
    let reached = mudlark_map::reachable(world, neighbours);
    for (_, room) in world.rooms().iter().filter(|&(id, _)| !reached[id]) {
        let message = format!("no exit, rule or chain brings a player to `{}`", room.name);
        out.add(Lint::UnreachableRoom.at(room.span, &room.name, message).help(ROOM_HELP));
    }
    reached
}
