//! Taking and dropping.

use mudlark_muddl::{DemonId, KindId, Meaning, ObjectId, RoomId};

use super::{checks, handover};
use crate::message::{Message, Note};
use crate::parser::{Named, Noun};
use crate::refusal::Refusal;
use crate::rules;
use crate::state::Category;
use crate::turn::{Flow, Turn, demons, objects};
use crate::view::{View, load};

/// Where and when dropped things land.
#[derive(Clone, Copy)]
pub(crate) enum DropTarget {
    Now(RoomId),
    Later(RoomId, Option<DemonId>),
}

pub(super) fn get(turn: &mut Turn) -> Flow {
    if let Some((victim, noun)) = handover::player_and_thing(turn.view()) {
        return handover::steal(turn, victim, noun);
    }
    let room = turn.view().reach();
    match turn.object() {
        Named::All => get_all(turn, room),
        Named::Thing(category @ Category::Kind(_)) => match turn.view().find_in(room, category) {
            Some(object) => take(turn, object),
            None if let Some(object) = turn.view().find_within(room, category) => {
                take(turn, object)
            }
            None if turn.view().find_held(category).is_some() => {
                turn.abort_line(Refusal::AlreadyCarried(turn.view().object_word()))
            }
            None => turn.abort_line(Refusal::NotInSight(turn.view().object_word())),
        },
        Named::Thing(class) => get_class(turn, room, class),
        _ => turn.abort_line(Refusal::NeedsObject),
    }
}

fn take(turn: &mut Turn, object: ObjectId) -> Flow {
    if turn.view().is_immovable(object) {
        turn.abort_line_if(!turn.is_wizard(), Refusal::Immovable(object))?;
        turn.check(checks::not_in_spectacular)?;
        turn.note(Note::TakenByForce(object));
    }
    turn.check(|view| load::room_for(view, object))?;
    objects::pick_up(turn, object);
    turn.note(Note::Taken(object));
    Ok(())
}

fn get_class(turn: &mut Turn, room: RoomId, class: Category) -> Flow {
    let view = turn.view();
    let members: Vec<_> = view.reachable_in(room).filter(|&it| view.is_a(it, class)).collect();
    if members.is_empty() {
        let refusal = Refusal::NotInSight(view.object_word());
        return if turn.is_wizard() {
            turn.abort_command(refusal)
        } else {
            turn.abort_line(refusal)
        };
    }
    let mut took_one = false;
    for &object in &members {
        if turn.view().is_immovable(object) && !turn.is_wizard() {
            continue;
        }
        if load::too_heavy(turn.view(), turn.state.things[object].grams()) {
            return turn.abort_command(Refusal::TooHeavy(object));
        }
        if load::too_many(turn.view(), 1) {
            return turn.abort_command(Refusal::TooMany(object));
        }
        take(turn, object)?;
        took_one = true;
    }
    if took_one { Ok(()) } else { turn.abort_command(Refusal::Immovable(members[0])) }
}

fn get_all(turn: &mut Turn, room: RoomId) -> Flow {
    if !turn.is_wizard() {
        turn.check(checks::not_in_spectacular)?;
    }
    let loose: Vec<_> =
        turn.view().reachable_in(room).filter(|&it| !turn.view().is_immovable(it)).collect();
    turn.abort_line_if(loose.is_empty(), Refusal::NothingToTake)?;
    if turn.is_wizard() {
        return loose.into_iter().try_for_each(|object| take(turn, object));
    }
    rerun_rules_for_each(turn, loose)
}

