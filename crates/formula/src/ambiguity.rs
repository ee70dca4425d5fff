//! Refuses neighbouring operators whose precedence differs between notations, such as
//! `a nand b nand c`.

use relayc_diagnostic::Diagnostic;
use relayc_diagnostic::words::quoted;

use crate::ast::{Arithmetic, Expr, Kind, Logical};
use crate::codes;
use crate::token::Token;

/// Fails at the first pair of operators that needs brackets.
pub(crate) fn check(expr: &Expr) -> Result<(), Diagnostic> {
    for operand in &expr.operands {
        if let (Some(outer), Some(inner)) = (expr.operator, operand.operator)
            && is_ambiguous((expr.kind, outer), (operand.kind, inner))
        {
            let [outer, inner] = [outer, inner].map(|it| quoted(&it.to_string()));
            let message = format!("{outer} beside {inner} can be read in two ways");
            let error = Diagnostic::new(codes::FORMULA_SYNTAX, message)
                .label(expr.span, "this needs brackets");
            return Err(error.help(match operand.kind {
                Kind::Arithmetic(Arithmetic::Add) => "`+` adds here. For OR, write `or`",
                _ => "put round brackets around the part that comes first",
            }));
        }
        check(operand)?;
    }
    Ok(())
}

/// Whether `inner`, as an unbracketed operand of `outer`, could be read in two ways. Each operator
/// is given by its meaning and its spelling.
fn is_ambiguous(outer: (Kind, Token), inner: (Kind, Token)) -> bool {
    use Logical::{Or, Xor};

    match (outer, inner) {
        // A textbook's product binds tighter than these, and `and` looser.
        ((_, Token::Symbol("·")), (Kind::Comparison(_) | Kind::Arithmetic(_), _)) => true,
        // C binds `|` and `^` tighter than `&&`, but `or` and `xor` are looser than `and`.
        ((_, Token::Symbol("&&")), (kind, token)) if matches!(gate(kind), Some(Or | Xor)) => {
            !matches!(token, Token::Symbol("|" | "^"))
        }
        ((_, Token::Symbol("↔" | "<->")), _) => false,
        // `a nand b nand c` may be one gate or two.
        ((outer, _), (inner, _)) => {
            let is_inverted = |kind| matches!(kind, Kind::Inverted(_));
            (is_inverted(outer) || is_inverted(inner)) && gate(outer) == gate(inner)
        }
    }
}

/// The gate that an operator is made of, whether or not it is inverted.
fn gate(kind: Kind) -> Option<Logical> {
    match kind {
        Kind::Logical(gate) | Kind::Inverted(gate) | Kind::Connective(gate) => Some(gate),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::compile;

    #[test]
    fn what_could_be_read_in_two_ways_is_refused() {
        for (formula, why) in [
            ("a nand b nand a", "two ways"),
            ("a or b nor a", "two ways"),
            ("a xnor b xnor a", "two ways"),
            ("a && b or a", "two ways"),
            ("a·b == b·a", "two ways"),
            ("a·0 + b", "For OR, write `or`"),
            ("a + b", "For OR, write `or`"),
            ("(a + b)'", "For OR, write `or`"),
            ("(!bus)[0]", "write `~`"),
            ("(bus && 1)[0]", "write `&`"),
            ("(2·bus)[0]", "must be 0 or 1"),
            ("a'b", "between its factors"),
        ] {
            let errors = compile("a b bus[8]", "out", &format!("out = {formula}")).unwrap_err();
            assert!(format!("{errors:?}").contains(why), "{formula}: {errors:?}");
        }
    }
}
