//! The whole technique: the passes of a frame, in order, each with its depth and stencil state.
//! The file of a pass's name in `prepare/` builds its quads.
//!
//! A pass is one instanced draw call. GL applies the stencil test primitive by primitive, in
//! order, and keeps separate stencil operations for front and back faces. So one call can treat
//! two kinds of sprite differently: each quad is wound to face the way that it needs.
//!
//! The flat passes, from `base` to `shadows`, change little from frame to frame. They are usually
//! drawn into a texture that is kept, and only where they have changed: `wipe` comes before them
//! and `restore` after. Otherwise they are drawn straight into the picture, with `darkness` after.

use miniquad::CompareFunc::{self, Always, Equal, GreaterOrEqual};
use miniquad::StencilOp::{self, Invert, Keep, Replace, Zero};

/// Nothing has been drawn here. Water is what is neither `VOID` nor `LAND`.
pub const VOID: u8 = 1 << 0;
/// The topmost flat sprite is ground.
pub const LAND: u8 = 1 << 1;
/// A reflection has taken this pixel.
pub const MIRRORED: u8 = 1 << 2;
/// A shadow has taken this pixel.
pub const SHADED: u8 = 1 << 3;
/// The frontmost solid thing is cover.
pub const COVER: u8 = 1 << 4;
/// A silhouette has taken this pixel.
pub const TINTED: u8 = 1 << 5;
/// The outline or the light that is being drawn must leave this pixel alone.
pub const CLAIMED: u8 = 1 << 6;

/// The passes that can be kept.
pub const FLAT_PASSES: [PassId; 5] =
    [PassId::Base, PassId::Ground, PassId::Decals, PassId::Reflections, PassId::Shadows];

