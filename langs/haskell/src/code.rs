//! The compiled globals. They are added as entries reach them, and never move, since runs borrow them.

use std::ops::Index;
use std::sync::OnceLock;

use forkwise_core::{Name, Signature, Span};

use crate::compile::{Compiler, Mode, Type, ValueId};
use crate::ir::{Expr, Function, Global, Kind};

#[derive(Default)]
pub(crate) struct Code(boxcar::Vec<Definition>);

pub(crate) struct Definition {
    /// No other global has the same.
    pub(crate) signature: Signature,
    pub(crate) function: Function,
}

impl Code {
    /// Adds all that `compiler` has been asked for.
    pub(crate) fn link(&self, compiler: &mut Compiler) {
        for function in compiler.take_new_globals() {
            let (number, mut signature) = (self.0.count(), function.signature());
            // A constant is known by its name and place alone, and may have a copy for each type.
            if function.params.is_empty() {
                signature.name = Name::new(&format!("{}#{number}", function.name));
            }
            self.0.push(Definition { signature: signature.instance(number as u32), function });
        }
    }
}

impl Index<Global> for Code {
    type Output = Definition;

    fn index(&self, global: Global) -> &Definition {
        &self.0[global.0]
    }
}

/// The global that something is compiled to in each mode, once that has been needed.
#[derive(Debug, Default)]
pub(crate) struct Compiled([OnceLock<Global>; 2]);

impl Compiled {
    pub(crate) fn get(&self, mode: Mode, compile: impl FnOnce() -> Global) -> Global {
        *self.0[usize::from(mode == Mode::Marked)].get_or_init(compile)
    }
}

/// A top-level value that Rust code calls, at a type without variables.
#[derive(Debug)]
pub(crate) struct Callee {
    pub(crate) id: ValueId,
    pub(crate) ty: Type,
    pub(crate) compiled: Compiled,
}

impl Callee {
    pub(crate) fn new(id: ValueId, ty: Type) -> Callee {
        Callee { id, ty, compiled: Compiled::default() }
    }
}

impl Function {
    pub(crate) fn signature(&self) -> Signature {
        let signature = Signature::new(self.name, self.params.len()).at(self.span).curried();
        if self.span == Span::default() { signature.free() } else { signature }
    }
}

impl Expr {
    /// The function that it is, unless its evaluation is to be seen.
    pub(crate) fn as_lambda(&self) -> Option<&Function> {
        match &self.kind {
            Kind::Lambda(function) if !self.written => Some(function),
            _ => None,
        }
    }
}
