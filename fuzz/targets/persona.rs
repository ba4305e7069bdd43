//! An exported persona is refused, or can be stored and exported again.
#![no_main]

use mudlark_session::PersonaFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match PersonaFile::read(&mudlark_muddl::decode(bytes)) {
        Err(error) => mudlark_fuzz::assert_printable(&error.to_string()),
        Ok(file) => {
            let again = PersonaFile::new(&file.realm, file.account(), file.journal().as_deref());
            assert_eq!(PersonaFile::read(&again.write()).expect("its own").persona, file.persona);
        }
    }
});
