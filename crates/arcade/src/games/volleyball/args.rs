//! The command line of volleyball.

use super::{
    Rules, SCREEN, Seat, Setup, Side,
    online::{Link, Password, Policy},
};
use crate::{
    files::tell,
    rules::{
        online::{Connection, Online},
        registry::{Flags, Launch, Options, Start},
        session::Screen,
    },
};
use clap::builder::NonEmptyStringValueParser;

/// The flags of `carom-arcade volleyball`.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Which game of volleyball
    #[arg(long, value_enum, default_value_t = Rules::Match)]
    rules: Rules,
    /// Who plays each cat: a bot's strength from 1 to 3, or `person`
    /// [default: 2,2 with --headless, otherwise person,2]
    #[arg(long, value_name = "LEFT,RIGHT", value_parser = parse_seats)]
    bots: Option<[Seat; 2]>,
    /// Wait on this UDP port for someone to join, and play on the left
    #[arg(long, value_name = "[IP:]PORT", group = "online")]
    host: Option<String>,
    /// Join a host's match, under its rules and seed, and play on the right
    #[arg(long, value_name = "HOST[:PORT]", group = "online")]
    join: Option<String>,
    /// The host takes whoever gives the same one, without asking. CAROM_PASSWORD can give it too
    #[arg(long, value_name = "WORDS", requires = "online", value_parser = NonEmptyStringValueParser::new())]
    password: Option<String>,
}

fn parse_seats(text: &str) -> Result<[Seat; 2], String> {
    let seat = |word: &str| match word.trim() {
        "person" => Ok(Seat::Person),
        "1" => Ok(Seat::ALL[1]),
        "2" => Ok(Seat::ALL[2]),
        "3" => Ok(Seat::ALL[3]),
        other => Err(format!("{other:?} is not 1, 2, 3 or person")),
    };
    let (left, right) = text.split_once(',').ok_or("expected two, as in 3,1")?;
    Ok([seat(left)?, seat(right)?])
}

impl Flags for Args {
    const ABOUT: &str = "Two cats, first to 11 points";
    const IN_BROWSER: Option<&[&str]> = Some(&["rules", "bots"]);

    fn start(self, options: &Options) -> Result<Start, String> {
        let Self { rules, bots, host, join, password } = self;
        let seats = bots.or(options.headless.then_some([Seat::ALL[2]; 2]));
        if host.is_none() && join.is_none() {
            let setup = Setup { rules, seats: seats.unwrap_or(Setup::default().seats), drop_in: seats.is_none() };
            return Ok(Start::Play(Launch::new(SCREEN, setup)));
        }
        let seats = seats.unwrap_or([Seat::Person; 2]);
        let link = match host {
            Some(port) => listen(&port, Password::find(password), seats[Side::Left as usize], options)?,
            None => Link::join(
                &join.unwrap_or_default(),
                Password::find(password),
                seats[Side::Right as usize],
                options.max_steps,
            )?,
        };
        // The match starts once the other player has answered.
        Ok(Start::Play(Launch::with(Screen::MENU, move |world| {
            Online::connect(world, SCREEN, link);
            world.insert_resource(Setup { rules, seats, drop_in: false });
        })))
    }
}

fn listen(port: &str, password: Option<Password>, seat: Seat, options: &Options) -> Result<Link, String> {
    // Without a window there is nobody to ask.
    let policy = password.map_or(if options.headless { Policy::ThisMachine } else { Policy::Ask }, Policy::Password);
    let link = Link::host(port, policy, seat, options.max_steps)?;
    tell(format_args!("waiting for a player on {}", link.address()));
    Ok(link)
}
