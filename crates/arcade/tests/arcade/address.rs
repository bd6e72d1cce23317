//! The address of the arcade's web page.

use carom_arcade::cli::address::parse;

#[test]
fn an_address_names_a_game_and_its_flags_and_the_rest_is_ignored() {
    let matches = parse("?utm=1&bots=person%2C3&volleyball&seed=3&host=127.0.0.1:0&record=a").unwrap();
    let (game, flags) = matches.subcommand().unwrap();
    assert_eq!((game, flags.get_one::<u64>("seed")), ("volleyball", Some(&3)));
    assert!(flags.contains_id("bots") && !flags.contains_id("host") && !flags.contains_id("record"));
    assert!(parse("").unwrap().subcommand().is_none());
}

#[test]
fn a_bad_part_is_named_in_a_players_words() {
    for (query, part) in [
        ("?volleyball&seed=1&bots=easy", "bots=easy"),
        ("?pool&players=1", "players=1"),
        ("?pool&oil=dry", "oil=dry"),
        ("?pool&bounce", "bounce"),
    ] {
        assert_eq!(parse(query).unwrap_err(), format!("The address asks for “{part}”, which the arcade cannot play."));
    }
}
