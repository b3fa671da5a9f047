//! What the command line must never lose.

use std::fs;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

use crate::exports::all_channels;
use crate::imports::Desk;
use crate::support::*;

/// Each format, and its files in `tests/fixtures/released`, which the first release wrote.
const RELEASED: [(&str, &[&str]); 10] = [
    ("gltf", &["a.glb"]),
    ("gltf", &["a.gltf"]),
    ("unity", &["a.anim"]),
    ("godot", &["a.tres"]),
    ("unreal", &["a.py"]),
    ("unreal-text", &["a.txt"]),
    ("csv", &["a.csv"]),
    ("curve-csv", &["c.csv", "c.location.csv", "c.fov.csv"]),
    ("turn", &["t.csv", "t.settings.csv"]),
    ("chan", &["a.chan"]),
];

impl Desk {
    fn export_remembered(&self, exports: Value, flags: &[&str]) -> Output {
        fs::create_dir_all(self.path("Shakes")).unwrap();
        let file = write(&self.0, "Shakes/a.shake.json", with(all_channels(), json!({ "exports": exports })));
        judder(&[&["export", &file], flags].concat())
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn hidden_files(&self) -> usize {
        let names = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().file_name());
        names.filter(|name| name.to_str().unwrap().starts_with('.')).count()
    }
}

#[track_caller]
fn refused(run: &Output, words: &[&str]) {
    let said = text(&run.stderr);
    assert!(run.status.code() == Some(1) && words.iter().all(|word| said.contains(word)), "{said}");
}

fn released(name: &str) -> Vec<u8> {
    fs::read(in_repository("tests/fixtures/released").join(name)).unwrap()
}

#[test]
fn a_remembered_export_replaces_its_own_files_and_those_of_the_first_release() {
    for (format, names) in RELEASED {
        let (desk, exports) =
            (Desk::new(), json!([{ "format": format, "path": format!("../{}", names[0]) }]));
        for as_windows_saves_it in [false, true] {
            for name in names {
                let crlf = String::from_utf8(released(name)).ok().filter(|_| as_windows_saves_it);
                fs::write(
                    desk.path(name),
                    crlf.map_or(released(name), |text| text.replace('\n', "\r\n").into()),
                )
                .unwrap();
            }
            for _ in 0..2 {
                let run = desk.export_remembered(exports.clone(), &[]);
                assert!(run.status.success(), "{format}: {}", text(&run.stderr));
            }
            assert_ne!(desk.read(names[0]), released(names[0]), "{format}");
        }
    }
}

