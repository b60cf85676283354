//! The numbers by which the computer drives. A pair is the least and the most of a random choice.

table! {
    Sensing {
        /// Tiles within which a crew hears a shot.
        hearing: f32 = 6.0,
        /// Tiles from its edge within which an enemy sees behind itself.
        all_round: f32 = 1.5,
        /// The factor on its sight once it knows that something is there.
        alert_sight: f32 = 1.12,
        /// The factor on an enemy's sight up and down the screen, so that it fires from on it.
        vertical_sight: f32 = 0.8,
        /// How many of the nearest it looks for in one glance.
        most_looks: usize = 4,
        /// The factor on its target's distance, which keeps the turret from dithering between two.
        loyalty: f32 = 0.6,
        /// Seconds out of sight after which a target takes it by surprise again.
        surprise: f32 = 0.4,
        /// Seconds out of sight before it stops fighting and starts searching.
        memory: f32 = 1.5,
        /// Seconds of searching before it gives up.
        search_time: f32 = 10.0,
        /// Ticks between an enemy's reports of a tank that it can see.
        report_every: u32 = 90,
        /// Seconds in which a full call for help dies away, once the enemy has stopped fighting.
        call_fading: f32 = 2.0,
    }

    Piloting {
        /// Nodes that all of one side's searches may start on in a tick.
        effort_per_tick: u32 = 2500,
        /// The most nodes that one search looks at.
        most_nodes: u32 = 6000,
        /// Nodes that a tank then looks at in each tick, until it has the way.
        long_way_effort: u32 = 600,
        /// Tiles that the goal of such a way may move, for each waypoint still ahead.
        long_way_drift: f32 = 0.2,
        /// Waypoints from the goal at which it searches afresh.
        last_stretch: usize = 24,
        /// Tiles of detour that keeping one step out of a hazard is worth.
        hazard_detour: f32 = 3.0,
        /// Tiles from a waypoint at which it counts as passed.
        passed: f32 = 0.22,
        /// Tiles within which two goals are the same.
        same_goal: f32 = 0.5,
        /// How many waypoints ahead it looks for a short cut or for something to break.
        look_ahead: usize = 6,
        /// Tiles from its next waypoint beyond which it looks for no short cut.
        short_cut_reach: f32 = 2.0,
        /// Tiles within which it drives straight to a goal, if it can, with no search.
        straight_reach: f32 = 5.0,
        /// Seconds for which a way is trusted. Crates break and mines appear meanwhile.
        trusted_for: f32 = 2.0,
        /// Tiles that a goal must move for a new way at once.
        goal_jump: f32 = 3.0,
        /// Tiles that it must move for a new way after `drift_time`.
        goal_drift: f32 = 0.4,
        /// Seconds.
        drift_time: f32 = 0.4,
        /// The factor on those times after a search that failed, as it will most likely fail again.
        failure_wait: f32 = 2.0,
        /// The share of its speed that counts as headway.
        headway: f32 = 0.15,
        /// Seconds without headway before it backs off and tries again.
        patience: f32 = 0.7,
        /// The factor on that while it breaks a crate.
        breaching_patience: f32 = 8.0,
        /// Seconds.
        backing_time: [f32; 2] = [0.15, 0.5],
        /// How much backing off leans away from where it was going; 0 is any way at all.
        backing_lean: f32 = 0.7,
        /// Tiles outside a barrel's blast within which it backs away from one in its way.
        barrel_retreat: f32 = 0.5,
        /// Tiles outside it at which it stops.
        barrel_stop: f32 = 1.0,
        /// Tiles within which it steers round mines.
        mine_lookout: f32 = 6.0,
        /// Tiles that it keeps outside a mine's trigger.
        mine_margin: f32 = 0.35,
        /// Tiles within which it steers round parked tanks.
        tank_lookout: f32 = 3.0,
        /// Tiles from the goal within which a parked tank is not steered round.
        goal_crowd: f32 = 1.0,
        /// Tank radii that it keeps from a parked tank.
        tank_berth: f32 = 1.8,
        /// Tiles ahead at which it looks for a slower tank.
        veer_lookout: f32 = 0.7,
        /// The share of its speed below which that tank is slower.
        veer_below: f32 = 0.6,
        /// Tiles aside for each tile ahead.
        veer: f32 = 0.9,
        /// Tiles of room that veering needs.
        veer_room: f32 = 0.4,
        /// The grip below which it drives as on ice.
        slippery: f32 = 0.4,
        /// The share of its speed that it then keeps to.
        slippery_throttle: f32 = 0.7,
        /// Tiles from a waypoint at which it then counts as passed.
        slippery_passed: f32 = 0.6,
    }

    Aiming {
        /// Radians off its mark within which a gun fires.
        on_target: f32 = 0.03,
        /// Factors on a crew's reaction time.
        reaction_spread: [f32; 2] = [1.0, 1.3],
        /// Factors on its pause.
        pause_spread: [f32; 2] = [0.8, 1.2],
        /// Seconds before it thinks again of a shot that it held.
        second_thought: f32 = 0.1,
        /// Tiles inside its shells' range at which it opens fire.
        range_margin: f32 = 1.0,
        /// Tiles short of the mark at which a wall spoils a shot.
        wall_margin: f32 = 0.6,
        /// Tiles within which nobody misses.
        point_blank: f32 = 2.0,
        /// Tiles by which a shell must miss a friend.
        friend_margin: f32 = 0.2,
        /// Tiles beyond a shell's way within which friends may drive into it.
        friend_lookout: f32 = 2.0,
        /// Tiles by which a blast must miss its own side.
        blast_margin: f32 = 0.3,
        /// Tiles by which a shell must miss a mine that is too near.
        mine_margin: f32 = 0.15,
        /// Tiles within which the squad won't fire towards its base.
        base_margin: f32 = 2.5,
    }

    Banking {
        /// Angles tried round the compass; at a shell's full range they are under a tank's width apart.
        coarse: u32 = 180,
        /// Finer angles tried on either side of a near miss.
        fine: i32 = 4,
        /// Tiles from the target's centre.
        near_miss: f32 = 0.5,
        /// Tiles from the target's centre.
        hit: f32 = 0.25,
        /// Tiles of flight that a tile of accuracy is worth.
        accuracy: f32 = 4.0,
    }

    Dodging {
        /// Seconds that a shell must have flown before the computer can react to it.
        reflex: f32 = 0.22,
        /// Seconds between the samples of a track.
        step: f32 = 0.055,
        /// Directions tried.
        directions: u32 = 8,
        /// Tiles within which it watches shells.
        lookout: f32 = 5.5,
        /// Tiles beyond where it could drive within which a threat matters.
        reach_margin: f32 = 1.0,
        /// Tiles by which it wants a shell to miss.
        shell_margin: f32 = 0.14,
        /// The danger of each tile less than that.
        shell_danger: f32 = 4.0,
        /// The danger of each tile into a mine's or a sniper's zone, at each sample.
        zone_danger: f32 = 0.5,
        /// The danger that it accepts to keep to its course.
        stubbornness: f32 = 0.04,
        /// Seconds of fuse below which it keeps out of a mine's whole blast.
        short_fuse: f32 = 1.5,
        /// Tiles.
        mine_margin: f32 = 0.2,
        /// Tiles.
        aim_line_margin: f32 = 0.3,
        /// Spin-up times that a change of course takes.
        settling: f32 = 2.5,
    }

    /// Choosing where to stand. A cost is in tiles off the range that the tank wants.
    Positioning {
        /// Tiles.
        stroll: [f32; 2] = [1.5, 3.0],
        stroll_tries: u32 = 6,
        /// Tiles from its centre within which all of a stroll's places are as good.
        stroll_leash: f32 = 2.5,
        /// Tiles.
        far_afield: [f32; 2] = [6.0, 16.0],
        far_afield_tries: u32 = 8,
        /// Tiles.
        sidestep: [f32; 2] = [1.0, 2.6],
        sidestep_tries: u32 = 7,
        /// Seconds between a skirmisher's sidesteps.
        sidestep_time: [f32; 2] = [1.2, 2.4],
        /// The worth of each tile across the line of fire.
        across_worth: f32 = 0.4,
        /// The cost of having no shot, with `moves_without_a_shot`.
        blind_cost: f32 = 4.0,
        /// The cost of a friend or a barrel close by.
        crowded_cost: f32 = 1.5,
        /// Tiles.
        friend_distance: f32 = 1.4,
        /// Tiles.
        barrel_distance: f32 = 1.2,
        /// Tiles.
        hiding: [f32; 2] = [0.8, 4.5],
        hiding_tries: u32 = 20,
        hiding_bushes: usize = 24,
        /// The cost of cover that can't be seen out of.
        solid_cover_cost: f32 = 1.5,
        /// The cost of cover that doesn't hide it on the screen.
        low_cover_cost: f32 = 1.5,
        /// The cost of each tile to cover.
        hiding_drive_cost: f32 = 0.4,
        /// Radians past the edge of a tank's armour at which it is flanked.
        flank_margin: f32 = 0.9,
        /// Radians past it from which a shell is worth firing, as the armour may be turning.
        firing_margin: f32 = 0.2,
        /// Tiles from it, tried in turn.
        flank_ranges: [f32; 3] = [2.4, 3.4, 1.5],
        /// Tiles from a place at which an errand is done.
        errand_done: f32 = 0.5,
        /// Seconds that a hurried tank then waits.
        hurried_wait: f32 = 0.1,
    }

    /// What an enemy does with nobody in sight.
    Routines {
        /// Radians either way that an idle turret sweeps.
        scan_arc: f32 = 0.7,
        /// Radians of that sweep's phase a second.
        scan_pace: f32 = 0.6,
        /// What each tank adds to it, up to six times over, so that they sweep out of step.
        scan_pace_step: f32 = 0.05,
        /// The share of its speed at which a calm enemy drives.
        patrol_throttle: f32 = 0.65,
        /// Tiles from a point of its route at which it is there.
        reached: f32 = 0.5,
        /// Tiles from a clue at which it is there.
        clue_reached: f32 = 1.0,
        /// Tiles from a report at which a hunter is there.
        report_reached: f32 = 1.5,
        /// Seconds between the places that a search tries.
        search_step: f32 = 1.8,
        /// Seconds between those of a hunt.
        hunt_step: f32 = 7.0,
        /// Seconds between those of a restless guard.
        roam_step: [f32; 2] = [2.0, 4.0],
        /// Tiles from its post within which it roams.
        roam_leash: f32 = 4.0,
        /// Tiles from its post at which a guard goes back.
        off_post: f32 = 0.6,
        /// Tiles from a base that raiders make for.
        raid_range: f32 = 5.0,
        /// Tiles from it at which they open fire.
        raid_fire_range: f32 = 5.5,
        /// Tiles of detour that an enemy on the march will make rather than shoot through a crate.
        march_detour: f32 = 14.0,
        /// The same for a heavy, which drives through it.
        ramming_detour: f32 = 0.4,
        /// Seconds that an escorted ally waits for a gate on its route, when it could drive to an exit instead.
        gate_patience: f32 = 30.0,
    }

    /// The squad's tanks that nobody is driving.
    Mates {
        /// Tiles of detour that one will make rather than shoot through a crate.
        detour: f32 = 20.0,
        /// Tiles from a place at which it is there.
        arrived: f32 = 0.3,
        /// Tiles from its post at which it goes back.
        off_post: f32 = 0.9,
        /// Tiles within which another tank takes up a place, or is ahead in the queue.
        elbow_room: f32 = 1.3,
        /// Tiles that it keeps from its leader.
        follow_distance: f32 = 1.8,
        /// Tiles more before it sets off.
        follow_slack: f32 = 0.6,
        /// Tiles more within which a parked mate heads a queue.
        queue_slack: f32 = 0.7,
        /// Tiles beyond its standoff at which an attack becomes a skirmish.
        attack_slack: f32 = 1.5,
        /// Tank radii between the places of tanks that are sent to one spot.
        berth_spacing: f32 = 2.5,
        /// Seconds for which a seat must drive a tank before that forgets its orders.
        takeover_time: f32 = 0.5,
        /// Tiles of gap within which it makes way for an ally that drives at it.
        make_way_within: f32 = 1.5,
        /// Tiles that it keeps clear of that ally's path, or of a line of fire.
        make_way_margin: f32 = 0.35,
    }

    TakingCover {
        /// The share of its bursts after which a gunner ducks.
        chance: f32 = 0.75,
        /// Tiles that it will go for cover.
        reach: f32 = 3.5,
        /// Seconds from ducking to coming out.
        hiding_time: [f32; 2] = [2.4, 3.6],
        /// Seconds that it gives a peek before it goes searching.
        peeking_time: f32 = 2.5,
        /// Seconds before it thinks of ducking again.
        retry: f32 = 1.0,
    }

    Bombarding {
        /// The least and most tiles that a mortar throws.
        range: [f32; 2] = [3.0, 14.0],
        /// Seconds in the air, for all of which the place is marked.
        flight: f32 = 1.7,
        /// Seconds for which a report is worth a bomb.
        fresh_report: f32 = 1.0,
        /// Seconds that it gives itself to reach cover.
        hiding_time: f32 = 2.5,
    }

    Flanking {
        /// Seconds between the places on its circle.
        step_time: f32 = 0.9,
        /// Radians between them.
        step_angle: f32 = 0.8,
        /// Radians off the target's gun within which it chooses a way round. Dead ahead it holds its course.
        choosing_arc: [f32; 2] = [0.5, 2.2],
        /// The share of its distance that it keeps as it spirals in.
        spiral: f32 = 0.7,
        /// Factors on the angle and the radius, tried in turn until there is room.
        choices: [(f32, f32); 4] = [(1.0, 1.0), (1.0, 0.7), (1.5, 1.0), (1.0, 1.3)],
    }

    Sniping {
        /// Seconds for which it shows its aim.
        telegraph: f32 = 1.1,
        /// Seconds of that for which the line still follows its target.
        tracking: f32 = 0.5,
        /// Seconds for which it keeps shooting at where a tank was.
        memory: f32 = 6.0,
        /// The share of its shots that it banks even though it could fire straight.
        flair: f32 = 0.35,
        /// Seconds between its tries at finding a shot.
        retry: f32 = 0.5,
        /// Radians off the shot within which it starts to show it.
        laid: f32 = 0.02,
        /// The share of its standoff within which it backs away.
        too_close: f32 = 0.7,
    }

    Sapping {
        /// Seconds between its mines.
        interval: f32 = 2.2,
        /// Seconds before a mine is ready at which it darts in.
        run_up: f32 = 1.0,
        /// Seconds between the places of a run.
        step_time: f32 = 1.0,
        /// The factor on its standoff with a mine ready.
        darting: f32 = 0.7,
        /// The factor without.
        fleeing: f32 = 1.8,
        /// The factor within which it lays.
        laying: f32 = 1.4,
        /// The share of its speed that it must have to lay.
        laying_speed: f32 = 0.5,
    }

    Stalking {
        /// Seconds that it gives an attack before it hides again.
        strike_time: f32 = 4.0,
        /// Seconds that it gives itself to reach cover.
        hiding_time: f32 = 2.2,
        /// Tiles from its target at which it likes to hide.
        hiding_range: f32 = 4.0,
        /// Tiles within which it attacks.
        springs_within: f32 = 5.5,
        /// Tiles within which it then fires.
        fires_within: f32 = 6.0,
    }
}
