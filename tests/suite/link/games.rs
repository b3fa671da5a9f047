//! Games that behave, with `judder link`.

use std::process::Stdio;

use judder::Scenario;

use super::*;
use crate::players::conformance::{ENGINES, without_tracks};
use crate::players::demos;
use crate::players::script::Script;

#[test]
fn an_edit_on_disk_fades_into_two_games_and_each_gets_its_own_shakes_back_when_the_editor_dies() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(&folder, "a.shake.json", holding(2.0));
    let served = Served::new(&[&file, "--port", "0"]);
    let mut games = ["One", "Two"].map(|name| Game::new(&served.url, name, &preset(holding(1.0))));
    for game in &mut games {
        game.camera.play("A").unwrap();
        game.reaches(2.0);
    }
    write(&folder, "a.shake.json", holding(12.0));
    for game in &mut games {
        game.run_until(0.01, |_, height| height > 2.001);
        assert_eq!([0.0, 0.015, 0.025].map(|dt| (game.frame(dt) * 1e6).round() / 1e6), [4.0, 7.0, 12.0]);
    }
    std::fs::write(&file, "{ broken").unwrap();
    served.says("games keep the last good version");
    near(games[0].frame(0.1), 12.0);

    let port = served.port().to_owned();
    drop(served);
    games.iter_mut().for_each(|game| game.reaches(1.0));
    let _again = Served::new(&[&write(&folder, "a.shake.json", holding(3.0)), "--port", &port]);
    games.iter_mut().for_each(|game| game.reaches(3.0));
}

#[test]
fn a_port_in_use_and_a_preset_in_the_recordings_place_are_refused_with_the_cure() {
    let folder = tempfile::tempdir().unwrap();
    let [file, other] = ["a.shake.json", "b.shake.json"].map(|name| write(&folder, name, holding(1.0)));
    let served = Served::new(&[&file, "--port", "0"]);
    assert!(text(&judder(&["link", &file, "--port", served.port()]).stderr).contains("is in use"));
    assert!(text(&judder(&["link", &file, "--record", &other]).stderr).contains("--force"));
    assert!(
        text(&judder(&["link", &file, "--record", &file, "--force"]).stderr).contains("the input itself")
    );
}

#[test]
fn a_recording_that_began_in_mid_shake_bakes_to_what_the_game_showed_and_follows_an_edit() {
    let (folder, file) = (tempfile::tempdir().unwrap(), in_repository("assets/presets/Shooter.shake.json"));
    let out = folder.path().join("out.shake.json");
    let served = Served::new(&[file.to_str().unwrap(), "--port", "0", "--record", out.to_str().unwrap()]);
    let mut game = Game::new(&served.url, "Test", &Preset::from_json(std::fs::read(&file).unwrap()).unwrap());
    game.camera.play("Bob").unwrap();
    game.camera.set_input("speed", 500.0).unwrap();
    step(&mut game.camera, 1000.0);
    game.camera.play("Grenade").unwrap();
    game.run_until(0.0, |game, _| game.link.is_connected());
    let shown = (0..240).map(|frame| {
        game.camera.set_input("speed", 300.0 + 300.0 * (f64::from(frame) / 20.0).sin()).unwrap();
        (frame % 7 == 0).then(|| game.camera.play("Rifle"));
        assert!(frame != 50 || game.camera.play("Laser").is_err());
        game.frame(1.0 / 60.0)
    });
    let shown: Vec<f64> = shown.collect();
    game.frame(0.0);
    drop(game);
    served.says("the shake \"Laser\"");
    served.says("wrote");
    let baked = text(&judder(&["bake", out.to_str().unwrap()]).stdout);
    let heights: Vec<f64> =
        baked.lines().skip(2).map(|row| row.split(',').nth(3).unwrap().parse().unwrap()).collect();
    assert_eq!(heights.len(), shown.len());
    heights.iter().zip(&shown).for_each(|(baked, shown)| within(*baked, *shown, 1e-5));

    let mut fields: Value = serde_json::from_slice(&std::fs::read(&out).unwrap()).unwrap();
    assert!(
        fields["timeline"]["tracks"].as_array().unwrap().iter().any(|track| track["target"] == "set.speed")
    );
    fields["shakes"][2]["muted"] = json!(true);
    let mut edited = Scenario::new(&Preset::from_json(fields.to_string()).unwrap());
    assert!((1..240).any(|frame| {
        (offset_at(&mut edited, frame as f64 / 60.0)[Channel::Z] - shown[frame - 1]).abs() > 0.05
    }));
}

