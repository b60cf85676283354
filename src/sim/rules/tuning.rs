//! The numbers of the field: how things move, break and are seen.

table! {
    Driving {
        /// Tiles: the radius of a tank of the usual size.
        tank_radius: f32 = crate::level::TANK_RADIUS,
        /// Seconds from rest to full speed.
        spin_up: f32 = 0.08,
        /// The share of its speed that a tank has while its hull points the wrong way.
        turning_speed: f32 = 0.45,
        /// The share of an overlap that a tank gives up in a tick, if it has the right of way.
        shoving: f32 = 0.3,
        /// The same if it has not.
        yielding: f32 = 0.8,
        /// Seconds that a heavy leans on a crate for each hit point.
        ram_time: f32 = 0.2,
        /// Seconds between the blows of a tank that rams others.
        ram_rest: f32 = 1.0,
    }

    Shells {
        /// Tiles.
        radius: f32 = 0.08,
        /// Tiles between two shells that cancel; generous, so that shooting one down is a real option.
        cancel_distance: f32 = 0.2,
        /// Seconds for which a tap on the trigger waits for the gun.
        trigger_memory: f32 = 0.3,
        /// Seconds for which a friendly tank can't be hurt again.
        grace: f32 = 0.5,
        /// With `armour_only_softens`: radians either side of a heavy's nose within which its armour counts.
        armour_arc: f32 = 0.9,
        /// Hit points that a shell takes from a heavy outside that arc. Any other hit takes one.
        flank_damage: u32 = 2,
        /// The factor on a hit on an enemy that had nobody in sight when the shell was fired.
        ambush_worth: u32 = 2,
        /// The factor on a hit by the squad's shell after a bounce.
        bank_worth: u32 = 2,
    }

    /// Barrels explode as mines do.
    Mines {
        /// Seconds from laying to arming.
        arming: f32 = 1.0,
        /// Seconds from laying until it goes off by itself.
        life: f32 = 18.0,
        /// Tiles from a tank's centre.
        trigger: f32 = 0.85,
        /// Seconds from being tripped to going off.
        fuse: f32 = 0.4,
        /// Tiles.
        radius: f32 = 0.22,
        /// Tiles.
        blast_radius: f32 = 1.7,
        /// Hit points from a tank or a base. Crates always break.
        blast_damage: u32 = 2,
        /// Seconds between the links of a chain of explosions.
        chain_delay: f32 = 0.15,
    }

    Pickups {
        /// Tiles from a tank's centre.
        reach: f32 = 0.75,
        repair_hp: u32 = 2,
        /// Seconds.
        shield_time: f32 = 8.0,
        /// Seconds.
        radar_time: f32 = 20.0,
        /// Seconds.
        rapid_time: f32 = 10.0,
        /// The factor on the reload time.
        rapid_reload: f32 = 0.5,
        rapid_extra_shells: u32 = 4,
    }

    Sight {
        /// Tiles: how far the squad spots.
        range: f32 = 11.0,
        /// Tiles within which a bush hides nothing.
        through_bush: f32 = 1.6,
        /// Seconds for which firing gives a tank away.
        muzzle_flash: f32 = 1.2,
        /// Tiles within which the squad hears an enemy drive.
        engine_hearing: f32 = 9.0,
        /// Tiles within which it hears a searchlight, which is more than its beam reaches.
        generator_hearing: f32 = 14.0,
        /// Seconds for which it keeps track of an enemy that it has heard.
        noise_time: f32 = 3.0,
        /// Seconds without knowing of an enemy that it must destroy, before it hears the nearest.
        lull: f32 = 8.0,
        /// Tiles from which a look at an empty place clears its contour.
        clears_contour: f32 = 3.2,
        /// Seconds for which a contour stays in any case.
        contour_time: f32 = 1.5,
        /// Ticks between one tank's looks round. They take turns, to spread the work.
        glance_every: u32 = 6,
    }

    Night {
        /// The `darkness` from which it is night.
        darkness: f32 = 0.4,
        /// Tiles from its edge within which a tank is seen in the dark.
        near: f32 = 2.4,
        /// The share of a light's reach within which it shows a tank.
        bright_share: f32 = 0.75,
        /// Tiles that an explosion lights.
        blast_reach: f32 = 5.0,
        /// Seconds.
        blast_time: f32 = 0.6,
        /// Tiles that a burning wreck lights.
        wreck_reach: f32 = 3.2,
        /// Seconds.
        wreck_time: f32 = 5.0,
    }

    Flares {
        /// Seconds for which one burns.
        life: f32 = 8.0,
        /// Tiles that it lights, and within which it gives enemies away and draws their eyes.
        reach: f32 = 5.0,
        /// Tiles that it can be thrown.
        range: f32 = 7.0,
        /// Seconds in the air.
        flight: f32 = 0.6,
        /// Seconds between one tank's flares.
        reload: f32 = 12.0,
    }

    /// The attacks that a level can give a tank.
    Specials {
        /// Seconds for which one is shown first.
        tell: f32 = 1.4,
        /// Seconds of that for which it still follows its target.
        tracking: f32 = 0.7,
        /// Tiles a second.
        charge_speed: f32 = 7.5,
        /// Tiles, unless something stops it sooner.
        charge_reach: f32 = 11.0,
        fan_shells: u32 = 5,
        /// Radians between them.
        fan_step: f32 = 0.2,
        ring_shells: u32 = 14,
        /// Tiles of each shell's way that the tell of a fan or ring shows.
        spoke: f32 = 3.5,
        /// Tiles a second.
        lance_speed: f32 = 17.0,
        /// Tiles.
        lance_range: f32 = 30.0,
        lance_bounces: u32 = 3,
        /// Bombs round the one that falls on the target.
        bombs: u32 = 4,
        /// Tiles from it.
        bomb_spread: f32 = 3.4,
    }

    CoOp {
        /// The share of its hit points that an enemy gains when tanks are added to double the squad.
        toughening: f32 = 0.5,
        /// Tiles from a wreck within which a friend rescues it.
        rescue_reach: f32 = 1.8,
        /// Seconds that a rescue takes.
        rescue_time: f32 = 1.2,
        /// Seconds after which it comes back without help.
        return_time: f32 = 12.0,
        /// Seconds of shield that it comes back with.
        shield_time: f32 = 2.5,
    }

    Versus {
        rounds_to_win: u32 = 5,
        /// Unless the arena says otherwise.
        hp: u32 = 2,
        /// Seconds before a round.
        ready_time: f32 = 1.5,
        /// Seconds for which the last tank must survive.
        last_word_time: f32 = 0.8,
        /// Seconds after a round.
        over_time: f32 = 1.8,
        /// Seconds of a round before bombs fall.
        stand_off_time: f32 = 25.0,
        /// Seconds between the first falls of bombs.
        barrage_interval: f32 = 2.5,
        /// The factor on that after each.
        barrage_quickening: f32 = 0.85,
        /// Seconds.
        least_barrage_interval: f32 = 0.3,
        /// The share of a bomb's flight by which each fall in turn leads a tank, so that driving on is no safer.
        barrage_leads: [f32; 4] = [0.9, 0.3, 0.6, 0.0],
        /// Tiles from a bush within which a tank's centre must be to be concealed.
        cover_depth: f32 = 0.15,
        /// Seconds for which it must keep still.
        settling_time: f32 = 0.6,
        /// Tiles within which a rival finds it.
        found_within: f32 = 2.0,
    }

    /// What the upgrades do.
    Refits {
        extra_bounces: u32 = 2,
        /// The factor on a hit after a bounce, with `ricochet`. Each further rank adds one.
        bounce_worth: u32 = 2,
        /// Radians between the shells of a fan.
        fan: f32 = 0.16,
        /// Factors.
        range: f32 = 1.5,
        shell_speed: f32 = 1.6,
        reload: f32 = 0.6,
        flare_reload: f32 = 0.25,
        speed: f32 = 1.25,
        /// The factor on the sight of an enemy that is not fighting.
        camouflage: f32 = 0.5,
        /// Tiles.
        ears: f32 = 12.0,
        extra_mines: u32 = 3,
        extra_hp: u32 = 2,
        /// Seconds of shield after a hit.
        plating_shield: f32 = 1.5,
        /// Radians either side of the nose.
        glacis_arc: f32 = 0.6,
        /// The factor on the range, with `ricochet`.
        ricochet_range: f32 = 1.25,
        /// Radians by which a shell turns to an enemy as it bounces.
        homing: f32 = 0.3,
        /// Radians between a shell and the pieces that it throws off.
        shrapnel_spread: f32 = 0.45,
        /// Tiles that they fly.
        shrapnel_range: f32 = 7.0,
        /// The share of its usual time that an alarm takes longer.
        jamming: f32 = 1.5,
        /// Tiles more that a blast reaches.
        powder_reach: f32 = 0.35,
        /// Tiles from which a mine crawls after an enemy.
        crawl_reach: f32 = 6.0,
        /// Tiles a second.
        crawl_speed: f32 = 2.6,
        /// The drawbacks, as factors: on a tank's or a shell's speed, on the range and on the reload time.
        slower: f32 = 0.9,
        shorter: f32 = 0.8,
        longer_reload: f32 = 1.25,
        burst_reload: f32 = 5.0,
        burst_range: f32 = 0.6,
        /// Tiles within which any enemy hears a bulldozer drive.
        dozer_din: f32 = 4.5,
    }

    Missions {
        crate_hp: u32 = 2,
        base_hp: u32 = 10,
        /// Seconds from a gate's closing, or a friend's loss, to asking whether the mission can still be won.
        /// Shells that were in the air have landed by then.
        dead_end_delay: f32 = 2.5,
        /// The same from the end of the squad's last shell.
        out_of_ammo_delay: f32 = 0.7,
        /// Seconds for which a switch that repeats must be left alone before it can be thrown again.
        switch_rest: f32 = 0.5,
        /// Seconds of warning before a spawner sends a tank.
        wave_warning: f32 = 2.5,
        /// Seconds for which a hint stays after its zone is left.
        hint_linger: f32 = 2.5,
        /// Seconds for which a hint in a sequence shows, besides those for its letters.
        hint_time: f32 = 2.0,
        /// Seconds.
        letter_time: f32 = 0.05,
    }
}
