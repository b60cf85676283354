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
    let map = format!(
        r#"<map orientation="orthogonal" width="24" height="12" tilewidth="20" tileheight="20">
        <properties><property name="objective" value="versus"/><property name="darkness" value="{darkness}"/></properties>
        <objectgroup><object id="1" type="player" x="40" y="120"/><object id="2" type="player" x="420" y="200"/>
        <object id="3" type="wall" x="140" y="40" width="20" height="160"/>
        <object id="4" type="crate" x="430" y="100" width="20" height="20"/></objectgroup></map>"#
    );
    let mut files = Bundle::default();
    files.insert("arena.tmx", map.into_bytes()).unwrap();
    let level = Rc::new(files.load("arena.tmx").level.unwrap());
    let mut stage = Stage::new(level.clone(), &Sheets::load(), &mut bench.renderer);
    let camera = Camera { centre: vec2(240.0, 120.0), zoom: 1.0, rotation: 0.0, size: uvec2(480, 240) };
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
