//! The decoder of files, and the display of errors. Text must read alike as UTF-8 and as UTF-16.
#![cfg_attr(fuzzing, no_main)]

forkwise_fuzz::target!(check);

fn check(bytes: &[u8]) {
    let read = |bytes: &[u8]| forkwise_fuzz::command(&[("fuzz.pat", bytes)], "run fuzz.pat 0");
    let plain = read(bytes);
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')) {
        let windows = format!("\u{FEFF}{text}");
        let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(plain, read(&wide));
    }
}
