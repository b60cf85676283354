//! The pieces that fill a ground plan's lots, drawn side by side in the marks of `grounds`.
//!
//! The top row of a lot is open, and a plan leaves a way round each.

use glam::IVec2;

pub const LOT: IVec2 = IVec2::new(9, 6);

pub const YARDS: &str = "
    .1.....1. ......... 1......1. ......... .1....1.. ......... ..1....1. ......... 1.......1 .........
    .CCC.CCC. .###.###. .TTTT.... ....1..1. .TTT..C.. ..1...1.. ...TTT... .1.....1. .CC...CC. ..1....1.
    ......... .#1...1#. ......!.. ..H..CC.. ......C.. ..TTTTT.. ......... .#CCC*C#. .C..!..C. .##.TTT..
    !...p.... .#.....#. ....p.... ......... ...p..C*. ......... .p..x...! .#.....#. ....p.... .#.......
    .CC*..CC. .#CC.p.#. ...xTTTT. !...p.*C. .A....... .c..p..c. .CC...CC. ...p..A.. .*C...Cx. .#p...H..
    ......x.. ......!.. .cc...... .....xCC. .....!... .*c.!.cc. .C*...oo. .!....... ......... ....!....";

pub const GARDENS: &str = "
    .1.....1. .1.....1. ......... .1.....1. 1......1. ......... .1.....1. .........
    ..BBBB... ...~~~~B. .1.....1. .BBB.BBB. ..TTT..b. .1....1.. ..BB..... ..1....1.
    .BBBBBB.. ..~~~~~~. ..t...t.. ......... ......... ..~~~~... .BBB..##. .bBB.....
    ..BBBB.p. .B~~~~~~. ....p.... ....p...! .p....BB. .!~~~~.p. .......#. .....p...
    ......... .BB~~~.p. .bB...Bb. ..BBBBB.. .oo..BBB. ..~~~.TTT .!..O.p#. ..H...BB.
    .!...o... ......!.. ....t..!. ......... ...!..... BB....... ......... ....!.BBB";

/// Each has a gun that is dug in, and a wall behind it to bank off.
pub const REDOUBTS: &str = "
    .1.....1. ......... 1.......1 ......... .1.....1. .........
    .#######. ..%%...#. ......... .#...%%.. ..TTTTT.. .1.....1.
    ......... .......#. .%%.^.%%. .#....... ......... ..%...%..
    ....v..x. ...<...#. ......... .#..>..p. ..p...v.. ....^....
    .%%...%%. .......#. .x.....*. .#....... ....%...! .C.....x.
    ........! .p%%..*#. .#######. .#x..%%.! .*c...... .TTTTTTT.";

/// The rows of each piece of a sheet.
pub fn pieces(sheet: &'static str) -> Vec<Vec<&'static str>> {
    let rows: Vec<Vec<_>> = sheet.trim().lines().map(|line| line.split_whitespace().collect()).collect();
    (0..rows[0].len()).map(|piece| rows.iter().map(|row| row[piece]).collect()).collect()
}
