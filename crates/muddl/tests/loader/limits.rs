//! Each stated limit holds, and is refused by name just past it.

use std::fs;

use mudlark_muddl::{Bundle, World};
use tempfile::TempDir;

use crate::files::write_zip;
use crate::{edited, load, quay, sole_error};

const SOURCE_LIMIT: usize = 64 << 20;

fn with_includes(depth: usize, body: impl Fn(usize) -> String) -> Bundle {
    let includes = (1..depth).map(|level| (format!("I{level}.GET"), body(level + 1)));
    let ends = [("QUAY.TXT".to_owned(), quay() + "@i1"), (format!("I{depth}.GET"), String::new())];
    Bundle::from_files(includes.chain(ends))
}

#[test]
fn includes_nest_sixteen_deep() {
    let nested = |depth| with_includes(depth, |next| format!("@i{next}")).load(None);
    assert_eq!(nested(16).unwrap().census().rooms, 5);
    assert!(sole_error(nested(17)).starts_with("limit: includes are nested more than 16 deep"));
}

#[test]
fn includes_that_multiply_are_refused() {
    let bundle = with_includes(16, |next| format!("@i{next}\n").repeat(10));
    assert!(sole_error(bundle.load(None)).contains("more than 100000 includes"));
}

#[test]
fn a_file_counts_each_time_that_it_is_included() {
    let main = quay() + "@big\n@big\n";
    let big = format!(";{}", "x".repeat(SOURCE_LIMIT / 2));
    assert!(sole_error(load([("QUAY.TXT", main), ("BIG.GET", big)])).contains("limit of 64 MiB"));
}

#[test]
fn too_much_source_is_refused_on_disk_and_in_a_zip() {
    let folder = TempDir::new().unwrap();
    let (file, zip) = (folder.path().join("MUD.TXT"), folder.path().join("mud.zip"));
    fs::File::create(&file).unwrap().set_len(SOURCE_LIMIT as u64 + 1).unwrap();
    write_zip(&zip, &[("MUD.TXT", b";")]);
    // The central directory is made to say that the file unpacks to 2 GiB.
    let mut bytes = fs::read(&zip).unwrap();
    let entry = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    bytes[entry + 27] = 0x80;
    fs::write(&zip, bytes).unwrap();
    for path in [file, zip] {
        let error = sole_error(Bundle::open(&path).unwrap().load(None));
        assert!(
            error.starts_with("limit: MUD.TXT takes the world past the limit of 64 MiB"),
            "{error}"
        );
    }
}

#[test]
fn there_are_at_most_seventeen_motions() {
    let with_more = |count| {
        let more: String = (0..count).map(|index| format!("→way{index}\n")).collect();
        World::parse(&edited(&[("→$sink\n", &format!("→$sink\n{more}"))]))
    };
    assert_eq!(with_more(11).unwrap().census().motions, 17);
    assert!(sole_error(with_more(13)).contains("only 17 motion words"));
}

#[test]
fn errors_past_ten_thousand_are_cut_short() {
    let exits: String = (0..10_050).map(|index| format!("→n→x{index}→up\n")).collect();
    let error = World::parse(&edited(&[("→dd→2→down\n", &exits)])).unwrap_err();
    assert_eq!(error.diagnostics().len(), 10_001);
    assert_eq!(error.diagnostics()[10_000].message, "there are more than 10000 errors");
}
