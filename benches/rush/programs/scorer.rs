//! An output is its own value.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(2).ok_or("no output")?;
    let value: u64 = std::fs::read_to_string(path)?.trim().parse()?;
    println!("{value}");
    Ok(())
}
