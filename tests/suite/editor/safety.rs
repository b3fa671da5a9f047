use serde_json::json;

use super::layers::two_layers;
use super::*;

impl Window {
    /// Another editor with the same data folder.
    fn beside(&self) -> Self {
        let mut window = Self::build_in(tempfile::tempdir().unwrap(), None, self.folder.path().join("data"));
        window.settle();
        window
    }

    pub fn wait_for_autosaves(&mut self, count: usize) {
        let folder = self.folder.path().join("data/recovery");
        let saved = || {
            std::fs::read_dir(&folder)
                .into_iter()
                .flatten()
                .filter(|entry| {
                    entry.as_ref().unwrap().path().extension().is_some_and(|found| found == "json")
                })
                .count()
        };
        self.wait_until(|_| saved() == count);
    }

    /// Ends as a kill would: nothing is tidied.
    fn crash(self) -> tempfile::TempDir {
        self.folder
    }

    fn rewrite(&self, delay: f64) {
        let mut fields = two_layers();
        fields["shakes"][0]["layers"][0]["delay"] = json!(delay);
        write(&self.folder, "a.shake.json", fields);
    }
}

const DELAY: &str = "/shakes/0/layers/0/delay";

#[test]
fn work_is_offered_back_after_a_crash_but_never_taken_from_a_running_editor() {
    let mut first = Window::on(two_layers());
    first.set("Delay", "0.5");
    first.wait_for_autosaves(1);
    let mut second = first.beside();
    assert!(!second.has("Recover"));
    second.set("Delay", "0.25");
    first.wait_until(|_| {
        second.harness.step();
        std::fs::read_dir(second.data.join("recovery")).unwrap().count() == 4
    });
    first.wait_for_autosaves(2);
    let (work, data) = (first.editor().preset(), first.data.clone());
    let folder = first.crash();
    let mut third = Window::build_in(tempfile::tempdir().unwrap(), None, data.clone());
    // The thread that wrote it may not have let go of the lock yet.
    second.wait_until(|_| {
        third.has("Recover the unsaved work on a.shake.json?") || {
            third = Window::build_in(tempfile::tempdir().unwrap(), None, data.clone());
            false
        }
    });
    third.click("Recover");
    assert_eq!((third.editor().preset(), third.editor().title()), (work.clone(), "a.shake.json • – Judder"));
    third.key(CTRL, Key::S);
    assert_eq!(
        judder::Preset::from_json(std::fs::read(folder.path().join("a.shake.json")).unwrap()).unwrap(),
        work
    );
    assert_eq!((std::fs::read_dir(data.join("recovery")).unwrap().count(), third.has("Recover")), (2, false));
}

#[test]
fn undoing_or_saving_clears_the_autosave() {
    let mut window = Window::on(two_layers());
    for key in [Key::Z, Key::S] {
        window.set("Delay", "0.5");
        window.wait_for_autosaves(1);
        window.key(CTRL, key);
        window.wait_for_autosaves(0);
    }
}

#[test]
fn a_file_changed_on_disk_reloads_or_asks() {
    let mut window = Window::on(two_layers());
    window.rewrite(0.125);
    window.wait_for("Reloaded a.shake.json");
    assert_eq!((window.number(DELAY), window.editor().title()), (0.125, "a.shake.json – Judder"));

    window.set("Delay", "0.5");
    window.rewrite(0.75);
    window.wait_for("has changed on disk");
    window.click("Reload");
    assert_eq!(window.number(DELAY), 0.75);
    window.key(CTRL, Key::Z);
    assert_eq!(window.number(DELAY), 0.5);

    // Even a save that comes before the change was noticed asks first.
    window.rewrite(0.0625);
    window.key(CTRL, Key::S);
    assert!(std::fs::read_to_string(window.path("a.shake.json")).unwrap().contains("0.0625"));
    window.click("Keep mine");
    window.key(CTRL, Key::S);
    assert!(!window.editor().title().contains('•'));

    std::fs::write(window.path("a.shake.json"), "{ broken").unwrap();
    window.wait_for("your copy stays");
    assert_eq!((window.number(DELAY), window.editor().title()), (0.5, "a.shake.json • – Judder"));
}

#[test]
fn saving_asks_about_a_hand_edit_that_cannot_be_read() {
    let mut window = Window::on(two_layers());
    window.set("Delay", "0.5");
    let path = window.path("a.shake.json");
    // While a button is down, the editor does not attend to its file.
    window.button(pos2(700.0, 850.0), PointerButton::Secondary, true);
    std::fs::write(&path, "{ broken").unwrap();
    window.key(CTRL, Key::S);
    window.button(pos2(700.0, 850.0), PointerButton::Secondary, false);
    assert_eq!(
        (window.has("Nothing was saved"), std::fs::read_to_string(&path).unwrap().as_str()),
        (true, "{ broken")
    );
    window.click("Replace");
    let saved = std::fs::read_to_string(&path).unwrap();
    assert_eq!(saved, window.editor().preset().to_json());

    std::fs::write(&path, format!("// A note\n{saved}")).unwrap();
    window.wait_for("saving will not keep");
}

#[test]
fn a_long_timeline_catches_up_with_an_edit_beside_the_window() {
    let shake = json!({ "name": "A", "single_instance": true, "layers": [with(steady("z", 1.0), json!({ "duration": 1 }))] });
    let cue =
        json!({ "time": 0, "action": "play", "shake": "A", "repeat": { "count": 5000, "interval": 0.1 } });
    let mut window = Window::on(json!({ "shakes": [shake], "timeline": { "cues": [cue] } }));
    window.set("Playhead", "400");
    window.click("Select camera Camera");
    window.set("Z", "100");
    window.wait_until(|window| window.editor().view().location.z == 101.0);
}

