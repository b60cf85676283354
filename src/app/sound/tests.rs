//! What is heard of a small battle.

use super::{Clip, Sounds, Voice};
use crate::sim::{Difficulty, Sim};
use crate::view::Audience;
use crate::view::tests::scene::{area, level, player, point};
use glam::{Vec2, vec2};

/// Each playing of these clips in so many seconds, with its tick.
fn heard(objects: &[String], listener: Vec2, seconds: u32, clips: &[Clip]) -> Vec<(u32, Voice)> {
    let mut sim = Sim::new(&level(&[], objects), 0, Difficulty::Normal);
    let (mut sounds, mut voices) = (Sounds { gain: 1.0, ..Sounds::new() }, Vec::new());
    for tick in 0..seconds * 60 {
        sim.tick(&[]);
        sounds.hear(&sim, sim.events(), Audience::SHARED, listener);
        voices.extend(sounds.voices.drain(..).map(|voice| (tick, voice)));
    }
    voices.retain(|(_, voice)| clips.iter().any(|clip| *clip as usize == voice.clip));
    voices
}

#[test]
fn pips_climb_and_quicken_until_the_horn_which_a_second_call_does_not_repeat_in_full() {
    let watcher = |y, after| point("enemy", [10.0, y], 180, &[("kind", "sentry"), ("after", after)]);
    let objects = [player(5.0, 5.0), watcher(4.0, "0.1"), watcher(6.0, "2")];
    let voices = heard(&objects, Vec2::ZERO, 9, &[Clip::Call, Clip::Alarm]);
    let (pips, horns) = voices.split_at(8);
    assert!(pips.iter().all(|(_, voice)| voice.clip == Clip::Call as usize));
    assert!(pips.windows(2).all(|pair| pair[1].1.rate > pair[0].1.rate));
    assert!(pips[7].0 - pips[6].0 < pips[1].0 - pips[0].0);
    let horns: Vec<_> = horns.iter().map(|(_, voice)| (voice.clip, voice.gain)).collect();
    assert_eq!(horns, [1.0, 0.25].map(|gain| (Clip::Alarm as usize, gain)));
}

#[test]
fn a_gate_on_a_beat_is_heard_only_nearby() {
    let gains = |wire, listener| {
        let gates = [19, 2].map(|x| area("gate", [x, 0, 1, 1], &[(wire, "1.5")]));
        let others = [player(1.0, 11.0), point("enemy", [19.0, 11.0], 0, &[("kind", "sentry")])];
        let voices = heard(&[gates, others].concat(), listener, 2, &[Clip::Grind]);
        voices.iter().map(|(_, voice)| voice.gain).sum::<f32>()
    };
    let (near, far) = (vec2(2.5, 2.5), vec2(11.0, 8.0));
    assert!(gains("every", near) > 0.3, "the far gate must not stand for the near one");
    assert_eq!(gains("every", far), 0.0);
    assert!(gains("after", far) > 0.3);
}
