//! Spells, each beside what it does on reaching its target. Their chances are the world's affair.

use mudlark_muddl::RoomId;

use super::{checks, free_text};
use crate::fight::endings;
use crate::message::{Action, Identity, Message, Note, Spell, Who, Words};
use crate::parser::{Line, Named};
use crate::persona::other_sex;
use crate::refusal::Refusal;
use crate::settings::MAX_MAIL;
use crate::state::{Ending, Entity, Mail, PlayerId, Sense, TextCommand, Tie, TieNews};
use crate::turn::{Flow, Then, Turn, mail, obey, objects, senses, ties, travel, vitals};
use crate::view::To;

fn notice_attempt(turn: &mut Turn, caster: Identity, spell: Spell) {
    if spell == Spell::Summon || turn.view().can_make_out(caster) {
        senses::learn(turn, caster, Action::FailsToEnchantYou(spell));
    }
}

pub(super) fn sleep(turn: &mut Turn) -> Flow {
    if let Named::Player(player) = turn.object() {
        if !turn.is_wizard() {
            turn.check(checks::not_in_spectacular)?;
        }
        if player != turn.me {
            return lull(turn);
        }
        turn.phrase_mut().clear_object();
    }
    turn.abort_line_if(turn.me().is_asleep(), Refusal::AlreadyAsleep)?;
    turn.abort_line_if(turn.view().room().flags.small, Refusal::TooCramped)?;
    vitals::fall_asleep(turn);
    Ok(())
}

fn lull(turn: &mut Turn) -> Flow {
    let player = turn.check(checks::neighbour)?;
    turn.send(player, Mail::Lull(turn.my_identity()));
    turn.abort_line_if(turn.state.players[player].is_wizard(), Refusal::Outranked)?;
    mail::handle_all(turn)
}

pub(crate) fn be_lulled(turn: &mut Turn, caster: Identity) {
    if turn.is_wizard() {
        notice_attempt(turn, caster, Spell::Sleep);
    } else if turn.me().is_asleep() || turn.me().is_fighting() {
        turn.send_action(caster.id, Action::ResistsYou(Spell::Sleep));
    } else {
        senses::learn(turn, caster, Action::PutsYouToSleep);
        vitals::fall_asleep(turn);
    }
}

pub(super) fn wake(turn: &mut Turn) -> Flow {
    let player = match turn.object() {
        Named::Player(player) if player != turn.me && !turn.view().is_hidden(player) => player,
        _ => return Ok(()),
    };
    turn.check(|view| checks::near(view, player))?;
    let is_awake = !turn.state.players[player].is_asleep();
    turn.abort_line_if(is_awake, Refusal::NotAsleep(turn.view().who(player)))?;
    turn.note_name(player, Note::Roused);
    mail::aim_at(turn, player, Mail::Rouse(turn.my_identity()))
}

pub(crate) fn be_roused(turn: &mut Turn, waker: Identity) {
    if turn.me().is_asleep() && turn.view().can_make_out(waker) {
        senses::learn(turn, waker, Action::WakesYou);
    }
    vitals::wake_up(turn);
}

pub(super) fn summon(turn: &mut Turn) -> Flow {
    turn.abort_line_if(turn.view().room().flags.small && !turn.is_wizard(), Refusal::TooCramped)?;
    let player = turn.check(checks::other_player)?;
    let view = turn.view();
    turn.abort_line_if(view.is_with_me(player), Refusal::AlreadyHere(view.who(player)))?;
    mail::aim_at(turn, player, Mail::Summon(turn.my_identity(), turn.here()))
}

pub(crate) fn be_summoned(turn: &mut Turn, mut caster: Identity, room: RoomId) -> Flow {
    // The caster's rank is the one that they have by now.
    if let Some(player) = turn.state.players.get(caster.id) {
        caster.wizard = player.is_wizard();
    }
    let things = &turn.state.things;
    let is_warded = things.radiates(turn.world, things.held(turn.me), |it| it.flags.no_summon);
    if !caster.arch && (turn.is_wizard() || !caster.wizard && is_warded) {
        notice_attempt(turn, caster, Spell::Summon);
        turn.send_action(caster.id, Action::ResistsYou(Spell::Summon));
        return Ok(());
    }
    if room != turn.here() {
        vitals::wake_up(turn);
        senses::learn(turn, caster, Action::SummonsYou);
    }
    be_swept(turn, room, !caster.wizard)
}

/// Carried off by a spell or a rule.
pub(crate) fn be_swept(turn: &mut Turn, room: RoomId, disarming: bool) -> Flow {
    if room == turn.here() {
        return Ok(());
    }
    vitals::wake_up(turn);
    endings::end_fights(turn, Ending::Interrupted);
    if disarming {
        objects::drop_everything(turn);
    }
    travel::whisk_to(turn, room)
}

pub(super) fn make(turn: &mut Turn) -> Flow {
    let player = turn.check(checks::seen_player)?;
    outrank_to_force(turn, player)?;
    turn.abort_line_if(!turn.me().input.line.has_more(), Refusal::NeedsCommand)?;
    turn.phrase_mut().verb = None;
    free_text::with_tail(turn, TextCommand::Force(player))
}

