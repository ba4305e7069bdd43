//! Tells a trace in order: each command, the rules tried for it, and what the chosen one did.

use mudlark_engine::trace::{Fact, Miss, Parse, Part, Trace, Verdict};
use mudlark_engine::{Name, Page};
use mudlark_muddl::{Behaviour, Effect, ExitId, Outcome, Rule, RuleId, Slot, Span, Test, World};
use mudlark_text::counted;

use super::{effects, needs, parts};
use crate::debug::inspect::condition;
use crate::debug::terms::{self, demon};
use crate::debug::{Emphasis, Explanation};
use crate::script::excerpt;
use crate::source::{citation, opening, place};

const NO: &str = "  no   ";
const YES: &str = "  yes  ";
const DETAIL: &str = "       ";
/// A longer run of rules about other nouns is put in one paragraph.
const MOST_SLOT_MISSES_APART: usize = 2;

struct TraceWriter<'a> {
    out: &'a mut Explanation,
    subject: Name,
    /// The object and the instrument of the search in progress.
    nouns: &'a [Part; 2],
    /// A demon has finished and nothing else has begun, so what follows came as mail.
    between: bool,
    /// The latest line that was cited as not applying. In a `.muddl` file it may have several parts.
    refused: Option<Span>,
    /// Whether the chosen rule ends the story.
    ends_story: bool,
}

pub(super) fn write(traces: &[Trace], subject: Name, out: &mut Explanation) {
    let nouns = &[Part::Absent, Part::Absent];
    let mut writer =
        TraceWriter { out, subject, nouns, between: true, refused: None, ends_story: false };
    let traces: Vec<_> = traces.iter().filter(|trace| !is_beside_the_point(trace)).collect();
    for run in traces.chunk_by(|one, next| slot_miss(one).is_some() && slot_miss(next).is_some()) {
        let is_modern = terms::is_modern(&run[0].world);
        if run.len() > MOST_SLOT_MISSES_APART && is_modern {
            writer.out.plain(NO, format!("{} rules for other things", run.len()));
        } else if run.len() > MOST_SLOT_MISSES_APART {
            writer.slot_misses(run);
        } else {
            run.iter().for_each(|trace| writer.tell(trace));
        }
    }
}

/// The library has many rules for a verb, and those for other nouns tell an author nothing.
fn is_beside_the_point(trace: &Trace) -> bool {
    let (world, Fact::Tried(rule, verdict)) = (&*trace.world, &trace.fact) else { return false };
    let is_misfit = matches!(verdict, Verdict::Missed(Miss::Instrument | Miss::Lacking));
    terms::is_modern(world)
        && world.is_library(world[*rule].span)
        && (is_misfit || slot_miss(trace).is_some())
}

fn slot_miss(trace: &Trace) -> Option<&Rule> {
    let is_modern = terms::is_modern(&trace.world);
    match trace.fact {
        // It is for this object, so it is worth telling in full.
        Fact::Tried(_, Verdict::Missed(Miss::Instrument)) if is_modern => None,
        Fact::Tried(rule, Verdict::Failed(_)) if is_modern => Some(&trace.world[rule])
            .filter(|rule| rule.condition().is_some_and(|it| it.test == Test::ObjectIsTarget)),
        Fact::Tried(rule, Verdict::Missed(Miss::Object | Miss::Instrument)) => {
            Some(&trace.world[rule])
        }
        _ => None,
    }
}

