fn main() {
    // `include_dir!` cannot tell Cargo what it embeds.
    println!("cargo::rerun-if-changed=levels");
}
