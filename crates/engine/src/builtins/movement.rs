//! Going, fleeing, following and assisting.

use mudlark_muddl::DirectionId;

use super::checks;
use crate::fight::endings;
use crate::message::Note;
use crate::parser::{Loose, Named, Noun};
use crate::refusal::Refusal;
use crate::state::{Category, Entity, Tie};
use crate::turn::travel::Manner;
use crate::turn::{Flow, Turn, mail, ties, travel};

pub(super) fn go(turn: &mut Turn) -> Flow {
    if turn.is_wizard() {
        ties::stop_following(turn);
    }
    if let Some(room) = turn.view().room_in(turn.phrase().object) {
        return travel::go_to(turn, room, Manner::Teleport);
    }
    let direction = chosen_direction(turn)?;
    travel::walk(turn, direction)
}

/// The direction becomes the verb, so that an empty line goes the same way again.
fn chosen_direction(turn: &mut Turn) -> Flow<DirectionId> {
    turn.abort_line_if(turn.me().ailments.paralysed, Refusal::Paralysed)?;
    let Named::Direction(direction) = turn.object() else {
        return turn.abort_line(Refusal::NeedsDirection);
    };
    let phrase = turn.phrase_mut();
    phrase.verb = phrase.object;
    phrase.clear_object();
    Ok(direction)
}

pub(super) fn back(turn: &mut Turn) -> Flow {
    turn.abort_line_if(turn.me().ailments.paralysed, Refusal::Paralysed)?;
    let opposite = turn.me().trail.heading.and_then(|way| turn.world[way].opposite);
    let Some(direction) = opposite else { return turn.abort_line(Refusal::NoWayBack) };
    turn.note(Note::Retracing(direction));
    // The verb is left as an unknown word, which does nothing if it is repeated.
    let spelling = turn.view().spell(turn.phrase().verb);
    let phrase = turn.phrase_mut();
    (phrase.verb, phrase.loose) = (Some(Noun::Loose), Loose::Unknown(spelling));
    travel::walk(turn, direction)
}

/// The price is paid even if there is no way out in that direction.
pub(super) fn flee(turn: &mut Turn) -> Flow {
    let direction = chosen_direction(turn)?;
    endings::break_off(turn, Some(direction));
    ties::lose_followers(turn);
    travel::walk(turn, direction)
}

pub(super) fn follow(turn: &mut Turn) -> Flow {
    let old = turn.me().ties.leader;
    if let Named::Thing(_) = turn.object() {
        let mobile = turn.check(checks::at_hand)?;
        turn.abort_line_if(!turn.view().is_mobile(mobile), Refusal::NotAMobile(mobile))?;
        turn.abort_line_if(old == Some(Entity::Object(mobile)), Refusal::AlreadyFollowing)?;
        let holds_one = turn.view().find_held(Category::Kind(turn.world[mobile].kind)).is_some();
        turn.abort_line_if(holds_one, Refusal::CarryingIt(mobile))?;
        ties::start_following(turn, Entity::Object(mobile));
        turn.note(Note::FollowingMobile(mobile));
        return Ok(());
    }
    let leader = turn.check(checks::neighbour)?;
    turn.abort_line_if(old == Some(Entity::Player(leader)), Refusal::AlreadyFollowing)?;
    ties::start_following(turn, Entity::Player(leader));
    turn.note_name(leader, Note::Following);
    mail::handle_all(turn)
}

pub(super) fn lose(turn: &mut Turn) -> Flow {
    let player = turn.check(checks::other_player)?;
    if !turn.me().tied(Tie::Follow).contains(&player) {
        turn.tell_refusal(Refusal::NotFollowingYou(turn.view().who(player)));
        return Ok(());
    }
    ties::shake_off(turn, player);
    turn.note_name(player, Note::ShookOff);
    mail::handle_all(turn)
}

pub(super) fn assist(turn: &mut Turn) -> Flow {
    let player = turn.check(checks::neighbour)?;
    let already = turn.me().ties.assisting == Some(player);
    turn.abort_line_if(already, Refusal::AlreadyAssisting(turn.view().who(player)))?;
    ties::start_assisting(turn, player);
    turn.note_name(player, Note::Assisting);
    turn.phrase_mut().verb = None;
    turn.phrase_mut().clear_object();
    mail::handle_all(turn)
}

pub(super) fn refuse_help(turn: &mut Turn) -> Flow {
    let player = turn.check(checks::other_player)?;
    let is_assisting = turn.me().tied(Tie::Assist).contains(&player);
    turn.abort_line_if(!is_assisting, Refusal::NotAssistingYou(turn.view().who(player)))?;
    ties::dismiss(turn, player);
    turn.note_name(player, Note::Dismissed);
    mail::handle_all(turn)
}
