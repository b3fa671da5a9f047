use serde_json::json;

use crate::support::*;

#[test]
fn help_version_and_bad_usage() {
    let help = text(&judder(&["--help"]).stdout);
    assert!(["check", "bake", "render", "presets"].iter().all(|command| help.contains(command)));
    assert_eq!(text(&judder(&["--version"]).stdout).trim(), concat!("judder ", env!("CARGO_PKG_VERSION")));
    for usage in [
        &["bake"][..],
        &["check"],
        &["--nonsense"],
        &["bake", "a", "--fps", "0"],
        &["bake", "a", "--duration", "nan"],
    ] {
        assert_eq!(judder(usage).status.code(), Some(2), "{usage:?}");
    }
}

#[test]
fn check_goes_through_every_file_and_names_each_fault() {
    let folder = tempfile::tempdir().unwrap();
    let good = write(&folder, "good.shake.json", json!({}));
    let bad = write(&folder, "bad.shake.json", one_layer(json!({ "type": "oscillator", "blend_in": -1 })));
    let run = judder(&["check", &bad, "missing.shake.json", &good]);
    assert_eq!(run.status.code(), Some(1));
    assert_eq!(text(&run.stdout), format!("{good}: ok\n"));
    let messages = text(&run.stderr);
    assert!(
        messages.contains(&format!(
            "{bad}: shakes[0].layers[0].blend_in: found -1; write a number from 0 to 3600 s"
        )),
        "{messages}"
    );
    assert!(messages.contains("missing.shake.json: cannot read: there is no such file"), "{messages}");
}

#[test]
fn bake_follows_its_flags() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(&folder, "a.shake.json", one_layer(steady("z", 2.0)));
    let bake = |flags: &[&str]| text(&judder(&[&["bake", &file], flags].concat()).stdout);
    assert_eq!(bake(&[]).lines().count(), 1 + 301, "an endless shake bakes for 5 s");
    let rows =
        "time,x,y,z,pitch,yaw,roll,fov\n0.00000,0.00000,0.00000,172.00000,0.00000,0.00000,0.00000,90.00000\n";
    assert_eq!(bake(&["--duration", "0", "--absolute"]), rows);
    assert_eq!(bake(&["--duration", "0.3", "--fps", "10"]).lines().count(), 1 + 4);

    let output = folder.path().join("out.csv");
    assert_eq!(bake(&["-o", output.to_str().unwrap()]), "");
    assert_eq!(std::fs::read_to_string(output).unwrap(), bake(&[]));
    assert_eq!(judder(&["bake", &file, "-o", &file]).status.code(), Some(1));
    assert!(judder(&["check", &file]).status.success());
}

#[test]
fn a_seed_is_another_take() {
    let file = in_repository("assets/presets/Grenade.shake.json");
    let bake = |seed: &str| judder(&["bake", file.to_str().unwrap(), "--seed", seed]).stdout;
    assert_eq!(bake("3"), bake("3"));
    assert_ne!(bake("3"), bake("0"));
}

#[test]
fn presets_are_listed_and_written_but_never_over_changed_ones() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let count = presets_in("assets/presets").len();
    assert_eq!(text(&judder(&["presets"]).stdout).lines().count(), count);
    assert_eq!(text(&judder(&["presets", "--write", path]).stdout).lines().count(), count);
    let changed = folder.path().join("Rifle.shake.json");
    std::fs::write(&changed, "mine").unwrap();
    assert_eq!(judder(&["presets", "--write", path]).status.code(), Some(1));
    assert_eq!(std::fs::read_to_string(changed).unwrap(), "mine");
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_display_or_adapter_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(&folder, "a.shake.json", json!({}));
    let command = || std::process::Command::new(env!("CARGO_BIN_EXE_judder"));
    let window = command().env_clear().env("HOME", folder.path()).output().unwrap();
    // Linux has no Metal adapter.
    let picture = command()
        .env("WGPU_BACKEND", "metal")
        .args(["render", &file, "-o", &format!("{file}.png")])
        .output()
        .unwrap();
    for (run, words) in [(window, "no display was found"), (picture, "no graphics adapter was found")] {
        assert_eq!(run.status.code(), Some(1));
        assert!(text(&run.stderr).contains(words), "{}", text(&run.stderr));
    }
}