impl<'a> TraceWriter<'a> {
    fn tell(&mut self, trace: &'a Trace) {
        let (world, actor) = (&*trace.world, trace.actor);
        match &trace.fact {
            Fact::Parsed(parse) => self.parse(world, parse),
            Fact::Fired(id, mobile) => {
                let on = match mobile {
                    Some(kind) => {
                        format!("for the {} in {}", world[*kind].name, world[trace.room].name)
                    }
                    None => format!("on {actor}"),
                };
                let (demon, place) = (demon(world, *id), place(world, world[*id].span));
                self.out.heading(format!("Then {demon} fired {on}  {place}"));
            }
            Fact::Finished => self.between = true,
            Fact::Searching(verb, nouns) => {
                (self.nouns, self.between, self.refused) = (nouns, false, None);
                // The loader made this verb up, for the event that has just been named.
                if terms::is_modern(world)
                    && !world.text_of(world[*verb].span).starts_with('$')
                    && world[*verb].name.starts_with('$')
                {
                    return;
                }
                let [object, instrument] = nouns.each_ref().map(|it| parts::spelling(world, it));
                let with = instrument.map(|it| format!(", with {it}")).unwrap_or_default();
                let object = object.map(|it| format!(" {it}")).unwrap_or_default();
                self.out.heading(format!("Rules for {}{object}{with}:", world[*verb].name));
            }
            Fact::Tried(rule, verdict) => self.verdict(trace, *rule, verdict),
            Fact::NoRule => self.out.add(Emphasis::Obstacle, "  ", "No rule is chosen."),
            Fact::Effect(Effect::Eject, _) if self.ends_story => {
                self.detail("ends the story".into())
            }
            Fact::Effect(effect, seen) => {
                self.detail(effects::describe(trace, *effect, seen.as_deref()));
            }
            Fact::Queued(id, counts) => {
                let (demon, counts) = (demon(world, *id), counted(*counts, "count"));
                self.detail(format!("queues {demon}, to fire in {counts}"));
            }
            Fact::Barred(exit, seen) => {
                let exit = &world[*exit];
                if self.refused.replace(exit.span) == Some(exit.span) {
                    return;
                }
                let state =
                    seen.as_ref().map(|it| format!("; {}", condition(world, it.object, &it.state)));
                let need = needs::passage(world, exit);
                self.out.plain("       no   ", terms::exit(world, exit));
                self.out.plain("            ", need + &state.unwrap_or_default());
            }
            Fact::Walked(_, Some(exit)) => self.exit(world, *exit),
            Fact::Walked(direction, None) => {
                let (room, direction) = (&world[trace.room].name, &world[*direction].name);
                let line = terms::either(world, "travel line", "exit");
                self.detail(format!("finds no {line} of {room} that applies to {direction}"));
            }
            Fact::Entered(room) => self.detail(format!("brings {actor} to {}", world[*room].name)),
            Fact::Shown(text) => {
                let text = &world[*text];
                let (opening, place) = (opening(world, &text.prose), place(world, text.span));
                let to = if actor == self.subject { String::new() } else { format!("{actor} ") };
                let number = terms::either(world, format!("text {}, ", text.number), String::new());
                self.detail(format!("shows {to}{number}\"{opening}\"  {place}"));
            }
            Fact::Refused(event) => {
                let mut page = Page::default();
                page.write(event);
                let text = format!("stops, refusing {actor}: {}", page.to_string().trim_end());
                self.out.add(Emphasis::Obstacle, self.margin(), text);
            }
            _ => {}
        }
    }

