//! The game's own picture of versus, as one side sees it.

use crate::bench::{Bench, ensure, gl};
use crate::{Case, Verdict};
use hulldown::engine::glam::{Vec2, uvec2, vec2};
use hulldown::engine::{Buffer, Camera, Frame};
use hulldown::unstable::share::Bundle;
use hulldown::unstable::sim::{Command, Difficulty, Eyes, Input, Match, Setup};
use hulldown::unstable::{Audience, Sheets, Stage, Viewpoint};
use std::rc::Rc;

pub const CASES: &[Case] = &[
    ("an unknown rival changes no pixel by day", |bench| unknown_rival(bench, 0.0)),
    ("an unknown rival changes no pixel at night", |bench| unknown_rival(bench, 0.6)),
];

/// The rival starts out of earshot behind a wall. It either stays there, or drives off and turns its gun.
fn unknown_rival(bench: &mut Bench, darkness: f32) -> Verdict {
    // Tracks are left only on ground.
    let ground = ["1"; 24 * 12].join(",");
    let map = format!(
        r#"<map orientation="orthogonal" width="24" height="12" tilewidth="128" tileheight="128">
        <properties><property name="objective" value="versus"/><property name="darkness" value="{darkness}"/></properties>
        <tileset firstgid="1" source="tilesets/ground.tsx"/>
        <layer width="24" height="12"><data encoding="csv">{ground}</data></layer>
        <objectgroup><object id="1" type="player" x="256" y="768"/><object id="2" type="player" x="2688" y="1280"/>
        <object id="3" type="wall" x="896" y="256" width="128" height="1024"/>
        <object id="4" type="crate" x="2752" y="640" width="128" height="128"/></objectgroup></map>"#
    );
    let mut files = Bundle::default();
    files.insert("arena.tmx", map.into_bytes()).unwrap();
    let level = Rc::new(files.load("arena.tmx").level.unwrap());
    let mut stage = Stage::new(level.clone(), &Sheets::load(), &mut bench.renderer);
    let camera = Camera { centre: vec2(1536.0, 768.0), zoom: 0.25, rotation: 0.0, size: uvec2(768, 384) };
    let mut picture = |side: usize, rival: Input| {
        let mut game = Match::start(&level, Setup { seats: 2, ..Setup::alone(0, Difficulty::Normal) });
        let audience = Audience::new(Eyes::of(&game, side..side + 1), side..side + 1);
        let viewpoint = Viewpoint {
            audience,
            live: true,
            sight: true,
            aim_line: true,
            footprints: true,
            ..Viewpoint::still(camera)
        };
        let mut frame = Frame::default();
        stage.reset();
        stage.describe(&game, &viewpoint, &mut frame);
        for tick in 0..220 {
            game.tick(&[Input::default(), if tick > 120 { rival } else { Input::default() }]);
            stage.tick(&game);
        }
        stage.describe(&game, &viewpoint, &mut frame);
        bench.renderer.prepare(&frame);
        bench.renderer.capture(gl(), Buffer::Color, None)
    };
    let ways = [Input::default(), Command::new(Vec2::NEG_Y, Some(3.0), false, false).into()];
    let [ours, theirs] = [0, 1].map(|side| {
        let [still, driven] = ways.map(|rival| picture(side, rival));
        still.chunks(4).zip(driven.chunks(4)).filter(|(a, b)| a != b).count()
    });
    ensure(theirs > 500, format!("the rival's own screen changed in only {theirs} pixels"))?;
    ensure(ours == 0, format!("{ours} pixels give it away"))
}
