// Boards that several tests start from.

import { own } from "./hosts.js";

export const NOT = `// Mine.
stage not

board
         (a)
          |
      1---!>--(out)
end
`;

/** One that fails. */
export const WRONG_NOT = NOT.replace("!>", "&>");

/** A half adder that is made of two parts. */
export const ADDER = Object.fromEntries(
  ["half-adder.rg", "xor.rg", "and.rg"].map((name) => [name, own(`examples/from-parts/${name}`)]),
);

/** The options that open one board. */
export function opening(name, text) {
  return { route: `#/board/${encodeURIComponent(name)}`, files: { [name]: text } };
}
