//! The small sections: `*name`, `*persona`, `*combat`, `*levels` and `*hours`.

use super::expect::Form;
use super::fields::{Fields, Shape, Token};
use super::headings::Heading;
use super::lines::Line;
use super::sections::Section;
use super::{Fault, Loader};
use crate::code::Code;
use crate::{LibertyKind, Meaning, Span, short_name};

const COMBAT_LISTS: usize = 24;
const SEXES: [&str; 2] = ["male", "female"];
const DAYS: [&str; 7] =
    ["sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"];

const COMBAT: Form = Form("each list is a count, then that many lines of a TAB and a phrase");
const LEVELS: Form = Form("write `male` and ten titles, a line each, then the same for `female`");
const HOURS: Form = Form("a line of `*hours` is: DAY OPEN CLOSE, as in `0 9 17`; day 0 is Sunday");

impl<'a> Loader<'a> {
    pub(super) fn name(&mut self, section: Section<'a>, is_named: bool) {
        let Some(name) = self.sole_name(section, Form("write `*name WORD`")) else { return };
        let stem = std::mem::replace(&mut self.world.name, name.folded().into_owned());
        if is_named && short_name(&stem) != short_name(name.text) {
            let message = format!("the world is called {}, but its file is not", name.quoted());
            let help = format!(
                "rename the file to {}.TXT: the original insists, and `chain` finds worlds by file",
                short_name(name.text).to_ascii_uppercase()
            );
            self.report.add(Fault::warning(Code::NameMismatch, name.span, message, help));
        }
    }

    pub(super) fn persona(&mut self, section: Section<'a>) {
        if let Some(name) = self.sole_name(section, Form("write `*persona WORD`")) {
            self.world.persona_file = short_name(name.text);
        }
    }

