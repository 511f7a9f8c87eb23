//! Preloaded into the server, it makes each sync take 30 ms.

fn sync(_descriptor: i32) -> i32 {
    std::thread::sleep(std::time::Duration::from_millis(30));
    0
}

#[no_mangle]
pub extern "C" fn fsync(descriptor: i32) -> i32 {
    sync(descriptor)
}

#[no_mangle]
pub extern "C" fn fdatasync(descriptor: i32) -> i32 {
    sync(descriptor)
}
