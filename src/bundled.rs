//! The world files built into the program: Foreshore, the library, and a sample world.

use mudlark_muddl::Bundle;

/// A file's name and its text.
pub(crate) type File = (&'static str, &'static str);

macro_rules! embed {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../worlds/", $name)))),*]
    };
}

/// The include files that any world can use.
pub(crate) const LIBRARY: &[File] =
    embed!("LIBTOP.GET" "LIBWRD.GET" "LIBACT.GET" "LIBWIZ.GET" "LIBDMN.GET" "LIBTXT.GET");

/// The three-room world that `mudlark new` starts from.
pub(crate) const SAMPLE: &str = include_str!("../worlds/SAMPLE.TXT");

const FORESHORE: &[File] = embed!(
    "FORESH.TXT" "FSTOWN.GET" "FSWILD.GET" "FSMAPS.GET" "FSWORD.GET" "FSSYNS.GET"
    "FSPUZZ.GET" "FSFOLK.GET" "FSLOOK.GET" "FSDEMN.GET" "FSOBJS.GET" "FSSCEN.GET"
    "FSWAYS.GET" "FSTXT1.GET" "FSTXT2.GET" "FSTXT3.GET" "FSTXT4.GET"
);

/// Foreshore and the library that it includes.
pub(crate) fn bundle() -> Bundle {
    Bundle::from_files(FORESHORE.iter().chain(LIBRARY).copied())
}