    fn sole_name(&mut self, mut section: Section<'a>, form: Form) -> Option<Token<'a>> {
        let mut fields = section.arguments(|shape| shape == Shape::Name);
        let name = self.name_in(&mut fields, form.field("a name"))?;
        self.end_of(fields);
        if let Some(line) = section.lines.next() {
            let message = "this line belongs to no section";
            let help = "start a comment with `;`, or a section with `*` in column 1";
            self.report.add_error(Code::WrongField, line.span(), message, help);
        }
        Some(name)
    }

    pub(super) fn combat(&mut self, mut section: Section<'a>) {
        let mut fields = section.arguments(|shape| matches!(shape, Shape::Number(_)));
        let Some(first) = self.number_in(&mut fields, COMBAT.field("a count")) else { return };
        let mut lists = vec![(first, Vec::new())];
        while let Some(line) = section.lines.next_text() {
            if let Some(count) = lone_number(line) {
                lists.push((count, Vec::new()));
            } else if let Some((_, phrases)) = lists.last_mut() {
                self.check_indented(line);
                phrases.push(line.body().to_owned());
            }
        }
        if self.partial.contains(&Heading::Combat) {
            return;
        }
        let mut is_sound = true;
        for ((count, span), phrases) in &mut lists {
            if phrases.len() as i64 > *count {
                phrases.retain(|phrase| !phrase.trim_ascii().is_empty());
            }
            is_sound &= self.check_count(*count, *span, phrases.len(), "phrases");
        }
        if is_sound && lists.len() != COMBAT_LISTS {
            let message =
                format!("there must be {COMBAT_LISTS} lists, but there are {}", lists.len());
            self.report.add_error(Code::WrongCount, section.span, message, COMBAT.0);
        }
        self.world.combat = Some(lists.into_iter().map(|(_, phrases)| phrases).collect());
    }

    /// Whether a declared count agrees with the entries found.
    pub(super) fn check_count(&mut self, count: i64, span: Span, found: usize, what: &str) -> bool {
        let agrees = count == found as i64;
        if !agrees {
            let message = format!("this promises {count} {what}, but there are {found}");
            let help = format!("if none is missing or astray, change it to {found}");
            self.report.add_error(Code::WrongCount, span, message, help);
        }
        agrees
    }

    fn check_indented(&mut self, line: Line<'a>) {
        if !line.is_indented() {
            self.lost_tab(line);
        }
    }

    pub(super) fn lost_tab(&mut self, line: Line<'a>) {
        let message = "this line seems to continue the entry above, but it starts in column 1";
        self.report.add_error(Code::Indentation, line.span(), message, "start it with a TAB");
    }

    pub(super) fn levels(&mut self, section: Section<'a>) {
        let mut lists: [Option<(Span, Vec<String>)>; 2] = [None, None];
        let mut sex = None;
        for line in section.lines {
            let mut fields = line.fields();
            if !line.is_indented() {
                let Some(keyword) = fields.peek() else { continue };
                match SEXES.iter().position(|name| keyword.is(name)) {
                    None if sex.is_some() && line.fields().nth(1).is_none() => self.lost_tab(line),
                    known => {
                        fields.next();
                        sex = known.or_else(|| {
                            self.unknown_keyword(keyword, "a sex", &SEXES);
                            lists.iter().position(Option::is_none)
                        });
                    }
                }
            }
            let Some(sex) = sex else {
                let message = "these titles follow neither `male` nor `female`";
                return self.report.add_error(Code::WrongField, line.span(), message, LEVELS.0);
            };
            let (_, titles) = lists[sex].get_or_insert((line.span(), Vec::new()));
            if fields.peek().is_some() {
                titles.push(self.title(fields, titles.len()));
            }
        }
        if self.partial.contains(&Heading::Levels) {
            return;
        }
        let [male, female] = [0, 1].map(|sex| {
            let (span, titles) = lists[sex].take().unwrap_or((section.span, Vec::new()));
            let message = format!("there must be 10 {} titles, not {}", SEXES[sex], titles.len());
            let titles = <[String; 10]>::try_from(titles).ok();
            titles.or_else(|| self.report.error(Code::WrongCount, span, message, LEVELS.0))
        });
        self.world.titles = male.zip(female).map(Into::into);
    }

    fn title(&mut self, mut fields: Fields<'a>, level: usize) -> String {
        let Some(title) = self.word_in(&mut fields, LEVELS.field("a title")) else {
            return String::new();
        };
        self.end_of(fields);
        self.declare(title, Meaning::Level(level.min(9) as u8));
        title.folded().into_owned()
    }

    pub(super) fn hours(&mut self, section: Section<'a>) {
        let heading_line = Some(section.arguments).filter(|fields| fields.peek().is_some());
        for fields in heading_line.into_iter().chain(section.lines.map(|line| line.fields())) {
            self.opening(fields);
        }
        self.world.hours.iter_mut().for_each(|day| day.sort_by_key(|hours| hours.start));
    }

    fn opening(&mut self, mut fields: Fields<'a>) -> Option<()> {
        let day = match fields.take_if(|shape| shape == Shape::Name) {
            Some(name) => self.day_named(name)?,
            None => self.bounded(&mut fields, HOURS.field("the day"), 0..=6)?,
        };
        let open = self.bounded(&mut fields, HOURS.field("the opening hour"), 0..=23)?;
        let close = self.bounded(&mut fields, HOURS.field("the closing hour"), open + 1..=24)?;
        self.world.hours[day].push(open..close);
        self.end_of(fields);
        Some(())
    }

    /// A day from its name, or from three or more letters of it.
    fn day_named(&mut self, name: Token<'a>) -> Option<usize> {
        self.take_liberty(LibertyKind::DayName, name.span);
        let start = name.folded();
        DAYS.iter().position(|day| start.len() >= 3 && day.starts_with(&*start)).or_else(|| {
            self.unknown_keyword(name, "a day", &DAYS);
            None
        })
    }
}

/// The number on a line that has nothing else but a comment.
fn lone_number(line: Line<'_>) -> Option<(i64, Span)> {
    let token = line.fields().next()?;
    let content = line.text.split(';').next()?.trim_ascii();
    Some((token.number().filter(|_| content == token.text)?, token.span))
}
