//! What the marks of a sketch look like in each part of the country. Tiles go by their `name`.

pub struct Landscape {
    /// Titles are one of these and one of [`PLACES`].
    pub names: &'static [&'static str],
    /// The first of its four tiles in `ground.tsx`.
    pub ground: u32,
    pub background: &'static str,
    pub lane: Patch,
    /// `None` is the bare ground.
    pub yard: Option<Patch>,
    pub grass: Grass,
    pub wall: &'static str,
    pub lamp: &'static str,
    /// Runs of three tiles: left, middle and right.
    pub tall_walls: &'static [&'static str],
    /// The choices for each of the other marks. `.` and `~` are what lies about on land and water.
    pub marks: &'static [(u8, &'static [&'static str])],
}

/// The rows of `patches.tsx`.
#[derive(Clone, Copy, PartialEq)]
pub enum Patch {
    Dirt,
    Grass,
    Road,
    Mud,
    Cobble,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Grass {
    Nowhere,
    InGardens,
    Everywhere,
}

pub const PLACES: &[&str] = &["Lane", "Yard", "Cross", "End", "Row", "Corner", "Reach", "Mile"];

pub static LANDSCAPES: [Landscape; 5] = [
    Landscape {
        names: &["Diesel", "Dusty", "Sapper's", "Tin", "Quartermaster's"],
        ground: 0,
        background: "#efd69e",
        lane: Patch::Road,
        yard: Some(Patch::Dirt),
        grass: Grass::InGardens,
        wall: "wall_concrete",
        lamp: "street_lamp",
        tall_walls: &["containers_teal", "containers_yellow"],
        marks: &[
            (b'c', &["crate", "crate_cross", "crate_marked"]),
            (b'C', &["crate_stack", "crate_stack", "crate_stack_marked"]),
            (b'b', &["bush", "bush_flowering"]),
            (b'B', &["hedge"]),
            (b't', &["tree_oak"]),
            (b'O', &["great_oak"]),
            (b'H', &["warehouse"]),
            (b'A', &["truck", "tent"]),
            (b'o', &["tyres"]),
            (b'!', &["cone", "signpost"]),
            (b'.', &["pebbles", "weeds"]),
            (b'~', &["lily_pads"]),
        ],
    },
    Landscape {
        names: &["Heron", "Eel", "Sunken", "Willow", "Bittern"],
        ground: 4,
        background: "#88b676",
        lane: Patch::Mud,
        yard: Some(Patch::Mud),
        grass: Grass::InGardens,
        wall: "wall_stone",
        lamp: "brazier",
        tall_walls: &["ruin"],
        marks: &[
            (b'c', &["crate_mossy", "crate"]),
            (b'C', &["crate_stack_mossy", "crate_stack_mossy", "crate_stack"]),
            (b'b', &["bush_reeds", "bush_fern"]),
            (b'B', &["tall_reeds"]),
            (b't', &["tree_willow", "tree_willow", "tree_pine"]),
            (b'O', &["great_oak"]),
            (b'H', &["hut"]),
            (b'A', &["tent"]),
            (b'o', &["boulder"]),
            (b'!', &["toadstools", "stump"]),
            (b'.', &["weeds", "puddle", "flowers_white"]),
            (b'~', &["lily_pads", "lily_flower"]),
        ],
    },
    Landscape {
        names: &["Frost", "Chimney", "Sledge", "Candle", "Holly"],
        ground: 8,
        background: "#e9f1fa",
        lane: Patch::Cobble,
        yard: Some(Patch::Cobble),
        grass: Grass::Nowhere,
        wall: "wall_brick",
        lamp: "street_lamp",
        tall_walls: &["rampart"],
        marks: &[
            (b'c', &["crate_snowy", "crate_snowy_marked"]),
            (b'C', &["crate_stack_snowy"]),
            (b'b', &["bush_snowy"]),
            (b'B', &["bush_snowy"]),
            (b't', &["tree_pine_snowy"]),
            (b'O', &["great_fir"]),
            (b'H', &["house_cream", "house_teal"]),
            (b'A', &["fountain", "truck"]),
            (b'o', &["tyres"]),
            (b'!', &["snowman", "lamp", "lamp"]),
            (b'.', &["footprints"]),
            (b'~', &["ice_floe", "ice_chips"]),
        ],
    },
    Landscape {
        names: &["Barley", "Cider", "Scarecrow", "Miller's", "Clover"],
        ground: 0,
        background: "#a8d26c",
        lane: Patch::Dirt,
        yard: None,
        grass: Grass::Everywhere,
        wall: "wall_stone",
        lamp: "brazier",
        tall_walls: &["ruin"],
        marks: &[
            (b'c', &["crate", "crate_cross"]),
            (b'C', &["bales"]),
            (b'b', &["bush_flowering", "bush"]),
            (b'B', &["sunflowers"]),
            (b't', &["tree_oak"]),
            (b'O', &["great_oak"]),
            (b'H', &["hut", "shed"]),
            (b'A', &["truck"]),
            (b'o', &["boulder"]),
            (b'!', &["signpost", "stump"]),
            (b'.', &["flowers_white", "flowers_pink", "weeds"]),
            (b'~', &["lily_pads", "lily_flower"]),
        ],
    },
    Landscape {
        names: &["Anchor", "Herring", "Tar", "Customs", "Capstan"],
        ground: 12,
        background: "#d3cec6",
        lane: Patch::Road,
        yard: Some(Patch::Road),
        grass: Grass::InGardens,
        wall: "wall_concrete",
        lamp: "street_lamp",
        tall_walls: &["containers_teal", "containers_yellow"],
        marks: &[
            (b'c', &["crate", "crate_cross", "crate_marked"]),
            (b'C', &["crate_stack", "crate_stack_marked"]),
            (b'b', &["bush"]),
            (b'B', &["hedge"]),
            (b't', &["tree_pine"]),
            (b'O', &["great_oak"]),
            (b'H', &["warehouse"]),
            (b'A', &["fuel_tank", "truck"]),
            (b'o', &["tyres"]),
            (b'!', &["cone", "lamp"]),
            (b'.', &["oil", "drain", "puddle"]),
            (b'~', &["boat"]),
        ],
    },
];
