use crate::desk::{Desk, bare_map, find};
use image::RgbImage;
use std::fs;

const MAGENTA: [u8; 3] = [255, 0, 255];

fn desk_with_a_hidden_tank() -> Desk {
    let desk = Desk::new();
    let objects = r##"<object id="1" name="lead" type="player" x="300" y="250"><properties>
        <property name="silhouette" type="color" value="#ff00ff"/></properties></object>
        <object id="2" type="wall" x="224" y="280" width="168" height="56"/>"##;
    fs::write(desk.path("yard.tmx"), bare_map("", objects)).unwrap();
    desk
}

fn shot(desk: &Desk, options: &str) -> RgbImage {
    assert!(desk.hulldown(&format!("shot yard.tmx --out yard.png {options}")).status().unwrap().success());
    image::open(desk.path("yard.png")).unwrap().into_rgb8()
}

#[test]
fn shot_follows_its_options() {
    let desk = desk_with_a_hidden_tank();
    let (plain, white) = (shot(&desk, ""), |picture: &RgbImage| find(picture, [255; 3]).len());
    assert_eq!(plain.dimensions(), (23 * 56, 13 * 56));
    assert!(find(&plain, MAGENTA).len() > 1000);
    assert!(find(&shot(&desk, "--effects outlines,shadows"), MAGENTA).is_empty());
    assert!(white(&shot(&desk, "--select lead")) > white(&plain) + 100);
    let cream = |picture: &RgbImage| {
        find(picture, [255, 242, 208]).iter().filter(|[_, y]| y.abs_diff(280) < 2).count()
    };
    assert!(cream(&shot(&desk, "--effects footprints")) > cream(&plain) + 60, "the wall's back edge shows");
    assert_eq!(shot(&desk, "--scale 0.5").dimensions(), (23 * 28, 13 * 28));

    let depth = shot(&desk, "--view depth");
    assert!(depth.get_pixel(230, 320).0[0] > depth.get_pixel(100, 320).0[0], "nearer is lighter");
    let stencil = shot(&desk, "--view stencil");
    let [x, y] = find(&plain, MAGENTA)[800];
    assert_ne!(stencil.get_pixel(x, y), stencil.get_pixel(230, 320), "tinted cover differs from plain cover");
}

#[test]
fn with_no_display_it_says_so_in_a_line_and_points_to_the_browser() {
    let desk = desk_with_a_hidden_tank();
    for arguments in ["", "play yard.tmx", "shot yard.tmx --out yard.png"] {
        let output =
            desk.hulldown(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            said.lines().count() == 1 && said.contains("no display") && said.contains("web/serve"),
            "{said}"
        );
        assert_eq!(output.status.code(), Some(1));
    }
}

#[test]
fn a_file_at_fault_is_named_and_a_wrong_call_exits_with_2() {
    let desk = desk_with_a_hidden_tank();
    for (arguments, status, named) in [
        ("play gone.tmx", 1, "gone.tmx"),
        ("play yard.tmx --replay yard.tmx", 1, "not a Hull Down replay"),
        ("shot gone.tmx --out a.png", 1, "gone.tmx"),
        ("shot yard.tmx --out no/such/a.png", 1, "no/such/a.png"),
        ("shot yard.tmx --out a.png --effects sparkle", 2, "sparkle"),
        ("shot yard.tmx --out a.png --select nobody", 2, "nobody"),
        ("shot yard.tmx --out a.png --scale 0", 2, "above 0"),
    ] {
        let output = desk.hulldown(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(named), "{arguments}");
    }
}