#[test]
#[ignore = "needs Godot, Mono, g++ and Node.js; .ci/run installs them"]
fn other_programs_fade_to_an_edit_hold_an_input_and_let_go_of_everything() {
    let (mut script, bank) =
        (Script::default(), |height| judder::internals::bank(&preset(holding(height))).unwrap());
    let mut expected: Vec<f64> = Vec::new();
    let mut frame = |script: &mut Script, dt: f64, height: f64| {
        script.numbers("update", &[dt, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 90.0, 0.0]);
        script.numbers("report", &[]);
        expected.push(height);
    };
    let receive = |script: &mut Script, message: Vec<u8>| script.call("link_receive", &[message], &[]);
    script.call("new", &["unreal"], &[]);
    script.load(&preset(holding(1.0)));
    script.play("A");
    script.numbers("link_open", &[]);
    frame(&mut script, 0.1, 1.0);
    receive(&mut script, order(0, 1.0, &bank(5.0)));
    [(0.0, 1.0), (0.025, 3.0), (0.025, 5.0)]
        .into_iter()
        .for_each(|(dt, height)| frame(&mut script, dt, height));
    for broken in [
        vec![1; 15],
        order(9, 0.0, b"A"),
        order(0, 2.0, &bank(9.0)[..99]),
        order(3, f64::NAN, b"none"),
        order(4, 0.0, b"none"),
    ] {
        receive(&mut script, broken);
    }
    script.load(&preset(holding(2.0)));
    receive(&mut script, order(3, 1.0, b"speed"));
    script.call("set_input", &["speed"], &[0.5]);
    frame(&mut script, 0.1, 10.0);
    receive(&mut script, order(1, 0.0, b"B"));
    frame(&mut script, 0.1, 110.0);
    script.numbers("link_close", &[]);
    frame(&mut script, 0.1, 3.0);
    for engine in ENGINES {
        let reports = script.run(engine, crate::players::conformance::SANITIZED).unwrap();
        assert_eq!(
            Vec::from_iter(reports.iter().map(|report| (report.numbers[2] * 1e6).round() / 1e6)),
            expected,
            "{engine}"
        );
    }
}

#[test]
#[ignore = "needs Godot, Mono, g++ and Node.js; .ci/run installs them"]
fn other_programs_play_the_links_shakes_over_a_socket_and_are_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let mut fields: Value =
        serde_json::from_str(&without_tracks(&in_repository("assets/presets/Platformer.shake.json")))
            .unwrap();
    fields["timeline"]["length"] = json!(2.5);
    let [own, tuned, out] =
        ["own", "tuned", "out"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    std::fs::write(&own, fields.to_string()).unwrap();
    fields["groups"][0]["strength"] = json!(3);
    std::fs::write(&tuned, fields.to_string()).unwrap();
    let (served, bake) = (Served::new(&[&tuned, "--port", "0", "--record", &out]), |file: &str| {
        text(&judder(&["bake", "--all", file]).stdout)
    });
    assert_ne!(bake(&own), bake(&tuned));
    for engine in ENGINES {
        let mut play = Command::new(in_repository("tests/players/play"));
        let played = play
            .args([engine, &own, "--link", &served.url])
            .env("JUDDER", env!("CARGO_BIN_EXE_judder"))
            .output()
            .unwrap();
        assert_eq!(text(&played.stdout), bake(&tuned), "{engine}: {}", text(&played.stderr));
        served.says("wrote");
        assert_eq!(bake(&out), bake(&tuned), "{engine}");
    }
}

/// The demo says when it plays, waits for its camera to rise, connects again in mid-shake, and prints its heights.
fn tune_and_record(game: &demos::Game, mut command: Command) {
    let (file, out) = (game.path("a.shake.json"), game.path("out.shake.json"));
    let served = Served::new(&[&file, "--port", "0", "--record", &out]);
    let mut demo = command.arg(&served.url).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(demo.stdout.take().unwrap()).lines().map_while(Result::ok);
    assert!(lines.any(|line| line == "linked"));
    let mut fields: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    fields["shakes"][2]["layers"]
        .as_array_mut()
        .unwrap()
        .push(with(steady("z", 50.0), json!({ "seed": 77 })));
    std::fs::write(&file, fields.to_string()).unwrap();
    let found: Vec<f64> = lines.find_map(|line| serde_json::from_str(&line).ok()).unwrap();
    assert!(demo.wait().unwrap().success());
    served.says("wrote");
    served.says("wrote");
    let baked = text(&judder(&["bake", &out.replace(".shake.json", "-2.shake.json")]).stdout);
    let heights = baked.lines().rev().map(|row| row.split(',').nth(3).unwrap().parse::<f64>().unwrap());
    let largest =
        found.iter().rev().zip(heights).map(|(found, baked)| (found - baked).abs()).fold(0.0, f64::max);
    println!("The recording is within {largest:.1e} cm of the engine's camera");
    assert!(
        found.len() == 90 && found.iter().any(|height| *height > 5.0) && largest < 1e-3,
        "{largest} {found:?}"
    );
}