fn outrank_to_force(turn: &mut Turn, player: PlayerId) -> Flow {
    let Some(target) = turn.state.players.get(player) else {
        return turn.abort_line(Refusal::NeedsPlayer);
    };
    let is_above_me = target.persona.is_arch() || target.is_wizard() && !turn.is_wizard();
    turn.abort_line_if(is_above_me, Refusal::Outranked)
}

pub(super) fn force(turn: &mut Turn, player: PlayerId, command: Words) -> Flow {
    // The command may have been asked for, and ranks may have changed since.
    outrank_to_force(turn, player)?;
    if !turn.is_arch() {
        let mut wizards = To::Wizards.players(turn.view());
        wizards.retain(|&wizard| wizard != player);
        turn.send_to_each(wizards, &turn.action(Action::Forces(command.clone()), Sense::ALWAYS));
    }
    mail::aim_at(turn, player, Mail::Force(turn.my_identity(), command))
}

pub(crate) fn be_forced(turn: &mut Turn, caster: Identity, command: Words) -> Flow {
    if turn.is_wizard() && !caster.wizard {
        return Ok(());
    }
    vitals::wake_up(turn);
    turn.announce(To::Wizards, Action::IsForced, Sense::ALWAYS);
    if !caster.arch {
        let by = if turn.is_wizard() { Who::Known(caster) } else { Who::Someone };
        if !turn.is_wizard() && turn.me().tied(Tie::Snoop).contains(&caster.id) {
            // Nobody can both work a mortal and watch through them.
            ties::cut_off_snooper(turn, caster.id);
        }
        turn.tell(Message::Action { by, to: None, action: Action::ForcesYou(command.clone()) });
        turn.me_mut().input.forced = true;
    }
    turn.drop_rest_of_line();
    turn.me_mut().input.line = Line::new(command.to_string());
    let outcome = obey::one_command(turn);
    turn.me_mut().input.line.take_rest();
    outcome
}

pub(super) fn change(turn: &mut Turn) -> Flow {
    let player = turn.check(checks::seen_player)?;
    let is_proof = turn.state.players[player].is_wizard() && player != turn.me && !turn.is_arch();
    turn.abort_line_if(is_proof, Refusal::Outranked)?;
    if player != turn.me {
        let who = turn.name(player);
        turn.note(Note::SexChanged(who, other_sex(turn.state.players[player].persona.sex)));
    }
    mail::aim_at(turn, player, Mail::ChangeSex)
}

pub(crate) fn be_changed(turn: &mut Turn) {
    turn.me_mut().persona.change_sex();
    turn.note(Note::OwnSexChanged(turn.me().persona.sex));
}

pub(super) fn snoop(turn: &mut Turn) -> Flow {
    ties::stop_snooping(turn);
    if let Named::Thing(_) = turn.object() {
        let mobile = turn.check(checks::at_hand)?;
        let roams = turn.view().is_mobile(mobile) && turn.state.things[mobile].prop == 0;
        turn.abort_line_if(!roams, Refusal::NotAMobile(mobile))?;
        turn.state.set_snooping(turn.me, Some(Entity::Object(mobile)));
        turn.note(Note::SnoopingMobile(mobile));
        return Ok(());
    }
    let player = turn.check(checks::other_player)?;
    turn.note_name(player, Note::Snooping);
    // Only the mail can turn a snooper away, so there is no tie unless it is sure to be read.
    if turn.state.players[player].mail.len() < MAX_MAIL {
        turn.state.set_snooping(turn.me, Some(Entity::Player(player)));
    }
    mail::aim_at(turn, player, Mail::Snoop(turn.my_identity()))
}

pub(crate) fn be_snooped(turn: &mut Turn, snooper: Identity) -> Then {
    let is_proof = turn.is_wizard() || matches!(turn.me().ties.snooping, Some(Entity::Player(_)));
    if is_proof && !snooper.arch {
        if turn.me().ties.snoopers.contains(&snooper.id) {
            turn.state.set_snooping(snooper.id, None);
        }
        notice_attempt(turn, snooper, Spell::Snoop);
        turn.send(snooper.id, Mail::SnoopEnds(turn.my_identity()));
        return Then::Halt;
    }
    // A game that 0.1.0 saved has no tie until now.
    let stopped = TieNews { tie: Tie::Snoop, by: snooper.id, made: false };
    let is_untied = turn.state.players.get(snooper.id).is_some_and(|it| it.ties.snooping.is_none());
    if is_untied && !turn.me().unread_tie_news().any(|news| news == stopped) {
        turn.state.set_snooping(snooper.id, Some(Entity::Player(turn.me)));
    }
    Then::Continue
}

pub(super) fn unsnoop(turn: &mut Turn) -> Flow {
    turn.abort_line_if(turn.me().ties.snooping.is_none(), Refusal::NotSnooping)?;
    ties::stop_snooping(turn);
    Ok(())
}
