//! Finishes each rule, once the demons and objects that it may name are known.

use super::Loader;
use crate::code::Code;
use crate::functions::Lowering;
use crate::{
    Behaviour, Builtin, DemonId, Destination, KindId, ObjectId, Role, Rule, Selector, Slot, Span,
    TextId, VerbId,
};

/// A rule whose numbers and selector are as yet unresolved.
pub(super) struct DraftRule {
    pub(super) span: Span,
    pub(super) verb: VerbId,
    pub(super) builtin: Option<Builtin>,
    pub(super) slots: [(Slot, Span); 2],
    pub(super) function: &'static (&'static str, Lowering),
    pub(super) target: Target,
    pub(super) values: [Value; 2],
    pub(super) broadcast: Option<(u32, Span)>,
    pub(super) demon: Option<(u32, Span)>,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Known(Selector),
    FirstOf(KindId, Span),
}

/// A rule's A or B, whose meaning depends on its function.
#[derive(Clone, Copy)]
pub(super) enum Value {
    Number(u32, Span),
    Place(Destination, Span),
}

impl Loader<'_> {
    pub(super) fn resolve_rules(&mut self) {
        let mut drafts = std::mem::take(&mut self.drafts);
        self.world.rules.reserve(drafts.len());
        drafts.reverse();
        while let Some(draft) = drafts.pop() {
            self.resolve_rule(&draft);
            // The drafts are as large as the rules, so they make way as the rules grow.
            if drafts.len() < drafts.capacity() / 4 * 3 {
                drafts.shrink_to_fit();
            }
        }
        self.world.census.rules = self.world.rules.len();
    }

    fn resolve_rule(&mut self, draft: &DraftRule) -> Option<()> {
        let selector = match draft.target {
            Target::Known(selector) => Some(selector),
            Target::FirstOf(kind, span) => self.first_instance(kind, span).map(Selector::Named),
        };
        let [(object, object_span), (instrument, instrument_span)] = draft.slots;
        let rule = Rule {
            span: draft.span,
            verb: draft.verb,
            builtin: draft.builtin,
            object,
            instrument,
            slot_spans: [object_span, instrument_span],
            function: draft.function.0,
            behaviour: self.lower(draft.function.1, draft.values)?,
            selector: selector?,
            broadcast: draft.broadcast.and_then(|(number, span)| self.text(number, span)),
            demon: draft.demon.and_then(|(number, span)| self.demon(number, span)),
        };
        let id = self.world.rules.push(rule);
        self.world.verbs[draft.verb].rules.push(id);
        Some(())
    }

    fn first_instance(&mut self, kind: KindId, span: Span) -> Option<ObjectId> {
        self.world.kinds[kind].instances.first().copied().or_else(|| self.no_instance(kind, span))
    }

    fn lower(&mut self, lowering: Lowering, [a, b]: [Value; 2]) -> Option<Behaviour> {
        Some(match lowering {
            Lowering::Mode(modifier) => {
                self.unused(a);
                self.unused(b);
                Behaviour::Modify(modifier)
            }
            Lowering::TextA(lower) => {
                self.unused(b);
                lower(self.as_text(a)?)
            }
            Lowering::TextB(lower) => {
                self.unused(a);
                lower(self.as_text(b)?)
            }
            Lowering::Texts(lower) => lower(self.as_text(a)?, self.as_text(b)?),
            Lowering::PropText(lower) => {
                let (prop, span) = self.as_number(a, "a prop")?;
                self.mention(Role::Prop, prop, span);
                lower(prop, self.as_text(b)?)
            }
            Lowering::NumberText(lower) => {
                lower(self.as_number(a, "a number")?.0, self.as_text(b)?)
            }
            Lowering::RoomText(lower) => lower(self.as_place(a)?, self.as_text(b)?),
            Lowering::DemonText(lower) => lower(self.as_demon(a)?, self.as_text(b)?),
            Lowering::RoomNumber(lower) => {
                lower(self.as_place(a)?, self.as_number(b, "a number")?.0)
            }
            Lowering::RoomDemon(lower) => lower(self.as_place(a)?, self.as_demon(b)?),
        })
    }

    fn unused(&mut self, value: Value) {
        if let Value::Number(number @ 1.., span) = value {
            self.mention(Role::Unused, number, span);
        }
    }

    fn as_number(&mut self, value: Value, what: &str) -> Option<(u32, Span)> {
        match value {
            Value::Number(number, span) => Some((number, span)),
            Value::Place(_, span) => {
                let message = format!("this rule's function needs {what} here, not a room");
                self.report.error(Code::WrongField, span, message, "check the order of A and B")
            }
        }
    }

    fn as_text(&mut self, value: Value) -> Option<Option<TextId>> {
        let (number, span) = self.as_number(value, "a text's number")?;
        Some(self.text(number, span))
    }

    fn as_demon(&mut self, value: Value) -> Option<Option<DemonId>> {
        let (number, span) = self.as_number(value, "a demon's number")?;
        Some(self.demon(number, span))
    }

    fn as_place(&mut self, value: Value) -> Option<Destination> {
        match value {
            Value::Place(place, _) => Some(place),
            Value::Number(_, span) => {
                let message = "this rule's function needs a room here, not a number";
                self.report.error(Code::WrongField, span, message, "put the room in A, before B")
            }
        }
    }
}
