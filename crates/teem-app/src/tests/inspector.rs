//! Asking a creature why, and the overlays.

use teem_draw::Picture;

use super::*;

/// Paused, with an ant on rock and a microbe in the air.
fn ant_and_germ() -> Window {
    Window::empty(
        "edit = [{ element = 'rock', rect = [0, 30, 64, 6] }]
         species.ant.place = [{ at = [50.5, 29.5] }]
         species.germ = { body = 'microbe', speed = 0, place = [{ at = [40.5, 20.5] }], \
                          drives = ['collect', 'wander', 'sniff'], sniff.weight = 0 }",
    )
}

impl Window {
    pub(super) fn select(&mut self, id: u32) {
        let place = self.world().creatures().unwrap().iter().find(|c| c.id == id).unwrap().position;
        self.drag(
            PointerButton::Primary,
            Modifiers::COMMAND,
            &[[place[0] as i32, place[1] as i32]],
        );
        self.settle();
    }

    fn picture(&self) -> Picture {
        Picture::through(&self.world(), &self.harness.state().look(&self.harness.ctx)).unwrap()
    }
}

#[test]
fn an_ant_gives_the_drive_that_fires_and_each_suppressor_in_words() {
    let mut window = ant_and_germ();
    window.select(0);
    for words in ["ant 0", "has a grip", "carries nothing", "on the surface", "walks"] {
        assert!(window.shows(words), "{words}");
    }
    window.press(Key::R);
    window.paint(&[[40, 31], [60, 31]]);
    assert!(window.shows("falls") && window.shows("outranked") && !window.shows("has a grip"));
    window.click("Let go");
    assert!(!window.shows("ant 0"));
}

#[test]
fn a_microbe_answers_too_and_leads_to_its_own_species_in_the_editor() {
    let mut window = ant_and_germ();
    window.select(1);
    assert!(
        ["germ 1", "no food ahead", "switched off"].into_iter().all(|words| window.shows(words))
    );
    window.click("Edit its mind");
    assert!(window.shows("tune collect"));
    window.slide("how many", 0.0);
    assert!(window.creatures() == 1 && window.shows("is gone") && !window.shows("germ 1 "));
}

#[test]
fn a_pather_answers_too() {
    let mut window =
        Window::empty("species.mouse = { body = 'pather', place = [{ at = [50, 20] }] }");
    window.select(0);
    assert!(window.shows("mouse 0") && window.shows("unafraid"));
    window.drag(PointerButton::Middle, Modifiers::NONE, &[[50, 20]]);
    assert_eq!(window.harness.state().tool().name, "mouse");
}

#[test]
fn following_keeps_it_in_the_middle_until_the_view_is_panned() {
    let text = "world = { view = 'top', size = [600, 300] }
                species.boid = { body = 'steerer', drives = [], \
                                 place = [{ at = [300, 150], velocity = [1, 0] }] }";
    let mut window = Window::paused(Scene::from_toml(text).unwrap());
    let off_centre = |window: &Window| {
        let (view, [x, y, _]) =
            (window.harness.state().view, window.world().creatures().unwrap()[0].position);
        view.point_at([x, y]).distance(view.rect.center())
    };
    window.select(0);
    window.click("Follow");
    window.ticks(30);
    window.settle();
    assert!(off_centre(&window) < 2.0 && window.harness.state().view.scale >= 8.0);
    window.drag(PointerButton::Middle, Modifiers::NONE, &[[340, 160], [340, 170]]);
    window.ticks(10);
    assert!(off_centre(&window) > 80.0);
}

#[test]
fn the_overlay_of_drives_marks_the_species_that_its_legend_names() {
    let mut window = ant_and_germ();
    let plain = window.picture();
    window.click("Drives D");
    let ants = window.picture();
    assert!(ants != plain && window.shows("100%") && window.shows("forage"));
    window.choose("species of the overlay", "germ");
    assert!(![&plain, &ants].contains(&&window.picture()) && window.shows("collect"));
    window.press(Key::D);
    assert!(window.picture() == plain && !window.shows("collect"));
}

#[test]
fn a_click_in_the_legend_shows_one_scent_alone() {
    let mut window = Window::empty("edit = [{ element = 'food', at = [9, 9], size = 3 }]");
    window.ticks(20);
    window.press(Key::S);
    let all = window.picture();
    window.click("home scent");
    assert!(window.picture() != all);
    window.click("food scent");
    assert!(window.picture() == all, "there is no other scent in this world");
}

#[test]
fn a_card_tells_hunger_and_the_shares_of_a_blend_and_lies_clear_of_the_legend() {
    let text = "world = { view = 'top', size = [64, 36] }
        [species.deer]
        body = 'steerer'
        place = [{ at = [50, 20] }]
        drives = [['head', 'wander'], 'graze']
        head = { direction = [1, 0], weight = 3 }";
    let mut window = Window::paused(Scene::from_toml(text).unwrap());
    window.select(0);
    window.press(Key::D);
    assert!(window.shows("hunger "));
    let shares = window.harness.state().inspection().unwrap().shares.clone();
    let [Some(head), Some(wander), None] = shares[..] else { panic!("{shares:?}") };
    assert!(head > wander && (head + wander - 1.0).abs() < 1e-9, "{shares:?}");
    let [card, legend] =
        ["Let go", "species of the overlay"].map(|label| window.harness.get_by_label(label).rect());
    let name = window.harness.get_by_label("deer 0").rect();
    assert!(!card.union(name).intersects(legend));
}
