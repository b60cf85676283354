//! The music, as the desktop's mixer gives it to the device.

use super::player::{Player, dash, map};
use crate::app::input::pad::Button;
use crate::app::input::{Event, PointerId};
use crate::app::platform::{Mixer, Speaker};
use crate::app::save::{LOUDEST, Settings};
use crate::app::sound::music::{Cue, Instrument, Theme};
use crate::app::sound::{Clip, SAMPLE_RATE, Sounds};
use crate::sim::Awareness::{self, Calm, Fighting, Searching};
use macroquad::input::KeyCode;

/// The samples of a tenth of a second, left and right.
const TENTH: usize = SAMPLE_RATE as usize / 5;

struct Listener {
    sounds: Sounds,
    speaker: Speaker,
    mixer: Mixer,
}

impl Listener {
    fn with(volume: u8, music: u8) -> Self {
        let (speaker, mixer) = Speaker::unplugged(Clip::ALL.map(Clip::render).into());
        Instrument::ALL.into_iter().for_each(|instrument| speaker.add(instrument.render()));
        let mut sounds = Sounds::new();
        sounds.set_volumes(&Settings { volume, music, ..Settings::default() });
        Self { sounds, speaker, mixer }
    }

    fn loudest() -> Self {
        Self::with(LOUDEST, LOUDEST)
    }

    fn hear(&mut self, theme: Theme, awareness: Awareness, seconds: f32) -> Vec<f32> {
        self.sounds.music.cue = Some(Cue(theme, awareness));
        self.in_frames(seconds, [TENTH].into_iter().cycle())
    }

    /// Each frame lasts so many samples.
    fn in_frames(&mut self, seconds: f32, mut frames: impl Iterator<Item = usize>) -> Vec<f32> {
        let mut samples = vec![0.0; (seconds * 10.0) as usize * TENTH];
        let mut rest = &mut samples[..];
        while !rest.is_empty() {
            self.sounds.music.play(self.speaker.clock().unwrap_or(0.0), &mut self.sounds.voices);
            self.sounds.voices.drain(..).for_each(|voice| self.speaker.play(voice));
            self.mixer.fill(rest.split_off_mut(..frames.next().unwrap().min(rest.len())).unwrap());
        }
        samples
    }

    fn effects(&mut self, clips: &[Clip]) -> Vec<f32> {
        clips.iter().for_each(|clip| self.sounds.interface(Some(*clip)));
        self.in_frames(0.5, [TENTH].into_iter().cycle())
    }
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// Root mean square, in decibels below full scale.
fn level(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).log10()
}

/// The quietest and the loudest of its stretches of so many tenths of a second.
fn range(samples: &[f32], tenths: usize) -> (f32, f32) {
    let levels = samples.chunks_exact(tenths * TENTH).map(level);
    levels.fold((0.0, f32::MIN), |(low, high), level| (level.min(low), level.max(high)))
}

/// The sharpest bend in the left channel. A click is a bend as large as its step.
fn sharpest(samples: &[f32]) -> f32 {
    samples.windows(5).step_by(2).fold(0.0, |most, near| (near[0] - 2.0 * near[2] + near[4]).abs().max(most))
}

/// With `HULLDOWN_MUSIC=folder`, keeps the samples there: stereo floats, 44,100 a second.
fn keep(name: &str, samples: &[f32]) {
    if let Ok(folder) = std::env::var("HULLDOWN_MUSIC") {
        std::fs::write(format!("{folder}/{name}.f32"), bytemuck::cast_slice(samples)).unwrap();
    }
}

#[test]
fn every_instrument_starts_and_ends_in_silence() {
    for (index, instrument) in Instrument::ALL.into_iter().enumerate() {
        let samples = instrument.render();
        assert_eq!(instrument as usize, index);
        assert!((0.3..1.5).contains(&peak(&samples)), "{instrument:?} peaks at {}", peak(&samples));
        assert!(samples[0].abs() + peak(&samples[samples.len() - 9..]) < 0.01, "{instrument:?} clicks");
    }
}

#[test]
fn every_tune_goes_round_without_a_seam_and_leaves_room_for_the_effects() {
    let shot = range(&Listener::loudest().effects(&[Clip::Shot]), 1).1;
    let battle = peak(&Listener::loudest().effects(&[Clip::Shot, Clip::Clang, Clip::Boom]));
    for theme in Theme::ALL {
        let samples = Listener::loudest().hear(theme, Fighting, theme.seconds() + 6.0);
        keep(&format!("{theme:?}"), &samples);
        let (once, seam) = samples.split_at(samples.len() - 70 * TENTH);
        let (top, (quietest, _), (_, loudest)) =
            (peak(&samples), range(&samples[4 * TENTH..], 10), range(&samples, 1));
        // The mixer's limiter is a tanh. This is as if the two highest peaks fell together.
        let together = (top.atanh() + battle.atanh()).tanh();
        let (seconds, mean) = (theme.seconds(), level(&samples));
        println!(
            "{theme:?}: {seconds:.0} s, {mean:.1} dB, at most {loudest:.1} dB (a shot {shot:.1}), peak {top:.2}, in battle {together:.2}"
        );
        assert!(quietest > -36.0 && loudest < shot - 3.0, "{theme:?}: {quietest} to {loudest} dB");
        assert!(top < 0.55 && together < 0.98, "{theme:?} clips");
        assert!(sharpest(seam) <= sharpest(once), "{theme:?} clicks");

        // The second time round is the first again, on the beat to within a sample.
        let (start, lap) = (30 * TENTH, 2 * (f64::from(seconds) * f64::from(SAMPLE_RATE)).round() as usize);
        let change: Vec<_> = (start..start + 20 * TENTH).map(|at| samples[at + lap] - samples[at]).collect();
        assert!(level(&change) < mean - 10.0, "{theme:?} differs by {} dB", level(&change));
    }
}

