//! The choices between stages. What a stage leaves behind is tested with the upgrades, in `sim`.

use super::*;
use crate::level::{Trade, Upgrade::*};

fn at_stage(seed: u64, stage: u32) -> Run {
    Run { stage, is_choosing: true, ..Run::new(seed, Difficulty::Normal) }
}

#[test]
fn the_first_offers_are_one_of_each_trade_and_later_ones_follow_it_up() {
    for (seed, trade) in (0..12).zip(Trade::ALL.into_iter().cycle()) {
        let mut run = at_stage(seed, 2);
        assert_eq!(run.offers().iter().map(|offer| offer.trade()).collect::<Vec<_>>(), Trade::ALL.map(Some));
        for stage in 2..8 {
            run.stage = stage;
            let own = run.offers().into_iter().find(|offer| offer.trade() == Some(trade));
            assert!(own.is_some(), "seed {seed}, stage {stage}");
            run = run.taking(own);
        }
    }
}

#[test]
fn every_offer_adds_a_rank_that_can_be_used_until_none_is_left() {
    for seed in 0..10 {
        let mut run = at_stage(seed, 2);
        while let Some(&last) = run.offers().last() {
            let (offers, owned) = (run.offers(), run.squad.upgrades);
            assert!(offers.len() == 3 || run.stage > 24, "{offers:?} at stage {}", run.stage);
            for (index, offer) in offers.iter().enumerate() {
                assert!(owned.with(*offer) != owned && !offers[..index].contains(offer));
                assert!(*offer != Burst || owned.has(Sapper), "it would blow the squad up");
                assert!(*offer != Ricochet || !owned.has(Burst), "nothing bounces any more");
            }
            run = Run { stage: run.stage + 1, ..run.taking(Some(last)) };
        }
        assert_eq!(run.taking(None).score, FOR_NO_UPGRADE);
    }
}

#[test]
fn spoils_are_a_second_choice_before_the_fork() {
    let first = Run { has_spoils: true, ..at_stage(1, 2) };
    let second = first.taking(Some(Plating));
    let fork = second.taking(Some(Plating));
    let ready = fork.taking_road(Road::Second);
    assert_eq!([&first, &second, &fork, &ready].map(Run::choices_left), [3, 2, 1, 0]);
    assert_eq!(ready.squad.upgrades.rank(Plating), 2);
    assert!(ready.load().level.unwrap().title.ends_with(&fork.generate(Road::Second).outline.place));
}

#[test]
fn the_two_roads_have_different_prizes_and_a_lone_tank_can_always_win_another() {
    for (seed, stage) in (0..6).flat_map(|seed| (2..12).map(move |stage| (seed, stage))) {
        let mut run = at_stage(seed, stage);
        for tanks in 1..=Roster::MOST {
            run.squad.damage = vec![0; tanks];
            let prizes = Road::BOTH.map(|road| run.prize(road).unwrap());
            assert_ne!(prizes[0], prizes[1]);
            assert!(prizes.contains(&Prize::Wingman) || tanks > 1 && prizes.contains(&Prize::Workshop));
            assert!(tanks < Roster::MOST || !prizes.contains(&Prize::Wingman));
        }
    }
}

#[test]
fn seeds_come_from_dates_and_links() {
    assert_eq!(
        [0, 1_709_251_199, 1_709_251_200, 1_798_761_599].map(daily_seed),
        [19700101, 20240229, 20240301, 20261231]
    );
    assert_eq!(
        ["42", "https://a.example/#run=42).", "#run=x"].map(|text| Run::seed_in(text).ok()),
        [Some(42), Some(42), None]
    );
}
