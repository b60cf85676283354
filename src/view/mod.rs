//! Systems that read a [`Sim`] and describe a [`Frame`], and the cosmetics that the rules never see.

mod aim;
mod alarm;
mod armour;
mod art;
mod audience;
mod banks;
mod canvas;
mod devices;
mod fixtures;
mod follow;
mod footprints;
mod ghost;
mod guides;
mod layers;
mod lights;
mod markers;
mod ordnance;
mod palette;
mod particles;
mod pen;
mod reactions;
mod shapes;
mod sightlines;
mod specials;
mod stamps;
mod stand_ins;
mod tanks;
#[cfg(test)]
pub(crate) mod tests;

pub use alarm::calls;
pub use art::Sheets;
pub use audience::Audience;
pub use banks::is_bank_shot;
pub use follow::Follow;
pub use palette::{Palette, SEAT_MARKS};
pub use reactions::Cosmetics;
pub use tanks::{known_tanks, pose_of, seat_of, tank_at};

use crate::engine::{Camera, Color, Filter, Frame, Image, Renderer};
use crate::level::{Difficulty, Level, Update};
use crate::sim::{Pose, Sim, TankId};
use canvas::Canvas;
use image::RgbaImage;
use std::borrow::Cow;
use std::rc::Rc;

/// How one frame is to be shown.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub camera: Camera,
    /// How far the frame is from the tick before the last to the last, from 0 to 1.
    pub between: f32,
    pub audience: Audience,
    pub selected: Option<TankId>,
    pub hovered: Option<TankId>,
    /// Where a run that is being raced has got to.
    pub ghost: Option<Pose>,
    /// Whether someone is playing, and so needs markers, bars and parallax.
    pub live: bool,
    /// Draws collision shapes, routes and zones.
    pub guides: bool,
    /// Draws the level's darkness and its lights.
    pub lights: bool,
    /// Shows only what the audience knows: it dims what they cannot see, makes a silhouette of an enemy
    /// that they only hear, and leaves out the others.
    pub sight: bool,
    /// Shows where the audience's next shells will go.
    pub aim_line: bool,
    /// Shows every bounce of a shell that the squad's first tank would fire from there.
    pub shot: Option<Pose>,
    /// Shows what each watchful enemy can see, if it is `live`.
    pub fields_of_view: bool,
    /// Shows where cover stands, while a tank, a shell or the aim line is behind it.
    pub footprints: bool,
    pub palette: Palette,
    /// Screen pixels to one pixel of an outline's width.
    pub pixel_ratio: f32,
}

impl Viewpoint {
    /// The map alone, with nothing selected.
    pub fn still(camera: Camera) -> Self {
        let palette = Palette::STANDARD;
        Self {
            camera,
            between: 1.0,
            audience: Audience::SHARED,
            selected: None,
            hovered: None,
            ghost: None,
            live: false,
            guides: false,
            lights: true,
            sight: false,
            aim_line: false,
            shot: None,
            fields_of_view: true,
            footprints: false,
            palette,
            pixel_ratio: 1.0,
        }
    }
}

/// The things of a level that are there on one difficulty.
struct Cast {
    difficulty: Difficulty,
    level: Rc<Level>,
    fixtures: fixtures::Fixtures,
    devices: devices::Devices,
}

impl Cast {
    fn new(level: &Rc<Level>, difficulty: Difficulty) -> Self {
        let level = match level.at(difficulty) {
            Cow::Borrowed(_) => level.clone(),
            Cow::Owned(level) => Rc::new(level),
        };
        let mut fixtures = fixtures::Fixtures::new(&level);
        Self { difficulty, devices: devices::Devices::new(&level, &mut fixtures), fixtures, level }
    }
}

/// A level made ready to draw, and the cosmetics of the battle on it.
pub struct Stage {
    level: Rc<Level>,
    art: art::Art,
    layers: layers::Layers,
    /// For the battle that was drawn last. A stage outlives a retry on another difficulty.
    cast: Option<Cast>,
    footprints: footprints::Footprints,
    cosmetics: Cosmetics,
    /// Of the last frame. A tank that it does not know of leaves no tracks.
    audience: Audience,
}

impl Stage {
    /// Replaces the renderer's images with this level's.
    pub fn new(level: Rc<Level>, sheets: &Sheets, renderer: &mut Renderer) -> Self {
        renderer.clear_images();
        Self::with_images(level, sheets, |pixels, filter| {
            renderer.add_image(pixels.width(), pixels.height(), pixels, filter)
        })
    }

