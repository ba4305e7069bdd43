//! The descriptions that follow an object's header in `*objects`.

use std::sync::Arc;

use super::Loader;
use super::expect::{Form, PROPS};
use super::fields::Fields;
use super::lines::{Line, Lines};
use crate::code::Code;
use crate::{ObjectId, Prose};

pub(super) const DESCRIPTION: Form = Form("a description is a prop, a TAB, and a text or `%WORD`");

/// The object that descriptions are being read for.
#[derive(Clone, Copy)]
pub(super) struct Described {
    pub(super) id: ObjectId,
    /// Its highest prop, before that was cut to six bits.
    pub(super) max_prop: u64,
}

impl<'a> Loader<'a> {
    pub(super) fn description(
        &mut self,
        of: Option<Described>,
        line: Line<'a>,
        lines: &mut Lines<'a>,
    ) {
        let mut fields = line.fields();
        let prop = self.number_in(&mut fields, DESCRIPTION.field("a prop"));
        let (Some(Described { id, max_prop }), Some((prop, span))) = (of, prop) else {
            return lines.skip_continuations();
        };
        if prop.unsigned_abs() > max_prop {
            let message = format!("this object's highest prop is {max_prop}");
            let help = format!("raise the second number of its header to {prop}");
            self.report.add_error(Code::OutOfRange, span, message, help);
        }
        // No object is ever at a prop that does not fit in six bits.
        let prop = u8::try_from(prop).ok().filter(|&prop| u64::from(prop) < PROPS);
        let prose = if self.after_the_tab(fields).starts_with('%') {
            lines.skip_continuations();
            self.copied_description(fields, prop)
        } else {
            let word = &self.source.text[self.world.objects[id].span.range()];
            Some(Arc::new(self.prose(fields, lines, || word.to_owned())))
        };
        let descriptions = &mut self.world.objects[id].descriptions;
        let others = descriptions.iter().filter(|(described, _)| Some(*described) != prop);
        let mut all = Vec::with_capacity(descriptions.len() + 1);
        all.extend(others.cloned().chain(prop.zip(prose)));
        *descriptions = all.into();
    }

    fn copied_description(
        &mut self,
        mut fields: Fields<'a>,
        prop: Option<u8>,
    ) -> Option<Arc<Prose>> {
        fields.next();
        let word = self.word_in(&mut fields, DESCRIPTION.field("an object word"))?;
        let original = self.earlier_instance(word)?;
        let mut descriptions = self.world.objects[original].descriptions.iter();
        descriptions.find(|(described, _)| Some(*described) == prop).map(|(_, it)| Arc::clone(it))
    }
}