#[test]
fn a_remembered_export_replaces_nothing_else_without_force() {
    let theirs = [
        ("gltf", "a.gltf", r#"{ "asset": { "version": "2.0", "generator": "Khronos glTF Blender I/O" } }"#),
        (
            "unity",
            "a.anim",
            "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!74 &7400000\nAnimationClip:\n  m_ObjectHideFlags: 0\n  m_PrefabAsset: {fileID: 0}\n  m_Name: a\n",
        ),
        (
            "godot",
            "a.tres",
            "[gd_resource type=\"Animation\" format=3]\n\n[resource]\nresource_name = \"door\"\n",
        ),
        ("unreal", "build.py", "import os\n"),
        ("unreal", "__init__.py", ""),
        ("unreal-text", "notes.txt", "# Notes\n(none)\n"),
        ("csv", "a.csv", "---,0,1\nDamage,5,9\n"),
        ("curve-csv", "a.csv", "0,1,2,3\n1,4,5,6\n"),
        ("turn", "a.csv", &text(&released("a.csv"))),
        ("chan", "a.chan", "1\t0\t0\t0\t0\t0\t0\t27.5914\n2\t0.123457\t0\t0\t0\t0\t0\t27.5914\n"),
        ("gif", "a.gif", "GIF89a"),
    ];
    for (format, name, contents) in theirs {
        let desk = Desk::new();
        fs::write(desk.path(name), contents).unwrap();
        for path in [format!("../{name}"), desk.path(name)] {
            let exports =
                json!([{ "format": "chan", "path": "first.chan" }, { "format": format, "path": path }]);
            refused(&desk.export_remembered(exports, &[]), &[name, "not an earlier export", "--force"]);
        }
        assert!(
            desk.read(name) == contents.as_bytes() && !fs::exists(desk.path("Shakes/first.chan")).unwrap()
        );
        if format != "gif" {
            assert!(
                desk.export_remembered(json!([{ "format": format, "path": desk.path(name) }]), &["--force"])
                    .status
                    .success()
            );
            assert_ne!(desk.read(name), contents.as_bytes());
        }
    }
}

#[test]
fn a_companion_file_is_guarded_even_when_the_first_is_named() {
    let desk = Desk::new();
    desk.export(all_channels(), "curve-csv", "c.csv", &[]);
    fs::write(desk.path("c.fov.csv"), "0,1\n1,2\n").unwrap();
    refused(
        &desk.export_remembered(json!([{ "format": "curve-csv", "path": "../c.csv" }]), &[]),
        &["c.fov.csv"],
    );
    refused(
        &judder(&["export", &desk.path("a.shake.json"), "--to", "curve-csv", "-o", &desk.path("c.csv")]),
        &["c.fov.csv"],
    );
    assert_eq!(desk.read("c.fov.csv"), b"0,1\n1,2\n");
}

#[cfg(unix)]
#[test]
fn the_target_of_a_link_is_guarded_and_named() {
    let (desk, exports) = (Desk::new(), json!([{ "format": "chan", "path": "../link.chan" }]));
    std::os::unix::fs::symlink("diary", desk.path("link.chan")).unwrap();
    refused(&desk.export_remembered(exports.clone(), &[]), &["a link to", "diary"]);
    fs::write(desk.path("diary"), "Dear diary").unwrap();
    refused(&desk.export_remembered(exports.clone(), &[]), &["a link to", "diary"]);
    assert_eq!(desk.read("diary"), b"Dear diary");
    fs::write(desk.path("diary"), released("a.chan")).unwrap();
    assert!(desk.export_remembered(exports, &[]).status.success());
}

#[test]
fn no_result_is_written_over_a_preset() {
    let desk = Desk::new();
    let file = write(&desk.0, "a.shake.json", all_channels());
    fs::write(desk.path("broken.shake.json"), "{ half").unwrap();
    let others = [
        write(&desk.0, "other.shake.json", json!({})),
        write(&desk.0, "plain.json", json!({})),
        desk.path("broken.shake.json"),
    ];
    for other in others {
        let before = fs::read(&other).unwrap();
        for command in [&["export", &file, "--to", "gltf"][..], &["bake", &file], &["render", &file]] {
            refused(&judder(&[command, &["-o", &other]].concat()), &[&other, "a project"]);
        }
        assert_eq!(fs::read(&other).unwrap(), before);
    }
}

#[test]
fn an_export_of_several_files_writes_all_or_none() {
    let desk = Desk::new();
    fs::write(desk.path("a.chan"), released("a.chan")).unwrap();
    let exports =
        json!([{ "format": "chan", "path": "../a.chan" }, { "format": "godot", "path": "missing/a.tres" }]);
    refused(&desk.export_remembered(exports, &[]), &["a.tres"]);
    fs::write(desk.path("c.csv"), "old").unwrap();
    fs::create_dir(desk.path("c.fov.csv")).unwrap();
    refused(
        &desk.export_remembered(json!([{ "format": "curve-csv", "path": "../c.csv" }]), &["--force"]),
        &["it is a folder"],
    );
    assert_eq!(
        (desk.read("a.chan"), desk.read("c.csv"), desk.hidden_files()),
        (released("a.chan"), b"old".into(), 0)
    );
}

#[cfg(unix)]
#[test]
fn an_interrupted_write_leaves_no_hidden_file_and_a_killed_one_only_until_the_next() {
    let desk = Desk::new();
    let (file, output) = (write(&desk.0, "a.shake.json", one_layer(steady("z", 1.0))), desk.path("long.csv"));
    for (signal, left) in [("-TERM", 0), ("-KILL", 1)] {
        let arguments = ["bake", &file, "--duration", "3600", "--fps", "1000", "-o", &output];
        let mut baking = Command::new(env!("CARGO_BIN_EXE_judder")).args(arguments).spawn().unwrap();
        while desk.hidden_files() == 0 {
            std::thread::yield_now();
        }
        std::thread::sleep(std::time::Duration::from_millis(200));
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {signal} {}", baking.id())])
                .status()
                .unwrap()
                .success()
        );
        assert!(!baking.wait().unwrap().success());
        assert_eq!((desk.hidden_files(), fs::exists(&output).unwrap()), (left, false));
    }
    assert!(judder(&["bake", &file, "-o", &output]).status.success());
    assert_eq!(desk.hidden_files(), 0);
}

#[test]
fn imports_that_add_at_the_same_time_are_all_kept() {
    let desk = Desk::new();
    let keys: Vec<Value> = (0..3000).map(|index| json!({ "time": index, "value": index })).collect();
    let file = write(
        &desk.0,
        "a.shake.json",
        one_layer(json!({ "type": "curves", "channels": { "x": { "keys": keys } } })),
    );
    fs::write(desk.path("curve.csv"), "0,0\n1,2\n").unwrap();
    let arguments = ["import", &desk.path("curve.csv"), "-o", &file, "--add"];
    let runs = [(); 6].map(|()| {
        Command::new(env!("CARGO_BIN_EXE_judder")).args(arguments).stdout(Stdio::null()).spawn().unwrap()
    });
    runs.into_iter().for_each(|mut run| assert!(run.wait().unwrap().success()));
    assert_eq!(
        (judder::Preset::from_json(desk.read("a.shake.json")).unwrap().shakes().len(), desk.hidden_files()),
        (7, 0)
    );

    fs::write(&file, "// Tuned for the demo\n{ \"version\": 1 }").unwrap();
    assert!(text(&judder(&arguments).stderr).contains("has comments, which saving will not keep"));
}