pub const PASSES: [Pass; 19] = [
    Pass {
        id: PassId::Flatten,
        name: "flatten",
        purpose: "On a sheet off screen, the parts of a thing are blended into one picture for each of its effects, so that no seam can show.",
        program: Program::Flatten,
        paint: Paint::Blend,
        depth: Depth::Off,
        stencil: None,
    },
    Pass {
        id: PassId::Lights,
        name: "lights",
        purpose: "On a map of the ground, for each light and eye: its shadows claim pixels, then a back face paints what is left and wipes the claims.",
        program: Program::Light,
        paint: Paint::Add,
        depth: Depth::Off,
        stencil: Some(Stencil {
            back: Face { test: Equal, then: Keep, otherwise: Zero },
            ..Stencil::only(0, 0).once(CLAIMED)
        }),
    },
    Pass {
        id: PassId::Shade,
        name: "shade",
        purpose: "The light map becomes a second map, which holds the colour that the ground is multiplied by.",
        program: Program::Shade,
        paint: Paint::Overwrite,
        depth: Depth::Off,
        stencil: None,
    },
    Pass {
        id: PassId::Seal,
        name: "seal",
        purpose: "On that map, each texel just inside a wall takes the darkest of its neighbours, so that the light on a wall cannot spill onto the ground behind it.",
        program: Program::Seal,
        paint: Paint::Overwrite,
        depth: Depth::Off,
        stencil: None,
    },
    Pass {
        id: PassId::Wipe,
        name: "wipe",
        purpose: "The ground is kept in a texture. Cells of it that have changed are wiped, and the next five passes are drawn only there.",
        program: Program::Wipe,
        paint: Paint::Overwrite,
        depth: Depth::Off,
        stencil: Some(Stencil::mark(VOID, VOID | LAND | MIRRORED | SHADED)),
    },
    Pass {
        id: PassId::Base,
        name: "base",
        purpose: "Opaque tiles, with no blending and no discard. Ground faces front and sets LAND; water faces back and clears it.",
        program: Program::Opaque,
        paint: Paint::Overwrite,
        depth: Depth::Off,
        stencil: Some(Stencil::mark(LAND, LAND | VOID)),
    },
    Pass {
        id: PassId::Ground,
        name: "ground",
        purpose: "The rest of the ground and water, blended, marking the stencil in the same way.",
        program: Program::Sprite,
        paint: Paint::Blend,
        depth: Depth::Off,
        stencil: Some(Stencil::mark(LAND, LAND | VOID)),
    },
    Pass {
        id: PassId::Decals,
        name: "decals",
        purpose: "Marks on the ground, kept off the water.",
        program: Program::Sprite,
        paint: Paint::Blend,
        depth: Depth::Off,
        stencil: Some(Stencil::only(LAND, LAND)),
    },
    Pass {
        id: PassId::Reflections,
        name: "reflections",
        purpose: "Things upside down, front to back, on water only and once a pixel.",
        program: Program::Sprite,
        paint: Paint::Blend,
        depth: Depth::Off,
        stencil: Some(Stencil::only(0, LAND | VOID).once(MIRRORED)),
    },
    Pass {
        id: PassId::Shadows,
        name: "shadows",
        purpose: "Things projected away from the sun, on land only and once a pixel, so overlaps are no darker.",
        program: Program::Sprite,
        paint: Paint::Blend,
        depth: Depth::Off,
        stencil: Some(Stencil::only(LAND, LAND).once(SHADED)),
    },
    Pass {
        id: PassId::Restore,
        name: "restore",
        purpose: "The kept ground is copied into the picture. This does the work of the next pass too.",
        program: Program::Restore,
        paint: Paint::Overwrite,
        depth: Depth::Off,
        stencil: None,
    },
    Pass {
        id: PassId::Darkness,
        name: "darkness",
        purpose: "All that lies flat is multiplied by the shade map. Things come later, and each reads the light map where it stands.",
        program: Program::Copy,
        paint: Paint::Multiply,
        depth: Depth::Off,
        stencil: None,
    },
    Pass {
        id: PassId::Markings,
        name: "markings",
        purpose: "Flat markers, which are never darkened, under the things.",
        program: Program::Sprite,
        paint: Paint::Blend,
        depth: Depth::Off,
        stencil: None,
    },
    Pass {
        id: PassId::Things,
        name: "things",
        purpose: "Everything upright, back to front. Cover faces front and sets COVER; all else faces back and clears it. See-through sprites wipe the depth.",
        program: Program::Sprite,
        paint: Paint::Blend,
        depth: Depth::Write,
        stencil: Some(Stencil::mark(COVER, COVER)),
    },
    Pass {
        id: PassId::Mend,
        name: "mend",
        purpose: "Solid things near smoke or glass again, without colour, to restore the depth and COVER that it wiped.",
        program: Program::Sprite,
        paint: Paint::Nothing,
        depth: Depth::WriteIfNearer,
        stencil: Some(Stencil::mark(COVER, COVER)),
    },
    Pass {
        id: PassId::Edges,
        name: "edges",
        purpose: "A Sobel filter over the depth buffer draws a line at each step.",
        program: Program::Edges,
        paint: Paint::Blend,
        depth: Depth::Off,
        stencil: None,
    },
    Pass {
        id: PassId::Silhouettes,
        name: "silhouettes",
        purpose: "Things in flat colour or as X-rays, front to back, where cover is in front of them and once a pixel. What is only a silhouette faces back, and needs no cover.",
        program: Program::Sprite,
        paint: Paint::Blend,
        depth: Depth::OnlyBehind,
        stencil: Some(Stencil {
            // TINTED is the higher bit, so this test ignores COVER.
            back: Face { test: GreaterOrEqual, then: Invert, otherwise: Keep },
            ..Stencil::only(COVER, COVER).once(TINTED)
        }),
    },
    Pass {
        id: PassId::Outlines,
        name: "outlines",
        purpose: "For each thing: its body claims pixels, its outline claims and paints what is left, and a back face wipes the claims.",
        program: Program::Outline,
        paint: Paint::Blend,
        depth: Depth::Off,
        stencil: Some(Stencil { back: Face::always(Zero), ..Stencil::only(0, 0).once(CLAIMED) }),
    },
    Pass {
        id: PassId::Overlay,
        name: "overlay",
        purpose: "Markers over the finished picture.",
        program: Program::Sprite,
        paint: Paint::Blend,
        depth: Depth::Off,
        stencil: None,
    },
];

#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub id: PassId,
    pub name: &'static str,
    pub purpose: &'static str,
    pub program: Program,
    pub paint: Paint,
    pub depth: Depth,
    pub stencil: Option<Stencil>,
}

