//! The checks that many built-ins begin with, for [`Turn::check`](crate::turn::Turn::check).

use mudlark_muddl::{KindId, ObjectId};

use crate::parser::{Named, Noun};
use crate::refusal::Refusal;
use crate::state::{Category, PlayerId};
use crate::view::{Search, View};

type Checked<T = ()> = Result<T, Refusal>;

pub(super) fn not_in_spectacular(view: View) -> Checked {
    if view.state.modes.spectacular && !view.is_arch() { Err(Refusal::Spectacular) } else { Ok(()) }
}

pub(super) fn voice(view: View) -> Checked {
    if view.me().ailments.dumb { Err(Refusal::Dumb) } else { Ok(()) }
}

pub(super) fn not_muted(view: View) -> Checked {
    if view.shared.moderation.is_muted(view.me().seat) { Err(Refusal::Muted) } else { Ok(()) }
}

/// A hidden player is refused just as an absent one is.
fn player_in(view: View, named: Named) -> Checked<PlayerId> {
    match named {
        Named::Player(player) if !view.is_hidden(player) => Ok(player),
        _ => Err(Refusal::NeedsPlayer),
    }
}

pub(super) fn seen_player(view: View) -> Checked<PlayerId> {
    player_in(view, view.object())
}

pub(super) fn not_me(view: View, player: PlayerId) -> Checked<PlayerId> {
    if player == view.me { Err(Refusal::NotYourself) } else { Ok(player) }
}

pub(crate) fn other_player(view: View) -> Checked<PlayerId> {
    not_me(view, seen_player(view)?)
}

/// Wizards reach anywhere.
pub(crate) fn near(view: View, player: PlayerId) -> Checked<PlayerId> {
    let is_near = view.is_wizard() || view.is_with_me(player);
    if is_near { Ok(player) } else { Err(Refusal::NotNear(view.who(player))) }
}

pub(super) fn neighbour(view: View) -> Checked<PlayerId> {
    near(view, other_player(view)?)
}

/// The other player in a gift or a theft, and what is to change hands.
pub(super) fn handover(view: View, to: Named, noun: Option<Noun>) -> Checked<(PlayerId, KindId)> {
    let player = near(view, not_me(view, player_in(view, to)?)?)?;
    match view.phrase().named(view.world, noun) {
        Named::Thing(Category::Kind(kind)) => Ok((player, kind)),
        Named::Thing(_) | Named::All => Err(Refusal::NeedsOneObject),
        _ => Err(Refusal::NeedsObject),
    }
}

pub(super) fn category(view: View) -> Checked<Category> {
    match view.object() {
        Named::Thing(category) => Ok(category),
        _ => Err(Refusal::NeedsObject),
    }
}

/// The instance that the object word means, in reach or carried. A class stands for the name of its
/// first member, so a namesake that is no member may be found.
pub(super) fn at_hand(view: View) -> Checked<ObjectId> {
    let category = category(view)?;
    let find = |category| view.find_in(view.reach(), category).or_else(|| view.find_held(category));
    let found = find(category).and_then(|member| find(Category::Kind(view.world[member].kind)));
    let found = found.or_else(|| view.find_within(view.reach(), category));
    found.ok_or_else(|| Refusal::NotInSight(view.object_word()))
}

pub(super) fn carried(view: View) -> Checked<ObjectId> {
    view.find_held(category(view)?).ok_or_else(|| Refusal::NotCarried(view.object_word()))
}

/// The object word, and the instance that the instrument names.
pub(super) fn item_and_vessel(view: View) -> Checked<(Category, ObjectId)> {
    let category = category(view)?;
    let Named::Thing(vessel @ Category::Kind(_)) = view.instrument() else {
        return Err(Refusal::NeedsContainer);
    };
    let missing = || Refusal::NotInSight(view.spell(view.phrase().instrument));
    Ok((category, view.find(vessel, Search::FloorFirst).ok_or_else(missing)?))
}

pub(super) fn capacity(view: View, object: ObjectId) -> Checked<i64> {
    Ok(view.world[object].container.ok_or(Refusal::NotAContainer(object))?.capacity.into())
}
