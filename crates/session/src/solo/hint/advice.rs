//! A route, in lines that a solo player can type and words that they have been shown.

use mudlark_engine::{Name, Status};
use mudlark_muddl::{Meaning, ObjectId, Prose, RoomId, World};
use mudlark_solve::{Goal, Route, Step};

/// A route allows this many seconds for typing each line.
pub(super) const USUAL_PAUSE: u32 = 2;
const MOST_MOVES_IN_A_LINE: usize = 8;

/// A way to a goal, for the player to follow.
#[derive(Clone)]
pub(super) struct Advice {
    pub(super) goal: Goal,
    pub(super) instructions: Vec<Instruction>,
    pub(super) form: Form,
    pub(super) is_dark: bool,
    /// The player's, when it was worked out.
    pub(super) score: i64,
    /// These three are learnt by rehearsal.
    pub(super) is_sure: bool,
    pub(super) has_fight: bool,
    pub(super) ends_story: bool,
}

#[derive(Clone)]
pub(super) struct Instruction {
    /// Where it is done.
    pub(super) room: RoomId,
    /// The companion who does it, if the player does not.
    pub(super) helper: Option<Name>,
    pub(super) action: Action,
}

#[derive(Clone)]
pub(super) enum Action {
    Walk(String),
    /// With the things that the line names.
    Act(String, Vec<String>),
    /// One of solo play's own commands.
    Arrange(String),
    Wait(u32),
}

/// How closely advice keeps to its route's timing. Most waits are there only to suit the dice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// Several moves to a line, and no waits.
    Brisk,
    WithWaits,
    /// One move to a line.
    Exact,
}

/// One line of advice.
pub(super) enum Line {
    Type(String),
    Wait(u32),
}

impl Advice {
    /// `helpers` are the names that the route's companions are to go by.
    pub(super) fn new(route: &Route, status: Status, helpers: &[Name]) -> Option<Self> {
        let (mut instructions, mut joined) = (Vec::new(), Vec::new());
        let mut last_room = status.room();
        for step in &route.steps {
            let mut add =
                |room, helper, action| instructions.push(Instruction { room, helper, action });
            match *step {
                Step::Join(name) => {
                    let helper = helpers.get(joined.len())?.as_str();
                    joined.push(name);
                    add(last_room, None, Action::Arrange(format!("/companion {helper} female")));
                    add(last_room, None, Action::Arrange(format!("/stay {helper}")));
                }
                Step::Type { who, ref line, room, is_walk, .. } => {
                    let helper = joined.iter().position(|&it| it == who).map(|at| helpers[at]);
                    last_room = room;
                    let (line, things) = in_players_words(line, &route.needs, status.world());
                    let action =
                        if is_walk { Action::Walk(line) } else { Action::Act(line, things) };
                    add(room, helper, action);
                }
                Step::Wait(seconds) if seconds > USUAL_PAUSE => {
                    add(last_room, None, Action::Wait(seconds));
                }
                _ => {}
            }
        }
        Some(Self {
            goal: route.goal,
            instructions,
            form: Form::Brisk,
            is_dark: route.is_dark,
            score: status.persona().score,
            is_sure: false,
            has_fight: false,
            ends_story: false,
        })
    }

    pub(super) fn needs_company(&self) -> bool {
        self.instructions.iter().any(|it| it.helper.is_some())
    }

    /// What the player does in person, and where.
    pub(super) fn own_actions(&self) -> impl DoubleEndedIterator<Item = (RoomId, &Action)> {
        let is_typed = |it: &&Instruction| matches!(it.action, Action::Walk(_) | Action::Act(..));
        let own = self.instructions.iter().filter(|it| it.helper.is_none()).filter(is_typed);
        own.map(|it| (it.room, &it.action))
    }

    pub(super) fn lines(&self) -> Vec<Line> {
        let (mut lines, mut walker, mut moves) = (Vec::new(), None, 0);
        let most_moves = if self.form == Form::Exact { 1 } else { MOST_MOVES_IN_A_LINE };
        for Instruction { helper, action, .. } in &self.instructions {
            match (action, lines.last_mut()) {
                (Action::Wait(_), _) if self.form == Form::Brisk => continue,
                (Action::Wait(seconds), _) => lines.push(Line::Wait(*seconds)),
                (Action::Walk(way), Some(Line::Type(walk)))
                    if walker == Some(helper) && moves < most_moves =>
                {
                    walk.extend([", ", way]);
                }
                (Action::Walk(line) | Action::Act(line, _) | Action::Arrange(line), _) => {
                    let to = helper.map(|it| format!("/as {} ", it.as_str())).unwrap_or_default();
                    lines.push(Line::Type(to + line));
                    moves = 0;
                }
            }
            (walker, moves) = (matches!(action, Action::Walk(_)).then_some(helper), moves + 1);
        }
        lines
    }
}

fn means(world: &World, spelling: &str, object: ObjectId) -> bool {
    world
        .word(spelling)
        .is_some_and(|word| world[word].meaning == Meaning::Kind(world[object].kind))
}

/// The word for an object that its descriptions use, as that may be only a synonym.
pub(super) fn name_of(world: &World, id: ObjectId) -> String {
    let object = &world[id];
    let texts = (0..=object.max_prop).filter_map(|prop| match object.description(prop)? {
        Prose::Flowing(text) | Prose::Verbatim(text) => Some(text.to_lowercase() + " "),
        _ => None,
    });
    let text: String = texts.collect();
    let words = || text.split(|it: char| !it.is_alphanumeric());
    let is_shown = world[object.kind].shown.is_some() || words().any(|word| word == &*object.name);
    let synonym = words().find(|word| !is_shown && means(world, word, id));
    synonym.unwrap_or(&object.name).to_owned()
}

/// A line with each thing called what the player would call it, and those things.
fn in_players_words(line: &str, needs: &[ObjectId], world: &World) -> (String, Vec<String>) {
    let mut things = Vec::new();
    let word = |word: &str| {
        let name = needs.iter().find(|&&it| means(world, word, it)).map(|&it| name_of(world, it));
        things.extend(name.clone());
        name.unwrap_or_else(|| word.to_owned())
    };
    (line.split(' ').map(word).collect::<Vec<_>>().join(" "), things)
}