    /// `add` makes an image of each picture. It need not be a renderer's, if nothing is to be drawn.
    pub fn with_images(
        level: Rc<Level>,
        sheets: &Sheets,
        add: impl FnMut(&RgbaImage, Filter) -> Image,
    ) -> Self {
        Self {
            art: art::Art::new(sheets, &level, add),
            layers: layers::Layers::new(&level),
            cast: None,
            footprints: footprints::Footprints::default(),
            cosmetics: Cosmetics::default(),
            audience: Audience::SHARED,
            level,
        }
    }

    pub fn level(&self) -> &Rc<Level> {
        &self.level
    }

    /// Follows a level that is being edited. The stage lets go of the level while `edit` runs, so that
    /// it can be changed in place. `None` if the level has new pictures, and so needs a new stage.
    pub fn follow(mut self, edit: impl FnOnce() -> Update) -> Option<Self> {
        self.level = Rc::default();
        if let Some(cast) = &mut self.cast {
            cast.level = self.level.clone();
        }
        let Update { level, is_new } = edit();
        if is_new {
            (self.layers, self.cast) = Default::default();
        }
        self.layers.add_new(&level);
        if let Some(cast) = &mut self.cast {
            cast.fixtures.add_new(&level);
            cast.level = level.clone();
        }
        self.level = level;
        (self.level.scenery.pictures.len() == self.art.pictures.len()).then_some(self)
    }

    /// Clears the marks and smoke, for another attempt.
    pub fn reset(&mut self) {
        self.cosmetics = Cosmetics::default();
    }

    pub fn cosmetics(&self) -> &Cosmetics {
        &self.cosmetics
    }

    /// Goes back to the marks and smoke of an earlier moment on this stage.
    pub fn restore(&mut self, cosmetics: Cosmetics) {
        self.cosmetics = cosmetics;
    }

    /// Call after each tick of the rules.
    pub fn tick(&mut self, sim: &Sim) {
        self.cosmetics.tick(sim, self.audience, &self.art);
    }

    /// How hard the ground is shaking, from 0 to 1.
    pub fn tremor(&self) -> f32 {
        self.cosmetics.tremor
    }

    pub fn describe(&mut self, sim: &Sim, viewpoint: &Viewpoint, frame: &mut Frame) {
        let viewpoint = &Viewpoint { palette: viewpoint.palette.in_teams(sim), ..*viewpoint };
        self.audience = viewpoint.audience;
        frame.begin(viewpoint.camera);
        let bare = viewpoint.live && self.level.scenery.ground.is_empty();
        let background = self.level.scenery.background.map(Color);
        frame.background = background.unwrap_or(if bare { palette::BARE_GROUND } else { Color::BLACK });
        frame.ink_width = 2.0 * viewpoint.pixel_ratio;
        let difficulty = sim.setup().difficulty;
        self.cast.take_if(|cast| cast.difficulty != difficulty);
        let Cast { level, fixtures, devices, .. } =
            self.cast.get_or_insert_with(|| Cast::new(&self.level, difficulty));
        let canvas = &mut Canvas::new(frame, &self.art, level, viewpoint, sim.ticks());

        lights::draw(canvas, sim, fixtures, &self.cosmetics);
        self.layers.ground(canvas);
        fixtures.draw(canvas, sim, &self.cosmetics);
        self.cosmetics.particles.draw(canvas);
        ordnance::mines(canvas, sim);
        ordnance::pickups(canvas, sim);
        tanks::tanks(canvas, sim, &self.cosmetics);
        ghost::draw(canvas);
        ordnance::shells(canvas, sim);
        self.layers.roofs(canvas);
        ordnance::lobs(canvas, sim);

        let aims = viewpoint.live && viewpoint.aim_line && sim.ending().is_none();
        let aim_lines = if aims {
            aim::lines(sim, viewpoint.audience, viewpoint.between, level.aim_line)
        } else {
            Vec::from_iter(viewpoint.shot.and_then(|pose| aim::tried(sim, viewpoint.audience.eyes, pose)))
        };
        if viewpoint.footprints {
            self.footprints.draw(canvas, sim, fixtures, &aim_lines);
        }
        if viewpoint.live {
            markers::beyond_the_edge(canvas);
            markers::orders(canvas, sim);
            if viewpoint.fields_of_view {
                sightlines::fields_of_view(canvas, sim);
            }
            devices.draw(canvas, sim);
            sightlines::snipers(canvas, sim);
            specials::draw(canvas, sim);
            self.cosmetics.waves.draw(canvas);
            self.cosmetics.banks.draw(canvas);
            aim_lines.iter().for_each(|line| aim::draw(canvas, line));
            markers::badges(canvas, sim, &self.cosmetics);
            markers::seats(canvas, sim);
        }
        if viewpoint.guides {
            guides::draw(canvas, sim);
        }
    }
}