    fn margin(&self) -> &'static str {
        if self.between { "  The game " } else { DETAIL }
    }

    fn detail(&mut self, text: String) {
        self.out.plain(self.margin(), text);
    }

    fn parse(&mut self, world: &World, parse: &Parse) {
        self.between = true;
        let text = excerpt(parse.text.trim().trim_end_matches([',', '.']));
        let Some(parts) = &parse.parts else {
            return self.out.heading(format!("\"{text}\" could not be parsed."));
        };
        self.out.heading(format!("\"{text}\" was parsed as:"));
        let roles = ["  verb        ", "  object      ", "  instrument  "];
        let spoken = parts[0] == Part::Speech;
        for (role, part) in roles.iter().zip(parts).take(if spoken { 1 } else { roles.len() }) {
            self.out.plain(role, parts::describe(world, part, &parse.text));
        }
        if parse.swapped {
            self.out.plain("  ", "The word between the nouns swapped them, as \"at\" does.");
        }
    }

    fn verdict(&mut self, trace: &Trace, id: RuleId, verdict: &Verdict) {
        let (world, rule) = (&*trace.world, &trace.world[id]);
        let reason = match (verdict, &rule.behaviour) {
            (Verdict::Chosen(seen), Behaviour::Act { condition, .. }) => {
                self.out.add(Emphasis::Chosen, YES, citation(world, rule.span));
                self.ends_story = rule.ends_story;
                // An entry's own words say what held, and it may have more conditions than this.
                let met = condition.filter(|_| rule.function != "if");
                let met = met.map(|it| needs::condition(trace, it, seen.as_deref()));
                let broadcast = rule.broadcast.map(|text| terms::text(world, Some(text)));
                let details = [
                    met.map(|met| format!("passes: {met}")),
                    broadcast.map(|text| format!("sends {text} to everyone else")),
                    rule.builtin.map(|builtin| format!("runs the built-in .{}", builtin.name())),
                ];
                return details.into_iter().flatten().for_each(|detail| self.detail(detail));
            }
            (Verdict::Failed(seen), Behaviour::Act { condition: Some(condition), .. }) => {
                needs::condition(trace, *condition, seen.as_deref())
            }
            (Verdict::FailedLater(position, seen), _)
                if let Some(condition) = rule.conditions().nth(*position) =>
            {
                needs::condition(trace, *condition, seen.as_deref())
            }
            (Verdict::Missed(miss), _) => needs::slots(world, rule, *miss, self.nouns),
            (_, Behaviour::Modify(modifier)) => effects::modifier(*modifier).into(),
            _ => format!("{} needs an object, and the slots found none", rule.function),
        };
        let margin = if matches!(verdict, Verdict::Modified) { "  and  " } else { NO };
        if self.refused.replace(rule.span) != Some(rule.span) {
            self.out.plain(margin, citation(world, rule.span));
        }
        self.out.plain(DETAIL, reason);
    }

    /// `MUD.TXT:12, 13 (torch), 14 (something fire)`
    fn slot_misses(&mut self, run: &[&Trace]) {
        let world = &*run[0].world;
        let rules: Vec<_> = run.iter().copied().filter_map(slot_miss).collect();
        let slots = |rule: &Rule| (rule.object, rule.instrument);
        let (mut file, mut groups) = ("", Vec::new());
        for alike in rules.chunk_by(|one, next| slots(one) == slots(next)) {
            let places = alike.iter().map(|rule| {
                let place = world.locate(rule.span);
                let is_same_file = std::mem::replace(&mut file, place.file) == place.file;
                if is_same_file { place.line.to_string() } else { place.to_string() }
            });
            let places = places.collect::<Vec<_>>().join(", ");
            let [first, second] = alike[0].slot_spans.map(|span| world.text_of(span));
            let second = if alike[0].instrument == Slot::None { "" } else { second };
            groups.push(format!("{places} ({})", format!("{first} {second}").trim_end()));
        }
        let [object, instrument] = self.nouns.each_ref().map(|noun| {
            Some(format!("{} ({})", parts::spelling(world, noun)?, parts::category(world, noun)))
        });
        self.out.plain(NO, groups.join(", "));
        let object = object.unwrap_or("no object".into());
        let instrument = instrument.unwrap_or("no instrument".into());
        self.out.plain(DETAIL, format!("these slots do not fit {object} with {instrument}"));
    }

    fn exit(&mut self, world: &World, exit: ExitId) {
        let exit = &world[exit];
        let is_refusal = self.refused == Some(exit.span) && exit.requires.is_empty();
        if !is_refusal {
            self.out.add(Emphasis::Chosen, "       yes  ", terms::exit(world, exit));
        }
        if let Outcome::Death { .. } = exit.outcome {
            self.detail("is a mortal's harmless death".into());
        }
    }
}
