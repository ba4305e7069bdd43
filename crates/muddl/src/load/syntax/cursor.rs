//! A cursor over a statement, which takes the words that are needed or says what is wrong.

use std::ops::RangeInclusive;

use super::{Shape, Token, advice};
use crate::code::Code;
use crate::diagnostic::quoted;
use crate::load::Report;
use crate::spelling::suggest;
use crate::{Span, Symbol};

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    report: &'a Report<'a>,
    rest: &'a [Token<'a>],
    /// The last token taken.
    pub(crate) last: Span,
    /// That token, if it was a name or a text, which the next may have been meant as part of.
    open_ended: Option<Token<'a>>,
    /// How this sort of statement is written, as the help for a fault in it.
    usage: &'static str,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(report: &'a Report<'a>, rest: &'a [Token<'a>]) -> Self {
        let last = rest.first().map(|it| it.span).unwrap_or_default();
        Self { report, rest, last, open_ended: None, usage: "" }
    }

    pub(crate) fn explain(&mut self, usage: &'static str) {
        self.usage = usage;
    }

    pub(crate) fn peek(&self) -> Option<Token<'a>> {
        self.rest.first().copied()
    }

    /// Records that these could come next.
    fn offer(&self, keywords: impl IntoIterator<Item: ToString>) {
        if let Some(next) = self.peek() {
            self.report.offer(Symbol::Keyword, next.span, keywords);
        }
    }

    /// Where the next token is or, if there is none, the last.
    pub(crate) fn next_span(&self) -> Span {
        self.peek().map_or(self.last, |it| it.span)
    }

    pub(crate) fn is_at(&self, keywords: &[&str]) -> bool {
        self.offer(keywords);
        self.peek().is_some_and(|token| keywords.iter().any(|it| token.is(it)))
    }

    /// Whether the token after the next is one of these.
    pub(crate) fn is_before(&self, keywords: &[&str]) -> bool {
        self.rest.get(1).is_some_and(|token| keywords.iter().any(|it| token.is(it)))
    }

    pub(crate) fn take_if(&mut self, wanted: impl Fn(Token) -> bool) -> Option<Token<'a>> {
        let (&token, rest) = self.rest.split_first().filter(|(token, _)| wanted(**token))?;
        (self.rest, self.last) = (rest, token.span);
        self.open_ended = Some(token).filter(|it| it.shape == Shape::Text);
        Some(token)
    }

    /// Takes the next token if it is one of these keywords or marks.
    pub(crate) fn take_any<'k>(&mut self, keywords: &[&'k str]) -> Option<&'k str> {
        self.offer(keywords);
        let next = self.peek()?;
        let keyword = keywords.iter().copied().find(|it| next.is(it))?;
        self.take_if(|_| true);
        if next.shape == Shape::Name {
            self.report.note(Symbol::Keyword, next.span, None);
        }
        Some(keyword)
    }

    pub(crate) fn take(&mut self, keyword: &str) -> bool {
        self.take_any(&[keyword]).is_some()
    }

    /// Takes several keywords in a row, or none of them.
    pub(crate) fn take_all(&mut self, keywords: &[&str]) -> bool {
        self.offer(std::iter::once_with(|| keywords.join(" ")));
        let next = self.rest.get(..keywords.len());
        next.is_some_and(|next| next.iter().zip(keywords).all(|(token, it)| token.is(it)))
            && keywords.iter().all(|it| self.take(it))
    }

    pub(crate) fn expect(&mut self, keyword: &str) -> Option<()> {
        self.take(keyword).then_some(()).or_else(|| self.unexpected(&format!("`{keyword}`")))
    }

    /// One of these keywords, which are all `what`.
    pub(crate) fn keyword<'k>(&mut self, keywords: &[&'k str], what: &str) -> Option<&'k str> {
        self.take_any(keywords).or_else(|| self.refuse(keywords.iter().copied(), what))
    }

    /// Reports that the next token is not `what`, and offers the closest of `known`.
    pub(crate) fn refuse<'k, T>(
        &self,
        known: impl Iterator<Item = &'k str>,
        what: &str,
    ) -> Option<T> {
        let Some(token) = self.peek().filter(|it| it.shape == Shape::Name) else {
            return self.unexpected(what);
        };
        let known: Vec<_> = known.take_while(|_| self.report.can_compare(1)).collect();
        self.offer(&known);
        let is_plain = advice::about(token).is_none() && !token.is("it");
        let guess = is_plain.then(|| self.report.guess(token.text, known.into_iter()));
        let help = suggest("", guess.flatten(), &self.help());
        let message = format!("{} is not {what}", token.quoted());
        self.report.fail(Code::UnknownKeyword, token.span, &message, &help)
    }

    pub(crate) fn unexpected<T>(&self, what: &str) -> Option<T> {
        let Some(token) = self.peek() else {
            let (message, end) = (format!("the line ends before {what}"), self.last.range().end);
            return self.report.fail(Code::MissingField, Span::new(end, end), &message, self.usage);
        };
        let found = if token.shape == Shape::Text { "a text".into() } else { token.quoted() };
        let message = format!("expected {what}, but found {found}");
        self.report.fail(Code::WrongField, token.span, &message, &self.help())
    }

    /// The likeliest reason for the next token's being out of place.
    fn help(&self) -> String {
        let is_word = |token: &Token| token.shape == Shape::Name;
        match (self.open_ended, self.rest) {
            (Some(name), [mark, ..]) if mark.is("'") && name.span.end == mark.span.start => {
                "a name is letters, digits and `_`; a thing's may be shown as `called \"NAME\"`"
                    .into()
            }
            (Some(name), [next, ..]) if is_word(&name) && next.is("key") => joined(name, *next),
            (_, [next, ..]) if let Some(advice) = advice::about(*next) => advice.into(),
            (_, [one, two, ..]) if one.is("/") && two.is("/") => "a comment begins with `;`".into(),
            (Some(text), [next, ..]) if text.shape == Shape::Text && is_word(next) => {
                "if the text goes on, write the quote before this as `\\\"`".into()
            }
            (_, [one, two, _, ..]) if one.text.starts_with(char::is_uppercase) && is_word(two) => {
                "if this is a text, put it in quotes".into()
            }
            (Some(name), [next, ..]) if is_word(&name) && is_word(next) => joined(name, *next),
            (Some(name), [dash, next, ..]) if dash.is("-") && is_word(next) => joined(name, *next),
            _ => self.usage.into(),
        }
    }

    /// A name, which may be all digits, and may have `the` before it.
    pub(crate) fn name(&mut self, what: &str) -> Option<Token<'a>> {
        self.skip_the();
        self.open_ended = self.take_if(|it| it.is_word());
        self.open_ended.or_else(|| self.unexpected(what))
    }

    pub(crate) fn skip_the(&mut self) {
        if self.rest.get(1).is_some_and(Token::is_word) {
            self.take("the");
        }
    }

    /// One or more, with `/` between them.
    pub(crate) fn list<T>(
        &mut self,
        mut one: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut all = vec![one(self)?];
        while self.take("/") {
            all.push(one(self)?);
        }
        Some(all)
    }

    pub(crate) fn names(&mut self, what: &str) -> Option<Vec<Token<'a>>> {
        self.list(|cursor| cursor.name(what))
    }

    pub(crate) fn take_text(&mut self) -> Option<Span> {
        self.take_if(|it| it.shape == Shape::Text).map(|it| it.span)
    }

    pub(crate) fn text(&mut self) -> Option<Span> {
        self.take_text().or_else(|| self.unexpected("a text in quotes"))
    }

    pub(crate) fn number_in(&mut self, range: RangeInclusive<i32>) -> Option<i32> {
        let token =
            self.take_if(|it| it.number().is_some()).or_else(|| self.unexpected("a number"))?;
        let number = token.number().and_then(|it| i32::try_from(it).ok());
        number.filter(|it| range.contains(it)).or_else(|| {
            let message = format!("this must be from {} to {}", range.start(), range.end());
            self.report.fail(Code::OutOfRange, token.span, &message, self.usage)
        })
    }

    pub(crate) fn number(&mut self) -> Option<u32> {
        self.number_in(0..=1_000_000_000).map(i32::unsigned_abs)
    }

    /// Whether there is another clause, once any commas have been passed.
    pub(crate) fn has_more(&mut self) -> bool {
        while self.take(",") {}
        !self.rest.is_empty()
    }

    pub(crate) fn end(&self) -> Option<()> {
        if self.rest.is_empty() { Some(()) } else { self.unexpected("the end of the line") }
    }
}

fn joined(first: Token, second: Token) -> String {
    format!("if this is all one name, write {}", quoted(&format!("{}_{}", first.text, second.text)))
}