#[test]
fn conflict_markers_and_a_newer_version_are_replaced_only_on_request() {
    for (theirs, cause) in [
        ("{\n<<<<<<< HEAD\n=======\n>>>>>>> main\n}", "conflict markers"),
        ("{ \"version\": 9 }", "newer Judder"),
    ] {
        let mut window = Window::on(two_layers());
        let path = window.path("a.shake.json");
        std::fs::write(&path, theirs).unwrap();
        window.wait_for("your copy stays");
        for answer in ["Cancel", "Cancel", "Replace"] {
            window.key(CTRL, Key::S);
            assert!(window.has(cause) && std::fs::read_to_string(&path).unwrap() == theirs);
            window.click(answer);
        }
        assert_eq!(std::fs::read_to_string(&path).unwrap(), window.editor().preset().to_json());
    }
}

#[test]
fn a_failed_autosave_warns_until_a_later_try_works() {
    let mut window = Window::on(two_layers());
    let blocked = window.data.join("recovery");
    std::fs::write(&blocked, "").unwrap();
    window.set("Delay", "0.5");
    window.wait_for("Autosave failed");
    window.harness.run_steps(400);
    assert!(window.has("Autosave failed"));
    std::fs::remove_file(blocked).unwrap();
    window.wait_for_autosaves(1);
    window.wait_until(|window| !window.has("Autosave failed"));
}

#[test]
fn autosave_goes_on_while_the_window_is_minimised() {
    let mut window = Window::on(two_layers());
    window.set("Delay", "0.5");
    let (ctx, mut input) = (window.harness.ctx.clone(), egui::RawInput::default());
    input.viewports.entry(egui::ViewportId::ROOT).or_default().minimized = Some(true);
    let is_saved = (0..3000).any(|_| {
        _ = ctx.run_logic(&input, |ctx| {
            eframe::App::logic(window.harness.state_mut(), ctx, &mut eframe::Frame::_new_kittest())
        });
        std::thread::sleep(std::time::Duration::from_millis(10));
        window.data.join("recovery").exists()
    });
    assert!(is_saved);
}

#[test]
fn two_editors_keep_each_others_recent_files() {
    let mut first = Window::on(two_layers());
    let mut second = first.beside();
    second.key(CTRL, Key::S);
    second.enter(&second.path("b.shake.json"));
    first.key(CTRL, Key::S);
    let mut third = first.beside();
    third.click("File");
    third.click_at(
        third.harness.get_by_label_contains("Open recent").rect().center(),
        PointerButton::Primary,
        1,
    );
    assert!(third.has("a.shake.json") && third.has("b.shake.json"));
}

#[cfg(unix)]
#[test]
fn a_project_opened_through_a_linked_folder_finds_its_files_and_keeps_their_paths() {
    let folder = tempfile::tempdir().unwrap();
    ["game/shakes", "desk"]
        .iter()
        .for_each(|name| std::fs::create_dir_all(folder.path().join(name)).unwrap());
    std::os::unix::fs::symlink("../game/shakes", folder.path().join("desk/link")).unwrap();
    std::fs::write(folder.path().join("game/hit.wav"), crate::scene::samples::wav(0.25, |_| 0.5)).unwrap();
    let file = write(
        &folder,
        "desk/link/a.shake.json",
        json!({ "shakes": [{ "name": "A", "sound": "../hit.wav" }] }),
    );
    let mut window = Window::build(folder, Some(file.into()));
    window.click("Select shake A");
    window.wait_for("0.25 s at");
    window.key(CTRL, Key::S);
    assert_eq!(window.saved("game/shakes/a.shake.json")["shakes"][0]["sound"], "../hit.wav");
}

#[test]
fn the_output_graph_shows_what_the_limiter_dims_and_only_a_project_that_flashes_has_its_switch() {
    let mut plain = Window::on(two_layers());
    plain.click("Select camera Camera");
    assert!(!plain.has("Limit flashes"));
    let mut window = Window::on(
        serde_json::from_slice(&std::fs::read(in_repository("tests/faults/strobe.shake.json")).unwrap())
            .unwrap(),
    );
    window.clicks(&["Select camera Camera", "Motion"]);
    window.wait_for("Dimmed by the flash limiter");
    window.one_step(|window| window.click("Limit flashes"));
    assert!(window.at("/limit_flashes") == false && !window.has("Dimmed by the flash limiter"));
}

#[test]
fn a_project_ticks_the_effects_that_it_has_and_a_rename_warns_only_if_a_game_has_its_bank() {
    let shakes = json!([{ "name": "A", "cues": [{ "time": 0, "action": "hit_stop", "duration": 0.1 }] }]);
    for exports in [json!([]), json!([{ "format": "bank", "path": "shakes.judder" }])] {
        let mut window = Window::on(json!({ "shakes": shakes, "exports": exports }));
        window.click("Select shake A");
        window.set("Name", "B");
        let warns = window.has("Game code may still use the old name, “A”. Change it there too");
        assert_eq!(warns, exports != json!([]));
        window.click("Select camera Camera");
        assert!(!window.has("Flash and vignette"));
        window.one_step(|window| window.click("Hit-stop"));
        assert_eq!(window.at("/in_game/hit_stop"), true);
    }
}
