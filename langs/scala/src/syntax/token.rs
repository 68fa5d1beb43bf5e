//! Tokens, and the classes of them that the grammar speaks of.

use std::ops::Range;

use forkwise_core::Name;

/// The tokens of one source. The last is [`Kind::Eof`].
pub(super) struct Tokens {
    pub(super) list: Vec<Token>,
    /// Each distinct name, interned once.
    pub(super) names: Vec<Name>,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) gap: Gap,
    /// The indentation of the line that it is on.
    pub(super) indent: u32,
    pub(super) start: u32,
    pub(super) end: u32,
    /// For a name, its index in [`Tokens::names`]. For an opening bracket, the index of the token
    /// that closes it, or 0 if none does.
    pub(super) link: u32,
}

impl Token {
    pub(super) fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(super) fn starts_line(&self) -> bool {
        self.gap != Gap::SameLine
    }
}

/// What lies between a token and the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    SameLine,
    LineBreak,
    BlankLine,
}

macro_rules! kinds {
    (
        reserved { $($word:ident $spelling:literal $(| $other:literal)?,)* }
        others { $($(#[$doc:meta])* $kind:ident $description:literal,)* }
    ) => {
        /// What a token is. A soft keyword, such as `enum` or `using`, is a `Word`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Kind {
            $($word,)*
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            /// The keyword or reserved operator spelt `text`.
            pub(super) fn reserved(text: &str) -> Option<Kind> {
                match text {
                    $($spelling $(| $other)? => Some(Kind::$word),)*
                    _ => None,
                }
            }

            /// How a message names it.
            pub(super) fn describe(self) -> &'static str {
                match self {
                    $(Kind::$word => concat!("`", $spelling, "`"),)*
                    $(Kind::$kind => $description,)*
                }
            }
        }
    };
}

kinds! {
    reserved {
        Abstract "abstract", Case "case", Catch "catch", Class "class", Def "def", Do "do",
        Else "else", Extends "extends", False "false", Final "final", Finally "finally", For "for",
        ForSome "forSome", If "if", Implicit "implicit", Import "import", Lazy "lazy",
        Match "match", New "new", Null "null", Object "object", Override "override",
        Package "package", Private "private", Protected "protected", Return "return",
        Sealed "sealed", Super "super", Then "then", This "this", Throw "throw", Trait "trait",
        True "true", Try "try", Type "type", Val "val", Var "var", While "while", With "with",
        Yield "yield", Underscore "_", Colon ":", Equals "=", Arrow "=>" | "⇒",
        LeftArrow "<-" | "←", ContextArrow "?=>", TypeArrow "=>>", Subtype "<:", Supertype ">:",
        ViewBound "<%", Hash "#", At "@",
    }
    others {
        Word "a name",
        Operator "an operator",
        Backquoted "a name",
        Integer "a number",
        Decimal "a number",
        Char "a character",
        String "a string",
        Symbol "a symbol",
        /// The `s` of `s"..."`. Parts alternate with holes after it, and a part comes last.
        Interpolator "a string",
        /// Text before a hole, without the quotes and the `$`.
        Part "a string",
        /// Text after the last hole, without the quotes.
        LastPart "a string",
        StringEnd "the end of the string",
        Xml "an XML literal",
        /// The `'` of `'{` or `'[`.
        Quote "`'`",
        /// `case` before `class` or `object`.
        CaseModifier "`case`",
        /// Both words of `end name`.
        EndMarker "`end`",
        OpenParen "`(`",
        CloseParen "`)`",
        OpenBracket "`[`",
        CloseBracket "`]`",
        OpenBrace "`{`",
        CloseBrace "`}`",
        Comma "`,`",
        Semicolon "`;`",
        Dot "`.`",
        Eof "the end of the input",
        /// A line break that ends a statement. Only the parser makes these.
        Newline "the end of the line",
        /// A line that ends an indented block. Only the parser makes these.
        Outdent "the end of the indented block",
    }
}

impl Kind {
    pub(super) fn is_name(self) -> bool {
        matches!(self, Kind::Word | Kind::Operator | Kind::Backquoted)
    }

    pub(super) fn is_literal(self) -> bool {
        use Kind::*;
        matches!(self, Integer | Decimal | Char | String | Symbol | True | False | Null)
    }

    /// The bracket that closes this one.
    pub(super) fn closer(self) -> Option<Kind> {
        match self {
            Kind::OpenParen => Some(Kind::CloseParen),
            Kind::OpenBracket => Some(Kind::CloseBracket),
            Kind::OpenBrace => Some(Kind::CloseBrace),
            _ => None,
        }
    }

    pub(super) fn is_closer(self) -> bool {
        matches!(self, Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace)
    }

    pub(super) fn is_modifier(self) -> bool {
        use Kind::*;
        matches!(self, Abstract | Final | Sealed | Implicit | Lazy | Override | CaseModifier)
            || matches!(self, Private | Protected)
    }

    pub(super) fn is_definition_keyword(self) -> bool {
        use Kind::*;
        matches!(self, Val | Var | Def | Type | Class | Trait | Object)
    }

    pub(super) fn starts_operand(self) -> bool {
        use Kind::*;
        self.is_name()
            || self.is_literal()
            || matches!(self, Interpolator | This | Super | New | Underscore | Xml | Quote)
            || matches!(self, OpenParen | OpenBrace)
    }

    pub(super) fn starts_expr(self) -> bool {
        use Kind::*;
        self.starts_operand() || matches!(self, If | While | Do | For | Try | Throw | Return)
    }

    pub(super) fn starts_statement(self) -> bool {
        use Kind::*;
        self.starts_expr()
            || self.is_modifier()
            || self.is_definition_keyword()
            || matches!(self, At | Case | Import | Package | EndMarker)
    }

    pub(super) fn ends_statement(self) -> bool {
        use Kind::*;
        self.is_name()
            || self.is_literal()
            || self.is_closer()
            || matches!(self, StringEnd | This | Return | Type | Underscore | Xml | EndMarker)
    }
}
