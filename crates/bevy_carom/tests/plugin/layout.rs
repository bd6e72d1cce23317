//! The crate's folders depend one way.

#[test]
fn each_folder_uses_only_those_below_it() {
    let layers: [&[&str]; 8] = [
        &["plugins"],
        &["snapshot"],
        &["sync"],
        &["params"],
        &["physics"],
        &["components"],
        &["events", "hit"],
        &["base"],
    ];
    carom_layers::assert_layers(concat!(env!("CARGO_MANIFEST_DIR"), "/src"), &layers);
}
