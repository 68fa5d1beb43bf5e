//! Tokens.

use forkwise_core::{Name, Span};

use super::ast::Literal;

/// All the tokens of a source. The last is [`Kind::End`].
#[derive(Default)]
pub(super) struct Tokens {
    pub(super) list: Vec<Token>,
    pub(super) literals: Vec<Literal>,
    /// What the `LANGUAGE` pragmas name.
    pub(super) extensions: Vec<Name>,
    /// The positions of the sources that were included.
    pub(super) includes: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) qualifier: Option<Name>,
    /// The spelling of a name or an operator.
    pub(super) name: Option<Name>,
    /// What a macro brings in has the place of the macro's use.
    pub(super) span: Span,
    /// From 1, with a tab stop every 8 columns. It is 0 for [`Kind::End`].
    pub(super) column: u32,
    pub(super) starts_line: bool,
    /// For a literal, its place in [`Tokens::literals`]. For an opening bracket, the place of the
    /// token that closes it, or of the last token.
    pub(super) link: u32,
}

impl Token {
    /// Whether `next` follows it with no space between.
    pub(super) fn touches(&self, next: &Token) -> bool {
        self.span.bytes().end == next.span.bytes().start
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Variable,
    Constructor,
    VariableOperator,
    ConstructorOperator,
    Literal,

    Case,
    Class,
    Data,
    Default,
    Deriving,
    Do,
    Else,
    Foreign,
    If,
    Import,
    In,
    Infix,
    Infixl,
    Infixr,
    Instance,
    Let,
    Module,
    Newtype,
    Of,
    Then,
    Type,
    Where,
    Underscore,

    DotDot,
    HasType,
    Equals,
    Backslash,
    Bar,
    LeftArrow,
    RightArrow,
    At,
    Implies,

    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Comma,
    Semicolon,
    Backquote,

    /// What the parser sees in place of a token that starts a line too far left to go on with
    /// the present item.
    Break,
    End,
}

impl Kind {
    /// The kind of a keyword or a reserved operator.
    pub(super) fn reserved(text: &str) -> Option<Kind> {
        Some(match text {
            "case" => Kind::Case,
            "class" => Kind::Class,
            "data" => Kind::Data,
            "default" => Kind::Default,
            "deriving" => Kind::Deriving,
            "do" => Kind::Do,
            "else" => Kind::Else,
            "foreign" => Kind::Foreign,
            "if" => Kind::If,
            "import" => Kind::Import,
            "in" => Kind::In,
            "infix" => Kind::Infix,
            "infixl" => Kind::Infixl,
            "infixr" => Kind::Infixr,
            "instance" => Kind::Instance,
            "let" => Kind::Let,
            "module" => Kind::Module,
            "newtype" => Kind::Newtype,
            "of" => Kind::Of,
            "then" => Kind::Then,
            "type" => Kind::Type,
            "where" => Kind::Where,
            "_" => Kind::Underscore,
            ".." => Kind::DotDot,
            "::" | "∷" => Kind::HasType,
            "=" => Kind::Equals,
            "\\" => Kind::Backslash,
            "|" => Kind::Bar,
            "<-" | "←" => Kind::LeftArrow,
            "->" | "→" => Kind::RightArrow,
            "@" => Kind::At,
            "=>" | "⇒" => Kind::Implies,
            _ => return None,
        })
    }

    pub(super) fn opens(self) -> bool {
        matches!(self, Kind::OpenParen | Kind::OpenBracket | Kind::OpenBrace)
    }

    pub(super) fn closes(self) -> bool {
        matches!(self, Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace)
    }
}
