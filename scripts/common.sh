# What the scripts share. It is sourced, not run.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
target=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")
export CARGO_TARGET_DIR=$target

# Debian's names.
build_packages=(build-essential pkg-config libasound2-dev libudev-dev)
drawing_packages=(libvulkan1 mesa-vulkan-drivers)
window_packages=(libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0)
test_packages=(libegl1 libegl-mesa0 libgl1-mesa-dri libwayland-egl1 xvfb xdotool xclip weston wl-clipboard fonts-dejavu-core fonts-droid-fallback fonts-noto-color-emoji python3-jsonschema util-linux mount)

# need_packages NAME...: installs the missing ones. Without root, it prints the command to run.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "note: this is not Debian; see that you have its equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        dpkg-query -Wf '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        as_root=(sudo)
        if ! { sudo -n true || { [[ -t 0 ]] && sudo -v; }; } 2>/dev/null; then
            echo "error: system packages are missing; as root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
    fi
    echo "installing: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qqy --no-install-recommends "${missing[@]}" >&2
}

# need_node_packages: installs those of .ci/package.json in the target folder, and puts them on PATH.
need_node_packages() {
    command -v npm >/dev/null || need_packages nodejs npm
    local tools=$target/node
    if ! cmp -s "$root/.ci/package-lock.json" "$tools/installed.json"; then
        mkdir -p "$tools" && cp "$root"/.ci/package{,-lock}.json "$tools"
        npm ci --prefix "$tools" --ignore-scripts --no-audit --no-fund >&2
        cp "$root/.ci/package-lock.json" "$tools/installed.json"
    fi
    PATH=$tools/node_modules/.bin:$PATH
}

# build FLAG...: the host, and every plugin and game.
build() {
    cargo build --locked --workspace --manifest-path "$root/Cargo.toml" "$@"
}