#[test]
fn it_builds_when_the_squad_is_noticed_and_thins_slowly() {
    for theme in [Theme::Day, Theme::Night, Theme::Boss] {
        let [calm, hunted, noticed] = [Calm, Searching, Fighting].map(|awareness| {
            let samples = Listener::loudest().hear(theme, awareness, 8.0);
            keep(&format!("{theme:?}-{awareness:?}"), &samples);
            level(&samples)
        });
        println!("{theme:?}: {calm:.1}, {hunted:.1} and {noticed:.1} dB");
        assert!(-36.0 < calm && calm + 1.0 < hunted && hunted + 1.0 < noticed, "{theme:?}");
    }
    let [calm, noticed] =
        [Calm, Fighting].map(|awareness| Listener::loudest().hear(Theme::Day, awareness, 20.0));
    let mut listener = Listener::loudest();
    let story = [(Calm, 2.0), (Fighting, 4.0), (Calm, 14.0)];
    let heard = story.map(|(awareness, seconds)| listener.hear(Theme::Day, awareness, seconds)).concat();
    let is_like = |other: &[f32], second: usize| {
        (second * 10 * TENTH..(second + 1) * 10 * TENTH).all(|at| (heard[at] - other[at]).abs() < 0.002)
    };
    assert!(is_like(&calm, 1) && is_like(&noticed, 5) && is_like(&noticed, 7) && is_like(&calm, 18));
    assert!(!is_like(&calm, 11) && !is_like(&noticed, 11));
}

#[test]
fn one_tune_gives_way_to_the_next_without_a_click_or_a_long_gap() {
    let mut listener = Listener::loudest();
    let heard = Theme::ALL.map(|theme| listener.hear(theme, Calm, 4.0));
    keep("changes", &heard.concat());
    for (pair, themes) in heard.windows(2).zip(Theme::ALL.windows(2)) {
        let alone = themes.iter().map(|theme| sharpest(&Listener::loudest().hear(*theme, Calm, 6.0)));
        assert!(sharpest(&pair.concat()) <= 1.2 * alone.fold(0.0, f32::max), "{themes:?}");
        assert!(range(&pair[1], 8).0 > -45.0, "{themes:?}");
    }
}

#[test]
fn uneven_frames_do_not_move_the_beat_and_a_stall_piles_nothing_up() {
    let even = Listener::loudest().hear(Theme::Boss, Fighting, 8.0);
    let hear = |frames: &[usize]| {
        let mut listener = Listener::loudest();
        listener.sounds.music.cue = Some(Cue(Theme::Boss, Fighting));
        listener.in_frames(8.0, frames.iter().copied().cycle())
    };
    let uneven = hear(&[64, 3 * TENTH, 1470, TENTH, 2]);
    assert!((30 * TENTH..even.len()).all(|at| (even[at] - uneven[at]).abs() < 0.001));
    assert!(peak(&hear(&[TENTH, TENTH, 30 * TENTH])) <= peak(&even));
}

#[test]
fn either_volume_turns_it_down_or_off_and_its_own_leaves_the_effects() {
    let heard = |volume, music| level(&Listener::with(volume, music).hear(Theme::Title, Calm, 2.0));
    assert_eq!([heard(0, 10), heard(10, 0)], [f32::NEG_INFINITY; 2]);
    assert_eq!([heard(5, 10), heard(10, 5)].map(|half| (heard(10, 10) - half).round()), [12.0; 2]);
    assert_eq!(Listener::with(10, 0).effects(&[Clip::Shot]), Listener::loudest().effects(&[Clip::Shot]));
}

#[test]
fn the_tune_follows_the_game() {
    let cue = |player: &Player| player.game.sounds.music.cue;
    let mut player = Player::at_title();
    assert!(matches!(cue(&player), Some(Cue(Theme::Title, _))));
    player.open(dash(&[("darkness", "0.8")]));
    assert_eq!(cue(&player), Some(Cue(Theme::Night, Calm)));
    player.hold(KeyCode::Right);
    while player.game.battle().sim.ending().is_none() {
        player.send(&[]);
    }
    assert_eq!(cue(&player), None);

    for (theme, boss) in [(Theme::Day, ("hp", "9")), (Theme::Boss, ("boss", "Giant"))] {
        let mut player = Player::at_title();
        player.open(map(&[], &[("player", [20, 15], &[("hp", "99")]), ("enemy", [21, 16], &[boss])]));
        player.wait(2.0);
        assert_eq!(cue(&player), Some(Cue(theme, Fighting)));
        player.press(KeyCode::Escape);
        assert_eq!(cue(&player), Some(Cue(theme, Calm)));
        player.send(&[Event::Focus(false)]);
        assert_eq!(cue(&player), None);
    }
}

#[test]
fn its_volume_is_set_by_every_device_and_saved() {
    let mut player = Player::at_title();
    player.choose(&["Settings"]);
    player.press(KeyCode::Down);
    player.press(KeyCode::Left);
    player.press_button(Button::Left);
    assert_eq!(player.storage.save().settings.music, 5);
    player.wait(0.7);
    let (row, unit) = (player.game.ui.widgets[1].area, player.game.ui.sketch.pixels);
    let right_arrow = glam::vec2(row.right() - 22.0, row.center().y) * unit;
    player.click_at(PointerId::Finger(0), right_arrow);
    let Settings { volume, music, .. } = player.storage.save().settings;
    assert_eq!((volume, music), (7, 6));
}
