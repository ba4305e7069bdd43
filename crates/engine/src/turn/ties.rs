//! Following, assisting and snooping: who is told when a tie is made or broken.

use mudlark_muddl::ObjectId;

use super::{Turn, senses, vitals};
use crate::message::{Action, Identity, Message, Note};
use crate::state::{Entity, Mail, PlayerId, Sense, Tie, TieNews, Ties};
use crate::view::To;

pub(crate) fn start_following(turn: &mut Turn, leader: Entity) {
    stop_following(turn);
    turn.state.set_leader(turn.me, Some(leader));
    alert_leader(turn, leader, Action::FollowsYou);
}

pub(crate) fn stop_following(turn: &mut Turn) {
    if let Some(leader) = turn.state.set_leader(turn.me, None) {
        alert_leader(turn, leader, Action::StopsFollowingYou);
    }
}

fn alert_leader(turn: &mut Turn, leader: Entity, action: Action) {
    let Entity::Player(id) = leader else { return };
    turn.send(id, turn.action(action, Sense::OVERT));
}

/// Returns whether the tie still stands. If its other end has let go, the news of that is now stale.
fn let_go_of(turn: &mut Turn, tie: Tie, by: PlayerId) -> bool {
    let (me, broken) = (turn.me_mut(), Some(TieNews { tie, by, made: false }));
    if !me.ties.settled {
        me.mail.iter_mut().filter(|it| it.tie_news() == broken).for_each(|it| *it = Mail::Nudge);
    }
    me.ties.listed(tie).contains(&by)
}

pub(crate) fn shake_off(turn: &mut Turn, follower: PlayerId) {
    if let_go_of(turn, Tie::Follow, follower) {
        turn.state.set_leader(follower, None);
    }
    turn.send(follower, turn.action(Action::ShakesYouOff, Sense::CURRENT));
}

pub(crate) fn lose_followers(turn: &mut Turn) {
    turn.me().tied(Tie::Follow).into_iter().for_each(|follower| shake_off(turn, follower));
}

/// Does nothing unless the object is a mobile.
pub(super) fn scatter_followers_of(turn: &mut Turn, object: ObjectId) {
    let followers = turn.state.followers_of(Entity::Object(object)).map(std::mem::take);
    for follower in followers.unwrap_or_default() {
        turn.state.set_leader(follower, None);
        turn.send(follower, Mail::note(Note::LostLeader(object), Sense::ALWAYS));
    }
}

pub(crate) fn start_assisting(turn: &mut Turn, player: PlayerId) {
    stop_assisting(turn);
    turn.state.set_assisting(turn.me, Some(player));
    turn.send_action(player, Action::AssistsYou);
}

pub(super) fn stop_assisting(turn: &mut Turn) {
    if let Some(player) = turn.state.set_assisting(turn.me, None) {
        turn.send(player, turn.action(Action::StopsAssistingYou, Sense::AWAKE | Sense::CURRENT));
    }
}

pub(crate) fn dismiss(turn: &mut Turn, assistant: PlayerId) {
    if let_go_of(turn, Tie::Assist, assistant) {
        turn.state.set_assisting(assistant, None);
    }
    turn.send(assistant, turn.action(Action::NeedsYouNoMore, Sense::CURRENT));
}

pub(super) fn end_all_assisting(turn: &mut Turn) {
    stop_assisting(turn);
    for assistant in turn.me().tied(Tie::Assist) {
        dismiss(turn, assistant);
    }
}

pub(crate) fn stop_snooping(turn: &mut Turn) {
    let Some(watched) = turn.state.set_snooping(turn.me, None) else { return };
    turn.note(Note::StoppedSnooping);
    let Entity::Player(player) = watched else { return };
    let sex = turn.state.players[player].persona.sex;
    turn.me_mut().memory.pronouns.set_player(sex, None);
    turn.send_action(player, Action::StopsSnoopingOnYou);
}

pub(super) fn lose_sight_of(turn: &mut Turn, watched: Identity) {
    senses::learn(turn, watched, Action::IsNoLongerSnooped);
    turn.me_mut().memory.pronouns.set_player(watched.sex, None);
    turn.phrase_mut().clear_object();
    vitals::wake_up(turn);
}

/// The snooper is told at once, since mail would change their pass and their pronouns.
pub(crate) fn cut_off_snooper(turn: &mut Turn, snooper: PlayerId) {
    if turn.me().ties.snoopers.contains(&snooper) {
        turn.me_mut().ties.cut_off.push(snooper);
        turn.as_player(snooper).tell_unsnooped(Message::Note(Note::SnoopCutOff));
    }
}

/// A mobile that is destroyed, or whose prop changes, loses its followers and its snoopers.
pub(super) fn release_from(turn: &mut Turn, object: ObjectId) {
    scatter_followers_of(turn, object);
    note_to_snoopers_of(turn, object, Note::MobileGone(object));
    for snooper in turn.state.snoopers_on(object) {
        turn.state.set_snooping(snooper, None);
    }
}

pub(crate) fn show_snoopers(turn: &mut Turn, object: ObjectId, action: fn(ObjectId) -> Action) {
    if turn.view().is_mobile(object) {
        turn.announce(To::SnoopersOn(object), action(object), Sense::OVERT);
    }
}

pub(crate) fn note_to_snoopers_of(turn: &mut Turn, mobile: ObjectId, note: Note) {
    if turn.state.mobiles.get(&mobile).is_some_and(|roaming| !roaming.snoopers.is_empty()) {
        turn.send_all(To::SnoopersOn(mobile), &Mail::note(note, Sense::ALWAYS));
    }
}

pub(crate) fn break_all_ties(turn: &mut Turn) {
    stop_following(turn);
    turn.me().ties.followers.clone().into_iter().for_each(|follower| shake_off(turn, follower));
    stop_assisting(turn);
    turn.me().ties.assistants.clone().into_iter().for_each(|assistant| dismiss(turn, assistant));
    stop_snooping(turn);
    for snooper in std::mem::take(&mut turn.me_mut().ties.snoopers) {
        if !turn.me().ties.cut_off.contains(&snooper) {
            turn.send(snooper, Mail::SnoopEnds(turn.my_identity()));
        }
        turn.state.set_snooping(snooper, None);
    }
}

/// Breaks the actor's ties with no mail, which would wake somebody.
pub(super) fn cut_all_ties(turn: &mut Turn) {
    let (me, Ties { followers, assistants, snoopers, .. }) = (turn.me, turn.me().ties.clone());
    let state = &mut *turn.state;
    followers.into_iter().chain([me]).for_each(|id| _ = state.set_leader(id, None));
    assistants.into_iter().chain([me]).for_each(|id| _ = state.set_assisting(id, None));
    for id in snoopers.into_iter().chain([me]) {
        state.set_snooping(id, None);
        state.players[id].memory.pronouns.forget_players();
    }
}
