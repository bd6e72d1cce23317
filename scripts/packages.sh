# Sourced by the other scripts: `require GROUP...` installs whatever is missing of these groups.
#   build  what compiling the arcade needs
#   play   what its window needs
#   test   what the end-to-end tests need
#   bevy   what a game with Bevy's default features needs besides
#   wasm32, aarch64  what running the engine as those platforms needs
#   web, browser     what building the arcade for the web needs, and testing it there
#   js, chromium     what building the JavaScript packages needs besides, and testing them

have_program() { command -v "$1" >/dev/null 2>&1; }
have_file() { [ -e "$1" ]; }
have_headers() { have_program pkg-config && pkg-config --exists "$1"; }
# Not grep -q, which stops at its first match and breaks the pipe: under pipefail, that reads as missing.
have_library() { PATH="$PATH:/sbin:/usr/sbin" ldconfig -p 2>/dev/null | grep -F "$1" >/dev/null; }
have_driver() {
    for driver in /usr/share/vulkan/icd.d/*"$1"*.json /etc/vulkan/icd.d/*"$1"*.json; do
        [ -e "$driver" ] && return 0
    done
    return 1
}

# Each line: a group, how to look for a thing, the thing, and its package for apt, dnf and pacman.
# The tests need the software driver (lvp), because a graphics card cannot draw on Xvfb.
needs() {
    cat <<'TABLE'
build program cc                    build-essential      gcc                   gcc
build program pkg-config            pkg-config           pkgconf-pkg-config    pkgconf
build headers alsa                  libasound2-dev       alsa-lib-devel        alsa-lib
build headers libudev               libudev-dev          systemd-devel         systemd-libs
play  library libX11.so.6           libx11-6             libX11                libx11
play  library libX11-xcb.so.1       libx11-xcb1          libX11-xcb            libx11
play  library libXcursor.so.1       libxcursor1          libXcursor            libxcursor
play  library libXi.so.6            libxi6               libXi                 libxi
play  library libxkbcommon-x11.so.0 libxkbcommon-x11-0   libxkbcommon-x11      libxkbcommon-x11
play  library libvulkan.so.1        libvulkan1           vulkan-loader         vulkan-icd-loader
play  driver  icd                   mesa-vulkan-drivers  mesa-vulkan-drivers   vulkan-swrast
test  driver  lvp                   mesa-vulkan-drivers  mesa-vulkan-drivers   vulkan-swrast
test  program Xvfb                  xvfb                 xorg-x11-server-Xvfb  xorg-server-xvfb
test  program xdotool               xdotool              xdotool               xdotool
test  program git                   git                  git                   git
test  program ip                    iproute2             iproute               iproute2
test  program unshare               util-linux           util-linux            util-linux
bevy  headers wayland-client        libwayland-dev       wayland-devel         wayland
web     program cc                    build-essential       gcc                   gcc
browser program chromedriver          chromium-driver       chromedriver          chromium
js      program node                  nodejs                nodejs                nodejs
js      program npm                   npm                   npm                   npm
chromium program chromium             chromium              chromium              chromium
wasm32  program node                  nodejs                nodejs                nodejs
aarch64 program qemu-aarch64          qemu-user             qemu-user             qemu-user
aarch64 program aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu gcc-aarch64-linux-gnu aarch64-linux-gnu-gcc
aarch64 file    /usr/aarch64-linux-gnu/lib/crt1.o libc6-dev-arm64-cross sysroot-aarch64-glibc aarch64-linux-gnu-glibc
TABLE
}

# Runs a cargo command on the main workspace, with the settings in the file CAROM_CARGO_CONFIG if that is set.
configured_cargo() {
    cargo ${CAROM_CARGO_CONFIG:+--config "$CAROM_CARGO_CONFIG"} "$@"
}

fail() {
    echo "error: $*" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

require() {
    have_program cargo || fail "Rust is not installed. Get it from https://rustup.rs, then run this again."
    [ "$(uname -s)" = Linux ] || return 0

    manager=none
    for known in pacman dnf apt-get; do
        if have_program $known; then manager=$known; fi
    done
    missing=$(needs | while read -r group kind thing apt dnf pacman; do
        case " $* " in *" $group "*) ;; *) continue ;; esac
        "have_$kind" "$thing" && continue
        case $manager in dnf) echo "$dnf" ;; pacman) echo "$pacman" ;; *) echo "$apt" ;; esac
    done | sort -u | xargs)
    [ -n "$missing" ] || return 0

    if [ $manager = none ]; then
        echo "warning: install your system's equivalents of these Debian packages: $missing" >&2
        return 0
    fi
    [ "$(id -u)" -eq 0 ] || have_program sudo || fail "install these packages as root, then run this again: $missing"
    echo "Installing missing system packages with $manager: $missing" >&2
    # shellcheck disable=SC2086 # One word for each package.
    case $manager in
        apt-get)
            # One unreachable source should not stop the rest from being used.
            as_root apt-get update -qq || true
            as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
            ;;
        dnf) as_root dnf install -y $missing ;;
        pacman) as_root pacman -S --needed --noconfirm $missing ;;
    esac >&2 || fail "could not install: $missing"
}

# Puts a compiler with the target's standard library on the path: rustup's, or else conda-forge's
# of the given version.
find_compiler() {
    if [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1" 2>/dev/null; then
        return
    fi
    have_program micromamba || fail "Rust's $1 target is needed, and rustup could not add it"
    prefix="${XDG_CACHE_HOME:-$HOME/.cache}/carom/rust-$1"
    [ -d "$prefix/lib/rustlib/$1" ] || micromamba create -y -q -p "$prefix" -c conda-forge "rust=$2" "rust-std-$1=$2"
    PATH="$prefix/bin:$PATH"
}

is_rust() {
    case $(rustc --version) in "rustc $1."*) ;; *) return 1 ;; esac
}

# Makes this version of Rust the one in use: rustup's, or else conda-forge's. Unless it already was,
# it gets a target folder of its own, so that it does not undo the usual build.
use_rust() {
    if is_rust "$1"; then return; fi
    export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-target}/rust-$1"
    if rustup run "$1" rustc --version >/dev/null 2>&1 ||
        rustup toolchain install --profile minimal --no-self-update "$1" >/dev/null 2>&1; then
        export RUSTUP_TOOLCHAIN="$1"
        return
    fi
    have_program micromamba || fail "Rust $1 is needed, and rustup could not install it"
    prefix="${XDG_CACHE_HOME:-$HOME/.cache}/carom/rust-$1"
    [ -x "$prefix/bin/cargo" ] || micromamba create -y -q -p "$prefix" -c conda-forge "rust=$1"
    PATH="$prefix/bin:$PATH"
}

# Prints the names of the crates whose manifests give this as their oldest Rust.
crates_for_rust() {
    grep -lx "rust-version = \"$1\"" crates/*/Cargo.toml | while read -r manifest; do
        sed -n '/^name = /{s/.*"\(.*\)"/\1/p;q;}' "$manifest"
    done
}

# The oldest Rust that builds the crates without Bevy, and those with it.
ENGINE_RUST=1.94
BEVY_RUST=1.95
