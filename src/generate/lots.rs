//! The pieces that stages are made of, drawn side by side.
//!
//! | Mark | Is | Mark | Is |
//! |---|---|---|---|
//! | `c` `C` | A crate, a tall stack | `b` `B` | A bush, a thicket |
//! | `*` | A crate that may hold something | `t` `O` | A tree, a great one |
//! | `#` `T` | A wall, a tall one | `~` `=` | Water, a bridge |
//! | `H` `A` | A house, something parked | `!` | A lamp at night, an ornament by day |
//! | `o` `x` | A rock, a barrel | `1` `2` `3` | The ends of a patrol, and a post |
//!
//! A house is three cells wide and two deep, with its mark at the door. The top row of a lot is
//! open, and so is the middle of a lane, so that any pieces together leave a way round each.

use glam::IVec2;

pub const LOT: IVec2 = IVec2::new(9, 6);

pub const YARDS: &str = "
    .1.....2. ......... 1......2. ......... .1....2.. ......... ..1....2. ......... 1.......2 .........
    .CCC.CCC. .###.###. .TTTT.... ....1..2. .TTT..C.. ..1...2.. ...TTT... .1.....2. .CC...CC. ..1....2.
    ......... .#1...2#. ......!.. ..H..CC.. ......C.. ..TTTTT.. ......... .#CCC*C#. .C..!..C. .##.TTT..
    !...3.... .#.....#. ....3.... ......... ...3..C*. ......... .3..x...! .#.....#. ....3.... .#.......
    .CC*..CC. .#CC.3.#. ...xTTTT. !...3.*C. .A....... .c..3..c. .CC...CC. ...3..A.. .*C...Cx. .#3...H..
    ......x.. ......!.. .cc...... .....xCC. .....!... .*c.!.cc. .C*...oo. .!....... ......... ....!....";

pub const GARDENS: &str = "
    .1.....2. .1.....2. ......... .1.....2. 1......2. ......... .1.....2. .........
    ..BBBB... ...~~~~B. .1.....2. .BBB.BBB. ..TTT..b. .1....2.. ..BB..... ..1....2.
    .BBBBBB.. ..~~~~~~. ..t...t.. ......... ......... ..~~~~... .BBB..##. .bBB.....
    ..BBBB.3. .B~~~~~~. ....3.... ....3...! .3....BB. .!~~~~.3. .......#. .....3...
    ......... .BB~~~.3. .bB...Bb. ..BBBBB.. .oo..BBB. ..~~~.TTT .!..O.3#. ..H...BB.
    .!...o... ......!.. ....t..!. ......... ...!..... BB....... ......... ....!.BBB";

pub const LANES: &str = "
    ......... ..cc..... .....##.. .o.....x. ......cC.
    .1.....2. .1.....2. .1.....2. .1.....2. .1.....2.
    ......... ......cc. .##...... ....cc... .oo......";

/// The rows of each piece of a sheet.
pub fn pieces(sheet: &'static str) -> Vec<Vec<&'static str>> {
    let rows: Vec<Vec<_>> = sheet.trim().lines().map(|line| line.split_whitespace().collect()).collect();
    (0..rows[0].len()).map(|piece| rows.iter().map(|row| row[piece]).collect()).collect()
}