impl Pass {
    /// Its program for a draw call that reads a second texture. Other calls avoid it, as it is slower.
    pub fn fuller_program(&self) -> Program {
        match self.id {
            PassId::Restore => Program::LitRestore,
            PassId::Things => Program::LitSprite,
            PassId::Reflections => Program::MixedSprite,
            PassId::Silhouettes => Program::XRay,
            PassId::Outlines => Program::MixedOutline,
            _ => self.program,
        }
    }

    /// Its usual and its fuller program, when it is drawn into the kept ground.
    pub fn kept_programs(&self) -> [Program; 2] {
        match self.id {
            PassId::Reflections => [Program::Kept, Program::MixedKept],
            id if FLAT_PASSES.contains(&id) => [Program::Kept; 2],
            _ => [self.program; 2],
        }
    }
}

/// A pass's place in [`PASSES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PassId {
    Flatten,
    Lights,
    Shade,
    Seal,
    Wipe,
    Base,
    Ground,
    Decals,
    Reflections,
    Shadows,
    Restore,
    Darkness,
    Markings,
    Things,
    Mend,
    Edges,
    Silhouettes,
    Outlines,
    Overlay,
}

impl PassId {
    /// Whether it is drawn into the kept ground, in a frame that uses that.
    pub fn is_kept(self) -> bool {
        self == Self::Wipe || FLAT_PASSES.contains(&self)
    }
}

/// A pair of shaders in `shaders/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    Opaque,
    Sprite,
    /// A sprite that reads the light map too.
    LitSprite,
    /// A sprite from either the atlas or the sheet of flattened things.
    MixedSprite,
    /// A mixed sprite that may have a rim and a see-through fill.
    XRay,
    /// A sprite that is cut off at the edge of its cell on that sheet.
    Flatten,
    /// A sprite that is cut off at the edge of some cells of the kept ground.
    Kept,
    MixedKept,
    Outline,
    MixedOutline,
    Light,
    Shade,
    Seal,
    Wipe,
    Restore,
    /// The same, multiplied by the shade map.
    LitRestore,
    Edges,
    /// Fills the screen from a texture.
    Copy,
    /// Shows the depth buffer in greys.
    ShowDepth,
    /// Fills the screen with one colour.
    Fill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Overwrite,
    /// Premultiplied alpha.
    Blend,
    Add,
    Multiply,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Off,
    /// Always passes: the sprites are sorted, so soft edges blend over what is behind them.
    Write,
    WriteIfNearer,
    /// Passes where something nearer has been drawn. miniquad cannot test without writing, which
    /// does no harm: the stencil closes a pixel once it is written, and no later pass reads depth.
    OnlyBehind,
}

/// Both faces share the reference and the masks, as WebGL demands.
#[derive(Clone, Copy, Debug)]
pub struct Stencil {
    pub reference: u8,
    pub read: u8,
    pub write: u8,
    pub front: Face,
    pub back: Face,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub test: CompareFunc,
    /// What happens to the written bits when the stencil and depth tests pass.
    pub then: StencilOp,
    /// What happens to them when the stencil test fails.
    pub otherwise: StencilOp,
}

impl Face {
    const fn always(then: StencilOp) -> Self {
        Self { test: Always, then, otherwise: Keep }
    }
}

impl Stencil {
    /// Draws everywhere. Front faces set `bits` to `value`; back faces clear them.
    pub const fn mark(value: u8, bits: u8) -> Self {
        Self {
            reference: value,
            read: 0,
            write: bits,
            front: Face::always(Replace),
            back: Face::always(Zero),
        }
    }

    /// Draws only where `bits` equal `value`.
    pub const fn only(value: u8, bits: u8) -> Self {
        let face = Face { test: Equal, then: Keep, otherwise: Keep };
        Self { reference: value, read: bits, write: 0, front: face, back: face }
    }

    /// Also needs `bit` to be clear, and sets it: the first fragment to reach a pixel keeps it.
    const fn once(self, bit: u8) -> Self {
        let face = Face { test: Equal, then: Invert, otherwise: Keep };
        Self { read: self.read | bit, write: bit, front: face, back: face, ..self }
    }
}