/// For mortals `all` is each object in turn, so that the world's rules apply to every one.
fn rerun_rules_for_each(turn: &mut Turn, objects: Vec<ObjectId>) -> Flow {
    let all = turn.phrase().object;
    for object in objects {
        // One object's rule may forget the command, as `.insert` does.
        let Some(Meaning::Verb(verb)) = turn.phrase().meaning(turn.world, turn.phrase().verb)
        else {
            return turn.abort_line(Refusal::NeedsOneObject);
        };
        turn.phrase_mut().object = Some(Noun::Implied(Meaning::Kind(turn.world[object].kind)));
        // Were the nouns to be swapped back, an instrument of `all` would expand for ever.
        let is_endless = turn.view().instrument() == Named::All;
        turn.me_mut().memory.swapped &= !is_endless;
        rules::run(turn, verb)?;
    }
    turn.phrase_mut().object = all;
    Ok(())
}

pub(super) fn drop(turn: &mut Turn) -> Flow {
    match handover::player_and_thing(turn.view()) {
        Some((receiver, noun)) => handover::give(turn, receiver, noun),
        None if turn.object() == Named::All => drop_all(turn),
        None => drop_named(turn, DropTarget::Now(turn.view().reach())),
    }
}

/// Drops whatever the object word stands for.
pub(crate) fn drop_named(turn: &mut Turn, target: DropTarget) -> Flow {
    let category = match turn.object() {
        Named::All => return turn.abort_line(Refusal::NeedsOneObject),
        Named::Thing(category) => category,
        _ => return turn.abort_line(Refusal::NeedsObject),
    };
    let first =
        turn.check(|view| view.find_held(category).ok_or(Refusal::NotCarried(view.object_word())))?;
    // Destroyed members are dropped with the rest, though they would not have been found.
    let view = turn.view();
    let goes =
        |&it: &ObjectId| view.state.things.is_a(view.world, it, category) && !view.is_kept(it);
    let objects = match category {
        Category::Kind(_) => vec![first],
        _ => view.held().filter(goes).collect(),
    };
    turn.abort_line_if(objects.is_empty(), Refusal::AllKept)?;
    for object in objects {
        let (DropTarget::Now(room) | DropTarget::Later(room, _)) = target;
        let room = objects::landing_for(turn.view(), room);
        objects::let_go(turn, object, room);
        match target {
            DropTarget::Now(_) => objects::set_down(turn, room, object),
            DropTarget::Later(_, demon) => demons::send_by_demon(turn, demon, object, room),
        }
    }
    Ok(())
}

fn drop_all(turn: &mut Turn) -> Flow {
    let is_empty_handed = turn.state.things.held(turn.me).is_empty();
    turn.abort_line_if(is_empty_handed && !turn.is_wizard(), Refusal::NothingToDrop)?;
    if turn.is_wizard() {
        let room = objects::landing_for(turn.view(), turn.view().reach());
        for object in turn.view().held().collect::<Vec<_>>() {
            turn.note(Note::Dropped(object));
            objects::set_down(turn, room, object);
        }
        return Ok(());
    }
    let objects: Vec<_> =
        turn.view().held().filter(|&object| !turn.view().is_kept(object)).collect();
    if objects.is_empty() {
        turn.tell_refusal(Refusal::AllKept);
    }
    rerun_rules_for_each(turn, objects)
}

pub(super) fn keep(turn: &mut Turn) -> Flow {
    let kind = match turn.check(checks::category)? {
        Category::Kind(kind) => kind,
        _ => turn.world[turn.check(checks::carried)?].kind,
    };
    set_kept(turn, Some(kind));
    Ok(())
}

pub(super) fn set_kept(turn: &mut Turn, kind: Option<KindId>) {
    turn.me_mut().options.kept = kind;
    turn.note(Note::Keeping(kind));
}

pub(super) fn inventory(turn: &mut Turn) {
    let load = turn.describe(|it| it.load_of(it.view.me, true));
    turn.tell(Message::Inventory(load));
}

pub(super) fn appraise(turn: &mut Turn, verdict: fn(View, ObjectId) -> Note) -> Flow {
    let object = turn.check(checks::at_hand)?;
    let is_fixed = turn.view().is_immovable(object) && !turn.is_wizard();
    turn.abort_line_if(is_fixed, Refusal::Immovable(object))?;
    turn.note(verdict(turn.view(), object));
    Ok(())
}