#[test]
fn an_import_replaces_an_edited_clip_only_with_force() {
    let desk = Desk::new();
    let (table, _) = desk.export(json!({}), "turn", "turn.csv", &[]);
    let file = write(
        &desk.0,
        "b.shake.json",
        json!({ "character": { "clips": { "turn_right_90": { "length": 3 } } } }),
    );
    let before = desk.read("b.shake.json");
    refused(
        &judder(&["import", &table, "-o", &file, "--add"]),
        &["turn_right_90 has been edited", "--force"],
    );
    assert_eq!(desk.read("b.shake.json"), before);
    assert!(judder(&["import", &table, "-o", &file, "--add", "--force"]).status.success());
    assert!(
        judder(&["import", &table, "-o", &file, "--add"]).status.success(),
        "the same clip again loses nothing"
    );
}

#[test]
fn input_past_a_limit_is_refused_with_that_limit() {
    let desk = Desk::new();
    let tracks: String = (0..2000).map(|row| format!("r{row},0,1\n")).collect();
    let cases = [
        ("rows.csv", "1,2\n".repeat(500_200), "line 500101: a table may have 500,000 rows"),
        ("wide.csv", "1,".repeat(600_000), "line 1: a table may have 500,000 rows or columns"),
        ("tracks.csv", format!("---,0,1\n{tracks}"), "there are 2000 tracks, and the most is 256"),
        ("objects.json", format!("[{}]", "{},".repeat(2_000_001)), "may have 2000000 objects"),
    ];
    for (name, contents, words) in cases {
        fs::write(desk.path(name), contents).unwrap();
        refused(&judder(&["import", &desk.path(name), "-o", &desk.path("out.shake.json")]), &[name, words]);
    }
}

#[cfg(windows)]
#[test]
fn an_export_over_a_file_that_an_engine_has_open_says_so_and_changes_nothing() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;
    let folder = tempfile::tempdir().unwrap();
    let (preset, clip) =
        (in_repository("tests/fixtures/every-field.shake.json"), folder.path().join("a.anim"));
    std::fs::write(&clip, "old").unwrap();
    let export =
        || judder(&["export", preset.to_str().unwrap(), "--to", "unity", "-o", clip.to_str().unwrap()]);
    let engine = std::fs::File::options().read(true).share_mode(SHARE_READ).open(&clip).unwrap();
    let message = text(&export().stderr);
    assert!(message.contains("another program has it open"), "{message}");
    assert_eq!(std::fs::read_to_string(&clip).unwrap(), "old");
    drop(engine);
    assert!(export().status.success());
}

#[test]
fn no_output_replaces_a_file_that_the_project_uses() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("level.glb");
    fs::write(&level, "a week of work").unwrap();
    let file = write(
        &folder,
        "a.shake.json",
        with(one_layer(steady("z", 1.0)), json!({ "scene": { "level": "level.glb" } })),
    );
    for command in [&["export", "--to", "gltf"][..], &["bake"], &["render"]] {
        let run = judder(&[command, &[&file, "-o", level.to_str().unwrap()]].concat());
        assert!(text(&run.stderr).contains("the project uses"), "{}", text(&run.stderr));
    }
    assert_eq!(fs::read(level).unwrap(), b"a week of work");
}

#[test]
fn two_exports_to_one_file_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let exports =
        json!([{ "format": "csv", "path": "a.csv" }, { "format": "csv", "path": "./A.csv", "fps": 30 }]);
    let run = judder(&[
        "export",
        &write(&folder, "a.shake.json", with(one_layer(steady("z", 1.0)), json!({ "exports": exports }))),
    ]);
    assert!(
        text(&run.stderr).contains("two exports write this file")
            && fs::read_dir(&folder).unwrap().count() == 1
    );
}

#[test]
fn import_and_fit_keep_the_project_that_they_replace() {
    let desk = Desk::new();
    let rows: String = (0..90).map(|row| format!("{},{}\n", f64::from(row) / 30.0, row % 5)).collect();
    fs::write(desk.path("take.csv"), format!("time,pitch\n{rows}")).unwrap();
    let project = write(&desk.0, "team.shake.json", all_channels());
    for (command, kept) in [("import", "team.shake.json.old1"), ("fit", "team.shake.json.old2")] {
        let before = desk.read("team.shake.json");
        let run = || judder(&[command, &desk.path("take.csv"), "-o", &project]);
        assert!(text(&run().stderr).contains(kept));
        assert_eq!(desk.read(kept), before);
        assert_ne!(desk.read("team.shake.json"), before);
        let again = run();
        assert!(
            again.status.success() && !text(&again.stderr).contains("kept"),
            "the same result needs no copy"
        );
    }
}