#[test]
#[ignore = "needs Godot and Xvfb; .ci/run installs them"]
fn other_programs_are_tuned_and_recorded_in_the_godot_demo() {
    let game = demos::Game::new("godot", "Shooter", "Bob");
    let mut command = game.windowed();
    command.args(["check_link.tscn", "--fixed-fps", "60", "--resolution", "320x180", "--"]);
    tune_and_record(&game, command);
}

#[test]
#[ignore = "needs Chromium, and three.js and Playwright in the folder that JUDDER_READERS names; .ci/run installs them"]
fn other_programs_are_tuned_and_recorded_in_the_web_demo() {
    let game = demos::Game::new("web", "Shooter", "Bob");
    tune_and_record(&game, game.in_chromium("check_link.mjs"));
}

#[test]
fn every_recording_is_kept_and_so_is_any_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (write(&folder, "a.shake.json", holding(2.0)), folder.path().join("out.shake.json"));
    std::fs::write(&out, "notes").unwrap();
    let arguments = [&file, "--port", "0", "--record", out.to_str().unwrap(), "--force"];
    assert!(text(&judder(&[&["link"], &arguments[..5]].concat()).stderr).contains("--force"));
    let play = |served: &Served, seconds: f64| {
        let mut game = Game::new(&served.url, "Test", &preset(holding(1.0)));
        game.run_until(0.0, |game, _| game.link.is_connected());
        [seconds, 0.0].into_iter().for_each(|dt| _ = game.frame(dt));
        game
    };
    for (arguments, lengths) in [(&arguments[..], &[9.0, 1.0][..]), (&arguments[..5], &[2.0])] {
        let served = Served::new(arguments);
        lengths.iter().for_each(|seconds| _ = (drop(play(&served, *seconds)), served.says("wrote")));
    }
    let length = |name: &str| {
        Scenario::new(
            &Preset::from_json(std::fs::read(folder.path().join(format!("{name}.shake.json"))).unwrap())
                .unwrap(),
        )
        .length()
    };
    assert_eq!(["out", "out-2", "out-3"].map(length), [9.0, 1.0, 2.0]);
}

#[cfg(unix)]
#[test]
fn a_link_that_is_stopped_writes_its_recording_also_in_the_background_and_under_nohup() {
    // A script's background job ignores INT, and `nohup` ignores HUP.
    for (ignored, stop) in [("USR1", "-TERM"), ("INT", "-TERM"), ("HUP", "-TERM"), ("HUP", "-INT")] {
        let folder = tempfile::tempdir().unwrap();
        let (file, out) =
            (write(&folder, "a.shake.json", holding(2.0)), folder.path().join("out.shake.json"));
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!(r#"trap '' {ignored}; exec "$0" "$@""#), env!("CARGO_BIN_EXE_judder")]);
        let served = Served::run_by(shell, &[&file, "--port", "0", "--record", out.to_str().unwrap()]);
        let send = |signal: &str| {
            assert!(
                Command::new("kill")
                    .args([signal, &served.child.id().to_string()])
                    .status()
                    .unwrap()
                    .success()
            );
        };
        let mut game = Game::new(&served.url, "Test", &preset(holding(1.0)));
        game.run_until(0.0, |game, _| game.link.is_connected());
        [3.0, 0.0].into_iter().for_each(|dt| _ = game.frame(dt));
        if ignored == "HUP" {
            send("-HUP");
        }
        // The game has this edit only once the editor has read all that came before it.
        game.camera.play("A").unwrap();
        for height in [5.0, 6.0] {
            write(&folder, "a.shake.json", holding(height));
            game.reaches(height);
        }
        send(stop);
        served.says("wrote");
        assert!(Scenario::new(&Preset::from_json(std::fs::read(&out).unwrap()).unwrap()).length() >= 3.0);
    }
}

#[test]
fn a_linked_rust_game_loses_a_renamed_shake_and_gets_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut renamed = holding(2.0);
    renamed["shakes"][0]["name"] = json!("C");
    let served = Served::new(&[&write(&folder, "a.shake.json", renamed), "--port", "0"]);
    let camera = CameraManager::from_bank(&judder::internals::bank(&preset(holding(1.0))).unwrap()).unwrap();
    let mut games = [
        Game { camera, link: Link::to(&served.url, "Bank", None) },
        Game::new(&served.url, "Preset", &preset(holding(1.0))),
    ];
    for game in &mut games {
        game.camera.play("A").unwrap();
        game.reaches(0.0);
        assert!(game.camera.play("A").is_err() && game.camera.play("C").is_ok());
    }
    drop(served);
    for game in &mut games {
        game.run_until(0.01, |game, _| !game.link.is_connected());
        assert!(game.camera.play("A").is_ok() && game.camera.play("C").is_err());
    }
}
