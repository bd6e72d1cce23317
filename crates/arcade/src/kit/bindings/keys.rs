//! The names of keys: winit's old `VirtualKeyCode` and Bevy's [`KeyCode`].

use bevy::{
    prelude::*,
    reflect::{Typed, enums::DynamicEnum},
};

/// The old names are symbols, and Bevy's are physical keys. A symbol maps to its key on a US keyboard.
fn renamed(old: &str) -> Option<KeyCode> {
    use KeyCode::*;
    Some(match old {
        "Left" => ArrowLeft,
        "Right" => ArrowRight,
        "Up" => ArrowUp,
        "Down" => ArrowDown,
        "LShift" => ShiftLeft,
        "RShift" => ShiftRight,
        "LControl" => ControlLeft,
        "RControl" => ControlRight,
        "LAlt" | "LMenu" => AltLeft,
        "RAlt" | "RMenu" => AltRight,
        "LWin" => SuperLeft,
        "RWin" => SuperRight,
        "LBracket" => BracketLeft,
        "RBracket" => BracketRight,
        "Return" => Enter,
        "Back" => Backspace,
        "Snapshot" | "Sysrq" => PrintScreen,
        "Scroll" => ScrollLock,
        "Numlock" => NumLock,
        "Capital" => CapsLock,
        "Apps" | "Compose" => ContextMenu,
        "Add" => NumpadAdd,
        "Subtract" => NumpadSubtract,
        "Multiply" => NumpadMultiply,
        "Divide" => NumpadDivide,
        "Decimal" => NumpadDecimal,
        "NumpadEquals" => NumpadEqual,
        "AbntC2" => NumpadComma,
        "Equals" | "Plus" => Equal,
        "Underline" => Minus,
        "Apostrophe" => Quote,
        "Grave" | "Kanji" => Backquote,
        "Colon" => Semicolon,
        "At" => Digit2,
        "Caret" => Digit6,
        "Asterisk" => Digit8,
        "OEM102" => IntlBackslash,
        "AbntC1" => IntlRo,
        "Yen" => IntlYen,
        "Kana" => KanaMode,
        "NoConvert" => NonConvert,
        "Mute" => AudioVolumeMute,
        "VolumeUp" => AudioVolumeUp,
        "VolumeDown" => AudioVolumeDown,
        "PlayPause" => MediaPlayPause,
        "NextTrack" => MediaTrackNext,
        "PrevTrack" => MediaTrackPrevious,
        "Stop" => MediaStop,
        "Mail" => LaunchMail,
        "MyComputer" => LaunchApp1,
        "Calculator" => LaunchApp2,
        "Wake" => WakeUp,
        "WebBack" | "NavigateBackward" => BrowserBack,
        "WebForward" | "NavigateForward" => BrowserForward,
        "WebFavorites" => BrowserFavorites,
        "WebHome" => BrowserHome,
        "WebRefresh" => BrowserRefresh,
        "WebSearch" => BrowserSearch,
        "WebStop" => BrowserStop,
        _ => return None,
    })
}

pub(super) fn by_name(name: &str) -> Option<KeyCode> {
    let bevy_name = match name.as_bytes() {
        [b'A'..=b'Z'] => format!("Key{name}"),
        [b'K', b'e', b'y', digit @ b'0'..=b'9'] => format!("Digit{}", char::from(*digit)),
        _ => name.into(),
    };
    renamed(name).or_else(|| {
        KeyCode::type_info().as_enum().ok()?.variant(&bevy_name)?.as_unit_variant().ok()?;
        KeyCode::from_reflect(&DynamicEnum::new(bevy_name, ()))
    })
}

/// Scan codes are the platform's own, as they were in Amethyst.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn by_scan_code(code: u32) -> KeyCode {
    use winit::{keyboard::PhysicalKey, platform::scancode::PhysicalKeyExtScancode};

    bevy::winit::converters::convert_physical_key_code(PhysicalKey::from_scancode(code))
}

/// A browser has no scan codes.
#[cfg(target_arch = "wasm32")]
pub(super) fn by_scan_code(_: u32) -> KeyCode {
    KeyCode::Unidentified(bevy::input::keyboard::NativeKeyCode::Unidentified)
}

pub(super) fn label(key: KeyCode) -> String {
    let name = format!("{key:?}");
    let short = match key {
        KeyCode::Escape => "Esc",
        KeyCode::ShiftLeft => "Left Shift",
        KeyCode::ShiftRight => "Right Shift",
        KeyCode::ControlLeft => "Left Ctrl",
        KeyCode::ControlRight => "Right Ctrl",
        KeyCode::AltLeft => "Left Alt",
        KeyCode::AltRight => "Right Alt",
        KeyCode::Equal => "+",
        KeyCode::Minus => "–",
        _ => ["Key", "Digit", "Arrow"].iter().find_map(|p| name.strip_prefix(p)).unwrap_or(&name),
    };
    short.into()
}
